"""Pictures of measured tables, and of games that have no board."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from hulldown.language.meanings import HULL_SIZES
from hulldown.play.engine.naming import spoken
from hulldown.publish.markup import tag
from hulldown.publish.picture.ink import (
    FAINT,
    GROUND,
    INK,
    PAPER,
    Ink,
    Point,
    label,
    mixed,
    path,
    placed,
    text,
    title,
)
from hulldown.publish.picture.labels import Box, Room, box_round
from hulldown.publish.picture.pieces import counter_of, markers_of, noted, pointer, unit_group

_LONGER_SIDE = 864


def _inside(point: Point, outline: Sequence[Point], margin: float) -> bool:
    """For a convex outline that runs clockwise."""
    return all(
        (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]) >= margin * math.dist(a, b)
        for a, b in zip(outline, (*outline[1:], outline[0]), strict=True)
    )


@lru_cache(256)
def _strewn(sign: str, outline: tuple[Point, ...], x: float, y: float, length: float, named: float) -> str:
    """A feature's signs, which keep clear of its name."""
    gap = max(26, length / 10)
    reach = range(-int(length / gap), int(length / gap) + 1)
    spots = ((x + (column + row % 2 / 2) * gap, y + row * gap * 0.8) for row in reach for column in reach)
    clear = (spot for spot in spots if abs(spot[1] - y) > 10 or abs(spot[0] - x) > named)
    return "".join(placed(sign, *spot) for spot in clear if _inside(spot, outline, 8))


class TablePicture:
    def __init__(self, view: Mapping[str, Any], ink: Ink) -> None:
        self.view, self.ink = view, ink
        self.inches = view["board"]["width"], view["board"]["depth"]
        self.scale = round(_LONGER_SIDE / max(self.inches), 2)
        self.width, self.height = (float(inches * self.scale) for inches in self.inches)
        self.attributes: dict[str, object] = {
            "data_scale": self.scale,
            "data_origin_x": 0,
            "data_origin_y": self.height,
        }

    def _point(self, inches: Sequence[float]) -> Point:
        return inches[0] * self.scale, self.height - inches[1] * self.scale

    def layers(self) -> Iterator[str]:
        paint = {"fill": GROUND, "stroke": FAINT, "stroke_width": 2}
        yield tag("rect", class_="table", width=self.width, height=self.height, **paint)
        yield tag("g", "".join(self._coordinates()), class_="coordinates", pointer_events="none")
        # The largest go underneath.
        features = sorted(self.view["features"], key=lambda piece: -math.prod(self._size(piece)))
        yield tag("g", "".join(self._feature(piece) for piece in features if piece["at"]), class_="features")
        units, room = [unit for unit in self.view["units"] if unit["at"]], Room()
        for box in (box for unit in units for box in self._covered(unit)):
            room.take(box)
        yield tag("g", "".join(self._unit(unit, room) for unit in units), class_="units")

    def _coordinates(self) -> Iterator[str]:
        step = next(step for step in (1, 3, 6, 12, 24, 60, 120, 10**6) if step * self.scale >= 50)
        for inches in range(0, int(self.inches[0]) + 1, step):
            x = inches * self.scale
            yield tag("polyline", points=path(((x, 0), (x, self.height + 4))), stroke=FAINT, opacity=0.22)
            yield text(f"{inches}″", x, self.height + 14, 11, FAINT)
        for inches in range(0, int(self.inches[1]) + 1, step):
            y = self.height - inches * self.scale
            yield tag("polyline", points=path(((-4, y), (self.width, y))), stroke=FAINT, opacity=0.22)
            yield text(f"{inches}″", -16, y, 11, FAINT)
        yield text("north", self.width / 2, -12, 11, FAINT)

    def _size(self, figures: Mapping[str, Any]) -> Point:
        """Along and across."""
        length, width, diameter = (float(figures.get(size.name) or 0) for size in HULL_SIZES)
        return (length + diameter) * self.scale, (width + diameter) * self.scale

    def _feature(self, piece: Mapping[str, Any]) -> str:
        ink, kind, (x, y) = self.ink, next(iter(piece["terrain"]), ""), self._point(piece["at"])
        outline, size = [self._point(corner) for corner in piece["outline"]], self._size(piece)
        pen, sign = mixed(ink.terrain_colour(kind), INK, 0.4), ink.sign(kind)
        facts = [
            f"{piece['id']}: {self.ink.called(kind)}",
            *map(self.ink.called, piece["markers"]),
            *noted(self.ink, piece["tracks"]),
        ]
        paint = {"class_": "outline", "fill": ink.tint(kind), "stroke": pen, "stroke_width": 1.3}
        parts = [title(", ".join(facts))]
        if max(size) < 6:
            parts.append(tag("circle", cx=x, cy=y, r=5, **paint))
        else:
            parts.append(tag("polygon", points=path(outline), **paint))
            named = 3 * len(piece["id"]) + 8 if min(size) >= 40 else 0  # half the width of a name in the middle
            parts.append(_strewn(sign, tuple(outline), x, y, max(size), named))
        foot = max(y + 5, *(corner[1] for corner in outline))
        parts.append(label(spoken(piece["id"]), x, foot + 7 if min(size) < 40 else y, 10, font_style="italic"))
        owners = [side for side in piece["tracks"].values() if isinstance(side, str) and side in ink.colours]
        parts += [placed(ink.counter(side), x - 8 - 14 * n, y - 13, 0.33) for n, side in enumerate(owners)]
        parts.append(markers_of(ink, piece, x + 9, y - 13))
        return tag("g", "".join(parts), class_="feature", data_feature=piece["id"])

    def _counter_scale(self, unit: Mapping[str, Any]) -> float:
        along, across = self._size(unit["stats"])
        return min(0.9, max(0.32, min(along, across) / 44)) if along or across else 0.6

    def _reach(self, unit: Mapping[str, Any]) -> float:
        """From its centre to where its pointer starts."""
        return max(self._size(unit["stats"])[0] / 2, 19 * self._counter_scale(unit))

    def _covered(self, unit: Mapping[str, Any]) -> Iterator[Box]:
        """By its body, and then by its pointer."""
        (x, y), half = self._point(unit["at"]), 19 * self._counter_scale(unit)
        yield box_round([(x - half, y - half), (x + half, y + half), *map(self._point, unit["outline"])])
        if unit["facing"] is not None and not unit.get("figures"):
            turn, reach = math.radians(unit["facing"]), self._reach(unit) + 4
            x, y = x + reach * math.sin(turn), y - reach * math.cos(turn)
            yield x - 4, y - 4, x + 4, y + 4

    def _squad(self, squad: Mapping[str, Any], room: Room) -> str:
        """Its figures, inside a band that can be taken hold of anywhere."""
        ink, band = self.ink, [self._point(corner) for corner in squad["outline"]]
        colour, box = ink.colour(squad["side"]), next(self._covered(squad))
        paint = {"fill": colour, "stroke": colour, "stroke_width": 5, "stroke_linejoin": "round", "opacity": 0.22}
        parts = [tag("polygon", class_="outline", points=path(band), **paint)]
        for figure in squad["figures"]:
            scale = max(0.2, min(self._size(figure["stats"])) / 40)
            counter = ink.counter(squad["side"], ink.unit_symbol(figure["type"]))
            counter += markers_of(ink, figure, 14, -14, 1.4)
            facts = [
                f"{figure['id']}: {self.ink.called(figure['type'] or 'figure')}",
                *noted(self.ink, figure["tracks"]),
            ]
            inner = title(", ".join(facts)) + placed(counter, *self._point(figure["at"]), scale)
            parts.append(tag("g", inner, class_="figure", data_figure=figure["id"]))
        if at := room.beside(box, squad["id"], 11):
            parts.append(label(squad["id"], *at, 11))
        return unit_group(self.ink, squad, "".join(parts) + markers_of(ink, squad, box[2] + 4, box[1] + 4, 0.8))

    def _unit(self, unit: Mapping[str, Any], room: Room) -> str:
        if unit.get("figures"):
            return self._squad(unit, room)
        ink, (x, y), scale = self.ink, self._point(unit["at"]), self._counter_scale(unit)
        colour, outline = ink.colour(unit["side"]), [self._point(corner) for corner in unit["outline"]]
        paint = {"fill": mixed(colour, PAPER, 0.55), "stroke": mixed(colour, INK, 0.5), "stroke_width": 1.2}
        body = tag("polygon", class_="outline", points=path(outline), **paint)
        roomy, symbol = scale >= 0.7, ink.unit_symbol(unit["type"])
        parts = placed(ink.counter(unit["side"], symbol, unit["id"] if roomy else ""), 0, 0, scale)
        if unit["facing"] is not None:
            parts += pointer(unit["facing"], self._reach(unit), max(0.75, scale))
        size = 8 if scale < 0.4 else 10
        if not roomy and (at := room.beside(next(self._covered(unit)), unit["id"], size)):
            parts += label(unit["id"], at[0] - x, at[1] - y, size)
        parts += markers_of(ink, unit, 19 * scale + 3, -15 * scale, max(0.6, scale))
        return unit_group(self.ink, unit, body + placed(parts, x, y))


class RosterPicture:
    """A line for each side, with its tracks and its units."""

    def __init__(self, view: Mapping[str, Any], ink: Ink) -> None:
        self.view, self.ink = view, ink
        self.armies = {side: [unit for unit in view["units"] if unit["side"] == side] for side in view["sides"]}
        self.width = 540.0
        self.height = 24.0 + sum(28 + 46 * math.ceil(len(army) / 12) for army in self.armies.values())
        self.attributes: dict[str, object] = {}

    def layers(self) -> Iterator[str]:
        yield text(", ".join(noted(self.ink, self.view["tracks"])), 0, 6, 13, text_anchor="start")
        y = 34.0
        for side, army in self.armies.items():
            held = self.view["sides"][side]
            facts = ", ".join([*noted(self.ink, held["tracks"]), *map(self.ink.called, held["markers"])])
            yield placed(self.ink.counter(side), 10, y, 0.5)
            yield text(self.ink.called(side) + (f": {facts}" if facts else ""), 28, y, 14, text_anchor="start")
            for number, unit in enumerate(army):
                row, column = divmod(number, 12)
                yield unit_group(
                    self.ink, unit, placed(counter_of(self.ink, unit), 22 + 45 * column, y + 37 + 46 * row)
                )
            y += 28 + 46 * math.ceil(len(army) / 12)
