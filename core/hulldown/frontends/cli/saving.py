"""Keeps a game in the terminal from being lost, and other files from being lost to it."""

from __future__ import annotations

import os
import re
import tempfile
from itertools import count
from pathlib import Path

import typer

import hulldown
from hulldown.frontends.cli import common


def is_save(name: str | Path) -> bool:
    """Whether a file claims to be a save, even a damaged one."""
    if not os.path.isfile(name):
        return False
    try:
        return bool(re.search(rb"""format["']?\s*:\s*["']?hulldown-save""", Path(name).read_bytes()))
    except OSError:
        return False


def resume(name: str) -> hulldown.Game:
    game = hulldown.resume(name)
    common.print_problems(game.notices)
    return game


def open_game(
    rules: str,
    packs: list[str] | None,
    options: list[str] | None,
    scenario: str | None,
    seed: int | None,
    manual: bool = False,
    match: str | None = None,
) -> hulldown.Game:
    """Go on from a save, or start a game."""
    if not is_save(rules):
        return common.load(rules, packs, options).start(scenario, seed, "manual" if manual else "seeded", match)
    given = {"--with": packs, "--option": options, "--scenario": scenario, "--seed": seed is not None}
    for flag, value in (given | {"--dice": manual, "--match": match}).items():
        if value:
            raise typer.BadParameter("a save holds its own rules, scenario and dice", param_hint=flag)
    return resume(rules)


def guard(path: Path) -> None:
    """Raises RulesError if a save there would replace some other kind of file."""
    if os.path.isfile(path) and os.path.getsize(path) and not is_save(path):
        common.fail("file-exists", "this file is not a save, so it is left alone", "choose another name", str(path))


def fresh_name(game: hulldown.Game, folder: Path) -> Path:
    stem = re.sub(r"[^\w-]", "_", game.rules.name)
    names = (folder / f"{stem}-{number}.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def rescue(game: hulldown.Game, chosen: Path | None) -> Path:
    """Save to the chosen file, or else under a new name wherever that can be done."""
    *places, last = filter(None, [chosen, fresh_name(game, Path()), fresh_name(game, Path(tempfile.gettempdir()))])
    for place in places:
        try:
            game.save(place)
            return place
        except hulldown.RulesError:
            continue
    game.save(last)
    return last
