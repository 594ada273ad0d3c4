"""Types of unit that differ in name alone, so that what is worked out for one holds for the others."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from hulldown.language import ops
from hulldown.language.effects import Effects
from hulldown.language.model import Kind, Term
from hulldown.language.types import KIND

_BLIND = ops.DESCENDS, ops.REQUIRE  # they tell types apart only by those that are named, or by being the same


def eldest_twins(effects: Effects, kinds: Sequence[Kind]) -> dict[Kind, Kind]:
    """For each type, the first that no rule can tell from it."""
    terms = list(effects.all_terms())
    readers = (term for term in terms if any(KIND in (each.type, each.type.item) for each in term.args))
    if any(term.op not in _BLIND for term in readers):
        return {kind: kind for kind in kinds}
    named = {term.data for term in terms if term.op is ops.CONST and term.type == KIND}
    first: dict[Hashable, Kind] = {}

    def likeness(kind: Kind) -> Hashable:
        if kind.number in named or kind.members or len(kind.family) > 1:
            return kind
        return *kind.parents, kind.seen_by, *map(_figure, kind.stats.values())

    return {kind: first.setdefault(likeness(kind), kind) for kind in kinds}


def _figure(term: Term) -> Hashable:
    return term.data if term.op is ops.CONST else term
