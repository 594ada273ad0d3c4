"""Builds functions of the kernel subset as `ast` nodes, folding what is known and keeping track of bounds.

Blocks are generators that yield once, or not at all if the block is dead: `for _ in code.when(test): ...`.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from hulldown.compiler.ir.subset import ARITHMETIC, COMPARISONS, define
from hulldown.kernel.memory import LARGEST

_LOAD, _STORE = ast.Load(), ast.Store()
_SIGNS: dict[type[ast.AST], Any] = {sign: sign() for sign in (*ARITHMETIC, *COMPARISONS, ast.Not)}


class X:
    """An integer expression that lies from `low` to `high`. `cost` is roughly the work of evaluating it."""

    __slots__ = ("cost", "high", "known", "low", "node")

    def __init__(self, node: ast.expr, cost: int = 0, low: int = -LARGEST, high: int = LARGEST) -> None:
        self.node, self.cost, self.low, self.high = node, cost, low, high
        self.known: int | None = None

    def within(self, low: int, high: int) -> X:
        return self if self.known is not None else X(self.node, self.cost, low, high)

    def __add__(self, other: Operand) -> X:
        other = x(other)
        if self.known == 0 or other.known == 0:
            return other if self.known == 0 else self
        return _binary(self, ast.Add, other).within(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Operand) -> X:
        other = x(other)
        if other.known == 0:
            return self
        return _binary(self, ast.Sub, other).within(self.low - other.high, self.high - other.low)

    def __mul__(self, other: Operand) -> X:
        other = x(other)
        if self.known == 1 or other.known == 1:
            return other if self.known == 1 else self
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return _binary(self, ast.Mult, other).within(min(corners), max(corners))

    def __floordiv__(self, other: Operand) -> X:
        most = max(-self.low, self.high)
        quotient = self if x(other).known == 1 else _binary(self, ast.FloorDiv, other)
        return quotient.within(-most, most)

    def __mod__(self, other: Operand) -> X:
        return _binary(self, ast.Mod, other)

    def __and__(self, other: Operand) -> X:
        return _binary(self, ast.BitAnd, other)

    def __or__(self, other: Operand) -> X:
        return _binary(self, ast.BitOr, other)

    def __xor__(self, other: Operand) -> X:
        return _binary(self, ast.BitXor, other)

    def __lshift__(self, other: Operand) -> X:
        return _binary(self, ast.LShift, other)

    def __rshift__(self, other: Operand) -> X:
        return _binary(self, ast.RShift, other)

    def __neg__(self) -> X:
        return x(0) - self

    def __lt__(self, other: Operand) -> X:
        return _compare(self, ast.Lt, other)

    def __le__(self, other: Operand) -> X:
        return _compare(self, ast.LtE, other)

    def __gt__(self, other: Operand) -> X:
        return _compare(self, ast.Gt, other)

    def __ge__(self, other: Operand) -> X:
        return _compare(self, ast.GtE, other)

    def equals(self, other: Operand) -> X:
        return _compare(self, ast.Eq, other)

    def differs(self, other: Operand) -> X:
        return _compare(self, ast.NotEq, other)

    def __invert__(self) -> X:
        """Logical not."""
        if self.known is not None:
            return x(not self.known)
        return X(ast.UnaryOp(_SIGNS[ast.Not], self.node), self.cost + 1, 0, 1)

    @property
    def something(self) -> X:
        """Whether a thing is other than nothing."""
        return x(1) if self.low > 0 else self.differs(0)

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth until it runs")


Operand = X | int


def x(value: Operand) -> X:
    return value if isinstance(value, X) else _constant(int(value))


# Leaves are shared, within a program and between programs: they are most of its nodes, and nothing changes one.


@lru_cache(maxsize=4096)
def _constant(number: int) -> X:
    constant = X(ast.Constant(number), 0, number, number)
    constant.known = number
    return constant


@lru_cache(maxsize=4096)
def _name(name: str, use: ast.expr_context = _LOAD) -> ast.Name:
    return ast.Name(name, use)


def _binary(left: X, op: type[ast.operator], other: Operand) -> X:
    right = x(other)
    if left.known is not None and right.known is not None:
        return x(ARITHMETIC[op](left.known, right.known))
    return X(ast.BinOp(left.node, _SIGNS[op], right.node), left.cost + right.cost + 1)


def _compare(left: X, op: type[ast.cmpop], other: Operand) -> X:
    right = x(other)
    if left.known is not None and right.known is not None:
        return x(COMPARISONS[op](left.known, right.known))
    return X(ast.Compare(left.node, [_SIGNS[op]], [right.node]), left.cost + right.cost + 1, 0, 1)


def _chain(op: ast.boolop, decisive: int, tests: Iterable[X]) -> X:
    kept: list[X] = []
    for test in tests:
        if test.known is None:
            kept.append(test)
        elif bool(test.known) == decisive:
            return x(decisive)
    if len(kept) < 2:
        return kept[0] if kept else x(not decisive)
    return X(ast.BoolOp(op, [test.node for test in kept]), sum(test.cost + 1 for test in kept), 0, 1)


def all_of(tests: Iterable[X]) -> X:
    return _chain(ast.And(), 0, tests)


def any_of(tests: Iterable[X]) -> X:
    return _chain(ast.Or(), 1, tests)


def pick(test: X, then: Operand, otherwise: Operand) -> X:
    then, otherwise = x(then), x(otherwise)
    if test.known is not None:
        return then if test.known else otherwise
    node = ast.IfExp(test.node, then.node, otherwise.node)
    return X(
        node, test.cost + then.cost + otherwise.cost + 1, min(then.low, otherwise.low), max(then.high, otherwise.high)
    )


def call(function: str, *arguments: Operand) -> X:
    values = [x(argument) for argument in arguments]
    node = ast.Call(_name(function), [value.node for value in values], [])
    return X(node, 20 + sum(value.cost for value in values))


def least(left: Operand, right: Operand) -> X:
    return _extreme(min, x(left), x(right))


def greatest(left: Operand, right: Operand) -> X:
    return _extreme(max, x(left), x(right))


def _extreme(which: Callable[[int, int], int], left: X, right: X) -> X:
    if left.known is not None and right.known is not None:
        return x(which(left.known, right.known))
    node = call(which.__name__, left, right).node
    return X(node, left.cost + right.cost + 3, which(left.low, right.low), which(left.high, right.high))


def cell(index: Operand, array: str = "S") -> X:
    index = x(index)
    if index.known is not None:
        return _fixed_cell(index.known, array)
    return X(ast.Subscript(_name(array), index.node, _LOAD), index.cost + 1)


@lru_cache(maxsize=4096)
def _fixed_cell(index: int, array: str) -> X:
    return X(ast.Subscript(_name(array), _constant(index).node, _LOAD), 1)


def local(name: str) -> X:
    return X(_name(name))


class Late:
    """A number that is not known until more has been compiled."""

    def __init__(self) -> None:
        self._uses: list[tuple[ast.Constant, int]] = []
        self.value = 0

    def at(self, offset: int = 0) -> X:
        self._uses.append((node := ast.Constant(self.value + offset), offset))
        return X(node)

    def fix(self, value: int) -> None:
        self.value = value
        for node, offset in self._uses:
            node.value = value + offset


class Signature(NamedTuple):
    """A compiled function, and the bounds of what it returns."""

    name: str
    low: int
    high: int

    def __call__(self, *arguments: Operand) -> X:
        return call(self.name, *arguments).within(self.low, self.high)


class Code:
    """A function under construction."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.parameters: list[str] = []
        self.lines: list[ast.stmt] = []
        self._locals = 0
        self._returned: list[X] = []

    def temporary(self) -> X:
        self._locals += 1
        return local(f"v{self._locals}")

    def parameter(self) -> X:
        variable = self.temporary()
        self.parameters.append(f"v{self._locals}")
        return variable

    def variable(self, value: Operand) -> X:
        """A local that may change."""
        self.assign(variable := self.temporary(), value)
        return variable

    def let(self, value: X) -> X:
        """`value`, worked out once. It must not be a variable that changes later."""
        return value if value.cost == 0 else self.variable(value).within(value.low, value.high)

    def assign(self, target: X, value: Operand) -> None:
        node = target.node
        assert isinstance(node, ast.Name | ast.Subscript)
        stored = _name(node.id, _STORE) if isinstance(node, ast.Name) else ast.Subscript(node.value, node.slice, _STORE)
        self.lines.append(ast.Assign([stored], x(value).node))

    def fill(self, start: Operand, length: int, value: Operand) -> None:
        span = ast.Slice(x(start).node, (x(start) + length).node)
        cells = ast.BinOp(ast.List([x(value).node], _LOAD), ast.Mult(), x(length).node)
        self.lines.append(ast.Assign([ast.Subscript(_name("S"), span, _STORE)], cells))

    def do(self, deed: X) -> None:
        if deed.known is None:
            self.lines.append(ast.Expr(deed.node))

    def give(self, value: Operand) -> None:
        self._returned.append(x(value))
        self.lines.append(ast.Return(x(value).node))

    def give_if(self, test: X, value: Operand) -> None:
        for _ in self.when(test):
            self.give(value)

    def break_if(self, test: X) -> None:
        for _ in self.when(test):
            self.lines.append(ast.Break())

    def into(self, lines: list[ast.stmt]) -> Iterator[None]:
        outer, self.lines = self.lines, lines
        yield
        self.lines = outer
        if not lines:
            lines.append(ast.Pass())

    def when(self, test: X) -> Iterator[None]:
        if test.known is None:
            self.lines.append(branch := ast.If(test.node, [], []))
            yield from self.into(branch.body)
        elif test.known:
            yield

    def either(self, test: X) -> Iterator[bool]:
        """Yields True in the branch for a test that holds, then False in the other."""
        if test.known is not None:
            yield bool(test.known)
            return
        self.lines.append(branch := ast.If(test.node, [], []))
        yield from (True for _ in self.into(branch.body))
        yield from (False for _ in self.into(branch.orelse))
        if isinstance(branch.orelse[0], ast.Pass):
            branch.orelse.clear()

    def repeat_while(self, test: X) -> Iterator[None]:
        if test.known != 0:
            self.lines.append(loop := ast.While(test.node, [], []))
            yield from self.into(loop.body)

    def count(self, start: Operand, stop: Operand) -> Iterator[X]:
        for number in self._over(call("range", start, stop).node):
            yield number.within(x(start).low, x(stop).high - 1)

    def cells(self, start: Operand, stop: Operand, array: str = "S") -> Iterator[X]:
        return self._over(ast.Subscript(_name(array), ast.Slice(x(start).node, x(stop).node), _LOAD))

    def listed(self, members: X, array: str = "S") -> Iterator[X]:
        """The members of a list: a count, and then that many cells."""
        members = self.let(members)
        start = self.let(members + 1)
        return self.cells(start, start + cell(members, array), array)

    def _over(self, source: ast.expr) -> Iterator[X]:
        member = self.temporary()
        self.lines.append(loop := ast.For(_name(f"v{self._locals}", _STORE), source, [], []))
        for _ in self.into(loop.body):
            yield member

    def signature(self) -> Signature:
        returned = self._returned or [x(0)]
        return Signature(self.name, min(value.low for value in returned), max(value.high for value in returned))

    def definition(self) -> ast.FunctionDef:
        returns = self.lines and isinstance(self.lines[-1], ast.Return)
        return define(self.name, self.parameters, self.lines if returns else [*self.lines, ast.Return(x(0).node)])
