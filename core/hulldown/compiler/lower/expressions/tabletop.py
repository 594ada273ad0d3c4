"""Points, shapes and features on a measured table. A shape is the address of a record in scratch space."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.board.tabletop import point
from hulldown.compiler.ir.code import Code, Operand, X, all_of, cell, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.state import feature_cell
from hulldown.compiler.lower.terms import expression
from hulldown.kernel.measures import (
    AXIS_BITS,
    CX,
    CY,
    FINE,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    NEVER,
    ONE,
    RADIUS,
    RECORD,
)
from hulldown.kernel.memory import LARGEST
from hulldown.language import ops
from hulldown.language.model import Term

# Routines of `kernel.shapes`.
_MAKERS = {
    ops.BOX: "make_box",
    ops.SWEEP: "make_sweep",
    ops.LINE: "make_line",
    ops.BEAM: "make_ray",
    ops.CONE: "make_cone",
    ops.RECTANGLE: "make_rectangle",
    ops.STRIP: "make_strip",
}
_TESTS = {ops.OVERLAPPING: "overlapping", ops.WHOLLY_IN: "wholly_in", ops.WITHIN: "within", ops.INSIDE: "inside"}
_MEASURES = {ops.GAP: "gap", ops.ALONG: "distance_along"}
_FEATURE_COLUMNS: dict[ops.Op, str] = {
    ops.FEATURE_PLACE: "place",
    ops.FEATURE_FACING: "facing",
    ops.FEATURE_REMOVED: "removed",
}

# Points


@registry.value(ops.X, ops.Y)
def coordinate(cx: Context, term: Term, place: X) -> X:
    return easting(place) if term.op is ops.X else northing(place)


def easting(place: X) -> X:
    return ((place >> AXIS_BITS) - MARGIN).within(-MARGIN, 2 * MARGIN)


def northing(place: X) -> X:
    return ((place & (1 << AXIS_BITS) - 1) - MARGIN).within(-MARGIN, 2 * MARGIN)


@registry.value(ops.POINT)
def point_from(cx: Context, term: Term, length: X, start: X, direction: X) -> X:
    return cx.typed(cx.kernel("shapes", "point_from", length, start, direction), term.type)


@registry.value(ops.POINT_ALONG)
def point_along(cx: Context, term: Term, length: X, line: X) -> X:
    return cx.typed(cx.kernel("shapes", "point_along", length, line), term.type, present=True)


@registry.members(ops.SPACED)
def spaced(cx: Context, code: Code, count: X, line: X) -> Iterator[X]:
    """The gap at each end is as wide as the others. Points that fall together come once."""
    span, previous = code.let(cx.kernel("shapes", "half_span", line) >> FINE - 1), code.variable(x(0))
    for number in code.count(1, count + 1):
        spot = code.let(cx.kernel("shapes", "point_along", span * number // (count + 1), line))
        for _ in code.when(spot.differs(previous)):
            code.assign(previous, spot)
            yield spot


@registry.value(ops.SHIFTED)
def shifted(cx: Context, term: Term, place: X, start: X, end: X) -> X:
    east, north = (axis(place) + axis(end) - axis(start) for axis in (easting, northing))
    moved = cx.kernel("shapes", "point_at", east, north)
    return cx.typed(pick(all_of([place.something, start.something, end.something]), moved, 0), term.type)


# Shapes


@registry.value(*_MAKERS)
def shape(cx: Context, term: Term, *figures: X) -> X:
    return _make(cx, _MAKERS[term.op], *figures)


@registry.value(ops.CIRCLE)
def circle(cx: Context, term: Term, radius: X, centre: X) -> X:
    return _make(cx, "make_box", centre, 1, 0, 0, radius * 2)


@registry.value(ops.BOARD_EDGE)
def table_edge(cx: Context, term: Term) -> X:
    """A line that runs from its west end, or from its south end."""
    assert cx.layout.table
    width, depth = cx.layout.table.width << FINE, cx.layout.table.depth << FINE
    if term.data in ("north", "south"):
        return _make(cx, "set_ray", 0, depth if term.data == "north" else 0, ONE, 0, width)
    return _make(cx, "set_ray", width if term.data == "east" else 0, 0, 0, ONE, depth)


@registry.value(ops.LINE_IN)
def line_in(cx: Context, term: Term, length: X, line: X) -> X:
    assert cx.layout.table
    return _make(cx, "make_parallel", line, length, point(cx.layout.table.width // 2, cx.layout.table.depth // 2))


@registry.value(ops.TABLE)
def whole_table(cx: Context, term: Term) -> X:
    assert cx.layout.table
    return _make(cx, "make_rectangle", point(0, 0), point(cx.layout.table.width, cx.layout.table.depth))


def _make(cx: Context, routine: str, *figures: Operand) -> X:
    return cx.kernel("shapes", routine, cx.scratch(RECORD), *figures)


@registry.value(*_TESTS)
def relation(cx: Context, term: Term, *values: X) -> X:
    return cx.kernel("shapes", _TESTS[term.op], *values).within(0, 1)


@registry.value(*_MEASURES)
def measure(cx: Context, term: Term, one: X, other: X) -> X:
    return cx.kernel("shapes", _MEASURES[term.op], one, other).within(0, NEVER)


@registry.value(ops.CLEARANCE, ops.LEEWAY)
def free_run(cx: Context, term: Term, *figures: X) -> X:
    return cx.kernel("slides", "clearance" if term.op is ops.CLEARANCE else "leeway", *figures).within(0, NEVER)


@registry.lazy_value(ops.WIDTH, ops.DEPTH)
def extent(cx: Context, term: Term, env: Env) -> X:
    """Width is across a shape's facing, which for the table and a rectangle is north; depth is along it."""
    across = term.op is ops.WIDTH
    if term.args[0].op is ops.TABLE and (table := cx.layout.table):
        return x(table.width if across else table.depth)
    record = expression(cx, term.args[0], env)
    return cell(record + (HALF_WIDTH if across else HALF_LENGTH)) + cell(record + RADIUS) >> FINE - 1


@registry.lazy_value(ops.CENTRE)
def centre(cx: Context, term: Term, env: Env) -> X:
    if term.args[0].op is ops.TABLE and (table := cx.layout.table):
        return x(point(table.width // 2, table.depth // 2))
    record = expression(cx, term.args[0], env)
    middle = cx.kernel("shapes", "point_at", cell(record + CX) >> FINE, cell(record + CY) >> FINE)
    return cx.typed(middle, term.type, present=True)


# Features


@registry.value(*_FEATURE_COLUMNS)
def feature_attribute(cx: Context, term: Term, feature: X) -> X:
    return cx.typed(feature_cell(cx, _FEATURE_COLUMNS[term.op], feature), term.type)


@registry.value(ops.FEATURE_SHAPE)
def feature_shape(cx: Context, term: Term, feature: X) -> X:
    return feature_record(cx, feature)


def feature_record(cx: Context, feature: X) -> X:
    return (feature * RECORD + cx.layout.records).within(0, LARGEST)


@registry.members(ops.FEATURES)
def features(cx: Context, code: Code) -> Iterator[X]:
    for feature in code.count(1, cell(cx.layout.feature_count) + 1):
        yield from (feature for _ in code.when(~feature_cell(cx, "removed", feature)))
