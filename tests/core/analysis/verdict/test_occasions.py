import re

import pytest

import hulldown
from duels import DUEL, duel, pack, throw_with
from hulldown import compare

FORFEIT = """
action forfeit:
    set side's thrown to yes
    sulk(side)

step sulk(side: side):
    subtract 9 from side's total
"""
WITH_FORFEIT = hulldown.Text("duel.rules", DUEL.text + FORFEIT)


def test_a_rule_that_waits_on_an_action_that_nobody_takes_names_it():
    rules = hulldown.load(WITH_FORFEIT, pack('rule "Pity":\n    after sulk:\n        add 1 to side\'s total'))
    warning = compare(None, rules, games=40, bots=["greedy"]).warnings[0]
    assert 'Only "forfeit" can lead to it, and no side ever took that' in warning and "--bots random" in warning
    assert not any("never fired" in each for each in compare(None, rules, games=40, bots=["random"]).warnings)


def test_a_rule_whose_own_condition_fails_blames_no_action():
    rules = duel("rule \"Seven\":\n    after throw when side's total is 7:\n        add 1 to side's total")
    assert "Check its conditions" in compare(None, rules, games=40, bots=["greedy"]).warnings[0]


def test_a_ban_that_changes_nothing_is_told_by_what_it_limits_and_how_often():
    ban = 'rule "Play on":\n    forbid forfeit when red\'s total is at least 4'
    summary = compare(None, hulldown.load(WITH_FORFEIT, pack(ban)), games=400, bots=["greedy"]).summary
    told = re.fullmatch(r'The rule "Play on" limits "forfeit" in (\d+)% of games\. (.*)', summary[-1])
    assert int(told[1]) == pytest.approx(50, abs=8)
    assert told[2] == '"Forfeit" is taken 0 times a game, much as before.'


def test_a_gain_that_comes_of_one_bot_overlooking_a_choice_is_put_in_doubt():
    """Both sides may take the better throw, but red's score counts it a disgrace."""
    shame = "track shamed on each side: no\n" + throw_with(2) + "    set side's shamed to yes\n"
    shame += 'rule "Pride":\n    subtract 50 from score when side is red and side is shamed'
    findings = compare(None, duel(shame), games=400, bots=["greedy"]).findings
    (balance,) = [finding for finding in findings if finding.kind == "balance"]
    assert balance.subject == "blue" and balance.text.endswith('as red, they pass up "big throw".')


def test_a_choice_that_only_one_side_has_is_a_true_gain():
    findings = compare(None, duel(throw_with(2, condition="side is blue")), games=400, bots=["greedy"]).findings
    assert [finding.subject for finding in findings if finding.kind == "balance" and "bots" not in finding.text] == [
        "blue"
    ]


def test_of_several_idle_rules_the_one_that_waits_on_an_action_is_named():
    seven = "rule \"Seven\":\n    after throw when side's total is 7:\n        add 1 to side's total\n"
    rules = hulldown.load(WITH_FORFEIT, pack(seven + 'rule "Pity":\n    after sulk:\n        add 1 to side\'s total'))
    assert 'Only "forfeit" can lead to "Pity"' in compare(None, rules, games=40, bots=["greedy"]).warnings[0]


def test_a_trifling_change_in_length_is_called_so():
    """One game in 36 has a third throw, which makes 2.03 decisions of 2."""
    again = "rule \"Double one\":\n    after throw when side is blue and red's total is 1 and blue's total is 1:\n"
    again += "        set side's thrown to no\n        set side's total to 0"
    findings = compare(None, duel(again), games=2000, bots=["random"]).findings
    assert any(finding.text.startswith("Games are barely longer: 2.0") for finding in findings), findings
