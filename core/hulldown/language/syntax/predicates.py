"""What can be said of a subject, and the tests and filters that come of saying it of one thing or of a group."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

from hulldown.language import ops
from hulldown.language.syntax import nodes as s

Predicate = Callable[[s.Expression], s.Expression]  # a test that still lacks its subject


def worded(form: ops.PhraseForm, operands: tuple[s.Expression, ...]) -> Predicate:
    return lambda subject: s.Phrase(form, (subject, *operands), at=subject.at)


def denied(test: s.Expression) -> s.Expression:
    return s.Phrase(ops.NOT, (test,), at=test.at)


def _opposite(predicate: Predicate) -> Predicate:
    def opposite(subject: s.Expression) -> s.Expression:
        test = predicate(subject)
        return test.operands[0] if isinstance(test, s.Phrase) and test.form is ops.NOT else denied(test)

    return opposite


def _having(marker: s.Expression) -> Predicate:
    return worded(ops.HAS, (marker,))


def _tally(owner: s.Expression, name: str) -> s.Expression:
    return s.Phrase(ops.COUNT, (s.Owned(owner, name, at=owner.at),), at=owner.at)


def _verb(name: str, *objects: s.Expression | None) -> Predicate:
    return lambda subject: s.Call(name, (subject, *filter(None, objects)), at=subject.at)


def _filtered(group: s.Expression, predicate: Predicate) -> s.Select:
    return s.Select(group, "where", predicate(s.Name(s.SUBJECT, at=group.at)), s.SUBJECT, at=group.at)


def _whose(group: s.Expression, name: str, predicate: Predicate) -> s.Select:
    return _filtered(group, lambda member: predicate(s.Owned(member, name, at=member.at)))


def _quantified(quantifier: str, group: s.Expression, predicate: Predicate | None) -> s.Expression:
    def phrase(form: ops.PhraseForm, *operands: s.Expression) -> s.Expression:
        return s.Phrase(form, operands, at=group.at)

    if not predicate and quantifier in ("all of", "most of"):
        raise ValueError("this does not say what they are", f"write: {quantifier} the units are in woods")
    those = _filtered(group, _opposite(predicate) if quantifier == "all of" else predicate) if predicate else group
    if quantifier == "most of":
        return phrase(ops.MORE_THAN, phrase(ops.COUNT, those), phrase(ops.HALF, phrase(ops.COUNT, group)))
    return phrase(ops.ANY if quantifier == "any of" else ops.NONE, those)


def _each_is(quantifier: str, noun: str, *predicates: Predicate) -> s.Expression:
    """`no tank next to it is ready` is `none of the tanks next to it is ready`."""
    group = reduce(_filtered, predicates[:-1], plural(noun))
    return _quantified({"every": "all of", "no": "none of", "any": "any of"}[quantifier], group, predicates[-1])


def plural(noun: str) -> s.Expression:
    return s.Name(noun if noun.endswith("s") and not noun.endswith("ss") else f"{noun}s")


BUILDERS: dict[str, Callable[..., Any]] = {
    "in_both": lambda one, other: worded(ops.IN, (s.Phrase(ops.PLUS, (one, other), at=one.at),)),
    "verb": _verb,
    "claim": lambda predicate: predicate,
    "claim_not": _opposite,
    "claim_has": _having,
    "holds": lambda subject, predicate: predicate(subject),
    "fails": lambda subject, predicate: denied(predicate(subject)),
    "lacks": lambda subject, marker: denied(_having(marker)(subject)),
    "has_so_many": lambda owner, count, name: s.Phrase(ops.IS, (_tally(owner, name), count)),
    "has_more": lambda owner, name, rival: s.Phrase(ops.MORE_THAN, (_tally(owner, name), _tally(rival, name))),
    "every": lambda group, predicate: _quantified("all of", group, predicate),
    "quantified": _quantified,
    "each_is": _each_is,
    "filtered": _filtered,
    "filtered_out": lambda group, predicate: _filtered(group, _opposite(predicate)),
    "marked": lambda group, marker: _filtered(group, _having(marker)),
    "whose": _whose,
    "whose_not": lambda group, name, predicate: _whose(group, name, _opposite(predicate)),
}
