"""What a member has picked: a game, its scenario, packs, army lists and options."""

from __future__ import annotations

import asyncio
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import hulldown
from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves import references
from hulldown.frontends.service.shelves.references import ARMY, RULES, SCENARIO, TABLE
from hulldown.frontends.service.shelves.shelf import File, Shelf
from hulldown.frontends.web.shared import setups
from hulldown.frontends.web.shared.setups import is_own, rules_of
from hulldown.frontends.web.shared.titles import title_of
from hulldown.frontends.web.shared.visitors import visitor

Picks = dict[str, Any]
MadeFrom = dict[str, list[Any]]  # for each part of a selection, its words and a checksum of its texts
_NOTHING: Picks = {"game": "", "scenario": None, "packs": [], "options": {}, "lists": {}}


def _respelt(picks: Picks, spell: Callable[[str], str | None]) -> Picks:
    """With each of the shelf's files under another name, or left out if it has none."""

    def one(name: str | None) -> str | None:
        return spell(name) if name and is_own(name) else name

    if not (game := one(picks["game"])):
        return deepcopy(_NOTHING) | {"game": hulldown.games()[0]}
    packs, lists = filter(None, map(one, picks["packs"])), {side: one(it) for side, it in picks["lists"].items()}
    lists = {side: name for side, name in lists.items() if name}
    return picks | {"game": game, "scenario": one(picks["scenario"]), "packs": list(packs), "lists": lists}


@dataclass
class Selection:
    """The same on every page, tab and device of a member. Make one with `await Selection.open(service)`.

    `game`, `scenario` and each of `packs` and `lists` is a shipped name or the name of a file on the `shelf`. `options`
    holds only those that were changed. `notes` is for whatever else a page would remember, as JSON. Call `keep` after
    a change, and make it under `saying` unless the member asked for just that.
    """

    service: Service
    shelf: Shelf
    game: str = ""
    scenario: str | None = None
    packs: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    lists: dict[str, str] = field(default_factory=dict)  # by side
    notes: dict[str, Any] = field(default_factory=dict)
    _stored: dict[str, Any] = field(default_factory=lambda: {"picks": deepcopy(_NOTHING), "notes": {}})
    _keeping: asyncio.Lock = field(default_factory=asyncio.Lock)

    @classmethod
    async def open(cls, service: Service) -> Selection:
        selection = cls(service, Shelf(service.store, visitor()))
        await selection.keep()
        return selection

    @property
    def visitor(self) -> str:
        return self.shelf.key

    @property
    def picks(self) -> Picks:
        return deepcopy({key: getattr(self, key) for key in _NOTHING})

    def take(self, picks: Picks) -> None:
        vars(self).update(deepcopy(_NOTHING | picks))

    async def keep(self, **notes: object) -> None:
        """Store what this page has changed, and take up what other pages have."""
        self.notes.update(notes)
        async with self._keeping:
            now = json.loads(json.dumps({"picks": self.picks, "notes": self.notes}))
            self._stored = kept = await asyncio.to_thread(self._merged, now)
            if self.picks == now["picks"]:
                self.take(kept["picks"])
            for topic, note in kept["notes"].items():
                if note != now["notes"].get(topic) == self.notes.get(topic):
                    self.notes[topic] = deepcopy(note)

    def _merged(self, now: dict[str, Any]) -> dict[str, Any]:
        """Files are stored by their ids, so a new name changes nothing."""
        gone: list[str] = []

        def name_of(kept: str) -> str | None:
            if file := self.shelf.named(kept.removeprefix(".")):
                return file.name
            deleted = (file.title for file in self.shelf.files(deleted=True) if kept in (f".{file.id}", file.name))
            gone.append(next(deleted, kept))
            return None

        with self.service.store.transaction():
            kept, before = self.shelf.note("selection"), self._stored
            notes = {topic: note for topic, note in now["notes"].items() if before["notes"].get(topic) != note}
            notes = (kept["notes"] if kept else {}) | notes
            picks = _respelt(kept["picks"] if kept and now["picks"] == before["picks"] else now["picks"], name_of)
            if gone:
                notes["told"] = {"text": f"No longer picked, since it was deleted: {', '.join(gone)}."}
            by_id = _respelt(picks, lambda name: file and f".{file.id}" if (file := self.shelf.named(name)) else None)
            if (new := {"picks": by_id, "notes": notes}) != kept and (kept or notes or before["picks"]["game"]):
                self.shelf.keep_note("selection", new)
            return {"picks": picks, "notes": notes}

    # The rest block, so call them from a thread.

    def choose_game(self, game: str) -> None:
        """What was picked for each game is still there on coming back to it."""
        if game != self.game:
            left = self.notes.get("left", {})
            self.notes["left"], self.notes["told"] = left | {self.game: self.picks}, None
            picks = _respelt(_NOTHING | left.get(game, {}) | {"game": game}, self._still_there)
            self.take(picks)
            if is_own(game) and game not in left:
                self.scenario = next((file.name for file in reversed(self.own(SCENARIO))), None)

    def _still_there(self, name: str) -> str | None:
        return name if self.shelf.named(name) else None

    def choose_scenario(self, scenario: str | None) -> None:
        """With the packs that it says it needs."""
        self.scenario = scenario
        with self.saying(f"{self.title(scenario or '')} needs other house rules."):
            self.packs += [pack for pack in self._needed_by_scenario() if pack not in self.packs]

    def _needed_by_scenario(self) -> list[str]:
        file = self.shelf.named(self.scenario or "")
        return setups.packs_for(self.shelf, file.source) if file else []

    def adopt(self, file: File) -> None:
        """Pick a file that is being worked on. A pack takes the place of the last one that was picked in this way."""
        with self.saying(""):
            if file.kind == TABLE:  # one that no picked file names is a pack of units by itself
                named = setups.tables_named(map(self.source, (self.game, *self.packs)))
                self.packs += [] if file.name in (*self.packs, *named) else [file.name]
            elif game := setups.game_of(self.shelf, file.source):
                self.choose_game(game)
                if file.kind == SCENARIO:
                    self.choose_scenario(file.name)
                elif file.kind == RULES and game != file.name:
                    self._adopt_pack(file)

    def _adopt_pack(self, file: File) -> None:
        wanted = [pack.file for pack in (*setups.needed(self.shelf, file.source, set()), file.source)]
        if new := [pack for pack in wanted if pack not in self.packs]:
            passing = set(self.notes.get("adopted", ())) - {*wanted, *self._needed_by_scenario()}
            self.packs, self.notes["adopted"] = [pack for pack in self.packs if pack not in passing] + new, new

    @contextmanager
    def saying(self, why: str) -> Iterator[None]:
        """Every picker then says what the block changed, and offers to put it back."""
        before, old = self.picks, self._titles()
        yield
        new = self._titles()
        changes = {"Now picked": [it for it in new if it not in old], "Put aside": [it for it in old if it not in new]}
        if told := [f"{what}: {', '.join(it[1] for it in which)}." for what, which in changes.items() if which]:
            self.notes["told"] = {"text": " ".join([why, *told]).strip(), "before": before}

    def _titles(self) -> list[tuple[str, str]]:
        names = [(name, self.title(name)) for name in (self.game, self.scenario, *self.packs) if name]
        lists = [(f"{side} {name}", f"{self.title(name)} for {side}") for side, name in self.lists.items()]
        return names + lists + [(key, f"{headed(key)}: {word}") for key, word in self.options.items()]

    def title(self, name: str) -> str:
        if is_own(name):
            return file.title if (file := self.shelf.named(name)) else name
        return title_of(name) if name in hulldown.games() else title_of(self.game, name)

    def games(self) -> list[str]:
        """The installed ones, then the member's own."""
        return [*hulldown.games(), *(file.name for file in self.shelf.files(RULES) if file.is_game)]

    def own(self, kind: str) -> list[File]:
        """The member's packs, scenarios or lists for this game. A list too broken to say is for every game."""
        wanted = (self.game.removesuffix(".rules"), *([None] if kind == ARMY else []))
        return [file for file in self.shelf.files(kind) if references.game_named_in(file.text) in wanted]

    def source(self, name: str) -> str | hulldown.Text:
        return setups.source(self.shelf, name)

    def game_alone(self, game: str) -> Setup:
        return setups.with_tables(self.shelf, Setup(self.source(game)))

    def without_lists(self) -> Setup:
        scenario = self.source(self.scenario) if self.scenario else None
        packs, options = tuple(map(self.source, self.packs)), tuple(self.options.items())
        return setups.with_tables(self.shelf, Setup(self.source(self.game), packs, options, scenario))

    def unmustered(self) -> Setup:
        """With its lists in `armies`."""
        return setups.with_lists(self.service, self.shelf, self.without_lists(), self.lists)

    def setup(self) -> Setup:
        """All that is picked, as it is now. The lists are folded into its `scenario`. Raises RulesError."""
        return setups.mustered(self.service, self.unmustered())

    def usual_scenario(self) -> str | None:
        """The one that is played if none is picked. Raises RulesError."""
        return None if is_own(self.game) else next(iter(Setup(self.game).load().scenarios), None)

    def made_from(self) -> MadeFrom:
        """To keep beside a result, as JSON. `frame.provenance` shows it, and says what has changed since."""
        setup, scenario = self.without_lists(), self.scenario
        with suppress(hulldown.RulesError):
            scenario = scenario or self.usual_scenario()
            setup = self.unmustered()
        lists = {side: it.file if isinstance(it, hulldown.Text) else it for side, it in setup.armies}
        parts: dict[str, tuple[list[str], list[object]]] = {
            "game": ([self.title(self.game)], [setup.rules]),
            "scenario": ([self.title(scenario)] if scenario else [], [setup.scenario or scenario]),
            "house rules": (list(map(self.title, self.packs)), list(setup.packs)),
            "army lists": (
                [f"{self.title(it)} for {side}" for side, it in lists.items()],
                [*lists, *dict(setup.armies).values()],
            ),
            "options": ([f"{headed(key)}: {word}" for key, word in setup.options], [sorted(setup.options)]),
        }
        return {part: [", ".join(words), _checksum(sources)] for part, (words, sources) in parts.items()}

    async def load(self) -> tuple[hulldown.Rules, Setup]:
        """The rules, and the setup whose `scenario` is for `Rules.start`. Raises RulesError."""
        setup = await asyncio.to_thread(self.setup)
        return await asyncio.to_thread(rules_of, self.service, setup), setup


def _checksum(sources: list[object]) -> int:
    return zlib.crc32(json.dumps([it.text if isinstance(it, hulldown.Text) else it for it in sources]).encode())


def in_words(made_from: MadeFrom) -> str:
    return " · ".join(words for words, _ in made_from.values() if words)
