"""The Python side of hulldown.js. Rules and games stay here, and the script holds a number for each."""

from __future__ import annotations

import itertools
import json
from collections.abc import Mapping, Sequence
from typing import Any

import hulldown
from hulldown.frontends.service import wire
from hulldown.frontends.service.faults import bare
from hulldown.frontends.service.wire import Json
from hulldown.publish.narration.battle_report import BattleReport
from hulldown.publish.site.edition import Edition


class Library:
    def __init__(self, edition: str) -> None:
        self._edition = Edition.read(edition)
        self._rules: dict[int, hulldown.Rules] = {}
        self._games: dict[int, hulldown.Game] = {}
        self._numbers = itertools.count()

    def answer(self, request: str) -> str:
        """`[method, *arguments]` gives `{value}`, or the `error` to throw."""
        name, *arguments = json.loads(request)
        try:
            return json.dumps({"value": getattr(self, name)(*arguments)})
        except hulldown.IllegalChoice as fault:
            return _error("IllegalChoice", fault.message, refusal=wire.refusal(fault.refusal))
        except hulldown.RulesError as fault:
            return _error("RulesError", str(fault), problems=wire.problems(fault.problems))
        except (ValueError, IndexError) as fault:
            return _error("RangeError", str(fault))

    def forget(self, number: int) -> None:
        self._rules.pop(number, None)
        self._games.pop(number, None)

    # Rules

    def load(self, packs: Sequence[str | Mapping[str, str]], options: Mapping[str, object]) -> Json:
        texts = [_pack(pack, number) for number, pack in enumerate(packs, 1)]
        rules = self._rules[number := next(self._numbers)] = self._edition.with_packs(texts).with_options(options)
        facts = {"name": rules.name, "title": rules.title, "sides": rules.sides, "options": rules.options}
        facts |= {"packs": rules.packs, "scenarios": [*self._edition.scenarios], "armies": [*self._edition.armies]}
        return {"number": number, "warnings": wire.problems(rules.warnings), **facts}

    def start(self, number: int, asked: Json) -> Json:
        armies = {side: self._edition.army(army) for side, army in asked.get("armies", {}).items()}
        scenario, dice = self._edition.scenario(str(asked.get("scenario") or "")), asked.get("dice", "seeded")
        return self._kept(self._rules[number].start(scenario, asked.get("seed"), dice, asked.get("match"), armies))

    def resume(self, save: str) -> Json:
        return self._kept(hulldown.resume(hulldown.Text("save.json", save), files=False))

    def _kept(self, game: hulldown.Game) -> Json:
        self._games[number := next(self._numbers)] = game
        seed = game.seed if abs(game.seed) < 1 << 53 else str(game.seed)
        facts = {"seed": seed, "sides": game.sides, "options": game.options, "notices": wire.problems(game.notices)}
        return {"number": number, **facts}

    # Games

    def standing(self, number: int) -> Json:
        game = self._games[number]
        return {"toAct": game.to_act, "over": game.over, "winners": game.winners, "ending": game.ending}

    def history(self, number: int) -> list[Json]:
        return [{"side": it.side, "choice": it.choice, "dice": it.dice} for it in self._games[number].history]

    def choices(self, number: int, side: str | None) -> list[Json]:
        return list(map(_choice, self._games[number].choices(side)))

    def odds(self, number: int, choice: str, side: str | None, of: str | None) -> Any:
        return bare(self._games[number].odds(choice, side, of).to_json())

    def why_not(self, number: int, choice: str, side: str | None) -> Json | None:
        return wire.refusal(self._games[number].why_not(choice, side))

    def play(self, number: int, choice: str, side: str | None) -> list[Json]:
        return wire.events(self._games[number].play(choice, side))

    def undo(self, number: int) -> None:
        self._games[number].undo()

    def view(self, number: int, side: str | None) -> Json:
        return self._games[number].view(side)

    def log(self, number: int, side: str | None) -> list[Json]:
        return wire.events(self._games[number].log(side))

    def picture(self, number: int, side: str | None) -> str:
        game = self._games[number]
        return hulldown.picture(game.view(side), game.rules.drawing, game.rules.labels)

    def report(self, number: int, side: str | None) -> str:
        game = self._games[number]
        return BattleReport(game.log(side), game.view(side)).text()

    def suggest(self, number: int, bot: str, side: str | None, seed: int) -> Json:
        return _choice(hulldown.Bot(bot, seed).choose(self._games[number], side))

    def copy(self, number: int) -> Json:
        return self._kept(self._games[number].copy())

    def next_game(self, number: int) -> Json:
        return self._kept(self._games[number].next_game())

    def saved(self, number: int) -> str:
        return self._games[number].saved()


def _pack(pack: str | Mapping[str, str], number: int) -> str | hulldown.Text:
    if not isinstance(pack, str):
        return hulldown.Text(pack["file"], pack["text"])
    return pack if pack.isidentifier() else hulldown.Text(f"house_rules_{number}.rules", pack)


def _choice(choice: hulldown.Choice) -> Json:
    return wire.choice(choice) | {"side": choice.side}


def _error(name: str, message: str, **details: object) -> str:
    return json.dumps({"error": {"name": name, "message": message, **details}})
