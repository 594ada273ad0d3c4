"""A merged ruleset to and from plain data, which other programs can read and write as JSON or YAML."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hulldown.documents.document import Document
from hulldown.documents.problems import Problem, Span, error, raise_any
from hulldown.documents.schemas import Trail, validate
from hulldown.language.editions import RESERVED
from hulldown.language.exports.schema import (
    BARE,
    EXPORT,
    FAMILIES,
    FLAT,
    FORMAT,
    SINGLETONS,
    VERSION,
    WORDINGS,
    NodeField,
    fields_of,
    snake,
    tags,
)
from hulldown.language.packs.layers import shelf, twice_declared
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.lexer import is_name
from hulldown.language.syntax.nesting import too_nested
from hulldown.language.syntax.tree import is_chance

__all__ = ["FORMAT", "VERSION", "from_document", "to_json"]


def to_json(merged: s.Merged) -> dict[str, Any]:
    """Data that is valid against schemas/ruleset.schema.json. Defaults and positions are left out."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "layers": _write(merged.layers),
        "declarations": _write(merged.declarations),
    }


def from_document(document: Document) -> s.Merged:
    """The ruleset in an export, each node placed where the document has it. Raises RulesError."""
    if isinstance(document.data, dict) and document.data.get("format") == FORMAT:
        EXPORT.upgrade(document)
    raise_any(_of_another_kind(document) or validate(document, "ruleset"))
    reader = _Reader(document)
    merged = reader.merged()
    raise_any(document.listed(reader.problems))
    return merged


def _of_another_kind(document: Document) -> list[Problem]:
    keys = {key.lower() for key in document.data} if isinstance(document.data, dict) else set()
    if keys and document.data.get("format") in ("hulldown-save", "hulldown-campaign"):
        message = f"this is a {document.data['format'].removeprefix('hulldown-')}, and rules are needed here"
        return [error("wrong-file", Span(document.file), message, "name its game and its packs instead")]
    if "game" not in keys or keys & {"format", "layers", "declarations"}:
        return []
    hint = f"name its game first; a scenario then goes after --scenario, as in: GAME --scenario {document.file}"
    message = "this holds no rules: it is a scenario, a list or a campaign"
    return [error("wrong-file", Span(document.file), message, hint)]


def _write(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_write(item) for item in value]
    if not isinstance(value, s.Node):
        return value
    if isinstance(value, s.Phrase | s.Order):
        return {value.form.tag: _write(value.operands)}
    node: type = type(value)
    entries = {
        name: _write(getattr(value, name))
        for name, field in sorted(fields_of(node).items(), key=lambda item: item[0] in ("body", "lines"))
        if getattr(value, name) != field.default
    }
    if node in BARE + FLAT:
        (only,) = entries.values()
        return only if node in BARE else {snake(node): only}
    return {getattr(value, "kind", snake(node)): entries} if isinstance(value, FAMILIES) else entries


class _Reader:
    """Builds the tree from data that fits the schema, and refuses what a rule file could not have said."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Problem] = []

    def merged(self) -> s.Merged:
        layers, declarations = self._each(s.Layer, "layers"), self._each(s.Declaration, "declarations")
        for number, layer in enumerate(layers):
            if any(other >= number for other in layer.needs):
                at = self.document.key_span("layers", number, "needs")
                hint = f"layers are numbered from 0, and this is number {number}"
                self.problems.append(error("out-of-range", at, "a layer can only need those listed before it", hint))
        first: dict[tuple[int, str, str], Span] = {}
        for thing in declarations:
            key = (-1 if isinstance(thing, SINGLETONS) else thing.layer), shelf(thing), thing.name.casefold()
            if key in first:
                self.problems.append(twice_declared(thing, first[key]))
            first.setdefault(key, thing.at)
            self.problems += too_nested(thing)
        return s.Merged(layers, declarations)

    def _each(self, node: type, key: str) -> tuple[Any, ...]:
        return tuple(self._node(node, item, (key, n)) for n, item in enumerate(self.document.data[key]))

    def _node(self, node: type, data: Any, path: Trail) -> Any:
        if not isinstance(data, dict):
            at = self.document.span(*path)
            data = {"yes": True, "no": False}.get(data, data)  # as people write them in YAML
            if isinstance(data, str):
                return s.Name(self._name(data, path), at=at)
            return s.Truth(data, at=at) if isinstance(data, bool) else s.Number(int(data), at=at)
        if node not in FAMILIES:
            return self._record(node, data, path, {"at": self.document.span(*path)})
        ((tag, inner),) = data.items()
        node, path = tags(node)[tag], (*path, tag)
        given: dict[str, Any] = {"at": self.document.key_span(*path)}
        if node in WORDINGS:
            given |= {"form": WORDINGS[node][tag], "operands": self._value(fields_of(node)["operands"], inner, path)}
            return node(**given)
        if node in FLAT:
            return node(inner, **given)
        if node in SINGLETONS:
            given["name"] = tag
        elif "kind" in node.__annotations__:
            given["kind"] = tag
        return self._record(node, inner, path, given)

    def _record(self, node: type, data: dict[str, Any], path: Trail, given: dict[str, Any]) -> s.Node:
        values = {name: self._value(fields_of(node)[name], value, (*path, name)) for name, value in data.items()}
        built: s.Node = node(**values, **given)
        for name, message, hint in _faults(built, len(self.document.data["layers"])):
            self.problems.append(error("bad-value", self.document.key_span(*path, name), message, hint))
        return built

    def _value(self, field: NodeField, data: Any, path: Trail) -> Any:
        if isinstance(data, list):
            return tuple([self._value(field, item, (*path, n)) for n, item in enumerate(data)])
        if isinstance(field.item, type) and issubclass(field.item, s.Node):
            return self._node(field.item, data, path)
        if field.item is str and field.role == "name":
            return self._name(data, path)
        return int(data) if field.item is int else data  # to a schema, 2.0 is a whole number

    def _name(self, word: str, path: Trail) -> str:
        if not is_name(word) or word in RESERVED:
            hint = "write one word of small letters, digits and _"
            if word in RESERVED:
                hint = "the language keeps this word: choose another"
            self.problems.append(error("bad-value", self.document.span(*path), f"{word!r} cannot be a name", hint))
        return word


def _faults(node: s.Node, layers: int) -> Iterator[tuple[str, str, str]]:
    """What a schema cannot say: the entry at fault, a message and a hint."""
    if isinstance(node, s.Declaration | s.Field):
        edited_by = node.edited_by if isinstance(node, s.Declaration) else ()
        for name, numbers in (("layer", (node.layer,)), ("edited_by", edited_by)):
            if (last := max(numbers, default=0)) >= layers:
                yield name, f"there is no layer {last}", f"layers are numbered from 0, and the last is {layers - 1}"
        if any(editor < node.layer for editor in edited_by):
            yield "edited_by", "only a later layer can edit a thing", f"this one belongs to layer {node.layer}"
    match node:
        case s.Track() if bool(node.alternatives) == bool(node.holds):
            hint = 'give either "alternatives", of which the first is its start, or "holds"'
            yield "holds", f"the track {node.name} must say in one way what it holds", hint
        case s.Roll(how="sum") if not (isinstance(node.count, s.Number) and node.count.value >= 0):
            yield "count", "dice that are added up are counted by a plain number", "write a number, or roll a pool"
        case s.Roll(how="pool" | "pick" | "mixed") if node.bonus:
            yield "bonus", f"a {node.how} has no bonus", "take it out"
        case s.Chart() if bool(node.across) != bool(node.headings) or (node.across and node.columns):
            yield "across", "a chart has either columns, or a second key and its headings", "give one or the other"
        case s.Expect(chance=chance) if chance and not is_chance(chance):
            yield "chance", f"{chance.strip()} is not a chance", "write one from 0 to 1, such as 1/6, 25% or 0.25"
