"""Is a new choice a real decision? Each seat in turn has it alone, and uses it in several manners.

This is restricted play, after Jaffe and others (AIIDE 2012). A *deal* is one game for each seat, all on the same dice.
If nobody had the choice, the seats' shares of a deal would add up to exactly one win. Whatever is over is their gain.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil, sqrt
from typing import Any, Literal

from hulldown.analysis.simulation.estimates import Estimate, Z, paired, share
from hulldown.analysis.simulation.series import Series, Tally, Trial
from hulldown.analysis.verdict.findings import raised
from hulldown.analysis.verdict.pairs import Outcome
from hulldown.kernel import tallies
from hulldown.language import ops
from hulldown.play.prepared import Prepared

Reading = Literal["always", "sometimes", "never", "unknown"]

SLIGHT = 0.05  # a choice that is known to gain less than this, and is not known to gain at all, does not pay
NEARLY = 0.7  # of the best gain: if taking every chance earns this much, there is little to decide
_FEWEST_CHANCES = 20  # games in which a choice came up, before it is said not to pay
_MANNERS = {tallies.JUDGED: "judged", tallies.EAGER: "eager", tallies.SPARING: "sparing", tallies.CAREFUL: "careful"}
_NOTHING_KNOWN = Estimate(0.0, -1.0, 1.0)


@dataclass(frozen=True)
class Weighing:
    """What restricted play made of a choice. `gains` are by manner, and `gain` is that of the `best`.

    `came_up` is the share of games in which a side that can have the choice did have it. In an even `duel`, each of two
    rivals can. A `compulsory` choice cannot be passed up, so what is weighed is making it with care. The rules that
    `fired` are those of the games in which it was taken at every chance. `overlooked` has the seats whose bots mostly
    pass up a choice that is always right, when another seat's bot takes it.
    """

    name: str
    reading: Reading
    gain: Estimate
    pays: bool = False
    best: int = tallies.JUDGED
    gains: dict[int, Estimate] = field(default_factory=dict)
    games: int = 0
    came_up: float = 0.0
    duel: bool = False
    compulsory: bool = False
    fired: frozenset[str] = frozenset()
    overlooked: tuple[int, ...] = ()

    def to_json(self) -> dict[str, Any]:
        manners = {_MANNERS[manner]: gain.to_json() for manner, gain in self.gains.items()}
        return {"gain": self.gain.to_json(), "reading": self.reading, "manners": manners, "games": self.games}


@dataclass
class Deals:
    """The games of one manner: what the seats won between them in each deal, and in how many each took the choice.

    A deal with an unfinished game has None, and counts as no gain: to stall for ever is not to earn a draw.
    """

    series: Series
    won: list[float | None] = field(default_factory=list)
    takers: Counter[int] = field(default_factory=Counter)
    fired: set[str] = field(default_factory=set)

    def add(self, tally: Tally) -> None:
        prepared = self.series.prepared
        sides, teams = prepared.layout.sides, prepared.layout.teams
        cells, taken = tally.column(tallies.ROW_OUTCOME), tally.column(tallies.ROW_TAKEN)
        outcomes = {cell: Outcome.of(cell, prepared) for cell in set(cells)}
        for start in range(0, len(cells), sides):
            deal = [outcomes[cell] for cell in cells[start : start + sides]]
            won = sum(game.worth(seat, teams) for seat, game in enumerate(deal, 1))
            self.won.append(won if all(game.ending for game in deal) else None)
        rules = prepared.ruleset.rules
        self.fired.update(rule.name for rule in rules if tally.cell(tallies.MEASURE * rule.number, "RULE_TALLY"))
        self.takers.update(game % sides for game, times in enumerate(taken) if times)


class Restriction:
    """The trial of one choice, as its games come in."""

    def __init__(self, name: str, series: Series, offers: Sequence[int], compulsory: bool) -> None:
        self.name, self.compulsory = name, compulsory
        self.sides, self._teams = series.prepared.layout.sides, series.prepared.layout.teams
        self._manners = [tallies.CAREFUL] if compulsory else [tallies.EAGER, tallies.JUDGED, tallies.SPARING]
        # Without rivals, or among uneven teams, what the seats win between them is not fixed, and must be played for.
        control = [tallies.DENIED] if self._teams == 1 or self.sides % self._teams else []
        self.deals = {
            manner: Deals(replace(series, in_step=True, trial=Trial(tuple(offers), manner)))
            for manner in (*self._manners, *control)
        }

    @property
    def _scout(self) -> Deals:
        """The manner that misses no chance, and so shows when the choice comes up."""
        return self.deals[self._manners[0]]

    def weigh(self, z: float) -> Weighing:
        """It pays if some manner's gain is `z` standard errors above nought, with allowance for trying several."""
        games = self.sides * sum(len(deals.won) for deals in self.deals.values())
        seats, chances, deals = len(self._scout.takers), self._scout.takers.total(), len(self._scout.won)
        if not chances:
            most = share(0, deals).high
            return Weighing(self.name, "unknown", Estimate(0.0, -most, most), games=games, compulsory=self.compulsory)
        samples = {manner: self._samples(manner) for manner in self._manners}
        measured = {manner: self._gain(manner, values) for manner, values in samples.items()}
        gains = {manner: gain for manner, (gain, _) in measured.items()}
        best = max(gains, key=lambda manner: gains[manner].estimate)
        # The best of several looks better than it is, so the interval holds for them all at once.
        stretch = raised(Z, len(gains)) / Z
        low = max(-1.0, *(gain.estimate - stretch * (gain.estimate - gain.low) for gain in gains.values()))
        high = max(gain.high for gain in gains.values())
        fair = min(_crossed(samples), gains[best].estimate)
        gain = Estimate(min(max(fair, low), high), low, high)
        pays = low > 0 and any(errors > raised(z, len(gains)) for _, errors in measured.values())
        came_up = chances / (seats * deals)
        reading: Reading = "unknown"
        if pays:
            reading = "sometimes" if self.compulsory else _how_often(samples[tallies.EAGER], samples[best], gains)
        elif low <= 0 and chances >= _FEWEST_CHANCES:
            harmful = not self.compulsory and gains[tallies.EAGER].high < -SLIGHT and gains[tallies.SPARING].high < 0
            reading = "never" if high < (2 * SLIGHT if harmful else SLIGHT * sqrt(came_up)) else "unknown"
        duel = seats == self.sides == self._teams == 2
        fired = frozenset(self._scout.fired)
        overlooked = self._overlooked() if reading == "always" else ()
        return Weighing(
            self.name, reading, gain, pays, best, gains, games, came_up, duel, self.compulsory, fired, overlooked
        )

    def _overlooked(self) -> tuple[int, ...]:
        judged = self.deals[tallies.JUDGED]
        uptake = {
            seat + 1: (share(judged.takers[seat], len(judged.won)), chances / len(self._scout.won))
            for seat, chances in sorted(self._scout.takers.items())
        }
        most = max(taken.low / offered for taken, offered in uptake.values())
        return tuple(seat for seat, (taken, offered) in uptake.items() if taken.high / offered < most / 2)

    def wanted(self, weighing: Weighing, aim: float, least: int) -> dict[int, int]:
        """Deals for each manner, to measure the gain to within `aim`. One that lags far behind the best needs few."""
        aim *= 0.8 if weighing.reading == "unknown" else 0.9
        wanted = {self._manners[0]: least}
        for manner, gain in weighing.gains.items():
            allowed = aim + weighing.gains[weighing.best].estimate - gain.estimate
            played = len(self.deals[manner].won)
            wanted[manner] = max(least, min(ceil(played * (gain.margin / allowed) ** 2), 2 * played))
        if not weighing.gains:
            wanted[self._manners[0]] = max(least, ceil(Z * Z / aim))
        if tallies.DENIED in self.deals:
            wanted[tallies.DENIED] = max(wanted.values())
        return wanted

    def _samples(self, manner: int) -> list[float]:
        """The gain in each deal. A seat that never has the choice plays as if nobody had it, and adds nothing."""
        seats, won = len(self._scout.takers), self.deals[manner].won
        control = self.deals.get(tallies.DENIED)
        pairs = zip(won, control.won if control else [self.sides / self._teams] * len(won), strict=False)
        return [0.0 if mine is None or usual is None else (mine - usual) / seats for mine, usual in pairs]

    def _gain(self, manner: int, samples: Sequence[float]) -> tuple[Estimate, float]:
        if not samples:
            return _NOTHING_KNOWN, 0.0
        seats, deals = len(self._scout.takers), self.deals[manner]
        gain, z = paired(Counter(samples).items(), 1 / seats)
        # It cannot turn more games than it is taken in.
        used = share(min(deals.takers.total(), seats * len(deals.won)), seats * len(deals.won))
        estimate = min(max(gain.estimate, -used.estimate), used.estimate) + 0.0
        low, high = min(max(gain.low, -used.high), estimate), max(min(gain.high, used.high), estimate)
        return Estimate(estimate, low, high), z


def _crossed(samples: dict[int, list[float]]) -> float:
    """The manner that surely does best in the odd deals is measured in the even ones, and the other way round."""
    halves = [
        [paired(Counter(each[n::2]).items(), 0.5)[0] for n in (0, 1)] for each in samples.values() if len(each) > 1
    ]
    if not halves:
        return 0.0
    return sum(max(halves, key=lambda half: half[n].low)[1 - n].estimate for n in (0, 1)) / 2


def _how_often(eager: Sequence[float], best: Sequence[float], gains: dict[int, Estimate]) -> Reading:
    """Of a choice that pays."""

    def short_of(part: float) -> Estimate:
        return paired(Counter(part * most - keen for most, keen in zip(best, eager, strict=False)).items(), 0.5)[0]

    keen, top = gains[tallies.EAGER], max(gain.estimate for gain in gains.values())
    worse = short_of(1.0).low > 0
    if keen.low > 0 and keen.estimate >= NEARLY * top:
        return "always"
    if worse or keen.high < NEARLY * top:
        return "sometimes"
    return "unknown"


def restrictions(old: Series, new: Series) -> list[Restriction]:
    """One for each name of an action or choice that only the new rules have."""
    known, prepared = {offer.name for offer in old.prepared.layout.offers}, new.prepared
    added: dict[str, list[int]] = {}
    for number, offer in enumerate(prepared.layout.offers):
        if offer.layer and offer.name not in known:
            added.setdefault(offer.name, []).append(number)
    return [Restriction(name, new, offers, _is_compulsory(name, prepared)) for name, offers in added.items()]


def _is_compulsory(name: str, prepared: Prepared) -> bool:
    """Whether it is all that a side may do, wherever it is offered."""
    menus = [term.data for term in prepared.runtime.effects.all_terms() if term.op is ops.CHOOSE]
    menus.append((prepared.runtime.effects.actions, False))
    named = [({offer.name for offer in offers if not offer.removed}, may_decline) for offers, may_decline in menus]
    return all(names == {name} and not may_decline for names, may_decline in named if name in names)
