"""Lines to a syntax tree, by lark's LALR parser.

A word is tried as a keyword and as a name, against the parser's own table, until the whole line reads. Where it reads
both ways, a declared name wins. So a keyword that the language gains cannot alter a rule file that already uses it.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.parsers.lalr_analysis import Shift

from hulldown.documents.files import cache_folder, shipped
from hulldown.documents.problems import Problem, RulesError, error, warning
from hulldown.language.phrases import BUILT_IN, RESERVED
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.lexer import Contest, Line, Word, read_lines, written
from hulldown.language.syntax.misreadings import explain
from hulldown.language.syntax.nesting import too_nested
from hulldown.language.syntax.tree import build
from hulldown.language.syntax.vocabulary import Vocabulary

Stack = tuple[int, ...]
Reading = list[tuple[str, Word]]
_Item = syntax.Declaration | syntax.Edit | syntax.Removal
_PATIENCE = 5000  # readings tried for one line
_BRACKETED = 16  # words past a fault that are tried in brackets
_TWINS = {"is": "_IS_CHANCE", "as": "_AS_NEW"}  # the same word, where it ends a phrase that could go on


class _Grammar:
    def __init__(self) -> None:
        text = (shipped("grammars") / "rules.lark").read_text(encoding="utf-8")
        options: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "propagate_positions": True}
        with contextlib.suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            options["cache"] = str(cache_folder() / "rules.lalr")
        self.lark = Lark(text, **options)
        table = self.lark.parse_interactive("").parser_state.parse_conf
        self.states: dict[int, dict[str, Any]] = table.states
        self.start: Stack = (table.start_state,)
        self.end: int = table.end_state
        self.wording = {terminal.name: terminal.pattern.value for terminal in self.lark.terminals}
        self.keywords: dict[str, list[tuple[list[str], str]]] = {}
        for name, wording in sorted(self.wording.items(), key=lambda item: -len(item[1])):
            self.keywords.setdefault(wording.split()[0], []).append((wording.split(), name))

    def feed(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after a terminal, or None if it cannot come next."""
        while step := self.states[stack[-1]].get(terminal):
            action, argument = step
            if action is Shift:
                return (*stack, argument)
            stack = stack[: len(stack) - len(argument.expansion)]
            stack = (*stack, self.states[stack[-1]][argument.origin.name][1])
            if terminal == "$END" and stack[-1] == self.end:
                return stack
        return None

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
            if word.text[0] == "d" and word.text[1:].isdecimal():
                yield "DIE_ROLL", 1
        if word.kind != "symbol" and not (word.kind == "NAME" and word.text in RESERVED):
            yield word.kind, 1

    def expected(self, stacks: list[Stack]) -> set[str]:
        terminals = {name for stack in stacks for name in self.states[stack[-1]] if name.isupper()}
        return {self.wording.get(name, name) for name in terminals if any(self.feed(s, name) for s in stacks)}


_grammar = cache(_Grammar)


@dataclass
class _Attempt:
    """A search for a reading of one line, which remembers how far any reading got.

    Keywords are tried first, unless they would take a `claimed` word. No word that is `barred` is read as a name.
    """

    words: list[Word]
    claimed: Set[Word] = frozenset()
    barred: Set[Word] = frozenset()
    furthest: int = 0
    stuck: list[Stack] = field(default_factory=list)

    def read(self, stack: Stack) -> tuple[Stack, Reading] | None:
        grammar = _grammar()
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
                if after := grammar.feed(stack, terminal):
                    pending.append((index + length, after, [*reading, (terminal, self.words[index])]))
        return None

    def _readings(self, index: int) -> list[tuple[str, int]]:
        found = list(_grammar().readings(self.words, index))
        if self.claimed:
            found = [each for each in found if each[0] != "NAME" or self.words[index] not in self.barred]
            found.sort(
                key=lambda each: each[0] != "NAME" and not self.claimed.isdisjoint(self.words[index:][: each[1]])
            )
        return found


class _Chunk(NamedTuple):
    """A line at the margin and those under it, read with keywords first. `steps` has each line's part in that."""

    lines: list[Line]
    node: syntax.Node | None
    steps: list[tuple[Stack, list[Word], Reading]]
    closing: Reading


def _needing_brackets(attempt: _Attempt, stack: Stack) -> list[Word]:
    """The shortest part around the fault that would let the whole line read if it stood in brackets."""
    words, fault = attempt.words, attempt.furthest
    opening, closing = (Word("symbol", text, words[fault].at) for text in "()")
    first = next(index for index, word in enumerate(words) if word.kind not in ("_INDENT", "_DEDENT"))
    for start in range(fault, max(fault - _BRACKETED // 2, first), -1):
        before = _Attempt([*words[:start], opening]).read(stack)
        if not before or before[1][-2][0] == "NAME":  # the brackets would make a call
            continue
        for end in range(max(fault + 1, start + 2), min(fault + _BRACKETED, len(words))):
            if _Attempt([*words[start:end], closing, *words[end:]]).read(before[0]):
                return words[start:end]
    return []


def _read_declaration(lines: list[Line], problems: list[Problem]) -> _Chunk:
    grammar = _grammar()
    stack, depth, whole = grammar.start, 0, True
    reading: Reading = []
    steps = []
    unread = _Chunk(lines, None, [], [])
    skip_below = None
    for number, line in enumerate(lines):
        if skip_below is not None and (line.depth > skip_below or line.words[0].text == "otherwise"):
            continue
        skip_below = None
        turns = [Word("_INDENT" if line.depth > depth else "_DEDENT", "", line.at)] * abs(line.depth - depth)
        last = line.words[-1]
        end = last.at._replace(column=last.at.column + len(last.text) + 2 * (last.kind == "STRING"))
        attempt = _Attempt([*turns, *line.words, Word("_NL", "", end)])
        if not line.spoilt and (result := attempt.read(stack)):
            steps.append((stack, attempt.words, result[1]))
            stack, depth = result[0], line.depth
            reading += result[1]
            continue
        index = attempt.furthest - len(turns)
        expected = grammar.expected(attempt.stuck)
        if not whole and expected == {"_INDENT"}:  # the only lines under a heading were faulty ones
            return unread
        if not line.spoilt and (whole or index >= 0):
            above = lines[number - 1] if number else None
            problem = explain(line, above, attempt.words[attempt.furthest], expected)
            if part := _needing_brackets(attempt, stack):
                problem = replace(problem, hint=f"put it in brackets here: ({written(part)})")
            problems.append(problem)
        whole, skip_below = False, line.depth
        if number == 0 or index < 0:
            return unread
    closing = _Attempt([Word("_DEDENT", "", lines[-1].at)] * depth + [Word("$END", "", lines[-1].at)])
    if whole and (result := closing.read(stack)):
        return _Chunk(lines, _build(reading + result[1][:-1], problems), steps, result[1][:-1])
    if whole:
        problems.append(explain(lines[-1], lines[-1], closing.words[0], grammar.expected(closing.stuck)))
    return unread


def _names_first(chunk: _Chunk, vocabulary: Vocabulary, contests: list[Contest]) -> syntax.Node | None:
    """A declaration, with each line that reads both ways read again in favour of the names."""
    whole: Reading = []
    before = len(contests)
    for line, (stack, words, reading) in zip(chunk.lines, chunk.steps, strict=False):
        named = {word for terminal, word in reading if terminal == "NAME"}
        if claimed := vocabulary.claims(line, chunk.lines[0]) - named:
            barred = {word for word in words if word.text not in BUILT_IN} - named - claimed
            if other := _Attempt(words, claimed, barred).read(stack):
                won = next((word for terminal, word in other[1] if terminal == "NAME" and word in claimed), None)
                if won:
                    contests.append(Contest(won.text, won.at, line.at.line, line.words[-1].at.line))
                    reading = other[1]
        whole += reading
    return chunk.node if len(contests) == before else _build(whole + chunk.closing, []) or chunk.node


def _build(reading: Reading, problems: list[Problem]) -> syntax.Node | None:
    at = reading[0][1].at
    parser = _grammar().lark.parse_interactive("")
    for terminal, word in reading:
        _, line, column = word.at
        text = _grammar().wording.get(terminal, word.text)
        parser.feed_token(Token(terminal, text, 0, line, column, line, column, 0))
    try:
        node: syntax.Node = build(parser.feed_token(Token("$END", "")), at.file)
        problems += (faults := too_nested(node.declaration if isinstance(node, syntax.Edit) else node))
        return None if faults else node
    except RulesError as fault:
        problems += fault.problems
    except RecursionError:
        problems.append(error("too-large", at, "this is too deeply nested", "split it into named parts"))
    return None


def _applying_when(item: _Item, condition: syntax.Expression) -> _Item:
    """Only rules, actions and checks do anything by themselves, so only they need the file's condition."""
    match item:
        case syntax.Rule(when=when):
            return replace(item, when=syntax.Phrase("and", (condition, when), at=when.at) if when else condition)
        case syntax.Procedure(kind="action"):
            return replace(item, body=(syntax.Require(condition, at=condition.at), *item.body))
        case syntax.Condition(kind="check"):
            return replace(item, body=(syntax.If(condition, item.body, at=condition.at),))
    return item


@lru_cache(maxsize=128)
def _read(text: str, file: str) -> tuple[tuple[_Chunk, ...], tuple[Problem, ...]]:
    problems: list[Problem] = []
    chunks: list[list[Line]] = []
    for line in read_lines(text, file, problems):
        if line.depth == 0 or not chunks:
            chunks.append([])
        chunks[-1].append(line)
    return tuple(_read_declaration(lines, problems) for lines in chunks), tuple(problems)


@lru_cache(maxsize=256)
def parse(text: str, file: str, vocabulary: Vocabulary | None = None) -> tuple[syntax.RuleFile, tuple[Problem, ...]]:
    """Every declaration that can be read, and the problems with the rest. With no vocabulary, keywords come first."""
    chunks, faults = _read(text, file)
    problems, contests = list(faults), list[Contest]()
    header = None
    conditions: list[syntax.Expression] = []
    sheets: list[syntax.Sheet] = []
    needs, items, spoilt = [], list[_Item](), set[str]()
    for number, chunk in enumerate(chunks):
        match _names_first(chunk, vocabulary, contests) if vocabulary and chunk.node else chunk.node:
            case syntax.Header() as found if number == 0:
                header = found
            case syntax.Header() as found:
                problems.append(error("header", found.at, "a file's heading must come first", "move it to the top"))
            case syntax.Needs() as found:
                needs.append(found)
            case syntax.Sheet() as found:
                sheets.append(found)
            case syntax.Applies() as found if not items:
                conditions.append(found.condition)
            case syntax.Applies() as found:
                problems.append(
                    error("header", found.at, "this speaks for the whole file", "move it to the line after the heading")
                )
            case syntax.Declaration() | syntax.Edit() | syntax.Removal() as found:
                items.append(reduce(_applying_when, conditions, found))
                if conditions and not isinstance(found, syntax.Declaration):
                    message = "this alters the game even where the file's applies when does not hold"
                    hint = "write a rule that modifies or forbids instead, or move this to a pack of its own"
                    problems.append(warning("unconditional", found.at, message, hint))
            case _:
                spoilt |= {word.text for line in chunk.lines for word in line.words}
    read = syntax.RuleFile(file, header, tuple(needs), tuple(items), frozenset(spoilt), tuple(sheets), tuple(contests))
    return read, tuple(problems)
