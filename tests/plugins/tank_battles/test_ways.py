"""The way round obstacles and enemies, against plain geometry."""

import cmath
import heapq
import math
import random

import pytest
from hulldown_plugins.tank_battles.ways import NO_WAY, shortest_way

import hulldown
from hulldown import Text
from hulldown.compiler.functions import Packing, why_not_compiled

TABLE = (4800, 2400, 0, 4800, 9600, 0)


def trooper(x, y):
    return (x, y, 0, 0, 0, 50)


def ring(count, radius):
    spots = (cmath.rect(radius, math.tau * n / count) for n in range(count))
    return [trooper(4800 + round(spot.real), 2400 + round(spot.imag)) for spot in spots]


def outline(shape, girth):
    """A polygon of 48 corners, clockwise, on the curve round a shape that a disc's centre cannot cross."""
    x, y, facing, length, width, radius = shape
    ways = [cmath.rect(1, -math.tau * (n + 0.5) / 48) for n in range(48)]
    corners = [complex(math.copysign(width, w.real), math.copysign(length, w.imag)) / 2 for w in ways]
    turn = cmath.rect(1, -math.radians(facing))
    return [complex(x, y) + (corner + way * (radius + girth)) * turn for corner, way in zip(corners, ways, strict=True)]


def enters(polygon, start, end):
    """Clips the leg by each side in turn."""
    low, high = 0.0, 1.0
    for a, b in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
        first, last = (((spot - a) / (b - a)).imag + 1e-6 for spot in (start, end))
        if first >= 0 and last >= 0:
            return False
        if first > 0 or last > 0:
            crossing = first / (first - last)
            low, high = (max(low, crossing), high) if first > 0 else (low, min(high, crossing))
    return low < high


def modelled(start, goal, polygons):
    points = [goal, *(corner for polygon in polygons for corner in polygon)]
    queue, settled = [(0.0, 0.0, -1, -1)], {}
    while queue:
        _, gone, index, previous = heapq.heappop(queue)
        here = points[index] if index >= 0 else start
        if index in settled or any(enters(p, settled.get(previous, start), here) for p in polygons):
            continue
        if index == 0:
            return gone
        settled[index] = here
        for number, there in enumerate(points):
            if number not in settled:
                total = gone + abs(there - here)
                heapq.heappush(queue, (total + abs(goal - there), total, number, index))
    return NO_WAY


def test_it_is_compiled():
    assert (
        why_not_compiled(
            shortest_way, [Packing(6), Packing(2), Packing(), Packing(6), *[Packing(6, 100)] * 2], Packing()
        )
        is None
    )


@pytest.mark.parametrize("seed", range(12))
def test_it_is_within_a_fifth_of_an_inch_of_the_shortest(seed):
    whim = random.Random(seed)
    piece, girth = whim.choice([(trooper(3800, 2400), 50), ((3800, 2400, 90, 500, 300, 0), 150)])
    spots = [(whim.randint(4500, 5100), whim.randint(2200, 2600)) for _ in range(3)]
    walls = [(*spots[0], whim.randrange(360), whim.randint(100, 800), 200, 0), (*spots[1], 0, 0, 0, 200)]
    foes = [trooper(*spots[2])]
    shortest = modelled(3800 + 2400j, 5800 + 2400j, [outline(shape, girth) for shape in walls + foes])
    found = shortest_way(piece, (5800, 2400), 4800, TABLE, walls, foes)
    assert shortest - 8 <= found <= shortest + 20
    assert shortest_way(piece, (5800, 2400), found + 3, TABLE, walls, foes) == found
    assert shortest_way(piece, (5800, 2400), found - 10, TABLE, walls, foes) == NO_WAY


def test_a_ring_of_enemies_keeps_a_trooper_out_until_one_leaves():
    guards = ring(12, 300)  # their centres are 1.55 inches apart, and a trooper needs 2
    assert shortest_way(trooper(4000, 2400), (4800, 2400), 2400, TABLE, [], guards) == NO_WAY
    round_the_back = shortest_way(trooper(4000, 2400), (4800, 2400), 2400, TABLE, [], guards[1:])
    assert 800 + 2 * 300 < round_the_back < 2400


def test_a_trooper_in_contact_can_go_round_to_touch_the_far_side():
    found = shortest_way(trooper(4700, 2400), (4900, 2400), 2400, TABLE, [], [trooper(4800, 2400)])
    assert found == pytest.approx(math.pi * 100, abs=12)


def test_a_wide_table_is_accepted_unless_a_house_rule_limits_it():
    scenario = Text(
        "wide.yaml",
        "game: tank_battles\ntable: {width: 240, depth: 60}\nfirst: red\nunits:\n"
        "- {id: r1, type: trooper, side: red, at: [230, 55]}\n- {type: trooper, side: blue, at: [9, 9]}\n",
    )
    game = hulldown.load("tank_battles").start(scenario)
    game.play("move r1")
    assert game.why_not("go 239,59") is None
    pack = Text("reach.rules", 'house rules "Reach" for tank_battles\nreplace value widest_table: 48"\n')
    with pytest.raises(hulldown.RulesError, match='by 48"'):
        hulldown.load("tank_battles", pack).start(scenario)
