"""A graph of the ways that dice can fall, and the exact chance of coming to each of its ends."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from hulldown.documents.problems import RulesError

MOST_BRANCHES = 40_000
NEGLIGIBLE = Fraction(1, 1_000_000)

_SUMS_TO_A_BRANCH = 50
_OPEN_BRANCHES = 5_000  # that are spent in finding whether a loop comes to an end
_OPEN_DEPTH = 400


class TooManyBranchesError(Exception):
    """The dice cannot be followed far enough."""


class Budget:
    """In branches, each of which is a run of the rules."""

    def __init__(self) -> None:
        self.left: float = MOST_BRANCHES
        self._reserve = MOST_BRANCHES // 4

    def draw_on_reserve(self) -> None:
        self.left, self._reserve = max(self.left, 0) + self._reserve, 0

    def spend(self, branches: int = 0, sums: int = 0) -> None:
        self.left -= branches + sums / _SUMS_TO_A_BRANCH
        if self.left < 0:
            raise TooManyBranchesError


class Ways(NamedTuple):
    """Each node that may come next, with its weight out of `total`. Any weight that is missing was not followed."""

    edges: list[tuple[Node, int]]
    total: int

    @classmethod
    def by(cls, chances: Iterable[tuple[Node, Fraction]]) -> Ways:
        listed = list(chances)
        total = lcm(*(chance.denominator for _, chance in listed))
        return cls([(node, chance.numerator * (total // chance.denominator)) for node, chance in listed], total)


class Node:
    """Its ways on are worked out once, when first wanted. An end has none. From an `open` one there may be no end."""

    __slots__ = ("_expand", "_ways", "is_end", "open")

    def __init__(self, expand: Callable[[], Ways] | None, open: bool = False) -> None:
        self._expand, self.is_end, self.open = expand, expand is None, open
        self._ways = Ways([], 1)

    def ways(self) -> Ways:
        if self._expand:
            self._ways, self._expand = self._expand(), None
        return self._ways


def ends_of(root: Node, budget: Budget) -> dict[Node, Fraction]:
    """If the graph is too large, or has no end, its least likely nodes are left out. Raises TooManyBranchesError."""
    tally = _OpenTally(budget)
    try:
        return _flow(root, tally.ways, budget)
    except TooManyBranchesError:
        pass
    except RulesError:
        if not tally.spent:  # otherwise it may be a limit, which only the most unlikely run of luck would reach
            raise
    budget.draw_on_reserve()
    likely = _likeliest(root, budget)
    return _flow(root, lambda node, depth: node.ways() if node in likely else Ways([], 1), budget)


class _OpenTally:
    def __init__(self, budget: Budget) -> None:
        self.budget, self.spent = budget, 0.0

    def ways(self, node: Node, depth: int) -> Ways:
        if not node.open:
            return node.ways()
        if self.spent > _OPEN_BRANCHES or depth > _OPEN_DEPTH:
            raise TooManyBranchesError
        self.spent += self.budget.left + 1
        try:
            return node.ways()
        finally:
            self.spent -= self.budget.left


def _likeliest(root: Node, budget: Budget) -> set[Node]:
    """Enough nodes that what waits at the others is negligible. This only chooses them, so floats will do."""
    waiting: dict[Node, float] = defaultdict(float, {root: 1.0})
    followed, least = set(), 1.0
    while sum(waiting.values()) > NEGLIGIBLE / 2:
        least /= 2
        queue = deque(node for node, share in waiting.items() if share >= least)
        while queue:
            followed.add(node := queue.popleft())
            share, (edges, total) = waiting.pop(node), node.ways()
            budget.spend(sums=len(edges) + 1)
            for target, weight in edges:
                if not target.is_end:
                    before = waiting[target]
                    waiting[target] = after = before + share * (weight / total)
                    if before < least <= after:
                        queue.append(target)
    return followed


def _flow(root: Node, ways_of: Callable[[Node, int], Ways], budget: Budget) -> dict[Node, Fraction]:
    """Weights are whole numbers over one denominator, which grows when it must: fractions would be far slower."""
    ways, circling = _in_order(root, ways_of)
    if circling:
        _straighten(ways, circling, budget)
    weights: dict[Node, int] = defaultdict(int, {root: 1})
    scale = 1
    for node, (edges, total) in ways.items():
        if node.is_end:
            continue
        share, rest = divmod(weight := weights.pop(node, 0), total)
        if rest:
            share, scale = weight, scale * total
            for other in weights:
                weights[other] *= total
        for target, weight in edges:
            weights[target] += share * weight
    return {node: Fraction(weight, scale) for node, weight in weights.items() if weight}


def _in_order(root: Node, ways_of: Callable[[Node, int], Ways]) -> tuple[dict[Node, Ways], set[Node]]:
    """Each node before those that it leads to, and the nodes that also lead back."""
    found = {root: ways_of(root, 0)}
    path = {root: iter(found[root].edges)}
    finished, circling = [], set()
    while path:
        node = next(reversed(path))
        for target, _ in path[node]:
            if target not in found:
                found[target] = ways_of(target, len(path))
                path[target] = iter(found[target].edges)
                break
            if target in path:
                circling.add(node)
        else:
            finished.append(path.popitem()[0])
    return {node: found[node] for node in reversed(finished)}, circling


def _straighten(ways: dict[Node, Ways], circling: set[Node], budget: Budget) -> None:
    """Gaussian elimination: a way back is replaced by where it leads in the end. So to roll again is still exact."""
    rank = {node: number for number, node in enumerate(ways)}
    for node in sorted(circling, key=rank.__getitem__):
        chances: dict[Node, Fraction] = defaultdict(Fraction, {node: Fraction(1)})
        earliest = node
        while True:
            chance, (edges, total) = chances.pop(earliest), ways[earliest]
            budget.spend(sums=len(chances) + 10 * len(edges))
            for target, weight in edges:
                chances[target] += chance * Fraction(weight, total)
            back = (target for target in chances if rank[target] < rank[node] and not target.is_end)
            if (earliest := min(back, key=rank.__getitem__, default=node)) is node:
                break
        if (again := chances.pop(node, Fraction(0))) == 1:
            raise TooManyBranchesError
        ways[node] = Ways.by((target, chance / (1 - again)) for target, chance in chances.items())
