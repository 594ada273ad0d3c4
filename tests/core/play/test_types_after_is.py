"""After `is`, a word that names both a variable and a type means the type."""

import pytest

import hulldown
from core.play.proving import FAULTS, FIELD, as_first_released, failures, listed, yard


def allowed(rules):
    return [choice.split()[1] for choice in listed(rules.start(FIELD), "fuel")]


def test_the_reported_pack_refuses_a_soldier():
    assert failures(hulldown.load(FAULTS / "named_like_its_class.rules")) == []


@pytest.mark.parametrize(
    ("name", "test", "now", "at_first"),
    [
        ("tank", "tank is tank", ["r2", "r3"], ["r1", "r2", "r3"]),
        ("vehicle", "vehicle is not a vehicle", ["r1"], []),
        ("heavy", "heavy is one of [heavy, soldier]", ["r1", "r3"], ["r1", "r2", "r3"]),
        ("tank", "any tank's friends that are tank", ["r1", "r2", "r3"], []),
        ("big", "big is big", ["r3"], ["r1", "r2", "r3"]),
        ("tank", "first of (units other than tank) is soldier", ["r2", "r3"], ["r2", "r3"]),
    ],
)
def test_the_type_is_meant_but_not_in_the_first_edition(name, test, now, at_first):
    text = f"value big(unit: unit): unit's strength is 5\naction fuel({name}: friendly unit):\n  require {test}\n  work"
    assert (allowed(yard(text)), allowed(as_first_released(text))) == (now, at_first)


def test_where_either_could_be_meant_the_author_is_told():
    (doubt,) = yard("action fuel(tank: friendly unit, other: unit):\n  require other is not tank\n  work").warnings
    assert (doubt.code, doubt.line) == ("type-or-name", 3)
    assert "is other than tank" in doubt.hint


def test_a_variable_that_holds_a_type_is_still_that_type():
    text = "action fuel(unit: friendly unit):\n  let tank be soldier\n  require unit is tank\n  work"
    assert allowed(yard(text)) == ["r1"]
