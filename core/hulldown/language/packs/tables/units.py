"""A table of units, as the declarations that it stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from hulldown.documents.problems import Span, closest, warning
from hulldown.language import ops
from hulldown.language.packs.tables import cells
from hulldown.language.packs.tables.columns import read_column
from hulldown.language.packs.tables.context import Context
from hulldown.language.packs.tables.keys import NOTES, PARENTS
from hulldown.language.packs.tables.layout import Column, Table
from hulldown.language.packs.tables.records import Cell
from hulldown.language.packs.tables.rows import distinct, in_metric, renamed, spared
from hulldown.language.syntax import nodes as s
from hulldown.language.types import UNIT


def units(table: Table, context: Context) -> Iterator[s.Declaration | s.Edit]:
    """One that is known is changed, and any other is added."""
    kinds = context.kinds
    spellings = {name.replace("_", ""): name for name in reversed(kinds)}

    def spelt(text: str) -> str:
        name = cells.name_of(text)
        return name if name in kinds else spellings.get(name.replace("_", ""), name)

    rows = distinct(table.rows, lambda row: spelt(row.key.text), context.problems)
    earlier: dict[str, list[s.Expression]] = {}
    for field in (field for kind in kinds.values() for field in kind.fields):
        earlier.setdefault(field.name, []).append(field.value)
    stats = [column for column in table.columns if column.name not in (*PARENTS, *NOTES) or column.name in earlier]
    fields: dict[str, list[s.Field]] = {name: [] for name in rows}
    for column in stats:
        stat = _stat(in_metric(column, earlier), context)
        given = {name: row.cells[column.name] for name, row in rows.items() if column.name in row.cells}
        held = {name for name in given if name in kinds and _has(kinds[name], stat.name, kinds)}
        given = spared(given, held, context.problems)
        entries = read_column(stat, given.values(), earlier.get(stat.name, ()), context)
        for name, cell in given.items():
            value, printed = entries[cell]
            fields[name].append(s.Field(stat.name, value, tabled=True, printed=printed, at=cell.at))
    family, taken = _Family({*kinds, *rows}, context), {column.name for column in stats}
    for name, (key, row) in rows.items():
        others = {column: cell for column, cell in row.items() if column not in taken and not cells.is_dash(cell.text)}
        named = [(it, part) for it in PARENTS if it in others for part in _parts(others[it])]
        parents = (family.parent(spelt(part), part, others[it].at, it == "type") for it, part in named)
        unit = s.Data(
            name,
            kinds[name].kind if name in kinds else "unit",
            tuple(fields[name]),
            tuple(parent for parent in dict.fromkeys(parents) if parent and parent != name),
            prose=" ".join(
                others[it].text for it in NOTES if it in others and not cells.is_inapplicable(others[it].text)
            ),
            printed="" if name in kinds else _printed(key.text, name),
            at=key.at,
        )
        if name not in kinds and not set(unit.parents) - set(family.new) and (near := closest(name, kinds, 0.75)):
            hint = f'did you mean {near}? If it is a kind of {near}, say so in a column headed "is a"'
            context.problems.append(warning("new-unit", key.at, f"this row adds a new unit, {name}", hint))
        yield s.Edit("change", unit, at=key.at) if name in kinds else unit
    yield from family.new.values()


def _stat(column: Column, context: Context) -> Column:
    name = column.name
    taken = name in context.own_names - context.columns and (context.in_game or name in context.earlier_names)
    return renamed(column, "unit", context.problems) if taken or name in ops.ATTRIBUTES[UNIT] else column


def _has(kind: s.Data, stat: str, kinds: Mapping[str, s.Data]) -> bool:
    family = [kind]
    for member in family:
        family += [kinds[name] for name in member.parents if name in kinds and kinds[name] not in family]
    return any(field.name == stat for member in family for field in member.fields)


def _parts(cell: Cell) -> list[str]:
    parts = (part.strip() for part in re.split(r"[,;]|\band\b", cell.text))
    return [] if cells.is_inapplicable(cell.text) else [part for part in parts if cells.name_of(part)]


def _printed(text: str, name: str) -> str:
    return "" if text in (name, name.replace("_", " "), name.replace("_", " ").capitalize()) else text


class _Family:
    """Makes a class of each parent that is not yet a type of unit."""

    def __init__(self, kinds: set[str], context: Context) -> None:
        self.kinds, self.context = kinds, context
        self.new: dict[str, s.Data] = {}
        self._met: dict[str, str] = {}

    def parent(self, name: str, text: str, at: Span, may_be_new: bool) -> str:
        """Under `is a`, which asks for a parent's figures, an unknown name is left for the checker to report."""
        if name in self.kinds or not may_be_new:
            return name
        if name not in self._met:
            self._met[name] = self._declare(name, text, at)
        return self._met[name]

    def _declare(self, name: str, text: str, at: Span) -> str:
        context = self.context
        if name in context.own_names | context.earlier_names | context.stats | ops.BUILT_IN_WORDS:
            name = renamed(Column(name, at), "type", context.problems).name
        elif near := closest(name, context.kinds, 0.75):
            message, hint = f"this makes a new class, {name}", f"did you mean {near}, whose figures it would then have?"
            context.problems.append(warning("new-unit", at, message, hint))
        if name not in self.kinds:
            self.new[name] = s.Data(name, "class", printed=_printed(text, name), at=at)
        return name
