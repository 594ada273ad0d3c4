"""Draws boards of squares and of hexes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from rich.text import Text

from hulldown.frontends.cli.drawing.canvas import Canvas
from hulldown.frontends.cli.drawing.legend import Legend, View
from hulldown.frontends.wording import written

_LINES = "dim"


def column_name(column: int) -> str:
    """Columns count from 0: A to Z, then AA."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class _Contents:
    """What stands in each place, what lies on the ground there, and what runs along each edge."""

    def __init__(self, view: View, legend: Legend, brief: bool) -> None:
        self.pieces: dict[str, Text] = {}
        self.ground: dict[str, Text] = defaultdict(Text)
        stacks = defaultdict(list)
        for unit in view["units"]:
            if unit["at"]:
                stacks[unit["at"]].append(unit)
        for place, (top, *others) in stacks.items():
            self.pieces[place] = legend.unit(top, brief or bool(others)) + (f"+{len(others)}" if others else "")
        for place, names in (*view["terrain"].items(), *view["edges"].items()):
            self.ground[place] += legend.symbols(names)
        for marker in view["markers"]:
            self.ground[marker["at"]] += legend.marker(marker)
        if not has_army(view):
            for place, tracks in view["places"].items():
                if "/" not in place:
                    values = [value for value in tracks.values() if value not in (None, False)]
                    self.pieces[place] = Text(" ").join(Text(written(value), legend.style(value)) for value in values)

    def edges(self) -> Iterator[tuple[str, str, Text]]:
        for edge, symbols in self.ground.items():
            place, _, direction = edge.partition("/")
            if direction and symbols:
                yield place, direction, symbols

    def widest(self) -> int:
        return max(map(len, self.pieces.values()), default=0)


def has_army(view: View) -> bool:
    return bool(view["units"] or view["reserves"] or view["casualties"])


def _along(symbols: Text, length: int) -> Text:
    return Text().join([symbols] * length)[:length]


def squares(view: View, legend: Legend, width: int) -> list[Text]:
    """Row 1 is at the bottom."""
    columns, rows = view["board"]["columns"], view["board"]["rows"]
    contents = _Contents(view, legend, brief=False)
    if columns * (contents.widest() + 1) + 5 > width:
        contents = _Contents(view, legend, brief=True)
    grounds = [len(symbols) for place, symbols in contents.ground.items() if "/" not in place]
    roomy = has_army(view) and columns * 7 + 5 <= width
    inner = max(6 if roomy else 3, contents.widest(), *grounds)
    across, down = inner + 1, 3 if grounds and contents.pieces else 2
    canvas, corners = Canvas(), {}
    for column, row in product(range(columns), range(rows)):
        place = f"{column_name(column)}{row + 1}"
        x, y = corners[place] = column * across, (rows - 1 - row) * down
        for line in range(down + 1):
            canvas.write(x, y + line, f"|{' ' * inner}|" if line % down else f"+{'-' * inner}+", _LINES)
        canvas.centre(x + 1, y + down - 1, inner, contents.ground.get(place, ""))
        canvas.centre(x + 1, y + 1, inner, contents.pieces.get(place, ""))
        canvas.write(-len(str(row + 1)) - 1, y + 1, str(row + 1))
        canvas.centre(x + 1, rows * down + 1, inner, column_name(column))
    for place, direction, symbols in contents.edges():
        x, y = corners[place]
        if direction in ("N", "S"):
            canvas.write(x + 1, y + down if direction == "S" else y, _along(symbols, inner))
        else:
            for line in range(1, down):
                canvas.write(x + across if direction == "E" else x, y + line, _along(symbols, down)[line - 1 : line])
    return canvas.lines()


def hexes(view: View, legend: Legend, width: int) -> list[Text]:
    """Each hex shows its name, its unit and its ground. Row 1 is at the top, and columns B, D, ... lie lower."""
    columns, rows = view["board"]["columns"], view["board"]["rows"]
    contents = _Contents(view, legend, brief=False)
    if columns * max(7, contents.widest()) + 2 > width:
        contents = _Contents(view, legend, brief=True)
    inner = max(7 if columns * 7 + 2 <= width else 5, contents.widest())
    sides = {
        "N": [(x, 0, "_") for x in range(2, inner)],
        "S": [(x, 4, "_") for x in range(2, inner)],
        "NW": [(1, 1, "/"), (0, 2, "/")],
        "SW": [(0, 3, "\\"), (1, 4, "\\")],
        "NE": [(inner, 1, "\\"), (inner + 1, 2, "\\")],
        "SE": [(inner + 1, 3, "/"), (inner, 4, "/")],
    }
    canvas, corners = Canvas(), {}
    for column, row in product(range(columns), range(rows)):
        place = f"{column_name(column)}{row + 1}"
        x, y = corners[place] = column * inner, row * 4 + column % 2 * 2
        for strokes in sides.values():
            for right, down, stroke in strokes:
                canvas.write(x + right, y + down, stroke, _LINES)
        canvas.centre(x + 2, y + 1, inner - 2, place, _LINES)
        canvas.centre(x + 1, y + 2, inner, contents.pieces.get(place, ""))
        canvas.centre(x + 1, y + 3, inner, contents.ground.get(place, ""))
    for place, direction, symbols in contents.edges():
        x, y = corners[place]
        for step, (right, down, _) in enumerate(sides[direction]):
            canvas.write(x + right, y + down, _along(symbols, inner)[step : step + 1])
    return canvas.lines()
