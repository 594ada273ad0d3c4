"""A number that is read when an action ends, and how it is spread."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from hulldown.language.types import DECIMAL, LENGTH, NUMBER, Type

SCALES = {NUMBER: 1, DECIMAL: 100, LENGTH: 100}  # of the types that have an average


@dataclass(frozen=True)
class Quantity:
    """A number as it stands when an action ends. Lengths are in inches, and yes is 1.

    `chances` gives each value's, lowest first. A track has its `owner`, if any, and the value at which it `start`ed.
    `error` is half of the 95% interval of a `mean` that was sampled.
    """

    name: str
    mean: Fraction
    chances: Mapping[int | Fraction, Fraction]
    owner: str = ""
    start: int | Fraction | None = None
    error: float = 0.0

    @property
    def at_least(self) -> dict[int | Fraction, Fraction]:
        """The chance of each value or more."""
        totals = list(accumulate(reversed(list(self.chances.values()))))
        return dict(zip(self.chances, reversed(totals), strict=True))

    def to_json(self) -> dict[str, Any]:
        def written(chances: Mapping[int | Fraction, Fraction]) -> dict[str, str]:
            return {_written(value): str(chance) for value, chance in chances.items()}

        return {
            "name": self.name,
            "owner": self.owner,
            "start": None if self.start is None else _written(self.start),
            "mean": str(self.mean),
            "chances": written(self.chances),
            "at_least": written(self.at_least),
            "error": self.error,
        }


def _written(value: int | Fraction) -> str:
    return str(value if isinstance(value, int) else float(value))


def amount(kind: Type, held: int) -> int | Fraction:
    """What a cell stands for."""
    whole, rest = divmod(held, scale := SCALES.get(kind, 1))
    return Fraction(held, scale) if rest else whole


def total(chances: Iterable[Fraction]) -> Fraction:
    """Quicker than `sum`, which would reduce each partial sum."""
    if len(listed := list(chances)) == 1:
        return listed[0]
    common = math.lcm(*(chance.denominator for chance in listed))
    return Fraction(sum(chance.numerator * (common // chance.denominator) for chance in listed), common)


def spread_of(name: str, kind: Type, found: Iterable[tuple[int, Fraction]], samples: int = 0) -> Quantity:
    """If some ways were not followed, the mean is of those that were."""
    held: dict[int, list[Fraction]] = defaultdict(list)
    for value, chance in found:
        held[value].append(chance)
    chances = {amount(kind, value): total(held[value]) for value in sorted(held)}
    common = math.lcm(*(chance.denominator for chance in chances.values()))
    weights = {value: chance.numerator * (common // chance.denominator) for value, chance in chances.items()}
    mean = Fraction(sum(value * weight for value, weight in weights.items()), sum(weights.values()))
    variance = sum((value - mean) ** 2 * chance for value, chance in chances.items()) if samples else 0
    return Quantity(name, mean, chances, error=1.96 * math.sqrt(variance / samples) if samples else 0.0)
