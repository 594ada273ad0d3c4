"""Translates expressions. Whatever can fault or reads a list is written as lines, in Python's order."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable
from types import ModuleType

from hulldown.compiler.functions.frames import Frame
from hulldown.compiler.functions.memory import Memory
from hulldown.compiler.functions.values import (
    ROOM,
    Int,
    Listed,
    Row,
    Untranslatable,
    Value,
    constant,
    flag,
    integer,
    number,
)
from hulldown.compiler.functions.writer import COMPARISONS


def unsupported(node: ast.AST) -> Untranslatable:
    return Untranslatable(f"uses `{ast.unparse(node).splitlines()[0]}`, which only Python can run")


class Expressions(Memory, ABC):
    def __init__(self, name: str, fault_code: int) -> None:
        super().__init__(name, fault_code)
        self.frames: list[Frame] = []

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    @abstractmethod
    def each(self, node: ast.expr, visit: Callable[[Value], None], stop: Int | None = None) -> None: ...

    def outer(self, node: ast.expr) -> object:
        """The Python object that a name from outside the function stands for, or None."""
        if isinstance(node, ast.Name) and not self.frame.is_local(node.id):
            return self.frame.outer(node.id)
        if isinstance(node, ast.Attribute) and isinstance(module := self.outer(node.value), ModuleType):
            return getattr(module, node.attr, None)
        return None

    def whole(self, node: ast.expr) -> Int:
        return integer(self.value(node))

    def value(self, node: ast.expr) -> Value:
        if (found := self.outer(node)) is not None:
            return constant(found)
        match node:
            case ast.Constant(written):
                return None if written is None else constant(written)
            case ast.Name(name) if self.frame.is_local(name):
                return self.frame.local(name)
            case ast.Attribute(owner, name) if isinstance(row := self.value(owner), Row) and name in row.names:
                return row.items[row.names.index(name)]
            case ast.Tuple(items):
                return Row(self.several(items))
            case ast.List(items):
                return self.list_of(self.several(items))
            case ast.ListComp():
                return self.collect(node)
            case ast.BinOp(left, op, right):
                return self.binary(op, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return flag(f"not {self.truth(operand)}")
            case ast.UnaryOp(op, operand):
                if isinstance(op, ast.UAdd):
                    return self.whole(operand)
                return self.arithmetic(ast.Sub(), number(-isinstance(op, ast.Invert)), self.whole(operand))
            case ast.BoolOp(op, operands):
                return self._junction(op, operands, self.whole)
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
                return flag("not " * isinstance(op, ast.NotIn) + self._among(self.value(left), right).text)
            case ast.Compare(left, ops, rest) if all(type(op) in COMPARISONS for op in ops):
                return self._chain(self.value(left), ops, rest)
            case ast.IfExp(test, body, orelse):
                return self._choose(self.truth(test), body, orelse)
            case ast.Subscript(owner, ast.Slice() as span):
                return self._slice(self.value(owner), span)
            case ast.Subscript(owner, index):
                return self.item(self.value(owner), self.whole(index))
            case ast.Call():
                return self.call(node)
        raise unsupported(node)

    def several(self, nodes: list[ast.expr]) -> tuple[Value, ...]:
        values: list[Value] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.value(node))
            elif isinstance(row := self.value(node.value), Row):
                values += row.items
            else:
                raise unsupported(node)
        return tuple(values)

    def truth(self, node: ast.expr) -> Int:
        """An integer that is 0 just if `node` is false."""
        if isinstance(node, ast.BoolOp):
            return self._junction(node.op, node.values, self.truth)
        return self.truth_of(self.value(node))

    def truth_of(self, value: Value) -> Int:
        return value if isinstance(value, Int) else self.length(value)

    def collect(self, node: ast.expr) -> Listed:
        if isinstance(node, ast.Name) and isinstance(source := self.value(node), Listed):
            self.extend(made := self.new_list(), source)
        else:
            made = self.new_list()
            self.each(node, lambda item: self.append(made, item))
        return made

    def item(self, sequence: Value, index: Int) -> Value:
        if isinstance(sequence, Row) and index.known is not None and index.known in _indexes(sequence):
            return sequence.items[index.known]
        return self.load(self.indexable(sequence), self.position(sequence, index))

    def binary(self, op: ast.operator, left: Value, right: Value) -> Value:
        match left, op, right:
            case Row(first), ast.Add(), Row(second):
                return Row(first + second)
            case Listed() as one, ast.Add(), Listed() as other:
                self.extend(made := self.new_list(), one)
                self.extend(made, other)
                return made
            case (Listed() as one, ast.Mult(), Int() as times) | (Int() as times, ast.Mult(), Listed() as one):
                made, length, at = self.new_list(), self.length(one), self.store(0)
                total = self.require(Int(f"({length} * max(0, min({times}, {ROOM + 1})))"), 0, ROOM)
                with self.loop(f"{at} < {total}"):
                    self.put(made, at, self.load(one, Int(f"(0 if {length} == 1 else {at} % {length})")))
                    self.emit(f"{at} += 1")
                self.emit(f"{self.size(made)} = {total}")
                return made
        return self.arithmetic(op, integer(left), integer(right))

    def _join(self, word: str, first: Int, later: Callable[[], Int]) -> Int:
        with self.aside() as lines:
            second = later()
        low, high = min(first.low, second.low), max(first.high, second.high)
        if not lines:
            return Int(f"({first} {word} {second})", low, high)
        result = self.store(first, low, high)
        with self.under(f"if {result}" if word == "and" else f"if not {result}"):
            self.lines += lines
            self.move(result, second)
        return result

    def _junction(self, op: ast.boolop, operands: list[ast.expr], work: Callable[[ast.expr], Int]) -> Int:
        first = work(operands[0])
        if len(operands) == 1:
            return first
        word = "and" if isinstance(op, ast.And) else "or"
        return self._join(word, first, lambda: self._junction(op, operands[1:], work))

    def _chain(self, left: Value, ops: list[ast.cmpop], rest: list[ast.expr]) -> Int:
        right = self.value(rest[0])
        if len(ops) > 1 and isinstance(right, Int):
            right = self.atom(right)
        test = self.compare(COMPARISONS[type(ops[0])], left, right)
        return self._join("and", test, lambda: self._chain(right, ops[1:], rest[1:])) if ops[1:] else test

    def _among(self, wanted: Value, node: ast.expr) -> Int:
        wanted = self.snapshot(wanted)
        if isinstance(node, ast.Tuple) and node.elts:
            return flag(" or ".join(self.compare("==", wanted, item).text for item in self.several(node.elts)))
        found = self.store(0, 0, 1)
        self.each(node, lambda item: self.move(found, self.compare("==", wanted, item)), found)
        return found

    def _choose(self, test: Int, body: ast.expr, orelse: ast.expr) -> Value:
        with self.aside() as first:
            one = self.value(body)
        with self.aside() as second:
            other = self.value(orelse)
        result = self.variable(one)
        if isinstance(one, Int) and isinstance(other, Int):
            text = self.fresh() if first or second else f"({one} if {test} else {other})"
            result = Int(text, min(one.low, other.low), max(one.high, other.high))
            if not first and not second:
                return result
        for heading, lines, value in ((f"if {test}", first, one), ("else", second, other)):
            with self.under(heading):
                self.lines += lines
                self.move(result, value)
        return result

    def _slice(self, sequence: Value, span: ast.Slice) -> Value:
        lower, upper, step = (
            self.atom(self.whole(part)) if part else None for part in (span.lower, span.upper, span.step)
        )
        if isinstance(sequence, Row) and all(not part or part.known is not None for part in (lower, upper, step)):
            return Row(sequence.items[slice(*(part.known if part else None for part in (lower, upper, step)))])
        if not isinstance(sequence, Listed) or step:
            raise Untranslatable("slices a list with a step, or a tuple with bounds that are not constants")
        length = self.length(sequence)
        start, stop = (
            self.store(f"max({part} + {length}, 0) if {part} < 0 else min({part}, {length})")
            for part in (lower or number(0), upper or length)
        )
        self.extend(made := self.new_list(), sequence, start, self.store(f"max({start}, {stop})"))
        return made


def _indexes(row: Row) -> range:
    return range(-len(row.items), len(row.items))
