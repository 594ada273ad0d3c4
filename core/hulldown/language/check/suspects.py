"""Which parts of which packs may be behind a fault that shows on a line of the rules beneath them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hulldown.language import ops
from hulldown.language.effects import Effects, Resource
from hulldown.language.model import Origin, Procedure, Term, Value, walk


def suspects(effects: Effects, origin: Origin, endless: bool) -> list[Origin]:
    """The likeliest only. There are none if the line is a pack's own."""
    if not endless:
        terms = [term for term in effects.all_terms() if term.origin == origin]
        found = _altering(effects, set[Resource]().union(*map(effects.reads, terms)))
    else:
        loops = [term for term in effects.all_terms() if term.op is ops.LOOP]
        own = [loop for loop in loops if loop.origin == origin]
        # Fuel may run out in a small loop inside the one that never ends.
        outer = [loop for loop in loops if _lies_within(effects, origin, loop)]
        ways = (way(effects, among) for among in (own, outer) for way in (_silencing, _prolonging))
        found = next(filter(None, map(list, ways)), [])
    return [] if _is_a_packs(effects, origin) else list(dict.fromkeys(found))


def _is_a_packs(effects: Effects, origin: Origin) -> bool:
    return any(symbol.name == origin.rule and symbol.sees[0] for symbol in effects.ruleset.symbols)


def _lies_within(effects: Effects, origin: Origin, loop: Term) -> bool:
    roots = [loop, *(root for procedure in effects.runs(loop) for root in procedure.terms())]
    roots += [root for top in roots for it in effects.reads(top) if isinstance(it, Value) for root in it.terms()]
    return any(term.origin == origin for term in walk(roots))


def _silencing(effects: Effects, loops: list[Term]) -> Iterator[Origin]:
    """What keeps the loops from coming to a decision, or to the step that would end them."""
    for loop in loops:
        ends: set[Resource] = {ops.Aspect.ACTING, *effects.reads(loop.args[0])}
        for step in _unasked(effects, loop):
            if step.sees[0] and step.layer == 0 and (step.removed or not ends & effects.does(step.body)):
                yield Origin(step.name, step.at)
            elif ends & effects.does(step.body):
                for clause in (clause for clause in step.clauses if clause.rule.sees[0]):
                    does = effects.does(clause.body)
                    if clause.verb == "forbid" or step in does or (clause.verb == "instead of" and not ends & does):
                        yield clause.origin


def _unasked(effects: Effects, loop: Term) -> list[Procedure]:
    """The steps that it runs, and the choices that it offers, before any side has decided."""
    found: list[Procedure] = []
    roots = [loop]
    for root in roots:
        for term in root.walk():
            steps = [term.data] if term.op is ops.CALL else term.data[0] if term.op is ops.CHOOSE else ()
            fresh = [step for step in steps if step not in found]
            found += fresh
            roots += [step.body for step in fresh if term.op is ops.CALL]
    return found


def _prolonging(effects: Effects, loops: list[Term]) -> Iterator[Origin]:
    """What alters the loops' conditions, or may take the place of their steps."""
    for loop in loops:
        read, steps = effects.reads(loop.args[0]), _unasked(effects, loop)
        terms = walk([loop, *(step.body for step in steps)])
        counting = [term for term in terms if term.op is ops.SET_TRACK and term.data in read]
        yield from _altering(effects, read.union(*map(effects.reads, counting)), steps)
        yield from (clause.origin for step in steps for clause in step.hung("instead of") if clause.rule.sees[0])


def _altering(effects: Effects, read: set[Resource], steps: Iterable[Procedure] = ()) -> Iterable[Origin]:
    for value in (value for value in effects.ruleset.values if value in read):
        if value.sees[0]:
            yield Origin(value.name, value.at)
        yield from (clause.origin for clause in value.clauses if clause.rule.sees[0])
    for clause in (clause for step in steps for clause in step.clauses if clause.rule.sees[0]):
        if read & effects.does(clause.body):
            yield clause.origin
