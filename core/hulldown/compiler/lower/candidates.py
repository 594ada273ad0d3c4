"""The groups that can be counted and indexed without a loop, so that a member can be drawn at random."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from hulldown.compiler.ir.code import X, all_of, cell, greatest, x
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions.grid import read, ring_size, step
from hulldown.compiler.lower.expressions.sides import other_of_two
from hulldown.compiler.lower.expressions.summaries import nth, tally
from hulldown.compiler.lower.state import roster
from hulldown.compiler.lower.terms import bound, definition, expression, is_named, opened, operands
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import PLACE


class Candidates(NamedTuple):
    """Some may be nothing, or fail `test`."""

    size: X
    at: Callable[[X], X]
    test: Callable[[X], X] = lambda member: x(1)


def can_index(cx: Context, group: Term) -> bool:
    if cx.layout.table and group.type.member == PLACE:
        return True
    if is_named(group):
        return can_index(cx, definition(cx, group.data))
    if group.op is ops.WHERE:
        return can_index(cx, group.args[0])
    if group.op is ops.DIRECTIONS:
        return not cx.layout.table
    if group.op is ops.SIDE_ENEMIES:
        return cx.layout.duel
    return group.op in (ops.PLACES, ops.NUMBERS, ops.RING, ops.NEIGHBOURS, ops.SIDE_UNITS)


def candidates(cx: Context, group: Term, env: Env) -> Candidates:
    """For a group that passes `can_index`."""
    group, env = opened(cx, group, env)
    if group.op is ops.WHERE:
        source = candidates(cx, group.args[0], env)

        def test(member: X) -> X:
            return all_of([source.test(member), expression(cx, group.args[1], bound(group, env, member))])

        return Candidates(source.size, source.at, test)
    if cx.layout.table and group.type.member == PLACE:
        # A point that is suggested twice is drawn twice as often: finding repeats would cost more than the draw.
        size = cx.helper("candidates", [group], env, lambda code, env: code.give(tally(cx, code, group, env, False)))
        return Candidates(size, lambda index: nth(cx, group, env, index + 1, distinct=False))
    values = operands(cx, group, env)
    match group.op:
        case ops.NUMBERS:
            return Candidates(greatest(values[1] - values[0] + 1, 0), lambda index: values[0] + index)
        case ops.RING:
            key = read(cx, "key", values[0])
            return Candidates(
                ring_size(cx, values[1]),
                lambda index: read(cx, "place_at", key + read(cx, "ring", index)),
                lambda member: values[0].something,
            )
        case ops.NEIGHBOURS:
            return Candidates(x(len(cx.grid.directions)), lambda index: step(cx, values[0], index + 1))
        case ops.SIDE_UNITS | ops.SIDE_ENEMIES:
            units = roster(cx, values[0] if group.op is ops.SIDE_UNITS else other_of_two(cx, values[0]))
            return Candidates(cell(units), lambda index: cell(units + 1 + index))
    return Candidates(x(cx.layout.population(group.type.member)), lambda index: index + 1)
