"""Notices a game that leaves nothing to decide because nobody has fielded any units."""

from __future__ import annotations

from hulldown.language.problems import Problem, Span, either, warning
from hulldown.play.battle import Battle
from hulldown.play.game import Game
from hulldown.play.views import STATUSES


def without_units(game: Game, battle: Battle) -> Problem | None:
    """For a game that has just begun."""
    book, scenario = battle.book, battle.scenario
    types = [kind.key for kind in battle.ruleset.kinds if kind.noun == "unit" and not kind.removed]
    if not types or any(map(game.view().get, STATUSES.values())) or any(map(game.choices, game.to_act)):
        return None
    place = {"table": ", at: [6, 6]", "squares": ", at: A1", "hexes": ", at: A1"}.get(battle.ruleset.shape, "")
    line = f"units: [{{type: {types[0]}, side: {battle.sides[0]}{place}}}]"
    if scenario.text:
        at, hint = Span(scenario.file), f"field some in this scenario, as in {line}"
    elif book.scenarios:
        at, hint = Span(book.sources[0].texts[0].file), f"field some with --scenario {either(book.scenarios)}"
    else:
        at = Span(book.sources[0].texts[0].file)
        hint = f'field some in a scenario: a YAML file with the lines "game: {book.name}" and "{line}".'
        hint += " Give it with --scenario, or keep it in a folder called scenarios beside the game"
    return warning("no-units", at, "there are no units, so the game ends or stops with nothing to decide", hint)
