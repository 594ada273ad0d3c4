"""Loaded rules with their options chosen: what a `Rules` is made of."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, partial

from hulldown.documents.problems import Problem, Span, gathering, raise_any
from hulldown.documents.texts import Name, Text
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.scenario import scenario_from

_MOST_PREPARED = 16


class Configuration:
    """`chosen` holds only the options that were asked for, as the rules spell them. Raises RulesError."""

    def __init__(self, loaded: LoadedRules, options: Mapping[str, object]) -> None:
        self.loaded = loaded
        self.chosen: dict[str, str] = {}
        problems: list[Problem] = []
        for name, value in (*loaded.exported_options.items(), *options.items()):
            with gathering(problems):
                option, text = loaded.option(name, value, Span())
                self.chosen[option.key] = text
        raise_any(problems)
        self._prepare = lru_cache(_MOST_PREPARED)(partial(_prepare, loaded, self.chosen))

    def prepared(self, scenario: Name | Text | None) -> Prepared:
        return self._prepare(self.loaded.scenario(scenario))


def _prepare(loaded: LoadedRules, chosen: Mapping[str, str], scenario: Text) -> Prepared:
    return Prepared(loaded, chosen, scenario_from(scenario))
