"""Winning and losing, by statements and by the victories that are always watched."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hulldown.compiler.ir.code import Code, all_of, any_of, call, cell, x
from hulldown.compiler.ir.routine import Routine
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.compiler.lower.state import mark_fired
from hulldown.compiler.lower.statements.blocks import arguments, block
from hulldown.compiler.lower.terms import members
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.editions import FIRST
from hulldown.language.model import NOWHERE, Term
from hulldown.language.types import SIDE, SIDES

# The routine of `kernel.turns`, and the note.
_VERDICTS: dict[ops.Op, tuple[str, str]] = {
    ops.WIN: ("declare_win", "win"),
    ops.LOSE: ("declare_loss", "lose"),
    ops.DRAW: ("declare_draw", "draw"),
}


@registry.statement(*_VERDICTS)
def verdict(cx: Context, scope: BlockScope, term: Term) -> None:
    routine, sides, (declare, note) = scope.routine, arguments(cx, scope, term), _VERDICTS[term.op]
    routine.do(cx.kernel("turns", declare, *sides, cx.layout.endings.index(term.origin.rule) + 1))
    if rule := next((rule for rule in cx.ruleset.rules if rule.name == term.origin.rule), None):
        mark_fired(routine, rule)
    cx.report(routine, note, term.origin, None, *((SIDE, side) for side in sides))
    _conclude(cx, scope)


def _conclude(cx: Context, scope: BlockScope) -> None:
    if not scope.judging:
        scope.routine.give_if(cx.kernel("turns", "conclude"), 1)


@registry.statement(ops.JUDGE)
def judge(cx: Context, scope: BlockScope, term: Term) -> None:
    """A victory, for each side that was still in the game when judging began."""
    routine = scope.routine
    beaten = routine.let(cell(memory.BEATEN)) if cx.layout.sides > 2 else x(0)
    for side in members(cx, routine, Term(ops.SIDES, SIDES), scope.env):
        for _ in routine.when(~(beaten >> side & 1) if beaten.known is None else x(1)):
            block(cx, replace(scope.binding(term.binds, side), judging=True), term.args[0])
    _conclude(cx, scope)


@registry.statement(ops.JOINTLY)
def jointly(cx: Context, scope: BlockScope, term: Term) -> None:
    for _ in weighing(cx, scope):
        block(cx, scope, term.args[0])


def weighing(cx: Context, scope: BlockScope) -> Iterator[None]:
    """Yields where wins and losses are only noted, in any step that is run too. All are weighed on the way out."""
    if scope.judging:
        yield
        return
    routine, depth = scope.routine, cell(memory.WEIGHING, "WATCH")

    def weigh() -> None:
        routine.assign(depth, depth - 1)
        _conclude(cx, scope)

    routine.assign(depth, depth + 1)
    routine.epilogue.append(weigh)
    yield
    routine.epilogue.pop()()


@remembered
def sides_can_leave(cx: Context) -> bool:
    """Whether play can go on without a side that has lost, or has no player. Such a side is asked nothing."""
    losing = ops.LOSE in cx.layout.ops and cx.layout.sides > 2 and cx.ruleset.edition > FIRST
    return losing or bool(cx.ruleset.unplayed)


# Standing victories


def settle(cx: Context, code: Code) -> None:
    """Judge those whose facts have changed, and leave if the game is over."""
    if cx.ruleset.victories:
        code.give_if(all_of([cell(memory.STALE), call("settle")]), 1)


def standing_victories(cx: Context) -> Routine:
    routine = Routine("standing_victories", "", NOWHERE, [])
    routine.give_if(any_of([~cell(memory.BEGUN), cell(memory.PRIVATE)]), 0)
    stale = routine.variable(cell(memory.STALE))
    routine.assign(cell(memory.STALE), 0)
    for index, (_, judgement) in enumerate(cx.ruleset.victories):
        for _ in routine.when(stale & 1 << index % memory.MASK_BITS):
            block(cx, BlockScope(routine, {}, judging=True), judgement)
    routine.give_if(all_of([cell(memory.VERDICT), cx.kernel("turns", "conclude")]), 1)
    routine.finish()
    return routine
