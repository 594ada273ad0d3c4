"""A match on a drawn board."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from nicegui import background_tasks, ui

import hulldown
from hulldown.frontends.screen import panels, pointing
from hulldown.frontends.screen.odds import odds_or_refusal
from hulldown.frontends.screen.plan import Stop, sketch
from hulldown.frontends.screen.report import Report
from hulldown.frontends.screen.spots import Spot
from hulldown.frontends.web.match.elements import Board
from hulldown.frontends.web.match.view import MatchView, markup
from hulldown.frontends.web.play.invitations import Invitations
from hulldown.frontends.web.shared.frame import panel


class Screen(MatchView):
    with_board = True

    async def open(self) -> None:
        self._pointed = 0  # counts, so that a slow answer is not shown for a later question
        self._step: int | None = None  # of a replay
        self._trails: list[tuple[str, str]] = []
        self._plans: dict[str, list[Stop]] = {}  # by each card on offer
        self._considered = ""
        with ui.element().classes("pl-match"):
            with ui.element().classes("pl-top"):
                self.make_scoreboard()
                self._make_tools()
            with ui.element().classes("pl-field"):
                self._make_replay()
                with ui.element().classes("pl-window") as self.window:
                    self.board = Board(self._clicked, self._pointed_at, self._dragged)
            with ui.element().classes("pl-aside"):
                with panel(classes="pl-orders pl-plotted" if self.plotted else "pl-orders") as self.orders:
                    self.make_orders()
                    self.cards = markup("pl-piles")
                self.notes = markup("hd-panel pl-notes")
                with panel(classes="pl-story"):
                    self.make_report()
        await self.begin()
        if self.look.state and self.invitations.unclaimed():
            self.invitations.open()

    def _make_tools(self) -> None:
        typing = self.make_typing()
        self.invitations = Invitations(self.service, self.hosted, self.keys, self.ask)
        with ui.element().classes("pl-tools"):
            if self.keys.seats:
                ui.button("Undo", icon="undo", on_click=self.undo).props("flat")
            ui.button("Replay", icon="history", on_click=lambda: self._replay(0)).props("flat")
            ui.button("Zoom", icon="zoom_in", on_click=lambda: self.window.classes(toggle="pl-zoomed")).props("flat")
            with ui.button("More", icon="more_horiz").props("flat"), ui.menu():
                ui.menu_item("Invite players and onlookers", self.invitations.open)
                ui.menu_item("Save the game", self.save)
                ui.menu_item("Save the battle report", self.save_report)
                if self.keys.seats:
                    ui.menu_item("Type an order", typing.open)

    # Drawing

    async def _refresh(self) -> None:
        await super()._refresh()
        self.invitations.refresh()

    def draw(self) -> None:
        super().draw()
        self._trails = Report(self.look.log, self.look.view).trails()
        if self._step is None:
            self.board.show(self.look.view, self.drawing)
            if self._decision:
                self._mark()

    def draw_scores(self, view: panels.View) -> None:
        if self._step is None:
            super().draw_scores(view)

    def draw_report(self, log: list[hulldown.Event], view: panels.View) -> None:
        if self._step is None or log is not self.look.log:
            super().draw_report(log, view)

    def draw_order(self) -> None:
        super().draw_order()
        focus = self.order.focus
        self.cards.set_content(panels.piles(self.look.view, focus.options if focus else ()))
        self._plans, self._considered = {}, ""
        if self.plotted:
            background_tasks.create(self._plot(self._plans), name="plans")
        self._mark()
        self._pointed += 1
        self.notes.set_content(pointing.unit_card(self.order, "", self.badge))
        if aimed := pointing.unconfirmed(self.order):
            background_tasks.create(self._show_odds(aimed, "", self._pointed), name="odds")

    async def _plot(self, plans: dict[str, list[Stop]]) -> None:
        look = self.look
        for card, choice in pointing.cards_to_plot(self.order).items():
            with suppress(hulldown.RulesError, hulldown.IllegalChoice):
                plans[card] = await asyncio.to_thread(self.hosted.preview, look.token, choice)
            if plans is not self._plans:
                return
            self.controls.sketch(card, sketch(look.view, look.preview, plans.get(card, ())))
            self._mark()

    def _mark(self) -> None:
        if self._step is None:
            settled = self.look.preview
            stops = self._plans.get(self._considered, settled)
            self.board.mark(**pointing.marks(self.order, settled, stops, self._trails))

    # Pointing

    async def _pointed_at(self, spot: Spot) -> None:
        await self.point(spot.word)

    async def point(self, word: str) -> None:
        if self._step is not None or not self._decision or not pointing.follows(self.order, word):
            return
        self._pointed = asked = self._pointed + 1
        card = pointing.unit_card(self.order, word, self.badge)
        self.notes.set_content(card)
        self._considered = word
        self._mark()
        if aimed := pointing.shots_at(self.order, word):
            await self._show_odds(aimed, card, asked)

    async def _show_odds(self, choices: Sequence[str], card: str, asked: int) -> None:
        shown = ""
        for choice in choices:
            await asyncio.sleep(0.05)  # the pointer may be only passing
            if asked != self._pointed:
                return
            self.notes.set_content(shown + pointing.WORKING + card)
            shown += await asyncio.to_thread(odds_or_refusal, partial(self.hosted.odds, self.look.token), choice)
        if asked == self._pointed:
            self.notes.set_content(shown + card)

    async def _clicked(self, spot: Spot) -> None:
        if self._step is None and self._decision:
            before = self.order
            await self.take(lambda judge: self.order.clicked(spot, judge))
            if spot.finger and self.order is before:
                self.notes.set_content(pointing.unit_card(self.order, spot.unit, self.badge))

    async def _dragged(self, start: Spot, end: Spot) -> None:
        if self._step is None:
            await self.take(lambda judge: self.order.lifted(start.unit, judge))
            if not self.alert.content:
                await self.take(lambda judge: self.order.dropped(start.unit, end, judge))

    # Replaying

    def _make_replay(self) -> None:
        with ui.element().classes("pl-replay") as self.replay_bar:
            for label, icon, change in (("Step back", "chevron_left", -1), ("Step on", "chevron_right", 1)):
                button = ui.button(icon=icon, on_click=partial(self._nudge, change)).props("flat dense")
                button.props["aria-label"] = label
            self.slider = ui.slider(min=0, max=1, value=0)
            self.slider.on("update:model-value", lambda event: self._replay(event.args), [None], throttle=0.1)
            self.counted = ui.label()
            ui.button("Back to the game", on_click=lambda: self._replay(None)).props("unelevated no-wrap")
        self.replay_bar.set_visibility(False)

    async def _nudge(self, change: int) -> None:
        await self._replay((self._step or 0) + change)

    async def _replay(self, step: int | None) -> None:
        async with self.guard():
            self._step = step
            self.replay_bar.set_visibility(step is not None)
            self.orders.set_visibility(step is None)
            if step is None:
                self.draw()
                return
            earlier = await asyncio.to_thread(self.hosted.replay, self.look.token, max(0, int(step)))
            self._step = self.slider.value = earlier["step"]
            self.slider.props(f"max={max(1, earlier['last'])}")
            self.counted.set_text(f"{earlier['step']} of {earlier['last']}")
            self.notes.set_content("")
            super().draw_scores(earlier["view"])
            self.board.show(earlier["view"], self.drawing)
            self.board.mark(trails=Report(earlier["events"], earlier["view"]).trails())
            self.draw_report(earlier["events"], earlier["view"])
