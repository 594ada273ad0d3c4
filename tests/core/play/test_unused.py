"""Whatever a pack declares and nothing uses gets a warning."""

import pytest

import hulldown
from core.play.proving import FAULTS, YARD, rule, yard

DOES = 'rule "R":\n  after go:\n    '
UNUSED = [
    ("value spare: 1", rule("add spare to figure")),
    ("condition spare:\n  require yes", rule("forbid go when not spare")),
    ("step spare:\n  spare when no", DOES + "spare"),
    ("phase spare:\n  work", DOES + "spare"),
    ("path spare:\n  start: A1\n  steps: 1", rule("add number of spare to figure")),
    ("chart spare(k: number):\n  1: 2", rule("add spare(1) to figure")),
    ("chart spare(k): reach\n  light: 2", rule("add reach(light) to figure")),
    ("option spare: 1 or 2", "replace board: spare by 5 squares"),
    ("track spare: 0", DOES + "add 1 to spare"),
    ("track spare: 0", rule('forbid go, "{spare}"')),
    ("marker spare on each unit", DOES + "put spare on units"),
    ("class spare", "unit lorry is a spare"),
    ("force spare:\n  tank: 1", DOES + "muster spare for red"),
    ("deck spare:\n  rank: [1, 2]", rule("add number of spare to figure")),
    ("pile spare, seen by all", rule("add number of spare to figure")),
    ("value spare: 1", 'example "E":\n  given red tank r1 at A1\n  then spare is 1'),
]


def unused(*packs, **named):
    return [(found.file, found.line) for found in yard(*packs, **named).warnings if found.code == "unused"]


def test_the_reported_condition_is_warned_of_with_its_cure():
    (found,) = hulldown.check(FAULTS / "unused_condition.rules")
    assert (found.severity, found.line) == ("warning", 3)
    assert "forbid ACTION when not may_fire" in found.hint


@pytest.mark.parametrize(("declaration", "use"), UNUSED)
def test_each_kind_is_warned_of_until_it_is_used(declaration, use):
    assert unused(declaration) == [("pack1.rules", 2)]
    assert unused(f"{declaration}\n{use}") == unused(declaration, f"needs pack1\n{use}") == []


def test_a_rule_that_only_hangs_on_it_is_no_use():
    assert len(unused("value spare: 1\nstep idle:\n  work\n" + rule("add 1 to spare", "after idle:", "  work"))) == 2


def test_a_game_may_offer_more_than_it_uses_and_some_names_have_a_meaning():
    assert unused(game=YARD + "value spare: 1\n") == []
    assert unused("option umpire: no or yes\nvalue preview(side: side): side's units' place") == []


def test_a_scenario_may_use_a_unit_or_a_terrain():
    assert unused("terrain woods\nunit lorry") == []


def test_a_pack_is_not_blamed_when_another_removes_its_rule():
    assert unused("value spare: 1\n" + rule("add spare to figure"), 'needs pack1\nremove rule "Test"') == []
