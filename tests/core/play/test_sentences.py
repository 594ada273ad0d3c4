"""The wordings that let a rule be read aloud: sentences, quantifiers, plurals and "the"."""

import pytest

import hulldown
from core.play.proving import YARD, after, failures, listed, pack, problem, rule, start, track, units, yard
from hulldown import Text

# On the field red has a soldier (strength 1), a tank (3) and a heavy tank (5), and blue a soldier and a tank.
BEATS = "value beats(one: unit, other: unit): one's strength is more than other's strength\n"
SAYINGS = BEATS + (
    "value can_push(unit): unit's strength is at least 3\n"
    "value outweighs(unit, other: unit, extra: number): unit's strength + extra is more than other's strength\n"
    "value lowliest(side): first of side's units\n"
)


def figure(expression, more=""):
    return track(after(start(more + rule(f"set figure to {expression}")), "read"), "result")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("the number of the red's units", 3),
        ("number of tanks", 3),
        ("number of blue's tanks", 1),
        ("number of heavies", 1),
        ("number of units' sides", 2),
        ("number of units whose strength is at least 3", 3),
        ("number of units whose side is not red", 2),
        ("number of units that can_push", 3),
        ("number of units that beats blue's lowliest", 3),
        ("the lower of 4 and number of soldiers", 2),
        ("the higher of 2 + 2 and number of soldiers", 4),
        ("red's lowliest's square's row", 1),
        ("(half of 5) * 10 / 1", 25),
    ],
)
def test_a_figure(expression, value):
    assert figure(expression, SAYINGS) == value


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("last of red's units beats blue's lowliest", True),
        ("red's lowliest beats the blue's lowliest", False),
        ("red's lowliest outweighs blue's lowliest with 1", True),
        ("not red's lowliest can_push and last of red's units can_push", True),
        ("any of blue's units is a heavy", False),
        ("none of blue's units is a heavy", True),
        ("none of the units can_push", False),
        ("all of red's tanks can_push", True),
        ("all of red's units are not soldier", False),
        ("most of red's units are tank", True),
        ("most of blue's units are tank", False),
        ("number of soldiers is at least half of the number of units", False),
        ("2 is less than half of 5", True),
    ],
)
def test_a_test(test, holds):
    assert figure(f"1 if {test} otherwise 0", SAYINGS) == holds


def test_a_step_is_run_as_a_sentence_and_a_pack_may_use_its_games():
    notes = "step is_noted(unit):\n    note(unit's strength)\n"
    lines = (
        "after work:",
        "    for each tank:",
        "        the tank is_noted",
        "    first of red's units hit last of units",
    )
    game = after(start(notes + rule(*lines)), "go")
    assert track(game, "trail") == 5353
    assert "b2" not in units(game)


def test_a_declared_verb_beats_a_later_keyword():
    assert figure("1 if (first of tanks) ran otherwise 0", "value ran(unit): unit is tank\n") == 1


def test_a_word_that_is_no_verb_is_still_a_fault_of_wording():
    found = problem(start, BEATS + rule("after hit:", "    remove target when striker bests target"))
    assert (found.code, found.line) == ("syntax", 5)
    assert "bests" in found.message


def test_a_faulty_step_is_blamed_once_and_not_where_it_is_used():
    with pytest.raises(hulldown.RulesError) as raised:
        start("step flees(unit):\n    remove\n" + rule("after hit:", "    striker flees"))
    assert [found.line for found in raised.value.problems if found.severity == "error"] == [3]


def test_as_many_dice_as_a_figure_and_as_many_times():
    lines = "roll hits: as many d4 as 1 + 2, needing 3+", "repeat as many times as hits - 1:", "    note(7)"
    game = start(rule("after work:", *(f"    {line}" for line in lines)), dice="manual")
    assert track(after(game, "go", "roll 4", "roll 3", "roll 3"), "trail") == 577


def test_a_keyword_may_follow_is():
    text = "change unit soldier:\n    traits: [fearless, tough(3)]\nchange unit tank:\n    traits: [slow]\n"
    assert figure("10 * number of (units that are fearless) + number of (units that are not tough)", text) == 23


def test_a_square_up_to_a_distance_away():
    game = start("action hop(friendly soldier, goal: square up to 1 from soldier):\n    move soldier to goal")
    assert sorted(listed(game, "hop")) == ["hop r1 A1", "hop r1 A2", "hop r1 B1", "hop r1 B2"]
    assert "C1 is more than 1 away" in game.why_not("hop r1 C1").message


def test_a_point_is_measured_from_the_centre_and_the_furthest_are_suggested():
    game = YARD.replace("5 by 5 squares", "4 feet by 3.5 feet table").replace("strength: 1", 'diameter: 2"')
    hop = """
        action hop(friendly soldier, goal: point up to 1 foot from soldier):
            move soldier to goal
        example "A foot":
            given red soldier r1 at 20,20
            then table's width is 48" and table's depth is 42"
            then hop r1 20,32 is allowed
            then hop r1 20,32.5 is refused
    """
    rules = yard(pack(hop), game=game)
    assert failures(rules) == []
    field = Text("table.yaml", "game: yard\nunits: [{id: r1, type: soldier, side: red, at: '20,20'}]")
    assert len(listed(rules.start(field), "hop")) == 8


def test_only_a_place_is_up_to_a_distance_away():
    found = problem(start, "action jab(foe: unit up to 2 from C3):\n    go")
    assert "require foe is within 2 of c3" in found.hint
