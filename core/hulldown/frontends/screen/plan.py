"""A side's planned moves: what the board is to draw of them, and a sketch of each card's move for its button."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from hulldown.frontends.screen.vocabulary import View
from hulldown.frontends.wording import written
from hulldown.language.meanings import HULL_SIZES
from hulldown.publish.markup import tag

Stop = Mapping[str, Any]  # as in `Game.preview`


def _mover(view: View) -> View | None:
    """A plan names no unit, so it is known to be one's only when the side has no other."""
    own = [unit for unit in view["units"] if unit["side"] == view["side"] and unit["at"]]
    return own[0] if len(own) == 1 else None


def _size(unit: View | None) -> tuple[float, float]:
    """Along and across, in inches; nought for a piece that has no size."""
    stats = unit["stats"] if unit else {}
    length, width, diameter = (float(stats.get(size.name) or 0) for size in HULL_SIZES)
    return length + diameter, width + diameter


def plan_marks(view: View, settled: Sequence[Stop], stops: Sequence[Stop]) -> dict[str, Any]:
    """The stops beyond those that are `settled` are only being considered."""
    if not stops:
        return {}
    unit = _mover(view)
    return {
        "start": written(unit["at"]) if unit else "",
        "size": list(_size(unit)),
        "stops": [
            {"at": written(stop["at"]), "facing": stop["facing"], "considered": number >= len(settled)}
            for number, stop in enumerate(stops)
        ],
    }


def sketch(view: View, settled: Sequence[Stop], stops: Sequence[Stop]) -> str:
    """Where the plan has got to and where one more card takes it, with north up. Empty unless that is on a table."""
    unit = _mover(view)
    along, across = _size(unit)
    if not (unit and along and across and len(stops) > len(settled) and isinstance(unit["at"], list)):
        return ""
    before, after = (settled or [unit])[-1], stops[-1]
    east, north = (end - start for start, end in zip(before["at"], after["at"], strict=True))
    half = max(along, (math.hypot(along, across) + max(abs(east), abs(north))) / 2)
    hull = f"M{-across / 2} {-along / 2}h{across}v{along}h{-across}z"
    reach, barb = round(along * 0.33, 2), round(across * 0.25, 2)
    nose = f"M0 {reach}V{-reach}m{-barb} {barb}l{barb} {-barb}l{barb} {barb}"
    pieces = ""
    for kind, stop, x, y in (("pl-from", before, -east / 2, north / 2), ("pl-to", after, east / 2, -north / 2)):
        shape = tag("path", d=hull)
        if stop["facing"] is not None:
            shape += tag("path", class_="pl-nose", d=nose)
        placing = f"translate({x:.2f} {y:.2f}) rotate({stop['facing'] or 0:.0f})"
        pieces += tag("g", shape, class_=kind, transform=placing)
    return tag("svg", pieces, class_="pl-sketch", viewBox=f"{-half} {-half} {2 * half} {2 * half}")
