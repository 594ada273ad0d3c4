"""Army lists: reading one, finding those that a scenario names, and putting their units in its reserves."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hulldown.compiler.layout import Layout
from hulldown.documents.formats import Format
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.positions import Step
from hulldown.documents.problems import Problem, RulesError, Span, closest, error, quoted, raise_any, refusal, suggest
from hulldown.documents.schemas import validate
from hulldown.documents.texts import Name, Text, beside, names_a_file, read
from hulldown.language import ops
from hulldown.language.model import Ruleset
from hulldown.language.types import NUMBER, UNIT
from hulldown.play.engine.naming import written
from hulldown.play.scenarios.reading import DocumentReader, Scalar, Setting, Strength
from hulldown.play.scenarios.scenario import Scenario, UnitEntry

ARMY_LIST = Format("army list")
MOST_UNITS = 500
_OF_A_LIST = ("version", "game", "title", "description", "side", "tracks", "units")
_OF_A_GROUP = ("title", "markers", "tracks", "units")


@dataclass(frozen=True)
class ArmyLine:
    """One entry of a list. `groups` are those that it stands in, each as its key and its number."""

    at: Span
    id: Scalar | None
    type: Scalar
    count: int
    markers: tuple[Scalar, ...]
    tracks: tuple[Setting, ...]
    groups: tuple[tuple[Scalar, int], ...]
    strength: Strength = field(default_factory=Strength)
    titles: tuple[str, ...] = ()  # of its groups

    def ids(self) -> list[Scalar | None]:
        if not self.id or self.count == 1:
            return [self.id] * self.count
        stem = f"{self.id.value}_" if self.id.value[-1:].isdigit() else self.id.value
        return [Scalar(f"{stem}{number}", self.id.at) for number in range(1, self.count + 1)]


class ArmyList(NamedTuple):
    """`at` is the line to blame for what is wrong with the army as a whole."""

    at: Span
    game: Scalar
    title: str
    side: Scalar | None
    tracks: tuple[Setting, ...]
    lines: tuple[ArmyLine, ...]
    description: str


@lru_cache(maxsize=32)
def read_army(text: Text) -> ArmyList:
    """Raises RulesError with every problem that can be found without its rules."""
    with taken_for(text, FileKind.ARMY):
        reader = _ArmyReader(text, "army", ARMY_LIST)
        document, lines = reader.document, reader.lines()
        reader.problems += validate(document, "army")
        reader.raise_any()
    at = document.key_span(next((key for key in document.data if key not in _OF_A_LIST[:-1]), "game"))
    title, description = reader.prose("title"), reader.prose("description")
    return ArmyList(at, reader.game(), title, reader.entry("side"), reader.settings("tracks"), lines, description)


class _ArmyReader(DocumentReader):
    def lines(self) -> tuple[ArmyLine, ...]:
        self._numbers: dict[str, int] = {}
        lines, named, units = [], dict[str, Scalar](), 0
        for line in self._group((), ArmyLine(Span(), None, Scalar("", Span()), 1, (), (), ())):
            if (units := units + line.count) > MOST_UNITS:
                message = f"an army has at most {MOST_UNITS} units"
                self.problems.append(error("wrong-size", line.at, message, "leave some out"))
                break
            for name in line.ids():
                self.claim(name, named, "units")
            lines.append(line)
        return tuple(lines)

    def _group(self, path: tuple[Step, ...], shared: ArmyLine) -> Iterator[ArmyLine]:
        data = self.document.get(*path)
        if isinstance(data, list) and path:
            yield from self._lines(path, shared)
        if not isinstance(data, dict):
            return
        if path and "type" in data:
            hint = "start each group with a line that says - units: and list its units under that"
            self.problems.append(error("bad-value", self.document.span(*path), "this is a unit, not a group", hint))
            data.clear()
        shared = self._equipped(path, shared) if path else shared
        known = _OF_A_GROUP if path else _OF_A_LIST
        for key in list(data):
            name = Scalar(key.strip().lower().replace(" ", "_"), self.document.key_span(*path, key))
            if key == "units":
                yield from self._lines((*path, key), shared)
            elif key in known:
                continue
            elif closest(key, known, 0.85) or not name.value.endswith("s") or isinstance(data[key], int | float | str):
                message = f"{'a group' if path else 'an army list'} has nothing called {key}"
                self.problems.append(error("unknown-key", name.at, message, suggest(key, known)))
                del data[key]  # or the schema would take it for groups
            else:
                for index in self.indexes(*path, key):
                    number = self._numbers[name.value] = self._numbers.get(name.value, 0) + 1
                    titles = (*shared.titles, title.value if (title := self.entry(*path, key, index, "title")) else "")
                    inner = replace(shared, groups=(*shared.groups, (name, number)), titles=titles)
                    yield from self._group((*path, key, index), inner)

    def _lines(self, path: tuple[Step, ...], shared: ArmyLine) -> Iterator[ArmyLine]:
        for index in self.indexes(*path):
            own = (*path, index)
            if kind := self.entry(*own, "type"):
                count = self.document.get(*own, "count")
                count = int(count) if isinstance(count, int | float) and 1 <= count <= MOST_UNITS else 1
                at, name = self.document.span(*own), self.entry(*own, "id")
                line = replace(self._equipped(own, shared), strength=self.strength(*own))
                yield replace(line, at=at, id=name, type=kind, count=count)

    def _equipped(self, path: tuple[Step, ...], shared: ArmyLine) -> ArmyLine:
        markers, tracks = self.kit(*path)
        return replace(shared, markers=(*shared.markers, *markers), tracks=(*shared.tracks, *tracks))


def find(name: Scalar, shipped: Mapping[str, Path | Text], files: bool, noun: str = "army list") -> Text:
    """What a file names: something shipped, or a file in its own folder. Raises RulesError."""
    found = shipped.get(name.value) or shipped.get(name.value.lower())
    for suffix in (".yaml", ".yml") if files else ():
        found = found or beside(name.at.file, name.value, name.at, suffix)
    if not found:
        hint = suggest(name.value, shipped, "put its file in the same folder as this one" if files else "")
        raise refusal(f"unknown-{noun.split()[0]}", name.at, f"there is no {noun} called {name.value}", hint)
    return read(found)


def find_army(name: Name | Text, shipped: Mapping[str, Path | Text], files: bool) -> Text:
    """What a caller names: something shipped, or any path. Raises RulesError."""
    if isinstance(name, Text):
        return name
    if (found := shipped.get(str(name).lower())) or (files and names_a_file(name)):
        return read(found or name)
    raise refusal("unknown-army", Span(), f"there is no army list called {name}", suggest(str(name), shipped))


def muster(scenario: Scenario, ruleset: Ruleset) -> Scenario:
    """The scenario with its lists' units in reserve, after its own. Raises RulesError."""
    if scenario.mustered or not scenario.lists:
        return scenario
    units, side_tracks, heads, problems = list(scenario.units), [], [], list[Problem]()
    crews = json.loads(scenario.campaign)["carried"]["crews"] if scenario.campaign else []
    named = {side.value.lower(): side for side, _ in scenario.armies}
    for name, text in scenario.lists:
        try:
            army = read_army(text)
        except RulesError as fault:
            problems += fault.problems
            continue
        side = named.get(name) or Scalar(name, army.at)
        if scenario.game and Path(army.game.value).stem.casefold() != Path(scenario.game.value).stem.casefold():
            message = f"this army list is for {army.game.value}, but the game is {scenario.game.value}"
            problems.append(error("wrong-game", army.game.at, message, "choose a list for this game"))
            continue
        taken = {unit.id.value.casefold() for unit in units if unit.id}
        kept = (crew["id"] for crew in crews if crew["side"] == name)
        for line in army.lines:
            tracks = (*_group_tracks(line, ruleset, problems), *line.tracks)
            for own in line.ids():
                if crew := next(kept, None):
                    own = Scalar(crew, line.at)
                elif own and own.value.casefold() in taken:  # as when two sides bring the same list
                    own = Scalar(f"{name}_{own.value}", own.at)
                if own and own.value.casefold() in taken:
                    message = f'two units have the id "{own.value}": the other is in {Path(scenario.file).name}'
                    problems.append(error("repeated-id", own.at, message, "give each unit an id of its own"))
                units.append(UnitEntry(line.at, own, line.type, side, None, None, line.markers, tracks, line.strength))
        side_tracks += [(side, setting) for setting in army.tracks]
        heads.append(Scalar(name, army.at))
    raise_any(problems)
    side_tracks += scenario.side_tracks
    return replace(scenario, units=tuple(units), side_tracks=tuple(side_tracks), mustered=tuple(heads))


def empty_lists(scenario: Scenario, layout: Layout) -> list[Problem]:
    """An error for each list that leaves its side with no unit, in rules that raise none of their own."""
    if layout.ops & {ops.CREATE, ops.MUSTER}:
        return []
    playing = {side.name for side in layout.ruleset.sides[: layout.sides]}
    unarmed = playing - {unit.side.value.lower() for unit in scenario.units}
    message, hint = "this army list has no units, so it cannot start a game", "add at least one unit"
    places = dict.fromkeys(head.at for head in scenario.mustered if head.value in unarmed)
    problems = [error("empty-army", at, message, hint) for at in places]
    return quoted(problems, {text.file: text.text for _, text in scenario.lists})


def refuse_empty_lists(scenario: Scenario, layout: Layout) -> None:
    """For new games and campaigns only, since stored ones must still open. Raises RulesError."""
    raise_any(empty_lists(scenario, layout))


def _number_tracks(ruleset: Ruleset) -> list[str]:
    return [t.key for t in ruleset.tracks if (t.noun, t.on, t.type, t.removed) == ("track", UNIT, NUMBER, False)]


def group_track(ruleset: Ruleset, plural: str) -> str:
    """The track in which such groups are numbered, if there is one."""
    return next((track for track in _number_tracks(ruleset) if plural in _plurals(track)), "")


def _group_tracks(line: ArmyLine, ruleset: Ruleset, problems: list[Problem]) -> Iterator[Setting]:
    for key, number in line.groups:
        if track := group_track(ruleset, key.value):
            yield Setting(Scalar(track, key.at), Scalar(written(number), line.at))
        else:
            hint = suggest(key.value, (f"{track}s" for track in _number_tracks(ruleset)), "list them all under units")
            problems.append(error("unknown-name", key.at, f"these rules do not group units in {key.value}", hint))


def _plurals(noun: str) -> tuple[str, ...]:
    return f"{noun}s", f"{noun}es", f"{noun[:-1]}ies"
