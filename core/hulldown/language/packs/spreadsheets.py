"""CSV as spreadsheets save it: any separator, a title above the headings, empty rows and columns."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hulldown.documents.problems import Span, error, raise_any, refusal
from hulldown.language.syntax.lexer import is_name

MOST_ROWS, MOST_COLUMNS = 2000, 100
_SEPARATORS = "\t;|,"  # the comma last, since it also stands in titles and decimals
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_INCHES = re.compile(r"""\s*[(\[]\s*(inch(es)?|in\.?|["”″])\s*[)\]]$""", re.IGNORECASE)


class Cell(NamedTuple):
    text: str
    at: Span


class Column(NamedTuple):
    name: str
    at: Span
    inches: bool  # its heading says so


class Row(NamedTuple):
    key: Cell
    cells: dict[str, Cell]  # by column, without the empty ones


class Spreadsheet(NamedTuple):
    key: Column
    columns: list[Column]
    rows: list[Row]


_Line = dict[int, Cell]


def as_name(text: str) -> str:
    """`T-34/76` is t_34_76."""
    return re.sub(r"[\W_]+", "_", text.replace("İ", "i").lower()).strip("_")


def read_spreadsheet(text: str, file: str, keys: Collection[str]) -> Spreadsheet:
    """The rows are named by the column that is headed with one of `keys`, or else the first. Raises RulesError."""
    lines = _lines(re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).translate(_FULL_WIDTH), file)
    headed = [line for line in lines if len(line) > 1 or (line and min(line))]
    headed = [line for line in headed if all(is_name(_column(cell).name) for cell in [*line.values()][1:])]
    if not headed:
        hint = "give each column a heading, as in: unit, movement, range"
        at = _first(lines[0]).at if lines else Span(file, 1, 1)
        raise refusal("bad-table", at, "this table has no headings", hint)
    heading = max(headed, key=lambda line: (any(as_name(cell.text) in keys for cell in line.values()), max(line)))
    columns = {place: _column(cell) for place, cell in heading.items()}
    again = [column.name for column in columns.values()]
    lines = [line for line in lines[lines.index(heading) + 1 :] if [_column(c).name for c in line.values()] != again]
    if not lines:
        raise refusal("bad-table", _first(heading).at, "this table has headings but no rows", "add a row under them")
    named = (place for key in keys for place, column in columns.items() if column.name == key)
    place = next(named, min(min(line) for line in (heading, *lines)))
    key = columns.pop(place, Column("", _first(heading).at, False))
    problems, seen = [], {key.name}
    for column in columns.values():
        if column.name in seen:
            problems.append(error("duplicate", column.at, f"two columns are headed {column.name}", "leave one out"))
        seen.add(column.name)
    for line in lines:
        if stray := next((cell for at, cell in line.items() if at != place and at not in columns), None):
            hint = "give its column a heading; or if a comma has split a cell in two, put that cell in quotes"
            problems.append(error("bad-table", stray.at, f'"{stray.text}" stands under no heading', hint))
        elif place not in line:
            hint = f"fill in its cell under {key.name}" if key.name else "fill in its first cell"
            problems.append(error("bad-table", _first(line).at, "this row has no name", hint))
    raise_any(problems[:100])
    rows = [Row(line[place], {columns[at].name: cell for at, cell in line.items() if at != place}) for line in lines]
    return Spreadsheet(key, list(columns.values()), rows)


def _first(line: _Line) -> Cell:
    return line[min(line)]


def _column(cell: Cell) -> Column:
    return Column(as_name(_INCHES.sub("", cell.text)), cell.at, bool(_INCHES.search(cell.text)))


def _lines(text: str, file: str) -> list[_Line]:
    stated = re.match(r"""(?i)"?sep=(.)"?\n""", text)  # Excel's way to say so
    separator = stated[1] if stated and stated[1] in _SEPARATORS else max(_SEPARATORS, key=lambda s: _fit(text, s))
    raw, lines = text.split("\n"), list[_Line]()
    for number, cells in _records(text, separator, file):
        if (stated and number == 1) or "".join(cells).lstrip().startswith(("#", "```")):
            continue
        line, column = {}, 0
        for place, cell in ((place, " ".join(cell.split())) for place, cell in enumerate(cells) if cell.strip()):
            column = max(column, raw[number - 1].find(cell.rstrip('"'), column))
            line[place] = Cell(cell, Span(file, number, column + 1))
            column += len(cell)
        if line:
            lines.append(line)
        if len(lines) > MOST_ROWS or len(line) > MOST_COLUMNS:
            message = f"a table has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns"
            raise refusal("too-large", Span(file, number, 1), message, "split it into several")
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
