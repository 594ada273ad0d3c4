"""Shares the games of some series among workers, and adds up what comes back."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Protocol

from hulldown.analysis.bots.arena import GLANCE
from hulldown.analysis.bots.learning import Progress
from hulldown.analysis.bots.players import whole_number
from hulldown.analysis.simulation.cores import Cores, core_count
from hulldown.analysis.simulation.series import Series, Tally

MOST_GAMES = 10**12
MOST_JOBS = 1024
_LARGEST_BATCH = 1 << 20  # its sums must fit 64 bits


class BatchRunner(Protocol):
    batch_seconds: float  # long enough that handing a batch over costs little

    def count(self) -> int: ...

    def submit(self, series: Series, first: int, games: int) -> Future[Tally]: ...

    def result(self, batch: Future[Tally]) -> Tally: ...

    def close(self) -> None: ...


@dataclass
class _Account:
    """How far a series has got."""

    series: Series
    sent: int = 0
    tally: Tally = field(default_factory=Tally)

    def next_batch(self, games: int, runner: BatchRunner) -> int:
        """Batches start at one game, and grow until they take the time that suits the workers."""
        done = self.tally.games
        timely = int(runner.batch_seconds * done / max(self.tally.seconds, 1e-6))
        fair = -(-(games - self.sent) // runner.count())
        return max(1, min(timely, 16 * done, fair, _LARGEST_BATCH))


def play_out(
    all_series: Sequence[Series],
    games: int,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress | None,
    stop: threading.Event | None,
) -> list[Tally]:
    """A tally of `games` games for each series, or of its first so many if `stop` is set.

    The series advance together. Batches are counted in the order in which they were sent, so a fault that is raised
    is that of the first faulty game of a series, and a run that is stopped can be repeated.
    """
    accounts = [_Account(series) for series in all_series]
    under_way: deque[tuple[_Account, Future[Tally]]] = deque()
    report = progress or (lambda done, total: None)
    report(0, games * len(accounts))
    with closing(hire(all_series, jobs, scheduler)) as runner:
        began = time.perf_counter()
        while not (stop and stop.is_set()):
            behind = min(accounts, key=lambda each: each.sent)
            if behind.sent < games and len(under_way) < 4 * runner.count():
                size = behind.next_batch(games, runner)
                under_way.append((behind, runner.submit(behind.series, behind.sent, size)))
                behind.sent += size
            elif not under_way:
                break
            elif wait([under_way[0][1]], GLANCE).done:
                owner, batch = under_way.popleft()
                owner.tally += runner.result(batch)
                report(sum(each.tally.games for each in accounts), games * len(accounts))
        elapsed = time.perf_counter() - began
    worked = sum(each.tally.seconds for each in accounts) or 1.0
    return [replace(each.tally, seconds=elapsed * each.tally.seconds / worked) for each in accounts]


def job_count(jobs: int | None) -> int:
    return core_count() if jobs is None else whole_number("the number of jobs", jobs, MOST_JOBS)


def hire(all_series: Sequence[Series], jobs: int | None, scheduler: str | None) -> BatchRunner:
    jobs = job_count(jobs)
    if scheduler is not None:
        from hulldown.analysis.simulation.cluster import Cluster

        return Cluster(scheduler)
    return Cores(jobs, all_series)
