"""The score that a view gives each side."""

import hulldown
from hulldown.frontends.screen.panels import scoreboard
from hulldown.frontends.screen.vocabulary import Vocabulary, fact

GAME = """game "Marbles"
sides: red, blue
track marbles on each side: 3
track stash on each side: 5, seen by its side
value result(side: side): {}
step game:
    red chooses:
        keep:
            add 1 to red's marbles
    red wins
"""


def results(expression, side):
    text = GAME.format(expression)
    view = hulldown.load(hulldown.Text("marbles.rules", text)).start(seed=1).view(side)
    return [held.get("result") for held in view["sides"].values()]


def test_a_result_is_shown_unless_it_rests_on_a_secret_or_cannot_be_worked_out():
    assert results("2 * side's marbles", None) == [6, 6]
    assert results("side's marbles + side's stash", "red") == [8, None]
    assert results("6 / (side's marbles - 3)", "red") == [None, None]


def test_the_heading_gives_each_pack_its_title():
    game = hulldown.load("tactical", hulldown.Text("hth.rules", 'house rules "Hard to hit" for tactical\n')).start()
    board = scoreboard({"seats": {}, "series": None}, game.view(), Vocabulary(game.rules, game.view()), None)
    assert ">Tactical Game 2 + Hard to hit<" in board


def test_a_limit_on_army_lists_is_not_on_the_scoreboard():
    game = hulldown.load("tank_war").start("crossroads", seed=1)
    state = {"seats": {}, "series": None}
    board = scoreboard(state, game.view(), Vocabulary(game.rules, game.view()), None)
    assert "in reserve" in board and "1250" not in board


def test_a_marker_is_got_or_lost_whatever_its_name():
    said = fact("a4 has immobilised, H6 has no dug_in, H7 has 2 face down", {})
    assert said == "a4 gets an immobilised marker, H6 loses its dug in marker, H7 has 2 face down"
