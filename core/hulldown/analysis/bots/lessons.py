"""What the learner has learnt of a game, and how that is stored."""

from __future__ import annotations

import json
import zlib
from array import array
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from hulldown.compiler.cues import WeightNames
from hulldown.compiler.ir.program import Machine


class Scope(NamedTuple):
    """What some lessons cover, by name."""

    ground: str  # the sides and the board
    options: tuple[str, ...]
    parts: tuple[str, ...]  # the offers and the types of unit
    victories: tuple[str, ...]
    endings: tuple[str, ...]  # the victories that random games have come to


@dataclass(frozen=True)
class Lessons:
    """`rounds` counts the practice that went into them, a game's and then its packs'. They are `complete` after all.

    `seconds` is how long this learning took: 0 if they were already known.
    """

    names: WeightNames
    weights: bytes  # packed, since most are 0 and they travel with each batch
    habits: tuple[int, ...]
    scope: Scope
    rounds: int
    complete: bool
    seconds: float = field(default=0.0, compare=False)

    def __repr__(self) -> str:
        return f"<Lessons of {self.rounds} rounds>"

    def teach(self, machine: Machine, names: WeightNames) -> None:
        machine.write("WEIGHTS", 0, rearranged(self.weights, self.names, names))
        machine.write("HABITS", 0, self.habits)

    def to_json(self) -> list[Any]:
        return [self.names, self.weights.hex(), self.habits, self.scope, self.rounds, self.complete]

    @classmethod
    def from_json(cls, document: list[Any]) -> Lessons:
        names, weights, habits, (ground, *lists), rounds, complete = document
        names, scope = WeightNames(*map(tuple, names)), Scope(ground, *map(tuple, lists))
        return cls(names, bytes.fromhex(weights), tuple(habits), scope, rounds, complete)


def packed(numbers: list[int]) -> bytes:
    """As text, which reads the same on every machine of a cluster."""
    return zlib.compress(json.dumps(numbers).encode(), 1)


def unpacked(numbers: bytes) -> list[int]:
    return list(json.loads(zlib.decompress(numbers)))


@lru_cache(maxsize=8)
def rearranged(weights: bytes, old: WeightNames, new: WeightNames) -> array[int]:
    """Weights laid out for another set of rules. What is new to them has none."""
    values = unpacked(weights)
    if old == new:
        return array("q", values)
    found = array("q", bytes(8 * len(new.rows) * len(new.columns)))
    rows, columns = ({name: place for place, name in enumerate(names)} for names in new)
    for index, weight in enumerate(values):
        if weight:
            row, column = divmod(index, len(old.columns))
            if old.rows[row] in rows and old.columns[column] in columns:
                found[rows[old.rows[row]] * len(columns) + columns[old.columns[column]]] = weight
    return found
