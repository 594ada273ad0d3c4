"""A worker's search for the shots that a rule changes. Nothing here may import NiceGUI."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import hulldown
from hulldown.authoring.builder.staging import Staging
from hulldown.frontends.service.setups import Setup

Row = hulldown.Matchups.Row
_MOST_SHOWN = 3


class Bearing(NamedTuple):
    """`shots` are before and after. They are `supposed` if some conditions had to be taken as met."""

    shots: list[tuple[Row | None, Row]]
    changed: int
    tried: int
    supposed: bool = False


def bearing(before: Setup, after: Setup, loosened: Setup, staging: Staging) -> Bearing:
    """Raises RulesError, as when the game has no shots."""
    tries = [(after, staging.distances), (loosened, staging.distances), (after, staging.further)]
    tried = set()
    for setup, distances in dict.fromkeys(it for it in tries if it[1] or not staging.distances):
        old, new = (_shots(it, staging.types, distances, staging.facing, staging.terrain) for it in (before, setup))
        pairs = [
            (old.get(key), row) for key, row in new.items() if not row.refused or (key in old and not old[key].refused)
        ]
        tried |= {row.key for _, row in pairs}
        if changed := [(was, now) for was, now in pairs if not now.is_like(was)]:
            return Bearing(_varied(changed), len(changed), len(pairs), setup != after)
    return Bearing([], 0, len(tried))


def _varied(changed: list[tuple[Row | None, Row]]) -> list[tuple[Row | None, Row]]:
    """The greatest changes, no two with the same figures."""
    kinds: dict[object, tuple[Row | None, Row]] = {}
    for was, now in sorted(changed, key=lambda pair: -abs(pair[1].removed - (pair[0].removed if pair[0] else 0))):
        kinds.setdefault(
            tuple(it and (it.removed, *it.effects.values(), *it.marks.values()) for it in (was, now)), (was, now)
        )
    return list(kinds.values())[:_MOST_SHOWN]


@lru_cache(maxsize=16)
def _shots(
    setup: Setup, types: tuple[str, ...], distances: tuple[float, ...], facing: str, terrain: tuple[str, ...]
) -> dict[object, Row]:
    rules = setup.load()
    known = {entry.name for entry in rules.index()}
    kept = [name for name in types if name in known]
    attackers = kept if _aimed(rules) else ()  # where cards do the shooting, they are the attackers
    found = hulldown.matchups(rules, distances or None, facing, terrain, attackers=attackers, targets=kept, jobs=1)
    return {row.key: row for row in found.rows}


def _aimed(rules: hulldown.Rules) -> bool:
    return any(entry.kind == "action" for entry in rules.index())
