"""The package that `hulldown new --plugin` writes."""

from __future__ import annotations

import re
import shutil
from pathlib import Path
from string import Template

import hulldown
from hulldown.documents.files import write_atomically
from hulldown.frontends.cli import common

_PYPROJECT = """\
[build-system]
requires = ["setuptools>=61"]
build-backend = "setuptools.build_meta"

[project]
name = "hulldown-$dashed"
version = "0.1.0"
description = "$title, a game for Hulldown."
requires-python = ">=3.11"
dependencies = ["hulldown"]

[project.optional-dependencies]
test = ["pytest"]

# Hulldown finds the game by this line. The name on the left is the game's.
[project.entry-points.hulldown]
$name = "hulldown_$name"

[tool.setuptools.packages.find]
where = ["src"]

[tool.setuptools.package-data]
"*" = ["*.rules", "scenarios/*.yaml"]
"""

_README = """\
# $title

A game for Hulldown. Its rules are in `src/hulldown_$name/$name.rules`.

```sh
pip install -e ".[test]"
hulldown play $name
hulldown simulate $name
pytest
```
"""

_HOOKS = '''\
"""$title: tells Hulldown where the game's files are, and supplies the function that its rules call."""

from collections.abc import Callable
from math import isqrt
from pathlib import Path

from hulldown import hookimpl

HERE = Path(__file__).parent


def crow_flies(across: int, up: int) -> int:
    """The straight line between two squares, in whole squares."""
    return isqrt(across * across + up * up)


@hookimpl
def hulldown_rule_files() -> list[Path]:
    return [HERE / "$name.rules"]


@hookimpl
def hulldown_scenarios() -> list[Path]:
    return [HERE / "scenarios" / "encounter.yaml"]


@hookimpl
def hulldown_functions() -> dict[str, Callable[..., int]]:
    return {"crow_flies": crow_flies}
'''

_RULES = """\
game "$title"
    "Two pairs of armoured cars meet. In a turn, one car drives or fires."

sides: red, blue

board: 6 by 6 squares

unit car:
    movement: 1
    range: 3

track rounds_played: 0

value round_limit: 20

function crow_flies(across: number, up: number): number
    "The straight line between two squares, in whole squares. The plugin's Python works it out."

value gap(firer: unit, target: unit): crow_flies(target's column - firer's column, target's row - firer's row)
    "How far a shot must travel."

value hit_number(firer: unit, target: unit): 2 + gap
    "The least that the shot must roll."

step game:
    "The sides take turns until the game is over."
    repeat until game_over:
        round

step round:
    for each side in turn_order:
        side takes an action
    add 1 to rounds_played

action drive(driver: friendly unit, destination: place):
    "Move one car."
    require destination is within driver's movement of driver, "that is too far"
    require destination is empty, "{destination} is taken"
    move driver to destination

action fire(firer: friendly unit, target: enemy unit):
    "Roll a die to hit. The further the target, the harder the shot."
    require gap is at most firer's range, "the target is out of range"
    roll shot: d6
    if shot is at least hit_number:
        hit(target)

action wait:
    "Do nothing this turn."

step hit(target: unit):
    remove target

victory "Last car running":
    side loses when no side's units

victory "Nightfall":
    after round:
        nobody wins when rounds_played is at least round_limit

value score(side: side): number of side's units
    "How well a side stands, for bots."

example "A shot across two squares hits on a 4":
    given red car r1 at A1
    given blue car b1 at C2
    when fire r1 b1
    then the chance that b1 is removed is 1/2

example "Range is measured as the crow flies":
    given red car r1 at A1
    given blue car b1 at D4
    then fire r1 b1 is refused
"""

_SCENARIO = """\
game: $name
title: An encounter
first: red
units:
  - {id: r1, type: car, side: red, at: B1}
  - {id: r2, type: car, side: red, at: E1}
  - {id: b1, type: car, side: blue, at: B6}
  - {id: b2, type: car, side: blue, at: E6}
"""

_TEST = """\
import hulldown
import hulldown.testing


def test_the_game_conforms():
    hulldown.testing.conform(hulldown.load("$name"))
"""

_FILES = {
    "pyproject.toml": _PYPROJECT,
    "README.md": _README,
    "src/hulldown_$name/__init__.py": _HOOKS,
    "src/hulldown_$name/$name.rules": _RULES,
    "src/hulldown_$name/scenarios/encounter.yaml": _SCENARIO,
    "tests/test_$name.py": _TEST,
}
# Words that a pack could not write after "for", that YAML reads as no name, or that Hulldown itself uses.
_UNFIT = re.compile(
    "and|or|not|is|if|otherwise|when|where|to|of|in|from|as|by|yes|no|any|nothing|its|true|false|null|hulldown|plugins"
)


def write_plugin(name: str, folder: Path) -> list[Path]:
    """Write an installable package into `folder`, and return its files.

    Raises ValueError, having written nothing, for a name that will not do or a folder that is in use.
    """
    game = _game_name(name)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} is already there, and is not an empty folder: choose another")
    words = {"name": game, "dashed": game.replace("_", "-"), "title": game.replace("_", " ").title()}
    files = {
        folder / Template(path).substitute(words): Template(text).substitute(words) for path, text in _FILES.items()
    }
    new = {_first_missing(path) for path in files}
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
    except BaseException:  # half a package would block a second try
        for path in filter(Path.exists, new):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise
    return list(files)


def _first_missing(path: Path) -> Path:
    return next(step for step in (*reversed(path.resolve().parents), path) if not step.exists())


def next_steps(name: str, folder: Path) -> str:
    """What to tell the author once the package is written."""
    where = common.quoted(folder.absolute())
    return f"Install it, then play:\n  pip install -e {where}\n  hulldown play {_spelt(name)}"


def _spelt(name: str) -> str:
    return re.sub("[- ]", "_", name.strip().lower())


def _game_name(name: str) -> str:
    game = _spelt(name)
    if not re.fullmatch("[a-z](_?[a-z0-9]){0,40}", game):
        raise ValueError(f'"{name}" cannot name a game: begin with a letter, and use letters, digits and _')
    if _UNFIT.fullmatch(game):
        raise ValueError(f'"{name}" is a word that Hulldown itself uses: choose another name')
    if game in hulldown.games():
        raise ValueError(f"there is already a game called {game}: choose another name")
    return game
