"""Conditions, and the choice between values."""

from __future__ import annotations

from hulldown.compiler.ir.code import X, all_of, any_of, cell, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.terms import expression, passes
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import NUMBER


@registry.value(ops.NOT)
def negation(cx: Context, term: Term, test: X) -> X:
    return ~test


@registry.lazy_value(ops.AND)
def conjunction(cx: Context, term: Term, env: Env) -> X:
    return passes(cx, term.args, env)


@registry.lazy_value(ops.OR)
def disjunction(cx: Context, term: Term, env: Env) -> X:
    return any_of(expression(cx, test, env) for test in term.args)


@registry.lazy_value(ops.IF)
def conditional(cx: Context, term: Term, env: Env) -> X:
    test = expression(cx, term.args[0], env)
    if test.known is not None:
        return expression(cx, term.args[1 if test.known else 2], env)
    return pick(test, expression(cx, term.args[1], env), expression(cx, term.args[2], env))


@registry.lazy_value(ops.CHART)
def chart(cx: Context, term: Term, env: Env) -> X:
    """The entry of the first row whose test holds. Constants that are listed by word make a table."""
    rows = list(zip(term.args[::2], term.args[1::2], strict=True))
    if rows and all(names_a_word(test) and entry.op is ops.CONST for test, entry in rows):
        entries = {test.args[1].data: entry.data for test, entry in reversed(rows)}
        table = [entries.get(word, 0) for word in range(len(cx.ruleset.words) + 1)]
        return cx.look_up(table, expression(cx, rows[0][0].args[0], env))
    result = x(0)
    for test, entry in reversed(rows):
        result = pick(expression(cx, test, env), expression(cx, entry, env), result)
    return result


def names_a_word(test: Term) -> bool:
    return test.op is ops.EQUAL and test.args[1].op is ops.CONST and bool(test.args[1].type.words)


@registry.lazy_value(ops.REQUIRE)
def require(cx: Context, term: Term, env: Env) -> X:
    """A condition that can say why it does not hold."""
    test = expression(cx, term.args[0], env)
    if test.known:
        return test
    if not cx.traced:
        # Not folded to 0, as it cannot be when traced: both programs must have the same procedures.
        return X(test.node, test.cost, 0, 1)
    insertions = [(argument.type, expression(cx, argument, env)) for argument in term.args[1:]]
    if cx.ruleset.secrets:  # so that it can be told which of them rest on one
        insertions = [(kind, _bracketed(cx, term, gap, value)) for gap, (kind, value) in enumerate(insertions)]
    quiet = ~cell(memory.EXPLAINING, "WATCH")
    opens, granted = (any_of([quiet, cx.note(kind, term.origin)]) for kind in ("asked", "granted"))
    refused = all_of([~quiet, cx.note("refused", term.origin, term.data, (term.type, X(x(0).node)), *insertions)])
    return X(all_of([opens, any_of([all_of([test, granted]), refused])]).node, test.cost, 0, 1)


def _bracketed(cx: Context, term: Term, gap: int, value: X) -> X:
    opened = cx.note("filling", term.origin, gap, (NUMBER, x(0)))
    return cx.note("filled", term.origin, gap, (NUMBER, opened + value))


@registry.value(ops.FIRES)
def fires(cx: Context, term: Term, test: X) -> X:
    """A condition that marks its rule as having fired."""
    return cx.kernel("sums", "fire", term.data.number, test).within(0, 1)


@registry.value(ops.RAN)
def ran(cx: Context, term: Term) -> X:
    return any_of(cell(cx.layout.ran[procedure]).within(0, 1) for procedure in term.data)
