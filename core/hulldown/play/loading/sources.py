"""The files that a game or a pack is made of, and finding them by name."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from hulldown.documents.files import read_text, shipped
from hulldown.documents.problems import Problem, RulesError, Span, either, error, one_line, quoted, refusal, suggest
from hulldown.documents.texts import Name, Text, beside, is_document, names_a_file, read
from hulldown.language.editions import LATEST, LATEST_TABLES
from hulldown.language.syntax.nodes import Header, RuleFile
from hulldown.language.syntax.parser import parse
from hulldown.play.plugins.catalogue import discover


@dataclass(frozen=True)
class Source:
    """A game or a pack. `needs` are the places, in the whole list, of the packs that it builds on."""

    name: str
    texts: tuple[Text, ...]
    needs: tuple[int, ...] = ()
    tables: tuple[tuple[str, Text], ...] = ()  # the tables that it names, each by that name
    edition: int = LATEST  # of the language; the game's holds for its packs too
    scenarios: tuple[tuple[str, Text], ...] = ()  # by name, from the folders beside a game that is not installed
    armies: tuple[tuple[str, Text], ...] = ()
    warnings: tuple[Problem, ...] = ()  # about what could not be gathered
    functions: tuple[tuple[str, int], ...] = ()  # of the plugin, that it takes in another version than the latest
    table_edition: int = LATEST_TABLES
    built: RuleFile | None = None  # stands for the texts, in a layer that was never text

    @property
    def exported(self) -> bool:
        return is_document(self.texts[0])


def games() -> list[str]:
    """The names of the installed games, then of the classics."""
    return [*discover().games, *discover().classics()]


def recipes() -> list[Text]:
    """The cookbook: short packs to start from, each of which names its game and says what it does."""
    return [Text(path.name, read_text(path)) for path in sorted((shipped("rules") / "recipes").glob("*.rules"))]


@cache
def parts() -> dict[str, Path]:
    """The files that any game or pack can name in a `needs` line."""
    return {path.stem: path for path in sorted((shipped("rules") / "parts").glob("*.rules"))}


def name_of(text: Text) -> str:
    return one_line(Path(text.file).stem)


def game_of(text: Text) -> Source:
    if not is_document(text):
        return Source(name_of(text), (text,))
    from hulldown.play.loading.exports import read_export

    export = read_export(text)
    name = export.merged.layers[0].name
    return Source(name, (text,), functions=discover().pinned(name, export.functions))


def _installed(name: str) -> Source | None:
    catalogue = discover()
    files = catalogue.rule_files(name) or [path for stem, path in catalogue.classics().items() if stem == name]
    return Source(name, tuple(map(read, files))) if files else None


def find_rules(name: Name, files: bool) -> Source | Text:
    if files and names_a_file(name):
        return read_or_hint(name, games())
    word = str(name).lower()
    if game := _installed(word):
        return game
    offers = {game: path for game in games() if (path := discover().packs(game).get(word))}
    if len(offers) > 1:
        hint = f"name the game, and give the pack after it: {either(offers)}"
        raise refusal("ambiguous", Span(), f"several games have a pack called {name}", hint)
    for path in (*offers.values(), *local_paths(name, files)):
        if path.is_file():
            return read(path)
    raise _no_such_game(str(name), Span())


def local_paths(name: Name, files: bool) -> list[Path]:
    return [Path(name), Path(f"{name}.rules")] if files else []


def _no_such_game(name: str, at: Span) -> RulesError:
    broken = [problem.message for problem in discover().problems if f'"{name}"' in problem.message]
    # A pack may stand for its game in a command, but not in a file.
    packs = [] if at.file else [pack for game in games() for pack in discover().packs(game)]
    hint = broken[0] if broken else suggest(name, games() + packs, f"the games are {either(games(), 'and')}")
    return refusal("unknown-game", at, f"there is no game called {name}", hint)


def read_or_hint(path: Name, shipped: Iterable[str]) -> Text:
    try:
        return read(path)
    except RulesError as fault:
        if (stem := Path(path).stem) in shipped and not os.path.lexists(path):
            raise RulesError(
                [replace(fault.problems[0], hint=f"for the one that is shipped, write just {stem}")]
            ) from None
        raise


def header_of(text: Text) -> Header:
    file, problems = parse(text.text, text.file)
    if file.header:
        return file.header
    hint = 'start it with: house rules "Title" for GAME, or for a whole game: game "Title"'
    unreadable = [problem for problem in problems if {"house", "game"} & file.spoilt]
    missing = error("header", Span(text.file, 1, 1), "this file does not say what it is", hint)
    raise RulesError(quoted(unreadable or [missing, *problems], {text.file: text.text}))


def find_game(name: str, at: Span, naming_it: Text, files: bool) -> Source:
    """The game that a pack or a scenario names: an installed one, or a file beside it or beside its folder."""
    if game := _installed(name.lower()):
        return game
    path = beside(naming_it.file, name, at) if files else None
    folder = Path(os.path.abspath(naming_it.file)).parent
    if files and not path and folder.name.lower() in ("scenarios", "armies", "campaigns"):
        own = Path(naming_it.file).parent
        path = beside(str(own if own.name == folder.name else folder), name, at)
    if path and (is_document(text := read(path)) or not header_of(text).game):
        return game_of(text)
    raise RulesError(quoted(_no_such_game(name, at).problems, {naming_it.file: naming_it.text}))
