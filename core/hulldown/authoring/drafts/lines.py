"""A half-typed file as an outline of words, which needs no line to be well formed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from hulldown.documents.problems import Span
from hulldown.language.syntax.grammar import Attempt, grammar
from hulldown.language.syntax.lexer import Line, Word, read_lines, spelt, without_articles

_LONGEST_PHRASE = 4  # words


class DraftOutline:
    """Lines belong to the nearest line above that is indented less. As for the parser, they have no "the"."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.rows = file, text.split("\n")
        self.lines = [replace(line, words=without_articles(line.words)) for line in read_lines(text, file, [])]

    def line_at(self, row: int) -> Line | None:
        return next((line for line in self.lines if line.at.line <= row <= line.words[-1].at.line), None)

    def typed_at(self, row: int, column: int) -> Line:
        """The line that is being typed there, which may have no words yet. Its `at` must not be asked for."""
        return self.line_at(row) or Line(len(self.rows[row - 1][: column - 1].expandtabs(4)), [])

    def word_at(self, row: int, column: int) -> tuple[Line, int] | None:
        """The name or title under the cursor, or just before it."""
        if line := self.line_at(row):
            for index, word in reversed(list(enumerate(line.words))):
                touched = word.at.line == row and 0 <= column - word.at.column <= word.width
                if touched and word.kind in ("NAME", "STRING"):
                    return line, index
        return None

    def above(self, row: int, indent: int) -> Iterator[tuple[Line, bool]]:
        """Upwards, each line that a row is under (True), or that comes before it in a block that it is in (False)."""
        for line in reversed(self.lines):
            if indent and line.words[-1].at.line < row and line.indent <= indent:
                yield line, line.indent < indent
                indent = line.indent

    def headings(self, row: int, indent: int) -> list[Line]:
        """The lines that a row is under, from the margin inwards."""
        return [line for line, over in self.above(row, indent) if over][::-1]

    def under(self, heading: Line) -> Iterator[Line]:
        for line in self.lines:
            if line.at.line > heading.at.line:
                if line.indent <= heading.indent:
                    return
                yield line

    def last_row(self, heading: Line) -> int:
        return [heading, *self.under(heading)][-1].words[-1].at.line


def what_may_follow(headings: Sequence[Line], words: Sequence[Word], verbs: Set[str]) -> set[str]:
    """By the parser's own table: phrases, what is left of a phrase that has been begun, and terminals such as NAME."""
    table = grammar()
    stack = table.start
    turns = [Word("_NL", "", Span()), Word("_INDENT", "", Span())]
    for depth, heading in enumerate(headings):
        for attempt in (heading.words, read_lines("if yes:" if depth else "step any_step:", "", [])[0].words):
            if read := Attempt([*attempt, *turns], verbs).read(stack):
                stack = read[0]
                break
    if spelt(words[:1]) == ["otherwise"]:
        words = words[1:]
    found = set()
    for begun in range(min(len(words), _LONGEST_PHRASE - 1) + 1):
        done, start = words[: len(words) - begun], "".join(f"{text} " for text in spelt(words[len(words) - begun :]))
        search = Attempt([*done, Word("stray", "", Span())], verbs)
        search.read(stack)
        if search.furthest == len(done):
            found |= {phrase[len(start) :] for phrase in table.expected(search.stuck) if phrase.startswith(start)}
            if not begun and any(table.feed(stuck, "VERB") for stuck in search.stuck):
                found.add("VERB")
    return found
