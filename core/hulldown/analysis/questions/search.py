"""Finds where along a row of values a share of wins is even, spending games where they tell most.

It knows nothing of rules: it says which value is to be played next, and is told what came of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hulldown.analysis.simulation.estimates import Estimate, share

TOLERANCE = 0.025  # a share this near to even is fair enough for any table

_FIRST_GAMES = 100
_SCOUTS = 5  # values that are tried at first
_MOST_TRIED = 20
_SURE = 2.6  # standard errors; a value is looked at many times, so 95% would rule some out by luck


@dataclass
class Record:
    """At one value. `wins` are the subject's, of the `decided` games, and `even` is its fair share of those."""

    games: int = 0
    wins: int = 0
    decided: int = 0
    even: float = 0.5

    @property
    def share(self) -> Estimate:
        return share(self.wins, self.decided)

    @property
    def lean(self) -> Estimate:
        found = self.share
        return Estimate(found.estimate - self.even, found.low - self.even, found.high - self.even)

    @property
    def side(self) -> int:
        """1 or -1 if the share is surely above or below even, and otherwise 0."""
        return self.lean.direction(_SURE) if self.decided else 0

    @property
    def miss(self) -> tuple[float, float]:
        """The least and the most by which the share may differ from even."""
        lean = self.lean
        return max(0.0, lean.low, -lean.high), max(-lean.low, lean.high)


class Search:
    """`positions` are the values in order, or None for `count` values that have none.

    The best value is played until its share is known to within `margin` and no rival is left, or all `games` are.
    """

    def __init__(self, positions: Sequence[float] | None, count: int, games: int, margin: float) -> None:
        self._positions, self._count, self._games, self._margin = positions, count, games, margin
        self.records: dict[int, Record] = {}

    @property
    def played(self) -> int:
        return sum(record.games for record in self.records.values())

    def plan(self) -> Iterator[tuple[int, int]]:
        """A value's index, and how many games to play there. They must be recorded before the next is asked for."""
        scouts = min(self._count, _SCOUTS) if self._positions else self._count
        first = max(1, min(_FIRST_GAMES, self._games // (2 * scouts)))
        wanted = [(round(n * (self._count - 1) / max(1, scouts - 1)), first) for n in range(scouts)]
        while wanted:
            for index, games in wanted:
                if (left := self._games - self.played) <= 0:
                    return
                self.records.setdefault(index, Record())
                yield index, min(games, left)
            wanted = [(index, first) for index in self._gaps()] or self._contested()

    @property
    def is_thorough(self) -> bool:
        """Whether both ends were played, and every value beside which the share crosses even."""
        played = {index for index, record in self.records.items() if record.games}
        wanted = {0, self._count - 1} if self._positions else set(range(self._count))
        return wanted <= played and not any(b - a > 1 and self._crosses(a, b) for a, b in pairwise(self.tried))

    def _gaps(self) -> list[int]:
        """Halves each stretch in which the share crosses even, and the two beside the value that comes nearest."""
        if len(self.records) >= _MOST_TRIED:
            return []
        tried, best = self.tried, self.best
        wide = [(one, other) for one, other in pairwise(tried) if other - one > 1 and not self._any_tried(one, other)]
        crossed = [pair for pair in wide if self._crosses(*pair)]
        near = [pair for pair in wide if best in pair and best is not None and self.records[best].miss[0] < TOLERANCE]
        return [(one + other) // 2 for one, other in crossed or near]

    def _any_tried(self, one: int, other: int) -> bool:
        return any(one < index < other for index in self.records)

    def _crosses(self, one: int, other: int) -> bool:
        return (self.records[one].lean.estimate < 0) != (self.records[other].lean.estimate < 0)

    def _contested(self) -> list[tuple[int, int]]:
        """Doubles the games of the values that may yet be the best, the least played first."""
        if (best := self.best) is None:
            return []
        records = self.records
        rivals = [it for it in self.tried if it != best and records[it].miss[0] < records[best].miss[1]]
        if min(records[it].miss[0] for it in self.tried) > 2 * TOLERANCE and not any(
            self._crosses(*it) for it in pairwise(self.tried)
        ):
            return []  # even the best is far from fair
        fine = self._margin / 2 if rivals else self._margin
        rough = [it for it in (best, *rivals) if records[it].share.margin > fine]
        least = min((records[it].games for it in rough), default=0)
        return [(it, records[it].games) for it in rough if records[it].games < 2 * least]

    @property
    def tried(self) -> list[int]:
        """Those at which a game was decided."""
        return sorted(index for index, record in self.records.items() if record.decided)

    @property
    def best(self) -> int | None:
        """Of two that look as good, the one that is better known."""

        def expected_miss(index: int) -> float:
            lean = self.records[index].lean
            return lean.estimate**2 + (lean.margin / 2) ** 2

        return min(self.tried, key=expected_miss, default=None)

    def crossing(self) -> Estimate | None:
        """Where the line through the shares is even, nearest the best value, and where those through their bounds are.

        None if the values have no order, or the share may not cross at all.
        """
        tried, best = self.tried, self.best
        if not self._positions or best is None:
            return None
        pairs = [pair for pair in pairwise(tried) if self._crosses(*pair)]
        sides = {self.records[index].side for index in tried}
        if not pairs or not sides & {-1, 1}:
            return None
        one, other = min(pairs, key=lambda pair: abs(sum(pair) / 2 - best))
        point = self._zero(one, other, "estimate")
        low = self._edge([other, *reversed(tried[: tried.index(other)])])
        high = self._edge([one, *tried[tried.index(other) :]])
        return Estimate(point, min(low, point), max(high, point))

    def _edge(self, outwards: Sequence[int]) -> float:
        """Where even is first ruled out, or the end of the range."""
        assert self._positions
        for inner, outer in pairwise(outwards):
            if way := self.records[outer].lean.direction():
                return self._zero(inner, outer, "low" if way > 0 else "high")
        return self._positions[outwards[-1]]

    def _zero(self, one: int, other: int, part: str) -> float:
        assert self._positions
        here, there = (float(getattr(self.records[index].lean, part)) for index in (one, other))
        along = min(1.0, max(0.0, here / (here - there))) if here != there else 0.5
        return self._positions[one] + along * (self._positions[other] - self._positions[one])
