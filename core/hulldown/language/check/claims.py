"""Finds lines that give several sides the same claim to victory, so that none wins by being written first."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from hulldown.documents.problems import Problem, warning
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


def rival_victories(declarations: Iterable[s.Declaration]) -> Iterator[Problem]:
    """Victories of one file that give different sides the game at the same moment, of which only the first counts."""
    first: dict[tuple[int, str, str], tuple[s.Rule, str]] = {}
    for victory in (it for it in declarations if isinstance(it, s.Rule) and it.kind == "victory" and not it.when):
        for trigger in (line for line in victory.body if isinstance(line, s.Trigger)):
            for side, _ in filter(None, map(_claim, trigger.body)):
                rival, other = first.setdefault((victory.layer, trigger.timing, trigger.name), (victory, side))
                if rival is not victory and other != side:
                    message = f'if this and "{rival.name}" hold at once, that one decides the game by being first'
                    hint = "make them one victory, with for each side in sides: to judge them together"
                    yield warning("rival-victories", victory.at, message, hint)
                    break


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
