"""The balance report's charts, as SVG."""

from __future__ import annotations

import html
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from hulldown.documents.problems import one_line

Figure = Mapping[str, float]

_WIDTH, _LABELS, _ROW = 760, 250, 34
_BAR = 220


def escape(text: str) -> str:
    return html.escape(one_line(text))


def _svg(width: int, height: float, description: str, parts: Sequence[str]) -> str:
    frame = f'viewBox="0 0 {width} {height}" style="max-width:{width}px"'
    return f'<svg {frame} role="img" aria-label="{escape(description)}">{"".join(parts)}</svg>'


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _box(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect class="{style}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"/>'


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
        parts.append(f'<circle class="{style}" cx="{x:.1f}" cy="{y}" r="5"/>')
    return _svg(_WIDTH, bottom + 24, "The change in the first player's wins, in points", parts)


def paired_bars(before: Figure | None, after: Figure | None, top: float) -> str:
    """Two bars on a scale from 0 to `top`, each with its interval."""
    parts = []
    for y, style, figure in ((1, "before", before), (12, "after", after)):
        if figure and top:
            low, length, high = (_BAR * figure[part] / top for part in ("low", "estimate", "high"))
            parts += [_box(0, y, length, 9, style), _line(low, y + 4.5, high, y + 4.5, "whisker")]
    return _svg(_BAR, 22, "before and after", parts)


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
        parts.append(f'<polyline class="curve {style}" points="{points}"/>')
    return _svg(_WIDTH, bottom + 26, "The share of games that are over, by the number of decisions", parts)
