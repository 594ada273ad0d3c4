"""Problems in users' files: where, what, and how to mend it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from hulldown.documents.english import a
from hulldown.documents.workbooks import cell_at

# Control characters, line breaks, the marks that turn text round, and the bytes of a file's name that are not UTF-8.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    """A spot in a file. Lines and columns count from 1; 0 means the file as a whole."""

    file: str = ""
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a file. `quote` is the text of the line, where it is known."""

    severity: Literal["error", "warning"]
    code: str
    file: str
    line: int
    column: int
    message: str
    hint: str = ""
    quote: str = ""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        where = Span(self.file, self.line)
        lines = [f"{where}: {self.severity}: {self.message}" if self.file else f"{self.severity}: {self.message}"]
        if self.quote:
            lines.append(f"    {self.quote}")
            if self.column:
                lines.append(" " * (3 + self.column) + "^")
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(map(one_line, lines))


class RulesError(Exception):
    """Rules, a scenario or a save cannot be used, or a rule failed in play. `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def error(code: str, at: Span, message: str, hint: str = "") -> Problem:
    return Problem("error", code, *at, message, hint)


def warning(code: str, at: Span, message: str, hint: str = "") -> Problem:
    return Problem("warning", code, *at, message, hint)


def refusal(code: str, at: Span, message: str, hint: str = "") -> RulesError:
    """An exception that carries one error."""
    return RulesError([error(code, at, message, hint)])


def raise_any(problems: Sequence[Problem]) -> None:
    if problems:
        raise RulesError(problems)


@contextmanager
def gathering(problems: list[Problem]) -> Iterator[None]:
    """Adds those of a RulesError to `problems` and goes on, so that one run finds them all."""
    try:
        yield
    except RulesError as fault:
        problems += fault.problems


def quoted(problems: Iterable[Problem], texts: dict[str, str]) -> list[Problem]:
    """The problems without repeats, each with its line from `texts` (file name to text), and in a workbook its cell."""
    lines = {file: text.split("\n") for file, text in texts.items()}
    result = []
    for problem in dict.fromkeys(problems):
        known = lines.get(problem.file, [])
        if not problem.quote and 0 < problem.line <= len(known):
            line = known[problem.line - 1]
            if cell := cell_at(problem.file, texts[problem.file], problem.line, problem.column):
                sheet, row, letters = cell
                message = f"sheet {sheet}, cell {letters}{row}: {problem.message}"
                column = problem.column if problem.column <= 300 else 0
                problem = replace(problem, line=row, column=column, message=message, quote=line[:300] or ",")
            elif len(line) <= 300:
                problem = replace(problem, quote=line.replace("\t", " ").rstrip())
        result.append(problem)
    return result


def one_line(text: str) -> str:
    """A title or a name that cannot drive a terminal, pass for a line of its own, or disguise what follows it."""
    return UNPRINTABLE.sub("?", text.replace("\t", " "))


def either(words: Iterable[object], joint: str = "or") -> str:
    """`a, b or c`."""
    *most, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def and_more(alike: Sized) -> str:
    """For a fault that runs through a column, and is reported once."""
    return f" (and {len(alike) - 1} more like it)" if len(alike) > 1 else ""


def article(noun: str) -> str:
    return a(noun)


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_case = {name.casefold(): name for name in known}
    found = difflib.get_close_matches(word.casefold(), by_case, n=1, cutoff=cutoff)
    return by_case[found[0]] if found else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not known: the nearest one, or else `otherwise`, or else the whole list."""
    names = list(dict.fromkeys(known))
    if near := closest(word, names):
        return f'did you mean "{near}"?' if " " in near else f"did you mean {near}?"
    if otherwise or not names:
        return otherwise or "there are none to choose from"
    return f"choose from {either(names[:20])}" + (", among others" if len(names) > 20 else "")
