"""A worker's search for the shots that a rule changes. Nothing here may import NiceGUI."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import hulldown
from hulldown.analysis.questions.shots import lone_shots
from hulldown.authoring.builder.staging import Staging
from hulldown.frontends.service.setups import Setup

Row = hulldown.Matchups.Row
_Asked = tuple[tuple[str, ...], tuple[float, ...], str, tuple[str, ...]]
_MOST_SHOWN = 2


class Bearing(NamedTuple):
    """`shots` are before and after. They are `supposed` if some conditions had to be taken as met."""

    shots: list[tuple[Row | None, Row]]
    changed: int
    tried: int
    supposed: bool = False


def bearing(before: Setup, after: Setup, loosened: Setup, staging: Staging) -> Bearing:
    """Raises RulesError, as when the game has no shots."""
    tries = [(after, staging.distances), (loosened, staging.distances)]
    tried = set()
    for setup, distances in dict.fromkeys([*tries, (after, staging.further or staging.distances)]):
        pairs = _pairs(before, setup, (staging.types, distances, staging.facing, staging.terrain))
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
def _before(setup: Setup, asked: _Asked) -> list[Row]:
    return lone_shots(setup.load(), *asked)


@lru_cache(maxsize=16)
def _pairs(before: Setup, after: Setup, asked: _Asked) -> list[tuple[Row | None, Row]]:
    """The shots that either allows."""
    like = _before(before, asked)
    old = {row.key: row for row in like}
    pairs = ((old.get(row.key), row) for row in lone_shots(after.load(), *asked, like))
    return [(was, now) for was, now in pairs if not now.refused or (was and not was.refused)]
