"""Compiles any block of statements, by way of the registry, with what must be done before and after each."""

from __future__ import annotations

from dataclasses import replace

from hulldown.compiler.ir.code import Code, X, cell
from hulldown.compiler.ir.routine import Use
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.compiler.lower.state import has_status, mark_fired
from hulldown.compiler.lower.terms import expression, held_operands, listing, room
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.effects import Resource
from hulldown.language.model import Clause, Procedure, Rule, Term, Variable
from hulldown.language.ops import Aspect
from hulldown.language.types import SIDE

# These may do nothing at all, so they do not by themselves show that their rule has fired.
_MAYBE_NOTHING = {ops.BLOCK, ops.LET, ops.BRANCH, ops.EACH, ops.REPEAT, ops.LOOP, ops.TOGETHER, ops.JOINTLY}
_MAYBE_NOTHING |= {ops.SET_TRACK, ops.CHOOSE, ops.NARRATION}
# The operands that may be the side at which a statement is aimed.
_AIMED = {
    **dict.fromkeys((ops.SET_SIDE, ops.SET_FIRST_SIDE, ops.ACT, ops.CHOOSE, ops.WIN, ops.LOSE), slice(1)),
    **dict.fromkeys((ops.CREATE, ops.MUSTER, ops.SET_TRACK, ops.MOVE_CARD), slice(1, 2)),
    ops.PUT: slice(2),
}


@registry.statement(ops.BLOCK)
def block(cx: Context, scope: BlockScope, term: Term) -> None:
    routine, scope = scope.routine, replace(scope, env=dict(scope.env))
    for _ in routine.scope():
        if term.args and all(statement.op is ops.NARRATION for statement in term.args):
            count_as_fired(routine, scope.reacting)
        for statement in term.args:
            if statement.op not in _MAYBE_NOTHING:
                count_as_fired(routine, scope.reacting)
            if cx.traced and cx.layout.sides < len(cx.ruleset.sides):
                _tell_of_absence(cx, scope, statement)
            registry.statement[statement.op](cx, scope, statement)
            if scope.actor is not None and Aspect.REMOVAL in cx.effects.does(statement):
                routine.leave_if(has_status(cx, scope.actor, memory.REMOVED))
            elif not scope.reacting and interruptible(cx, statement):
                routine.leave_if(cell(cx.layout.actor) < 0)


def _tell_of_absence(cx: Context, scope: BlockScope, term: Term) -> None:
    """Note a statement that is aimed at a side that is not playing. Only for units need the side not be named."""
    for part in term.args[_AIMED.get(term.op, slice(0))]:
        if part.type == SIDE and part.op is ops.CONST and part.data and not cx.layout.side_in_play(part.data):
            cx.report(scope.routine, "absent", term.origin, cx.ruleset.sides[part.data - 1].name)
        elif part.type == SIDE and term.op in (ops.SET_SIDE, ops.CREATE, ops.MUSTER):
            for _ in scope.routine.when(~expression(cx, part, scope.env).something):
                cx.report(scope.routine, "absent", term.origin)


def arguments(cx: Context, scope: BlockScope, term: Term) -> list[X]:
    """A statement's operands, each worked out once."""
    return held_operands(cx, scope.routine, term, scope.env)


def keep(cx: Context, scope: BlockScope, term: Term, use: Use, variable: Variable | None = None) -> X:
    """Work a term out into the routine's frame, where it outlasts a pause."""
    name, kind = (variable.name, variable.type) if variable else ("", term.type)
    if kind.item:
        address = scope.routine.list_of(name, kind, room(cx, term), use)
        scope.routine.do(listing(cx, term, scope.env, address))
        return address
    value = expression(cx, term, scope.env)
    return scope.routine.keep(name, kind, value, use).within(value.low, value.high)


def count_as_fired(code: Code, reacting: Rule | None) -> None:
    """A rule fires when it does something, and a victory only when it decides something."""
    if reacting and reacting.noun != "victory":
        mark_fired(code, reacting)


def pauses(cx: Context, term: Term) -> bool:
    return Aspect.PAUSE in cx.effects.does(term)


def interruptible(cx: Context, term: Term) -> bool:
    """Whether some rule may remove the acting unit while it runs."""
    return bool(cx.layout.actor) and not _with_removals(cx).isdisjoint(cx.effects.runs(term))


@remembered
def _with_removals(cx: Context) -> set[Procedure]:
    return {host for host, clause in cx.ruleset.triggers() if removes(cx, clause)}


def removes(cx: Context, clause: Clause) -> bool:
    return Aspect.REMOVAL in cx.effects.does(clause.body)


def unwind(scope: BlockScope, effects: set[Resource]) -> None:
    """After something that may have cancelled a procedure under way, leave if it has."""
    if any(isinstance(effect, Procedure) for effect in effects):
        scope.routine.leave_if(cell(memory.CANCEL))
