"""The statements that run a procedure, or leave one."""

from __future__ import annotations

from dataclasses import replace

from hulldown.compiler.ir.code import cell
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.statements.blocks import arguments, pauses, unwind
from hulldown.compiler.lower.statements.procedures import perform, perform_as_usual
from hulldown.compiler.lower.terms import passes
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Procedure, Term
from hulldown.language.types import NUMBER, SIDE


@registry.statement(ops.CALL)
def call(cx: Context, scope: BlockScope, term: Term) -> None:
    """An action that is not legal is passed over."""
    callee: Procedure = term.data
    if callee.removed:
        return
    inner = replace(scope, env=dict(zip(callee.parameters, arguments(cx, scope, term), strict=True)))
    if callee.noun == "action":
        side = cell(inner.env[callee.actor] + cx.layout.side) if callee.actor else cell(memory.ACTING)
        inner.env[callee.inherited[0]] = cx.typed(scope.routine.let(side), SIDE)
    legal = passes(cx, [*callee.memberships, *callee.conditions()], inner.env)
    for _ in scope.routine.provided(legal, pauses(cx, term)):
        perform(cx, inner, callee)
        unwind(scope, cx.effects.of(callee))


@registry.statement(ops.ROLL)
def roll(cx: Context, scope: BlockScope, term: Term) -> None:
    routine, env = scope.routine, scope.env
    for result in term.data.results:
        if result.type.item:
            env[result] = routine.list_of(result.name, result.type, cx.layout.population(NUMBER))
            routine.assign(cell(env[result]), 0)
        else:
            env[result] = cx.typed(routine.keep(result.name, result.type, 0), result.type)
    perform(cx, scope, term.data)
    unwind(scope, cx.effects.of(term.data))


@registry.statement(ops.AS_USUAL)
def as_usual(cx: Context, scope: BlockScope, term: Term) -> None:
    procedure, clause = term.data
    firing = cell(cx.layout.firing[clause])
    scope.routine.assign(firing, 0)
    perform_as_usual(cx, scope, procedure, procedure.hung("instead of").index(clause))
    scope.routine.assign(firing, 1)
    unwind(scope, cx.effects.of(procedure))


@registry.statement(ops.STOP)
def stop(cx: Context, scope: BlockScope, term: Term) -> None:
    scope.routine.leave()


@registry.statement(ops.CANCEL)
def cancel(cx: Context, scope: BlockScope, term: Term) -> None:
    routine = scope.routine
    for _ in routine.when(cell(cx.layout.running[term.data])):
        routine.assign(cell(memory.CANCEL), cx.layout.number_of(term.data))
        cx.report(routine, "cancel", term.origin, term.data)
        routine.leave()
