"""What lies beneath a passage: all that the things which it covers and refers to may read or run."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator

from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.effects import Effects

Key = tuple[int, str, str]  # a layer, "rule" or "name", and a name: the same under any packs


def key_of(symbol: m.Symbol) -> Key:
    return symbol.layer, "rule" if isinstance(symbol, m.Rule) else "name", symbol.name


class Reach:
    def __init__(self, effects: Effects) -> None:
        self.effects, self.ruleset = effects, effects.ruleset
        self._clauses: dict[Key, list[tuple[m.Value | m.Procedure, m.Clause]]] = defaultdict(list)
        for host in self.ruleset.hosts:
            for clause in host.clauses:
                self._clauses[key_of(clause.rule)].append((host, clause))
        self._beneath: dict[m.Symbol, list[m.Symbol]] = {}

    def clauses(self, rule: Key) -> list[tuple[m.Value | m.Procedure, m.Clause]]:
        """In the order written, each with what it hangs on."""
        return sorted(self._clauses.get(rule, ()), key=lambda pair: pair[1].order)

    def terms(self, symbol: m.Symbol) -> list[m.Term]:
        if isinstance(symbol, m.Value | m.Procedure):
            return symbol.terms()
        if isinstance(symbol, m.Track):
            return [symbol.start, *symbol.bounds]
        hung = (term for _, it in self.clauses(key_of(symbol)) for term in (*it.context, it.body))
        return [*hung, *(term for rule, term in self.ruleset.victories if rule is symbol)]

    def _named_in(self, terms: Iterable[m.Term]) -> Iterator[m.Symbol]:
        for term in m.walk(terms):
            if isinstance(term.data, m.Symbol):
                yield term.data
            elif term.op is not ops.ACT:  # that a side takes an action says nothing of what the actions are
                yield from self.effects.callees(term)

    def beneath(self, symbol: m.Symbol) -> list[m.Symbol]:
        if symbol not in self._beneath:
            rules = (clause.rule for clause in getattr(symbol, "clauses", ()))
            parents = getattr(symbol, "parents", ())
            self._beneath[symbol] = list(dict.fromkeys((*self._named_in(self.terms(symbol)), *rules, *parents)))
        return self._beneath[symbol]

    def depths(
        self, covers: Iterable[m.Symbol], uses: Iterable[m.Symbol], bounds: Container[Key] = ()
    ) -> dict[Key, int]:
        """How far down each thing lies: 0 if it is covered, and 1 if it is referred to. `bounds` are not entered."""
        pending = deque([*((symbol, 0) for symbol in covers), *((symbol, 1) for symbol in uses)])
        found: dict[Key, int] = {}
        seen: set[m.Symbol] = set()
        while pending:
            symbol, depth = pending.popleft()
            if symbol in seen or (depth > 1 and key_of(symbol) in bounds):
                continue
            seen.add(symbol)
            found[key_of(symbol)] = min(depth, found.get(key_of(symbol), depth))
            if isinstance(symbol, m.Rule) and depth > 1:  # only its clauses on what was reached are in point
                continue
            pending += ((other, max(depth, 1) + 1) for other in self.beneath(symbol))
            for host, _ in self.clauses(key_of(symbol)):
                if isinstance(host, m.Value):  # another rule on the same value may overrule this one
                    found.setdefault(key_of(host), 2)
        return found
