"""What the players now do more or less often, or from other distances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import sqrt

from hulldown.analysis.simulation.series import Tally
from hulldown.analysis.verdict.causes.answers import (
    SLIGHT_HABIT,
    Answer,
    Inquiry,
    Topic,
    clearest,
    finding,
    size_of_change,
)
from hulldown.analysis.verdict.causes.circumstances import Circumstances
from hulldown.analysis.verdict.causes.dockets import Docket, Watch
from hulldown.analysis.verdict.causes.evidence import FEWEST, Figure, standard_errors, times_a_game
from hulldown.analysis.verdict.causes.scripts import is_roll
from hulldown.analysis.verdict.causes.wording import Speaker, is_a_failure, is_sayable, noun_for
from hulldown.analysis.verdict.findings import Finding
from hulldown.kernel.testimony import MOST_BANDS
from hulldown.language import ops
from hulldown.language.model import Procedure, walk

_NOTICEABLE = 0.7  # times a game, in what one type of unit does


class Habits:
    def __init__(self, docket: Docket, before: Tally, after: Tally) -> None:
        self._docket = docket
        self._times = {
            label: (times_a_game(docket.old, before, label), times_a_game(docket.new, after, label))
            for label in docket.new.by_label
            if label in docket.old.by_label
        }
        old, new = (sum(pair[when].mean for pair in self._times.values()) for when in (0, 1))
        self._lengthening = new / old if old else 1

    def _beyond_length(self, old: Figure, new: Figure) -> float:
        """The size of a change in frequency, as far as a longer or shorter game does not account for it."""
        expected = old.mean * self._lengthening
        if (new.mean - old.mean) * (new.mean - expected) <= 0:
            return 0
        return min(size_of_change(old.mean, new.mean), size_of_change(expected, new.mean))

    def limited(self, inquiry: Inquiry) -> Iterator[Answer]:
        """Of an action or choice that is now allowed in other cases."""
        edits, types = self._docket.edits, inquiry.types()
        alone = len({clause.rule.name for clause in edits.clauses}) == 1 and not edits.values
        cause = inquiry.watch.gates[0] if alone else ""
        yield from clearest([answer for where in types if not where.second for answer in _ranges(inquiry, where)])
        types = types if noun_for(inquiry.watch.label) else types[:1]
        yield from clearest([self._frequency(inquiry, cause, where) for where in types])

    def _frequency(self, inquiry: Inquiry, cause: str, where: Circumstances) -> Answer:
        label, figures = inquiry.watch.label, []
        for whole, seen in zip(self._times[label], (inquiry.old, inquiry.new), strict=True):
            if where.first or where.second:
                # The games' totals are of all types together, so one type's are taken to be twice as uneven.
                mean = where.count(seen.counts) / seen.tally.games
                whole = Figure(mean, 2 * mean * max(1, whole.variance / (whole.mean or 1)), whole.looseness)
            figures.append(whole)
        old, new = figures
        size = self._beyond_length(old, new)
        worth = 0.7 * sqrt(size) * (size >= SLIGHT_HABIT / 2) * min(1, max(old.mean, new.mean)) ** 0.25
        if where != Circumstances() and abs(new.mean - old.mean) < _NOTICEABLE:
            worth = 0
        told = partial(_frequency_finding, inquiry.speaker(where), cause, old, new)
        return Answer(_topic(old, new), cause, label, None, standard_errors(old, new), worth, told)

    def knock_on(self) -> Iterator[Answer]:
        """Of everything else that still happens."""
        script = self._docket.new
        for label, (old, new) in self._times.items():
            scene, most = script.by_label[label], max(old.mean, new.mean)
            if isinstance(scene, Procedure) and most >= 0.2 and new.mean and (stakes := self._stakes(scene)):
                size = self._beyond_length(old, new)
                worth = stakes * sqrt(size) * (size >= SLIGHT_HABIT) * min(1, most / 3) ** 0.25
                speaker = Speaker(script, Watch(label, scene, script.scenes.cast(scene), False), Circumstances())
                told = partial(_frequency_finding, speaker, "", old, new)
                yield Answer(_topic(old, new), "", label, None, standard_errors(old, new), worth, told)

    def _stakes(self, scene: Procedure) -> float:
        """How much a player cares how often it happens."""
        script = self._docket.new
        label = script.labels[scene]
        if not (scene.offered or (scene.parameters and is_sayable(label))):
            return 0
        if is_roll(scene) or script.takes_actions(scene) or is_a_failure(label) or not script.matters(scene):
            return 0
        if scene.offered and script.scenes.around.get(scene) in self._docket.edited:
            return 0.55
        deeds = {term.op for inner in script.within(scene, 4) for term in walk(script.statements(inner))}
        stakes = 0.5 if deeds & {ops.REMOVE, ops.ROLL} else 0.4 if ops.MOVE in deeds else 0.3
        return stakes * (1 if noun_for(label) else 0.8) * (1 if scene.offered else 0.9)


def _topic(old: Figure, new: Figure) -> Topic:
    return "more" if new.mean > old.mean else "fewer"


def _frequency_finding(speaker: Speaker, cause: str, old: Figure, new: Figure) -> Finding:
    text = (f'with "{cause}", ' if cause else "") + speaker.frequency(new.mean, old.mean)
    return finding(speaker.watch.label, [text], f"{speaker.subject(several=True)}, in a game", old, new, scale=1)


def _ranges(inquiry: Inquiry, where: Circumstances) -> Iterator[Answer]:
    """For each distance, the share that is done from within it, or from beyond it if that is less."""
    spreads = [Counter[int](), Counter[int]()]
    for spread, seen in zip(spreads, (inquiry.old, inquiry.new), strict=True):
        for setting, count in seen.where(where).items():
            spread[setting.band] += count
    if any(spread[0] or spread.total() < FEWEST for spread in spreads):
        return
    for band in sorted(spreads[0].keys() | spreads[1].keys())[:-1]:
        near = [sum(count for each, count in spread.items() if each <= band) / spread.total() for spread in spreads]
        bands, shares = ((0, band), near) if sum(near) <= 1 else ((band + 1, MOST_BANDS), [1 - p for p in near])
        times = [p * spread.total() / inquiry.new.tally.games for p, spread in zip(shares, spreads, strict=True)]
        bunching = 2 + 2 * max(times)  # the games' totals do not show it, so it is taken to be far worse than is usual
        old, new = (Figure(p, p * (1 - p), bunching / n.total()) for p, n in zip(shares, spreads, strict=True))
        size = size_of_change(old.mean, new.mean)
        told = partial(_range_finding, inquiry.speaker(where), bands, old, new, times)
        worth = 0.9 * size * (size >= SLIGHT_HABIT) * min(1, max(times)) ** 0.15
        yield Answer("range", "", inquiry.watch.label, None, standard_errors(old, new), worth, told)


def _range_finding(speaker: Speaker, bands: tuple[int, int], old: Figure, new: Figure, times: list[float]) -> Finding:
    subject, deed = speaker.ranging(*bands)
    often = speaker.how_common(times[1]) if new.mean else speaker.how_common(times[0]).replace("comes", "came")
    sentences = [speaker.chance(deed, new, old, subject), often]
    return finding(speaker.watch.label, sentences, f"how often {subject} {deed}", old, new)
