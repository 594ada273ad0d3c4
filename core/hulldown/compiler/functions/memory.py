"""Keeps tuples in locals and lists in one array.

A list that is made outside any loop has a place of its own. One that is made in a loop takes the first place in its
family's pool that no local refers to. Lists do not hold lists, so that is all the collecting of garbage there is.
"""

from __future__ import annotations

import ast
import re
from itertools import count

from hulldown.compiler.functions.values import (
    ROOM,
    Family,
    Int,
    Listed,
    Tupled,
    Untranslatable,
    Value,
    admit,
    alike,
    cells,
    merge,
    number,
    rebuild,
    width,
)
from hulldown.compiler.functions.writer import Writer


class Memory:
    def __init__(self, out: Writer) -> None:
        self.out = out
        self.heap = f"{out.name}_lists"
        self.tables: dict[tuple[int, ...], str] = {}
        self.holders: list[str] = []
        self._places: list[tuple[Family, int, str | None]] = []  # with the room, and the holder if from a pool

    def variable(self, shape: Value) -> Value:
        """New locals for values like `shape`."""
        if isinstance(shape, Tupled):
            return Tupled(tuple(map(self.variable, shape.items)), shape.names)
        if isinstance(shape, Listed):
            self.holders.append(name := self.out.fresh())
            shape.family.root.holders.append(name)
            return Listed(name, shape.family)
        return shape and Int(self.out.fresh())

    def move(self, target: Value, value: Value) -> None:
        if not alike(target, value):
            raise Untranslatable("has values of different shapes in one variable or result")
        if isinstance(target, Tupled) and isinstance(value, Tupled):
            for place, item in zip(target.items, value.items, strict=True):
                self.move(place, item)
        elif isinstance(target, Listed) and isinstance(value, Listed):
            merge(target.family, value.family)
            self.out.emit(f"{target.address} = {value.address}")
        elif target:
            self.out.emit(f"{target} = {value}")

    def snapshot(self, value: Value) -> Value:
        """`value`, safe from later assignments."""
        if isinstance(value, Tupled):
            return Tupled(tuple(map(self.snapshot, value.items)), value.names)
        if isinstance(value, Int):
            return value if value.known is not None else self.out.store(value, value.low, value.high)
        if value is None or not value.address.isidentifier():
            return value
        self.move(copy := self.variable(value), value)
        return copy

    def new_list(self, room: int = ROOM) -> Listed:
        made = Listed(f"<<at {len(self._places)}>>", Family())
        if self.out.looping:
            held = self.variable(made)
            assert isinstance(held, Listed)
            self.move(held, made)
            self.out.emit(f"<<seek {len(self._places)}>>")
            made = held
        self._places.append((made.family, room, made.address if self.out.looping else None))
        self.out.emit(f"{self.size(made)} = 0")
        return made

    def size(self, listed: Listed) -> str:
        return f"{self.heap}[{listed.address}]"

    def length(self, value: Value) -> Int:
        if isinstance(value, Listed):
            return self.out.store(self.size(value), 0, ROOM)
        if isinstance(value, Tupled):
            return number(len(value.items))
        raise Untranslatable("uses something other than a list or a tuple as one")

    def position(self, sequence: Value, index: Int) -> Int:
        """An index counted from the start, which is in range."""
        length = self.length(sequence)
        at = self.out.store(index, 0, length.high)
        if index.low < 0:
            with self.out.under(f"if {at} < 0"):
                self.out.emit(f"{at} += {length}")
                self.out.fault_if(f"{at} < 0")
        self.out.fault_if(f"{at} >= {length}")
        return at

    def indexable(self, sequence: Value) -> Tupled | Listed:
        """`sequence` in a form that `load` can read: a list, or a tuple of constants."""
        if isinstance(sequence, Listed):
            return sequence
        if not isinstance(sequence, Tupled) or not sequence.items:
            raise Untranslatable("looks into something other than a list or a tuple with items")
        if not all(alike(sequence.items[0], item) for item in sequence.items):
            raise Untranslatable("goes through a tuple whose items differ in shape")
        if all(cell.known is not None for cell in cells(sequence)):
            return sequence
        return self.list_of(sequence.items, len(sequence.items))

    def list_of(self, items: tuple[Value, ...], room: int = ROOM) -> Listed:
        if len(items) > ROOM:
            raise Untranslatable(f"writes out more than {ROOM} items")
        made = self.new_list(room)
        for at, item in enumerate(items):
            self.put(made, number(at), item)
        self.out.emit(f"{self.size(made)} = {len(items)}")
        return made

    def load(self, sequence: Tupled | Listed, at: Int) -> Value:
        offsets = count()
        if isinstance(sequence, Tupled):
            numbers = tuple(cell.low for cell in cells(sequence))
            table = self.tables.setdefault(numbers, f"{self.out.name}_table{len(self.tables)}")
            start, low, high = self.out.store(f"{at} * {width(sequence.items[0])}"), min(numbers), max(numbers)
            return rebuild(sequence.items[0], lambda: self.out.store(f"{table}[{start} + {next(offsets)}]", low, high))
        shape = sequence.family.root.item
        if shape is None:
            raise Untranslatable("reads a list before anything shows what it holds (annotate the empty list)")
        start = self._start(sequence, at, shape)
        return rebuild(shape, lambda: self.out.store(f"{self.heap}[{start} + {next(offsets) + 1}]"))

    def put(self, listed: Listed, at: Int, item: Value) -> None:
        admit(listed.family, item)
        start = self._start(listed, at, item)
        for offset, cell in enumerate(cells(item), 1):
            self.out.emit(f"{self.heap}[{start} + {offset}] = {cell}")

    def append(self, listed: Listed, item: Value) -> None:
        at = self.out.require(self.length(listed), 0, ROOM - 1)
        self.put(listed, at, item)
        self.out.emit(f"{self.size(listed)} = {at} + 1")

    def copy(self, source: Listed) -> Listed:
        self.extend(made := self.new_list(), source)
        return made

    def extend(self, listed: Listed, source: Listed, start: Int | None = None, stop: Int | None = None) -> None:
        """Append the items of `source` from `start` to `stop`, which are in range and in order."""
        if (item := source.family.root.item) is None:
            raise Untranslatable("copies a list before anything shows what it holds (annotate the empty list)")
        admit(listed.family, item)
        start, stop, had = start or number(0), stop or self.length(source), self.length(listed)
        total = self.out.require(self.out.arithmetic(ast.Add(), had, Int(f"({stop} - {start})", 0, ROOM)), 0, ROOM)
        a, b = self._start(listed, had, item), self._start(listed, total, item)
        c, d = self._start(source, start, item), self._start(source, stop, item)
        self.out.emit(f"{self.heap}[{a} + 1:{b} + 1] = {self.heap}[{c} + 1:{d} + 1]")
        self.out.emit(f"{self.size(listed)} = {total}")

    def _start(self, listed: Listed, at: Int, item: Value) -> Int:
        offset = f"{at} * {width(item)}" if width(item) > 1 else at
        return self.out.store(f"{listed.address} + {offset}")

    def lay_out(self) -> tuple[str, int]:
        """The lines with every list given its place, and the length of the array."""
        words: dict[str, str] = {}
        pools: dict[Family, int] = {}
        used = 0
        for index, (family, room, holder) in enumerate(self._places):
            family = family.root
            cells_each = width(family.item) if family.item else 1
            if holder is None:
                words[f"at {index}"] = str(used)
                used += 1 + room * cells_each
                continue
            size = 1 + cells_each * max(most for other, most, _ in self._places if other.root is family)
            if family not in pools:
                pools[family] = used
                used += size * len(family.holders)
            taken = " or ".join(f"{holder} == {other}" for other in family.holders if other != holder)
            words[f"at {index}"] = str(pools[family])
            words[f"seek {index}"] = f"while {taken}: {holder} += {size}" if taken else "pass"
        return re.sub(r"<<(\w+ \d+)>>", lambda found: words[found[1]], "\n".join(self.out.lines)), used
