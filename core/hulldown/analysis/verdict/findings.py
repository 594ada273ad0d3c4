"""A change that is real, in a sentence."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal

from hulldown.analysis.simulation.estimates import Estimate

Kind = Literal["odds", "choice", "balance", "ending", "length", "survival"]
Unit = Literal["share", "points", "number"]  # points are a difference of two shares


@dataclass(frozen=True)
class Bar:
    """One figure of a finding's chart."""

    label: str
    value: Estimate


@dataclass(frozen=True)
class Finding:
    """`subject` is a name from the rules. `weight` ranks it, and is about how many points of wins it is as telling as.

    Its chart has the heading `measure`, and `bars` that are all in one `unit`.
    """

    kind: Kind
    subject: str
    text: str
    weight: float
    measure: str = ""
    unit: Unit = "share"
    bars: tuple[Bar, ...] = ()

    def to_json(self) -> dict[str, Any]:
        bars = [{"label": bar.label, **bar.value.to_json()} for bar in self.bars]
        chart = {"measure": self.measure, "unit": self.unit, "bars": bars}
        return {"kind": self.kind, "subject": self.subject, "text": self.text, "chart": chart}


def raised(z: float, tests: float) -> float:
    """The bar that each of several tests must clear, if luck is to pass any no more often than it passes `z` in one."""
    return -NormalDist().inv_cdf(NormalDist().cdf(-z) / max(tests, 1))


def before_and_after(before: Estimate, after: Estimate) -> tuple[Bar, ...]:
    return Bar("before", before), Bar("after", after)
