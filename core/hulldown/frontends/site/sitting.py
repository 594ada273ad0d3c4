"""A game at one screen, between those who share it and the learner. What to show is given as HTML, by its part."""

from __future__ import annotations

import threading
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import hulldown
from hulldown.frontends.screen import panels, pointing
from hulldown.frontends.screen.controls import Controls, button, main_bar, pressed
from hulldown.frontends.screen.odds import odds_or_refusal
from hulldown.frontends.screen.orders import Judge, Order, Reaction
from hulldown.frontends.screen.plan import Stop, sketch
from hulldown.frontends.screen.report import Report
from hulldown.frontends.screen.spots import Spot
from hulldown.frontends.screen.vocabulary import View, Vocabulary
from hulldown.frontends.service import visibility
from hulldown.frontends.service.faults import Refused
from hulldown.language.meanings import PREVIEW

Parts = dict[str, Any]

BOT = "learner"

_SPELL = 2.0  # seconds of learning, after which the worker must be free to hear from the page


class Sitting:
    """Each public method gives the parts that it has changed."""

    def __init__(self, game: hulldown.Game, people: Collection[str]) -> None:
        self.game, self._people = game, [side for side in game.sides if side in people]
        self._say, index = Vocabulary(game.rules, game.view()), game.rules.index()
        self._plotted = any((entry.kind, entry.name) == (PREVIEW.noun, PREVIEW.name) for entry in index)
        self._shown: str | None = None
        self._showing = visibility.Showing()
        self._looks = 0

    def look(self) -> Parts:
        game, self._looks = self.game.copy(), self._looks + 1
        vars(game)["view"] = cache(game.view)  # deciding whose to show asks for the same ones again
        showing = visibility.on_page(game, self._people, self._shown)
        # The report is slow, and is asked for afterwards. Meanwhile the last must not be left for another to read.
        wiped = {"report": ""} if showing.reader != self._showing.reader else {}
        self._showing = showing
        side = self._shown = showing.side
        view, self._choices = game.view(side), game.choices(side) if side else []
        report = Report(game.log(showing.reader), view)
        self._settled, self._trails = game.preview(side) if side else [], report.trails()
        self._order = Order.of(view, self._choices, self._say.actions, report)
        own = side if len(self._people) == 1 else None
        return self._ordering() | {
            "scores": panels.scoreboard(self._state(view), view, self._say, own),
            "prompt": panels.prompt(view, self._say, bool(self._choices), showing.curtain, None, report.reminders()),
            "picture": self._say.picture(view),
            **wiped,
            "alert": "",
            "plotted": self._plotted,
            "history": [(turn.side, turn.choice) for turn in game.history],
            "botToAct": self._bot_to_act() is not None,
        }

    def _state(self, view: View) -> dict[str, Any]:
        match = self.game.match
        players = (side for side, held in view["sides"].items() if held.get("player", True))
        seats = {side: {"bot": None if side in self._people else BOT} for side in players}
        return {"seats": seats, "series": match and vars(match)}

    def _ordering(self) -> Parts:
        order, controls = self._order, ""
        self._plans: dict[str, Sequence[Stop]] = {}
        if curtain := self._showing.curtain:
            controls = button(f"I am {self._say.headed(curtain)}", "lift")
        elif self._choices:
            controls = Controls(order, self._choices, self._say, bool(order.view["board"])).html()
        elif self.game.over and not visibility.ended(self.game):
            controls = main_bar(button("Next game", "next"))
        return {
            "controls": controls,
            "decision": str(self._looks),
            "cards": panels.piles(order.view, order.focus.options if order.focus else (), self._say),
            "marks": self._marks(""),
            "notes": pointing.unit_card(order, "", self._say),
            "shots": pointing.unconfirmed(order),
            "toPlot": list(pointing.cards_to_plot(order)) if self._plotted else [],
        }

    def _marks(self, word: str) -> dict[str, Any]:
        return pointing.marks(self._order, self._settled, self._plans.get(word, self._settled), self._trails)

    # Giving an order

    @property
    def _judge(self) -> Judge:
        return partial(self.game.why_not, side=self._shown)

    def _taken(self, step: Reaction) -> Parts:
        if step.back:
            return self.undo()
        if step.play:
            self.game.play(step.play, self._shown)
            return self.look()
        changed, self._order = step.order is not self._order, step.order
        return (self._ordering() if changed else {}) | {"alert": panels.refusal_notes(step.refusals, self._say)}

    def press(self, sent: Mapping[str, object]) -> Parts:
        if sent.get("decision") != str(self._looks):
            return {}
        if sent.get("press") == "lift":
            self._shown = self._showing.curtain
            return self.look()
        if sent.get("press") == "next":
            self.game = self.game.next_game()
            return self.look() | {"save": self.game.saved()}
        return self._taken(pressed(self._order, sent, self._judge))

    def pick(self, sent: object) -> Parts:
        spot, before = Spot.from_json(sent), self._order
        parts = self._taken(before.clicked(spot, self._judge)) if self._choices else {}
        if spot.finger and self._order is before:
            parts["notes"] = pointing.unit_card(before, spot.unit, self._say)
        return parts

    def carry(self, start: object, end: object) -> Parts:
        unit = Spot.from_json(start).unit
        parts = self._taken(self._order.lifted(unit, self._judge)) if self._choices else {}
        if self._choices and not parts["alert"]:
            parts |= self._taken(self._order.dropped(unit, Spot.from_json(end), self._judge))
        return parts

    def write(self, choice: str) -> Parts:
        """Any choice at all, in the words that the terminal takes."""
        return self._taken(Reaction(self._order, choice.strip())) if self._choices else {}

    def undo(self) -> Parts:
        """Back to before the last choice that a person made."""
        earlier = self.game.copy()
        with suppress(IndexError):
            while True:
                side = earlier.history[-1].side
                earlier.undo()
                if side in self._people or not self._people:
                    if reason := visibility.why_not_undo(self.game, side, self._shown):
                        raise Refused(409, "nothing-to-undo", reason)
                    self.game = earlier
                    return self.look()
        raise Refused(409, "nothing-to-undo", "there is no choice of yours to take back")

    # Pointing

    def point(self, at: object) -> Parts:
        order, word = self._order, at if isinstance(at, str) else Spot.from_json(at).word
        if not pointing.follows(order, word):
            return {}
        notes = pointing.unit_card(order, word, self._say)
        return {"notes": notes, "marks": self._marks(word), "shots": pointing.shots_at(order, word)}

    def odds(self, choice: str) -> str:
        return odds_or_refusal(partial(self.game.odds, side=self._shown), choice, self._say, self._order.view)

    def plot(self, card: str) -> str:
        """A sketch of where a card would lead. There is none if playing it would show anything new."""
        from hulldown.frontends.service.undoing import foreseen

        choice = pointing.cards_to_plot(self._order).get(card)
        with suppress(hulldown.RulesError, hulldown.IllegalChoice):
            if self._shown and choice and (after := foreseen(self.game, self._shown, choice)):
                self._plans[card] = after.preview(self._shown)
        return sketch(self._order.view, self._settled, self._plans.get(card, ()))

    # The learner

    def _bot_to_act(self) -> str | None:
        """Where all choose at once, people go first, so that they are never kept waiting in the middle."""
        due = self.game.to_act
        return None if any(side in self._people for side in due) else next(iter(due), None)

    def think(self) -> Parts:
        """One choice, or a spell of learning."""
        if not (side := self._bot_to_act()):
            return {}
        game, stop, began, learnt = self.game, threading.Event(), time.monotonic(), [0.0]

        def progress(done: int, total: int) -> None:
            learnt.append(done / total)
            if len(learnt) > 2 and time.monotonic() > began + _SPELL:
                stop.set()

        bot = hulldown.Bot(BOT, seed=game.seed + len(game.history))
        if not bot.prepare(game, progress, stop):
            return {"prompt": panels.prompt(self._order.view, self._say, False, "", learnt[-1]), "botToAct": True}
        game.play(bot.choose(game, side), side)
        return self.look()

    # The report

    def tell(self, in_full: bool) -> Parts:
        return {"report": self._report(in_full).html(self._say.badge)}

    def story(self, in_full: bool) -> str:
        return f"{self._say.title}\n\n{self._report(in_full).text()}"

    def saved(self) -> str:
        return self.game.saved()

    def _report(self, in_full: bool) -> Report:
        return Report(self.game.log(self._showing.reader), self._order.view, in_full)
