"""Remainders, rounding, differences, centimetres, `unless`, `last N of`, sized terrain and symbols."""

import pytest

import hulldown
from core.play.proving import FIELD, after, failures, pack, problem, rule, track, yard
from hulldown import Drawing, Text

RANGE = """game "Yard"
sides: red, blue
board: 120 cm by 90cm table
terrain woods
unit tank
track girth: 3"
action plant:
    put woods on place at (10", 10") size girth * 2
    put woods on place at (30", 10") size 8" by 2" facing east
    put woods on place at (30", 30") size 8" by 2"
step game:
    repeat 2 times:
        red takes an action
"""
SUMS = [
    *(f"remainder of ({top} + result) / {by} is {top % by}" for top, by in ((17, 5), (-7, 3), (6, 3))),
    "remainder of 5.5 divided by 2 is 1.5",
    "(7 + result) / 2 rounded to nearest is 4",
    "(7 + result) / 3 rounded to nearest is 2",
    "(8 + result) / 3 rounded to nearest is 3",
    "(result - 7) / 2 rounded to nearest is -3",
    "8 / (result - 3) rounded to nearest is -3",
    "2.49 / 1 rounded to nearest is 2",
    "difference between result + 2 and 5 is 3",
    "difference between 5 and result is 5",
    "difference between 2.5 and 4 is 1.5",
    "difference between 06:30 and 07:15 is 45",
    "total of last 2 of [5, 7, 9] is 16",
    "first of (last 2 of [5, 7, 9]) is 7",
    "total of last 9 of [5, 7, 9] is 21",
    "number of last (result - 1) of [5, 7, 9] is 0",
    "first of (last 1 of (units sorted by its row)) is b1",
]


def test_sums():
    lines = ["given red tank r1 at A1", "given blue tank b1 at A3", *(f"then {it}" for it in SUMS)]
    assert failures(yard("\n    ".join(['example "Sums":', *lines]))) == []


def test_a_remainder_by_nothing_stops_the_game():
    game = yard(rule("set figure to remainder of 7 / result")).start(FIELD)
    assert problem(game.play, "read").code == "division-by-zero"


def test_unless_stands_wherever_when_does():
    house = """
        rule "Exceptions" unless result is 99:
            add 1 to figure unless trail is 5
            add 100 to figure
                unless trail is 0
            forbid throw unless trail is 5, "go first"
            after go unless trail is 55:
                note(1) unless trail is 5
                note(2) unless trail is 0
    """
    game = yard(house).start(FIELD)
    assert "throw" not in map(str, game.choices())
    assert track(after(game, "read"), "result") == 11
    assert track(after(game, "go", "read"), "result") == 111
    assert track(game, "trail") == 52


def test_the_new_words_are_still_names():
    names = "value unless: 1\nvalue remainder: 2\nvalue last: 1\nvalue cm: 4\nvalue difference: 8\n"
    rules = yard(names + rule("set figure to (item remainder of [0, unless]) + (item last of [cm]) + difference"))
    assert track(after(rules.start(FIELD), "read"), "result") == 1 + 4 + 8


def test_terrain_is_put_with_a_size_and_lengths_may_be_metric():
    inside = [(12.9, 10), (10, 7.1), (33.9, 10), (30, 10.9), (30, 33.9)]
    outside = [(12.5, 12.5), (34.1, 10), (30, 11.1), (31.1, 30)]
    lines = ["given red tank r1 at 1,1", "when plant", 'then 25.4 cm is 10"', 'then 1cm is 0.39"']
    lines += ['then 254 mm is 10" and 25mm is 0.98"', 'then item 3 of points 6" around r1 is place at (7", 1")']
    lines += [f'then place at ({x}", {y}") is woods' for x, y in inside]
    lines += [f'then place at ({x}", {y}") is not woods' for x, y in outside]
    assert failures(yard("\n    ".join(['example "Planting":', *lines]), game=RANGE)) == []


@pytest.mark.parametrize(
    ("text", "game", "said"),
    [
        ('action sow:\n    put woods on place at (1", 1") size 0"', {"game": RANGE}, "of this size"),
        ('terrain bog\naction sow:\n    put bog on A1 size 2"', {}, "measured table"),
        (rule("multiply figure by 3 / 2 rounded to nearest"), {}, "only up or down"),
        (rule("set figure to remainder of 3 / 0"), {}, "divided by 0"),
        (rule("set figure to difference between red and 1"), {}, "a number"),
    ],
)
def test_mistakes_are_explained(text, game, said):
    found = problem(yard, text, **game)
    assert said in found.message
    assert found.line and found.hint


def test_a_symbol_is_shown_inherited_and_read_from_a_table():
    table = Text("more.csv", "unit,symbol\nsoldier,Inf\n")
    rules = yard('change unit tank:\n    symbol: "Pz"', table)
    assert [rules.drawing[kind] for kind in ("tank", "heavy", "soldier")] == [Drawing("Pz")] * 2 + [Drawing("INF")]
    assert ">Pz<" in hulldown.picture(rules.start(FIELD).view(), rules.drawing)
    assert rules.warnings == yard().warnings


def test_a_symbol_that_is_too_long_is_only_printed():
    rules = yard(pack('change unit tank:\n    symbol: "Panzer"'))
    assert ("tank" in rules.drawing, [found.code for found in rules.warnings]) == (False, ["symbol"])
