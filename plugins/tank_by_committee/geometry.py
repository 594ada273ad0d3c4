"""The game's two oddities: laying tread marks on tread marks, and pushing overlapping cards apart.

Lengths are hundredths of an inch, and angles degrees clockwise from north. All of it keeps to the integer Python that
Hulldown compiles in with the rules.
"""

import math
from typing import NamedTuple

ONE = 1 << 16  # the length of a unit vector
TOUCH = ONE // 8  # a shallower overlap is only the rounding of the sines
SINES = tuple(round(math.sin(math.radians(degrees)) * ONE) for degrees in range(360))

Pair = tuple[int, int]


class Shape(NamedTuple):
    """A box with rounded corners, so that a circle is one with no sides."""

    x: int
    y: int
    facing: int
    length: int
    width: int
    radius: int


def aligned(
    centre: Pair, facing: int, black_ahead: int, black_aside: int, new_facing: int, gray_ahead: int, gray_aside: int
) -> Pair:
    """The centre of a new card whose gray mark lies on the black mark of the card at `centre`."""
    black_x, black_y = _turned(black_ahead, black_aside, facing)
    gray_x, gray_y = _turned(gray_ahead, gray_aside, new_facing)
    return centre[0] + _nearest(black_x - gray_x), centre[1] + _nearest(black_y - gray_y)


def laid_out(
    centre: Pair,
    facing: int,
    black_ahead: list[int],
    black_aside: list[int],
    black_turn: list[int],
    gray_ahead: list[int],
    gray_aside: list[int],
    gray_turn: list[int],
) -> list[Pair]:
    """The centres of a run of cards. The black marks begin with those of the card at `centre`."""
    centres: list[Pair] = []
    for card in range(min(len(black_turn), len(gray_turn))):
        turned = facing + black_turn[card] - gray_turn[card]
        centre = aligned(
            centre, facing, black_ahead[card], black_aside[card], turned, gray_ahead[card], gray_aside[card]
        )
        facing = turned
        centres.append(centre)
    return centres


def separated(tanks: list[Shape], blockers: list[Shape], bounds: Shape, nudges: int) -> list[Pair]:
    """Where the tanks stand after at most `nudges` shifts. Some may still overlap, if they are jammed.

    Each nudge is worked out for every tank before any is moved, so the order of the list cannot matter.
    """
    for _ in range(nudges):
        nudged = [_nudged(tank, tanks, blockers, bounds) for tank in tanks]
        if all(before == after for before, after in zip(tanks, nudged)):  # noqa: B905
            break
        tanks = nudged
    return [(tank.x, tank.y) for tank in tanks]


def _nudged(tank: Shape, tanks: list[Shape], blockers: list[Shape], bounds: Shape) -> Shape:
    east = _back_inside(tank.x - bounds.x, bounds.width, _extent(tank, (ONE, 0)))
    north = _back_inside(tank.y - bounds.y, bounds.length, _extent(tank, (0, ONE)))
    for blocker in blockers:
        x, y = _way_out(tank, blocker)
        east, north = east + x, north + y
    for other in tanks:
        if other != tank:
            # Both of a pair must break a tie in the same way, so each asks the same question.
            first, second, share = (tank, other, 2) if tank > other else (other, tank, -2)
            x, y = _way_out(first, second)
            east, north = east + _shared(x, share), north + _shared(y, share)
    return tank._replace(x=tank.x + _outward(east), y=tank.y + _outward(north))


def _back_inside(offset: int, size: int, extent: int) -> int:
    beyond = abs(offset) * ONE + extent - size * ONE // 2
    return 0 if beyond <= TOUCH else -beyond if offset > 0 else beyond


def _way_out(mover: Shape, fixed: Shape) -> Pair:
    """The shortest shift that takes one shape clear of another, times ONE."""
    x, y = mover.x - fixed.x, mover.y - fixed.y
    rounding = mover.radius + fixed.radius
    if max(abs(x), abs(y)) > (mover.length + mover.width + fixed.length + fixed.width) // 2 + rounding:
        return 0, 0
    # It runs square to a side or, where a corner is rounded, from corner to corner.
    axes = [_turned(1, 0, shape.facing + turn) for shape in [mover, fixed] for turn in (0, 90)]
    if rounding:
        for near_x, near_y in _corners(mover):
            for far_x, far_y in _corners(fixed):
                span = math.isqrt((near_x - far_x) ** 2 + (near_y - far_y) ** 2)
                if span:
                    axes.append(((near_x - far_x) * ONE // span, (near_y - far_y) * ONE // span))
    least, way = 1 << 60, (0, 0)
    for axis in axes:
        apart = x * axis[0] + y * axis[1]
        depth = _extent(mover, axis) + _extent(fixed, axis) - abs(apart)
        if depth <= TOUCH:
            return 0, 0
        if depth < least:
            least, way = depth, axis if apart >= 0 else (-axis[0], -axis[1])
    return _shared(least * way[0], ONE), _shared(least * way[1], ONE)


def _corners(shape: Shape) -> list[Pair]:
    corners: list[Pair] = []
    for corner in range(4 if shape.length or shape.width else 1):
        x, y = _turned(shape.length * ((corner & 2) - 1), shape.width * (corner % 2 * 2 - 1), shape.facing)
        corners.append((shape.x * ONE + x // 2, shape.y * ONE + y // 2))
    return corners


def _extent(shape: Shape, axis: Pair) -> int:
    """How far a shape reaches from its centre along an axis, times ONE."""
    sine, cosine = _turned(1, 0, shape.facing)
    along, across = abs(sine * axis[0] + cosine * axis[1]), abs(cosine * axis[0] - sine * axis[1])
    return (shape.length * along + shape.width * across) // (2 * ONE) + shape.radius * ONE


def _turned(ahead: int, aside: int, facing: int) -> Pair:
    """East and north, times ONE."""
    sine, cosine = SINES[facing % 360], SINES[(facing + 90) % 360]
    return ahead * sine + aside * cosine, ahead * cosine - aside * sine


# Each way of rounding treats both signs alike, so that left mirrors right.


def _shared(amount: int, parts: int) -> int:
    share = abs(amount) // abs(parts)
    return share if (amount < 0) == (parts < 0) else -share


def _nearest(fine: int) -> int:
    return _shared(fine + (ONE // 2 if fine > 0 else -ONE // 2), ONE)


def _outward(fine: int) -> int:
    spare = ONE - TOUCH // 2
    return _shared(fine + (spare if fine > 0 else -spare), ONE)
