"""A declaration with a name that Hulldown looks for is used if it has the right form, and warned of if not."""

import pytest

import hulldown
from core.play.proving import YARD, pack, rule, yard
from hulldown.language.meanings import MEANINGS

FITTING = {
    "umpire": "option umpire: no or yes",
    "score": "replace value score(side: side): 2 * total of side's units' strength",
    "preview": "value preview(side: side): side's units giving its place",
    "preview_bearings": "value preview_bearings(side: side): [0, 90]",
    "cost": "value cost(piece: unit): 3",
    "points": "value points(side: side): 3",
    "record_kill": "step record_kill(a: unit, b: unit):\n    work",
    "record_survivor": "step record_survivor(a: unit):\n    work",
    "train": "step train(crew: unit):\n    work",
    "card_width": 'value card_width: 2"',
    "card_length": 'value card_length: 3"',
    "mark": 'value red_mark_ahead: 1"\nvalue red_mark_aside: 0"\nvalue red_mark_turn: 45',
}


def warnings(rules):
    return [problem for problem in rules.warnings if problem.code == "special-name"]


def test_those_that_fit_count_as_used():
    assert yard("\n".join(FITTING.values())).warnings == ()


def test_a_stat_will_do_for_a_cost():
    assert yard("change unit soldier:\n    cost: 5").warnings == ()


@pytest.mark.parametrize(
    ("declaration", "cure"),
    [
        ("option umpire: off_table or on_table", "write option umpire: no or yes"),
        ("track score on each side: 0", "write value score(side: side), and have it give a number"),
        ("value preview(side: side): 3", "have it give a group of places"),
        ("value preview_bearings(unit: unit): [0]", "write value preview_bearings(side: side)"),
        ("value cost(side: side): 3", "write value cost(unit: unit)"),
        ("value points(side: side): yes", "have it give a number"),
        ("step record_kill(killer: unit):\n    work", "write step record_kill(killer: unit, victim: unit)"),
        ("action record_survivor(survivor: unit):\n    work", "write step record_survivor(survivor: unit)"),
        ("step train(side: side):\n    work", "write step train(crew: unit)"),
        ("value game: 1", "write step game;"),
        ('value diameter(unit: unit): 1"', "make it a stat of units"),
        ("value red_mark_turn(unit: unit): 1", "write value red_mark_turn(card: card)"),
        ("value red_mark_turn: 1", "declare red_mark_ahead and red_mark_aside too"),
    ],
)
def test_one_that_does_not_fit_is_warned_of_at_its_line(declaration, cure):
    (problem,) = warnings(yard(declaration))
    assert (problem.severity, problem.file, problem.line) == ("warning", "pack1.rules", 2)
    assert cure in problem.hint


def test_check_warns_of_a_games_own_declaration_too():
    game = hulldown.Text("yard.rules", YARD + "step record_kill(killer: unit):\n    work\n")
    (problem,) = (problem for problem in hulldown.check(game) if problem.code == "special-name")
    assert problem.line == YARD.count("\n") + 1


def test_an_everyday_word_may_serve_the_rules_in_another_sense():
    assert yard(pack("value points(unit: unit): 2\n" + rule("add total of units' points to figure"))).warnings == ()
    assert warnings(yard("unit train:\n    strength: 9")) == []


def test_every_name_is_there_once():
    assert len({meaning.name for meaning in MEANINGS}) == len(MEANINGS)


@pytest.mark.parametrize("game", hulldown.games())
def test_shipped_games_fit(game):
    assert warnings(hulldown.load(game)) == []
