"""The Armies page."""

from __future__ import annotations

import asyncio

from nicegui import ui

import hulldown
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.armies.builder import ListBuilder
from hulldown.frontends.web.armies.campaign import Roster
from hulldown.frontends.web.armies.muster import catalogue
from hulldown.frontends.web.match.lobby import offer_games
from hulldown.frontends.web.shared.frame import (
    Selection,
    asset,
    frame,
    page,
    panel,
    picker,
    problems_shown,
)
from hulldown.language.meanings import COST


def _has_lists(rules: hulldown.Rules) -> bool:
    priced = (entry.name == COST.name and entry.kind in ("value", "stat") for entry in rules.index())
    return bool(rules.armies) or any(priced)


def register(service: Service) -> None:
    @page("/armies")
    async def armies(show: str = "lists") -> None:
        selection = await Selection.open(service)
        ui.add_css(asset("armies/armies.css"))
        with frame("Armies", "Build a list to a budget, and keep a campaign's crews from game to game."):
            await picker(selection, ui.navigate.reload)
            with problems_shown():
                rules, setup = await selection.load()
                if not _has_lists(rules):
                    with panel():
                        ui.label(f"{rules.title} has no army lists.")
                        await offer_games(selection, _has_lists, "Build for")
                    return
                if rules.campaigns:
                    with ui.tabs().props("align=left dense") as tabs:
                        ui.tab("lists", "Army lists")
                        ui.tab("campaign", "Campaign")
                    tabs.set_value(show)
                    tabs.on_value_change(lambda event: ui.navigate.to(f"/armies?show={event.value}"))
                if rules.campaigns and show == "campaign":
                    await Roster(selection, rules, setup).open()
                else:
                    await ListBuilder(selection, rules, setup, await asyncio.to_thread(catalogue, rules)).open()
