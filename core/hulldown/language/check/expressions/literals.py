"""Typing rules for figures that are written out."""

from __future__ import annotations

from fractions import Fraction

from hulldown.language import dice, ops
from hulldown.language.check.expressions.context import ExpressionChecker, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.model import Term, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.types import DECIMAL, DICE, LENGTH, NOTHING, NUMBER, TIME, TRUTH, Type

LARGEST = 1_000_000_000


def minutes(clock: str) -> int | None:
    """`12:30` as minutes since midnight."""
    hours, _, rest = clock.partition(":")
    if hours.isdecimal() and rest.isdecimal() and len(rest) == 2 and len(hours) < 3 and int(rest) < 60:
        return int(hours) * 60 + int(rest)
    return None


_HUNDREDTHS = {ops.CENTIMETRES: Fraction(10_000, 254), ops.MILLIMETRES: Fraction(1000, 254), ops.FEET: Fraction(1200)}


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
    hundredths = Fraction(node.digits) * 100
    if hundredths.denominator != 1 or hundredths > LARGEST:
        advice = f"a decimal has two places, unless it multiplies, as in: multiply NAME by {node.digits}"
        return check.names.report("out-of-range", node.at, "this number is too fine or too large", advice)
    return constant(int(hundredths), DECIMAL)


@typing_rule(s.Dice)
def _dice(check: ExpressionChecker, node: s.Dice, scope: Scope, hint: Type) -> Term:
    if not (packed := dice.packed(node.count, node.faces)):
        message = f"a roll has from 1 to {dice.MOST_DICE} dice, of 1 to {dice.MOST_FACES} faces"
        return check.names.report("too-large", node.at, message, "try 2d6")
    return constant(packed, DICE)


@typing_rule(s.Wording)
def _wording(check: ExpressionChecker, node: s.Wording, scope: Scope, hint: Type) -> Term:
    advice = "only a unit's stat or a chart's entry can be text"
    return check.names.report("wrong-type", node.at, "text cannot stand here", advice)


@typing_rule(ops.TARGET)
def _target(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    if isinstance(node.operands[0], s.Number):
        return check.term(node.operands[0], scope)
    return check.names.report("syntax", node.at, "this sum is not finished", "a target number is written like 4+")


@typing_rule(*_HUNDREDTHS)
def _measured(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """To the nearest hundredth of an inch."""
    match node.operands[0]:
        case s.Number(figure) | s.Decimal(figure) if 0 <= Fraction(figure) * _HUNDREDTHS[node.form] <= LARGEST:
            return constant(round(Fraction(figure) * _HUNDREDTHS[node.form]), LENGTH)
    return check.names.report("out-of-range", node.at, "this is no length, or too long a one", "write it like 15 cm")


@typing_rule(s.Length)
def _length(check: ExpressionChecker, node: s.Length, scope: Scope, hint: Type) -> Term:
    hundredths = Fraction(node.inches) * 100
    if hundredths.denominator != 1 or hundredths > LARGEST:
        advice = "lengths are in whole hundredths of an inch, as in 4.25 inches"
        return check.names.report("out-of-range", node.at, "this length is too fine or too long", advice)
    return constant(int(hundredths), LENGTH)
