"""The grammar as lark's LALR table, and the search for a way to read some words against it."""

from __future__ import annotations

import contextlib
import zlib
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Lark, Token, Tree
from lark.parsers.lalr_analysis import Shift

from hulldown.documents.files import cache_folder
from hulldown.language.editions import FIRST_KEYWORDS, RESERVED
from hulldown.language.syntax.lexer import Word, spelt
from hulldown.language.syntax.wordings import grammar_text

Stack = tuple[int, ...]
Reading = list[tuple[str, Word]]
_PATIENCE = 5000  # readings tried for one line
# The same word, in a sense that is meant only where the line cannot be read with the usual one.
_TWINS = {"is": "_IS_CHANCE", "as": "_AS_NEW", "no": "_NO_ONE", "any": "_ANY_ONE"}


class _Reduction(NamedTuple):
    length: int
    rule: str
    branch: Callable[[list[Any]], Any]


def _table(text: str, kept: Path) -> Lark:
    """Lark's own cache would serve only one version of Python, and a published site takes this one to another."""
    with contextlib.suppress(Exception), kept.open("rb") as file:  # it is missing, half written, or damaged
        return Lark.load(file)
    table = Lark(text, parser="lalr", lexer="basic")
    with contextlib.suppress(OSError), kept.open("wb") as file:
        table.save(file)
    return table


class Grammar:
    def __init__(self) -> None:
        text = grammar_text()
        self.cache_name = f"rules-{zlib.crc32(repr((text, lark.__version__)).encode()):x}.lalr"
        self.lark = _table(text, cache_folder() / self.cache_name)
        table: Any = self.lark.parse_interactive("").parser_state.parse_conf
        # Lark's rules and names hash and compare in Python, which would be most of the cost of parsing.
        reductions = {
            id(rule): _Reduction(len(rule.expansion), str(rule.origin.name), callback)
            for rule, callback in table.callbacks.items()
        }
        self.states: dict[int, dict[str, Any]] = {  # the next state, or a reduction
            state: {str(name): to if action is Shift else reductions[id(to)] for name, (action, to) in steps.items()}
            for state, steps in table.states.items()
        }
        self.start: Stack = (table.start_state,)
        self.end: int = table.end_state
        self.wording = {terminal.name: terminal.pattern.value for terminal in self.lark.terminals}
        self.keywords: dict[str, list[tuple[list[str], str]]] = {}
        for name, wording in sorted(self.wording.items(), key=lambda item: -len(item[1])):
            for parts in map(str.split, dict.fromkeys((wording, wording.replace(" the ", " ")))):
                self.keywords.setdefault(parts[0], []).append((parts, name))

    def feed(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after a terminal, or None if it cannot come next."""
        states = self.states
        while (step := states[stack[-1]].get(terminal)) is not None:
            if type(step) is int:
                return (*stack, step)
            stack = stack[: len(stack) - step.length]
            stack = (*stack, states[stack[-1]][step.rule])
            if terminal == "$END" and stack[-1] == self.end:
                return stack
        return None

    def tree(self, reading: Reading) -> Any:
        """Lark's tree of a whole declaration. A branch's `meta` says where it starts, unless it is empty."""
        states, stack = self.states, list(self.start)
        parts: list[Any] = []
        starts: list[int] = []  # of each part, in the reading
        for index, (terminal, word) in enumerate([*reading, ("$END", reading[-1][1])]):
            while type(step := states[stack[-1]][terminal]) is not int:
                kept = len(parts) - step.length
                part, start = step.branch(parts[kept:]), starts[kept] if step.length else index
                if type(part) is Tree and start < index and (meta := part.meta).empty:
                    _, meta.line, meta.column = reading[start][1].at
                    meta.empty = False
                parts[kept:], starts[kept:], stack[kept + 1 :] = (part,), (start,), (states[stack[kept]][step.rule],)
                if stack[-1] == self.end:
                    return part
            parts.append(Token(terminal, self.wording.get(terminal, word.text), 0, word.at.line, word.at.column))
            starts.append(index)
            stack.append(step)

    def readings(self, words: list[Word], index: int) -> Iterator[tuple[str, int]]:
        """Each terminal that could begin at a word, and how many words it takes."""
        word = words[index]
        if word.kind in ("NAME", "symbol"):
            for parts, terminal in self.keywords.get(word.text, ()):
                ahead = words[index : index + len(parts)]
                if [other.text for other in ahead if other.kind != "STRING"] == parts:
                    yield terminal, len(parts)
            if word.text in _TWINS:
                yield _TWINS[word.text], 1
            if not index and spelt(words[1:2]) == ["from"]:
                yield "PLURAL", 1
            if word.text[0] == "d" and word.text[1:].isdecimal():
                yield "DIE_ROLL", 1
        if word.kind != "symbol" and not (word.kind == "NAME" and word.text in RESERVED):
            yield word.kind, 1
        if word.kind == "DIE_ROLL":
            yield "COUNTED_DICE", 1

    def expected(self, stacks: list[Stack]) -> set[str]:
        terminals = {name for stack in stacks for name in self.states[stack[-1]] if name.isupper()} - {"VERB", "PLURAL"}
        return {self.wording.get(name, name) for name in terminals if any(self.feed(s, name) for s in stacks)}


grammar = cache(Grammar)


@dataclass
class Attempt:
    """A search for a reading of one line, which remembers how far any reading got.

    Keywords are tried first, unless they would take a `claimed` word. No word that is `barred` is read as a name.
    Only `verbs` can be the verb of a sentence.
    """

    words: list[Word]
    verbs: Set[str] = frozenset()
    claimed: Set[Word] = frozenset()
    barred: Set[Word] = frozenset()
    furthest: int = 0
    stuck: list[Stack] = field(default_factory=list)

    def read(self, stack: Stack) -> tuple[Stack, Reading] | None:
        table = grammar()
        pending: list[tuple[int, Stack, Reading]] = [(0, stack, [])]
        for _ in range(_PATIENCE):
            if not pending:
                break
            index, stack, reading = pending.pop()
            if index == len(self.words):
                return stack, reading
            if index > self.furthest:
                self.furthest, self.stuck = index, []
            if index == self.furthest:
                self.stuck.append(stack)
            for terminal, length in reversed(self._readings(index)):
                if after := table.feed(stack, terminal):
                    pending.append((index + length, after, [*reading, (terminal, self.words[index])]))
        return None

    def _readings(self, index: int) -> list[tuple[str, int]]:
        found, word = list(grammar().readings(self.words, index)), self.words[index]
        if self.verbs and word.kind == "NAME":
            if word.text == "with":
                found.insert(0, ("_WITH", 1))
            elif word.text in self.verbs:  # which beats a keyword that came after it could have been written
                found.insert(len(found) if word.text in FIRST_KEYWORDS else 0, ("VERB", 1))
        if self.claimed:
            found = [each for each in found if each[0] != "NAME" or word not in self.barred]
            found.sort(
                key=lambda each: (
                    each[0] not in ("NAME", "VERB", "DIE_ROLL")
                    and not self.claimed.isdisjoint(self.words[index:][: each[1]])
                )
            )
        return found
