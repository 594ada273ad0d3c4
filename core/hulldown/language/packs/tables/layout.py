"""Finds a table's headings and rows among its titles, remarks and totals."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, pairwise
from typing import NamedTuple

from hulldown.documents.problems import (
    Problem,
    RulesError,
    Span,
    and_more,
    either,
    error,
    raise_any,
    refusal,
    suggest,
    warning,
)
from hulldown.documents.texts import Text
from hulldown.documents.workbooks import Page, pages_of
from hulldown.language.packs.tables.cells import INCHES, is_figure, name_of
from hulldown.language.packs.tables.keys import Subject, choose
from hulldown.language.packs.tables.records import Cell, Line, as_name, read_lines

_INCHES = re.compile(r"""\s*[(\[]\s*(inch(es)?|in\.?|["”″])\s*[)\]]$""", re.IGNORECASE)
_COUNTER = re.compile(r"#( ?(no|nr|id)\.?)?", re.IGNORECASE)
_TOTALS = ("total", "totals", "sum", "grand_total", "subtotal", "sub_total", "average")


class Column(NamedTuple):
    name: str
    at: Span
    measure: str = ""  # that its heading gives
    printed: str = ""

    @property
    def title(self) -> str:
        """Its heading, where that is an abbreviation such as AP, which its name would not show."""
        return (
            self.printed
            if as_name(self.printed) == self.name and re.search(r"[A-Z]{2}|[a-z][A-Z]", self.printed)
            else ""
        )


class Row(NamedTuple):
    key: Cell
    cells: dict[str, Cell]  # by column, without the empty ones


class Table(NamedTuple):
    columns: list[Column]
    rows: list[Row]

    def under(self, column: Column) -> list[Cell]:
        return [row.cells[column.name] for row in self.rows if column.name in row.cells]


def read_table(text: Text, subject: Subject, problems: list[Problem], page: str = "", shared: bool = False) -> Table:
    """Raises RulesError. A workbook that is `shared` has other sheets that are read too."""
    if (pages := pages_of(text.file, text.text)) is not None:
        chosen = _page(text.file, pages, subject, page, [] if shared else problems)
        lines, start = read_lines(chosen.text, text.file, ",", chosen.above), Span(text.file, chosen.above + 1, 1)
    elif page:
        raise refusal(
            "wrong-file", Span(text.file), "this is not a workbook, so it has no sheets", "name just the file"
        )
    else:
        lines, start = read_lines(text.text, text.file), Span(text.file, 1, 1)
    found: list[Problem] = []
    table = _crossed(lines, start, subject, found) if subject.across else _Layout(lines, start, subject, found).table()
    problems += (problem for problem in found if problem.severity != "error")
    raise_any([problem for problem in found if problem.severity == "error"])
    return table


def _crossed(lines: list[Line], start: Span, subject: Subject, problems: list[Problem]) -> Table:
    """The table of a chart with two keys. Its columns keep their headings as they are written."""
    lines = [line for line in lines if not line.hashed]
    side = min((min(line.cells) for line in lines if len(line.cells) > 1), default=0)
    wide = [line for line in lines if len(line.cells) > 1] or lines
    last = Counter(max(line.cells) for line in wide).most_common(1)
    heading = next((line for line in lines if max(line.cells) >= last[0][0]), None)
    if not heading or heading is lines[-1] or max(heading.cells) == side:
        hint = f"put each {subject.across} along the top, and each {subject.sure[0]} down the side"
        raise refusal("bad-table", lines[0].first.at if lines else start, "this table needs headings and rows", hint)
    if side in heading.cells and as_name(heading.cells[side].text) == subject.across:
        hint = f"if so, swap the chart's keys. If not, head this column {subject.sure[0]}"
        raise refusal("bad-table", heading.first.at, f"this table seems to have {subject.across} down the side", hint)
    headings = {place: cell for place, cell in heading.cells.items() if place > side}
    rows = []
    for line in lines:
        cells = {place: cell for place, cell in line.cells.items() if place != side}
        above = line.first.at.line < heading.first.at.line
        if line is heading or (above and not _has_figures(line)):
            continue
        if above or not cells:
            message = f'"{line.first.text[:60]}" is not a row under the headings, so it is passed over'
            problems.append(warning("empty-row", line.first.at, message, "if it is a remark, start it with #"))
        elif side not in line.cells:
            problems.append(error("bad-table", line.first.at, "this row has no key", "fill in its first cell"))
        elif stray := next((cell for place, cell in cells.items() if place not in headings), None):
            message = f'"{stray.text[:60]}" stands under no heading'
            problems.append(error("bad-table", stray.at, message, "give its column a heading"))
        else:
            rows.append(Row(line.cells[side], {headings[place].text: cell for place, cell in cells.items()}))
    return Table([Column(cell.text, cell.at) for cell in headings.values()], rows)


def _page(file: str, pages: list[Page], subject: Subject, wanted: str, problems: list[Problem]) -> Page:
    titles = [page.name for page in pages]
    for title in (wanted,) if wanted else subject.titles:
        if found := next((page for page in pages if as_name(page.name) == as_name(title)), None):
            break
    else:
        if wanted:
            raise refusal("unknown-name", Span(file), f"there is no sheet called {wanted}", suggest(wanted, titles))
        merits = {page: _merit(page, subject, file) for page in pages}
        found, *rivals = [page for page in pages if merits[page] == max(merits.values())]
        if rivals:
            names = either((page.name for page in (found, *rivals)), "and")
            hint = f'say which in a rule file, as in: from sheet "{found.name}" of "{file}"'
            raise refusal("ambiguous", Span(file), f"the sheets {names} could each be the one that is meant", hint)
    if not wanted and (others := [page.name for page in pages if page is not found and page.text.strip()]):
        message = f"the sheet {found.name} is read, and not {either(others)}"
        hint = f'to choose, write in a rule file: from sheet "{found.name}" of "{file}"'
        problems.append(warning("unread-sheet", Span(file), message, hint))
    return found


def _merit(page: Page, subject: Subject, file: str) -> tuple[object, ...]:
    with suppress(RulesError):
        lines = read_lines(page.text, file, ",")
        if heading := _heading(lines, subject):
            names = [_column(cell).name for cell in heading.cells.values()]
            ranks = [-place for place, key in enumerate(subject.headings) if key in names]
            return 2, not page.hidden, max(ranks, default=-100), any(map(_has_figures, lines))
    return (1 if page.text.strip() else 0,)


def _column(cell: Cell) -> Column:
    if _COUNTER.fullmatch(cell.text):
        return Column("#", cell.at)
    return Column(name_of(_INCHES.sub("", cell.text)), cell.at, INCHES if _INCHES.search(cell.text) else "", cell.text)


def _has_figures(line: Line) -> bool:
    return any(is_figure(cell.text) or re.fullmatch(r"(?i)d\d+", cell.text) for cell in [*line.cells.values()][1:])


def _fresh_starts(lines: list[Line]) -> Iterator[Cell]:
    """The first cell of each row of words that follows a gap, where the rows on both sides have only figures."""

    def figures(line: Line) -> bool:
        return len(line.cells) > 2 and all(is_figure(cell.text) for cell in [*line.cells.values()][1:])

    wide = [line for line in lines if len(line.cells) > 1 and not line.hashed]
    for above, line, below in zip(wide, wide[1:], wide[2:], strict=False):
        parted = line.first.at.line > above.first.at.line + 1
        words = all(re.fullmatch(r"[^\W\d][^\d]*", cell.text) for cell in line.cells.values())
        unlike = len({cell.text for cell in line.cells.values()}) == len(line.cells) > 2
        if parted and words and unlike and figures(above) and _has_figures(below):
            yield line.first


def _heading(lines: list[Line], subject: Subject) -> Line | None:
    """The widest line of words, of those with a heading for the names if there are any."""

    def merit(line: Line) -> tuple[object, ...]:
        names = {_column(cell).name for cell in line.cells.values()}
        return bool(names & {*subject.sure}), bool(names & {*subject.headings}), max(line.cells)

    def could_head(line: Line, below: Line | None) -> bool:
        if line.hashed and not _COUNTER.fullmatch(line.first.text):  # a remark, unless the figures begin under it
            topmost = line.first.at.line < next((it.first.at.line for it in lines if not it.hashed), 0)
            if not (topmost and below and not below.hashed and _has_figures(below) and len(line.cells) > 1):
                return False
        figures = any(is_figure(cell.text) for cell in [*line.cells.values()][1:])
        return (len(line.cells) > 1 or bool(min(line.cells))) and (not figures or bool(merit(line)[0]))

    headed = [line for line, below in pairwise([*lines, None]) if line and could_head(line, below)]
    # Among rows of words, the headings are the first that is not a title.
    return max(headed, key=lambda line: (merit(line)[1], max(line.cells)), default=None)


class _Layout:
    def __init__(self, lines: list[Line], start: Span, subject: Subject, problems: list[Problem]) -> None:
        self.subject, self.problems = subject, problems
        lines = [
            line for line in lines if not all(re.fullmatch(r":?[-=]{3,}:?", it.text) for it in line.cells.values())
        ]
        if not (heading := _heading(lines, subject)):
            hint = "give each column a heading, as in: unit, movement, range"
            raise refusal("bad-table", lines[0].first.at if lines else start, "this table has no headings", hint)
        self.heading, place = heading, lines.index(heading)
        self.columns = {at: column for at, cell in heading.cells.items() if (column := _column(cell)).name}
        above = [it for it in lines[:place] if not it.hashed and _has_figures(it) and len(it.cells) > 2]
        self._warn("above-headings", [it.first for it in above], "stands above the headings", "move it under them")
        self._fresh_starts = {*_fresh_starts(lines[place + 1 :])}
        below = [line for line in lines[place + 1 :] if not self._repeats_headings(line)]
        self.lines = list(self._without_remarks(below[1:] if below and self._joins(below[0]) else below))
        if not self.lines:
            raise refusal("bad-table", heading.first.at, "this table has headings but no rows", "add a row under them")

    def _warn(self, code: str, cells: Sequence[Cell], fault: str, hint: str) -> None:
        if cells:
            message = f'"{cells[0].text[:60]}" {fault}, so it is passed over{and_more(cells)}'
            self.problems.append(warning(code, cells[0].at, message, hint))

    def _repeats_headings(self, line: Line) -> bool:
        """As they are, or with a section's title in the first. Raises RulesError if another table begins here."""
        if _has_figures(line) and not _has_figures(self.heading):
            return False
        own, above = ([_column(cell).name for cell in it.cells.values()] for it in (line, self.heading))
        if own == above:
            return True
        if len(own) > 1 and own[1:] == above[1:] and not line.hashed:
            self._warn("subheading", [line.first], "is taken for the title of a section", "if so, start it with #")
            return True
        echoes = set(own[1:]) & set(above) - {""}
        alike = len(echoes) > 1 or (echoes and own[0] in self.subject.headings)
        if not line.hashed and not _has_figures(line) and (alike or line.first in self._fresh_starts):
            hint = "put each table in a file or on a sheet of its own"
            raise refusal("bad-table", line.first.at, "a second table seems to begin here, with other headings", hint)
        return False

    def _joins(self, line: Line) -> bool:
        """Take in a second row of headings, as with Front and Side under Armour, or one that gives their measures."""
        nameless = min(self.heading.cells) not in line.cells and not line.hashed
        if not nameless or any(is_figure(c.text) for c in line.cells.values()):
            return False
        if line.cells.keys() <= self.columns.keys():
            return self._measures(line)
        upper = dict(self.columns)
        for place, cell in line.cells.items():
            over, own = upper.get(max((at for at in upper if at <= place), default=-1)), _column(cell)
            self.columns[place] = own._replace(name=f"{over.name}_{own.name}", measure=over.measure) if over else own
        self.columns = dict(sorted(self.columns.items()))
        return True

    def _measures(self, line: Line) -> bool:
        for place, cell in line.cells.items():
            if _INCHES.fullmatch(f"({cell.text.strip('()[]')})"):
                self.columns[place] = self.columns[place]._replace(measure=INCHES)
            elif as_name(cell.text) in ("mm", "cm"):
                self.columns[place] = self.columns[place]._replace(measure=as_name(cell.text))
        others = [cell for place, cell in line.cells.items() if not self.columns[place].measure]
        self._warn("subheading", others, "is taken for a remark on its heading", "if this is a row, give it a name")
        return True

    def _without_remarks(self, lines: list[Line]) -> Iterator[Line]:
        """`#1 Section` is a name, and so is anything under a `#` of row numbers."""
        silenced, counted = [], min(self.columns, default=0)
        for line in lines:
            numbered = bool(re.match(r"# ?\d+$|#\d", line.first.text)) and len(line.cells) > 1
            whole = len(line.cells) > 1 and max(line.cells) == max(self.columns) and min(line.cells) == counted
            if not line.hashed or (numbered and _has_figures(line)):
                yield line
            elif _has_figures(line) or (numbered and whole):
                silenced.append(line.first)
        self._warn(
            "remark", silenced, "starts with #", "take out the # to use the row, or its figures to leave a remark"
        )

    def table(self) -> Table:
        totals = [line for line in self.lines if as_name(line.first.text) in set(_TOTALS) - set(self.subject.rows)]
        lines = [line for line in self.lines if line not in totals]
        midway = [line.first for line in totals if line is not self.lines[-1]]
        self._warn("totals", midway, "is taken for a row of totals", "if it is not one, give it another name")
        rows = [line.cells for line in lines if len(line.cells) > 1] or [line.cells for line in self.lines]
        key, doubtful = choose({at: column.name for at, column in self.columns.items()}, rows, self.subject)
        named = self.columns.pop(key, None)
        if doubtful:
            which = f'the column "{self.heading.cells[key].text}"' if key in self.heading.cells else "the first column"
            hint = f"to leave no doubt, head the right one {self.subject.sure[0]}"
            at = named.at if named else self.heading.first.at
            self.problems.append(warning("names-column", at, f"the rows are named by {which}", hint))
        names = [name_of(row[key].text) for row in rows if key in row]
        if 2 * sum(name in self.subject.columns and name not in self.subject.rows for name in names) > len(names):
            hint = "turn it round, so that each has a column: in a spreadsheet, paste it transposed"
            raise refusal("bad-table", self.lines[0].first.at, "this table has its headings down the side", hint)
        self._tell_apart(named)
        known = self.subject.rows
        filled = [len(it.cells) > 1 or (key not in it.cells and is_figure(it.first.text)) for it in lines]
        alone = [it.first for it, full in zip(lines, filled, strict=True) if not full]
        alone = [cell for cell in alone if name_of(cell.text) not in known]
        self._warn("empty-row", alone, "has no figures", "if it is a remark, start it with #")
        lines = list(compress(lines, filled))
        self._report_strays(lines, key)
        if nameless := [line for line in lines if key not in line.cells or not name_of(line.cells[key].text)]:
            hint = f"fill in its cell under {named.name}" if named else "fill in its first cell"
            message = f"this row has no name{and_more(nameless)}"
            self.problems.append(error("bad-table", nameless[0].first.at, message, hint))
        rows = [line.cells for line in lines if key in line.cells]
        cells = ({it.name: row[at] for at, it in self.columns.items() if at in row} for row in rows)
        return Table(list(self.columns.values()), list(map(Row, (row[key] for row in rows), cells)))

    def _tell_apart(self, key: Column | None) -> None:
        """A heading that is repeated is numbered, unless it is not clear which of the two the rules should get."""
        seen = {key.name} if key else set()
        for place, column in list(self.columns.items()):
            name = base = "row_number" if column.name == "#" else column.name
            while name in seen:
                name = f"{base}_{sum(it.startswith(base) for it in seen) + 1}" if name == base else f"{name}_"
            if name != base and base in self.subject.columns:
                self.problems.append(error("duplicate", column.at, f"two columns are headed {base}", "leave one out"))
            elif name != base:
                message = f"two columns are headed {base}, so this one is called {name}"
                self.problems.append(warning("duplicate", column.at, message, "give it a heading of its own"))
            seen.add(name)
            self.columns[place] = column._replace(name=name)

    def _report_strays(self, lines: list[Line], key: int) -> None:
        """A row that is longer than the headings has most likely been split wrongly, and all its cells shifted."""
        strays = defaultdict(list)
        for line in lines:
            if (place := next((at for at in line.cells if at != key and at not in self.columns), None)) is not None:
                strays[place, line.width > self.heading.width].append(line.cells[place])
        hint = "give its column a heading; or if a comma has split a cell in two, put that cell in quotes"
        for (place, split), cells in strays.items():
            if split or (place > key and any(is_figure(cell.text) for cell in cells)):
                message = f'"{cells[0].text[:60]}" stands under no heading{and_more(cells)}'
                self.problems.append(error("bad-table", cells[0].at, message, hint))
            else:
                self._warn("no-heading", cells, "stands under no heading", "give its column a heading")
