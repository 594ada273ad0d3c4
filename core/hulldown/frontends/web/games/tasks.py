"""A worker's part of the Games page. Nothing here may import NiceGUI."""

from __future__ import annotations

import random
from typing import Literal, NamedTuple

import hulldown
from hulldown.frontends.service.setups import Setup, deployed

Part = Literal["all", "rules", "details", "reference", "changes", "units", "cards"]
_SHOWN_MOVES = 4  # so that a board which starts empty shows its pieces


class Cover(NamedTuple):
    """`blurbs` has the title and the opening sentence of the game, and then of each pack. With no board, no picture."""

    blurbs: tuple[tuple[str, str], ...]
    picture: str


def cover(setup: Setup) -> Cover:
    rules = setup.load()
    layers = rules.export()["layers"]
    blurbs = tuple((layer.get("title") or layer["name"], layer.get("prose", "")) for layer in layers)
    game, chance = deployed(rules.start(setup.scenario, seed=0)), random.Random(0)
    for _ in range(0 if game.view()["units"] or setup.scenario else _SHOWN_MOVES):
        if choices := game.choices():
            game.play(chance.choice(choices))
    view = game.view()
    return Cover(blurbs, hulldown.picture(view, rules.drawing) if view["board"] else "")


def rulebook(setup: Setup, part: Part) -> str:
    return hulldown.rulebook(setup.load(), "html", part, scenario=setup.scenario)
