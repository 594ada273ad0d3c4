"""The integers of a game's state as the words that players use, and back."""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Container, Sequence

from hulldown.compiler.board.grid import Grid
from hulldown.compiler.board.tabletop import coordinates, inches, read_length, read_point
from hulldown.documents.problems import suggest
from hulldown.kernel.memory import LARGEST
from hulldown.language import dice
from hulldown.language.check.expressions import minutes
from hulldown.language.compass import COMPASS, SPELT_OUT
from hulldown.language.model import Ruleset
from hulldown.language.types import (
    CARD,
    DECIMAL,
    DICE,
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    LENGTH,
    NUMBER,
    PLACE,
    SIDE,
    THINGS,
    TIME,
    TRUTH,
    UNIT,
    Type,
)

Plain = str | int | float | bool | list[str] | list[float] | None
UNSEEN = "a card"
_TRUTHS = {"yes": 1, "true": 1, "on": 1, "no": 0, "false": 0, "off": 0}


class UnreadableError(ValueError):
    """A word names nothing of the kind that is wanted."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


def written(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(written, value))
    if isinstance(value, float):
        return inches(round(value * 100)) if abs(value) <= LARGEST else str(value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).strip()


def unit_ids(
    given: Sequence[str], raisers: Sequence[int], sides: Sequence[str], unplayed: Sequence[str] = ()
) -> list[str]:
    """Units that a scenario does not name are numbered by side, after the fewest letters that tell sides apart.

    A side with no player gives way, so that a pack which adds one renames no other side's units.
    """
    return _numbered(given, raisers, [*_stems(sides), *_stems([*sides, *unplayed])[len(sides) :]])


def _stems(sides: Sequence[str]) -> list[str]:
    return [
        next((side[:n] for n in range(1, len(side)) if sum(other.startswith(side[:n]) for other in sides) == 1), side)
        for side in sides
    ]


def figure_ids(units: Sequence[str], sizes: Sequence[int]) -> list[str]:
    """Each is numbered after its squad."""
    return [f"{unit}_{number}" for unit, size in zip(units, sizes, strict=False) for number in range(1, size + 1)]


def _numbered(given: Sequence[str], raisers: Sequence[int], stems: Sequence[str]) -> list[str]:
    stems = [f"{stem}_" if stem[-1].isdigit() else stem for stem in stems]
    ids, taken, counts = [], {name.casefold() for name in given}, Counter[int]()
    for index, side in enumerate(raisers):
        name = given[index] if index < len(given) else ""
        while not name:
            counts[side] += 1
            if (numbered := f"{stems[side - 1]}{counts[side]}") not in taken:
                name = numbered
        ids.append(name)
    return ids


def feature_ids(given: Sequence[str], terrains: Sequence[str]) -> list[str]:
    """Those that a scenario does not name are numbered by terrain."""
    kinds = list(dict.fromkeys(terrains))
    return _numbered(given, [kinds.index(terrain) + 1 for terrain in terrains], kinds)


def _measure(kind: Type, text: str) -> int:
    if kind == DIRECTION:
        if text in COMPASS["table"]:
            return COMPASS["table"].index(text) * 45 + 1
        if match := re.fullmatch(r"([-+]?[0-9]{1,3})(\.0+)?°?", text):
            return int(match[1]) % 360 + 1
        raise UnreadableError(f"{text} is not a facing", "give whole degrees clockwise from north, such as 90")
    if (found := read_point(text) if kind == PLACE else read_length(text)) is not None:
        return found
    if kind == PLACE:
        raise UnreadableError(f"{text} is not a point on the table", "give x and y in inches, such as 12.5,30")
    raise UnreadableError(f"{text} is not a length", "give it in inches, such as 4.5")


class Naming:
    """The names of things, for a game with these units."""

    def __init__(self, ruleset: Ruleset, grid: Grid, ids: Sequence[str], features: Sequence[str] = ()) -> None:
        self.measured = ruleset.shape == "table"
        self.unseen: Container[int] = ()
        self.grid = grid
        self._words = ruleset.words
        self.things: dict[Type, Sequence[str]] = {
            UNIT: ids,
            SIDE: [side.name for side in (*ruleset.sides, *ruleset.unplayed)],
            KIND: [kind.key for kind in ruleset.kinds],
            DIRECTION: self.grid.directions,
            FEATURE: features,
            CARD: [card.name for card in ruleset.cards],
        }

    def hiding(self, cards: Container[int]) -> Naming:
        masked = copy.copy(self)
        masked.unseen = cards
        return masked

    def plain(self, kind: Type, value: int) -> Plain:
        """For JSON."""
        match kind.name:  # which is far quicker to compare than the type, and a view asks thousands of times
            case "group":  # a set of words
                return [word for index, word in enumerate(kind.member.words) if value >> index & 1]
            case LENGTH.name | DECIMAL.name:
                return value / 100
            case DICE.name:
                return dice.spelt(value) if abs(value) > dice.MOST_BONUS else int(value)
            case NUMBER.name:
                return int(value)
            case TRUTH.name:
                return bool(value)
            case TIME.name:
                return f"{value // 60:02}:{value % 60:02}"
            case _ if not value:
                return None
            case CARD.name if value in self.unseen:
                return UNSEEN
            case PLACE.name:
                return [part / 100 for part in coordinates(value)] if self.measured else self.grid.name(value)
            case DIRECTION.name if self.measured:
                return value - 1
            case EDGE.name:
                return self.grid.edge_name(value)
        return self.things.get(kind, self._words)[value - 1]

    def text(self, kind: Type, value: int) -> str:
        plain = self.plain(kind, value)
        if plain in (None, []):
            return "nothing"
        return f'{written(plain)}"' if kind == LENGTH else written(plain)

    def sides(self, bits: int) -> list[str]:
        return [name for number, name in enumerate(self.things[SIDE], 1) if bits >> number & 1]

    def read(self, kind: Type, word: object, optional: bool = False) -> int:
        """Raises UnreadableError. If it is `optional`, a thing may be nothing."""
        text = written(word)
        folded = text.casefold()
        if optional and (word is None or folded == "nothing") and (kind in THINGS or kind.words):
            return 0
        if kind.item:
            words = [self.read(kind.item, part) for part in text.split(",") if part.strip() and folded != "nothing"]
            return sum({1 << kind.item.words.index(self._words[word - 1]) for word in words})
        if kind == DIRECTION:
            folded = SPELT_OUT.get(folded, folded)
        if kind == LENGTH or (self.measured and kind in (PLACE, DIRECTION)):
            return _measure(kind, folded)
        if kind == NUMBER:
            if re.fullmatch(r"[-+]?[0-9]{1,10}(\.0+)?", text) and abs(number := int(text.partition(".")[0])) <= LARGEST:
                return number
            raise UnreadableError(f"{text} is not a whole number", f"write one, no larger than {LARGEST}")
        if kind == DECIMAL:
            if re.fullmatch(r"[-+]?[0-9]{1,7}(\.[0-9]{1,2})?", text):
                return round(float(text) * 100)
            raise UnreadableError(f"{text} is not a number", "write one with at most two decimal places")
        if kind == DICE:
            if (packed := dice.read(text)) is not None:
                return packed
            raise UnreadableError(f"{text} is not dice", "write them like 2d6+1")
        if kind == TRUTH:
            if folded in _TRUTHS:
                return _TRUTHS[folded]
            raise UnreadableError(f"{text} is not yes or no", "write yes or no")
        if kind == TIME:
            if (time := minutes(text)) is not None:
                return time
            raise UnreadableError(f"{text} is not a time of day", "write it like 06:30")
        if kind in (PLACE, EDGE):
            if found := self.grid.place(text) if kind == PLACE else self.grid.edge(text):
                return found
            hint = (
                f"the board runs from A1 to {self.grid.name(self.grid.size)}" if self.grid.size else "it has no board"
            )
            if self.grid.size and text[:1].isdigit():
                hint += f", or by column and row from 0101 to {self.grid.columns:02}{self.grid.rows:02}"
            if kind == EDGE:
                hint += ", and an edge is written A1/N"
            raise UnreadableError(f"{text} is not on the board", hint)
        names = self.things.get(kind, kind.words)
        for number, name in enumerate(names, 1):
            if name and name.casefold() == folded:
                return self._words.index(name) + 1 if kind.words else number
        noun = "type of unit" if kind == KIND else kind.name
        message = f"{text} is not one of {kind}" if kind.words else f"there is no {noun} called {text}"
        raise UnreadableError(message, suggest(text, list(filter(None, names))))


def spoken(name: object) -> str:
    """A name as it is said: hit_number is "hit number"."""
    return str(name).replace("_", " ")
