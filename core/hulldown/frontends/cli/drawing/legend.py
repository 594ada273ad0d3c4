"""How sides, units, terrain and markers are shown, and the key to it."""

from __future__ import annotations

import string
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from rich.text import Text

import hulldown
from hulldown.frontends.cli import common
from hulldown.frontends.screen.vocabulary import words

View = Mapping[str, Any]

_BRACKETS = ("[]", "()", "{}", "<>", "!!", "$$", "::", "''", "||", "//", "**", "++", "==", "%%", "~~", "^^")
_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan", "white")
# For when those run out. Each is one of a terminal's 256.
_MORE_COLOURS: tuple[str, ...] = (
    "orange1", "medium_purple1", "hot_pink", "spring_green2", "tan", "sky_blue1", "khaki1", "salmon1",
    "dark_sea_green", "plum1", "turquoise4", "gold3", "indian_red", "steel_blue", "chartreuse3", "grey62",
)  # fmt: skip
_FACE_DOWN = "a marker"  # as a view calls one that cannot be seen
_ARROWS = dict(zip(("N", "NE", "E", "SE", "S", "SW", "W", "NW"), "↑↗→↘↓↙←↖", strict=True))


class Legend:
    """Symbols that the game's plugin does not give are chosen from the rules, so they stay the same all game."""

    def __init__(self, rules: hulldown.Rules) -> None:
        index = rules.index()
        self.sides = tuple(dict.fromkeys((*rules.sides, *(entry.name for entry in index if entry.kind == "side"))))
        self._drawing, self.labels = rules.drawing, rules.labels
        self._symbols = {name: drawing.symbol for name, drawing in self._drawing.items()} | {_FACE_DOWN: "?"}
        for entry in index:
            if entry.kind == "terrain" or (entry.kind == "marker" and entry.on in ("place", "edge")):
                self._choose(entry.name.lower())
        self._letters: dict[str, str] = {}
        for name in (entry.name for entry in index if entry.kind == "unit" and entry.name not in self._drawing):
            taken = {*self._letters.values(), *self._symbols.values()}
            letters = name.replace("_", "").upper() + string.ascii_uppercase
            self._letters[name] = next((letter for letter in letters if letter not in taken), "")
        self.lengths = {entry.name for entry in index if entry.kind == "stat" and entry.type == "length"}
        self.footprint = next((symbol for symbol in "#@X&" if symbol not in self._symbols.values()), "#")
        self._arrows = "utf" in (sys.stdout.encoding or "utf-8").lower()
        self._shown: dict[str, Text] = {}

    def _choose(self, name: str) -> str:
        if name not in self._symbols:
            taken = set(self._symbols.values())
            free = (letter for letter in name.replace("_", "") + string.ascii_letters if letter not in taken)
            self._symbols[name] = next(free, "?")
        return self._symbols[name]

    def called(self, name: object) -> str:
        """As the workbench has it."""
        return words(name, self.labels)

    def style(self, side: str | None) -> str:
        if side not in self.sides:
            return "bold"
        spare = [*(f"bright_{colour}" for colour in _COLOURS if colour not in self.sides), *_MORE_COLOURS]
        others = [other for other in self.sides if other not in _COLOURS]
        return f"bold bright_{side}" if side in _COLOURS else f"bold {spare[others.index(side)]}"

    def owned(self, text: str, side: str | None) -> Text:
        """Each side has its own brackets as well as its own colour."""
        pair = _BRACKETS[self.sides.index(side) % len(_BRACKETS)] if side in self.sides else ""
        return Text(f"{pair[:1]}{common.one_line(text)}{pair[1:]}", self.style(side))

    def unit(self, unit: View, brief: bool = False) -> Text:
        """Its id, its type's symbol unless `brief`, and its facing."""
        drawing = None if brief else self._drawing.get(unit["type"])
        symbol = drawing.symbol if drawing else ""
        if not (symbol or brief) and unit["type"] and "hidden" in unit:  # the type is what such a game is about
            symbol = self._letters.get(unit["type"], "")
        if symbol:
            self._shown[unit["type"]] = Text(symbol)
        label = self.owned(f"{unit['id']} {symbol}".strip(), unit["side"])
        facing = unit.get("facing")
        if isinstance(facing, int | float):
            facing = list(_ARROWS)[round(facing / 45) % 8]
        return label.append(_ARROWS.get(facing, facing) if self._arrows else facing) if facing else label

    def symbol(self, name: str) -> Text:
        """Of a terrain or a marker."""
        drawing = self._drawing.get(name)
        self._shown[name] = Text(self._choose(name), drawing.colour if drawing else "")
        return self._shown[name].copy()

    def marker(self, marker: View) -> Text:
        symbol = self.symbol(marker["type"])
        sides = marker.get("sides") or []
        return self.owned(symbol.plain, sides[0]) if len(sides) == 1 else symbol

    def symbols(self, names: Iterable[str]) -> Text:
        return Text().join(map(self.symbol, names))

    def key(self, sides: Iterable[str]) -> list[Text]:
        """The sides, and each symbol that has been drawn since the last key."""
        shown, self._shown = self._shown, {}
        meanings = [Text.assemble(symbol, f" {self.called(name)}") for name, symbol in shown.items()]
        return [self.owned(self.called(side), side) for side in sides] + meanings
