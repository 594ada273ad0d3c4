"""Chapters, which are free text for players. They are cut out of a file before it is read as rules.

Play never needs them, so they are kept as written. `hulldown.authoring.prose` reads them, to check or print a book.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from hulldown.documents.problems import Span
from hulldown.language.syntax.leaves import Expression, Node

BOOK_FILES = "book.rules", "sheets.rules"  # where a plugin keeps its chapters

# A heading at the margin, and every line under it. A comment may stand at the margin among them.
_CHAPTER = re.compile(
    r"""^\ufeff?(?:(?:replace|remove)[ \t]+)?chapter[ \t]+(?:["“”„].*|[^():\n]*:[^\S\n]*$)
    (?:(?:\n(?:\#.*|[^\S\n]*))*\n[^\S\n]+\S.*)*""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True)
class Chapter(Node):
    """`text` is its lines, the heading first. `applies` holds the conditions that its file puts on everything."""

    text: tuple[str, ...]
    applies: tuple[Expression, ...] = ()


def chapters_in(text: str, file: str, applies: tuple[Expression, ...] = ()) -> tuple[Chapter, ...]:
    return tuple(
        Chapter(
            tuple(map(str.rstrip, it[0].split("\n"))), applies, at=Span(file, text.count("\n", 0, it.start()) + 1, 1)
        )
        for it in _CHAPTER.finditer(text)
    )


def without_chapters(text: str) -> str:
    """Every other line keeps its number."""
    return _CHAPTER.sub(lambda chapter: "\n" * chapter[0].count("\n"), text)


def without_prose(exported: Any) -> Any:
    """An export less its chapters and descriptions, which make no difference to play."""
    if isinstance(exported, dict):
        return {key: without_prose(part) for key, part in exported.items() if key not in ("prose", "chapters")}
    return [without_prose(part) for part in exported] if isinstance(exported, list) else exported
