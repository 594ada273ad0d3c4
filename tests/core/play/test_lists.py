"""Lists in order, and steps that are put off."""

import json

import pytest

import hulldown
from core.play.proving import FIELD, after, failures, problem, rule, start, track, units, yard
from hulldown import Text

QUEUE = """
track queue: a list of units
track route on each unit: a list of up to 3 directions, reset each round
action join(unit: unit):
    add unit to queue
action leave(unit: unit):
    subtract unit from queue
action serve:
    for each unit in queue:
        note(unit's strength)
action plan(unit: friendly unit):
    add [north, north] to unit's route
"""


def without_history(game):
    return hulldown.resume(Text("save.json", json.dumps(json.loads(game.saved()) | {"history": []})))


def test_a_list_keeps_its_order_and_its_repeats():
    game = after(start(QUEUE), *(f"join {unit}" for unit in ("r3", "r1", "r3", "r2", "r3", "r3", "r3")), "leave r3")
    assert track(game, "queue") == ["r1", "r3", "r2", "r3", "r3", "r3"]
    assert track(after(without_history(game), "serve"), "trail") == 153555
    assert game.log()[-1].text == "r3 is taken from queue"


def test_a_list_can_be_set_from_itself():
    changes = "action turn_round:\n    set queue to [last of queue, first of queue]\n"
    changes += "action thin:\n    set queue to queue that are tank\naction clear:\n    set queue to nothing\n"
    game = after(start(QUEUE + changes), "join r1", "join r2", "join r3")
    assert [track(after(game, it), "queue") for it in ("turn_round", "thin", "clear")] == [["r3", "r1"], ["r3"], []]


def test_a_list_on_each_unit_is_reset_and_has_its_room():
    game = after(start(QUEUE), "plan r1")
    assert (units(game)["r1"]["tracks"]["route"], units(game)["r2"]["tracks"]["route"]) == (["N", "N"], [])
    assert "a list of up to" in problem(game.play, "plan r1").hint
    assert units(after(game, "end_turn", "end_turn"))["r1"]["tracks"]["route"] == []


def test_scenarios_and_examples_fill_lists():
    game = yard(QUEUE).start(Text("field.yaml", FIELD.text + "tracks: {queue: [b1, r1, b1]}\n"))
    assert track(game, "queue") == ["b1", "r1", "b1"]
    example = 'example "In order":\n    given red tank r1 at A1\n    given red soldier r2 at A2\n'
    example += "    given r2 is in queue\n    given r1 is in queue\n    when serve\n    then trail is 13\n"
    assert failures(yard(QUEUE + example)) == []


LATER = """
action soon(digit: number from 1 to 9):
    note(digit) at the end of turn
action aim(striker: friendly unit, target: enemy unit):
    hit(striker, target) at the end of turn
action next_time(digit: number from 1 to 9):
    note(digit) at the start of turn(side)
"""


def test_steps_that_are_put_off_run_in_order_before_the_rules_that_come_after():
    pack = LATER + rule("after hit:", "    note(7)", "after turn:", "    note(8)")
    game = after(start(pack), "soon 1", "aim r1 b1", "soon 2")
    assert (track(game, "trail"), "b1" in units(game)) == (0, True)
    assert [(it["step"], it["arguments"]) for it in game.view()["later"]][1] == ("hit", ["r1", "b1"])
    assert game.log()[-1].text == "note (2) waits for the end of turn"
    game = after(without_history(game), "end_turn")
    assert (track(game, "trail"), "b1" in units(game), game.view()["later"]) == (1728, False, [])


def test_a_step_can_wait_for_one_side_s_turn():
    game = after(start(LATER), "next_time 3", "end_turn", "next_time 4")
    assert [track(it, "trail") for it in (game, after(without_history(game), "end_turn"))] == [0, 3]
    assert track(after(game, "end_turn", "end_turn"), "trail") == 34


def test_a_step_that_puts_itself_off_waits_for_the_next_time():
    pack = "step fuse(left: number):\n    note(left)\n    fuse(left - 1) at the end of turn when left is more than 1\n"
    game = after(start(pack + "action light:\n    fuse(3) at the end of turn"), "light")
    assert [track(after(game, "end_turn"), "trail") for _ in range(4)] == [3, 32, 321, 321]


def test_a_step_that_is_put_off_can_roll_and_be_saved_halfway():
    pack = "step shell(target: unit):\n    roll burst: d6\n    note(burst)\n"
    pack += "action call(target: enemy unit):\n    shell(target) at the end of turn"
    game = after(start(pack, dice="manual"), "call b1", "call b2", "end_turn", "roll 5")
    assert track(after(without_history(game), "roll 2"), "trail") == 52


def test_fire_that_is_declared_in_secret_is_all_rolled():
    pack = "action battle:\n    volleys\nstep volleys:\n    for each side in sides secretly:\n        side chooses:\n"
    pack += "            declare(striker: friendly unit, target: enemy unit):\n"
    pack += "                hit(striker, target) at the end of volleys\n"
    game = after(start(pack), "battle")
    game.play("declare r1 b1", "red")
    assert (game.view("blue")["later"], len(game.view("red")["later"])) == ([], 1)
    game.play("declare b1 r1", "blue")
    assert [unit["id"] for unit in game.view()["casualties"]] == ["r1", "b1"]
    assert "hit (r1, b1) waits for the end of volleys" in [event.text for event in game.log("blue")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("action x:\n    work at the end of tirn", "did you mean turn?"),
        ("action x:\n    figure at the end of turn", "figure is a value"),
        ("action x:\n    work at the start of game", "has started"),
        ("step all(some: group of units):\n    remove some\naction x:\n    all(units) at the end of turn", "for each"),
        ("track q: a list of units, from 0 to 3", "a list of up to"),
        ("track q: a list of units\naction x:\n    add 3 to q", "a unit is needed"),
        ("track q: a group of units", "a list of units"),
    ],
)
def test_what_cannot_be_kept(text, said):
    assert said in str(problem(yard, text))


def test_the_details_of_a_rulebook_say_when():
    assert "at the end of" in hulldown.rulebook(yard(LATER), "md")
