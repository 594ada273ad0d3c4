"""The hooks, against shapely and plain trigonometry."""

import math
import random
from itertools import combinations, permutations

import pytest
from hulldown_plugins.tank_by_committee.geometry import Shape, aligned, laid_out, separated
from shapely import Point, affinity, box

import hulldown
from hulldown.compiler.functions import Packing, why_not_compiled

TABLE = Shape(1800, 1800, 0, 3600, 3600, 0)
GRAZE = 0.6  # hundredths of an inch: the engine takes an overlap of up to a half for a touch


def card(x, y, facing):
    return Shape(x, y, facing, 350, 250, 0)


def polygon(shape):
    if shape.radius:
        return Point(shape.x, shape.y).buffer(shape.radius, quad_segs=64)
    upright = box(-shape.width / 2, -shape.length / 2, shape.width / 2, shape.length / 2)
    return affinity.translate(affinity.rotate(upright, -shape.facing, origin=(0, 0)), shape.x, shape.y)


def clear(tanks, blockers):
    cores = [polygon(tank).buffer(-GRAZE) for tank in tanks]
    return (
        all(polygon(TABLE).contains(core) for core in cores)
        and not any(one.intersects(other) for one, other in combinations(cores, 2))
        and not any(core.intersects(polygon(blocker)) for core in cores for blocker in blockers)
    )


def apart(tanks, blockers=()):
    spots = separated(list(tanks), list(blockers), TABLE, 60)
    return [tank._replace(x=x, y=y) for tank, (x, y) in zip(tanks, spots, strict=True)]


def heap(dice, count, low=100, high=800):
    return [card(dice.randint(low, high), dice.randint(low, high), dice.randrange(360)) for _ in range(count)]


def test_the_hooks_are_compiled_in():
    one, place, several, places, shapes = Packing(), Packing(2), Packing(0, 64), Packing(2, 64), Packing(6, 64)
    assert why_not_compiled(aligned, [place, *[one] * 6], place) is None
    assert why_not_compiled(laid_out, [place, one, *[several] * 6], places) is None
    assert why_not_compiled(separated, [shapes, shapes, Packing(6), one], places) is None


def test_the_gray_mark_lands_on_the_black():
    def mark(centre, facing, ahead, aside):
        return affinity.translate(affinity.rotate(Point(aside, ahead), -facing, origin=(0, 0)), *centre)

    dice = random.Random(1)
    for _ in range(200):
        facing, turned = dice.randrange(360), dice.randrange(360)
        black, gray = ([dice.randint(-125, 125) for _ in range(2)] for _ in range(2))
        centre = aligned((900, 900), facing, *black, turned, *gray)
        assert mark((900, 900), facing, *black).distance(mark(centre, turned, *gray)) < 0.72


def test_a_heap_in_a_corner_comes_apart():
    dice = random.Random(2)
    for count in [2, 3, 4] * 25:
        assert clear(apart(heap(dice, count)), [])


@pytest.mark.parametrize("blocker", [Shape(1800, 1800, 0, 0, 0, 150), Shape(1800, 1800, 30, 600, 200, 0)])
def test_no_shorter_shift_would_clear_a_blocker(blocker):
    dice = random.Random(3)
    for tank in heap(dice, 25, 1550, 2050):
        (moved,) = apart([tank], [blocker])
        assert clear([moved], [blocker])
        shorter = math.dist(tank[:2], moved[:2]) - 3
        for angle in map(math.radians, range(0, 360, 6) if shorter > 0 else ()):
            shifted = affinity.translate(polygon(tank), shorter * math.sin(angle), shorter * math.cos(angle))
            assert shifted.intersects(polygon(blocker))


def test_two_tanks_share_the_shift_equally():
    dice = random.Random(4)
    for _ in range(100):
        pair = heap(dice, 2, 1700, 1900)
        moved = apart(pair)
        assert [sum(tank[axis] for tank in moved) for axis in (0, 1)] == [pair[0][i] + pair[1][i] for i in (0, 1)]
        assert polygon(moved[0]).distance(polygon(moved[1])) < 3


def test_the_order_of_the_tanks_changes_nothing():
    dice = random.Random(5)
    head_on = [card(900, 900, 0), card(900, 900, 180)]
    for tanks in [head_on, *(heap(dice, 3, 100, 500) for _ in range(15))]:
        results = {frozenset(zip(order, apart(order), strict=True)) for order in permutations(tanks)}
        assert len(results) == 1
    assert clear(apart(head_on), [])


def shape_of(thing, length, width, diameter=0):
    x, y, length, width, radius = (round(100 * inches) for inches in (*thing["at"], length, width, diameter / 2))
    return Shape(x, y, thing["facing"], length, width, radius)


def test_nothing_overlaps_after_any_card_of_a_crowded_game():
    """A pack stops play after each separation, so that the table can be measured."""
    pause = 'house rules "Pause" for tank_by_committee\nrule "Pause":\n    after collisions:\n        red chooses:\n'
    pause += "            go_on:\n                stop\n"
    rules = hulldown.load(
        "tank_by_committee", hulldown.Text("pause.rules", pause), options={"players": 6, "wrecks": "yes"}
    )
    game, dice, crashes = rules.start("race", seed=6), random.Random(6), 0
    while not game.over:
        choice = dice.choice(game.choices())
        if str(choice) == "go_on":
            view = game.view()
            solid = (feature for feature in view["features"] if {"boulder", "canyon"} & set(feature["terrain"]))
            blockers = [shape_of(f, f["length"], f["width"], f["diameter"]) for f in solid]
            assert clear([shape_of(tank, 3.5, 2.5) for tank in view["units"]], blockers)
        crashes += sum(event.text.startswith("crash") for event in game.play(choice))
    assert crashes > 10
