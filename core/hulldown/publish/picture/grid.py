"""Pictures of boards of squares or hexes."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from hulldown.compiler.board.grid import column_name
from hulldown.language.compass import COMPASS
from hulldown.publish.markup import tag
from hulldown.publish.picture.ink import FAINT, GROUND, INK, Ink, Point, label, mixed, path, placed, text, title
from hulldown.publish.picture.pieces import counter_of, noted, pointer, unit_group

CELL = 60.0  # from one side of a place to the other
_ROAD = "="  # terrain with this symbol is drawn as a line that joins its neighbours


def _toward(start: Point, degrees: float, reach: float) -> Point:
    return start[0] + reach * math.sin(math.radians(degrees)), start[1] - reach * math.cos(math.radians(degrees))


def _spot(point: Point) -> tuple[int, int]:
    return round(point[0] / 4), round(point[1] / 3)


class GridPicture:
    def __init__(self, view: Mapping[str, Any], ink: Ink) -> None:
        self.view, self.ink, board = view, ink, view["board"]
        self.hexes, self.columns, self.rows = board["shape"] == "hexes", board["columns"], board["rows"]
        self.corners = 6 if self.hexes else 4
        self.radius = CELL / 2 / math.cos(math.pi / self.corners)
        compass = COMPASS[board["shape"]]
        self.bearings = {way.upper(): 360 * n / len(compass) for n, way in enumerate(compass)}
        self.centres = {
            f"{column_name(column + 1)}{row + 1}": self._centre(column, row)
            for row in range(self.rows)
            for column in range(self.columns)
        }
        self.width = self._centre(self.columns - 1, 0)[0] + self._centre(0, 0)[0]
        self.height = CELL * (self.rows + (0.5 if self.hexes and self.columns > 1 else 0))
        self.attributes: dict[str, object] = {}

    def _centre(self, column: int, row: int) -> Point:
        if self.hexes:
            return self.radius * (1 + 1.5 * column), CELL * (row + 0.5 + column % 2 / 2)
        return CELL * (column + 0.5), CELL * (self.rows - row - 0.5)

    def _locate(self, name: str) -> Point:
        """The middle of a place, or of an edge."""
        place, _, way = name.partition("/")
        return _toward(self.centres[place], self.bearings[way.upper()], CELL / 2) if way else self.centres[place]

    def layers(self) -> Iterator[str]:
        yield tag("g", "".join(self._coordinates()), class_="coordinates")
        yield tag("g", "".join(self._places()), class_="places")
        yield tag("g", "".join(self._roads()), class_="roads", pointer_events="none")
        yield tag("g", "".join(self._edges()), class_="edges")
        yield tag("g", "".join(self._units()), class_="units")
        yield tag("g", "".join((*self._tracks(), *self._markers())), class_="markers", pointer_events="none")

    def _coordinates(self) -> Iterator[str]:
        for column in range(self.columns):
            for y in (-12, self.height + 12):
                yield text(column_name(column + 1), self._centre(column, 0)[0], y, 12, FAINT)
        for row in range(self.rows):
            yield text(row + 1, -13, self._centre(0, row)[1], 12, FAINT)
            yield text(row + 1, self.width + 13, self._centre(self.columns - 1, row)[1], 12, FAINT)

    def _places(self) -> Iterator[str]:
        turn, ink = 360 / self.corners, self.ink
        outline = path(_toward((0, 0), turn * (n + 0.5), self.radius) for n in range(self.corners))
        for number, (name, (x, y)) in enumerate(self.centres.items()):
            terrain = self.view["terrain"].get(name, [])
            areas = [kind for kind in terrain if ink.terrain_symbol(kind) != _ROAD]
            dark = not self.hexes and sum(divmod(number, self.columns)) % 2 == 0
            fill = ink.tint(areas[-1]) if areas else mixed(GROUND, FAINT, 0.1 * dark)
            parts = [
                title(
                    ", ".join(
                        [name, *map(self.ink.called, terrain), *noted(self.ink, self.view["places"].get(name, {}))]
                    )
                )
            ]
            parts.append(tag("polygon", class_="ground", points=outline, fill=fill, stroke="#a39a82"))
            # Signs keep to the rim, where a counter leaves them in sight.
            spots = ((-22, 0), (22, 0), (0, 22)) if self.hexes else ((-20, 23), (20, -22), (20, 23))
            if areas:
                parts += [placed(ink.sign(areas[n % len(areas)]), *spot) for n, spot in enumerate((*spots, (0, 0)))]
            parts.append(text(name, 0 if self.hexes else -20, -24, 7.5, mixed(fill, INK, 0.55)))
            yield placed("".join(parts), x, y, class_="place", data_place=name)

    def _roads(self) -> Iterator[str]:
        roads: dict[str, list[Point]] = defaultdict(list)
        for name, terrain in self.view["terrain"].items():
            for kind in (kind for kind in terrain if self.ink.terrain_symbol(kind) == _ROAD):
                roads[kind].append(self.centres[name])
        for kind, centres in roads.items():
            self.ink.sign(kind)
            names = {_spot(centre) for centre in centres}
            strokes = []
            for centre in centres:
                ways = (360 * n / self.corners for n in range(self.corners))
                joined = [way for way in ways if _spot(_toward(centre, way, CELL)) in names]
                ends = [_toward(centre, way, CELL / 2) for way in joined] or [_toward(centre, w, 20) for w in (90, 270)]
                strokes += [f"M{path((centre, end))}" for end in ends]
            for colour, width in ((self.ink.terrain_colour(kind), 9), (self.ink.tint(kind), 5)):
                yield tag("path", d="".join(strokes), fill="none", stroke=colour, stroke_width=width)

    def _edges(self) -> Iterator[str]:
        for name, terrain in self.view["edges"].items():
            place, _, way = name.partition("/")
            bearing, half = self.bearings[way.upper()], 180 / self.corners
            start, end = (_toward(self.centres[place], bearing + turn, self.radius) for turn in (-half, half))
            lines = "".join(self.ink.stroke(kind, start, end) for kind in terrain)
            yield tag(
                "g", title(", ".join([name, *map(self.ink.called, terrain)])) + lines, class_="edge", data_edge=name
            )

    def _units(self) -> Iterator[str]:
        stacks = defaultdict(list)
        for unit in self.view["units"]:
            if unit["at"]:
                stacks[unit["at"]].append(unit)
        for place, stack in stacks.items():
            across = math.ceil(math.sqrt(len(stack)))
            down, scale = math.ceil(len(stack) / across), min(1, 1.25 / across)
            for number, unit in enumerate(stack):
                row, column = divmod(number, across)
                x = self.centres[place][0] + (column - (across - 1) / 2) * 42 * scale
                y = self.centres[place][1] + (row - (down - 1) / 2) * 42 * scale
                parts = counter_of(self.ink, unit)
                if unit["facing"]:
                    parts += pointer(self.bearings[unit["facing"].upper()], 20)
                yield unit_group(self.ink, unit, placed(parts, x, y, scale))

    def _tracks(self) -> Iterator[str]:
        """A track that holds a side is that side's counter: a small one, if the place has more to show."""
        busy = {thing["at"] for thing in (*self.view["units"], *self.view["markers"])}
        for name, tracks in self.view["places"].items():
            x, y = self._locate(name)
            owners = {key: side for key, side in tracks.items() if isinstance(side, str) and side in self.ink.colours}
            notes = noted(self.ink, {key: value for key, value in tracks.items() if key not in owners})
            small = name in busy or "/" in name or len(owners) > 1
            for n, (key, side) in enumerate(owners.items()):
                spot = (x - 17 + 9 * n, y + 16, 0.36) if small else (x, y, 1)
                counter = self.ink.counter(side, self.ink.symbol(side))
                yield placed(counter, *spot, class_="track", data_track=key, data_at=name, data_side=side)
            for n, note in enumerate(notes):
                yield label(note, x, y + 23 - 9 * n, min(9, 100 / len(note)), class_="track", data_at=name)

    def _markers(self) -> Iterator[str]:
        laid = Counter[str]()
        for marker in self.view["markers"]:
            at = marker["at"]
            x, y = self._locate(at)
            x, y = (x + 10 * laid[at], y) if "/" in at else (x - 19, y - 13 + 11 * laid[at])
            disc = self.ink.marker(marker["type"], next(iter(marker["sides"]), None))
            yield placed(disc, x, y, class_="marker", data_marker=marker["type"], data_at=at)
            laid[at] += 1
