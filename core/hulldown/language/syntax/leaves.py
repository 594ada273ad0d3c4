"""The base of the syntax tree, and the expressions that hold no others. They are known to all through `nodes`."""

from __future__ import annotations

from dataclasses import dataclass, field

from hulldown.documents.problems import Span


@dataclass(frozen=True)
class Node:
    at: Span = field(default=Span(), kw_only=True, compare=False, repr=False)


class Expression(Node):
    pass


@dataclass(frozen=True)
class Number(Expression):
    value: int


@dataclass(frozen=True)
class Truth(Expression):
    value: bool


@dataclass(frozen=True)
class Name(Expression):
    word: str


@dataclass(frozen=True)
class Decimal(Expression):
    digits: str


@dataclass(frozen=True)
class Length(Expression):
    inches: str


@dataclass(frozen=True)
class Time(Expression):
    clock: str


@dataclass(frozen=True)
class Dice(Expression):
    """Not yet rolled."""

    count: int
    faces: int


@dataclass(frozen=True)
class Wording(Expression):
    """Text in place of a figure, which is printed and never read."""

    text: str
