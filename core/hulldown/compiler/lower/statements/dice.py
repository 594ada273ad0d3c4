"""What a roll itself does: it throws dice or draws lots, is modified, and may be made again."""

from __future__ import annotations

from hulldown.compiler.ir.code import Late, X, all_of, cell, greatest, least, x
from hulldown.compiler.ir.routine import Use
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.values import modified
from hulldown.compiler.lower.state import mark_fired
from hulldown.compiler.lower.statements.blocks import keep
from hulldown.compiler.lower.terms import expression, live, passes
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.dice import MOST_DICE, MOST_FACES, SPAN
from hulldown.language.model import Procedure
from hulldown.language.syntax import nodes as syntax
from hulldown.language.types import DICE, NUMBER


@registry.part(ops.THROW)
def write_roll(cx: Context, scope: BlockScope, roll: Procedure) -> None:
    routine, env = scope.routine, scope.env
    rerolls = live(cx, roll.hung("reroll"))
    used = [routine.keep(clause.rule.key, NUMBER, 0, Use.REROLLED) for clause in rerolls]
    result, again = roll.results[0], Late()
    if rerolls:
        routine.place(again)
    for _ in routine.scope():
        (_draw_lots if roll.body.data.how == "pick" else _throw)(cx, scope, roll)
    if result.type.item:
        cx.report(routine, "roll", roll.body.origin, roll)
    else:
        routine.assign(env[result], modified(cx, routine, env[result], roll, result.type, env))
        cx.report(routine, "roll", roll.body.origin, roll, (result.type, env[result]))
    for clause, spent in zip(rerolls, used, strict=True):
        for _ in routine.when(all_of([~spent, passes(cx, clause.context, env)])):
            routine.assign(spent, 1)
            mark_fired(routine, clause.rule)
            cx.report(routine, "reroll", clause.origin, (roll, clause))
            routine.jump(again)


def _draw_lots(cx: Context, scope: BlockScope, roll: Procedure) -> None:
    routine, result = scope.routine, scope.env[roll.results[0]]
    lots = keep(cx, scope, roll.body.args[0], Use.DRAWN_FROM)
    routine.assign(result, 0)
    for _ in routine.provided(cell(lots), pausing=True):
        routine.assign(result, cell(lots + _die(cx, scope, roll, cell(lots))))


def _throw(cx: Context, scope: BlockScope, roll: Procedure) -> None:
    routine, term = scope.routine, roll.body
    node: syntax.Roll = term.data
    results, pool = [scope.env[result] for result in roll.results], node.how != "sum"
    sizes = keep(cx, scope, term.args[0], Use.DICE_SIZES) if node.how == "mixed" else None
    given = term.args[0].type == DICE

    def kind_of_dice() -> X:
        """Worked out afresh after each pause, in which nothing that it rests on can change."""
        return (expression(cx, term.args[0], scope.env) + SPAN // 2) // SPAN

    if given:
        count = kind_of_dice() % (MOST_DICE + 1)
    else:
        count = expression(cx, term.args[0], scope.env) if sizes is None else cell(sizes)
    if count.high > MOST_DICE:
        cx.fault(routine, count > MOST_DICE, memory.BAD_DICE, term.origin)
    routine.assign(cell(results[0]) if pool else results[1], 0)

    def throw_one(left: X) -> None:
        faces = x(node.faces) if sizes is None else least(greatest(cell(sizes + cell(sizes) - left + 1), 1), MOST_FACES)
        die = _die(cx, scope, roll, (kind_of_dice() // (MOST_DICE + 1)).within(1, MOST_FACES) if given else faces)
        if pool:
            routine.do(cx.kernel("sums", "add_die", results[0], die))
        else:
            routine.assign(results[1], results[1] + die)

    if count.known == 1:
        throw_one(count)
    else:
        left = routine.keep("", NUMBER, count, Use.DICE_LEFT)
        for _ in routine.loop(left > 0, pausing=True):
            throw_one(left)
            routine.assign(left, left - 1)
    if not pool:
        natural = results[1].within(0, MOST_DICE * node.faces)
        if given:
            natural += (expression(cx, term.args[0], scope.env) + SPAN // 2) % SPAN - SPAN // 2
        routine.assign(results[0], cx.checked(natural + expression(cx, term.args[1], scope.env), term.origin))


def _die(cx: Context, scope: BlockScope, roll: Procedure, faces: X) -> X:
    """From the game's generator, or else by pausing for a player to say."""
    routine, origin = scope.routine, roll.body.origin
    for _ in routine.when(~cell(memory.MANUAL)):
        routine.assign(cell(memory.ANSWER), cx.kernel("dice", "roll", faces))
    for _ in routine.pause_if(cell(memory.MANUAL), "die", origin, roll):
        routine.assign(cell(memory.DIE), faces)
        routine.assign(cell(memory.WHO), greatest(expression(cx, roll.body.args[2], scope.env), 1))
        routine.assign(cell(memory.FRAME), routine.frame)
    cx.report(routine, "die", origin, roll, (NUMBER, cell(memory.ANSWER)), (NUMBER, faces))
    return cell(memory.ANSWER)
