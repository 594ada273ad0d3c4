"""Compiles any expression, by way of the registry: as a value, as a loop over its members, or as a test for one.

A group is a loop that is fused with whatever consumes it, so that few lists are ever built.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from hulldown.compiler.ir.code import Code, X, all_of, cell, greatest, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env, remembered
from hulldown.language import ops
from hulldown.language.model import REPEATING, YES, Clause, Origin, Term, Value, Variable, joined, negation, without
from hulldown.language.types import AMOUNTS, NUMBER, THINGS, TRUTH, UNIT

COMPARISONS: dict[ops.Op, Callable[[X, X], X]] = {
    ops.EQUAL: X.equals,
    ops.AT_LEAST: operator.ge,
    ops.AT_MOST: operator.le,
    ops.MORE_THAN: operator.gt,
    ops.LESS_THAN: operator.lt,
}
_FOLDED = {ops.CONST, ops.OPTION, ops.NOT, ops.AND, ops.OR, ops.COLUMNS, ops.ROWS, *COMPARISONS}
_SHORT_LOOP = 50
_MANY_UNITS = 160
_LONGEST_RUN = 1000


def expression(cx: Context, term: Term, env: Env) -> X:
    """Its value. That of a group is the address of a list."""
    if term.op is ops.VAR:
        return env[term.data]
    if term in env:
        return env[term]
    if term.type.item:
        return listing(cx, term, env)
    if lazy := registry.lazy_value.get(term.op):
        return lazy(cx, term, env)
    return registry.value[term.op](cx, term, *operands(cx, term, env))


def operands(cx: Context, term: Term, env: Env) -> list[X]:
    return [expression(cx, argument, env) for argument in term.args]


def held_operands(cx: Context, code: Code, term: Term, env: Env) -> list[X]:
    """Each worked out once, here."""
    return [code.let(expression(cx, argument, env)) for argument in term.args]


def passes(cx: Context, tests: Iterable[Term], env: Env) -> X:
    return all_of(expression(cx, test, env) for test in tests)


def bound(term: Term, env: Env, member: X) -> Env:
    """`env`, with the variable that a term introduces."""
    assert term.binds
    return {**env, term.binds: member}


def live(cx: Context, clauses: Sequence[Clause]) -> list[Clause]:
    """Those that the options and the board do not rule out."""
    return [clause for clause in clauses if not any(_never(cx, test) for test in clause.context)]


@remembered
def _never(cx: Context, test: Term) -> bool:
    if test.op is ops.AND:
        return any(_never(cx, part) for part in test.args)
    return all(term.op in _FOLDED for term in test.walk()) and expression(cx, test, {}).known == 0


# Groups


def members(cx: Context, code: Code, group: Term, env: Env, distinct: bool = True) -> Iterator[X]:
    """Yields inside the loop, perhaps more than once. Unless `distinct`, a thing may come round twice."""
    group, env = opened(cx, group, env, code)
    if distinct and _may_repeat(group):
        code.assign(cell(seen := cx.scratch(room(cx, group) + 1)), 0)
        limit = room(cx, group), cx.site("fault", _origin_in(group))
        for member in members(cx, code, group, env, distinct=False):
            yield from (member for _ in code.when(cx.kernel("sums", "admit", seen, member, *limit)))
    elif lazy := registry.lazy_members.get(group.op):
        yield from lazy(cx, code, group, env, distinct)
    else:
        values = held_operands(cx, code, group, env)
        _pay_for(cx, code, group, values)
        for member in registry.members[group.op](cx, code, *values):
            yield member if group.type.member in AMOUNTS else cx.typed(member, group.type.member, present=True)


def holds(cx: Context, group: Term, env: Env, thing: X) -> X:
    """Whether `thing` is a member, found without a loop where that is possible."""
    group, env = opened(cx, group, env)
    if test := registry.membership.get(group.op):
        return test(cx, group, env, thing)

    def write(code: Code, env: Env, thing: X) -> None:
        for member in members(cx, code, group, env, distinct=False):
            code.give_if(member.equals(thing), 1)
        code.give(0)

    return cx.helper("has", [group], env, write, thing).within(0, 1)


def listing(cx: Context, group: Term, env: Env, address: X | None = None) -> X:
    """Write a group's members as a list, in scratch space unless there is an `address`, and give its address."""

    def write(code: Code, env: Env, address: X) -> None:
        code.assign(cell(address), 0)
        site = cx.site("fault", _origin_in(group))
        for member in members(cx, code, group, env):
            code.do(cx.kernel("sums", "append", address, member, room(cx, group), site))
        code.give(address)

    return cx.helper("list", [group], env, write, cx.scratch(room(cx, group) + 1) if address is None else address)


def listed(cx: Context, code: Code, group: Term, address: X) -> Iterator[X]:
    """The members of a group that has been written as a list."""
    return (cx.typed(member, group.type.member, present=True) for member in code.listed(address))


def if_present(code: Code, thing: X) -> Iterator[X]:
    thing = code.let(thing)
    return (thing for _ in code.when(thing.something))


def room(cx: Context, group: Term) -> int:
    """The most members that a list of this group is given."""
    if length := fixed_run(cx, group):
        return min(length, _LONGEST_RUN)
    if of_things(group) and group.op is not ops.WEIGHTED:
        return cx.layout.room(group.type.member)
    return max(cx.layout.room(NUMBER), len(group.args))


def fixed_run(cx: Context, group: Term) -> int | None:
    """For a run of numbers whose ends are known, its length, or 1 if it is empty."""
    if group.op is not ops.NUMBERS or any(end.op not in (ops.CONST, ops.OPTION) for end in group.args):
        return None
    first, last = map(cx.layout.figure, group.args)
    return max(last - first + 1, 1)


def of_things(group: Term) -> bool:
    """Whether a group's members are things, each of which it holds once."""
    return group.type.member in THINGS or bool(group.type.member.words)


def _may_repeat(group: Term) -> bool:
    """Whether its loop may come to one thing twice, and should not."""
    if group.data is REPEATING:
        return False
    if group.op is ops.LIST:
        constants = {member.data for member in group.args if member.op is ops.CONST}
        return of_things(group) and len(group.args) not in (1, len(constants))
    return group.op is ops.GIVING and of_things(group)


def _pay_for(cx: Context, code: Code, group: Term, values: list[X]) -> None:
    """Long loops burn fuel, so that no nest of them can hang a game."""
    if group.op is ops.NUMBERS:
        size = greatest(values[1] - values[0] + 1, 0)
    elif group.op is ops.SPACED:
        size = greatest(values[0], 0)
    elif group.op in (ops.PLACES, ops.EDGES, ops.AREA) or group.type.member == UNIT:
        size = x(room(cx, group))
    else:
        return
    if size.high > (_MANY_UNITS if group.type.member == UNIT else _SHORT_LOOP):
        cx.burn(code, size, _origin_in(group))


def _origin_in(group: Term) -> Origin:
    return next((term.origin for term in group.walk() if term.origin.rule), group.origin)


# Groups that have a name


def is_named(term: Term) -> bool:
    """Whether it is the use of a value that the rules define."""
    return term.op is ops.VALUE and term.data.noun != "function"


def opened(cx: Context, group: Term, env: Env, code: Code | None = None) -> tuple[Term, Env]:
    """A group with any name that it goes by replaced by what that stands for."""
    while is_named(group):
        arguments = operands(cx, group, env) if code is None else held_operands(cx, code, group, env)
        env = dict(zip(group.data.parameters, arguments, strict=True))
        group = definition(cx, group.data)
    return group, env


@remembered
def definition(cx: Context, value: Value) -> Term:
    """What a named group stands for, with the rules that set it, add to it and take from it."""
    group, kind = value.base, value.type
    for clause in sorted(live(cx, value.clauses), key=lambda clause: clause.verb != "set"):
        applies = Term(ops.AND, TRUTH, (*clause.context, Term(ops.FIRES, TRUTH, (YES,), clause.rule)))
        member = Variable("it", kind.member)
        body = clause.body
        if value in cx.layout.kits and body.op is ops.LIST:
            body = replace(body, data=REPEATING)
        if clause.verb == "set":
            group = Term(ops.IF, kind, (applies, body, group))
        elif value in cx.layout.kits:
            some = Term(ops.WHERE, kind, (body, applies), binds=member)
            group = Term(ops.JOINED, kind, (group, some)) if clause.verb == "add" else without(group, some, singly=True)
        elif kind.member in AMOUNTS:
            numbers = Term(ops.WHERE, kind, (clause.body, applies), binds=member)
            group = (joined if clause.verb == "add" else without)(group, numbers)
        elif clause.verb == "add":
            new = Term(ops.AND, TRUTH, (applies, negation(Term(ops.IN, TRUTH, (member.term, group)))))
            group = Term(ops.JOINED, kind, (group, Term(ops.WHERE, kind, (clause.body, new), binds=member)))
        else:
            barred = Term(ops.AND, TRUTH, (Term(ops.IN, TRUTH, (member.term, clause.body)), applies))
            group = Term(ops.WHERE, kind, (group, negation(barred)), binds=member)
    return group
