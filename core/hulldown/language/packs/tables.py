"""Turns a table into the declarations that it stands for, each at the line of its row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hulldown.documents.problems import Problem, Span, closest, error, gathering, refusal, suggest, warning
from hulldown.language import ops
from hulldown.language.packs.spreadsheets import Cell, Column, Row, Spreadsheet, as_name, read_spreadsheet
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.lexer import is_name

UNIT_KEYS = ("unit", "units", "name", "type")
_PARENTS = ("is_a", "kind_of", "type")
_NOTES = ("notes", "note", "description", "comment", "comments", "remark", "remarks")
_BLANKS = ("-", "–", "—", "n/a")
_TOTALS = ("total", "totals", "sum", "grand_total")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_SORTS = {s.Number: "a number", s.Decimal: "a number", s.Length: "a number", s.Truth: "yes or no", s.Time: "a time"}
_AMOUNT = re.compile(r"""([-+]?) ?(\d{1,3}(?:[ '’]\d{3})+|\d*)(?:[.,](\d+))? ?(["”″]|''|in|inch(?:es)?)?""", re.ASCII)

_Item = s.Declaration | s.Edit


def declarations(
    sheet: s.Sheet, text: str, file: str, known: dict[str, s.Declaration], problems: list[Problem]
) -> s.RuleFile:
    """A unit or a chart that is `known` is changed, and any other is added to them."""
    found: list[Problem] = []
    items: tuple[_Item, ...] = ()
    with gathering(found):
        reader = _Reader(read_spreadsheet(text, file, (sheet.chart.key,) if sheet.chart else UNIT_KEYS), known, found)
        chart = sheet.chart and replace(sheet.chart, at=sheet.at)
        items = tuple(reader.chart(chart, sheet.replacing) if chart else reader.units())
    problems += found
    known |= {item.name: item for item in items if isinstance(item, s.Declaration)}
    faulty = any(problem.severity == "error" for problem in found)
    return s.RuleFile(file, None, (), items, spoilt_by(sheet, text) if faulty else frozenset())


def spoilt_by(sheet: s.Sheet, text: str = "") -> frozenset[str]:
    """The names that a faulty table might have declared, so that their absence is not reported too."""
    return frozenset(map(as_name, [*re.split(r"[,;|\t\n]", text[:100_000]), sheet.chart.name if sheet.chart else ""]))


class _Reader:
    def __init__(self, table: Spreadsheet, known: dict[str, s.Declaration], problems: list[Problem]) -> None:
        self.table, self.known, self.problems = table, known, problems

    def _report(self, code: str, at: Span, message: str, hint: str) -> None:
        self.problems.append(error(code, at, message, hint))

    def _rows(self) -> Iterator[Row]:
        for row in self.table.rows:
            name = as_name(row.key.text)
            if row is self.table.rows[-1] and name in _TOTALS and name not in self.known:
                return
            if row.cells:
                yield Row(row.key, {it: cell for it, cell in row.cells.items() if cell.text.lower() not in _BLANKS})
            elif name not in self.known:
                message = f'"{row.key.text}" has no figures, so it is passed over'
                self.problems.append(warning("empty-row", row.key.at, message, "if it is a remark, start it with #"))

    def _measured(self, column: Column, earlier: Iterable[s.Expression | None]) -> bool:
        """Whether bare numbers in a column are inches."""
        cells = (row.cells.get(column.name) if column != self.table.key else row.key for row in self.table.rows)
        marked = (re.search(r"""\d ?(["”″]|''|(?i:in|inch|inches)\b)""", cell.text) for cell in cells if cell)
        return column.inches or any(marked) or any(isinstance(value, s.Length) for value in earlier)

    def _value(self, cell: Cell, inches: bool) -> s.Expression:
        with gathering(self.problems):
            return _value(cell, inches)
        return s.Length("0", at=cell.at) if inches else s.Number(0, at=cell.at)

    def _report_misfits(self, own: list[s.Field], earlier: list[s.Field]) -> None:
        """Otherwise the stat would change its type, and the rules that read it would get the blame."""
        for field in own:
            usual = next((_SORTS.get(type(it.value)) for it in earlier if it.name == field.name), None)
            if usual and (sort := _SORTS.get(type(field.value), usual)) != usual:
                self._report("wrong-type", field.at, f"this is {sort}, but {field.name} is {usual}", f"write {usual}")

    def units(self) -> Iterator[_Item]:
        kinds = {name: it for name, it in self.known.items() if isinstance(it, s.Data) and it.kind in ("unit", "class")}
        fields = [field for kind in kinds.values() for field in kind.fields]
        stats = {
            column.name: self._measured(column, (field.value for field in fields if field.name == column.name))
            for column in self.table.columns
            if column.name not in (*_PARENTS, *_NOTES) or any(field.name == column.name for field in fields)
        }
        lines: dict[str, int] = {}
        for key, cells in self._rows():
            name = as_name(key.text)
            alike = (it for it in (name, *kinds) if it in kinds and it.replace("_", "") == name.replace("_", ""))
            name = next(alike, name)
            if not is_name(name):
                self._report("bad-table", key.at, f'"{key.text}" cannot be a name', "start it with a letter")
                continue
            if (first := lines.setdefault(name, key.at.line)) != key.at.line:
                self._report("duplicate", key.at, f"{name} also has a row on line {first}", "leave one out")
                continue
            given = ((stat, cells[stat]) for stat in stats if stat in cells)
            own = [s.Field(stat, self._value(cell, stats[stat]), at=cell.at) for stat, cell in given]
            self._report_misfits(own, fields)
            others = {column: cell.text for column, cell in cells.items() if column not in stats}
            parents = [as_name(part) for it in _PARENTS for part in re.split(r"[,;]|\band\b", others.get(it, ""))]
            prose = " ".join(others[column] for column in _NOTES if column in others)
            old = kinds.get(name)
            noun = old.kind if old else "unit"
            unit = s.Data(name, noun, tuple(own), tuple(filter(None, parents)), prose=prose, at=key.at)
            if not old and not unit.parents and (near := closest(name, kinds, 0.75)):
                hint = f'did you mean {near}? If it is a kind of {near}, say so in a column headed "is a"'
                self.problems.append(warning("new-unit", key.at, f"this row adds a new unit, {name}", hint))
            yield s.Edit("change", unit, at=key.at) if old else unit

    def chart(self, chart: s.Chart, replacing: bool) -> Iterator[_Item]:
        found = self.known.get(chart.name)
        old = found if isinstance(found, s.Chart) and not replacing else None
        given = {column.name: column for column in self.table.columns if column.name not in _NOTES}
        lone = len(given) == 1 and (chart.name in given or (isinstance(found, s.Chart) and not found.columns))
        names = list(old.columns if old and not lone else given)
        if old and (odd := next((column for column in given.values() if column.name not in names), None)):
            hint = suggest(odd.name, names or [chart.name])
            raise refusal("unknown-name", odd.at, f"the chart {chart.name} has no column called {odd.name}", hint)
        earlier = found.rows if isinstance(found, s.Chart) else ()
        headings = names if lone else getattr(found, "columns", ())
        known = [dict(zip(headings, row.cells, strict=False)) for row in earlier]
        measured = {name: self._measured(column, (row.get(name) for row in known)) for name, column in given.items()}
        kind = chart.type or (old.type if old else "")
        before = {(row.low, row.high): row.cells for row in (old.rows if old else ())}
        rows = []
        for key, cells in self._rows():
            ends = _ends(key.text, kind)
            low, high = (self._value(Cell(end, key.at), kind == "length") if end else None for end in ends)
            values = dict(zip(names, before.get((low, high), ()), strict=False))
            values |= {name: self._value(cell, measured[name]) for name, cell in cells.items() if name in given}
            if gap := next((name for name in names if name not in values), None):
                self._report("bad-table", key.at, f"this row has no {gap}", "fill it in, with 0 or nothing if need be")
            else:
                rows.append(s.Row(tuple(values[name] for name in names), low, high, at=key.at))
        new = replace(chart, rows=tuple(rows), type=kind, columns=() if lone else tuple(names))
        yield s.Edit("replace" if replacing else "change", new, at=chart.at) if old or replacing else new


def _ends(text: str, kind: str) -> Sequence[str]:
    """The lowest and the highest key of a row, of which an open end is empty."""
    text = text.lower()
    if kind and (match := re.fullmatch(r"(?:up to|<=|≤) ?(.+)|(.+) or less", text)):
        return "", match[1] or match[2]
    if kind and (match := re.fullmatch(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|or more)", text)):
        return match[1] or match[2], ""
    if kind and (match := re.fullmatch(r"(-?\d.*?) ?(?:to|[-–—]) ?(-?\d.*)", text)):
        return match[1], match[2]
    return text, text


def _value(cell: Cell, inches: bool) -> s.Expression:
    text, at = cell.text.lower().replace("−", "-").replace("–", "-"), cell.at
    if text in _TRUTHS:
        return s.Truth(_TRUTHS[text], at=at)
    if text == "nothing":
        return s.Phrase(ops.NOTHING, (), at=at)
    if match := re.fullmatch(r"([0-9]{1,2}:[0-9]{2})(:00)?", text):
        return s.Time(match[1], at=at)
    if (match := _AMOUNT.fullmatch(text)) and (match[2] or match[3]) and len(text) < 20:
        return _amount(cell, match, inches)
    if re.fullmatch(r"[^\W\d][\w ./-]*", text) and is_name(name := as_name(text)):
        return s.Name(name, at=at)
    hint = 'write a number, a length such as 4.5", yes, no, a time or a name'
    raise refusal("bad-table", at, f'"{cell.text}" is not a figure that the rules can use', hint)


def _amount(cell: Cell, match: re.Match[str], inches: bool) -> s.Expression:
    sign, whole, fraction, mark = (part or "" for part in match.groups())
    whole = re.sub(r"\D", "", whole) or "0"
    if len(fraction) == 3 and len(whole) <= 3 and int(whole) and not (inches or mark):
        hint = f"write {whole}{fraction} or {whole + '.' + fraction.rstrip('0') if int(fraction) else whole}"
        raise refusal("ambiguous", cell.at, f"{cell.text} could have a decimal mark or a thousands mark", hint)
    digits = f"{int(whole)}.{fraction}".rstrip("0").rstrip(".")
    if not (inches or mark or "." in digits):
        return s.Number(int(sign + digits), at=cell.at)
    amount = s.Length(digits, at=cell.at) if inches or mark else s.Decimal(digits, at=cell.at)
    return s.Phrase(ops.NEGATIVE, (amount,), at=cell.at) if sign == "-" else amount
