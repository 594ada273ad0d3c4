"""Numbers: constants, sums and comparisons."""

from __future__ import annotations

from hulldown.compiler.ir.code import X, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context
from hulldown.language import ops
from hulldown.language.model import Origin, Term
from hulldown.language.types import SIDE


@registry.value(ops.CONST, ops.OPTION)
def constant(cx: Context, term: Term) -> X:
    """A side that is not playing is nothing."""
    figure = cx.layout.figure(term)
    return x(0 if term.type == SIDE and figure > cx.layout.sides else figure)


@registry.value(ops.NEGATIVE)
def negative(cx: Context, term: Term, number: X) -> X:
    return -number


@registry.value(ops.PLUS)
def plus(cx: Context, term: Term, left: X, right: X) -> X:
    return cx.checked(left + right, term.origin)


@registry.value(ops.MINUS)
def minus(cx: Context, term: Term, left: X, right: X) -> X:
    return cx.checked(left - right, term.origin)


@registry.value(ops.TIMES)
def times(cx: Context, term: Term, left: X, right: X) -> X:
    return cx.checked(left * right, term.origin)


@registry.value(ops.DIVIDE)
def divide(cx: Context, term: Term, top: X, bottom: X) -> X:
    return top // divisor(cx, bottom, term.origin)


@registry.value(ops.DIVIDE_UP)
def divide_up(cx: Context, term: Term, top: X, bottom: X) -> X:
    return -(-top // divisor(cx, bottom, term.origin))


def divisor(cx: Context, number: X, origin: Origin) -> X:
    """`number`, with a fault if it is 0, unless its bounds rule that out."""
    if number.low <= 0 <= number.high:
        return cx.kernel("sums", "divisor", number, cx.site("fault", origin))
    return number


@registry.value(ops.EQUAL)
def equal(cx: Context, term: Term, left: X, right: X) -> X:
    return left.equals(right)


@registry.value(ops.AT_LEAST)
def at_least(cx: Context, term: Term, left: X, right: X) -> X:
    return left >= right


@registry.value(ops.AT_MOST)
def at_most(cx: Context, term: Term, left: X, right: X) -> X:
    return left <= right


@registry.value(ops.MORE_THAN)
def more_than(cx: Context, term: Term, left: X, right: X) -> X:
    return left > right


@registry.value(ops.LESS_THAN)
def less_than(cx: Context, term: Term, left: X, right: X) -> X:
    return left < right
