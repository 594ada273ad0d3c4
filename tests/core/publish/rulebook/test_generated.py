"""The book and the quick reference of a game whose author wrote no prose."""

import re
from functools import cache

import pytest

import hulldown

GAME = """game "Raid"
needs roll_off, round_limit
sides: red, blue
board: 6 by 6 squares
terrain woods
terrain wall
terrain meadow
units from "figures.csv"
chart armoury(weapon) from "weapons.csv"
unit gang:
    made of 2 to 4 raiders
track wounds on each figure: 0
step game:
    roll_off
    play_rounds
step sequence_of_play:
    for each side in turn_order:
        the side takes_a_turn
step takes_a_turn(side):
    the side takes an action
value pace(squad): 3 if the squad is in woods otherwise 4
value beats(attacker: unit, defender: unit): the number of the attacker's figures is more than 2
condition can_reach(squad, square):
    require none of the places between the squad and the square is in the walls
    require (the square's row is the squad's row or the square's column is the squad's column
        or the square is next to the squad or the square is woods), "gangs go straight"
action march(friendly squad, square: square up to the squad's pace from the squad):
    require the squad can_reach the square
    move the squad to the square
action attack(attacker: friendly squad, defender: enemy squad):
    require the attacker can_reach the defender's square
    require the number of the attacker's figures is at least the number of the defender's figures
    if the attacker beats the defender:
        remove the defender
        move the attacker to the defender's square
    otherwise if the defender is in woods:
        tell "Nobody is found"
    otherwise:
        the attacker hurts the defender
step hurts(attacker: unit, defender: unit):
    let the victim be the last of the defender's figures
    let the leader be the first of the attacker's figures
    let the blade be the leader's weapon
    roll blow: d6
    add the blade's ap to the victim's wounds when the blow is at least 5 and the blade's range is melee
    remove the victim when the victim's wounds is at least the victim's tough
    the defender wavers
value at_half_strength(squad): the number of the squad's fallen is at least the number of the squad's figures
step wavers(squad):
    "A squad that is at half strength tests its nerve."
    the squad tests_nerve when the squad is at_half_strength
step tests_nerve(squad):
    roll nerve: d8
    remove the squad when the nerve is 1
rule "Cover":
    subtract 1 from the blow when most of the defender's figures are in woods
rule "Open ground":
    add 2 to the blow unless most of the defender's figures are in woods
rule "Numbers":
    a gang beats a gang when the attacker has more figures than the defender
rule "Walls":
    the attacker never beats a gang when the defender is in the walls
rule "Wild":
    add 3 to the blow when the attacker is wild
rule "Ambush":
    forbid beats when the defender is in woods
"""
TABLES = {
    "figures.csv": 'Unit,Weapon,Special rules\nRaider,Axe,"Tough(2), Wild"\n',
    "weapons.csv": "Weapon,Range,Traits\nAxe,Melee,AP(1)\nSling,3,-\n",
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("raid")
    for name, text in {"raid.rules": GAME, **TABLES}.items():
        (folder / name).write_text(text, encoding="utf-8")
    rules = hulldown.load(folder / "raid.rules")
    return cache(lambda part: re.sub(r"[*\\]|\]\(#.*?\)|\[", "", hulldown.rulebook(rules, "md", part)))


@pytest.mark.parametrize("part", ["rules", "reference", "details"])
def test_a_message_that_states_the_rule_is_never_turned_into_its_opposite(printed, part):
    assert not re.search("(?i)(not if|if not:) .?gangs", printed(part))
    assert part == "details" or "Grounds for refusal: “gangs go straight”." in printed(part)


@pytest.mark.parametrize("part", ["rules", "reference", "details"])
def test_a_branch_that_does_nothing_still_bars_those_after_it(printed, part):
    assert "Otherwise, if the defender is not in woods, the attacker hurts the defender." in printed(part)


@pytest.mark.parametrize(
    "words",
    [
        "If the defender is in woods, the attacker does not beat the defender.",
        "The attacker beats the defender if the number",
        "If the attacker has more figures than the defender, a gang beats a gang.",
        "If the defender is in the walls, the attacker does not beat a gang.",
        "If more than half of the defender’s figures are in woods, subtract 1",
        "If no more than half of the defender’s figures are in woods, add 2",
        "the blade’s range is melee, add the blade’s AP rating to the victim’s wounds",
        "If the victim’s wounds are at least the victim’s tough rating, remove the victim.",
    ],
)
def test_a_rule_reads_as_it_was_written(printed, words):
    assert words in printed("rules") and words in printed("reference")


def test_the_reference_has_long_actions_whole_and_the_terms_that_they_use(printed):
    text = printed("reference")
    assert "See the rulebook" not in text and "remove the defender and move the attacker" in text
    assert "up to the squad’s pace" in text and "Pace. It is 3 if the squad is in woods; otherwise 4." in text


def test_the_turn_order_has_none_of_a_shipped_parts_inner_steps(printed):
    order = printed("rules").partition("## Turn order")[2].partition("##")[0]
    roll_off, rounds, turns = order.strip().splitlines()
    assert roll_off.startswith("1. Roll off.") and rounds.endswith("After each round, see Out of time.")
    assert turns == "   1. For each side in turn order: Takes a turn. The side takes an action."
    assert not re.search("(?i)compare roll|sequence of play|### takes a turn", printed("rules") + printed("reference"))


def test_no_row_of_a_table_is_empty(printed):
    text = printed("rules")
    assert "| Gang | 2 to 4 raiders |\n" in text and "| Raider | Axe | Tough(2), Wild |" in text
    assert "| Wall | See March, Attack, Walls. |" in text and "| Meadow | No rule names it. |" in text


def test_a_card_has_the_rule_behind_a_keyword(printed):
    assert "Wild. If the attacker is wild, add 3 to the blow." in printed("units") and "Cover" not in printed("units")


@pytest.mark.parametrize("part", ["rules", "reference"])
def test_a_description_hides_neither_a_roll_beneath_it_nor_a_term_that_it_uses(printed, part):
    assert "Roll D8 for the nerve." in printed(part) and "The squad is at half strength if" in printed(part)
