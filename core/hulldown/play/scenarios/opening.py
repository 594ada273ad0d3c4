"""Holds a scenario against the rules, and sets it out as the state from which a game begins."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, product
from pathlib import Path
from typing import TypeVar

from hulldown.compiler.board.grid import SLOTS
from hulldown.compiler.board.tabletop import inches
from hulldown.compiler.layout import Layout
from hulldown.documents.problems import Problem, Span, error, raise_any, suggest
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Kind, Track, Value
from hulldown.language.types import CARD, DIRECTION, EDGE, FEATURE, KIND, LENGTH, PLACE, SIDE, TRUTH, UNIT, Type
from hulldown.play.engine.lists import write_list
from hulldown.play.engine.naming import Naming, UnreadableError, feature_ids, figure_ids, unit_ids, written
from hulldown.play.engine.runtime import Runtime, State
from hulldown.play.refusals import refusal_from
from hulldown.play.scenarios.reading import Scalar, Setting
from hulldown.play.scenarios.scenario import FeatureEntry, FigureEntry, Scenario, UnitEntry
from hulldown.play.scenarios.squads import figures_of, sizes_of

S = TypeVar("S")
_MOST_CHECKS = 100_000
_Case = tuple[tuple[Type, int], ...]  # the things that a check is asked about


def set_out(runtime: Runtime, scenario: Scenario, casualties: Sequence[str] = ()) -> State:
    """`casualties` are ids. Raises RulesError with every problem in the scenario."""
    with runtime.running([0] * runtime.size):
        opener = _Opener(runtime, scenario)
        opener.set_out()
        for unit in casualties:
            opener.take_off(opener.naming.read(UNIT, unit), memory.REMOVED)
        if not opener.problems and not scenario.unchecked:
            opener.run_checks()
        if not opener.problems and scenario.campaign:
            opener.carry_over()  # after the checks, since a crew that has improved may now cost more than is allowed
        raise_any(opener.problems)
        return runtime.state()


def broken_limits(runtime: Runtime, scenario: Scenario, side: int) -> list[Problem]:
    """What the rules' checks say of one side and its units, in a scenario that can be set out."""
    with runtime.running([0] * runtime.size):
        opener = _Opener(runtime, scenario)
        opener.set_out()
        opener.run_checks(side)
        return opener.problems


def names_for(
    layout: Layout, scenario: Scenario, raisers: Sequence[int], terrains: Sequence[int], sizes: Sequence[int] = ()
) -> Naming:
    """The names of things, given who raised each unit, the terrain bits of each feature, and each squad's size."""
    ruleset = layout.ruleset
    sides = [side.name for side in ruleset.sides[: layout.sides]]
    unplayed = [side.name for side in ruleset.unplayed]
    units = unit_ids([unit.id.value if unit.id else "" for unit in scenario.units], raisers, sides, unplayed)
    if figures := figure_ids(units, sizes):
        units += [""] * (layout.units - len(units)) + figures
    kinds = [next((kind.key for kind in ruleset.terrains if bits >> kind.number & 1), "feature") for bits in terrains]
    features = feature_ids([feature.id.value if feature.id else "" for feature in scenario.features], kinds)
    naming = Naming(ruleset, layout.grid, units, features)
    naming.things[SIDE] = [*sides, *unplayed]
    return naming


def _key(entry: Scalar) -> str:
    return entry.value.lower().replace(" ", "_")


class _Opener:
    def __init__(self, runtime: Runtime, scenario: Scenario) -> None:
        self.runtime, self.scenario = runtime, scenario
        self.cells, self.layout, self.ruleset = runtime.cells, runtime.layout, runtime.ruleset
        self.problems: list[Problem] = []
        sides = [side.name for side in (*self.ruleset.sides[: self.layout.sides], *self.ruleset.unplayed)]
        raisers = [sides.index(name) + 1 if (name := u.side.value.lower()) in sides else 1 for u in scenario.units]
        numbers = {kind.key: kind.number for kind in self.ruleset.terrains}
        terrains = [sum({1 << numbers.get(_key(name), 0) for name in f.terrains}) for f in scenario.features]
        self.naming = names_for(self.layout, scenario, raisers, terrains, sizes_of(self.ruleset, scenario.units))
        self.lines: dict[tuple[Type, int], Span] = {}  # where each thing was last spoken of
        self.settings: dict[tuple[Track, int], Span] = {}  # and where each holder's track was set

    def read(self, kind: Type, entry: Scalar | None, optional: bool = False) -> int:
        absent = [side.name for side in self.ruleset.sides[self.layout.sides :]]
        if not entry or (optional and kind == SIDE and _key(entry) in absent):
            return 0
        try:
            value = self.naming.read(kind, (entry.digits if kind == PLACE else "") or entry.value, optional)
            if kind == PLACE and value and (table := self.layout.table) and not table.holds(value):
                hint = f"it runs from 0,0 to {inches(table.width)},{inches(table.depth)}"
                raise UnreadableError(f"{entry.value} is not on the table", hint)
            return value
        except UnreadableError as fault:
            code = {PLACE: "off-board", KIND: "unknown-type", SIDE: "unknown-side"}.get(kind, "bad-value")
            self.problems.append(error(code, entry.at, fault.message, fault.hint))
            return 0

    def find(self, entry: Scalar, known: Mapping[str, S], noun: str) -> S | None:
        # The name 88_mm is printed as 88mm, and t_34_76 as T-34/76.
        alike = (it for name, it in known.items() if name.replace("_", "") == re.sub(r"[\W_]", "", _key(entry)))
        if (found := known.get(_key(entry)) or next(alike, None)) is None:
            message = f"there is no {noun} called {entry.value}"
            self.problems.append(error("unknown-name", entry.at, message, suggest(entry.value, known)))
        return found

    def tracks(self, noun: str, holder: Type | None) -> dict[str, Track]:
        kept = (*self.ruleset.tracks, *self.ruleset.lists)
        tracks = (track for track in kept if not track.removed and track.key.isidentifier())
        return {track.key: track for track in tracks if (track.noun, track.on) == (noun, holder)}

    def set_out(self) -> None:
        cells, scenario = self.cells, self.scenario
        self.runtime.call("muster_roll")
        cells[memory.FRAME], cells[memory.STALE] = self.layout.stack, -1
        cells[memory.FIRST] = self.read(SIDE, scenario.first)
        if self.ruleset.cards:
            self.runtime.call("gather_cards")
        self._lay_terrain()
        # Tracks may start from the units, and units' tracks from them.
        self._start_tracks()
        for number, feature in enumerate(scenario.features, 1):
            self._lay_feature(number, feature)
        for number, unit in enumerate(scenario.units, 1):
            self._field(number, unit)
        for number, unit in enumerate(scenario.units, 1):
            self._set_aside(number, unit)
        for figure in scenario.figures:
            self._equip(UNIT, number := self.read(UNIT, figure.id), figure, cells[self.layout.side + number])
        self._start_tracks()
        for marker in scenario.markers:
            track = self.find(marker.type, self.tracks("marker", PLACE), "marker for places")
            if (place := self.read(PLACE, marker.place)) and track:
                self._write(track, place, self._held(track, place) | 1 << self.read(SIDE, marker.side))
                self.lines[PLACE, place] = marker.place.at
        for name, holder, hidden in scenario.exposures:
            secret = next((track for track in self.ruleset.tracks if track.key == name), None)
            on = secret.on if secret else UNIT
            self._expose(secret, self.read(on, holder) if on else 0, hidden)

    def _expose(self, track: Track | None, holder: int, hidden: Scalar) -> None:
        everyone = 0 if self.read(TRUTH, hidden) else (2 << self.layout.all_sides) - 1
        if secret := self.ruleset.secrets.get(track):
            self._write(secret.shown, holder, everyone)
        elif not everyone:
            hint = "in the rules, end the first line of a unit or a class with: , seen by its side"
            self.problems.append(error("bad-value", hidden.at, "this game has no hidden units", hint))

    def _lay_terrain(self) -> None:
        terrains = {kind.key: kind for kind in self.ruleset.terrains if not kind.removed}
        for start in self.layout.terrain.values():
            self.cells[start] = 1  # nowhere has no terrain, not even the default
        if self.layout.table and (listed := self.scenario.terrain or self.scenario.edges):
            hint = "list it under features, as in - {type: woods, at: [30, 20], diameter: 8}"
            self.problems.append(error("bad-value", listed[0].place.at, "terrain on a table has a shape", hint))
            return
        for entry in self.scenario.terrain:
            kind = self.find(entry.terrain, {k: t for k, t in terrains.items() if not t.on_edges}, "terrain")
            self._lay(kind, PLACE, self.read(PLACE, entry.place), entry.place.at)
        for edge in self.scenario.edges:
            kind = self.find(edge.terrain, {k: t for k, t in terrains.items() if t.on_edges}, "terrain for edges")
            place, direction = self.read(PLACE, edge.place), self.read(DIRECTION, edge.direction)
            number = self.layout.grid.edge_at[place * SLOTS + direction]
            if place and direction and not number:
                message = f"a square has no edge to the {edge.direction.value}"
                self.problems.append(error("bad-value", edge.direction.at, message, "choose from N, E, S or W"))
            self._lay(kind, EDGE, number, edge.place.at)

    def _lay(self, kind: Kind | None, holder: Type, number: int, at: Span) -> None:
        if kind and number and not kind.default:
            self.cells[self.layout.terrain[holder] + number] |= 1 << kind.number
            self.lines[holder, number] = at

    def _lay_feature(self, number: int, feature: FeatureEntry) -> None:
        terrains = {kind.key: kind for kind in self.ruleset.terrains if not kind.removed and not kind.default}
        kinds = [kind for name in feature.terrains if (kind := self.find(name, terrains, "terrain"))]
        size = [self.read(LENGTH, entry) for entry in feature.size] if any(feature.size) or not kinds else kinds[0].size
        if kinds and not any(size):
            hint = "give it a length and a width, or a diameter"
            self.problems.append(error("bad-value", feature.at, "this feature has no size", hint))
        place, facing = self.read(PLACE, feature.place), self.read(DIRECTION, feature.facing) or 1
        self.runtime.call("lay_feature", sum({1 << kind.number for kind in kinds}), place, facing, *size)
        self._equip(FEATURE, number, feature, 0)

    def _start_tracks(self) -> None:
        self.runtime.call("start_tracks")
        for setting in self.scenario.tracks:
            self._set(None, 0, setting)
        for kind, settings in ((SIDE, self.scenario.side_tracks), (PLACE, self.scenario.place_tracks)):
            for holder, setting in settings:
                if number := self.read(kind, holder):
                    self._set(kind, number, setting)

    def _held(self, track: Track, holder: int) -> int:
        return self.cells[self.layout.tracks[track] + holder]

    def _write(self, track: Track, holder: int, value: int) -> None:
        self.cells[self.layout.tracks[track] + holder] = value
        if track.reset:
            self.cells[self.layout.kept[track]] = 1

    def _set(self, kind: Type | None, holder: int, setting: Setting) -> None:
        noun = f"track on each {kind.name}" if kind else "track for the game"
        if not (track := self.find(setting.name, self.tracks("track", kind) | self.tracks("pile", kind), noun)):
            return
        if track.ordered:
            self._fill(track, holder, setting.value)
            return
        if track.holds_cards:
            for name in filter(None, setting.value.value.split(",")):
                if card := self.read(CARD, Scalar(name, setting.value.at)):
                    self.runtime.call("move_card", card, self.layout.tracks[track] + holder, 0)
            return
        value = self.read(track.type, setting.value, optional=True)
        if track.bounds and all(bound.op in (ops.CONST, ops.OPTION) for bound in track.bounds):
            low, high = map(self.layout.figure, track.bounds)
            if not low <= value <= high:
                message = f"{track.key} cannot be {setting.value.value}"
                self.problems.append(error("bad-value", setting.value.at, message, f"it runs from {low} to {high}"))
        self._write(track, holder, value)
        self.settings[track, holder] = setting.value.at

    def _fill(self, track: Track, holder: int, listed: Scalar) -> None:
        kind = track.type.member
        words = re.findall(r"[^,]+(?:,[^,]+)?" if kind == PLACE and self.layout.table else r"[^,]+", listed.value)
        try:
            write_list(self.layout, self.cells, track, holder, [self.read(kind, Scalar(it, listed.at)) for it in words])
        except ValueError as fault:
            self.problems.append(error("bad-value", listed.at, str(fault), "leave some out"))
        if track.reset:
            self.cells[self.layout.kept[track]] = 1

    def _field(self, number: int, unit: UnitEntry) -> None:
        kinds = {kind.key: kind for kind in self.ruleset.kinds if kind.noun == "unit" and not kind.removed}
        kind = self.find(unit.type, kinds, "type of unit")
        side, place = self.read(SIDE, unit.side), self.read(PLACE, unit.place)
        call, figures = self.runtime.call, []
        members = figures_of(kind, unit, self.problems)
        if self.layout.squads:
            call("begin_unit", kind.number if kind else 0, side or 1)
            figures = [call("add_figure", number, member.number) for member in members]
            call("finish_unit", number, place)
        else:
            call("enlist", kind.number if kind else 0, side or 1, place)
        facing = self.read(DIRECTION, unit.facing) or int(bool(self.layout.table))
        for piece in (number, *figures):
            self.cells[self.layout.facing + piece], self.lines[UNIT, piece] = facing, unit.at
        self.problems += islice(filter(None, (self._namesake(figure, unit.at) for figure in figures)), 1)
        self._equip(UNIT, number, unit, side)
        if unit.hidden:
            self._expose(None, number, unit.hidden)
        secret = self.ruleset.secrets.get(None)
        listed = any(_key(setting.name) == it.key for setting in unit.tracks for it in self.ruleset.lists)
        if secret and not (unit.id or listed or self.scenario.campaign or self._held(secret.shown, number)):
            for holder in (0, number):  # or its place in the list would tell what it is
                self._write(secret.knew, holder, memory.UNNUMBERED)

    def _namesake(self, figure: int, at: Span) -> Problem | None:
        name = self.naming.text(UNIT, figure)
        if self.naming.read(UNIT, name) != figure:
            message = f"one of this squad's figures is called {name}, and so is a unit"
            return error("repeated-id", at, message, "give that unit another id")
        return None

    def _set_aside(self, number: int, unit: UnitEntry) -> None:
        if not unit.aside or _key(unit.aside) == "no":
            return
        carrier = 0 if _key(unit.aside) == "yes" else self.read(UNIT, unit.aside)
        if not self.layout.carrier:
            fault = "these rules set no unit aside", "leave this out; without a place, it waits in reserve"
        elif carrier == number:
            fault = "a unit cannot carry itself", "name another unit, or write: aside: yes"
        else:
            self.take_off(number, memory.ASIDE)
            self.cells[self.layout.carrier + number] = carrier
            return
        self.problems.append(error("bad-value", unit.aside.at, *fault))

    def take_off(self, unit: int, status: int) -> None:
        self.runtime.call("take_any_off" if self.layout.squads else "take_off", unit, status)

    def _equip(self, kind: Type, number: int, piece: UnitEntry | FeatureEntry | FigureEntry, side: int) -> None:
        self.lines[kind, number] = piece.at
        for name in piece.markers:
            if marker := self.find(name, self.tracks("marker", kind), f"marker for {kind.name}s"):
                self._write(marker, number, 1 << side)
        for setting in piece.tracks:
            self._set(kind, number, setting)

    def carry_over(self) -> None:
        carried, at = json.loads(self.scenario.campaign)["carried"], Span(self.scenario.file)
        holders: list[tuple[Type | None, str, dict[str, object]]] = [(None, "", carried["tracks"])]
        holders += [(SIDE, side, tracks) for side, tracks in carried["sides"].items()]
        holders += [(UNIT, crew["id"], crew["tracks"]) for crew in carried["crews"]]
        for kind, holder, tracks in holders:
            number = self.read(kind, Scalar(holder, at)) if kind else 0
            for name, value in tracks.items() if number or not kind else ():
                text = "nothing" if value is None else written(value)
                self._set(kind, number, Setting(Scalar(name, at), Scalar(text, at)))

    # The rules' own `check` declarations

    def _cases(self, check: Value, side: int) -> Iterator[_Case]:
        """With a `side`, only those that are wholly its own."""
        kinds = [parameter.type for parameter in check.parameters]
        cases = islice(product(*map(self._things, kinds)), _MOST_CHECKS)
        return (case for case in cases if not side or all(self._owner(*thing) == side for thing in case))

    def _things(self, kind: Type) -> list[tuple[Type, int]]:
        counts = {UNIT: len(self.scenario.units), FEATURE: len(self.scenario.features)}
        count = counts.get(kind, self.layout.population(kind))
        return [(kind, number) for number in range(1, count + 1)]

    def _setting_read_by(self, check: Value, case: _Case) -> Span:
        """The line to blame when the things that were checked have none of their own."""
        things = {(None, 0), *case}
        own = {track: at for (track, holder), at in self.settings.items() if (track.on, holder) in things}
        named = (own[term.data] for term in check.base.walk() if isinstance(term.data, Track) and term.data in own)
        sides = [self.naming.text(SIDE, number) for kind, number in things if kind == SIDE]
        compares_armies = not case and any(term.op in (ops.RESERVES, ops.SIDE_RESERVES) for term in check.base.walk())
        armies = (head.at for head in self.scenario.mustered if compares_armies or head.value in sides)
        read = self.runtime.effects.reads(check.base)
        found = chain(named, armies, (at for track, at in own.items() if track in read))
        return next(found, self.scenario.game.at if self.scenario.game else Span(self.scenario.file, 1, 1))

    def _owner(self, kind: Type, number: int) -> int:
        if kind == UNIT:
            return self.cells[self.layout.side + number]
        return number if kind == SIDE else 0

    def run_checks(self, side: int = 0) -> None:
        blamed = set()  # a line that stands for several units is told of each limit once
        for check, function in self.runtime.traced.probes.items():
            if check.noun != "check" or any(p.type not in (UNIT, PLACE, SIDE, EDGE, FEATURE) for p in check.parameters):
                continue
            for case in self._cases(check, side):
                if (notes := self.runtime.explain(function, *(number for _, number in case))) is not None:
                    refusal = refusal_from(notes, self.naming)
                    at = next(filter(None, map(self.lines.get, case)), None) or self._setting_read_by(check, case)
                    if (check, at) in blamed and check.parameters[0].type == UNIT:
                        continue
                    blamed.add((check, at))
                    source = f"{check.name}, {Path(refusal.file).name}:{refusal.line}"
                    hint = f"{check.prose or 'Change this line.'} ({source})"
                    self.problems.append(error("check", at, refusal.message, hint[0].lower() + hint[1:]))
