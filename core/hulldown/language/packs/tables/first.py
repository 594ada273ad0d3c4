"""Reads a table as the first release did, for the saves and campaigns that hold one. Its results must not change.

Those tables were sound when they were stored, so nothing here explains a fault.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hulldown.documents.problems import Span, refusal
from hulldown.language import ops
from hulldown.language.packs.tables.records import Cell, as_name, read_lines
from hulldown.language.syntax import nodes as s

_KEYS = ("unit", "units", "name", "type")
_PARENTS = ("is_a", "kind_of", "type")
_NOTES = ("notes", "note", "description", "comment", "comments", "remark", "remarks")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_INCHES = re.compile(r"""\s*[(\[]\s*(inch(es)?|in\.?|["”″])\s*[)\]]$""", re.IGNORECASE)
_MARKED = re.compile(r"""\d ?(["”″]|''|(?i:in|inch|inches)\b)""")
_AMOUNT = re.compile(r"""([-+]?) ?(\d{1,3}(?:[ '’]\d{3})+|\d*)(?:[.,](\d+))? ?(["”″]|''|in|inch(?:es)?)?""", re.ASCII)


def declarations(sheet: s.Sheet, text: str, file: str, known: dict[str, s.Declaration]) -> s.RuleFile:
    """Raises RulesError if the table has been damaged since."""
    try:
        table = _Table(text, file, (sheet.chart.key,) if sheet.chart else _KEYS, known)
        items = tuple(table.chart(replace(sheet.chart, at=sheet.at), sheet.replacing) if sheet.chart else table.units())
    except (LookupError, ValueError):
        raise refusal("bad-table", Span(file), "this stored table cannot be read", "use an earlier copy") from None
    known |= {item.name: item for item in items if isinstance(item, s.Declaration)}
    return s.RuleFile(file, None, (), items)


def _headings(line: dict[int, Cell]) -> list[str]:
    return [as_name(_INCHES.sub("", cell.text)) for cell in line.values()]


class _Table:
    def __init__(self, text: str, file: str, keys: Sequence[str], known: dict[str, s.Declaration]) -> None:
        lines = [line.cells for line in read_lines(text, file) if not line.hashed]
        headed = (line for line in lines if len(line) > 1 or min(line))
        headed = (line for line in headed if all(re.match(r"[^\W\d]", name) for name in _headings(line)[1:]))
        heading = max(headed, key=lambda line: (any(as_name(cell.text) in keys for cell in line.values()), max(line)))
        names = dict(zip(heading, _headings(heading), strict=True))
        lines = [line for line in lines[lines.index(heading) + 1 :] if _headings(line) != _headings(heading)]
        named = (place for key in keys for place, name in names.items() if name == key)
        key = next(named, min(min(line) for line in (heading, *lines)))
        self.known, self.columns = known, [name for place, name in names.items() if place != key]
        self.measured = {names[at] for at, cell in heading.items() if _INCHES.search(cell.text)}
        self.measured |= {names[at] for it in lines for at in it if at != key and _MARKED.search(it[at].text)}
        last = as_name(lines[-1][key].text)
        totalled = last in ("total", "totals", "sum", "grand_total") and last not in known
        self.rows = [
            (it[key], {names[at]: it[at] for at in it if at != key and it[at].text.lower() not in (*"-–—", "n/a")})
            for it in (lines[:-1] if totalled else lines)
            if len(it) > 1
        ]

    def _inches(self, column: str, earlier: Iterable[s.Expression | None]) -> bool:
        return column in self.measured or any(isinstance(value, s.Length) for value in earlier)

    def units(self) -> Iterator[s.Declaration | s.Edit]:
        kinds = {name: it for name, it in self.known.items() if isinstance(it, s.Data) and it.kind in ("unit", "class")}
        fields = [field for kind in kinds.values() for field in kind.fields]
        stats = {
            column: self._inches(column, (field.value for field in fields if field.name == column))
            for column in self.columns
            if column not in (*_PARENTS, *_NOTES) or any(field.name == column for field in fields)
        }
        for key, cells in self.rows:
            name = as_name(key.text)
            alike = (it for it in (name, *kinds) if it in kinds and it.replace("_", "") == name.replace("_", ""))
            old = kinds.get(name := next(alike, name))
            own = tuple(s.Field(it, _value(cells[it], stats[it]), at=cells[it].at) for it in stats if it in cells)
            others = {column: cell.text for column, cell in cells.items() if column not in stats}
            parents = [as_name(part) for it in _PARENTS for part in re.split(r"[,;]|\band\b", others.get(it, ""))]
            prose = " ".join(others[column] for column in _NOTES if column in others)
            unit = s.Data(name, old.kind if old else "unit", own, tuple(filter(None, parents)), prose=prose, at=key.at)
            yield s.Edit("change", unit, at=key.at) if old else unit

    def chart(self, chart: s.Chart, replacing: bool) -> Iterator[s.Declaration | s.Edit]:
        found = self.known.get(chart.name)
        old = found if isinstance(found, s.Chart) and not replacing else None
        given = [column for column in self.columns if column not in _NOTES]
        lone = len(given) == 1 and (chart.name in given or (isinstance(found, s.Chart) and not found.columns))
        names = list(old.columns if old and not lone else given)
        headings = names if lone else getattr(found, "columns", ())
        earlier = [dict(zip(headings, row.cells, strict=False)) for row in getattr(found, "rows", ())]
        measured = {name: self._inches(name, (row.get(name) for row in earlier)) for name in given}
        kind, rows = chart.type or (old.type if old else ""), []
        before = {(row.low, row.high): row.cells for row in (old.rows if old else ())}
        for key, cells in self.rows:
            low, high = (_value(Cell(end, key.at), kind == "length") if end else None for end in _ends(key.text, kind))
            values = dict(zip(names, before.get((low, high), ()), strict=False))
            values |= {name: _value(cell, measured[name]) for name, cell in cells.items() if name in given}
            rows.append(s.Row(tuple(values[name] for name in names), low, high, at=key.at))
        new = replace(chart, rows=tuple(rows), type=kind, columns=() if lone else tuple(names))
        yield s.Edit("replace" if replacing else "change", new, at=chart.at) if old or replacing else new


def _ends(text: str, kind: str) -> Sequence[str]:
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
    if not ((match := _AMOUNT.fullmatch(text)) and (match[2] or match[3])):
        return s.Name(as_name(text), at=at)
    sign, whole, fraction, mark = (part or "" for part in match.groups())
    whole = re.sub(r"\D", "", whole) or "0"
    digits = f"{int(whole)}.{fraction}".rstrip("0").rstrip(".")
    if not (inches or mark or "." in digits):
        return s.Number(int(sign + digits), at=at)
    amount = s.Length(digits, at=at) if inches or mark else s.Decimal(digits, at=at)
    return s.Phrase(ops.NEGATIVE, (amount,), at=at) if sign == "-" else amount
