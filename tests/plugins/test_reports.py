"""Each game, with packs or without, is told in its own sentences."""

import random
import re

import pytest

import hulldown

GAMES = ["tactical", "western_desert", "tank_war", "tank_battles", "tank_by_committee"]
PACKS = {"western_desert": ["event_deck", "overwatch", "petrol"], "tank_battles": ["grenades", "tank_riders"]}


@pytest.mark.parametrize("name", GAMES)
def test_no_choice_or_track_is_left_to_the_stock_wording(name):
    game, chance = hulldown.load(name, *PACKS.get(name, ())).start(seed=1), random.Random(1)
    while not game.over and len(game.history) < 300:
        choices = game.choices()
        kind = chance.choice(sorted({choice.name for choice in choices}))
        game.play(chance.choice([choice for choice in choices if choice.name == kind]))
    lines = hulldown.battle_report(game, game.sides[0]).splitlines()
    stock = re.compile(r"^\w+ · |_|: now |becomes|withdrawn|into reserve|is removed|[{}]|\.\.|,,")
    assert len(lines) > 20 and [line for line in lines if stock.search(line)] == []
