"""A worker's part of the Write page. Nothing here may import NiceGUI."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

import hulldown
from hulldown.authoring.builder.reopening import Reopened, reopen
from hulldown.authoring.builder.stock import Stock, stock_of
from hulldown.frontends.service.setups import Setup


class Names(NamedTuple):
    """What a file can use, and what in it the Builder can reopen."""

    entries: list[hulldown.Entry]
    stock: Stock
    reopened: list[Reopened]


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


def examples(setup: Setup, file: str) -> tuple[list[hulldown.ExampleResult], Names]:
    """Those of one file."""
    rules = setup.load()
    results = hulldown.run_examples(rules, packs_only=setup.packs != setup.game_alone.packs)
    return [result for result in results if result.file == file], names(setup, file)


def names(setup: Setup, file: str) -> Names:
    stock = stock_of(rules := setup.load(), file)
    return Names(rules.index(), stock, reopen(rules, file, stock))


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
