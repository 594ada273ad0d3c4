"""`secretly`, in which each side plays on its own copy of the state."""

from __future__ import annotations

from hulldown.compiler.ir.code import cell, x
from hulldown.compiler.ir.routine import Use
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.statements.blocks import block
from hulldown.compiler.lower.statements.routines import hold, routine_for, variables_used
from hulldown.compiler.lower.statements.tracks import keep_within_bounds
from hulldown.compiler.lower.statements.victory import settle
from hulldown.compiler.lower.terms import members
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Term, Variable


@registry.statement(ops.SECRETLY)
def secretly(cx: Context, scope: BlockScope, term: Term) -> None:
    """`resume` makes the copies. Each of them, and then the game itself, goes on from the same pause."""
    routine = scope.routine
    settle(cx, routine)
    for side in members(cx, routine, term.args[0], scope.env, distinct=False):
        for _ in routine.when(side <= cx.layout.sides if cx.ruleset.unplayed else x(1)):
            routine.assign(cell(memory.FORK), cell(memory.FORK) | x(1) << side)
    for _ in routine.provided(cell(memory.FORK), pausing=True):
        for _ in routine.pause_if(x(1), "secretly", term.origin):
            routine.assign(cell(memory.FRAME), routine.frame)
        for _ in routine.provided(cell(memory.PRIVATE), pausing=True):
            _run_own_part(cx, scope, term)
            routine.assign(cell(memory.SEALED), 1)
            routine.assign(cell(memory.FRAME), 0)
            routine.give(1)
        for track in cx.layout.totals:
            keep_within_bounds(cx, routine, track)
        cx.report(routine, "reveal", term.origin)


def _run_own_part(cx: Context, scope: BlockScope, term: Term) -> None:
    side, body = term.binds, term.args[1]
    assert side
    used = variables_used(cx, [body])
    passed = [variable for variable in scope.env if isinstance(variable, Variable) and variable in used]

    def write(inner: BlockScope) -> None:
        hold(inner.routine, memory.ACTING, Use.OUTER_SIDE, side.name, inner.env[side])
        block(cx, inner, body)

    callee = routine_for(cx, term, f"secretly in {scope.routine.title}", term.origin, [*passed, side], write)
    scope.routine.run(callee, [*(scope.env[v] for v in passed), cell(memory.PRIVATE)], pausing=True, ending=True)
