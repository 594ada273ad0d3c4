"""The Umpire page: a game at a real table, run from a phone."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from nicegui import ui

import hulldown
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.match.elements import add_styles
from hulldown.frontends.web.match.keys import Keys
from hulldown.frontends.web.match.listing import list_matches
from hulldown.frontends.web.match.lobby import DICE, go_to, offer_games
from hulldown.frontends.web.match.saves import offer_to_open
from hulldown.frontends.web.match.view import MatchView
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import (
    FIELD,
    Selection,
    frame,
    page,
    panel,
    picker,
    problems_shown,
    show_problems,
)
from hulldown.frontends.web.shared.visitors import visitor
from hulldown.language.meanings import UMPIRE


class Umpire(MatchView):
    async def open(self) -> None:
        with ui.element().classes("pl-umpire pl-umpiring"):
            self.make_scoreboard()
            with panel():
                self.make_orders()
            with ui.element().classes("pl-tools"):
                if self.keys.seats:
                    Button("Undo", icon="undo", on_click=self.undo).props("flat")
                self.saving = Button("Save", icon="download", on_click=self.save).props("flat")
            with panel():
                self.make_report()
        await self.begin()

    def draw(self) -> None:
        super().draw()
        self.saving.set_visibility(self.may_save)


def _umpired(rules: hulldown.Rules) -> bool:
    return UMPIRE.name in rules.options


async def _setting_out(selection: Selection, rules: hulldown.Rules) -> None:
    game, alternatives = selection.game, rules.options[UMPIRE.name]

    def start() -> Keys:
        setup = selection.setup()
        options = dict(setup.options) | {UMPIRE.name: "yes" if "yes" in alternatives else alternatives[-1]}
        opened = selection.service.matches.start(replace(setup, options=tuple(options.items())), dice=dice.value)
        return Keys.issued(selection.service, selection.visitor, opened)

    async def begin() -> None:
        await picking.settled()
        await go_to("/umpire", start, faults)

    ui.label(rules.title).classes("pl-question")
    picking = await picker(selection, lambda: None if selection.game == game else ui.navigate.reload())
    dice = ui.select(dict(DICE), label="Dice", value="manual").props(FIELD)
    Button("Start the game", icon="gavel", on_click=begin).props("size=lg")
    faults: ui.element = ui.element()


def register(service: Service) -> None:
    @page("/umpire")
    async def lobby() -> None:
        selection = await Selection.open(service)
        add_styles()
        lead = "Play on a real table. This page keeps the turn and the score, and you say what happened."
        with frame("Umpire", lead), ui.element().classes("pl-umpire"):
            with panel("New game"):
                try:
                    rules, _ = await selection.load()
                except hulldown.RulesError as fault:
                    await picker(selection, ui.navigate.reload)
                    show_problems(fault.problems)
                else:
                    if _umpired(rules):
                        await _setting_out(selection, rules)
                    else:
                        await picker(selection, ui.navigate.reload, folded=True)
                        await offer_games(selection, _umpired, "Umpire")
            await list_matches(service, selection.visitor, "/umpire")
            offer_to_open(service, selection.visitor)

    @page("/umpire/{match}")
    async def umpire(match: str) -> None:
        with frame("Umpire"), problems_shown():
            hosted, keys = await asyncio.to_thread(Keys.held, service, visitor(), match)
            await Umpire(service, hosted, keys).open()
