"""Who may see what. The server, the workbench and the terminal all ask here.

`Game.view` and `Game.log` hide from a side what the rules hide. This module decides the rest: whose view a screen that
several people share may show, and what the seed and the number of choices would give away.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import hulldown


def ended(game: hulldown.Game) -> bool:
    """Whether there is nothing left to play. A series ends with its last game."""
    return game.over and (not game.match or game.match.over)


def may_take_save(game: hulldown.Game, side: str | None, is_host: bool) -> bool:
    """A save holds every secret, and its seed foretells the dice, even those of a series' next game."""
    return is_host or (side is not None and ended(game))


def noticed(positions: list[hulldown.Game], turns: Sequence[hulldown.Turn], side: str | None) -> list[hulldown.Game]:
    """The positions of a replay that a viewer could tell apart. Even the number of others' secret choices is secret."""
    told = [len(position.log(side)) for position in positions]
    later = (positions[at] for at, turn in enumerate(turns, 1) if turn.side == side or told[at] > told[at - 1])
    return [positions[0], *later]


def _sees_more(game: hulldown.Game, side: str) -> bool:
    """Than an onlooker does: cards, hidden units, secret tracks or face-down markers."""
    own = {"side": None, "throw": None}  # which are no secrets
    return game.view(side) | own != game.view() | own


# A page shows only what it was last drawn with.


@dataclass(frozen=True)
class Showing:
    """`side`'s view and `reader`'s log, where None is an onlooker. `curtain` must be handed the screen to see more."""

    side: str | None = None
    reader: str | None = None
    curtain: str = ""


def on_page(game: hulldown.Game, seats: Collection[str], shown: str | None) -> Showing:
    """What to draw for the people in `seats`, who share a page on which one of them was `shown` last."""
    due = [side for side in game.to_act if side in seats]
    candidates = due or seats
    side = shown if shown in candidates else next(iter(candidates), None)
    if side is None or len(seats) == 1:
        return Showing(side, side)
    if side != shown and (_in_secret(game, side) or (shown and shown in seats and _in_secret(game, shown))):
        # Nobody is shown meanwhile, so that an undo does not bring the last side's secrets back uncovered.
        return Showing(curtain=side if due else "")
    # With no curtain before it, the page must not recall what a side once chose in secret.
    return Showing(side, side if _in_secret(game, side) else None)


def why_not_undo(game: hulldown.Game, chooser: str, shown: str | None) -> str:
    """Whoever has a shared page may not reach into what another side has just chosen in secret. Empty if they may."""
    if shown not in (None, chooser) and any(event.secret for event in game.log(chooser)[-1:]):
        return f"{shown} has nothing more to take back, and what {chooser} chose is secret"
    return ""


def _in_secret(game: hulldown.Game, side: str) -> bool:
    return any(event.secret for event in game.log(side)[-1:]) or _sees_more(game, side)


# A terminal shows all that was printed or typed since it was last wiped.


class Transcript:
    """What each of the `people` at one terminal has been told, and whether a secret still stands on its screen."""

    def __init__(self, game: hulldown.Game, people: Sequence[str]) -> None:
        self.viewer = people[0] if len(people) == 1 else None
        self._people = people
        self._told: dict[str | None, Counter[hulldown.Event]] = {side: Counter() for side in (None, *game.sides)}
        self._exposed = False

    def turn_to(self, game: hulldown.Game, side: str) -> bool:
        """Give a side the keyboard. Returns whether the screen must first be wiped and handed over."""
        wipe = False
        if side != self.viewer:
            wipe = self._exposed or self._has_secrets(game, side) or self._has_secrets(game, self.viewer)
            self.viewer, self._exposed = side, False
        self._exposed |= _sees_more(game, side)
        return wipe

    def news(self, game: hulldown.Game) -> list[hulldown.Event]:
        """What the viewer can see and has not been told. It then counts as told."""
        seen: Counter[hulldown.Event] = Counter()
        news = []
        for event in game.log(self.viewer):
            seen[event] += 1
            if seen[event] > self._told[self.viewer][event]:
                news.append(event)
        self._exposed |= any(event.secret for event in news)
        self._told[self.viewer] = seen
        if len(self._people) > 1 and not (self._exposed or any(self._has_secrets(game, it) for it in self._people)):
            self.tell_all(game)  # everyone has been looking on
        return news

    def tell_all(self, game: hulldown.Game) -> None:
        self._told = {side: Counter(game.log(side)) for side in self._told}

    def go_back(self, game: hulldown.Game) -> None:
        """After an undo, what happens again is news again."""
        self._told = {side: told & Counter(game.log(side)) for side, told in self._told.items()}

    def begin_again(self) -> None:
        self._told = {side: Counter() for side in self._told}

    def _has_secrets(self, game: hulldown.Game, side: str | None) -> bool:
        if side is None:
            return False
        return (
            (side in game.to_act and len(game.to_act) > 1)  # what it is about to type is secret
            or _sees_more(game, side)
            or any(event.secret for event in Counter(game.log(side)) - self._told[side])
        )
