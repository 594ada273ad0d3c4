"""Every table is held against a model drawn from the description of the board, in real coordinates."""

import itertools
import math
from collections import deque

import pytest
from shapely import LineString, Point, Polygon, STRtree

from hulldown.compiler.board.grid import grid

SIZES = [(1, 1), (1, 5), (6, 1), (2, 2), (7, 6), (4, 9), (10, 3)]
BOARDS = [grid(shape, *size) for shape in ("squares", "hexes") for size in SIZES]
every_board = pytest.mark.parametrize("board", BOARDS, ids=repr)
TINY = 1e-6


def centre(board, column, row):
    """East and north, with neighbours across a side one apart."""
    if board.shape == "squares":
        return column, row
    return column * math.sqrt(3) / 2, -row - (0.5 if column % 2 == 0 else 0)


def outline(board, column, row):
    x, y = centre(board, column, row)
    angles, radius = (range(45, 360, 90), 0.5**0.5) if board.shape == "squares" else (range(0, 360, 60), 3**-0.5)
    return Polygon([(x + radius * math.cos(math.radians(a)), y + radius * math.sin(math.radians(a))) for a in angles])


def cells(board):
    return dict(enumerate(((c, r) for r in range(1, board.rows + 1) for c in range(1, board.columns + 1)), 1))


def centres(board):
    return {place: centre(board, *cell) for place, cell in cells(board).items()}


def degrees(a, b):
    return math.degrees(math.atan2(b[0] - a[0], b[1] - a[1])) % 360


def touching(board):
    """(place, direction) to the place there."""
    sector = 360 / len(board.directions)
    return {
        (a, round(degrees(p, q) / sector) % len(board.directions) + 1): b
        for (a, p), (b, q) in itertools.permutations(centres(board).items(), 2)
        if math.dist(p, q) < 1.5
    }


def vector(board, a, b):
    index = board.key[b] - board.key[a] + board.origin
    assert index >= 0
    return index


def line(board, a, b):
    """The places crossed, the sides run along as (left, right), and the ways out."""
    numbers = iter(board.lines[board.line[vector(board, a, b)] :][:400])

    def at(offset):
        assert board.key[a] + offset >= 0
        return board.place_at[board.key[a] + offset]

    crossed = [at(next(numbers)) for _ in range(next(numbers))]
    sides = [(at(next(numbers)), next(numbers)) for _ in range(next(numbers))]
    return crossed, sides, [next(numbers) for _ in range(next(numbers))]


@every_board
def test_columns_rows_and_neighbours(board):
    assert list(zip(board.column, board.row, strict=True)) == [(0, 0), *cells(board).values()]
    model = touching(board)
    assert board.neighbour == [model.get((p, d), 0) for p in range(board.size + 1) for d in range(9)]


@every_board
def test_distance_and_rings_agree_with_breadth_first_search(board):
    model, greatest = touching(board), 0
    for start in cells(board):
        steps, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            for there in (model.get((here, d)) for d in range(1, 9)):
                if there and there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        assert {p: board.distance[vector(board, start, p)] for p in cells(board)} == steps
        assert board.key[start] + min(board.ring) >= 0
        for reach, count in enumerate(board.within):
            found = [board.place_at[board.key[start] + offset] for offset in board.ring[:count]]
            assert sorted(filter(None, found)) == sorted(p for p in steps if steps[p] <= reach)
        greatest = max(greatest, *steps.values())
    assert (board.span, len(board.within), board.within[-1]) == (greatest, greatest + 1, len(board.ring))


@every_board
def test_bearings_and_directions(board):
    count = len(board.directions)
    for (a, p), (b, q) in itertools.permutations(centres(board).items(), 2):
        angle = degrees(p, q)
        assert board.bearing[vector(board, a, b)] == round(angle * 1000) % 360_000
        nearest = min(range(count), key=lambda d: abs((angle + TINY - d * 360 / count + 180) % 360 - 180))
        assert board.direction[vector(board, a, b)] == nearest + 1


@every_board
def test_nowhere_and_the_same_place(board):
    def facts(a, b):
        index = vector(board, a, b)
        return board.distance[index], board.direction[index], board.bearing[index], board.line[index]

    assert board.lines[:3] == [0, 0, 0]
    assert facts(0, 0) == (0, 0, -1, 0)
    for place in cells(board):
        assert facts(place, place) == (0, 0, -1, 0)
        assert facts(0, place) == facts(place, 0) == (9999, 0, -1, 0)


@every_board
def test_lines_agree_with_shapely(board):
    numbers = {cell: place for place, cell in cells(board).items()}
    around = list(itertools.product(range(board.columns + 2), range(board.rows + 2)))
    shapes = [outline(board, *cell) for cell in around]
    insides = STRtree([shape.buffer(-TINY) for shape in shapes])
    fat = [shape.buffer(TINY) for shape in shapes]
    nearby = STRtree(fat)
    sector = 360 / len(board.directions)
    for (a, p), (b, q) in itertools.permutations(centres(board).items(), 2):
        segment = LineString([p, q])
        crossed, sides, ways = line(board, a, b)

        inside = list(insides.query(segment, "intersects"))
        inside.sort(key=lambda n: segment.intersection(shapes[n]).distance(Point(p)))
        assert crossed == [numbers.get(around[n], 0) for n in inside[1:-1]]
        assert crossed == line(board, b, a)[0][::-1]

        beside = [n for n in nearby.query(segment) if n not in inside and segment.intersection(fat[n]).length > 0.1]
        beside.sort(key=lambda n: math.dist(p, centre(board, *around[n])))
        expected = []
        for pair in zip(beside[::2], beside[1::2], strict=True):
            left, right = sorted(pair, key=lambda n: -math.sin(math.radians(degrees(p, q) - towards(p, shapes[n]))))
            across = towards(centre(board, *around[left]), shapes[right])
            expected.append((numbers.get(around[left], 0), round(across / sector) % 6 + 1))
        assert sides == expected

        way_out = segment.intersection(outline(board, *cells(board)[a]).exterior).centroid
        met = [n for n in nearby.query(way_out, "intersects") if numbers.get(around[n]) != a]
        if board.shape == "squares" and len(met) == 3:
            met = [n for n in met if n in inside]
        assert sorted(ways) == sorted(round(towards(p, shapes[n]) / sector) % len(board.directions) + 1 for n in met)


def towards(point, shape):
    return degrees(point, (shape.centroid.x, shape.centroid.y))


@every_board
def test_an_edge_is_the_midpoint_that_two_places_share(board):
    sector = math.tau / len(board.directions)
    found = {}
    for place, (x, y) in centres(board).items():
        for d in range(9):
            edge = board.edge_at[place * 9 + d]
            if not 1 <= d <= len(board.directions) or (board.shape == "squares" and d % 2 == 0):
                assert edge == 0
                continue
            middle = (round(x + math.sin((d - 1) * sector) / 2, 4), round(y + math.cos((d - 1) * sector) / 2, 4))
            assert found.setdefault(middle, edge) == edge
            assert set(board.edge_places[edge * 2 : edge * 2 + 2]) == {place, board.neighbour[place * 9 + d]}
            assert board.edge(f"{board.name(place)}/{board.directions[d - 1]}".lower()) == edge
            assert board.edge(board.edge_name(edge)) == edge
    assert sorted(found.values()) == list(range(1, board.edge_count + 1))
    assert board.edge_at[:9] == [0] * 9
    assert board.edge_places[:2] == [0, 0]


def test_names():
    board = grid("hexes", 52, 52)
    assert [board.name(p) for p in (0, 1, 26, 2 * 52 + 27, 52 * 52)] == ["nowhere", "A1", "Z1", "AA3", "AZ52"]
    assert all(board.place(board.name(p).lower()) == p for p in range(1, board.size + 1))
    assert [board.place(text) for text in ("", "A0", "A53", "BA1", "4C", "é1", "A" + "9" * 5000)] == [None] * 7
    assert board.edge_name(board.edge("f4/sw")) == "E5/NE"
    assert [board.edge(text) for text in ("E5", "E5/E", "E99/N")] == [None] * 3
    assert grid("squares", 8, 8).edge("E5/NE") is None


@pytest.mark.parametrize("shape", ["squares", "hexes"])
def test_no_board(shape):
    board = grid(shape, 0, 0)
    assert (board.size, board.span, board.edge_count, board.place("A1")) == (0, 0, 0, None)
    assert (board.key, board.distance[board.origin], board.line[board.origin]) == ([0], 0, 0)
    assert (board.neighbour, board.edge_at, board.ring, board.within) == ([0] * 9, [0] * 9, [0], [1])


@pytest.mark.parametrize("shape", ["squares", "hexes"])
def test_the_largest_board_has_no_table_for_each_pair_of_places(shape):
    board = grid(shape, 52, 52)
    assert board is grid(shape, 52, 52)
    assert len(board.distance) < 10 * board.size
    assert len(board.lines) < board.size**2 / 10
