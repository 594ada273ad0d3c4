"""Two simulations side by side, and what their differences amount to in plain words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

from hulldown.analysis.simulation.estimates import Estimate, Z, share
from hulldown.analysis.simulation.simulation import Simulation, source_of
from hulldown.analysis.verdict import effects
from hulldown.analysis.verdict.findings import Finding
from hulldown.analysis.verdict.pairs import Outcome, Pairs, share_of
from hulldown.analysis.verdict.readings import choice_finding
from hulldown.analysis.verdict.restricted import Weighing
from hulldown.analysis.verdict.rolls import odds_findings
from hulldown.analysis.verdict.scrutiny import Scrutiny
from hulldown.documents.problems import either
from hulldown.kernel import tallies
from hulldown.play.engine.naming import spoken

FIRST_PLAYER = "first player wins"
SHARES = ("outcomes", "wins", "endings")  # the topics that are shares of the games; the rest are averages
_OUTCOMES: dict[str, Callable[[Outcome], bool]] = {
    FIRST_PLAYER: lambda game: game.first in game.winners,
    "another player wins": lambda game: bool(game.winners) and game.first not in game.winners,
    "drawn": lambda game: game.drawn,
    "unfinished": lambda game: not game.ending,
}
_SMALL = 0.03  # a change in wins that is known to be below this is called little or none


class Change(NamedTuple):
    """A rule, action or unit that one side of the comparison lacks has None there."""

    before: Estimate | None
    after: Estimate | None
    change: Estimate
    real: bool


@dataclass(frozen=True)
class Contrast:
    """The games of one kind of bot, before and after. `option` is the setting of a swept option, if there is one."""

    bots: str
    option: dict[str, str]
    before: Simulation
    after: Simulation
    pairs: Pairs
    weighings: tuple[Weighing, ...]
    scrutiny: Scrutiny

    @property
    def label(self) -> str:
        return " and ".join([f"{self.bots} bots", *(f"{name}={value}" for name, value in self.option.items())])

    @property
    def played(self) -> bool:
        return bool(self.before.games and self.after.games)

    @property
    def unmoved(self) -> bool:
        """Whether the same choices met the same dice, with the same results."""
        old, new = (
            (source_of(run)[1].cell(tallies.CHECKSUM), run.wins, run.endings) for run in (self.before, self.after)
        )
        return old == new

    @cached_property
    def findings(self) -> list[Finding]:
        """The most telling first."""
        if not self.played:
            return []
        pairs, bar = self.pairs, self.scrutiny.bar
        found = [
            *filter(None, (choice_finding(choice, self._taken(choice.name)) for choice in self.weighings)),
            *odds_findings(self.before, self.after, bar("odds")),
            *map(self._qualified, effects.Balance(pairs).findings(bar("balance"))),
            *effects.ending_findings(pairs, bar("ending")),
            *effects.length_findings(pairs, bar("length")),
            *effects.survival_findings(pairs, bar("survival")),
        ]
        return sorted(found, key=lambda finding: -finding.weight)

    def _qualified(self, shift: Finding) -> Finding:
        """A side does not gain by a rule just because its rival's bot has failed to see a good thing."""
        choice = next((each for each in self.weighings if each.overlooked), None)
        if not choice or shift.subject == effects.FIRST_SIDE:
            return shift
        sides = either([spoken(self.pairs.new.prepared.sides[seat - 1]) for seat in choice.overlooked], "and")
        doubt = f"That may be the bots' doing and not the rule's: as {sides}, they pass up \"{spoken(choice.name)}\"."
        return replace(shift, text=f"{shift.text} {doubt}", weight=shift.weight / 4)

    @property
    def choices(self) -> dict[str, dict[str, Any]]:
        return {choice.name: {"taken": self._taken(choice.name), **choice.to_json()} for choice in self.weighings}

    def _taken(self, name: str) -> float:
        return self.pairs.average(("actions", name)).after.estimate

    @cached_property
    def changes(self) -> dict[str, dict[str, Change]]:
        """Among many figures one would stand out by luck, so all but the headline must clear a higher bar."""
        before, after = self.before.figures, self.after.figures
        names = {topic: list(before[topic] | after[topic]) for topic in before}
        bar = NormalDist().inv_cdf(1 - 0.025 / sum(map(len, names.values())))
        changes: dict[str, dict[str, Change]] = {topic: {} for topic in names}
        for topic, found in changes.items():
            for name in names[topic]:
                old, new = (_figure(side, topic, name) for side in (self.before, self.after))
                change = self._paired(topic, name) or (new or Estimate(0, 0, 0)) - (old or Estimate(0, 0, 0))
                z = Z if (topic, name) == ("outcomes", FIRST_PLAYER) else bar
                enough = min(self.before.games, self.after.games) > 1
                found[name] = Change(old, new, change, enough and bool(change.direction(z)))
        return changes

    def _paired(self, topic: str, name: str) -> Estimate | None:
        """The change in a figure that is known game by game."""
        if topic in SHARES:
            sides = self.pairs.new.prepared.sides
            if topic == "wins" and sides != self.pairs.old.prepared.sides:
                return None
            tests: dict[str, Callable[[Outcome], bool]] = {
                "wins": lambda game: sides.index(name) + 1 in game.winners,
                "endings": lambda game: game.ending == name,
            }
            return share_of(self._outcomes, tests.get(topic) or _OUTCOMES[name]).change
        twin = any(f"{name} (2)" in run.figures[topic] for run in (self.before, self.after))
        return self.pairs.average((topic, name)).change if (topic, name) in self.pairs.joints and not twin else None

    @cached_property
    def _outcomes(self) -> list[tuple[Outcome, Outcome, int]]:
        return self.pairs.outcomes()

    @property
    def first_player_change(self) -> Estimate:
        return self.changes["outcomes"][FIRST_PLAYER].change

    @property
    def balance(self) -> dict[str, Change]:
        """By who wins."""
        return {"the first player": self.changes["outcomes"][FIRST_PLAYER], **self.changes["wins"]}

    @property
    def real(self) -> bool:
        """Whether the balance has changed by more than luck explains."""
        return any(change.real for change in self.balance.values())

    @property
    def verdict(self) -> str:
        if not self.played:
            return f"With {self.label}, no games were played."
        old, new, change, real = self.changes["outcomes"][FIRST_PLAYER]
        assert old and new
        figures = f"{new.estimate:.1%} of games, against {old.estimate:.1%} before ({points(change)})"
        if real:
            meaning = f"That is a real {'gain' if change.estimate > 0 else 'loss'} for the first player."
        elif max(-change.low, change.high) < _SMALL:
            meaning = "Any real change in that is small."
        else:
            meaning = "That could be luck; more games would tell."
        return " ".join([f"With {self.label}, the first player wins {figures}.", meaning, *self._other_changes()])

    def _other_changes(self) -> list[str]:
        watched = [(f"{side} wins", change, ".1%") for side, change in self.changes["wins"].items()]
        watched.append(("draws are", self.changes["outcomes"]["drawn"], ".1%"))
        watched += [(f'"{title}" ends', change, ".1%") for title, change in self.changes["endings"].items()]
        found = [
            f"{subject} {new.estimate:{form}} (was {old.estimate:{form}})"
            for subject, (old, new, _, real), form in watched
            if real and old and new
        ]
        old, new, _, real = self.changes["length"]["decisions"]
        if real and old and new:
            found.append(f"a game takes {new.estimate:.1f} decisions (was {old.estimate:.1f})")
        return [f"Other real changes: {either(found, 'and')}."] if found else []

    def to_json(self) -> dict[str, Any]:
        return {
            "bots": self.bots,
            "option": self.option,
            "label": self.label,
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "first_player_change": self.first_player_change.to_json(),
            "real": self.real,
            "verdict": self.verdict,
            "findings": [finding.to_json() for finding in self.findings],
            "choices": self.choices,
            "changes": {
                topic: {
                    name: {
                        "before": old and old.to_json(),
                        "after": new and new.to_json(),
                        "change": change.to_json(),
                        "real": real,
                    }
                    for name, (old, new, change, real) in changes.items()
                }
                for topic, changes in self.changes.items()
            },
        }


def _figure(simulation: Simulation, topic: str, name: str) -> Estimate | None:
    return simulation.figures[topic].get(name, share(0, simulation.games) if topic in SHARES else None)


def points(change: Estimate) -> str:
    estimate, low, high = (round(100 * part, 1) + 0.0 for part in (change.estimate, change.low, change.high))
    return f"{estimate:+.1f} points, 95% interval {low:+.1f} to {high:+.1f}"
