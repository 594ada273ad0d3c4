"""Starting a match."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from nicegui import events, ui

import hulldown
from hulldown.frontends.screen.vocabulary import badges, headed
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.match.elements import Board
from hulldown.frontends.web.match.forces import Forces
from hulldown.frontends.web.match.keys import Keys
from hulldown.frontends.web.match.listing import list_matches
from hulldown.frontends.web.match.saves import offer_to_open
from hulldown.frontends.web.match.seats import HERE, bots_among, friends_among, is_umpired, players
from hulldown.frontends.web.match.view import markup
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import FIELD, Selection, panel, picker, problems_shown, show_problems

Dice = Literal["seeded", "manual"]
DICE: dict[Dice, str] = {"seeded": "By the computer", "manual": "Real dice, typed in"}


class Lobby:
    def __init__(self, selection: Selection) -> None:
        self.selection, self.service = selection, selection.service
        self.who: dict[str, ui.select] = {}
        self.series = ""
        self._drawn: object = None  # what the seats were drawn for

    @property
    def wishes(self) -> dict[str, Any]:
        return dict(self.selection.notes.get("play", {}))

    async def open(self) -> None:
        with ui.element().classes("hd-split pl-lobby"):
            with panel("New game"):
                self.picker = await picker(self.selection, self.redraw)
                self.seats = ui.element().classes("pl-seats")
                self.faults = ui.element()
                self.board = Board()
            with ui.element().classes("hd-stack"):
                await list_matches(self.service, self.selection.visitor, "/play")
                offer_to_open(self.service, self.selection.visitor)
        await self.redraw()

    def _who(self, place: int) -> str:
        usual = "learner" if place else HERE
        wished = str(self.wishes.get(str(place), usual))
        return wished if wished in players() else usual

    async def _wish(self, key: str, event: events.ValueChangeEventArguments[Any]) -> None:
        await self.selection.keep(play=self.wishes | {key: event.value})

    async def redraw(self) -> None:
        self.faults.clear()
        try:
            forces = await Forces.open(self.selection)
        except hulldown.RulesError as fault:
            self.board.visible = self.seats.visible = False
            with self.faults:
                show_problems(() if self.picker.lists_at_fault else fault.problems)
            return
        rules, view = forces.rules, forces.view
        self.board.visible = self.seats.visible = True
        self.board.show(hulldown.picture(view, rules.drawing, rules.labels))
        badge = badges(view, rules.drawing)
        playing = (side for side, held in view["sides"].items() if held.get("player", True))
        sides = [(side, headed(side, rules.labels), badge[side]) for side in playing]
        lengths = {entry.name: headed(entry.name) for entry in rules.index() if entry.kind == "match"}
        # A field that is drawn afresh shuts, and the member may have opened one already.
        if (wanted := (sides, lengths, is_umpired(forces.options))) != self._drawn:
            self._drawn = wanted
            with self.seats.clear():
                self._draw_seats(*wanted)

    def _draw_seats(self, sides: list[tuple[str, str, str]], lengths: dict[str, str], umpired: bool) -> None:
        if umpired:  # a bot would make up what fell
            ui.link("With the option Umpire, the game is played at a real table. Start it under Umpire.", "/umpire")
            return
        self.who, self.series = {}, self.series if self.series in lengths else ""
        for place, (side, label, badge) in enumerate(sides):
            with ui.element().classes("pl-seat"):
                self.who[side] = ui.select(players(), label=label, value=self._who(place)).props(FIELD)
            with self.who[side].on_value_change(partial(self._wish, str(place))).add_slot("prepend"):
                markup().set_content(badge)
        self.dice = ui.select(dict(DICE), label="Dice", value=self.wishes.get("dice", "seeded")).props(FIELD)
        self.dice.on_value_change(partial(self._wish, "dice"))
        if lengths:
            length = ui.select({"": "One game"} | lengths, label="Length", value=self.series).props(FIELD)
            length.on_value_change(lambda event: setattr(self, "series", event.value))
        self.start = Button("Start the game", icon="flag", on_click=self._start).props("unelevated")

    async def _start(self) -> None:
        def start() -> Keys:
            seats = {side: select.value for side, select in self.who.items()}
            bots, friends, dice = bots_among(seats), friends_among(seats), self.dice.value
            opened = self.service.matches.start(self.selection.setup(), bots, dice=dice, series=self.series or None)
            return Keys.issued(self.service, self.selection.visitor, opened, friends)

        await self.picker.settled()
        self.start.props("loading")
        await go_to("/play", start, self.faults)
        self.start.props(remove="loading")


async def go_to(page: str, opened: Callable[[], Keys], faults: ui.element) -> None:
    """Open a match in a thread and go there, or else say what is wrong."""
    with faults.clear(), problems_shown():
        keys = await asyncio.to_thread(opened)
        ui.navigate.to(f"{page}/{keys.match}")


async def offer_games(selection: Selection, suits: Callable[[hulldown.Rules], bool], verb: str) -> None:
    """For a page that the selected game has no use for: a button for each game that has."""

    def suitable() -> dict[str, str]:
        found = {}
        for name in hulldown.games():
            with suppress(hulldown.RulesError):
                if suits(rules := Setup(name).load()):
                    found[name] = rules.title
        return found

    async def choose(name: str) -> None:
        await asyncio.to_thread(selection.choose_game, name)
        await selection.keep()
        ui.navigate.reload()

    with ui.element().classes("hd-row") as row:
        ui.label("Looking for games that suit this page…").classes("hd-muted")  # which loads every one
    games = await asyncio.to_thread(suitable)
    with row.clear():
        for name, title in games.items():
            Button(f"{verb} {title}", on_click=partial(choose, name)).props("unelevated size=lg data-control=game")
