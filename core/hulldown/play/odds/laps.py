"""Strides over a loop that only rolls and adds. Its laps are alike and independent, so each is as one die of a pool."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import takewhile
from math import lcm
from operator import add
from typing import NamedTuple

from hulldown.kernel import memory
from hulldown.play.engine.runtime import Runtime, State
from hulldown.play.odds.folds import Automaton, Die, Throws
from hulldown.play.odds.frames import Key, Loop, frames_of, members_to_come
from hulldown.play.odds.graph import Budget

# Follows a state until a cell of the stack changes, striding only over loops whose counters lie above that cell.
Follow = Callable[[State, int], list[tuple[State, Fraction]]]


class Lap(NamedTuple):
    """`sums` are what may be added to `cells`, numbered as `throws` numbers its outcomes."""

    cells: tuple[int, ...]
    sums: list[tuple[int, ...]]
    throws: Throws


class Stride(NamedTuple):
    """`state` is at the start of the last of the like laps, but lacks what `laps` of them add."""

    state: State
    lap: Lap
    laps: int


class Laps:
    def __init__(self, runtime: Runtime, budget: Budget, lost: Fraction, follow: Follow) -> None:
        self._layout, self._frames = runtime.layout, frames_of(runtime)
        self._budget, self._allowance, self._follow = budget, lost, follow
        self._laps: dict[tuple[int, Key], Lap | None] = {}

    def stride(self, state: State, above: int) -> Stride | None:
        for frame, loop in self._adding(state, above):
            if (count := _like_laps(state, frame, loop)) > 1 and (lap := self._lap(state, frame, loop)):
                later = list(state)
                later[memory.STALE] = -1
                later[frame + loop.counter] += -count if loop.group is None else count
                return Stride(later, lap, count)
        return None

    def _adding(self, state: State, above: int) -> Iterator[tuple[int, Loop]]:
        """Outermost first."""
        for frame, pause in reversed([(frame, pause) for frame, pause in self._frames.of(state) if pause.loops]):
            loops = self._frames.loops(pause)
            yield from ((frame, loop) for loop in loops if loop.adds_to is not None and frame + loop.counter > above)

    def _lap(self, state: State, frame: int, loop: Loop) -> Lap | None:
        """Found by playing one, in a game that has just one more to come and whose tracks are at 0."""
        layout, trial, counter = self._layout, list(state), frame + loop.counter
        sizes = {layout.tracks[it]: layout.population(it.on) + 1 if it.on else 1 for it in loop.adds_to or ()}
        cells = [cell for start in sorted(sizes) for cell in range(start, start + sizes[start])]
        for cell in cells:
            trial[cell] = 0
        trial[memory.STALE], trial[counter] = -1, 1
        if loop.group is not None:
            member = state[frame + loop.group + state[counter]]
            trial[frame + loop.group : frame + loop.group + 3] = 2, member, member
        if (key := (counter, self._frames.key(trial))) not in self._laps:
            self._laps[key] = self._played(trial, counter, cells)
        return self._laps[key]

    def _played(self, trial: State, counter: int, cells: list[int]) -> Lap | None:
        """None unless each way leads to the same state but for its tracks, as it does from a lap's first die."""
        key, ends = self._frames.key(trial), self._follow(trial, counter)
        cells = [cell for cell in cells if any(end[cell] for end, _ in ends)]
        sums = [tuple(end[cell] for cell in cells) for end, _ in ends]
        for end, _ in ends:
            for cell in (counter, *cells):
                end[cell] = trial[cell]
            if self._frames.key(end) != key:
                return None
        total = lcm(*(chance.denominator for _, chance in ends))
        die = Die(((symbol, int(chance * total), False) for symbol, (_, chance) in enumerate(ends)), total)

        def step(so_far: tuple[int, ...], symbol: int) -> tuple[int, ...]:
            return tuple(map(add, so_far, sums[symbol]))

        automaton = Automaton((0,) * len(cells), len(sums), step, self._budget)
        return Lap(tuple(cells), automaton.summaries, Throws(automaton, 0, (), die, die, self._allowance))


def _like_laps(state: State, frame: int, loop: Loop) -> int:
    """How many of those to come are like the one under way."""
    if loop.group is None:
        return state[frame + loop.counter]
    to_come, member = members_to_come(state, frame, loop), state[frame + loop.group + state[frame + loop.counter]]
    return len(list(takewhile(member.__eq__, to_come)) if loop.reads_member else to_come)
