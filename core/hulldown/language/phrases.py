"""The fixed wordings and built-in names of the language, with their types."""

from __future__ import annotations

from typing import NamedTuple

from hulldown.language.types import DIRECTION, EDGE, KIND, NUMBER, PLACE, SIDE, TRUTH, UNIT, Type, group_of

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
    "divide": Form("{} / {}", PRODUCT, (NUMBER, NUMBER), NUMBER),
    "divide_up": Form("{} / {} rounded up", PRODUCT, (NUMBER, NUMBER), NUMBER),
    "negative": Form("-{}", PREFIX, (NUMBER,), NUMBER),
    "count": Form("number of {}"),
    "total": Form("total of {}", PREFIX, (group_of(NUMBER),), NUMBER),
    "highest": Form("highest of {}", PREFIX, (group_of(NUMBER),), NUMBER),
    "lowest": Form("lowest of {}", PREFIX, (group_of(NUMBER),), NUMBER),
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
    "nothing": Form("nothing", ATOM),
    "list": Form("[...]", ATOM),
}

ORDERS = {
    "remove": Form("remove {}"),
    "withdraw": Form("withdraw {}"),
    "move": Form("move {} to {}", takes=(UNIT, PLACE)),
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
        "beaten": TRUTH,
        "victorious": TRUTH,
    },
    PLACE: {"row": NUMBER, "column": NUMBER, "occupant": UNIT, "empty": TRUTH, "neighbours": PLACES},
    EDGE: {"places": PLACES},
    DIRECTION: {"opposite": DIRECTION},
}

GLOBALS: dict[str, Type] = {
    "units": UNITS,
    "reserves": UNITS,
    "casualties": UNITS,
    "places": PLACES,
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

COMPASS = {"squares": ("n", "ne", "e", "se", "s", "sw", "w", "nw"), "hexes": ("n", "ne", "se", "s", "sw", "nw")}

# The only words that can never be names. This list must not grow: users' packs would break.
RESERVED = frozenset(
    {"and", "or", "not", "is", "if", "otherwise", "when", "where", "to", "of", "in", "from", "as", "by"}
    | {"yes", "no", "any", "nothing", "its"}
)
