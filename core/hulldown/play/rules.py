"""A game with its house rules, ready to play."""

from __future__ import annotations

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from hulldown.documents.problems import Problem, RulesError, Span, refusal, suggest
from hulldown.play.game import Game
from hulldown.play.idle import without_units
from hulldown.play.loading.hookspecs import Drawing
from hulldown.play.loading.index import Entry, index_of
from hulldown.play.loading.loaded import LoadedRules, load_sources
from hulldown.play.loading.plugins import discover
from hulldown.play.loading.sources import Name, Text, gather, read
from hulldown.play.match import Match
from hulldown.play.prepared import Prepared, scenario_from
from hulldown.play.scenarios.armies import refuse_empty_lists

_MOST_PREPARED = 16


def load(
    rules: Name | Text, *packs: Name | Text, options: Mapping[str, object] | None = None, files: bool = True
) -> Rules:
    """Load a game, and lay packs of house rules over it in order.

    `rules` is an installed game, a rule file or an export; a pack in its place brings in the game that it names. A pack
    is a path or a shipped name. Raises RulesError with all the problems that can be found.

    With `files=False`, as a server needs, no name is ever taken for a path, here or in `Rules.start`.
    """
    return Rules(load_sources(gather(rules, packs, files), files), options or {})


class Rules:
    """A checked game with its packs and options, made by `load`. It never changes, and can be pickled."""

    def __init__(self, loaded: LoadedRules, options: Mapping[str, object]) -> None:
        self._loaded = loaded
        self._chosen: dict[str, str] = {}
        self._prepared_scenarios: dict[Text, Prepared] = {}
        problems = []
        for name, value in (*loaded.exported_options.items(), *options.items()):
            try:
                option, text = loaded.option(name, value, Span())
                self._chosen[option.key] = text
            except RulesError as fault:
                problems += fault.problems
        if problems:
            raise RulesError(problems)

    def __repr__(self) -> str:
        return f"<Rules {' + '.join((self.name, *self.packs))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._loaded.sources, self._chosen, self._loaded.files)

    @property
    def name(self) -> str:
        return self._loaded.name

    @property
    def title(self) -> str:
        return self._loaded.merged.layers[0].title or self.name

    @property
    def packs(self) -> tuple[str, ...]:
        """The names of those that are laid over the game, in order."""
        return tuple(layer.name for layer in self._loaded.merged.layers[1:])

    @property
    def sides(self) -> tuple[str, ...]:
        """All that the game has. `Game.sides` are those that play."""
        return tuple(side.name for side in self._loaded.ruleset.sides)

    @property
    def options(self) -> dict[str, tuple[str, ...]]:
        """Each option's alternatives, the default first."""
        return {option.key: tuple(option.alternatives) for option in self._loaded.ruleset.options if not option.removed}

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(self._loaded.warnings)

    @property
    def scenarios(self) -> tuple[str, ...]:
        """The names of the game's own, the default first."""
        return tuple(self._loaded.scenarios)

    @property
    def armies(self) -> tuple[str, ...]:
        """The names of the game's own army lists."""
        return tuple(self._loaded.armies)

    @property
    def campaigns(self) -> tuple[str, ...]:
        """The names of the shipped ones."""
        return tuple(discover().campaigns(self.name)) if self._loaded.installed else ()

    @property
    def shipped_packs(self) -> tuple[str, ...]:
        return tuple(discover().packs(self.name))

    @property
    def drawing(self) -> dict[str, Drawing]:
        """How the game's plugin would have things shown. A type of unit falls back on its nearest ancestor's."""
        from hulldown.language.check.pieces import lineage

        drawing = discover().drawing(self.name)
        for kind in self._loaded.ruleset.kinds:
            if inherited := next((drawing[other.name] for other in lineage(kind) if other.name in drawing), None):
                drawing.setdefault(kind.key, inherited)
        return drawing

    def index(self) -> list[Entry]:
        """Everything that has a name, and so everything that a house rule can attach to."""
        return index_of(self._loaded.ruleset)

    def with_options(self, options: Mapping[str, object]) -> Rules:
        """The same rules with further options chosen. Raises RulesError."""
        return Rules(self._loaded, {**self._chosen, **options})

    def start(
        self,
        scenario: Name | Text | None = None,
        seed: int | None = None,
        dice: Literal["seeded", "manual"] = "seeded",
        match: str | None = None,
        armies: Mapping[str, Name | Text] | None = None,
    ) -> Game:
        """Begin a game, and run to its first decision. Raises RulesError for a faulty scenario or an unknown match.

        `scenario` is a path or a shipped name. With `dice="manual"` each die is a choice, `roll 1` and so on. Without a
        `seed` one is picked, and kept in `Game.seed`. `armies` gives sides other lists than the scenario's.
        """
        if dice not in ("seeded", "manual"):
            raise ValueError(f'dice must be "seeded" or "manual", not {dice!r}')
        seed = secrets.randbelow(1 << 31) if seed is None else int(seed)
        scenario = self._loaded.with_armies(scenario, armies) if armies else scenario
        prepared = self._prepared(scenario)
        if not prepared.scenario.campaign:  # a campaign's lists were accepted when it began
            refuse_empty_lists(prepared.scenario, prepared.layout)
        game = Game(self, prepared, seed, dice == "manual", self._match(match) if match else None)
        if not prepared.scenario.units and (notice := without_units(game, prepared)):
            game.notices = (notice,)
        return game

    def export(self) -> dict[str, Any]:
        """The merged rules, ready for JSON and valid against the ruleset schema. `load` takes them back."""
        from hulldown.play.loading.exports import write_export

        scenarios = {
            name: found if isinstance(found, Text) else read(found) for name, found in self._loaded.scenarios.items()
        }
        armies = {
            name: found if isinstance(found, Text) else read(found) for name, found in self._loaded.armies.items()
        }
        for text in scenarios.values():
            with suppress(RulesError):  # a faulty scenario is exported as it is, and reported when it is played
                if lists := "army" in text.text.lower() and self._loaded.lists_for(text):
                    armies |= {name.value: lists[side.value.lower()] for side, name in scenario_from(text).armies}
        if scenarios and not self._loaded.bare_scenario(None).text:  # an export begins with its first
            scenarios = {"none": Text("", f"game: {json.dumps(self.name)}\n")} | scenarios
        data = write_export(self._loaded.merged, self._chosen, scenarios, armies)
        return data | ({"functions": versions} if (versions := self._loaded.function_versions) else {})

    def _match(self, name: str) -> Match:
        matches = {match.key: match for match in self._loaded.ruleset.matches if not match.removed}
        if not (found := matches.get(name.lower())):
            raise refusal("unknown-match", Span(), f"{self.name} has no match called {name}", suggest(name, matches))
        return Match(found.key, found.wins, found.first)

    def _prepared(self, scenario: Name | Text | None) -> Prepared:
        text = self._loaded.scenario(scenario)
        if (prepared := self._prepared_scenarios.get(text)) is None:
            if len(self._prepared_scenarios) >= _MOST_PREPARED:
                self._prepared_scenarios.clear()
            prepared = self._prepared_scenarios[text] = Prepared(self._loaded, self._chosen, scenario_from(text))
        return prepared


def _rebuilt(sources: Any, options: Mapping[str, str], files: bool) -> Rules:
    return Rules(load_sources(sources, files), options)
