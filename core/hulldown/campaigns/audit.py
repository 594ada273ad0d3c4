"""What an army list costs, and which of the rules' limits it breaks."""

from __future__ import annotations

from collections.abc import Sequence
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
from hulldown.play.scenarios.armies import ArmyList, empty_lists, find_army, read_army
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
        text = find_army(army, configuration_of(rules).loaded.armies if rules else shipped_armies(), files)
        listed = read_army(text)
        rules = rules or rules_named(listed.game, text, (), files)
        return _audit(text, listed, rules, scenario)
    except RulesError as fault:
        return Audit(file, problems=tuple(fault.problems))


def rules_named(game: Scalar, naming_it: Text, packs: Sequence[Name | Text], files: bool) -> Rules:
    sources = gather(find_game(game.value, game.at, naming_it, files), packs, files)
    return Rules(Configuration(load_sources(sources, files), {}))


def shipped_armies() -> dict[str, Path]:
    return {name: path for game in discover().games for name, path in discover().armies(game).items()}


def _price(value: Value, figure: int) -> float:
    """An int, if it is whole."""
    scale = 100 if value.type == DECIMAL else 1
    return figure / scale if figure % scale else figure // scale


def _audit(text: Text, army: ArmyList, rules: Rules, name: Name | Text | None) -> Audit:
    loaded, sides = configuration_of(rules).loaded, list(rules.sides)
    try:
        own = loaded.side(army.side) if army.side else sides[0]
    except RulesError as fault:
        raise RulesError(loaded.explain(fault.problems, text)) from None
    setting = scenario_from(loaded.bare_scenario(name)) if name else Scenario(text.file)
    if not loaded.sources[0].exported:
        setting = replace(setting, game=setting.game or Scalar(loaded.name, army.at))
    # Every side gets the list, to meet limits that compare the sides. Its own comes first, to keep its ids.
    lists = tuple((side, text) for side in sorted(sides, key=lambda side: side != own))
    alone = replace(setting, units=(), armies=(), lists=lists, unchecked=True)
    points, cost = meanings.POINTS.value(loaded.ruleset), meanings.COST.value(loaded.ruleset)
    # Room to spare, so that the rules are not compiled again for each unit that is added.
    room = len(sides) * (sum(line.count for line in army.lines) // _SPARE + 1) * _SPARE
    probes = tuple(value for value in (points, cost) if value and value.noun != "stat")
    prepared = Prepared(loaded, configuration_of(rules).chosen, alone, probes, room)
    if own not in prepared.sides:
        raise refusal("unknown-side", army.at, f"{own} is not playing", "choose another side, or more players")
    runtime, side, lines, spent = prepared.runtime, sides.index(own) + 1, [], 0
    ids = enumerate(prepared.naming(prepared.opening).things[UNIT], 1)
    with runtime.running(prepared.opening):
        for line in army.lines:
            units = dict(islice(ids, line.count))
            due = sum(runtime.call(runtime.traced.probes[cost], unit) for unit in units) if cost else 0
            paid, spent = _price(cost, due) if cost else None, spent + due
            groups = {key.value: number for key, number in line.groups}
            lines.append(Audit.Line(line.at.line, line.type.value, tuple(units.values()), paid, groups))
        total = _price(cost, spent) if cost else None
        total = _price(points, runtime.call(runtime.traced.probes[points], side)) if points else total
    texts = [text, *([Text(setting.file, setting.text)] if name else [])]
    empty = (replace(problem, severity="warning") for problem in empty_lists(prepared.scenario, prepared.layout))
    problems = loaded.explain([*broken_limits(runtime, prepared.scenario, side), *empty], *texts)
    return Audit(text.file, army.title, total, tuple(lines), tuple(problems))
