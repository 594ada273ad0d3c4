"""Places and edges on a board of squares or hexes. All its geometry is looked up in the tables of a `Grid`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from hulldown.compiler.board.grid import FAR, SLOTS
from hulldown.compiler.ir.code import Code, Operand, X, all_of, call, cell, greatest, least, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.terms import expression, if_present, operands
from hulldown.documents.problems import refusal
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import PLACE

ByVector = Literal["distance", "direction", "bearing", "line"]
GridTable = (
    ByVector | Literal["row", "column", "key", "place_at", "neighbour", "edge_at", "edge_places", "lines", "ring"]
)


def table(cx: Context, name: GridTable) -> str:
    """Put one of the board's tables into the program, and give its name there."""
    cx.program.tables.setdefault(name.upper(), getattr(cx.grid, name))
    return name.upper()


def read(cx: Context, name: GridTable, index: X) -> X:
    return cell(index, table(cx, name)) if index.known is None else x(getattr(cx.grid, name)[index.known])


def by_vector(cx: Context, name: ByVector, start: X, end: X) -> X:
    return read(cx, name, read(cx, "key", end) - read(cx, "key", start) + cx.grid.origin)


# One place


@registry.value(ops.SQUARE)
def square(cx: Context, term: Term) -> X:
    if (place := cx.grid.place(term.data)) is None:
        message = f"{term.data.upper()} is not on the board, and nothing else has that name"
        raise refusal("off-board", term.origin.at, message, f"the board runs from A1 to {cx.grid.name(cx.grid.size)}")
    return x(place)


@registry.value(ops.COLUMNS, ops.ROWS)
def extent(cx: Context, term: Term) -> X:
    return x(cx.grid.columns if term.op is ops.COLUMNS else cx.grid.rows)


@registry.value(ops.COLUMN)
def column_of(cx: Context, term: Term, place: X) -> X:
    return read(cx, "column", place).within(0, cx.grid.columns)


@registry.value(ops.ROW)
def row_of(cx: Context, term: Term, place: X) -> X:
    return read(cx, "row", place).within(0, cx.grid.rows)


@registry.value(ops.DISTANCE)
def distance(cx: Context, term: Term, start: X, end: X) -> X:
    return by_vector(cx, "distance", start, end).within(0, FAR)


@registry.value(ops.NEIGHBOUR)
def neighbour(cx: Context, term: Term, place: X, direction: X) -> X:
    return step(cx, place, direction)


def step(cx: Context, place: X, direction: Operand) -> X:
    return read(cx, "neighbour", place * SLOTS + direction).within(0, cx.grid.size)


@registry.value(ops.EDGE)
def edge_of(cx: Context, term: Term, place: X, direction: X) -> X:
    return cx.typed(read(cx, "edge_at", place * SLOTS + direction), term.type)


def place_at(cx: Context, column: X, row: X) -> X:
    def find(column: X, row: X) -> X:
        on_board = all_of([column >= 1, column <= cx.grid.columns, row >= 1, row <= cx.grid.rows])
        return cx.typed(pick(on_board, (row - 1) * cx.grid.columns + column, 0), PLACE)

    if column.cost + row.cost < 4:
        return find(column, row)
    return cx.helper("place_at", [], {}, lambda code, env, *both: code.give(find(*both)), column, row)


def angle(cx: Context, unit: X, place: X) -> X:
    """Degrees off a unit's facing, rounded up, so that `at most 90` takes in the line and nothing past it."""

    def write(code: Code, env: Env, unit: X, place: X) -> None:
        bearing = code.let(by_vector(cx, "bearing", cell(unit + cx.layout.place), place))
        code.give_if(bearing < 0, 0)
        facing = greatest(cell(unit + cx.layout.facing) - 1, 0) * (360_000 // len(cx.grid.directions))
        off = code.let(call("abs", bearing - facing))
        code.give((least(off, x(360_000) - off) + 999) // 1000)

    return cx.helper("angle", [], {}, write, unit, place)


# Groups of places


@registry.members(ops.PLACES_IN_ROW)
def places_in_row(cx: Context, code: Code, row: X) -> Iterator[X]:
    for _ in code.when(all_of([row >= 1, row <= cx.grid.rows])):
        yield from code.count((row - 1) * cx.grid.columns + 1, row * cx.grid.columns + 1)


@registry.members(ops.PLACES_IN_COLUMN)
def places_in_column(cx: Context, code: Code, column: X) -> Iterator[X]:
    for _ in code.when(all_of([column >= 1, column <= cx.grid.columns])):
        yield from (code.let(row * cx.grid.columns + column) for row in code.count(0, cx.grid.rows))


@registry.membership(ops.PLACES_IN_ROW, ops.PLACES_IN_COLUMN)
def in_line(cx: Context, group: Term, env: Env, place: X) -> X:
    line = expression(cx, group.args[0], env)
    on_line = read(cx, "row" if group.op is ops.PLACES_IN_ROW else "column", place).equals(line)
    return on_line if line.low > 0 else all_of([place.something, on_line])


@registry.members(ops.AREA)
def area(cx: Context, code: Code, one: X, other: X) -> Iterator[X]:
    for _ in code.when(all_of([one.something, other.something])):
        west, east = map(code.let, _span(cx, "column", one, other))
        first, last = _span(cx, "row", one, other)
        for row in code.count(first - 1, last):
            yield from code.count(row * cx.grid.columns + west, row * cx.grid.columns + east + 1)


@registry.membership(ops.AREA)
def in_area(cx: Context, group: Term, env: Env, place: X) -> X:
    one, other = operands(cx, group, env)

    def within(axis: GridTable) -> list[X]:
        at, (low, high) = read(cx, axis, place), _span(cx, axis, one, other)
        return [at >= low, at <= high]

    return all_of([one.something, other.something, *within("column"), *within("row")])


def _span(cx: Context, axis: GridTable, one: X, other: X) -> tuple[X, X]:
    ends = read(cx, axis, one), read(cx, axis, other)
    return least(*ends), greatest(*ends)


@registry.members(ops.NEIGHBOURS)
def neighbours(cx: Context, code: Code, place: X) -> Iterator[X]:
    start = code.let(place * SLOTS + 1)
    for other in code.cells(start, start + len(cx.grid.directions), table(cx, "neighbour")):
        yield from if_present(code, other)


@registry.members(ops.RING)
def ring(cx: Context, code: Code, centre: X, radius: X) -> Iterator[X]:
    """The places within a radius, nearest first."""
    for _ in code.when(centre.something):
        key = code.let(read(cx, "key", centre))
        for offset in code.cells(0, ring_size(cx, radius), table(cx, "ring")):
            yield from if_present(code, read(cx, "place_at", key + offset))


def ring_size(cx: Context, radius: X) -> X:
    return cx.look_up([0, *cx.grid.within], greatest(least(radius, cx.grid.span) + 1, 0))


@registry.members(ops.RAY)
def ray(cx: Context, code: Code, start: X, direction: X) -> Iterator[X]:
    place = code.variable(step(cx, start, direction))
    for _ in code.repeat_while(place):
        yield place
        code.assign(place, step(cx, place, direction))


@registry.members(ops.BETWEEN)
def between(cx: Context, code: Code, start: X, end: X) -> Iterator[X]:
    key = code.let(read(cx, "key", start))
    for offset in code.listed(by_vector(cx, "line", start, end), table(cx, "lines")):
        yield from if_present(code, read(cx, "place_at", key + offset))


# Groups of edges


@registry.members(ops.EDGES)
def edges(cx: Context, code: Code) -> Iterator[X]:
    return code.count(1, cx.grid.edge_count + 1)


@registry.members(ops.EDGES_BETWEEN)
def edges_between(cx: Context, code: Code, start: X, end: X) -> Iterator[X]:
    """Those on the rim are left out, since they have no second place."""
    crossings = _crossings(cx, code, start, end)
    for number in code.count(0, read(cx, "lines", crossings)):
        left = code.let(read(cx, "place_at", read(cx, "key", start) + read(cx, "lines", crossings + number * 2 + 1)))
        slot = code.let(left * SLOTS + read(cx, "lines", crossings + number * 2 + 2))
        yield from (code.let(read(cx, "edge_at", slot)) for _ in code.when(read(cx, "neighbour", slot)))


@registry.members(ops.EDGES_FACING)
def edges_facing(cx: Context, code: Code, start: X, end: X) -> Iterator[X]:
    crossings = _crossings(cx, code, start, end)
    for direction in code.listed(crossings + read(cx, "lines", crossings) * 2 + 1, table(cx, "lines")):
        yield from if_present(code, read(cx, "edge_at", start * SLOTS + direction))


def _crossings(cx: Context, code: Code, start: X, end: X) -> X:
    """Where the edges that a line crosses are listed, after its places."""
    line = code.let(by_vector(cx, "line", start, end))
    return code.let(line + read(cx, "lines", line) + 1)


@registry.members(ops.EDGE_PLACES)
def edge_places(cx: Context, code: Code, edge: X) -> Iterator[X]:
    for place in code.cells(edge * 2, edge * 2 + 2, table(cx, "edge_places")):
        yield from if_present(code, place)
