"""Turns the `given` lines of an example into a scenario."""

from __future__ import annotations

from dataclasses import replace

from hulldown.compiler.board.grid import grid
from hulldown.documents.problems import RulesError, refusal, suggest
from hulldown.documents.texts import Text, beside, read
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import PLACE, SIDE, UNIT
from hulldown.play.engine.naming import Naming, figure_ids
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.scenarios.armies import muster
from hulldown.play.scenarios.reading import Scalar, Setting, Strength
from hulldown.play.scenarios.scenario import (
    EdgeEntry,
    Exposure,
    FeatureEntry,
    FigureEntry,
    MarkerEntry,
    Scenario,
    TerrainEntry,
    UnitEntry,
    scenario_from,
)
from hulldown.play.scenarios.squads import sizes_of

GIVEN_LINES = (s.GivenUnit, s.GivenFeature, s.GivenOption, s.GivenScenario, s.GivenFact)


def _scenario_text(loaded: LoadedRules, line: s.GivenScenario) -> Text:
    if line.name in loaded.scenarios:
        return loaded.scenario(line.name)
    if loaded.files and (path := beside(line.at.file, line.name, line.at, ".yaml")):
        return read(path)
    hint = suggest(line.name, loaded.scenarios)
    raise refusal("unknown-scenario", line.at, f"there is no scenario called {line.name}", hint)


class StartingPosition:
    """`ids` and `scenario` are ready at once, and the facts are added by `take`. Raises RulesError."""

    def __init__(self, loaded: LoadedRules, example: s.Example) -> None:
        self.scenario = Scenario(example.at.file)
        self.casualties: list[str] = []
        self._ruleset = loaded.ruleset
        self._sets: dict[object, list[str]] = {}
        self.at = example.at
        self._naming = Naming(loaded.ruleset, grid("hexes" if loaded.ruleset.shape == "hexes" else "squares", 0, 0), ())
        for line in example.lines:
            if isinstance(line, s.GivenScenario):
                try:
                    named = scenario_from(loaded.scenario(_scenario_text(loaded, line)))
                    self.scenario = replace(muster(named, loaded.ruleset), text="")
                except RulesError as fault:
                    problem = fault.problems[0]
                    raise refusal(problem.code, line.at, problem.message, problem.hint) from None
        for line in example.lines:
            self.at = line.at
            if isinstance(line, s.GivenUnit):
                self._unit(line)
            elif isinstance(line, s.GivenFeature):
                self._feature(line)
            elif isinstance(line, s.GivenOption):
                self._add("options", Setting(self._entry(line.name), self._entry(say(line.value))))

    @property
    def ids(self) -> list[str]:
        """The units', and then their figures'."""
        units = [unit.id.value.lower() if unit.id else "" for unit in self.scenario.units]
        return units + figure_ids(units, sizes_of(self._ruleset, self.scenario.units))

    @property
    def feature_ids(self) -> list[str]:
        return [feature.id.value.lower() if feature.id else "" for feature in self.scenario.features]

    def _feature(self, line: s.GivenFeature) -> None:
        sizes = {0: ("", "", ""), 1: ("", "", *line.size)}.get(len(line.size), (*line.size[:2], ""))
        facing, *size = (self._entry(text) if text else None for text in (line.facing, *sizes))
        name, terrain, place, *markers = map(self._entry, (line.id, line.terrain, line.place, *line.markers))
        self._add("features", FeatureEntry(line.at, name, (terrain,), place, facing, tuple(size), tuple(markers)))

    def _entry(self, text: str) -> Scalar:
        return Scalar(text, self.at)

    def _add(self, part: str, item: object) -> None:
        self.scenario = replace(self.scenario, **{part: (*getattr(self.scenario, part), item)})  # type: ignore[arg-type]

    def _unit(self, line: s.GivenUnit) -> None:
        if line.id in self.ids:
            raise refusal("repeated-id", line.at, f"two units have the id {line.id}", "give each an id of its own")
        name, kind, side, *markers = map(self._entry, (line.id, line.type, line.side, *line.markers))
        place, facing = (self._entry(text.upper()) if text else None for text in (line.place, line.facing))
        strength = Strength(None if line.figures is None else Scalar(str(line.figures), line.at))
        self._add("units", UnitEntry(line.at, name, kind, side, place, facing, tuple(markers), (), strength))
        self.scenario = replace(self.scenario, first=self.scenario.first or side)

    def take(self, fact: Term, line: s.GivenFact) -> None:
        self.at = line.at
        match fact.op, fact.args:
            case ops.AND, parts:
                for part in parts:
                    self.take(part, line)
            case ops.EQUAL, (Term(op=ops.TRACK) as track, value):
                self._set(track, self._word(value))
            case ops.EQUAL, (Term(op=ops.FIRST_SIDE), side):
                self.scenario = replace(self.scenario, first=self._word(side))
            case ops.IN, (member, Term(op=ops.TRACK | ops.PILE | ops.LISTED) as held):
                self._set(held, self._word(member))
            case ops.TRACK, _:
                self._set(fact, self._entry("yes"))
            case ops.NOT, (Term(op=ops.TRACK) as track,):
                self._set(track, self._entry("no"))
            case (ops.HIDDEN, _) | (ops.NOT, (Term(op=ops.HIDDEN),)):
                test, hidden = (fact, "yes") if fact.op is ops.HIDDEN else (fact.args[0], "no")
                holder = self._word(test.args[0]) if test.args else None
                self._add("exposures", Exposure(test.data.key if test.data else "", holder, self._entry(hidden)))
            case ops.REMOVED, (Term(op=ops.VAR) as unit,):
                self.casualties.append(unit.data.name)
            case ops.ASIDE, (Term(op=ops.VAR) as unit,):
                self._set_aside(unit, self._entry("yes"))
            case ops.EQUAL, (Term(op=ops.CARRIER, args=(Term(op=ops.VAR) as unit,)), carrier):
                self._set_aside(unit, self._word(carrier))
            case ops.MARKER, (Term(op=ops.VAR) as unit,):
                self._change(unit, "markers", self._entry(fact.data.key))
            case ops.MARKER, (place,) if place.type == PLACE:
                owner = self._entry(line.side) if line.side else None
                self._add("markers", MarkerEntry(self._entry(fact.data.key), self._word(place), owner))
            case ops.TERRAIN, (Term(op=ops.EDGE, args=(place, direction)),):
                self._add("edges", EdgeEntry(self._word(place), self._word(direction), self._entry(fact.data.key)))
            case ops.TERRAIN, (place,):
                self._add("terrain", TerrainEntry(self._word(place), self._entry(fact.data.key)))
            case _:
                raise self._cannot()

    def _cannot(self) -> RulesError:
        hint = "give a track, a marker or a terrain, as in: given r1's damage is 1, or: given E5 is hill"
        return refusal("bad-given", self.at, "this is not something that can be set up", hint)

    def _word(self, term: Term) -> Scalar:
        if term.op in (ops.SQUARE, ops.VAR):
            return self._entry(term.data.upper() if term.op is ops.SQUARE else term.data.name)
        if term.op is ops.CONST:
            return self._entry(self._naming.text(term.type, term.data))
        of_unit = term.op is ops.PLACE and term.args[0].op is ops.VAR
        if of_unit and (place := self.scenario.units[self._whole(term.args[0])].place):
            return self._entry(place.value)
        raise self._cannot()

    def _whole(self, unit: Term) -> int:
        """Where a unit that is no figure stands in the scenario's list."""
        if (index := self.ids.index(unit.data.name)) >= len(self.scenario.units):
            raise self._cannot()
        return index

    def _set_aside(self, unit: Term, aside: Scalar) -> None:
        units, index = list(self.scenario.units), self._whole(unit)
        units[index] = replace(units[index], aside=aside)
        self.scenario = replace(self.scenario, units=tuple(units))

    def _change(self, unit: Term, part: str, item: object) -> None:
        if unit.data.name in self.ids[len(self.scenario.units) :]:
            self._add("figures", replace(FigureEntry(self.at, self._word(unit)), **{part: (item,)}))  # type: ignore[arg-type]
            return
        among, ids = ("units", self.ids) if unit.type == UNIT else ("features", self.feature_ids)
        units, index = list(getattr(self.scenario, among)), ids.index(unit.data.name)
        units[index] = replace(units[index], **{part: (*getattr(units[index], part), item)})
        self.scenario = replace(self.scenario, **{among: tuple(units)})  # type: ignore[arg-type]

    def _set(self, track: Term, value: Scalar) -> None:
        if track.op is not ops.PILE and track.type.item:  # each line adds to the set or the list
            words = self._sets.setdefault((track.data, *(self._word(owner).value for owner in track.args)), [])
            words.append(value.value)
            value = self._entry(",".join(words))
        setting = Setting(self._entry(track.data.key), value)
        if not track.args:
            self._add("tracks", setting)
        elif track.args[0].op is ops.VAR:
            self._change(track.args[0], "tracks", setting)
        elif track.args[0].type in (SIDE, PLACE):
            self._add(f"{track.args[0].type.name}_tracks", (self._word(track.args[0]), setting))
        else:
            raise self._cannot()
