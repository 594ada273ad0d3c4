"""What changes at the table: the findings of kind `odds`, from what was rolled and done in real play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from hulldown.analysis.simulation.series import Series, Tally
from hulldown.analysis.simulation.simulation import Simulation, source_of
from hulldown.analysis.verdict.causes.answers import FREQUENCIES, Answer
from hulldown.analysis.verdict.causes.dockets import Docket
from hulldown.analysis.verdict.causes.evidence import sightings
from hulldown.analysis.verdict.causes.habits import Habits
from hulldown.analysis.verdict.causes.outcomes import Outcomes
from hulldown.analysis.verdict.findings import Finding, raised
from hulldown.kernel.testimony import ENEMY_LOSSES, FIRST_UNIT, GONE, OWN_LOSSES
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
    asked = list(_answers(_docket(old.prepared, new.prepared), old_tally, new_tally))
    # The few questions about a roll that was itself altered have half of the chance of a false alarm between them.
    tests = Counter(answer.direct for answer in asked if answer.standard_errors is not None)
    bars = {direct: raised(z, count * len(tests)) for direct, count in tests.items()}
    real = [each for each in asked if each.standard_errors is None or each.standard_errors > bars[each.direct]]
    return _most_telling(sorted(real, key=lambda answer: -answer.worth))


def _answers(docket: Docket, before: Tally, after: Tally) -> Iterator[Answer]:
    if not docket.edits:
        return
    habits, slots = Habits(docket, before, after), len(docket.watches)
    for seen in zip(
        docket.watches, sightings(docket.old, before, slots), sightings(docket.new, after, slots), strict=True
    ):
        yield from (inquiry := Outcomes(docket, *seen)).answers()
        if inquiry.watch.gates:
            yield from habits.limited(inquiry)
    yield from habits.knock_on()


def _most_telling(real: list[Answer]) -> list[Finding]:
    told: list[Answer] = []
    for answer in real:
        enough = max(_WORTH_SAYING, _BESIDE_THE_BEST * told[0].worth if told else 0)
        if answer.worth >= enough and not any(_repeats(answer, other) for other in told):
            told.append(answer)
    causes = [answer for answer in told if answer.topic not in FREQUENCIES]
    found = [_weighed(answer, 15 + 25 * answer.worth) for answer in causes]
    net = next(filter(_is_net, real), None)
    if net and net not in told and sum(answer.topic == "outcome" for answer in causes) > 1:
        whole = _weighed(net, min(finding.weight for finding in found) - 0.1)
        found.append(replace(whole, text=f"In all, {whole.text[:1].lower()}{whole.text[1:]}"))
    # How often things happen is more an effect than a cause.
    habits = [answer for answer in told if answer.topic in FREQUENCIES][: 1 if causes else 2]
    found += [_weighed(answer, 6 + 20 * answer.worth) for answer in habits]
    return list(_without_echoes(found))[:MOST_FINDINGS]


def _without_echoes(found: list[Finding]) -> Iterator[Finding]:
    """Two findings about one scene would both end by saying how often it comes up."""
    said: set[str] = set()
    for finding in found:
        first, joint, last = finding.text.rpartition(" That comes up ")
        if (first or last) not in said:
            yield replace(finding, text=first) if finding.subject + joint + last in said else finding
            said |= {first or last, finding.subject + joint + last}


def _weighed(answer: Answer, weight: float) -> Finding:
    return replace(answer.finding(), weight=weight)


def _is_net(answer: Answer) -> bool:
    """Whether it is what several changes come to: how often an action, in any circumstances, removes a unit."""
    removes = answer.gauge is not None and answer.gauge.reads == GONE
    return removes and answer.general and answer.label.noun == "action" and answer.worth >= _WORTH_SAYING


def _whose_loss(answer: Answer) -> str:
    """If it is about those that an action removes."""
    if not answer.gauge or answer.label.noun != "action":
        return ""
    own = answer.gauge.reads == OWN_LOSSES or answer.gauge[:2] == (GONE, FIRST_UNIT)
    return "own" if own else "enemy" if answer.gauge.reads == ENEMY_LOSSES else ""


def _repeats(answer: Answer, told: Answer) -> bool:
    if answer.gauge and told.gauge and not answer.direct:
        same_track = answer.gauge.of and answer.gauge.of == told.gauge.of
        if same_track or (answer.label, answer.gauge) == (told.label, told.gauge):
            return True
    if answer.label == told.label and {_whose_loss(answer), _whose_loss(told)} == {"own", "enemy"}:
        return False
    if answer.topic == told.topic:
        return answer.topic in FREQUENCIES or answer.cause == told.cause
    return {answer.topic, told.topic} == {"outcome", "novelty"} and answer.cause == told.cause
