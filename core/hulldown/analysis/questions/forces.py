"""A scenario with more units or fewer, or of other types."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import cycle, product

from hulldown.analysis.bots.arena import Interrupter
from hulldown.analysis.questions.ground import scalar
from hulldown.analysis.simulation.series import Series, Tally
from hulldown.analysis.simulation.variants import Stat, key_of
from hulldown.compiler.board.tabletop import coordinates, point
from hulldown.documents.problems import RulesError, Span, either, error, refusal
from hulldown.language import meanings
from hulldown.language.model import Kind
from hulldown.language.types import DIRECTION, LENGTH, PLACE, SIDE
from hulldown.play.api import Rules, configuration_of
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.reading import Strength
from hulldown.play.scenarios.scenario import Scenario, UnitEntry

MOST_UNITS = 100  # of one type
_ELBOW_ROOM = 50  # between hulls, in hundredths of an inch
_SQUAD = 400  # the width that is allowed for one


@dataclass(frozen=True)
class Restaged(Series):
    """Its `staging` stands in for the scenario's text. With the same `room` for units, many share one program."""

    staging: Scenario = field(default_factory=Scenario)
    room: int = 0

    @property
    def prepared(self) -> Prepared:
        return _prepared(self.rules, self.staging, self.room)

    def play(self, first: int, count: int, interrupter: Interrupter | None = None) -> Tally:
        try:
            return super().play(first, count, interrupter)
        except RulesError as fault:
            sizes = Counter(unit.side.value for unit in self.staging.units)
            message = (
                f"the rules failed with forces of {either((f'{n} for {side}' for side, n in sizes.items()), 'and')}"
            )
            hint = "there may be no room to deploy so many: ask about smaller forces"
            raise RulesError([error("wrong-size", Span(self.scenario.file), message, hint), *fault.problems]) from None


@lru_cache(maxsize=64)
def _prepared(rules: Rules, staging: Scenario, room: int) -> Prepared:
    configuration = configuration_of(rules)
    return Prepared(configuration.loaded, configuration.chosen, staging, (), room)


class Forces:
    """The units that a series begins with, be they its scenario's, its army lists', or raised by its rules."""

    def __init__(self, series: Series) -> None:
        self._series, self._prepared = series, series.prepared
        self._naming = self._prepared.naming(self._prepared.opening)
        self.units = self._prepared.scenario.units or tuple(self._raised())
        if not self.units:
            hint = "name a scenario that lists the units of each side, or give each an army list"
            raise refusal("no-units", Span(series.scenario.file), "this game begins with no units to count", hint)

    def _raised(self) -> Iterator[UnitEntry]:
        prepared, layout = self._prepared, self._prepared.layout
        state = prepared.begun(self._series.seed, manual=False)
        kinds = {kind.number: kind for kind in prepared.ruleset.kinds}
        for unit in range(1, state[layout.unit_count] + 1):
            place, facing = (
                scalar(self._naming.text(kind, state[at + unit])) if state[at + unit] else None
                for kind, at in ((PLACE, layout.place), (DIRECTION, layout.facing))
            )
            names = kinds[state[layout.kind + unit]].key, self._naming.text(SIDE, state[layout.side + unit])
            yield UnitEntry(Span(), None, scalar(names[0]), scalar(names[1]), place, facing, (), ())

    def of(self, side: str, kind: Kind | None = None) -> list[UnitEntry]:
        own = (unit for unit in self.units if key_of(unit.side.value) == side)
        return [unit for unit in own if not kind or key_of(unit.type.value) == kind.key]

    def with_count(self, side: str, kind: Kind, count: int, room: int) -> Series:
        """The last that are listed are the first to go. New ones join those of their type, or else their side."""
        present = self.of(side, kind)
        kept = [unit for unit in self.units if not any(unit is gone for gone in present[count:])]
        return self._staged(self._joined(kept, present or self.of(side), side, kind, count - len(present)), room)

    def with_only(self, armies: Sequence[tuple[str, Kind, int]], room: int) -> Series:
        """Each side, type and count in the places of the side's first units, with their markers and tracks."""
        units = [_as(unit, kind) for side, kind, count in armies for unit in self.of(side)[:count]]
        for side, kind, count in armies:
            units = self._joined(units, self.of(side), side, kind, count - len(self.of(side)))
        return self._staged(units, room)

    def _joined(
        self, units: list[UnitEntry], models: Sequence[UnitEntry], side: str, kind: Kind, more: int
    ) -> list[UnitEntry]:
        in_reserve = UnitEntry(Span(), None, scalar(kind.key), scalar(side), None, None, (), ())
        for _, model in zip(range(more), cycle(models or [in_reserve]), strict=False):
            place = model.place and scalar(self._naming.text(PLACE, self._beside(model, kind, units)))
            shared = tuple(it for it in model.markers if all(it.value in _marked(other) for other in models))
            markers = shared if len(models) > 1 else ()  # there is no second commander
            units = [*units, replace(_as(model, kind), id=None, place=place, markers=markers)]
        return units

    def _beside(self, model: UnitEntry, kind: Kind, units: Sequence[UnitEntry]) -> int:
        """The nearest free place, and of those the one that is as far from the enemy."""
        here = self._place(model)
        foes = [self._place(it) for it in self.units if it.place and key_of(it.side.value) != key_of(model.side.value)]
        taken = [(self._place(unit), key_of(unit.type.value)) for unit in units if unit.place]
        free = self._on_table(here, kind, taken) if self._prepared.layout.table else self._on_grid(here, taken)

        def remoteness(place: int) -> float:
            lead = [min((self._apart(it, foe) for foe in foes), default=0) for it in (here, place)]
            return self._apart(here, place) + 2 * abs(lead[0] - lead[1])

        if not (best := min(free, key=remoteness, default=0)):
            message = f"there is no room for so many of {kind.key} beside the units of {model.side.value}"
            raise refusal("wrong-size", model.at, message, "ask for fewer, or use a larger board")
        return best

    def _place(self, unit: UnitEntry) -> int:
        return self._naming.read(PLACE, unit.place.digits or unit.place.value) if unit.place else 0

    def _apart(self, one: int, other: int) -> float:
        if self._prepared.layout.table:
            return math.dist(coordinates(one), coordinates(other))
        grid = self._prepared.layout.grid
        return math.dist(*((grid.column[place], grid.row[place]) for place in (one, other)))

    def _on_grid(self, here: int, taken: Sequence[tuple[int, str]]) -> list[int]:
        """Only open ground, or the model's own, is sure to be passable."""
        layout, held = self._prepared.layout, {place for place, _ in taken}
        ground = self._prepared.opening[layout.terrain[PLACE] :] if PLACE in layout.terrain else None
        places = (place for place in range(1, len(layout.grid.column)) if place not in held)
        return [place for place in places if not ground or ground[place] in (0, ground[here])]

    def _on_table(self, here: int, kind: Kind, taken: Sequence[tuple[int, str]]) -> Iterator[int]:
        (x, y), table = coordinates(here), self._prepared.layout.table
        own = self._width(kind.key)
        step, obstacles = own + _ELBOW_ROOM, [(place, self._width(name)) for place, name in taken]
        obstacles += [
            (place, width)
            for place, width in self._features()
            if self._apart(here, place) > width / 2  # new units may share the model's cover
        ]
        for across, up in product(range(-10, 11), repeat=2):
            a, b = x + across * step, y + up * step
            corners = ((a + reach, b + reach) for reach in (-own // 2, own // 2))
            fits = table and all(min(corner) >= 0 and table.holds(point(*corner)) for corner in corners)
            if fits and all(self._apart(point(a, b), place) >= (own + width) / 2 for place, width in obstacles):
                yield point(a, b)

    def _features(self) -> Iterator[tuple[int, int]]:
        terrains = {kind.key: kind for kind in self._prepared.ruleset.terrains}
        for feature in self._prepared.scenario.features:
            given = [self._naming.read(LENGTH, it.value) for it in feature.size if it]
            sizes = given or [size for size in terrains[key_of(feature.terrains[0].value)].size if size]
            yield self._naming.read(PLACE, feature.place.value), round(min(sizes) * math.sqrt(len(sizes)))

    def _width(self, name: str) -> int:
        return _width(self._series.rules, name)

    def _staged(self, units: Sequence[UnitEntry], room: int) -> Series:
        """Limits on a side's points or numbers are passed over, since those are what is being asked about."""
        named = {unit.id.value for unit in units if unit.id} | {"yes", "no"}
        units = [replace(it, aside=None) if it.aside and it.aside.value not in named else it for it in units]
        staging = replace(self._prepared.scenario, units=tuple(units), unchecked=True)
        series = Restaged(**vars(self._series), staging=staging, room=room)
        prepared = series.prepared
        if not self._prepared.scenario.units and prepared.begun(0, False)[prepared.layout.unit_count] != len(units):
            message = f"the rules of {series.rules.name} raise their own units here, so their number cannot be set"
            raise refusal("no-units", Span(series.scenario.file), message, "name a scenario that lists its units")
        return series


@lru_cache(maxsize=256)
def _width(rules: Rules, name: str) -> int:
    """Of a circle that holds a unit of the type."""
    configuration = configuration_of(rules)
    ruleset = configuration.loaded.ruleset
    kind = next(kind for kind in ruleset.kinds if kind.key == name)
    sizes = [Stat(kind, stat).present(configuration) for it in meanings.HULL_SIZES if (stat := it.value(ruleset))]
    return _SQUAD if kind.members else max(100, math.ceil(100 * math.hypot(*sizes)))


def _marked(unit: UnitEntry) -> set[str]:
    return {marker.value for marker in unit.markers}


def _as(unit: UnitEntry, kind: Kind) -> UnitEntry:
    same = key_of(unit.type.value) == kind.key
    return unit if same else replace(unit, type=scalar(kind.key), strength=Strength(), hidden=None)
