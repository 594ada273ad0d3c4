"""The nodes for the lines of an example."""

from __future__ import annotations

from dataclasses import dataclass

from hulldown.language.syntax.leaves import Expression, Node


class ExampleLine(Node):
    pass


@dataclass(frozen=True)
class GivenUnit(ExampleLine):
    side: str
    type: str
    id: str
    place: str = ""
    facing: str = ""
    markers: tuple[str, ...] = ()
    figures: int | None = None


@dataclass(frozen=True)
class GivenFeature(ExampleLine):
    """`size` is a length and a width, or a diameter."""

    terrain: str
    id: str
    place: str
    size: tuple[str, ...] = ()
    facing: str = ""
    markers: tuple[str, ...] = ()


@dataclass(frozen=True)
class GivenOption(ExampleLine):
    name: str
    value: Expression


@dataclass(frozen=True)
class GivenScenario(ExampleLine):
    name: str


@dataclass(frozen=True)
class GivenFact(ExampleLine):
    fact: Expression
    side: str = ""


@dataclass(frozen=True)
class Play(ExampleLine):
    choice: str
    rolling: tuple[int, ...] = ()


@dataclass(frozen=True)
class PlayOn(ExampleLine):
    step: str


@dataclass(frozen=True)
class Expect(ExampleLine):
    condition: Expression
    chance: str = ""


@dataclass(frozen=True)
class ExpectAverage(ExampleLine):
    quantity: Expression
    average: str


@dataclass(frozen=True)
class ExpectRuling(ExampleLine):
    choice: str
    allowed: bool
    by: str = ""
