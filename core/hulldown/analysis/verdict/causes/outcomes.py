"""What a roll, step or action now does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import sqrt

from hulldown.analysis.verdict.causes.answers import (
    SLIGHT,
    SLIGHT_HABIT,
    Answer,
    Inquiry,
    clearest,
    finding,
    size_of_change,
)
from hulldown.analysis.verdict.causes.circumstances import Circumstances, describe
from hulldown.analysis.verdict.causes.dockets import Cause, Gauge, State
from hulldown.analysis.verdict.causes.evidence import FEWEST, Figure, Setting, Sightings, evenly, standard_errors
from hulldown.analysis.verdict.causes.scripts import Label, is_roll
from hulldown.analysis.verdict.causes.wording import Speaker, is_a_failure, is_a_verb, is_sayable, names_it, noun_for
from hulldown.analysis.verdict.findings import Finding
from hulldown.kernel import testimony as t
from hulldown.language.model import Clause, Procedure

_MOSTLY = 0.9
_RARE = 0.05
_MOST_TRIED = 8  # types and classes, when there is nothing to go by
_MOST_TYPES = 4  # that are listed one by one


class Outcomes(Inquiry):
    def answers(self) -> Iterator[Answer]:
        if self.watch.is_new:
            return self._novelties()
        return (answer for cause in self.watch.causes or [Cause()] for answer in self._changes(cause))

    # A scene that both games have

    def _changes(self, cause: Cause) -> Iterator[Answer]:
        bit = self.watch.bit(cause.sign)
        titles = [rule for rule in self.watch.rules if names_it(rule, self.watch.label)]
        naming = [rule for rule in titles if any(s.signs & self.watch.bit(rule) for s in self.old.counts)]
        seen = next((each for each in (self.new, self.old) if any(s.signs & bit for s in each.counts)), None)
        if seen is None:
            if self.watch.gauges and (not bit or self.watch.gates):
                yield from self._by_any_type(cause, self.new, naming)
            return
        bitten = seen.where(lambda setting: setting.signs & bit)
        if cause.direct and (shifted := self._shifted(bit)):
            bitten, naming = shifted, [rule for rule in naming if rule != cause.rule]
        where = describe(self.docket.new, self.watch, seen.counts, bitten, naming)
        patchy = where.count(bitten) < _MOSTLY * where.count(seen.counts)
        if patchy and cause.direct and not cause.foregone and where == Circumstances():
            yield from self._by_any_type(cause, seen, naming)
            return
        if applies := patchy and cause.foregone:
            where = replace(where, signs=where.signs | bit)
        yield from self._compare(cause, seen, self._commonest(where, seen.counts, naming), applies)

    def _by_any_type(self, cause: Cause, seen: Sightings, naming: list[str]) -> Iterator[Answer]:
        """Nothing shows where it bit, so the type of unit in which the change is clearest is taken."""
        commonest = sorted(self.types(), key=lambda where: -where.count(seen.counts))[:_MOST_TRIED]
        options = [self._commonest(where, seen.counts, naming) for where in commonest]
        return clearest([answer for where in options for answer in self._compare(cause, seen, where)])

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
        weights = [evenly(sample) if each is seen else other.like(sample, steady) for each in (self.old, self.new)]
        speaker, times = self.speaker(where, cause if applies else None), size / seen.tally.games
        often = speaker.how_common(times, size / sum(seen.counts.values()))
        name = cause.rule + (str(cause.sign) if isinstance(cause.sign, State) else "")
        prominence = self._prominence() * min(1, times) ** 0.15
        for number, gauge in enumerate(watch.gauges, 1):
            if (as_chance := self._as_chance(number, gauge)) is not None:
                old, new = (
                    self.old.figure(number, weights[0], as_chance),
                    self.new.figure(number, weights[1], as_chance),
                )
                worth = prominence * self._emphasis(gauge) * self._news(gauge, as_chance, old, new)
                told = partial(self._finding, speaker, number, gauge, as_chance, old, new, often)
                errors, general = standard_errors(old, new), where == Circumstances()
                yield Answer("outcome", name, watch.label, gauge, errors, worth, told, cause.direct, general)

    def _news(self, gauge: Gauge, as_chance: bool, old: Figure, new: Figure) -> float:
        """How much a change of this kind and size tells, this far from its cause."""
        size, limited = size_of_change(old.mean, new.mean), bool(self.watch.gates) and gauge.reads == t.TRAVEL
        if size < (SLIGHT_HABIT if limited and not self._is_curbed() else SLIGHT):
            return 0
        if gauge.reads == t.RUNS and not is_roll(self.watch.scene) and size < 2 * SLIGHT_HABIT:
            return 0
        news = sqrt(size) * (1 if limited else 0.85**self.watch.away)
        if as_chance:
            news *= min(1, abs(new.mean - old.mean) / _RARE) * (0.6 if gauge.reads == t.TRAVEL else 1)
        if not (old.variance or new.variance):
            return 0.55 * news  # it only says the rule again
        return news if old.mean else 0.7 * news  # it is plainer to say what a new roll or choice does

    def _is_curbed(self) -> bool:
        """Whether it is a stat, or a rule on the action itself, that alters what is allowed."""
        own = (
            [clause.rule.name for clause in self.watch.scene.clauses] if isinstance(self.watch.scene, Procedure) else []
        )
        return any(not gate or gate in own for gate in self.watch.gates)

    def _prominence(self) -> float:
        """Best is a roll, then what has a name that players would use."""
        label, scene = self.watch.label, self.watch.scene
        named = 1 if is_roll(scene) else 0.9 if noun_for(label) else 0.65 if is_sayable(label) else 0.5
        return named * (0.7 if self.docket.new.takes_actions(scene) else 1)

    # A new roll, choice or rule

    def _novelties(self) -> Iterator[Answer]:
        watch, size = self.watch, sum(self.new.counts.values())
        if size < FEWEST:
            return
        speaker, times = self.speaker(Circumstances()), size / self.new.tally.games
        often = speaker.how_common(times)
        for number, gauge in enumerate(watch.gauges, 1):
            if self.new.totals(number)[2] >= FEWEST / 2:
                as_chance = bool(self._as_chance(number, gauge))
                new = self.new.figure(number, evenly(self.new.counts), as_chance)
                if new.mean and new.variance:  # what it does every time, its author knows
                    prominence = {"rule": 0.65, "roll": 0.7}.get(watch.label.noun, 0.8) * min(1, times) ** 0.25
                    prominence *= (0.65 if gauge.of and isinstance(gauge.of, str) else 1) * min(
                        1, abs(new.mean) / _RARE
                    )
                    worth = prominence * self._emphasis(gauge) * min(1, 2 * abs(new.mean)) ** 0.25
                    told = partial(self._finding, speaker, number, gauge, as_chance, None, new, often)
                    yield Answer("novelty", self._owner(), watch.label, gauge, None, worth, told)

    def _owner(self) -> str:
        """The new rule or action that a new scene is part of."""
        scene, script = self.watch.scene, self.docket.new
        while isinstance(scene, Procedure) and (outer := script.scenes.around.get(scene)) in script.labels:
            if outer is None or script.labels[outer] in self.docket.old.by_label:
                break
            scene = outer
        return scene.rule.name if isinstance(scene, Clause) else scene.name

    # Both

    def _emphasis(self, gauge: Gauge) -> float:
        """A player asks whether a shot hits, and neither whether it misses nor whether it leads to some bookkeeping."""
        worth, step = self.watch.gauges[gauge], gauge.of
        if not isinstance(step, Label):
            return worth
        if not noun_for(step) and self.docket.new.takes_actions(self.watch.scene):
            return 0  # it is plainer to say how often that happens in a game
        if is_a_failure(step):
            return 0.5 * worth
        if is_a_verb(gauge) and is_roll(self.watch.scene):
            return (1.45 if step.name == "hit" else 1.1) * worth
        return (1 if noun_for(step) else 0.8 if is_sayable(step) else 0.6) * worth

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
        if as_chance:
            deed = speaker.does(gauge, rising=self.old.totals(number)[0] + self.new.totals(number)[0] > 0)
            measure = f"how often {speaker.subject()} {deed}"
            return finding(self.watch.label, [speaker.chance(deed, new, old), often], measure, old, new)
        rising = (new.mean or (old.mean if old else 0)) > 0
        scale = speaker.scale(gauge) * (1 if rising else -1)
        sentences = [speaker.amount(gauge, new, old), self._by_type(speaker, number, scale) or often]
        return finding(self.watch.label, sentences, speaker.measure(gauge, rising), old, new, scale)

    def _by_type(self, speaker: Speaker, number: int, scale: float) -> str:
        """An average over types that are far apart hides what a player wants to know."""
        types = [where for where in self.types() if where.first] if speaker.where == Circumstances() else []
        samples = {where.first: self.new.where(where) for where in types if where.count(self.new.counts) >= FEWEST}
        means = {
            kind: scale * self.new.figure(number, evenly(seen), False).mean for kind, seen in samples.items() if kind
        }
        if not 1 < len(means) <= _MOST_TYPES or size_of_change(min(means.values()), max(means.values())) < 0.5:
            return ""
        return speaker.breakdown(means)
