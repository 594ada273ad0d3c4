"""A match on a drawn board."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

import hulldown
from hulldown.frontends.web import play_panels as panels
from hulldown.frontends.web.board import Board, Spot
from hulldown.frontends.web.frame import FIELD, panel
from hulldown.frontends.web.play_keys import fits
from hulldown.frontends.web.play_panels import headed
from hulldown.frontends.web.play_report import Report, place_text
from hulldown.frontends.web.play_table import Table, markup

_MOST_ODDS = 2


class Screen(Table):
    with_board = True

    async def open(self) -> None:
        self._pointed = 0  # counts, so that a slow answer is not shown for a later question
        self._step: int | None = None  # of a replay
        self._trails: list[tuple[str, str]] = []
        with ui.element().classes("pl-match"):
            with ui.element().classes("pl-top"):
                self.make_scoreboard()
                self._make_tools()
            with ui.element().classes("pl-field"):
                self._make_replay()
                with ui.element().classes("pl-window") as self.window:
                    self.board = Board(self._clicked, self._pointed_at, self._dragged)
            with ui.element().classes("pl-aside"):
                with panel() as self.orders:
                    self.make_orders()
                    self.cards = markup("pl-piles")
                self.notes = markup("hd-panel pl-notes")
                with panel() as story:
                    self.make_report()
                story.classes("pl-story")
        self.orders.classes("pl-orders")
        await self.begin()
        if self.look.state and any(fits(self.sitting, token) for token in self.keys.invited.values()):
            await self._invite()

    def _make_tools(self) -> None:
        typing, self.invitations = self.make_typing(), ui.dialog()
        with ui.element().classes("pl-tools"):
            if self.keys.seats:
                ui.button("Undo", icon="undo", on_click=self.undo).props("flat")
            ui.button("Replay", icon="history", on_click=lambda: self._replay(0)).props("flat")
            ui.button("Zoom", icon="zoom_in", on_click=lambda: self.window.classes(toggle="pl-zoomed")).props("flat")
            with ui.button("More", icon="more_horiz").props("flat"), ui.menu():
                ui.menu_item("Invite players and onlookers", self._invite)
                ui.menu_item("Save the game", self.save)
                ui.menu_item("Save the battle report", self.save_report)
                if self.keys.seats:
                    ui.menu_item("Type an order", typing.open)

    # Drawing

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
        self._mark()
        self._pointed += 1
        self.notes.set_content(self._unit_card(""))
        # A finger cannot point, so the odds are shown while its target waits to be confirmed.
        if aimed := [str(d) for d in self.order.drafts if d.words and not d.wants and self.order.hostile(d.words[-1])]:
            background_tasks.create(self._show_odds(aimed, "", self._pointed), name="odds")

    def _mark(self, preview: Sequence[Any] | None = None) -> None:
        if self._step is not None:
            return
        order, view = self.order, self.look.view
        units, chosen = order.open_to("unit", "group"), order.chosen
        path = list(self.look.preview if preview is None else preview)
        own = [unit["at"] for unit in view["units"] if unit["side"] == view["side"] and unit["at"]]
        measuring = any(draft.wants in ("place", "direction") for draft in order.drafts)
        self.board.mark(
            units=[unit for unit in units if not order.hostile(unit) and unit not in chosen],
            targets=filter(order.hostile, units),
            places=order.open_to("place", "edge"),
            features=order.open_to("feature", "group"),
            chosen=chosen or [order.actor] * (measuring and bool(order.actor)),
            path=[place_text(place) for place in [*own * (len(own) == 1), *path]],
            trails=self._trails,
            ruler=order.origin * measuring,
        )

    def _unit_card(self, name: str) -> str:
        units = {unit["id"]: unit for held in ("reserves", "units") for unit in self.look.view[held]}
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
        if aimed and word in order.open_to("card"):
            with suppress(hulldown.RulesError, hulldown.IllegalChoice):
                path = await asyncio.to_thread(self.sitting.preview, self.look.token, aimed[0])
                if asked == self._pointed:
                    self._mark(path)
            return
        self._mark()
        if aimed and word in order.open_to("unit", "feature") and (order.hostile(word) or word not in order.units):
            await self._show_odds(aimed, card, asked)

    async def _show_odds(self, choices: Sequence[str], card: str, asked: int) -> None:
        shown = ""
        for choice in choices[:_MOST_ODDS]:
            await asyncio.sleep(0.05)  # the pointer may be only passing
            if asked != self._pointed:
                return
            self.notes.set_content(shown + panels.said("hd-muted", "Working out the odds…") + card)
            try:
                shown += panels.odds_card(await asyncio.to_thread(self.sitting.odds, self.look.token, choice))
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
            stage = await asyncio.to_thread(self.sitting.replay, self.look.token, max(0, int(step)))
            self._step = self.slider.value = stage["step"]
            self.slider.props(f"max={max(1, stage['last'])}")
            self.counted.set_text(f"{stage['step']} of {stage['last']}")
            self.notes.set_content("")
            super().draw_scores(stage["view"])
            self.board.show(stage["view"], self.drawing)
            self.board.mark(trails=Report(stage["events"], stage["view"]).trails())
            self.draw_report(stage["events"], stage["view"])

    # Inviting

    async def _invite(self) -> None:
        home = f"{str(self.client.request.base_url).rstrip('/')}/play/{self.sitting.id}"
        self.invitations.clear()
        with self.invitations, ui.card().classes("pl-invite"):
            ui.label("Send a link").classes("hd-subtitle")
            for side, token in self.keys.invited.items():
                if fits(self.sitting, token):
                    _link(f"{headed(side)}'s seat", f"{home}?seat={token}")
                else:
                    with ui.element().classes("hd-row justify-between"):
                        ui.label(f"{headed(side)} has sat down.")
                        ui.button("Make a new link", on_click=partial(self._reissue, side)).props("flat")
            _link("Onlookers", home)
            if self.client.request.url.hostname in ("127.0.0.1", "localhost", "::1"):
                note = "For other machines, serve with --host 0.0.0.0 and open this page at this machine's address."
                ui.label(note).classes("pl-small")
            ui.button("Done", on_click=self.invitations.close)
        self.invitations.open()

    async def _reissue(self, side: str) -> None:
        def reissue() -> None:
            self.keys.invited[side] = self.sitting.reissue(self.keys.host, side)
            self.keys.keep(self.service)

        await self.ask(reissue)
        await self._invite()


def _link(label: str, address: str) -> None:
    field = ui.input(label, value=address).props(f"{FIELD} readonly")
    with field.add_slot("append"):
        copy = ui.button(icon="content_copy").props("flat dense aria-label=Copy")
        # The clipboard API is closed to pages that come by plain HTTP, as they will in a club.
        select = "event.target.closest('.q-field').querySelector('input').select(); document.execCommand('copy')"
        copy.on("click", js_handler=f"(event) => {{ {select} }}")
