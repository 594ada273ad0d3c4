"""Follows the tutorial from top to bottom, as its reader would, and holds each answer against what the page shows."""

import io
import re
import shlex
import sys
from pathlib import Path

from hulldown.frontends.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
STEP = re.compile(
    r"^```rules\n(?P<file>.*?)^```|^```console\n(?P<session>.*?)^```|Change `(?P<old>\w+)` to `(?P<new>\w+)`",
    re.MULTILINE | re.DOTALL,
)
TYPED = re.compile(r"^\w[^>\n]*> (.*)", re.MULTILINE)


def matches(shown, printed):
    """`...` stands for any text. The width of a gap depends on what else is in the table, so it does not count."""
    pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
    return re.fullmatch(".*".join(pieces), " ".join(printed.split())) is not None


def test_the_tutorial_works_as_printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    club, verbs = Path("club.rules"), []
    page = PAGE.read_text(encoding="utf-8")
    for step in STEP.finditer(page):
        if step["file"]:
            club.write_text(step["file"])
        elif step["old"]:
            assert step["old"] in club.read_text()
            club.write_text(club.read_text().replace(step["old"], step["new"]))
        else:
            for command, shown in re.findall(r"^\$ \./run hulldown (.*)\n((?:[^$].*\n)*)", step["session"], re.M):
                monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in TYPED.findall(shown))))
                status = main(shlex.split(command))
                out, err = capsys.readouterr()
                assert status == (1 if ": error: " in shown else 0), f"{command}\n{out}{err}"
                assert matches(shown, out or err), f"{command}\n{out}{err}"
                verbs.append(command.split()[0])
    assert len(verbs) == page.count("\n$ ")
    assert set(verbs) == {"list", "check", "odds", "test", "compare", "play"}


def test_a_game_can_be_built_as_printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    Path("scenarios").mkdir()
    page, commands = PAGE.with_name("own_game.md").read_text(encoding="utf-8"), 0
    for kind, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        if kind in ("rules", "yaml"):
            with Path("ambush.rules" if kind == "rules" else "scenarios/glade.yaml").open("a") as file:
                file.write(f"{text}\n")
        elif kind == "console":
            command, shown = text.removeprefix("$ ./run hulldown ").split("\n", 1)
            status, (out, err) = main(shlex.split(command)), capsys.readouterr()
            assert (status, matches(shown, out)) == (0, True), f"{command}\n{out}{err}"
            commands += 1
    assert commands == page.count("\n$ ")
