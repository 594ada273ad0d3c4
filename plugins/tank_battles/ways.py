"""The shortest way round what blocks a move. It keeps to the Python that the engine can compile.

The piece is a disc as wide as itself, since turning is free. So each blocker is grown by the disc's radius, and the
piece becomes a point. A way bends only at waypoints that stand just outside a blocker. Most blockers are never met, so
the search begins with none, and takes in those that its best way runs into until that way is clear.
"""

import math

from .plates import ONE, SINES, Point, Shape

Waypoint = tuple[int, int, int, int]  # x, y, and the way out from its blocker, east and north, times ONE

SIDES = 16  # of the polygon of waypoints round a blocker
OUTWARD = tuple(round(ONE * math.sin(math.tau * (side + 0.5) / SIDES)) for side in range(SIDES))
STANDOFF = round(ONE / math.cos(math.pi / SIDES))  # so that the polygon's sides clear the curve
SLANT = round(ONE * math.sin(math.pi / SIDES) * 1.3)  # with some to spare, for rounding
MOST_WAYPOINTS = 1000
MOST_WORK = 2_000_000
NO_WAY = 1_000_000


def apart(one: Point, other: Point) -> int:
    east, north = one[0] - other[0], one[1] - other[1]
    return math.isqrt(east * east + north * north)


def seen_from(shape: Shape, spot: Point) -> Point:
    """How far a spot lies along a shape and across it."""
    east, north = spot[0] - shape[0], spot[1] - shape[1]
    sine, cosine = SINES[shape[2] % 360], SINES[(shape[2] + 90) % 360]
    return (east * sine + north * cosine + ONE // 2) >> 16, (east * cosine - north * sine + ONE // 2) >> 16


def blocks(shape: Shape, start: Point, end: Point) -> bool:
    """Whether a straight leg enters a shape by more than the rounding of a hundredth of an inch."""
    long, wide, radius = shape[3] // 2, shape[4] // 2, max(shape[5] - 2, 1)
    reach = long + wide + radius
    if min(start[0], end[0]) > shape[0] + reach or max(start[0], end[0]) < shape[0] - reach:
        return False
    if min(start[1], end[1]) > shape[1] + reach or max(start[1], end[1]) < shape[1] - reach:
        return False
    ax, ay = seen_from(shape, start)
    bx, by = seen_from(shape, end)
    dx, dy = bx - ax, by - ay
    square, beside = dx * dx + dy * dy, abs(ax * dy - ay * dx) - long * abs(dy) - wide * abs(dx)
    if beside > 0 and beside >= radius * math.isqrt(square):
        return False
    if beside <= 0 and min(ax, bx) <= long and max(ax, bx) >= -long and min(ay, by) <= wide and max(ay, by) >= -wide:
        return True
    for x, y in ((ax, ay), (bx, by)):
        past_end, past_side = max(abs(x) - long, 0), max(abs(y) - wide, 0)
        if past_end * past_end + past_side * past_side < radius * radius:
            return True
    for corner in range(4):
        x, y = long * ((corner & 2) - 1) - ax, wide * ((corner & 1) * 2 - 1) - ay
        if 0 < x * dx + y * dy < square and abs(x * dy - y * dx) < radius * math.isqrt(square):
            return True
    return False


def waypoint(shape: Shape, side: int) -> Waypoint:
    x, y, facing, length, width, radius = shape
    forward, right = OUTWARD[(side + SIDES // 4) % SIDES], OUTWARD[side]
    out = (radius * STANDOFF >> 16) + 1
    along = forward * out + (length if forward > 0 else -length) * ONE // 2
    across = right * out + (width if right > 0 else -width) * ONE // 2
    sine, cosine = SINES[facing % 360], SINES[(facing + 90) % 360]
    return (
        x + ((along * sine + across * cosine + ONE * ONE // 2) >> 32),
        y + ((along * cosine - across * sine + ONE * ONE // 2) >> 32),
        (forward * sine + right * cosine) >> 16,
        (forward * cosine - right * sine) >> 16,
    )


def skirts(point: Waypoint, east: int, north: int) -> bool:
    """Whether a leg runs along a waypoint's blocker, as every leg of a shortest way does."""
    outward = (east * point[2] + north * point[3]) // SLANT
    return outward * outward <= east * east + north * north + 100


def shortest_way(piece: Shape, goal: Point, most: int, table: Shape, walls: list[Shape], foes: list[Shape]) -> int:
    """The length of a piece's shortest way to a goal, on the table and round the rest. NO_WAY if it is over `most`."""
    start, girth = (piece[0], piece[1]), min(piece[3], piece[4]) // 2 + piece[5]
    unmet = [(x, y, facing, length, width, radius + girth) for x, y, facing, length, width, radius in walls + foes]
    met: list[Shape] = []
    points = [(start[0], start[1], 0, 0), (goal[0], goal[1], 0, 0)]
    way, length, work = [goal, start], apart(start, goal), 0
    while length <= most:
        known, index = len(met), 0
        while index < len(unmet):
            if any(blocks(unmet[index], way[leg], way[leg + 1]) for leg in range(len(way) - 1)):
                met.append(unmet[index])
                unmet[index] = unmet[-1]
                unmet.pop()
            else:
                index += 1
        if len(met) == known:
            return length
        work += (len(unmet) + len(met)) * len(way) * 7
        for shape in met[known:]:
            if blocks(shape, start, start) or blocks(shape, goal, goal):
                return NO_WAY
            for side in range(SIDES):
                point = waypoint(shape, side)
                spot = point[:2]
                on_table = girth <= spot[0] <= table[4] - girth and girth <= spot[1] <= table[3] - girth
                if on_table and apart(start, spot) + apart(spot, goal) <= most and len(points) < MOST_WAYPOINTS:
                    points.append(point)

        # A* from point 0 to point 1. A waypoint whose `left` is negative has been settled.
        gone, before = [NO_WAY] * len(points), [0] * len(points)
        left = [apart(point[:2], goal) for point in points]
        gone[0], here = 0, 0
        while here != 1:
            left[here], best, least = -1, 0, most + 1
            for there in range(1, len(points)):
                if left[there] < 0:
                    continue
                east, north = points[there][0] - points[here][0], points[there][1] - points[here][1]
                if (
                    here == 0
                    or there == 1
                    or (skirts(points[here], east, north) and skirts(points[there], east, north))
                ):
                    total = gone[here] + math.isqrt(east * east + north * north)
                    if total < gone[there] and total + left[there] <= most:
                        work += len(met) * 2
                        if not any(blocks(shape, points[here][:2], points[there][:2]) for shape in met):
                            gone[there], before[there] = total, here
                if gone[there] + left[there] < least:
                    best, least = there, gone[there] + left[there]
            here, work = best, work + len(points)
            if here == 0 or work > MOST_WORK:
                return NO_WAY
        way, length = [goal], gone[1]
        while here:
            here = before[here]
            way.append(points[here][:2])
    return NO_WAY
