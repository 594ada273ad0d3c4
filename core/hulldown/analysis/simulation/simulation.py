"""Many games between bots, and what came of them."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hulldown.analysis.bots.learning import Progress, lessons_for
from hulldown.analysis.bots.players import whole_number
from hulldown.analysis.simulation.batches import MOST_GAMES, job_count, play_out
from hulldown.analysis.simulation.estimates import Estimate, mean, share
from hulldown.analysis.simulation.series import LONGEST_GAME, Series, Tally
from hulldown.documents.texts import Name, Text
from hulldown.kernel import tallies
from hulldown.language import meanings
from hulldown.language.effects import Effects
from hulldown.language.model import Procedure, Rule, Term, Value
from hulldown.play.api import Game, Rules


def simulate(
    rules: Rules,
    scenario: Name | Text | None = None,
    games: int = 1000,
    bots: Sequence[str] = ("random",),
    seed: int = 0,
    jobs: int | None = None,
    engine: str = "wasm",
    budget: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    *,
    learning: Progress | None = None,
    armies: Mapping[str, Name | Text] | None = None,
) -> Simulation:
    """Have bots play: one named for each side, or one for all. `armies` is as for `Rules.start`.

    The games do not depend on `engine` ("wasm" or "python"), on `jobs` (all cores by default), or on `scheduler`, the
    address of a Dask cluster. `progress(done, total)` is called in the caller's thread, and before that `learning`, in
    rounds, if `learner` must first learn the rules. Once `stop` is set, the games so far are returned. Raises
    RulesError for a faulty argument or scenario, and if a rule fails in play.
    """
    games = whole_number("the number of games", games, MOST_GAMES)
    series = Series.of(rules, scenario, bots, seed, engine, budget, armies)
    if series.learns:
        series = replace(series, lessons=lessons_for(series.prepared, None, job_count(jobs), learning, stop))
    (tally,) = play_out([series], games, jobs, scheduler, progress, stop)
    return Simulation(series, tally, games)


class Simulation:
    """What came of some games, made by `simulate`. A shared win counts for each winner.

    The counts are `games`, `wins` by side, `first_player_wins`, `draws`, `unfinished` (of which `dead_ends` stuck),
    `endings` by victory, and `decisions`. It also has `rules_never_fired`, `actions_never_taken`, `bots` by side,
    `engine`, `seed`, `seconds` of play, `learning_seconds` before it, and whether it was `interrupted`.

    `figures` holds every measure with its 95% interval, by topic and then by name. The topics `wins`, `outcomes` and
    `endings` are shares of the games. `length` (in decisions), `survivors`, `fielded`, `rules` (decisions at which each
    fired) and `actions` are averages for one game.
    """

    def __init__(self, series: Series, tally: Tally, wanted: int) -> None:
        self._series, self._tally = series, tally
        prepared, cell = series.prepared, tally.cell
        self._seats = seats = dict(enumerate(prepared.sides, 1))
        self.games = tally.games
        self.interrupted = self.games < wanted
        self.bots = dict(zip(prepared.sides, series.bots, strict=True))
        self.engine, self.seed, self.seconds = series.engine, series.seed, tally.seconds
        self.learning_seconds = series.lessons.seconds if series.lessons else 0.0
        self.decisions = cell(tallies.DECISIONS)
        self.wins = {side: cell(tallies.WINS + seat) for seat, side in seats.items()}
        self.first_player_wins = cell(tallies.FIRST_WINS)
        self.draws = cell(tallies.DRAWS)
        self.dead_ends = cell(tallies.DEAD_ENDS)
        self.unfinished = cell(tallies.CAPPED) + self.dead_ends
        endings = [(title, cell(n, "ENDING_TALLY")) for n, title in enumerate(prepared.layout.endings, 1)]
        self.endings = {title: games for title, games in endings if games}
        self.figures = self._figures()
        self.rules_never_fired = self._never("rules")
        self.actions_never_taken = self._never("actions")

    def __repr__(self) -> str:
        wins = ", ".join(f"{side} {count}" for side, count in self.wins.items())
        return f"<Simulation of {self.games} games: {wins}, drawn {self.draws}>"

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt the figures, in plain words."""
        found = []
        if self.dead_ends:
            found.append(f"{self.dead_ends:,} of the games stuck, because a side had to decide and had no choice.")
        if endless := self.unfinished - self.dead_ends:
            found.append(f"{endless:,} of the games had not ended after {LONGEST_GAME:,} decisions.")
        return found

    def sample_game(self) -> Game:
        """The first of the games, played again so that `Game.replay` can step through it.

        In a comparison that has fresh dice at each decision, it is another game between the same bots.
        """
        return self._series.replay(self._series.record()[1])

    def to_json(self) -> dict[str, Any]:
        series, cell = self._series, self._tally.cell
        by_first = {
            first: {
                "games": games,
                "wins": {
                    side: cell(tallies.WINS_BY_FIRST + tallies.SEATS * seat + n) for n, side in self._seats.items()
                },
            }
            for seat, first in self._seats.items()
            if (games := cell(tallies.WENT_FIRST + seat))
        }
        plain = ["games", "wins", "draws", "unfinished", "endings", "decisions", "seconds", "engine", "bots", "seed"]
        plain += ["first_player_wins", "dead_ends", "interrupted", "rules_never_fired", "actions_never_taken"]
        return {
            "game": series.rules.name,
            "packs": list(series.rules.packs),
            "scenario": Path(series.scenario.file).stem or None,
            "options": dict(series.prepared.options),
            **{name: getattr(self, name) for name in plain},
            "learning_seconds": self.learning_seconds,
            "budget": series.budget,
            "by_first": by_first,
            "lengths": [
                {"from": tallies.shortest_in_bin(n), "to": tallies.shortest_in_bin(n + 1) - 1, "games": games}
                for n in range(tallies.LENGTH_BINS)
                if (games := cell(tallies.LENGTHS + n))
            ],
            "figures": {
                topic: {name: figure.to_json() for name, figure in figures.items()}
                for topic, figures in self.figures.items()
            },
            "checksum": f"{cell(tallies.CHECKSUM):x}",
            "warnings": self.warnings,
        }

    def _figures(self) -> dict[str, dict[str, Estimate]]:
        prepared, games, cell = self._series.prepared, self.games, self._tally.cell
        outcomes = {
            "first player wins": self.first_player_wins,
            "another player wins": games - self.first_player_wins - self.draws - self.unfinished,
            "drawn": self.draws,
            "unfinished": self.unfinished,
        }
        kinds, offers = prepared.ruleset.kinds, prepared.layout.offers
        classes = [
            (f"{side} {kind.key}", at)
            for seat, side in self._seats.items()
            for kind in kinds
            if cell(tallies.MEASURE * (at := seat * (len(kinds) + 1) + kind.number), "FIELDED_TALLY")
        ]
        actions = [(offer.name, number) for number, offer in enumerate(offers)]
        if cell(tallies.MEASURE * len(offers), "OFFER_TALLY"):
            actions.append(("decline", len(offers)))
        advice = _rules_for_bots(prepared.runtime.effects)
        rules = [(rule.name, rule.number) for rule in prepared.ruleset.rules if not rule.removed and rule not in advice]
        return {
            "outcomes": {name: share(count, games) for name, count in outcomes.items()},
            "wins": {side: share(count, games) for side, count in self.wins.items()},
            "endings": {title: share(count, games) for title, count in self.endings.items()},
            "length": {"decisions": mean(self.decisions, cell(tallies.DECISION_SQUARES), games)},
            "fielded": self._means("FIELDED_TALLY", classes),
            "survivors": self._means("SURVIVOR_TALLY", classes),
            "rules": self._means("RULE_TALLY", rules),
            "actions": self._means("OFFER_TALLY", actions),
        }

    def _means(self, array: str, names: Iterable[tuple[str, int]]) -> dict[str, Estimate]:
        """Things that share a name are told apart by a number, if more than one of them came up."""
        found: dict[str, Estimate] = {}
        for name, number in names:
            at = tallies.MEASURE * number
            total, squares = self._tally.cell(at + tallies.SUM, array), self._tally.cell(at + tallies.SQUARES, array)
            label, repeat = name, 1
            while label in found and found[label].estimate:
                repeat += 1
                label = f"{name} ({repeat})"
            if total or label == name:
                found[label] = mean(total, squares, self.games)
        return found

    def _never(self, topic: str) -> list[str]:
        return [name for name, figure in self.figures[topic].items() if not figure.estimate]


def source_of(simulation: Simulation) -> tuple[Series, Tally]:
    """What was played, and the raw counts."""
    return simulation._series, simulation._tally


def _rules_for_bots(effects: Effects) -> set[Rule]:
    """Those that change only the score. They never fire in play, so the census leaves them out."""
    ruleset = effects.ruleset

    def bearing_on(hosts: Sequence[Value | Procedure], *more: Term) -> set[Rule]:
        terms = [*more, *(term for host in hosts for term in host.terms())]
        read = {item for term in terms for item in effects.reads(term) if isinstance(item, Rule)}
        return read | {clause.rule for host in hosts for clause in host.clauses}

    watched = [term for _, term in ruleset.victories]
    watched += [term for track in ruleset.tracks for term in (track.start, *track.bounds)]
    scores = [value for value in ruleset.values if meanings.SCORE.fits(value)]
    return bearing_on(scores) - bearing_on(ruleset.procedures, *watched)
