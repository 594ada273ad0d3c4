"""The names in reach at a spot. Its own declaration is read word by word, since that is the one being typed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from hulldown.authoring.drafts.lines import DraftOutline
from hulldown.authoring.drafts.topics import Topic, describe, topic, typed
from hulldown.documents.problems import Span
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.check.names import Scope
from hulldown.language.syntax.lexer import Line, Word, spelt
from hulldown.language.types import NAMED, NUMBER, PLACE, SIDE, UNIT, UNKNOWN, Type
from hulldown.play.loading.loaded import LoadedRules

TIMINGS = ("before", "after", "instead")
_BEFORE_TARGET = {"add": "to", "subtract": "from", "instead": "of"}
_CLAUSES = (*TIMINGS, "set", "add", "subtract", "multiply", "limit", "forbid", "reroll", "explode")


class Local(NamedTuple):
    name: str
    type: Type
    at: Span

    @property
    def topic(self) -> Topic:
        return topic(self.name, "variable", typed(self.name, self.type), "", self.at)


def target_index(texts: Sequence[str]) -> int | None:
    """Where a clause names what it hangs on, even if it does not get that far."""
    if not texts or texts[0] not in _CLAUSES:
        return None
    head = list(takewhile(lambda text: text not in ("when", "unless"), texts))
    of_faces = texts[0] == "explode" or (texts[0] == "reroll" and "in" in head)
    if joint := "in" if of_faces else _BEFORE_TARGET.get(texts[0]):
        return max((index + 1 for index, text in enumerate(head) if text == joint), default=None)
    return 1


def declared(line: Line) -> list[Word]:
    """The words of a line at the margin, from the one that says what it declares."""
    return line.words[1:] if spelt(line.words[:1]) in (["replace"], ["change"], ["remove"]) else line.words


class Reach:
    def __init__(self, loaded: LoadedRules, outline: DraftOutline, line: Line, row: int) -> None:
        self.loaded, self.outline, self.line, self.row = loaded, outline, line, row
        self.names = loaded.checker.names
        self.sees = self.names.sees(len(loaded.merged.layers) - 1)
        self.headings = outline.headings(row, line.indent)
        self.top = (self.headings or [line])[0]
        self.noun = "".join(spelt(declared(self.top)[:1]))
        self.locals = {local.name: local for local in self._locals() if local.name.isidentifier()}

    @property
    def among_clauses(self) -> bool:
        """Whether `set` and its like would modify a value here, and not change a track."""
        return self.noun in ("rule", "victory") and all(spelt(h.words)[0] not in TIMINGS for h in self.headings)

    def symbols(self) -> list[m.Symbol]:
        """The nearest first."""
        found = (symbol for symbol in self.names.visible(self.sees) if not isinstance(symbol, m.Rule))
        return sorted((s for s in found if s.name.isidentifier()), key=lambda symbol: self.sees.index(symbol.layer))

    def attributes(self, owner: Type) -> Iterator[Topic]:
        """What can follow `x's`. A group has what its members have, and a unit what its place has."""
        owner = owner.item or owner
        for kind in ops.ATTRIBUTES if owner == UNKNOWN else (owner, PLACE) if owner == UNIT else (owner,):
            for name, gives in self._owned(kind).items():
                symbol = self.names.find(name, self.sees, (m.Track, m.Value))
                if name.isidentifier():
                    built_in = name in ops.ATTRIBUTES.get(kind, {}) or not symbol
                    yield describe(symbol) if symbol and not built_in else Topic(name, "built-in", typed(name, gives))

    def type_of(self, words: Sequence[Word]) -> Type:
        """Of the chain, such as `target's side`, that these words end with."""
        texts = spelt(words)
        kind, start = UNKNOWN, len(texts) - 1
        while start >= 2 and texts[start - 1] == "'s":
            start -= 2
        for index in range(max(start, 0), len(texts), 2):
            name = texts[index]
            if index > start:
                owner = kind.item or kind
                kind = (self._owned(PLACE if owner == UNIT else owner) | self._owned(owner)).get(name, UNKNOWN)
            elif name in self.locals:
                kind = self.locals[name].type
            elif symbol := self.names.find(name, self.sees, (m.Side, m.Value, m.Track)):
                kind = getattr(symbol, "type", SIDE)
            else:
                kind = ops.GLOBALS[name].gives if name in ops.GLOBALS else UNKNOWN
        return kind

    def _owned(self, kind: Type) -> dict[str, Type]:
        return self.names.attributes(kind, Scope(self.sees, "")) if kind != UNKNOWN else {}

    def _locals(self) -> Iterator[Local]:
        """The outermost first."""
        if self.noun in ("action", "victory"):
            yield Local("side", SIDE, self.top.at)
        if self.noun == "track" and (head := spelt(declared(self.top)))[2:4] == ["on", "each"] and head[5:]:
            yield Local(head[4], NAMED.get(head[4], UNKNOWN), self.top.at)
        if self.noun == "path":
            yield from (Local(name, PLACE, self.top.at) for name in ("here", "there"))
        if self.among_clauses and self.line.words and target_index(spelt(self.line.words)) is None:
            for word in self.line.words[1:4]:  # an exception sees what its value sees
                if isinstance(verb := self.names.find(word.text, self.sees, m.Value), m.Value):
                    yield from (Local(variable.name, variable.type, verb.at) for variable in verb.parameters)
            # A condition over some clauses, or a `let` before them, sees what they see.
            block = self.headings[-1] if self.headings and self.line.words[0].text == "let" else self.line
            for later in self.outline.under(block):
                yield from self._inherited(later) if later.at.line > self.row else ()
        clauses = self.noun in ("rule", "victory")
        for line, over in [*reversed(list(self.outline.above(self.row, self.line.indent))), (self.line, True)]:
            texts = spelt(line.words)
            if over and clauses and target_index(texts) is not None:
                yield from self._inherited(line)
                clauses = False
            if over:
                yield from self._parameters(line)
                yield from (self._bound(b) for a, b in pairwise(line.words) if a.text == "as" and b.text != "usual")
                if texts[:2] == ["for", "each"] and texts[2:]:
                    yield self._bound(line.words[2])
            elif texts[0] == "let" and texts[1:]:
                yield self._bound(line.words[1])
            elif texts[0] == "roll" and texts[1:]:
                roll = self.names.find(texts[1], self.sees, m.Procedure)
                yield Local(texts[1], roll.results[0].type if roll and roll.results else NUMBER, line.words[1].at)
            elif texts[0] == "create" and texts[-2:-1] == ["as"]:
                yield Local(texts[-1], UNIT, line.words[-1].at)
            elif texts[0] == "given" and texts[3:] and self.names.find(texts[1], self.sees, m.Side):
                yield Local(texts[3], UNIT, line.words[3].at)
        if {"where", "while", "giving"} & set(spelt(self.line.words[2:])):
            yield Local("it", UNKNOWN, self.line.at)

    def _inherited(self, line: Line) -> Iterator[Local]:
        texts = spelt(line.words)
        index = target_index(texts)
        name = "" if index is None else "".join(texts[index:][:1])
        host = self.names.find(name, self.sees, (m.Value, m.Procedure))
        if not isinstance(host, m.Value | m.Procedure):
            return
        variables = host.parameters
        if isinstance(host, m.Procedure):
            variables = host.inherited + variables + (() if texts[0] == "before" else host.results)
        yield from (Local(variable.name, variable.type, host.at) for variable in variables)

    def _parameters(self, line: Line) -> Iterator[Local]:
        texts = spelt(line.words)
        for index in range(1, len(texts) - 2):
            if texts[index - 1] in ("(", ",") and texts[index + 1] == ":" and "(" in texts[:index]:
                rest = [text for text in texts[index + 2 :] if text not in ("friendly", "enemy")]
                several = rest[:2] == ["group", "of"]
                kind = self.names.type_named("".join(rest[2:3] if several else rest[:1]), Span(), self.sees, several)
                yield Local(texts[index], kind, line.words[index].at)

    def _bound(self, word: Word) -> Local:
        """Its type is the checker's, if the line could be read."""
        first, last = self.top.at.line, self.outline.last_row(self.top)
        for host in self.loaded.ruleset.hosts:
            spots = [host.at, *(clause.at for clause in host.clauses)]
            if any(at.file == word.at.file and first <= at.line <= last for at in spots):
                for term in (inner for outer in host.terms() for inner in outer.walk()):
                    if term.binds and term.binds.name == word.text:
                        return Local(word.text, term.binds.type, word.at)
        return Local(word.text, UNKNOWN, word.at)
