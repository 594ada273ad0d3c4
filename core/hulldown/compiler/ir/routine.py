"""A function that can pause, keeping all that it needs in a frame on the state's stack.

It is called as `routine(frame, 0, arguments...)`, and returns 1 if play has paused or ended. Its variables are plain
locals until then. Only statements that can pause are cut into numbered blocks; the rest stay structured.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from hulldown.compiler.ir.code import Code, Late, Operand, X, call, cell, x
from hulldown.language.model import Origin, Term
from hulldown.language.types import Type

PAUSE, PARENT, SLOTS = range(3)  # the cells of a frame
ITSELF = "itself"  # ends the title of a routine for a procedure's own statements, apart from its rules


class Use(Enum):
    """What a slot is for. A save has a place for each, so a new one is a new version of the position's format."""

    VARIABLE = auto()  # that the rules name
    LOOP_GROUP = auto()
    LOOP_DONE = auto()
    REPEATS_LEFT = auto()
    CHOOSER = auto()
    DICE_LEFT = auto()
    DICE_SIZES = auto()
    DRAWN_FROM = auto()
    REROLLED = auto()  # named for its rule
    OUTER_SIDE = auto()  # who was acting; named for the slot of the side that now is
    OUTER_PHASE = auto()  # named for the phase that has begun
    OUTER_ACTOR = auto()


class Slot(NamedTuple):
    """A variable in a frame. A group lies there as a list."""

    name: str
    use: Use
    type: Type
    offset: int
    value: X


@dataclass(eq=False)
class Pause:
    """A point from which play can go on. Its routine's `title` and its own `label` name it in a save."""

    number: int
    routine: Routine
    block: Late
    label: str
    slots: tuple[Slot, ...]
    origin: Origin
    subject: Any = None  # the roll or the menu that it waits for
    callee: str = ""  # or the title of the routine
    loops: tuple[Term, ...] = ()  # the rules' own that it stands in, outermost first
    throw: Any = None  # at a die, how odds can give all the rest at once


class Routine(Code):
    def __init__(self, name: str, title: str, origin: Origin, pauses: list[Pause]) -> None:
        super().__init__(name)
        self.title, self.origin = title, origin
        self.frame, self.resumed = self.parameter(), self.parameter()
        self.size = Late()
        self.callees: set[Routine] = set()
        self.address: int | None = None  # of its frame when it pauses, if that is always the same
        self.slots: list[Slot] = []  # those in reach
        self.epilogue: list[Callable[[], None]] = []
        self.guard = Code("guard")  # what is done on entry, but not on resuming
        self._pauses = pauses
        self._loops: tuple[Term, ...] = ()
        self._cells = SLOTS
        self._bodies = [self.lines]
        self._spilled: dict[int, X] = {}
        self._labels: dict[str, int] = {}

    # Variables

    def adopt(self, name: str, kind: Type, value: X, cells: int = 1, use: Use = Use.VARIABLE) -> X:
        """Keep a local across pauses."""
        self.slots.append(Slot(name, use, kind, self._cells, value))
        self._cells += cells
        return value

    def keep(self, name: str, kind: Type, value: Operand, use: Use = Use.VARIABLE) -> X:
        return self.adopt(name, kind, self.variable(value), use=use)

    def list_of(self, name: str, kind: Type, room: int, use: Use = Use.VARIABLE) -> X:
        return self.adopt(name, kind, self.frame + self._cells, room + 1, use)

    def scope(self) -> Iterator[None]:
        depth = len(self.slots)
        yield
        del self.slots[depth:]

    # Blocks

    def place(self, label: Late) -> None:
        label.fix(len(self._bodies))
        if not (self.lines and isinstance(self.lines[-1], ast.Return | ast.Continue)):
            self.assign(self.resumed, label.value)
        self.lines = []
        self._bodies.append(self.lines)

    def jump(self, label: Late) -> None:
        self.assign(self.resumed, label.at())
        self.lines.append(ast.Continue())

    def provided(self, test: X, pausing: bool) -> Iterator[None]:
        if not pausing or test.known is not None:
            yield from self.when(test)
            return
        end = Late()
        for _ in self.when(~test):
            self.jump(end)
        yield
        self.place(end)

    def branch(self, test: X, pausing: bool) -> Iterator[bool]:
        if not pausing or test.known is not None:
            yield from self.either(test)
            return
        end = Late()
        for _ in self.provided(test, pausing):
            yield True
            self.jump(end)
        yield False
        self.place(end)

    def loop(self, test: X, pausing: bool, *statement: Term) -> Iterator[None]:
        if not pausing or test.known == 0:
            yield from self.repeat_while(test)
            return
        self.place(top := Late())
        for _ in self.provided(test, pausing):
            outer, self._loops = self._loops, self._loops + statement
            yield
            self._loops = outer
            self.jump(top)

    # Pausing and leaving

    def pause_if(self, test: X, label: str, origin: Origin, subject: Any = None) -> Iterator[Pause]:
        """Yields where the rest of the state can be made ready. Play goes on after this, paused or not."""
        count = self._labels[label] = self._labels.get(label, 0) + 1
        label = f"{label}#{count}" if count > 1 else label
        pause = Pause(len(self._pauses), self, Late(), label, tuple(self.slots), origin, subject, loops=self._loops)
        self._pauses.append(pause)
        for _ in self.when(test):
            self.assign(cell(self.frame), pause.number)
            for slot in pause.slots:
                if not slot.type.item:
                    self._spilled[slot.offset] = slot.value
                    self.assign(cell(self.frame + slot.offset), slot.value)
            yield pause
            self.give(1)
        self.place(pause.block)

    def run(self, callee: Routine, arguments: list[X], pausing: bool, ending: bool) -> None:
        self.callees.add(callee)
        deed = call(callee.name, self.frame + self.size.at(), 0, *arguments)
        if pausing:
            for pause in self.pause_if(deed, callee.title, callee.origin):
                pause.callee = callee.title
                self.assign(cell(self.frame + self.size.at(PARENT)), self.frame)
        elif ending:
            self.give_if(deed, 1)
        else:
            self.do(deed)

    def leave(self) -> None:
        for deed in reversed(self.epilogue):
            deed()
        self.give(0)

    def leave_if(self, test: X) -> None:
        for _ in self.when(test):
            self.leave()

    def finish(self) -> None:
        self.leave()
        self.size.fix(self._cells)

    def paused_at(self, frame: X) -> X:
        """A constant if it can be, so that reading the frame need not wait for its address."""
        return frame if self.address is None else x(self.address)

    def resumption(self, frame: X, pause: Pause) -> X:
        return call(self.name, self.paused_at(frame), pause.block.value, *[0] * (len(self.parameters) - 2))

    def definition(self) -> ast.FunctionDef:
        """It hands over its code. A routine and its pauses are a cycle, which must not keep a whole program alive."""
        bodies, self._bodies, self.epilogue = self._bodies, [], []
        self.lines = list(self.guard.lines)
        if len(bodies) == 1:
            self.lines += bodies[0]
        else:
            for _ in self.when(self.resumed if self._spilled else x(0)):
                for offset, variable in self._spilled.items():
                    self.assign(variable, cell(self.frame + offset))
            for _ in self.repeat_while(x(1)):
                for number, body in enumerate(bodies):
                    self.lines.append(ast.If(self.resumed.equals(number).node, body, []))
        function, self.lines = super().definition(), []
        return function
