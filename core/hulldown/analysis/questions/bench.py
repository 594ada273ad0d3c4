"""Plays the games that a search asks for."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hulldown.analysis.bots.learning import Progress, lessons_for
from hulldown.analysis.questions.search import Search
from hulldown.analysis.simulation.batches import job_count, play_out
from hulldown.analysis.simulation.deadline import Deadline
from hulldown.analysis.simulation.series import LEARNER, Series
from hulldown.documents.problems import either
from hulldown.documents.texts import Name, Text
from hulldown.kernel import tallies
from hulldown.play.api import Rules, configuration_of

Bout = tuple[Series, int]  # and the seat whose wins are counted

_FOR_LEARNING = 0.5  # of the time that is left
_FOR_RELEARNING = 0.1
_NEXT_DICE = 1_000_003  # each value meets the same dice in its first games, in its second lot, and so on


@dataclass(frozen=True)
class Terms:
    """How the games of one question are to be played."""

    scenario: Name | Text | None
    armies: Mapping[str, Name | Text] | None
    bots: Sequence[str] | None
    seed: int
    jobs: int | None
    engine: str
    budget: int | None
    scheduler: str | None
    seconds: float | None
    stop: threading.Event | None
    progress: Progress | None
    learning: Progress | None

    def series(self, rules: Rules) -> Series:
        bots = (LEARNER,) if self.bots is None else self.bots
        return Series.of(rules, self.scenario, bots, self.seed, self.engine, self.budget, self.armies)


class Bench:
    """`usual` is the game as it stands, which is what the learner learns. `most` games are expected in all."""

    def __init__(self, terms: Terms, usual: Series, most: int) -> None:
        self.terms, self.usual, self._most = terms, usual, most
        self.deadline = Deadline.after(terms.seconds, terms.stop)
        self._jobs = job_count(terms.jobs)
        self.games = self.unfinished = 0
        self._half_learnt = self._late = False

    def learn(self) -> None:
        self.usual = self._taught(self.usual, _FOR_LEARNING)

    def _taught(self, series: Series, part: float) -> Series:
        if not series.learns:
            return series
        with self.deadline.within(part * self.deadline.left).signal() as stop:
            lessons = lessons_for(series.prepared, self.usual.lessons, self._jobs, self.terms.learning, stop)
        self._half_learnt |= not lessons.complete
        return replace(series, lessons=lessons)

    def retaught(self, series: Series) -> Series:
        """For other options, which may make it another game."""
        same = series.prepared.options == self.usual.prepared.options
        return series if same else self._taught(series, _FOR_RELEARNING)

    def see_through(self, search: Search, bouts: Callable[[int], Sequence[Bout]], part: float = 1.0) -> None:
        """In no more than a `part` of the time that is left. The games at a value are shared among its bouts."""
        report, lots = self.terms.progress or (lambda done, total: None), dict[int, int]()
        deadline = self.deadline.within(part * self.deadline.left)
        with deadline.signal() as stop:
            for index, games in search.plan():
                if deadline.passed():
                    break
                lots[index] = lot = lots.get(index, -1) + 1
                record, (all_series, seats) = search.records[index], zip(*bouts(index), strict=True)
                ready = [replace(it, lessons=it.lessons or self.usual.lessons) for it in all_series]
                played = play_out(
                    [series.reseeded(lot * _NEXT_DICE) for series in ready],
                    -(-games // len(ready)),
                    self._jobs,
                    self.terms.scheduler,
                    lambda done, _: report(min(self.games + done, self._most), self._most),
                    stop,
                )
                for series, seat, tally in zip(ready, seats, played, strict=True):
                    wins = [tally.cell(tallies.WINS + n) for n, _ in enumerate(series.prepared.sides, 1)]
                    record.games, record.even = record.games + tally.games, 1 / len(wins)
                    record.wins, record.decided = record.wins + wins[seat - 1], record.decided + sum(wins)
                    self.games += tally.games
                    self.unfinished += tally.cell(tallies.CAPPED) + tally.cell(tallies.DEAD_ENDS)
        self._late |= not deadline.left

    @property
    def setting(self) -> str:
        series = self.usual
        rules, scenario = series.rules, Path(series.scenario.file).stem
        chosen = configuration_of(rules).chosen.items()
        parts = [" + ".join([rules.title, *rules.packs]), f"scenario {scenario}" if scenario else "the usual set-up"]
        parts += [f"{name}={value}" for name, value in chosen]
        for side, army in (self.terms.armies or {}).items():
            parts.append(f"{side} with {Path(army.file if isinstance(army, Text) else army).stem}")
        return f"{', '.join(parts)}. {self.games:,} games by {either(dict.fromkeys(series.bots), 'and')} bots."

    @property
    def warnings(self) -> list[str]:
        doubts = {
            "The run was stopped early. These are the results so far.": self.deadline.stopped,
            "Time ran out. More would narrow the intervals.": self._late,
            "The learner had not finished learning, and plays worse than it can.": self._half_learnt,
            f"{self.unfinished:,} of the games stuck or did not end, and are left out.": self.unfinished,
            "Random bots do not try to win, so players may find otherwise.": "random" in self.usual.bots,
        }
        return [doubt for doubt, holds in doubts.items() if holds]

    def to_json(self) -> dict[str, Any]:
        series = self.usual
        return {
            "game": series.rules.name,
            "packs": list(series.rules.packs),
            "scenario": Path(series.scenario.file).stem or None,
            "bots": dict(zip(series.prepared.sides, series.bots, strict=True)),
            "seed": series.seed,
            "games": self.games,
            "setting": self.setting,
            "interrupted": self.deadline.stopped,
        }
