import math
import random
from dataclasses import replace

import pytest

import hulldown
from duels import DIE, DUEL, duel, edge, throw_with
from hulldown import compare
from hulldown.analysis.simulation.series import Series
from hulldown.analysis.verdict.restricted import restrictions
from hulldown.kernel import tallies
from wagers import plugin_bots

SECOND_THROW = """rule "Second throw":
    after throw:
        side may throw_again:
            roll again: d6
            set side's total to again"""


def weighed(rules, bot="greedy", **how):
    comparison = compare(None, rules, bots=[bot], jobs=1, **(how or {"seconds": math.inf}))
    ((name, choice),) = comparison.choices.items()
    texts = [finding.text for finding in comparison.findings if (finding.kind, finding.subject) == ("choice", name)]
    return choice, " ".join(texts)


def near(gain, truth):
    """Half as far again as its interval allows, so that no seed is needed to be lucky."""
    return abs(gain["estimate"] - truth) <= 0.75 * (gain["high"] - gain["low"]) <= 0.1


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_better_throw_is_always_right_whether_or_not_the_bot_sees_it(bot):
    choice, text = weighed(duel(throw_with(2)), bot)
    assert choice["reading"] == "always" and near(choice["gain"], edge([pips + 2 for pips in DIE]))
    assert choice["gain"]["high"] - choice["gain"]["low"] <= 0.04
    assert choice["taken"] == pytest.approx(2 if bot == "greedy" else 1, abs=0.1)
    assert text.startswith('"Big throw" is always worth taking')


def test_a_worse_throw_never_pays_and_a_side_that_may_pass_it_up_loses_nothing():
    choice, text = weighed(duel(throw_with("-3", "weak_throw")))
    assert (choice["reading"], choice["taken"], choice["gain"]["estimate"]) == ("never", 0, 0)
    assert choice["manners"]["eager"]["high"] < -0.2 and "the bots pass it up" in text


def test_a_rule_that_hangs_on_a_choice_that_the_bots_pass_up_is_tested_all_the_same():
    rules = duel(throw_with(0) + 'rule "Slip":\n    after big_throw:\n        subtract 4 from side\'s total')
    comparison = compare(None, rules, games=200, bots=["greedy"])
    assert comparison.results[0].after.rules_never_fired == ["Slip"] and not comparison.warnings


def test_a_second_throw_is_a_real_decision():
    choice, text = weighed(duel(SECOND_THROW))
    assert choice["reading"] == "sometimes" and near(choice["gain"], edge([*DIE, *[4, 5, 6] * 2]))
    assert "is a real decision: a side that picks its moments" in text


def test_a_choice_that_only_one_side_ever_has_is_weighed_for_that_side():
    choice, text = weighed(duel(throw_with(1, condition="side is blue")))
    assert choice["reading"] == "always" and near(choice["gain"], edge([pips + 1 for pips in DIE]))
    assert "points of wins" in text


def test_a_choice_that_must_be_made_is_weighed_against_making_it_at_random():
    pick = "side chooses:\n            pick(bonus: number in [0, 2]):\n                add bonus to side's total"
    choice, text = weighed(duel(f'rule "Bonus":\n    after throw:\n        {pick}'))
    truth = edge([pips + 2 for pips in DIE], [pips + bonus for pips in DIE for bonus in (0, 2)])
    assert choice["reading"] == "sometimes" and near(choice["gain"], truth) and "picks at random" in text


def test_a_side_that_is_left_with_only_the_barred_choice_plays_on():
    rules = duel(throw_with(0) + 'rule "No more":\n    forbid throw')
    choice, _ = weighed(rules, games=400)
    assert choice["gain"]["low"] < 0 < choice["gain"]["high"] < 0.1


def test_a_free_action_that_does_nothing_is_not_forced_for_ever():
    rules = duel("track waved: no\naction wave:\n    set waved to not waved")
    choice, text = weighed(rules, "random", games=4000)
    assert choice["reading"] == "never" and "adds at most" in text


def test_without_a_rival_the_gain_is_over_games_in_which_nobody_has_the_choice():
    text = DUEL.text.replace("sides: red, blue", "sides: red").replace("blue's total", "3", 1)
    solo = hulldown.Text("duel.rules", "\n".join(line for line in text.splitlines() if "blue" not in line))
    pack = hulldown.Text("house.rules", f'house rules "House rules" for duel\n{throw_with(2)}')
    choice, _ = weighed(hulldown.load(solo, pack))
    assert choice["reading"] == "always" and near(choice["gain"], 2 / 6)


def test_a_plugins_bot_is_held_to_the_restriction():
    with plugin_bots(last=lambda game: game.choices()[-1]):
        choice, _ = weighed(duel(throw_with(6)), "last", games=40)
    assert choice["manners"]["judged"]["estimate"] == 0.5


def test_both_engines_weigh_alike_and_few_games_say_nothing():
    wasm, python = (weighed(duel(SECOND_THROW), games=12, engine=engine)[0] for engine in ("wasm", "python"))
    assert wasm == python and wasm["reading"] == "unknown"


def test_the_best_of_three_equal_manners_is_not_flattered():
    """Every manner has a true gain of nought. The best of three would seem to gain 0.85 standard errors."""
    old, new = (
        Series.of(rules, None, "random", 0, "wasm", None) for rules in (hulldown.load(DUEL), duel(throw_with(0)))
    )
    (trial,), dice, weighings = restrictions(old, replace(new, ledger=True)), random.Random(1), []
    for _ in range(400):
        for deals in trial.deals.values():
            deals.won, deals.takers = dice.choices([0, 1, 1, 2], k=100), type(deals.takers)({0: 100, 1: 100})
        weighings.append(trial.weigh(2.05))
    assert set(trial.deals) == {tallies.EAGER, tallies.JUDGED, tallies.SPARING}
    error = math.sqrt(0.125 / 100)
    assert abs(sum(each.gain.estimate for each in weighings) / 400) < 0.2 * error
    assert sum(each.gain.low <= 0 <= each.gain.high for each in weighings) >= 0.95 * 400
    assert sum(each.pays for each in weighings) <= 0.04 * 400
