"""The files that visitors write. They lie in the store, and everyone who uses the server shares them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.store import Store, StoredDraft
from hulldown.frontends.web.shared.selection import (
    RULES,
    SCENARIO,
    TABLE,
    Selection,
    game_named_in,
    is_whole_game,
    kind_of,
    plain_name,
    tables_named,
    with_tables,
)

_NEEDS = re.compile(r"(?im)^[ \t]*needs +([^#\n]*)")


def _names_like(wanted: str) -> Iterator[str]:
    return numbered(*plain_name(wanted))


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


def copy_starter(selection: Selection, starter: str) -> str:
    """Store a starter game with its tables and scenarios, and pick it. Returns the name of its rules. This blocks."""
    store, file = selection.service.store, free_name(selection.service.store, f"my_{starter}.rules")
    rules, *others = hulldown.starters(file.removesuffix(".rules"))[starter]
    kept = {it.file: create(store, it.file, it.text) for it in others if not it.file.startswith("armies/")}
    text = rules.text
    for name, draft in kept.items():
        text = text.replace(f'"{name}"', f'"{draft.name}"')
    adopt(selection, hulldown.Text(create(store, file, text).name, text))
    selection.scenario = next(draft.name for draft in kept.values() if kind_of(draft.name) == SCENARIO)
    return file


def every_name(store: Store) -> list[str]:
    return [name for kind in (RULES, SCENARIO, TABLE) for name in store.draft_names(kind)]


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
    """What to check a file with: its game and what it needs, or for a scenario or a table the packs that are picked."""
    return with_tables(selection.service.store, _rules_for(selection, text))


def _rules_for(selection: Selection, text: hulldown.Text) -> Setup:
    store = selection.service.store
    if kind_of(text.file) == TABLE:
        others = (selection.source(pack) for pack in selection.packs if pack != text.file)
        return Setup(selection.source(selection.game), (*others, text))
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
    if kind_of(text.file) == TABLE:  # one that no picked file names is a pack of units by itself
        if text.file not in (
            *selection.packs,
            *tables_named(map(selection.source, (selection.game, *selection.packs))),
        ):
            selection.packs = [*selection.packs, text.file]
        return
    if not (game := game_of(store, text)):
        return
    selection.choose_game(game)
    if kind_of(text.file) == SCENARIO:
        selection.scenario = text.file
    elif game != text.file:
        packs = [pack.file for pack in (*needed(store, text, set()), text)]
        if not set(packs) <= set(selection.packs):
            selection.packs = packs
