"""Draws a measured table to scale, with north at the top."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from rich.text import Text

from hulldown.frontends.cli.drawing.canvas import Canvas
from hulldown.frontends.cli.drawing.legend import Legend, View

Point = Sequence[float]

_MOST_COLUMNS, _MOST_ROWS = 108, 36
_TICKS = (1, 2, 3, 6, 12, 24, 48, 96)  # inches


def tabletop(view: View, legend: Legend, width: int) -> list[Text]:
    sheet = _Sheet(view["board"]["width"], view["board"]["depth"], width)
    canvas = sheet.canvas
    for feature in view.get("features", ()):
        symbols = legend.symbols(feature["terrain"]) or Text("?")
        for x, y in sheet.covered(feature["outline"]):
            canvas.write(x, y, symbols[x % len(symbols) :][:1])
    units = [unit for unit in view["units"] if unit["at"]]
    for figure in (figure for unit in units for figure in unit.get("figures", [unit])):
        for x, y in sheet.covered(figure.get("outline") or [figure["at"]]):
            canvas.write(x, y, legend.footprint, legend.style(figure["side"]))
    for unit in units:
        sheet.label(unit["at"], legend.unit(unit, brief=True))
    for marker in view.get("markers", ()):
        if isinstance(marker["at"], list | tuple):
            sheet.label(marker["at"], legend.marker(marker))
    return canvas.lines()


class _Sheet:
    """A character is about twice as tall as it is wide."""

    def __init__(self, width: float, depth: float, room: int) -> None:
        self.scale = min(max(20, min(room - 7, _MOST_COLUMNS)) / width, 2 * _MOST_ROWS / depth)
        self.columns, self.rows = math.ceil(width * self.scale), math.ceil(depth * self.scale / 2)
        self.canvas = Canvas()
        self._labelled: set[tuple[int, int]] = set()
        for y in range(-1, self.rows + 1):
            inside = 0 <= y < self.rows
            self.canvas.write(-1, y, f"|{' ' * self.columns}|" if inside else f"+{'-' * self.columns}+", "dim")
        tick = next((inches for inches in _TICKS if inches * self.scale >= 6), math.ceil(6 / self.scale))
        for east in range(0, int(width) + 1, tick):
            for north in range(0, int(depth) + 1, tick):
                x, y = self.cell((east, north))
                self.canvas.write(x, y, ".", "dim")
                self.canvas.write(x, self.rows + 1, str(east))
                self.canvas.write(-len(str(north)) - 2, y, str(north))

    def cell(self, point: Point) -> tuple[int, int]:
        x, up = int(point[0] * self.scale), int(point[1] * self.scale / 2)
        return min(max(x, 0), self.columns - 1), self.rows - 1 - min(max(up, 0), self.rows - 1)

    def covered(self, outline: Sequence[Point]) -> Iterator[tuple[int, int]]:
        """The cells inside an outline, and those that it runs through, so that a thin wall shows."""
        if not outline:
            return
        sides = list(zip(outline, [*outline[1:], outline[0]], strict=True))
        for start, end in sides:
            steps = math.ceil(math.dist(start, end) * self.scale) + 1
            for step in range(steps):
                yield self.cell([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])
        for y in range(self.rows):
            north = (self.rows - y - 0.5) * 2 / self.scale
            crossings = sorted(
                a[0] + (b[0] - a[0]) * (north - a[1]) / (b[1] - a[1])
                for a, b in sides
                if (a[1] > north) != (b[1] > north)
            )
            for west, east in zip(crossings[::2], crossings[1::2], strict=True):
                yield from ((x, y) for x in range(self.cell((west, 0))[0], self.cell((east, 0))[0] + 1))

    def label(self, point: Point, text: Text) -> None:
        """Write as near to the point as can be done without covering another label."""
        x, y = self.cell(point)
        spots = ((left, row) for left in range(self.columns - len(text) + 1) for row in range(self.rows))
        for left, row in sorted(spots, key=lambda spot: math.hypot(spot[0] + len(text) // 2 - x, 2 * (spot[1] - y))):
            cells = {(left + offset, row) for offset in range(len(text))}
            if not cells & self._labelled:
                self._labelled |= cells
                self.canvas.write(left, row, text)
                return
