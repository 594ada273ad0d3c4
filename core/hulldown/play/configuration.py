"""Loaded rules with their options chosen: what a `Rules` is made of."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, partial

from hulldown.documents.problems import Problem, Span, gathering, raise_any
from hulldown.documents.texts import Name, Text
from hulldown.play.loading.loaded import LoadedRules, load_sources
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


def first_layers(loaded: LoadedRules, count: int, options: Mapping[str, str]) -> Configuration:
    """With only that many sources, or all but so many if it is negative, and those of the options that they have."""
    fewer = load_sources(loaded.sources[:count], loaded.files)
    offered = {option.key: option.alternatives for option in fewer.ruleset.options if not option.removed}
    return Configuration(fewer, {name: word for name, word in options.items() if word in offered.get(name, ())})
