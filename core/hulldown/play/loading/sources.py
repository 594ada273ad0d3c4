"""Finds the files that a game and its packs are made of, and puts them in order."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hulldown.documents.files import read_text, shipped
from hulldown.documents.problems import Problem, RulesError, Span, either, error, one_line, quoted, refusal, suggest
from hulldown.language.editions import LATEST
from hulldown.language.syntax.nodes import Header
from hulldown.language.syntax.parser import parse
from hulldown.play.loading.plugins import discover

Name = str | os.PathLike[str]
DOCUMENTS = (".json", ".yaml", ".yml")


@dataclass(frozen=True)
class Text:
    """A file's contents, and what to call it in messages. It can stand wherever a path can."""

    file: str
    text: str


@dataclass(frozen=True)
class Dossier(Text):
    """A scenario with each side's army list, so that it needs no other file.

    `campaign` is JSON, as in a save: which game of which campaign this is, and what is carried into it.
    """

    lists: tuple[tuple[str, Text], ...] = ()
    campaign: str = ""


@dataclass(frozen=True)
class Source:
    """A game or a pack. `needs` are the places, in the whole list, of the packs that it builds on."""

    name: str
    texts: tuple[Text, ...]
    needs: tuple[int, ...] = ()
    tables: tuple[tuple[str, Text], ...] = ()  # the CSV files that it names, each by that name
    edition: int = LATEST  # of the language; the game's holds for its packs too
    scenarios: tuple[tuple[str, Text], ...] = ()  # by name, from the folders beside a game that is not installed
    armies: tuple[tuple[str, Text], ...] = ()
    warnings: tuple[Problem, ...] = ()  # about what could not be gathered
    functions: tuple[tuple[str, int], ...] = ()  # of the plugin, that it takes in another version than the latest

    @property
    def exported(self) -> bool:
        return is_document(self.texts[0])


def is_document(text: Text) -> bool:
    return text.file.lower().endswith(DOCUMENTS) or text.text.lstrip().startswith("{")


def is_table(name: Name | Text) -> bool:
    return (name.file if isinstance(name, Text) else str(name)).lower().endswith((".csv", ".tsv"))


def read(path: Name) -> Text:
    return Text(os.fspath(path), read_text(Path(path)))


def names_a_file(name: Name) -> bool:
    """A bare word is a shipped name first, so that a folder or stray file called the same cannot get in the way."""
    return not isinstance(name, str) or not name.replace("-", "_").isidentifier()


def games() -> list[str]:
    """The names of the installed games, then of the classics."""
    return [*discover().games, *discover().classics()]


def recipes() -> list[Text]:
    """The cookbook: short packs to start from, each of which names its game and says what it does."""
    return [Text(path.name, read_text(path)) for path in sorted((shipped("rules") / "recipes").glob("*.rules"))]


def gather(rules: Name | Text | Source, packs: Iterable[Name | Text], files: bool = True) -> tuple[Source, ...]:
    """The game, then each pack once, after those that it needs. Without `files`, only what is shipped is read."""
    from hulldown.play.loading.belongings import complete
    from hulldown.play.loading.kinds import Kind, taken_for

    first = rules if isinstance(rules, Text | Source) else _find_rules(rules, files)
    if isinstance(first, Text) and is_table(first):
        hint = f"name its game, and give the table as a pack: GAME --with {first.file}"
        raise refusal("wrong-file", Span(first.file), "a table does not say which game it is for", hint)
    if isinstance(first, Text):
        with taken_for(first, Kind.GAME, Kind.PACK, Kind.EXPORT):
            if not is_document(first) and (header := _header(first)).game:
                packs, first = (first, *packs), find_game(header.game, header.at, first, files)
            else:
                first = _game_of(first)
    gatherer = _Gatherer(first if first.exported else complete(first, files), files)
    problems, tables = [], []
    for pack in packs:
        try:
            if is_table(text := pack if isinstance(pack, Text) else gatherer.find(pack, Span(), files)):
                tables.append(text)
            else:
                with taken_for(text, Kind.PACK, Kind.GAME):
                    gatherer.add(text, ())
        except RulesError as fault:
            problems += fault.problems
    if problems:
        raise RulesError(problems)
    return gatherer.with_tables(tables)


def with_tables(game: Source, files: bool) -> tuple[Source, ...]:
    """A game alone, with the tables that it names."""
    return _Gatherer(game, files).with_tables(())


def _name_of(text: Text) -> str:
    return one_line(Path(text.file).stem)


def _game_of(text: Text) -> Source:
    if not is_document(text):
        return Source(_name_of(text), (text,))
    from hulldown.play.loading.exports import read_export

    export = read_export(text)
    name = export.merged.layers[0].name
    return Source(name, (text,), functions=discover().pinned(name, export.functions))


def _installed(name: str) -> Source | None:
    catalogue = discover()
    files = catalogue.rule_files(name) or [path for stem, path in catalogue.classics().items() if stem == name]
    return Source(name, tuple(map(read, files))) if files else None


def _find_rules(name: Name, files: bool) -> Source | Text:
    if files and names_a_file(name):
        return _read_or_hint(name, games())
    word = str(name).lower()
    if game := _installed(word):
        return game
    offers = {game: path for game in games() if (path := discover().packs(game).get(word))}
    if len(offers) > 1:
        hint = f"name the game, and give the pack after it: {either(offers)}"
        raise refusal("ambiguous", Span(), f"several games have a pack called {name}", hint)
    for path in (*offers.values(), *_local(name, files)):
        if path.is_file():
            return read(path)
    raise _no_such_game(str(name), Span())


def _local(name: Name, files: bool) -> list[Path]:
    return [Path(name), Path(f"{name}.rules")] if files else []


def _no_such_game(name: str, at: Span) -> RulesError:
    broken = [problem.message for problem in discover().problems if f'"{name}"' in problem.message]
    packs = [pack for game in games() for pack in discover().packs(game)]
    hint = (
        broken[0]
        if broken
        else suggest(name, games() + packs * (not at.file), f"the games are {either(games(), 'and')}")
    )
    return refusal("unknown-game", at, f"there is no game called {name}", hint)


def _read_or_hint(path: Name, shipped: Iterable[str]) -> Text:
    try:
        return read(path)
    except RulesError as fault:
        if (stem := Path(path).stem) in shipped and not os.path.lexists(path):
            raise RulesError(
                [replace(fault.problems[0], hint=f"for the one that is shipped, write just {stem}")]
            ) from None
        raise


def _header(text: Text) -> Header:
    file, problems = parse(text.text, text.file)
    if file.header:
        return file.header
    hint = 'start it with: house rules "Title" for GAME, or for a whole game: game "Title"'
    unreadable = [problem for problem in problems if {"house", "game"} & file.spoilt]
    missing = error("header", Span(text.file, 1, 1), "this file does not say what it is", hint)
    raise RulesError(quoted(unreadable or [missing, *problems], {text.file: text.text}))


def beside(file: str, name: str, at: Span, suffix: str = ".rules") -> Path | None:
    """A file that another names. A stranger's file must not reach outside its own folder, even by a link."""
    folder = Path(file).parent
    for path in (folder / name, folder / f"{name}{suffix}"):
        if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            raise refusal("outside-folder", at, f"{name} is outside this file's folder", "put a copy beside this file")
        if os.path.isfile(path):
            return path
    return None


def find_game(name: str, at: Span, naming_it: Text, files: bool) -> Source:
    """The game that a pack or a scenario names: an installed one, or a file beside it or beside its folder."""
    if game := _installed(name.lower()):
        return game
    path = beside(naming_it.file, name, at) if files else None
    folder = Path(os.path.abspath(naming_it.file)).parent
    if files and not path and folder.name.lower() in ("scenarios", "armies", "campaigns"):
        own = Path(naming_it.file).parent
        path = beside(str(own if own.name == folder.name else folder), name, at)
    if path and (is_document(text := read(path)) or not _header(text).game):
        return _game_of(text)
    raise RulesError(quoted(_no_such_game(name, at).problems, {naming_it.file: naming_it.text}))


class _Gatherer:
    def __init__(self, game: Source, files: bool) -> None:
        self.files = files
        self.sources = [game]
        self.shipped = discover().packs(game.name)

    def find(self, name: Name, at: Span, files: bool) -> Text:
        if files and names_a_file(name):
            return _read_or_hint(name, self.shipped)
        for path in (self.shipped.get(str(name).lower()), *_local(name, files)):
            if path and path.is_file():
                return read(path)
        hint = suggest(str(name), self.shipped) if self.shipped else "give the path of its file"
        raise refusal("unknown-pack", at, f"{self.sources[0].name} has no pack called {name}", hint)

    def add(self, text: Text, trail: Sequence[str]) -> int:
        """Returns its place. A copy of a pack under another name is the same pack."""
        for place, source in enumerate(self.sources[1:], 1):
            if source.texts[0].text == text.text:
                return place
        if text.text in (needed.text for needed in self.sources[0].texts[1:]):
            return 0
        if self.sources[0].exported:
            from hulldown.play.loading.exports import holds_pack

            if holds_pack(self.sources[0].texts[0], text):
                return 0
        try:
            self._check_header(text)
            needs = [
                self._needed(text, name, line.at, trail)
                for line in parse(text.text, text.file)[0].needs
                for name in line.packs
            ]
        except RulesError as fault:
            raise RulesError(quoted(fault.problems, {text.file: text.text})) from None
        everything = {deeper for place in needs for deeper in (place, *self.sources[place].needs)} - {0}
        self.sources.append(Source(_name_of(text), (text,), tuple(sorted(everything))))
        return len(self.sources) - 1

    def with_tables(self, given: Sequence[Text]) -> tuple[Source, ...]:
        """A table that is given stands in for any file of its name. If no line names it, it is a pack of units."""
        sources = [replace(source, tables=tuple(self._tables(source, given).items())) for source in self.sources]
        for table in dict.fromkeys(given):
            if not any(table == used for source in sources for _, used in source.tables):
                name = re.sub(r"[^\w. -]", "_", Path(table.file).name)
                pack = Text(f"{table.file} (as a pack)", f'house rules "{name}" for game\nunits from "{name}"\n')
                sources.append(Source(Path(name).stem, (pack,), tuple(range(1, len(self.sources))), ((name, table),)))
        return tuple(sources)

    def _tables(self, source: Source, given: Sequence[Text]) -> dict[str, Text]:
        """Those that are missing are left for the book to report."""
        tables: dict[str, Text] = {}
        for text in source.texts if not source.exported else ():
            for sheet in parse(text.text, text.file)[0].sheets:
                try:
                    table = self._table(text, sheet.file, sheet.at, given)
                    if table and tables.setdefault(sheet.file, table) != table:
                        raise refusal("duplicate", sheet.at, f"two tables are called {sheet.file}", "rename one")
                except RulesError as fault:
                    raise RulesError(quoted(fault.problems, {text.file: text.text})) from None
        return tables

    def _table(self, naming_it: Text, name: str, at: Span, given: Sequence[Text]) -> Text | None:
        shipped = Path(naming_it.file) in (*self.shipped.values(), *discover().rule_files(self.sources[0].name))
        if table := next((it for it in given if Path(it.file).name.lower() == Path(name).name.lower()), None):
            return table
        if not is_table(name):
            raise refusal(
                "wrong-file", at, f"{name} is not a CSV file", "save it as CSV, with a name that ends in .csv"
            )
        path = beside(naming_it.file, name, at, "") if self.files or shipped else None
        return read(path) if path else None

    def _check_header(self, text: Text) -> None:
        game = self.sources[0]
        if is_document(text):
            raise refusal("wrong-file", Span(text.file), "this is not a pack of house rules", "give a .rules file")
        header = _header(text)
        if not header.game:
            hint = f'start it with: house rules "{header.title}" for {game.name}'
            raise refusal("wrong-game", header.at, "this is a whole game, not a pack of house rules", hint)
        if Path(header.game).stem.casefold() not in (game.name.casefold(), Path(game.texts[0].file).stem.casefold()):
            message = f"this pack is for {header.game}, but the game is {game.name}"
            raise refusal("wrong-game", header.at, message, f"if it suits this game, write: for {game.name}")

    def _needed(self, text: Text, name: str, at: Span, trail: Sequence[str]) -> int:
        for place, source in enumerate(self.sources[1:], 1):
            if source.name == name:
                return place
        path = beside(text.file, name, at) if self.files else None
        needed = read(path) if path else self.find(name, at, files=False)
        if needed.text in (*trail, text.text):
            raise refusal("cycle", at, f"{name} needs this pack in its turn", "merge the two, or drop one needs line")
        return self.add(needed, (*trail, text.text))
