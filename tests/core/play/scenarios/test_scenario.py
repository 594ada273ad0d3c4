import json
import random
from pathlib import Path

import pytest

from hulldown.documents.problems import RulesError, Span
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import Scenario, read_scenario

SAMPLES = Path(__file__).parents[3] / "samples"
FULL = """\
Version: 1
GAME: g
title: 007
description: |
  Hold the pass.
board: {Columns: 3, rows: 2}
options: {night: true, size: 06, scale: 0.00001}
tracks: {clock: 12:30, storm: no}
sides: {axis: {Tracks: {airstrikes: 1}}, allies: }
places: {B1: {tracks: {depth: 2}}}
map:
  key: {".": clear, H: [hill, road]}
  rows: |
    . H .
    . . .
terrain: {A1: town, B2: [hill, road]}
edges:
  - {type: cliff, at: [A1, B1], facing: [N, NE]}
markers:
  - {type: smoke, at: [A2, B2]}
units:
  - &first {ID: 1, Type: tank, side: axis, at: c2, facing: N, markers: hq, tracks: {ready: false}}
  - {<<: *first, ID: 2}
  - {type: gun, side: allies}
"""


def read(text):
    return read_scenario(text, "s.yaml")


def problems(text):
    with pytest.raises(RulesError) as caught:
        read(text)
    assert all(problem.file == "s.yaml" and problem.hint for problem in caught.value.problems)
    return caught.value.problems


def values(settings):
    return {setting.name.value: setting.value.value for setting in settings}


def terrain(scenario):
    return [f"{entry.place.value} {entry.terrain.value}" for entry in scenario.terrain]


def test_the_ridge_sample():
    scenario = read((SAMPLES / "ridge.yaml").read_text())
    assert (scenario.game, scenario.first.value) == (Scalar("western_desert", Span("s.yaml", 1, 7)), "axis")
    assert (scenario.board, scenario.board_at.line) == ((12, 9), 3)
    assert (values(scenario.tracks), terrain(scenario)) == ({"clock": "10:00"}, ["E5 hill", "H3 town"])
    assert [(m.type.value, m.place.value, m.side.value) for m in scenario.markers] == [("smoke", "J7", "allies")]
    assert [(u.at.line, u.id.value, u.facing.value, len(u.markers)) for u in scenario.units] == [
        (9, "a1", "S", 0),
        (10, "a2", "N", 1),
        (11, "b1", "N", 0),
        (12, "b2", "NW", 1),
    ]


def test_names_are_left_for_the_rules_to_judge():
    scenario = read((SAMPLES / "broken" / "unknown_type.yaml").read_text())
    assert scenario.units[1].type == Scalar("tnak", Span("s.yaml", 4, 20))


def test_only_the_game_is_needed():
    text = "game: g\nunits:\ntracks:\n"
    assert read(text) == Scenario("s.yaml", text, Scalar("g", Span("s.yaml", 1, 7)), board_at=Span("s.yaml"))


def test_every_section():
    scenario = read(FULL)
    assert (scenario.game.value, scenario.title, scenario.description) == ("g", "007", "Hold the pass.")
    assert values(scenario.options) == {"night": "yes", "size": "6", "scale": "0.00001"}
    assert values(scenario.tracks) == {"clock": "12:30", "storm": "no"}
    assert [(side.value, values([s])) for side, s in scenario.side_tracks] == [("axis", {"airstrikes": "1"})]
    assert [(place.value, values([s])) for place, s in scenario.place_tracks] == [("B1", {"depth": "2"})]
    assert terrain(scenario)[-4:] == ["C2 clear", "A1 town", "B2 hill", "B2 road"]
    assert [f"{e.place.value}/{e.direction.value}" for e in scenario.edges] == ["A1/N", "A1/NE", "B1/N", "B1/NE"]
    assert [(marker.place.value, marker.side) for marker in scenario.markers] == [("A2", None), ("B2", None)]
    first, second, reserve = scenario.units
    assert (first.id.value, first.type, first.markers[0].value) == ("1", Scalar("tank", Span("s.yaml", 22, 26)), "hq")
    assert (second.id.value, second.place.value, values(second.tracks)) == ("2", "c2", {"ready": "no"})
    assert (reserve.id, reserve.place, reserve.facing, reserve.markers, reserve.tracks) == (None, None, None, (), ())


def drawn(rows, key='{".": clear, h: hill, H: [hill, road]}'):
    return f"game: g\nmap:\n  key: {key}\n  rows: {rows}\n"


@pytest.mark.parametrize(
    "rows",
    [
        "|\n    . h .\n\n    . . H",
        "|\n\t\t.h.\n\t\t..H",
        ">\n    .h.\n    ..H",
        "\n    . h .\n    . . H",
        '[".h.", “. . H”]',
        '".h.\\n..H"',
        "\n    - .h.\n    - ..H",
        "|\n    A B C\n    . h .\n    . . H",
        "|\n      a b c\n    1 . h .\n    2 . . H",
        "|\n    A B C\n    2: . . H\n    1: . h .\n    A B C",
    ],
)
def test_ways_to_draw_one_map(rows):
    text = drawn(rows)
    scenario = read(text)
    assert scenario.board == (3, 2)
    assert terrain(scenario) == ["A1 clear", "B1 hill", "C1 clear", "A2 clear", "B2 clear", "C2 hill", "C2 road"]
    lines = text.split("\n")
    assert "".join(lines[e.place.at.line - 1][e.place.at.column - 1] for e in scenario.terrain) == ".h...HH"
    assert {entry.terrain.at.line for entry in scenario.terrain} == {3}


def test_digits_and_letters_can_be_symbols():
    heights = "{0: low, 1: mid, 2: top}"
    assert terrain(read(drawn("[01, 20]", heights))) == ["A1 low", "B1 mid", "A2 top", "B2 low"]
    assert read(drawn("|\n    1 0\n    2 0", heights)).board == (2, 2)
    assert terrain(read(drawn("|\n      A\n    1 2\n    2 0", heights))) == ["A1 top", "A2 low"]
    assert terrain(read(drawn("[ab, ba]", "{a: x, b: y}"))) == ["A1 x", "B1 y", "A2 y", "B2 x"]


def test_the_largest_map_in_json():
    rows = [f"{number} {'.' * 51}n" for number in range(1, 53)]
    text = json.dumps({"Game": "g", "map": {"key": {".": "clear", "n": "hill"}, "rows": rows}}, indent=1)
    scenario = read_scenario(text, "s.json")
    assert (scenario.board, terrain(scenario)[-1], scenario.terrain[-1].place.at.line) == ((52, 52), "AZ52 hill", 60)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "but is empty"),
        ("title: x", 1, 'this file has no "game"'),
        ("gmae: g", 1, "did you mean game?"),
        ("game: g\nGame: h", 2, "given twice"),
        ("game: g\nterrain:\n  E5: hill\n  e5: town", 4, "given twice"),
        ("game: g\nversion: 2\nweather: rain", 2, "newer than this program"),
        ("game: g\nboard: {columns: 53, rows: 2}", 2, '"columns" must be at most 52'),
        ("game: g\nboard: 8x8", 2, "{columns: 12, rows: 9}"),
        ("game: g\ntracks: {clock: }", 2, '"clock" should be a single value or a list, but is empty'),
        ("game: g\nunits:\n- {type: t}", 3, 'entry 1 of "units" has no "side"'),
        ("game: g\nunits:\n- {type: t, side: s, facng: N}", 3, "did you mean facing?"),
        ("game: g\nunits:\n- {id: a, type: t, side: s}\n- {id: A, type: t, side: s}", 4, "the other is on line 3"),
        (drawn("|\n    ..\n    ...\n    ..."), 5, "row 1 has 2 symbols, but the map has 3 columns"),
        (drawn("|\n    ...\n    .xx"), 6, '"x" is not in the key of this map'),
        (drawn("|\n    1 ..\n    1 .."), 6, "two rows numbered 1"),
        (drawn("|\n    1 ..\n    3 .."), 6, "numbered 3, but the map has 2 rows"),
        (drawn("|\n    1 ..\n    .."), 6, "has no number"),
        (drawn("[..]") + "board: {columns: 2, rows: 2}", 4, "2 columns and 1 row, but the board has 2 columns and 2"),
        (drawn("[]"), 4, "no rows"),
        (drawn("." * 53), 4, "53 columns"),
        (drawn("[..]", "{.: clear, hh: hill}"), 3, '"hh" cannot be a symbol'),
    ],
)
def test_faults(text, line, words):
    (problem,) = problems(text)
    assert (problem.line, words in str(problem)) == (line, True), problem


def test_limits():
    def army(size):
        return "game: g\nunits:\n" + "- {type: t, side: s}\n" * size

    assert len(read(army(500)).units) == 500
    assert [p.message for p in problems(army(501))] == ['"units" must have at most 500 entries, but has 501']
    assert "larger than any board" in problems(drawn("." * 20_000))[0].message
    many = ["N"] * 200
    assert "more edges" in problems(f"game: g\nedges: [{{type: t, at: {many}, facing: {many}}}]")[0].message


def test_one_run_reports_every_problem():
    found = problems(drawn("|\n    ..\n    .x") + "frist: red\nunits: [tank]")
    assert [(problem.line, problem.code) for problem in found] == [
        (6, "unknown-symbol"),
        (7, "unknown-key"),
        (8, "wrong-kind"),
    ]


def test_a_damaged_scenario_is_read_or_refused():
    chance, outcomes = random.Random(1), set()
    for _ in range(200):
        start = chance.randrange(len(FULL))
        patch = chance.choice(["", "[]", "{}", "\n", "\t", "“", "1", ": ", "- ", "null", "#"])
        try:
            outcomes.add(type(read(FULL[:start] + patch + FULL[start + chance.randrange(6) :])))
        except RulesError as fault:
            assert all(problem.line and problem.hint for problem in fault.problems)
            outcomes.add(RulesError)
    assert outcomes == {Scenario, RulesError}
