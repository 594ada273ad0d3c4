"""Sees comparisons through to their owners' shelves, whether or not a page is watching, and across a restart."""

from __future__ import annotations

import asyncio
import json
import math
import time
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

import hulldown
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup, Source
from hulldown.frontends.service.shelves.references import COMPARISON
from hulldown.frontends.service.shelves.shelf import File, Shelf, files_where
from hulldown.frontends.web.compare import tasks
from hulldown.frontends.web.compare.views import was_played
from hulldown.frontends.web.shared.frame import in_worker
from hulldown.frontends.web.shared.selection import Selection, in_words
from hulldown.frontends.web.shared.setups import as_for_a_command, mustered, sides_in_play

UNTIL_SHARP = 0  # games
GLANCE = 0.25  # seconds between looks at a job
_PATIENCE = 2  # seconds that a stopped run may take to add up, before the answer so far stands in for that

Record = dict[str, Any]  # a comparison's file: its `made_from`, and its `request` until it has a `result` or `problems`


def _written(setup: Setup) -> Record:
    def plain(source: Source | None) -> object:
        return [source.file, source.text] if isinstance(source, hulldown.Text) else source

    sources = {"rules": plain(setup.rules), "packs": list(map(plain, setup.packs)), "scenario": plain(setup.scenario)}
    return sources | {"options": dict(setup.options), "armies": {side: plain(it) for side, it in setup.armies}}


def _read(written: Record) -> Setup:
    def source(plain: Any) -> Any:
        return hulldown.Text(*plain) if isinstance(plain, list) else plain

    packs, armies = map(source, written["packs"]), ((side, source(it)) for side, it in written["armies"].items())
    options = written["options"].items()
    return Setup(source(written["rules"]), tuple(packs), tuple(options), source(written["scenario"]), tuple(armies))


def files_for_command(service: Service, shelf: Shelf, key: str) -> list[hulldown.Text]:
    """The texts that are not shipped, as they were when a comparison was asked for. A copy has none. This blocks."""
    if request := json.loads(shelf.versions(key)[-1].text).get("request"):
        with suppress(hulldown.RulesError):
            setup = as_for_a_command(service, _read(request["setup"]))
            sources = setup.rules, *setup.packs, setup.scenario, *dict(setup.armies).values()
            return [source for source in dict.fromkeys(sources) if isinstance(source, hulldown.Text)]
    return []


class Run:
    """It is `settled` once its file has something to show. A stopped one may add its report a little later."""

    def __init__(self, service: Service, file: File) -> None:
        self.service, self.key, self.record = service, file.id, dict(json.loads(file.text))
        self.job: Job | None = None
        self.grounds: Record | None = None
        self.stopped = 0.0  # when
        self.settled = False
        self.task = asyncio.create_task(self._see_through(self.record.pop("request")))

    def stop(self) -> None:
        self.stopped = self.stopped or time.monotonic()

    @property
    def so_far(self) -> Record | None:
        """None unless both sets of rules have been played."""
        result = (self.job.result or self.job.so_far) if self.job else None
        return result if result and any(map(was_played, result["results"])) else None

    async def _see_through(self, request: Record) -> None:
        try:
            asked = _read(request["setup"])
            setup = await asyncio.to_thread(mustered, self.service, asked)
            asked = await asyncio.to_thread(as_for_a_command, self.service, asked)
            seconds = math.inf if (games := request["games"]) == UNTIL_SHARP else None
            begin = partial(self.service.jobs.compare, asked, games or None, request["bots"], seconds=seconds)
            self.job = job = await asyncio.to_thread(begin, sample=True)
            drawn = asyncio.create_task(self._draw_grounds(setup))
            await self._wait_for(job)
            await drawn
            found = {"result": self.so_far, "report": job.report, "sample": job.sample} if self.so_far else {}
            problems = job.problems
        except hulldown.RulesError as fault:
            found, problems = {}, fault.problems
        if not self.service.stopping.is_set():  # or else the next server takes it up
            await self._keep(found | {"problems": list(map(asdict, problems))})

    async def _wait_for(self, job: Job) -> None:
        cancelling = None
        while not job.finished:
            await asyncio.sleep(GLANCE)
            if self.stopped:
                cancelling = cancelling or asyncio.create_task(asyncio.to_thread(self.service.jobs.cancel, job.id))
                if not self.settled and time.monotonic() > self.stopped + _PATIENCE:  # a slow bot is in mid-game
                    await self._keep({"result": self.so_far})

    async def _draw_grounds(self, setup: Setup) -> None:
        """Whatever is wrong with the rules, the comparison itself will say."""
        with suppress(hulldown.RulesError):
            self.grounds = await in_worker(self.service, tasks.grounds, setup)

    async def _keep(self, found: Record) -> None:
        def keep() -> None:
            (file,) = files_where(self.service.store, "id = ?", self.key)
            Shelf(self.service.store, member=file.owner).revise(file.id, json.dumps(self.record))

        self.record |= found | {"grounds": self.grounds, "stopped": bool(self.stopped)}
        try:
            await asyncio.to_thread(keep)
        finally:
            self.settled = True


class Runs:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._runs: dict[str, Run] = {}

    def going(self, key: str) -> Run | None:
        return run if (run := self._runs.get(key)) and not run.settled else None

    async def start(self, selection: Selection, games: int, bots: list[str]) -> File:
        """Raises RulesError."""

        def add() -> File:
            sides_in_play(self._service, setup := selection.unmustered())  # what cannot start is not kept
            request = {"setup": _written(setup), "games": games, "bots": bots}
            record: Record = {"request": request, "made_from": selection.made_from()}
            title = f"{in_words(record['made_from'])}, by {' and '.join(bots)} bots"
            return selection.shelf.add(COMPARISON, "comparison", json.dumps(record), title)

        self._begin(file := await asyncio.to_thread(add))
        return file

    async def resume(self) -> None:
        """Those that the last server did not finish begin again, the oldest first."""
        unfinished = "kind = ? AND NOT deleted AND json_extract(text, '$.request') IS NOT NULL"
        for file in reversed(await asyncio.to_thread(files_where, self._service.store, unfinished, COMPARISON)):
            self._begin(file)

    def _begin(self, file: File) -> None:
        self._runs[file.id] = run = Run(self._service, file)
        run.task.add_done_callback(lambda _: self._runs.pop(file.id))
