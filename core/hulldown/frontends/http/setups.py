"""Rules and games from shipped names and text, never from the server's files, and compiled only once."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import hulldown

Source = str | hulldown.Text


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
        return _load(self.rules, self.packs, self.options)

    def start(
        self, seed: int, dice: Literal["seeded", "manual"] = "seeded", series: str | None = None
    ) -> hulldown.Game:
        return self.load().start(self.scenario, seed, dice, series, dict(self.armies))


@lru_cache(maxsize=32)
def _load(rules: Source, packs: tuple[Source, ...], options: tuple[tuple[str, str | int], ...]) -> hulldown.Rules:
    return hulldown.load(rules, *packs, options=dict(options), files=False)


def resume(save: str) -> hulldown.Game:
    return hulldown.resume(hulldown.Text("save.json", save), files=False)


class Shelf:
    """Opens saves that the server wrote, reusing the rules and the games that it has opened before. For one thread."""

    MOST = 64

    def __init__(self) -> None:
        self._rules: dict[str, hulldown.Rules] = {}
        self._games: dict[str, hulldown.Game] = {}

    def open(self, save: str) -> hulldown.Game:
        data = json.loads(save)
        rules = json.dumps([data["rules"], data["options"]])
        opening = json.dumps([hash(rules), *map(data.get, ("scenario", "armies", "campaign", "seed", "dice", "match"))])
        game = self._games.pop(opening, None)
        if not game and rules in self._rules and not any(map(data.get, ("match", "armies", "campaign"))):
            game = self._rules[rules].start(hulldown.Text(**data["scenario"]), data["seed"], data["dice"])
        turns = [(turn["side"], turn["choice"]) for turn in data["history"]]
        if not (game and _caught_up(game, turns) and json.loads(game.saved())["position"] == data["position"]):
            game = resume(save)
        self._rules[rules], self._games[opening] = game.rules, game
        for kept in (self._rules, self._games):
            if len(kept) > self.MOST:
                del kept[next(iter(kept))]
        return game.copy()


def _caught_up(game: hulldown.Game, turns: list[tuple[str, str]]) -> bool:
    played = [(turn.side, turn.choice) for turn in game.history]
    try:
        while played != turns[: len(played)]:
            played.pop()
            game.undo()
        for side, choice in turns[len(played) :]:
            game.play(choice, side)
    except (IndexError, hulldown.IllegalChoice, hulldown.RulesError):
        return False
    return True
