"""What a site holds of its game: the texts of the rules and scenarios, with no path of their author's."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from hulldown.documents.document import read_document
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.problems import Span, refusal, suggest
from hulldown.documents.texts import Name, Text, is_table, names_a_file
from hulldown.play.api import Rules, configuration_of
from hulldown.play.configuration import Configuration
from hulldown.play.loading.loaded import load_sources
from hulldown.play.loading.packs import PackStack
from hulldown.play.saves.records import Binder, configuration_from, texts_from
from hulldown.play.scenarios.scenario import ScenarioBundle

FILE = "edition.json"
_BARE = "standard"  # for how a game begins with no scenario


@dataclass(frozen=True)
class Edition:
    """The first of the `scenarios` is the one that a visitor is offered."""

    rules: Rules
    scenarios: Mapping[str, Text]
    armies: Mapping[str, Text]

    @classmethod
    def of(
        cls, rules: Rules, first: Name | Text | None = None, armies: Mapping[str, Name | Text] | None = None
    ) -> Edition:
        loaded = configuration_of(rules).loaded
        first = loaded.with_armies(first, armies) if armies else first
        own, lead = {name: loaded.scenario(name) for name in rules.scenarios}, loaded.scenario(first)
        name = next((name for name, text in own.items() if text == lead), PurePath(lead.file).stem.lower() or _BARE)
        if own.get(name, lead) != lead:
            name = f"our_{name}"
        return cls(rules, {name: lead} | own, {name: loaded.army(name) for name in rules.armies})

    def written(self) -> str:
        configuration, scenarios = configuration_of(self.rules), {}
        for name, text in self.scenarios.items():
            binder = Binder()
            scenarios[name] = {"scenario": binder.text(text), "armies": binder.texts(getattr(text, "lists", ()))}
        rules = {"rules": Binder().rules(configuration.loaded), "options": configuration.chosen}
        return json.dumps(rules | {"scenarios": scenarios, "armies": Binder().texts(self.armies.items())})

    @classmethod
    def read(cls, text: str) -> Edition:
        document = read_document(text, FILE)
        scenarios: dict[str, Text] = {
            name: ScenarioBundle(**each["scenario"], lists=texts_from(each))
            for name, each in document.data["scenarios"].items()
        }
        return cls(Rules(configuration_from(document, False, "site")), scenarios, dict(texts_from(document.data)))

    def with_packs(self, packs: Sequence[str | Text]) -> Rules:
        """The rules with more house rules on top: texts, or the names of shipped ones. Raises RulesError."""
        configuration = configuration_of(self.rules)
        sources, texts = configuration.loaded.sources, []
        stack = PackStack(sources[0], files=False)
        stack.sources = list(sources)
        for pack in packs:
            texts.append(text := pack if isinstance(pack, Text) else stack.find(pack, Span(), files=False))
            if not is_table(text):
                with taken_for(text, FileKind.PACK, FileKind.GAME):
                    stack.add(text, ())
        added = stack.with_tables(list(filter(is_table, texts)))[len(sources) :]
        return (
            Rules(Configuration(load_sources((*sources, *added), False), configuration.chosen)) if added else self.rules
        )

    def scenario(self, given: str | None) -> Text:
        """By its name or its text. Raises RulesError."""
        return _named("scenario", given or next(iter(self.scenarios)), self.scenarios)

    def army(self, given: str) -> Text:
        return _named("army", given, self.armies)


def _named(noun: str, given: str, known: Mapping[str, Text]) -> Text:
    if given.lower() in known:
        return known[given.lower()]
    if names_a_file(given) and ":" in given:
        return Text(f"{noun}.yaml", given)
    hint = suggest(given, known, f"give one of {', '.join(known)}, or a text" if known else "give its text")
    raise refusal(f"unknown-{noun}", Span(), f"this site has no {noun} called {given}", hint)
