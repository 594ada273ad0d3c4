"""Which text the Write page opens, what it is checked with, and how new files come to a shelf. All of it blocks."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import hulldown
from hulldown.documents.files import TABLES
from hulldown.documents.kinds import FileKind, kind_of
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves import club
from hulldown.frontends.service.shelves.references import (
    ARMY,
    CAMPAIGN,
    RULES,
    SCENARIO,
    TABLE,
    game_named_in,
    needs_in,
    stem_of,
)
from hulldown.frontends.service.shelves.shelf import File, Shelf
from hulldown.frontends.web.shared import setups
from hulldown.frontends.web.shared.selection import Selection
from hulldown.frontends.web.write import tasks

NEW = "my_rules.rules"
WRITTEN_HERE = RULES, SCENARIO, TABLE
_KINDS = {FileKind.ARMY: ARMY, FileKind.CAMPAIGN: CAMPAIGN, FileKind.GAME: RULES, FileKind.PACK: RULES}


class Opened(NamedTuple):
    """One that is `locked` is shipped, or is the club's `file`. A new text has no file until it is first stored."""

    text: hulldown.Text
    file: File | None = None
    locked: bool = False


def blank(selection: Selection) -> str:
    return (
        f'house rules "My house rules" for {selection.game.removesuffix(".rules")}\n\n'
        "# Write a rule here, or start from the builder or a recipe.\n"
    )


def find(selection: Selection, name: str = "", shipped: bool = False, shared: str = "") -> Opened:
    """With no `name`, the one last written for this game, or else a new one. Raises RulesError."""
    shelf = selection.shelf
    if not (name or shared):
        mine = [selection.game, *(file.name for file in selection.own(RULES)), selection.scenario]
        likely = (selection.notes.get("writing"), *reversed(selection.packs), selection.game)
        file = next((it for it in map(shelf.named, filter(None, likely)) if it and it.name in mine), None)
        return (
            Opened(file.source, file) if file else Opened(hulldown.Text(shelf.free_name(RULES, NEW), blank(selection)))
        )
    if not (shipped or shared) and (file := shelf.named(name)):
        return Opened(file.source, file)
    game = Setup(selection.source(selection.game))
    if name and (text := selection.service.workers.run(tasks.shipped_file, name, game)) is not None:
        return Opened(hulldown.Text(name, text), locked=True)
    if file := next((it for it in club.shared(shelf.store, shared or name) if it.kind in (*WRITTEN_HERE, ARMY)), None):
        return Opened(file.source, file, locked=True)
    why = "that file is no longer shared" if shared else f"there is no file called {name} on your shelf"
    raise Refused(404, "unknown-file", why, "a file is its owner's alone, until they share it from their Shelf")


def kind_for(text: hulldown.Text) -> str:
    """By what it holds, or failing that by its name. Raises Refused for what a shelf does not take."""
    name, held = text.file.lower(), kind_of(text)
    if name.endswith(TABLES):
        return TABLE
    if held in _KINDS:
        return _KINDS[held]
    if held in (None, FileKind.SCENARIO) and name.endswith((".rules", ".txt", ".yaml", ".yml")):
        return SCENARIO if held or name.endswith((".yaml", ".yml")) else RULES
    if held is FileKind.SAVE:
        raise Refused(422, "wrong-file", f"{text.file} is a saved game", "open it on the Play page")
    message = f"{text.file} is not a rule file, a scenario, an army list, a campaign or a table"
    raise Refused(422, "wrong-file", message, "those end in .rules, .yaml, .json, .csv and .xlsx")


def copy_starter(selection: Selection, starter: str) -> File:
    """With its tables, scenarios and army lists. Returns its rules."""
    shelf = selection.shelf
    texts = hulldown.starters(stem_of(shelf.free_name(RULES, f"my_{starter}.rules")))[starter]
    folders = {"armies": ARMY, "scenarios": SCENARIO}
    kinds = [folders.get(text.file.partition("/")[0]) or kind_for(text) for text in texts]
    return club.add_together(shelf, list(zip(kinds, texts, strict=True)))[0]


def setup_for(selection: Selection, kind: str, text: hulldown.Text) -> Setup:
    """What to check a file with: its game, what it needs, and for a scenario or a table the picked packs."""
    setup = setups.with_tables(selection.shelf, _rules_for(selection, kind, text))
    if isinstance(setup.rules, hulldown.Text) and not setup.scenario:
        setup = replace(setup, scenario=_first_scenario(selection.shelf, setup.rules))
    with suppress(hulldown.RulesError):  # the check says what is wrong
        setup = setups.mustered(selection.service, setups.with_lists(selection.service, selection.shelf, setup, {}))
    return setup


def _first_scenario(shelf: Shelf, game: hulldown.Text) -> hulldown.Text | None:
    """A member's game may have no units but those of its scenarios."""
    own = (file for file in reversed(shelf.files(SCENARIO)) if game_named_in(file.text) == stem_of(game.file))
    return next((file.source for file in own if not needs_in(file.text)), None)


def _rules_for(selection: Selection, kind: str, text: hulldown.Text) -> Setup:
    shelf = selection.shelf
    if kind == TABLE:
        others = (selection.source(pack) for pack in selection.packs if pack != text.file)
        return Setup(selection.source(selection.game), (*others, text))
    game = setups.game_of(shelf, text)
    with suppress(Refused):
        if game and game != text.file:
            setup = Setup(selection.source(game))
            if kind == RULES:
                return replace(setup, packs=(*setups.needed(shelf, text, set()), text))
            packs = dict.fromkeys(
                [*(selection.packs if game == selection.game else ()), *setups.packs_for(shelf, text)]
            )
            return replace(setup, packs=tuple(map(selection.source, packs)), scenario=text)
    return Setup(text)
