"""What every kind of board draws alike: a piece's markers, its pointer and the words that describe it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from hulldown.play.engine.naming import written
from hulldown.play.engine.sight import UNKNOWN_UNIT
from hulldown.publish.markup import figure, tag
from hulldown.publish.narration.roll_call import strength
from hulldown.publish.picture.ink import INK, PAPER, Ink, label, path, placed, title


def noted(ink: Ink, tracks: Mapping[str, Any]) -> list[str]:
    """The tracks that hold anything."""
    held = ((ink.called(name), value) for name, value in tracks.items() if value)
    return [
        name if value is True else f"{name} {','.join(map(ink.called, written(value).split(',')))}"
        for name, value in held
    ]


def counter_of(ink: Ink, unit: Mapping[str, Any]) -> str:
    """At its full size, with its markers."""
    counter = ink.counter(unit["side"], ink.unit_symbol(unit["type"]), unit["id"])
    count = label(f"×{len(unit['figures'])}", -15, -17, 11) if unit.get("figures") else ""
    return counter + count + markers_of(ink, unit, 19, -14)


def markers_of(ink: Ink, piece: Mapping[str, Any], x: float, y: float, scale: float = 0.85) -> str:
    return "".join(
        placed(ink.marker(name), x, y + 13 * scale * row, scale, class_="marker", data_marker=name)
        for row, name in enumerate(piece.get("markers", ()))
    )


def pointer(degrees: float, reach: float, size: float = 1) -> str:
    """An arrowhead that starts `reach` from the origin. Its barbs show which corner is the point."""
    corners = ((0, 2), (-6, -1), (0, 12), (6, -1))
    outline = f"M{path((aside * size, -reach - ahead * size) for aside, ahead in corners)}z"
    turn = f"rotate({figure(degrees)})"
    return tag("path", class_="facing", d=outline, transform=turn, fill=INK, stroke=PAPER, stroke_width=0.8)


def unit_group(ink: Ink, unit: Mapping[str, Any], inner: str) -> str:
    at = written(unit["at"]) if unit["at"] else None
    facts = [
        f"{unit['id']}: {ink.called(unit['side'])} {ink.called(unit['type'] or UNKNOWN_UNIT)}"
        + (f" at {at}" if at else "")
    ]
    if unit.get("facing") is not None:
        facts.append(f"facing {unit['facing']}")
    facts += filter(None, [strength(unit)])
    if unit.get("hidden") and unit["type"]:
        facts.append("hidden")
    facts += [*map(ink.called, unit.get("markers", ())), *noted(ink, unit.get("tracks", {}))]
    inner = title(", ".join(facts)) + inner
    return tag("g", inner, class_="unit", data_unit=unit["id"], data_side=unit["side"], data_at=at)
