"""The statements that make, move, change and remove units."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, Signature, X, all_of, cell, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.compiler.lower.expressions.tabletop import easting, northing
from hulldown.compiler.lower.state import defer, deferring, pending_cell, touch
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.compiler.lower.statements.tracks import start_tracks_of
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Force, Origin, Term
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
    moved = cx.kernel("units", "move_unit", unit, place)
    _attempt(cx, code, moved, "move", origin, (UNIT, unit), (PLACE, place), (PLACE, start))


@registry.statement(ops.REMOVE, ops.WITHDRAW)
def take_off(cx: Context, scope: BlockScope, term: Term) -> None:
    (unit,) = arguments(cx, scope, term)
    status, note = (memory.REMOVED, "remove") if term.op is ops.REMOVE else (memory.WAITING, "withdraw")
    _attempt(cx, scope.routine, cx.kernel("units", "take_off", unit, status), note, term.origin, (UNIT, unit))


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
        touch(cx, code, Aspect.FACING)
        cx.report(code, "become", origin, "facing", (UNIT, unit), (DIRECTION, facing))


@registry.statement(ops.SET_SIDE)
def set_side(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (side, unit) = scope.routine, arguments(cx, scope, term)
    for _ in code.when(all_of([unit.something, side.something])):
        code.do(cx.kernel("units", "hand_over", unit, side))
        cx.report(code, "become", term.origin, "side", (UNIT, unit), (SIDE, side))


@registry.statement(ops.SET_TYPE)
def set_type(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (kind, unit) = scope.routine, arguments(cx, scope, term)
    for _ in code.when(all_of([unit.something, kind.something])):
        code.assign(cell(unit + cx.layout.kind), kind)
        touch(cx, code, Aspect.TYPE)
        cx.report(code, "become", term.origin, "type", (UNIT, unit), (KIND, kind))


# New units


@registry.statement(ops.CREATE)
def create(cx: Context, scope: BlockScope, term: Term) -> None:
    unit = _raise_unit(cx, scope.routine, term.origin, *arguments(cx, scope, term))
    if term.binds:
        scope.env[term.binds] = scope.routine.adopt(term.binds.name, UNIT, unit)


@registry.statement(ops.MUSTER)
def muster(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (which, side) = scope.routine, arguments(cx, scope, term)
    force: Force
    for force in term.data:
        for _ in code.when(which.equals(cx.ruleset.word(force.name))):
            for kind, count in force.units.items():
                for _ in code.count(0, cx.layout.figure(count)):
                    _raise_unit(cx, code, term.origin, x(kind.number), side, x(0))


def _raise_unit(cx: Context, code: Code, origin: Origin, kind: X, side: X, place: X) -> X:
    unit = code.variable(0)
    for _ in code.when(all_of([kind.something, side.something])):
        cx.fault(code, cell(cx.layout.unit_count) >= cx.layout.units, memory.TOO_MANY_UNITS, origin)
        code.assign(unit, enlist(cx)(kind, side, place))
        cx.report(code, "create", origin, None, (UNIT, unit), (KIND, kind), (SIDE, side), (PLACE, place))
    return cx.typed(unit, UNIT)


@remembered
def enlist(cx: Context) -> Signature:
    """`enlist(type, side, place)` makes a unit. With no place it waits, if the game has a board."""
    code, layout = Code("enlist"), cx.layout
    kind, side, place = code.parameter(), code.parameter(), code.parameter()
    unit = cx.typed(code.variable(cell(layout.unit_count) + 1), UNIT, present=True)
    code.assign(cell(layout.unit_count), unit)
    for column, value in {layout.kind: kind, layout.side: side, layout.raiser: side}.items():
        code.assign(cell(unit + column), value)
    code.assign(cell(unit + layout.status), memory.WAITING)
    code.assign(cell(unit + layout.facing), 1 if layout.table else 0)
    code.do(cx.kernel("units", "move_unit", unit, place) if cx.ruleset.shape else cx.kernel("units", "enrol", unit))
    start_tracks_of(cx, code, UNIT, unit)
    touch(cx, code, Aspect.ROSTER)
    code.give(unit)
    return cx.add(code)
