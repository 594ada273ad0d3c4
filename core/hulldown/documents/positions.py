"""Where the values of a YAML or JSON file stand, and the faults that both formats share."""

from __future__ import annotations

from dataclasses import dataclass, field

from hulldown.documents.problems import Problem, RulesError, Span, error, refusal

DEEPEST = 200
LONGEST_NUMBER = 40  # characters

Step = str | int


@dataclass(slots=True)
class Located:
    """The position of one value, and of those inside it."""

    at: Span
    written: str = ""  # a single value's text, before it was taken for a number or anything else
    style: str = ""  # the quotation mark or block sign that opens it
    children: dict[Step, Located] = field(default_factory=dict)
    keys: dict[Step, Span] = field(default_factory=dict)


def too_deep(at: Span) -> RulesError:
    message = f"lists and groups lie inside one another more than {DEEPEST} deep"
    return refusal("too-deep", at, message, "look for brackets that are opened and never closed")


def repeated_key(key: str, at: Span, first: Span) -> Problem:
    where = "earlier on this line" if first.line == at.line else f"on line {first.line}"
    return error("repeated-key", at, f'"{key}" is given twice: it is also {where}', "keep one, or join the two")


def half_a_character(at: Span) -> RulesError:
    message = "a \\u code here stands for only half of a character"
    return refusal("syntax", at, message, "type the character itself, or take the code out")
