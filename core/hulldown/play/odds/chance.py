"""Follows a game through every way that its dice can fall, or through a sample of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from hulldown.kernel import memory
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.runtime import Note, State
from hulldown.play.prepared import Prepared

Branches = dict[tuple[int, ...], Fraction]

MOST_BRANCHES = 40_000
_LONGEST_ACTION = 400  # dice and decisions


class TooManyBranchesError(Exception):
    """The dice cannot be followed exactly."""


class Explorer:
    """With `finishing` it stops when the action ends, taking the first choice listed at each decision on the way.

    Otherwise it stops at the next decision. It gathers the different `notes` and the `assumptions` of all branches.
    """

    def __init__(self, prepared: Prepared, finishing: bool) -> None:
        self.prepared, self.runtime, self.finishing = prepared, prepared.runtime, finishing
        self.notes: dict[object, Note] = {}
        self.assumptions: dict[str, None] = {}

    def after(self, decision: Decision, cells: Cells, dice: int | None = None) -> State:
        """Answer, and run to the next die. With a generator for `dice`, the game rolls its own."""
        notes: list[Note] = []
        with self.runtime.running(decision.state, notes) as live:
            live[memory.MANUAL], live[memory.HALT] = dice is None, self.finishing
            if dice:
                live[memory.DICE] = dice
            decision.answer(cells)
            state = self.runtime.state()
        for note in notes:
            self.notes.setdefault((id(note.site), note.values), note)
        return state

    def _is_done(self, state: State) -> bool:
        return bool(state[memory.ENDING] or (self.finishing and not state[memory.BUSY]))

    def _ways_on(self, state: State) -> tuple[Decision, list[Cells]] | None:
        if self._is_done(state):
            return None
        decision = Decision(self.prepared, state)
        if not decision.menu:
            return decision, decision.listed()
        if not self.finishing or not (first := decision.listed()[:1]):
            return None
        self.assumptions[f"{decision.side} chooses {decision.choice(first[0])}"] = None
        return decision, first

    def _key(self, state: State) -> tuple[int, ...]:
        """Without what is left over from finished rolls, so that branches which have met again are seen to."""
        state[memory.ANSWER] = state[memory.RESULT] = state[memory.NATURAL] = 0
        live, frame = self.runtime.constants["LIVE"], state[memory.FRAME]
        if self._is_done(state):
            top = self.prepared.layout.stack
            state[memory.FRAME] = state[memory.DIE] = 0
        else:
            top = frame + self.runtime.traced.pauses[state[frame]].routine.size.value
        state[top:live] = [0] * (live - top)
        return tuple(state)

    def exactly(self, start: Iterable[tuple[State, Fraction]], most: int = MOST_BRANCHES) -> Branches:
        """Raises TooManyBranchesError."""
        leaves: Branches = defaultdict(Fraction)
        frontier, work = list(start), 0
        for _ in range(_LONGEST_ACTION):
            deeper: Branches = defaultdict(Fraction)
            for state, chance in frontier:
                if not (ways := self._ways_on(state)):
                    leaves[self._key(list(state))] += chance
                    continue
                if (work := work + len(ways[1])) > most:
                    raise TooManyBranchesError
                for cells in ways[1]:
                    deeper[self._key(self.after(ways[0], cells))] += chance / len(ways[1])
            if not deeper:
                return leaves
            frontier = [(list(state), chance) for state, chance in deeper.items()]
        raise TooManyBranchesError

    def sampled(self, decision: Decision, cells: Cells, samples: int) -> Branches:
        """The dice are its own, and tell nothing of the game's."""
        leaves: Branches = defaultdict(Fraction)
        for number in range(samples):
            with self.runtime.running(decision.state):
                dice = self.runtime.call("stream", number, 1 << 40)
            if self.prepared.ruleset.cards:
                decision = Decision(self.prepared, self.runtime.redealt(decision.state, number))
            state = self.after(decision, cells, dice)
            for _ in range(_LONGEST_ACTION):
                if not (ways := self._ways_on(state)):
                    break
                state = self.after(ways[0], ways[1][0], state[memory.DICE])
            state[memory.DICE] = 0
            leaves[self._key(state)] += Fraction(1, samples)
        return leaves
