"""Moving until something is hit."""

import math
import random

import pytest
import shapely

import hulldown
from core.play.proving import after, failures, start, units, yard
from hulldown import Text

PUSH = """
terrain rock
terrain wall:
    on: edges
action push(target: unit, way: direction):
    move target up to 3 toward way until it hits units or rock or wall
    set result to number of units blocking target toward way
action chase(hunter: unit, prey: place):
    move hunter up to 3 toward prey
"""


@pytest.mark.parametrize(
    ("given", "end", "rammed"),
    [
        ("", "A4", 0),
        ("given blue tank b1 at A3", "A2", 1),
        ("given blue tank b1 at A2", "A1", 1),
        ("given A4 is rock", "A3", 0),
        ("given edge of A2 toward north is wall", "A2", 0),
    ],
)
def test_a_push_on_a_grid_stops_short_of_what_it_hits(given, end, rammed):
    example = f'example "Push":\n    given red tank r1 at A1\n    {given}\n    when push r1 n\n'
    assert failures(yard(f"{PUSH}{example}    then r1 is at {end} and result is {rammed}")) == []


def test_the_rim_stops_it_and_so_does_its_goal():
    game = after(start(PUSH), "push r2 w", "chase r3 E3")
    assert (units(game)["r2"]["at"], units(game)["r3"]["at"]) == ("A2", "E3")
    assert [event.kind for event in game.play("push r2 w")] == ["choice"]


RINK = """game "Rink"
sides: red
board: 40" by 40" table
terrain crate
unit car:
    length: 3"
    width: 1.5"
unit puck:
    diameter: 1"
unit team:
    made of 7 pucks
track struck: 0
track at_the_edge: no
step game:
    repeat 9 times:
        red takes an action
action skid(piece: unit, way: direction):
    move piece up to 12" toward way until it hits units or crate
    set struck to number of crate blocking piece toward way
    set at_the_edge to table is blocking piece toward way
action shove(box: feature, way: direction):
    move box up to 12" toward way until it hits units or crate
"""
RULES = hulldown.load(Text("rink.rules", RINK))


def rink(pieces, crates):
    scenario = {"game": "rink", "units": [{"side": "red"} | it for it in pieces]}
    return RULES.start(Text("rink.yaml", str(scenario | {"features": [{"type": "crate"} | it for it in crates]})))


def test_a_skid_ends_where_an_independent_model_says_it_first_touches():
    dice, hits = random.Random(5), 0
    for _ in range(40):
        way, turns = dice.randrange(360), [dice.randrange(360) for _ in range(2)]
        east, north = math.sin(math.radians(way)), math.cos(math.radians(way))
        aside = dice.uniform(-5, 5)
        spot = [round(20 + 8 * east + aside * north, 2), round(20 + 8 * north - aside * east, 2)]
        crates = [{"at": spot, "length": 5, "width": 0.2, "facing": turns[1]}]
        game = rink([{"type": "car", "at": [20, 20], "facing": turns[0]}], crates)
        car, crate = (shapely.Polygon(game.view()[key][0]["outline"]) for key in ("units", "features"))
        steps = (shapely.affinity.translate(car, east * n / 100, north * n / 100) for n in range(1201))
        free = next((n / 100 for n, moved in enumerate(steps) if moved.intersects(crate)), 12)
        view = after(game, f"skid r1 {way}").view()
        assert math.dist((20, 20), view["units"][0]["at"]) == pytest.approx(free, abs=0.12)
        assert view["tracks"]["struck"] == (free < 12)
        hits += free < 12
    assert 10 < hits < 35


def test_a_piece_slides_along_a_wall_and_away_from_it_but_not_off_the_table():
    game = rink([{"type": "car", "at": [10.75, 20]}], [{"at": [9.5, 20], "length": 36, "width": 1}])
    assert [units(after(game, f"skid r1 {way}"))["r1"]["at"] for way in (270, 0, 90, 0)] == [
        [10.75, 20],
        [10.75, 32],
        [22.75, 32],
        [22.75, 38.5],
    ]
    assert game.view()["tracks"]["at_the_edge"]


def test_terrain_can_be_shoved_and_a_squad_stops_when_any_figure_does():
    game = rink([{"type": "team", "at": [10, 20]}], [{"id": "box", "at": [20, 20], "length": 2, "width": 2}])
    # The squad's outermost figure stands 1.25" east of its leader, on a base 1" across.
    assert after(game, "shove box 270").view()["features"][0]["at"] == [10 + 1.25 + 0.5 + 1, 20]
    assert units(after(game, "shove box 90", "skid r1 90"))["r1"]["at"] == [22, 20]
