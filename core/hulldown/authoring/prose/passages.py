"""What a chapter is made of, as it was written. Nothing here has yet been held against the rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hulldown.documents.problems import Span
from hulldown.language.syntax import nodes as s

# A chapter with one of these titles is a sheet for the table, and no part of the book.
REFERENCE, CARDS, ROSTER = "quick reference", "unit cards", "roster"


class Snippet(NamedTuple):
    """A piece of a line, and where it starts."""

    text: str
    at: Span


class Reference(Snippet):
    """What stands in braces."""


Words = tuple[Snippet, ...]  # free text, and the references among it


class Proviso(NamedTuple):
    """A passage is printed only if the test comes out as `holds`."""

    test: Snippet | s.Expression
    holds: bool = True


@dataclass(eq=False, kw_only=True)
class Passage:
    """`covers` names what it explains. `scene` is its `given` and `when` lines, as an example has them."""

    at: Span
    layer: int = 0
    provisos: tuple[Proviso, ...] = ()
    covers: list[Snippet] = field(default_factory=list)
    scene: list[Snippet] = field(default_factory=list)

    def wording(self) -> list[Words]:
        """All that its author wrote for players."""
        return []


@dataclass(eq=False)
class Prose(Passage):
    words: Words
    style: Literal["paragraph", "bullet", "number", "section", "credit"]

    def wording(self) -> list[Words]:
        return [self.words]


@dataclass(eq=False)
class WrittenTable(Passage):
    """The first row is its headings."""

    rows: list[list[Words]] = field(default_factory=list)

    def wording(self) -> list[Words]:
        return [cell for row in self.rows for cell in row]


class Column(NamedTuple):
    heading: Words
    cell: Words


@dataclass(eq=False)
class Listing(Passage):
    """Its columns are filled in for each of some things."""

    subjects: list[Snippet]
    columns: list[Column] = field(default_factory=list)

    def wording(self) -> list[Words]:
        return [words for column in self.columns for words in column]


@dataclass(eq=False)
class Survey(Listing):
    """A row for each type of unit, terrain or word that `subjects` take in, less those that `excepted` do."""

    excepted: list[Snippet] = field(default_factory=list)


@dataclass(eq=False)
class Scenarios(Listing):
    """Those that `subjects` names, or else all. The columns are filled in for each unit."""


@dataclass(eq=False)
class Display(Passage):
    """Something that the rules hold ready to print."""

    what: Literal["units", "options", "chart"]
    name: str = ""


@dataclass(eq=False)
class Overlay:
    """A line runs through two `places`, and is broken unless `test` holds.

    A shade or a label lies on one group of `places`, or wherever `test` holds of `it`, or with `mover` moved there.
    """

    kind: Literal["shade", "label", "line"]
    at: Span
    words: Words
    places: tuple[Snippet, ...] = ()
    test: Snippet | None = None
    mover: str = ""
    hatched: bool = False


@dataclass(eq=False)
class Diagram(Passage):
    """`corners` are of the part of the board that is shown, if its author chose one."""

    caption: Words
    overlays: list[Overlay] = field(default_factory=list)
    corners: tuple[Snippet, ...] = ()

    def wording(self) -> list[Words]:
        return [self.caption, *(overlay.words for overlay in self.overlays)]


@dataclass(eq=False)
class Chapter:
    """`verb` is `replace`, `remove` or nothing."""

    title: str
    at: Span
    layer: int
    verb: str = ""
    passages: list[Passage] = field(default_factory=list)

    @property
    def sheet(self) -> str:
        """Which sheet it is, if any."""
        return title if (title := self.title.casefold()) in (REFERENCE, CARDS, ROSTER) else ""
