"""The log tells what a rule did not do exactly as it is written, and self-play warns of sides that are not playing."""

import json

import pytest

import hulldown
from core.play.proving import FAULTS, FIELD, YARD, rule, yard
from hulldown import Text
from hulldown.testing import self_play, suite

TWO_OF_THREE = YARD.replace("sides: red, blue", "option players: 2 or 3\nsides: players of red, blue, green")


def absences(line, players=2):
    rules = yard(rule("after go:", f"  {line}"), game=TWO_OF_THREE, options={"players": players})
    return [(event.rule, event.line) for event in rules.start(FIELD).play("go") if event.kind == "absent"]


@pytest.mark.parametrize(
    "line",
    [
        "set (first of units)'s side to green",
        "create tank for green at C3",
        "create tank for (green if yes otherwise red)",
        "green wins",
        "green takes an action",
        "set first_side to green",
    ],
)
def test_a_deed_for_a_side_that_is_not_playing_is_told(line):
    assert (absences(line), absences(line, players=3)) == ([("Test", 4)], [])


def test_a_rule_that_asks_first_is_not():
    assert absences("create tank for green when green is not nothing") == []


def test_self_play_warns_of_the_reported_pack_and_names_its_rule(monkeypatch):
    monkeypatch.setattr(suite, "QUICK_GAMES", 1)
    (found,) = self_play(hulldown.load(FAULTS / "side_not_playing.rules"), games=1).warnings
    assert (found.line, found.message) == (6, '"A trooper deserts" does nothing here, since black is not playing')


def test_the_log_shows_a_rounding():
    events = hulldown.load(FAULTS / "rounding_unshown.rules").start("duel").play("attack r1 b1")
    assert "in hit_number, 7.5 is rounded down to 7" in map(str, events)


def test_an_export_knows_a_pack_that_it_holds_though_a_name_beats_a_keyword_there():
    export = Text("own.json", json.dumps(hulldown.load(FAULTS / "own_step.rules").export()))
    assert hulldown.load(export, FAULTS / "own_step.rules").packs == ("own_step",)
