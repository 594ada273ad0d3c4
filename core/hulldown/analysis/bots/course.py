"""A course of practice in one game: what is to be learnt, for how long, and the playing of its rounds."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager
from itertools import compress
from typing import NamedTuple

from hulldown.analysis.bots import threads
from hulldown.analysis.bots.arena import GLANCE, Interrupter, arena_for, fresh_machine
from hulldown.analysis.bots.lessons import Lessons, Scope, packed, rearranged
from hulldown.compiler.cues import ONE_SIDED_CUES, TRACK_CUES, WeightNames
from hulldown.compiler.ir.program import Machine
from hulldown.kernel.learner import scales
from hulldown.play.prepared import Prepared

PUPILS = 2  # who practise apart and pool their weights after each round; on any machine, or the result would vary

_GAME_ROUNDS, _PACK_ROUNDS = 48, 8
_DRILL_ROUNDS, _DRILL_ROUNDS_WITH_NO_SCORE = 12, 28
_LATE_DRILL = 4  # games in 64
_GAME_PACE, _PACK_PACE = 0.016, 0.03  # in nats
_FEWEST_DECISIONS, _MOST_DECISIONS, _MOST_GAMES = 600_000, 2_700_000, 12_000
_PACK_GAMES, _PACK_DECISIONS = 1600, 30_000
_TRIES_A_GAME = 1600
_SHARPNESSES = (6, 3, 2)
_DULLER = 12  # hundredths of a win, by which games may be duller for being played sharply

# Before any practice: win if you can, and otherwise go by the critic and the score.
_INSTINCTS = {
    ("lead", "presence "): 0.5,
    ("any try", "try wins"): 8.0,
    ("any try", "try worth"): 1.0,
    ("any try", "try score"): 1.0,
}

_Calls = Callable[[Sequence[tuple[Machine, str, *tuple[int, ...]]]], list[int] | None]


class Pupil(NamedTuple):
    """What one keeps from round to round: the arrays of these names in `kernel.learner`."""

    weights: list[int]
    squared_gradients: list[int]
    practice: list[int]


class Habits(NamedTuple):
    breadth: int
    score_scale: int
    replying: int
    sharpness: int = 2


class Course:
    """From nothing, or from the lessons of other rules. It holds the weights as they stand after `done` rounds.

    Rules that end as before keep every old weight, and learn only what they add. So two sets of rules are played alike
    wherever they are alike, and a comparison does not mistake the luck of learning for the effect of a rule.
    """

    def __init__(self, prepared: Prepared, start: Lessons | None, survey: Sequence[int]) -> None:
        decisions, turns, lead = (max(1, total // scales.SURVEY_GAMES) for total in survey[: scales.SURVEY_FOLLOW_UPS])
        self.prepared, self.names, self.scope = prepared, weight_names(prepared), _scope_of(prepared, survey)
        self.earlier_rounds, self.done = start.rounds if start else 0, 0
        strange = _strangeness(self.scope, survey, start.scope) if start else 1
        if not start or strange > 3 / 4:
            start, self.rounds = None, _GAME_ROUNDS
            self.weights = [round(scales.NAT * _INSTINCTS.get(name, 0)) for name in _each_name(self.names)]
        else:
            self.rounds = _GAME_ROUNDS // 4
            self.weights = rearranged(start.weights, start.names, self.names).tolist()
        breadth = max(4, min(_TRIES_A_GAME // decisions, scales.WIDEST))
        self.habits = Habits(breadth, lead, 1 - survey[scales.SURVEY_CROWDED])
        self.drilling = not start and survey[scales.SURVEY_FOLLOW_UPS] > survey[scales.SURVEY_DECISIONS] / 10
        self.adding, self.pace, squares = False, _GAME_PACE, [0] * len(self.weights)
        games = max(len(self.weights) // 2, _FEWEST_DECISIONS // decisions)  # more where there is more to learn
        games = min(games, _MOST_GAMES, _MOST_DECISIONS // decisions) // _GAME_ROUNDS
        if start and strange < 1 / 4:
            self.adding, self.pace, self.habits = True, _PACK_PACE, Habits(*start.habits)
            self.rounds = 0 if set(self.scope.parts) <= set(start.scope.parts) else _PACK_ROUNDS
            games = min(_PACK_GAMES, _PACK_DECISIONS // decisions) // _PACK_ROUNDS
            squares = [-settled for settled in _settled(self.names, start.names)]
        self.games_a_round = max(1, games // PUPILS)
        self.pupils = [Pupil(self.weights, squares, [0, decisions, turns, 0, 0])] * PUPILS

    def lessons(self) -> Lessons:
        rounds, complete = self.earlier_rounds + self.done, self.done == self.rounds
        return Lessons(self.names, packed(self.weights), tuple(self.habits), self.scope, rounds, complete)

    def practise(self, until: int, jobs: int, stop: threading.Event | None, tell: Callable[[], None]) -> None:
        """Play rounds until so many are done. One that is stopped counts for nothing."""
        with ExitStack() as stack:
            machines = [stack.enter_context(_practice_machine(self.prepared)) for _ in self.pupils]
            call = stack.enter_context(_calls(jobs, stop))
            for machine, pupil in zip(machines, self.pupils, strict=True):
                machine.write("HABITS", 0, self.habits)
                machine.write("WEIGHTS", 0, pupil.weights)
                machine.write("SQUARED_GRADIENTS", 0, pupil.squared_gradients)
                machine.write("PRACTICE", 0, pupil.practice)
            while self.done < until and self._play_round(machines, call):
                tell()

    def _play_round(self, machines: Sequence[Machine], call: _Calls) -> bool:
        pace = round(self.pace * scales.NAT * min(1, 2 * (self.rounds - self.done) / self.rounds))
        drills = _DRILL_ROUNDS if self.habits.score_scale > 1 else _DRILL_ROUNDS_WITH_NO_SCORE
        drill = max(_LATE_DRILL, 128 - 128 * self.done // drills) if self.drilling else 0
        games, size = self.games_a_round, len(self.weights)
        pupils = enumerate(machines, self.done * PUPILS)
        if not call([(machine, "practise", number * games, games, pace, drill) for number, machine in pupils]):
            return False
        one, other = (machine.read("WEIGHTS", 0, size) for machine in machines)
        weights = pooled = [a + b >> 1 for a, b in zip(one, other, strict=True)]
        # Self-play swings from one plan to its answer, and the mean of the later rounds is sounder than any one.
        if (count := self.done + 1 - self.rounds // 3) > 1 and not (self.adding or self.drilling):
            weights = [mean + (new - mean) // count for mean, new in zip(self.weights, pooled, strict=True)]
        last = self.done + 1 == self.rounds
        for machine in machines:
            machine.write("WEIGHTS", 0, weights if last else pooled)
        if last and not self.adding:
            if not (habits := self._liveliest(machines, call)):
                return False
            self.habits = habits
        self.weights, self.done = weights, self.done + 1
        self.pupils = [
            Pupil(pooled, each.read("SQUARED_GRADIENTS", 0, size), each.read("PRACTICE", 0, scales.PRACTICE_SIZE))
            for each in machines
        ]
        return True

    def _liveliest(self, machines: Sequence[Machine], call: _Calls) -> Habits | None:
        """Sharper play is stronger, but two who never take a risk may never meet. None if it is stopped."""
        dullness: dict[int, int] = {}
        for pair in ((1, _SHARPNESSES[0]), _SHARPNESSES[1:]):
            for machine, sharpness in zip(machines, pair, strict=True):
                machine.write("HABITS", scales.SHARPNESS, [sharpness])
            if (found := call([(machine, "audition") for machine in machines])) is None:
                return None
            dullness |= dict(zip(pair, found, strict=True))
            if lively := [each for each in dullness if each > 1 and dullness[each] <= dullness[1] + _DULLER]:
                break
        return self.habits._replace(sharpness=max(lively, default=1))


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


def _settled(names: WeightNames, old: WeightNames) -> Iterator[bool]:
    """Which weights a pack leaves alone.

    Only the critic learns its tracks, or one could retune old choices. Its own choices are learnt for all sides alike,
    or in so few games one side might find a use that another misses.
    """
    rows, columns = map(set, old)
    offers = set(names.rows[scales.SHARED_ROW :])
    for row, column in _each_name(names):
        if row in rows:
            yield column in columns or (row in offers and column.startswith(TRACK_CUES))
        else:
            yield column.startswith(ONE_SIDED_CUES)


def _scope_of(prepared: Prepared, survey: Sequence[int]) -> Scope:
    layout, ruleset = prepared.layout, prepared.ruleset
    ground = f"{layout.sides} sides in {layout.teams} teams on {layout.table or layout.grid}"
    options = tuple(f"{name}={value}" for name, value in prepared.options.items())
    parts = (*(f"offer {offer.key or offer.name}" for offer in layout.offers), *(kind.key for kind in ruleset.kinds))
    # A victory that a pack has replaced is another, though it has the same title.
    layers = {rule.name: rule.layer for rule in ruleset.rules if not rule.removed}
    victories = tuple(f"{title} {layers.get(title, 0)}" for title in layout.endings)
    return Scope(ground, options, parts, victories, tuple(compress(victories, survey[scales.SURVEY_ENDINGS + 1 :])))


def _strangeness(scope: Scope, survey: Sequence[int], old: Scope) -> float:
    """The share of random games that end in a way that the old lessons have not met. An option may switch one on."""
    if scope.ground != old.ground:
        return 1
    known = old.victories if set(old.options) <= set(scope.options) else old.endings
    games = zip(scope.victories, survey[scales.SURVEY_ENDINGS + 1 :], strict=True)
    return sum(count for victory, count in games if victory not in known) / scales.SURVEY_GAMES


@contextmanager
def _practice_machine(prepared: Prepared) -> Iterator[Machine]:
    with fresh_machine(prepared.runtime, "wasm", lambda machine: None, learning=True) as machine:
        machine.write("PRACTICE_OPENING", 0, prepared.opening)
        yield machine


@contextmanager
def _calls(jobs: int, stop: threading.Event | None) -> Iterator[_Calls]:
    """A way to make calls side by side while hearing Ctrl-C. It gives their results, or None once `stop` is set."""
    interrupter = Interrupter()

    def call(calls: Sequence[tuple[Machine, str, *tuple[int, ...]]]) -> list[int] | None:
        if stop and stop.is_set():
            return None
        futures = [pool.submit(interrupter.call, *each) for each in calls]
        while not (stop and stop.is_set()):
            if not wait(futures, GLANCE).not_done:
                return [future.result() for future in futures]
        return None

    with threads.pool(jobs) as pool:
        try:
            yield call
        finally:
            interrupter.interrupt()
