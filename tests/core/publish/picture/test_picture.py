import math
import re
from xml.etree import ElementTree

import pytest

import hulldown

FIELD = """game "Field"
sides: red, blue
board: 36" by 24" table
terrain woods
unit tank:
    length: 4"
    width: 2"
step game:
    red takes an action
action wait:
    "Do nothing."
"""
FIELD_DAY = """game: field
units: [{id: r1, type: tank, side: red, at: [10, 6], facing: 90}]
features: [{id: copse, type: woods, at: [30, 20], length: 4, width: 6}]
"""
CROWD = """game "Crowd"
sides: ants, bees, cats, dogs, eels, foxes, geese, hares
board: 8 by 2 squares
unit pawn
track owner on each place: a side
step game:
    for each side in sides:
        create pawn for side at item (position of side in sides) of places
    set (last of places)'s owner to bees
"""


def drawn(game):
    return ElementTree.fromstring(hulldown.picture(game.view(), game.rules.drawing))


def own(name, rules, scenario=None):
    return hulldown.load(hulldown.Text(f"{name}.rules", rules)).start(scenario, seed=0)


def by(root, attribute):
    return {each.get(f"data-{attribute}"): each for each in root.iterfind(f".//*[@data-{attribute}]")}


def spot(element):
    moved = next(each for each in element.iter() if each.get("transform"))
    return tuple(map(float, re.match(r"translate\((\S+) (\S+)\)", moved.get("transform")).groups()))


def corners(element):
    points = next(each for each in element.iter() if each.get("points")).get("points")
    return [tuple(map(float, pair.split(","))) for pair in points.split()]


@pytest.fixture(scope="module")
def desert():
    game = hulldown.load("western_desert").start("noon_assault", seed=0)
    return game.view(), drawn(game)


def test_row_1_of_a_square_board_is_at_the_bottom_and_units_stand_on_their_places():
    game = hulldown.load("tactical").start("duel", seed=0)
    root = drawn(game)
    places, units = by(root, "place"), by(root, "unit")
    assert len(places) == 64
    assert spot(places["A1"])[1] > spot(places["A2"])[1] and spot(places["A1"])[0] < spot(places["B1"])[0]
    assert {name: spot(unit) for name, unit in units.items()} == {
        unit["id"]: spot(places[unit["at"]]) for unit in game.view()["units"]
    }
    assert [each.text for each in units["r1"].iter() if each.tag.endswith("text")] == ["T", "r1"]


@pytest.mark.parametrize(("neighbour", "bearing"), [("E4", 0), ("F4", 60), ("F5", 120), ("D5", 240)])
def test_hexes_lie_as_the_rules_number_them(desert, neighbour, bearing):
    (x, y), (x2, y2) = (spot(by(desert[1], "place")[name]) for name in ("E5", neighbour))
    assert math.degrees(math.atan2(x2 - x, y - y2)) % 360 == pytest.approx(bearing, abs=0.1)


def test_facings_edges_markers_and_the_key(desert):
    view, root = desert
    assert view["units"][0]["facing"] == "SE"
    assert by(root, "unit")[view["units"][0]["id"]].find(".//*[@class='facing']").get("transform") == "rotate(120)"
    places = by(root, "place")
    between = [(a + b) / 2 for a, b in zip(spot(places["E2"]), spot(places["F1"]), strict=True)]
    assert [sum(ends) / 2 for ends in zip(*corners(by(root, "edge")["E2/NE"]), strict=True)] == pytest.approx(
        between, abs=0.1
    )
    assert {each.get("data-at") for each in root.iterfind(".//*[@data-marker='objective']")} == {"E2", "D5", "E7"}
    key = set(root.find(".//*[@class='key']").itertext())
    assert key >= {"allies", "axis", "salt marsh", "cliff", "road", "objective", "hq", "matilda"}


def test_the_root_says_how_to_measure_a_table():
    root = drawn(own("field", FIELD, hulldown.Text("day.yaml", FIELD_DAY)))
    scale, x0, y0 = (float(root.get(f"data-{name}")) for name in ("scale", "origin-x", "origin-y"))

    def inches(element):
        return {(round((x - x0) / scale, 2), round((y0 - y) / scale, 2)) for x, y in corners(element)}

    assert inches(by(root, "unit")["r1"]) == {(8, 5), (8, 7), (12, 5), (12, 7)}
    assert inches(by(root, "feature")["copse"]) == {(27, 18), (27, 22), (33, 18), (33, 22)}


def test_a_small_pieces_name_covers_neither_its_pointer_nor_a_neighbour():
    day = """game: field
units:
  - {id: south, type: tank, side: red, at: [5, 12], facing: 180}
  - {id: north, type: tank, side: red, at: [10, 12], facing: 0}
  - {id: first, type: tank, side: red, at: [20, 13], facing: 90}
  - {id: amid, type: tank, side: red, at: [20, 12], facing: 90}
  - {id: last, type: tank, side: red, at: [20, 11], facing: 90}
"""
    units = by(drawn(own("field", FIELD.replace('width: 2"', 'width: 1"'), hulldown.Text("day.yaml", day))), "unit")

    def lies(name):
        (label,) = (each for each in units[name].iter() if each.text == name)
        x, y = float(label.get("x")), float(label.get("y"))
        return ("below" if y > 0 else "above") if x == 0 else ("east" if x > 0 else "west")

    assert list(map(lies, units)) == ["above", "below", "above", "west", "below"]


def test_eight_sides_differ_in_shape_and_a_track_shows_its_side():
    root = drawn(own("crowd", CROWD))
    counters = {unit.get("data-side"): unit.find(".//*[@class='counter']") for unit in by(root, "unit").values()}
    assert (
        len({each.get("d") for each in counters.values()}) == len({each.get("fill") for each in counters.values()}) == 8
    )
    owned = by(root, "track")["owner"]
    assert spot(owned) == spot(by(root, "place")["H2"])
    assert owned.find("*[@class='counter']").get("d") == counters["bees"].get("d")


def test_names_stay_text():
    view = hulldown.load("tactical").start("duel", seed=0).view()
    view["units"][0]["id"] = name = '"><b>&'
    root = ElementTree.fromstring(hulldown.picture(view, {"tank": hulldown.Drawing("<i>")}))
    assert {name, "<i>"} <= set(by(root, "unit")[name].itertext())


@pytest.mark.parametrize("name", hulldown.games())
def test_every_game_is_drawn(name):
    game = hulldown.load(name).start(seed=0)
    view, root = game.view(), drawn(game)
    assert root.get("data-shape") == (view["board"] or {"shape": "none"})["shape"]
    assert set(by(root, "unit")) >= {unit["id"] for unit in view["units"] if unit["at"]}
    assert set(by(root, "feature")) == {piece["id"] for piece in view["features"]}
