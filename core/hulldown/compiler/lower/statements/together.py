"""`together`.

Inside it, moves, turns, and what is added to or taken from tracks are only noted, so that each is worked out from the
game as it stood. At its end they are summed and applied.
"""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, Signature, X, cell, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.tabletop import easting, northing
from hulldown.compiler.lower.state import pending_cell, track_cell
from hulldown.compiler.lower.statements.blocks import block
from hulldown.compiler.lower.statements.tracks import store
from hulldown.compiler.lower.statements.units import move_now, turn_now
from hulldown.language import ops
from hulldown.language.model import Origin, Rule, Term
from hulldown.language.types import UNIT


@registry.statement(ops.TOGETHER)
def together(cx: Context, scope: BlockScope, term: Term) -> None:
    routine, depth, apply = scope.routine, cell(cx.layout.together), _write_apply(cx, term.origin, scope.reacting)

    def end() -> None:
        routine.assign(depth, depth - 1)
        for _ in routine.when(~depth):
            routine.do(apply())

    routine.assign(depth, depth + 1)
    routine.epilogue.append(end)
    block(cx, scope, term.args[0])
    routine.epilogue.pop()()


def _write_apply(cx: Context, origin: Origin, reacting: Rule | None) -> Signature:
    code, layout = Code(cx.name("apply")), cx.layout

    def taken(what: object, holder: X) -> X:
        amount = code.variable(pending_cell(cx, what, holder))
        code.assign(pending_cell(cx, what, holder), 0)
        return amount

    for track in (track for track in cx.ruleset.tracks if track in layout.pending):
        for holder in code.count(0, layout.population(track.on) + 1) if track.on else [x(0)]:
            for _ in code.when(amount := taken(track, holder)):
                total = code.let(cx.checked(track_cell(cx, track, holder) + amount, origin))
                store(cx, code, track, holder if track.on else None, total, origin, reacting)
    for unit in code.count(0, x(layout.population(UNIT) + 1) if layout.squads else cell(layout.unit_count) + 1):
        east, north, turn = (taken(what, unit) for what in ("east", "north", "turn"))
        start = code.let(cell(unit + layout.place))
        for _ in code.when(east | north):
            end = start + east
            if layout.table:
                end = cx.kernel("shapes", "point_at", easting(start) + east, northing(start) + north)
            move_now(cx, code, unit, code.let(end), origin)
        for _ in code.when(turn):
            facing = (cell(unit + layout.facing) + turn - 1) % layout.directions + 1
            turn_now(cx, code, unit, code.let(facing), origin)
    return cx.add(code)
