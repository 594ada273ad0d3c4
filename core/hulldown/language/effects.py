"""What each part of a ruleset may read, change and call, followed through every name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from hulldown.language.model import Procedure, Ruleset, Symbol, Term, Value
from hulldown.language.types import SHAPE

Resource = str | Symbol  # a part of the state: a track, or one of the words below

_READS: dict[str, tuple[str, ...]] = {
    "place": ("place",),
    "occupant": ("place",),
    "empty": ("place",),
    "angle": ("place", "facing"),
    "facing": ("facing",),
    "type": ("type",),
    "by_type": ("type",),
    "terrain": ("terrain",),
    **dict.fromkeys(("features", "feature_place", "feature_removed", "feature_shape"), ("terrain",)),
    "pile": ("cards",),
    "first_side": ("first",),
    "turn_order": ("first", "beaten"),
    "opponent": ("beaten",),
    "beaten": ("beaten",),
    "acting_side": ("acting",),
    **dict.fromkeys(
        ("side", "units", "reserves", "casualties", "friends", "removed", "waiting", "in_play"), ("roster",)
    ),
    **dict.fromkeys(("side_units", "side_enemies", "side_reserves", "side_casualties", "unit_enemies"), ("roster",)),
}
_DOES: dict[str, tuple[str, ...]] = {
    "move": ("place", "roster"),
    "remove": ("place", "roster", "removal"),
    "withdraw": ("place", "roster"),
    "create": ("place", "roster", "creation"),
    "muster": ("roster", "creation"),
    "set_side": ("roster",),
    "set_type": ("type",),
    "set_facing": ("facing",),
    "set_first_side": ("first",),
    "put_terrain": ("terrain",),
    "take_terrain": ("terrain",),
    **dict.fromkeys(("put_feature", "move_feature", "remove_feature"), ("terrain",)),
    "move_card": ("cards",),
    "win": ("ending",),
    "draw": ("ending",),
    "lose": ("ending", "beaten"),
    "throw": ("pause",),
    "choose": ("pause", "acting"),
    "act": ("pause", "acting"),
    "secretly": ("pause", "secrecy"),
}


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
        return any(term.op == "act" for term in self.all_terms())

    def callees(self, term: Term) -> Iterator[Procedure]:
        """What one statement may run."""
        if term.op in ("call", "roll") and not term.data.removed:
            yield term.data
        elif term.op == "choose":
            yield from term.data[0]
        elif term.op == "as_usual":
            yield term.data[0]
        elif term.op == "act":
            yield from self.actions

    def _called_in(self, terms: Iterable[Term]) -> set[Procedure]:
        return {callee for root in terms for term in root.walk() for callee in self.callees(term)}

    @staticmethod
    def _done_in(terms: Iterable[Term]) -> set[Resource]:
        found: set[Resource] = set()
        for term in (term for root in terms for term in root.walk()):
            found.update(_DOES.get(term.op, ()))
            if term.op in ("set_track", "put", "take", "cancel"):
                found.add(term.data)
        return found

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
            found.update(_READS.get(term.op, ()))
            if term.op in ("track", "marker", "fires"):
                found.add(term.data)
            elif term.op == "value":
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
            used = (t.data for t in terms if t.op == "value" and (not groups_only or t.type.item or t.type == SHAPE))
            self._sizes[value, groups_only] = len(terms) + sum(self.size(other, groups_only) for other in used)
        return self._sizes[value, groups_only]

    def all_terms(self) -> Iterator[Term]:
        ruleset = self.ruleset
        roots = [term for owner in ruleset.hosts for term in owner.terms()]
        roots += [term for _, term in ruleset.victories]
        roots += [term for track in ruleset.tracks for term in (track.start, *track.bounds)]
        return (term for root in roots for term in root.walk())

    def values_read(self) -> set[Symbol]:
        return {term.data for term in self.all_terms() if term.op == "value"}
