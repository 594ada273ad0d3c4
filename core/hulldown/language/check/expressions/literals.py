"""Typing rules for figures that are written out."""

from __future__ import annotations

from fractions import Fraction

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.model import Term, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.types import LENGTH, NOTHING, NUMBER, TIME, TRUTH, Type

LARGEST = 1_000_000_000


def minutes(clock: str) -> int | None:
    """`12:30` as minutes since midnight."""
    hours, _, rest = clock.partition(":")
    if hours.isdecimal() and rest.isdecimal() and len(rest) == 2 and len(hours) < 3 and int(rest) < 60:
        return int(hours) * 60 + int(rest)
    return None


@typing_rule(s.Truth)
def _truth(check: ExpressionChecker, node: s.Truth, scope: Scope, hint: Type) -> Term:
    return constant(node.value, TRUTH)


@typing_rule(ops.NOTHING)
def _nothing(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    return constant(0, NOTHING)


@typing_rule(s.Number)
def _number(check: ExpressionChecker, node: s.Number, scope: Scope, hint: Type) -> Term:
    if abs(node.value) > LARGEST:
        return check.names.report("too-large", node.at, "this number is too large", f"the limit is {LARGEST}")
    return constant(node.value, NUMBER)


@typing_rule(s.Time)
def _time(check: ExpressionChecker, node: s.Time, scope: Scope, hint: Type) -> Term:
    if (time := minutes(node.clock)) is None:
        return check.names.report("syntax", node.at, f"{node.clock} is not a time of day", "write it like 06:30")
    return constant(time, TIME)


@typing_rule(s.Decimal)
def _decimal(check: ExpressionChecker, node: s.Decimal, scope: Scope, hint: Type) -> Term:
    advice = f"a decimal can only multiply, as in: multiply NAME by {node.digits}"
    return check.names.report("wrong-type", node.at, "a whole number is needed here", advice)


@typing_rule(s.Length)
def _length(check: ExpressionChecker, node: s.Length, scope: Scope, hint: Type) -> Term:
    hundredths = Fraction(node.inches) * 100
    if hundredths.denominator != 1 or hundredths > LARGEST:
        advice = "lengths are in whole hundredths of an inch, as in 4.25 inches"
        return check.names.report("out-of-range", node.at, "this length is too fine or too long", advice)
    return constant(int(hundredths), LENGTH)
