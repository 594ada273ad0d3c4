"""What is worked out from a group, such as its count. Each becomes a function around the group's loop."""

from __future__ import annotations

from collections.abc import Callable

from hulldown.compiler.board.grid import FAR
from hulldown.compiler.ir.code import Code, X, all_of, cell, greatest, least, pick
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.state import roster
from hulldown.compiler.lower.terms import bound, expression, members, room
from hulldown.kernel.measures import NEVER
from hulldown.kernel.memory import LARGEST
from hulldown.language import ops
from hulldown.language.model import Term

_COUNTED = (ops.SIDE_UNITS, ops.VAR)  # kept as lists, which start with their length


def _summary(write: Callable[[Context, Code, Term, Env], None]) -> Callable[[Context, Term, Env], X]:
    """A call of the function whose body `write` gives."""
    return lambda cx, term, env: cx.helper(term.op.name, [term], env, lambda code, env: write(cx, code, term, env))


@registry.lazy_value(ops.COUNT)
def count(cx: Context, term: Term, env: Env) -> X:
    group = term.args[0]
    if group.op is ops.SIDE_UNITS:
        return cell(roster(cx, expression(cx, group.args[0], env))).within(0, cx.layout.units)
    if group.op is ops.VAR:
        return cell(env[group.data]).within(0, room(cx, group))
    return _count_by_loop(cx, term, env)


@_summary
def _count_by_loop(cx: Context, code: Code, term: Term, env: Env) -> None:
    code.give(tally(cx, code, term.args[0], env, distinct=True).within(0, LARGEST // 1000))


def tally(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> X:
    so_far = code.variable(0)
    for _ in members(cx, code, group, env, distinct):
        code.assign(so_far, so_far + 1)
    return so_far


@registry.lazy_value(ops.ANY)
def some(cx: Context, term: Term, env: Env) -> X:
    return count(cx, term, env).differs(0) if term.args[0].op in _COUNTED else _some_by_loop(cx, term, env)


@_summary
def _some_by_loop(cx: Context, code: Code, term: Term, env: Env) -> None:
    for _ in members(cx, code, term.args[0], env, distinct=False):
        code.give(1)
    code.give(0)


@registry.lazy_value(ops.EVERY)
@_summary
def every(cx: Context, code: Code, term: Term, env: Env) -> None:
    for member in members(cx, code, term.args[0], env, distinct=False):
        code.give_if(~expression(cx, term.args[1], bound(term, env, member)), 0)
    code.give(1)


@registry.lazy_value(ops.TOTAL)
@_summary
def total(cx: Context, code: Code, term: Term, env: Env) -> None:
    so_far = code.variable(0)
    for member in members(cx, code, term.args[0], env):
        code.assign(so_far, so_far + member)
    code.give(cx.checked(so_far.within(-LARGEST - 1, LARGEST), term.origin))


@registry.lazy_value(ops.HIGHEST, ops.LOWEST, ops.SHORTEST)
@_summary
def extreme(cx: Context, code: Code, term: Term, env: Env) -> None:
    """Of an empty group it is 0, but the shortest of no distances is as far as nowhere."""
    better, worst = (greatest, -LARGEST - 1) if term.op is ops.HIGHEST else (least, LARGEST + 1)
    best = code.variable(worst)
    for member in members(cx, code, term.args[0], env, distinct=False):
        code.assign(best, better(best, member))
    nowhere = NEVER if cx.layout.table else FAR
    code.give(pick(best.equals(worst), nowhere if term.op is ops.SHORTEST else 0, best))


@registry.lazy_value(ops.LEAST_BY)
@_summary
def least_by(cx: Context, code: Code, term: Term, env: Env) -> None:
    best, record = code.variable(0), code.variable(LARGEST + 1)
    for member in members(cx, code, term.args[0], env, distinct=False):
        measure = code.let(expression(cx, term.args[1], bound(term, env, member)))
        for _ in code.when(measure < record):
            code.assign(best, member)
            code.assign(record, measure)
    code.give(cx.typed(best, term.type))


# By position


@registry.lazy_value(ops.FIRST)
@_summary
def first(cx: Context, code: Code, term: Term, env: Env) -> None:
    for member in members(cx, code, term.args[0], env, distinct=False):
        code.give(member)
    code.give(0)


@registry.lazy_value(ops.LAST)
@_summary
def last(cx: Context, code: Code, term: Term, env: Env) -> None:
    latest = code.variable(0)
    for member in members(cx, code, term.args[0], env):
        code.assign(latest, member)
    code.give(cx.typed(latest, term.type))


@registry.lazy_value(ops.ITEM)
def item(cx: Context, term: Term, env: Env) -> X:
    """Past the end it is 0, or nothing."""
    group, wanted = term.args[0], expression(cx, term.args[1], env)
    if group.op is ops.VAR and wanted.cost < 4:
        inside = all_of([wanted >= 1, wanted <= cell(env[group.data])])
        return cx.typed(pick(inside, cell(env[group.data] + wanted), 0), term.type)
    return cx.typed(nth(cx, group, env, wanted, distinct=True), term.type)


def nth(cx: Context, group: Term, env: Env, wanted: X, distinct: bool) -> X:
    def write(code: Code, env: Env, wanted: X) -> None:
        left = code.variable(wanted)
        for member in members(cx, code, group, env, distinct):
            code.give_if(left.equals(1), member)
            code.assign(left, left - 1)
        code.give(0)

    return cx.helper("item" if distinct else "candidate", [group], env, write, wanted)


@registry.lazy_value(ops.POSITION)
def position(cx: Context, term: Term, env: Env) -> X:
    def write(code: Code, env: Env, thing: X) -> None:
        at = code.variable(0)
        for member in members(cx, code, term.args[0], env):
            code.assign(at, at + 1)
            code.give_if(member.equals(thing), at)
        code.give(0)

    return cx.helper("position", [term.args[0]], env, write, expression(cx, term.args[1], env))
