"""Diagrams: part of the board as the engine sets it out, under the shades, labels and lines that the rules give."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, cycle
from typing import Any

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.manuscript import Region
from hulldown.authoring.prose.scenes import Position
from hulldown.compiler.board.tabletop import coordinates, point
from hulldown.documents.problems import refusal
from hulldown.language.types import PLACE
from hulldown.play.engine.naming import written
from hulldown.play.plugins.hookspecs import Drawing
from hulldown.play.views import StateReader
from hulldown.publish.markup import figure, safe, tag
from hulldown.publish.picture.grid import CELL, GridPicture
from hulldown.publish.picture.ink import INK, PAPER, Ink, Point, label, path, placed
from hulldown.publish.picture.labels import Box, box_round
from hulldown.publish.picture.table import TablePicture
from hulldown.publish.rulebook.page import Figure, bare, capital
from hulldown.publish.rulebook.prose.contours import contours
from hulldown.publish.rulebook.prose.figures import Edition
from hulldown.publish.rulebook.sketches import Excerpt, sketch

# Each differs in pattern as well as colour, for a printer that has only black.
_SHADES = (
    ("#2f8f46", "M0 0h8v8h-8z", 0.38),
    ("#c2401f", "M0 8l8-8v2.5l-5.5 5.5zM0 0h2.5l-2.5 2.5z", 0.6),
    ("#1f5fbf", "M2.5 2.5h3v3h-3z", 0.8),
    ("#7a3fa0", "M0 3h8v2h-8z", 0.6),
)
_SHADE_SIGNS = "░▒▓█"
_ROUGHLY, _FINELY = 40, 64  # squares across a table, in looking for a shade and in drawing it
_LETTERING = 480  # the width of any diagram of a table, in the units of its pen
_MILLIMETRES = 0.17  # to a unit of a grid's picture, unless the column is too narrow


@dataclass
class _Drawn:
    """An overlay as the engine answers it. `places` are numbered as in a state."""

    overlay: p.Overlay
    region: Region
    places: list[int]
    words: dict[int, str] = field(default_factory=dict)
    caption: str = ""
    broken: bool = False


class Draughtsman:
    """Unless the pictures are to be `drawn`, only their sketches matter, and no outline is traced finely."""

    def __init__(self, edition: Edition, drawing: Mapping[str, Drawing], drawn: bool) -> None:
        self.edition, self.drawing, self.drawn, self._numbers = edition, drawing, drawn, count(1)

    def diagram(self, edition: Edition, diagram: p.Diagram) -> Figure:
        resolved = edition.manuscript.resolved[diagram]
        asked = [it for region in resolved.regions.values() for it in (*region.places, region.test) if it]
        position = edition.stage.position(resolved.own.scene, *asked)
        canvas = _Canvas(position, self.drawing, next(self._numbers))
        for overlay, region in resolved.regions.items():
            drawn = canvas.add(overlay, region)
            if overlay.kind == "label":
                spots = drawn.places
                drawn.words = {it: bare(edition.fill(overlay.words, resolved.own, None, position, it)) for it in spots}
            else:
                drawn.caption = bare(edition.fill(overlay.words, resolved.own, None, position))
        return self._figure(canvas, canvas.window(diagram.corners))

    def map(self, position: Position) -> Figure:
        """The whole board, with its coordinates."""
        canvas = _Canvas(position, self.drawing, next(self._numbers))
        return self._figure(canvas, (-46, -28, canvas.board.width + 26, canvas.board.height + 30))

    def _figure(self, canvas: _Canvas, window: Box) -> Figure:
        svg, ink = canvas.svg(window, _FINELY if self.drawn else 1), canvas.ink
        sides = {unit["side"] for unit in canvas.view["units"]}
        named = [
            (name, sample)
            for kind, entries in ink.key.items()
            for name, sample in entries.items()
            if kind != "side" or name in sides
        ]
        entries = [*canvas.key(), *((capital(self.edition.called(name)), sample) for name, sample in named)]
        key = "".join(
            tag("span", tag("svg", sample, viewBox="-12 -9 24 18", text_anchor="middle") + safe(name))
            for name, sample in entries
        )
        symbols = (f"{ink.symbol(name)} {self.edition.called(name)}" for name in ink.key["unit"])
        return Figure(svg + tag("p", key, class_="key"), canvas.sketch(window, ", ".join(symbols), self.edition.called))


class _Canvas:
    def __init__(self, position: Position, drawing: Mapping[str, Drawing], number: int) -> None:
        self.position, self.number = position, number
        view = StateReader(position.prepared, position.state).view()
        # Players know pieces by their types, and have no use for the engine's names for them, or its notes.
        self.view: dict[str, Any] = view | {
            kind: [it | {"id": ""} for it in view[kind]] for kind in ("units", "features")
        }
        self.ink = Ink(list(view["sides"]), drawing)
        self.board = (TablePicture if position.naming.measured else GridPicture)(self.view, self.ink)
        self.drawn: list[_Drawn] = []

    def add(self, overlay: p.Overlay, region: Region) -> _Drawn:
        position, test = self.position, region.test
        places = [place for question in region.places for place in position.ask(question) if place]
        drawn = _Drawn(overlay, region, places)
        if overlay.kind == "line":
            if len(places) < 2:
                raise refusal("nowhere", overlay.at, "an end of this line is off the board", "give each a place")
            drawn.broken = bool(test and not position.holds(test))
        elif test and isinstance(self.board, GridPicture):
            every = range(1, position.naming.grid.size + 1)
            taken = {unit["at"] for unit in self.view["units"]} if overlay.mover else set()
            own = (
                position.state[position.prepared.layout.place + position.pieces[overlay.mover]] if overlay.mover else 0
            )
            free = (place for place in every if place == own or position.naming.grid.name(place) not in taken)
            drawn.places = [place for place in free if position.holds(test, place, overlay.mover)]
        self.drawn.append(drawn)
        return drawn

    def _point(self, place: int) -> Point:
        if isinstance(self.board, GridPicture):
            return self.board.centres[self.position.naming.grid.name(place)]
        x, y = coordinates(place)
        return x / 100 * self.board.scale, self.board.height - y / 100 * self.board.scale

    def _loops(self, drawn: _Drawn, box: Box, across: int) -> list[list[Point]]:
        board, test = self.board, drawn.region.test
        if not (test and isinstance(board, TablePicture) and drawn.overlay.kind == "shade"):
            return []

        def holds(at: Point) -> bool:
            place = point(round(at[0] * 100 / board.scale), round((board.height - at[1]) * 100 / board.scale))
            return self.position.holds(test, place, drawn.overlay.mover)

        return list(contours(holds, box, across))

    def window(self, corners: tuple[p.Snippet, ...]) -> Box:
        """Between its author's corners, or else round all that there is to see."""
        board, whole = self.board, (0.0, 0.0, self.board.width, self.board.height)
        points = [self._point(self.position.place(corner)) for corner in corners]
        if not corners:
            points = [self._point(place) for drawn in self.drawn for place in drawn.places]
            points += [at for drawn in self.drawn for loop in self._loops(drawn, whole, _ROUGHLY) for at in loop]
            points += self._pieces()
        if not points:
            return whole
        left, top, right, bottom = box_round(points)
        if isinstance(board, GridPicture):
            wide, high = (board.radius if board.hexes else CELL / 2) + 1, CELL / 2 + 1
        else:
            wide = high = 0 if corners else 0.06 * max(right - left, bottom - top) + 12
        box = (
            max(left - wide, -1),
            max(top - high, -1),
            min(right + wide, board.width + 1),
            min(bottom + high, board.height + 1),
        )
        if box[0] >= box[2] or box[1] >= box[3]:
            raise refusal(
                "bad-value",
                corners[0].at if corners else self.position.prepared.ruleset.merged.layers[0].at,
                "this shows none of the table",
                "give two opposite corners on it",
            )
        return box

    def _pieces(self) -> Iterator[Point]:
        view = self.view
        spots = [it["at"] for it in (*view["units"], *view["features"], *view["markers"]) if it["at"]]
        spots += [*view["terrain"], *view["edges"]]
        spots += [corner for it in (*view["units"], *view["features"]) for corner in it.get("outline", ())]
        for spot in spots:
            yield self._point(
                self.position.naming.read(PLACE, spot.partition("/")[0] if isinstance(spot, str) else spot)
            )

    def _shades(self) -> Iterator[tuple[_Drawn, int]]:
        plain, hatched = cycle((0, 2)), cycle((1, 3))
        shades = (it for it in self.drawn if it.overlay.kind == "shade")
        return ((it, next(hatched if it.overlay.hatched else plain)) for it in shades)

    def _paint(self, shade: int) -> dict[str, object]:
        return {"fill": f"url(#shade-{self.number}-{shade})", "stroke": _SHADES[shade][0]}

    def svg(self, window: Box, across: int) -> str:
        left, top, right, bottom = window
        grid = isinstance(self.board, GridPicture)
        pen = 1.0 if grid else max(right - left, bottom - top) / _LETTERING  # so that lettering is of one size on paper
        layers = list(self.board.layers())
        above = next(n for n, layer in enumerate(layers) if layer.startswith('<g class="units"'))
        under = [part for drawn, shade in self._shades() for part in self._shade(drawn, shade, window, pen, across)]
        under += [part for drawn in self.drawn if drawn.overlay.kind == "line" for part in self._line(drawn, pen)]
        over = [part for drawn in self.drawn for part in self._lettering(drawn, pen)]
        return tag(
            "svg",
            "".join((*layers[:above], *under, *layers[above:], *over)),
            class_="diagram",
            viewBox=" ".join(map(figure, (left, top, right - left, bottom - top))),
            style=f"width:{figure((right - left) * _MILLIMETRES / pen)}mm",
            role="img",
            text_anchor="middle",
            stroke_linecap="round",
            stroke_linejoin="round",
        )

    def _shade(self, drawn: _Drawn, shade: int, window: Box, pen: float, across: int) -> Iterator[str]:
        colour, motif, opacity = _SHADES[shade]
        tile = tag("path", d=motif, fill=colour, opacity=opacity)
        size = {"width": 8, "height": 8, "patternUnits": "userSpaceOnUse", "patternTransform": f"scale({figure(pen)})"}
        yield tag("pattern", tile, id=f"shade-{self.number}-{shade}", **size)
        if isinstance(board := self.board, GridPicture):
            turns = [math.tau * (n + 0.5) / board.corners for n in range(board.corners)]
            rim = [((board.radius - 2) * math.sin(turn), (board.radius - 2) * math.cos(turn)) for turn in turns]
            loops = [[(x + dx, y + dy) for dx, dy in rim] for x, y in map(self._point, drawn.places)]
        else:
            box = max(window[0], 0), max(window[1], 0), min(window[2], board.width), min(window[3], board.height)
            loops = self._loops(drawn, box, across)
            for x, y in map(self._point, drawn.places):
                yield tag("circle", cx=x, cy=y, r=5 * pen, **self._paint(shade))
        outline = "".join(f"M{path(loop)}z" for loop in loops)
        yield tag("path", class_="shade", d=outline, fill_rule="evenodd", stroke_width=pen, **self._paint(shade))

    def _line(self, drawn: _Drawn, pen: float) -> Iterator[str]:
        ends, dashes = path(map(self._point, drawn.places)), f"{figure(3 * pen)} {figure(7 * pen)}"
        yield tag("polyline", points=ends, stroke=PAPER, stroke_width=5 * pen, opacity=0.7)
        paint = {"stroke": _SHADES[1][0], "stroke_dasharray": dashes} if drawn.broken else {"stroke": INK}
        yield tag("polyline", class_="line", points=ends, stroke_width=2.6 * pen, **paint)

    def _lettering(self, drawn: _Drawn, pen: float) -> Iterator[str]:
        taken = {self._point(self.position.naming.read(PLACE, unit["at"])) for unit in self.view["units"] if unit["at"]}
        for place, words in drawn.words.items():
            at, size = self._point(place), 19 if len(words) < 4 else 14
            x, y = at if at not in taken else (at[0], at[1] + 23 * max(pen, 1))
            yield placed(
                label(words, 0, 0, size if at not in taken else 14, font_weight=700), x, y, pen, class_="label"
            )
        if drawn.overlay.kind == "line" and drawn.caption:
            (x, y), (x2, y2) = map(self._point, drawn.places)
            yield placed(label(drawn.caption, 0, 0, 14, font_weight=700), (x + x2) / 2, (y + y2) / 2 - 10 * pen, pen)

    def key(self) -> Iterator[tuple[str, str]]:
        for drawn, shade in self._shades():
            if drawn.caption:
                yield drawn.caption, tag("rect", x=-10, y=-8, width=20, height=16, **self._paint(shade))

    def sketch(self, window: Box, symbols: str, called: Callable[[str], str]) -> str:
        """In characters, for Markdown."""
        naming, notes, marks = self.position.naming, [symbols], dict[str, str]()
        sides = list(self.view["sides"])
        short = next(n for n in count(1) if len({side[:n] for side in sides}) == len(sides))
        units = [it | {"id": f"{it['side'][:short]}:{self.ink.symbol(it['type'])}"} for it in self.view["units"]]
        for drawn, shade in self._shades():
            notes.append(f"{_SHADE_SIGNS[shade]} {drawn.caption}" if drawn.caption else "")
            marks |= {(at := naming.text(PLACE, it)): marks.get(at, "") + _SHADE_SIGNS[shade] for it in drawn.places}
        for drawn in self.drawn:
            marks |= {(at := naming.text(PLACE, it)): marks.get(at, "") + text for it, text in drawn.words.items()}
            if drawn.overlay.kind == "line":
                ends = " to ".join(naming.text(PLACE, place) for place in drawn.places)
                notes.append(f"{ends}: {drawn.caption or ('broken' if drawn.broken else 'clear')}")
        if self.drawn:
            turned = (it for it in units if it["at"] and it["facing"] is not None)
            notes += [f"{written(it['at'])} faces {written(it['facing']).upper()}" for it in turned]
        text = sketch(self.view | {"units": units}, self.ink, called, self._excerpt(window, marks))
        return "\n".join(filter(None, (text, "; ".join(filter(None, notes)))))

    def _excerpt(self, window: Box, marks: dict[str, str]) -> Excerpt:
        left, top, right, bottom = window
        if isinstance(board := self.board, GridPicture):
            return Excerpt([it for it, (x, y) in board.centres.items() if left < x < right and top < y < bottom], marks)

        def ground(x: float, y: float) -> str:
            tests = ((it.region.test, it.overlay.mover, shade) for it, shade in self._shades() if it.region.test)
            spot = point(round(x * 100), round(y * 100))
            return next((_SHADE_SIGNS[n] for test, mover, n in tests if self.position.holds(test, spot, mover)), "·")

        box = (
            max(left, 0),
            max(board.height - bottom, 0),
            min(right, board.width),
            min(board.height - top, board.height),
        )
        west, south, east, north = (round(edge / board.scale, 1) for edge in box)
        return Excerpt(corners=(west, south, east, north), ground=ground, width=48 if self.drawn else 72)
