"""What an editor is told about a name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hulldown.documents.problems import Span
from hulldown.language import ops
from hulldown.language.model import Option, Procedure, Symbol, Track, Value
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import children
from hulldown.language.types import UNKNOWN, Type
from hulldown.play.loading.loaded import LoadedRules

TITLED = ("rule", "victory", "example")


@dataclass(frozen=True)
class Topic:
    """A name, a title or a phrase of the language.

    `kind` is the word that declares it, or stat, roll, choice, side, variable, word, built-in, type, pack or keyword.
    `detail` is one line, such as a signature. It is written from `line` and `column` of `file` down to `last_line`;
    `file` is empty for what is built in. In a hover, `parts` are the rules that change it, each with the line that
    does so as its `detail`. In an outline, they are the rolls, choices and triggers inside it.
    """

    name: str
    kind: str
    detail: str = ""
    prose: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    last_line: int = 0
    parts: tuple[Topic, ...] = ()


def topic(name: str, kind: str, detail: str, prose: str, at: Span) -> Topic:
    return Topic(name, kind, detail, prose.strip(), *at, last_line=at.line)


def type_name(kind: Type) -> str:
    if kind == UNKNOWN:
        return ""
    return f"group of {kind.item.name}s" if kind.item else " or ".join(kind.words) or kind.name


def typed(name: str, kind: Type) -> str:
    return f"{name}: {type_name(kind)}".removesuffix(": ")


def describe(symbol: Symbol) -> Topic:
    detail = f'{symbol.noun} "{symbol.name}"' if symbol.noun in TITLED else f"{symbol.noun} {symbol.name}"
    if isinstance(symbol, Value | Procedure) and symbol.parameters:
        detail += f"({', '.join(typed(parameter.name, parameter.type) for parameter in symbol.parameters)})"
    if isinstance(symbol, Track) and symbol.on:
        detail += f" on each {symbol.on.name}"
    if isinstance(symbol, Option):
        detail += f": {' or '.join(symbol.alternatives)}"
    elif isinstance(symbol, Value | Track):
        detail = typed(detail, symbol.type)
    return topic(symbol.name, symbol.noun, detail, symbol.prose, symbol.at)


def changes(loaded: LoadedRules, symbol: Symbol) -> Iterator[Topic]:
    """Each clause that hangs on it, each statement that alters it, and each pack that edits it."""

    def change(name: str, kind: str, at: Span) -> Topic:
        rows = loaded.texts.get(at.file, "").split("\n")
        return topic(name, kind, rows[at.line - 1].strip() if 0 < at.line <= len(rows) else "", "", at)

    if isinstance(symbol, Value | Procedure):
        yield from (change(clause.rule.name, clause.rule.noun, clause.at) for clause in symbol.clauses)
    names, layers = loaded.checker.names, loaded.merged.layers
    for thing in loaded.merged.declarations:
        itself = (thing.noun, thing.name, thing.layer) == (symbol.noun, symbol.name, symbol.layer)
        if isinstance(thing, s.Data):
            edited = (field for field in thing.fields if field.layer and (itself or field.name == symbol.name))
            yield from (change(layers[field.layer].title, "pack", field.at) for field in edited)
        if itself and (thing.replaced or thing.removed) and thing.edited_by:
            yield change(layers[thing.edited_by[-1]].title, "pack", thing.at)
        sees = names.sees(thing.layer, *thing.edited_by)
        if isinstance(symbol, Track) and not thing.removed and names.find(symbol.name, sees, Track) is symbol:
            yield from (change(thing.name, thing.noun, node.at) for node in _walk(thing) if _alters(node, symbol.name))


def _alters(node: s.Node, name: str) -> bool:
    if isinstance(node, s.Adjust):
        return name in (getattr(node.target, "word", None), getattr(node.target, "name", None))
    marking = (ops.PUT, ops.PUT_FOR, ops.TAKE)
    return isinstance(node, s.Order) and node.form in marking and node.operands[0] == s.Name(name)


def _walk(node: s.Node) -> Iterator[s.Node]:
    yield node
    for child in children(node):
        yield from _walk(child)
