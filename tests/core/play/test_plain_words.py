"""Turning, measuring and counting in a player's words."""

import pytest

import hulldown
from core.play.proving import failures, pack, problem, rule, yard
from hulldown import Text

TABLE = """game "Yard"
sides: red, blue
board: 30" by 21" table
terrain woods
unit tank:
    diameter: 2"
track three: 3
track half: 0.5
step game:
    red takes an action
action wait:
    stop
"""
ON_A_TABLE = [
    """table's centre is place at (15", 10.5")""",
    """w1's centre is place at (20", 6") and r1's centre is r1's place""",
    """(rectangle from r1 to w1)'s centre is place at (12", 5.5")""",
    """table's centre shifted from w1 to r1 is place at (-1", 9.5")""",
    "r1 shifted from r1 to (first of casualties) is nothing",
    "(r1's facing turned right by 20 degrees)'s bearing is 10",
    "(r1's facing turned left by 20 * three turned right by 5)'s bearing is 295",
    "angle between r1's facing and east is 100 and angle between east and r1's facing is 100",
    "angle between north and south is 180 and angle between west and west is 0",
    'three inches is 3" and half inches is 0.5" and (three + 1) inches is 4"',
    """total of (points every 2" from r1 toward east up to 7")'s x is 6" + 8" + 10\"""",
    'number of points every 2" from r1 toward east up to 8" is 4',
    'no points every 2" from r1 toward east up to 1.99"',
    '75 percent of 18" is 13.5" and 50 percent of half is 0.25',
]
ON_A_GRID = [
    "r1's facing turned right by 2 is south and r1's facing turned left by 3 is nw",
    "angle between r1's facing and nw is 135",
    "10 percent of (result + 199) is 19 and (result + 120) percent of 195 is 234",
    "result + 3 is between 3 and 5 and result + 5 is between 3 and 5",
    "result + 2 is not between 3 and 5 and result + 6 is not between 3 and 5",
    "result is even and result + 1 is odd and result - 3 is odd and result is not odd",
    "total of (numbers from 1 to 6 that are even) is 12",
    "next of units after r1 is b1 and next of units after b1 is r1",
    "next of [b1] after r1 is b1 and next of casualties after r1 is nothing",
    "first of (units ranked by its row) is b1 and last of ([2, 9, 4] ranked by it) is 2",
    "first of (units ranked by its strength) is r1",
]


def example(givens, tests):
    return "\n    ".join(['example "Words":', *(f"given {it}" for it in givens), *(f"then {it}" for it in tests)])


def test_on_a_table():
    givens = "red tank r1 at 4,5 facing 350", 'woods w1 at 20,6 size 4" by 2"'
    assert failures(hulldown.load(Text("yard.rules", TABLE), pack(example(givens, ON_A_TABLE)))) == []


def test_on_a_grid():
    assert failures(yard(example(("red tank r1 at A1 facing east", "blue tank b1 at A3"), ON_A_GRID))) == []


def test_a_name_still_beats_each_new_word():
    names = "value even(count: number): count is 3\ntrack inches: 2\ntrack percent: 5\ntrack next: 7\n"
    tests = "3 is even and 2 is not even", "inches + percent + next is 14"
    assert failures(yard(names + example(["red tank r1 at A1"], tests))) == []


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ('number of points every 1" from A1 toward n up to 3"', "measured table"),
        ("(red turned left by 2)'s bearing", "a direction"),
        ("50 percent of red", "a number"),
    ],
)
def test_what_does_not_fit_is_refused(written, said):
    assert said in problem(yard, rule(f"set figure to {written}")).message
