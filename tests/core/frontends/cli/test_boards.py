import pytest

import hulldown
from hulldown.frontends.cli.drawing import board
from hulldown.frontends.cli.drawing.legend import Legend


@pytest.fixture
def drawn(capsys, monkeypatch):
    """The lines for an empty view of tactical with some things changed."""
    monkeypatch.setenv("COLUMNS", "120")
    rules = hulldown.load("tactical")

    def draw(**changes):
        board.draw(rules.start("duel", seed=0).view() | {"units": []} | changes, Legend(rules))
        return capsys.readouterr().out.splitlines()

    return draw


def unit(name, side, at, facing=None, **more):
    return {"id": name, "type": "tank", "side": side, "at": at, "facing": facing, "markers": [], "tracks": {}} | more


def spot(lines, text):
    """The line of the first `text`, and its middle column."""
    return next((y, line.index(text) + len(text) // 2) for y, line in enumerate(lines) if text in line)


def test_squares_have_row_1_at_the_bottom_and_sides_in_their_own_brackets(drawn):
    lines = drawn(units=[unit("r1", "red", "A1"), unit("b1", "blue", "H8", "SW")])
    assert lines[spot(lines, "[r1 T]")[0]].startswith("1 |[r1 T]")
    assert lines[1].startswith("8 |")
    assert lines[1].endswith("(b1 T)↙|")
    assert "Key:  [red]  (blue)  T tank" in lines


RAID = """game "Raid"
needs roll_off
sides: red, blue
board: 3 by 3 squares
unit scout, seen by its side:
    base: 32 mm
unit trooper:
    cost: 2.5
unit patrol:
    made of 2 to 4 troopers
force band:
    scout: 1
step game:
    roll_off
    muster band for red
    red may dig_in:
        stop
    red takes an action
action wait:
    stop
"""


def test_a_small_game_of_ones_own_is_drawn_warned_of_and_printed(capsys):
    rules = hulldown.load(hulldown.Text("raid.rules", RAID))
    field = hulldown.Text("field.yaml", "game: raid\nunits: [{id: r1, type: scout, side: red, at: A1}]")
    game = rules.start(field, armies={"blue": hulldown.Text("list.yaml", "game: raid\nunits: [{type: scout}]")})
    assert [(it.code, it.file) for it in game.notices] == [("undeployed", "list.yaml")]
    board.draw(game.view("red"), Legend(rules), in_full=True)
    drawing = capsys.readouterr().out
    assert "[r1 S]" in drawing and 'base 1.26"' in drawing
    book = hulldown.rulebook(rules, "md")
    order = book.partition("## Turn order")[2].partition("##")[0]
    assert "band" in order and "Red may choose: dig in." in order
    assert "| 5 to 10 |" in book and "rivals" not in book


def test_a_game_with_no_units_shows_its_place_tracks(drawn):
    places = {"A1": {"mark": "x"}, "C3": {"mark": "o"}}
    lines = drawn(board={"shape": "squares", "columns": 3, "rows": 3}, places=places)
    assert lines[1:6:2] == ["3 |   |   | o |", "2 |   |   |   |", "1 | x |   |   |"]


def test_hexes_with_terrain_markers_edges_and_a_stack(drawn):
    lines = drawn(
        board={"shape": "hexes", "columns": 2, "rows": 1},
        units=[unit("r1", "red", "A1", "NE"), unit("b1", "blue", "B1"), unit("b2", "blue", "B1")],
        terrain={"A1": ["hill"]},
        edges={"B1/N": ["cliff"], "B1/SE": ["cliff"]},
        markers=[{"type": "smoke", "at": "A1", "sides": ["red"]}],
    )
    assert lines[:7] == [
        "  _____",
        " / A1  \\",
        "/[r1 T]↗\\ccccc",
        "\\ h[s]  / B1  \\",
        " \\_____/(b1)+1 \\",
        "       \\       c",
        "        \\_____c",
    ]
    assert "h hill  c cliff  s smoke" in lines[7]
    assert any("(b2)" in line for line in lines)


def test_a_table_is_to_scale_with_north_at_the_top(drawn):
    lines = drawn(
        board={"shape": "table", "width": 72.0, "depth": 48.0},
        units=[
            unit("r1", "red", [12.5, 6.0], 0, outline=[[11.5, 4], [13.5, 4], [13.5, 8], [11.5, 8]]),
            unit("r2", "red", [12.5, 6.0], 90, outline=[]),
            unit("b1", "blue", [72.0, 48.0], 180, outline=[]),
        ],
        features=[{"id": "copse", "terrain": ["wood"], "outline": [[24, 12], [48, 12], [48, 36], [24, 36]]}],
    )
    table = lines[1 : spot(lines[1:], "+--")[0] + 1]
    assert table[0].endswith("(b1)↓|")
    assert spot(table, "[r1]↑")[0] > len(table) * 3 / 4
    assert spot(table, "[r2]→") != spot(table, "[r1]↑")
    inside = len(table[0].partition("|")[2]) - 1
    assert table[len(table) // 2].count("w") == pytest.approx(inside / 3, abs=1)
    assert sum("w" in line for line in table) == pytest.approx(len(table) / 2, abs=1)
    assert any("12.5,6" in line for line in lines)


def test_no_board_and_unseen_cards(drawn):
    hidden = {"id": None, "type": None, "pile": "hand", "side": "blue"}
    lines = drawn(
        board=None,
        tracks={"pot": 3},
        cards=[{"id": "c1", "type": "ambush", "pile": "hand", "side": "red"}, hidden, hidden],
    )
    assert lines == ["red's hand:  c1 ambush", "blue's hand:  2 unseen", "Game:  pot 3"]


def test_a_card_is_not_named_twice_and_a_reserve_shows_its_tracks(drawn):
    waiting = {"type": "gun", "side": "red", "markers": []}
    lines = drawn(
        board=None,
        reserves=[
            waiting | {"id": "r8", "tracks": {"arrives": "14:00"}},
            waiting | {"id": "r9", "tracks": {"arrives": "00:00"}},
        ],
        cards=[{"id": "hard_left_3_2", "type": "hard_left 3", "pile": "hand", "side": "red"}],
    )
    assert lines == ["In reserve, red:  r8 gun (arrives 14:00)  r9 gun", "red's hand:  hard_left_3_2"]
