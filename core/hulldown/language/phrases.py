"""The fixed wordings and built-in names of the language, with their types."""

from __future__ import annotations

from typing import NamedTuple

from hulldown.language.types import (
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    LENGTH,
    NUMBER,
    PLACE,
    SHAPE,
    SIDE,
    TRUTH,
    UNIT,
    Type,
    group_of,
)

UNITS, PLACES, SIDES, EDGES = (group_of(item) for item in (UNIT, PLACE, SIDE, EDGE))

# How tightly a wording holds its operands, for printing brackets.
LOOSE, OR, AND, NOT, TEST, SUM, PRODUCT, PREFIX, GROUP, AREA, ATOM = range(11)


class Form(NamedTuple):
    """A wording. One without `takes` is typed by a method of the expression checker."""

    wording: str
    level: int = PREFIX
    takes: tuple[Type, ...] | None = None
    gives: Type = TRUTH

    @property
    def operands(self) -> int:
        return self.wording.count("{}")


PHRASES = {
    "if": Form("{} if {} otherwise {}", LOOSE),
    "or": Form("{} or {}", OR, (TRUTH, TRUTH)),
    "and": Form("{} and {}", AND, (TRUTH, TRUTH)),
    "not": Form("not {}", NOT, (TRUTH,)),
    "is": Form("{} is {}", TEST),
    "other_than": Form("{} is other than {}", TEST),
    "has": Form("{} has {}", TEST),
    "at_least": Form("{} is at least {}", TEST),
    "at_most": Form("{} is at most {}", TEST),
    "more_than": Form("{} is more than {}", TEST),
    "less_than": Form("{} is less than {}", TEST),
    "during": Form("{} is from {} until {}", TEST),
    "one_of": Form("{} is one of {}", TEST),
    "in": Form("{} is in {}", TEST),
    "at": Form("{} is at {}", TEST),
    "next_to": Form("{} is next to {}", TEST),
    "within": Form("{} is within {} of {}", TEST),
    "any": Form("any {}", TEST),
    "none": Form("no {}", TEST),
    "plus": Form("{} + {}", SUM),
    "minus": Form("{} - {}", SUM),
    "times": Form("{} * {}", PRODUCT),
    "divide": Form("{} / {}", PRODUCT),
    "divide_up": Form("{} / {} rounded up", PRODUCT),
    "negative": Form("-{}"),
    "count": Form("number of {}"),
    "total": Form("total of {}"),
    "highest": Form("highest of {}"),
    "lowest": Form("lowest of {}"),
    "first": Form("first of {}"),
    "last": Form("last of {}"),
    "nearest": Form("nearest of {} to {}"),
    "natural": Form("natural {}"),
    "distance": Form("distance from {} to {}"),
    "direction": Form("direction from {} to {}", PREFIX, (PLACE, PLACE), DIRECTION),
    "angle": Form("angle from {} to {}", PREFIX, (UNIT, PLACE), NUMBER),
    "row": Form("row {}", AREA, (NUMBER,), PLACES),
    "column": Form("column {}", AREA, (NUMBER,), PLACES),
    "place_at": Form("place at ({}, {})", ATOM, (NUMBER, NUMBER), PLACE),
    "neighbour": Form("neighbour of {} toward {}", AREA, (PLACE, DIRECTION), PLACE),
    "area": Form("places from {} to {}", AREA, (PLACE, PLACE), PLACES),
    "ray": Form("places from {} toward {}", AREA, (PLACE, DIRECTION), PLACES),
    "between": Form("places between {} and {}", AREA, (PLACE, PLACE), PLACES),
    "route": Form("route through {} to {}", AREA, (PLACES, PLACE), PLACES),
    "edges_between": Form("edges between {} and {}", AREA, (PLACE, PLACE), EDGES),
    "edges_facing": Form("edges of {} facing {}", AREA, (PLACE, PLACE), EDGES),
    "edge": Form("edge of {} toward {}", AREA, (PLACE, DIRECTION), EDGE),
    "numbers": Form("numbers from {} to {}", AREA, (NUMBER, NUMBER), group_of(NUMBER)),
    "first_few": Form("first {} of {}"),
    "item": Form("item {} of {}"),
    "position": Form("position of {} in {}"),
    "overlapping": Form("{} is overlapping {}", TEST),
    "wholly_in": Form("{} is wholly in {}", TEST),
    "along": Form("distance along {} to {}", PREFIX, (SHAPE, SHAPE), LENGTH),
    "point": Form("point {} from {} toward {}", AREA, (LENGTH, PLACE, DIRECTION), PLACE),
    "outline": Form("outline of {} at {} facing {}", AREA),
    "sweep": Form("sweep of {} to {}", AREA, (SHAPE, PLACE), SHAPE),
    "line": Form("line from {} to {}", AREA, (PLACE, PLACE), SHAPE),
    "beam": Form("ray from {} toward {}", AREA, (PLACE, DIRECTION), SHAPE),
    "rectangle": Form("rectangle from {} to {}", AREA, (PLACE, PLACE), SHAPE),
    "circle": Form("circle of {} around {}", AREA, (LENGTH, PLACE), SHAPE),
    "cone": Form("cone from {} toward {} reaching {} across {}", AREA, (PLACE, DIRECTION, LENGTH, NUMBER), SHAPE),
    "nothing": Form("nothing", ATOM),
    "list": Form("[...]", ATOM),
}

ORDERS = {
    "remove": Form("remove {}"),
    "withdraw": Form("withdraw {}"),
    "move": Form("move {} to {}"),
    "deal": Form("deal {} from {} to {}"),
    "muster": Form("muster {} for {}"),
    "put": Form("put {} on {}"),
    "put_for": Form("put {} on {} for {}"),
    "take": Form("take {} from {}"),
    "act": Form("{} takes an action", takes=(SIDE,)),
    "win": Form("{} wins", takes=(SIDE,)),
    "lose": Form("{} loses", takes=(SIDE,)),
    "draw": Form("nobody wins", takes=()),
    "as_usual": Form("as usual"),
    "cancel": Form("cancel {}"),
    "stop": Form("stop", takes=()),
}

# Read as `x's name`. A unit also has those of its place.
ATTRIBUTES: dict[Type, dict[str, Type]] = {
    UNIT: {
        "side": SIDE,
        "type": KIND,
        "place": PLACE,
        "facing": DIRECTION,
        "friends": UNITS,
        "enemies": UNITS,
        "removed": TRUTH,
        "waiting": TRUTH,
        "in_play": TRUTH,
    },
    SIDE: {
        "units": UNITS,
        "enemies": UNITS,
        "reserves": UNITS,
        "casualties": UNITS,
        "opponent": SIDE,
        "teammates": SIDES,
        "team": NUMBER,
        "beaten": TRUTH,
        "victorious": TRUTH,
    },
    PLACE: {
        "x": LENGTH,
        "y": LENGTH,
        "row": NUMBER,
        "column": NUMBER,
        "occupant": UNIT,
        "empty": TRUTH,
        "neighbours": PLACES,
    },
    FEATURE: {"place": PLACE, "facing": DIRECTION, "removed": TRUTH},
    SHAPE: {"width": LENGTH, "depth": LENGTH},
    EDGE: {"places": PLACES},
    DIRECTION: {"opposite": DIRECTION, "bearing": NUMBER},
}

GLOBALS: dict[str, Type] = {
    "units": UNITS,
    "reserves": UNITS,
    "casualties": UNITS,
    "places": PLACES,
    "features": group_of(FEATURE),
    "table": SHAPE,
    "sides": SIDES,
    "turn_order": SIDES,
    "directions": group_of(DIRECTION),
    "types": group_of(KIND),
    "first_side": SIDE,
    "acting_side": SIDE,
    "columns": NUMBER,
    "rows": NUMBER,
    "game_over": TRUTH,
}

BUILT_IN = frozenset(GLOBALS).union(*ATTRIBUTES.values(), ["it"])

COMPASS = {"squares": ("n", "ne", "e", "se", "s", "sw", "w", "nw"), "hexes": ("n", "ne", "se", "s", "sw", "nw")}
COMPASS["table"] = COMPASS["squares"]
_POINTS = {"n": "north", "e": "east", "s": "south", "w": "west"}
# A direction may be written in full: north_east, northeast or, outside rule files, north-east.
SPELT_OUT = {
    joint.join(map(_POINTS.__getitem__, way)): way for way in COMPASS["table"] for joint in ("", "_", "-", " ")
}

# The only words that can never be names. This list must not grow: users' packs would break.
RESERVED = frozenset(
    {"and", "or", "not", "is", "if", "otherwise", "when", "where", "to", "of", "in", "from", "as", "by"}
    | {"yes", "no", "any", "nothing", "its"}
)
