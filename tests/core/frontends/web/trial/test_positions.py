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
PAIRS = hulldown.Text(
    "pairs.yaml",
    """game: tank_battles
first: red
options: {objective: elimination}
units:
  - {id: r1, type: trooper, side: red, at: [47, 20]}
  - {id: r2, type: tank_1, side: red, at: [40, 36]}
  - {id: b1, type: trooper, side: blue, at: [48, 20]}
  - {id: b2, type: tank_1, side: blue, at: [60, 36]}
""",
)
FEW = "# Too few.\ngame: tank_battles\nunits: [{type: trooper, count: 29}]\n"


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


def test_the_attacks_of_a_later_phase_are_offered_first():
    setup = Setup("tank_battles", scenario=PAIRS)
    ways = [shots.without_passes(way) for way in shots.on_offer(setup, positions.opening(setup))]
    assert {("fire r2", "aim b2"), ("skirmish r1",), ("skirmish b1",)} < set(ways[: ways.index(("end_movement",))])


def test_a_trooper_skirmishes_with_one_that_it_touches_and_is_told_why_not_with_another():
    setup = Setup("tank_battles", scenario=PAIRS)
    apart = next(positions.moved(positions.opening(setup), "r1", [40, 20]))
    refusals = [shot.after.message for shot in shots.shots(setup, apart, "red", "r1", "b1", "")]
    assert "r1 is not touching an enemy trooper" in refusals
    touching = positions.opening(setup)
    (shot,) = shots.shots(setup, touching, "red", "r1", "b1", "")
    assert shot.way[-1] == "skirmish r1" and shot.after.removed["b1"] == Fraction(15, 36)  # a tie is the defender's


def test_a_shot_gives_only_the_figure_that_the_die_is_held_against():
    setup = Setup("tank_battles", scenario=PAIRS)
    (shot,) = shots.shots(setup, positions.opening(setup), "red", "r2", "b2", "")
    assert shot.after.figures == ("hit_chance is 20",)  # a flag, at up to 24 inches


def test_lists_that_cannot_meet_are_blamed_on_a_list():
    with pytest.raises(hulldown.RulesError) as fault:
        hulldown.load("tank_battles").start(armies={"red": hulldown.Text("few.yaml", FEW)})
    assert [(problem.file, problem.line) for problem in fault.value.problems] == [("few.yaml", 3)]
