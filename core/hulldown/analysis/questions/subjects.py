"""What the questions can be asked about, for a form to offer."""

from __future__ import annotations

from typing import NamedTuple

from hulldown.analysis.questions.ground import fielded_types
from hulldown.analysis.simulation.variants import NUMBERS
from hulldown.play.api import Rules, configuration_of


class Subjects(NamedTuple):
    """`types` take the field on their own, and `profiles` are those and squads' figures. `stats` are numbers."""

    sides: list[str]
    options: list[str]
    types: list[str]
    profiles: list[str]
    stats: list[str]
    terrains: list[str]
    measured_in: str


def subjects_of(rules: Rules) -> Subjects:
    ruleset = configuration_of(rules).loaded.ruleset
    return Subjects(
        list(rules.sides),
        [name for name, alternatives in rules.options.items() if len(alternatives) > 1],
        [kind.key for kind in fielded_types(ruleset)],
        [kind.key for kind in ruleset.kinds if kind.noun == "unit" and not kind.removed],
        [it.key for it in ruleset.values if it.noun == "stat" and not it.removed and it.type in NUMBERS],
        [kind.key for kind in ruleset.terrains if not kind.removed and not kind.default],
        "inches" if ruleset.shape == "table" else ruleset.shape or "",
    )
