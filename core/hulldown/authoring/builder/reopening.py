"""Reads a declaration back into the forms that would write it.

Each form's own wording is parsed with a hole in each slot, and laid against the declaration's syntax. So layout,
comments and other spellings of the same thing make no difference.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from hulldown.authoring.builder import forms as f
from hulldown.authoring.builder.conditions import ALTERNATIVES, CONDITIONS
from hulldown.authoring.builder.deeds import PICKS
from hulldown.authoring.builder.filling import Field, Filled, Filler, UnfitError, fill
from hulldown.authoring.builder.forms import Family, Form, Part
from hulldown.authoring.builder.pieces import PIECES
from hulldown.authoring.builder.scope import Offer, Scope
from hulldown.authoring.builder.stock import Stock
from hulldown.language import ops
from hulldown.language import types as t
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.printer import say
from hulldown.language.syntax.vocabulary import Vocabulary, declared
from hulldown.play.api import Rules, configuration_of

_HOLE = "hole_"
_COMMENT = re.compile(r"""(?:\d["”]|["“”„][^"“”]*["“”]|[^"“”„#])*(#.*)""")


class Reopened(NamedTuple):
    """`source` is the text on its `lines`."""

    part: Part
    sentence: str
    lines: range
    source: str

    @property
    def title(self) -> str:
        return self.part.values.get("title", "") if self.part.lists else ""

    def rewritten(self, text: str) -> str:
        """What is to stand in place of its source. Its comments are kept, above it."""
        comments = (_COMMENT.fullmatch(line) for line in self.source.split("\n"))
        return "\n".join([*(found[1] for found in comments if found), text])


def reopen(rules: Rules, file: str, stock: Stock) -> list[Reopened]:
    """Each declaration of that file that the Builder would write again with nothing lost."""
    loaded = configuration_of(rules).loaded
    text, vocabulary = loaded.texts.get(file, ""), Vocabulary(frozenset(declared(loaded.merged.declarations)))
    rows, found = re.split(r"\r\n?|\n", text), []
    for item in parse(text, file, vocabulary)[0].items:
        lines = _lines(rows, item.at.line)
        rest = stock.without(lines)
        with suppress(UnfitError):
            filled = fill(_Reader(rest).one(PIECES, [item], Scope(rest))[0].part, rest)
            if _items(filled.text, vocabulary) == (item,):
                source = "\n".join(rows[lines.start - 1 : lines.stop - 1])
                found.append(Reopened(filled.part, filled.sentence, lines, source))
    return found


def _lines(rows: list[str], first: int) -> range:
    last = first
    for number, row in enumerate(rows[first:], first + 1):
        if row.strip() and not row.lstrip().startswith("#"):
            if not row[0].isspace():
                break
            last = number
    return range(first, last + 1)


def _items(text: str, vocabulary: Vocabulary | None = None) -> tuple[s.Node, ...]:
    return parse(f'house rules "Home" for home\n{text}\n', "home.rules", vocabulary)[0].items


class _Pattern(NamedTuple):
    keywords: dict[str, str]
    nodes: tuple[s.Node, ...]


@cache
def _patterns(form: Form, home: str) -> list[_Pattern]:
    """One for each of its keywords, with and without each part that may be left out."""
    keywords = {key: slot.ways for key, slot in form.slots.items() if isinstance(slot, f.Keyword)}
    optional = [found[2] for found in f.OPTIONAL.finditer(form.text)]
    holes = {
        key: (slot.family.stand_in if isinstance(slot, f.Parts) else "{}").format(_HOLE + key)
        for key, slot in form.slots.items()
    }
    patterns = []
    for ways, kept in product(product(*keywords.values()), product((False, True), repeat=len(optional))):
        text, chosen = form.text, dict(zip(keywords, ways, strict=True))
        for key, way in chosen.items():
            text = text.replace(f"{{{key}}}", way)
        text = f.written(f.trimmed(text, dict(zip(optional, kept, strict=True)).get), holes)
        match item := _items(f.written(home.replace("{}", "{it}"), {"it": text}))[0]:
            case _ if home == PIECES.home:
                nodes: tuple[s.Node, ...] = (item,)
            case s.Value(base=base):
                nodes = (base,)
            case s.Data(fields=lines):
                nodes = lines
            case _:
                assert isinstance(item, s.Procedure)
                nodes = item.parameters if home == PICKS.home else item.body
        patterns.append(_Pattern(chosen, nodes))
    return patterns


def _hole(node: object) -> str:
    """The slot for which this stands, if any."""
    match node:
        case s.Name(word) | s.Perform(s.Name(word)) | s.Field(word) | s.Parameter(word) | str(word):
            return word.removeprefix(_HOLE) if word.startswith(_HOLE) else ""
    return ""


def _fits(form: Form, pattern: Any, node: Any, found: dict[str, Any]) -> bool:
    """Whether the syntax has the pattern's shape. What stands in each hole is put in `found`."""
    if isinstance(pattern, tuple):
        if pattern and not isinstance(pattern[-1], s.Name) and isinstance(form.slots.get(_hole(pattern[-1])), f.Parts):
            fixed = len(pattern) - 1
            found[_hole(pattern[-1])], pattern, node = node[fixed:], pattern[:fixed], node[:fixed]
        return len(pattern) == len(node) and all(_fits(form, *it, found) for it in zip(pattern, node, strict=True))
    if isinstance(pattern, str | s.Name) and (key := _hole(pattern)):
        if node and isinstance(slot := form.slots[key], f.Parts):
            return bool(found.setdefault(key, _joined(node, slot.family)))
        text = say(node) if isinstance(node, s.Expression) else node
        return bool(text) and found.setdefault(key, text) == text
    if isinstance(pattern, s.Node) and type(pattern) is type(node):
        names = (it.name for it in fields(pattern) if it.compare)
        return all(_fits(form, getattr(pattern, name), getattr(node, name), found) for name in names)
    return bool(pattern == node)


def _joined(node: s.Expression, family: Family) -> list[s.Expression]:
    joint = ops.OR if family is ALTERNATIVES else ops.AND
    assert family is ALTERNATIVES or family is CONDITIONS
    if isinstance(node, s.Phrase) and node.form is joint:
        return [*_joined(node.operands[0], family), node.operands[1]]
    return [node]


class _Reader(Filler):
    """It takes each value as it is written, or not at all."""

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock)
        self._unread: dict[int, dict[str, Any]] = {}  # the syntax in the lists of each part

    def one(self, family: Family, nodes: Sequence[s.Node], scope: Scope) -> tuple[Filled, Scope, int]:
        """The form that the nodes begin with, the scope after it, and how many of them it takes."""
        for form in family.forms:
            for keywords, pattern in _patterns(form, family.home):
                found: dict[str, Any] = {}
                if _fits(form, pattern, tuple(nodes[: len(pattern)]), found):
                    part = Part(form.key, keywords | {key: it for key, it in found.items() if isinstance(it, str)})
                    self._unread[id(part)], taken = found, set(self.taken)
                    with suppress(UnfitError):
                        filled, after = self.fill(part, family, scope)
                        if not filled.faults:
                            return filled, after, len(pattern)
                    self.taken = taken
        raise UnfitError

    def rows(self, part: Part, key: str, slot: f.Parts, scope: Scope) -> Iterator[tuple[Filled, Scope]]:
        nodes = self._unread[id(part)].get(key, ())
        if len(nodes) < slot.least:
            raise UnfitError
        while nodes:
            filled, after, used = self.one(slot.family, nodes, scope)
            nodes, scope = nodes[used:], after if slot.family.spreads else scope
            yield filled, scope

    def choose(self, part: Part, key: str, label: str, offers: Sequence[Offer]) -> Field:
        return super().choose(part, key, label, [it for it in offers if it.text == part.values[key]])

    def figure(self, part: Part, key: str, slot: f.Setting, kind: t.Type) -> Field:
        if not re.fullmatch(r'[\d.]+"' if kind == t.LENGTH else r"[\d.]+", part.values[key]):
            raise UnfitError
        part.values[key] = part.values[key].removesuffix('"')
        return super().figure(part, key, slot, kind)
