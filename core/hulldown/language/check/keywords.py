"""Keywords with a figure. `blast(3)` is the word blast_3, for which `has blast` holds and `weapon's blast` is 3."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hulldown.documents.problems import Problem, closest, either, warning
from hulldown.documents.texts import is_table
from hulldown.language import ops
from hulldown.language.check.expressions import ExpressionChecker
from hulldown.language.check.names import Scope
from hulldown.language.check.profiles import members, names_in
from hulldown.language.packs.tables.cells import rated_word
from hulldown.language.packs.tables.context import takes_a_figure
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
from hulldown.language.syntax.printer import say
from hulldown.language.types import DICE

_SIGNS = (ops.PLUS, ops.MINUS, ops.NEGATIVE, ops.CENTIMETRES, ops.MILLIMETRES)


def with_keywords_as_words(node: s.Declaration, check: ExpressionChecker) -> s.Declaration:
    """A type of unit or a chart. The figures are noted in `Names.rated`."""

    def opened(entry: s.Expression) -> s.Expression:
        match entry:
            case s.Phrase(ops.LIST, parts):
                return replace(entry, operands=tuple(map(opened, parts)))
            case s.Call(name, (figure,)) if _is_figure(figure):
                scope = Scope(check.names.sees(node.layer, *node.edited_by), node.name)
                things = (it for it in check.ruleset.merged.declarations if it.layer in scope.sees)
                if not any(name in takes_a_figure(thing) for thing in things):
                    word = rated_word(entry)
                    check.names.rated.setdefault(name, {})[word] = check.term(figure, scope, DICE)
                    return s.Name(word, at=entry.at)
        return entry

    new: s.Declaration
    if isinstance(node, s.Chart):
        new = replace(node, rows=tuple(replace(row, cells=tuple(map(opened, row.cells))) for row in node.rows))
    elif isinstance(node, s.Data) and node.kind in ("unit", "class"):
        new = replace(node, fields=tuple(replace(field, value=opened(field.value)) for field in node.fields))
    else:
        return node
    return node if new == node else new


def unasked(things: Sequence[s.Declaration]) -> Iterator[Problem]:
    """Warns of a table's keywords that do nothing, in each column that has some that rules ask for."""
    columns: dict[str, list[s.Expression]] = defaultdict(list)
    asked, keys = set[str](), set[str]()
    for thing in things:
        if isinstance(thing, s.Chart):
            keys |= {row.low.word for row in thing.rows if isinstance(row.low, s.Name)}
            for row in thing.rows:
                for column, cell in zip(thing.columns, row.cells, strict=False):
                    columns[f"{thing.name} {column}"].append(cell)
        elif isinstance(thing, s.Data) and thing.kind in ("unit", "class"):
            for field in thing.fields:
                columns[f" {field.name}"].append(field.value)
        else:
            asked |= names_in(thing)
    figures = {column.partition(" ")[2] for column in columns}
    for cells in columns.values():
        tabled = [cell for cell in cells if is_table(cell.at.file)]
        words = {_keyword(it): it for it in members(tabled)[::-1] if _keyword(it) not in ("", *keys)}
        several = any(isinstance(cell, s.Call) or len(members([cell])) > 1 for cell in tabled)
        if not several or not words.keys() & asked - figures:
            continue
        for word, cell in words.items():
            if word in figures and isinstance(cell, s.Call):
                message = f"rules read {word} from its own column, so {say(cell)} here does nothing"
                yield warning("unused", cell.at, message, f"put the figure under {word}")
        if idle := sorted(words.keys() - asked - figures, key=lambda word: words[word].at):
            slips = ((word, near) for word in idle if (near := closest(word, words.keys() & asked, 0.75)))
            first, near = next(slips, (idle[0], ""))
            hint = f"did you mean {near}?" if near else f"to give it an effect, write a rule that says: ... has {first}"
            listed = either([*idle[:5], *([f"{len(idle) - 5} more"] if idle[5:] else [])])
            yield warning("unused", words[first].at, f"no rule asks for {listed}, which will only be printed", hint)


def _keyword(entry: s.Expression) -> str:
    return entry.word if isinstance(entry, s.Name) else entry.name if isinstance(entry, s.Call) else ""


def _is_figure(node: s.Expression) -> bool:
    return all(
        isinstance(part, s.Number | s.Decimal | s.Length | s.Dice)
        or (isinstance(part, s.Phrase) and part.form in _SIGNS)
        or (isinstance(part, s.Name) and part.word[0] == "d" and part.word[1:].isdecimal())
        for part in within(node)
    )
