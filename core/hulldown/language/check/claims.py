"""Finds lines that give several sides the same claim to victory, so that none wins by being written first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say


def equal_claims(statements: Sequence[s.Statement]) -> Iterator[slice]:
    """Each run such as `red wins when red is ahead`, `blue wins when blue is ahead`."""
    start = 0
    for end in range(1, len(statements) + 1):
        if end == len(statements) or not _mirrors(statements[start], statements[end]):
            if end - start > 1:
                yield slice(start, end)
            start = end


def _claim(statement: s.Statement) -> tuple[str, str] | None:
    """The side, and the line's words."""
    match statement:
        case s.If(condition, (s.Order(ops.WIN | ops.LOSE as form, (s.Name(side),)),), ()):
            return side, f"{side} {form.name}s when {say(condition)}"
    return None


def _mirrors(one: s.Statement, other: s.Statement) -> bool:
    """Whether they differ only in which side is which, in names such as `red_score` too."""
    if not (first := _claim(one)) or not (second := _claim(other)):
        return False
    swap = {first[0]: second[0], second[0]: first[0]}
    return re.sub(rf"(?<![^\W_])({'|'.join(swap)})(?![^\W_])", lambda word: swap[word[0]], first[1]) == second[1]
