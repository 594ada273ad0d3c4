"""Which slots of a paused frame may be read again, by data flow over the routine as it was compiled."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from hulldown.compiler.ir.routine import Pause, Slot
from hulldown.compiler.ir.subset import literal
from hulldown.kernel import memory

_Holder = str | int  # a local by its name, or a list by its offset in the frame


@dataclass
class _Block:
    """What it reads before writing it, and for each way out, where that leads and what is written by then."""

    reads: set[_Holder] = field(default_factory=set)
    exits: list[tuple[int, frozenset[_Holder]]] = field(default_factory=list)


def _holder(slot: Slot) -> _Holder:
    node = slot.value.node
    return node.id if isinstance(node, ast.Name) and not slot.type.item else slot.offset


class Liveness:
    """Of one routine. `read_at` gives the slots that are read from outside while it is paused, as a menu's are."""

    def __init__(
        self, function: ast.FunctionDef, pauses: Sequence[Pause], read_at: Callable[[Pause], Iterable[Slot]]
    ) -> None:
        self._frame, self._resumed = (parameter.arg for parameter in function.args.args[:2])
        self._pauses, self._read_at = pauses, read_at
        self._met: set[int] = set()
        dispatch = next(line for line in reversed(function.body) if isinstance(line, ast.While))
        blocks = []
        for branch in dispatch.body:
            assert isinstance(branch, ast.If)
            blocks.append(block := _Block())
            self._scan(branch.body, block, set())
        self._live = [block.reads for block in blocks]
        growing = True
        while growing:
            growing = False
            for block in reversed(blocks):
                for target, written in block.exits:
                    if fresh := self._live[target] - written - block.reads:
                        block.reads |= fresh
                        growing = True

    def at(self, pause: Pause, block: int) -> list[Slot]:
        """Those of a pause's slots that matter, if play goes on from a block."""
        live = self._live[block].union(map(_holder, self._read_at(pause)))
        return [slot for slot in pause.slots if _holder(slot) in live]

    def _scan(self, lines: list[ast.stmt], block: _Block, written: set[_Holder]) -> set[_Holder] | None:
        """Returns all that is sure to be written at the end, or None if the end is never reached."""
        paused = False
        for line in lines:
            match line:
                case ast.Assign([ast.Name(self._resumed)], target):
                    block.exits.append((literal(target) or 0, frozenset(written)))
                    return None
                case ast.Assign([ast.Subscript(_, ast.Name(self._frame))], number):
                    pause, paused = self._pauses[literal(number) or 0], True
                    block.exits.append((pause.block.value, frozenset(written)))
                    block.reads |= set(map(_holder, self._read_at(pause))) - written
                case ast.Assign([ast.Subscript(_, ast.BinOp(ast.Name(self._frame)))]) if paused:
                    pass  # to spill a variable is not to use it
                case ast.Assign([ast.Name(name)], value):
                    self._read(value, block, written)
                    written.add(name)
                case ast.If(ast.Subscript(ast.Name("WATCH"), ast.Constant(memory.TELLING))):
                    pass  # odds are told no sentences
                case ast.If(test, body, orelse):
                    self._read(test, block, written)
                    ends = [self._scan(branch, block, set(written)) for branch in (body, orelse)]
                    if not (reached := [end for end in ends if end is not None]):
                        return None
                    written = set.intersection(*reached)
                case _:
                    self._read(line, block, written)
                    if isinstance(line, ast.Return):
                        return None
        return written

    def _read(self, root: ast.AST, block: _Block, written: set[_Holder]) -> None:
        pending: list[Any] = [root]
        for node in pending:
            kind = type(node)
            if kind is ast.Name:
                if node.id not in written:
                    block.reads.add(node.id)
            elif kind is ast.Subscript:
                pending.append(node.slice)
            elif kind is ast.Call:
                pending += node.args
            elif kind is ast.BinOp and getattr(node.left, "id", "") == self._frame:
                # A list is filled where it is first mentioned, and that alone ends its old life.
                if (offset := literal(node.right) or 0) not in self._met:
                    self._met.add(offset)
                    written.add(offset)
                elif offset not in written:
                    block.reads.add(offset)
            elif kind is not ast.Constant:
                pending += ast.iter_child_nodes(node)
