"""Units that are set aside: neither casualties nor reserves."""

import json

import hulldown
from core.play.proving import FIELD, after, failures, listed, problem, start, units, yard
from hulldown import Text

RIDING = """
action board(rider: friendly soldier, truck: friendly tank):
    set rider aside in truck
action capture(prisoner: enemy unit):
    set prisoner aside
action alight(truck: friendly tank, rider: unit in truck's passengers, square: place in truck's neighbours):
    move rider to square
"""


def test_a_passenger_is_in_no_other_group_and_frees_its_place():
    example = """example "Riding":
    given red soldier r1 at A1
    given red tank r2 at B2
    given blue soldier b1
    given b1 is aside
    when board r1 r2
    then r1 is aside and r1's carrier is r2 and first of r2's passengers is r1 and A1 is empty
    then no reserves and no casualties and number of units is 1
    then number of units_aside is 2 and first of blue's units_aside is b1 and b1's carrier is nothing
    when alight r2 r1 C3
    then r1 is at C3 and r2 has no passengers and r1's carrier is nothing
"""
    assert failures(yard(RIDING + example)) == []


def test_the_view_and_the_log_say_who_carries_whom():
    game = after(start(RIDING), "board r1 r2", "capture b1")
    assert [(unit["id"], unit["carrier"]) for unit in game.view()["aside"]] == [("r1", "r2"), ("b1", None)]
    assert [event.text for event in game.log() if event.kind == "aside"] == ["r1 is taken up by r2", "b1 is set aside"]
    assert listed(game, "strike") == ["strike r2 b2", "strike r3 b2"]


def test_a_save_keeps_passengers_even_without_its_history():
    game = after(start(RIDING), "board r1 r2")
    resumed = hulldown.resume(Text("save.json", json.dumps(json.loads(game.saved()) | {"history": []})))
    assert units(after(resumed, "alight r2 r1 A3"))["r1"]["at"] == "A3"


def test_a_scenario_can_start_a_unit_on_board():
    aboard = Text("aboard.yaml", FIELD.text.replace("at: A1", "aside: R2"))
    assert "alight r2 r1 A1" in listed(yard(RIDING).start(aboard))
    assert "these rules set no unit aside" in problem(yard().start, aboard).message
    assert "carry itself" in problem(yard(RIDING).start, Text("a.yaml", aboard.text.replace("R2", "r1"))).message
