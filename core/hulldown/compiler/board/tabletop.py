"""A measured table: its points by name, and the tables of figures that its geometry needs."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from hulldown.kernel.measures import AXIS_BITS, MARGIN, ONE

# A program that does sums in floats writes 15.600000000000001, or 1.1e-15.
_INCHES = r"[-+]?(?:\d{1,6}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE]-\d{1,2})?"
_POINT = re.compile(rf"[\[(]?\s*({_INCHES})\s*,\s*({_INCHES})\s*[\])]?")
_LENGTH = re.compile(rf"({_INCHES})\s*(?:[\"”″]|in|inch|inches)?")
_MOST_SPOTS = 400


@cache
def sines() -> tuple[int, ...]:
    return tuple(round(math.sin(math.radians(half / 2)) * ONE) for half in range(901))


def inches(hundredths: int) -> str:
    return f"{hundredths / 100:.2f}".rstrip("0").rstrip(".")


def read_length(text: str) -> int | None:
    """To the nearest hundredth."""
    return round(Fraction(match[1]) * 100) if (match := _LENGTH.fullmatch(text.strip().lower())) else None


def point(x: int, y: int) -> int:
    return (x + MARGIN) << AXIS_BITS | (y + MARGIN)


def coordinates(place: int) -> tuple[int, int]:
    return (place >> AXIS_BITS) - MARGIN, (place & (1 << AXIS_BITS) - 1) - MARGIN


def read_point(text: str) -> int | None:
    if not (match := _POINT.fullmatch(text.strip())):
        return None
    x, y = (round(Fraction(part) * 100) for part in match.groups())
    return point(x, y) if all(0 < part + MARGIN < 1 << AXIS_BITS for part in (x, y)) else None


@dataclass(frozen=True)
class Tabletop:
    """In hundredths of an inch, from the south-west corner."""

    width: int
    depth: int

    def holds(self, place: int) -> bool:
        x, y = coordinates(place)
        return 0 <= x <= self.width and 0 <= y <= self.depth

    def spots(self) -> list[int]:
        """What is listed where any point may be chosen: a lattice 6 inches wide, or wider on a large table."""
        step = 600
        while (self.width // step) * (self.depth // step) > _MOST_SPOTS:
            step += 300
        across, up = (range(min(step, side) // 2, side, step) for side in (self.width, self.depth))
        return [point(x, y) for y in up for x in across]
