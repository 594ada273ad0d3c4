"""The wordings that let a rule be read aloud: sentences, quantifiers, plurals and "the"."""

import pytest

import hulldown
from core.play.proving import FIELD, YARD, after, failures, listed, pack, problem, rule, start, track, units, yard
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
        ("twice the number of tanks + 1", 7),
        ("number of squares", 25),
        ("number of units in rows 2 to 3", 2),
        ("number of squares between A1 and A5", 3),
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
        ("every tank can_push", True),
        ("no tank is between A1 and C3", False),
        ("no tank is between A1 and A5", True),
        ("red's lowliest's strength is the same as blue's lowliest's strength", True),
        ("blue's lowliest is further north than red's units", True),
        ("blue's lowliest is further east than red's units", False),
        ("red's lowliest is further west than B1", True),
        ("any (numbers from 1 to 1 as extra where red's lowliest outweighs blue's lowliest)", True),
        ("no soldier next to B2 is blue", False),
        ("any heavy is red but no heavy is blue", True),
        ("red has 3 units and blue has no heavy", True),
        ("red has more tanks than blue", True),
        ("red's lowliest has more strength than blue's lowliest", False),
        ("red's lowliest has 1 strength and 3 reaches 3", True),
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


def trail(*lines, choice="go", dice=(), more=""):
    game = start(more + rule(*lines), dice="manual")
    return track(after(game, choice, *(f"roll {die}" for die in dice)), "trail")


@pytest.mark.parametrize(
    ("line", "strength"),
    [
        ("note(7) when the target is a soldier and its strength is 1", 79),
        ("note(7) when the striker is a soldier or its strength is 1", 9),
        ("note(the striker's strength) when its strength is 3", None),
        ("note(7) when the striker beats the target and its strength is 1", None),
    ],
)
def test_it_is_the_one_thing_that_its_line_has_named(line, strength):
    lines = "after hit:", f"    {line}"
    if strength:
        assert trail(*lines, choice="strike r2 b1", more=BEATS) == strength
    else:
        found = problem(trail, *lines, more=BEATS)
        assert (found.line, found.message) == (5, 'it is not clear what "it" or "its" means here')


def test_it_is_a_values_one_parameter_but_the_member_after_where():
    value = "value outclassed(unit): the number of (its enemies where its strength is 3) + its strength\n"
    assert figure("(last of red's units)'s outclassed", value) == 1 + 5


@pytest.mark.parametrize(
    ("exception", "wins"),
    [
        ("a soldier beats a heavy", 8 + 2),
        ("the one never beats a soldier unless the one is a heavy", 8 - 4),
        ("a soldier beats the other when the other is blue", 8 + 4),
    ],
)
def test_an_exception_is_a_sentence(exception, wins):
    """By strength alone, each of the two tanks beats the two soldiers, and the heavy beats the other four: 8."""
    more = BEATS + rule(exception, title="Exception")
    assert figure("total of (units as one giving number of (units as other where one beats other))", more) == wins


def test_a_die_for_each_and_a_lap_for_each():
    lines = [
        "roll hits: a die for each of red's units, needing 4 or better",
        "roll saves: a d4 for each hit, needing 4 or better",
        "roll extra: one die",
        "let wounds be the hits - the saves",
        "for each wound:",
        "    note(extra)",
        "for each of blue's units:",
        "    note(the unit's strength)",
    ]
    assert trail("after work:", *(f"    {line}" for line in lines), dice=(4, 5, 6, 4, 1, 1, 2)) == 52213


def test_a_unit_is_moved_away_from_another():
    game = after(start(rule("instead of hit:", "    move the target up to 5 away from the striker")), "strike r2 b1")
    assert units(game)["b1"]["at"] == "B5"


def test_a_terrain_is_a_type_of_parameter_and_holds_a_track():
    text = """
        terrain fort
        track garrison on each fort: 0
        action man(fort):
            add 1 to the fort's garrison
        example "Only a fort":
            given red soldier r1 at A1
            given C3 is fort
            then man C4 is refused
            when man C3
            then C3 has 1 garrison
    """
    assert failures(yard(text)) == []


def test_a_squad_is_given_its_size_and_stays_on_the_table():
    game = YARD.replace("5 by 5 squares", "4 feet by 3 feet table").replace("strength: 1", 'diameter: 1"')
    text = """
        unit section:
            made of 3 to 7 soldiers
        action hop(friendly section, goal: point up to twice its diameter from the section):
            move the section to the goal
        example "At the edge":
            given red section r1 at 20,2 with 7 figures
            then r1 has 7 figures
            when hop r1 20,0
            then the lowest of r1's figures' y is 0"
    """
    assert failures(yard(pack(text), game=game)) == []


def test_a_table_of_things_is_named_for_them():
    guns = 'guns from "guns.csv"\n' + rule("set figure to the total of gun_table's reach")
    rules = yard(guns, Text("guns.csv", "Gun,Reach\nMortar,3\nCannon,4"), files=False)
    assert track(after(rules.start(FIELD), "read"), "result") == 7


def test_a_declared_it_is_no_pronoun():
    game = YARD.replace("action go:", "value threat(it: unit, other: unit): 0\naction go:")
    mine = rule(
        "set threat to 7 when other is soldier and it is tank",
        "set figure to threat(first of tanks, first of soldiers)",
    )
    assert track(after(yard(mine, game=game).start(FIELD), "read"), "result") == 7


def test_sight_on_a_table_is_blocked_by_any_part_and_asking_for_the_centre_is_doubted():
    game = YARD.replace("5 by 5 squares", "4 feet by 3 feet table")
    text = """
        terrain building
        rule "Sight":
            forbid strike when any building is {} the striker {} the target
        example "A corner is enough":
            given red soldier r1 at 10,10
            given blue soldier b1 at 10,30
            given building h1 at 11,20 size 4"
            then strike r1 b1 is refused
    """
    assert failures(yard(pack(text.format("between", "and")), game=game)) == []
    (doubt,) = yard(pack(text.format("on the line from", "to")), game=game).warnings
    assert "overlapping" in doubt.hint


def test_a_casualty_is_not_sought_among_the_units_in_play():
    (doubt,) = yard(rule("set figure to the number of red's tanks that are removed")).warnings
    assert (doubt.line, "casualties" in doubt.hint) == (3, True)
    assert "red has no tank" in problem(yard, rule("set figure to 1 when red's tank is removed")).hint


def test_figures_are_units():
    rules = yard('figures from "men.csv"', Text("men.csv", "Name,Strength\nSoldier,4"), files=False)
    assert units(rules.start(FIELD))["r1"]["stats"]["strength"] == 4
