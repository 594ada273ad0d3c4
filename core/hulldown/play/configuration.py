"""Loaded rules with their options chosen: what a `Rules` is made of."""

from __future__ import annotations

from collections.abc import Mapping

from hulldown.documents.problems import RulesError, Span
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
        self._prepared: dict[Text, Prepared] = {}
        problems = []
        for name, value in (*loaded.exported_options.items(), *options.items()):
            try:
                option, text = loaded.option(name, value, Span())
                self.chosen[option.key] = text
            except RulesError as fault:
                problems += fault.problems
        if problems:
            raise RulesError(problems)

    def prepared(self, scenario: Name | Text | None) -> Prepared:
        text = self.loaded.scenario(scenario)
        if (prepared := self._prepared.get(text)) is None:
            if len(self._prepared) >= _MOST_PREPARED:
                self._prepared.clear()
            prepared = self._prepared[text] = Prepared(self.loaded, self.chosen, scenario_from(text))
        return prepared
