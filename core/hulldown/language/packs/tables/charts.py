"""A table as the rows of a chart."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from hulldown.documents.problems import Problem, and_more, closest, either, error, warning
from hulldown.language import ops
from hulldown.language.packs.tables import cells
from hulldown.language.packs.tables.columns import read_column
from hulldown.language.packs.tables.context import Context
from hulldown.language.packs.tables.keys import NOTES
from hulldown.language.packs.tables.layout import Column, Row, Table
from hulldown.language.packs.tables.records import Cell
from hulldown.language.packs.tables.rows import distinct, in_metric, renamed, spared
from hulldown.language.syntax import nodes as s

_Key = tuple[s.Expression | None, s.Expression | None]


def chart(table: Table, declared: s.Chart, replacing: bool, context: Context) -> s.Declaration | s.Edit:
    """One that is known is changed, and keeps whatever the table leaves empty."""
    found = context.known.get(declared.name)
    former = found if isinstance(found, s.Chart) else None
    old = None if replacing else former
    kind = declared.type or (old.type if old else "")
    earlier = {
        name: [row.cells[place] for row in former.rows if place < len(row.cells)]
        for place, name in enumerate(former.columns or (former.name,))
    } if former else {}  # fmt: skip
    columns = _columns(table, declared, former, old, earlier, context)
    names = list(earlier) if old else [column.name for column in columns.values()]
    rows = _keyed(table.rows, kind, context.problems)
    values: dict[_Key, dict[str, s.Expression]] = {key: {} for key in rows}
    values |= {(it.low, it.high): dict(zip(names, it.cells, strict=False)) for it in (old.rows if old else ())}
    spelt = {(it.low, it.high): dict(zip(names, it.printed[1:], strict=False)) for it in (old.rows if old else ())}
    for heading, column in columns.items():
        given = {key: row.cells[heading] for key, row in rows.items() if heading in row.cells}
        given = spared(given, {key for key in given if column.name in values[key]}, context.problems)
        entries = read_column(column, given.values(), earlier.get(column.name, ()), context, declared.key)
        for key, cell in given.items():
            values[key][column.name], spelt.setdefault(key, {})[column.name] = entries[cell]
    for name in names:
        gaps = [row for key, row in rows.items() if name not in values[key]]
        if gaps and any(isinstance(row.get(name), s.Number | s.Length | s.Decimal) for row in values.values()):
            message, hint = f"this row has no {name}, so that is 0{and_more(gaps)}", "write a dash, or fill it in"
            context.problems.append(warning("empty-cell", gaps[0].key.at, message, hint))
    made = []
    for key, row in rows.items():
        none = s.Phrase(ops.NOTHING, (), at=row.key.at)
        printed = [
            "" if kind or row.key.text.islower() else row.key.text,
            *(spelt.get(key, {}).get(name, "") for name in names),
        ]
        figures = tuple(values[key].get(name, none) for name in names)
        made.append(s.Row(figures, *key, printed=tuple(printed) if any(printed) else (), at=row.key.at))
    remarks = _remarks(table, [column.name for column in table.columns if column.name not in columns])
    prose = " ".join(filter(None, (declared.prose or (old.prose if old and remarks else ""), remarks)))
    titles = old.titles if old else tuple(filter(None, (column.title for column in columns.values())))
    new = replace(declared, rows=tuple(made), type=kind, prose=prose, titles=titles)
    new = replace(new, columns=() if names == [declared.name] else tuple(names))
    return s.Edit("replace" if replacing else "change", new, at=declared.at) if old or replacing else new


def crossed_chart(table: Table, declared: s.Chart, replacing: bool, context: Context) -> s.Declaration | s.Edit:
    """One with two keys. All its cells are read as one column, since they are of one type."""
    found, problems = context.known.get(declared.name), context.problems
    old = found if isinstance(found, s.Chart) and not replacing else None
    kind, across = declared.type or (old.type if old else ""), declared.across_type or (old.across_type if old else "")
    rows = _keyed(table.rows, kind, problems)
    names = _headings(table.columns, across, problems)
    headings = old.headings if old and set(names) <= set(old.headings) else tuple(names)
    kept = {(row.low, row.high): dict(zip(old.headings, row.cells, strict=False)) for row in old.rows} if old else {}
    earlier = [cell for row in kept.values() for cell in row.values()]
    given = [cell for row in rows.values() for cell in row.cells.values()]
    entries = read_column(Column(declared.name, declared.at), given, earlier, context, declared.key)
    made, gaps = [], []
    for key, row in rows.items():
        values = kept.get(key, {}) | {
            top: entries[row.cells[name]].value for top, name in names.items() if name in row.cells
        }
        gaps += [row] if len(values) < len(headings) else []
        none = s.Phrase(ops.NOTHING, (), at=row.key.at)
        made.append(s.Row(tuple(values.get(top, none) for top in headings), *key, at=row.key.at))
    if gaps:
        message = f"this row has an empty cell, which is taken for 0 or nothing{and_more(gaps)}"
        problems.append(warning("empty-cell", gaps[0].key.at, message, "write a dash, or fill it in"))
    new = replace(declared, rows=tuple(made), type=kind, across_type=across, headings=headings)
    return s.Edit("replace" if replacing else "change", new, at=declared.at) if old or replacing else new


def _headings(columns: list[Column], kind: str, problems: list[Problem]) -> dict[s.Heading, str]:
    """They are read as the keys of rows are."""
    names: dict[s.Heading, str] = {}
    for column in columns:
        for key in _keyed([Row(Cell(column.name, column.at), {})], kind, problems):
            if s.Heading(*key) in names:
                problems.append(
                    error("duplicate", column.at, "an earlier column has the same heading", "leave one out")
                )
            names[s.Heading(*key, at=column.at)] = column.name
    return names


def _columns(
    table: Table,
    declared: s.Chart,
    former: s.Chart | None,
    old: s.Chart | None,
    earlier: dict[str, list[s.Expression]],
    context: Context,
) -> dict[str, Column]:
    """What each heading is in the chart. Those that are left out go into its description."""
    given = {it.name: in_metric(it, earlier) for it in table.columns if it.name not in NOTES or it.name in earlier}
    given.pop("row_number", None)
    if not given:
        at = table.rows[0].key.at
        context.problems.append(error("bad-table", at, "this chart has no column of figures", "add one"))
    if len(given) == 1 and (declared.name in given or (former and not former.columns)):
        return {heading: column._replace(name=declared.name) for heading, column in given.items()}
    if not old:
        taken = context.own_names | {declared.name}
        taken -= set(earlier) | ({declared.name} if declared.type else set())
        return {
            name: renamed(it, declared.key, context.problems) if name in taken else it for name, it in given.items()
        }
    for heading, column in list(given.items()):
        if column.name not in earlier and f"{old.key}_{column.name}" in earlier:
            given[heading] = column._replace(name=f"{old.key}_{column.name}")
        elif column.name not in earlier:
            near = closest(column.name, earlier)
            hint = f"did you mean {near}?" if near else f"it has {either(earlier, 'and')}; for others, replace it"
            message = f"the chart {old.name} has no column called {column.name}, so this one is only printed"
            context.problems.append(warning("unused", column.at, message, hint))
            del given[heading]
    return given


def _remarks(table: Table, headings: list[str]) -> str:
    def said(row: Row) -> str:
        given = ((it, row.cells[it].text) for it in headings if it in row.cells and it != "row_number")
        parts = [text if it in NOTES else f"{it.replace('_', ' ')} {text}" for it, text in given]
        return f"{row.key.text}: {'; '.join(parts).rstrip('.')}." if parts else ""

    return " ".join(filter(None, map(said, table.rows)))


def _keyed(rows: list[Row], kind: str, problems: list[Problem]) -> dict[_Key, Row]:
    """With no type, keys are words; but if all are figures, the checker says how to declare that."""
    figures = kind in ("number", "length", "time", "decimal")
    figures |= not kind and all(re.fullmatch(r"[\W\d]+", row.key.text) for row in rows)

    def key(row: Row) -> _Key:
        ends = _ends(row.key.text, kind) if figures else [row.key.text] * 2
        low, high = (_end(Cell(end, row.key.at), kind, figures) if end else None for end in ends)
        return low, high

    odd = [row for row in rows if any(isinstance(end, s.Wording) for end in key(row))]
    if odd:
        text = odd[0].key.text
        message = f'"{text}" is not a {kind or "number"} or a range{and_more(odd)}'
        problems.append(error("bad-table", odd[0].key.at, message, cells.cure(text, "3, 2 to 5, 1 or less, or 6+")))
    return distinct((row for row in rows if row not in odd), key, problems)


def _end(cell: Cell, kind: str, figures: bool) -> s.Expression:
    text = cells.bare(cell.text)
    if kind and text in cells.TRUTHS:
        return s.Truth(cells.TRUTHS[text], at=cell.at)
    if kind and text == "nothing":
        return s.Phrase(ops.NOTHING, (), at=cell.at)
    if (figures or kind) and (one := cells.amount(text, kind == "length")) and (figures or not one.measure):
        return cells.written_out(one.value, one.measure or (cells.INCHES if kind == "length" else ""), cell.at)
    if (figures or kind) and (time := cells.clock(cell)):
        return time
    if figures and not re.fullmatch(r"[^\W\d][\w ]*", text):
        return s.Wording(cell.text, at=cell.at)
    return s.Name(cells.name_of(text), at=cell.at)


def _ends(text: str, kind: str) -> Sequence[str]:
    """The lowest and the highest key of a row, of which an open end is empty."""
    text = cells.bare(text)
    if match := re.fullmatch(r"(?:up to|<=|≤) ?(.+)|(.+?) ?(?:or (?:less|fewer|lower|under)|-)", text):
        return "", match[1] or match[2]
    if match := re.fullmatch(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|or (?:more|higher|over))", text):
        return match[1] or match[2], ""
    if kind == "number" and (match := re.fullmatch(r"(<|under|less than|>|over|more than) ?(-?[0-9]{1,9})", text)):
        return ("", str(int(match[2]) - 1)) if match[1][0] in "<ul" else (str(int(match[2]) + 1), "")
    if match := re.fullmatch(r"(-?\d[^-]*?) ?(?:to|-) ?(-?\d[^-]*?([cm]m)?)", text):
        return match[1] + (match[3] if match[3] and match[1][-1].isdecimal() else ""), match[2]
    return text, text
