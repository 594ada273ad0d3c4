"""The matchups among a few types, held against nothing, for a caller that has its own two sets of rules to compare."""

from __future__ import annotations

from collections.abc import Sequence

from hulldown.analysis.questions.attacks import Brief, Survey
from hulldown.analysis.questions.cards import by_cards
from hulldown.analysis.questions.ground import Conditions, Ground, fielded_types
from hulldown.analysis.questions.matchups import Matchups
from hulldown.play.api import Rules, configuration_of
from hulldown.play.scenarios.scenario import Scenario


def lone_shots(
    rules: Rules,
    types: Sequence[str],
    distances: Sequence[float],
    facing: str,
    terrain: tuple[str, ...],
    like: Sequence[Matchups.Row] = (),
) -> list[Matchups.Row]:
    """With no `distances`, each action has its usual one, or that which it has in `like`. Raises RulesError."""
    configuration = configuration_of(rules)
    ruleset = configuration.loaded.ruleset
    kinds, scale = [it for it in fielded_types(ruleset) if it.key in types], 100 if ruleset.shape == "table" else 1
    if not kinds or len(ruleset.sides) < 2:
        return []
    lengths = [round(distance * scale) for distance in distances]
    conditions = Conditions(facing, terrain, Scenario(), 0, max([*lengths, 3 if scale == 1 else 2400]))
    settled = {row.action: round((row.distance or 0) * scale) for row in like}
    survey = Survey(Ground(configuration, conditions), Brief(kinds, kinds, lengths, settled))
    found = survey.attacks_among([task() for task in survey.tasks])
    found, rows = found or by_cards(configuration, conditions, kinds, lengths, lambda done, total: None), []
    for attacker, action, target, length, _, it in found:
        at = length / scale if ruleset.shape else None
        rows.append(
            Matchups.Row(
                attacker, action, target, at, it.removed, it.exact, it.effects, it.marks, it.lost, None, it.refused
            )
        )
    return rows
