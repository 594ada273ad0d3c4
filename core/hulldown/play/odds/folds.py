"""The chances of what many like dice come to, worked out a die at a time over no more than is read of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import gcd
from typing import Any

from hulldown.play.odds.graph import MOST_BRANCHES, Budget, TooManyBranchesError

Weights = dict[int, int]  # by the number of a summary

_HEADROOM = 10_000_000  # roundings that an allowance has room for


class Automaton(dict[int, list[int]]):
    """Its states are the summaries that `step(summary, symbol)` can come to, numbered as they are met.

    Looking one up gives where each symbol leads from it.
    """

    def __init__(self, start: Hashable, symbols: int, step: Callable[[Any, int], Hashable], budget: Budget) -> None:
        self.summaries: list[Any] = [start]
        self.budget, self._symbols, self._step = budget, range(symbols), step
        self._numbers = {start: 0}
        self._came_by = [(0, 0)]

    def __missing__(self, state: int) -> list[int]:
        if len(self.summaries) > MOST_BRANCHES:
            raise TooManyBranchesError
        self.budget.spend(sums=5 * len(self._symbols))
        row = self[state] = []
        for symbol in self._symbols:
            summary = self._step(self.summaries[state], symbol)
            row.append(number := self._numbers.setdefault(summary, len(self.summaries)))
            if number == len(self.summaries):
                self.summaries.append(summary)
                self._came_by.append((state, symbol))
        return row

    def after(self, symbols: Iterable[int]) -> int:
        state = 0
        for symbol in symbols:
            state = self[state][symbol]
        return state

    def witness(self, state: int) -> list[int]:
        """Some symbols that come to a state, and so can stand for all others that do."""
        symbols = []
        while state:
            state, symbol = self._came_by[state]
            symbols.append(symbol)
        return symbols


class Die:
    """For each symbol, its weight out of `total`, and whether another die follows."""

    def __init__(self, sides: Iterable[tuple[int, int, bool]], total: int) -> None:
        merged: dict[tuple[int, bool], int] = defaultdict(int)
        for symbol, weight, explodes in sides:
            merged[symbol, explodes] += weight
        common = gcd(total, *merged.values())
        self.sides = [(symbol, weight // common, explodes) for (symbol, explodes), weight in merged.items() if weight]
        self.total = total // common
        self.open_ended = sum(weight for _, weight, explodes in self.sides if not explodes) < self.total


class Throws:
    """What any number of a `die` come to, after the dice `before`. `added` follows one that explodes.

    Open-ended dice have weights of a fixed size, which are rounded down. What is lost is under the `allowance`.
    """

    def __init__(
        self, automaton: Automaton, start: int, before: Sequence[Die], die: Die, added: Die, allowance: Fraction
    ) -> None:
        self._automaton, self._die, self._added, self._allowance = automaton, die, added, allowance
        self._rounded = die.open_ended or added.open_ended
        if all(explodes for _, _, explodes in added.sides):
            raise TooManyBranchesError
        scale = 1
        while self._rounded and scale < _HEADROOM / allowance:
            scale *= die.total * added.total
        self._by_count = [({start: scale}, scale)]
        for each in before:
            self._by_count[0] = self._one_more(*self._by_count[0], each)

    def of(self, count: int) -> tuple[Weights, int]:
        """The weight of each summary, and what that is out of."""
        while len(self._by_count) <= count:
            self._by_count.append(self._one_more(*self._by_count[-1], self._die))
        weights, total = self._by_count[count]
        if not self._rounded:
            return weights, total
        spare = total * self._allowance - (total - sum(weights.values()))
        rare = set()
        for state in sorted(weights, key=weights.__getitem__):
            if (spare := spare - weights[state]) < 0:
                break
            rare.add(state)
        return {state: weight for state, weight in weights.items() if state not in rare}, total

    def _one_more(self, weights: Weights, total: int, die: Die) -> tuple[Weights, int]:
        after: Weights = defaultdict(int)
        row_of, budget = self._automaton.__getitem__, self._automaton.budget
        if not self._rounded:
            budget.spend(sums=len(weights) * len(die.sides))
            rows = list(map(row_of, weights))
            for symbol, ways, _ in die.sides:
                for row, weight in zip(rows, weights.values(), strict=True):
                    after[row[symbol]] += weight * ways
            return after, total * die.total
        while weights:
            budget.spend(sums=len(weights) * len(die.sides))
            going_on: Weights = defaultdict(int)
            for state, weight in weights.items():
                row = row_of(state)
                for symbol, ways, explodes in die.sides:
                    if share := weight * ways // die.total:
                        (going_on if explodes else after)[row[symbol]] += share
            weights, die = going_on, self._added
        return after, total
