"""What the Games, Write and Compare pages ask of a worker. Nothing here may import NiceGUI."""

from __future__ import annotations

import json
import random
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, Literal

import hulldown
from hulldown.frontends.service.setups import Setup

Part = Literal["all", "rules", "reference", "changes", "units", "cards"]
_SHOWN_MOVES = 4  # so that a board which starts empty shows its pieces
_MOST_IDLE = 20  # choices that place no unit, after which the rest are taken to be reinforcements


def without_packs(setup: Setup) -> hulldown.Rules:
    """With those of the options that the game has on its own."""
    plain = Setup(setup.rules).load()
    shared = {name: word for name, word in setup.options if str(word) in plain.options.get(name, ())}
    return plain.with_options(shared) if shared else plain


def deployed(game: hulldown.Game) -> hulldown.Game:
    """Played at random until the armies are on the board, unless they are there already."""
    view, chance, idle = game.view(), random.Random(0), 0
    waiting = 0 if view["units"] else len(view["reserves"])
    best, game = game, game.copy()
    while waiting and idle < _MOST_IDLE and (choices := game.choices()):
        game.play(chance.choice(choices))
        idle += 1
        if (left := len(game.view()["reserves"])) < waiting:
            best, waiting, idle = game.copy(), left, 0
    return best


@dataclass(frozen=True)
class Cover:
    """`blurbs` has the title and the opening sentence of the game, and then of each pack. With no board, no picture."""

    blurbs: tuple[tuple[str, str], ...]
    picture: str


def cover(setup: Setup) -> Cover:
    rules = setup.load()
    layers = rules.export()["layers"]
    blurbs = tuple((layer.get("title") or layer["name"], layer.get("prose", "")) for layer in layers)
    game, chance = deployed(rules.start(setup.scenario, seed=0)), random.Random(0)
    for _ in range(_SHOWN_MOVES * (not game.view()["units"] and not setup.scenario)):
        if choices := game.choices():
            game.play(chance.choice(choices))
    view = game.view()
    return Cover(blurbs, hulldown.picture(view, rules.drawing) if view["board"] else "")


def rulebook(setup: Setup, part: Part) -> str:
    return hulldown.rulebook(setup.load(), "html", part, scenario=setup.scenario)


def shipped_file(name: str, setup: Setup) -> str | None:
    """The text of a file of that game, or failing that of a shipped pack or of another game."""
    for place in (Setup(setup.rules), Setup(setup.rules, (PurePath(name).stem,)), Setup(PurePath(name).stem)):
        if (text := _files_of(place).get(name)) is not None:
            return text
    return next((files[name] for game in hulldown.games() if name in (files := _files_of(Setup(game)))), None)


@lru_cache(maxsize=32)
def _files_of(setup: Setup) -> dict[str, str]:
    with suppress(hulldown.RulesError):
        sources = json.loads(setup.load().start(seed=0).saved())["rules"]
        return {PurePath(text["file"]).name: text["text"] for source in sources for text in source["files"]}
    return {}


def examples(setup: Setup, file: str) -> tuple[list[hulldown.ExampleResult], list[hulldown.Entry]]:
    """Those of one file, and every name."""
    rules = setup.load()
    return [
        result for result in hulldown.run_examples(rules, packs_only=bool(setup.packs)) if result.file == file
    ], rules.index()


def names(setup: Setup) -> list[hulldown.Entry]:
    return setup.load().index()


def advice(text: hulldown.Text, question: str, line: int, column: int) -> list[dict[str, Any]]:
    """The completions at a spot, or else what is named there."""
    draft = hulldown.Draft(text, files=False)
    topics = draft.completions(line, column) if question == "complete" else [draft.hover(line, column)]
    return [
        {
            "name": topic.name,
            "kind": topic.kind,
            "detail": topic.detail,
            "prose": topic.prose,
            "changes": [f"{part.name}: {part.detail}" for part in topic.parts],
        }
        for topic in topics
        if topic
    ]


def sample_game(setup: Setup, bot: str) -> str:
    """The save of a game in which a house rule fires, if one is soon found."""
    before = without_packs(replace(setup, scenario=None))
    return hulldown.compare(before, setup.load(), setup.scenario, games=1, bots=[bot], jobs=1).sample_game().saved()
