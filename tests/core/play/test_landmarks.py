"""The board's edges and its middle, lines across a table, and groups in order across the board."""

import pytest

from core.play.proving import failures, problem, yard

GAME = """game "Yard"
sides: red, blue
board: {}
unit scout
step game:
    red takes an action
action wait:
    stop
"""
SQUARES, HEXES, TABLE = "7 by 6 squares", "7 by 6 hexes", '72" by 48" table'


def same(places, first, last, count):
    return f"first of ({places}) is {first} and last of ({places}) is {last} and number of ({places}) is {count}"


def order(way, *ids):
    return " and ".join(f"item {n} of (units sorted from {way}) is {unit}" for n, unit in enumerate(ids, 1))


def at(point, east, north):
    return f'({point}) is place at ({east}", {north}")'


def box(shape, east, north, width, depth):
    return (
        at(f"({shape})'s centre", east, north)
        + f" and ({shape})'s width is {width}\" and ({shape})'s depth is {depth}\""
    )


SLANT = 'line from place at (0", 0") to place at (30", 40")'  # 50 inches long
SLANTING_STRIP = f'strip between ({SLANT}) and line 10" in from {SLANT}'
FACTS = {
    (SQUARES, ("C2", "A5", "D2")): [
        same("south edge", "A1", "G1", 7),
        same("north edge", "A6", "G6", 7),
        same("west edge", "A1", "A6", 6),
        same("east edge", "G1", "G6", 6),
        "distance from one to north edge is 4 and two is on west edge",
        same("middle block of 3 by 2", "C3", "E4", 6),
        same("middle block of 2 by 1", "C3", "D3", 2),
        same("middle block of 9 by 2", "A3", "G4", 14),
        "no middle block of 0 by 2",
        order("west to east", "two", "one", "three"),
        order("north to south", "two", "one", "three"),
    ],
    (HEXES, ("B2", "A5", "C2")): [
        same("north edge", "A1", "G1", 7),
        same("south edge", "A6", "G6", 7),
        same("east edge", "G1", "G6", 6),
        order("north to south", "three", "one", "two"),
        order("east to west", "three", "one", "two"),
    ],
    (TABLE, ("10,5", "4,30", "70,4")): [
        'distance from one to south edge is 5" and distance from one to north edge is 43"',
        'distance from one to west edge is 10" and three is within 2" of east edge',
        at('point 6" along north edge', 6, 48),
        at('point 6" along line 12" in from east edge', 60, 6),
        at('point 80" along line 1.25" in from south edge', 80, 1.25),
        at(f'point 5" along {SLANT}', 3, 4),
        at(f'point 5" along line 10" in from {SLANT}', 11, -2),
        same("5 points spaced along north edge", 'place at (12", 48")', 'place at (60", 48")', 5),
        "number of 5 points spaced along line from one to one is 1",
        "no 0 points spaced along west edge",
        box('strip between north edge and line 12" in from north edge', 36, 42, 72, 12),
        box('strip between line 6" in from east edge and line 2" in from west edge', 34, 24, 64, 48),
        *(f"place at ({spot}) is in {SLANTING_STRIP}" for spot in ('1", 0"', '30", 39"', '37", 34"')),
        *(f"place at ({spot}) is not in {SLANTING_STRIP}" for spot in ('0", 1"', '31", 40"', '20", 5"')),
        box('middle block of 12" by 6"', 36, 24, 12, 6),
        order("west to east", "two", "one", "three"),
        order("north to south", "two", "one", "three"),
    ],
}


@pytest.mark.parametrize(("board", "spots"), FACTS)
def test_what_they_give(board, spots):
    placed = (f"given red scout {name} at {spot}" for name, spot in zip(("one", "two", "three"), spots, strict=True))
    lines = ['example "Facts":', *placed, *(f"then {fact}" for fact in FACTS[board, spots])]
    assert failures(yard("\n    ".join(lines), game=GAME.format(board))) == []


@pytest.mark.parametrize(
    ("board", "text", "message", "hint"),
    [
        (SQUARES, "nort edge", "the board has no nort edge", "north"),
        (TABLE, "home edge", "the board has no home edge", "north, south, east or west"),
        (HEXES, "units sorted from west to north", "north is not across the board from west", "from west to east"),
        (TABLE, "sides sorted from west to east", "a place is needed", ""),
        (HEXES, "3 points spaced along north edge", "needs a measured table", "table"),
        (TABLE, "middle block of 2 by 2", "a length is needed", '2"'),
    ],
)
def test_a_misuse_is_explained(board, text, message, hint):
    found = problem(yard, f"value v: {text}", game=GAME.format(board))
    assert (found.line, message in found.message, hint in found.hint) == (2, True, True)


def test_the_new_words_can_still_be_names():
    text = """
    value spots(edge: number, strip: number, middle: place, line: unit):
        first edge of (units within strip of middle other than line sorted by its row)
    track border: an edge
    example "Names":
        given red scout r1 at A1
        then number of spots(1, 2, B2, nothing) is 1 and border is nothing
    """
    assert failures(yard(text, game=GAME.format(SQUARES))) == []


def test_a_rule_can_set_a_value_that_is_a_point():
    text = """
    value camp: table's centre
    rule "By the sea":
        set camp to point 6" along south edge
    example "Moved":
        given red scout r1 at 6,10
        then distance from r1 to camp is 10"
    """
    assert failures(yard(text, game=GAME.format(TABLE))) == []
