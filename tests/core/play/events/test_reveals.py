import pytest

import hulldown
from hulldown import Text

DUEL = Text(
    "duel.yaml",
    """game: tactical
first: red
units:
  - {id: r1, side: red, type: artillery, at: C2}
  - {id: b1, side: blue, type: tank, at: C4}
  - {id: b2, side: blue, type: tank, at: D4}
  - {id: b3, side: blue, type: tank, at: H8}
""",
)
PLOTS = """game "Plots"
sides: red, blue, green
board: 4 by 4 squares
unit spy
marker hidden on each unit
terrain mined
track votes: 0
track mood on each side: 0
track note on each side: 0, unlisted
step game:
    for each side in sides secretly:
        repeat 2 times:
            side may plot(way: number from 1 to 9):
                let own be first of side's units
                add 1 to votes when way is 1
                add 1 to side's mood when way is 2
                subtract 1 from side's mood when way is 3
                set side's note to way when way is 4
                move own to B2 when way is 5
                move own to C3 when way is 6
                put hidden on own when way is 7
                put mined on D1 when way is 8
                remove own when way is 9
    red takes an action
action rest:
    stop
"""
SPIES = Text("spies.yaml", "game: plots\nunits: [{side: red, type: spy, at: A1}, {side: blue, type: spy, at: A4}]")


def played(game, *choices):
    for choice in choices:
        game.play(choice)
    return game


def texts(game, side=None):
    return [event.text for event in game.log(side)]


def plotted(**ways):
    game = hulldown.load(Text("plots.rules", PLOTS)).start(SPIES, seed=1)
    for side in game.sides:
        for choice in (*(f"plot {way}" for way in ways.get(side, ())), "decline", "decline")[:2]:
            game.play(choice, side)
    return game


def test_a_general_is_known_only_to_its_own_side():
    rules = hulldown.load("tactical", "secret_general")
    one, two = (played(rules.start(DUEL, seed=1), "appoint r1", f"appoint {unit}") for unit in ("b2", "b3"))
    assert "blue: appoint b2" in texts(one, "blue")
    for side in ("red", None):
        assert (one.log(side), one.view(side)) == (two.log(side), two.view(side))
        assert "general" not in one.view(side)["sides"]["blue"]["tracks"]
    assert one.odds("attack r1 b2") == two.odds("attack r1 b2")


def test_the_last_to_choose_is_told_only_what_it_may_see():
    game = played(hulldown.load("tactical", "secret_general").start(DUEL, seed=1), "appoint b2")
    before = len(game.log("red"))
    assert game.play("appoint r1") == game.log("red")[before:]
    assert not any("b2" in text for text in texts(game, "red")[before:])


@pytest.mark.parametrize(
    ("ways", "told"),
    [
        ([1, 1], ["votes becomes 2"]),
        ([2], ["red's mood becomes 1"]),
        ([5, 6], ["r1 moves from A1 to C3"]),
        ([7, 8], ["hidden is put on r1", "mined is put on D1"]),
        ([5, 9], ["r1 is removed"]),
    ],
)
def test_the_end_of_a_secret_step_tells_what_has_come_into_view(ways, told):
    game = plotted(red=ways)
    assert texts(game) == ["red, blue and green have acted in secret", *told]
    assert texts(game, "blue") == ["blue: decline", "blue: decline", *texts(game)]
    assert texts(game, "red")[-1] == texts(game)[0]  # it has been told of its own doings once already


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ({"red": [2, 3]}, {}),
        ({"red": [4]}, {}),
        ({"red": [5, 6]}, {"red": [6]}),
        ({"red": [7, 8]}, {"red": [8, 7]}),
        ({"red": [1]}, {"blue": [1]}),
    ],
)
def test_two_ways_to_one_position_cannot_be_told_apart(one, two):
    assert plotted(**one).log("green") == plotted(**two).log("green")


def test_a_log_is_right_after_going_back_and_across():
    game = plotted(red=[2])
    whole, twin = texts(game, "green"), game.copy()
    game.undo()
    assert (texts(game, "green"), len(game.history)) == (["green: decline"], 5)
    assert texts(played(game, "plot 1"), "green")[:2] == ["green: decline", "green: plot 1"]
    assert (texts(twin, "green"), twin.history[-1].choice) == (whole, "decline")
