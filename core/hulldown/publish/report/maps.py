"""Where units fall and go, as discs on the scenario's own board or table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any
from xml.etree.ElementTree import fromstring

from hulldown.analysis.verdict.words import average
from hulldown.documents.texts import Name, Text
from hulldown.play.api import Rules
from hulldown.publish.markup import block, said, tag
from hulldown.publish.picture.drawing import picture
from hulldown.publish.picture.grid import CELL, GridPicture
from hulldown.publish.picture.ink import Ink, title

Maps = Mapping[str, Any]  # as in a comparison's JSON
Ground = Mapping[str, Any]  # made by `ground`

LAYERS = {"falls": "Where units fall", "moves": "Where units go"}
WHEN = {"before": "Before", "after": "After"}

_SPECK = 0.12  # of the largest disc's radius; a smaller one is left out


def ground(rules: Rules, scenario: Name | Text | None) -> Ground | None:
    """The board or table as play begins, with only its terrain and markers, and where its places lie. It is JSON."""
    view = rules.start(scenario, seed=0).view()
    if not view["board"]:
        return None
    bare = {**view, "units": [], "places": {}, "sides": {}}
    svg = picture(bare, rules.drawing)
    root = fromstring(svg).attrib
    found: dict[str, Any] = {"picture": svg, "box": root["viewBox"]}
    if view["board"]["shape"] == "table":
        return found | {"scale": float(root["data-scale"]), "south": float(root["data-origin-y"])}
    return found | {"places": GridPicture(bare, Ink([], rules.drawing)).centres}


def discs(maps: Maps, layer: str, when: str, on: Ground) -> str:
    """An SVG to lay over the ground's picture. A disc's area is its count, on one scale for before and after."""
    most = max(max(counts, default=0) for counts in maps[layer].values()) or 1
    width = maps["inches"] * on["scale"] if maps["inches"] else CELL
    parts = []
    for (name, (x, y)), count in zip(_cells(maps, on), maps[layer][when], strict=False):
        if (size := sqrt(count / most)) >= _SPECK:
            told = title(f"{name}: {average(count)} a game")
            parts.append(tag("circle", told, cx=float(x), cy=float(y), r=0.48 * width * size))
    label = f"{LAYERS[layer]}, {when} the change"
    return tag("svg", "".join(parts), class_=f"discs {when}", viewBox=on["box"], role="img", aria_label=label)


def _cells(maps: Maps, on: Ground) -> list[tuple[str, Sequence[float]]]:
    if not maps["inches"]:
        return list(on["places"].items())
    across, up = ([(n + 0.5) * maps["inches"] for n in range(maps[side])] for side in ("columns", "rows"))
    return [(f"({x:g}″, {y:g}″)", (x * on["scale"], on["south"] - y * on["scale"])) for y in up for x in across]


def caption(maps: Maps, layer: str, when: str) -> str:
    counts = {each: sum(cells) for each, cells in maps[layer].items()}
    other = next(count for each, count in counts.items() if each != when)
    return f"{WHEN[when]}: {average(counts[when], other)} {'removed' if layer == 'falls' else 'moves'} a game"


def legend(maps: Maps, layer: str) -> str:
    most = max(max(counts, default=0) for counts in maps[layer].values())
    where = f"in a square of {maps['inches']} inches" if maps["inches"] else "there"
    deed = "are removed" if layer == "falls" else "end a move"
    return f"A disc's area shows how many {deed} {where}. The largest is {average(most)} a game."


def shown_layers(maps: Maps | None) -> list[str]:
    return [layer for layer in LAYERS if maps and any(map(any, maps[layer].values()))]


def maps_section(maps: Maps, grounds: Mapping[str, Ground]) -> str:
    parts = []
    for layer in shown_layers(maps):
        pair = [
            tag(
                "figure",
                said(f"when {when}", caption(maps, layer, when), "figcaption")
                + block("overlaid", grounds[when]["picture"] + discs(maps, layer, when, grounds[when])),
            )
            for when in WHEN
        ]
        parts += [said("", LAYERS[layer], "h3"), said("aside", legend(maps, layer), "p"), block("pair", "".join(pair))]
    return block("lead-maps", "".join(parts), "section")
