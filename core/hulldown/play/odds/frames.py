"""Reads a paused game's stack, and says which states are alike once all that is never read again is forgotten."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hulldown.compiler.ir.routine import PARENT, Pause, Routine, Slot, Use
from hulldown.compiler.lower.menus import Menu
from hulldown.compiler.odds.additions import only_added_to
from hulldown.compiler.odds.liveness import Liveness
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Term, Track, walk
from hulldown.play.engine.runtime import Runtime

Key = tuple[int, ...]


class Loop(NamedTuple):
    """A `repeat N times` or a `for each`, by its offsets in a frame."""

    counter: int  # of the laps that are left, or of those begun if there is a group
    group: int | None
    reads_member: bool
    adds_to: frozenset[Track] | None  # if it only rolls and adds


class _Live(NamedTuple):
    numbers: list[int]
    lists: list[int]
    groups: list[Loop]


def _read_by_menu(pause: Pause) -> list[Slot]:
    if not isinstance(menu := pause.subject, Menu):
        return []
    terms = walk(term for it in menu.offers for term in (*it.domains, *it.memberships, *it.conditions()))
    offsets = {menu.chooser, *(menu.offsets.get(term.data) for term in terms if term.op is ops.VAR)}
    return [slot for slot in pause.slots if slot.offset in offsets]


class Frames:
    """Each routine is analysed when odds first pause in it. This must not refer to its runtime, which keeps it."""

    def __init__(self, runtime: Runtime) -> None:
        self._effects, self._functions = runtime.effects, runtime.traced.program.functions
        self._pauses, self._stack, self._copies = runtime.traced.pauses, runtime.layout.stack, runtime.constants["LIVE"]
        self._liveness: dict[Routine, Liveness] = {}
        self._live: dict[object, _Live] = {}
        self._loops: dict[int, list[Loop]] = {}

    def of(self, state: Sequence[int]) -> Iterator[tuple[int, Pause]]:
        """Where each frame lies and where it waits, innermost first."""
        frame = state[memory.FRAME]
        while frame:
            yield frame, self._pauses[state[frame]]
            frame = state[frame + PARENT]

    def table(self, state: Sequence[int]) -> list[int]:
        """All but the stack, and what is left over from finished rolls."""
        cells = list(state[: self._stack])
        cells[memory.ANSWER] = cells[memory.RESULT] = cells[memory.NATURAL] = 0
        if state[memory.FORK]:
            cells += state[self._copies :]
        return cells

    def key(self, state: Sequence[int], thrown: bool = False) -> Key:
        """Games with the same key go on alike. If `thrown`, they do so once the same dice end the roll under way."""
        cells, frame = self.table(state), state[memory.FRAME]
        while frame:
            place = state[frame], thrown
            numbers, lists, groups = self._live.get(place) or self._live.setdefault(place, self._live_at(*place))
            cells.append(state[frame])
            for offset in numbers:
                cells.append(state[frame + offset])
            for offset in lists:
                cells += state[frame + offset : frame + offset + 1 + state[frame + offset]]
            for loop in groups:
                to_come = members_to_come(state, frame, loop)
                cells += (len(to_come), *to_come) if loop.reads_member else (len(to_come),)
            frame, thrown = state[frame + PARENT], False
        return tuple(cells)

    def variables(self, state: Sequence[int], callee: str, names: Sequence[str]) -> tuple[list[int], list[int]]:
        """From the frame that waits for a routine, a group being the address of its list; and what those lists hold."""
        if not names:
            return [], []
        frame, pause = next((frame, pause) for frame, pause in self.of(state) if pause.callee == callee)
        slots = {slot.name: slot for slot in pause.slots if slot.use is Use.VARIABLE}
        places = [(slots[name].type.item, frame + slots[name].offset) for name in names]
        members = [cell for is_group, at in places if is_group for cell in state[at : at + 1 + state[at]]]
        return [at if is_group else state[at] for is_group, at in places], members

    def is_open(self, state: Sequence[int]) -> bool:
        """Whether the action under way is in a `repeat while`, or in a step that has called itself."""
        found, routines, acting = False, set(), state[memory.BUSY]
        for _, pause in self.of(state):
            if acting and pause.callee and any(slot.use is Use.CHOOSER for slot in pause.slots):
                acting -= 1
                if not acting:
                    break
            found = found or pause.routine in routines or any(loop.op is ops.LOOP for loop in pause.loops)
            routines.add(pause.routine)
        return found

    def _live_at(self, number: int, thrown: bool) -> _Live:
        pause = self._pauses[number]
        if (routine := pause.routine) not in self._liveness:
            self._liveness[routine] = Liveness(self._functions[routine.name], self._pauses, _read_by_menu)
        slots = self._liveness[routine].at(pause, (pause.throw.end if thrown else pause.block).value)
        live = {slot.offset: slot for slot in slots if not (thrown and slot.offset == pause.throw.result)}
        groups = [loop for loop in self.loops(pause) if loop.group in live]
        plain = [slot for offset, slot in live.items() if not any(offset in (it.group, it.counter) for it in groups)]
        lists = [slot.offset for slot in plain if slot.type.item]
        return _Live([slot.offset for slot in plain if not slot.type.item], lists, groups)

    def loops(self, pause: Pause) -> list[Loop]:
        """Those that it stands in, outermost first."""
        if pause.number in self._loops:
            return self._loops[pause.number]
        counters = (slot.offset for slot in pause.slots if slot.use in (Use.REPEATS_LEFT, Use.LOOP_DONE))
        groups = (slot.offset for slot in pause.slots if slot.use is Use.LOOP_GROUP)
        counted = (term for term in pause.loops if term.op is not ops.LOOP)
        loops = [self._loop(term, next(counters), next(groups) if term.binds else None) for term in counted]
        return self._loops.setdefault(pause.number, loops)

    def _loop(self, term: Term, counter: int, group: int | None) -> Loop:
        body = term.args[1]
        if ops.Aspect.ACTING in self._effects.does(body):  # such as a round of turns, which is not worth a closer look
            return Loop(counter, group, True, None)
        reads = any(part.op is ops.VAR and part.data is term.binds for part in self._effects.terms_run(body))
        tracks = only_added_to(self._effects, body)
        return Loop(counter, group, reads, None if tracks is None else frozenset(tracks))


def members_to_come(state: Sequence[int], frame: int, loop: Loop) -> Sequence[int]:
    start = frame + (loop.group or 0)
    return state[start + 1 + state[frame + loop.counter] : start + 1 + state[start]]


_FRAMES: WeakKeyDictionary[Runtime, Frames] = WeakKeyDictionary()


def frames_of(runtime: Runtime) -> Frames:
    return _FRAMES.get(runtime) or _FRAMES.setdefault(runtime, Frames(runtime))
