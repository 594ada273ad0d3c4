"""A course of practice in one game: what is to be learnt, for how long, and the playing of its rounds."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from hulldown.analysis.bots.arena import GLANCE, Interrupter, arena_for, fresh_machine
from hulldown.analysis.bots.lessons import Lessons, packed, rearranged
from hulldown.compiler.cues import WeightNames
from hulldown.compiler.ir.program import Machine
from hulldown.kernel.learner import scales
from hulldown.play.prepared import Prepared

PUPILS = 2  # who practise apart and pool their weights after each round; never more, or the result would vary
TRIES_A_GAME = 900  # about how many choices the learner tries in one game

_GAME_ROUNDS, _PACK_ROUNDS = 48, 8
_GAME_PACE, _PACK_PACE = 0.012, 0.03  # nats
_FEWEST_GAMES, _MOST_GAMES = 4000, 14_000
_MOST_DECISIONS = 2_500_000
_PACK_DECISIONS = 40_000
_PACK_GAMES = 1600
_USUAL_SHARE = 0.25  # of random games; if so many end in new ways, the old lessons are in doubt

# Before any practice: win if you can, and otherwise go by the critic and the score.
_INSTINCTS = {
    ("sides", "score "): 0.5,
    ("any try", "try wins"): 8.0,
    ("any try", "try worth"): 1.0,
    ("any try", "try score"): 1.0,
}


class Pupil(NamedTuple):
    """What one keeps from round to round besides the weights: the arrays of these names in `kernel.learner`."""

    squared_gradients: list[int]
    practice: list[int]


class Course:
    """From nothing, or from the lessons of other rules. It holds the weights as they stand after `done` rounds.

    Rules that end as before keep every old weight, and learn only what they add. So two sets of rules are played alike
    wherever they are alike, and a comparison does not mistake the luck of learning for the effect of a rule.
    """

    def __init__(self, prepared: Prepared, start: Lessons | None, survey: Sequence[int]) -> None:
        self.prepared, self.start = prepared, start
        self.names = names = weight_names(prepared)
        self.met = _met_in(prepared)
        endings = _endings(prepared, survey)
        self.endings = tuple(sorted({*endings, *(start.endings if start else ())}))
        decisions, turns, lead = (max(1, total // scales.SURVEY_GAMES) for total in survey[: scales.SURVEY_ENDINGS])
        self.habits: tuple[int, ...] = (max(2, min(TRIES_A_GAME // decisions, scales.WIDEST)), lead)
        self.done, self.rounds, self.pace = 0, _GAME_ROUNDS, _GAME_PACE
        size = len(names.rows) * len(names.columns)
        games = min(max(_FEWEST_GAMES, min(size * 2 // 3, _MOST_GAMES)), _MOST_DECISIONS // decisions)
        squares = [0] * size
        if not start:
            self.weights = [round(scales.NAT * _INSTINCTS.get(name, 0)) for name in _each_name(names)]
        else:
            self.weights = rearranged(start.weights, start.names, names).tolist()
            strange = sum(count for ending, count in endings.items() if ending not in start.endings)
            if strange >= _USUAL_SHARE * scales.SURVEY_GAMES or self.met[0] != start.met[0]:
                self.rounds, games = self.rounds // 4, games // 4
            else:
                self.habits, self.pace = start.habits, _PACK_PACE
                self.rounds = 0 if set(self.met) <= set(start.met) else _PACK_ROUNDS
                games = min(_PACK_GAMES, _PACK_DECISIONS // decisions)
                rows, columns = map(set, start.names)
                squares = [-(row in rows and column in columns) for row, column in _each_name(names)]
        self.games_a_round = max(1, games // (PUPILS * max(self.rounds, 1)))
        self.pupils = [Pupil(squares, [0, turns, 0, 0])] * PUPILS

    def lessons(self) -> Lessons:
        rounds = self.done + (self.start.rounds if self.start else 0)
        weights, complete = packed(self.weights), self.done == self.rounds
        return Lessons(self.names, weights, self.habits, self.met, self.endings, rounds, complete)

    def practise(self, until: int, jobs: int, stop: threading.Event | None, tell: Callable[[], None]) -> None:
        """Play rounds until so many are done. One that is stopped counts for nothing."""
        with ExitStack() as stack:
            machines = [stack.enter_context(_practice_machine(self.prepared)) for _ in self.pupils]
            call = stack.enter_context(_calls(jobs, stop))
            for machine, pupil in zip(machines, self.pupils, strict=True):
                machine.write("HABITS", 0, self.habits)
                machine.write("SQUARED_GRADIENTS", 0, pupil.squared_gradients)
                machine.write("PRACTICE", 0, pupil.practice)
            while self.done < until:
                pace = round(self.pace * scales.NAT * min(1, 2 * (self.rounds - self.done) / self.rounds))
                lessons = []
                for place, machine in enumerate(machines):
                    machine.write("WEIGHTS", 0, self.weights)
                    first = (self.done * PUPILS + place) * self.games_a_round
                    lessons.append((machine, "practise", first, self.games_a_round, pace))
                if not call(lessons):
                    return
                self._pool(machines)
                tell()

    def _pool(self, machines: Sequence[Machine]) -> None:
        size = len(self.weights)
        one, other = (machine.read("WEIGHTS", 0, size) for machine in machines)
        self.weights = [a + b >> 1 for a, b in zip(one, other, strict=True)]
        self.pupils = [
            Pupil(machine.read("SQUARED_GRADIENTS", 0, size), machine.read("PRACTICE", 0, scales.PRACTICE_SIZE))
            for machine in machines
        ]
        self.done += 1


def plan_course(prepared: Prepared, start: Lessons | None) -> Course:
    """A few random games show how long the game is, how far its score swings, and how it ends."""
    with _practice_machine(prepared) as machine, _calls(1, None) as call:
        call([(machine, "survey")])
        survey = machine.read("SURVEYED", 0, scales.SURVEY_ENDINGS + len(prepared.layout.endings) + 1)
    return Course(prepared, start, survey)


def weight_names(prepared: Prepared) -> WeightNames:
    names = arena_for(prepared.runtime, learning=True).compiled.weight_names
    assert names
    return names


def _each_name(names: WeightNames) -> Iterator[tuple[str, str]]:
    return ((row, column) for row in names.rows for column in names.columns)


def _met_in(prepared: Prepared) -> tuple[str, ...]:
    """The sides and the board come first."""
    layout, ruleset = prepared.layout, prepared.ruleset
    ground = f"{layout.sides} sides in {layout.teams} teams on {layout.table or layout.grid}"
    offers = (f"offer {offer.key or offer.name}" for offer in layout.offers)
    return (ground, *offers, *(f"type {kind.key}" for kind in ruleset.kinds))


def _endings(prepared: Prepared, survey: Sequence[int]) -> Counter[str]:
    """A victory that a pack has replaced is another ending, though it has the same title."""
    layers = {rule.name: rule.layer for rule in prepared.ruleset.rules if not rule.removed}
    titles = (f"{title} {layers.get(title, 0)}" for title in prepared.layout.endings)
    return +Counter(dict(zip(titles, survey[scales.SURVEY_ENDINGS + 1 :], strict=True)))


@contextmanager
def _practice_machine(prepared: Prepared) -> Iterator[Machine]:
    with fresh_machine(prepared.runtime, "wasm", lambda machine: None, learning=True) as machine:
        machine.write("PRACTICE_OPENING", 0, prepared.opening)
        yield machine


_Call = tuple[Machine, str, *tuple[int, ...]]


@contextmanager
def _calls(jobs: int, stop: threading.Event | None) -> Iterator[Callable[[Sequence[_Call]], bool]]:
    """A way to make calls side by side while hearing Ctrl-C. It says whether they ended before `stop` was set."""
    interrupter = Interrupter()

    def call(calls: Sequence[_Call]) -> bool:
        futures = [pool.submit(interrupter.call, *each) for each in calls]
        while wait(futures, GLANCE).not_done:
            if stop and stop.is_set():
                return False
        for future in futures:
            future.result()
        return True

    with ThreadPoolExecutor(jobs, "hulldown") as pool:
        try:
            yield call
        finally:
            interrupter.interrupt()
