"""How a game is kept in the store and lent to workers, at a cost that does not grow with its length."""

from __future__ import annotations

import secrets
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

import hulldown
from hulldown.frontends.service.dealing import Dealer
from hulldown.frontends.service.setups import resume
from hulldown.frontends.service.workers import WorkerPool

T = TypeVar("T")

_LOOSE_PART = 8  # at most one turn in so many lies outside the stored save
_LATELY = 32  # turns that a worker is sent at first


@dataclass(frozen=True)
class Journal:
    """A game and its turns. The store has a save of the first `saved`, and a row for each of the rest.

    A save holds the position, and so outlives a change in how turns replay. It is renewed ever more seldom as it grows.
    """

    game: hulldown.Game
    turns: tuple[hulldown.Turn, ...]
    made: Counter[str]  # by each side
    saved: int
    key: str = field(default_factory=secrets.token_hex)  # of the game
    undos: int = 0

    @classmethod
    def of(cls, game: hulldown.Game, loose: int = 0) -> Journal:
        turns = game.history
        return cls(game, turns, Counter(turn.side for turn in turns), len(turns) - loose)

    @property
    def loose(self) -> int:
        return len(self.turns) - self.saved

    @property
    def needs_saving(self) -> bool:
        return self.game.over or self.loose * _LOOSE_PART > len(self.turns)

    def played_on(self, game: hulldown.Game) -> Journal:
        turns = game.history
        made = self.made + Counter(turn.side for turn in turns[len(self.turns) :])
        return replace(self, game=game, turns=turns, made=made)

    def undone(self, game: hulldown.Game) -> Journal:
        return replace(Journal.of(game), key=self.key, undos=self.undos + 1)

    def ask(self, workers: WorkerPool, task: Callable[..., T | None], *arguments: object) -> T:
        """Run a task that takes a `Loan`, and answers None if it cannot make out the game from it."""
        start = max(len(self.turns) - _LATELY, 0)
        answer = workers.run(task, Loan(self.key, self.undos, start, self.turns[start:]), *arguments)
        if answer is None:
            answer = workers.run(task, Loan(self.key, self.undos, 0, self.turns, self.game.saved()), *arguments)
        assert answer is not None
        return answer


class Loan(NamedTuple):
    """A game's turns from `start` on. Its save comes too only for a worker that does not know the game."""

    key: str
    undos: int
    start: int
    turns: Sequence[hulldown.Turn]
    save: str = ""


class Shelf:
    """The games that a worker has been lent lately. For one thread."""

    MOST = 64

    def __init__(self) -> None:
        self._games: OrderedDict[str, tuple[hulldown.Game, int]] = OrderedDict()

    def open(self, loan: Loan) -> hulldown.Game | None:
        game = self._caught_up(loan) if loan.key in self._games else None
        if not (game := game or (resume(loan.save) if loan.save else None)):
            return None
        self._games[loan.key] = game, loan.undos
        self._games.move_to_end(loan.key)
        if len(self._games) > self.MOST:
            self._games.popitem(last=False)
        return game.copy()

    def _caught_up(self, loan: Loan) -> hulldown.Game | None:
        known, undos = self._games[loan.key]
        game, played = known.copy(), known.history
        if len(played) < loan.start or (loan.start and undos != loan.undos):
            return None
        pairs = enumerate(zip(played[loan.start :], loan.turns, strict=False))
        alike = next((n for n, (own, lent) in pairs if own != lent), min(len(played) - loan.start, len(loan.turns)))
        try:
            for _ in played[loan.start + alike :]:
                game.undo()
        except IndexError:
            return None
        game, count = play_on(game, loan.turns[alike:])
        return game if alike + count == len(loan.turns) else None


def play_on(
    game: hulldown.Game, turns: Iterable[hulldown.Turn], dealer: Dealer | None = None
) -> tuple[hulldown.Game, int]:
    """The game after as many of the turns as go as they once did, dice and all, and how many those are."""
    count = 0
    with suppress(hulldown.IllegalChoice, hulldown.RulesError):
        for turn in turns:
            after = game.copy()
            after.play(turn.choice, turn.side)
            if after.history[-1] != turn:
                break
            game, count = dealer.dealt(after) if dealer else after, count + 1
    return game, count
