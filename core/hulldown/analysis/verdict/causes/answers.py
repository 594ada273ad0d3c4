"""The answer to one question that is put to the evidence, before it has been judged real or worth telling."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from hulldown.analysis.verdict.causes.circumstances import Circumstances, by_type
from hulldown.analysis.verdict.causes.dockets import Cause, Docket, Gauge, Watch
from hulldown.analysis.verdict.causes.evidence import Figure, Sightings
from hulldown.analysis.verdict.causes.scripts import Label
from hulldown.analysis.verdict.causes.wording import Speaker
from hulldown.analysis.verdict.findings import Bar, Finding, before_and_after
from hulldown.documents.english import capital

Topic = Literal["outcome", "novelty", "range", "more", "fewer"]
FREQUENCIES = ("more", "fewer")

# A change that is less than this part of the figure is not worth a sentence.
SLIGHT = 0.04
SLIGHT_HABIT = 0.15  # in what the bots choose to do, where any new rule makes some small difference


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
    general: bool = False  # it is of all such scenes, in whatever circumstances


@dataclass(frozen=True)
class Inquiry:
    """Into one watched scene, as it was seen under both sets of rules."""

    docket: Docket
    watch: Watch
    old: Sightings
    new: Sightings

    def speaker(self, where: Circumstances, cause: Cause | None = None) -> Speaker:
        return Speaker(self.docket.new, self.watch, where, cause)

    def types(self) -> list[Circumstances]:
        """All the scenes, and then those of each type of unit."""
        seen = self.old.counts | self.new.counts
        return [Circumstances(), *by_type(self.docket.new, self.watch, seen, Circumstances())]


def size_of_change(old: float, new: float) -> float:
    """As a part of the larger figure."""
    return min(1, abs(new - old) / (max(abs(old), abs(new)) or 1))


def clearest(found: list[Answer]) -> Iterator[Answer]:
    """All count as questions that were asked, but of those about one gauge only the clearest may be told."""
    best: dict[Gauge | None, Answer] = {}
    for answer in found:
        rival = best.setdefault(answer.gauge, answer)
        if answer.worth and (not rival.worth or (answer.standard_errors or 0) > 1.1 * (rival.standard_errors or 0)):
            best[answer.gauge] = answer
    return (answer if best[answer.gauge] is answer else replace(answer, worth=0) for answer in found)


def finding(
    label: Label, sentences: list[str], measure: str, old: Figure | None, new: Figure, scale: float | None = None
) -> Finding:
    """The figures are shares, unless they have a `scale`."""
    *before, after = (figure.estimate(scale is None, scale or 1) for figure in (old, new) if figure)
    bars = before_and_after(before[0], after) if before else (Bar("after", after),)
    text = " ".join(capital(sentence) for sentence in sentences if sentence)
    return Finding("odds", label.name, text, 0, capital(measure), "share" if scale is None else "number", bars)
