import math
import random
import re

import pytest

import hulldown
from duels import DUEL, duel, pack, throw_with
from hulldown import compare
from hulldown.analysis.simulation.estimates import paired
from hulldown.analysis.verdict.scrutiny import Scrutiny
from hulldown.analysis.verdict.words import average, doing, in_points, percent


def found(comparison):
    return {finding.kind: finding for finding in comparison.findings}


def figures(finding):
    return [float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", finding.text)]


def tactical(body, games=400):
    rules = hulldown.load(hulldown.Text("house.rules", f'house rules "House rules" for tactical\n{body}\n'))
    return compare(None, rules, games=games, bots=["random"], jobs=1)


def test_the_side_that_gains_is_named_with_its_wins():
    rules = duel('rule "Head start":\n    after throw when side is blue:\n        add 2 to side\'s total')
    balance = found(compare(None, rules, bots=["random"], seconds=math.inf))["balance"]
    assert balance.subject == "blue" and balance.text.startswith("Blue gains: it wins")
    assert figures(balance)[:2] == pytest.approx([100 * 26 / 36, 100 * 15 / 36], abs=3)


def test_more_draws_are_nobodys_loss_and_are_warned_of():
    rules = duel("rule \"Blunt\":\n    after throw when side's total is less than 6:\n        set side's total to 0")
    comparison = compare(None, rules, bots=["random"], seconds=math.inf)
    assert "balance" not in found(comparison) and any("No side gains" in line for line in comparison.summary)
    assert figures(found(comparison)["ending"]) == pytest.approx([100 * 26 / 36, 100 / 6], abs=3)
    assert re.match(r"Most games are drawn .* Try ", comparison.warnings[0])


RACE = """game "Race"
needs round_limit
sides: red, blue
track lead on each side: 0
replace value round_limit: 1
replace value standing(side: side): side's lead
step game:
    play_rounds
step sequence_of_play:
    red takes an action
action dash:
    roll pace: d20
    add 1 to red's lead when pace is even
    add 1 to blue's lead when pace is odd
victory "Home":
    after pace when pace is 1:
        red wins
"""


def test_drawn_games_have_endings_too_and_a_few_decided_ones_give_no_share():
    game = hulldown.Text("race.rules", RACE)
    level = hulldown.Text("level.rules", 'house rules "Level" for race\nrule "Level":\n    set standing to 0\n')
    comparison = compare(hulldown.load(game), hulldown.load(game, level), games=100, bots=["random"], jobs=1)
    said = " ".join(comparison.summary)
    assert "More games are drawn" in said and "Out of time" not in said and "decided games" not in said


def test_who_goes_first_how_games_end_and_how_long_they_last():
    comparison = tactical('victory "Sudden death":\n    after turn:\n        side wins')
    findings = found(comparison)
    assert findings["balance"].text.startswith("Going first is worth more: the first player wins 100% of games")
    assert 'The new ending "Sudden death" decides 100% of games.' in findings["ending"].text
    assert findings["length"].text.startswith("Games are shorter: 0 full rounds")
    assert [finding.weight for finding in comparison.findings] == sorted(
        (finding.weight for finding in comparison.findings), reverse=True
    )


def test_the_type_that_gains_is_named():
    survival = found(tactical('rule "Proof":\n    forbid attack when target is artillery'))["survival"]
    assert survival.subject == "artillery" and "artillery" in survival.text and "100%, from" in survival.text


def test_an_extra_die_leaves_the_games_in_step():
    rules = duel('rule "For luck":\n    after throw:\n        roll luck: d6')
    comparison = compare(None, rules, bots=["random"], seconds=math.inf)
    assert (comparison.findings, comparison.results[0].first_player_change.estimate) == ([], 0)
    assert comparison.margin < 0.005 and "changes nothing that we could measure" in comparison.summary[0]
    assert "could have been missed" in comparison.summary[0]


def test_a_pack_that_only_disturbs_the_dice_seldom_gets_a_finding():
    before = hulldown.load(DUEL)
    after = hulldown.load(DUEL, pack('rule "Warm up":\n    before throw:\n        roll practice: d6'))
    runs = [compare(before, after, games=200, bots=["random"], seed=seed, jobs=1) for seed in range(100)]
    assert sum(bool(run.findings) for run in runs) <= 8
    assert sum(run.results[0].real for run in runs) <= 12  # one in twenty is expected
    changes = [run.results[0].first_player_change for run in runs]
    assert sum(change.low <= 0 <= change.high for change in changes) >= 89


def test_looking_often_strays_no_more_than_looking_once():
    """Coins are tossed for 5,000 pairs of games, and looked at sixty times."""
    dice, bar, strayed = random.Random(2), Scrutiny(provisional=True).bar("balance"), 0
    for _ in range(1000):
        ups = downs = 0
        for _ in range(60):
            old, new = dice.getrandbits(83), dice.getrandbits(83)
            ups, downs = ups + (new & ~old).bit_count(), downs + (old & ~new).bit_count()
            if abs(paired([(1, ups), (-1, downs)], 1)[1]) > bar:
                strayed += 1
                break
    assert strayed <= 12


def test_a_new_unit_that_is_not_fielded_is_warned_of():
    (warning,) = [each for each in tactical("unit light_tank is a tank:\n    range: 1", 5).warnings if "field" in each]
    assert warning.startswith("No light tank took the field")


def test_a_choice_that_never_comes_up_is_unknown_and_warned_of():
    comparison = compare(None, duel(throw_with(2, condition="side's total is 9")), games=50)
    assert comparison.choices["big_throw"]["reading"] == "unknown" and not comparison.findings
    assert '"big throw" was never taken' in comparison.warnings[0] and "--scenario" in comparison.warnings[0]


def test_a_side_whose_name_is_plural_takes_a_plural_verb():
    assert [doing(side, "win") for side in ("red", "axis", "allies")] == ["red wins", "axis wins", "allies win"]


def test_figures_are_rounded_only_as_far_as_they_stay_true():
    assert [percent(0.543), percent(0.002), percent(0.998), percent(0.541, 0.538)] == ["54%", "0.2%", "99.8%", "54.1%"]
    assert [in_points(0.01), in_points(-0.024), in_points(0.126)] == ["1 point", "2.4 points", "13 points"]
    assert [average(31.4), average(3.14), average(3.14, 3.11), average(0.031)] == ["31", "3.1", "3.14", "0.03"]


def test_a_pack_that_never_comes_into_play_is_not_said_to_change_nothing():
    dormant = "rule \"Dormant\":\n    after throw when side's total is 99:\n        add 1 to side's total\n"
    summary = compare(None, duel(dormant), games=400, bots=["random"]).summary
    assert "never came into play" in summary[0] and "changes nothing" not in " ".join(summary)
    idle = 'rule "For luck":\n    after throw:\n        roll luck: d6'
    summary = compare(None, duel(dormant + idle), bots=["random"], seconds=math.inf).summary
    assert summary[0].startswith('The part of "House rules" that came into play changes nothing')
