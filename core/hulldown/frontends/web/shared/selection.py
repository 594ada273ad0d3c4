"""The game, scenario, options and packs that a visitor has picked."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

import hulldown
from hulldown.documents.files import TABLES
from hulldown.frontends.service import tasks
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.store import Store
from hulldown.frontends.web.shared.visitors import visitor

RULES, SCENARIO, TABLE = "rules", "scenario", "table"  # the kinds of draft, which the ends of their names show
_KEPT = ("game", "scenario", "packs", "options", "notes")
_FOR = re.compile(r'(?im)^house +rules\b.*\bfor +"?([\w-]+)')
_TABLE_LINE = re.compile(r'(?im)^(?:units|chart|replace)\b[^#\n]*\bfrom\b.*["“]([^"“”\n]+)["”]')
_GAME = re.compile(r"(?im)^game +[\"“]")
_SCENARIO_FOR = re.compile(r"""(?im)^["']?game["']? *: *["']?([\w-]+)""")


def is_draft(name: str) -> bool:
    """A shipped name has no suffix."""
    return "." in name


def kind_of(name: str) -> str:
    return RULES if name.endswith(".rules") else TABLE if name.endswith(TABLES) else SCENARIO


def plain_name(wanted: str) -> tuple[str, str]:
    """The stem and the suffix that a draft of this file would have."""
    path = PurePosixPath(wanted.replace("\\", "/"))
    stem, suffix = "_".join(re.findall(r"[^\W_]+", path.stem.lower()))[:60] or "untitled", path.suffix.lower()
    return stem, suffix if suffix in TABLES else ".yaml" if suffix in (".yaml", ".yml") else ".rules"


def tables_named(sources: Iterable[str | hulldown.Text]) -> dict[str, str]:
    """The tables that some drafts take figures from: each one's name as a draft, and as they spell it."""
    names = (name for it in sources if isinstance(it, hulldown.Text) for name in _TABLE_LINE.findall(it.text))
    return {"".join(plain_name(name)): name for name in names}


def with_tables(store: Store, setup: Setup) -> Setup:
    """With each stored table that its drafts name, unless it is there already."""
    named = tables_named((setup.rules, *setup.packs))
    given = {pack.file: pack.text for pack in setup.packs if isinstance(pack, hulldown.Text) and pack.file in named}
    stored = {name: draft.text for name in named if (draft := store.draft(TABLE, name))}
    others = (pack for pack in setup.packs if not (isinstance(pack, hulldown.Text) and pack.file in named))
    return replace(setup, packs=(*others, *(hulldown.Text(named[it], text) for it, text in (stored | given).items())))


def game_named_in(text: str) -> str | None:
    """The game that a pack or a scenario says it is for, however broken the rest may be."""
    found = _FOR.search(text) or _SCENARIO_FOR.search(text)
    return found[1].lower() if found else None


def is_whole_game(text: str) -> bool:
    return bool(_GAME.search(text)) and not _FOR.search(text)


@dataclass
class Selection:
    """Kept in the store, so it outlasts a reload and a restart. Make one with `await Selection.open(service)`.

    `game`, `scenario` and each of `packs` is a shipped name or a draft's file name. `options` holds only those that
    were changed. `notes` is for whatever else a page would remember, as JSON. Call `keep` after a change.
    """

    service: Service
    visitor: str
    game: str = ""
    scenario: str | None = None
    packs: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    _stored: dict[str, Any] = field(default_factory=dict)
    _keeping: asyncio.Lock = field(default_factory=asyncio.Lock)

    @classmethod
    async def open(cls, service: Service) -> Selection:
        selection = cls(service, visitor())
        await asyncio.to_thread(selection.recall)
        return selection

    def _read(self) -> dict[str, Any]:
        kept = self.service.store.draft("selection", self.visitor)
        return dict(json.loads(kept.text)) if kept else {}

    def recall(self) -> None:
        """Take up what is stored, which another tab may have changed. This blocks."""
        vars(self).update({key: value for key, value in self._read().items() if key in _KEPT})
        self._stored = self._plain()
        if self.game not in (games := self.games()):
            self.choose_game(games[0])
        self.packs = [it for it in self.packs if not is_draft(it) or self.service.store.draft(kind_of(it), it)]
        if self.scenario and is_draft(self.scenario) and not self.service.store.draft(SCENARIO, self.scenario):
            self.scenario = None

    def _plain(self) -> dict[str, Any]:
        return dict(json.loads(json.dumps({key: getattr(self, key) for key in _KEPT})))

    async def keep(self, **notes: object) -> None:
        self.notes.update(notes)
        async with self._keeping:
            await asyncio.to_thread(self._write, self._plain())

    def _write(self, now: dict[str, Any]) -> None:
        """Only what this page changed, since another tab may have changed the rest."""
        kept, before = self._read(), self._stored
        changed = {key: value for key, value in now["notes"].items() if before["notes"].get(key) != value}
        notes = kept.get("notes", {}) | changed
        if not kept or any(now[key] != before[key] for key in _KEPT if key != "notes"):
            kept = now
        self.service.store.put_draft("selection", self.visitor, json.dumps(kept | {"notes": notes}))
        self._stored = now

    def choose_game(self, game: str) -> None:
        """Another game has other scenarios, packs and options, so those are dropped."""
        if game != self.game:
            self.game, self.scenario, self.packs, self.options = game, None, [], {}

    # These block, so call them from a thread.

    def games(self) -> list[str]:
        """The installed ones, then the drafts that are whole games."""
        return [*hulldown.games(), *(it.name for it in self.service.store.drafts(RULES) if is_whole_game(it.text))]

    def drafts(self, kind: str) -> list[str]:
        """The names of those that are for this game."""
        game = self.game.removesuffix(".rules").lower()
        return [draft.name for draft in self.service.store.drafts(kind) if game_named_in(draft.text) == game]

    def source(self, name: str) -> str | hulldown.Text:
        if not is_draft(name):
            return name
        if draft := self.service.store.draft(kind_of(name), name):
            return hulldown.Text(name, draft.text)
        raise Refused(404, "unknown-draft", f"{name} has been deleted", "pick another")

    def game_alone(self, game: str) -> Setup:
        return with_tables(self.service.store, Setup(self.source(game)))

    def setup(self) -> Setup:
        """With each draft's text as it is now, for `service.matches.start` and the like."""
        scenario = self.source(self.scenario) if self.scenario else None
        packs, options = tuple(map(self.source, self.packs)), tuple(self.options.items())
        return with_tables(self.service.store, Setup(self.source(self.game), packs, options, scenario))

    async def load(self) -> tuple[hulldown.Rules, Setup]:
        """The rules, and the setup whose `scenario` is for `Rules.start`. Raises RulesError."""
        setup = await asyncio.to_thread(self.setup)
        return await asyncio.to_thread(rules_of, self.service, setup), setup


@lru_cache(maxsize=32)
def rules_of(service: Service, setup: Setup) -> hulldown.Rules:
    """Drafts are tried in a worker first, which is stopped if they never finish. Blocks, and raises RulesError."""
    if not setup.shipped:
        service.workers.run(tasks.try_setup, setup)
    return setup.load()
