"""Groups of anything: those that are written out, and those that are filtered, joined or ordered from others."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, greatest, pick
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.terms import (
    bound,
    expression,
    holds,
    if_present,
    listed,
    listing,
    members,
    of_things,
    operands,
    room,
)
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import SHAPE, THINGS

_ONE_LOOP = (ops.PILE, ops.RAY, ops.NUMBERS, ops.BETWEEN, ops.VAR)  # so that `break` leaves the whole group
_UNROLLED = 4


@registry.lazy_value(ops.IN)
def is_in(cx: Context, term: Term, env: Env) -> X:
    def write(code: Code, env: Env) -> None:
        code.give(holds(cx, term.args[1], env, code.let(expression(cx, term.args[0], env))))

    thing = expression(cx, term.args[0], env)
    return holds(cx, term.args[1], env, thing) if thing.cost < 8 else cx.helper("in", [term], env, write)


@registry.membership(ops.SIDES, ops.DIRECTIONS, ops.EDGES)
def among_all(cx: Context, group: Term, env: Env, thing: X) -> X:
    return thing.something


@registry.lazy_members(ops.VAR)
def variable(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    return listed(cx, code, group, env[group.data])


@registry.members(ops.NUMBERS)
def numbers(cx: Context, code: Code, first: X, last: X) -> Iterator[X]:
    return code.count(first, last + 1)


@registry.membership(ops.NUMBERS)
def among_numbers(cx: Context, group: Term, env: Env, number: X) -> X:
    first, last = operands(cx, group, env)
    return all_of([number >= first, number <= last])


@registry.lazy_members(ops.LIST)
def written_out(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    values = operands(cx, group, env)
    if len(values) > _UNROLLED:
        address = cx.scratch(len(values))
        for index, value in enumerate(values):
            code.assign(cell(address + index), value)
    for value in values if len(values) <= _UNROLLED else code.cells(address, address + len(values)):
        yield from _as_member(cx, code, group, value)


@registry.membership(ops.LIST)
def among_written(cx: Context, group: Term, env: Env, thing: X) -> X:
    found = any_of(thing.equals(expression(cx, member, env)) for member in group.args)
    return all_of([thing.something, found]) if group.type.member in THINGS else found


def _as_member(cx: Context, code: Code, group: Term, value: X) -> Iterator[X]:
    """Nothing is never a member."""
    if group.type.member in THINGS:
        yield from (cx.typed(thing, group.type.member, present=True) for thing in if_present(code, value))
    else:
        yield code.let(value)


# Filtered and mapped


@registry.lazy_members(ops.WHERE)
def where(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    source, test = group.args
    if cx.layout.table:
        env = _with_shapes_made(cx, code, test, env)
    for member in members(cx, code, source, env, distinct):
        yield from (member for _ in code.when(expression(cx, test, bound(group, env, member))))


def _with_shapes_made(cx: Context, code: Code, test: Term, env: Env) -> Env:
    """A shape that is the same for every member is made once."""
    made, pending = dict(env), [test]
    while pending:
        term = pending.pop()
        if term.type == SHAPE and all(variable in env for variable in term.variables()):
            made[term] = code.let(expression(cx, term, env))
        elif not term.binds:
            pending += term.args
    return made


@registry.membership(ops.WHERE)
def among_where(cx: Context, group: Term, env: Env, thing: X) -> X:
    return all_of([holds(cx, group.args[0], env, thing), expression(cx, group.args[1], bound(group, env, thing))])


@registry.lazy_members(ops.WHILE)
def so_long_as(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    source, test = group.args
    if source.op in _ONE_LOOP:
        for member in members(cx, code, source, env, distinct):
            code.break_if(~expression(cx, test, bound(group, env, member)))
            yield member
        return
    going = code.variable(1)
    for member in members(cx, code, source, env, distinct):
        code.assign(going, all_of([going, expression(cx, test, bound(group, env, member))]))
        yield from (member for _ in code.when(going))


@registry.lazy_members(ops.GIVING)
def giving(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    source, body = group.args
    for member in members(cx, code, source, env, distinct and not of_things(group)):
        if body.type.item:
            yield from members(cx, code, body, bound(group, env, member), distinct)
        else:
            yield from _as_member(cx, code, group, expression(cx, body, bound(group, env, member)))


# Combined


@registry.lazy_members(ops.JOINED)
def joined(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    for part in group.args:
        yield from members(cx, code, part, env, distinct)


@registry.membership(ops.JOINED)
def among_joined(cx: Context, group: Term, env: Env, thing: X) -> X:
    return any_of(holds(cx, part, env, thing) for part in group.args)


@registry.lazy_members(ops.IF)
def either(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    for first in code.either(expression(cx, group.args[0], env)):
        yield from members(cx, code, group.args[1 if first else 2], env, distinct)


@registry.membership(ops.IF)
def among_either(cx: Context, group: Term, env: Env, thing: X) -> X:
    test = expression(cx, group.args[0], env)
    if test.known is not None:
        return holds(cx, group.args[1 if test.known else 2], env, thing)
    return pick(test, *(holds(cx, part, env, thing) for part in group.args[1:]))


# Ordered


@registry.lazy_members(ops.SORTED)
def in_order(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    most, site = room(cx, group), cx.site("fault", group.origin)
    found, keys = cx.scratch(most + 1), cx.scratch(most + 1)
    code.assign(cell(found), 0)
    for member in members(cx, code, group.args[0], env):
        key = expression(cx, group.args[1], bound(group, env, member))
        code.do(cx.kernel("sums", "insert_by_key", found, keys, member, key, most, site))
    return listed(cx, code, group, found)


@registry.lazy_members(ops.WEIGHTED)
def weighted(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    for member in members(cx, code, group.args[0], env, distinct):
        yield from (member for _ in code.count(0, expression(cx, group.args[1], bound(group, env, member))))


@registry.lazy_members(ops.FIRST_FEW)
def first_few(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    left = code.variable(expression(cx, group.args[1], env))
    for member in members(cx, code, group.args[0], env):
        for _ in code.when(left > 0):
            code.assign(left, left - 1)
            yield member


@registry.lazy_members(ops.LAST_FEW)
def last_few(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    found = code.let(listing(cx, group.args[0], env))
    end = code.let(found + cell(found) + 1)
    start = code.let(greatest(end - greatest(expression(cx, group.args[1], env), 0), found + 1))
    return (cx.typed(member, group.type.member, present=True) for member in code.cells(start, end))
