"""Any game as fixed-size arrays of numbers, for the game-AI libraries. Only a side's view goes in, so nothing leaks."""

from __future__ import annotations

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hulldown import Choice, Game

Array = NDArray[np.float32]
View = Mapping[str, Any]

_ARMIES = ("units", "reserves", "casualties")
_COMPASS = {"squares": ("N", "NE", "E", "SE", "S", "SW", "W", "NW"), "hexes": ("N", "NE", "SE", "S", "SW", "NW")}
_WIDTHS = {"place": 2, "point": 2, "edge": 3, "group": 3}
_ARGUMENT = max(_WIDTHS.values())
_SQUARE = re.compile(r"([A-Za-z]+)(\d+)")
_BUCKETS = 256
_FACE_DOWN = "a marker"


def rewards(game: Game) -> list[float]:
    """1 for each winner, -1 for each loser, and 0 in a draw or before the end. Those of two sides sum to zero."""
    if not game.over:
        return [0.0] * len(game.sides)
    standing = game.view()["sides"]
    scores = [1.0 if s in game.winners else -float(bool(game.winners) or standing[s]["beaten"]) for s in game.sides]
    if len(scores) == 2:
        return [float(np.sign(scores[0] - scores[1])), float(np.sign(scores[1] - scores[0]))]
    return scores


class Encoder:
    """`shapes` names the parts of an observation, in the order in which they lie in it."""

    def __init__(self, game: Game) -> None:
        view, self.sides, self.limits = game.view(), game.sides, game.limits
        self._index = game.rules.index()
        words = (word for entry in self._index for word in (entry.name, *entry.type.split(" or ")))
        self._codes = {word: code for code, word in enumerate(dict.fromkeys((*self.sides, "decline", *words)), 1)}
        board = view["board"] or {}
        self._compass = _COMPASS.get(board.get("shape", ""), ())
        self._names = {kind: self._named(kind) for kind in ("unit", "terrain", "phase")}
        self._offers = [*self._named("action"), *self._named("choice"), "decline"]
        self._held: dict[tuple[str, str], dict[str, str]] = {}
        for entry in self._index:
            if entry.kind in ("track", "marker", "stat"):
                self._held.setdefault((entry.kind, entry.on), {}).setdefault(entry.name, entry.type)
        planes = len(self._place([], [], {}, {}, "place")) + len(self._compass) * self._edge_planes
        self.shapes: dict[str, tuple[int, ...]] = {
            "game": (len(self._game(view, (), {})),),
            "sides": (len(self.sides), len(self._side(view, self.sides[0], {}))),
            "units": (self.limits["units"], len(self._unit({}, "", {}))),
            "board": (board.get("rows", 0), board.get("columns", 0), len(self.sides) + planes),
            "cards": (len(view.get("cards") or ()), 4),
            "other": (_BUCKETS,),
        }
        self.size = sum(map(math.prod, self.shapes.values()))
        arguments = max((len(entry.sees) for entry in self._index if entry.kind in ("action", "choice")), default=0)
        self.choices_shape = (self.limits["choices"], 1 + _ARGUMENT * arguments)

    def parts(self, observation: Array) -> dict[str, Array]:
        """An observation cut into its named parts, which share its memory."""
        pieces = np.split(observation, np.cumsum([math.prod(shape) for shape in self.shapes.values()])[:-1])
        return {name: piece.reshape(shape) for (name, shape), piece in zip(self.shapes.items(), pieces, strict=True)}

    def observe(self, view: View, choices: Sequence[Choice]) -> Array:
        observation = np.zeros(self.size, np.float32)
        parts, slots = self.parts(observation), self._slots(view)
        parts["game"][:] = self._game(view, choices, slots)
        parts["sides"][:] = [self._side(view, side, slots) for side in self.sides]
        for row, (unit, army) in zip(parts["units"], _roster(view), strict=False):
            row[:] = self._unit(unit, army, slots)
        cards = view.get("cards") or []
        for row, card in zip(parts["cards"], cards, strict=False):
            row[:] = [1, *(self._code(card.get(key)) for key in ("type", "pile", "side"))]
        laid_out = {*_ARMIES, "game", "side", "sides", "board", "tracks", "phase", "first", "to_act", "over", "winners"}
        if self._compass:
            self._board(view, parts["board"], slots)
            laid_out |= {"terrain", "edges", "markers", "places"}
        other = {key: value for key, value in view.items() if key not in laid_out}
        other |= {unit["id"]: unit["figures"] for unit, _ in _roster(view) if "figures" in unit}
        other["cards"] = cards[len(parts["cards"]) :]
        other["unseen"] = _unseen(view)
        for path, amount in _leaves(other, ""):
            parts["other"][zlib.crc32(path.encode()) % _BUCKETS] += amount
        return observation

    def describe(self, view: View, choices: Sequence[Choice]) -> Array:
        """A row for each action number: which action it is, from 1, then three numbers for each argument."""
        rows, slots = np.zeros(self.choices_shape, np.float32), self._slots(view)
        for row, choice in zip(rows, choices, strict=False):
            cells: list[float] = [self._code(choice.name)]
            for argument in choice.arguments:
                cells += [*self._value(argument.type, argument.value, slots), 0, 0][:_ARGUMENT]
            row[: len(cells)] = cells[: len(row)]
        return rows

    def _named(self, kind: str) -> list[str]:
        return list(dict.fromkeys(entry.name for entry in self._index if entry.kind == kind))

    def _slots(self, view: View) -> dict[str, int]:
        """Each unit's row, from 1, which it keeps when it leaves the table."""
        return {unit["id"]: slot for slot, (unit, _) in enumerate(_roster(view), 1)}

    def _game(self, view: View, choices: Sequence[Choice], slots: Mapping[str, int]) -> list[float]:
        offered = {choice.name for choice in choices}
        return [
            view["over"],
            *(name == view["phase"] for name in self._names["phase"]),
            *(name in offered for name in self._offers),
            *self._holdings("game", {"tracks": view["tracks"]}, slots),
        ]

    def _side(self, view: View, side: str, slots: Mapping[str, int]) -> list[float]:
        own = view["sides"][side]
        standing = side == view["side"], side in view["to_act"], side == view["first"], side in view["winners"]
        return [*standing, own["beaten"], *self._holdings("side", own, slots)]

    def _unit(self, unit: View, army: str, slots: Mapping[str, int]) -> list[float]:
        facing = unit.get("facing")
        degrees = 360 * self._compass.index(facing) / len(self._compass) if facing in self._compass else facing
        turn = math.radians(degrees) if isinstance(degrees, int | float) else None
        return [
            *(name == army for name in _ARMIES),
            *(side == unit.get("side") for side in self.sides),
            *(name == unit.get("type") for name in self._names["unit"]),
            *self._value("place", unit.get("at"), slots),
            *((0, 0) if turn is None else (math.sin(turn), math.cos(turn))),
            *self._holdings("unit", unit, slots),
            *self._figures("stat", "", unit.get("stats") or {}, slots),
        ]

    @property
    def _edge_planes(self) -> int:
        return len(self._place([], [], {}, {}, "edge"))

    def _place(self, terrain: list[str], markers: list[str], tracks: View, slots: View, kind: str) -> list[float]:
        held = self._holdings(kind, {"markers": markers, "tracks": tracks}, slots)
        return [*(name in terrain for name in self._names["terrain"]), *held]

    def _board(self, view: View, board: Array, slots: Mapping[str, int]) -> None:
        """Planes: each side's units; a place's terrain, markers and tracks; the same for each of its edges."""
        for unit in view["units"]:
            column, row = self._value("place", unit.get("at"), slots)
            if row and unit.get("side") in self.sides:
                board[int(row) - 1, int(column) - 1, self.sides.index(unit["side"])] += 1
        terrain = {**view["terrain"], **view["edges"]}
        markers: dict[str, list[str]] = {}
        for marker in view["markers"]:
            markers.setdefault(marker["at"], []).append(marker["type"])
        for name in {*terrain, *markers, *view["places"]}:
            column, row, way = map(int, self._value("edge", name, slots))
            held = terrain.get(name, []), markers.get(name, []), view["places"].get(name, {})
            cells = self._place(*held, slots, "edge" if way else "place")
            start = board.shape[2] - (len(self._compass) + 1 - way) * len(cells) if way else len(self.sides)
            if row:
                board[row - 1, column - 1, start : start + len(cells)] = cells

    def _holdings(self, holder: str, thing: View, slots: Mapping[str, int]) -> list[float]:
        marked = (name in (thing.get("markers") or ()) for name in self._held.get(("marker", holder), ()))
        return [*marked, *self._figures("track", holder, thing.get("tracks") or {}, slots)]

    def _figures(self, kind: str, holder: str, values: View, slots: Mapping[str, int]) -> Iterator[float]:
        for name, holds in self._held.get((kind, holder), {}).items():
            yield from self._value(holds, values.get(name), slots)

    def _value(self, kind: str, value: Any, slots: Mapping[str, int]) -> list[float]:
        """What is missing or unseen is zeros."""
        width = _WIDTHS.get(kind, 1)
        return [*self._numbers(kind, value, slots), *[0.0] * width][:width]

    def _numbers(self, kind: str, value: Any, slots: Mapping[str, int]) -> list[float]:
        if value is None or isinstance(value, int | float):
            return [value or 0]
        if kind == "group":
            return [len(value), *(slots.get(unit, 0) for unit in value[:1] + value[1:][-1:])]
        if isinstance(value, list | tuple):
            return [number for item in value for number in self._numbers("", item, slots)]
        text = str(value)
        if kind == "unit":
            return [slots.get(text, 0)]
        if kind in ("place", "edge") and (square := _SQUARE.match(text)):
            column = sum(26**n * (ord(letter) - 64) for n, letter in enumerate(reversed(square[1].upper())))
            return [column, int(square[2]), *self._numbers("direction", text[square.end() + 1 :] or None, slots)]
        if kind == "direction" and text.upper() in self._compass:
            return [self._compass.index(text.upper()) + 1]
        if clock := re.fullmatch(r"(\d+):(\d\d)", text):
            return [60 * int(clock[1]) + int(clock[2])]
        if re.fullmatch(r'-?\d+(\.\d+)?"?(,-?\d+(\.\d+)?)*', text):
            return [float(part) for part in text.removesuffix('"').split(",")]
        return [self._code(text)]

    def _code(self, name: object) -> int:
        """A name's place among the ruleset's; one that is not declared gets a number beyond them."""
        if name is None:
            return 0
        return self._codes.get(str(name)) or len(self._codes) + 1 + zlib.crc32(str(name).encode()) % _BUCKETS


def _roster(view: View) -> list[tuple[View, str]]:
    units = ((unit, army) for army in (*_ARMIES, "aside") for unit in view.get(army, ()))
    return sorted(units, key=lambda entry: _natural(entry[0]["id"] or ""))


def _unseen(view: View) -> dict[str, object]:
    """What has no cell of its own: which units are hidden, and the backs of face-down markers."""
    holders = {unit["id"]: unit for unit, _ in _roster(view)} | view["sides"]
    backs = Counter(f"{it['at']} {it['sides']}" for it in view["markers"] if it["type"] == _FACE_DOWN)
    backs.update(name for name, held in holders.items() for marker in held["markers"] if marker == _FACE_DOWN)
    return {"backs": backs, "hidden": {name: 1 for name, held in holders.items() if held.get("hidden")}}


def _natural(name: str) -> tuple[str, int, str]:
    return name.rstrip("0123456789"), len(name), name


def _leaves(value: object, path: str) -> Iterator[tuple[str, float]]:
    """A number counts for its path, and a word counts once for its path and itself."""
    if isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(item, f"{path}/{key}")
    elif isinstance(value, int | float):
        yield path, value
    elif value is not None:
        yield f"{path}={value}", 1
