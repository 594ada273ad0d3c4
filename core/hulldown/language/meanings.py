"""The names that mean something to Hulldown itself, when rules declare them in the right form.

Whatever looks for such a declaration takes its name and form from here. `check` warns of one that does not fit, and
docs/write_meanings.py prints the table. Front ends may import this module.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from hulldown.language.model import Option, Procedure, Ruleset, Symbol, Value
from hulldown.language.types import CARD, DECIMAL, DIRECTION, LENGTH, NUMBER, PLACE, SIDE, TRUTH, UNIT, Type, group_of

ANY_COLOUR = "COLOUR"  # at the start of a name


@dataclass(frozen=True, eq=False)
class Meaning:
    """`takes` names its parameters, of which only the types matter. It may give any one of `gives`."""

    noun: Literal["step", "value", "stat", "option"]
    name: str
    takes: dict[str, Type]
    gives: tuple[Type, ...]
    purpose: str
    _: KW_ONLY
    may_take_nothing: bool = False
    latest_only: bool = False  # a pack's namesake puts the game's out of use, even if it does not fit itself
    everyday: bool = False  # a word that rules may well use for something else

    @property
    def heading(self) -> str:
        """As it is declared."""
        if self.noun == "option":
            return f"option {self.name}: no or yes"
        parameters = ", ".join(f"{name}: {kind.name}" for name, kind in self.takes.items())
        return f"{self.noun} {self.name}({parameters})".removesuffix("()")

    def in_colour(self, colour: str) -> str:
        return self.name.replace(ANY_COLOUR, colour)

    def colour_in(self, name: str) -> str:
        return name.removesuffix(self.in_colour(""))

    def is_called(self, name: str) -> bool:
        return name.endswith(self.in_colour("")) if self.name.startswith(ANY_COLOUR) else name == self.name

    def fits(self, symbol: Symbol) -> bool:
        """Whether a declaration is in force, and has this name and form."""
        if symbol.removed or not self.is_called(symbol.key if self.latest_only else symbol.name):
            return False
        if isinstance(symbol, Value):  # a stat, a chart's column or a plugin's function will do for a value
            return self.noun in ("value", symbol.noun) and self._takes(symbol) and symbol.type in self.gives
        if isinstance(symbol, Procedure):
            return self.noun == symbol.noun and self._takes(symbol)
        return isinstance(symbol, Option) and self.noun == "option" and symbol.type in self.gives

    def value(self, ruleset: Ruleset) -> Value | None:
        """The latest that fits."""
        return next(filter(self.fits, reversed(ruleset.values)), None)

    def step(self, ruleset: Ruleset) -> Procedure | None:
        """The earliest that fits."""
        return next(filter(self.fits, ruleset.procedures), None)

    def _takes(self, symbol: Value | Procedure) -> bool:
        given = [parameter.type for parameter in symbol.parameters]
        return given == list(self.takes.values()) or (self.may_take_nothing and not given)


def _of_a_side(name: str, gives: Type, purpose: str) -> Meaning:
    return Meaning("value", name, {"side": SIDE}, (gives,), purpose, latest_only=True)


def _of_a_card(name: str, purpose: str) -> Meaning:
    return Meaning("value", name, {"card": CARD}, (LENGTH, NUMBER, DIRECTION), purpose, may_take_nothing=True)


def _of_a_hull(name: str) -> Meaning:
    return Meaning("stat", name, {"unit": UNIT}, (LENGTH, NUMBER), f"is a unit's {name} on a table", everyday=True)


GAME = Meaning("step", "game", {}, (), "is the order of play")
UMPIRE = Meaning("option", "umpire", {}, (TRUTH,), "tells front ends that the pieces are on a real table")
SCORE = _of_a_side("score", NUMBER, "tells bots how well a side stands")
RESULT = Meaning(
    "value", "result", {"side": SIDE}, (NUMBER,), "is the score that players are shown", latest_only=True, everyday=True
)
PREVIEW = _of_a_side("preview", group_of(PLACE), "is the path that front ends draw for a side's planned moves")
PREVIEW_BEARINGS = _of_a_side("preview_bearings", group_of(NUMBER), "is the facing at each place of the preview")
HULL_SIZES = _of_a_hull("length"), _of_a_hull("width"), _of_a_hull("diameter")

_PRICE = NUMBER, DECIMAL
COST = Meaning("value", "cost", {"unit": UNIT}, _PRICE, "is what a unit costs in an army list", everyday=True)
POINTS = Meaning("value", "points", {"side": SIDE}, _PRICE, "is the total of a side's army list", everyday=True)
RECORD_KILL = Meaning(
    "step", "record_kill", {"killer": UNIT, "victim": UNIT}, (), "is run by a campaign for each kill at a real table"
)
RECORD_SURVIVOR = Meaning(
    "step", "record_survivor", {"survivor": UNIT}, (), "is run by a campaign for each survivor at a real table"
)
TRAIN = Meaning("step", "train", {"crew": UNIT}, (), "is run by a campaign when a crew trains", everyday=True)

CARD_WIDTH = _of_a_card("card_width", "is the width of a printed card")
CARD_LENGTH = _of_a_card("card_length", "is the length of a printed card")
CARD_MARK = (
    _of_a_card("COLOUR_mark_ahead", "is how far a printed mark is ahead of its card's centre"),
    _of_a_card("COLOUR_mark_aside", "is how far a printed mark is to the right of its card's centre"),
    _of_a_card("COLOUR_mark_turn", "is how many degrees a printed mark is turned clockwise"),
)
CARD_AIMS = Meaning(
    "value",
    "aiming_lines",
    {"card": CARD},
    (group_of(NUMBER),),
    "is the lines printed from a card's centre, in degrees clockwise",
)

MEANINGS = (
    *(GAME, UMPIRE, SCORE, RESULT, PREVIEW, PREVIEW_BEARINGS, *HULL_SIZES),
    *(COST, POINTS, RECORD_KILL, RECORD_SURVIVOR, TRAIN),
    *(CARD_WIDTH, CARD_LENGTH, *CARD_MARK, CARD_AIMS),
)


def is_meant(symbol: Symbol) -> bool:
    """Whether Hulldown itself has a use for a declaration."""
    return any(meaning.fits(symbol) for meaning in MEANINGS)


def meaning_of(name: str) -> Meaning | None:
    return next((meaning for meaning in MEANINGS if meaning.is_called(name)), None)
