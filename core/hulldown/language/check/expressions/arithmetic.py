"""Typing rules for arithmetic."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.model import SPOILT, Term, joined, without
from hulldown.language.syntax import nodes as s
from hulldown.language.types import DIRECTION, LENGTH, NUMBER, TIME, UNKNOWN, Type


@typing_rule(ops.PLUS, ops.MINUS)
def _sum(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    first, second = node.operands
    return check.bounded(combine(check, node.form, check.term(first, scope), first, second, scope), node)


def combine(
    check: ExpressionChecker, op: ops.Op, left: Term, written: s.Expression, other: s.Expression, scope: Scope
) -> Term:
    """Add or subtract: numbers; minutes and a time; turns and a direction; or two groups."""
    origin = scope.origin(written.at)
    if left.type == UNKNOWN:
        check.term(other, scope)
        return SPOILT
    if left.type.item:
        right = check.want(other, scope, left.type)
        return joined(left, right) if op is ops.PLUS else without(left, right)
    right = check.term(other, scope, NUMBER)
    if left.type == TIME == right.type and op is ops.MINUS:
        return Term(op, NUMBER, (left, right), origin=origin)
    if LENGTH in (left.type, right.type) and left.type != DIRECTION:
        lengths = check.convert(left, LENGTH, written, scope), check.convert(right, LENGTH, other, scope)
        return Term(op, LENGTH, lengths, origin=origin)
    right = check.convert(right, NUMBER, other, scope)
    if left.type == DIRECTION:
        turns = right if op is ops.PLUS else Term(ops.NEGATIVE, NUMBER, (right,))
        return Term(ops.TURNED, DIRECTION, (left, turns))
    left = left if left.type == TIME else check.convert(left, NUMBER, written, scope)
    return Term(op, left.type, (left, right), origin=origin)


def _scalable(check: ExpressionChecker, node: s.Expression, scope: Scope) -> Term:
    term = check.term(node, scope, NUMBER)
    return term if term.type == LENGTH else check.convert(term, NUMBER, node, scope)


@typing_rule(ops.NEGATIVE)
def _negative(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    amount = _scalable(check, node.operands[0], scope)
    return make(node, scope, amount.type, amount)


@typing_rule(ops.TIMES)
def _times(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    whole, factor = sorted(node.operands, key=lambda operand: isinstance(operand, s.Decimal))
    left = _scalable(check, whole, scope)
    if not isinstance(factor, s.Decimal):
        right = check.want(factor, scope, NUMBER) if left.type == LENGTH else _scalable(check, factor, scope)
        return make(node, scope, LENGTH if LENGTH in (left.type, right.type) else NUMBER, left, right)
    top, bottom = check.factor(factor, scope)
    return make(node, scope, left.type, make(node, scope, left.type, left, top), bottom, op=ops.DIVIDE)


@typing_rule(ops.DIVIDE, ops.DIVIDE_UP)
def _divide(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    check.check_divisor(node)
    first, second = node.operands
    top = _scalable(check, first, scope)
    bottom = _scalable(check, second, scope) if top.type == LENGTH else check.want(second, scope, NUMBER)
    return make(node, scope, NUMBER if bottom.type == LENGTH else top.type, top, bottom)
