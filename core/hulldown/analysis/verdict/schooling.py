"""The learner's lessons for a comparison. The new rules' start from the old, so that they differ by the rule alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hulldown.analysis.bots.learning import Progress, lessons_for
from hulldown.analysis.bots.lessons import Lessons
from hulldown.analysis.simulation.deadline import Deadline
from hulldown.analysis.simulation.series import Series
from hulldown.documents.problems import Span, refusal
from hulldown.play.api import Rules

# Of the time that is left. The rest is for playing, and a learning that is cut short is taken up again next time.
_FOR_THE_GAME = 0.6
_FOR_THE_PACKS = 0.2


class School:
    """With `rounds`, it stops each learning where an earlier run did."""

    def __init__(self, jobs: int | None, progress: Progress | None, rounds: Sequence[int] = ()) -> None:
        self._jobs, self._progress, self._rounds = jobs, progress, rounds
        self._learnt: dict[Rules, Lessons] = {}

    @property
    def cut_short(self) -> tuple[int, ...]:
        """The rounds of each learning, or none if all are complete."""
        lessons = self._learnt.values()
        return () if all(each.complete for each in lessons) else tuple(each.rounds for each in lessons)

    def teach(
        self, pairs: Sequence[tuple[Series, Series]], deadline: Deadline, latest: Deadline
    ) -> list[tuple[Series, Series]]:
        """The series before and after, with lessons where the learner plays. It takes a part of the time to `deadline`,
        and never goes past `latest`.
        """
        self._learnt = {}
        pupils = [pair for pair in pairs if pair[0].learns]
        if pupils:
            root = self._learn(pupils[0][0], None, latest.within(_FOR_THE_GAME * deadline.left))
            until = latest.within(_FOR_THE_PACKS * deadline.left)
            for old, new in pupils:
                self._learn(new, self._learn(old, root, until), until)
        if self._rounds and len(self._rounds) != len(self._learnt):
            hint = "give the same rules, sweep and bots as the run that printed it"
            raise refusal("bad-value", Span(), "the code to repeat is that of another comparison", hint)
        return [(self._taught(old), self._taught(new)) for old, new in pairs]

    def _taught(self, series: Series) -> Series:
        return replace(series, lessons=self._learnt[series.rules]) if series.learns else series

    def _learn(self, series: Series, start: Lessons | None, until: Deadline) -> Lessons:
        if series.rules not in self._learnt:
            rounds = next(iter(self._rounds[len(self._learnt) :]), None)
            with until.signal() as stop:
                lessons = lessons_for(series.prepared, start, self._jobs, self._progress, stop, rounds)
            self._learnt[series.rules] = lessons
        return self._learnt[series.rules]
