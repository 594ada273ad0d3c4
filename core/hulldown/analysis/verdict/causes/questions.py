"""Every question that is put to the evidence, each with its answer. None has been judged yet."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from typing import Literal

from hulldown.analysis.simulation.series import Tally
from hulldown.analysis.verdict.causes.circumstances import Circumstances, by_type, describe
from hulldown.analysis.verdict.causes.dockets import Cause, Docket, Gauge, State, Watch
from hulldown.analysis.verdict.causes.evidence import (
    FEWEST,
    Figure,
    Setting,
    Sightings,
    evenly,
    sightings,
    standard_errors,
    times_a_game,
)
from hulldown.analysis.verdict.causes.scripts import Label, is_roll
from hulldown.analysis.verdict.causes.wording import Speaker, deed_for, is_a_verb, names_it, noun_for
from hulldown.analysis.verdict.findings import Bar, Finding, before_and_after
from hulldown.analysis.verdict.words import opening
from hulldown.kernel import testimony as t
from hulldown.language import ops
from hulldown.language.model import Clause, Procedure, walk

Topic = Literal["outcome", "novelty", "range", "frequency"]

_SLIGHT = 0.04  # a change that is less than this part of the figure is not worth a sentence
_SLIGHT_KNOCK_ON = 0.15  # bots that have learnt apart differ a little in what they like to do
_MOSTLY = 0.9


@dataclass(frozen=True)
class Answer:
    """`worth` is how much it would tell a player, up to 1. Answers that have the same `cause` say much the same."""

    topic: Topic
    cause: str
    label: Label
    gauge: Gauge | None
    standard_errors: float | None  # None for what is new, and so is compared with nothing
    worth: float
    finding: Callable[[], Finding]
    direct: bool = False  # its cause alters the scene's own figures


def answers(docket: Docket, before: Tally, after: Tally) -> Iterator[Answer]:
    slots = len(docket.watches)
    both = sightings(docket.old, before, slots), sightings(docket.new, after, slots)
    for watch, old, new in zip(docket.watches, *both, strict=True):
        inquiry = _Inquiry(docket, watch, old, new)
        if watch.is_new:
            yield from inquiry.novelties()
            continue
        for cause in watch.causes or [Cause()]:
            yield from inquiry.outcomes(cause)
        if watch.gates:
            yield from inquiry.limits()
    if docket.edits:
        yield from _knock_on(docket, before, after)


def _size(old: Figure, new: Figure) -> float:
    return min(1, abs(new.mean - old.mean) / (max(abs(old.mean), abs(new.mean)) or 1))


@dataclass
class _Inquiry:
    """Into one scene."""

    docket: Docket
    watch: Watch
    old: Sightings
    new: Sightings

    def _speaker(self, where: Circumstances, cause: Cause | None = None) -> Speaker:
        return Speaker(self.docket.new, self.watch, where, cause)

    def _types(self) -> list[Circumstances]:
        seen = self.old.counts | self.new.counts
        return [Circumstances(), *by_type(self.docket.new, self.watch, seen, Circumstances())]

    # What a scene does

    def outcomes(self, cause: Cause) -> Iterator[Answer]:
        bit = self.watch.bit(cause.sign)
        seen = next((each for each in (self.new, self.old) if any(s.signs & bit for s in each.counts)), None)
        if seen is None:
            # Nothing shows where it applied, so the type of unit in which the change is clearest is taken.
            if self.watch.gauges and (not bit or self.watch.gates):
                yield from _clearest(
                    [each for where in self._types() for each in self._compare(cause, self.new, where)]
                )
            return
        titles = [rule for rule in self.watch.rules if names_it(rule, self.watch.label)]
        naming = [rule for rule in titles if any(s.signs & self.watch.bit(rule) for s in self.old.counts)]
        bitten = seen.where(lambda setting: setting.signs & bit)
        if cause.direct and (shifted := self._shifted(bit)):
            bitten, naming = shifted, [rule for rule in naming if rule != cause.rule]
        where = describe(self.docket.new, self.watch, seen.counts, bitten, naming)
        applies = cause.foregone and where.count(bitten) < _MOSTLY * where.count(seen.counts)
        if applies:
            where = replace(where, signs=where.signs | bit)
        yield from self._compare(cause, seen, self._commonest(where, seen.counts, naming), applies)

    def _shifted(self, bit: int) -> dict[Setting, int]:
        """Where a rule that both sets have now always applies and never did, or the other way about."""
        applied: list[dict[object, set[bool]]] = [defaultdict(set), defaultdict(set)]
        for found, seen in zip(applied, (self.old, self.new), strict=True):
            for setting in seen.counts:
                found[setting[:-1]].add(bool(setting.signs & bit))
        if not all(any(True in ways for ways in found.values()) for found in applied):
            return {}
        old, new = applied
        return self.new.where(lambda setting: old[setting[:-1]] and not old[setting[:-1]] & new[setting[:-1]])

    def _commonest(self, where: Circumstances, seen: Mapping[Setting, int], naming: list[str]) -> Circumstances:
        """Odds are simple for one kind of scene, and not for a mixture. So the usual kind speaks for them all."""
        kinds = [where.under(self.watch, rule) for rule in naming if not where.named]
        return next((kind for kind in kinds if kind.count(seen) >= 0.6 * where.count(seen)), where)

    def _compare(self, cause: Cause, seen: Sightings, where: Circumstances, applies: bool = False) -> Iterator[Answer]:
        """The scenes of one set of rules, against those of the other in the same circumstances."""
        watch, other = self.watch, self.old if seen is self.new else self.new
        sample, steady = seen.where(where), sum(set(map(watch.bit, watch.steady)))
        # Where another edit also altered the roll, its effect would be put down to this one.
        rivals = sum({watch.bit(each.sign) for each in watch.causes if each.foregone}) & ~watch.bit(cause.sign)
        size, clean = sum(sample.values()), {s: count for s, count in sample.items() if not s.signs & rivals}
        if cause.direct and 2 * sum(clean.values()) > size:
            sample = clean
        if min(sum(sample.values()), sum(other.counts.values())) < FEWEST:
            return
        weights = {id(seen): evenly(sample), id(other): other.like(sample, steady)}
        speaker = self._speaker(where, cause if applies else None)
        often = speaker.how_common(size / seen.tally.games, size / sum(seen.counts.values()))
        prominence = _prominence(self.docket, watch) * min(1, size / seen.tally.games) ** 0.15
        for number, (gauge, worth) in enumerate(watch.gauges.items(), 1):
            if (as_chance := self._as_chance(number, gauge)) is None:
                continue
            old, new = (each.figure(number, weights[id(each)], as_chance) for each in (self.old, self.new))
            worth *= _emphasis(watch, gauge) * prominence
            worth *= 1 if watch.gates and gauge.reads == t.TRAVEL else 0.85**watch.away
            worth *= sqrt(_size(old, new)) if _size(old, new) >= _SLIGHT else 0
            if not (old.variance or new.variance):
                worth *= 0.55  # it only says the rule again
            elif not old.mean:
                worth *= 0.7  # it is plainer to say what the new roll or choice does
            finding = partial(self._finding, speaker, number, gauge, as_chance, old, new, often)
            name = cause.rule + (str(cause.sign) if isinstance(cause.sign, State) else "")
            yield Answer("outcome", name, watch.label, gauge, standard_errors(old, new), worth, finding, cause.direct)

    def _as_chance(self, number: int, gauge: Gauge) -> bool | None:
        """Whether it is best told as a chance or as an amount. None if it never changed."""
        both = self.old.totals(number), self.new.totals(number)
        total, squares, nonzero = (sum(parts) for parts in zip(*both, strict=True))
        if not nonzero:
            return None
        if gauge.reads == t.TRAVEL:
            return nonzero < 0.7 * sum(sum(each.counts.values()) for each in (self.old, self.new))
        if gauge.reads == t.RUNS:
            return all(runs <= 1.1 * scenes for runs, _, scenes in both)
        return abs(total) == squares

    def _finding(
        self, speaker: Speaker, number: int, gauge: Gauge, as_chance: bool, old: Figure | None, new: Figure, often: str
    ) -> Finding:
        rising = self.old.totals(number)[0] + self.new.totals(number)[0] > 0
        if as_chance:
            deed = speaker.does(gauge, rising)
            return _chance_finding(speaker, deed, old, new, often)
        rising = (new.mean or (old.mean if old else 0)) > 0
        scale = speaker.scale(gauge) * (1 if rising else -1)
        measure = speaker.measure(gauge, rising)
        bars = _bars(old, new, False, scale)
        text = f"{opening(speaker.amount(gauge, new, old))} {often}"
        return Finding("odds", self.watch.label.name, text, 0, opening(measure), "number", bars)

    def novelties(self) -> Iterator[Answer]:
        """What a new roll, choice or rule does."""
        watch, size = self.watch, sum(self.new.counts.values())
        if size < FEWEST:
            return
        speaker = self._speaker(Circumstances())
        often = speaker.how_common(size / self.new.tally.games, 1)
        for number, (gauge, worth) in enumerate(watch.gauges.items(), 1):
            if self.new.totals(number)[2] >= FEWEST / 2:
                as_chance = bool(self._as_chance(number, gauge))
                new = self.new.figure(number, evenly(self.new.counts), as_chance)
                if new.mean and new.variance:
                    worth *= _emphasis(watch, gauge) * {"rule": 0.65, "roll": 0.7}.get(watch.label.noun, 0.8)
                    if watch.label.noun == "rule" and gauge.of:
                        worth *= 0.6
                    worth *= min(1, 2 * abs(new.mean)) ** 0.25
                    finding = partial(self._finding, speaker, number, gauge, as_chance, None, new, often)
                    yield Answer("novelty", self._owner(), watch.label, gauge, None, worth, finding)

    def _owner(self) -> str:
        """The new rule or action that a new scene is part of."""
        scene, script = self.watch.scene, self.docket.new
        while isinstance(scene, Procedure) and script.labels.get(outer := script.scenes.around.get(scene, scene)):
            if outer is scene or script.labels[outer] in self.docket.old.by_label:
                break
            scene = outer
        return scene.rule.name if isinstance(scene, Clause) else scene.name

    # When a choice is allowed

    def limits(self) -> Iterator[Answer]:
        edits = self.docket.edits
        alone = len({clause.rule.name for clause in edits.clauses}) == 1 and not edits.values
        cause = self.watch.gates[0] if alone else ""
        types = self._types()
        yield from _clearest([answer for where in types if not where.second for answer in self._ranges(cause, where)])
        yield from _clearest([self._frequency(cause, where) for where in types])

    def _ranges(self, cause: str, where: Circumstances) -> Iterator[Answer]:
        """Whether it is now done from distances that it was not, or the other way about."""
        spreads = [Counter[int](), Counter[int]()]
        for spread, seen in zip(spreads, (self.old, self.new), strict=True):
            for setting, count in seen.where(where).items():
                spread[setting.band] += count
        if any(spread[0] or spread.total() < FEWEST for spread in spreads):
            return
        for band in sorted(spreads[0].keys() | spreads[1].keys())[:-1]:
            near = [sum(count for each, count in spread.items() if each <= band) / spread.total() for spread in spreads]
            bands = (0, band) if sum(near) <= 1 else (band + 1, t.MOST_BANDS)
            shares = near if sum(near) <= 1 else [1 - share for share in near]
            # The games' totals do not show how these bunch, so it is taken to be far worse than is usual.
            bunching = 2 + 2 * max(shares) * max(spread.total() for spread in spreads) / self.new.tally.games
            old, new = (Figure(p, p * (1 - p), bunching / n.total()) for p, n in zip(shares, spreads, strict=True))
            speaker, most = self._speaker(where), int(new.mean > old.mean)
            often = speaker.how_common(shares[most] * spreads[most].total() / self.new.tally.games, 1)
            often = often if most else often.replace("comes", "came")
            finding = partial(_chance_finding, speaker, f"is made {speaker.range(*bands)}", old, new, often)
            worth = 0.9 * _size(old, new) * (_size(old, new) >= _SLIGHT_KNOCK_ON)
            yield Answer("range", cause, self.watch.label, None, standard_errors(old, new), worth, finding)

    def _frequency(self, cause: str, where: Circumstances) -> Answer:
        figures = []
        for script, seen in ((self.docket.old, self.old), (self.docket.new, self.new)):
            whole = times_a_game(script, seen.tally, self.watch.label)
            if where.first or where.second:
                mean = where.count(seen.counts) / seen.tally.games
                whole = Figure(mean, 2 * mean * max(1, whole.variance / (whole.mean or 1)), whole.looseness)
            figures.append(whole)
        old, new = figures
        worth = 0.7 * sqrt(_size(old, new)) * (_size(old, new) >= 2 * _SLIGHT) * min(1, max(old.mean, new.mean)) ** 0.25
        finding = partial(_frequency_finding, self._speaker(where), cause, old, new)
        return Answer("frequency", cause, self.watch.label, None, standard_errors(old, new), worth, finding)


def _prominence(docket: Docket, watch: Watch) -> float:
    """Best is a roll, then what has a name that players would use."""
    named = 1 if is_roll(watch.scene) else 0.9 if noun_for(watch.label) else 0.65
    if not noun_for(watch.label) and deed_for(watch.label).startswith('"'):
        named = 0.5
    return named * (0.7 if docket.new.takes_actions(watch.scene) else 1)


def _is_a_failure(label: Label) -> bool:
    return not {"miss", "misses", "fail", "fails"}.isdisjoint(label.name.split("_"))


def _emphasis(watch: Watch, gauge: Gauge) -> float:
    """A player asks whether a shot hits, and neither whether it misses nor whether it leads to some bookkeeping."""
    if not isinstance(gauge.of, Label):
        return 1
    if _is_a_failure(gauge.of):
        return 0.5
    if is_a_verb(gauge) and is_roll(watch.scene):
        return 1.45 if gauge.of.name == "hit" else 1.1
    return 1 if noun_for(gauge.of) else 0.4 if deed_for(gauge.of).startswith('"') else 0.8


def _clearest(found: list[Answer]) -> Iterator[Answer]:
    """All count as questions that were asked, but of those about one gauge only the clearest may be told."""
    best: dict[Gauge | None, Answer] = {}
    for answer in found:
        rival = best.setdefault(answer.gauge, answer)
        if answer.worth and (not rival.worth or (answer.standard_errors or 0) > 1.1 * (rival.standard_errors or 0)):
            best[answer.gauge] = answer
    return (answer if best[answer.gauge] is answer else replace(answer, worth=0) for answer in found)


def _knock_on(docket: Docket, before: Tally, after: Tally) -> Iterator[Answer]:
    """Things that now happen more or less often, by more than a longer or shorter game accounts for."""
    labels = [label for label in docket.new.by_label if label in docket.old.by_label]
    figures = {
        label: (times_a_game(docket.old, before, label), times_a_game(docket.new, after, label)) for label in labels
    }
    usual = sum(new.mean for _, new in figures.values()) / (sum(old.mean for old, _ in figures.values()) or 1)
    for label, (old, new) in figures.items():
        scene = docket.new.by_label[label]
        if not isinstance(scene, Procedure) or max(old.mean, new.mean) < 0.2 or not (stakes := _stakes(docket, scene)):
            continue
        expected = old._replace(mean=old.mean * usual)
        size = min(_size(old, new), _size(expected, new)) * ((new.mean - old.mean) * (new.mean - expected.mean) > 0)
        worth = stakes * sqrt(size) * (size >= _SLIGHT_KNOCK_ON) * min(1, max(old.mean, new.mean) / 3) ** 0.25
        watch = Watch(label, scene, docket.new.scenes.cast(scene), is_new=False)
        finding = partial(_frequency_finding, Speaker(docket.new, watch, Circumstances()), "", old, new)
        yield Answer("frequency", "", label, None, standard_errors(old, new), worth, finding)


def _stakes(docket: Docket, scene: Procedure) -> float:
    """How much a player cares how often it happens."""
    label = docket.new.labels[scene]
    if is_roll(scene) or not (noun_for(label) or not deed_for(label).startswith('"') or scene.offered):
        return 0
    if docket.new.takes_actions(scene) or _is_a_failure(label):
        return 0
    if scene.parameters or scene.offered:
        inside = docket.new.within(scene, 4)
        deeds = {term.op for inner in inside for term in walk(docket.new.statements(inner))}
        stakes = 0.5 if deeds & {ops.REMOVE, ops.ROLL} else 0.4 if ops.MOVE in deeds else 0.3
        return stakes * (1 if noun_for(label) else 0.8) * (1 if scene.offered else 0.9)
    return 0


def _bars(old: Figure | None, new: Figure, is_share: bool, scale: float = 1) -> tuple[Bar, ...]:
    after = new.estimate(is_share, scale)
    return before_and_after(old.estimate(is_share, scale), after) if old else (Bar("after", after),)


def _chance_finding(speaker: Speaker, deed: str, old: Figure | None, new: Figure, often: str) -> Finding:
    text, measure = f"{opening(speaker.chance(deed, new, old))} {often}", f"How often {speaker.subject()} {deed}"
    return Finding("odds", speaker.watch.label.name, text, 0, measure, "share", _bars(old, new, True))


def _frequency_finding(speaker: Speaker, cause: str, old: Figure, new: Figure) -> Finding:
    text = opening((f'with "{cause}", ' if cause else "") + speaker.frequency(new.mean, old.mean))
    measure = opening(f"{speaker.subject(plural=True)}, in a game")
    return Finding("odds", speaker.watch.label.name, text, 0, measure, "number", _bars(old, new, False))
