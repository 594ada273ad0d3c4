"""Numbers: constants, sums and comparisons."""

from __future__ import annotations

import operator
from collections.abc import Callable

from hulldown.compiler.ir.code import X, call, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context
from hulldown.compiler.lower.terms import COMPARISONS
from hulldown.language import ops
from hulldown.language.model import Origin, Term
from hulldown.language.types import SIDE

_ARITHMETIC: dict[ops.Op, Callable[[X, X], X]] = {
    ops.PLUS: operator.add,
    ops.MINUS: operator.sub,
    ops.TIMES: operator.mul,
}


@registry.value(ops.CONST, ops.OPTION)
def constant(cx: Context, term: Term) -> X:
    """A side that is not playing is nothing."""
    figure = cx.layout.figure(term)
    return x(cx.layout.side_in_play(figure) if term.type == SIDE else figure)


@registry.value(ops.NEGATIVE)
def negative(cx: Context, term: Term, number: X) -> X:
    return -number


@registry.value(*_ARITHMETIC)
def arithmetic(cx: Context, term: Term, left: X, right: X) -> X:
    return cx.checked(_ARITHMETIC[term.op](left, right), term.origin)


@registry.value(ops.DIVIDE)
def divide(cx: Context, term: Term, top: X, bottom: X) -> X:
    return top // divisor(cx, bottom, term.origin)


@registry.value(ops.DIVIDE_UP)
def divide_up(cx: Context, term: Term, top: X, bottom: X) -> X:
    return -(-top // divisor(cx, bottom, term.origin))


@registry.value(ops.DIVIDE_NEAREST)
def divide_nearest(cx: Context, term: Term, top: X, bottom: X) -> X:
    """A half goes up."""
    return (top * 2 // divisor(cx, bottom, term.origin) + 1) // 2


@registry.value(ops.REMAINDER)
def remainder(cx: Context, term: Term, top: X, bottom: X) -> X:
    return top % divisor(cx, bottom, term.origin)


@registry.value(ops.DIFFERENCE)
def difference(cx: Context, term: Term, one: X, other: X) -> X:
    gap = one - other
    return cx.checked(X(call("abs", gap).node, gap.cost + 1, 0, max(gap.high, -gap.low)), term.origin)


@registry.value(ops.EVEN, ops.ODD)
def parity(cx: Context, term: Term, number: X) -> X:
    return (number & 1).differs(0 if term.op is ops.ODD else 1)


def divisor(cx: Context, number: X, origin: Origin) -> X:
    """`number`, with a fault if it is 0, unless its bounds rule that out."""
    if number.low <= 0 <= number.high:
        return cx.kernel("sums", "divisor", number, cx.site("fault", origin))
    return number


@registry.value(*COMPARISONS)
def comparison(cx: Context, term: Term, left: X, right: X) -> X:
    return COMPARISONS[term.op](left, right)
