"""What a grid and a measured table have in common: places, directions and terrain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions import grid
from hulldown.compiler.lower.expressions.tabletop import easting, northing
from hulldown.language import ops
from hulldown.language.model import Kind, Term
from hulldown.language.types import PLACE


@registry.value(ops.PLACE_AT)
def place_at(cx: Context, term: Term, across: X, up: X) -> X:
    if cx.layout.table:
        return cx.typed(cx.kernel("shapes", "point_at", across, up), PLACE, present=True)
    return grid.place_at(cx, across, up)


@registry.members(ops.PLACES)
def places(cx: Context, code: Code) -> Iterator[X]:
    """On a table any point can be chosen, and only some are listed."""
    return _each_of(cx, code, cx.layout.table.spots()) if cx.layout.table else code.count(1, cx.grid.size + 1)


@registry.membership(ops.PLACES)
def on_board(cx: Context, group: Term, env: Env, place: X) -> X:
    if not (table := cx.layout.table):
        return place.something
    east, north = easting(place), northing(place)
    return all_of([east >= 0, north >= 0, east <= table.width, north <= table.depth])


@registry.value(ops.TERRAIN)
def terrain(cx: Context, term: Term, holder: X) -> X:
    family: set[Kind] = term.data.family
    bits = cell(holder + cx.layout.terrain[term.args[0].type])
    listed = (bits & sum(1 << kind.number for kind in family)).differs(0)
    return any_of([~bits, listed]) if any(kind.default for kind in family) else listed


# Directions


@registry.members(ops.DIRECTIONS)
def directions(cx: Context, code: Code) -> Iterator[X]:
    """On a table any bearing can be chosen, and eight are listed."""
    return _each_of(cx, code, range(1, 361, 45)) if cx.layout.table else code.count(1, cx.layout.directions + 1)


def _each_of(cx: Context, code: Code, constants: Sequence[int]) -> Iterator[X]:
    return code.cells(0, len(constants), cx.table(constants))


@registry.value(ops.DIRECTION)
def direction_between(cx: Context, term: Term, start: X, end: X) -> X:
    if cx.layout.table:
        return cx.typed(cx.kernel("shapes", "direction_between", start, end), term.type)
    return cx.typed(grid.by_vector(cx, "direction", start, end), term.type)


@registry.value(ops.ANGLE)
def angle(cx: Context, term: Term, unit: X, place: X) -> X:
    if cx.layout.table:
        facing, start = cell(unit + cx.layout.facing), cell(unit + cx.layout.place)
        return cx.kernel("shapes", "angle_off", facing, start, place).within(0, 180)
    return grid.angle(cx, unit, place).within(0, 180)


@registry.value(ops.BEARING)
def bearing(cx: Context, term: Term, direction: X) -> X:
    count = cx.layout.directions
    return cx.look_up([0, *(step * 360 // count for step in range(count))], direction)


@registry.value(ops.ANGLE_BETWEEN)
def angle_between(cx: Context, term: Term, one: X, other: X) -> X:
    """The shorter way round. As for a bearing, nothing counts as north."""
    clockwise = (bearing(cx, term, one) - bearing(cx, term, other)) % 360
    return cx.look_up([min(degrees, 360 - degrees) for degrees in range(360)], clockwise)


@registry.value(ops.TURNED)
def turned(cx: Context, term: Term, direction: X, turns: X) -> X:
    count = cx.layout.directions
    if turns.known is not None:
        return cx.look_up([0, *((start + turns.known) % count + 1 for start in range(count))], direction)
    return cx.typed(pick(direction, (direction - 1 + turns) % count + 1, 0), term.type)


@registry.value(ops.OPPOSITE)
def opposite(cx: Context, term: Term, direction: X) -> X:
    return turned(cx, term, direction, x(cx.layout.directions // 2))
