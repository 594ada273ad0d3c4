"""Games played on the same dice before and after, and how each figure differs between the two of a pair."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from hulldown.analysis.simulation.estimates import Estimate, mean, paired, share
from hulldown.analysis.simulation.series import Series, Tally
from hulldown.kernel import tallies
from hulldown.language.model import Track
from hulldown.language.types import NUMBER
from hulldown.play.prepared import Prepared

Measure = tuple[str, str]  # a topic and a name
Joint = Counter[tuple[int, int]]  # games, by a figure before and after

DECISIONS, CLOCK, _OUTCOME = ("length", "decisions"), ("length", "clock"), ("outcome", "")
_CLOCKS = re.compile("(round|turn)s?(_played|_number)?")


class Outcome(NamedTuple):
    """How a game came out. Sides are seats, from 1. `ending` is empty if it never ended."""

    winners: frozenset[int]
    first: int
    ending: str

    @classmethod
    def of(cls, cell: int, prepared: Prepared) -> Outcome:
        winners = frozenset(seat for seat in range(1, tallies.SEATS) if cell >> seat & 1)
        ending, first = divmod(cell >> tallies.SEATS, tallies.SEATS)
        return cls(winners, first, prepared.layout.endings[ending - 1] if ending else "")

    @property
    def drawn(self) -> bool:
        return bool(self.ending) and not self.winners

    def worth(self, seat: int, teams: int) -> float:
        """1 for a win. A win that rivals share is divided among them, and a draw among all, unless none is a rival."""
        if not self.winners:
            return 1 / teams if teams > 1 else 0.0
        return (seat in self.winners) / len({winner % teams for winner in self.winners})


class Difference(NamedTuple):
    """`z` is the change in standard errors, on the supposition that the two games of a pair could have been swapped."""

    before: Estimate
    after: Estimate
    change: Estimate
    z: float

    @property
    def size(self) -> float:
        return abs(self.change.estimate)

    @property
    def rises(self) -> bool:
        return self.change.estimate > 0


@dataclass
class Pairs:
    """For each measure, how many pairs of games had each two values of it."""

    old: Series
    new: Series
    games: int = 0
    joints: dict[Measure, Joint] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._columns = _columns(self.old.prepared), _columns(self.new.prepared)

    def copy(self) -> Pairs:
        return Pairs(self.old, self.new, self.games, {name: joint.copy() for name, joint in self.joints.items()})

    def add(self, before: Tally, after: Tally) -> None:
        """The same games of each series."""
        self.games += before.games
        for measure in self._columns[0] | self._columns[1]:
            old, new = (
                _summed(tally, columns.get(measure, ()))
                for tally, columns in zip((before, after), self._columns, strict=True)
            )
            self.joints.setdefault(measure, Counter()).update(zip(old, new, strict=True))

    def names(self, topic: str) -> list[str]:
        """Of those that came up."""
        return [name for (of, name), joint in self.joints.items() if of == topic and any(map(any, joint))]

    def outcomes(self) -> list[tuple[Outcome, Outcome, int]]:
        old, new = self.old.prepared, self.new.prepared
        joint = self.joints.get(_OUTCOME, Counter())
        return [(Outcome.of(a, old), Outcome.of(b, new), games) for (a, b), games in joint.items()]

    def average(self, measure: Measure) -> Difference:
        """Of a count. For survivors, of how many there are."""
        mask = tallies.FIELDED - 1 if measure[0] == "survivors" else -1
        cases = [(a & mask, b & mask, games) for (a, b), games in self.joints.get(measure, Counter()).items()]
        sums = [
            (sum(case[when] * case[2] for case in cases), sum(case[when] ** 2 * case[2] for case in cases))
            for when in (0, 1)
        ]
        spread = max(sqrt(self.games * squares - total * total) for total, squares in sums) / max(self.games, 1)
        old, new = (mean(total, squares, self.games) for total, squares in sums)
        return _difference(old, new, [(b - a, games) for a, b, games in cases], spread)

    def survival(self, kind: str) -> Difference:
        """The share of a type's units, or with "" of all, that are left, in the pairs that both had some."""
        return shares(
            (a % tallies.FIELDED / (a // tallies.FIELDED), b % tallies.FIELDED / (b // tallies.FIELDED), games)
            for (a, b), games in self.joints.get(("types", kind), Counter()).items()
            if a and b
        )


def share_of(outcomes: Iterable[tuple[Outcome, Outcome, int]], figure: Callable[[Outcome], float]) -> Difference:
    return shares((figure(old), figure(new), games) for old, new, games in outcomes)


def shares(counted: Iterable[tuple[float, float, int]]) -> Difference:
    """Of a figure from 0 to 1: its value before, its value after, and in how many pairs."""
    cases = list(counted)
    games = sum(case[2] for case in cases)
    old, new = (share(min(games, sum(case[when] * case[2] for case in cases)), games) for when in (0, 1))
    return _difference(old, new, [(b - a, count) for a, b, count in cases], 1.0, 1.0)


def _difference(
    old: Estimate, new: Estimate, changes: Sequence[tuple[float, int]], step: float, most: float = float("inf")
) -> Difference:
    change, z = paired(changes, step)
    return Difference(old, new, Estimate(change.estimate, max(-most, change.low), min(most, change.high)), z)


def clock_of(prepared: Prepared) -> tuple[Track, str] | None:
    """The track by which a game counts its rounds or turns, if it has one, and which of the two words it uses."""
    for track in prepared.ruleset.tracks:
        named = _CLOCKS.fullmatch(track.name)
        if named and track.type == NUMBER and not (track.on or track.reset or track.removed):
            return track, named[1]
    return None


def _columns(prepared: Prepared) -> dict[Measure, list[int]]:
    """The cells of a game's row that add up to each measure."""
    found = {_OUTCOME: [tallies.ROW_OUTCOME], DECISIONS: [tallies.ROW_LENGTH], CLOCK: [tallies.ROW_CLOCK]}
    offers, kinds = prepared.layout.offers, prepared.ruleset.kinds
    for number, name in enumerate([*(offer.name for offer in offers), "decline"]):
        found.setdefault(("actions", name), []).append(tallies.ROW_OFFERS + number)
    for seat, side in enumerate(prepared.sides, 1):
        for kind in kinds:
            at = tallies.ROW_OFFERS + len(offers) + 1 + seat * (len(kinds) + 1) + kind.number
            for measure in (("survivors", f"{side} {kind.key}"), ("types", kind.name), ("types", "")):
                found.setdefault(measure, []).append(at)
    return found


def _summed(tally: Tally, cells: Sequence[int]) -> Iterable[int]:
    columns = [column for cell in cells if any(column := tally.column(cell))]
    if len(columns) > 1:
        return map(sum, zip(*columns, strict=True))
    return columns[0] if columns else [0] * tally.games
