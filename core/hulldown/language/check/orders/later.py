"""Putting a step off until the start or the end of another.

Its arguments wait in lists that have no name in the rules, so that they are copied, merged and saved as any list is.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from hulldown.language import ops
from hulldown.language.check.expressions.references import arguments
from hulldown.language.check.names import Scope
from hulldown.language.check.statements import StatementChecker, order_rule
from hulldown.language.meanings import GAME
from hulldown.language.model import SPOILT, Errand, Origin, Procedure, Ruleset, Term, Track, Variable, block, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import NUMBER, SHAPE, TRUTH, Type, group_of


def _step(check: StatementChecker, node: s.Expression, scope: Scope) -> Procedure | None:
    name = node.name if isinstance(node, s.Call) else say(node)
    return check.names.expect(name, node.at, scope.sees, Procedure, "step", "phase", "action")


@order_rule(ops.AT_THE_START, ops.AT_THE_END)
def _put_off(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    what, when = node.operands
    step, host = _step(check, what, scope), _step(check, when, scope)
    if not (step and host and isinstance(what, s.Name | s.Call)):
        return SPOILT
    given = arguments(check.expressions, step, what, scope)
    awaited = arguments(check.expressions, host, when, scope) if isinstance(when, s.Call) else ()
    if unfit := next((term for term in (*given, *awaited) if term.type.item or term.type == SHAPE), None):
        hint = "put off a step for each member, under: for each"
        return check.names.report("wrong-type", node.at, f"{unfit.type} cannot be kept until later", hint)
    if host.name == GAME.name and node.form is ops.AT_THE_START:
        return check.names.report("misplaced", when.at, "the game has started by then", "name a turn or a round")
    errand = _errand(check.ruleset, step, "end" if node.form is ops.AT_THE_END else "start", host, bool(awaited))
    origin = scope.origin(node.at)
    held = [Variable("argument", track.type.member) for track in errand.lists]
    lets = (Term(ops.LET, args=(term,), binds=name) for name, term in zip(held, (*given, *awaited), strict=True))
    told = Term(ops.PUT_OFF, args=tuple(name.term for name in held), data=errand, origin=origin)
    return block(*lets, told, *_queued(errand, held))


def _errand(
    ruleset: Ruleset, step: Procedure, moment: Literal["start", "end"], host: Procedure, choosy: bool
) -> Errand:
    fellows = [errand for errand in ruleset.errands if (errand.moment, errand.host) == (moment, host)]
    if same := next((errand for errand in fellows if (errand.step, errand.choosy) == (step, choosy)), None):
        return same

    def new_list(name: str, kind: Type) -> Track:
        track = Track("track", name, step.at, step.layer, type=group_of(kind), unlisted=True, ordered=True)
        ruleset.lists.append(track)
        ruleset.symbols.append(track)
        return track

    title = f"at the {moment} of {host.name}"
    queue = fellows[0].queue if fellows else new_list(f"the steps {title}", NUMBER)
    kept = [(f"{step.name} {title}: {it.name}", it.type) for it in step.parameters]
    kept += [(f"{step.name} {title}: its {it.name}", it.type) for it in host.parameters if choosy]
    errand = Errand(step, moment, host, choosy, queue, len(fellows) + 1, tuple(new_list(*each) for each in kept))
    ruleset.errands.append(errand)
    return errand


def _queued(errand: Errand, held: Sequence[Variable]) -> Iterable[Term]:
    yield Term(ops.APPEND, args=(constant(errand.number, NUMBER),), data=errand.queue, origin=_origin(errand))
    for name, track in zip(held, errand.lists, strict=True):
        yield Term(ops.APPEND, args=(name.term,), data=track, origin=_origin(errand))


def _origin(errand: Errand) -> Origin:
    return Origin(errand.step.name, errand.step.at)


def _taken(track: Track, name: Variable) -> Iterable[Term]:
    yield Term(ops.LET, args=(Term(ops.HEAD, name.type, data=track),), binds=name)
    yield Term(ops.DROP, args=(name.term,), data=track)


def _done_if_due(errand: Errand) -> Term:
    names = [*errand.step.parameters, *(errand.host.parameters if errand.choosy else ())]
    held, own = [Variable(f"{it.name} put off", it.type) for it in names], len(errand.step.parameters)
    taken = (term for track, name in zip(errand.lists, held, strict=True) for term in _taken(track, name))
    call = Term(ops.CALL, args=tuple(name.term for name in held[:own]), data=errand.step, origin=_origin(errand))
    pairs = zip(held[own:], errand.host.parameters, strict=False)
    due = Term(ops.AND, TRUTH, tuple(Term(ops.EQUAL, TRUTH, (name.term, it.term)) for name, it in pairs))
    return block(*taken, Term(ops.BRANCH, args=(due, block(call), block(*_queued(errand, held)))))


def lay_errands(ruleset: Ruleset) -> None:
    """Have each step run those that wait for it. One that is put off meanwhile waits for the next time."""
    for queue in dict.fromkeys(errand.queue for errand in ruleset.errands):
        errands, number = [errand for errand in ruleset.errands if errand.queue is queue], Variable("errand", NUMBER)
        tests = (Term(ops.EQUAL, TRUTH, (number.term, constant(errand.number, NUMBER))) for errand in errands)
        cases = (
            Term(ops.BRANCH, args=(test, _done_if_due(it), block())) for test, it in zip(tests, errands, strict=True)
        )
        waiting = Term(ops.COUNT, NUMBER, (Term(ops.LISTED, queue.type, data=queue),))
        loop = Term(ops.REPEAT, args=(waiting, block(*_taken(queue, number), *cases)), origin=_origin(errands[0]))
        host = errands[0].host
        if errands[0].moment == "end":
            host.epilogue = block(loop)
        else:
            host.prologue = block(*host.prologue.args, loop)
