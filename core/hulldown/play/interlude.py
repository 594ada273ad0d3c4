"""What happens between the games of a campaign: the rules, with calls of single steps in place of their `game`.

The calls are one more layer of syntax over the rules, so house rules, odds and saves work on them as on any game.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from hulldown.documents.problems import Span
from hulldown.documents.texts import Text
from hulldown.language import meanings, ops
from hulldown.language.model import Ruleset
from hulldown.language.syntax import nodes as s
from hulldown.play.configuration import Configuration
from hulldown.play.loading.loaded import load_sources
from hulldown.play.loading.sources import Source
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.reading import Scalar, Setting
from hulldown.play.scenarios.scenario import Scenario

# Saves hold this name, and those of the layer's rule, steps and tracks.
FILE = "(between games)"


class StepCall(NamedTuple):
    """`units` are ids. With no `step`, or one that the rules lack, they are only checked."""

    step: meanings.Meaning | None
    units: Sequence[Scalar]


def interlude(
    configuration: Configuration, scenario: Scenario, calls: Sequence[StepCall]
) -> tuple[Configuration, Prepared]:
    """The makings of a game that makes the calls and is then over. Raises RulesError."""
    loaded = configuration.loaded
    units = {unit.value.casefold(): unit for call in calls for unit in call.units}
    tracks = {name: f"desk_unit_{number}" for number, name in enumerate(units)}
    made = [
        (step, [tracks[unit.value.casefold()] for unit in given])
        for step, given in calls
        if step and step.step(loaded.ruleset)
    ]
    layer = _layer(loaded.ruleset, tracks.values(), made)
    source = Source("between_games", (Text(FILE, ""),), tuple(range(1, len(loaded.sources))), built=layer)
    overlaid = Configuration(load_sources((*loaded.sources, source), loaded.files), configuration.chosen)
    settings = (Setting(Scalar(tracks[name], unit.at), unit) for name, unit in units.items())
    scenario = replace(scenario, tracks=(*scenario.tracks, *settings), unchecked=True)
    return overlaid, Prepared(overlaid.loaded, overlaid.chosen, scenario)


def _layer(ruleset: Ruleset, tracks: Iterable[str], calls: Sequence[tuple[meanings.Meaning, list[str]]]) -> s.RuleFile:
    """Each of `tracks` holds a unit, and each call names the tracks that it is given."""
    lines = (Span(FILE, number, 1) for number in count(1))
    header = s.Header("Between games", "game", at=next(lines))
    items: list[s.Declaration | s.Removal] = [s.Track(track, holds="unit", at=next(lines)) for track in tracks]
    items += (s.Removal(noun, title, at=next(lines)) for noun, title in _in_the_way(ruleset))
    items += (_with_a_side_acting(step, lines) for step in dict.fromkeys(step for step, _ in calls))
    rule_at, trigger_at = next(lines), next(lines)
    body: list[s.Statement] = []
    for (step, held), at in zip(calls, lines, strict=False):
        units = [s.Name(track, at=at) for track in held]
        body.append(_perform(f"desk_{step.name}", [s.Owned(units[0], "side", at=at), *units], at))
    body.append(s.Order(ops.DRAW, at=next(lines)))
    trigger = s.Trigger("instead of", meanings.GAME.name, tuple(body), at=trigger_at)
    items.append(s.Rule("Between the games of a campaign", "rule", (trigger,), at=rule_at))
    return s.RuleFile(FILE, header, (), tuple(items))


def _with_a_side_acting(step: meanings.Meaning, lines: Iterator[Span]) -> s.Procedure:
    """A step whose first parameter is `side` makes that the acting side."""
    at, body_at = next(lines), next(lines)
    units = ("desk_a", "desk_b")[: len(step.takes)]
    parameters = (s.Parameter("side", "side", at=at), *(s.Parameter(name, "unit", at=at) for name in units))
    body = _perform(step.name, [s.Name(name, at=body_at) for name in units], body_at)
    return s.Procedure(f"desk_{step.name}", "step", (body,), parameters, at=at)


def _perform(step: str, arguments: Sequence[s.Expression], at: Span) -> s.Perform:
    return s.Perform(s.Call(step, tuple(arguments), at=at), at=at)


def _in_the_way(ruleset: Ruleset) -> list[tuple[str, str]]:
    """Rules that would set up a battle, and victories that would end the business early."""
    rules = [clause.rule for clause in ruleset.entry.hung("before")] if ruleset.entry else []
    rules += [rule for rule, _ in ruleset.victories]
    return list(dict.fromkeys((rule.noun, rule.name) for rule in rules))
