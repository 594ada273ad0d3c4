"""A worker's part of the Write page. Nothing here may import NiceGUI."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath
from typing import Any

import hulldown
from hulldown.frontends.service.setups import Setup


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
    results = hulldown.run_examples(rules, packs_only=setup.packs != setup.game_alone.packs)
    return [result for result in results if result.file == file], rules.index()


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
