"""The statements that move, change and remove units."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, X, all_of, cell
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.sight import tell_only_seers
from hulldown.compiler.lower.expressions.squads import squad_of
from hulldown.compiler.lower.expressions.tabletop import easting, northing
from hulldown.compiler.lower.state import all_figures, defer, deferring, has_status, pending_cell, touch
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Origin, Term
from hulldown.language.ops import Aspect
from hulldown.language.types import DIRECTION, KIND, PLACE, SIDE, UNIT, Type


@registry.statement(ops.MOVE)
def move(cx: Context, scope: BlockScope, term: Term) -> None:
    code = scope.routine
    for deferred in code.either(deferring(cx, "east")):
        unit, place = arguments(cx, scope, term)
        if not deferred:
            move_now(cx, code, unit, place, term.origin)
            continue
        start = code.let(cell(unit + cx.layout.place))
        for _ in code.when(place.something):
            if cx.layout.table:
                defer(cx, code, "east", unit, easting(place) - easting(start))
                defer(cx, code, "north", unit, northing(place) - northing(start))
            else:  # steps on a grid cannot be summed, so the last move counts
                code.assign(pending_cell(cx, "east", unit), place - start)


def move_now(cx: Context, code: Code, unit: X, place: X, origin: Origin) -> None:
    start = code.variable(cell(unit + cx.layout.place)) if cx.traced else place
    moved = cx.kernel(*(("squads", "move_any") if cx.layout.squads else ("units", "move_unit")), unit, place)
    _attempt(cx, code, moved, "move", origin, (UNIT, unit), (PLACE, place), (PLACE, start))


@registry.statement(ops.REMOVE, ops.WITHDRAW)
def take_off(cx: Context, scope: BlockScope, term: Term) -> None:
    (unit,) = arguments(cx, scope, term)
    status, note = (memory.REMOVED, "remove") if term.op is ops.REMOVE else (memory.WAITING, "withdraw")
    code = scope.routine
    if not (cx.traced and cx.layout.squads):
        _attempt(cx, code, _taking_off(cx, unit, status), note, term.origin, (UNIT, unit))
        return
    gone = code.variable(_taking_off(cx, unit, status))
    _attempt(cx, code, gone, note, term.origin, (UNIT, unit))
    _attempt(cx, code, gone > 1, note, term.origin, (UNIT, squad_of(cx, unit)))


def _taking_off(cx: Context, unit: X, status: int) -> X:
    return cx.kernel(*(("squads", "take_any_off") if cx.layout.squads else ("units", "take_off")), unit, status)


@registry.statement(ops.SET_ASIDE)
def set_aside(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (unit, carrier) = scope.routine, arguments(cx, scope, term)
    for _ in code.when(all_of([unit.something, ~has_status(cx, unit, memory.REMOVED)])):
        code.do(_taking_off(cx, unit, memory.ASIDE))
        code.assign(cell(unit + cx.layout.carrier), carrier)
        touch(cx, code, Aspect.ROSTER)
        cx.report(code, "aside", term.origin, None, (UNIT, unit), (UNIT, carrier))


@registry.statement(ops.FORM_UP)
def form_up(cx: Context, scope: BlockScope, term: Term) -> None:
    if cx.layout.squads:
        (unit,) = arguments(cx, scope, term)
        formed = cx.kernel("squads", "form_up", unit)
        _attempt(cx, scope.routine, formed, "form_up", term.origin, (UNIT, squad_of(cx, unit)))


def _attempt(cx: Context, code: Code, deed: X, note: str, origin: Origin, *values: tuple[Type, X]) -> None:
    """It is noted only if it comes about."""
    if cx.traced:
        for _ in code.when(deed):
            cx.report(code, note, origin, None, *values)
    else:
        code.do(deed)


@registry.statement(ops.SET_FACING)
def set_facing(cx: Context, scope: BlockScope, term: Term) -> None:
    for deferred in scope.routine.either(deferring(cx, "turn")):
        facing, unit = arguments(cx, scope, term)
        if deferred:
            defer(cx, scope.routine, "turn", unit, facing - cell(unit + cx.layout.facing))
        else:
            turn_now(cx, scope.routine, unit, facing, term.origin)


def turn_now(cx: Context, code: Code, unit: X, facing: X, origin: Origin) -> None:
    for _ in code.when(unit.something):
        code.assign(cell(unit + cx.layout.facing), facing)
        for figure in all_figures(cx, code, unit) if cx.layout.squads else ():
            code.assign(cell(figure + cx.layout.facing), facing)
        touch(cx, code, Aspect.FACING)
        cx.report(code, "become", origin, "facing", (UNIT, unit), (DIRECTION, facing))


@registry.statement(ops.SET_SIDE)
def set_side(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (side, unit) = scope.routine, arguments(cx, scope, term)
    for _ in code.when(all_of([unit.something, side.something])):
        code.do(cx.kernel(*(("squads", "hand_all_over") if cx.layout.squads else ("units", "hand_over")), unit, side))
        cx.report(code, "become", term.origin, "side", (UNIT, squad_of(cx, unit)), (SIDE, side))


@registry.statement(ops.SET_TYPE)
def set_type(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (kind, unit) = scope.routine, arguments(cx, scope, term)
    for _ in code.when(all_of([unit.something, kind.something])):
        code.assign(cell(unit + cx.layout.kind), kind)
        touch(cx, code, Aspect.TYPE)
        tell_only_seers(cx, code, None, unit)
        cx.report(code, "become", term.origin, "type", (UNIT, unit), (KIND, kind))
