"""Joins the sentences that rules tell, and the pieces of them, into paragraphs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from hulldown.documents.english import capital, without_s
from hulldown.language.types import AMOUNTS, NUMBER, SIDE, UNIT
from hulldown.play.events.happenings import Thing, Told
from hulldown.publish.narration.reporter import Reporter

Piece = str | int  # words, or the face of a die

_HEADING, _NEW_LINE, _REMINDER, _STANDING = _PREFIXES = "# ", "- ", "? ", "= "
_ATTACHED = tuple(":;,")
_PLURAL = re.compile(r"\((e?s)\)")
_COUNTED = re.compile(r" \w+\(e?s\)")
_ONE_VERB = re.compile(r" ([a-z]+[^s]s)")  # all that a sentence says of a unit, as in "{piece} falls"
_Other = TypeVar("_Other")


class Remark(NamedTuple):
    """One line. `style` is headline, story, period, roll, plain, weighty, result or small."""

    style: str
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.pieces))


def is_silent(told: Told) -> bool:
    return told.sentence.parts == ("",)


def is_heading(told: Told) -> bool:
    return told.sentence.parts[0].startswith(_HEADING)


def is_reminder(told: Told) -> bool:
    return told.sentence.parts[0].startswith(_REMINDER)


def starts_a_line(told: Told) -> bool:
    return told.sentence.parts[0].startswith(_NEW_LINE)


def with_more_dice(told: Told, later: Told) -> Told | None:
    """One sentence for both, if they differ in nothing but their dice."""
    dice, pairs = told.sentence.dice, list(enumerate(zip(told.gaps, later.gaps, strict=False)))
    if not dice or told.sentence != later.sentence or any(old != new for at, (old, new) in pairs if at not in dice):
        return None
    return replace(told, gaps=tuple(old + new if at in dice else old for at, (old, new) in pairs))


def gathered(items: Sequence[Told | _Other]) -> list[Told | _Other]:
    """How things stand is told once, at the end. Units that do the same, one after another, share a sentence."""
    found: list[Told | _Other] = []
    standing: dict[object, Told] = {}
    for item in items:
        if not isinstance(item, Told):
            found.append(item)
        elif item.sentence.parts[0].startswith(_STANDING):
            about = (thing.text for gap in item.gaps for thing in gap if thing.type not in AMOUNTS)
            standing[item.sentence, *about] = item
        elif is_heading(item):
            found, standing = [*found, *standing.values(), item], {}
        elif found and isinstance(last := found[-1], Told) and last.sentence == item.sentence and _verb_of(item):
            found[-1] = replace(last, gaps=(last.gaps[0] + item.gaps[0],))
        else:
            found.append(item)
    return [*found, *standing.values()]


def _verb_of(told: Told) -> str:
    """As it is for several units, if the sentence is only a unit and a verb."""
    first, *rest = told.sentence.parts
    verb = _ONE_VERB.fullmatch(rest[0]) if len(rest) == 1 and first in ("", _NEW_LINE) else None
    return without_s(verb[1]) if verb and {thing.type for thing in told.gaps[0]} == {UNIT} else ""


def with_dice(told: Told, faces: Sequence[int]) -> Told:
    """A sentence has no dice of its own if a choice came between it and the roll."""
    dice = tuple(Thing(NUMBER, face, str(face)) for face in faces)
    return replace(
        told, gaps=tuple(gap or dice if at in told.sentence.dice else gap for at, gap in enumerate(told.gaps))
    )


def goes_on(told: Told) -> bool:
    """Whether it is the rest of a sentence."""
    start = told.sentence.parts[0][:1]
    return start.islower() or start in _ATTACHED


def listed(members: Sequence[Piece]) -> Iterator[Piece]:
    for place, member in enumerate(members, 1):
        yield member
        if place < len(members):
            yield ", " if place < len(members) - 1 else " and "


def worded(told: Told, reporter: Reporter) -> list[Piece]:
    """`hit(s)` follows the number before it."""
    first, *parts = told.sentence.parts
    pieces: list[Piece] = [first[2:] if first.startswith(_PREFIXES) else first]
    if (verb := _verb_of(told)) and len(told.gaps[0]) > 1:
        parts = [f" {verb}"]
    one = False
    for number, (gap, part) in enumerate(zip(told.gaps, parts, strict=True)):
        if number in told.sentence.dice:
            pieces += listed([int(face.text) for face in gap] or ["no dice"])
        elif [thing.text for thing in gap] == ["0"] and _COUNTED.match(part):
            pieces.append("no")
            one = False
        else:
            pieces += listed([reporter.thing(thing) for thing in gap] or ["none"])
            one = gap[0].text == "1" if len(gap) == 1 and gap[0].text.isdigit() else one
        if gap and gap[-1].type == SIDE and str(pieces[-1]).endswith("s") and part.startswith("'s"):
            part = f"'{part[2:]}"
        pieces.append(_PLURAL.sub("" if one else r"\1", part))
    return [piece for piece in pieces if piece != ""]


class Paragraph:
    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._units: list[str] = []  # that the latest sentence names

    def tell(self, told: Told, reporter: Reporter) -> None:
        """A unit that begins a sentence is "it", if the last was about nothing else."""
        pieces, parts = worded(told, reporter), told.sentence.parts
        units = [thing.text for gap in told.gaps for thing in gap if thing.type == UNIT]
        begins = not parts[0] and [thing.type for thing in told.gaps[0]] == [UNIT] and parts[1].startswith(" ")
        if begins and self._units == units[:1]:
            pieces[0] = "It"
        earlier = self._units if goes_on(told) else []
        self.add(pieces, goes_on(told))
        self._units = [] if any(". " in part for part in parts) else earlier + units

    def add(self, pieces: Sequence[Piece], going_on: bool = False) -> None:
        self._units = []
        first, *rest = pieces
        if going_on and self._is_open():
            self._pieces += pieces if str(first).startswith(_ATTACHED) else [", ", *pieces]
            return
        if self._pieces:
            self._pieces.append(". " if self._is_open() else " ")
        self._pieces += [capital(first.lstrip(":;, ")) if isinstance(first, str) else first, *rest]

    def _is_open(self) -> bool:
        return bool(self._pieces) and not str(self._pieces[-1]).endswith((".", "!", "?"))

    def close(self) -> list[Remark]:
        """What it holds, if anything. It then begins afresh."""
        pieces, self._pieces = [*self._pieces, *(["."] if self._is_open() else [])], []
        self._units = []
        return [Remark("story", tuple(pieces))] if pieces else []
