"""CSV as spreadsheets save it, with any separator, to lines of cells."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from hulldown.documents.problems import Span, refusal
from hulldown.documents.workbooks import LINE_BREAK

MOST_ROWS, MOST_COLUMNS = 2000, 100
_SEPARATORS = "\t;|,"  # the comma last, since it also stands in titles and decimals
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class Cell(NamedTuple):
    text: str
    at: Span
    lines: tuple[str, ...] = ()  # if it has several


class Line(NamedTuple):
    cells: dict[int, Cell]  # by place, without the empty ones
    width: int  # with them

    @property
    def first(self) -> Cell:
        return self.cells[min(self.cells)]

    @property
    def hashed(self) -> bool:
        return self.first.text.startswith("#")


def as_name(text: str) -> str:
    """`T-34/76` is t_34_76."""
    return re.sub(r"[\W_]+", "_", text.replace("İ", "i").lower()).strip("_")


def read_lines(text: str, file: str, separator: str = "", above: int = 0) -> list[Line]:
    """Those that are not empty. `above` counts the file's lines before this text. Raises RulesError."""
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).translate(_FULL_WIDTH)
    stated = re.match(r"""(?i)"?sep=(.)"?\n""", text)  # Excel's way to say so
    if not separator:
        separator = stated[1] if stated and stated[1] in _SEPARATORS else max(_SEPARATORS, key=lambda s: _fit(text, s))
    raw, lines, rows = text.split("\n"), list[Line](), 0
    for number, cells in _records(text, separator, file):
        if (stated and number == 1) or "".join(cells).lstrip().startswith("```"):
            continue
        line, column = Line({}, len(cells)), 0
        for place, written in enumerate(cells):
            if parts := [" ".join(part.split()) for part in re.split(f"[\n{LINE_BREAK}]", written) if part.strip()]:
                column = max(column, raw[number - 1].find(parts[0].partition('"')[0], column))
                at = Span(file, above + number, column + 1)
                line.cells[place] = Cell(" ".join(parts), at, tuple(parts) if parts[1:] else ())
                column += len(parts[0])
        if line.cells:
            lines.append(line)
            rows += not line.hashed
        if rows > MOST_ROWS or (len(line.cells) > MOST_COLUMNS and not line.hashed):
            message = f"a table has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns"
            raise refusal("too-large", Span(file, above + number, 1), message, "split it into several")
    return lines


def _records(text: str, separator: str, file: str) -> Iterator[tuple[int, list[str]]]:
    text = re.sub(r"(?m) +$", "", text) if len(text) < 100_000 else text
    reader, number = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(separator in cell and "\n" in cell and cell.count(separator) >= len(cells) for cell in cells):
                raise csv.Error
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        hint = "close the quotation mark, or save the table again from its spreadsheet"
        raise refusal("bad-table", Span(file, number, 1), "a cell on this line never ends", hint) from None


def _fit(text: str, separator: str) -> int:
    """How many of the first lines a separator splits."""
    lines = (re.sub(r'(?<![\d"])"(?:[^"]|"")*"', "_", line) for line in text[:20_000].split("\n"))
    return sum(separator in line.rstrip(" " + separator) for line in lines)
