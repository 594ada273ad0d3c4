"""What an army list costs, and which of the rules' limits it breaks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from hulldown.documents.problems import Problem, RulesError, refusal
from hulldown.documents.texts import Name, Text
from hulldown.language import meanings
from hulldown.language.model import Value
from hulldown.language.types import DECIMAL, UNIT
from hulldown.play.api import Rules, configuration_of
from hulldown.play.configuration import Configuration
from hulldown.play.loading.gathering import gather
from hulldown.play.loading.loaded import load_sources
from hulldown.play.loading.sources import find_game
from hulldown.play.plugins.catalogue import discover
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.armies import empty_lists, find_army, read_army
from hulldown.play.scenarios.opening import broken_limits
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import Scenario, scenario_from

_SPARE = 32


@dataclass(frozen=True)
class Audit:
    """An army list held against its rules, made by `audit`.

    `points` is the rules' `points(side)`, or else the sum of their `cost(unit)`. It is None if they declare neither, or
    if the list cannot be read; a list that only breaks limits is still totalled.
    """

    @dataclass(frozen=True)
    class Line:
        """One entry. `cost` is of all its units, and `groups` gives the number of each group that it stands in."""

        line: int
        type: str
        ids: tuple[str, ...]
        cost: float | None
        groups: dict[str, int]

    file: str
    title: str = ""
    points: float | None = None
    lines: tuple[Line, ...] = ()
    problems: tuple[Problem, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def audit(
    army: Name | Text, rules: Rules | None = None, scenario: Name | Text | None = None, files: bool = True
) -> Audit:
    """Total an army list, and find what is wrong with it. It raises nothing, and is quick enough to call on each edit.

    `army` is a path or a shipped name. Without `rules` it is held against the game that it names. A `scenario` supplies
    options and tracks, such as a limit of points. `files` is as for `load`.
    """
    file = army.file if isinstance(army, Text) else str(army)
    try:
        text, rules = find_list(army, rules, files)
        return _audit(text, Parade.of_list(text, rules, scenario))
    except RulesError as fault:
        return Audit(file, problems=tuple(fault.problems))


def find_list(army: Name | Text, rules: Rules | None, files: bool) -> tuple[Text, Rules]:
    """With the game that it names, unless `rules` are given. Raises RulesError."""
    text = find_army(army, configuration_of(rules).loaded.armies if rules else shipped_armies(), files)
    listed = read_army(text)
    return text, rules or rules_named(listed.game, text, (), files)


def rules_named(game: Scalar, naming_it: Text, packs: Sequence[Name | Text], files: bool) -> Rules:
    sources = gather(find_game(game.value, game.at, naming_it, files), packs, files)
    return Rules(Configuration(load_sources(sources, files), {}))


def shipped_armies() -> dict[str, Path]:
    return {name: path for game in discover().games for name, path in discover().armies(game).items()}


class Parade:
    """Some lists, mustered in reserve with nothing checked. `probes` can be asked of them. Raises RulesError."""

    def __init__(self, rules: Rules, scenario: Scenario, probes: tuple[Value, ...] = (), room: int = 0) -> None:
        configuration, self.scenario = configuration_of(rules), replace(scenario, units=(), armies=(), unchecked=True)
        ruleset = configuration.loaded.ruleset
        self._points, self._cost = meanings.POINTS.value(ruleset), meanings.COST.value(ruleset)
        probes += tuple(value for value in (self._points, self._cost) if value and value.noun != "stat")
        self.prepared = Prepared(configuration.loaded, configuration.chosen, self.scenario, probes, room)

    @classmethod
    def of_list(
        cls,
        text: Text,
        rules: Rules,
        name: Name | Text | None,
        probes: tuple[Value, ...] = (),
        rivals: Mapping[str, Text] | None = None,
    ) -> Parade:
        """Its own side comes first, to keep its ids. Any other that is not among the `rivals` gets the same list, to
        meet limits that compare the sides.
        """
        loaded, sides, army = configuration_of(rules).loaded, list(rules.sides), read_army(text)
        try:
            own = loaded.side(army.side) if army.side else sides[0]
        except RulesError as fault:
            raise RulesError(loaded.explain(fault.problems, text)) from None
        setting = scenario_from(loaded.bare_scenario(name)) if name else Scenario(text.file)
        if not loaded.sources[0].exported:
            setting = replace(setting, game=setting.game or Scalar(loaded.name, army.at))
        lists = ((own, text), *((side, (rivals or {}).get(side, text)) for side in sides if side != own))
        # Room to spare, so that the rules are not compiled again for each unit that is added.
        room = len(sides) * (sum(line.count for line in army.lines) // _SPARE + 1) * _SPARE
        parade = cls(rules, replace(setting, lists=lists), probes, room)
        if own not in parade.prepared.sides:
            raise refusal("unknown-side", army.at, f"{own} is not playing", "choose another side, or more players")
        return parade

    def _total(self, value: Value | None, holders: Iterable[int]) -> float | None:
        """An int, if it is whole."""
        if not value:
            return None
        runtime, scale = self.prepared.runtime, 100 if value.type == DECIMAL else 1
        with runtime.running(self.prepared.opening):
            figure = sum(runtime.call(runtime.traced.probes[value], holder) for holder in holders)
        return figure / scale if figure % scale else figure // scale

    def cost(self, units: Iterable[int]) -> float | None:
        return self._total(self._cost, units)

    def points(self, side: str) -> float | None:
        if self._points:
            return self._total(self._points, [self.prepared.sides.index(side) + 1])
        return self.cost(n for n, unit in enumerate(self.prepared.scenario.units, 1) if unit.side.value.lower() == side)

    def problems(self, side: str) -> list[Problem]:
        prepared, scenario = self.prepared, self.prepared.scenario
        texts = [dict(scenario.lists)[side], *([Text(scenario.file, scenario.text)] if scenario.text else [])]
        empty = (replace(problem, severity="warning") for problem in empty_lists(scenario, prepared.layout))
        broken = broken_limits(prepared.runtime, scenario, prepared.sides.index(side) + 1)
        return prepared.loaded.explain([*broken, *empty], *texts)


def _audit(text: Text, parade: Parade) -> Audit:
    army, side, lines = read_army(text), parade.scenario.lists[0][0], []
    ids = enumerate(parade.prepared.naming(parade.prepared.opening).things[UNIT], 1)
    for line in army.lines:
        units, groups = dict(islice(ids, line.count)), {key.value: number for key, number in line.groups}
        lines.append(Audit.Line(line.at.line, line.type.value, tuple(units.values()), parade.cost(units), groups))
    return Audit(text.file, army.title, parade.points(side), tuple(lines), tuple(parade.problems(side)))
