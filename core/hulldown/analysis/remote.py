"""What a worker in another process does with a batch."""

from __future__ import annotations

import pickle
from functools import lru_cache

from hulldown.analysis.fixture import Fixture, Tally
from hulldown.language.problems import RulesError


def play_batch(fixture: bytes, first: int, games: int) -> Tally | RulesError:
    """The fixture comes pickled, so that each worker compiles it once. A rule's fault is an answer, not a crash."""
    try:
        return _unpacked(fixture).play(first, games)
    except RulesError as fault:
        return RulesError(fault.problems)


@lru_cache(maxsize=32)
def _unpacked(fixture: bytes) -> Fixture:
    unpacked: Fixture = pickle.loads(fixture)
    return unpacked
