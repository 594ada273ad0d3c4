"""Variables, branches and loops."""

from __future__ import annotations

from dataclasses import replace

from hulldown.compiler.ir.code import all_of, any_of, cell, least
from hulldown.compiler.ir.routine import Use
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.sides import is_passed_over
from hulldown.compiler.lower.statements.blocks import block, keep, pauses
from hulldown.compiler.lower.statements.victory import sides_can_leave, weighing
from hulldown.compiler.lower.statements.waiting import waited_for
from hulldown.compiler.lower.terms import expression, listing, members
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.check.statements import AT_ONCE
from hulldown.language.editions import FIRST
from hulldown.language.model import Term, Value, walk
from hulldown.language.ops import Aspect
from hulldown.language.types import NUMBER

_CALLS = {ops.CALL, ops.ROLL, ops.CHOOSE, ops.ACT, ops.AS_USUAL, ops.SECRETLY, ops.TOGETHER}


@registry.statement(ops.LET)
def let(cx: Context, scope: BlockScope, term: Term) -> None:
    assert term.binds
    scope.env[term.binds] = keep(cx, scope, term.args[0], Use.VARIABLE, term.binds)


@registry.statement(ops.SET_VAR)
def set_result(cx: Context, scope: BlockScope, term: Term) -> None:
    """Only what a roll gave can be changed."""
    routine, result = scope.routine, scope.env[term.data]
    if term.data.type.item:
        dice = routine.let(listing(cx, term.args[0], scope.env))
        routine.assign(cell(result), 0)
        for die in routine.cells(dice + 1, dice + 1 + least(cell(dice), cx.layout.most_dice)):
            routine.do(cx.kernel("sums", "add_die", result, die))
    else:
        routine.assign(result, expression(cx, term.args[0], scope.env))
        cx.report(routine, "result", term.origin, term.data, (term.data.type, result))


@registry.statement(ops.BRANCH)
def branch(cx: Context, scope: BlockScope, term: Term) -> None:
    condition, then, otherwise = term.args
    test = expression(cx, condition, scope.env)
    if otherwise.args:
        for holds in scope.routine.branch(test, pauses(cx, term)):
            block(cx, scope, then if holds else otherwise)
    else:
        for _ in scope.routine.provided(test, pauses(cx, term)):
            block(cx, scope, then)


# Loops


@registry.statement(ops.EACH)
def for_each(cx: Context, scope: BlockScope, term: Term) -> None:
    """No member wins by being listed first, unless the group is put in order or play pauses between them."""
    effects = cx.effects.does(term)
    may_end_at_once = Aspect.ENDING in effects and Aspect.PAUSE not in effects
    if may_end_at_once and cx.ruleset.edition > FIRST and not _in_order(cx, term):
        for _ in weighing(cx, scope):
            _go_through(cx, scope, term)
    else:
        _go_through(cx, scope, term)


def _in_order(cx: Context, loop: Term) -> bool:
    group = loop.args[0]
    roots = [group, *(value.base for value in cx.effects.reads(group) if isinstance(value, Value))]
    return loop.data != AT_ONCE and any(part.op is ops.SORTED for part in walk(roots))


def _go_through(cx: Context, scope: BlockScope, loop: Term) -> None:
    """It goes through the group as that stood at the start."""
    routine, (group, body), variable = scope.routine, loop.args, loop.binds
    assert variable
    if loop.data == AT_ONCE:
        scope = replace(scope, actor=None)  # it goes on to its end, even if it removes the acting unit
    calls = any(inner.op in _CALLS for inner in body.walk())
    if not calls and not cx.effects.does(body) & cx.effects.reads(group):
        for member in members(cx, routine, group, scope.env):
            block(cx, scope.binding(variable, member), body)
        return
    for _ in routine.scope():
        listed = keep(cx, scope, group, Use.LOOP_GROUP)
        done = routine.keep("", NUMBER, 0, Use.LOOP_DONE)
        for _ in routine.loop(done < cell(listed), pauses(cx, body), loop):
            routine.assign(done, done + 1)
            member = routine.keep(variable.name, variable.type, cell(listed + done))
            block(cx, scope.binding(variable, cx.typed(member, variable.type, present=True)), body)


@registry.statement(ops.REPEAT)
def repeat(cx: Context, scope: BlockScope, term: Term) -> None:
    routine = scope.routine
    for _ in routine.scope():
        left = routine.keep("", NUMBER, expression(cx, term.args[0], scope.env), Use.REPEATS_LEFT)
        for _ in routine.loop(left > 0, pauses(cx, term), term):
            routine.assign(left, left - 1)
            _go_round(cx, scope, term)


@registry.statement(ops.LOOP)
def repeat_while(cx: Context, scope: BlockScope, term: Term) -> None:
    test = expression(cx, term.args[0], scope.env)
    if sides_can_leave(cx) and (sides := waited_for(term, cx.effects, scope.own_side)):
        test = all_of([any_of(~is_passed_over(cx, expression(cx, side, scope.env)) for side in sides), test])
    for _ in scope.routine.loop(test, pauses(cx, term), term):
        _go_round(cx, scope, term)


def _go_round(cx: Context, scope: BlockScope, loop: Term) -> None:
    cx.burn(scope.routine, memory.LOOP_FUEL, loop.origin)
    block(cx, scope, loop.args[1])
