"""What was seen in the watched scenes, and fair comparisons of it.

Scenes of one game are not independent. So each variance is widened by the design effect that the games' totals show.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from hulldown.analysis.simulation.estimates import Estimate, Z
from hulldown.analysis.simulation.series import Tally
from hulldown.analysis.verdict.causes.scripts import Label, Script
from hulldown.kernel import testimony as t
from hulldown.kernel.tallies import NONZERO, SQUARES, SUM

FEWEST = 20  # scenes from which anything is concluded
_FEWEST_ALIKE = 10  # to stand for one set of circumstances


class Setting(NamedTuple):
    """The circumstances of a scene: its units' types, their distance, and a bit for each state and rule."""

    first: str
    second: str
    band: int
    signs: int


Weights = Mapping[Setting, float]
Stratum = tuple[str | int, ...]  # as much of a setting as is matched


class Figure(NamedTuple):
    """A mean for one scene. `looseness` times the variance of one scene is that of the mean."""

    mean: float
    variance: float
    looseness: float

    @property
    def error(self) -> float:
        return sqrt(self.variance * self.looseness)

    def estimate(self, is_share: bool, scale: float = 1) -> Estimate:
        if not is_share:
            mean, reach = self.mean * scale, Z * self.error * abs(scale)
            return Estimate(mean, mean - reach, mean + reach)
        spread = Z * Z * self.looseness  # Wilson's interval
        middle, reach = self.mean + spread / 2, sqrt(spread * max(0, self.mean * (1 - self.mean)) + spread**2 / 4)
        low, high = (middle - reach) / (1 + spread), (middle + reach) / (1 + spread)
        return Estimate(self.mean, max(0, min(low, self.mean)), min(1, max(high, self.mean)))


def standard_errors(old: Figure, new: Figure) -> float:
    """How far apart they are. Each is given the larger variance, or a few rare events would pass for a change."""
    variance = max(old.variance, new.variance, (old.mean - new.mean) ** 2 / 4)
    return abs(new.mean - old.mean) / sqrt(variance * (old.looseness + new.looseness)) if variance else 0.0


@dataclass
class Sightings:
    """Of one watched scene, under one set of rules. Gauges are numbered from 1."""

    slot: int
    tally: Tally
    counts: dict[Setting, int] = field(default_factory=dict)
    readings: dict[int, dict[Setting, tuple[int, int, int]]] = field(default_factory=lambda: defaultdict(dict))
    _totals: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    _members: dict[int, dict[Stratum, tuple[list[Setting], int]]] = field(default_factory=dict)
    _design_effects: dict[int, float] = field(default_factory=dict)

    def where(self, test: Callable[[Setting], object]) -> dict[Setting, int]:
        return {setting: count for setting, count in self.counts.items() if test(setting)}

    def totals(self, gauge: int) -> tuple[int, int, int]:
        """The sum, the sum of squares, and how many were not 0."""
        if gauge not in self._totals:
            total, squares, nonzero = map(sum, zip((0, 0, 0), *self.readings[gauge].values(), strict=True))
            self._totals[gauge] = total, squares, nonzero
        return self._totals[gauge]

    def _spread(self, gauge: int, crossed: int = 0) -> int:
        return self.tally.cell(2 * (self.slot * t.GAUGES + gauge) + crossed, "SEEN_SPREAD")

    def design_effect(self, gauge: int) -> float:
        if gauge not in self._design_effects:
            scenes, (total, squares, _) = sum(self.counts.values()), self.totals(gauge)
            mean = total / max(scenes, 1)
            by_game = self._spread(gauge) - 2 * mean * self._spread(gauge, 1) + mean * mean * self._spread(0)
            by_scene = squares - mean * total
            self._design_effects[gauge] = max(1, by_game / by_scene) if by_scene > 1e-6 else 1
        return self._design_effects[gauge]

    def figure(self, gauge: int, weights: Weights, as_chance: bool) -> Figure:
        """`weights` are for each scene in a setting, and come to 1."""
        mean = squares = looseness = 0.0
        readings, counts = self.readings[gauge], self.counts
        for setting, weight in weights.items():
            looseness += weight * weight * counts[setting]
            if row := readings.get(setting):
                mean += weight * row[NONZERO if as_chance else SUM]
                squares += weight * row[NONZERO if as_chance else SQUARES]
        mean = round(mean, 9)
        return Figure(mean, max(0, round(squares - mean * mean, 9)), looseness * self.design_effect(gauge))

    def like(self, sample: Mapping[Setting, int], steady: int) -> dict[Setting, float]:
        """Weights that give these the same mix of circumstances as a sample, as closely as there are enough to."""
        shares: dict[Stratum, float] = defaultdict(float)
        members, size = self._strata(steady), sum(sample.values())
        for setting, count in sample.items():
            shares[next(each for each in _strata_of(setting, steady) if each in members)] += count / size
        weights: dict[Setting, float] = defaultdict(float)
        for stratum, share in shares.items():
            settings, scenes = members[stratum]
            for setting in settings:
                weights[setting] += share / scenes
        return weights

    def _strata(self, steady: int) -> dict[Stratum, tuple[list[Setting], int]]:
        """Those that have enough scenes, each with its settings and how many."""
        if steady not in self._members:
            listed: dict[Stratum, list[Setting]] = defaultdict(list)
            for setting in self.counts:
                for stratum in _strata_of(setting, steady):
                    listed[stratum].append(setting)
            sized = {each: (settings, sum(map(self.counts.__getitem__, settings))) for each, settings in listed.items()}
            self._members[steady] = {each: found for each, found in sized.items() if found[1] >= _FEWEST_ALIKE}
        return self._members[steady]


def _strata_of(setting: Setting, steady: int) -> tuple[Stratum, ...]:
    """From the closest likeness to none."""
    first, second, band, signs = setting
    signs &= steady
    return (first, second, band, signs), (second, band, signs), (band, signs), (signs,), ()


def evenly(sample: Mapping[Setting, int]) -> dict[Setting, float]:
    return dict.fromkeys(sample, 1 / sum(sample.values()))


def sightings(script: Script, tally: Tally, slots: int) -> list[Sightings]:
    found = [Sightings(slot, tally) for slot in range(slots)]
    kinds = ["", *(kind.name for kind in script.ruleset.kinds)]
    settings: dict[int, Setting] = {}
    for key, row in sorted(tally.testimony.items()):  # so that no rounding depends on how the games were batched
        gauge, seen, rest = (
            key % (1 << t.SLOT_AT),
            found[key % (1 << t.FIRST_KIND_AT) >> t.SLOT_AT],
            key >> t.FIRST_KIND_AT,
        )
        if rest not in settings:
            first, second = rest & t.MOST_KINDS, key >> t.SECOND_KIND_AT & t.MOST_KINDS
            settings[rest] = Setting(kinds[first], kinds[second], key >> t.BAND_AT & t.MOST_BANDS, key >> t.STATES_AT)
        if gauge:
            seen.readings[gauge][settings[rest]] = row
        else:
            seen.counts[settings[rest]] = row[0]
    return found


def times_a_game(script: Script, tally: Tally, label: Label) -> Figure:
    at, games = 2 * script.scenes.numbers[script.by_label[label]], max(tally.games, 1)
    mean = tally.cell(at, "SEEN_RUNS") / games
    return Figure(mean, max(0, tally.cell(at + 1, "SEEN_RUNS") / games - mean * mean), 1 / games)
