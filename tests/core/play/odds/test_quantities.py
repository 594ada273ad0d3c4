"""The spread of a number: a track that an action changes, or any that is asked for."""

import json
from fractions import Fraction
from math import comb

import pytest

import hulldown
from core.play import test_hidden, test_squads
from core.play.proving import pack, rule, start, yard

VOLLEY = """
track harm on each unit: 1
track fuel: 2.5
action volley(target: enemy unit):
    roll shots: 10 dice
    add number of (shots where it is at least 5) to target's harm
    subtract 0.25 from fuel when any shots where it is 1
    remove target when target's harm is more than 3
"""
HITS = {hits: Fraction(comb(10, hits) * 2 ** (10 - hits), 3**10) for hits in range(11)}


@pytest.fixture(scope="module")
def game():
    return start(VOLLEY)


def test_each_track_that_changes_has_its_spread(game):
    fuel, harm = game.odds("volley b1").tracks
    assert (harm.name, harm.owner, harm.start, harm.mean) == ("b1's harm", "b1", 1, 1 + Fraction(10, 3))
    assert list(harm.chances.items()) == [(1 + hits, chance) for hits, chance in HITS.items()]
    assert (harm.at_least[1], harm.at_least[10]) == (1, HITS[9] + HITS[10])
    spared = Fraction(5, 6) ** 10
    assert (fuel.name, fuel.owner, fuel.chances) == ("fuel", "", {2.25: 1 - spared, 2.5: spared})


@pytest.mark.parametrize(
    ("of", "mean"),
    [
        ("B1's  harm", 1 + Fraction(10, 3)),
        ("b1's harm * r3's strength - figure", 5 + Fraction(50, 3) - 10),
        ("number of blue's units", 1 + HITS[0] + HITS[1] + HITS[2]),
        ("b1 is removed", 1 - HITS[0] - HITS[1] - HITS[2]),
        ("b2's harm", 1),
    ],
)
def test_any_number_can_be_asked_for(game, of, mean):
    assert game.odds("volley b1", of=of).of.mean == mean


def test_the_json_has_fractions_as_text(game):
    assert game.odds("volley b1").to_json()["of"] is None
    found = json.loads(json.dumps(game.odds("volley b1", of="b1's harm - 1").to_json()))
    assert (found["of"]["mean"], found["bound"]) == ("10/3", "0")
    assert found["of"]["chances"] == {str(hits): str(chance) for hits, chance in HITS.items()}
    assert list(found["tracks"][0]["at_least"]) == ["2.25", "2.5"]


@pytest.mark.parametrize(
    ("of", "message", "hint"),
    [
        ("b1's harn", "a unit has no harn", "did you mean harm?"),
        ("units", "only a number has an average", "number of (units)"),
        ("b1", "b1 is a unit", "write a number"),
        (" ", "there is no number", "write a number"),
        ('"two"', "does not fit", "write a number"),
        ("1\nvalue other: 2", "", ""),
        ("1 / (b1's harm - 1)", "divided by zero", "when that number is 0"),
        ("volley ran", "only an example", "track"),
    ],
)
def test_a_bad_expression_is_quoted_with_a_hint(game, of, message, hint):
    with pytest.raises(hulldown.RulesError) as raised:
        game.odds("volley b1", of=of)
    problem = raised.value.problems[0]
    assert message in problem.message and hint in problem.hint and problem.hint
    assert (problem.file, problem.quote) == ("", " ".join(of.split()))


def example(*thens, before=""):
    lines = "given red tank r1 at A1", "given blue tank b1 at B2", "when volley b1", *thens
    return VOLLEY + before + "\n    ".join(['example "Volley":', *lines])


def test_an_example_can_give_an_average():
    thens = [f"then the average of {it}" for it in ("b1's harm is 13/3", "b1's harm is 4.33", "1 - b1's harm is -10/3")]
    rules = yard(example(*thens))
    assert [result.passed for result in hulldown.run_examples(rules)] == [True]
    assert [
        it.passed for it in hulldown.run_examples(hulldown.load(hulldown.Text("x.json", json.dumps(rules.export()))))
    ]


def test_an_example_can_ask_about_dice_that_explode():
    thens = "then the average of b1's harm is 5", "then the chance that b1's harm is 1 is 1024/59049", "then fuel > 2"
    rules = yard(example(*thens, before=rule("explode sixes in shots")))
    assert [result.problems for result in hulldown.run_examples(rules)] == [()]


@pytest.mark.parametrize(
    ("then", "message"),
    [
        ("b1's harm is 4", "the average of b1's harm is 13/3, not 4"),
        ("b1's harm is 4.34", "the average of b1's harm is 13/3, not 4.34"),
        ("b1's harm is 1/0", "1/0 is not a number"),
        ("b1's place is 2", "b1's place is a place, and only a number has an average"),
    ],
)
def test_a_wrong_average_is_told(then, message):
    (result,) = hulldown.run_examples(yard(example(f"then the average of {then}")))
    assert [problem.message for problem in result.problems] == [message]


def test_the_odds_against_a_hidden_unit_are_those_of_all_that_it_could_be():
    rules = yard(test_hidden.BLOCKS)
    games = [rules.start(test_hidden.field(*types)) for types in (("soldier", "tank"), ("tank", "soldier"))]
    one, two = (game.odds("shoot b1", of="b1's strength") for game in games)
    assert one == two
    assert float(one.removed["b1"]) == pytest.approx((5 / 6 + 3 / 6) / 2, abs=0.04)
    assert float(one.of.mean) == pytest.approx((1 + 3) / 2, abs=0.1)


def test_a_squad_s_losses_are_counted():
    text = """
    action rake(squad: enemy unit):
        roll hits: 2 dice needing 4+
        remove first hits of squad's figures
    """
    rules = hulldown.load(hulldown.Text("drill.rules", test_squads.RULES), pack(text, game="drill"))
    units = "units: [{id: r1, type: tank, side: red, at: [5, 5]}, {id: b1, type: section, side: blue, at: [30, 30]}]"
    odds = rules.start(hulldown.Text("field.yaml", f"game: drill\nfirst: red\n{units}\n")).odds("rake b1")
    quarter = Fraction(1, 4)
    assert [(it.name, it.chances) for it in odds.tracks] == [("figures lost by b1", {0: quarter, 1: 0.5, 2: quarter})]
    assert {str(outcome) for outcome in odds.outcomes} == {"nothing more", "b1 loses 1 figure", "b1 loses 2 figures"}
