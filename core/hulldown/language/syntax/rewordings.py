"""Sentences that players write and the language has another way to say, each with that way."""

from __future__ import annotations

import re

from hulldown.language.syntax.lexer import Line, Word, spelt

# Each pattern is matched against a line's words, with a ^ before the one that does not fit.
_REWORDINGS = {
    r"\^minus ": 'write "-"',
    r"\^plus ": 'write "+"',
    r"\^(times|multiplied by) [^:]": 'write "*"',
    r"\^divided by ": 'write "/"',
    r"\A(put|take|remove|withdraw|reveal|hide) .*\^(,|and) |\A\w+ both \^": (
        "put several things in square brackets, as in [attacker, defender]"
    ),
    r"\b(lowest|highest) of .*\^and ": r"write: \1 of [A, B]",
    r"\bno .*\^are ": 'write "none of", as in: none of the units are in woods',
    r"\^are ": 'say how many of a group, with "all of", "any of", "none of" or "most of"; of one thing, write "is"',
    r"\bis neither \^|\bis not an? \w+ or an? \^": "write: X is not one of [A, B]",
    r"\bis an? \w+ or an? \^": "write: X is one of [A, B]",
    r"\^than half of ": "write: most of GROUP are ..., or: X is more than half of Y",
    r"\A(set|add|subtract|let|limit) .*\b(to|be) (\d+) \+ \^(when|unless|$)": r"leave out the plus, and write \3",
    r"\bis more than \S+ \^from ": "write: X is not within DISTANCE of Y",
    r"\bthere is (no|an?) \^?(\w+) ": r"write: no \2 is ..., or: any \2 is ...",
    r"\^overlaps ": 'write "is overlapping"',
    r"\^touches |\Amove .*\^(toward|away) |\Amove \w+ \^\d": (
        "write: move UNIT up to DISTANCE toward TARGET until it hits TARGET, or: ... away from TARGET"
    ),
    r"\bdoes \^not have (\w+) |\^does not have (\w+) ": 'write "has no"',
    r"\Amark ": "write: put MARKER on UNIT",
    r", \^?otherwise |\^, otherwise ": "leave out the comma",
    r": (point|square|hex|place) \^within ": r"write: \1 up to DISTANCE from UNIT",
    r"\^cannot ": 'write "not" before the test, as in: not unit can_move; or use: forbid ACTION when CONDITION',
    r"\Athen (\w+) wins \^": r"write: then \1 is victorious",
    r"\Athen (\w+) loses \^": r"write: then \1 is beaten",
}


def rewording(line: Line, heading: Line, word: Word) -> str:
    """The hint for a line that sticks at `word`, if there is a known one. `heading` begins its declaration."""
    texts = [f"^{text}" if one == word else text for one, text in zip(line.words, spelt(line.words), strict=True)]
    said = " ".join([*texts, "^" if word.kind == "_NL" else ""])
    if "force" in spelt(heading.words[:2]) and (count := re.match(r"\^(\d+) (\w+) ", said)):
        return f"write the type and then how many, as in: {count[2]}: {count[1]}"
    return next((match.expand(hint) for form, hint in _REWORDINGS.items() if (match := re.search(form, said))), "")
