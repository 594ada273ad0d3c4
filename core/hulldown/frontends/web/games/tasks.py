"""A worker's part of the Games page. Nothing here may import NiceGUI."""

from __future__ import annotations

import random
import tempfile
import zipfile
from typing import Any, Literal, NamedTuple

import hulldown
from hulldown.frontends.service.setups import Setup, deployed

Part = Literal["all", "rules", "details", "reference", "changes", "units", "cards"]
_SHOWN_MOVES = 4  # so that a board which starts empty shows its pieces
_PRACTICE = 20  # seconds, for a site's learner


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
    return Cover(blurbs, hulldown.picture(view, rules.drawing, rules.labels) if view["board"] else "")


def rulebook(setup: Setup, part: Part) -> str:
    return hulldown.rulebook(setup.load(), "html", part, scenario=setup.scenario)


def site(setup: Setup, path: str) -> dict[str, Any]:
    """A job that writes a zip. Its result says what the site lacks."""
    with tempfile.TemporaryDirectory() as folder:
        made = hulldown.publish(
            setup.load(), folder, False, setup.scenario, armies=dict(setup.armies), seconds=_PRACTICE
        )
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in made.files:
                archive.write(made.folder / name, name)
    return {"result": {"unlearnt": made.unlearnt, "warnings": [problem.message for problem in made.warnings]}}
