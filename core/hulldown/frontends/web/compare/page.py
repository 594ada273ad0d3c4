"""The Compare page: bots play the game without the house rules and with them."""

from __future__ import annotations

import asyncio
import json
from typing import Any

from fastapi.responses import HTMLResponse
from nicegui import ui

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.compare import tasks
from hulldown.frontends.web.compare.views import SampleGame, show_result, was_played
from hulldown.frontends.web.shared.frame import (
    FIELD,
    Latest,
    asset,
    frame,
    in_worker,
    page,
    panel,
    picker,
    remark,
    show_problems,
    spoken,
)
from hulldown.frontends.web.shared.selection import Selection

_KIND = "comparison"  # of draft: each visitor's last result, so that it outlasts a restart
_GAMES = {100: "100, a glance", 1000: "1,000, to 4 points", 5000: "5,000, to 2 points", 20000: "20,000, to 1 point"}
_GLANCE = 0.25  # seconds between looks at a job

Record = dict[str, Any]


def register(service: Service) -> None:
    running: dict[str, _Run] = {}  # by visitor

    @page("/compare")
    async def compare() -> None:
        await _Bench(await Selection.open(service), running).build()

    @page("/compare/report")
    async def report() -> HTMLResponse | None:
        if record := await asyncio.to_thread(_recall, await Selection.open(service)):
            return HTMLResponse(record["report"])
        with frame("Compare", "There is no report yet. Run a comparison first."):
            return None


def _recall(selection: Selection) -> Record | None:
    kept = selection.service.store.draft(_KIND, selection.visitor)
    return dict(json.loads(kept.text)) if kept else None


class _Run:
    """Sees a comparison through and stores its result, whether or not a page is open to watch."""

    def __init__(self, selection: Selection, games: int, bots: list[str]) -> None:
        self.service, self.visitor = selection.service, selection.visitor
        self.job: Job | None = None
        self.stopped = False
        self.problems: tuple[hulldown.Problem, ...] = ()
        self.task = asyncio.create_task(self._see_through(selection, games, bots))

    @property
    def result(self) -> Record | None:
        """None unless both sets of rules were played."""
        result = self.job.result if self.job else None
        return result if result and any(map(was_played, result["results"])) else None

    async def _see_through(self, selection: Selection, games: int, bots: list[str]) -> None:
        try:
            setup = await asyncio.to_thread(selection.setup)
            self.job = job = await asyncio.to_thread(self.service.jobs.compare, setup, games, bots)
            while not job.finished:
                await asyncio.sleep(_GLANCE)
                if self.stopped:
                    await asyncio.to_thread(self.service.jobs.cancel, job.id)
            self.problems = tuple(job.problems)
            if self.result:
                sample = await self._sample(setup, bots[:1] if self.stopped else bots)
                record = {"result": job.result, "report": job.report, "sample": sample}
                await asyncio.to_thread(self._keep, record)
        except hulldown.RulesError as fault:
            self.problems = tuple(fault.problems)

    async def _sample(self, setup: Setup, bots: list[str]) -> str | None:
        """If the last bot is too slow to play one in time, an earlier one does."""
        for bot in reversed(bots):
            try:
                return await in_worker(self.service, tasks.sample_game, setup, bot)
            except Refused:
                continue
        return None

    def _keep(self, record: Record) -> None:
        self.service.store.delete_draft(_KIND, self.visitor)  # reports are too large to keep every version
        self.service.store.put_draft(_KIND, self.visitor, json.dumps(record))


class _Bench:
    def __init__(self, selection: Selection, running: dict[str, _Run]) -> None:
        self.selection, self.running = selection, running

    async def build(self) -> None:
        bots = await asyncio.to_thread(hulldown.bots)
        games, chosen = self.selection.notes.get("compare", (1000, bots[:2]))
        with frame(
            "Compare", "Bots play the game without your house rules and with them, to see if the balance moves."
        ):
            ui.add_css(asset("shared/desk.css") + asset("match/match.css"))
            self.watch = Latest(self._watch)
            with panel():
                await picker(self.selection, self._ready)
                with ui.element().classes("hd-picker"):
                    self.games = ui.select(_GAMES, label="Games each way", value=games).props(FIELD)
                    self.bots = ui.select({bot: spoken(bot) for bot in bots}, label="Bots", multiple=True)
                    self.bots.props(FIELD).set_value([bot for bot in chosen if bot in bots])
                    self.go = ui.button("Run the comparison", icon="play_arrow", on_click=self._start)
                    self.halt = ui.button("Stop", icon="stop", color="negative", on_click=self._stop)
                self.bar = ui.linear_progress(show_value=False, size="10px").props("rounded")
                self.status = ui.label().classes("hd-muted").props("role=status")
            self.faults = ui.element().classes("hd-problems")
            self.results = ui.element().classes("hd-stack")
            self.bots.on_value_change(self._ready)
            self._ready()
            self.watch()

    @property
    def run(self) -> _Run | None:
        run = self.running.get(self.selection.visitor)
        return run if run and not run.task.done() else None

    def _ready(self) -> None:
        run, job = self.run, self.run and self.run.job
        self.go.visible, self.halt.visible, self.bar.visible = not run, bool(run), bool(run)
        self.go.enabled = bool(self.selection.packs and self.bots.value)
        self.halt.enabled = not (run and run.stopped)
        self.bar.value = job.done / job.total if job and job.total else 0
        if not run:
            lacking = "at least one bot" if self.selection.packs else "some house rules, or write your own"
            self.status.text = "" if self.go.enabled else f"Pick {lacking}."
        elif run.stopped or (job and job.finished):
            self.status.text = "Adding up the games so far" if run.stopped else "Playing a sample game"
        elif job and job.total:
            self.status.text = f"{job.done:,} of {job.total:,} games played"
        else:
            self.status.text = "Waiting for another comparison" if job and job.status == "waiting" else "Setting up"
        self.status.visible = bool(self.status.text)

    async def _start(self) -> None:
        if not self.run:
            bots = [bot for bot in self.bots.options if bot in self.bots.value]
            self.running[self.selection.visitor] = _Run(self.selection, self.games.value, bots)
            self.selection.notes["compare"] = [self.games.value, bots]
            self.watch()
            await self.selection.keep()

    def _stop(self) -> None:
        if self.run:
            self.run.stopped = True

    async def _watch(self) -> None:
        run = self.running.get(self.selection.visitor)
        if self.run:
            self.faults.clear()
            self.results.clear()
        while self.run and not self.results.is_deleted:
            self._ready()
            await asyncio.sleep(_GLANCE)
        record = await asyncio.to_thread(_recall, self.selection)
        if self.results.is_deleted:
            return
        self._ready()
        if run and run.task.done() and self.running.get(self.selection.visitor) is run:
            del self.running[self.selection.visitor]
        with self.faults.clear():
            show_problems(run.problems if run else ())
            if run and not run.result:
                earlier = " Below is the last one that finished." if record else ""
                fate = "was stopped before it had any results" if run.stopped else "could not be run"
                remark(f"The comparison {fate}.{earlier}", "warning")
        if record:
            with self.results.clear():
                show_result(record["result"], record["report"])
                if record["sample"]:
                    await SampleGame(record["sample"]).build()
