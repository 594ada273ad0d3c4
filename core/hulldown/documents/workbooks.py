"""A workbook as text: each sheet is a line that names it, and then its rows as CSV, one to a line.

That text stands for the file from then on, so a save holds it whole, and only `xlsx` needs the library.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

SUFFIXES = (".xlsx", ".xlsm")
LINE_BREAK = "↵"  # inside a cell
_HEADING = re.compile(r"^# (hidden )?sheet: (.*)\n?", re.MULTILINE)


class Page(NamedTuple):
    """One sheet. `above` counts the lines before its first row."""

    name: str
    text: str
    above: int
    hidden: bool


def is_workbook(file: str) -> bool:
    return file.lower().endswith(SUFFIXES)


def page_text(name: str, hidden: bool, rows: Iterable[Iterable[str]]) -> str:
    def written(cell: str) -> str:
        cell = LINE_BREAK.join(cell.strip().splitlines())
        return '"{}"'.format(cell.replace('"', '""')) if re.search('^#|[,"]', cell) else cell

    lines = [f"# {'hidden ' if hidden else ''}sheet: {' '.join(name.split())}"]
    return "\n".join([*lines, *(",".join(map(written, row)) for row in rows)]) + "\n"


def pages_of(file: str, text: str) -> list[Page] | None:
    """None unless it is a workbook's text."""
    headings = list(_HEADING.finditer(text)) if is_workbook(file) else []
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    pages = [
        Page(heading[2], text[heading.end() : end], text.count("\n", 0, heading.start()) + 1, bool(heading[1]))
        for heading, end in zip(headings, ends, strict=False)
    ]
    return pages or None


def cell_at(file: str, text: str, line: int, column: int) -> tuple[str, int, str] | None:
    """The sheet, the row and the column's letters of a spot in a workbook's text."""
    page = next((page for page in reversed(pages_of(file, text) or ()) if page.above < line), None)
    rows = page.text.split("\n") if page else []
    if not page or line - page.above > len(rows):
        return None
    before = rows[line - page.above - 1][: max(column - 1, 0)]
    place, letters = re.sub(r'"[^"]*("|$)', "", before).count(",") + 1, ""
    while place:
        place, letter = divmod(place - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return page.name, line - page.above, letters
