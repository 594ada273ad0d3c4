"""The balance report's sample game: a board and a log that can be stepped through."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, cos, pi, sin
from typing import Any

from hulldown.play.game import Game
from hulldown.play.hookspecs import Drawing

_MOST_FRAMES = 300  # a longer game takes several choices to a step
_CELL = 40
_COLOURS = ("#c0392b", "#2463b0", "#2e7d32", "#8e44ad", "#b45f06", "#00796b", "#6d4c41", "#455a64", "#a68500")
_NAMED = {"red": 0, "blue": 1, "green": 2, "purple": 3, "orange": 4, "brown": 6, "grey": 7, "yellow": 8}
_FACINGS = {"N": 0, "NE": 45, "E": 90, "SE": 135, "S": 180, "SW": 225, "W": 270, "NW": 315}
_HEX_FACINGS = {"N": 0, "NE": 60, "SE": 120, "S": 180, "SW": 240, "NW": 300}


def sample_section(game: Game) -> str:
    """Without scripts it shows the last position and the whole log."""
    positions = game.replay()
    stride = ceil(len(positions) / _MOST_FRAMES)
    steps = [positions[:1], *(positions[at : at + stride] for at in range(1, len(positions), stride))]
    board = _Board(game)
    frames, log = [], []
    for number, step in enumerate(steps):
        now = ' class="now"' if step is steps[-1] else ""
        events = [event for position in step for event in position._now.events if event.kind != "track"]
        lines = [
            f"<b>{escape(event.text)}</b>" if event.kind in ("choice", "end") else escape(event.text)
            for event in events
        ]
        log.append(f'<li value="{number}"{now}>{"<br>".join(lines) or "The game begins."}</li>')
        frames.append(f"<g{now}>{board.position(step[-1].view())}</g>")
    last = len(steps) - 1
    return (
        f'<div class="sample">{board.picture(frames)}<ol id="log">{"".join(log)}</ol></div>'
        '<p id="controls" hidden><button id="back">Back</button>'
        f'<input id="step" type="range" min="0" max="{last}" value="0" aria-label="Step of the game">'
        '<button id="next">Next</button></p>'
    )


class _Board:
    def __init__(self, game: Game) -> None:
        self.shape = game.view()["board"] or {"shape": "", "columns": 0, "rows": 0}
        self.hexes = self.shape["shape"].startswith("hex")
        self.drawing: Mapping[str, Drawing] = game.rules.drawing
        spare = [n for n in range(len(_COLOURS)) if n not in map(_NAMED.get, game.sides)]
        self.colours = {side: _COLOURS[_NAMED[side] if side in _NAMED else spare.pop(0)] for side in game.sides}
        self.grounds: dict[str, int] = {}  # terrain seldom changes, so positions share their pictures of it

    def picture(self, frames: Sequence[str]) -> str:
        columns, rows = self.shape["columns"], self.shape["rows"]
        if not self.hexes and not self.shape["shape"].startswith("square"):
            return ""
        cells = "".join(self._cell(*self._centre(c, r), 'class="cell"') for c in range(columns) for r in range(rows))
        labels = [(self._centre(c, 0)[0], -_CELL * 0.7, _letters(c)) for c in range(columns)]
        labels += [(-_CELL * 0.8, self._centre(0, r)[1] + 4, str(r + 1)) for r in range(rows)]
        edges = "".join(f'<text x="{x:.0f}" y="{y:.0f}">{label}</text>' for x, y, label in labels)
        grounds = "".join(f'<g id="ground{number}">{ground}</g>' for ground, number in self.grounds.items())
        box = f"{-_CELL * 1.1:.0f} {-_CELL * 1.1:.0f} {self._centre(columns - 1, 0)[0] + 1.8 * _CELL:.0f}"
        height = (rows + 0.7 + self.hexes / 2) * _CELL
        return (
            f'<svg id="board" viewBox="{box} {height:.0f}" role="img" aria-label="The board">'
            f'<defs>{grounds}</defs>{cells}{edges}<g id="frames">{"".join(frames)}</g></svg>'
        )

    def position(self, view: Mapping[str, Any]) -> str:
        ground = "".join(self._terrain(place, names) for place, names in view["terrain"].items())
        parts = [f'<use href="#ground{self.grounds.setdefault(ground, len(self.grounds))}"/>'] if ground else []
        pieces: dict[str, list[tuple[str, str, str, str | None, str]]] = defaultdict(list)
        for place, tracks in view["places"].items():
            for name, value in tracks.items():
                if value in self.colours:
                    pieces[place].append((value[:1].upper(), "", value, None, f"{name}: {value}"))
        for unit in view["units"]:
            name = unit["id"]
            pieces[unit["at"]].append((self._symbol(unit["type"]), name, unit["side"], unit["facing"], unit["type"]))
        for place, stack in pieces.items():
            for height, piece in enumerate(stack) if (centre := self._locate(place)) else ():
                shift = 12 * (height / (len(stack) - 1) - 0.5) if len(stack) > 1 else 0
                parts.append(self._piece(centre[0] + shift, centre[1] + shift, *piece) if centre else "")
        marked = Counter[str]()
        for marker in view["markers"]:
            if centre := self._locate(marker["at"]):
                side, name = next(iter(marker["sides"]), None), marker["type"]
                counter = self._piece(0, 0, self._symbol(name), "", side, None, name)
                x, y = centre[0] - 10 + 7 * marked[marker["at"]], centre[1] - 12
                parts.append(f'<g transform="translate({x:.0f} {y:.0f}) scale(.45)">{counter}</g>')
                marked[marker["at"]] += 1
        return "".join(parts)

    def _symbol(self, name: str) -> str:
        return self.drawing[name].symbol if name in self.drawing else name[:1].upper()

    def _piece(self, x: float, y: float, symbol: str, name: str, side: str | None, facing: str | None, tip: str) -> str:
        turn = (_HEX_FACINGS if self.hexes else _FACINGS).get(str(facing).upper())
        return (
            f'<g class="piece" transform="translate({x:.0f} {y:.0f})" fill="{self.colours.get(side or "", "#666")}">'
            f'<title>{escape(tip)}</title><circle r="16"/>'
            + ("" if turn is None else f'<path d="M-7-14L0-21L7-14z" transform="rotate({turn})"/>')
            + f'<text y="{1 if name else 5}">{escape(symbol)}</text>'
            + (f'<text class="id" y="11">{escape(name[:6])}</text></g>' if name else "</g>")
        )

    def _terrain(self, place: str, names: Sequence[str]) -> str:
        colours = [self.drawing[name].colour for name in names if name in self.drawing]
        paint = f'fill="{next(filter(None, colours), "#8a9a5b")}" opacity=".6"'
        centre = self._locate(place)
        return f"<g><title>{escape(', '.join(names))}</title>{self._cell(*centre, paint)}</g>" if centre else ""

    def _locate(self, place: object) -> tuple[float, float] | None:
        if not (found := re.fullmatch(r"([A-Z]+)(\d+)", str(place))):
            return None
        column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(found[1])))
        return self._centre(column - 1, int(found[2]) - 1)

    def _centre(self, column: int, row: int) -> tuple[float, float]:
        if self.hexes:
            return column * _CELL * 0.866, (row + column % 2 / 2) * _CELL
        return column * _CELL, (self.shape["rows"] - 1 - row) * _CELL

    def _cell(self, x: float, y: float, paint: str) -> str:
        if not self.hexes:
            return f'<rect {paint} x="{x - _CELL / 2:.0f}" y="{y - _CELL / 2:.0f}" width="{_CELL}" height="{_CELL}"/>'
        reach = _CELL / 3**0.5
        corners = " ".join(f"{x + reach * cos(n * pi / 3):.1f},{y + reach * sin(n * pi / 3):.1f}" for n in range(6))
        return f'<polygon {paint} points="{corners}"/>'


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)
