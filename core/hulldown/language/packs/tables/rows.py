"""What tables of units and charts have in common: a row comes once, and a column takes no name that is in use."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import TypeVar

from hulldown.documents.problems import Problem, and_more, error, warning
from hulldown.documents.workbooks import is_workbook
from hulldown.language.packs.tables.cells import is_inapplicable
from hulldown.language.packs.tables.layout import Column, Row
from hulldown.language.packs.tables.records import Cell, as_name
from hulldown.language.syntax import nodes as s

K = TypeVar("K")


def distinct(rows: Iterable[Row], key: Callable[[Row], K], problems: list[Problem]) -> dict[K, Row]:
    """A row that only repeats another does no harm."""

    def texts(row: Row) -> dict[str, str]:
        return {column: cell.text.lower() for column, cell in row.cells.items() if column != "row_number"}

    found: dict[K, Row] = {}
    repeats: dict[bool, list[tuple[Row, Row]]] = {}
    for row in rows:
        if (first := found.setdefault(key(row), row)) is not row:
            repeats.setdefault(texts(row) == texts(first), []).append((row, first))
    for same, pairs in repeats.items():
        row, first = pairs[0]
        at = first.key.at
        where = f"{row.key.at.line - at.line} above this one" if is_workbook(at.file) else f"on line {at.line}"
        message = f'"{row.key.text}" also has a row {where}{and_more(pairs)}'
        hint = "leave one out" if same else "their figures differ: leave one out, or give each a name of its own"
        if not same and _marks(row.key.text) != _marks(first.key.text):
            message = f'"{row.key.text}" has the same name as "{first.key.text}" {where}, since names drop punctuation'
            hint = f'tell them apart by a word or a number, as in "{as_name(row.key.text).replace("_", " ")} plus"'
        problems.append((warning if same else error)("duplicate", row.key.at, message, hint))
    return found


def _marks(name: str) -> list[str]:
    return re.findall(r"[+*!?]", name) if re.search(r"[^\W\d]", name) else []


def spared(given: Mapping[K, Cell], held: Container[K], problems: list[Problem]) -> dict[K, Cell]:
    """Without each n/a in a row that `held` a figure before, since that may mean none or no change."""
    doubtful = [key for key, cell in given.items() if key in held and is_inapplicable(cell.text)]
    if doubtful:
        cell = given[doubtful[0]]
        message = f'"{cell.text}" leaves the old figure as it is{and_more(doubtful)}'
        problems.append(warning("ambiguous", cell.at, message, "write a dash for none, or leave the cell empty"))
    return {key: cell for key, cell in given.items() if key not in doubtful}


def renamed(column: Column, owner: str, problems: list[Problem]) -> Column:
    name = f"{owner}_{column.name}"
    message = f"{column.name} is the name of something else, so rules know this as {name}"
    problems.append(
        warning("renamed", column.at, message, f"to leave no doubt, write {name.replace('_', ' ')} in the table")
    )
    return column._replace(name=name)


def in_metric(column: Column, earlier: Mapping[str, Sequence[s.Expression]]) -> Column:
    """`Range (cm)` is the length `range`, if the rules have one. Otherwise it is a number, `range_cm`."""
    match = re.fullmatch(r"(.+)_([cm]m)", column.name)
    if match and column.name not in earlier and any(isinstance(it, s.Length) for it in earlier.get(match[1], ())):
        return Column(match[1], column.at, match[2])
    return column
