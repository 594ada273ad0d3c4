"""From the names that are picked to what can be played, with the shelf's files as they are now. All of it blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import hulldown
from hulldown.campaigns import lineup
from hulldown.frontends.service import tasks
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup, Source
from hulldown.frontends.service.shelves import references
from hulldown.frontends.service.shelves.references import ARMY, RULES
from hulldown.frontends.service.shelves.shelf import Shelf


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
    return lineup.usual_lists(_bare(service, setup), setup.scenario)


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
    scenario = lineup.lined_up(_bare(service, setup), setup.scenario, dict(setup.armies))
    return replace(setup, scenario=scenario, armies=())


def as_for_a_command(service: Service, setup: Setup) -> Setup:
    """The same games as `mustered` gives, but with the lists kept apart, for `--army` to name."""
    emptied = lineup.making_room(_bare(service, setup), setup.scenario, dict(setup.armies)) if setup.armies else None
    return replace(setup, scenario=emptied or setup.scenario)


@lru_cache(maxsize=32)
def sides_in_play(service: Service, setup: Setup) -> tuple[str, ...]:
    """A scenario may name lists for more sides than the options bring in. Raises RulesError."""
    setup = mustered(service, setup)
    return rules_of(service, setup).start(setup.scenario, 0).sides
