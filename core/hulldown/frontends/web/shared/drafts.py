"""The files that visitors write. They lie in the store, and everyone who uses the server shares them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.store import Store, StoredDraft
from hulldown.frontends.web.shared.selection import RULES, SCENARIO, Selection, game_named_in, is_whole_game, kind_of

_NEEDS = re.compile(r"(?im)^[ \t]*needs +([^#\n]*)")


def _names_like(wanted: str) -> Iterator[str]:
    path = PurePosixPath(wanted.replace("\\", "/"))
    stem = "_".join(re.findall(r"[^\W_]+", path.stem.lower()))[:60] or "untitled"
    suffix = ".yaml" if path.suffix.lower() in (".yaml", ".yml") else ".rules"
    return numbered(stem, suffix)


def numbered(stem: str, suffix: str) -> Iterator[str]:
    """Names to try, until one is free."""
    return (f"{stem}_{number}{suffix}" if number > 1 else stem + suffix for number in count(1))


def free_name(store: Store, wanted: str) -> str:
    return next(name for name in _names_like(wanted) if not store.draft(kind_of(name), name))


def create(store: Store, wanted: str, text: str) -> StoredDraft:
    """Under a plain form of the name that is `wanted`, numbered if another text has it."""
    return next(filter(None, (revise(store, name, text, 0) for name in _names_like(wanted))))


def revise(store: Store, name: str, text: str, version: int) -> StoredDraft | None:
    """None if that is no longer the latest version."""
    try:
        return store.put_draft(kind_of(name), name, text, version)
    except Refused as fault:
        if fault.code != "draft-changed":
            raise
        return None


def every_name(store: Store) -> list[str]:
    return [*store.draft_names(RULES), *store.draft_names(SCENARIO)]


def game_of(store: Store, text: hulldown.Text) -> str | None:
    """As a selection names it; None if there is no such game."""
    if is_whole_game(text.text):
        return text.file
    named = game_named_in(text.text)
    if named in hulldown.games():
        return named
    return draft.name if (draft := store.draft(RULES, f"{named}.rules")) and is_whole_game(draft.text) else None


def needed(store: Store, text: hulldown.Text, seen: set[str]) -> Iterator[hulldown.Text]:
    """The drafts that a pack builds on, the deepest first."""
    seen.add(text.file)
    for name in re.findall(r"[\w.-]+", " ".join(_NEEDS.findall(text.text))):
        file = f"{name.removesuffix('.rules')}.rules"
        if file not in seen and (draft := store.draft(RULES, file)):
            yield from needed(store, other := hulldown.Text(file, draft.text), seen)
            yield other


def setup_for(selection: Selection, text: hulldown.Text) -> Setup:
    """What to check a file with: its game and what it needs, or for a scenario the packs that are picked."""
    store = selection.service.store
    game = game_of(store, text)
    with suppress(Refused):
        if game and game != text.file:
            if kind_of(text.file) == RULES:
                return Setup(selection.source(game), (*needed(store, text, set()), text))
            packs = tuple(map(selection.source, selection.packs)) if game == selection.game else ()
            return Setup(selection.source(game), packs, scenario=text)
    return Setup(text)


def adopt(selection: Selection, text: hulldown.Text) -> None:
    """Pick a draft, so that the other pages use it. This blocks."""
    store = selection.service.store
    selection.recall()
    selection.notes["writing"] = text.file
    if not (game := game_of(store, text)):
        return
    selection.choose_game(game)
    if kind_of(text.file) == SCENARIO:
        selection.scenario = text.file
    elif game != text.file:
        packs = [pack.file for pack in (*needed(store, text, set()), text)]
        if not set(packs) <= set(selection.packs):
            selection.packs = packs
