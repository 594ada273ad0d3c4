"""The Armies page."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from fastapi.responses import HTMLResponse
from nicegui import ui

import hulldown
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves.references import ARMY, CAMPAIGN
from hulldown.frontends.web.armies import tasks
from hulldown.frontends.web.armies.builder import ListBuilder
from hulldown.frontends.web.armies.campaign import Roster
from hulldown.frontends.web.armies.muster import catalogue
from hulldown.frontends.web.match.lobby import offer_games
from hulldown.frontends.web.shared import setups
from hulldown.frontends.web.shared.frame import (
    Selection,
    asset,
    frame,
    in_worker,
    page,
    panel,
    picker,
    problems_shown,
    show_problems,
)
from hulldown.frontends.web.shared.picker import Picker
from hulldown.language.meanings import COST


def _has_lists(rules: hulldown.Rules) -> bool:
    priced = (entry.name == COST.name and entry.kind in ("value", "stat") for entry in rules.index())
    return bool(rules.armies) or any(priced)


def _go_to_its_game(selection: Selection, key: str) -> None:
    if (file := selection.shelf.named(key)) and file.kind in (ARMY, CAMPAIGN):
        selection.notes[file.kind] = file.id
        if file.kind == ARMY and (game := setups.game_of(selection.shelf, file.source)):
            with selection.saying(f"{file.title} is for another game."):
                selection.choose_game(game)


def _ground(selection: Selection) -> tuple[hulldown.Rules, Setup, tuple[str, ...]]:
    """What lists are held against, and the member's own. A picked list that is faulty must not shut this page."""
    service, setup = selection.service, selection.without_lists()
    rules = setups.rules_of(service, replace(setup, scenario=None))
    setup = setups.mustered(service, setups.with_lists(service, selection.shelf, setup, {}))
    return rules, setup, tuple(file.text for file in selection.own(ARMY))


def register(service: Service) -> None:
    @page("/armies/sheet")
    async def sheet(name: str) -> HTMLResponse | None:
        selection = await Selection.open(service)
        try:
            file = await asyncio.to_thread(selection.shelf.named, name)
            if file and file.kind == CAMPAIGN:
                return HTMLResponse(await in_worker(service, tasks.campaign_sheet, hulldown.Text(file.name, file.text)))
            _, setup, _ = await asyncio.to_thread(_ground, selection)
            return HTMLResponse(await in_worker(service, tasks.list_sheet, file.source if file else name, setup))
        except hulldown.RulesError as fault:
            with frame("Armies", "It can be printed once these are mended."):
                show_problems(fault.problems)
            return None

    @page("/armies")
    async def armies(show: str = "lists", file: str = "") -> None:
        def ground() -> list[object]:
            return [part for name, part in picked.made_from.items() if name != "army lists"]

        selection = await Selection.open(service)
        await asyncio.to_thread(_go_to_its_game, selection, file)
        ui.add_css(asset("armies/armies.css"))
        with frame("Armies", "Build a list to a budget, and keep a campaign's crews from game to game."):
            here = f"/armies?show={'campaign' if show == 'campaign' else 'lists'}"
            picked: Picker = await picker(selection, lambda: None if ground() == drawn_on else ui.navigate.to(here))
            drawn_on: list[object] = ground()
            if file:
                ui.navigate.history.replace(here)
            with problems_shown():
                rules, setup, own = await asyncio.to_thread(_ground, selection)
                kept = await asyncio.to_thread(selection.shelf.files, CAMPAIGN) if show == "campaign" else []
                campaigns = bool(rules.campaigns or kept)
                if not (own or campaigns or _has_lists(rules)):
                    with panel():
                        ui.label(f"{rules.title} has no army lists.")
                        await offer_games(selection, _has_lists, "Build for")
                    return
                if campaigns:
                    with ui.tabs().props("align=left dense") as tabs:
                        ui.tab("lists", "Army lists")
                        ui.tab("campaign", "Campaign")
                    tabs.set_value(show)
                    tabs.on_value_change(lambda event: ui.navigate.to(f"/armies?show={event.value}"))
                if campaigns and show == "campaign":
                    await Roster(selection, rules, setup).open()
                else:
                    options = await asyncio.to_thread(catalogue, rules, () if rules.armies else own)
                    await ListBuilder(selection, rules, setup, options, picked).open()
