"""Comparisons and questions that run in the background, one at a time. They last as long as the server does."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import hulldown
from hulldown.frontends.service import tasks, wire
from hulldown.frontends.service.faults import Refused, bare, too_much_work
from hulldown.frontends.service.limits import Limits
from hulldown.frontends.service.matches.registry import must_be_bot
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.workers import GRACE, WorkerPool


@dataclass
class Job:
    """`status` goes from waiting to running, and then to done, failed or cancelled. Its id is its only key.

    One that was cancelled or ran out of time has the `result` of the games so far, if there were any. While it runs,
    `so_far` is the answer as it stands, and `done` and `total` count rounds or games, by its `stage`.
    """

    id: str
    status: str = "waiting"
    stage: str = "playing"  # or learning
    done: int = 0
    total: int = 0
    so_far: wire.Json | None = None
    result: wire.Json | None = None
    report: str | None = None
    sample: str | None = None  # the save of one game, if that was asked for
    table: str | None = None  # matchups, as CSV
    problems: Sequence[hulldown.Problem] = ()
    cancelled: bool = False
    stop: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)

    @property
    def finished(self) -> bool:
        return self.status not in ("waiting", "running")

    def advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total

    def hear(self, news: wire.Json) -> None:
        self.stage, self.so_far = news.get("stage", self.stage), bare(news.get("so_far")) or self.so_far

    def to_json(self) -> wire.Json:
        told = {key: getattr(self, key) for key in ("id", "status", "stage", "done", "total", "so_far", "result")}
        return told | {"problems": wire.problems(self.problems)}


class Jobs:
    """Safe to share among threads."""

    def __init__(self, workers: WorkerPool, limits: Limits) -> None:
        self._workers, self._limits = workers, limits
        self._runner = WorkerPool(1, limits.job_seconds + GRACE, 0)
        self._queue = ThreadPoolExecutor(1, "jobs")
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def compare(
        self,
        setup: Setup,
        games: int | None = None,
        bots: Sequence[str] = (),
        seed: int = 0,
        seconds: float | None = None,
        repeat: str | None = None,
        sample: bool = False,
    ) -> Job:
        """Hold the rules without their packs against the rules with them. Faulty rules are refused at once."""
        for bot in bots:
            must_be_bot(bot)
        if not setup.packs:
            raise Refused(422, "no-pack", "there is nothing to compare", "give at least one pack")
        self._workers.run(tasks.try_setup, setup)
        self._workers.run(tasks.try_setup, replace(setup, packs=(), options=()))
        return self.start(tasks.compare, setup, games, tuple(bots), seed, seconds, repeat, sample)

    def start(self, task: Callable[..., wire.Json], *arguments: object) -> Job:
        """The task is run in a worker. It gives the job's `result`, and any of its `report`, `sample` and `table`."""
        with self._lock:
            finished = [key for key, job in self._jobs.items() if job.finished]
            if len(self._jobs) - len(finished) >= self._limits.waiting_jobs:
                raise Refused(429, "busy", "too many jobs are waiting", "cancel one, or wait for one to finish")
            for key in finished[: -self._limits.kept_jobs]:
                del self._jobs[key]
            job = Job(secrets.token_hex(16))
            self._jobs[job.id] = job
        self._queue.submit(self._run, job, task, *arguments)
        return job

    def get(self, key: str) -> Job:
        if job := self._jobs.get(key):
            return job
        raise Refused(404, "unknown-job", "there is no such job", "jobs do not outlast the server: start it again")

    def cancel(self, key: str) -> Job:
        """Waits for the results so far. A job that has finished stays as it is."""
        job = self.get(key)
        job.cancelled = True
        job.stop.set()
        if job.status == "running":
            job.over.wait(2 * GRACE)
        self._become(job, "cancelled")
        return job

    def _become(self, job: Job, status: str, **findings: object) -> bool:
        with self._lock:
            if job.finished:
                return False
            vars(job).update(findings, status=status)
            if job.finished:
                job.so_far = None
                job.over.set()
            return True

    def _run(self, job: Job, task: Callable[..., wire.Json], *arguments: object) -> None:
        if not self._become(job, "running"):
            return
        clock = threading.Timer(self._limits.job_seconds, job.stop.set)
        clock.daemon = True
        clock.start()
        try:
            found = self._runner.run(task, *arguments, progress=job.advance, stop=job.stop, watch=job.hear)
            found["result"] = bare(found["result"])
            if found["result"].get("interrupted"):
                self._cut_short(job, **found)
            self._become(job, "done", **found)
        except hulldown.RulesError as fault:
            if job.stop.is_set():
                self._cut_short(job)
            self._become(job, "failed", problems=fault.problems)
        finally:
            clock.cancel()
            self._become(job, "failed")

    def _cut_short(self, job: Job, **findings: object) -> None:
        if job.cancelled:
            self._become(job, "cancelled", **findings)
        else:
            self._become(job, "failed", problems=too_much_work(self._limits.job_seconds).problems, **findings)

    def close(self) -> None:
        self._runner.close()
        self._queue.shutdown(cancel_futures=True)
