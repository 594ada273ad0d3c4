"""Finds room on a table for the names of pieces that are too small to bear them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hulldown.publish.picture.ink import Point

Box = tuple[float, float, float, float]  # left, top, right, bottom
_PATCH = 48  # boxes are filed by patch of the picture, so that a crowd is not compared pair by pair


def box_round(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _patches(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(edge // _PATCH) for edge in box)
    return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


class Room:
    def __init__(self) -> None:
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for patch in _patches(box):
            self._taken[patch].append(box)

    def beside(self, piece: Box, name: str, size: float) -> Point | None:
        """The middle of a name that covers nothing, which then takes that room. None in the thick of a crowd."""
        left, top, right, bottom = piece
        x, y, half, rise = (left + right) / 2, (top + bottom) / 2, 0.3 * size * len(name), 0.45 * size
        for at in ((x, bottom + rise + 1), (x, top - rise - 1), (left - half - 2, y), (right + half + 2, y)):
            box = at[0] - half, at[1] - rise, at[0] + half, at[1] + rise
            near = (other for patch in _patches(box) for other in self._taken[patch])
            if not any(box[0] < o[2] and o[0] < box[2] and box[1] < o[3] and o[1] < box[3] for o in near):
                self.take(box)
                return at
        return None
