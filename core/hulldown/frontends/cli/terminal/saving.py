"""Keeps a game in the terminal from being lost, and other files from being lost to it."""

from __future__ import annotations

import os
import re
import tempfile
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import typer

import hulldown
from hulldown.documents.files import write_atomically
from hulldown.frontends.cli import common

CHANGED = "file-changed"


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


def stamp(game: hulldown.Game) -> object:
    return game.seed, game.history


class Keeper:
    """Where one game is saved. It never writes over what something else has written since it last looked.

    `file` is where `save` writes. Every choice is written there too if it is `standing`, and otherwise to a new file.
    """

    def __init__(self, file: Path | None = None, standing: bool = False) -> None:
        self.file = file
        self.standing = standing and file is not None
        self._running = file if standing else None  # the file that follows the game
        self._spare: Path | None = None  # the same, if its name was made up here
        self._seen = {os.path.realpath(file): common.contents(file)} if file else {}
        self._kept: object = None
        self._begun = False  # whether any choice has been written
        self._told: set[hulldown.Problem] = set()

    def begin(self, game: hulldown.Game) -> None:
        """There is nothing to lose until a choice is made."""
        self._kept = stamp(game)
        if self.standing and self.file:
            guard(self.file)
            common.warn_of_ending(self.file, "a saved game")

    def unsaved(self, game: hulldown.Game) -> bool:
        """Whether the game has moved on since it was opened, or since `save`."""
        return stamp(game) != self._kept

    def save(self, game: hulldown.Game, path: Path | None, replacing: bool = False) -> Path:
        """What `save` does. With `replacing`, the player has seen that another game is there. Raises RulesError."""
        if path := path or self.file or self._spare:
            guard(path)
            if replacing or os.path.realpath(path) not in self._seen:
                self._seen[os.path.realpath(path)] = common.contents(path)
            try:
                self._write(game, path)
            except hulldown.RulesError as fault:
                if fault.problems[0].code != CHANGED:
                    raise
                self._tell(fault, again=True)
                path = None
        path = path or self.rescue(game)
        if self._spare and os.path.realpath(path) == os.path.realpath(self._spare):  # it is the player's from now on
            self._spare, self._running = None, path if self.standing else None
        self.file, self._kept = path, stamp(game)
        self.follow(game)
        return path

    def holds_another(self, path: Path) -> bool:
        return common.contents(path) not in (b"", self._seen.get(os.path.realpath(path)))

    def follow(self, game: hulldown.Game) -> None:
        """Keep the game as it stands, since a console that is closed gives no notice. Play goes on if that fails."""
        try:
            if self.unsaved(game) or (self.standing and self._begun):
                self.rescue(game)
            else:
                self.discard()
        except hulldown.RulesError as fault:
            self._tell(fault)

    def rescue(self, game: hulldown.Game) -> Path:
        """Save to the file that follows the game, or else under a new name wherever that can be done."""
        if self._running:
            try:
                return self._write(game, self._running)
            except hulldown.RulesError as fault:
                self._tell(fault)
        try:
            path = self._write_anew(game, Path())
        except hulldown.RulesError:
            path = self._write_anew(game, Path(tempfile.gettempdir()))
        if self._running:
            common.complain(f"This game is now kept in {path}.")
        self.discard()
        self._running = self._spare = path
        return path

    def discard(self) -> None:
        """Take away the new file that followed the game, unless something else has since saved there."""
        if spare := self._spare:
            if not self.holds_another(spare):
                with suppress(OSError):
                    spare.unlink()
            self._spare = self._running = None

    def _write_anew(self, game: hulldown.Game, folder: Path) -> Path:
        stem = re.sub(r"[^\w-]", "_", game.rules.name)
        names = (folder / f"{stem}-{number}.json" for number in count(1))
        while True:
            path = next(name for name in names if not os.path.lexists(name))
            self._seen[os.path.realpath(path)] = b""
            try:
                return self._write(game, path)
            except hulldown.RulesError as fault:
                if fault.problems[0].code != CHANGED:  # or else another game has just taken the name
                    raise

    def _write(self, game: hulldown.Game, path: Path) -> Path:
        text = game.saved()
        write_atomically(path, text, self._seen[os.path.realpath(path)] if os.path.exists(path) else b"")
        self._seen[os.path.realpath(path)], self._begun = text.encode(), True
        return path

    def _tell(self, fault: hulldown.RulesError, again: bool = False) -> None:
        for problem in fault.problems:
            if again or problem not in self._told:
                hint = "another game has been saved there" if problem.code == CHANGED else problem.hint
                common.print_problems([replace(problem, severity="warning", hint=hint)])
            self._told.add(problem)
