"""What a rulebook is made of, before it is written as HTML or Markdown.

Its text is plain strings, in which control characters bracket the emphasis. A writer escapes all the rest, and `plain`
takes control characters out of what users wrote, so that can never become markup.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from hulldown.documents import english
from hulldown.documents.problems import UNPRINTABLE

SPAN = re.compile("\x01([tsm])([a-z0-9-]*)\x02([^\x01-\x03]*)\x03")  # its kind, its anchor and its words


def plain(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)


def bare(text: str) -> str:
    """Without its emphasis."""
    return SPAN.sub(r"\3", text)


def term(text: str, anchor: str = "") -> str:
    """Something that the rules define, and where."""
    return f"\x01t{anchor}\x02{plain(text)}\x03"


def strong(text: str, anchor: str = "") -> str:
    return f"\x01s{anchor}\x02{plain(bare(text))}\x03"


def mark(text: str) -> str:
    """A word on what a pack has changed."""
    return f"\x01m\x02{plain(text)}\x03" if text else ""


def capital(text: str) -> str:
    """Inside any emphasis that it opens with."""
    opening = SPAN.match(text)
    at = opening.start(3) if opening else 0
    return text[:at] + english.capital(text[at:])


def listed(things: Iterable[str], joint: str = "and") -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


@dataclass
class Item:
    text: str
    under: list[Item] = field(default_factory=list)


@dataclass
class Paragraph:
    text: str
    style: str = ""


@dataclass
class Outline:
    items: list[Item]
    numbered: bool = False


@dataclass
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def filled(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    """Without its empty columns."""
    columns = [n for n in range(len(headings)) if any(row[n] for row in rows)]
    return Table([headings[n] for n in columns], [[row[n] for n in columns] for row in rows])


@dataclass
class Figure:
    """Markdown has no pictures of its own, so it gets the `sketch`, which is drawn in characters."""

    svg: str
    sketch: str = ""


@dataclass
class Section:
    """`marked` says which pack added or changed it. `size` is that of its type, in points, if it needs its own."""

    title: str
    blocks: list[Block]
    anchor: str = ""
    style: str = ""
    marked: str = ""
    size: float = 0


Block = Paragraph | Outline | Table | Figure | Section


def reword(part: Block | Item, change: Callable[[str], str]) -> None:
    """Changes all the text in it, but not its pictures."""
    if isinstance(part, Paragraph | Item):
        part.text = change(part.text)
    elif isinstance(part, Table):
        part.rows = [list(map(change, row)) for row in part.rows]
    for field_name in ("blocks", "items", "under"):
        for inner in getattr(part, field_name, ()):
            reword(inner, change)


def anchors(block: Block) -> list[str]:
    """Of the terms that it names, in order."""
    found: list[str] = []

    def note(text: str) -> str:
        found.extend(span[2] for span in SPAN.finditer(text))
        return text

    reword(block, note)
    return found


def in_one_line(blocks: Sequence[Block]) -> str:
    def run_on(items: Sequence[Item]) -> str:
        """What stands under a line is bracketed, unless nothing follows it."""
        tails = (f"[{run_on(x.under)}]" if x.under and x is not items[-1] else run_on(x.under) for x in items)
        return " ".join(joined(item.text, tail) for item, tail in zip(items, tails, strict=True))

    worded = (block for block in blocks if isinstance(block, Paragraph | Outline))
    return joined(*(block.text if isinstance(block, Paragraph) else run_on(block.items) for block in worded))
