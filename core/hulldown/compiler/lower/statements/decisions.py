"""The statements that ask a side to decide, and carry out what it chooses."""

from __future__ import annotations

from dataclasses import replace

from hulldown.compiler.ir.code import Late, X, all_of, any_of, cell, x
from hulldown.compiler.ir.routine import Routine, Use
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.sides import is_passed_over
from hulldown.compiler.lower.menus import Menu
from hulldown.compiler.lower.offers import chosen, is_chosen, possible
from hulldown.compiler.lower.statements.blocks import count_as_fired, unwind
from hulldown.compiler.lower.statements.procedures import perform
from hulldown.compiler.lower.statements.victory import settle, sides_can_leave
from hulldown.compiler.lower.terms import expression
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Procedure, Term, Variable
from hulldown.language.ops import Aspect
from hulldown.language.types import SIDE, TRUTH, UNITS

_CHOOSER = "the chooser"


@registry.statement(ops.CHOOSE)
def choose(cx: Context, scope: BlockScope, term: Term) -> None:
    """With nothing legal it is passed over."""
    offers, may_decline = term.data
    assert term.binds
    _decide(cx, scope, term, offers, may_decline, [term.binds])


@registry.statement(ops.ACT)
def act(cx: Context, scope: BlockScope, term: Term) -> None:
    """An action that is owed and impossible is a dead end."""
    actions = tuple(cx.effects.actions)
    _decide(cx, scope, term, actions, False, [action.inherited[0] for action in actions])


def _decide(
    cx: Context, scope: BlockScope, term: Term, offers: tuple[Procedure, ...], may_decline: bool, names: list[Variable]
) -> None:
    """The offers know the deciding side by `names`."""
    routine = scope.routine
    for _ in routine.scope():
        side = cx.typed(routine.keep(_CHOOSER, SIDE, expression(cx, term.args[0], scope.env), Use.CHOOSER), SIDE)
        chooser = routine.slots[-1].offset
        scope = replace(scope, env={**scope.env, **dict.fromkeys(names, side.within(1, side.high))})
        asked = x(1) if term.op is ops.ACT else any_of(possible(cx, offer, scope.env) for offer in offers)
        for _ in routine.provided(all_of([side.something, asked]), pausing=True):
            count_as_fired(routine, scope.reacting)
            settle(cx, routine)
            passed = Late()
            if sides_can_leave(cx):
                for _ in routine.when(is_passed_over(cx, side)):
                    routine.jump(passed)
            menu = Menu(offers, may_decline, _offsets(scope), chooser, term.origin)
            for _ in routine.pause_if(x(1), "decision", term.origin, menu):
                routine.assign(cell(memory.WHO), side)
                routine.assign(cell(memory.DIE), 0)
                routine.assign(cell(memory.FRAME), routine.frame)
            _begin_play(cx, routine, term)
            _carry_out(cx, scope, offers, side)
            unwind(scope, cx.effects.does(term))
            if sides_can_leave(cx):
                routine.place(passed)


def _offsets(scope: BlockScope) -> dict[Variable, int]:
    """Where in the frame each variable lies."""
    slots = {slot.value.node: slot.offset for slot in scope.routine.slots}
    return {v: slots[value.node] for v, value in scope.env.items() if isinstance(v, Variable) and value.node in slots}


def _begin_play(cx: Context, routine: Routine, decision: Term) -> None:
    """Victories are not watched during deployment, when a side may have nothing on the board."""
    if decision.op is ops.ACT or not cx.effects.offers_actions:
        routine.assign(cell(memory.BEGUN), 1)
        return
    deploying = Term(ops.ANY, TRUTH, (Term(ops.RESERVES, UNITS),))
    for _ in routine.when(~cell(memory.BEGUN)):
        routine.assign(cell(memory.BEGUN), ~expression(cx, deploying, {}))


def _carry_out(cx: Context, scope: BlockScope, offers: tuple[Procedure, ...], side: X) -> None:
    routine, done = scope.routine, Late()
    before = routine.keep(_CHOOSER, SIDE, cell(memory.ACTING), Use.OUTER_SIDE)
    routine.assign(cell(memory.ACTING), side)
    routine.assign(cell(memory.BUSY), cell(memory.BUSY) + 1)
    for offer in offers:
        for _ in routine.provided(is_chosen(cx, offer), Aspect.PAUSE in cx.effects.of(offer)):
            perform(cx, replace(scope, env=scope.env | chosen(cx, offer)), offer)
            routine.jump(done)
    routine.place(done)
    routine.assign(cell(memory.ACTING), before)
    routine.assign(cell(memory.BUSY), cell(memory.BUSY) - 1)
    settle(cx, routine)
    if cx.traced or cx.learning:
        routine.give_if(all_of([cell(memory.HALT), ~cell(memory.BUSY)]), 1)
