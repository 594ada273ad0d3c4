"""A match on a drawn board."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from nicegui import background_tasks, ui

import hulldown
from hulldown.frontends.web.match import panels
from hulldown.frontends.web.match.report import Report
from hulldown.frontends.web.match.view import MatchView, markup
from hulldown.frontends.web.play.invitations import Invitations
from hulldown.frontends.web.play.plan import Stop, plan_marks, sketch
from hulldown.frontends.web.shared.board import Board, Spot
from hulldown.frontends.web.shared.frame import panel
from hulldown.publish.markup import said

_MOST_ODDS = 2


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
        if self.plotted and self.card_buttons:
            background_tasks.create(self._plot(self._plans), name="plans")
        self._mark()
        self._pointed += 1
        self.notes.set_content(self._unit_card(""))
        # A finger cannot point, so the odds are shown while its target waits to be confirmed.
        if aimed := [str(d) for d in self.order.drafts if d.words and not d.wants and self.order.hostile(d.words[-1])]:
            background_tasks.create(self._show_odds(aimed, "", self._pointed), name="odds")

    async def _plot(self, plans: dict[str, list[Stop]]) -> None:
        """Where each card would lead. Its button gets a sketch, since a finger cannot point."""
        look, order = self.look, self.order
        for card, button in list(self.card_buttons.items()):
            for choice in order.aimed_at(card)[: card in order.open_to("card")]:
                with suppress(hulldown.RulesError, hulldown.IllegalChoice):
                    plans[card] = await asyncio.to_thread(self.hosted.preview, look.token, choice)
            if plans is not self._plans or button.is_deleted:
                return
            button.set_content(sketch(look.view, look.preview, plans.get(card, ())) + button.content)
            self._mark()

    def _mark(self) -> None:
        if self._step is not None:
            return
        order, view = self.order, self.look.view
        units, chosen = order.open_to("unit", "group"), order.chosen
        measuring = any(draft.wants in ("place", "direction") for draft in order.drafts)
        self.board.mark(
            units=[unit for unit in units if not order.hostile(unit) and unit not in chosen],
            targets=filter(order.hostile, units),
            places=order.open_to("place", "edge"),
            features=order.open_to("feature", "group"),
            chosen=chosen or ([order.actor] if measuring and order.actor else []),
            plan=plan_marks(view, self.look.preview, self._plans.get(self._considered, self.look.preview)),
            trails=self._trails,
            ruler=order.origin if measuring else "",
        )

    def _unit_card(self, name: str) -> str:
        units = {name: unit for name, unit in self.order.units.items() if "stats" in unit}  # a fallen figure has none
        shown = next((units[word] for word in (name, *self.order.chosen) if word in units), None)
        return panels.unit_card(shown, self.badge) if shown else ""

    # Pointing

    async def _pointed_at(self, spot: Spot) -> None:
        await self.point(spot.unit or spot.feature or spot.lit or spot.place)

    async def point(self, word: str) -> None:
        if self._step is not None or not self._decision:
            return
        order = self.order
        if not word and any(draft.words and not draft.wants for draft in order.drafts):
            return
        self._pointed = asked = self._pointed + 1
        aimed, card = order.aimed_at(word), self._unit_card(word)
        self.notes.set_content(card)
        self._considered = word
        self._mark()
        if aimed and word in order.open_to("unit", "feature") and (order.hostile(word) or word not in order.units):
            await self._show_odds(aimed, card, asked)

    async def _show_odds(self, choices: Sequence[str], card: str, asked: int) -> None:
        shown = ""
        for choice in choices[:_MOST_ODDS]:
            await asyncio.sleep(0.05)  # the pointer may be only passing
            if asked != self._pointed:
                return
            self.notes.set_content(shown + said("hd-muted", "Working out the odds…") + card)
            try:
                shown += panels.odds_card(await asyncio.to_thread(self.hosted.odds, self.look.token, choice))
            except hulldown.IllegalChoice as fault:
                shown += panels.refusal_note(choice.split()[0], fault.refusal)
            except hulldown.RulesError as fault:
                shown += panels.problem_notes(fault)
        if asked == self._pointed:
            self.notes.set_content(shown + card)

    async def _clicked(self, spot: Spot) -> None:
        if self._step is None and self._decision:
            before = self.order
            await self.take(lambda judge: self.order.clicked(spot, judge))
            if spot.finger and self.order is before:
                self.notes.set_content(self._unit_card(spot.unit))

    async def _dragged(self, start: Spot, end: Spot) -> None:
        if self._step is None:
            await self.take(lambda judge: self.order.lifted(start.unit, judge))
            order = self.order
            if start.unit in (order.actor, *order.chosen) and not self.alert.content and order.open_to("place", "unit"):
                await self.take(lambda judge: self.order.clicked(end, judge))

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
