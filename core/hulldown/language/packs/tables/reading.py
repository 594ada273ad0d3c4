"""Turns the tables that a game or a pack names into declarations, each at the line of its row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hulldown.documents.problems import Problem, gathering
from hulldown.documents.texts import Text
from hulldown.language.editions import FIRST
from hulldown.language.packs.tables import keys
from hulldown.language.packs.tables.cells import name_of
from hulldown.language.packs.tables.charts import chart, crossed_chart
from hulldown.language.packs.tables.context import Context
from hulldown.language.packs.tables.layout import Table, read_table
from hulldown.language.packs.tables.units import units
from hulldown.language.syntax import nodes as s


def declarations(
    files: Sequence[s.RuleFile],
    texts: Mapping[str, Text],
    earlier: Sequence[s.Declaration],
    edition: int,
    problems: list[Problem],
) -> list[s.RuleFile]:
    """One for each line of `files` that names a table. One that is not among the `texts` declares nothing."""
    context = Context(earlier, [item for file in files for item in file.items])
    sheets = [sheet for file in files for sheet in file.sheets]
    made = [s.RuleFile(sheet.file, None, (), (), _spoilt_by(sheet, "")) for sheet in sheets if sheet.file not in texts]
    sheets = [sheet for sheet in sheets if sheet.file in texts]
    if edition == FIRST:
        from hulldown.language.packs.tables import first

        return made + [first.declarations(it, texts[it.file].text, texts[it.file].file, context.known) for it in sheets]
    # Each table may use the words of another, whichever comes first.
    tables = [_survey(sheet, texts[sheet.file], sheets, context) for sheet in sheets]
    for sheet, table in zip(sheets, tables, strict=True):
        text, items = texts[sheet.file], list[s.Declaration | s.Edit]()
        before = len(context.problems)
        if table and sheet.chart and table.rows:
            read = crossed_chart if sheet.chart.across else chart
            items.append(read(table, replace(sheet.chart, at=sheet.at), sheet.replacing, context))
        elif table and not sheet.chart:
            items += units(table, context)
        context.learn(items)
        faulty = not table or any(problem.severity == "error" for problem in context.problems[before:])
        spoilt = _spoilt_by(sheet, text.text) if faulty else frozenset()
        made.append(s.RuleFile(text.file, None, (), tuple(items), spoilt))
    problems += context.problems
    return made


def _survey(sheet: s.Sheet, text: Text, sheets: Sequence[s.Sheet], context: Context) -> Table | None:
    subject, kind = keys.of_units(context.kinds, frozenset(context.stats)), ""
    if sheet.chart:
        old = context.known.get(sheet.chart.name)
        kind = sheet.chart.type or ("" if sheet.replacing else getattr(old, "type", ""))
        rows = context.kinds if kind in ("unit", "type") else context.words
        subject = keys.of_chart(sheet.chart.name, sheet.chart.key, kind, rows, getattr(old, "columns", ()))
        subject = subject._replace(across=sheet.chart.across)
    with gathering(context.problems):
        shared = sum(other.file == sheet.file for other in sheets) > 1
        table = read_table(text, subject, context.problems, sheet.page, shared)
        if not sheet.chart:
            context.stats |= {column.name for column in table.columns} - {*keys.PARENTS, *keys.NOTES}
        elif not kind:
            context.keys |= {name_of(row.key.text) for row in table.rows}
            context.key_types.add(sheet.chart.key)
        return table
    return None


def _spoilt_by(sheet: s.Sheet, text: str) -> frozenset[str]:
    """The names that a faulty table might have declared, so that their absence is not reported too."""
    return frozenset(map(name_of, [*re.split(r"[,;|\t\n]", text[:100_000]), sheet.chart.name if sheet.chart else ""]))
