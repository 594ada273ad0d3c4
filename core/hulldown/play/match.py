"""A match of several games."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Match:
    """The first side to win `wins` games takes it. `results` holds the winners of each game so far.

    `first` says who starts the next game: the loser, the winner, or whoever usually would.
    """

    name: str
    wins: int
    first: str
    results: tuple[tuple[str, ...], ...] = ()

    def won(self, side: str) -> int:
        return sum(side in winners for winners in self.results)

    @property
    def winners(self) -> tuple[str, ...]:
        sides = dict.fromkeys(side for winners in self.results for side in winners)
        return tuple(side for side in sides if self.won(side) >= self.wins)

    @property
    def over(self) -> bool:
        return bool(self.winners)

    def after(self, winners: tuple[str, ...]) -> Match:
        return replace(self, results=(*self.results, winners))

    def next_first(self, sides: Sequence[str]) -> str | None:
        """None after a draw, or where the rules decide."""
        if not self.results or not self.results[-1] or self.first == "usual":
            return None
        return next((side for side in sides if (side in self.results[-1]) == (self.first == "winner")), None)
