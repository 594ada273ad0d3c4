"""Ends a roll in one stride: the chance of each throw that the rules can tell apart, and dice that stand for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from hulldown.compiler.odds.readings import Fold
from hulldown.compiler.odds.throws import FaceFunction, Readings, Throw
from hulldown.documents.problems import RulesError
from hulldown.kernel import memory
from hulldown.play.engine.runtime import Note, Runtime, State
from hulldown.play.odds.folds import Automaton, Die, Throws, Weights
from hulldown.play.odds.frames import frames_of
from hulldown.play.odds.graph import Budget, TooManyBranchesError

_Rows = tuple[tuple[int, ...], ...]  # one for each face


class _Column(NamedTuple):
    """One part of a summary: how it is folded, and what each face brings to it, or None if that is nothing."""

    fold: Fold
    brings: tuple[int | None, ...]
    most: int = 0  # dice that are remembered


def _folded(column: _Column, so_far: Any, brought: int) -> Hashable:
    if column.fold is Fold.SUM:
        return (so_far or 0) + brought or None
    if column.fold is Fold.GREATEST:
        return brought if so_far is None else max(so_far, brought)
    return tuple(sorted((*(so_far or ()), brought), reverse=column.fold is Fold.FIRST)[: column.most]) or None


def _columns(fold: Fold, rows: Sequence[Sequence[int]]) -> Iterator[_Column]:
    """Of one reading, given its test and its figures for each face."""
    passing = {face: tuple(figures) for face, (passes, *figures) in enumerate(rows, 1) if passes}
    faces = range(1, len(rows) + 1)
    if fold is Fold.EACH:  # a pool is gone through in order, so only neighbouring faces can be taken for one another
        for _, run in groupby(passing, passing.__getitem__):
            yield _Column(Fold.SUM, tuple(map(dict.fromkeys(run, 1).get, faces)))
    elif fold in (Fold.SUM, Fold.GREATEST):
        yield _Column(fold, tuple(passing[face][0] if face in passing else None for face in faces))
    elif passing:
        most = max(0, *(count for (count,) in passing.values()))
        yield _Column(fold, tuple(face if face in passing else None for face in faces), most)


class _Sorter:
    """Sorts throws by their summaries. Faces that bring the same to every column are one symbol."""

    def __init__(self, columns: Sequence[_Column], faces: int, budget: Budget) -> None:
        columns = list(dict.fromkeys(columns))
        kinds = [tuple(column.brings[face] for column in columns) for face in range(faces)]
        face_of = {kind: face for face, kind in enumerate(kinds, 1)}
        numbers = {kind: symbol for symbol, kind in enumerate(face_of)}
        self.symbols = {face: numbers[kind] for face, kind in enumerate(kinds, 1)}
        self._faces = list(face_of.values())
        changes = [[(at, part) for at, part in enumerate(kind) if part is not None] for kind in face_of]

        def step(summary: tuple[Hashable, ...], symbol: int) -> Hashable:
            parts = list(summary)
            for at, brought in changes[symbol]:
                parts[at] = _folded(columns[at], parts[at], brought)
            return tuple(parts)

        self.automaton = Automaton((None,) * len(columns), len(changes), step, budget)

    def kind_of(self, dice: Sequence[int]) -> int:
        return self.automaton.after(map(self.symbols.__getitem__, dice))

    def dice_for(self, kind: int) -> list[int]:
        """Where none would do, one that counts for nothing still has the rules tell what it was held against."""
        symbols = self.automaton.witness(kind) or [it for it, leads in enumerate(self.automaton[0]) if not leads][:1]
        return sorted(map(self._faces.__getitem__, symbols), reverse=True)


class Pool:
    """A roll of some kind of dice, in any number. Each outcome has a number, and is the same for all such rolls."""

    def __init__(
        self, throw: Throw, manners: Sequence[Sequence[int]], read: _Sorter, room: int, lost: Fraction
    ) -> None:
        self._throw, self._room, self._allowance = throw, room, lost
        faces, budget = len(manners), read.automaton.budget
        rerolled, explodes, _, (kept, *_) = zip(*manners, strict=True)
        self._read = self._thrown = read
        if throw.keeping:
            self._thrown = _Sorter([_Column(throw.keeping, tuple(range(1, faces + 1)), max(kept, 0))], faces, budget)
        sides = [(symbol, bool(explodes[face - 1])) for face, symbol in self._thrown.symbols.items()]
        again = sum(map(bool, rerolled))
        weights = [again + (0 if goes else faces) for goes in rerolled]
        self._first = Die(((symbol, n, more) for (symbol, more), n in zip(sides, weights, strict=True)), faces * faces)
        self._further = Die(((symbol, 1, more) for symbol, more in sides), faces)
        self._throws: dict[tuple[int, int], Throws] = {}
        self._kept: dict[int, int] = {}

    def outcomes(self, state: State, throw: Throw) -> tuple[Weights, int]:
        """Of the roll that a state waits for, some of whose dice may have been given."""
        frame = state[memory.FRAME]
        left = int(throw.first) if throw.left is None else state[frame + throw.left]
        owed = 0 if throw.owed is None else state[frame + throw.owed]
        at = frame + throw.result
        start = self._thrown.kind_of(state[at + 1 : at + 1 + state[at]]) if throw.listed else 0
        if (start, owed) not in self._throws:
            dice = [self._further] * owed, self._first, self._further
            self._throws[start, owed] = Throws(self._thrown.automaton, start, *dice, self._allowance)
        weights, total = self._throws[start, owed].of(left)
        if not throw.keeping:
            return weights, total
        read: Weights = defaultdict(int)
        for kept, weight in weights.items():
            if kept not in self._kept:
                self._kept[kept] = self._read.kind_of(self._thrown.automaton.summaries[kept][0] or ())
            read[self._kept[kept]] += weight
        return read, total

    def put(self, outcome: int, state: State) -> None:
        """Write an outcome into the frame of its roll."""
        at = state[memory.FRAME] + self._throw.result
        if not self._throw.listed:
            state[at] += self._read.automaton.summaries[outcome][0] or 0
        elif len(dice := self._read.dice_for(outcome)) > self._room:
            raise TooManyBranchesError
        else:
            state[at : at + 1 + len(dice)] = [len(dice), *dice]


class Pools:
    """Asks the program itself what each face does, in the state in which the dice are thrown."""

    def __init__(self, runtime: Runtime, budget: Budget, lost: Fraction, heed: Callable[[list[Note]], None]) -> None:
        self._runtime, self._frames, self._heed = runtime, frames_of(runtime), heed
        self._budget, self._allowance = budget, lost
        self._answers: dict[Hashable, _Rows] = {}
        self._sorters: dict[Hashable, _Sorter] = {}
        self._pools: dict[Hashable, Pool] = {}

    def awaited(self, state: State, throw: Throw) -> Pool:
        faces = state[memory.DIE]
        manners = self._for_each_face(state, throw, throw.manners, faces)
        read = self._sorter(state, throw, throw.own, faces) if throw.own else None
        if (key := (throw.manners.name, manners, read)) not in self._pools:
            worth = _Column(Fold.SUM, tuple(int(worth) for _, _, worth, _ in manners))
            read = read or _Sorter([worth], faces, self._budget)
            self._pools[key] = Pool(throw, manners, read, self._runtime.layout.most_dice, self._allowance)
        return self._pools[key]

    def forgetting(self, state: State, throw: Throw) -> State:
        """With each earlier pool cut down to what is still to be read of it."""
        for readings in throw.earlier:
            sorter = self._sorter(state, throw, readings, readings.faces)
            (at,), _ = self._frames.variables(state, throw.caller, [readings.pool])
            dice = sorter.dice_for(sorter.kind_of(state[at + 1 : at + 1 + state[at]]))
            state = [*state[:at], len(dice), *dice, *state[at + 1 + len(dice) :]]
        return state

    def _sorter(self, state: State, throw: Throw, readings: Readings, faces: int) -> _Sorter:
        try:
            rows, folds = self._for_each_face(state, throw, readings.figures, faces), readings.folds
        except RulesError:  # as by dividing by zero, for a face that the rules may never ask it of
            rows, folds = tuple((1, face) for face in range(faces)), ((Fold.EACH, 1),)
        if (key := (readings.figures.name, rows)) not in self._sorters:
            ends = accumulate((1 + count for _, count in folds), initial=0)
            parts = zip(folds, pairwise(ends), strict=True)
            columns = [it for (fold, _), span in parts for it in _columns(fold, [row[slice(*span)] for row in rows])]
            self._sorters[key] = _Sorter(columns, faces, self._budget)
        return self._sorters[key]

    def _for_each_face(self, state: State, throw: Throw, function: FaceFunction, faces: int) -> _Rows:
        runtime, notes = self._runtime, list[Note]()
        arguments, members = self._frames.variables(state, throw.caller, function.variables)
        if (key := (function.name, faces, *arguments, *members, *self._frames.table(state))) not in self._answers:
            self._budget.spend(sums=5 * faces)
            with runtime.running(state, notes) as cells:
                places = (runtime.call(function.name, face, *arguments) for face in range(1, faces + 1))
                self._answers[key] = tuple(tuple(cells[at : at + function.cells]) for at in places)
            # Figures are told if the rules come to them. A secret that sorts the faces has had its effect already.
            self._heed([note for note in notes if function is throw.manners or note.site.kind == "peek"])
        return self._answers[key]
