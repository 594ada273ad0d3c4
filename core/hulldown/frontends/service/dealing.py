"""Deals the cards in a match whose dice are typed in.

The engine asks for a draw as it does for a die, with a face for each card in the pile, and asks whichever side is
acting. That side would see what is left in a hidden pile, and would pick the cards that the others are dealt.
"""

from __future__ import annotations

import json
import random

import hulldown
from hulldown.language.meanings import UMPIRE


class Dealer:
    """For one match. Beside a real table the cards are real too, so there it deals nothing."""

    def __init__(self, game: hulldown.Game) -> None:
        save = json.loads(game.saved())
        cards = _cards(game.rules, save["position"]) if save["dice"] == "manual" else frozenset()
        self.cards_are_typed = bool(cards) and game.options.get(UMPIRE.name, "no") != "no"
        self._cards = frozenset() if self.cards_are_typed else cards

    def dealt(self, game: hulldown.Game) -> hulldown.Game:
        """Played on past every draw that is awaited. After an undo the cards fall the same, as seeded dice do."""
        while draw := next(filter(None, (self._draw(game, side) for side in game.to_act)), None):
            side, game = draw[0].side, game.copy()
            made = sum(turn.side == side for turn in game.history)
            game.play(random.Random(f"{game.seed} {side} {made}").choice(draw))
        return game

    def positions(self, game: hulldown.Game) -> tuple[list[hulldown.Game], list[hulldown.Turn]]:
        """As `Game.replay`, with the turns between the positions. A deal is part of the turn that led to it."""
        replay = game.replay()
        positions, turns = replay[:1], []
        for turn, after in zip(game.history[len(game.history) - len(replay) + 1 :], replay[1:], strict=True):
            if turn.choice.startswith("roll ") and self._draw(positions[-1], turn.side):
                positions[-1] = after
            else:
                positions.append(after)
                turns.append(turn)
        return positions, turns

    def _draw(self, game: hulldown.Game, side: str) -> list[hulldown.Choice]:
        faces = game.choices(side) if self._cards else []
        return faces if all(face.name == "roll" and face.prose in self._cards for face in faces) else []


def _cards(rules: hulldown.Rules, position: dict[str, dict[str, dict[str, list[str]]]]) -> frozenset[str]:
    piles = (position["tracks"].get(entry.name, {}) for entry in rules.index() if entry.kind in ("deck", "pile"))
    return frozenset(card for pile in piles for held in pile.values() for card in held)
