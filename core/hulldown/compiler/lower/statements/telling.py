"""Compiles the sentences of the battle report. Only a `Game` asks for them: bots and odds never pay."""

from __future__ import annotations

from hulldown.compiler.ir.code import cell, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.terms import expression, members
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import NUMBER


@registry.statement(ops.NARRATION)
def narration(cx: Context, scope: BlockScope, term: Term) -> None:
    """Its notes are fenced off, so that the values which it reads are not logged as workings."""
    for _ in scope.routine.when(cell(memory.TELLING, "WATCH") if cx.traced else x(0)):
        cx.report(scope.routine, "narrating", term.origin)
        _narrate(cx, scope, term.data)
        cx.report(scope.routine, "narrated", term.origin)


def _narrate(cx: Context, scope: BlockScope, term: Term) -> None:
    """It keeps nothing in the frame, which must be the same as in the program that tells nothing."""
    code = scope.routine
    if term.op is ops.BRANCH:
        for holds in code.either(expression(cx, term.args[0], scope.env)):
            _narrate(cx, scope, term.args[1 if holds else 2])
    elif term.op is ops.EACH:
        for member in members(cx, code, term.args[0], scope.env):
            _narrate(cx, scope.binding(term.binds, member), term.args[1])
    elif term.op is ops.BLOCK:
        for statement in term.args:
            _narrate(cx, scope, statement)
    else:
        tell(cx, scope, term)


@registry.statement(ops.TELL)
def tell(cx: Context, scope: BlockScope, term: Term) -> None:
    code = scope.routine
    for number, gap in enumerate(term.args):
        for value in members(cx, code, gap, scope.env) if gap.type.item else [expression(cx, gap, scope.env)]:
            cx.report(code, "gap", term.origin, number, (gap.type.item or gap.type, value))
    cx.report(code, "tell", term.origin, term.data, (NUMBER, x(len(term.args))))
