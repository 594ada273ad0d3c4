"""What the page asks of its worker."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import hulldown
from hulldown.frontends.screen import panels
from hulldown.frontends.site import proposal
from hulldown.frontends.site.sitting import Parts, Sitting
from hulldown.publish.markup import said
from hulldown.publish.site.edition import Edition


class Visit:
    """`post` takes the JSON of news, while a long request is under way."""

    def __init__(self, edition: str, post: Callable[[str], object]) -> None:
        self._edition, self._post = Edition.read(edition), post
        self._proposal = lru_cache(2)(partial(proposal.Proposal, self._edition))

    def answer(self, request: str) -> str:
        """`[method, *arguments]` gives `{value}`, or the HTML of a `fault`."""
        name, *arguments = json.loads(request)
        try:
            return json.dumps({"value": getattr(self, name)(*arguments)})
        except hulldown.IllegalChoice as fault:
            return json.dumps({"fault": panels.refusal_note(fault.refusal)})
        except hulldown.RulesError as fault:
            return json.dumps({"fault": proposal.notes(fault.problems)})

    def _tell(self, news: Mapping[str, Any]) -> None:
        self._post(json.dumps(news))

    def ready(self) -> bool:
        return True

    # Playing

    def prepare(self, scenario: str) -> None:
        """While the visitor is still reading."""
        self._edition.rules.start(self._edition.scenario(scenario), seed=0).choices()

    def start(self, asked: Mapping[str, Any]) -> Parts:
        rules = self._proposal(asked["rule"]).rules if asked["rule"] else self._edition.rules
        rules = rules.with_options(asked["options"]) if asked["options"] else rules
        game = rules.start(self._edition.scenario(asked["scenario"]), dice=asked["dice"])
        return self._seated(game, asked["side"]) | {"save": game.saved()}

    def resume(self, save: str, file: str, side: str, history: Sequence[Sequence[str]] | None) -> Parts:
        """The page keeps a save and the `history` as it now is, since saving at each click is slow."""
        game, lost = hulldown.resume(hulldown.Text(file, save), files=False), ""
        try:
            if history is not None:
                _follow(game, history)
        except (hulldown.IllegalChoice, IndexError):
            lost = said("hd-problem hd-warning", "The site has changed, and your game could be followed only to here.")
        parts = self._seated(game, side)
        return parts | {"alert": parts["alert"] + lost, "save": save}

    def _seated(self, game: hulldown.Game, side: str) -> Parts:
        """With no `side`, all share the screen. Options may have left that side out."""
        people = [side if side in game.sides else game.sides[0]] if side else game.sides
        self._sitting = Sitting(game, people)
        return self._sitting.look() | {"alert": proposal.notes(game.notices)}

    def sitting(self, name: str, *arguments: object) -> object:
        return getattr(self._sitting, name)(*arguments)

    # A house rule

    def aids(self) -> dict[str, Any]:
        return {"beginnings": proposal.beginnings(self._edition.rules), "names": proposal.names(self._edition.rules)}

    def check(self, text: str) -> dict[str, Any]:
        return self._proposal(text).check()

    def warm(self, scenario: str) -> None:
        proposal.warm(self._edition, scenario)

    def odds(self, text: str, distance: str) -> dict[str, str]:
        return {"answer": self._proposal(text).odds(distance, self._tell)}

    def verdict(self, text: str, scenario: str) -> dict[str, str]:
        return self._proposal(text).verdict(scenario, self._tell)


def _follow(game: hulldown.Game, history: Sequence[Sequence[str]]) -> None:
    while [[turn.side, turn.choice] for turn in game.history] != history[: len(game.history)]:
        game.undo()
    for side, choice in history[len(game.history) :]:
        game.play(choice, side)
