"""Compiles actions, steps, choices and rolls, with the rules that hang on them.

A procedure runs its `before` rules; then the last `instead of` that applies, or else itself and its `after` rules.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from hulldown.compiler.ir.code import X, all_of, cell, pick, x
from hulldown.compiler.ir.routine import ITSELF, Routine, Use
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.scenes import tell_witness
from hulldown.compiler.lower.state import has_status, mark_fired
from hulldown.compiler.lower.statements.blocks import block, interruptible, pauses, removes, unwind
from hulldown.compiler.lower.statements.dice import write_roll
from hulldown.compiler.lower.statements.lists import empty_all
from hulldown.compiler.lower.statements.routines import Body, hold, inputs_of, outputs_of, routine_for
from hulldown.compiler.lower.statements.tracks import restart
from hulldown.compiler.lower.terms import live, passes
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.editions import FIRST
from hulldown.language.model import Clause, Origin, Procedure, Term
from hulldown.language.ops import Aspect
from hulldown.language.types import NUMBER, SIDE

_OUTPUTS = (memory.RESULT, memory.NATURAL)
_TRIED = 4  # `instead of` rules in one routine, where there are many


def game_routine(cx: Context, entry: Procedure) -> Routine:
    return routine_for(cx, (entry, ""), "step game", Origin(entry.name, entry.at), [], partial(_write_whole, cx, entry))


def perform(cx: Context, scope: BlockScope, procedure: Procedure) -> None:
    """Call a procedure with all its rules. Its variables are in `scope`."""
    _call(cx, scope, procedure, "", partial(_write_whole, cx, procedure))


def perform_as_usual(cx: Context, scope: BlockScope, procedure: Procedure, count: int) -> None:
    """Go on with only the first `count` of its `instead of` rules.

    Each count has a routine. So that their size is in step with the rules, a high one tries a few and hands over.
    """
    rest = (count - 1) // _TRIED * _TRIED if count > 2 * _TRIED and cx.ruleset.edition > FIRST else 0
    write = partial(_write_level, cx, procedure, procedure.hung("instead of")[rest:count], rest=rest)
    _call(cx, scope, procedure, f"as usual after {count}", write)


def _call(cx: Context, scope: BlockScope, procedure: Procedure, part: Clause | str, write: Body) -> None:
    """Call a part of a procedure. All its parts have the same variables."""
    inputs, outputs = inputs_of(cx, procedure), list(zip(_OUTPUTS, outputs_of(cx, procedure), strict=False))

    def write_part(inner: BlockScope) -> None:
        if cx.learning and (isinstance(part, Clause) or not part):
            tell_witness(cx, inner, part if isinstance(part, Clause) else procedure)
        for address, variable in outputs:
            inner.routine.epilogue.append(partial(inner.routine.assign, cell(address), inner.env[variable]))
        write(inner)

    if isinstance(part, Clause):
        title, origin, effects = f"{part.rule.key}: {part.text}", part.origin, cx.effects.does(part.body)
    else:
        title = f"{procedure.noun} {procedure.key}" + (f", {part}" if part else "")
        origin, effects = Origin(procedure.name, procedure.at), cx.effects.of(procedure)
    caller, callee = scope.routine, routine_for(cx, (procedure, part), title, origin, inputs, write_part)
    caller.run(callee, [scope.env[variable] for variable in inputs], Aspect.PAUSE in effects, Aspect.ENDING in effects)
    for address, variable in outputs:
        if variable.type.item:
            caller.do(cx.kernel("sums", "copy_list", scope.env[variable], cell(address)))
        else:
            caller.assign(scope.env[variable], cell(address))


def _write_whole(cx: Context, procedure: Procedure, scope: BlockScope) -> None:
    routine, env, layout = scope.routine, scope.env, cx.layout
    side = next((parameter for parameter in procedure.parameters if parameter.type == SIDE), None)
    if procedure.noun == "phase":
        hold(routine, memory.PHASE, Use.OUTER_PHASE, procedure.key, x(layout.number_of(procedure)))
    if side and not procedure.offered and procedure.parameters[0].name == "side":
        hold(routine, memory.ACTING, Use.OUTER_SIDE, side.name, env[side])
    if layout.actor and (procedure.actor or procedure.noun == "action") and Aspect.REMOVAL in cx.effects.of(procedure):
        hold(routine, layout.actor, Use.OUTER_ACTOR, "", env[procedure.actor] if procedure.actor else x(0))
    if procedure in layout.running:
        _make_cancellable(cx, routine, procedure)
    _reset_tracks(cx, routine, procedure, env[side] if side else None)
    block(cx, scope, procedure.prologue)
    if heading := _heading(procedure):
        block(cx, scope, replace(procedure.body, args=heading))
    for clause in live(cx, procedure.hung("before")):
        for _ in _trigger(cx, scope, procedure, clause):
            if removes(cx, clause):
                routine.leave_if(cell(layout.actor) < 0)
    _write_level(cx, procedure, procedure.hung("instead of"), scope)


def _make_cancellable(cx: Context, routine: Routine, procedure: Procedure) -> None:
    running = cell(cx.layout.running[procedure])

    def end() -> None:
        routine.assign(running, running - 1)
        for _ in routine.when(cell(memory.CANCEL).equals(cx.layout.number_of(procedure))):
            routine.assign(cell(memory.CANCEL), 0)

    routine.assign(running, running + 1)
    routine.epilogue.append(end)


def _reset_tracks(cx: Context, routine: Routine, procedure: Procedure, side: X | None) -> None:
    """Those that start afresh with it. One that a scenario has set is spared the first time."""
    for track in (*cx.ruleset.tracks, *cx.ruleset.lists):
        if track.reset is procedure:
            for spared in routine.either(cell(cx.layout.kept[track])):
                if spared:
                    routine.assign(cell(cx.layout.kept[track]), 0)
                elif track.ordered:
                    empty_all(cx, routine, track)
                else:
                    restart(cx, routine, track, side if track.own else None)


def _write_level(cx: Context, procedure: Procedure, insteads: list[Clause], scope: BlockScope, rest: int = 0) -> None:
    """Try some `instead of` rules; then the `rest` of them; or else do the procedure itself, and what comes after."""
    for clause in reversed(live(cx, insteads)):
        for _ in _trigger(cx, scope, procedure, clause):
            scope.routine.leave()
    if rest:
        perform_as_usual(cx, scope, procedure, rest)
        return
    afters = live(cx, procedure.hung("after"))
    if (afters or procedure.epilogue.args) and _may_stop_short(cx, procedure):
        _call(cx, scope, procedure, ITSELF, partial(_write_itself, cx, procedure))
        unwind(scope, cx.effects.does(procedure.body))
    else:
        _write_itself(cx, procedure, scope)
    block(cx, scope, procedure.epilogue)
    for clause in afters:
        for _ in _trigger(cx, scope, procedure, clause):
            pass


def _may_stop_short(cx: Context, procedure: Procedure) -> bool:
    if procedure.actor and Aspect.REMOVAL in cx.effects.does(procedure.body):
        return True
    return any(term.op is ops.STOP for term in procedure.body.walk()) or interruptible(cx, procedure.body)


def _write_itself(cx: Context, procedure: Procedure, scope: BlockScope) -> None:
    if procedure in cx.layout.ran:
        scope.routine.assign(cell(cx.layout.ran[procedure]), 1)
    if procedure.noun == "roll":
        write_roll(cx, scope, procedure)
        return
    actor = scope.env[procedure.actor] if procedure.actor else None
    own_side = next((p for p in procedure.parameters[:1] if (p.name, p.type) == ("side", SIDE)), None)
    body = replace(procedure.body, args=procedure.body.args[1:]) if _heading(procedure) else procedure.body
    block(cx, replace(scope, actor=actor, own_side=own_side), body)


def _heading(procedure: Procedure) -> tuple[Term, ...]:
    """One that opens a step is told first of all, so that what rules do `before` the step comes under it."""
    first = procedure.body.args[:1] if procedure.noun in ("step", "phase") else ()
    told = first[0].data if first and first[0].op is ops.NARRATION else None
    return first if told and told.op is ops.TELL and told.data.parts[0].startswith("# ") else ()


def _trigger(cx: Context, scope: BlockScope, procedure: Procedure, clause: Clause) -> Iterator[None]:
    """Yields where the clause has just run. One that could set itself off is passed over while it is running."""
    routine = scope.routine
    firing = cell(cx.layout.firing[clause]) if clause in cx.layout.firing else x(0)

    def write(inner: BlockScope) -> None:
        if firing.known is None:
            inner.routine.assign(firing, 1)
            inner.routine.epilogue.append(partial(inner.routine.assign, firing, 0))
        if removes(cx, clause):
            _watch_actor(cx, inner.routine)
        block(cx, replace(inner, reacting=clause.rule), clause.body)

    for _ in routine.provided(all_of([~firing, passes(cx, clause.context, scope.env)]), pauses(cx, clause.body)):
        if clause.rule.noun != "victory":
            if clause.verb == "instead of":
                mark_fired(routine, clause.rule)
            cx.report(routine, "trigger", clause.origin, (procedure, clause))
        _call(cx, scope, procedure, clause, write)
        unwind(scope, cx.effects.does(clause.body))
        yield


def _watch_actor(cx: Context, routine: Routine) -> None:
    """A rule that removes the acting unit runs to its own end. Then the action's steps are abandoned."""
    held = cell(cx.layout.actor)
    actor = routine.keep("", NUMBER, held, Use.OUTER_ACTOR)
    struck = all_of([actor > 0, has_status(cx, actor, memory.REMOVED)])
    for _ in routine.when(struck):
        routine.assign(actor, 0)  # by its own doing, which must be seen through
    routine.assign(held, 0)
    routine.epilogue.append(partial(routine.assign, held, pick(struck, -1, actor)))
