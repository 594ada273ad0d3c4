"""Decisions among hundreds of units."""

import json
import random

import hulldown
from hulldown.play.engine.runtime import Runtime


def test_a_list_of_choices_is_the_same_once_it_is_made_in_webassembly(monkeypatch):
    game, chance = hulldown.load("tank_war").start(seed=1), random.Random(1)
    for _ in range(60):
        monkeypatch.setattr(Runtime, "patience", float("inf"))
        slowly = game.choices()
        monkeypatch.setattr(Runtime, "patience", -1)
        assert game.choices() == slowly
        game.play(chance.choice(slowly))


CROWD = """game "Crowd"
sides: red, blue
board: 20 by 20 squares
unit man
action pick(one: friendly unit, other: enemy unit):
    require one's column is other's column and one's row is 1 and other's row is 20 and one's column is at most 4
    red wins when one's column is 1
    blue wins
step game:
    red takes an action
"""


def test_the_few_legal_choices_among_thousands_are_drawn_evenly():
    units = [
        {"type": "man", "side": side, "at": f"{chr(65 + column)}{row}"}
        for side, rows in (("red", range(1, 6)), ("blue", range(16, 21)))
        for row in rows
        for column in range(20)
    ]
    scenario = hulldown.Text("crowd.json", json.dumps({"game": "crowd", "units": units}))
    result = hulldown.simulate(hulldown.load(hulldown.Text("crowd.rules", CROWD)), scenario, games=4000, jobs=1)
    # One of four wins for red, with a standard error of 27 games.
    assert abs(result.to_json()["wins"]["red"] - 1000) < 100
