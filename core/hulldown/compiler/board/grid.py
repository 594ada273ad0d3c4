"""Board geometry as tables of integers, for generated code to index.

Places are numbered row by row from 1, and 0 is nowhere. What depends only on the vector between two places is
stored once a vector, at `key[b] - key[a] + origin`, so no table grows with the square of the board.

Inside, a place is a point (x, y): x counts columns from 0, and y counts rows on squares and half-rows on hexes.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Literal

Shape = Literal["squares", "hexes"]
Point = tuple[int, int]

FAR = 9999  # the distance between a place and nowhere
SLOTS = 9  # cells a place in `neighbour` and `edge_at`: one a direction, after 0 for none

_STEPS: dict[str, dict[str, Point]] = {
    "squares": {
        "N": (0, 1),
        "NE": (1, 1),
        "E": (1, 0),
        "SE": (1, -1),
        "S": (0, -1),
        "SW": (-1, -1),
        "W": (-1, 0),
        "NW": (-1, 1),
    },
    "hexes": {"N": (0, -2), "NE": (1, -1), "SE": (1, 1), "S": (0, 2), "SW": (-1, 1), "NW": (-1, -1)},
}
_NUMBERED = re.compile(r"([0-9]{2})([0-9]{2})")  # column and row
_PLACE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,4})")


@cache
def grid(shape: Shape, columns: int, rows: int) -> Grid:
    """The one Grid of this shape and size, which is 0 by 0 for no board. Its tables must not be changed."""
    return Grid(shape, columns, rows)


def column_name(column: int) -> str:
    """A for 1, Z for 26, AA for 27."""
    return column_name((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


class Grid:
    """A board of squares, with row 1 in the south, or of flat-topped hexes, with row 1 in the north."""

    def __init__(self, shape: Shape, columns: int, rows: int) -> None:
        if shape not in _STEPS or columns < 0 or rows < 0:
            raise ValueError(f"there is no board of {columns} by {rows} {shape}")
        self.shape = shape
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.directions = tuple(_STEPS[shape])
        self._steps = tuple(_STEPS[shape].values())
        self._hexes = shape == "hexes"
        # Columns of keys lie so far apart that no vector leads from one into the next.
        self._stride = 4 * rows + 1 if self._hexes else 2 * rows
        self._reach = self._offset(columns, 2 * rows if self._hexes else rows)  # beyond any vector's offset
        # Nowhere has key 0 and A1 the key _reach, so a vector to or from nowhere is longer than any real one.
        self.origin = 2 * self._reach

    def __repr__(self) -> str:
        return f"grid({self.shape!r}, {self.columns}, {self.rows})"

    def name(self, place: int) -> str:
        """Such as "C4", or "nowhere" for 0."""
        return f"{column_name(self.column[place])}{self.row[place]}" if place else "nowhere"

    def place(self, text: str) -> int | None:
        """The place of this name in any letter case, or of this number on a printed map. None if there is none."""
        if match := _NUMBERED.fullmatch(text.strip()):
            column, row = int(match[1]), int(match[2])
        elif match := _PLACE.fullmatch(text.strip()):
            column, row = 0, int(match[2])
            for letter in match[1].upper():
                column = column * 26 + ord(letter) - ord("A") + 1
        else:
            return None
        return (row - 1) * self.columns + column if 1 <= column <= self.columns and 1 <= row <= self.rows else None

    def edge_name(self, edge: int) -> str:
        """Such as "E5/NE", or "nowhere" for 0. Of an edge's two names, this is the one that faces north or east."""
        place, direction = self._edges[edge]
        return f"{self.name(place)}/{self.directions[direction - 1]}" if edge else "nowhere"

    def edge(self, text: str) -> int | None:
        """The edge of this name, given from either side in any letter case, or None if the board has none."""
        name, _, direction = text.partition("/")
        place, direction = self.place(name), direction.strip().upper()
        if place is None or direction not in self.directions:
            return None
        return self.edge_at[place * SLOTS + self.directions.index(direction) + 1] or None

    # Tables by place.

    @cached_property
    def column(self) -> list[int]:
        return [0, *(index % self.columns + 1 for index in range(self.size))]

    @cached_property
    def row(self) -> list[int]:
        return [0, *(index // self.columns + 1 for index in range(self.size))]

    @cached_property
    def key(self) -> list[int]:
        """`key[b] - key[a] + origin` indexes the tables by vector, even if a or b is nowhere."""
        points = ((x, 2 * y + x % 2 if self._hexes else y) for y in range(self.rows) for x in range(self.columns))
        return [0, *(self._reach + self._offset(x, y) for x, y in points)]

    @cached_property
    def place_at(self) -> list[int]:
        """At `key[place] + offset`, for an offset from `lines` or `ring`: the place there, or 0 off the board."""
        table = [0] * (3 * self._reach + 1)
        for place, key in enumerate(self.key):
            table[key] = place
        return table

    @cached_property
    def neighbour(self) -> list[int]:
        """At `place * 9 + direction`: the next place that way, or 0."""
        table = [0] * (SLOTS * (self.size + 1))
        if self.size:
            for direction, step in enumerate(self._steps, 1):
                offset = self._offset(*step)
                table[SLOTS + direction :: SLOTS] = [self.place_at[key + offset] for key in self.key[1:]]
        return table

    # Tables by vector.

    @cached_property
    def distance(self) -> list[int]:
        """In steps, a king's on squares. FAR if just one end is nowhere."""
        return self._by_vector(self._length, same=0, nowhere=FAR)

    @cached_property
    def direction(self) -> list[int]:
        """The nearest direction, a tie going clockwise. 0 if the ends are the same or one is nowhere."""
        return self._by_vector(self._heading, same=0, nowhere=0)

    @cached_property
    def bearing(self) -> list[int]:
        """In thousandths of a degree clockwise from north. -1 if the ends are the same or one is nowhere."""
        return self._by_vector(self._angle, same=-1, nowhere=-1)

    @cached_property
    def line(self) -> list[int]:
        """Where in `lines` the line from centre to centre is described."""
        return self._traced[0]

    @cached_property
    def lines(self) -> list[int]:
        """Three counted lists a line, each in order from its start. The empty line comes first.

        1. Key offsets of the places strictly between the ends whose interior it crosses.
        2. For each hex side that it runs along, the key offset of the hex on its left and the direction from
           there to the hex on its right. Along the rim, either may be off the board.
        3. The directions of the sides through which it leaves its start. Through a hex's corner there are two.
           Through a square's there is one, the diagonal, which has no edge.
        """
        return self._traced[1]

    @cached_property
    def ring(self) -> list[int]:
        """The key offset of every vector, nearest first and then clockwise from north."""
        vectors = sorted(self._vectors, key=lambda vector: (self._length(*vector), self._angle(*vector)))
        return [0, *(self._offset(x, y) for x, y in vectors)]

    @cached_property
    def within(self) -> list[int]:
        """For each distance up to `span`, how many offsets at the start of `ring` are no further."""
        table = [0] * (self.span + 1)
        for count, offset in enumerate(self.ring, 1):
            table[self.distance[self.origin + offset]] = count
        return table

    @cached_property
    def span(self) -> int:
        """The greatest distance between two places."""
        return max((self._length(x, y) for x, y in self._vectors), default=0)

    # Tables of edges.

    @cached_property
    def edge_count(self) -> int:
        return len(self._edges) - 1

    @cached_property
    def edge_at(self) -> list[int]:
        """At `place * 9 + direction`: the edge on that side, counted from 1. 0 for a square's diagonal."""
        table = [0] * len(self.neighbour)
        count = len(self.directions)
        for edge, (place, direction) in enumerate(self._edges):
            table[place * SLOTS + direction] = edge
            if beyond := self.neighbour[place * SLOTS + direction]:
                table[beyond * SLOTS + (direction - 1 + count // 2) % count + 1] = edge
        return table

    @cached_property
    def edge_places(self) -> list[int]:
        """At `edge * 2` and the next cell: the places on its two sides. On the rim, the second is 0."""
        return [end for place, way in self._edges for end in (place, self.neighbour[place * SLOTS + way])]

    @cached_property
    def _edges(self) -> list[tuple[int, int]]:
        """Each edge as a place and a direction."""
        count = len(self.directions)
        return [(0, 0)] + [
            (place, direction)
            for place in range(1, self.size + 1)
            for direction in range(1, count + 1, 1 if self._hexes else 2)
            if direction <= count // 2 or not self.neighbour[place * SLOTS + direction]
        ]

    # Vectors.

    @cached_property
    def _vectors(self) -> list[Point]:
        """Every vector between two different places."""
        if not self.size:
            return []
        vectors: list[Point] = []
        for x in range(1 - self.columns, self.columns):
            most = 2 * (self.rows - 1) + x % 2 if self._hexes else self.rows - 1
            vectors += [(x, y) for y in range(-most, most + 1, 2 if self._hexes else 1) if x or y]
        return vectors

    def _by_vector(self, measure: Callable[[int, int], int], same: int, nowhere: int) -> list[int]:
        table = [nowhere] * (2 * self.origin + 1)
        table[self.origin] = same
        for x, y in self._vectors:
            table[self.origin + self._offset(x, y)] = measure(x, y)
        return table

    def _offset(self, x: int, y: int) -> int:
        # On hexes x and y are both odd or both even, and the stride is odd, so halving loses nothing.
        return (x * self._stride + y) >> self._hexes

    def _length(self, x: int, y: int) -> int:
        return max(abs(x), (abs(x) + abs(y)) // 2 if self._hexes else abs(y))

    def _angle(self, x: int, y: int) -> int:
        # Rounding makes the multiples of 30 and 45 degrees exact: no other vector comes within a thousandth of one.
        radians = math.atan2(x * math.sqrt(3), -y) if self._hexes else math.atan2(x, y)
        return round(math.degrees(radians) * 1000) % 360_000

    def _heading(self, x: int, y: int) -> int:
        sector = 360_000 // len(self.directions)
        return (self._angle(x, y) + sector // 2) // sector % len(self.directions) + 1

    # Lines.

    @cached_property
    def _traced(self) -> tuple[list[int], list[int]]:
        lines = [0, 0, 0]
        crossed = cache(self._crossed)  # the four quarters mirror one another

        def trace(x: int, y: int) -> int:
            start = len(lines)
            across, down = (-self._stride if x < 0 else self._stride), (-1 if y < 0 else 1)
            points = crossed(abs(x), abs(y))
            lines.append(len(points))
            lines.extend([(i * across + j * down) >> self._hexes for i, j in points])
            lines.extend(self._hex_sides(x, y) if self._hexes else (0, 1, self._square_side(x, y)))
            return start

        return self._by_vector(trace, same=0, nowhere=0), lines

    def _crossed(self, x: int, y: int) -> list[Point]:
        """The places whose interior the line to (x, y) crosses between its ends, for x and y not negative."""
        step = 2 if self._hexes else 1
        if x == 0:
            return [(0, j) for j in range(step, y, step)]
        # A place is crossed if it has corners on both sides of the line: if the cross product for its centre is
        # smaller than the most that a corner adds. A hex's corners lie at (2/3, 0) and (1/3, 1), and their mirrors.
        scale, corner = (3, max(2 * y, 3 * x + y)) if self._hexes else (2, x + y)
        points = []
        for i in range(x + 1):
            low = max(0, (scale * y * i - corner) // (scale * x) + 1)
            high = min(y, (scale * y * i + corner - 1) // (scale * x))
            points += [(i, j) for j in range(low + (low + i) % step, high + 1, step)]
        if self._hexes:  # a steep line weaves between two columns
            points.sort(key=lambda point: 3 * x * point[0] + y * point[1])
        return points[1:-1]

    def _hex_sides(self, x: int, y: int) -> list[int]:
        """The second and third lists of a line on hexes."""
        # The line leaves towards the neighbour that lies most nearly its way, and through a corner if two tie.
        nearness = [3 * x * i + y * j for i, j in self._steps]
        left = nearness.index(max(nearness))
        if nearness[left - 1] == nearness[left]:
            left = (left - 1) % 6
        right = (left + 1) % 6
        if nearness[left] != nearness[right]:
            return [0, 1, left + 1]
        first = self._offset(*self._steps[left])
        stride = first + self._offset(*self._steps[right])
        count = self._length(x, y) // 2
        sides = [cell for n in range(count) for cell in (first + n * stride, (left + 2) % 6 + 1)]
        return [count, *sides, 2, left + 1, right + 1]

    def _square_side(self, x: int, y: int) -> int:
        most = max(abs(x), abs(y))
        step = (x // most if abs(x) == most else 0, y // most if abs(y) == most else 0)
        return self._steps.index(step) + 1
