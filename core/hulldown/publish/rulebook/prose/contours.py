"""The outline of wherever a test holds on a table, by marching squares."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cache

from hulldown.publish.picture.ink import Point
from hulldown.publish.picture.labels import Box

_Node = tuple[int, int]
_Crossing = tuple[_Node, _Node]  # a side of a square: its end inside the region, and its end outside
_HALVINGS = 5


def contours(holds: Callable[[Point], bool], box: Box, across: int) -> Iterator[list[Point]]:
    """Closed loops, for filling by the even-odd rule. The box is cut into `across` squares along its longer side."""
    left, top, right, bottom = box
    step = max(right - left, bottom - top) / across
    columns, rows = math.ceil((right - left) / step), math.ceil((bottom - top) / step)

    def point(node: tuple[float, float]) -> Point:
        return min(max(left + node[0] * step, left), right), min(max(top + node[1] * step, top), bottom)

    @cache
    def inside(node: _Node) -> bool:
        return 0 <= node[0] <= columns and 0 <= node[1] <= rows and holds(point(node))

    def boundary(crossing: _Crossing) -> Point:
        near, far = map(point, crossing)
        for _ in range(_HALVINGS):
            middle = (near[0] + far[0]) / 2, (near[1] + far[1]) / 2
            near, far = (middle, far) if holds(middle) else (near, middle)
        return near

    onward: dict[_Crossing, _Crossing] = {}
    for x, y in ((x, y) for x in range(-1, columns + 1) for y in range(-1, rows + 1)):
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        cut = [
            (one, other)
            for one, other in zip(corners, (*corners[1:], corners[0]), strict=True)
            if inside(one) != inside(other)
        ]
        for (one, other), (outer, inner) in zip(cut, (*cut[1:], *cut[:1]), strict=True):
            if inside(one):
                onward[one, other] = inner, outer
    while onward:
        loop = [next(iter(onward))]
        while loop[-1] in onward:
            loop.append(onward.pop(loop[-1]))
        yield [boundary(crossing) for crossing in loop[1:]]
