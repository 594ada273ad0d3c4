"""Maps in characters, since Markdown has no pictures of its own."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hulldown.compiler.board.grid import column_name
from hulldown.play.engine.naming import written
from hulldown.publish.picture.ink import Ink
from hulldown.publish.rulebook.page import plain


@dataclass
class Excerpt:
    """Of a grid: some `places`, with `marks` on them. Of a table: between `corners`, with a sign for the `ground`."""

    places: Sequence[str] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    corners: tuple[float, float, float, float] | None = None  # west, south, east and north, in inches
    ground: Callable[[float, float], str] = lambda x, y: " "
    width: int = 72


def sketch(view: Mapping[str, Any], ink: Ink, called: Callable[[str], str], excerpt: Excerpt | None = None) -> str:
    """With its key."""
    used = [*view["terrain"].values(), *(piece["terrain"] for piece in view["features"])]
    signs: dict[str, str] = {}
    for kind in dict.fromkeys(kind for kinds in used for kind in kinds):
        tries = (ink.terrain_symbol(kind)[:1], *kind, *"123456789")
        signs[kind] = next((sign for sign in tries if sign not in (*signs.values(), ".")), "?")
    lines = (_table if view["board"]["shape"] == "table" else _grid)(view, signs, excerpt or Excerpt())
    notes = [", ".join(f"{sign} {called(kind)}" for kind, sign in signs.items())]
    for kind in dict.fromkeys(kind for kinds in view["edges"].values() for kind in kinds):
        edges = ", ".join(edge for edge, kinds in view["edges"].items() if kind in kinds)
        notes += textwrap.wrap(f"{called(kind)} along {edges}", 72, subsequent_indent="  ")
    notes += [f"{called(marker['type'])} at {marker['at']}" for marker in view["markers"]]
    return "\n".join(plain(line).rstrip() for line in (*lines, "", *filter(None, notes))).rstrip()


def _grid(view: Mapping[str, Any], signs: Mapping[str, str], excerpt: Excerpt) -> Iterator[str]:
    board = view["board"]
    cells = {place: "".join(signs[kind] for kind in kinds) for place, kinds in view["terrain"].items()}
    for unit in (unit for unit in view["units"] if unit["at"]):
        cells[unit["at"]] = cells.get(unit["at"], "") + f"[{unit['id']}]"
    cells |= {place: cells.get(place, "") + text for place, text in excerpt.marks.items()}
    width = max(map(len, (*cells.values(), "AA"))) + 1
    letters = {n: column_name(n + 1) for n in range(board["columns"])}
    hexes, rows = board["shape"] == "hexes", list(range(1, board["rows"] + 1))
    if seen := excerpt.places:
        letters = {n: x for n, x in letters.items() if any(f"{x}{row}" in seen for row in rows)}
        rows = [row for row in rows if any(f"{x}{row}" in seen for x in letters.values())]
    yield "    " + "".join(letter.center(width) for letter in letters.values())
    for row in rows if hexes else reversed(rows):
        for half in range(1 + hexes):  # every other column of hexes lies half a row lower
            shown = (cells.get(f"{x}{row}", ".") if not hexes or n % 2 == half else "" for n, x in letters.items())
            yield f"{'' if half else row:>3} " + "".join(cell.center(width) for cell in shown)


def _table(view: Mapping[str, Any], signs: Mapping[str, str], excerpt: Excerpt) -> Iterator[str]:
    west, south, east, north = excerpt.corners or (0, 0, view["board"]["width"], view["board"]["depth"])
    across = max(east - west, north - south) / excerpt.width  # a character is about twice as high as it is wide
    columns, rows = math.ceil((east - west) / across), math.ceil((north - south) / across / 2)
    spots = [[(west + across * (c + 0.5), south + across * (2 * r + 1)) for c in range(columns)] for r in range(rows)]
    cells = [[excerpt.ground(*spot) for spot in row] for row in spots]

    def write(at: Sequence[float], words: str) -> None:
        if not excerpt.corners or (west <= at[0] <= east and south <= at[1] <= north):
            column = max(0, min(columns - len(words), int((at[0] - west) / across) - len(words) // 2))
            cells[max(0, min(rows - 1, int((at[1] - south) / across / 2)))][column : column + len(words)] = words

    for piece in (piece for piece in view["features"] if piece["terrain"] and piece["at"]):
        corners, sign = piece["outline"], signs[piece["terrain"][0]]
        sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
        for x, y in (spot for row in spots for spot in row):
            if all((b[0] - a[0]) * (y - a[1]) < (b[1] - a[1]) * (x - a[0]) for a, b in sides):
                write([x, y], sign)
        write(piece["at"], sign)
    for unit in (unit for unit in view["units"] if unit["at"]):
        write(unit["at"], f"[{unit['id']}]")
    yield f"+{'-' * columns}+ {written([east, north])}"
    yield from (f"|{''.join(row)}|" for row in reversed(cells))
    yield from (f"+{'-' * columns}+", written([west, south]))
