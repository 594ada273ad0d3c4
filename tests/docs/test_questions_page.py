"""The commands for `tactical` in docs/questions.md run, with fewer games."""

import re
import shlex
from pathlib import Path

import pytest

from hulldown.frontends.cli import main

PAGE = (Path(__file__).parents[2] / "docs" / "questions.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "words",
    [*map(shlex.split, re.findall(r"^\$ hulldown (\w+ tactical .*|price tactical)", PAGE, re.MULTILINE))],
    ids=" ".join,
)
def test_a_command_runs(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main([*words, *(["--games", "20", "--bots", "random"] if words[0] in ("fair", "price") else [])]) == 0
