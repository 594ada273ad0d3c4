"""`Rules` and `Game`, the public faces of a `Configuration` and a `Playthrough`.

They share a module because each hands out the other. The rest of the core looks behind them with `configuration_of`
and `playthrough_of`.
"""

from __future__ import annotations

import copy
import json
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from hulldown.documents.files import write_atomically
from hulldown.documents.problems import Problem, RulesError, Span, either, refusal, suggest
from hulldown.documents.texts import Name, Text, read
from hulldown.play.choices import Choice
from hulldown.play.configuration import Configuration, first_layers
from hulldown.play.events.event import Event
from hulldown.play.idle import stranded_lists, without_units
from hulldown.play.loading.gathering import gather
from hulldown.play.loading.index import Entry, index_of
from hulldown.play.loading.loaded import load_sources
from hulldown.play.match import Match
from hulldown.play.moments import Turn
from hulldown.play.odds.outcomes import Odds, work_out
from hulldown.play.playthrough import Playthrough
from hulldown.play.plugins.catalogue import discover
from hulldown.play.plugins.hookspecs import Drawing
from hulldown.play.refusals import IllegalChoice, Refusal
from hulldown.play.scenarios.armies import refuse_empty_lists
from hulldown.play.scenarios.scenario import scenario_from


def load(
    rules: Name | Text, *packs: Name | Text, options: Mapping[str, object] | None = None, files: bool = True
) -> Rules:
    """Load a game, and lay packs of house rules over it in order.

    `rules` is an installed game, a rule file or an export; a pack in its place brings in the game that it names. A pack
    is a path or a shipped name. Raises RulesError with all the problems that can be found.

    With `files=False`, as a server needs, no name is ever taken for a path, here or in `Rules.start`.
    """
    return Rules(Configuration(load_sources(gather(rules, packs, files), files), options or {}))


def resume(save: Name | Text, files: bool = True) -> Game:
    """Open a saved game. Raises RulesError if it is damaged, of a newer format, or needs a plugin that is missing.

    If its history no longer leads to the position that it holds, the game goes on from that position and says so in
    `notices`. `files` is as for `load`.
    """
    from hulldown.play.saves.games import reopen

    configuration, playthrough, notices = reopen(save, files)
    return Game(Rules(configuration), playthrough, notices)


class Rules:
    """A checked game with its packs and options, made by `load`. It never changes, and can be pickled."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration, self._loaded = configuration, configuration.loaded

    def __repr__(self) -> str:
        return f"<Rules {' + '.join((self.name, *self.packs))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._loaded.sources, self._configuration.chosen, self._loaded.files)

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
        """How things are shown, by a unit's `symbol` or the game's plugin. A type falls back on its ancestors'."""
        from hulldown.language.check.pieces import lineage

        drawing = discover().drawing(self.name)
        for kind in (kind for kind in self._loaded.ruleset.kinds if kind.symbol):
            colour = next((drawing[other.name].colour for other in lineage(kind) if other.name in drawing), "")
            drawing[kind.key] = Drawing(kind.symbol, colour)
        for kind in self._loaded.ruleset.kinds:
            if inherited := next((drawing[other.name] for other in lineage(kind) if other.name in drawing), None):
                drawing.setdefault(kind.key, inherited)
        return drawing

    @property
    def labels(self) -> dict[str, str]:
        """The words that players are to read for a name, where a `call` line gives any."""
        return dict(self._loaded.ruleset.labels)

    def index(self) -> list[Entry]:
        """Everything that has a name, and so everything that a house rule can attach to."""
        return index_of(self._loaded.ruleset)

    def with_options(self, options: Mapping[str, object]) -> Rules:
        """The same rules with further options chosen. Raises RulesError."""
        return Rules(Configuration(self._loaded, {**self._configuration.chosen, **options}))

    def without_packs(self) -> Rules:
        """The game alone, with those of the chosen options that it has. An export keeps the packs that are in it."""
        return Rules(first_layers(self._loaded, 1, self._configuration.chosen))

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
        prepared = self._configuration.prepared(scenario)
        if not prepared.scenario.campaign:  # a campaign's lists were accepted when it began
            refuse_empty_lists(prepared.scenario, prepared.layout)
        playthrough = Playthrough.begin(prepared, seed, dice == "manual", self._match(match) if match else None)
        notice = without_units(playthrough)
        return Game(self, playthrough, (notice,) if notice else tuple(stranded_lists(playthrough)))

    def export(self) -> dict[str, Any]:
        """The merged rules, ready for JSON and valid against the ruleset schema. `load` takes them back."""
        from hulldown.play.loading.exports import write_export

        scenarios = {name: read(file) for name, file in self._loaded.scenarios.items()}
        armies = {name: read(file) for name, file in self._loaded.armies.items()}
        for text in scenarios.values():
            with suppress(RulesError):  # a faulty scenario is exported as it is, and reported when it is played
                if lists := "army" in text.text.lower() and self._loaded.lists_for(text):
                    armies |= {name.value: lists[side.value.lower()] for side, name in scenario_from(text).armies}
        if scenarios and not self._loaded.bare_scenario(None).text:  # an export begins with its first
            scenarios = {"none": Text("", f"game: {json.dumps(self.name)}\n")} | scenarios
        data = write_export(self._loaded.merged, self._configuration.chosen, scenarios, armies)
        return data | ({"functions": versions} if (versions := self._loaded.function_versions) else {})

    def _match(self, name: str) -> Match:
        matches = {match.key: match for match in self._loaded.ruleset.matches if not match.removed}
        if not (found := matches.get(name.lower())):
            raise refusal("unknown-match", Span(), f"{self.name} has no match called {name}", suggest(name, matches))
        return Match(found.key, found.wins, found.first)


class Game:
    """A game in progress, made by `Rules.start` or `hulldown.resume`.

    It keeps its `rules` and its `seed`. `notices` are the problems, if any, of how it began or of its save.

    Any method may raise RulesError if a rule fails, as by dividing by zero; the game is then as it was. A game serves
    one thread at a time, and different games may be used from different threads.
    """

    def __init__(self, rules: Rules, playthrough: Playthrough, notices: tuple[Problem, ...] = ()) -> None:
        self.rules, self.seed, self.notices = rules, playthrough.seed, notices
        self._playthrough = playthrough

    def __repr__(self) -> str:
        standing = self._playthrough.result if self.over else f"{either(self.to_act, 'and')} to act"
        return f"<Game of {self.rules.name}: {standing}>"

    # Where things stand

    @property
    def sides(self) -> tuple[str, ...]:
        return self._playthrough.sides

    @property
    def to_act(self) -> tuple[str, ...]:
        """The sides that must decide or roll now; several in a secret step, and none once the game is over."""
        return self._playthrough.to_act

    @property
    def over(self) -> bool:
        return self._playthrough.over

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty for a draw, and while the game goes on."""
        return self._playthrough.winners

    @property
    def ending(self) -> str | None:
        """The title of the victory that ended the game."""
        return self._playthrough.ending

    @property
    def options(self) -> dict[str, str]:
        """Every option as it is in this game, the scenario's included."""
        return dict(self._playthrough.prepared.options)

    @property
    def limits(self) -> dict[str, int]:
        """For fixed-size arrays: the most `choices` ever listed at once, `faces` of a die or a draw, and `units`."""
        runtime = self._playthrough.prepared.runtime
        return {
            "choices": runtime.constants["MOST_CHOICES"],
            "faces": runtime.layout.faces,
            "units": runtime.layout.units,
        }

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every choice so far, secret ones included."""
        return self._playthrough.history

    @property
    def match(self) -> Match | None:
        """The match that this game is part of, with this game's result once it has one."""
        match = self._playthrough.match
        return match.after(self.winners) if match and self.over else match

    def view(self, side: str | None = None) -> dict[str, Any]:
        """What a side can see, or an onlooker, ready for JSON. Raises ValueError for an unknown side.

        Each of its `sides` has a `result`, if the rules declare that. While the side is typing in several dice, `throw`
        has how many `dice` there are, and the `faces` so far.
        """
        return self._playthrough.view(side)

    def preview(self, side: str) -> list[dict[str, Any]]:
        """Where a side's planned moves lead, by the rules' `preview` and `preview_bearings`; empty if they have none.

        Each stop has `at`, and `facing` in degrees clockwise from north, or None.
        """
        return self._playthrough.preview(side)

    def log(self, side: str | None = None) -> list[Event]:
        """The events so far that a side can see, or an onlooker.

        What happens in a secret step stays in its own side's log. At its end, a `reveal` event is followed by the
        changes that have come into view.
        """
        return list(self._playthrough.log(side))

    # Choosing

    def choices(self, side: str | None = None) -> list[Choice]:
        """For the first side to act, or for another; empty if it has nothing to decide.

        Where a group of many units is to be picked, only some groups are listed, but any legal one is accepted.
        """
        decisions = self._playthrough.decisions(side)
        return [decisions[0].choice(cells) for cells in decisions[0].listed()] if decisions else []

    def why_not(self, choice: Choice | str, side: str | None = None) -> Refusal | None:
        """None if `play` would accept the choice."""
        try:
            self._playthrough.accept(choice, side)
        except IllegalChoice as fault:
            return fault.refusal
        return None

    def odds(self, choice: Choice | str, side: str | None = None, of: str | None = None) -> Odds:
        """What a choice may lead to by the end of its action. Raises IllegalChoice.

        `of` is any number in the rule language, such as `b1's damage`. Raises RulesError if it cannot be read.
        """
        return work_out(*self._playthrough.accept(choice, side), of)

    def play(self, choice: Choice | str, side: str | None = None) -> list[Event]:
        """Make a choice, and run on to the next decision. Returns what the chooser sees happen.

        Without `side`, a text is played for the first side that can. Raises IllegalChoice, leaving the game as it was.
        """
        decision, cells = self._playthrough.accept(choice, side)
        self._playthrough = after = self._playthrough.after(decision, cells)
        return list(after.now.told_to(after.side_number(decision.side)))

    def undo(self) -> None:
        """Take back the last choice. The dice go back too, and will fall the same. Raises IndexError if none."""
        if not (before := self._playthrough.now.before):
            raise IndexError("there is nothing to undo")
        self._playthrough = self._playthrough.at(before)

    def copy(self) -> Game:
        """An independent game, which will roll the same dice."""
        return copy.copy(self)

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game and all its rules to a file, wholly or not at all. Raises RulesError if that fails."""
        write_atomically(Path(path), self.saved())

    def saved(self) -> str:
        """The text of a save, which `resume` takes back as a `Text`."""
        from hulldown.play.saves.games import save_text

        return save_text(configuration_of(self.rules), self._playthrough)

    def replay(self) -> list[Game]:
        """The game as it stood at its start and after each choice, as far back as `undo` goes."""
        whole = self._playthrough
        return [Game(self.rules, whole.at(moment), self.notices) for moment in whole.moments()]

    def next_game(self) -> Game:
        """The next game of the match. Raises ValueError unless this one is over and the match is not."""
        if not (self.over and self.match) or self.match.over:
            raise ValueError("there is a next game only when a game of an unfinished match is over")
        last = self._playthrough
        return Game(self.rules, Playthrough.begin(last.prepared, last.seed + 1, last.manual, self.match))


def configuration_of(rules: Rules) -> Configuration:
    return rules._configuration


def playthrough_of(game: Game) -> Playthrough:
    return game._playthrough


def _rebuilt(sources: Any, options: Mapping[str, str], files: bool) -> Rules:
    return Rules(Configuration(load_sources(sources, files), options))
