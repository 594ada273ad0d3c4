"""A comparison's charts, as SVG, for the balance report and the workbench."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from hulldown.analysis.verdict.contrast import SHARES
from hulldown.publish.markup import safe, tag

Figure = Mapping[str, float]
Change = Mapping[str, Any]  # an entry of `changes`, in a comparison's JSON

TOPICS = {
    "outcomes": "By who went first",
    "wins": "Wins by side",
    "endings": "How games end",
    "length": "Length of a game",
    "survivors": "Units that survive a game",
    "rules": "Decisions in a game at which a rule fires",
    "actions": "Times in a game that an action is taken",
}

_WIDTH, _LABELS, _ROW = 760, 250, 34
_WHEN = ("before", "after")


def _svg(width: int, height: float, description: str, parts: Sequence[str]) -> str:
    frame = {"viewBox": f"0 0 {width} {height}", "style": f"max-width:{width}px"}
    return tag("svg", "".join(parts), **frame, role="img", aria_label=description)


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return tag("text", safe(words), x=x, y=y, text_anchor=anchor)


def _line(x1: float | str, y1: float, x2: float | str, y2: float, style: str) -> str:
    return tag("line", class_=style, x1=x1, y1=y1, x2=x2, y2=y2)


def changes_chart(changes: Sequence[tuple[str, Figure, bool]]) -> str:
    """Changes in a share, each as a dot on its interval, about a line of no change. The flag marks a real one."""
    widest = 100 * max(max(-change["low"], change["high"]) for _, change, _ in changes)
    step = next(step for step in (1, 2, 5, 10, 25) if widest <= 4 * step or step == 25)
    ticks = max(1, ceil(widest / step))
    middle, half, bottom = (_LABELS + _WIDTH - 20) / 2, (_WIDTH - 20 - _LABELS) / 2, _ROW * len(changes)
    parts = []
    for tick in range(-ticks, ticks + 1):
        x = middle + half * tick / ticks
        parts.append(_line(x, 0, x, bottom, "grid" if tick else "axis"))
        parts.append(_text(x, bottom + 16, f"{tick * step:+}" if tick else "no change"))
    for row, (label, change, real) in enumerate(changes):
        low, x, high = (middle + half * 100 * change[part] / (ticks * step) for part in ("low", "estimate", "high"))
        y, style = _ROW * (row + 0.5), "after" if real else "before"
        parts.append(_text(_LABELS - 16, y + 4, label if len(label) < 36 else f"{label[:34]}…", "end"))
        parts.append(_line(low, y, high, y, f"span {style}"))
        parts.append(tag("circle", class_=style, cx=x, cy=y, r=5))
    return _svg(_WIDTH, bottom + 24, "The change in the first player's wins, in points", parts)


def paired_bars(topic: str, entries: Mapping[str, Change], thickness: int = 9, gap: int = 2) -> dict[str, str]:
    """For each entry, its figures before and after as bars with their intervals. They stretch to any width."""
    figures = [entry[when] for entry in entries.values() for when in _WHEN if entry[when]]
    top = 1 if topic in SHARES else max((figure["high"] for figure in figures), default=0)
    charts = {}
    for name, entry in entries.items():
        parts = []
        for row, when in enumerate(_WHEN):
            y = gap / 2 + row * (thickness + gap)
            if (figure := entry[when]) and top:
                low, length, high = (f"{max(figure[part] / top, 0):.1%}" for part in ("low", "estimate", "high"))
                parts.append(tag("rect", class_="track", y=y, width="100%", height=thickness))
                parts.append(tag("rect", class_=when, y=y, width=length, height=thickness))
                parts.append(_line(low, y + thickness / 2, high, y + thickness / 2, "whisker"))
        height = 2 * (thickness + gap)
        charts[name] = tag(
            "svg", "".join(parts), class_="bars", height=height, role="img", aria_label="before and after"
        )
    return charts


def lengths_chart(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """For each length, the share of games that were over by then. Unlike bars, that is fair to bins of uneven width."""
    longest = max(run["lengths"][-1]["to"] for run in (before, after)) or 1
    step = next(n * 10**power for power in range(9) for n in (1, 2, 5) if longest <= 8 * n * 10**power)
    longest = step * ceil(longest / step)
    left, right, top, bottom = 50, _WIDTH - 30, 10, 150
    parts = []
    for share in (0, 50, 100):
        y = bottom - (bottom - top) * share / 100
        parts += [_line(left, y, right, y, "grid"), _text(left - 8, y + 4, f"{share}%", "end")]
    parts += [_text(left + (right - left) * n / longest, bottom + 18, f"{n:,}") for n in range(0, longest + 1, step)]
    for style, run in (("before", before), ("after", after)):
        corners, over = [], 0
        for group in run["lengths"]:
            corners.append((max(0, group["from"] - 1), over))
            over += group["games"]
            corners.append((group["to"], over))
        points = " ".join(
            f"{left + (right - left) * length / longest:.1f},{bottom - (bottom - top) * games / run['games']:.1f}"
            for length, games in corners
        )
        parts.append(tag("polyline", class_=f"curve {style}", points=points))
    return _svg(_WIDTH, bottom + 26, "The share of games that are over, by the number of decisions", parts)
