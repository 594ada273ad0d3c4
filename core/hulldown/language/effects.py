"""What each part of a ruleset may read, change and call, followed through every name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from hulldown.language import ops
from hulldown.language.model import Procedure, Ruleset, Symbol, Term, Value
from hulldown.language.types import SHAPE

Resource = ops.Aspect | Symbol


def _named(aspects: tuple[ops.Aspect, ...], term: Term) -> Iterator[Resource]:
    return (term.data if aspect is ops.Aspect.NAMED else aspect for aspect in aspects)


class Effects:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.actions = [item for item in ruleset.procedures if item.noun == "action" and not item.removed]
        self._sizes: dict[tuple[Value, bool], int] = {}
        self._reads: dict[Value, set[Resource]] = {}
        self._callees = {procedure: self._called_in(procedure.terms()) for procedure in ruleset.procedures}
        self._own = {procedure: self._done_in(procedure.terms()) for procedure in ruleset.procedures}
        for track in ruleset.tracks:
            if track.reset:
                self._own[track.reset].add(track)
        self._does: dict[Procedure, set[Resource]] = {}

    @cached_property
    def offers_actions(self) -> bool:
        """Some games are played by choices alone."""
        return any(term.op is ops.ACT for term in self.all_terms())

    def callees(self, term: Term) -> Iterator[Procedure]:
        """What one statement may run."""
        if term.op in (ops.CALL, ops.ROLL) and not term.data.removed:
            yield term.data
        elif term.op is ops.CHOOSE:
            yield from term.data[0]
        elif term.op is ops.AS_USUAL:
            yield term.data[0]
        elif term.op is ops.ACT:
            yield from self.actions

    def _called_in(self, terms: Iterable[Term]) -> set[Procedure]:
        return {callee for root in terms for term in root.walk() for callee in self.callees(term)}

    @staticmethod
    def _done_in(terms: Iterable[Term]) -> set[Resource]:
        writing = (term for root in terms for term in root.walk() if term.op.writes)
        return {resource for term in writing for resource in _named(term.op.writes, term)}

    def reach(self, start: Iterable[Procedure]) -> set[Procedure]:
        found = set(start)
        pending = list(found)
        while pending:
            fresh = self._callees[pending.pop()] - found
            found |= fresh
            pending += fresh
        return found

    def runs(self, term: Term) -> set[Procedure]:
        return self.reach(self._called_in([term]))

    def of(self, procedure: Procedure) -> set[Resource]:
        """What running it may change or do. A procedure among them is one that it may cancel."""
        if procedure not in self._does:
            self._does[procedure] = set().union(*(self._own[other] for other in self.reach([procedure])))
        return self._does[procedure]

    def does(self, root: Term) -> set[Resource]:
        return self._done_in([root]).union(*map(self.of, self._called_in([root])))

    def reads(self, root: Term) -> set[Resource]:
        """What it depends on. The values that it uses, and the rules that may fire in it, are among them."""
        found: set[Resource] = set()
        for term in root.walk():
            if term.op.reads:
                found.update(_named(term.op.reads, term))
            if term.op is ops.VALUE:
                found |= self._value_reads(term.data)
        return found

    def _value_reads(self, value: Value) -> set[Resource]:
        if value not in self._reads:
            self._reads[value] = {value, *(clause.rule for clause in value.clauses)}  # stands in while a cycle runs
            self._reads[value] = self._reads[value].union(*map(self.reads, value.terms()))
        return self._reads[value]

    def size(self, value: Value, groups_only: bool = False) -> int:
        """Its terms, with each value that it uses written out; or only each group and shape, which always are."""
        if (value, groups_only) not in self._sizes:
            self._sizes[value, groups_only] = 0  # stands in while a cycle runs
            terms = [term for root in value.terms() for term in root.walk()]
            used = (t.data for t in terms if t.op is ops.VALUE and (not groups_only or t.type.item or t.type == SHAPE))
            self._sizes[value, groups_only] = len(terms) + sum(self.size(other, groups_only) for other in used)
        return self._sizes[value, groups_only]

    def all_terms(self) -> Iterator[Term]:
        ruleset = self.ruleset
        roots = [term for owner in ruleset.hosts for term in owner.terms()]
        roots += [term for _, term in ruleset.victories]
        roots += [term for track in ruleset.tracks for term in (track.start, *track.bounds)]
        return (term for root in roots for term in root.walk())

    def values_read(self) -> set[Symbol]:
        return {term.data for term in self.all_terms() if term.op is ops.VALUE}
