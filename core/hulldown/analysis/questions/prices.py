"""How many units of one type are worth one of another, and so which are cheap or dear for their points."""

from __future__ import annotations

import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from hulldown.analysis.bots.learning import Progress
from hulldown.analysis.bots.players import whole_number
from hulldown.analysis.questions.bench import Bench, Bout, Terms
from hulldown.analysis.questions.forces import MOST_UNITS, Forces
from hulldown.analysis.questions.ground import cost_in, cost_probes, fielded_type, fielded_types, types_named
from hulldown.analysis.questions.search import Search
from hulldown.analysis.simulation.batches import MOST_GAMES
from hulldown.analysis.simulation.estimates import Estimate
from hulldown.analysis.simulation.variants import alone, key_of
from hulldown.documents.problems import Span, either, refusal
from hulldown.documents.texts import Name, Text
from hulldown.language.model import Kind
from hulldown.play.api import Rules, configuration_of

_FORCES = 4, 24  # the least and the most that the larger force comes to, unless that is given
_MARGIN = 0.05
_LEEWAY = 0.1  # a cost that is out by less than this part is right enough


def price(
    rules: Rules,
    types: str | Sequence[str] = (),
    against: str | None = None,
    scenario: Name | Text | None = None,
    *,
    most: int | None = None,
    armies: Mapping[str, Name | Text] | None = None,
    games: int = 2000,
    seconds: float | None = None,
    bots: Sequence[str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    engine: str = "wasm",
    budget: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    learning: Progress | None = None,
    stop: threading.Event | None = None,
) -> Prices:
    """Find how many units of the type `against` are worth one of each of the `types`, or of every other type.

    A force of one type fights a force of the other in the scenario, from either side in turn. Without `against`, it
    is the type that the scenario has most of. No force has more than `most` units, or else than the scenario's largest,
    from 4 to 24. `games` is the most to spend on each type. The rest is as for `fair`. Raises RulesError.
    """
    games = whole_number("the number of games", games, MOST_GAMES)
    terms = Terms(scenario, armies, bots, seed, jobs, engine, budget, scheduler, seconds, stop, progress, learning)
    usual, configuration = terms.series(rules), configuration_of(rules)
    ruleset, sides = configuration.loaded.ruleset, usual.prepared.sides
    if len(fielded_types(ruleset)) < 2 or len(sides) != 2:
        lack = "two types of unit" if len(sides) == 2 else "exactly two sides"
        raise refusal("no-prices", Span(), f"a price needs {lack}, which this game has not", "ask what is fair instead")
    forces = Forces(usual)
    names = [key_of(unit.type.value) for unit in forces.units]
    yardstick = fielded_type(ruleset, against or max(names, key=names.count))
    kinds = types_named(ruleset, [types] if isinstance(types, str) else types)
    if kinds == [yardstick] and not against:
        others = [name for name in names if name != yardstick.key] or [it.key for it in fielded_types(ruleset)]
        yardstick = fielded_type(ruleset, max(others, key=lambda name: (name != kinds[0].key, others.count(name))))
    if not (kinds := [kind for kind in kinds if kind is not yardstick]):
        message = f"one {yardstick.key} is worth one {yardstick.key}"
        raise refusal("bad-value", Span(), message, "name two different types")

    largest = min(max(_FORCES[0], *(len(forces.of(side)) for side in sides)), _FORCES[1])
    odds = _odds(largest if most is None else whole_number("the size of a force", most, MOST_UNITS))
    ratios, room = [other / own for own, other in odds], max(map(sum, odds))

    def bouts(kind: Kind, index: int) -> list[Bout]:
        own, other = odds[index]
        turns = ((sides[0], sides[1], 1), (sides[1], sides[0], 2))
        return [(forces.with_only([(a, kind, own), (b, yardstick, other)], room), seat) for a, b, seat in turns]

    def cost(kind: Kind) -> Fraction | None:
        return cost_in(alone(configuration, kind, cost_probes(ruleset)), 1)

    bouts(kinds[0], 0)  # any fault comes before the learning
    bench, rows = Bench(terms, usual, games * len(kinds)), []
    bench.learn()
    bouts(kinds[0], 0)[0][0].prepare()  # or the first type's time would go on compiling
    for done, kind in enumerate(kinds):
        search = Search(ratios, len(ratios), games, _MARGIN)
        bench.see_through(search, cache(lambda index, kind=kind: bouts(kind, index)), 1 / (len(kinds) - done))
        rows.append(_row(kind.key, search, odds, cost(kind), cost(yardstick)))
    return Prices(bench, yardstick.key, cost(yardstick), odds[0][0], rows)


def _odds(most: int) -> list[tuple[int, int]]:
    """So many of a type against so many of the yardstick, from the least worth to the most. Three make a fight."""
    rising = [(min(3, most), min(3, most))]
    for own in (3, 2, 1):
        rising += [(own, other) for other in range(own, most + 1) if other / own > rising[-1][1] / rising[-1][0]]
    return [*((other, own) for own, other in rising[:0:-1]), *rising]


def _row(
    name: str, search: Search, odds: Sequence[tuple[int, int]], cost: Fraction | None, unit: Fraction | None
) -> Prices.Row:
    worth, records = search.crossing(), search.records
    ends = [records[end].side if end in records else 0 for end in (0, len(odds) - 1)]
    beyond = None if worth else {(1, 1): "more", (-1, -1): "less"}.get((ends[0], ends[1]))
    points = Estimate(*(it * float(unit) for it in asdict(worth).values())) if worth and unit else None
    reading = None
    if cost is not None and unit:
        bounds = {"more": (float(odds[0][0]), math.inf), "less": (0.0, 1 / odds[0][0]), None: (0.0, math.inf)}
        low, high = (worth.low, worth.high) if worth else bounds[beyond]
        asked, likely = float(cost / unit), worth.estimate if worth else low or high
        if asked < low and asked < likely * (1 - _LEEWAY):
            reading = "cheap"
        elif asked > high and asked > likely * (1 + _LEEWAY):
            reading = "dear"
        else:
            reading = "right" if worth and high - low < asked else "unknown"
    tried = [(*odds[index], records[index].share) for index in search.tried]
    return Prices.Row(name, worth, beyond, None if cost is None else float(cost), points, reading, search.played, tried)


class Prices:
    """Made by `price`. It has a row for each type, held `against` one that has this `cost`, if there are costs.

    No force had more units than `most`. `summary` is the answer in sentences, and `warnings` are reasons to doubt it.
    """

    @dataclass(frozen=True)
    class Row:
        """One of this `type` is `worth` so many of the other, or in their `points` so much, with 95% intervals.

        Both are None if the games did not say; if even `most` to 1 was not enough, its worth is `beyond` that: `more`
        or `less`. Where there are costs, the `reading` is `cheap`, `dear`, `right` or `unknown`. `tried` has the size
        of each force, and this type's share of the decided games.
        """

        type: str
        worth: Estimate | None
        beyond: str | None
        cost: float | None
        points: Estimate | None
        reading: str | None
        games: int
        tried: Sequence[tuple[int, int, Estimate]]

        def to_json(self) -> dict[str, Any]:
            tried = [{"own": own, "against": other, "share": share.to_json()} for own, other, share in self.tried]
            return asdict(self) | {"tried": tried}

    def __init__(self, bench: Bench, against: str, cost: Fraction | None, most: int, rows: list[Row]) -> None:
        self._bench, self.against, self.most, self.rows = bench, against, most, rows
        self.cost = None if cost is None else float(cost)
        self.warnings = bench.warnings

    def __repr__(self) -> str:
        return f"<Prices of {len(self.rows)} types, against {self.against}>"

    @property
    def summary(self) -> list[str]:
        told = [self._worth(row) for row in self.rows if len(self.rows) <= 3]
        if not self.cost:
            return told or [f"Each type's worth is given in units of {self.against}."]
        told.append(f"Points take {self.against} to be right at {self.cost:g}.")
        for reading, words in (("cheap", "Cheap for its points"), ("dear", "Dear for its points"), ("right", "Right")):
            if names := [row.type for row in self.rows if row.reading == reading]:
                told.append(f"{words.replace('its', 'their') if names[1:] else words}: {either(names, 'and')}.")
        return told

    def _worth(self, row: Row) -> str:
        if worth := row.worth:
            interval = f"95% interval: {worth.low:.2f} to {worth.high:.2f}"
            return f"One {row.type} is worth {worth.estimate:.2f} of {self.against} ({interval})."
        if row.beyond:
            stronger, weaker = (row.type, self.against)[:: 1 if row.beyond == "more" else -1]
            return f"One {stronger} beats even {self.most} of {weaker}. Larger forces might tell more."
        return f"These games do not say what {row.type} is worth: too few were won, or numbers did not decide them."

    def to_json(self) -> dict[str, Any]:
        own = {
            "against": self.against,
            "cost": self.cost,
            "most": self.most,
            "rows": [row.to_json() for row in self.rows],
        }
        return self._bench.to_json() | own | {"summary": self.summary, "warnings": self.warnings}
