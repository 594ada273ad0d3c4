"""Choices built from clicks and buttons, with no browser."""

import random
import re
from html import unescape

import pytest

import hulldown
from hulldown.frontends.screen import panels
from hulldown.frontends.screen.controls import Controls
from hulldown.frontends.screen.orders import Order
from hulldown.frontends.screen.report import Report
from hulldown.frontends.screen.spots import Spot
from hulldown.frontends.screen.vocabulary import Vocabulary


def order_in(game):
    actions = [entry for entry in game.rules.index() if entry.kind == "action"]
    return Order.of(game.view(game.to_act[0]), game.choices(), actions)


def built(game, choice):
    order = order_in(game)
    step = order.pressed(next(draft for draft in order.drafts if draft.action.name == choice.name))
    while not step.play:
        draft = step.order.focus
        argument = choice.arguments[len(draft.words)]
        if argument.type == "group":
            step = step.order.answered(next((m for m in argument.value if m not in draft.gathered), ""), game.why_not)
        elif argument.type in ("unit", "place", "feature", "edge"):
            step = step.order.clicked(Spot(**{argument.type: str(argument)}), game.why_not)
        else:
            step = step.order.answered(str(argument), game.why_not)
        assert step.play or step.order.focus != draft, (str(choice), step.refusals)
    return step.play


@pytest.mark.parametrize("name", hulldown.games())
def test_every_game_can_be_played_by_its_controls_and_told(name):
    game, chance = hulldown.load(name).start(seed=1), random.Random(1)
    say = Vocabulary(game.rules, game.view())
    for _ in range(60):
        if game.over:
            break
        choices = game.choices()
        shown = Controls(order := order_in(game), choices, say).html() + panels.piles(order.view, (), say)
        assert not re.findall(r"\w+_\w+", re.sub("<[^>]*>", " ", shown))
        action = chance.choice(sorted({choice.name for choice in choices}))
        choice = chance.choice([choice for choice in choices if choice.name == action])
        (clicked := game.copy()).play(built(game, choice))
        game.play(choice)
        assert clicked.history == game.history
    view = game.view()
    report = Report(game.log(), view)
    shown = unescape(re.sub("<[^>]*>", "", report.html(say.badge)))
    latest = [str(line) for entry in report.entries(20) for line in entry.lines]
    assert latest and [line for line in latest if line not in shown] == []


def test_a_click_on_another_friend_selects_it_and_a_second_click_lets_go():
    game = hulldown.load("tactical").start("duel")
    first = order_in(game).clicked(Spot("C2", "r1"), game.why_not).order
    second = first.clicked(Spot("E3", "r3"), game.why_not).order
    assert (first.chosen, second.chosen) == (["r1"], ["r3"])
    assert second.clicked(Spot("E3", "r3"), game.why_not).order.chosen == []


def test_a_second_click_on_the_piece_in_hand_puts_it_back_but_a_short_drag_moves_it():
    units = "[{id: r1, type: tank_1, side: red, at: [12, 20]}, {type: tank_1, side: blue, at: [80, 24]}]"
    game = hulldown.load("tank_battles").start(
        hulldown.Text("pair.yaml", f"game: tank_battles\nfirst: red\nunits: {units}\n")
    )
    game.play("move r1")
    actions = [entry for entry in game.rules.index() if entry.kind == "action"]
    order = Order.of(view := game.view("red"), game.choices(), actions, Report(game.log(), view))
    click, drag = order.clicked(on_it := Spot("13,20", "r1"), game.why_not), order.dropped("r1", on_it, game.why_not)
    assert click.back and not click.play
    assert drag.play.endswith(" 13,20") and not drag.back


def test_an_action_with_no_legal_target_still_says_why_not():
    game = hulldown.load("tactical").start("duel")
    for choice in ("move r1 A1", "move r3 G1", "end_turn", "move b1 B6"):
        game.play(choice)
    assert not [choice for choice in game.choices() if choice.name == "attack"]
    order = order_in(game).clicked(Spot("H8", "b3"), game.why_not).order
    ((action, refusal),) = order.clicked(Spot("A1", "r1"), game.why_not).refusals
    assert (action, refusal.message) == ("attack", "the target is out of range")


def test_a_point_of_ones_own_is_followed_by_a_facing_of_ones_own():
    game = hulldown.load("tank_war").start(seed=1)
    unit = game.choices()[0].arguments[0].value
    y = 5.5 if game.to_act == ("allies",) else 42.5
    order = order_in(game).clicked(Spot(f"20.3,{y}"), game.why_not).order
    assert order.clicked(Spot(f"23.3,{y + 3}"), game.why_not).play == f"deploy {unit} 20.3,{y} 45"
    assert order_in(game).clicked(Spot("20,24"), game.why_not).refusals
