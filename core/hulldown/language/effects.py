"""What each part of a ruleset may read, change and call, followed through every name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from hulldown.language import ops
from hulldown.language.model import Procedure, Ruleset, Symbol, Term, Value, walk, walk_with_sentences
from hulldown.language.types import SHAPE

Resource = ops.Aspect | Symbol
_Caller = TypeVar("_Caller")


def _named(aspects: tuple[ops.Aspect, ...], term: Term) -> Iterator[Resource]:
    return (term.data if aspect is ops.Aspect.NAMED else aspect for aspect in aspects)


def reachable(start: Iterable[_Caller], callees: Callable[[_Caller], set[_Caller]]) -> set[_Caller]:
    found = set(start)
    pending = list(found)
    while pending:
        fresh = callees(pending.pop()) - found
        found |= fresh
        pending += fresh
    return found


class Effects:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.actions = [item for item in ruleset.procedures if item.noun == "action" and not item.removed]
        self._sizes: dict[tuple[Value, bool], int] = {}
        self._reads: dict[Value, set[Resource]] = {}
        self._callees = {procedure: self._called_in(procedure.terms()) for procedure in ruleset.procedures}
        self._own = {procedure: self._done_in(procedure.terms()) for procedure in ruleset.procedures}
        for track in (*ruleset.tracks, *ruleset.lists):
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
        return {callee for term in walk(terms) for callee in self.callees(term)}

    @staticmethod
    def _done_in(terms: Iterable[Term]) -> set[Resource]:
        return {resource for term in walk(terms) if term.op.writes for resource in _named(term.op.writes, term)}

    def runs(self, term: Term) -> set[Procedure]:
        return reachable(self._called_in([term]), self._callees.__getitem__)

    def terms_run(self, root: Term) -> Iterator[Term]:
        """Its own, and those of every procedure that it may run."""
        reached = self.runs(root)
        return walk([root, *(term for other in self.ruleset.procedures if other in reached for term in other.terms())])

    def of(self, procedure: Procedure) -> set[Resource]:
        """What running it may change or do. A procedure among them is one that it may cancel."""
        if procedure not in self._does:
            reached = reachable([procedure], self._callees.__getitem__)
            self._does[procedure] = set().union(*(self._own[other] for other in reached))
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
            terms = list(walk(value.terms()))
            used = (t.data for t in terms if t.op is ops.VALUE and (not groups_only or t.type.item or t.type == SHAPE))
            self._sizes[value, groups_only] = len(terms) + sum(self.size(other, groups_only) for other in used)
        return self._sizes[value, groups_only]

    def all_terms(self, sentences: bool = False) -> Iterator[Term]:
        ruleset = self.ruleset
        roots = [term for owner in ruleset.hosts for term in owner.terms()]
        roots += [term for _, term in ruleset.victories]
        roots += [term for track in ruleset.tracks for term in (track.start, *track.bounds)]
        return walk_with_sentences(roots) if sentences else walk(roots)

    def values_read(self) -> set[Symbol]:
        return {term.data for term in self.all_terms(sentences=True) if term.op is ops.VALUE}
