"""Follows a game through every way that its dice can fall. Each state that can be told from the others is run once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import partial
from itertools import filterfalse
from math import lcm
from operator import add

from hulldown.compiler.odds.throws import ALL_GIVEN, Throw
from hulldown.kernel import memory
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.runtime import Note, State
from hulldown.play.odds.frames import Key, frames_of
from hulldown.play.odds.graph import NEGLIGIBLE, Budget, Node, TooManyBranchesError, Ways, ends_of
from hulldown.play.odds.laps import Laps, Stride
from hulldown.play.odds.pools import Pool, Pools
from hulldown.play.odds.quantities import total
from hulldown.play.prepared import Prepared

Branches = list[tuple[State, Fraction]]
_Edit = Callable[[State], None]

LONGEST_ACTION = 400  # dice and decisions, where they are gone through one by one
_MOST_BITS = 14_000  # Python refuses to write out a longer number
_ALLOWANCES = (NEGLIGIBLE / 10, NEGLIGIBLE / 10_000)  # for what each open-ended roll leaves out


class Explorer:
    """With `finishing` it stops when the action ends, taking the first choice listed at each decision on the way.

    Otherwise it stops at the next decision. It gathers the different `notes` and the `assumptions` of all branches.
    """

    heeding = True  # taking notes costs a tenth of the time

    def __init__(self, prepared: Prepared, finishing: bool) -> None:
        self.prepared, self.runtime, self.finishing = prepared, prepared.runtime, finishing
        self.notes: dict[object, Note] = {}
        self.assumptions: dict[str, None] = {}

    def after(self, decision: Decision, cells: Cells, dice: int | None = None, ready: _Edit | None = None) -> State:
        """Answer, and run to the next die. With a generator for `dice`, the game rolls its own."""
        notes: list[Note] = []
        with self.runtime.running(decision.state, notes if self.heeding else None) as live:
            live[memory.MANUAL], live[memory.HALT] = dice is None, self.finishing
            if dice:
                live[memory.DICE] = dice
            if ready:
                ready(live)
            decision.answer(cells)
            state = self.runtime.state()
        self.heed(notes)
        return state

    def heed(self, notes: list[Note]) -> None:
        for note in notes:
            self.notes.setdefault((id(note.site), note.values), note)

    def is_done(self, state: State) -> bool:
        return bool(state[memory.ENDING] or (self.finishing and not state[memory.BUSY]))

    def ways_on(self, state: State) -> tuple[Decision, list[Cells]] | None:
        """Each face of the die that is awaited, or the choice that is assumed."""
        if self.is_done(state):
            return None
        decision = Decision(self.prepared, state)
        if not decision.menu:
            return decision, decision.listed()
        if not self.finishing or not (first := decision.listed()[:1]):
            return None
        self.assumptions[f"{decision.side} chooses {decision.choice(first[0])}"] = None
        return decision, first

    def follow(self, start: Branches) -> Branches:
        """Only open-ended dice leave anything out, and that is negligible. Raises TooManyBranchesError."""
        whole = total(chance for _, chance in start)
        for allowance in _ALLOWANCES:
            ends = _Walk(_Strides(self, allowance)).ends(start)
            if lcm(*(chance.denominator for _, chance in ends)).bit_length() > _MOST_BITS:
                break
            if whole - total(chance for _, chance in ends) < NEGLIGIBLE:
                return ends
        raise TooManyBranchesError

    def is_short(self, state: State, most: int) -> bool:
        """Whether the dice, if thrown one by one, have no more than `most` branches."""
        frontier, frames = [state], frames_of(self.runtime)
        for _ in range(LONGEST_ACTION):
            ways = [way for way in map(self.ways_on, frontier) if way]
            if not ways or (most := most - sum(len(faces) for _, faces in ways)) < 0:
                return not ways
            deeper = {}
            after = (self.after(decision, face) for decision, faces in ways for face in faces)
            for state in filterfalse(self.is_done, after):
                top = max((frame + pause.routine.size.value for frame, pause in frames.of(state)), default=0)
                deeper[(*frames.table(state), *state[self.runtime.layout.stack : top])] = state
            frontier = list(deeper.values())
        return False


class _Strides:
    """What the walks of one question share."""

    def __init__(self, explorer: Explorer, allowance: Fraction) -> None:
        self.explorer, self.budget = explorer, Budget()
        self.pools = Pools(explorer.runtime, self.budget, allowance, explorer.heed)
        self.laps = Laps(explorer.runtime, self.budget, allowance, self._lap)

    def _lap(self, state: State, counter: int) -> Branches:
        return _Walk(self, counter, state[counter]).ends([(state, Fraction(1))])


class _Fan(dict[Hashable, Node]):
    """The nodes that follow one state, by how its dice fall. Many rolls may lead into one fan."""

    def __init__(self, go_on: Callable[[Hashable], Ways], is_open: bool) -> None:
        self._go_on, self._open = go_on, is_open

    def __missing__(self, outcome: Hashable) -> Node:
        return self.setdefault(outcome, Node(partial(self._go_on, outcome), self._open))


class _Walk:
    """Builds the graph. With a loop's `counter` it ends where that cell no longer holds `count`."""

    def __init__(self, shared: _Strides, counter: int = 0, count: int = 0) -> None:
        self.shared, self.explorer, self.budget = shared, shared.explorer, shared.budget
        self.counter, self.count = counter, count
        self.frames = frames_of(self.explorer.runtime)
        self._nodes: dict[Key, Node] = {}
        self._fans: dict[Hashable, _Fan] = {}
        self._ends: dict[Node, State] = {}

    def ends(self, start: Iterable[tuple[State, Fraction]]) -> Branches:
        root = Node(partial(Ways.by, [(self._node(state), chance) for state, chance in start]))
        chances = ends_of(root, self.budget)
        return [(state, chances[node]) for node, state in self._ends.items() if node in chances]

    def _node(self, state: State) -> Node:
        done = self.explorer.is_done(state)
        if done:
            state = list(state)
            state[memory.FRAME] = state[memory.DIE] = 0
        if node := self._nodes.get(key := self.frames.key(state)):
            return node
        if done or (self.counter and state[self.counter] != self.count):
            expand = None
        elif state[memory.DIE]:
            expand = partial(self._rolled, state)
        else:
            expand = (ways := self.explorer.ways_on(state)) and partial(self._answered, *ways)
        node = self._nodes[key] = Node(expand, bool(expand) and self.frames.is_open(state))
        if node.is_end:
            self._ends[node] = state
        return node

    def _answered(self, decision: Decision, answers: list[Cells]) -> Ways:
        self.budget.spend(len(answers))
        reached = Counter(self._node(self.explorer.after(decision, cells)) for cells in answers)
        return Ways(list(reached.items()), len(answers))

    def _rolled(self, state: State) -> Ways:
        if stride := self.shared.laps.stride(state, self.counter):
            return self._lapped(stride)
        if throw := self.explorer.runtime.traced.pauses[state[state[memory.FRAME]]].throw:
            return self._thrown(state, throw)
        decision = Decision(self.explorer.prepared, state)
        return self._answered(decision, decision.listed())

    def _fan(self, key: Hashable, state: State, go_on: Callable[..., Ways], how: object) -> _Fan:
        if key not in self._fans:
            decision = Decision(self.explorer.prepared, state)
            self._fans[key] = _Fan(partial(go_on, decision, how), self.frames.is_open(state))
        return self._fans[key]

    def _thrown(self, state: State, throw: Throw) -> Ways:
        """The number of dice is most often forgotten as they fall, so that throws of all sizes share a fan."""
        pool, state = self.shared.pools.awaited(state, throw), self.shared.pools.forgetting(state, throw)
        weights, out_of = pool.outcomes(state, throw)
        self.budget.spend(sums=len(weights))
        so_far = 0 if throw.listed else state[state[memory.FRAME] + throw.result]
        key = pool, so_far, self.frames.key(state, thrown=True)
        fan = self._fan(key, state, self._given, pool)
        return Ways([(fan[outcome], weight) for outcome, weight in weights.items()], out_of)

    def _given(self, decision: Decision, pool: Pool, outcome: int) -> Ways:
        self.budget.spend(1)
        state = self.explorer.after(decision, (ALL_GIVEN,), ready=partial(pool.put, outcome))
        return Ways([(self._node(state), 1)], 1)

    def _lapped(self, stride: Stride) -> Ways:
        state, (cells, sums, throws), laps = stride
        weights, out_of = throws.of(laps)
        self.budget.spend(sums=2 * len(weights))
        so_far = [state[cell] for cell in cells]
        for cell in cells:
            state[cell] = 0
        fan = self._fan((cells, self.frames.key(state)), state, self._added, cells)
        return Ways([(fan[(*map(add, so_far, sums[outcome]),)], weight) for outcome, weight in weights.items()], out_of)

    def _added(self, decision: Decision, cells: tuple[int, ...], totals: tuple[int, ...]) -> Ways:
        state = list(decision.state)
        for cell, held in zip(cells, totals, strict=True):
            state[cell] = held
        return Ways([(self._node(state), 1)], 1)
