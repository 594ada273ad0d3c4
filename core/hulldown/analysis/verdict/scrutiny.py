"""How sure a change must be before it is told, so that a rule that does nothing seldom gets a finding."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist

# The chance of a false finding, by topic. They add up to 3 in 100.
_CHANCES = {"balance": 0.012, "odds": 0.007, "ending": 0.004, "survival": 0.004, "length": 0.003}
_CHOICES_CHANCE = 0.04  # half of it for a gain, which is all that is looked for
# A figure that is watched all through a run strays past a high bar about this many times as often as at one look.
_LOOKS = 20


@dataclass(frozen=True)
class Scrutiny:
    """The chances are shared among some `contrasts`, and for a `provisional` answer among all the looks at it."""

    contrasts: int = 1
    provisional: bool = False

    def bar(self, topic: str) -> float:
        """In standard errors, for one test."""
        return self._z(_CHANCES[topic] / self.contrasts)

    def choices(self, count: int) -> float:
        return self._z(_CHOICES_CHANCE / count)

    def _z(self, chance: float) -> float:
        return -NormalDist().inv_cdf(chance / 2 / (_LOOKS if self.provisional else 1))
