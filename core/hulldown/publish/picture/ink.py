"""What a picture is drawn with: elements, colours, the shapes of counters and the signs for terrain."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import starmap

from hulldown.play.engine.naming import spoken
from hulldown.play.engine.sight import FACE_DOWN, UNKNOWN, UNKNOWN_UNIT
from hulldown.play.plugins.hookspecs import Drawing
from hulldown.publish.markup import figure, safe, tag

Point = tuple[float, float]

INK, PAPER, GROUND, FAINT = "#26231e", "#fffdf7", "#ece5cf", "#6b6455"
_SIDE_COLOURS = {
    "red": "#b93226",
    "blue": "#215aa8",
    "green": "#2b7034",
    "gold": "#e8b820",
    "purple": "#74409c",
    "orange": "#f08c34",
    "black": "#2c2c30",
    "white": "#f6f6f2",
    "brown": "#6d4527",
    "grey": "#666d73",
    "gray": "#666d73",
    "yellow": "#f4de48",
    "pink": "#f0a0c0",
    "teal": "#0b7470",
    "lime": "#a6d34a",
    "cyan": "#6fd0e4",
    "magenta": "#b8288c",
}
_TERRAIN_COLOURS = ("#6f9a58", "#b08d4f", "#7fa8c4", "#9a9288", "#b5704f", "#a5ad62", "#8e7fa8", "#5f9c8f")
_TERRAIN_SIGNS = "^:~#nvx*"
# One outline a side, each about 38 across, so that sides can be told apart in black and white.
_COUNTERS = (
    "M-13-17h26q4 0 4 4v26q0 4-4 4h-26q-4 0-4-4v-26q0-4 4-4z",
    "M0-19a19 19 0 1 1 0 38a19 19 0 1 1 0-38z",
    "M-17-17h34v20q0 11-17 19q-17-8-17-19z",
    "M-11-17h22l10 17l-10 17h-22l-10-17z",
    "M0-22l18 13v26h-36v-26z",
    "M-12-17h24l8 34h-40z",
    "M-10-19h20v9h9v20h-9v9h-20v-9h-9v-20h9z",
    "M-20-17h40l-6 17l6 17h-40l6-17z",
    "M-8-19h16l11 11v16l-11 11h-16l-11-11v-16z",
    "M-20-17h40l-8 34h-24z",
    "M-13-17h34l-8 34h-34z",
    "M-21-17h34l8 34h-34z",
    "M-18 17v-18a18 18 0 0 1 36 0v18z",
    "M-19-17h29l11 17l-11 17h-29z",
    "M19-17h-29l-11 17l11 17h29z",
    "M-18-20l9 5l9-5l9 5l9-5v37h-36z",
)
# Terrain whose symbol is one of these gets the map-maker's sign that the character stands for.
_SIGNS = {
    "^": "M-7 3l5-7l3 4l2-2l4 5",
    "~": "M-7-2q2-3 4.6 0t4.6 0t4.6 0M-7 3q2-3 4.6 0t4.6 0t4.6 0",
    "#": "M-6 4v-5l3-3l3 3v5zM2 4v-4h5v4z",
    ":": "M-6 3h1M-2-2h1M1 3h1M5-1h1M-6-2h.1M6 4h.1",
    "n": "M-7 3q4-9 9-1M0 3q4-6 7 0",
    "v": "M-7-3q4 0 5 5h4q1-5 5-5",
    "x": "M-4-4l8 8M4-4l-8 8",
    "*": "M0 5v-3M-4 2l4-7l4 7z",
    "=": "M-7-2h14M-7 2h14",
    ".": "",
}
# A board is drawn again at every click, and little of it has changed.
_remembered = lru_cache(4096, typed=True)


@_remembered
def text(words: object, x: float, y: float, size: float, fill: str = INK, **more: object) -> str:
    """Centred on y, and on x unless it is anchored otherwise."""
    return tag("text", safe(words), x=x, y=y + size * 0.35, font_size=size, fill=fill, **more)


def label(words: object, x: float, y: float, size: float, fill: str = INK, **more: object) -> str:
    """Text that can be read over anything."""
    return text(words, x, y, size, fill, stroke=PAPER, stroke_width=size / 4, paint_order="stroke", **more)


@_remembered
def title(words: str) -> str:
    return tag("title", safe(words))


def path(points: Iterable[Point]) -> str:
    return " ".join(starmap(_pair, points))


@_remembered
def _pair(x: float, y: float) -> str:
    return f"{figure(x)},{figure(y)}"


@_remembered
def placed(inner: str, x: float, y: float, scale: float = 1, **more: object) -> str:
    scaled = f" scale({figure(scale)})" if scale != 1 else ""
    return tag("g", inner, transform=f"translate({figure(x)} {figure(y)}){scaled}", **more)


@_remembered
def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def legible_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"


class Ink:
    """Draws things by name, and remembers which it has drawn, for the key."""

    def __init__(
        self, sides: Sequence[str], drawing: Mapping[str, Drawing], labels: Mapping[str, str] | None = None
    ) -> None:
        self.drawing, self._labels = drawing, labels or {}
        named = {side: self._drawn(side) or _SIDE_COLOURS.get(side.lower(), "") for side in sides}
        spare = [colour for colour in dict.fromkeys(_SIDE_COLOURS.values()) if colour not in named.values()]
        self.colours = {side: colour or (spare.pop(0) if spare else FAINT) for side, colour in named.items()}
        self.shapes = {side: _COUNTERS[number % len(_COUNTERS)] for number, side in enumerate(sides)}
        self.key: dict[str, dict[str, str]] = {"side": {}, "unit": {}, "terrain": {}, "marker": {}}
        for side in sides:
            self.key["side"][side] = placed(self.counter(side), 0, 0, 0.42)

    def called(self, name: str) -> str:
        return self._labels.get(name) or spoken(name)

    def _drawn(self, name: str) -> str:
        return self.drawing[name].colour if name in self.drawing else ""

    def symbol(self, name: str) -> str:
        if name in (FACE_DOWN, UNKNOWN_UNIT):
            return UNKNOWN
        if name in self.drawing:
            return self.drawing[name].symbol
        return "".join(word[:1] for word in name.split("_"))[:3].upper()

    def colour(self, side: str | None) -> str:
        return self.colours.get(side or "", FAINT)

    def counter(self, side: str | None, symbol: str = "", name: str = "") -> str:
        colour, shape = self.colour(side), self.shapes.get(side or "", _COUNTERS[1])
        pen = legible_on(colour)
        parts = [tag("path", class_="counter", d=shape, fill=colour, stroke=mixed(colour, INK, 0.65), stroke_width=1.5)]
        if symbol:
            size = (17, 15, 13)[len(symbol[:3]) - 1] * (1 if name else 1.25)
            parts.append(text(symbol, 0, -4 if name else 0, size, pen, font_weight=700))
        if name:
            short = name if len(name) <= 8 else f"{name[:4]}…{name[-3:]}"
            parts.append(text(short, 0, 9, min(10, 48 / len(short)), pen))
        return "".join(parts)

    def unit_symbol(self, kind: str | None) -> str:
        kind = kind or UNKNOWN_UNIT
        symbol = self.symbol(kind)
        self.key["unit"][kind] = text(symbol, 0, 0, 10, font_weight=700)
        return symbol

    def marker(self, name: str, side: str | None = None) -> str:
        """A disc 14 across, ringed in the colour of the side that laid it."""
        colour, symbol = self._drawn(name) or PAPER, self.symbol(name)
        face = text(symbol, 0, 0, (10, 7.5, 5.5)[len(symbol[:3]) - 1], legible_on(colour), font_weight=700)
        self.key["marker"][name] = tag("circle", r=7, fill=colour, stroke=INK) + face
        return tag("circle", r=7, fill=colour, stroke=self.colour(side) if side else INK, stroke_width=1.2) + face

    def terrain_colour(self, name: str) -> str:
        return self._drawn(name) or _TERRAIN_COLOURS[zlib.crc32(name.encode()) % len(_TERRAIN_COLOURS)]

    def terrain_symbol(self, name: str) -> str:
        if name in self.drawing:
            return self.drawing[name].symbol
        return _TERRAIN_SIGNS[zlib.crc32(name.encode()) // len(_TERRAIN_COLOURS) % len(_TERRAIN_SIGNS)]

    def tint(self, name: str) -> str:
        return mixed(self.terrain_colour(name), GROUND, 0.45)

    def sign(self, name: str) -> str:
        """About 14 across."""
        symbol, pen = self.terrain_symbol(name), mixed(self.terrain_colour(name), INK, 0.5)
        if symbol in _SIGNS:
            sign = tag("path", d=_SIGNS[symbol], fill="none", stroke=pen, stroke_width=1.3) if _SIGNS[symbol] else ""
        else:
            sign = text(symbol, 0, 0, 10 if len(symbol) == 1 else 7, pen, font_weight=700)
        swatch = tag("rect", x=-10, y=-8, width=20, height=16, rx=2, fill=self.tint(name), stroke=pen, stroke_width=0.5)
        self.key["terrain"][name] = swatch + sign
        return sign

    def stroke(self, name: str, start: Point, end: Point) -> str:
        """Terrain along an edge."""
        paint = {"stroke": mixed(self.terrain_colour(name), INK, 0.2), "stroke_width": 5}
        self.key["terrain"].setdefault(name, tag("polyline", points="-8,0 8,0", **paint))
        return tag("polyline", points=path((start, end)), **paint)
