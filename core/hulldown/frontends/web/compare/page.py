"""The Compare page: bots play the game without the house rules and with them."""

from __future__ import annotations

import asyncio
import json
import math
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi.responses import HTMLResponse
from nicegui import ui

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.compare import tasks
from hulldown.frontends.web.compare.views import Answer, SampleGame, was_played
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
from hulldown.publish.report import lead

_KIND = "comparison"  # of draft: each visitor's last result, so that it outlasts a restart
_UNTIL_SHARP = 0
_GAMES = {_UNTIL_SHARP: "To 2 points", 100: "100, a glance", 1000: "1,000", 5000: "5,000", 20000: "20,000"}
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
        self.grounds: Record | None = None
        self.stopped = False
        self.problems: tuple[hulldown.Problem, ...] = ()
        self.task = asyncio.create_task(self._see_through(selection, games, bots))

    @property
    def result(self) -> Record | None:
        """None unless both sets of rules were played."""
        return self.so_far if self.job and self.job.result else None

    @property
    def so_far(self) -> Record | None:
        result = (self.job.result or self.job.so_far) if self.job else None
        return result if result and any(map(was_played, result["results"])) else None

    async def _see_through(self, selection: Selection, games: int, bots: list[str]) -> None:
        try:
            setup = await asyncio.to_thread(selection.setup)
            seconds = math.inf if games == _UNTIL_SHARP else None
            begin = partial(self.service.jobs.compare, setup, games or None, bots, seconds=seconds, sample=True)
            self.job = job = await asyncio.to_thread(begin)
            drawn = asyncio.create_task(self._draw_grounds(setup))
            while not job.finished:
                await asyncio.sleep(_GLANCE)
                if self.stopped:
                    await asyncio.to_thread(self.service.jobs.cancel, job.id)
            self.problems = tuple(job.problems)
            await drawn
            if self.result:
                record = {"result": job.result, "report": job.report, "sample": job.sample, "grounds": self.grounds}
                await asyncio.to_thread(self._keep, record)
        except hulldown.RulesError as fault:
            self.problems = tuple(fault.problems)

    async def _draw_grounds(self, setup: Setup) -> None:
        """Whatever is wrong with the rules, the comparison itself will say."""
        with suppress(Refused, hulldown.RulesError):
            self.grounds = await in_worker(self.service, tasks.grounds, setup)

    def _keep(self, record: Record) -> None:
        self.service.store.delete_draft(_KIND, self.visitor)  # reports are too large to keep every version
        self.service.store.put_draft(_KIND, self.visitor, json.dumps(record))


class _Bench:
    def __init__(self, selection: Selection, running: dict[str, _Run]) -> None:
        self.selection, self.running = selection, running

    async def build(self) -> None:
        bots = await asyncio.to_thread(hulldown.bots)
        games, chosen = self.selection.notes.get("compare", (_UNTIL_SHARP, ["learner"]))
        with frame("Compare", "Bots play the game without your house rules and with them, to see what changes."):
            ui.add_css(
                asset("shared/desk.css") + asset("match/match.css") + asset("compare/compare.css") + lead.style()
            )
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
        answer = None
        while (going := self.run) and not self.results.is_deleted:
            self._ready()
            if so_far := going.so_far:
                with self.results:
                    answer = answer or Answer()
                answer.show(so_far, going.grounds)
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
        with self.results.clear():
            if record:
                answer = Answer()
                answer.show(record["result"], record.get("grounds"))
                answer.conclude(record["result"], record["report"])
                if record["sample"]:
                    await SampleGame(record["sample"]).build()
