"""A game with and without a house rule."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from hulldown.analysis.bots.players import whole_number
from hulldown.analysis.simulation.batches import MOST_GAMES, Progress, play_out
from hulldown.analysis.simulation.series import Series, bot_names
from hulldown.analysis.simulation.simulation import Simulation, source_of
from hulldown.analysis.verdict.contrast import Contrast
from hulldown.documents.problems import RulesError, Span, either, error, refusal, suggest
from hulldown.documents.texts import Name, Text
from hulldown.kernel import tallies
from hulldown.language.model import Rule, Symbol
from hulldown.play.api import Game, Rules, configuration_of
from hulldown.play.configuration import Configuration
from hulldown.play.loading.loaded import load_sources

USUAL_GAMES = 5000  # 4,802 on each side bound a change in any share to 2 points: 1.96 * sqrt(2 * 0.5 * 0.5 / 4802)
_SAMPLE_TRIES = 10


def compare(
    before: Rules | None,
    after: Rules,
    scenario: Name | Text | None = None,
    games: int | None = None,
    bots: Sequence[str] = ("random", "greedy"),
    seed: int = 0,
    jobs: int | None = None,
    engine: str = "wasm",
    budget: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    sweep: str | None = None,
) -> Comparison:
    """Play `games` games of each set of rules with each kind of bot: by default, enough to measure to 2 points.

    With None for `before`, it is `after` without its last pack. `sweep` names an option, and repeats the comparison for
    each of its values; if the two sets of rules are the same, each other value is compared with the present one. The
    rest is as for `simulate`. Raises RulesError.
    """
    games = whole_number("the number of games", USUAL_GAMES if games is None else games, MOST_GAMES)
    before = before or _without_last_pack(after, sweep)
    plans = []
    for option, old_rules, new_rules in _settings(before, after, sweep):
        for bot in dict.fromkeys(bot_names(bots)):
            new = Series.of(new_rules, scenario, [bot], seed, engine, budget)
            try:
                old = Series.of(old_rules, scenario, [bot], seed, engine, budget)
            except RulesError as fault:
                message = (
                    "this scenario can be played only with the house rules, so there is nothing to compare it with"
                )
                hint = "use a scenario that suits both, or put what it needs in a pack that is on both sides (--with)"
                unfit = error("scenario-needs-pack", Span(new.scenario.file), message, hint)
                raise RulesError([unfit, *fault.problems]) from None
            present = _same_texts(before, after) and old.prepared.options == new.prepared.options
            if not (option and present and len(after.options[next(iter(option))]) > 1):
                plans.append((bot, option, replace(old, witnessed=True), replace(new, witnessed=True)))
    all_series = list(dict.fromkeys(series for plan in plans for series in plan[2:]))
    played = play_out(all_series, games, jobs, scheduler, progress, stop)
    done = {series: Simulation(series, tally, games) for series, tally in zip(all_series, played, strict=True)}
    return Comparison(before, after, [Contrast(bot, option, done[old], done[new]) for bot, option, old, new in plans])


def _same_texts(before: Rules, after: Rules) -> bool:
    return configuration_of(before).loaded.sources == configuration_of(after).loaded.sources


def _without_last_pack(after: Rules, sweep: str | None) -> Rules:
    whole = configuration_of(after)
    if len(whole.loaded.sources) == 1:
        if sweep:
            return after
        message = f"{after.name} is a whole game, so there is nothing to compare it with"
        raise refusal("nothing-to-compare", Span(), message, "name a pack of house rules, or an option to sweep")
    plain = Rules(Configuration(load_sources(whole.loaded.sources[:-1], True), {}))
    shared = {name: value for name, value in whole.chosen.items() if value in plain.options.get(name, ())}
    return plain.with_options(shared)


def _settings(before: Rules, after: Rules, sweep: str | None) -> list[tuple[dict[str, str], Rules, Rules]]:
    if sweep is None:
        return [({}, before, after)]
    if (name := sweep.strip().lower()) not in after.options:
        raise refusal("unknown-option", Span(), f"there is no option called {sweep}", suggest(name, after.options))
    shared = () if _same_texts(before, after) else before.options.get(name, ())
    return [
        (
            option := {name: value},
            before.with_options(option) if value in shared else before,
            after.with_options(option),
        )
        for value in after.options[name]
    ]


class Comparison:
    """Made by `compare`. `results` has one entry for each kind of bot, and each value of a swept option.

    An entry has `bots`, `option`, the simulations `before` and `after`, `first_player_change`, `real` and `verdict`.
    The comparison's own `before` and `after` are the two sets of rules, and it says whether it was `interrupted`.
    """

    def __init__(self, before: Rules, after: Rules, results: Sequence[Contrast]) -> None:
        self.before, self.after, self.results = before, after, list(results)
        self.interrupted = any(result.before.interrupted or result.after.interrupted for result in results)
        self._played = [result for result in results if result.played]

    def __repr__(self) -> str:
        return f"<Comparison of {self.before!r} and {self.after!r}>"

    @property
    def title(self) -> str:
        """Of the packs that make the difference, or else of the game."""
        old, new = (configuration_of(rules).loaded.merged.layers for rules in (self.before, self.after))
        added = [layer.title or layer.name for layer in new if all(layer.name != other.name for other in old)]
        return either(added, "and") if added else self.after.title

    @property
    def verdict(self) -> str:
        """One sentence on whether the balance has changed."""
        if not self._played:
            return "No games were played."
        if real := [result.label for result in self._played if result.real]:
            others = [result.label for result in self._played if not result.real]
            doubt = f", but not clearly with {either(others)}" if others else ""
            return f"The balance really changes with {', and with '.join(real)}{doubt}."
        changes = [entry.change for result in self._played for entry in result.balance.values()]
        most = 100 * max(max(-change.low, change.high) for change in changes)
        return f"No change in the balance was found; one of up to {most:.1f} points could have been missed."

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt the verdict, in plain words."""
        found = ["The run was stopped early. These are the results so far."] if self.interrupted else []
        for noun, deed, added in (
            ("rule", "never fired", self._added("rules")),
            ("action", "was never taken", self._added("procedures")),
        ):
            for name in dict.fromkeys(symbol.name for symbol in added):
                idle = [
                    result.label
                    for result in self._played
                    if name in (result.after.rules_never_fired if noun == "rule" else result.after.actions_never_taken)
                ]
                if idle:
                    found.append(f'The {noun} "{name}" {deed} with {either(idle)}, so those games do not test it.')
        if self._played and all(result.unmoved for result in self._played):
            found.append("The games went exactly the same way before and after.")
        for result in self._played:
            for when, simulation in (("before", result.before), ("after", result.after)):
                found += [f"With {result.label}, {when} the change, {warning}" for warning in simulation.warnings]
        return found + self._disagreements()

    def _added(self, what: str) -> list[Symbol]:
        old, new = (getattr(configuration_of(rules).loaded.ruleset, what) for rules in (self.before, self.after))
        known = {(symbol.name, symbol.at) for symbol in old}
        return [symbol for symbol in new if symbol.layer and (symbol.name, symbol.at) not in known]

    def _disagreements(self) -> list[str]:
        found = []
        for one, other in combinations(self._played, 2):
            for who, mine in one.balance.items() if one.option == other.option else ():
                theirs = other.balance[who]
                ways = [entry.change.direction() if entry.real else 0 for entry in (mine, theirs)]
                if ways[0] != ways[1] and (mine.change - theirs.change).direction():
                    found.append(
                        f"The bots disagree: wins for {who} move by {100 * mine.change.estimate:+.1f} points with "
                        f"{one.label}, but by {100 * theirs.change.estimate:+.1f} with {other.label}. The effect "
                        "depends on how well the game is played, so give more weight to the stronger bot."
                    )
                    break
        return found

    def sample_game(self) -> Game:
        """A game of the new rules between the last kind of bot, for `Game.replay` to step through.

        A few are tried, to find one in which a new rule fires.
        """
        played, _ = source_of(self.results[-1].after)
        cells = [tallies.MEASURE * rule.number for rule in self._added("rules") if isinstance(rule, Rule)]
        for step in range(_SAMPLE_TRIES):
            series = played.reseeded(step)
            tally, choices = series.record()
            if not cells or any(tally.cell(at, "RULE_TALLY") for at in cells):
                break
        return series.replay(choices)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.after.name,
            "title": self.title,
            "verdict": self.verdict,
            "warnings": self.warnings,
            "interrupted": self.interrupted,
            "results": [result.to_json() for result in self.results],
        }
