"""Paths, as breadth-first searches with the rules for each step written into them."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, cell, least
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions.grid import by_vector, neighbours, step
from hulldown.compiler.lower.terms import bound, expression, holds, listed, opened
from hulldown.kernel.memory import STAMP
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import PLACE

_ALLOWED, _ENDS_THE_MOVE = range(2)  # what can be asked of a step


@registry.lazy_members(ops.PATH)
def reach(cx: Context, code: Code, path: Term, env: Env, distinct: bool) -> Iterator[X]:
    def write(code: Code, env: Env, found: X) -> None:
        count = code.variable(0)
        for place in _search(cx, code, path, env, *_ends(cx, code, path, env)):
            code.assign(count, count + 1)
            code.assign(cell(found + count), place)
        code.assign(cell(found), count)
        code.give(found)

    return listed(cx, code, path, cx.helper("reach", [path], env, write, cx.scratch(cx.grid.size + 1)))


@registry.membership(ops.PATH)
def reaches(cx: Context, path: Term, env: Env, goal: X) -> X:
    def write(code: Code, env: Env, goal: X) -> None:
        start, steps = _ends(cx, code, path, env)
        code.give_if(goal.equals(start), 0)
        code.give_if(by_vector(cx, "distance", start, goal) > steps, 0)
        # The straight way is usually open, and if it is not, it makes the best explanation.
        here = code.variable(start)
        for _ in code.count(0, steps):
            there = code.let(step(cx, here, by_vector(cx, "direction", here, goal)))
            code.break_if(~all_of([there.something, _ask(cx, path, _ALLOWED, env, here, there)]))
            code.give_if(there.equals(goal), 1)
            code.break_if(_ask(cx, path, _ENDS_THE_MOVE, env, here, there))
            code.assign(here, there)
        for place in _search(cx, code, path, env, start, steps, goal):
            code.give_if(place.equals(goal), 1)
        code.give(0)

    return cx.helper("reaches", [path], env, write, goal)


@registry.lazy_members(ops.ROUTE)
def shortest_route(cx: Context, code: Code, route: Term, env: Env, distinct: bool) -> Iterator[X]:
    """The places that a shortest way to a goal enters, in order. There are none if it is out of reach."""

    def write(code: Code, env: Env, found: X) -> None:
        goal = code.let(expression(cx, route.args[1], env))
        code.assign(cell(found), 0)
        code.give_if(~holds(cx, route.args[0], env, goal), found)
        _trace(cx, code, route.args[0], env, goal, found)
        # No path leads there, so it is reached in one bound.
        code.assign(cell(found), 1)
        code.assign(cell(found + 1), goal)
        code.give(found)

    return listed(cx, code, route, cx.helper("route", [route], env, write, cx.scratch(cx.grid.size + 1)))


def _trace(cx: Context, code: Code, group: Term, env: Env, goal: X, found: X) -> None:
    """Return the route by the first of a group's paths that leads to the goal."""
    group, env = opened(cx, group, env, code)
    if group.op is ops.IF:
        for first in code.either(expression(cx, group.args[0], env)):
            _trace(cx, code, group.args[1 if first else 2], env, goal, found)
    elif group.op is ops.JOINED:
        for part in group.args:
            _trace(cx, code, part, env, goal, found)
    elif group.op is ops.WHERE:
        _trace(cx, code, group.args[0], env, goal, found)
    elif group.op is ops.PATH:
        (start, steps), trail = _ends(cx, code, group, env), cx.scratch(cx.grid.size + 1)
        for place in _search(cx, code, group, env, start, steps, goal, trail):
            for _ in code.when(place.equals(goal)):
                length, back = code.variable(0), code.variable(goal)
                for _ in code.repeat_while(back.differs(start)):
                    code.assign(length, length + 1)
                    code.assign(back, cell(trail + back))
                code.assign(cell(found), length)
                code.assign(back, goal)
                for index in code.count(0, length):
                    code.assign(cell(found + length - index), back)
                    code.assign(back, cell(trail + back))
                code.give(found)


def _ends(cx: Context, code: Code, path: Term, env: Env) -> tuple[X, X]:
    start, steps = (expression(cx, argument, env) for argument in path.args[:2])
    return code.let(start), code.let(least(steps, cx.grid.size))


@registry.part(ops.STEP_TO)
def _ask(cx: Context, path: Term, question: int, env: Env, here: X, there: X) -> X:
    rules = path.args[2]
    here, there = (cx.typed(place, PLACE, present=True) for place in (here, there))
    return expression(cx, rules.args[question], bound(rules, bound(path, env, here), there))


def _search(
    cx: Context, code: Code, path: Term, env: Env, start: X, steps: X, goal: X | None = None, trail: X | None = None
) -> Iterator[X]:
    """Each place once. One that ended a move may still be passed through, if it is entered another way.

    At `trail`, each place is given the one that it was entered from.
    """
    marks, queue = cx.scratch(cx.grid.size + 1), cx.scratch(cx.grid.size + 1)
    reached = code.let(cell(STAMP, "WATCH") + 1)
    queued = code.let(reached + 1)
    code.assign(cell(STAMP, "WATCH"), queued)
    code.assign(cell(marks + start), queued)
    code.assign(cell(queue), start)
    head, tail, left = code.variable(0), code.variable(1), code.variable(steps)
    for _ in code.repeat_while(all_of([left > 0, head < tail])):
        code.assign(left, left - 1)
        ring = code.variable(head)
        code.assign(head, tail)
        for index in code.count(ring, head):
            here = code.let(cell(queue + index))
            for there in neighbours(cx, code, here):
                tests = [cell(marks + there) < queued]
                if goal is not None:
                    tests.append(by_vector(cx, "distance", there, goal) <= left)
                for _ in code.when(all_of([*tests, _ask(cx, path, _ALLOWED, env, here, there)])):
                    if trail is not None:
                        code.assign(cell(trail + there), here)
                    for _ in code.when(cell(marks + there) < reached):
                        code.assign(cell(marks + there), reached)
                        yield there
                    for _ in code.when(all_of([left, ~_ask(cx, path, _ENDS_THE_MOVE, env, here, there)])):
                        code.assign(cell(marks + there), queued)
                        code.assign(cell(queue + tail), there)
                        code.assign(tail, tail + 1)
