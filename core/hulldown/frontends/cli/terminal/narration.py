"""Puts events, refusals and results into words."""

from __future__ import annotations

from collections.abc import Iterable

import hulldown
from hulldown.frontends.cli import common


def tell(events: Iterable[hulldown.Event], in_full: bool = False) -> None:
    """Each event with its rule. `in_full` adds its file, line and dice."""
    for event in events:
        source = [event.rule] if event.rule and (in_full or event.kind != "choice") else []
        if in_full and event.file:
            source.append(common.where(event.file, event.line))
        if in_full and event.dice:
            source.append(f"dice {' '.join(map(str, event.dice))}")
        text = event.text if event.kind == "choice" else f"  {event.text}"
        if source:
            text += f"  [{', '.join(source)}]"
        common.say(text, {"track": "dim", "choice": "bold"}.get(event.kind, ""))


def refuse(refusal: hulldown.Refusal, in_full: bool = False, depth: int = 0) -> None:
    source = f"  [{refusal.rule}, {common.where(refusal.file, refusal.line)}]" if refusal.file else ""
    common.say(f"{'  ' * depth}{'because' if depth else 'Refused:'} {refusal.message}{source}", "yellow")
    for cause in refusal.because if in_full else ():
        refuse(cause, in_full, depth + 1)


def result(game: hulldown.Game) -> str:
    if not game.over:
        return f"The game is not over: {' and '.join(game.to_act)} to act."
    outcome = f"won by {' and '.join(game.winners)}" if game.winners else "drawn"
    return f'The game is {outcome} ("{game.ending}").'


def conclude(game: hulldown.Game, match_style: str = "") -> None:
    """Its result, and how its match stands."""
    common.say(result(game), "bold")
    if match := game.match:
        score = ", ".join(f"{side} {match.won(side)}" for side in game.sides)
        standing = f"is won by {' and '.join(match.winners)}:" if match.over else "stands at"
        common.say(f"The match {standing} {score}.", match_style)


def summary(game: hulldown.Game) -> dict[str, object]:
    """How a game stands, ready for JSON."""
    match = game.match
    return {
        "game": game.rules.name,
        "packs": game.rules.packs,
        "options": game.options,
        "seed": game.seed,
        "over": game.over,
        "winners": game.winners,
        "ending": game.ending,
        "to_act": game.to_act,
        "match": match and {"name": match.name, "results": match.results, "winners": match.winners},
    }
