"""Puts events, refusals and results into words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import hulldown
from hulldown.frontends.cli import common
from hulldown.frontends.screen.vocabulary import words
from hulldown.publish.narration.battle_report import BattleReport, indented, reminders

_STYLES = {"headline": "bold", "period": "bold", "result": "bold", "small": "dim"}


def tell(events: Sequence[hulldown.Event], view: Mapping[str, Any]) -> None:
    """As the battle report does."""
    for entry in BattleReport(events, view).entries():
        for line in entry.lines:
            common.say(indented(line), _STYLES.get(line.style, ""))


def remind(game: hulldown.Game, side: str | None) -> None:
    """What the rules want said with the prompt."""
    for reminder in reminders(game.log(side), game.view(side)):
        common.say(f"  {reminder}")


def explain(events: Iterable[hulldown.Event]) -> None:
    """Each event with its rule, file, line and dice."""
    for event in events:
        source = [event.rule, event.file and common.where(event.file, event.line)]
        source += [f"dice {' '.join(map(str, event.dice))}"] if event.dice else []
        text = event.text if event.kind == "choice" else f"  {event.text}"
        text += f"  [{', '.join(filter(None, source))}]" if any(source) else ""
        common.say(text, {"track": "dim", "choice": "bold"}.get(event.kind, ""))


def refuse(refusal: hulldown.Refusal, in_full: bool = False, depth: int = 0) -> None:
    source = f"  [{refusal.rule}, {common.where(refusal.file, refusal.line)}]" if refusal.file else ""
    common.say(f"{'  ' * depth}{'because' if depth else 'Refused:'} {refusal.message}{source}", "yellow")
    for cause in refusal.because if in_full else ():
        refuse(cause, in_full, depth + 1)


def _sides(game: hulldown.Game, sides: Iterable[str]) -> str:
    return " and ".join(words(side, game.rules.labels) for side in sides)


def result(game: hulldown.Game) -> str:
    if not game.over:
        return f"The game is not over: {_sides(game, game.to_act)} to act."
    outcome = f"won by {_sides(game, game.winners)}" if game.winners else "drawn"
    return f'The game is {outcome} ("{game.ending}").'


def conclude(game: hulldown.Game, match_style: str = "") -> None:
    """Its result, and how its match stands."""
    common.say(result(game), "bold")
    if match := game.match:
        score = ", ".join(f"{_sides(game, [side])} {match.won(side)}" for side in game.sides)
        standing = f"is won by {_sides(game, match.winners)}:" if match.over else "stands at"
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
