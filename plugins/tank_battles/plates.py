"""Turret occupancy. It keeps to the Python that the engine can compile."""

import math

Point = tuple[int, int]
Shape = tuple[int, int, int, int, int, int]  # x, y, facing, length, width, radius

ONE = 1 << 16
SINES = tuple(round(ONE * math.sin(math.radians(degrees))) for degrees in range(360))


def plate_under(spot: Point, plates: list[Shape]) -> int:
    """The position, from 1, of the first plate that `spot` is on, rim included. It is 0 if there is none."""
    for position, (x, y, facing, length, width, radius) in enumerate(plates):
        east, north = spot[0] - x, spot[1] - y
        sine, cosine = SINES[facing % 360], SINES[(facing + 90) % 360]
        beyond_end = max(abs(east * sine + north * cosine) - length * ONE // 2, 0)
        beyond_side = max(abs(east * cosine - north * sine) - width * ONE // 2, 0)
        if beyond_end * beyond_end + beyond_side * beyond_side <= radius * radius * ONE * ONE:
            return position + 1
    return 0
