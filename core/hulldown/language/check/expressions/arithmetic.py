"""Typing rules for arithmetic."""

from __future__ import annotations

from hulldown.language import dice, ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.model import SPOILT, Term, constant, joined, without
from hulldown.language.syntax import nodes as s
from hulldown.language.types import DECIMAL, DICE, DIRECTION, LENGTH, NUMBER, TIME, UNKNOWN, Type


@typing_rule(ops.PLUS, ops.MINUS)
def _sum(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    first, second = node.operands
    left = check.term(first, scope, DICE if hint == DICE else UNKNOWN)
    return check.bounded(combine(check, node.form, left, first, second, scope), node)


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
    if left.type == DICE and (right.op, right.type) == (ops.CONST, NUMBER) and left.op is ops.CONST:
        count, faces, bonus = dice.unpacked(left.data)
        if packed := dice.packed(count, faces, bonus + (right.data if op is ops.PLUS else -right.data)):
            return constant(packed, DICE)
    if {left.type, right.type} in ({DECIMAL}, {DECIMAL, NUMBER}):
        both = check.convert(left, DECIMAL, written, scope), check.convert(right, DECIMAL, other, scope)
        return Term(op, DECIMAL, both, origin=origin)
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


@typing_rule(ops.TURNED_RIGHT, ops.TURNED_LEFT)
def _turned(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    way, turns = check.operands(node, scope, (DIRECTION, NUMBER))
    clockwise = turns if node.form is ops.TURNED_RIGHT else Term(ops.NEGATIVE, NUMBER, (turns,))
    return Term(ops.TURNED, DIRECTION, (way, clockwise))


def _scalable(check: ExpressionChecker, node: s.Expression, scope: Scope) -> Term:
    term = check.term(node, scope, NUMBER)
    return term if term.type in (LENGTH, DECIMAL) else check.convert(term, NUMBER, node, scope)


@typing_rule(ops.REMAINDER, ops.DIFFERENCE)
def _of_two_alike(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    terms = [check.amount(operand, scope) for operand in node.operands]
    kinds = [term.type for term in terms]
    if node.form is ops.REMAINDER:
        check.check_divisor(node)
    if kinds[0] == TIME and (node.form is ops.REMAINDER or kinds[1] == TIME):  # in minutes
        wanted = NUMBER if node.form is ops.REMAINDER else TIME
        return make(node, scope, NUMBER, terms[0], check.convert(terms[1], wanted, node.operands[1], scope))
    kind = next((kind for kind in (LENGTH, DECIMAL) if kind in kinds), NUMBER)
    both = (check.convert(term, kind, operand, scope) for term, operand in zip(terms, node.operands, strict=True))
    return make(node, scope, kind, *both)


@typing_rule(ops.NEGATIVE)
def _negative(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    amount = _scalable(check, node.operands[0], scope)
    if amount.op is ops.CONST and not isinstance(node.operands[0], s.Name):
        return constant(-amount.data, amount.type)
    return make(node, scope, amount.type, amount)


@typing_rule(ops.TIMES)
def _times(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    whole, factor = sorted(node.operands, key=lambda operand: isinstance(operand, s.Decimal))
    left = _scalable(check, whole, scope)
    if not isinstance(factor, s.Decimal):
        right = _scalable(check, factor, scope)
        if SPOILT in (left, right):
            return SPOILT
        if left.type == LENGTH == right.type:
            right = check.convert(right, NUMBER, factor, scope)
        kinds = left.type, right.type
        product = make(node, scope, next((it for it in (LENGTH, DECIMAL) if it in kinds), NUMBER), left, right)
        if DECIMAL in kinds and NUMBER not in kinds:  # both are in hundredths
            return make(node, scope, product.type, product, constant(100, NUMBER), op=ops.DIVIDE)
        return product
    top, bottom = check.factor(factor, scope)
    return make(node, scope, left.type, make(node, scope, left.type, left, top), bottom, op=ops.DIVIDE)


@typing_rule(ops.INCHES)
def _inches(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    count = check.term(node.operands[0], scope, NUMBER)
    if count.type == DECIMAL:  # both are in hundredths
        return make(node, scope, LENGTH, count, constant(1, LENGTH), op=ops.TIMES)
    whole = check.convert(count, NUMBER, node.operands[0], scope)
    return make(node, scope, LENGTH, whole, constant(100, LENGTH), op=ops.TIMES)


@typing_rule(ops.PERCENT)
def _percent(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    share, whole = check.want(node.operands[0], scope, NUMBER), _scalable(check, node.operands[1], scope)
    product = make(node, scope, whole.type, whole, share, op=ops.TIMES)
    return make(node, scope, whole.type, product, constant(100, NUMBER), op=ops.DIVIDE)


@typing_rule(ops.HALF)
def _half(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """It is exact, so that two of five are fewer than half."""
    whole = _scalable(check, node.operands[0], scope)
    if whole.type == NUMBER:
        whole = check.convert(whole, DECIMAL, node.operands[0], scope)
    return make(node, scope, whole.type, whole, constant(2, NUMBER), op=ops.DIVIDE)


@typing_rule(ops.DIVIDE, ops.DIVIDE_UP, ops.DIVIDE_NEAREST)
def _divide(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    check.check_divisor(node)
    first, second = node.operands
    top = _scalable(check, first, scope)
    bottom = _scalable(check, second, scope)
    if top.type != LENGTH and DECIMAL in (top.type, bottom.type):
        both = check.convert(top, DECIMAL, first, scope), check.convert(bottom, DECIMAL, second, scope)
        return make(node, scope, NUMBER, *both)
    if top.type != LENGTH or bottom.type != LENGTH:
        bottom = check.convert(bottom, NUMBER, second, scope)
    return make(node, scope, NUMBER if bottom.type == LENGTH else top.type, top, bottom)
