"""Lines to a syntax tree, by lark's LALR parser.

A word is tried as a keyword and as a name, against the parser's own table, until the whole line reads. Where it reads
both ways, a declared name wins. So a keyword that the language gains cannot alter a rule file that already uses it.

A sentence such as `attacker beats defender` reads only if its verb is declared. To learn what a file declares, it is
first read with any word as a verb. Whatever that may have misread is read again once the names are known.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple

from hulldown.documents.problems import Problem, RulesError, error, warning
from hulldown.language import ops
from hulldown.language.editions import FIRST_KEYWORDS, RESERVED
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.grammar import Attempt, Reading, Stack, grammar
from hulldown.language.syntax.lexer import Contest, Line, Word, read_lines, without_articles, written
from hulldown.language.syntax.misreadings import explain
from hulldown.language.syntax.nesting import too_nested
from hulldown.language.syntax.pronouns import resolved
from hulldown.language.syntax.prose import chapters_in
from hulldown.language.syntax.rewordings import rewording
from hulldown.language.syntax.tree import build
from hulldown.language.syntax.vocabulary import Name, Vocabulary

_Item = syntax.Declaration | syntax.Edit | syntax.Removal
_BRACKETED = 16  # words past a fault that are tried in brackets


class _Chunk(NamedTuple):
    """A line at the margin and those under it, read with keywords first. `steps` has each line's part in that."""

    lines: list[Line]
    node: syntax.Node | None
    steps: list[tuple[Stack, Attempt, Reading]]
    closing: Reading
    problems: tuple[Problem, ...] = ()


def _needing_brackets(attempt: Attempt, stack: Stack) -> list[Word]:
    """The shortest part around the fault that would let the whole line read if it stood in brackets."""
    words, fault = attempt.words, attempt.furthest
    opening, closing = (Word("symbol", text, words[fault].at) for text in "()")
    first = next(index for index, word in enumerate(words) if word.kind not in ("_INDENT", "_DEDENT"))
    for start in range(fault, max(fault - _BRACKETED // 2, first), -1):
        before = Attempt([*words[:start], opening], attempt.verbs).read(stack)
        if not before or before[1][-2][0] == "NAME":  # the brackets would make a call
            continue
        for end in range(max(fault + 1, start + 2), min(fault + _BRACKETED, len(words))):
            if Attempt([*words[start:end], closing, *words[end:]], attempt.verbs).read(before[0]):
                return words[start:end]
    return []


def _attempts(words: list[Word], verbs: Set[str] | None) -> Iterator[Attempt]:
    """The plainest way to read a line first. With no `verbs`, any word that is not a keyword may be one."""
    yield Attempt(words, (verbs or set()) - FIRST_KEYWORDS)
    if verbs is None:
        yield Attempt(without_articles(words))
        verbs = {word.text for word in words} - RESERVED - {"a", "an", "the"}
    yield Attempt(without_articles(words), verbs)


def _read_chunk(lines: list[Line], known: Vocabulary | None) -> _Chunk:
    problems: list[Problem] = []
    return _read_declaration(lines, known, problems)._replace(problems=tuple(problems))


def _read_declaration(lines: list[Line], known: Vocabulary | None, problems: list[Problem]) -> _Chunk:
    table = grammar()
    stack, depth, whole = table.start, 0, True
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
        end = last.at._replace(column=last.at.column + last.width)
        for attempt in _attempts([*turns, *line.words, Word("_NL", "", end)], known.verbs if known else None):
            if result := None if line.spoilt else attempt.read(stack):
                break
        if result:
            steps.append((stack, attempt, result[1]))
            stack, depth = result[0], line.depth
            reading += result[1]
            continue
        index = attempt.furthest - len(turns)
        expected = table.expected(attempt.stuck)
        if not whole and expected == {"_INDENT"}:  # the only lines under a heading were faulty ones
            return unread
        if not line.spoilt and (whole or index >= 0):
            above = lines[number - 1] if number else None
            plain, word = replace(line, words=without_articles(line.words)), attempt.words[attempt.furthest]
            problem = explain(plain, above, word, expected, {name.word for name in known.names} if known else set())
            if mend := rewording(plain, lines[0], word):
                problem = replace(problem, hint=mend)
            elif part := _needing_brackets(attempt, stack):
                problem = replace(problem, hint=f"put it in brackets here: ({written(part)})")
            problems.append(problem)
        whole, skip_below = False, line.depth
        if number == 0 or index < 0:
            return unread
    closing = Attempt([Word("_DEDENT", "", lines[-1].at)] * depth + [Word("$END", "", lines[-1].at)])
    if whole and (result := closing.read(stack)):
        return _Chunk(lines, _build(reading + result[1][:-1], problems), steps, result[1][:-1])
    if whole:
        problems.append(explain(lines[-1], lines[-1], closing.words[0], table.expected(closing.stuck)))
    return unread


def _names_first(chunk: _Chunk, vocabulary: Vocabulary, contests: list[Contest]) -> syntax.Node | None:
    """A declaration, with each line that reads both ways read again in favour of the names."""
    whole: Reading = []
    before = len(contests)
    for line, (stack, attempt, reading) in zip(chunk.lines, chunk.steps, strict=False):
        named = {word for terminal, word in reading if terminal in ("NAME", "VERB")}
        if claimed := vocabulary.claims(line, chunk.lines[0]) - named:
            barred = {word for word in attempt.words if word.text not in ops.BUILT_IN_WORDS} - named - claimed
            if other := Attempt(attempt.words, attempt.verbs, claimed, barred).read(stack):
                won = next((word for terminal, word in other[1] if terminal == "NAME" and word in claimed), None)
                if won:
                    contests.append(Contest(won.text, won.at, line.at.line, line.words[-1].at.line))
                    reading = other[1]
        whole += reading
    return chunk.node if len(contests) == before else _build(whole + chunk.closing, []) or chunk.node


def _with_known_verbs(chunk: _Chunk, known: Vocabulary) -> _Chunk:
    """Read again if a verb was guessed wrongly, or a keyword may have been taken in the place of one."""
    read = [(terminal, word.text) for _, _, reading in chunk.steps for terminal, word in reading if word.kind == "NAME"]
    guessed = {text for terminal, text in read if terminal == "VERB"}
    keywords = {text for terminal, text in read if terminal not in ("NAME", "VERB")} - FIRST_KEYWORDS
    misread = guessed - known.verbs or keywords & known.verbs
    return _read_chunk(chunk.lines, known) if misread or not chunk.node else chunk


def _build(reading: Reading, problems: list[Problem]) -> syntax.Node | None:
    at = reading[0][1].at
    try:
        node: syntax.Node = build(grammar().tree(reading), at.file)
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
            return replace(item, when=syntax.Phrase(ops.AND, (condition, when), at=when.at) if when else condition)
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
    return tuple(_read_chunk(lines, None) for lines in chunks), tuple(problems)


@lru_cache(maxsize=256)
def parse(text: str, file: str, vocabulary: Vocabulary | None = None) -> tuple[syntax.RuleFile, tuple[Problem, ...]]:
    """Every declaration that can be read, and the problems with the rest. With no vocabulary, keywords come first."""
    chunks, faults = _read(text, file)
    problems, contests = list(faults), list[Contest]()
    header = None
    conditions: list[syntax.Expression] = []
    sheets: list[syntax.Sheet] = []
    labels: list[syntax.Label] = []
    needs, items, spoilt = [], list[_Item](), set[str]()
    if vocabulary:
        faulty = {word.text for chunk in chunks if not chunk.node for word in chunk.lines[0].words[1:2]}
        known = Vocabulary(vocabulary.names | {Name(word, "verb") for word in faulty - RESERVED})
        chunks = tuple(_with_known_verbs(chunk, known) for chunk in chunks)
    problems += (problem for chunk in chunks for problem in chunk.problems)
    pronouns = not vocabulary or not any(name.word == "it" for name in vocabulary.names)
    for number, chunk in enumerate(chunks):
        node = _names_first(chunk, vocabulary, contests) if vocabulary and chunk.node else chunk.node
        if node and pronouns and any(word.text in ("it", "its") for line in chunk.lines for word in line.words):
            node = resolved(node)
        match node:
            case syntax.Header() as found if number == 0:
                header = found
            case syntax.Header() as found:
                problems.append(error("header", found.at, "a file's heading must come first", "move it to the top"))
            case syntax.Needs() as found:
                needs.append(found)
            case syntax.Label() as found:
                labels.append(found)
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
    return replace(read, chapters=chapters_in(text, file, tuple(conditions)), labels=tuple(labels)), tuple(problems)
