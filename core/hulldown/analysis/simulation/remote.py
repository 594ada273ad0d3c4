"""What a worker in another process does with a batch."""

from __future__ import annotations

import os
import pickle
import sys
from contextlib import suppress
from functools import lru_cache

from hulldown.analysis.simulation.series import Series, Tally
from hulldown.documents.problems import RulesError


def play_batch(series: bytes, first: int, games: int) -> Tally | RulesError:
    """The series comes pickled, so that each worker compiles it once. A rule's fault is an answer, not a crash."""
    try:
        return _unpacked(series).play(first, games)
    except RulesError as fault:
        return RulesError(fault.problems)


@lru_cache(maxsize=32)
def _unpacked(series: bytes) -> Series:
    unpacked: Series = pickle.loads(series)
    return unpacked


def _serve() -> None:
    """Answer batches from standard input until it closes."""
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError, BrokenPipeError):
        os.dup2(2, 1)  # a plugin's printing must not get among the answers
        while True:
            pickle.dump(play_batch(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
