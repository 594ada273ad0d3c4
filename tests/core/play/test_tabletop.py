"""Measured tables, through the public API, against shapely and arithmetic."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, affinity, box

import hulldown
from hulldown import Text

RANGE = """game "Range"
sides: red, blue
board: 72" by 48" table
terrain woods
unit tank:
    length: 4"
    width: 2"
unit man:
    diameter: 1"
track gap: 0"
track run: 0"
track way: n
track meets: no
track screened: no
track swept: no
track near: no
track wholly: no
track coned: no
step game:
    repeat 100 times:
        red takes an action
value wood: first of woods
action put(piece: unit, spot: point, heading: direction):
    move piece to spot
    set piece's facing to heading
action lay(spot: point):
    move wood to spot
action measure(one: unit, other: unit):
    set gap to distance from one to other
    set way to direction from one to other
    set meets to one is overlapping other
    set near to one is within 6" of other
    set screened to any woods overlapping line from one to other
    set swept to sweep of one to other is overlapping wood
    set wholly to one is wholly in wood
    set coned to other is overlapping cone from one toward one's facing reaching 7" across 60
    set run to distance along (ray from one toward one's facing) to wood
action drive(mover: friendly unit, goal: point suggesting points 9" around mover):
    let far be distance from mover's place to goal
    require far is at most 9", "that is {far}, and {mover} may move 9 inches"
    move mover to goal
"""
FIELD = """game: range
features: [{id: w1, type: woods, at: [30, 30], length: 9, width: 5, facing: 25}]
units:
  - {id: t1, type: tank, side: red, at: [10, 10], facing: 90}
  - {id: t2, type: tank, side: blue, at: [20, 10]}
  - {id: m1, type: man, side: blue, at: [20, 20]}
"""
RULES = hulldown.load(Text("range.rules", RANGE))
START = RULES.start(Text("field.yaml", FIELD), seed=0)
DOUBT = 0.02  # inches: nearer to a boundary than this, rounding may go either way

points = st.tuples(st.integers(2000, 3400), st.integers(2000, 3400)).map(lambda p: (p[0] / 100, p[1] / 100))
facings = st.integers(0, 359)


def oblong(centre, facing, length, width):
    upright = box(-width / 2, -length / 2, width / 2, length / 2)
    return affinity.translate(affinity.rotate(upright, -facing, origin=(0, 0)), *centre)


def ahead(centre, facing, length):
    return centre[0] + length * math.sin(math.radians(facing)), centre[1] + length * math.cos(math.radians(facing))


def agrees(found, shape, other):
    """Whether an overlap was found, unless the shapes only just meet or miss."""
    if shape.buffer(DOUBT).intersects(other) == shape.buffer(-DOUBT).intersects(other):
        assert found == shape.intersects(other)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(points, facings, points, facings, points, st.sampled_from(["t2", "m1"]))
def test_distances_sight_and_overlap_agree_with_shapely(here, facing, there, turned, middle, other):
    game = START.copy()
    game.play(f"put t1 {here[0]},{here[1]} {facing}")
    game.play(f"put {other} {there[0]},{there[1]} {turned}")
    game.play(f"lay {middle[0]},{middle[1]}")
    game.play(f"measure t1 {other}")
    found = game.view()["tracks"]
    one, wood = oblong(here, facing, 4, 2), oblong(middle, 25, 9, 5)
    two = oblong(there, turned, 4, 2) if other == "t2" else Point(there).buffer(0.5, 64)

    assert found["gap"] == pytest.approx(one.distance(two), abs=0.011)
    assert found["near"] == (found["gap"] <= 6) or abs(found["gap"] - 6) < DOUBT
    agrees(found["meets"], one, two)
    if wood.buffer(DOUBT).contains(one) == wood.buffer(-DOUBT).contains(one):
        assert found["wholly"] == wood.contains(one)
    arc = [ahead(here, facing + step, 7) for step in range(-30, 31)]
    agrees(found["coned"], two, LineString([here, *arc]).convex_hull)
    ray = LineString([here, ahead(here, facing, 100)])
    if ray.intersects(wood.buffer(-DOUBT)):
        furthest = ray.intersection(wood.buffer(-DOUBT)).distance(Point(here))
        assert ray.intersection(wood).distance(Point(here)) - DOUBT <= found["run"] <= furthest + DOUBT
    if here != there:
        bearing = math.degrees(math.atan2(there[0] - here[0], there[1] - here[1]))
        assert abs((found["way"] - bearing + 180) % 360 - 180) <= 0.501
        agrees(found["screened"], wood, LineString([here, there]))
        agrees(found["swept"], wood, (oblong(here, bearing, 4, 2) | oblong(there, bearing, 4, 2)).convex_hull)


def test_touching_is_not_overlap():
    game = START.copy()
    for x, overlaps in ((13, False), (12.99, True)):
        game.play(f"put t2 {x},10 0")
        game.play("measure t1 t2")
        assert game.view()["tracks"]["meets"] == overlaps


def test_any_legal_point_is_accepted_and_a_few_are_listed():
    listed = [choice for choice in START.choices() if choice.name == "drive"]
    assert len(listed) == 8
    assert "drive t1 10,19" in map(str, listed)
    assert START.why_not("drive t1 13.21,7.5") is None
    assert START.why_not("drive t1 16,18").message == 'that is 10", and t1 may move 9 inches'
    assert "not on the board" in START.why_not("drive t1 -1,10").message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("[20, 20]", "[20, 50]", 6, "not on the table"),
        ("[20, 20]", "C4", 6, "not a point"),
        ("facing: 90", "facing: left", 4, "not a facing"),
        (", length: 9, width: 5", "", 2, "no size"),
        ("type: woods", "type: wods", 2, "no terrain called wods"),
    ],
)
def test_a_faulty_table_is_refused_at_its_line(old, new, line, words):
    with pytest.raises(hulldown.RulesError) as caught:
        RULES.start(Text("field.yaml", FIELD.replace(old, new)))
    assert (caught.value.problems[0].line, words in caught.value.problems[0].message) == (line, True)


def test_a_number_is_not_a_length():
    pack = Text("p.rules", 'house rules "P" for range\nvalue close(a: unit, b: unit): a is within 6 of b')
    with pytest.raises(hulldown.RulesError, match='write it in inches: 6"'):
        hulldown.load(Text("range.rules", RANGE), pack)


def test_effects_together_are_worked_out_first_and_then_summed():
    pack = """house rules "Repel" for range
track damage on each unit: 5, from 0 to 6
action repel:
    together:
        for each one in units that are tank:
            for each other in units that are tank other than one:
                move other to point 2" from other toward (direction from one to other)
                add 3 to other's damage
                subtract 4 from other's damage
                set other's facing to other's facing + 72
            move one to point 1" from one toward n
            set one's facing to one's facing - 10
"""
    game = hulldown.load(Text("range.rules", RANGE), Text("p.rules", pack)).start(Text("field.yaml", FIELD))
    game.play("repel")
    tanks = [(unit["at"], unit["facing"], unit["tracks"]["damage"]) for unit in game.view()["units"][:2]]
    assert tanks == [([8, 11], 152, 4), ([22, 11], 62, 4)]


def test_a_shape_has_a_width_and_a_depth():
    pack = """house rules "Sizes" for range
action size_up:
    set gap to table's width - table's depth
    set run to (rectangle from place at (1", 2") to place at (4", 9"))'s depth
"""
    game = hulldown.load(Text("range.rules", RANGE), Text("p.rules", pack)).start(Text("field.yaml", FIELD))
    game.play("size_up")
    assert [game.view()["tracks"][name] for name in ("gap", "run")] == [72 - 48, 9 - 2]
