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
from hulldown.frontends.screen.vocabulary import View
from hulldown.frontends.web.match.elements import Board
from hulldown.frontends.web.match.view import MatchView, markup
from hulldown.frontends.web.play.invitations import Invitations
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import panel


class Screen(MatchView):
    with_board = True

    async def open(self, campaign: tuple[str, str] | None = None) -> None:
        """`campaign` is the title and the address of the one that this is a game of."""
        self._pointed = 0  # counts, so that a slow answer is not shown for a later question
        self._step: int | None = None  # of a replay
        self._trails: list[tuple[str, str]] = []
        self._plans: dict[str, list[Stop]] = {}  # by each card on offer
        self._considered = ""
        with ui.element().classes("pl-match") as self.whole:
            with ui.element().classes("pl-top"):
                self.make_scoreboard()
                if campaign:
                    ui.link(f"Back to the campaign {campaign[0]}", campaign[1]).classes("pl-campaign")
                self._make_tools()
            with ui.element().classes("pl-field"):
                self._make_replay()
                with ui.element().classes("pl-window"):
                    self.board = Board(self._clicked, self._pointed_at, self._dragged)
            with ui.element().classes("pl-aside"):
                with panel(classes="pl-orders pl-plotted" if self.plotted else "pl-orders"):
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
                Button("Undo", icon="undo", on_click=self.undo).props("flat").classes("pl-live")
            Button("Replay", icon="history", on_click=lambda: self._replay(0)).props("flat")
            Button("Zoom", icon="zoom_in", on_click=lambda: self.board.zoom()).props("flat")
            with ui.button("More", icon="more_horiz").props("flat"), ui.menu():
                guests = "players and onlookers" if self.keys.invited else "onlookers"
                ui.menu_item(f"Invite {guests}", self.invitations.open)
                self.saving = ui.menu_item("Save the game", self.save)
                ui.menu_item("Save the battle report", self.save_report)
                self.typing = ui.menu_item("Type an order", typing.open)

    # Drawing

    async def _refresh(self) -> None:
        await super()._refresh()
        self.invitations.refresh(self.look.state)

    def draw(self) -> None:
        super().draw()
        self._trails = self.report.trails()
        self.saving.set_visibility(self.may_save)
        self.typing.set_visibility(bool(self.keys.seats) and self._step is None)
        if self._step is None:
            self.board.show(self.say.picture(self.look.view))
            if self._decision:
                self._mark()

    def draw_scores(self, view: View) -> None:
        if self._step is None:
            super().draw_scores(view)

    def draw_report(self, log: list[hulldown.Event], view: View) -> None:
        if self._step is None or log is not self.look.log:
            super().draw_report(log, view)

    def draw_order(self) -> None:
        super().draw_order()
        focus = self.order.focus
        self.cards.set_content(panels.piles(self.look.view, focus.options if focus else (), self.say))
        self._plans, self._considered = {}, ""
        if self.plotted:
            background_tasks.create(self._plot(self._plans), name="plans")
        self._mark()
        self._pointed += 1
        self.notes.set_content(pointing.unit_card(self.order, "", self.say))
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
        card = pointing.unit_card(self.order, word, self.say)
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
            odds = partial(self.hosted.odds, self.look.token)
            shown += await asyncio.to_thread(odds_or_refusal, odds, choice, self.say, self.look.view)
        if asked == self._pointed:
            self.notes.set_content(shown + card)

    async def _clicked(self, spot: Spot) -> None:
        if self._step is None and self._decision:
            before = self.order
            await self.take(lambda judge: self.order.clicked(spot, judge))
            if spot.finger and self.order is before:
                self.notes.set_content(pointing.unit_card(self.order, spot.unit, self.say))

    async def _dragged(self, start: Spot, end: Spot) -> None:
        if self._step is None:
            await self.take(lambda judge: self.order.lifted(start.unit, judge))
            if not self.alert.content:
                await self.take(lambda judge: self.order.dropped(start.unit, end, judge))

    # Replaying

    def _make_replay(self) -> None:
        with ui.element().classes("pl-replay") as self.replay_bar:
            for label, icon, change in (("Step back", "chevron_left", -1), ("Step on", "chevron_right", 1)):
                button = Button(icon=icon, repeats=True, on_click=partial(self._nudge, change)).props("flat dense")
                button.props["aria-label"] = label
            self.slider = ui.slider(min=0, max=1, value=0).props("aria-label=Step")
            self.slider.on("update:model-value", lambda event: self._replay(event.args), [None], throttle=0.1)
            self.counted = ui.label()
            Button("Back to the game", on_click=lambda: self._replay(None)).props("unelevated no-wrap")
        self.replay_bar.set_visibility(False)

    async def consent(self, number: int, agree: bool) -> None:
        """What is taken back must be seen to go."""
        await self._replay(None)
        await super().consent(number, agree)

    async def _nudge(self, change: int) -> None:
        await self._replay((self._step or 0) + change)

    async def _replay(self, step: int | None) -> None:
        async with self.guard():
            self._step = step
            self.replay_bar.set_visibility(step is not None)
            self.whole.classes(replace="pl-match" if step is None else "pl-match pl-replaying")
            self.typing.set_visibility(False)
            if step is None:
                self.draw()
                return
            earlier = await asyncio.to_thread(self.hosted.replay, self.look.token, max(0, int(step)))
            self._step = self.slider.value = earlier["step"]
            self.slider.props(f"max={max(1, earlier['last'])}")
            self.counted.set_text(f"{earlier['step']} of {earlier['last']}")
            self.notes.set_content("")
            super().draw_scores(earlier["view"])
            self.board.show(self.say.picture(earlier["view"]))
            self.board.mark(trails=Report(earlier["events"], earlier["view"]).trails())
            self.draw_report(earlier["events"], earlier["view"])
