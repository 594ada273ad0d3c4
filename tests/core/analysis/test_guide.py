"""The examples in docs/balance.md run, with fewer games."""

import re
from pathlib import Path

import pytest

import hulldown
from hulldown.frontends.cli import main

GUIDE = (Path(__file__).parents[3] / "docs" / "balance.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"^```{language}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)[1]


@pytest.mark.parametrize("command", re.findall(r"^\$ hulldown (.*)", GUIDE, re.MULTILINE))
def test_a_command_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main([*command.split(), "--games", "5", "--bots", "greedy"]) == 0


def test_the_python_runs():
    exec(block("python"), names := {})
    assert names["game"].over


def test_a_house_rule_changes_what_the_bots_aim_for():
    rules = hulldown.load(hulldown.Text("guns.rules", block("rules")))
    comparison = hulldown.compare(None, rules, games=20)
    assert not any("never fired" in warning for warning in comparison.warnings)
    random, greedy = comparison.results
    assert random.unmoved and not greedy.unmoved
