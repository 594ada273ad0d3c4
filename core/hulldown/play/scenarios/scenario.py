"""Scenario files, checked for shape alone. Names keep their positions, for whoever resolves them against rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from hulldown.compiler.board.grid import column_name
from hulldown.documents.document import Document, read_document
from hulldown.documents.formats import Format
from hulldown.documents.positions import Step, repeated_key
from hulldown.documents.problems import Problem, RulesError, Span, error, one_line, quoted
from hulldown.documents.schemas import MOST_PROBLEMS, match_case, validate
from hulldown.play.loading.kinds import Kind, taken_for
from hulldown.play.loading.sources import Text
from hulldown.play.saves.migrations import SCENARIO
from hulldown.play.scenarios.drawn_map import LARGEST_BOARD, read_map

_MOST_SYMBOLS = 4 * LARGEST_BOARD**2  # room for any map with its headings, and for a clear word on one too large
_MOST_EDGES = 8 * LARGEST_BOARD**2  # every side of every place
_MOST_TERRAINS = 20  # on one place; the schema refuses more
_NOWHERE = Span()


@dataclass(frozen=True)
class Entry:
    """A single value as text, with true and false as "yes" and "no"."""

    value: str
    at: Span
    digits: str = field(default="", compare=False)  # a whole number as it was typed, with any noughts in front


@dataclass(frozen=True)
class Setting:
    name: Entry
    value: Entry


@dataclass(frozen=True)
class UnitEntry:
    """A unit. Without a `place` it waits off the board."""

    at: Span
    id: Entry | None
    type: Entry
    side: Entry
    place: Entry | None
    facing: Entry | None
    markers: tuple[Entry, ...]
    tracks: tuple[Setting, ...]


@dataclass(frozen=True)
class FeatureEntry:
    """A piece of terrain on a table. `size` is its length, width and diameter, or None for its terrain's usual."""

    at: Span
    id: Entry | None
    terrains: tuple[Entry, ...]
    place: Entry
    facing: Entry | None
    size: tuple[Entry | None, ...]
    markers: tuple[Entry, ...] = ()
    tracks: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class MarkerEntry:
    type: Entry
    place: Entry
    side: Entry | None


@dataclass(frozen=True)
class TerrainEntry:
    place: Entry
    terrain: Entry


@dataclass(frozen=True)
class EdgeEntry:
    place: Entry
    direction: Entry
    terrain: Entry


@dataclass(frozen=True)
class Scenario:
    """What a scenario says. `board` is columns and rows, and `terrain` lists that of a drawn map first."""

    file: str = ""
    text: str = ""
    game: Entry | None = None
    title: str = ""
    description: str = ""
    first: Entry | None = None
    board: tuple[int, int] | None = None
    board_at: Span = _NOWHERE
    options: tuple[Setting, ...] = ()
    tracks: tuple[Setting, ...] = ()
    side_tracks: tuple[tuple[Entry, Setting], ...] = ()
    place_tracks: tuple[tuple[Entry, Setting], ...] = ()
    terrain: tuple[TerrainEntry, ...] = ()
    edges: tuple[EdgeEntry, ...] = ()
    markers: tuple[MarkerEntry, ...] = ()
    units: tuple[UnitEntry, ...] = ()
    table: tuple[int, int] | None = None  # in hundredths of an inch
    features: tuple[FeatureEntry, ...] = ()
    armies: tuple[tuple[Entry, Entry], ...] = ()  # each side with the name of its list
    lists: tuple[tuple[str, Text], ...] = ()  # and with its text, once that is found
    mustered: tuple[Entry, ...] = ()  # the sides whose lists are now among the units, each at its list
    campaign: str = ""  # as in a Dossier
    unchecked: bool = False  # whether the rules' own checks are passed over


def read_scenario(text: str, file: str) -> Scenario:
    """Read a scenario in YAML or JSON. Raises RulesError with every problem that can be found without its rules."""
    with taken_for(Text(file, text), Kind.SCENARIO):
        return _read(text, file)


def _read(text: str, file: str) -> Scenario:
    document = read_document(text, file)
    match_case(document, "scenario")
    reader = Reader(document)
    reader.upgrade(SCENARIO)
    if not reader.problems:
        reader.problems = validate(document, "scenario")
        scenario = reader.scenario(text)
        if not reader.problems:
            return scenario
    problems = sorted(reader.problems, key=lambda problem: (problem.line, problem.column))
    raise RulesError(quoted(problems[:MOST_PROBLEMS], {file: document.text}))


class Reader:
    """Passes over whatever has the wrong shape, which the schema reports, so that one run finds all the problems."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Problem] = []

    def upgrade(self, kind: Format) -> None:
        try:
            kind.upgrade(self.document)
        except RulesError as fault:
            self.problems += fault.problems

    def scenario(self, text: str) -> Scenario:
        columns, rows = self.get("board", "columns"), self.get("board", "rows")
        sound = all(isinstance(size, (int, float)) and 1 <= size <= LARGEST_BOARD for size in (columns, rows))
        board, drawn = self._map((int(columns), int(rows)) if sound else None)
        listed = [
            TerrainEntry(place, terrain)
            for key, place in self.names("terrain")
            for terrain in self.entries("terrain", key)
        ]
        return Scenario(
            file=self.document.file,
            text=text,
            game=self.entry("game"),
            title=self.prose("title"),
            description=self.prose("description"),
            first=self.entry("first"),
            board=board,
            board_at=self.document.key_span("board" if sound else "map" if board else "table")
            if board or self._table()
            else Span(self.document.file),
            options=self.settings("options"),
            tracks=self.settings("tracks"),
            side_tracks=self._held_tracks("sides"),
            place_tracks=self._held_tracks("places"),
            terrain=(*drawn, *listed),
            edges=tuple(self._edges()),
            markers=tuple(self._markers()),
            units=tuple(self._units()),
            table=self._table(),
            features=tuple(self._features()),
            armies=self.armies(),
        )

    def armies(self) -> tuple[tuple[Entry, Entry], ...]:
        return tuple((side, name) for key, side in self.names("sides") if (name := self.entry("sides", key, "army")))

    def get(self, *path: Step) -> Any:
        data = self.document.data
        for step in path:
            if isinstance(step, str) and not (isinstance(data, dict) and step in data):
                return None
            data = data[step]
        return data

    def indexes(self, *path: Step) -> range:
        data = self.get(*path)
        return range(len(data) if isinstance(data, list) else 0)

    def entry(self, *path: Step) -> Entry | None:
        value = self.get(*path)
        if value is None or isinstance(value, (dict, list)):
            return None
        if path[-1] == "id":  # a name, even if it looks like a number
            value = self.document.written(*path)
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, float):
            value = format(Decimal(repr(value)), "f")  # never with an exponent
        digits = self.document.written(*path) if isinstance(value, int) else ""
        return Entry(str(value).strip(), self.document.span(*path), digits)

    def _joined(self, *path: Step) -> Entry | None:
        """One value, or a list such as a point, with commas."""
        if not isinstance(self.get(*path), list):
            return self.entry(*path)
        return Entry(",".join(entry.value for entry in self.entries(*path)), self.document.span(*path))

    def _table(self) -> tuple[int, int] | None:
        width, depth = self.get("table", "width"), self.get("table", "depth")
        sound = all(isinstance(size, int | float) and 1 <= size <= 400 for size in (width, depth))
        return (round(width * 100), round(depth * 100)) if sound else None

    def _features(self) -> Iterator[FeatureEntry]:
        named: dict[str, Entry] = {}
        for index in self.indexes("features"):
            path = ("features", index)
            name, facing, *size = (self.entry(*path, key) for key in ("id", "facing", "length", "width", "diameter"))
            self.claim(name, named, "features")
            if (terrains := self.entries(*path, "type")) and (place := self._joined(*path, "at")):
                extras = self.entries(*path, "markers"), self.settings(*path, "tracks")
                yield FeatureEntry(self.document.span(*path), name, terrains, place, facing, tuple(size), *extras)

    def claim(self, name: Entry | None, named: dict[str, Entry], things: str) -> None:
        if name and (first := named.setdefault(name.value.casefold(), name)) is not name:
            message = f'two {things} have the id "{name.value}": the other is on line {first.at.line}'
            self.problems.append(error("repeated-id", name.at, message, f"give each {things[:-1]} an id of its own"))
        elif name and not re.fullmatch(r"[^\s+,]+", name.value):
            message = f'"{name.value}" cannot be an id, since a choice could not name it'
            self.problems.append(error("bad-value", name.at, message, "leave out spaces, commas and plus signs"))

    def entries(self, *path: Step) -> tuple[Entry, ...]:
        """One value, or each of a list."""
        found = [self.entry(*path), *(self.entry(*path, index) for index in self.indexes(*path))]
        return tuple(entry for entry in found if entry)

    def prose(self, key: str) -> str:
        text = self.document.written(key).strip() if self.entry(key) else ""
        return one_line(text) if key == "title" else text

    def names(self, *path: Step) -> Iterator[tuple[str, Entry]]:
        """The keys of a group, which name things and so are the same in any letter case."""
        data = self.get(*path)
        seen: dict[str, Span] = {}
        for key in data if isinstance(data, dict) else ():
            name = Entry(key.strip(), self.document.key_span(*path, key))
            if (first := seen.setdefault(name.value.casefold(), name.at)) != name.at:
                self.problems.append(repeated_key(key, name.at, first))
            yield key, name

    def settings(self, *path: Step) -> tuple[Setting, ...]:
        return tuple(Setting(name, value) for key, name in self.names(*path) if (value := self._joined(*path, key)))

    def _held_tracks(self, section: str) -> tuple[tuple[Entry, Setting], ...]:
        return tuple(
            (holder, setting)
            for key, holder in self.names(section)
            for setting in self.settings(section, key, "tracks")
        )

    def _edges(self) -> Iterator[EdgeEntry]:
        count = 0
        for index in self.indexes("edges"):
            places, directions = self.entries("edges", index, "at"), self.entries("edges", index, "facing")
            count += len(places) * len(directions)
            if count > _MOST_EDGES:
                at, hint = self.document.span("edges", index), "list each place and each direction once"
                self.problems.append(error("wrong-size", at, "there are more edges here than any board has", hint))
                return
            if terrain := self.entry("edges", index, "type"):
                yield from (EdgeEntry(place, direction, terrain) for place in places for direction in directions)

    def _markers(self) -> Iterator[MarkerEntry]:
        for index in self.indexes("markers"):
            if kind := self.entry("markers", index, "type"):
                side = self.entry("markers", index, "side")
                yield from (MarkerEntry(kind, place, side) for place in self.entries("markers", index, "at"))

    def _units(self) -> Iterator[UnitEntry]:
        named: dict[str, Entry] = {}
        for index in self.indexes("units"):
            path = ("units", index)
            name, kind, side, facing = (self.entry(*path, key) for key in ("id", "type", "side", "facing"))
            place = self._joined(*path, "at")
            self.claim(name, named, "units")
            if kind and side:
                markers, tracks = self.entries(*path, "markers"), self.settings(*path, "tracks")
                yield UnitEntry(self.document.span(*path), name, kind, side, place, facing, markers, tracks)

    def _map(self, board: tuple[int, int] | None) -> tuple[tuple[int, int] | None, list[TerrainEntry]]:
        """The size of the board, and the terrain drawn on it."""
        key = self._map_key()
        paths: list[tuple[Step, ...]] = [("map", "rows", index) for index in self.indexes("map", "rows")]
        if not isinstance(self.get("map", "rows"), list):
            paths = [("map", "rows")]
        if not key or not all(self.entry(*path) for path in paths):
            return board, []
        at = self.document.key_span("map", "rows")
        if sum(len("".join(self.document.written(*path).split())) for path in paths) > _MOST_SYMBOLS:
            hint = f"a board has from 1 to {LARGEST_BOARD} columns, and as many rows"
            self.problems.append(error("bad-map", at, "this map is larger than any board", hint))
            return board, []
        try:
            rows = read_map([line for path in paths for line in self.document.symbols(*path)], key, board, at)
        except RulesError as fault:
            self.problems += fault.problems
            return board, []
        return (len(rows[0]), len(rows)), [
            TerrainEntry(Entry(f"{column_name(column)}{number}", where), terrain)
            for number, row in enumerate(rows, 1)
            for column, (symbol, where) in enumerate(row, 1)
            for terrain in key[symbol]
        ]

    def _map_key(self) -> dict[str, tuple[Entry, ...]]:
        symbols = self.get("map", "key")
        key = {}
        for symbol in symbols if isinstance(symbols, dict) else ():
            if len(symbol) != 1 or symbol.isspace():
                at = self.document.key_span("map", "key", symbol)
                message = f'"{symbol}" cannot be a symbol on a map'
                self.problems.append(error("bad-map", at, message, "use a single character, other than a space"))
                continue
            key[symbol] = self.entries("map", "key", symbol)[:_MOST_TERRAINS]
        return key
