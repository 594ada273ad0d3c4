"""Everything that can happen in a game, as data. The narrator has the words for it."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from hulldown.language.model import Sentence
from hulldown.language.types import Type
from hulldown.play.choices import Choice
from hulldown.play.engine.naming import Plain


@dataclass(frozen=True)
class Thing:
    """A unit, place, number or other value, as one viewer knows it: for JSON, and as it is typed."""

    type: Type
    value: Plain = field(compare=False)
    text: str


# Choices and dice


@dataclass(frozen=True)
class Chose:
    choice: Choice


@dataclass(frozen=True)
class Rolled:
    """A pool of dice has no one `result`."""

    roll: str
    dice: tuple[int, ...]
    result: Thing | None


@dataclass(frozen=True)
class Rerolled:
    roll: str


@dataclass(frozen=True)
class Modified:
    """`clause` is as it is written. `amount` is there if it had to be worked out."""

    clause: str
    counted_for: tuple[Thing, ...]
    amount: Thing | None
    name: str  # of what it modifies
    verb: str
    figure: Thing | None


@dataclass(frozen=True)
class ResultSet:
    roll: str
    result: Thing


@dataclass(frozen=True)
class Rounded:
    name: str
    exact: Fraction
    result: int


@dataclass(frozen=True)
class Figured:
    """A value that bears on the dice was read."""

    name: str
    amount: Thing
    owner: Thing | None


# Rules


@dataclass(frozen=True)
class Replaced:
    """An `instead of` applied."""

    rule: str
    clause: str


@dataclass(frozen=True)
class Cancelled:
    step: str


@dataclass(frozen=True)
class SideAbsent:
    rule: str
    side: str | None


@dataclass(frozen=True)
class Revealed:
    """A secret step ended."""

    sides: tuple[str, ...]


# The table


@dataclass(frozen=True)
class Moved:
    """A unit or a feature. With no `start`, it has come onto the board."""

    piece: Thing
    start: Thing | None
    end: Thing


@dataclass(frozen=True)
class Left:
    piece: Thing
    how: Literal["remove", "withdraw"]


@dataclass(frozen=True)
class SetAside:
    unit: Thing
    carrier: Thing | None


@dataclass(frozen=True)
class FormedUp:
    squad: Thing


@dataclass(frozen=True)
class Created:
    unit: Thing
    type: Thing
    side: Thing
    place: Thing | None


@dataclass(frozen=True)
class Became:
    unit: Thing
    what: str  # its type, side or facing
    value: Thing


@dataclass(frozen=True)
class TrackSet:
    track: str
    value: Thing
    holder: Thing | None


@dataclass(frozen=True)
class ListChanged:
    """With no `entry`, it is emptied."""

    name: str
    holder: Thing | None
    entry: Thing | None
    added: bool


@dataclass(frozen=True)
class PutOff:
    """A step, until the start or the end of another; which must have the arguments `awaited`, if there are any."""

    step: str
    arguments: tuple[Thing, ...]
    moment: str
    of: str
    awaited: tuple[Thing, ...]


@dataclass(frozen=True)
class Marked:
    """A marker or a terrain."""

    name: str
    holder: Thing
    how: Literal["put", "take"]


@dataclass(frozen=True)
class CardMoved:
    """With no `card`, so many unseen ones."""

    card: Thing | None
    pile: str
    side: str | None
    count: int = 1


@dataclass(frozen=True)
class Shown:
    """A track or a marker, or with no `name` a unit, is revealed to all or `to` one side, which alone has `value`."""

    holder: Thing | None
    name: str
    value: Thing | None
    to: Thing | None


@dataclass(frozen=True)
class Hidden:
    holder: Thing | None
    name: str


@dataclass(frozen=True)
class Allied:
    one: Thing
    other: Thing
    how: Literal["allies", "enemies"]


@dataclass(frozen=True)
class WentFirst:
    side: Thing


# The result


@dataclass(frozen=True)
class Judged:
    victory: str
    how: Literal["win", "lose", "draw"]
    side: Thing | None


@dataclass(frozen=True)
class Ended:
    victory: str
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Told:
    """A sentence of a rule's own, with the things that fill each gap."""

    rule: str
    sentence: Sentence
    gaps: tuple[tuple[Thing, ...], ...]


Working = Modified | ResultSet | Rounded | Figured  # towards a roll's result
Happening = (
    (Chose | Rolled | Rerolled | Working)
    | (Replaced | Cancelled | SideAbsent | Revealed)
    | (Moved | Left | Created | Became | TrackSet | Marked | CardMoved | WentFirst)
    | (Shown | Hidden | Allied)
    | (SetAside | FormedUp | ListChanged | PutOff)
    | (Judged | Ended | Told)
)
