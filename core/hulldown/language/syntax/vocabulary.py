"""The names that a file can see, which outrank any keyword of the same spelling where they could be meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hulldown.language import ops
from hulldown.language.editions import FIRST, FIRST_KEYWORDS
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.lexer import Line, Word, spelt
from hulldown.language.syntax.nesting import children

_LISTINGS = ("option", "track", "chart", "deck")
_SEPARATORS = ("", ":", ",", "or", "[", "]")
_RULINGS = ("rolling", "allowed", "refused")  # in an example, these end a choice and are never part of it


class Name(NamedTuple):
    """`use` is "step" for what is run, "choice", "value" for what may take brackets, or else "thing".

    A step or a value with parameters is a "verb" as well.
    """

    word: str
    use: str


@dataclass(frozen=True)
class Vocabulary:
    """Each line that starts at one of `yielding` is read with keywords first all the same."""

    names: frozenset[Name] = frozenset()
    yielding: frozenset[tuple[str, int]] = frozenset()

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(name.word for name in self.names if name.use == "verb")

    def claims(self, line: Line, heading: Line) -> set[Word]:
        """The words of a line that stand where a name of theirs could. `heading` begins its declaration."""
        if line.at[:2] in self.yielding:
            return set()
        noun, own, *_ = *spelt(heading.words[heading.words[0].text in ("replace", "change") :]), ""
        texts = ["", *spelt(line.words), "", ""]
        played = noun == "example" and texts[3] != "(" and (texts[1] == "when" or self._has(texts[2], "step", "choice"))
        found = set()
        for index, word in enumerate(line.words):
            before, text, after = texts[index : index + 3]
            if word.kind != "NAME" or (played and text in _RULINGS):
                continue
            if text == own and text in FIRST_KEYWORDS:  # so `action withdraw` can still withdraw its unit
                continue
            if noun in _LISTINGS and before in _SEPARATORS and after in _SEPARATORS:
                claimed = (noun, before, after) != ("track", ":", "") or self._has(text, "value", "thing")
            elif not index and after in ("(", "when", "unless", "") and noun != "value":
                claimed = self._has(text, "step")
            elif after == "(":
                claimed = self._has(text, "value") or ("allowed" in texts and self._has(text, "step"))
            else:
                claimed = self._has(text, "value", "thing") or ("as", text) in pairwise(texts)
            if claimed:
                found.add(word)
        return found

    def _has(self, word: str, *uses: str) -> bool:
        return any((word, use) in self.names for use in uses)


def outranking(names: Iterable[Name], edition: int) -> frozenset[Name]:
    """In the first edition its own keywords came before any name."""
    return frozenset(name for name in names if edition > FIRST or name.word not in FIRST_KEYWORDS)


def declared(nodes: Iterable[s.Node]) -> Iterator[Name]:
    """Every name that some declarations bring in. Variables count, since a clause inherits those of its step."""
    for node in nodes:
        match node:
            case s.Procedure(name):
                yield Name(name, "step")
            case s.Offer(name):
                yield Name(name, "choice")
            case s.Value(name) | s.Function(name) | s.Condition(name) | s.Data(name, "path"):
                yield Name(name, "value")
            case s.Data(name, "bag", fields):
                yield from (Name(name, "thing"), Name("token", "value"), *(Name(it.name, "thing") for it in fields))
            case s.Data(name, kind, fields):
                yield Name(name, "thing")
                yield from (Name(field.name, "value") for field in fields if kind in ("unit", "class", "deck"))
                yield from _words([field.value for field in fields if kind == "deck"])
            case s.Chart(name, key, rows, _, columns):
                yield from (Name(key, "thing"), *(Name(word, "value") for word in (name, *columns)))
                yield from [Name(node.across, "thing")] if node.across else ()
                yield from _words([cell for row in (*rows, *node.headings) for cell in children(row)])
            case s.Sides(_, sides):
                yield from (Name(side, "thing") for side in sides)
            case s.Option(name, alternatives) | s.Track(name, alternatives):
                yield from (Name(name, "thing"), *_words(alternatives))
            case s.Side() | s.Marker() | s.Pile() | s.Parameter() | s.Let() | s.Roll() | s.ForEach() | s.Create():
                yield Name(node.name, "thing")
        if isinstance(node, s.Procedure | s.Value | s.Condition | s.Function) and node.parameters:
            yield Name(node.name, "verb")
        if not isinstance(node, s.Expression | s.Example):
            yield from declared(children(node))


def _words(nodes: Sequence[s.Node]) -> Iterator[Name]:
    for node in nodes:
        if isinstance(node, s.Name):
            yield Name(node.word, "thing")
        elif isinstance(node, s.Phrase) and node.form in (ops.LIST, ops.TIMES):
            yield from _words(node.operands)
