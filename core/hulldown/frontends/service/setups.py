"""Rules and games from shipped names and text, never from the server's files, and compiled only once."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from weakref import WeakValueDictionary

import hulldown

Source = str | hulldown.Text

_lock = threading.Lock()
_queues: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()


def in_turn(key: Hashable) -> threading.RLock:
    """A lock for costly work whose result is cached, so that the first caller does it and the rest find it done."""
    with _lock:
        return _queues.setdefault(key, threading.RLock())


@dataclass(frozen=True)
class Setup:
    """A game with its packs, options and scenario. Each source is a shipped name or a `Text`."""

    rules: Source
    packs: tuple[Source, ...] = ()
    options: tuple[tuple[str, str | int], ...] = ()
    scenario: Source | None = None
    armies: tuple[tuple[str, Source], ...] = ()  # by side, in place of the lists that the scenario names

    @property
    def shipped(self) -> bool:
        sources = self.rules, *self.packs, self.scenario, *dict(self.armies).values()
        return not any(isinstance(source, hulldown.Text) for source in sources)

    def load(self) -> hulldown.Rules:
        with in_turn((self.rules, self.packs)):
            return _load(self.rules, self.packs, self.options)

    def start(
        self, seed: int, dice: Literal["seeded", "manual"] = "seeded", series: str | None = None
    ) -> hulldown.Game:
        with in_turn((self.rules, self.packs)):
            return self.load().start(self.scenario, seed, dice, series, dict(self.armies))


@lru_cache(maxsize=32)
def _load(rules: Source, packs: tuple[Source, ...], options: tuple[tuple[str, str | int], ...]) -> hulldown.Rules:
    return hulldown.load(rules, *packs, options=dict(options), files=False)


def resume(save: str) -> hulldown.Game:
    return hulldown.resume(hulldown.Text("save.json", save), files=False)
