"""Works out which sides a `repeat` waits for. Once all of them are beaten nobody is left to end it, so it ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hulldown.language import ops
from hulldown.language.effects import Effects, Resource
from hulldown.language.model import Procedure, Term, Variable
from hulldown.language.ops import Aspect

_Known = Mapping[Variable, Term | None]  # what each variable that is bound inside the loop stands for, if that is fixed


def waited_for(loop: Term, effects: Effects, own_side: Variable | None) -> list[Term]:
    """The sides that must decide in it. If those may change as it goes round, the side whose step it stands in."""
    walk = _Walk(effects)
    asked = list(walk.decisions(loop.args[1], {}, None, frozenset()))
    needed = [side for side, optional in asked if not optional]
    if not needed and not effects.reads(loop.args[0]) & walk.changed:
        needed = [side for side, _ in asked]
    fixed = [side for side in needed if side and not effects.reads(side) & walk.changed]
    if len(fixed) == len(needed):
        return fixed
    return [own_side.term] if own_side else []


class _Walk:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.changed: set[Resource] = set()  # even if every decision is passed over

    def decisions(
        self, term: Term, known: _Known, acting: Term | None, within: frozenset[Procedure]
    ) -> Iterator[tuple[Term | None, bool]]:
        """Each side that is asked, in terms of what lies outside the loop, and whether it may decline."""
        if term.op in (ops.ACT, ops.CHOOSE):
            side = _outside(term.args[0], known)
            if acting and term.args[0].op is ops.ACTING_SIDE:
                side = acting
            yield side, term.op is ops.CHOOSE and term.data[1]
        elif Aspect.ACTING not in (does := self.effects.does(term)):
            self.changed |= does
        elif term.op is ops.CALL and term.data not in within:
            step = term.data
            passed = {name: _outside(value, known) for name, value in zip(step.parameters, term.args, strict=True)}
            passed |= dict.fromkeys(step.inherited)
            if step.parameters and step.parameters[0].name == "side":
                acting = passed[step.parameters[0]] or acting
            yield from self.decisions(step.body, passed, acting, within | {step})
        else:
            known = {**known, term.binds: None} if term.binds else dict(known)
            for part in term.args:
                yield from self.decisions(part, known, acting, within)
                if part.op is ops.ROLL:
                    known |= dict.fromkeys(part.data.results)
                elif part.op in (ops.LET, ops.CREATE) and part.binds:
                    known[part.binds] = _outside(part.args[0], known) if part.op is ops.LET else None


def _outside(term: Term, known: _Known) -> Term | None:
    if term.op is ops.VAR:
        return known.get(term.data, term)
    parts = [part for part in (_outside(part, known) for part in term.args) if part]
    return replace(term, args=tuple(parts)) if len(parts) == len(term.args) else None
