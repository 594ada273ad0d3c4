"""The classics against OpenSpiel's games of the same names, at their default settings."""

import json
import random

import pytest

import hulldown

pyspiel = pytest.importorskip("pyspiel")


def text_of(name, game, state, action):
    """OpenSpiel's action as a choice. Its black starts on ranks 8 and 7, which are our rows 1 and 2."""
    if name == "tic_tac_toe":
        return f"claim {'ABC'[action % 3]}{action // 3 + 1}"
    if name == "connect_four":
        return f"drop {action + 1}"
    if name == "pig":
        return f"roll {action + 1}" if state.is_chance_node() else ("throw", "hold")[action]
    move = state.action_to_string(action)
    start, end = (f"{move[at].upper()}{9 - int(move[at + 1])}" for at in (0, 2))
    return f"move {game[start]} {end}"


def texts(name, game, state):
    pawns = {unit["at"]: unit["id"] for unit in game.view()["units"]} if name == "breakthrough" else None
    return {text_of(name, pawns, state, action): action for action in state.legal_actions()}


def our_counts(name, depth):
    """Different positions, and lines of play that lead to them, at each depth."""
    level, counts = [(hulldown.load(name).start(seed=0, dice="manual"), 1)], []
    for _ in range(depth):
        reached = {}
        for game, lines in level:
            for choice in game.choices():
                child = game.copy()
                child.play(choice)
                view = child.view()
                pieces = sorted((unit["at"], unit["side"]) for unit in view["units"])
                stake = view["tracks"].get("at_stake"), name == "pig" and child.choices()[0].name == "roll"
                key = json.dumps([pieces, view["sides"], view["to_act"], stake])
                reached[key] = child, lines + reached.get(key, (None, 0))[1]
        level = list(reached.values())
        counts.append((len(level), sum(lines for _, lines in level)))
    return counts


def their_counts(name, depth):
    level, counts = [(pyspiel.load_game(name).new_initial_state(), 1)], []
    for _ in range(depth):
        reached = {}
        for state, lines in level:
            for action in state.legal_actions():
                child = state.child(action)
                reached[str(child)] = child, lines + reached.get(str(child), (None, 0))[1]
        level = list(reached.values())
        counts.append((len(level), sum(lines for _, lines in level)))
    return counts


@pytest.mark.parametrize(("name", "depth"), [("tic_tac_toe", 9), ("connect_four", 5), ("breakthrough", 2), ("pig", 8)])
def test_the_same_counts_of_positions_at_each_depth(name, depth):
    assert our_counts(name, depth) == their_counts(name, depth)


def play_both(name, rules, pick):
    game, state = rules.start(seed=0, dice="manual"), pyspiel.load_game(name).new_initial_state()
    while not state.is_terminal():
        theirs = texts(name, game, state)
        assert sorted(map(str, game.choices())) == sorted(theirs)
        assert state.is_chance_node() or game.to_act == (game.sides[state.current_player()],)
        text = pick(sorted(theirs))
        game.play(text)
        state.apply_action(theirs[text])
    if [choice.name for choice in game.choices()[:1]] == ["roll"]:  # OpenSpiel's time runs out with the die in the air
        game.play("roll 2")
    assert game.over
    assert game.winners == tuple(side for side, won in zip(game.sides, state.returns(), strict=True) if won > 0)
    return game


@pytest.mark.parametrize(
    ("name", "games"), [("tic_tac_toe", 60), ("connect_four", 60), ("breakthrough", 15), ("pig", 15)]
)
def test_the_same_choices_and_outcomes_along_random_games(name, games):
    rules, pick = hulldown.load(name), random.Random(1).choice
    winners = {play_both(name, rules, pick).winners for _ in range(games)}
    assert {(side,) for side in rules.sides} <= winners


def test_pig_runs_out_of_time_at_the_same_choice():
    game = play_both("pig", hulldown.load("pig"), lambda texts: "hold")
    assert (game.ending, len(game.history)) == ("Out of time", 1000)


def test_a_full_board_of_connect_four_is_drawn_in_both():
    # Columns are filled in pairs, so that the colours run two and two along each row and alternate up each column.
    slots = iter([*"133113311331", *"244224422442", *"577557755775", *"666666"])
    game = play_both("connect_four", hulldown.load("connect_four"), lambda texts: f"drop {next(slots)}")
    assert (game.ending, game.winners) == ("Full board", ())
