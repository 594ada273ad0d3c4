"""House rules that are sound, but cannot do what they seem to say, get a warning with the cure."""

import pytest

from core.play.proving import YARD, yard

BY_CHOICES = YARD.replace("side takes an action", "side may finish:\n            end_turn")
LIMIT = "check few(side: side):\n    require number of {} that are tank is at most 2"
REVIVE = "action revive(patient: unit in side's casualties, spot: place):\n    {}move patient to spot"
RALLY = "action rally:\n    for each one in casualties that are tank:\n        {}move one to A1"
RAM = "action ram(rammer: friendly unit):\n    if rammer is soldier:\n        remove rammer\n{}"
OFFERED = 'rule "R":\n    after turn:\n        side may charge:\n            ram'


@pytest.mark.parametrize(
    ("game", "doubtful", "line", "cure", "cured"),
    [
        (YARD, LIMIT.format("side's units"), 2, "side's reserves", LIMIT.format("(side's units + side's reserves)")),
        (YARD, REVIVE.format(""), 3, "withdraw patient", REVIVE.format("withdraw patient\n    ")),
        (YARD, RALLY.format(""), 4, "withdraw one", RALLY.format("withdraw one\n        ")),
        (
            YARD,
            "change class vehicle:\n    strength: 9",
            3,
            "set strength to 9 when unit is vehicle",
            "change class vehicle:\n    strength: 9\nunit lorry is a vehicle",
        ),
        (YARD, RAM.format("    work"), 5, "move it above", RAM.format("    withdraw rammer")),
        (BY_CHOICES, "action ram:\n    work", 2, "SIDE may ram", f"action ram:\n    work\n{OFFERED}"),
    ],
)
def test_a_doubt_and_its_cure(game, doubtful, line, cure, cured):
    (warning,) = yard(doubtful, game=game).warnings
    assert (warning.file, warning.line) == ("pack1.rules", line)
    assert cure in warning.hint
    assert yard(cured, game=game).warnings == ()


def test_an_edit_that_applies_when_cannot_switch_off():
    idle, warning = yard("applies when hard\noption hard: no or yes\nreplace value figure: 3").warnings
    assert (idle.code, idle.line) == ("unused", 3)
    assert (warning.code, warning.line) == ("unconditional", 4)


def test_two_packs_with_one_name_are_told_what_each_is_called():
    rules = yard("option mud: no or yes", "value depth: 1\noption mud: no or yes")
    (warning,) = (warning for warning in rules.warnings if warning.code != "unused")
    assert (warning.file, warning.line) == ("pack2.rules", 3)
    assert "pack1.rules:2" in warning.message and "mud_2" in warning.hint
    assert set(rules.options) == {"mud", "mud_2"}


def test_side_in_a_reaction_is_not_the_side_that_reacts():
    dodge = 'rule "R":\n    before strike:\n        target\'s side may dodge:\n            require {} is blue'
    (warning,) = yard(dodge.format("side")).warnings
    assert (warning.code, warning.line) == ("whose-side", 4)
    assert yard(dodge.format("target's side")).warnings == ()
