"""What taking back a side's last choice would do, and whether the others must agree to it."""

from __future__ import annotations

from typing import NamedTuple

import hulldown
from hulldown.frontends.service.dealing import Dealer
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.journal import play_on

# Events that teach the chooser nothing. A kind that is not listed, such as a new one, is taken to teach something.
_FORESEEABLE = frozenset(
    {"choice", "modifier", "figure", "rule", "move", "remove", "withdraw", "create", "track", "put", "take", "become"}
    | {"first", "cancel", "card", "hide", "allies", "enemies"}
)


class Undo(NamedTuple):
    """`game` is as it would be. `reason` says why that needs consent, and is empty if it does not."""

    game: hulldown.Game
    reason: str


def plan_undo(game: hulldown.Game, side: str, dealer: Dealer) -> Undo:
    """Go back to just before the side's last choice. Choices that others made in secret meanwhile are kept."""
    positions, turns = dealer.positions(game)
    last = max((place for place, turn in enumerate(turns) if turn.side == side), default=None)
    if last is None:
        raise Refused(409, "nothing-to-undo", f"{side} has no choice to take back")
    before, after, later = positions[last], positions[last + 1], turns[last + 1 :]
    replayed, count = play_on(before, later, dealer) if game.log(side) == after.log(side) else (None, 0)
    kept = replayed if count == len(later) else None
    if _rolled(turns[last]):
        reason = "dice have been rolled"
    elif len(after.history) > len(before.history) + 1:
        reason = "cards have been dealt"
    elif _revealed(before, game, side) or _turned_on_secrets(before, turns[last]):
        reason = "something has been rolled or revealed"
    else:
        reason = "" if kept else "another side has chosen since"
    return Undo(kept or before, reason)


def foreseen(game: hulldown.Game, side: str, choice: str) -> hulldown.Game | None:
    """A copy with the choice made, unless that would teach the side anything. Raises IllegalChoice."""
    after = game.copy()
    after.play(choice, side)
    turn = after.history[-1]
    return None if _rolled(turn) or _revealed(game, after, side) or _turned_on_secrets(game, turn) else after


def _rolled(turn: hulldown.Turn) -> bool:
    return bool(turn.dice) or turn.choice.partition(" ")[0] == "roll"


def _revealed(before: hulldown.Game, now: hulldown.Game, side: str) -> bool:
    events = now.log(side)[len(before.log(side)) :]
    if any(event.kind not in _FORESEEABLE for event in events):
        return True
    # A card may be shown and hidden again, or be drawn by another side.
    named = {event.details["card"] for event in events if event.kind == "card"} - {None}
    known = _cards(before, side)
    return bool(named - known) or any(_cards(now, other) - _cards(before, other) - known for other in now.sides)


def _cards(game: hulldown.Game, side: str) -> set[str]:
    return {card["id"] for card in game.view(side)["cards"] if card["id"]}


def _turned_on_secrets(before: hulldown.Game, turn: hulldown.Turn) -> bool:
    """A result can give away a secret that it never shows. Odds are sampled if what is unseen makes a difference."""
    view = before.view(turn.side)
    unseen = any(not card["id"] for card in view["cards"]) or any(not unit["type"] for unit in view["units"])
    unseen = unseen or any(it.seen_by != "all" and it.kind not in ("deck", "pile") for it in before.rules.index())
    return unseen and before.odds(turn.choice, turn.side).samples > 0
