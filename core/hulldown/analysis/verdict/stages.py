"""Plays a comparison in stages, each of which spends its games where the answer is least sure.

A stage has a *size*: it aims for the precision of that many unrelated games before and after. Its games depend only on
the stages before it, and never on the clock. So however a run is cut short, its last size is enough to repeat it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from functools import reduce
from math import ceil, sqrt
from operator import add
from time import perf_counter

from hulldown.analysis.bots.arena import GLANCE
from hulldown.analysis.simulation.batches import BatchRunner
from hulldown.analysis.simulation.estimates import Z
from hulldown.analysis.simulation.series import Series, Tally
from hulldown.analysis.verdict.pairs import Pairs, share_of
from hulldown.analysis.verdict.restricted import Restriction

SHARP = 0.02  # an open-ended run stops when wins are measured to within this
FEWEST_GAMES = 1200  # and when it has played these, for the sake of the other figures
LAST_SIZE = 25_000  # or at this, which is enough however the games fall
_FIRST_GAMES = 150  # are played before any are spared, since it takes so many to see what changes at the table
_GROWTH = 0.08  # a run that is cut short loses about half of this
_LARGEST_STEP = 50_000  # games; their rows are held until the stage is whole
_CLEAR = 3.0  # standard errors by which a choice must pay, for planning to take it as settled


@dataclass
class Subject:
    """One kind of bot at one value of a swept option."""

    bots: str
    option: dict[str, str]
    pairs: Pairs
    restrictions: list[Restriction]


@dataclass
class _Stage:
    size: int
    batches: dict[Series, list[Future[Tally]]] = field(default_factory=dict)

    def unfinished(self) -> list[Future[Tally]]:
        return [batch for batches in self.batches.values() for batch in batches if not batch.done()]


def margin_of(pairs: Pairs) -> float:
    """How closely the change in wins is measured, for whoever's is least sure."""
    outcomes = pairs.outcomes()
    wins = [share_of(outcomes, lambda game: game.first in game.winners)]
    for seat in range(1, len(pairs.new.prepared.sides) + 1):
        wins.append(share_of(outcomes, lambda game, seat=seat: seat in game.winners))  # type: ignore[misc]
    return max(difference.change.margin for difference in wins)


class Stages:
    """With `games`, each subject plays that many before and after. Without, it goes on until the answer is sharp.

    `last` is the size at which to end in any case.
    """

    def __init__(self, subjects: Sequence[Subject], games: int | None, last: int | None = None) -> None:
        self.subjects, self.size, self.finished = subjects, 0, False
        self._games, self._last = games, games or LAST_SIZE
        if last is not None:
            self._last = min(self._last, last)
        self._main = list(dict.fromkeys(series for each in subjects for series in (each.pairs.old, each.pairs.new)))
        self._restrictions = [restriction for subject in subjects for restriction in subject.restrictions]
        self._trials = {deals.series: deals for each in self._restrictions for deals in each.deals.values()}
        self._tallies = {series: Tally() for series in self.all_series}
        self._sent = dict.fromkeys(self._tallies, 0)
        self._planned, self._elapsed = 0, 0.0

    @property
    def all_series(self) -> list[Series]:
        return [*self._main, *self._trials]

    @property
    def sharp(self) -> bool:
        """Whether it has done all that was asked of it."""
        if self._games:
            return self.size >= self._games
        return self.size >= LAST_SIZE or (self.subjects[0].pairs.games >= FEWEST_GAMES and self._margin() <= SHARP)

    def tally(self, series: Series) -> Tally:
        """Its `seconds` are its share of the time that has passed."""
        worked = sum(tally.seconds for tally in self._tallies.values()) or 1.0
        return replace(self._tallies[series], seconds=self._elapsed * self._tallies[series].seconds / worked)

    def progress(self) -> tuple[int, int]:
        """Games before and after: those played, and all that look like being needed."""
        done = self.subjects[0].pairs.games
        needed = self._games or max(FEWEST_GAMES, done, ceil(done * (min(self._margin(), 0.2) / SHARP) ** 2))
        return done * len(self._main), (done if self.sharp else needed) * len(self._main)

    def play(self, runner: BatchRunner, halted: Callable[[], bool]) -> Iterator[None]:
        """Yields as each stage is taken in. One stage is planned ahead, so that no worker waits for the slowest."""
        began, under_way = perf_counter(), deque[_Stage]()
        while self.size < self._last and not self.sharp:
            while self._planned < self._last and len(under_way) < 2 and not halted():
                under_way.append(self._send(runner))
            while not halted() and (unfinished := under_way[0].unfinished()):
                wait(unfinished, GLANCE)
            if halted():
                return
            self._take_in(under_way.popleft(), runner)
            self._elapsed = perf_counter() - began
            yield
        self.finished = True

    def _margin(self) -> float:
        gains = [restriction.weigh(_CLEAR).gain.margin for restriction in self._restrictions]
        return max([margin_of(subject.pairs) for subject in self.subjects] + gains)

    def _next_size(self, runner: BatchRunner) -> int:
        if self._games and not self._trials:  # nothing is left to plan, so a stage can be whatever suits the workers
            seconds = sum(tally.seconds for tally in self._tallies.values())
            step = min(int(2 * runner.count() * runner.batch_seconds * self.size / max(seconds, 1e-6)), 16 * self.size)
            step = max(step, runner.count() // len(self._main))
        else:
            step = max(min(self._planned // 2, 16), int(self._planned * _GROWTH))
        return min(self._planned + max(1, min(step, _LARGEST_STEP)), self._last)

    def _wanted(self, size: int) -> dict[Series, int]:
        """How many games each series should have had by the end of a stage."""
        aim = max(Z * sqrt(0.5 / size), 0.97 * SHARP)
        games = size
        if not self._games:
            played = self.subjects[0].pairs.games
            needed = ceil(played * (max(margin_of(subject.pairs) for subject in self.subjects) / aim) ** 2)
            games = max(min(needed, 2 * played, 2 * size), min(size, _FIRST_GAMES), min(size // 3, FEWEST_GAMES))
        wanted = dict.fromkeys(self._main, games)
        least = min(ceil(size / 4), 24) + min(size // 32, 150)
        for each in self._restrictions:
            for manner, deals in each.wanted(each.weigh(_CLEAR), aim, least).items():
                wanted[each.deals[manner].series] = min(deals, size) * each.sides
        return wanted

    def _send(self, runner: BatchRunner) -> _Stage:
        stage = _Stage(self._next_size(runner))
        for series, games in self._wanted(stage.size).items():
            if (first := self._sent[series]) < games:
                known = self._tallies[series]
                timely = int(runner.batch_seconds * known.games / max(known.seconds, 1e-6))
                batch = max(1, min(timely, 2 * (games - first) // runner.count()))
                starts = range(first, games, batch)
                stage.batches[series] = [runner.submit(series, at, min(batch, games - at)) for at in starts]
                self._sent[series] = games
        self._planned = stage.size
        return stage

    def _take_in(self, stage: _Stage, runner: BatchRunner) -> None:
        played = {series: reduce(add, map(runner.result, batches)) for series, batches in stage.batches.items()}
        for series, tally in played.items():
            self._tallies[series] += replace(tally, rows=[])
            if deals := self._trials.get(series):
                deals.add(tally)
        for pairs in (subject.pairs for subject in self.subjects):
            if pairs.old in played:
                pairs.add(played[pairs.old], played[pairs.new])
        self.size = stage.size
