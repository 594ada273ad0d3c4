"""The Try page's positions and shots, without a browser."""

from fractions import Fraction

import pytest

import hulldown
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.trial import positions, shots

TWO_STEPS = """game "Snipers"
sides: red, blue
board: 4 by 4 squares
unit sniper:
    range: 4
step game:
    for each side in turn_order:
        side chooses:
            wait:
                "Nothing happens."
        side takes an action
action fire(firer: friendly unit):
    side chooses:
        aim(target: enemy unit):
            roll shot: d6
            remove target when shot is at least 5
"""


@pytest.mark.parametrize("game", hulldown.games())
def test_every_game_opens_with_each_side_on_the_board(game):
    setup = Setup(game)
    start = setup.load().start(seed=0).view()
    view = positions.first_sound(setup, [positions.opening(setup)]).view
    assert not view["over"]
    assert (view["board"], view["terrain"]) == (start["board"], start["terrain"])
    fielding = {unit["side"] for unit in start["units"] + start["reserves"]}
    assert {unit["side"] for unit in view["units"]} == fielding


def test_a_time_of_day_stays_one():
    scenario = hulldown.Text("noon.yaml", "game: western_desert\ntracks: {clock: 12:30}\n")
    assert positions.opening(Setup("western_desert", scenario=scenario))["tracks"] == {"clock": "12:30"}


def test_a_change_that_the_rules_refuse_names_no_file():
    position = positions.opening(setup := Setup("tactical", scenario="duel"))
    with pytest.raises(hulldown.RulesError) as fault:
        positions.first_sound(setup, list(positions.moved(position, "r1", "Z9")))
    assert [(problem.file, "Z9" in problem.message) for problem in fault.value.problems] == [("", True)]
    assert position["units"][0]["at"] == "C2"


def test_a_shot_that_takes_two_choices_is_found():
    setup = Setup(hulldown.Text("snipers.rules", TWO_STEPS))
    units = [
        {"id": side[0] + "1", "type": "sniper", "side": side, "at": at} for side, at in [("red", "A1"), ("blue", "D4")]
    ]
    position = {"game": "snipers", "units": units}
    (shot,) = shots.shots(setup, position, "red", "r1", "b1", "")
    assert shot.way == ("wait", "fire r1", "aim b1")
    assert shot.after.removed == {"b1": Fraction(2, 6)}
    assert shots.targets(setup, position, "red", "r1") == ["b1"]


def test_an_army_in_platoons_can_lose_any_unit_and_gain_another():
    position = positions.opening(setup := Setup("tank_war", scenario="crossroads"))
    grown = positions.first_sound(setup, list(positions.with_unit(position, "sherman", "allies", [36, 24]))).position
    assert grown["units"][-1]["tracks"] == {"platoon": 1} and not positions.tracks_dropped(position, grown)
    commander = next(unit["id"] for unit in position["units"] if "markers" in unit)
    shrunk = positions.first_sound(setup, list(positions.removed(position, commander))).position
    assert positions.tracks_dropped(position, shrunk) == [("allies", "platoon"), ("allies", "radio")]
