"""OpenSpiel's `resample_from_infostate`: it keeps all that a side knows, and nothing that it does not."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

pytest.importorskip("pyspiel")

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import hulldown
from hulldown.frontends import openspiel

BLUFF = """game "Bluff"
sides: red, blue
deck pack:
    rank: numbers from 1 to 6
pile hand on each side, seen by its side
pile table, seen by all
track bid on each side: 0
step game:
    for each side in sides:
        deal 2 from pack to side's hand
    for each side in sides:
        side chooses:
            show(card: card in side's hand):
                move card to table
    for each side in sides secretly:
        side chooses:
            offer(amount: number from 1 to 3):
                roll luck: d6
                set side's bid to amount + luck
    for each side in sides:
        side chooses:
            call:
                side wins when (first of side's hand)'s rank is more than (first of side's opponent's hand)'s rank
                side loses
            fold:
                nobody wins
"""
DEAL = ("pack_6", "pack_1", "pack_2", "pack_3", "show pack_1", "show pack_2")


def after(game, *steps):
    state = game.new_initial_state()
    for step in steps:
        state.apply_action(next(n for n, it in enumerate(state.game.choices()) if step in (str(it), it.prose)))
    return state


def samples(state, player, count):
    whims = random.Random(1)
    for _ in range(count):
        sample = state.resample_from_infostate(player, whims.random)
        assert sample.information_state_string(player) == state.information_state_string(player)
        assert sample.current_player() == state.current_player()
        assert len(sample.history()) == len(sample.game.history)
        yield sample


def held(state, side, pile):
    return tuple(card["id"] for card in state.game.view(side)["cards"] if (card["side"], card["pile"]) == (side, pile))


@pytest.fixture(scope="module")
def bluff():
    return openspiel.game(hulldown.load(hulldown.Text("bluff.rules", BLUFF)))


def test_an_unseen_card_is_any_that_it_could_be(bluff):
    hands = Counter(held(sample, "blue", "hand") for sample in samples(after(bluff, *DEAL), 0, 90))
    assert set(hands) == {("pack_3",), ("pack_4",), ("pack_5",)}
    assert all(15 <= count <= 45 for count in hands.values())  # 30 each, give or take 4.5


def test_a_secret_choice_and_its_die_are_made_anew_until_they_are_shown(bluff):
    def bids(state, count):
        return {sample.game.view("red")["sides"]["red"]["tracks"]["bid"] for sample in samples(state, 1, count)}

    assert bids(after(bluff, *DEAL, "offer 1", "roll 1"), 100) == set(range(1 + 1, 3 + 6 + 1))
    assert bids(after(bluff, *DEAL, "offer 1", "roll 1", "offer 2", "roll 2"), 3) == {2}


def test_a_card_that_has_told_on_the_result_still_gives_that_result(bluff):
    state = after(bluff, "pack_4", *DEAL[1:], "offer 1", "roll 1", "offer 2", "roll 2", "call")
    assert {held(sample, "blue", "hand") for sample in samples(state, 0, 10)} == {("pack_3",)}  # a 5 or 6 would win


def test_a_secret_that_outlasts_its_step_is_made_anew():
    game = openspiel.game(hulldown.load("tactical", "secret_general"), "duel")
    state = after(game, "appoint r1", "appoint b2", "move r1 C3")
    generals = {sample.game.view("blue")["sides"]["blue"]["tracks"]["general"] for sample in samples(state, 0, 40)}
    assert len(generals) == 4  # blue's units


def test_hidden_units_are_numbered_by_chance():
    rules = hulldown.load(Path(__file__).parents[3] / "rules/starters/blocks/blocks.rules")
    game, firsts = openspiel.game(rules), set()
    for face in range(20):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(face)
        firsts.add(state.game.view("red")["reserves"][0]["type"])
        assert "guard" not in json.dumps(json.loads(state.observation_string(0))["reserves"][7:])
    assert len(firsts) > 2
    assert state.resample_from_infostate(0, random.Random(0).random).game.view("red") == state.game.view("red")


def test_openspiels_bot_for_hidden_information_plays_what_it_knows(bluff):
    dice = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(bluff, mcts.RandomRolloutEvaluator(1, dice), 2, 30, random_state=dice)
    bids = "offer 1", "roll 1", "offer 2", "roll 2"
    for kept, shown, best in (("pack_6", "pack_1", "call"), ("pack_1", "pack_6", "fold")):
        state = after(bluff, kept, shown, "pack_2", "pack_3", f"show {shown}", "show pack_2", *bids)
        assert state.action_to_string(bot.step(state)) == best
    state = bluff.new_initial_state()
    while not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state))
    assert state.game.over
