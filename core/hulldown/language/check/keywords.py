"""Keywords with a figure. `blast(3)` is the word blast_3, for which `has blast` holds and `weapon's blast` is 3."""

from __future__ import annotations

from dataclasses import replace

from hulldown.language import ops
from hulldown.language.check.expressions import ExpressionChecker
from hulldown.language.check.names import Scope
from hulldown.language.packs.tables.cells import rated_word
from hulldown.language.packs.tables.context import takes_a_figure
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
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


def _is_figure(node: s.Expression) -> bool:
    return all(
        isinstance(part, s.Number | s.Decimal | s.Length | s.Dice)
        or (isinstance(part, s.Phrase) and part.form in _SIGNS)
        or (isinstance(part, s.Name) and part.word[0] == "d" and part.word[1:].isdecimal())
        for part in within(node)
    )
