"""Rules and games from shipped names and text, never from the server's files, and compiled only once."""

from __future__ import annotations

import random
import re
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from weakref import WeakValueDictionary

import hulldown
from hulldown.documents.files import TABLES

Source = str | hulldown.Text

_lock = threading.Lock()
_queues: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()


def in_turn(key: Hashable) -> threading.RLock:
    """A lock for costly work whose result is cached, so that the first caller does it and the rest find it done."""
    with _lock:
        return _queues.setdefault(key, threading.RLock())


_MOST_IDLE = 20  # choices that place no unit, after which the rest are taken to be reinforcements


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

    @property
    def game_alone(self) -> Setup:
        """With none of the packs but the tables that the game itself names."""
        text = self.rules.text.lower() if isinstance(self.rules, hulldown.Text) else ""
        given = (pack for pack in self.packs if isinstance(pack, hulldown.Text) and pack.file.lower().endswith(TABLES))
        return Setup(self.rules, tuple(it for it in given if re.search(f'["“]{re.escape(it.file.lower())}["”]', text)))

    def without_packs(self) -> hulldown.Rules:
        """With those of the options that the game has on its own."""
        plain = self.game_alone.load()
        shared = {name: word for name, word in self.options if str(word) in plain.options.get(name, ())}
        return plain.with_options(shared) if shared else plain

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


def deployed(game: hulldown.Game) -> hulldown.Game:
    """Played at random until the armies are on the board, unless they are there already."""
    view, chance, idle = game.view(), random.Random(0), 0
    waiting = 0 if view["units"] else len(view["reserves"])
    best, game = game, game.copy()
    while waiting and idle < _MOST_IDLE and (choices := game.choices()):
        game.play(chance.choice(choices))
        idle += 1
        if (left := len(game.view()["reserves"])) < waiting:
            best, waiting, idle = game.copy(), left, 0
    return best
