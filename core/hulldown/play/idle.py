"""Notices a game in which nobody has fielded any units, or an army list can take no part."""

from __future__ import annotations

from hulldown.documents.problems import Problem, Span, either, warning
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
from hulldown.play.playthrough import Playthrough
from hulldown.play.views import STATUSES


def stranded_lists(game: Playthrough) -> list[Problem]:
    """For a game that has just begun: each army list that waits in reserve, where no rule of play looks."""
    prepared = game.prepared
    if not prepared.scenario.mustered:
        return []
    things = (it for it in prepared.loaded.merged.declarations if it.noun not in ("victory", "check", "example"))
    parts = (
        part for thing in things if not thing.removed for part in within(thing) if isinstance(part, s.Name | s.Owned)
    )
    if any((part.word if isinstance(part, s.Name) else part.name) in ("reserves", "waiting") for part in parts):
        return []
    waiting = {unit["side"] for unit in game.view(None).get("reserves", ())}
    message = "{}'s army list waits in reserve and takes no part, since no rule of this game deploys reserves"
    hint = "place its units in the scenario instead, or add a step of deployment, such as the starter squads has"
    lists = (head for head in prepared.scenario.mustered if head.value in waiting)
    return [warning("undeployed", head.at, message.format(head.value), hint) for head in lists]


def without_units(game: Playthrough) -> Problem | None:
    """For a game that has just begun."""
    prepared = game.prepared
    loaded, scenario = prepared.loaded, prepared.scenario
    types = [kind.key for kind in prepared.ruleset.kinds if kind.noun == "unit" and not kind.removed]
    if scenario.units or not types or any(map(game.view(None).get, STATUSES.values())):
        return None
    if any(game.decisions(side)[0].listed() for side in game.to_act):
        return None
    place = {"table": ", at: [6, 6]", "squares": ", at: A1", "hexes": ", at: A1"}.get(prepared.ruleset.shape, "")
    line = f"units: [{{type: {types[0]}, side: {prepared.sides[0]}{place}}}]"
    if scenario.text:
        at, hint = Span(scenario.file), f"field some in this scenario, as in {line}"
        if not (scenario.board or scenario.table or scenario.features):  # nothing says which it was meant for
            hint += f"; or if it is an army list, as in units: [{{type: {types[0]}}}]"
    elif loaded.scenarios:
        at, hint = Span(loaded.sources[0].texts[0].file), f"field some with --scenario {either(loaded.scenarios)}"
    else:
        at = Span(loaded.sources[0].texts[0].file)
        hint = f'field some in a scenario: a YAML file with the lines "game: {loaded.name}" and "{line}".'
        hint += " Give it with --scenario, or keep it in a folder called scenarios beside the game"
    return warning("no-units", at, "there are no units, so the game ends or stops with nothing to decide", hint)
