"""The corners of pieces on a table, as front ends draw them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from hulldown.language.meanings import HULL_SIZES


def outline(piece: dict[str, Any]) -> list[list[float]]:
    """The corners of a piece on a table, clockwise, with any rounding as more corners."""
    if not piece["at"]:
        return []
    length, width, diameter = (float(piece.get(size.name) or 0) / 2 for size in HULL_SIZES)
    x, y = piece["at"]
    return [list(corner) for corner in _corners(x, y, piece["facing"] or 0, length, width, diameter)]


@lru_cache(maxsize=4096)  # most pieces stand where they stood in the last view
def _corners(
    x: float, y: float, degrees: int, length: float, width: float, diameter: float
) -> tuple[tuple[float, float], ...]:
    """The sizes are halves."""
    facing, points = math.radians(degrees), []
    for quarter, (ahead, aside) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for step in range(7 if diameter else 1):
            turn = math.radians(quarter * 90 + step * 15)
            along, across = ahead * length + diameter * math.cos(turn), aside * width + diameter * math.sin(turn)
            east = along * math.sin(facing) + across * math.cos(facing)
            north = along * math.cos(facing) - across * math.sin(facing)
            points.append((round(x + east, 2), round(y + north, 2)))
    return tuple(dict.fromkeys(points))


def around_all(outlines: Sequence[list[list[float]]]) -> list[list[float]]:
    """The corners of a band stretched round several pieces, clockwise."""
    points = sorted({(x, y) for corners in outlines for x, y in corners})

    def half(points: Sequence[tuple[float, float]]) -> list[list[float]]:
        chain: list[list[float]] = []
        for x, y in points:
            while chain[1:] and _leftward(*chain[-2], *chain[-1], x, y) >= 0:
                chain.pop()
            chain.append([x, y])
        return chain[:-1] or chain

    return half(points) + half(points[::-1])


def _leftward(*path: float) -> float:
    """How far a path of three points turns to the left."""
    x0, y0, x1, y1, x2, y2 = path
    return (x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0)
