import pytest

from core.language.front_end import PACKS, TACTICAL, check, named, sound
from hulldown.language import ops

REPLACE = 'replace rule "Long shots":\n    set hit_number to 4'
SET = 'rule "{}":\n    set hit_number to 2'


def rules_on(ruleset, name):
    return [clause.rule.name for clause in named(ruleset, name).clauses]


def stats(ruleset, name):
    return {stat.name: figure.data for stat, figure in named(ruleset, name).stats.items()}


def test_change_keeps_the_other_figures_and_replace_does_not():
    assert stats(sound(TACTICAL, "change unit tank:\n  movement: 3"), "tank") == {"movement": 3, "range": 2}
    assert stats(sound(TACTICAL, "replace unit tank:\n  movement: 3"), "tank") == {"movement": 3, "range": 0}


def test_packs_come_after_the_game_in_the_order_given():
    ruleset = sound(TACTICAL, SET.format("B"), REPLACE, SET.format("A"))
    assert rules_on(ruleset, "hit_number") == ["Easy hits", "B", "Long shots", "A"]


def test_a_removed_rule_does_nothing():
    ruleset = sound(TACTICAL, 'remove rule "long SHOTS"\nremove victory "Breakthrough"')
    assert rules_on(ruleset, "hit_number") == ["Easy hits"]
    assert "Breakthrough" not in ruleset.endings


@pytest.mark.parametrize(
    "second", [REPLACE, 'remove rule "Long shots"'], ids=["both replace", "one replaces and one removes"]
)
def test_two_packs_cannot_replace_one_thing(second):
    (problem,) = check(TACTICAL, "\n\n" + REPLACE, second)[1]
    assert (problem.severity, problem.file, problem.line) == ("error", "pack2", 1)
    assert "pack1:2" in problem.message


def test_a_pack_may_replace_again_what_a_pack_that_it_needs_replaced():
    assert check(TACTICAL, REPLACE, "needs pack1\n" + REPLACE)[1] == []


def test_two_packs_may_remove_one_thing():
    assert check(TACTICAL, "remove action move", "remove action move")[1] == []


@pytest.mark.parametrize("text", [SET, "change unit tank:\n    range: 3"])
def test_two_packs_that_set_one_value_get_a_warning_with_both_places(text):
    (problem,) = check(TACTICAL, text.format("A"), text.format("B"))[1]
    assert (problem.severity, problem.file, problem.line) == ("warning", "pack2", 2)
    assert "pack1:2" in problem.message


def test_two_packs_may_add_to_one_value():
    assert check(TACTICAL, PACKS["heads_down"], PACKS["dig_in"])[1] == []


def test_a_pack_sees_only_those_before_it():
    user = 'rule "Deep":\n    add 1 to hit_number when target is dug_in'
    (problem,) = check(TACTICAL, user, PACKS["dig_in"])[1]
    assert "needs pack2" in problem.hint
    sound(TACTICAL, PACKS["dig_in"], user)


def test_two_packs_may_each_have_a_name():
    ruleset = sound(TACTICAL, "track luck: 0", "track luck: no")
    assert (named(ruleset, "luck").layer, named(ruleset, "luck_2").layer) == (2, 1)


@pytest.mark.parametrize(
    ("declaration", "use"),
    [
        ("value round_limit: 2", "round_limit"),
        ("track ready on each unit: 2", "target's ready"),
        ("value target: 2", "target"),
        ("value rows: 2", "rows"),
        ("option shot: 2 or 3", "shot"),
        ("change unit tank:\n    pushed: 2", "target's pushed"),
    ],
)
def test_a_packs_own_name_shadows_the_games(declaration, use):
    ruleset = sound(TACTICAL, f'{declaration}\nrule "R":\n    add {use} to hit_number')
    assert named(ruleset, "hit_number").clauses[-1].body.data.layer == 1


def test_the_game_keeps_its_own_meaning_of_a_shadowed_name():
    ruleset, problems = check(TACTICAL, "track ready on each unit: 2")
    assert [(problem.severity, problem.code) for problem in problems] == [("warning", "shadow"), ("warning", "unused")]
    tracks = {term.data for root in named(ruleset, "move").terms() for term in root.walk() if term.op is ops.TRACK}
    assert {track.layer for track in tracks} == {0}


def test_a_packs_roll_does_not_hide_the_games_step():
    sound(TACTICAL, 'rule "R":\n    after miss:\n        roll hit: d6\n        hit(attacker, target) when hit is 6')


def test_a_thing_in_use_cannot_be_removed():
    for line in ("remove track ready", "remove force mixed", "remove value hit_number"):
        (problem,) = check(TACTICAL, line)[1]
        assert (problem.file, problem.code) == ("pack1", "conflict") and "used at game:" in problem.message


def test_a_replacement_that_drops_its_parameters_is_pointed_out():
    problem = check(TACTICAL, "replace value hit_number: 4")[1][0]
    assert problem.file == "pack1" and "hit_number(attacker: unit, target: unit)" in problem.hint
