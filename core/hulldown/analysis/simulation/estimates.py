"""Figures with their 95% intervals."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, sqrt

Z = 1.959964  # standard errors to each side of a 95% interval


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. Shares run from 0 to 1."""

    estimate: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def to_json(self) -> dict[str, float]:
        return {"estimate": self.estimate, "low": self.low, "high": self.high}

    def __sub__(self, other: Estimate) -> Estimate:
        """Newcombe's interval for the difference of two samples."""
        change = self.estimate - other.estimate
        down = hypot(self.estimate - self.low, other.high - other.estimate)
        up = hypot(self.high - self.estimate, other.estimate - other.low)
        return Estimate(change, change - down, change + up)

    def direction(self, z: float = Z) -> int:
        """1 or -1 if the figure is more than `z` standard errors above or below nought, and otherwise 0."""
        if self.estimate > (self.estimate - self.low) * z / Z:
            return 1
        return -1 if -self.estimate > (self.high - self.estimate) * z / Z else 0


def share(count: float, total: int) -> Estimate:
    """Wilson's interval, which stays honest near none and near all."""
    if not total:
        return Estimate(0.0, 0.0, 1.0)
    middle = (count + Z * Z / 2) / (total + Z * Z)
    reach = Z * sqrt(count * (total - count) / total + Z * Z / 4) / (total + Z * Z)
    return Estimate(count / total, middle - reach if count else 0.0, middle + reach if count < total else 1.0)


def mean(total: int, squares: int, games: int) -> Estimate:
    """Of a count that is taken once a game, by Student's interval. One game is taken to say only that much: ±100%."""
    if games < 2:
        return Estimate(float(total), 0.0, 2.0 * total)
    error = sqrt((games * squares - total * total) / (games - 1)) / games
    reach = _student(games - 1) * error
    return Estimate(total / games, max(0.0, total / games - reach), total / games + reach)


def paired(differences: Iterable[tuple[float, int]], step: float) -> tuple[Estimate, float]:
    """The mean difference within pairs, from each difference and how often it came up, and its distance from nought.

    The interval is Bonett and Price's: it counts two more pairs, a `step` up and a `step` down, so that it stays honest
    when few pairs differ. The distance is McNemar's, in standard errors, and is safe far into the tails.
    """
    pairs, total, squares = 0, 0.0, 0.0
    for difference, count in differences:
        pairs += count
        total += count * difference
        squares += count * difference * difference
    estimate, middle = total / max(pairs, 1), total / (pairs + 2)
    reach = Z * sqrt(max(0.0, (squares + 2 * step * step) / (pairs + 2) - middle * middle) / (pairs + 2))
    interval = Estimate(estimate, min(estimate, middle - reach), max(estimate, middle + reach))
    return interval, total / sqrt(squares) if squares else 0.0


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: from the table at first, then by Fisher's expansion."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
