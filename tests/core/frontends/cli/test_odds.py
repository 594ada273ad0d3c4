"""What `odds` prints of quantities, of house rules, and of odds that are not exact."""

import re
from pathlib import Path

import pytest

VOLLEY = """game "Volley"
sides: red, blue
track harm: 0
action fire:
    roll shots: 4 dice
    add number of (shots where it is at least 4) to harm
action wish:
    roll wishes: 5 dice of d20
    set harm to 1 when number of (wishes where it is highest of wishes) is 5
step game:
    red takes an action
"""


@pytest.fixture
def odds(cli):
    Path("volley.rules").write_text(VOLLEY)
    return lambda line: cli(f"odds {line}")


def with_rule(clause, more=""):
    Path("pack.rules").write_text(f'house rules "Pack" for "volley.rules"\n{more}\nrule "Pack":\n    {clause}\n')


def rows(text):
    return [re.split(r"\s{2,}", line.strip()) for line in text.splitlines()]


def test_a_track_that_changes_has_a_chart(odds):
    shown = rows(odds("volley.rules fire").out)
    assert shown[shown.index(["harm"]) + 1 :][:2] == [["Average: 2"], ["Value", "Chance", "At least"]]
    bars = {tuple(row[:3]): len(row[3]) for row in shown if len(row) == 4}
    assert bars["2", "37.5%", "68.8%"] == pytest.approx(1.5 * bars["3", "25.0%", "31.2%"], abs=1)


def test_a_number_is_asked_for(odds):
    assert odds("volley.rules fire --of harm*harm --json").json["of"]["mean"] == "5"
    assert "Average: 5" in odds("volley.rules fire --of harm*harm").out
    ran = odds("volley.rules fire --of harn")
    assert ran.status == 1
    assert "did you mean harm?" in ran.err


@pytest.mark.parametrize("rules", ["pack.rules", "volley.rules --with pack.rules"])
def test_with_a_pack_before_and_after_stand_together(odds, rules):
    with_rule("reroll [1, 2, 3] in shots")
    text = odds(f"{rules} fire").out
    assert "Average: 2 before, and 3 after" in text
    assert ["3/8 (37.5%)", "27/128 (21.1%)", "harm is 2"] in rows(text)
    found = odds(f"{rules} fire --of harm --json").json
    assert (found["before"]["of"]["mean"], found["of"]["mean"]) == ("2", "3")


def test_what_only_the_pack_has_is_said_to_have_no_before(odds):
    with_rule("after fire:\n        add harm to glory", "track glory: 0")
    assert "Without the house rules this cannot be asked" in odds("pack.rules fire --of glory").out


def test_open_ended_dice_give_their_bound(odds):
    with_rule("explode sixes in shots")
    text = odds("pack.rules fire").out
    assert "Average: 2 before, and 2.4 after" in text
    assert int(re.search(r"under 1 chance in ([\d,]+) was left", text)[1].replace(",", "")) >= 1_000_000


def test_a_rare_result_is_never_shown_as_impossible(odds, monkeypatch):
    monkeypatch.setattr("hulldown.play.odds.folds.MOST_BRANCHES", 100)
    text = odds("volley.rules wish").out  # 1 in 160,000
    assert "10,000 samples" in text
    assert "may still have a chance of up to 0.030%" in text
    assert "100.0%" not in text and " 0.0%" not in text
