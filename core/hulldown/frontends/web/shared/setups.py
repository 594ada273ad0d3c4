"""From the names that are picked to what can be played, with the shelf's files as they are now. All of it blocks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import yaml

import hulldown
from hulldown.frontends.service import tasks
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup, Source
from hulldown.frontends.service.shelves import references
from hulldown.frontends.service.shelves.references import ARMY, RULES
from hulldown.frontends.service.shelves.shelf import Shelf
from hulldown.play.api import configuration_of
from hulldown.play.scenarios.scenario import scenario_from

_UNITS = re.compile(r"(?im)^units *:.*(?:\n(?:[ \t#-].*)?$)*")


def is_own(name: str) -> bool:
    """A shipped name has no suffix."""
    return "." in name


def source(shelf: Shelf, name: str) -> Source:
    if not is_own(name):
        return name
    if file := shelf.named(name):
        return file.source
    raise Refused(404, "unknown-file", f"{name} has been deleted", "pick another, or take it out of the bin")


def tables_named(sources: Iterable[Source]) -> dict[str, str]:
    texts = (it.text for it in sources if isinstance(it, hulldown.Text))
    return {name: spelt for text in texts for name, spelt in references.tables_in(text).items()}


def with_tables(shelf: Shelf, setup: Setup) -> Setup:
    """With each table that its files name, unless it is there already."""
    named = tables_named((setup.rules, *setup.packs))
    given = {pack.file: pack.text for pack in setup.packs if isinstance(pack, hulldown.Text) and pack.file in named}
    stored = {name: file.text for name in named if (file := shelf.named(name))}
    others = (pack for pack in setup.packs if not (isinstance(pack, hulldown.Text) and pack.file in named))
    return replace(setup, packs=(*others, *(hulldown.Text(named[it], text) for it, text in (stored | given).items())))


def needed(shelf: Shelf, text: hulldown.Text, seen: set[str]) -> Iterator[hulldown.Text]:
    """The shelf's packs that a file builds on, the deepest first."""
    seen.add(text.file)
    for name in map(references.as_file, references.needs_in(text.text)):
        if name not in seen and (file := shelf.named(name)):
            yield from needed(shelf, file.source, seen)
            yield file.source


def packs_for(shelf: Shelf, scenario: hulldown.Text) -> list[str]:
    """Those that a scenario says it needs, as a selection names them."""
    shipped = (it for it in references.needs_in(scenario.text) if not shelf.named(references.as_file(it)))
    return [*(name for name in shipped if not is_own(name)), *(text.file for text in needed(shelf, scenario, set()))]


def game_of(shelf: Shelf, text: hulldown.Text) -> str | None:
    """As a selection names it; None if there is no such game."""
    if references.is_whole_game(text.text):
        return text.file
    if (named := references.game_named_in(text.text)) in hulldown.games():
        return named
    return file.name if (file := shelf.named(f"{named}.rules")) and file.kind == RULES and file.is_game else None


@lru_cache(maxsize=32)
def rules_of(service: Service, setup: Setup) -> hulldown.Rules:
    """A member's files are tried in a worker first, which is stopped if they never finish. Raises RulesError."""
    if not setup.shipped:
        service.workers.run(tasks.try_setup, setup)
    return setup.load()


def _bare(service: Service, setup: Setup) -> hulldown.Rules:
    return rules_of(service, Setup(setup.rules, setup.packs))


def usual_lists(service: Service, setup: Setup) -> dict[str, str]:
    """The sides that can bring a list, each with the one that the scenario names. Raises RulesError.

    A side whose units all start off the board can bring one in their place, and then its name is empty.
    """
    rules = _bare(service, setup)
    scenario = scenario_from(configuration_of(rules).loaded.bare_scenario(setup.scenario))
    placed = {unit.side.value.lower() for unit in scenario.units if unit.place}
    waiting = {unit.side.value.lower() for unit in scenario.units} - placed
    named = {side.value.lower(): name.value for side, name in scenario.armies}
    return {side: named.get(side, "") for side in (*rules.sides, *named) if side in named or side in waiting}


def with_lists(service: Service, shelf: Shelf, setup: Setup, picked: Mapping[str, str]) -> Setup:
    """With the lists that are `picked`, and those of the shelf's that its own scenario names. Raises RulesError."""
    own_scenario = isinstance(setup.scenario, hulldown.Text) and "army" in setup.scenario.text.lower()
    if not (picked or own_scenario):
        return setup
    lists = {}
    for side, usual in usual_lists(service, setup).items():
        own = shelf.named(f"{references.stem_of(usual).lower()}.yaml") if own_scenario else None
        if side in picked:
            lists[side] = source(shelf, picked[side])
        elif own and own.kind == ARMY:
            lists[side] = own.source
    return replace(setup, armies=tuple(lists.items()))


def mustered(service: Service, setup: Setup) -> Setup:
    """With its lists folded into its scenario, so that whatever takes a scenario plays with them."""
    if not setup.armies:
        return setup
    loaded, usual = configuration_of(_bare(service, setup)).loaded, usual_lists(service, setup)
    text = loaded.bare_scenario(setup.scenario)
    if replaced := {side for side, _ in setup.armies if not usual.get(side)}:
        text = hulldown.Text(text.file, _UNITS.sub(lambda units: _without(units[0], replaced), text.text))
    return replace(setup, scenario=loaded.with_armies(text, dict(setup.armies)), armies=())


def only_swaps_lists(service: Service, setup: Setup) -> bool:
    """Whether each list takes another's place, as `--army` does, and not that of the scenario's own units."""
    return all(usual_lists(service, setup).get(side) for side, _ in setup.armies)


@lru_cache(maxsize=32)
def sides_in_play(service: Service, setup: Setup) -> tuple[str, ...]:
    """A scenario may name lists for more sides than the options bring in. Raises RulesError."""
    setup = mustered(service, setup)
    return rules_of(service, setup).start(setup.scenario, 0).sides


def _without(units: str, sides: set[str]) -> str:
    """As many lines as before, so that a problem further down keeps its line."""
    with suppress(yaml.YAMLError, AttributeError, TypeError, ValueError):
        (listed,) = yaml.safe_load(units).values()
        kept = [unit for unit in listed if str(unit.get("side")).lower() not in sides]
        return (f"units: {json.dumps(kept)}" if kept else "") + "\n" * units.count("\n")
    return units
