"""The types of the language. In play each is one integer, in which 0 is `nothing`; a group is a list of them."""

from __future__ import annotations

from typing import NamedTuple

from hulldown.documents.problems import either


class Type(NamedTuple):
    name: str
    item: Type | None = None  # of a group
    words: tuple[str, ...] = ()  # the alternatives of an option or a track

    @property
    def member(self) -> Type:
        return self.item or UNKNOWN

    def __str__(self) -> str:
        """In a player's words."""
        if self.item:
            return f"a group of {self.item if self.item.words or self.item == DICE else self.item.name + 's'}"
        if self.words:
            return either(self.words)
        return _WORDING.get(self.name, f"a {self.name}")


NUMBER = Type("number")
TRUTH = Type("yes_or_no")
TIME = Type("time")
LENGTH = Type("length")  # in hundredths of an inch
DECIMAL = Type("decimal")  # in hundredths
DICE = Type("dice")  # see language.dice
UNIT = Type("unit")
SIDE = Type("side")
PLACE = Type("place")
EDGE = Type("edge")
DIRECTION = Type("direction")
KIND = Type("type")
FEATURE = Type("feature")  # a piece of terrain on a measured table
CARD = Type("card")
SHAPE = Type("shape")  # never kept: it is worked out where it is used
NOTHING = Type("nothing")
UNKNOWN = Type("unknown")  # of something already reported, so that it fits anywhere

THINGS = (UNIT, SIDE, PLACE, EDGE, DIRECTION, KIND, FEATURE, CARD)
AMOUNTS = (NUMBER, LENGTH, TIME, DECIMAL)
NAMED = {kind.name: kind for kind in (NUMBER, TRUTH, TIME, LENGTH, SHAPE, *THINGS)}
NAMED |= dict.fromkeys(("square", "hex", "point"), PLACE)
# Names of types, unless the rules have the name.
YIELDING = {kind.name: kind for kind in (DECIMAL, DICE)} | dict.fromkeys(("squad", "figure"), UNIT)

_WORDING = {
    "yes_or_no": "yes or no",
    "edge": "an edge",
    "dice": "dice",
    "type": "a type of unit",
    "time": "a time of day",
    "nothing": "nothing",
}


def group_of(item: Type) -> Type:
    return Type("group", item)


UNITS, PLACES, SIDES, EDGES = (group_of(item) for item in (UNIT, PLACE, SIDE, EDGE))


def one_of(words: tuple[str, ...]) -> Type:
    return Type("word", words=words)


def fits(given: Type, wanted: Type) -> bool:
    if UNKNOWN in (given, wanted):
        return True
    if given.item and wanted.item:
        return fits(given.item, wanted.item)
    if given.words and wanted.words:
        return set(given.words) <= set(wanted.words)
    return given == wanted or (given == NOTHING and (wanted in THINGS or bool(wanted.words)))
