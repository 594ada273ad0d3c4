"""The value of an option, a stat or a count of units at which the sides win equally."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from hulldown.analysis.bots.learning import Progress
from hulldown.analysis.bots.players import whole_number
from hulldown.analysis.questions.bench import Bench, Terms
from hulldown.analysis.questions.dials import Dial, End, Value, dial_for
from hulldown.analysis.questions.search import TOLERANCE, Record, Search
from hulldown.analysis.simulation.batches import MOST_GAMES
from hulldown.analysis.simulation.estimates import Estimate
from hulldown.documents.problems import Span, either, refusal
from hulldown.documents.texts import Name, Text
from hulldown.play.api import Rules

_MARGIN = 0.02
_ROUGH = 0.04  # a margin at which it is too early to call a value fair
_FLAT = 3.0  # standard errors, within which two shares are not told apart


def fair(
    rules: Rules,
    vary: str,
    low: End = None,
    high: End = None,
    scenario: Name | Text | None = None,
    *,
    armies: Mapping[str, Name | Text] | None = None,
    games: int = 20_000,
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
) -> Fairness:
    """Find the value, from `low` to `high`, at which the first side wins its fair share of the decided games.

    `vary` is an option, `TYPE.STAT`, or `SIDE.TYPE` for the number of such units. Without its ends, the range is all
    of an option, or lies around the present value. `games` and `seconds` are the most to spend in all. `learner` plays
    unless `bots` are named. The rest is as for `simulate`. Raises RulesError.
    """
    games = whole_number("the number of games", games, MOST_GAMES)
    terms = Terms(scenario, armies, bots, seed, jobs, engine, budget, scheduler, seconds, stop, progress, learning)
    bench = Bench(terms, terms.series(rules), games)
    if len(bench.usual.prepared.sides) < 2:
        raise refusal("bad-value", Span(), "only one side plays, so there is nobody to be fair to", "use simulate")
    dial = dial_for(bench, vary, low, high)
    bench.learn()
    positions = [float(value) for value in dial.values if not isinstance(value, str)]
    search = Search(positions or None, len(dial.values), games, _MARGIN)
    bench.see_through(search, cache(lambda index: [(dial.series(index), 1)]))
    return Fairness(bench, dial, search)


def _percent(share: Estimate) -> str:
    return f"{share.estimate:.1%} ({100 * share.low:.1f} to {100 * share.high:.1f})"


class Fairness:
    """Made by `fair`. `best` is the value that came nearest to fair, or None if no game was decided.

    It `is_fair` if its share is within 2.5 points of even, or may be even; None if it is too early to say. `crossing`
    is where the share passes even, which may be between two values, with its 95% interval; None if it does not, or the
    values are words. `tried` lists the values that were played, in order. `summary` is the answer in sentences, and
    `warnings` are reasons to doubt it.
    """

    class Trial(NamedTuple):
        """`share` is the first side's part of the `decided` games."""

        value: Value
        share: Estimate
        games: int
        decided: int

    def __init__(self, bench: Bench, dial: Dial, search: Search) -> None:
        self._bench, self._dial, self._side = bench, dial, bench.usual.prepared.sides[0]
        self._records = {dial.values[index]: search.records[index] for index in search.tried}
        played = [(dial.values[index], it) for index, it in sorted(search.records.items()) if it.games]
        self.tried = [self.Trial(value, it.share, it.games, it.decided) for value, it in played]
        self.best = None if search.best is None else dial.values[search.best]
        self.is_fair = None if self.best is None else self._judged(self._records[self.best], search)
        self.crossing = search.crossing()
        self.warnings = bench.warnings
        if undecided := [str(trial.value) for trial in self.tried if not trial.decided]:
            self.warnings.append(f"Nobody won a game at {either(undecided)}.")

    def __repr__(self) -> str:
        return f"<Fairness of {self._dial.name}: {'fair' if self.is_fair else 'nearest'} at {self.best}>"

    def _judged(self, best: Record, search: Search) -> bool | None:
        if self._may_be_fair(best):
            return True if best.share.margin <= _ROUGH else None
        sure = all(it.share.margin <= _ROUGH or it.miss[0] > TOLERANCE for it in self._records.values())
        return False if sure and search.is_thorough else None

    @staticmethod
    def _may_be_fair(record: Record) -> bool:
        return not record.miss[0] or abs(record.lean.estimate) <= TOLERANCE

    @property
    def summary(self) -> list[str]:
        if self.best is None:
            return ["No game was won by anybody, so there is no saying what is fair."]
        label, record, values = self._dial.label, self._records[self.best], self._dial.values
        even = "" if record.even == 0.5 else f", where {record.even:.1%} is its due"
        wins = f"{self._side} wins {_percent(record.share)} of the decided games{even}"
        if self.is_fair is False:
            ordered = not isinstance(self.best, str) and len(values) > 1
            span = f" from {values[0]} to {values[-1]}" if ordered else " that was tried"
            told = [f"No value of {label}{span} is fair. The nearest is {self.best}, at which {wins}."]
        elif self.is_fair is None:
            told = [f"It is too early to say. So far {label} is fairest at {self.best}, at which {wins}."]
        else:
            told = [f"It is fair with {label} at {self.best}: {wins}."]
        return [*told, *self._remarks()]

    def _remarks(self) -> list[str]:
        records, told = self._records, []
        shares = sorted((record.lean for record in records.values()), key=lambda lean: lean.estimate)
        others = [str(value) for value, it in records.items() if value != self.best and self._may_be_fair(it)]
        fine = all(it.share.margin < _ROUGH and 0 < it.wins < it.decided for it in records.values())
        if shares[1:] and fine and not (shares[-1] - shares[0]).direction(_FLAT):
            return [f"Changing {self._dial.label} makes no difference that these games could measure."]
        if others and self.is_fair is not False:
            told.append(f"These games cannot rule out {either(others)}.")
        if self.is_fair is not None and (found := self.crossing):
            ends = f"{round(found.low, 2):g} to {round(found.high, 2):g}"
            told.append(f"The wins are even at about {round(found.estimate, 2):g} (95% interval: {ends}).")
        elif self.is_fair is False and len({lean.estimate > 0 for lean in shares}) == 1:
            fares = "more" if shares[0].estimate > 0 else "less"
            told.append(f"At every value, {self._side} wins {fares} than its share.")
        if (present := self._dial.present) is not None:
            told.append(f"At present it is {present}.")
        return told

    def to_json(self) -> dict[str, Any]:
        return self._bench.to_json() | {
            "vary": self._dial.name,
            "from": self._dial.values[0],
            "to": self._dial.values[-1],
            "present": self._dial.present,
            "side": self._side,
            "even": 1 / len(self._bench.usual.prepared.sides),
            "best": self.best,
            "is_fair": self.is_fair,
            "crossing": self.crossing and self.crossing.to_json(),
            "tried": [trial._asdict() | {"share": trial.share.to_json()} for trial in self.tried],
            "summary": self.summary,
            "warnings": self.warnings,
        }
