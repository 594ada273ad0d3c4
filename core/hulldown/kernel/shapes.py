"""Geometry on a measured table, in integers.

A point is one integer, and a shape a record in S: a box with rounded corners, turned any way. So a circle is a box with
no sides, and a line one with no width. A cone is a circle with a spread. Records count in 64ths of a hundredth of an
inch. Shapes that only touch do not overlap.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.measures import (
    AXIS_BITS,
    COSINE,
    CX,
    CY,
    ENDLESS_RAY,
    FINE,
    GRAZE,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    NEVER,
    RADIUS,
    REACH,
    RECORD,
    SINE,
    SPREAD,
    TRIG,
)
from hulldown.kernel.memory import S

if TYPE_CHECKING:
    SINES: list[int]  # of each half degree up to 450, times ONE
    SPARE_SHAPE: int  # two records of scratch space


def point_at(x: int, y: int) -> int:
    most = (1 << AXIS_BITS) - 1
    return max(min(x + MARGIN, most), 1) << AXIS_BITS | max(min(y + MARGIN, most), 1)


def x_of(point: int) -> int:
    return (point >> AXIS_BITS) - MARGIN


def y_of(point: int) -> int:
    return (point & (1 << AXIS_BITS) - 1) - MARGIN


def scaled(length: int, ratio: int) -> int:
    """Rounded toward zero, so that left mirrors right and a point is never further than was asked."""
    product = length * ratio
    return product >> TRIG if product >= 0 else -(-product >> TRIG)


def point_from(length: int, start: int, direction: int) -> int:
    if not start or not direction:
        return start
    half = 2 * direction - 2
    return point_at(x_of(start) + scaled(length, SINES[half]), y_of(start) + scaled(length, SINES[half + 180]))


def hypotenuse(a: int, b: int) -> int:
    long = max(abs(a), abs(b))
    short = min(abs(a), abs(b))
    if not short:
        return long
    square = a * a + b * b
    guess = long + (short * 3 >> 3)
    guess = guess + square // guess >> 1
    return guess + square // guess >> 1


def heading(x: int, y: int) -> int:
    """A direction, which is 1 more than the nearest whole degree clockwise from north; 0 for no way at all."""
    if not x and not y:
        return 0
    degrees = 0
    step = 64
    while step:
        half = 2 * (degrees + step) - 1
        if half < 180 and SINES[half] * abs(y) <= SINES[half + 180] * abs(x):
            degrees += step
        step >>= 1
    if y < 0:
        degrees = 180 - degrees
    return (360 - degrees if x < 0 and degrees else degrees) + 1


def direction_between(start: int, end: int) -> int:
    return heading(x_of(end) - x_of(start), y_of(end) - y_of(start)) if start and end else 0


def angle_off(facing: int, start: int, end: int) -> int:
    direction = direction_between(start, end)
    off = abs(direction - max(facing, 1))
    return min(off, 360 - off) if direction else 0


# Making shapes


def set_size(shape: int, half_length: int, half_width: int, radius: int) -> int:
    S[shape + HALF_LENGTH] = half_length
    S[shape + HALF_WIDTH] = half_width
    S[shape + RADIUS] = radius
    S[shape + REACH] = max(half_length, half_width) + (min(half_length, half_width) >> 1) + radius + 1
    S[shape + SPREAD] = 0
    return shape


def sized(length: int) -> int:
    """Half of it, as a record counts."""
    return max(min(length, ENDLESS_RAY), 0) << FINE - 1


def make_box(shape: int, centre: int, facing: int, length: int, width: int, diameter: int) -> int:
    half = 2 * max(facing, 1) - 2
    S[shape + CX] = x_of(centre) << FINE
    S[shape + CY] = y_of(centre) << FINE
    S[shape + SINE] = SINES[half]
    S[shape + COSINE] = SINES[half + 180]
    return set_size(shape, sized(length), sized(width), sized(diameter))


def make_rectangle(shape: int, one: int, other: int) -> int:
    make_box(shape, one, 1, abs(y_of(one) - y_of(other)), abs(x_of(one) - x_of(other)), 0)
    S[shape + CX] = x_of(one) + x_of(other) << FINE - 1
    S[shape + CY] = y_of(one) + y_of(other) << FINE - 1
    return shape


def make_sweep(shape: int, moving: int, end: int) -> int:
    """The ground that a shape covers if it turns to face a point, or away from it, and goes straight there."""
    x = (x_of(end) << FINE) - S[moving + CX]
    y = (y_of(end) << FINE) - S[moving + CY]
    length = hypotenuse(x, y)
    S[shape + SINE] = (x << TRIG) // length if length else S[moving + SINE]
    S[shape + COSINE] = (y << TRIG) // length if length else S[moving + COSINE]
    S[shape + CX] = S[moving + CX] + (x >> 1)
    S[shape + CY] = S[moving + CY] + (y >> 1)
    return set_size(shape, (length >> 1) + S[moving + HALF_LENGTH], S[moving + HALF_WIDTH], S[moving + RADIUS])


def make_line(shape: int, start: int, end: int) -> int:
    return make_sweep(shape, make_box(shape, start, 1, 0, 0, 0), end)


def set_ray(shape: int, x: int, y: int, sine: int, cosine: int, length: int) -> int:
    S[shape + CX] = x + scaled(length >> 1, sine)
    S[shape + CY] = y + scaled(length >> 1, cosine)
    S[shape + SINE] = sine
    S[shape + COSINE] = cosine
    return set_size(shape, length >> 1, 0, 0)


def make_ray(shape: int, start: int, direction: int) -> int:
    make_box(shape, start, direction, 0, 0, 0)
    return set_ray(shape, S[shape + CX], S[shape + CY], S[shape + SINE], S[shape + COSINE], ENDLESS_RAY << FINE)


def make_cone(shape: int, start: int, direction: int, length: int, across: int) -> int:
    make_box(shape, start, direction, 0, 0, 2 * length)
    S[shape + SPREAD] = max(across, 1) if across < 360 else 0
    return shape


# Lines across the table. Any other shape counts as the line down its middle, from its back to its front.


def half_span(line: int) -> int:
    return S[line + HALF_LENGTH] + S[line + RADIUS]


def fine(length: int) -> int:
    """As a record counts, and within what it can hold."""
    return max(min(length, ENDLESS_RAY), -ENDLESS_RAY) << FINE


def point_along(length: int, line: int) -> int:
    along = fine(length) - half_span(line)
    return point_at(local_x(line, along, 0) + GRAZE >> FINE, local_y(line, along, 0) + GRAZE >> FINE)


def make_parallel(shape: int, line: int, length: int, toward: int) -> int:
    across = fine(length if aside(line, x_of(toward) << FINE, y_of(toward) << FINE) >= 0 else -length)
    S[shape + CX] = local_x(line, 0, across)
    S[shape + CY] = local_y(line, 0, across)
    S[shape + SINE] = S[line + SINE]
    S[shape + COSINE] = S[line + COSINE]
    return set_size(shape, half_span(line), 0, 0)


def half_extent(line: int, sine: int, cosine: int) -> int:
    """How far a line reaches from its centre, the given way."""
    return abs(scaled(half_span(line), S[line + SINE] * sine + S[line + COSINE] * cosine >> TRIG))


def make_strip(shape: int, one: int, other: int) -> int:
    """The least box, square to the first line, that holds both. Like a rectangle, it faces as near north as it can."""
    sine = S[one + SINE]
    cosine = S[one + COSINE]
    while cosine < abs(sine):
        turned = -sine
        sine = cosine
        cosine = turned
    S[shape + CX] = S[one + CX]
    S[shape + CY] = S[one + CY]
    S[shape + SINE] = sine
    S[shape + COSINE] = cosine
    along = ahead(shape, S[other + CX], S[other + CY])
    across = aside(shape, S[other + CX], S[other + CY])
    long = half_extent(other, sine, cosine)
    wide = half_extent(other, cosine, -sine)
    own_long = half_span(one) if sine * S[one + COSINE] == cosine * S[one + SINE] else 0
    own_wide = half_span(one) - own_long
    front = max(own_long, along + long)
    back = max(own_long, long - along)
    right = max(own_wide, across + wide)
    left = max(own_wide, wide - across)
    x = local_x(shape, front - back >> 1, right - left >> 1)
    S[shape + CY] = local_y(shape, front - back >> 1, right - left >> 1)
    S[shape + CX] = x
    return set_size(shape, front + back >> 1, right + left >> 1, 0)


# Measuring. A shape's core is its box without the rounding.


def ahead(shape: int, x: int, y: int) -> int:
    return scaled(1, (x - S[shape + CX]) * S[shape + SINE] + (y - S[shape + CY]) * S[shape + COSINE])


def aside(shape: int, x: int, y: int) -> int:
    return scaled(1, (x - S[shape + CX]) * S[shape + COSINE] - (y - S[shape + CY]) * S[shape + SINE])


def square_to_core(shape: int, x: int, y: int) -> int:
    along = max(abs(ahead(shape, x, y)) - S[shape + HALF_LENGTH], 0)
    across = max(abs(aside(shape, x, y)) - S[shape + HALF_WIDTH], 0)
    return along * along + across * across


def local_x(shape: int, along: int, across: int) -> int:
    return S[shape + CX] + scaled(1, along * S[shape + SINE] + across * S[shape + COSINE])


def local_y(shape: int, along: int, across: int) -> int:
    return S[shape + CY] + scaled(1, along * S[shape + COSINE] - across * S[shape + SINE])


def square_from_corners(one: int, other: int) -> int:
    least = 1 << 62
    for corner in range(4):
        along = S[one + HALF_LENGTH] * ((corner & 2) - 1)
        across = S[one + HALF_WIDTH] * ((corner & 1) * 2 - 1)
        least = min(least, square_to_core(other, local_x(one, along, across), local_y(one, along, across)))
    return least


def square_between_cores(one: int, other: int) -> int:
    if not S[one + HALF_LENGTH] | S[one + HALF_WIDTH]:
        return square_to_core(other, S[one + CX], S[one + CY])
    if not S[other + HALF_LENGTH] | S[other + HALF_WIDTH]:
        return square_to_core(one, S[other + CX], S[other + CY])
    return min(square_from_corners(one, other), square_from_corners(other, one))


def depth_on_axes(one: int, other: int) -> int:
    parallel = abs(S[one + SINE] * S[other + SINE] + S[one + COSINE] * S[other + COSINE]) >> TRIG
    crosswise = abs(S[one + SINE] * S[other + COSINE] - S[one + COSINE] * S[other + SINE]) >> TRIG
    along = S[one + HALF_LENGTH] + (S[other + HALF_LENGTH] * parallel + S[other + HALF_WIDTH] * crosswise >> TRIG)
    across = S[one + HALF_WIDTH] + (S[other + HALF_LENGTH] * crosswise + S[other + HALF_WIDTH] * parallel >> TRIG)
    x = S[other + CX]
    y = S[other + CY]
    return min(along - abs(ahead(one, x, y)), across - abs(aside(one, x, y)))


def square_between_centres(one: int, other: int) -> int:
    x = S[one + CX] - S[other + CX]
    y = S[one + CY] - S[other + CY]
    return x * x + y * y


def root(square: int) -> int:
    guess = 1
    while square >> 6 >= guess * guess:
        guess <<= 3
    guess <<= 3
    while guess and (better := guess + square // guess >> 1) < guess:
        guess = better
    return guess


def gap(one: int, other: int) -> int:
    """Between nearest edges, to the nearest hundredth; 0 if they meet."""
    if not S[one + HALF_LENGTH] | S[one + HALF_WIDTH] | S[other + HALF_LENGTH] | S[other + HALF_WIDTH]:
        apart = hypotenuse(S[one + CX] - S[other + CX], S[one + CY] - S[other + CY])
    elif depth_on_axes(one, other) >= 0 and depth_on_axes(other, one) >= 0:
        return 0
    else:
        apart = root(square_between_cores(one, other))
    return max(apart - S[one + RADIUS] - S[other + RADIUS], 0) + GRAZE >> FINE


def within(one: int, other: int, length: int) -> int:
    if length < 0:
        return 0
    limit = (min(length, NEVER) << FINE) + GRAZE + S[one + RADIUS] + S[other + RADIUS]
    centres = square_between_centres(one, other)
    furthest = limit + S[one + REACH] + S[other + REACH]
    if centres < limit * limit or centres > furthest * furthest:
        return centres < limit * limit
    if depth_on_axes(one, other) >= 0 and depth_on_axes(other, one) >= 0:
        return 1
    return square_between_cores(one, other) < limit * limit


def overlapping(one: int, other: int) -> int:
    furthest = S[one + REACH] + S[other + REACH]
    if square_between_centres(one, other) >= furthest * furthest or not solids_overlap(one, other):
        return 0
    if S[one + SPREAD]:
        return cone_reaches(one, other)
    return cone_reaches(other, one) if S[other + SPREAD] else 1


def solids_overlap(one: int, other: int) -> int:
    rounding = S[one + RADIUS] + S[other + RADIUS] - GRAZE
    depth = depth_on_axes(one, other)
    if depth + rounding <= 0:
        return 0
    depth = min(depth, depth_on_axes(other, one))
    if depth >= 0 or depth + rounding <= 0:
        return depth + rounding > 0
    return square_between_cores(one, other) < rounding * rounding


def in_spread(cone: int, x: int, y: int) -> int:
    half = S[cone + SPREAD]
    return abs(aside(cone, x, y)) * SINES[half + 180] <= ahead(cone, x, y) * SINES[half]


def cone_reaches(cone: int, other: int) -> int:
    """Of a shape that is near enough: its nearest point lies in the spread, or it lies across an edge."""
    x = S[cone + CX]
    y = S[cone + CY]
    along = max(min(ahead(other, x, y), S[other + HALF_LENGTH]), -S[other + HALF_LENGTH])
    across = max(min(aside(other, x, y), S[other + HALF_WIDTH]), -S[other + HALF_WIDTH])
    if in_spread(cone, local_x(other, along, across), local_y(other, along, across)):
        return 1
    cosine = SINES[S[cone + SPREAD] + 180]
    for edge in range(2):
        sine = SINES[S[cone + SPREAD]] * (2 * edge - 1)
        east = scaled(1, S[cone + SINE] * cosine + S[cone + COSINE] * sine)
        north = scaled(1, S[cone + COSINE] * cosine - S[cone + SINE] * sine)
        if solids_overlap(set_ray(SPARE_SHAPE, x, y, east, north, S[cone + RADIUS]), other):
            return 1
    return 0


def covers(shape: int, x: int, y: int, radius: int) -> int:
    """Whether a circle lies wholly in a shape, its edge included."""
    spare = S[shape + RADIUS] - radius + GRAZE
    if S[shape + SPREAD] and not in_spread(shape, x, y):
        return 0
    if spare >= 0:
        return square_to_core(shape, x, y) <= spare * spare
    fits = abs(ahead(shape, x, y)) <= S[shape + HALF_LENGTH] + spare
    return fits and abs(aside(shape, x, y)) <= S[shape + HALF_WIDTH] + spare


def inside(point: int, shape: int) -> int:
    return point != 0 and covers(shape, x_of(point) << FINE, y_of(point) << FINE, 0)


def wholly_in(one: int, other: int) -> int:
    for corner in range(4 if S[one + HALF_LENGTH] | S[one + HALF_WIDTH] else 1):
        along = S[one + HALF_LENGTH] * ((corner & 2) - 1)
        across = S[one + HALF_WIDTH] * ((corner & 1) * 2 - 1)
        if not covers(other, local_x(one, along, across), local_y(one, along, across), S[one + RADIUS]):
            return 0
    return 1


def distance_along(line: int, other: int) -> int:
    """How far a line or a ray runs before it enters a shape."""
    if not overlapping(line, other):
        return NEVER
    x = local_x(line, -S[line + HALF_LENGTH], 0)
    y = local_y(line, -S[line + HALF_LENGTH], 0)
    clear = 0
    blocked = min(2 * S[line + HALF_LENGTH], hypotenuse(S[other + CX] - x, S[other + CY] - y) + S[other + REACH])
    while blocked - clear > GRAZE // 2:
        middle = clear + blocked >> 1
        part = set_ray(SPARE_SHAPE + RECORD, x, y, S[line + SINE], S[line + COSINE], middle)
        if overlapping(set_size(part, middle >> 1, S[line + HALF_WIDTH], S[line + RADIUS]), other):
            blocked = middle
        else:
            clear = middle
    return clear >> FINE


def describe_shape(target: int, shape: int) -> None:
    """As a plugin's function is given it: x, y, facing, length, width and radius."""
    S[target] = S[shape + CX] >> FINE
    S[target + 1] = S[shape + CY] >> FINE
    S[target + 2] = heading(S[shape + SINE], S[shape + COSINE]) - 1
    S[target + 3] = S[shape + HALF_LENGTH] >> FINE - 1
    S[target + 4] = S[shape + HALF_WIDTH] >> FINE - 1
    S[target + 5] = S[shape + RADIUS] >> FINE
