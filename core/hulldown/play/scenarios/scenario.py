"""Scenario files, checked for shape alone. Names keep their positions, for whoever resolves them against rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from hulldown.compiler.board.grid import column_name
from hulldown.documents.formats import Format
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.positions import Step
from hulldown.documents.problems import RulesError, Span, error
from hulldown.documents.schemas import validate
from hulldown.documents.texts import Text
from hulldown.play.scenarios.drawn_map import LARGEST_BOARD, read_map
from hulldown.play.scenarios.reading import DocumentReader, Scalar, Setting, Strength

SCENARIO = Format("scenario")

_MOST_SYMBOLS = 4 * LARGEST_BOARD**2  # room for any map with its headings, and for a clear word on one too large
_MOST_EDGES = 8 * LARGEST_BOARD**2  # every side of every place
_MOST_TERRAINS = 20  # on one place; the schema refuses more
_NOWHERE = Span()


@dataclass(frozen=True)
class ScenarioBundle(Text):
    """A scenario with each side's army list, so that it needs no other file.

    `campaign` is JSON, as in a save: which game of which campaign this is, and what is carried into it.
    """

    lists: tuple[tuple[str, Text], ...] = ()
    campaign: str = ""


@dataclass(frozen=True)
class UnitEntry:
    """A unit. Without a `place` it waits off the board."""

    at: Span
    id: Scalar | None
    type: Scalar
    side: Scalar
    place: Scalar | None
    facing: Scalar | None
    markers: tuple[Scalar, ...]
    tracks: tuple[Setting, ...]
    strength: Strength = field(default_factory=Strength)
    aside: Scalar | None = None  # yes, no, or its carrier's id
    hidden: Scalar | None = None  # if it is not as its type has it


@dataclass(frozen=True)
class FigureEntry:
    """What an example says of one figure of a squad."""

    at: Span
    id: Scalar
    markers: tuple[Scalar, ...] = ()
    tracks: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class FeatureEntry:
    """A piece of terrain on a table. `size` is its length, width and diameter, or None for its terrain's usual."""

    at: Span
    id: Scalar | None
    terrains: tuple[Scalar, ...]
    place: Scalar
    facing: Scalar | None
    size: tuple[Scalar | None, ...]
    markers: tuple[Scalar, ...] = ()
    tracks: tuple[Setting, ...] = ()


class MarkerEntry(NamedTuple):
    type: Scalar
    place: Scalar
    side: Scalar | None


class TerrainEntry(NamedTuple):
    place: Scalar
    terrain: Scalar


class EdgeEntry(NamedTuple):
    place: Scalar
    direction: Scalar
    terrain: Scalar


class Exposure(NamedTuple):
    """Whether something starts hidden: a track or a marker, or with no `secret` a unit."""

    secret: str
    holder: Scalar | None
    hidden: Scalar


@dataclass(frozen=True)
class Scenario:
    """What a scenario says. `board` is columns and rows, and `terrain` lists that of a drawn map first."""

    file: str = ""
    text: str = ""
    game: Scalar | None = None
    title: str = ""
    description: str = ""
    first: Scalar | None = None
    board: tuple[int, int] | None = None
    board_at: Span = _NOWHERE
    options: tuple[Setting, ...] = ()
    tracks: tuple[Setting, ...] = ()
    side_tracks: tuple[tuple[Scalar, Setting], ...] = ()
    place_tracks: tuple[tuple[Scalar, Setting], ...] = ()
    terrain: tuple[TerrainEntry, ...] = ()
    edges: tuple[EdgeEntry, ...] = ()
    markers: tuple[MarkerEntry, ...] = ()
    units: tuple[UnitEntry, ...] = ()
    figures: tuple[FigureEntry, ...] = ()
    table: tuple[int, int] | None = None  # in hundredths of an inch
    features: tuple[FeatureEntry, ...] = ()
    armies: tuple[tuple[Scalar, Scalar], ...] = ()  # each side with the name of its list
    lists: tuple[tuple[str, Text], ...] = ()  # and with its text, once that is found
    mustered: tuple[Scalar, ...] = ()  # the sides whose lists are now among the units, each at its list
    campaign: str = ""  # as in a ScenarioBundle
    exposures: tuple[Exposure, ...] = ()
    unchecked: bool = False  # whether the rules' own checks are passed over


@lru_cache(maxsize=32)
def scenario_from(text: Text) -> Scenario:
    if not isinstance(text, ScenarioBundle):
        return read_scenario(text.text, text.file) if text.file or text.text else Scenario()
    return replace(scenario_from(Text(text.file, text.text)), lists=text.lists, campaign=text.campaign)


def read_scenario(text: str, file: str) -> Scenario:
    """Read a scenario in YAML or JSON. Raises RulesError with every problem that can be found without its rules."""
    with taken_for(Text(file, text), FileKind.SCENARIO):
        reader = _ScenarioReader(Text(file, text), "scenario", SCENARIO)
        reader.problems += validate(reader.document, "scenario")
        scenario = reader.scenario(text)
        reader.raise_any()
        return scenario


class _ScenarioReader(DocumentReader):
    def scenario(self, text: str) -> Scenario:
        columns, rows = self.document.get("board", "columns"), self.document.get("board", "rows")
        sound = all(isinstance(size, (int, float)) and 1 <= size <= LARGEST_BOARD for size in (columns, rows))
        board, drawn = self._map((int(columns), int(rows)) if sound else None)
        listed = [TerrainEntry(at, kind) for key, at in self.names("terrain") for kind in self.entries("terrain", key)]
        table, size_key = self._table(), "board" if sound else "map" if board else "table"
        return Scenario(
            file=self.document.file,
            text=text,
            game=self.entry("game"),
            title=self.prose("title"),
            description=self.prose("description"),
            first=self.entry("first"),
            board=board,
            board_at=self.document.key_span(size_key) if board or table else Span(self.document.file),
            options=self.settings("options"),
            tracks=self.settings("tracks"),
            side_tracks=self._held_tracks("sides"),
            place_tracks=self._held_tracks("places"),
            terrain=(*drawn, *listed),
            edges=tuple(self._edges()),
            markers=tuple(self._markers()),
            units=tuple(self._units()),
            table=table,
            features=tuple(self._features()),
            armies=self.armies(),
        )

    def _table(self) -> tuple[int, int] | None:
        width, depth = self.document.get("table", "width"), self.document.get("table", "depth")
        sound = all(isinstance(size, int | float) and 1 <= size <= 400 for size in (width, depth))
        return (round(width * 100), round(depth * 100)) if sound else None

    def _pieces(self, section: str) -> Iterator[tuple[tuple[Step, ...], Scalar | None]]:
        """The path and the id of each unit or feature."""
        named: dict[str, Scalar] = {}
        for index in self.indexes(section):
            self.claim(name := self.entry(section, index, "id"), named, section)
            yield (section, index), name

    def _features(self) -> Iterator[FeatureEntry]:
        for path, name in self._pieces("features"):
            facing, *size = (self.entry(*path, key) for key in ("facing", "length", "width", "diameter"))
            if (kinds := self.entries(*path, "type")) and (place := self._joined(*path, "at")):
                yield FeatureEntry(self.document.span(*path), name, kinds, place, facing, tuple(size), *self.kit(*path))

    def _held_tracks(self, section: str) -> tuple[tuple[Scalar, Setting], ...]:
        holders = self.names(section)
        return tuple((holder, it) for key, holder in holders for it in self.settings(section, key, "tracks"))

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
        for path, name in self._pieces("units"):
            if (kind := self.entry(*path, "type")) and (side := self.entry(*path, "side")):
                place, facing = self._joined(*path, "at"), self.entry(*path, "facing")
                more = (*self.kit(*path), self.strength(*path), self.entry(*path, "aside"), self.entry(*path, "hidden"))
                yield UnitEntry(self.document.span(*path), name, kind, side, place, facing, *more)

    def _map(self, board: tuple[int, int] | None) -> tuple[tuple[int, int] | None, list[TerrainEntry]]:
        """The size of the board, and the terrain drawn on it."""
        key = self._map_key()
        paths: list[tuple[Step, ...]] = [("map", "rows", index) for index in self.indexes("map", "rows")]
        if not isinstance(self.document.get("map", "rows"), list):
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
            TerrainEntry(Scalar(f"{column_name(column)}{number}", where), terrain)
            for number, row in enumerate(rows, 1)
            for column, (symbol, where) in enumerate(row, 1)
            for terrain in key[symbol]
        ]

    def _map_key(self) -> dict[str, tuple[Scalar, ...]]:
        symbols = self.document.get("map", "key")
        key = {}
        for symbol in symbols if isinstance(symbols, dict) else ():
            if len(symbol) == 1 and not symbol.isspace():
                key[symbol] = self.entries("map", "key", symbol)[:_MOST_TERRAINS]
            else:
                at, message = self.document.key_span("map", "key", symbol), f'"{symbol}" cannot be a symbol on a map'
                self.problems.append(error("bad-map", at, message, "use a single character, other than a space"))
        return key
