"""The game, scenario, options and packs that a visitor has picked."""

from __future__ import annotations

import asyncio
import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import hulldown
from hulldown.frontends.service import tasks
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.shared.visitors import visitor

RULES, SCENARIO = "rules", "scenario"  # the kinds of draft, whose names end in .rules and .yaml
_KEPT = ("game", "scenario", "packs", "options", "notes")
_FOR = re.compile(r'(?im)^house +rules\b.*\bfor +"?([\w-]+)')
_GAME = re.compile(r"(?im)^game +[\"“]")
_SCENARIO_FOR = re.compile(r"""(?im)^["']?game["']? *: *["']?([\w-]+)""")


def is_draft(name: str) -> bool:
    """A shipped name has no suffix."""
    return "." in name


def kind_of(name: str) -> str:
    return RULES if name.endswith(".rules") else SCENARIO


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
        self.packs = [name for name in self.packs if not is_draft(name) or self.service.store.draft(RULES, name)]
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

    def setup(self) -> Setup:
        """With each draft's text as it is now, for `service.matches.start` and the like."""
        scenario = self.source(self.scenario) if self.scenario else None
        return Setup(self.source(self.game), tuple(map(self.source, self.packs)), tuple(self.options.items()), scenario)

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
