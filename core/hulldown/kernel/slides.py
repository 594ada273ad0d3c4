"""How far a shape on a table can go in a straight line. Lengths are in hundredths of an inch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.measures import CX, CY, ENDLESS_RAY, FINE, GRAZE, RADIUS, REACH
from hulldown.kernel.memory import S
from hulldown.kernel.shapes import (
    covers,
    depth_on_axes,
    root,
    scaled,
    square_between_centres,
    square_between_cores,
    wholly_in,
)

if TYPE_CHECKING:
    SINES: list[int]

SCRAPE = 2 << FINE  # going no deeper than this is only the rounding of points, so a piece can slide along a wall


def shift(shape: int, direction: int, length: int, sign: int) -> None:
    """By just as much as `point_from` would."""
    S[shape + CX] += sign * (scaled(length, SINES[2 * direction - 2]) << FINE)
    S[shape + CY] += sign * (scaled(length, SINES[2 * direction + 178]) << FINE)


def separation(shape: int, other: int, direction: int, length: int) -> int:
    """The gap once it has gone so far, which is negative by the depth of any overlap."""
    shift(shape, direction, length, 1)
    depth = min(depth_on_axes(shape, other), depth_on_axes(other, shape))
    cores = -depth if depth >= 0 else root(square_between_cores(shape, other))
    shift(shape, direction, length, -1)
    return cores - S[shape + RADIUS] - S[other + RADIUS]


def clearance(shape: int, other: int, direction: int, most: int) -> int:
    """One that overlaps the other already may move out, but no further in."""
    most = max(min(most, ENDLESS_RAY), 0)
    furthest = S[shape + REACH] + S[other + REACH] + (most << FINE)
    if not direction or square_between_centres(shape, other) > furthest * furthest:
        return most
    allowed = min(separation(shape, other, direction, 0), 0)
    # Both shapes are convex, so the gap falls and then rises, and thirds close in on its least.
    near = 0
    far = most
    while far - near > 2 and separation(shape, other, direction, far) >= allowed - SCRAPE:
        third = (far - near) // 3
        if separation(shape, other, direction, near + third) <= separation(shape, other, direction, far - third):
            far -= third
        else:
            near += third
    if separation(shape, other, direction, far) >= allowed - SCRAPE:
        while most and separation(shape, other, direction, most) < allowed - GRAZE // 2:
            most -= 1
        return most
    near = 0
    while far - near > 1:
        middle = near + far >> 1
        if separation(shape, other, direction, middle) >= allowed - GRAZE // 2:
            near = middle
        else:
            far = middle
    return near


def stays_in(shape: int, other: int, direction: int, length: int, whole: int) -> int:
    shift(shape, direction, length, 1)
    inside = wholly_in(shape, other) if whole else covers(other, S[shape + CX], S[shape + CY], 0)
    shift(shape, direction, length, -1)
    return inside


def leeway(shape: int, other: int, direction: int, most: int) -> int:
    """How far it can go and stay wholly in the other; or, if it sticks out already, keep its centre in."""
    near = 0
    far = max(min(most, ENDLESS_RAY), 0)
    whole = wholly_in(shape, other)
    if not direction or stays_in(shape, other, direction, far, whole):
        return far
    while far - near > 1:
        middle = near + far >> 1
        if stays_in(shape, other, direction, middle, whole):
            near = middle
        else:
            far = middle
    return near
