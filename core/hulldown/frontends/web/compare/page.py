"""The Compare page: bots play the game without the house rules and with them."""

from __future__ import annotations

import asyncio
import json

from fastapi.responses import HTMLResponse
from nicegui import app, ui

import hulldown
from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.shelves.references import COMPARISON
from hulldown.frontends.service.shelves.shelf import File
from hulldown.frontends.web.compare.runs import GLANCE, UNTIL_SHARP, Record, Run, Runs, files_for_command
from hulldown.frontends.web.compare.views import Answer, SampleGame
from hulldown.frontends.web.match.elements import add_styles
from hulldown.frontends.web.shared import files
from hulldown.frontends.web.shared.controls import FIELD, Button
from hulldown.frontends.web.shared.frame import (
    Latest,
    asset,
    frame,
    page,
    panel,
    picker,
    problems_shown,
    provenance,
    remark,
    show_problems,
)
from hulldown.frontends.web.shared.selection import Selection
from hulldown.publish.report import lead

_GAMES = {UNTIL_SHARP: "To 2 points", 100: "100, a glance", 1000: "1,000", 5000: "5,000", 20000: "20,000"}


def register(service: Service) -> None:
    runs = Runs(service)
    app.on_startup(runs.resume)

    @page("/compare")
    async def compare(file: str = "") -> None:
        await _Bench(await Selection.open(service), runs, file).build()

    @page("/compare/report")
    async def report(file: str = "") -> HTMLResponse | None:
        kept = await asyncio.to_thread((await Selection.open(service)).shelf.files, COMPARISON)
        reports = (json.loads(each.text).get("report") for each in kept if file in ("", each.id))
        if found := next(filter(None, reports), None):
            # It quotes rules that another member may have written, so it is kept apart from the workbench.
            return HTMLResponse(found, headers={"Content-Security-Policy": "sandbox allow-scripts"})
        with frame("Compare", "There is no such report on your shelf. Run a comparison first."):
            return None


class _Bench:
    """`key` is the id of the comparison that this tab shows."""

    def __init__(self, selection: Selection, runs: Runs, key: str) -> None:
        self.selection, self.runs, self.key = selection, runs, key
        self.record: Record = {}

    async def build(self) -> None:
        bots = await asyncio.to_thread(hulldown.bots)
        games, chosen = self.selection.notes.get("compare", (UNTIL_SHARP, ["learner"]))
        with frame("Compare", "Bots play the game without your house rules and with them, to see what changes."):
            add_styles()
            ui.add_css(asset("shared/desk.css") + asset("compare/compare.css") + lead.style())
            self.watch = Latest(self._watch)
            with panel():
                self.picker = await picker(self.selection, self._picked)
                with ui.element().classes("hd-picker"):
                    self.games = ui.select(_GAMES, label="Games each way", value=games).props(FIELD)
                    self.bots = ui.select({bot: headed(bot) for bot in bots}, label="Bots", multiple=True)
                    self.bots.props(FIELD).set_value([bot for bot in chosen if bot in bots])
                    self.go = Button("Run the comparison", icon="play_arrow", on_click=self._start)
                    self.halt = Button("Stop", icon="stop", color="negative", on_click=self._stop)
                    self.which = ui.select({}, label="Your comparisons").props(FIELD).classes("hd-wide hd-last")
                    self.which.on_value_change(lambda event: self._turn_to(event.value or self.key))
                self.bar = ui.linear_progress(show_value=False, size="10px").props("rounded")
                self.status = ui.label().classes("hd-muted").props("role=status")
            self.faults = ui.element().classes("hd-problems")
            self.origin = ui.element().classes("hd-origin")
            self.results = ui.element().classes("hd-stack")
            self.bots.on_value_change(self._ready)
            self.which.visible = False
            self._ready()
            self.watch()

    @property
    def run(self) -> Run | None:
        return self.runs.going(self.key)

    def _picked(self) -> None:
        self._ready()
        with self.origin.clear():
            if self.record:
                provenance(self.record.get("made_from"), self.picker.made_from)

    def _ready(self) -> None:
        run = self.run
        job = run.job if run else None
        self.go.visible, self.halt.visible, self.bar.visible = not run, bool(run), bool(run)
        self.go.enabled = bool(self.selection.packs and self.bots.value) and not self.picker.lists_at_fault
        self.halt.enabled = not (run and run.stopped)
        self.bar.value = job.done / job.total if job and job.total else 0
        if not run:
            lacking = "at least one bot" if self.selection.packs else "some house rules, or write your own"
            self.status.text = "" if self.selection.packs and self.bots.value else f"Pick {lacking}."
        elif run.stopped or (job and job.finished):
            self.status.text = "Adding up the games so far"
        elif job and job.stage == "learning":
            self.status.text = f"The bot is learning these rules, which it does only once: {self.bar.value:.0%}"
        elif job and run.so_far:
            within = f"{100 * run.so_far['margin']:.1f} points"
            self.status.text = f"{job.done:,} games played. Wins are measured to within {within}, and sharpening"
        elif job and job.total:
            self.status.text = f"{job.done:,} games played"
        else:
            self.status.text = "Waiting for another comparison" if job and job.status == "waiting" else "Setting up"
        self.status.visible = bool(self.status.text)

    async def _start(self) -> None:
        await self.picker.settled()
        if not self.run:
            bots = [bot for bot in self.bots.options if bot in self.bots.value]
            with problems_shown(self.faults):
                await self.selection.keep(compare=[self.games.value, bots])
                self._turn_to((await self.runs.start(self.selection, self.games.value, bots)).id)

    def _stop(self) -> None:
        if self.run:
            self.run.stop()

    def _turn_to(self, key: str) -> None:
        if key != self.key:
            self.key = key
            self.watch()

    async def _recall(self) -> File | None:
        kept = await asyncio.to_thread(self.selection.shelf.files, COMPARISON)
        kept = [each for each in kept if each.id == self.key or not files.came_to_nothing(each)]
        file = next((each for each in kept if each.id == self.key), next(iter(kept), None))
        self.faults.clear()
        if self.key and not (file and file.id == self.key):
            with self.faults:
                remark("That comparison is not on your shelf.", "warning")
        self.key, self.record = (file.id, json.loads(file.text)) if file else ("", {})
        self.which.set_options({each.id: f"{each.title}, {files.when(each)}" for each in kept}, value=self.key or None)
        self.which.visible = len(kept) > 1
        if file:
            ui.navigate.history.replace(files.address(file))
        self.results.clear()
        self._picked()
        return file

    async def _watch(self) -> None:
        await self._recall()
        key, answer = self.key, None
        while (run := self.run) and key == self.key and not self.results.is_deleted:
            self._ready()
            if so_far := run.so_far:
                with self.results:
                    answer = answer or Answer()
                answer.show(so_far, run.grounds)
            await asyncio.sleep(GLANCE)
        if self.results.is_deleted or key != self.key:
            return
        if "request" in self.record:
            await self._recall()
        if self.record:
            await self._conclude(self.record)

    async def _conclude(self, record: Record) -> None:
        with self.faults:
            show_problems(hulldown.Problem(**problem) for problem in record.get("problems", ()))
            if not (result := record.get("result")):
                fate = "was stopped before it had any results" if record.get("stopped") else "could not be run"
                remark(f"The comparison {fate}.", "warning")
                return
            if not record.get("report"):
                remark("It was stopped while a bot was in mid-game, so this is the answer as it then stood.", "warning")
        texts = await asyncio.to_thread(files_for_command, self.selection.service, self.selection.shelf, self.key)
        with self.results:
            answer = Answer()
            answer.show(result, record.get("grounds"))
            answer.conclude(result, record.get("report"), self.key, texts)
            if record.get("sample"):
                await SampleGame(record["sample"]).build()
