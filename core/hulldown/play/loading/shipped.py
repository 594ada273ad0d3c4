"""The texts that come with a game, found without loading its rules."""

from __future__ import annotations

from hulldown.documents.files import read_text
from hulldown.play.plugins.catalogue import discover


def shipped_text(game: str, name: str) -> str:
    """Of the game itself, or of its pack, scenario, army list or campaign of that name. Empty if it has none."""
    catalogue = discover()
    if name == game:
        path = next(iter(catalogue.rule_files(game)), None) or catalogue.classics().get(game)
    else:
        kinds = catalogue.packs, catalogue.scenarios, catalogue.armies, catalogue.campaigns
        path = next((files[name] for kind in kinds if name in (files := kind(game))), None)
    return read_text(path) if path else ""
