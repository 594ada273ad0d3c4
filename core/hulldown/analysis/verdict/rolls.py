"""What changes at the table: the findings of kind `odds`, from what was rolled and done in real play."""

from __future__ import annotations

from dataclasses import replace
from weakref import WeakKeyDictionary

from hulldown.analysis.simulation.series import Series
from hulldown.analysis.simulation.simulation import Simulation, source_of
from hulldown.analysis.verdict.causes.dockets import Docket
from hulldown.analysis.verdict.causes.questions import Answer, answers
from hulldown.analysis.verdict.findings import Finding, raised
from hulldown.play.prepared import Prepared

MOST_FINDINGS = 3
_FEWEST_GAMES = 20
_WORTH_SAYING = 0.12
_BESIDE_THE_BEST = 0.3  # a further finding must tell this much of what the first does

_DOCKETS: WeakKeyDictionary[Prepared, WeakKeyDictionary[Prepared, Docket]] = WeakKeyDictionary()


def _docket(before: Prepared, after: Prepared) -> Docket:
    known = _DOCKETS.setdefault(after, WeakKeyDictionary())
    if before not in known:
        known[before] = Docket(before, after)
    return known[before]


def witnessed(before: Series, after: Series) -> tuple[Series, Series]:
    """The two series, each set to watch the scenes on which their differences bear."""
    docket = _docket(before.prepared, after.prepared)
    return replace(before, docket=docket.cells(docket.old)), replace(after, docket=docket.cells(docket.new))


def odds_findings(before: Simulation, after: Simulation, z: float) -> list[Finding]:
    """Of simulations of two `witnessed` series. `z` is the bar that one question would have to clear, were it alone."""
    (old, old_tally), (new, new_tally) = source_of(before), source_of(after)
    if min(before.games, after.games) < _FEWEST_GAMES:
        return []
    asked = list(answers(_docket(old.prepared, new.prepared), old_tally, new_tally))
    bar = raised(z, sum(answer.standard_errors is not None for answer in asked))
    real = [answer for answer in asked if answer.standard_errors is None or answer.standard_errors > bar]
    told: list[Answer] = []
    for answer in sorted(real, key=lambda answer: -answer.worth):
        enough = max(_WORTH_SAYING, _BESIDE_THE_BEST * told[0].worth if told else 0)
        if answer.worth >= enough and not any(_repeats(answer, other) for other in told):
            told.append(answer)
    # How often things happen is more an effect than a cause.
    told = sorted(told, key=lambda answer: answer.topic == "frequency")[:MOST_FINDINGS]
    found = [replace(answer.finding(), weight=_weight(answer)) for answer in told]
    return list({finding.text: finding for finding in found}.values())


def _weight(answer: Answer) -> float:
    return 6 + 20 * answer.worth if answer.topic == "frequency" else 15 + 25 * answer.worth


def _repeats(answer: Answer, told: Answer) -> bool:
    if answer.gauge and told.gauge and not answer.direct:
        if (answer.label, answer.gauge) == (told.label, told.gauge) or answer.gauge.of == told.gauge.of != "":
            return True
    if answer.topic == told.topic:
        return answer.topic == "frequency" or answer.cause == told.cause
    return {answer.topic, told.topic} == {"outcome", "novelty"} and answer.cause == told.cause
