"""The Games page: every game with its picture, and what is picked for the other pages."""

from __future__ import annotations

import asyncio
import base64
import re
import tempfile
from functools import lru_cache, partial
from pathlib import Path
from typing import cast, get_args

from fastapi.responses import HTMLResponse
from nicegui import ui

import hulldown
from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.games import tasks
from hulldown.frontends.web.shared.frame import (
    Latest,
    asset,
    frame,
    in_worker,
    page,
    panel,
    picker,
    problems_shown,
    remark,
    show_problems,
)
from hulldown.frontends.web.shared.picker import titled
from hulldown.frontends.web.shared.selection import Selection

_KEY_GAP = 10
_SHEETS = {
    "reference": "Quick reference",
    "changes": "Changes",
    "units": "Unit cards",
    "cards": "Cards",
    "details": "Rules in detail",
}


def register(service: Service) -> None:
    @page("/")
    async def games() -> None:
        await _Gallery(await Selection.open(service)).build()

    @page("/rulebook")
    async def rulebook(part: str = "all") -> HTMLResponse | None:
        selection = await Selection.open(service)
        known = cast(tasks.Part, part if part in get_args(tasks.Part) else "all")
        try:
            setup = await asyncio.to_thread(selection.setup)
            return HTMLResponse(await in_worker(service, tasks.rulebook, setup, known))
        except hulldown.RulesError as fault:
            with frame("Rulebook", "It can be printed once these are mended."):
                show_problems(fault.problems)
            return None


@lru_cache(maxsize=64)
def _cover(service: Service, setup: Setup) -> tasks.Cover:
    return service.workers.run(tasks.cover, setup)


def _without_key(svg: str) -> str:
    """The key is too small to read on a card, and the board is better for its room."""
    box = re.search(r'viewBox="(\S+) (\S+) (\S+) [^>]*?" width="[^"]*" height="[^"]*"', svg)
    key = re.search(r'<g(?=[^>]*class="key")[^>]*translate\(0[ ,]([\d.]+)\)', svg)
    if not (box and key):
        return svg
    height = float(key[1]) - float(box[2]) - _KEY_GAP
    cropped = svg.replace(box[0], f'viewBox="{box[1]} {box[2]} {box[3]} {height:g}"', 1)
    return cropped.replace('class="key"', 'display="none"', 1)


def _picture(svg: str, words: str) -> None:
    image = ui.element("img")
    image.props["src"] = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    image.props["alt"] = words


class _Gallery:
    def __init__(self, selection: Selection) -> None:
        self.selection, self.service = selection, selection.service
        self.cards: dict[str, ui.element] = {}

    async def build(self) -> None:
        self.titles = games = await asyncio.to_thread(lambda: titled(self.selection, self.selection.games()))
        with frame("Games", "Pick a game and its house rules. The other pages use what you pick here."):
            ui.add_css(asset("shared/desk.css"))
            self.redraw = Latest(self._describe)
            with ui.element().classes("hd-split"):
                with ui.element().classes("hd-shelf"):
                    for game in games:
                        self.cards[game] = card = ui.element("button").classes("hd-game")
                        card.props.update({"data-game": game, "data-control": "game"})
                        with card.on("click", partial(self._choose, game)):
                            ui.skeleton().classes("hd-cover")
                            ui.label(games[game]).classes("hd-name")
                with panel(classes="hd-chosen") as self.chosen:
                    self.heading = ui.label(games.get(self.selection.game, "")).classes("hd-title")
                    self.picker = await picker(self.selection, self.redraw, game=False)
                    self._ways_on()
                    self.about = ui.element().classes("hd-about")
            self.redraw()
            Latest(self._fill)()

    def _ways_on(self) -> None:
        with ui.element().classes("hd-row"):
            ui.button("Play", icon="flag").props("href=/play")
            ui.button("Write a house rule", icon="edit_note").props("outline href=/write")
            ui.button("Rulebook", icon="menu_book").props("outline href=/rulebook target=_blank")
            self.publishing = ui.button("Download as a site", icon="public", on_click=self._publish).props("outline")
        self.published = ui.element().classes("hd-problems").props("role=status")
        with ui.element().classes("hd-row hd-sheets"):
            ui.label("To print:").classes("hd-muted")
            for part, title in _SHEETS.items():
                ui.link(title, f"/rulebook?part={part}", new_tab=True)

    async def _publish(self) -> None:
        self.publishing.props("loading")
        with self.published.clear():
            remark("Making the site. The learner practises for it first, so this can take a minute.")
        with problems_shown(self.published), tempfile.TemporaryDirectory() as folder:
            setup, path = await asyncio.to_thread(self.selection.setup), Path(folder, "site.zip")
            job = self.service.jobs.start(tasks.site, setup, str(path))
            while not job.finished:
                await asyncio.sleep(0.1)
            if job.result is None:
                raise hulldown.RulesError(job.problems)
            ui.download.content(path.read_bytes(), path.name, "application/zip")
            with self.published.clear():
                remark("Unzip it onto any file host, and send the link.")
                for warning in job.result["warnings"]:
                    remark(warning, "warning")
                if unlearnt := ", ".join(map(headed, job.result["unlearnt"])):
                    remark(f"The learner will finish learning {unlearnt} in a visitor's browser.", "warning")
        self.publishing.props(remove="loading")

    async def _fill(self) -> None:
        for game, card in self.cards.items():
            try:
                setup = await asyncio.to_thread(self.selection.game_alone, game)
                cover = await asyncio.to_thread(_cover, self.service, setup)
            except hulldown.RulesError:
                cover = tasks.Cover(((self.titles[game], "Its rules have a problem. Pick it to see what."),), "")
            if card.is_deleted:
                return
            title, prose = cover.blurbs[0]
            with card.clear():
                with ui.element().classes("hd-cover"):
                    _picture(_without_key(cover.picture), "") if cover.picture else ui.icon("casino", size="84px")
                ui.label(title).classes("hd-name")
                ui.label(prose).classes("hd-muted hd-blurb")

    async def _choose(self, game: str) -> None:
        await self.picker.refresh(partial(self.selection.choose_game, game))
        ui.run_javascript(f"getHtmlElement({self.chosen.id}).scrollIntoView({{behavior: 'smooth', block: 'nearest'}})")

    async def _describe(self) -> None:
        for game, card in self.cards.items():
            card.props(f"aria-pressed={str(game == self.selection.game).lower()}")
        try:
            cover = await asyncio.to_thread(lambda: _cover(self.service, self.selection.setup()))
        except hulldown.RulesError as fault:
            self.heading.text = await asyncio.to_thread(self.selection.title, self.selection.game)
            with self.about.clear():
                show_problems(() if self.picker.lists_at_fault else fault.problems)
            return
        (self.heading.text, prose), *packs = cover.blurbs
        with self.about.clear():
            ui.label(prose)
            for title, about in packs:
                with ui.element().classes("hd-pack"):
                    ui.label(title).classes("hd-message")
                    ui.label(about).classes("hd-muted")
            if cover.picture:
                _picture(cover.picture, "The board in this scenario")
