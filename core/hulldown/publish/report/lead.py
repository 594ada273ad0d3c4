"""What a comparison leads with, in the report and the workbench alike: its sentences, each with its chart."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from hulldown.analysis.verdict.words import average, percent
from hulldown.documents.english import capital
from hulldown.documents.problems import one_line
from hulldown.publish.markup import block, said, tag

Chart = Mapping[str, Any]  # of a finding, in a comparison's JSON

_THICKNESS = 12
_SMALL = 0.15  # shares below this would be too short to compare if they were drawn against the whole


@cache
def style() -> str:
    """For `sentences` and the maps. The page supplies --soft, --line, --ink, --before and --after."""
    return resources.files(__package__).joinpath("lead.css").read_text("utf-8")


def sentences(comparison: Mapping[str, Any]) -> str:
    """The summary in a comparison's JSON."""
    charts = {finding["text"]: finding["chart"] for finding in comparison["findings"]}
    items = (sentence(text, charts.get(text)) for text in comparison["summary"])
    return block("lead", "".join(items), "ol")


def sentence(text: str, chart: Chart | None) -> str:
    drawn = _chart(chart) if chart and chart["bars"] else ""
    return block("charted" if drawn else "", said("", one_line(text), "p") + drawn, "li")


def _chart(chart: Chart) -> str:
    """Bars from nought, each with its 95% interval. They stretch to any width."""
    unit, bars = chart["unit"], chart["bars"]
    least, most = min(0, *(bar["low"] for bar in bars)), max(0, *(bar["high"] for bar in bars))
    if out_of_all := unit == "share" and most > _SMALL:
        most = 1

    def along(value: float) -> float:
        return 100 * (value - least) / (most - least or 1)

    rows = [said("", one_line(chart["measure"]), "figcaption")]
    for number, bar in enumerate(bars):
        start, end = sorted((along(0), along(bar["estimate"])))
        tone, middle = "before" if bar["label"].endswith("before") else "after", _THICKNESS // 2
        parts = [
            tag("rect", class_="rail", width="100%", height=_THICKNESS) if out_of_all else "",
            tag("rect", class_=tone, x=f"{start:.1f}%", width=f"{end - start:.1f}%", height=_THICKNESS),
            tag("line", x1=f"{along(bar['low']):.1f}%", x2=f"{along(bar['high']):.1f}%", y1=middle, y2=middle),
            tag("line", x1=f"{along(0):.1f}%", x2=f"{along(0):.1f}%", y1=0, y2=_THICKNESS) if least < 0 else "",
        ]
        other = bars[number ^ 1]["estimate"] if number ^ 1 < len(bars) else None
        interval = f"95% interval {_figure(unit, bar['low'])} to {_figure(unit, bar['high'])}"
        rows.append(said("", capital(one_line(bar["label"])), "span"))
        rows.append(tag("svg", said("", interval, "title") + "".join(parts), height=_THICKNESS, role="img"))
        rows.append(said("", _figure(unit, bar["estimate"], other), "b"))
    return tag("figure", "".join(rows))


def _figure(unit: str, value: float, against: float | None = None) -> str:
    if unit == "points":
        return f"{round(100 * value, 1) + 0.0:+.1f}".replace("-", "−")
    if unit == "share":
        return percent(value, against)
    return ("−" if value < 0 else "") + average(abs(value), None if against is None else abs(against))
