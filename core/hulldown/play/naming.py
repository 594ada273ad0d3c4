"""The integers of a game's state as the words that players use, and back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from hulldown.compiler.grid import Grid
from hulldown.kernel.memory import LARGEST
from hulldown.language.expressions import minutes
from hulldown.language.model import Ruleset
from hulldown.language.problems import suggest
from hulldown.language.types import DIRECTION, EDGE, KIND, NUMBER, PLACE, SIDE, THINGS, TIME, TRUTH, UNIT, Type

Plain = str | int | bool | None
_TRUTHS = {"yes": 1, "true": 1, "on": 1, "no": 0, "false": 0, "off": 0}


class UnreadableError(ValueError):
    """A word names nothing of the kind that is wanted."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


def written(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).strip()


def unit_ids(given: Sequence[str], raisers: Sequence[int], sides: Sequence[str]) -> list[str]:
    """Units that a scenario does not name are numbered by side, after the fewest letters that tell sides apart."""
    stems = [
        next((side[:n] for n in range(1, len(side)) if sum(other.startswith(side[:n]) for other in sides) == 1), side)
        for side in sides
    ]
    stems = [f"{stem}_" if stem[-1].isdigit() else stem for stem in stems]
    ids, taken, counts = [], {name.casefold() for name in given}, Counter[int]()
    for index, side in enumerate(raisers):
        name = given[index] if index < len(given) else ""
        while not name:
            counts[side] += 1
            name = f"{stems[side - 1]}{counts[side]}"
            name *= name not in taken
        ids.append(name)
    return ids


class Naming:
    """The names of things, for a game with these units."""

    def __init__(self, ruleset: Ruleset, grid: Grid, ids: Sequence[str]) -> None:
        self.grid = grid
        self._words = ruleset.words
        self.things: dict[Type, Sequence[str]] = {
            UNIT: ids,
            SIDE: [side.name for side in ruleset.sides],
            KIND: [kind.key for kind in ruleset.kinds],
            DIRECTION: self.grid.directions,
        }

    def plain(self, kind: Type, value: int) -> Plain:
        """For JSON."""
        if kind in (NUMBER, TRUTH):
            return bool(value) if kind == TRUTH else int(value)
        if kind == TIME:
            return f"{value // 60:02}:{value % 60:02}"
        if not value:
            return None
        if kind in (PLACE, EDGE):
            return self.grid.name(value) if kind == PLACE else self.grid.edge_name(value)
        return self.things.get(kind, self._words)[value - 1]

    def text(self, kind: Type, value: int) -> str:
        plain = self.plain(kind, value)
        return "nothing" if plain is None else written(plain)

    def sides(self, bits: int) -> list[str]:
        return [name for number, name in enumerate(self.things[SIDE], 1) if bits >> number & 1]

    def read(self, kind: Type, word: object, optional: bool = False) -> int:
        """Raises UnreadableError. If it is `optional`, a thing may be nothing."""
        text = written(word)
        folded = text.casefold()
        if optional and (word is None or folded == "nothing") and (kind in THINGS or kind.words):
            return 0
        if kind == NUMBER:
            if re.fullmatch(r"[-+]?[0-9]{1,10}(\.0+)?", text) and abs(number := int(text.partition(".")[0])) <= LARGEST:
                return number
            raise UnreadableError(f"{text} is not a whole number", f"write one, no larger than {LARGEST}")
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
            raise UnreadableError(
                f"{text} is not on the board", hint + ", and an edge is written A1/N" * (kind == EDGE)
            )
        names = self.things.get(kind, kind.words)
        for number, name in enumerate(names, 1):
            if name.casefold() == folded:
                return self._words.index(name) + 1 if kind.words else number
        noun = "type of unit" if kind == KIND else kind.name
        message = f"{text} is not one of {kind}" if kind.words else f"there is no {noun} called {text}"
        raise UnreadableError(message, suggest(text, names))
