"""Stats and columns of charts that are lists. All their members stand in one table, row after row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from hulldown.compiler.ir.code import Code, X, all_of, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions.logic import names_a_word
from hulldown.compiler.lower.expressions.units import type_of
from hulldown.compiler.lower.terms import expression, of_things
from hulldown.language import ops
from hulldown.language.model import Term


@registry.lazy_members(ops.BY_TYPE)
def listed_by_type(cx: Context, code: Code, stat: Term, env: Env, distinct: bool) -> Iterator[X]:
    return _row(cx, code, stat.args[1:], type_of(cx, stat, expression(cx, stat.args[0], env)))


@registry.lazy_members(ops.CHART)
def listed_in_chart(cx: Context, code: Code, column: Term, env: Env, distinct: bool) -> Iterator[X]:
    if any(entry.op is ops.CHART for entry in column.args[1::2]):
        return _crossed(cx, code, column, env)
    tests = list(enumerate(column.args[::2], 1))[::-1]
    if tests and all(names_a_word(test) for _, test in tests):
        rows = {test.args[1].data: number for number, test in tests}
        table = [rows.get(word, 0) for word in range(len(cx.ruleset.words) + 1)]
        row = cx.look_up(table, expression(cx, column.args[0].args[0], env))
    else:
        row = _first_to_hold(cx, column.args[::2], env)
    return _row(cx, code, column.args[1::2], row)


def _crossed(cx: Context, code: Code, chart: Term, env: Env) -> Iterator[X]:
    """A chart with two keys, whose rows are charts with the same tests."""
    rows = chart.args[1::2]
    down, across = (code.let(_first_to_hold(cx, term.args[::2], env)) for term in (chart, rows[0]))
    lists = [entry for row in rows for entry in row.args[1::2]]
    return _row(cx, code, lists, pick(all_of([down, across]), (down - 1) * (len(lists) // len(rows)) + across, 0))


def _first_to_hold(cx: Context, tests: Sequence[Term], env: Env) -> X:
    found = x(0)
    for number, test in reversed(list(enumerate(tests, 1))):
        found = pick(expression(cx, test, env), x(number), found)
    return found


def _row(cx: Context, code: Code, lists: Sequence[Term], number: X) -> Iterator[X]:
    """The members of one of the lists, which count from 1."""
    rows: list[list[int]] = [[]]
    for written in lists:
        figures = [expression(cx, member, {}).known or 0 for member in written.args]
        rows.append([figure for figure in figures if figure] if of_things(written) else figures)
    starts, number = [0, *accumulate(map(len, rows))], code.let(number)
    members = [*(figure for row in rows for figure in row), 0]
    for index in code.count(code.let(cx.look_up(starts[:-1], number)), code.let(cx.look_up(starts[1:], number))):
        yield code.let(cx.look_up(members, index))
