"""What heads a battle and its report."""

from __future__ import annotations

from pathlib import PurePath

from hulldown.play.api import Game, Rules, configuration_of, playthrough_of


def full_title(rules: Rules) -> str:
    """The game's, and then each pack's."""
    return " + ".join(layer.title or layer.name for layer in configuration_of(rules).loaded.merged.layers)


def scenario_title(game: Game) -> str:
    """Or its name, if it has none."""
    scenario = playthrough_of(game).prepared.scenario
    return scenario.title or PurePath(scenario.file).stem
