"""Which army list each side brings to a scenario, for a front end in which players pick them."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import yaml

from hulldown.campaigns.audit import Parade
from hulldown.documents.problems import Problem
from hulldown.documents.texts import Name, Text
from hulldown.language.model import Track
from hulldown.play.api import Rules, configuration_of
from hulldown.play.scenarios.scenario import scenario_from

_UNITS = re.compile(r"(?im)^units *:.*(?:\n(?:[ \t#-].*)?$)*")


def usual_lists(rules: Rules, scenario: Name | Text | None) -> dict[str, str]:
    """The sides that can bring a list, each with the one that the scenario names. Raises RulesError.

    A side whose units all start off the board can bring one in their place, and then its name is empty.
    """
    setting = scenario_from(configuration_of(rules).loaded.bare_scenario(scenario))
    placed = {unit.side.value.lower() for unit in setting.units if unit.place}
    waiting = {unit.side.value.lower() for unit in setting.units} - placed
    named = {side.value.lower(): name.value for side, name in setting.armies}
    return {side: named.get(side, "") for side in (*rules.sides, *named) if side in named or side in waiting}


def making_room(rules: Rules, scenario: Name | Text | None, sides: Collection[str]) -> Text | None:
    """A list joins a scenario's own units. So for it to take their place, this is the scenario without them.

    It has a name of its own. None if each of those sides has a list there already. Raises RulesError.
    """
    usual = usual_lists(rules, scenario)
    if not (replaced := {side for side in sides if not usual.get(side)}):
        return None
    text = configuration_of(rules).loaded.bare_scenario(scenario)
    emptied = _UNITS.sub(lambda units: _without(units[0], replaced), text.text)
    return Text(f"{Path(text.file).stem or 'scenario'}_for_lists.yaml", emptied)


def _without(units: str, sides: set[str]) -> str:
    """As many lines as before, so that a problem further down keeps its line."""
    with suppress(yaml.YAMLError, AttributeError, TypeError, ValueError):
        (listed,) = yaml.safe_load(units).values()
        kept = [unit for unit in listed if str(unit.get("side")).lower() not in sides]
        return (f"units: {json.dumps(kept)}" if kept else "") + "\n" * units.count("\n")
    return units


def lined_up(rules: Rules, scenario: Name | Text | None, armies: Mapping[str, Name | Text]) -> Text:
    """Whatever takes a scenario plays this one with those lists, in place of the sides' own. Raises RulesError."""
    loaded = configuration_of(rules).loaded
    if emptied := making_room(rules, scenario, armies):
        scenario = Text(loaded.bare_scenario(scenario).file, emptied.text)
    return loaded.with_armies(scenario, armies)


def against_rivals(
    army: Text, rules: Rules, scenario: Name | Text | None, picked: Mapping[str, Name | Text]
) -> list[Problem]:
    """What is wrong with a list once it faces those that are `picked`, or else the scenario's. Raises RulesError."""
    loaded = configuration_of(rules).loaded
    rivals = dict(scenario_from(loaded.scenario(scenario)).lists) | {
        side: loaded.army(it) for side, it in picked.items()
    }
    parade = Parade.of_list(army, rules, scenario, rivals=rivals)
    return parade.problems(parade.scenario.lists[0][0])


@lru_cache(maxsize=8)
def list_limits(rules: Rules) -> frozenset[str]:
    """The tracks that only checks speak of, such as a limit of points. They have no part in play."""
    loaded = configuration_of(rules).loaded
    checks = (value for value in loaded.ruleset.values if value.noun == "check")
    checked = {part for check in checks for term in check.terms() for part in term.walk()}
    uses = [term for term in loaded.checker.effects.all_terms() if isinstance(term.data, Track)]
    played = {term.data for term in uses if term not in checked}
    return frozenset(term.data.key for term in uses if term.data not in played)
