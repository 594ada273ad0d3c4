"""Writes the lines of one kernel function, with arithmetic that faults where it would not be Python's."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from hulldown.compiler.functions.values import (
    HIGHEST,
    LOWEST,
    Int,
    Tupled,
    Untranslatable,
    Value,
    flag,
    integer,
    number,
)
from hulldown.compiler.ir.subset import ARITHMETIC

_MOST_LINES = 20_000
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_SIGNS |= {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"}
COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}

# No step of these leaves 64 bits itself.
_ROUTINES = {
    "overflows": f"""(a, b):
 if a == 0 or b == 0 or a == 1 or b == 1: return 0
 if a == {LOWEST} or b == {LOWEST}: return 1
 most = {HIGHEST} // abs(a)
 if (a < 0) != (b < 0) and {HIGHEST} % abs(a) == abs(a) - 1: return abs(b) - 1 > most
 return abs(b) > most""",
    "root": """(n):
 root = 0
 bit = 1 << 62
 while bit > n: bit >>= 2
 while bit:
  trial = root + bit
  fits = -(n >= trial)
  n -= trial & fits
  root = (root >> 1) + (bit & fits)
  bit >>= 2
 return root""",
}


class Writer:
    def __init__(self, name: str, fault_code: int) -> None:
        self.name = name
        self.fault = f"fault({fault_code}, site)"
        self.lines: list[str] = []
        self.routines: dict[str, str] = {}
        self.depth = 1
        self.looping = 0
        self._locals = 0

    def emit(self, line: str) -> None:
        if len(self.lines) > _MOST_LINES:
            raise Untranslatable("is too long, with the functions that it calls written out")
        self.lines.append(" " * self.depth + line)

    @contextmanager
    def under(self, heading: str) -> Iterator[None]:
        self.emit(heading + ":")
        self.depth += 1
        start = len(self.lines)
        yield
        if len(self.lines) == start:
            self.emit("pass")
        self.depth -= 1

    @contextmanager
    def loop(self, test: object) -> Iterator[None]:
        self.looping += 1
        with self.under(f"while {test}"):
            self.emit("fuel -= 1")
            self.fault_if("fuel < 0")
            yield
        self.looping -= 1

    @contextmanager
    def aside(self) -> Iterator[list[str]]:
        """Collects lines, one level deeper, for a branch that may not be needed."""
        outer, self.lines = self.lines, []
        self.depth += 1
        yield self.lines
        self.depth -= 1
        self.lines = outer

    def fault_if(self, test: object) -> None:
        self.emit(f"if {test}: {self.fault}")

    def fresh(self) -> str:
        self._locals += 1
        return f"v{self._locals}"

    def store(self, value: object, low: int = LOWEST, high: int = HIGHEST) -> Int:
        self.emit(f"{(name := self.fresh())} = {value}")
        return Int(name, low, high)

    def atom(self, value: Int) -> Int:
        """`value`, cheap to use twice."""
        plain = value.known is not None or value.text.isidentifier()
        return value if plain else self.store(value, value.low, value.high)

    def routine(self, which: str) -> str:
        name = f"{self.name}_{which}"
        self.routines[name] = f"def {name}{_ROUTINES[which]}"
        return name

    def require(self, value: Int, low: int, high: int = HIGHEST) -> Int:
        value = self.atom(value)
        if tests := _outside(value, low, high):
            self.fault_if(" or ".join(tests))
            # The bounds stay in order even where the fault is certain.
            return Int(value.text, min(max(value.low, low), high), max(min(value.high, high), low))
        return value

    def arithmetic(self, op: ast.operator, a: Int, b: Int) -> Int:
        if isinstance(op, ast.Pow | ast.LShift | ast.RShift):
            return self._power(op, a, b)
        if type(op) not in _SIGNS:
            raise Untranslatable("uses an operator that does not give an integer")
        sign, work = _SIGNS[type(op)], ARITHMETIC[type(op)]
        dividing = sign in ("//", "%")
        if a.known is not None and b.known is not None and (b.known or not dividing):
            if LOWEST <= (result := work(a.known, b.known)) <= HIGHEST:
                return number(result)
            self.emit(self.fault)
            return number(0)
        if dividing:
            return self._divide(sign, a, b)
        if sign in "&|^":
            if sign == "&" and (masks := [each.high for each in (a, b) if each.low >= 0]):
                return Int(f"({a} & {b})", 0, min(masks))
            return Int(f"({a} {sign} {b})")
        corners = [work(p, q) for p in (a.low, a.high) for q in (b.low, b.high)]
        if min(corners) < LOWEST or max(corners) > HIGHEST:
            a, b = self.atom(a), self.atom(b)
            self._guard(sign, a, b)
        low, high = (min(max(bound, LOWEST), HIGHEST) for bound in (min(corners), max(corners)))
        return Int(f"({a} {sign} {b})", low, high)

    def _guard(self, sign: str, a: Int, b: Int) -> None:
        """Fault on overflow. Operands of everyday size pass on a few comparisons."""
        if a.known is not None and sign != "-":
            a, b = b, a
        if (k := b.known) is not None:
            if sign == "*":
                least, most = (LOWEST, HIGHEST) if k > 0 else (-HIGHEST, -LOWEST)
                self.require(a, -(-least // abs(k)), most // abs(k))
            else:
                k = k if sign == "+" else -k
                self.require(a, LOWEST - k, HIGHEST - k)
            return
        if sign == "*":
            a, b = sorted((a, b), key=lambda each: max(-each.low, each.high))
            first = min(max(-a.low, a.high), (1 << 31) - 1)
            second = first if a == b else HIGHEST // first if first < (1 << 31) - 1 else first
            exact = f"{self.routine('overflows')}({a}, {b})"
        else:
            first = second = HIGHEST // 2
            if sign == "+":
                exact = f"({a} > {HIGHEST} - {b} if {b} > 0 else {a} < {LOWEST} - {b})"
            else:
                exact = f"({a} < {LOWEST} + {b} if {b} > 0 else {a} > {HIGHEST} + {b})"
        large = dict.fromkeys(_outside(a, -first, first) + _outside(b, -second, second))
        self.fault_if(f"({' or '.join(large)}) and {exact}")

    def _divide(self, sign: str, a: Int, b: Int) -> Int:
        if b.known == 0:
            self.emit(self.fault)
            return number(0)
        b = self.atom(b)
        if b.low <= 0 <= b.high:
            self.fault_if(f"{b} == 0")
        if sign == "%":
            return Int(f"({a} % {b})", min(b.low + 1, 0), max(b.high - 1, 0))
        if b.low > 0:
            corners = [p // q for p in (a.low, a.high) for q in (b.low, b.high)]
            return Int(f"({a} // {b})", min(corners), max(corners))
        a = self.atom(a)
        self.fault_if(f"{b} == -1 and {a} == {LOWEST}")
        return Int(f"({a} // {b})")

    def _power(self, op: ast.operator, a: Int, b: Int) -> Int:
        if isinstance(op, ast.Pow):
            if b.known is None or not 0 <= b.known < 64:
                raise Untranslatable("has a power that is not a constant from 0 to 63")
            a, result = self.atom(a), number(1)
            for step in range(b.known):
                result = self.arithmetic(ast.Mult(), result, a) if step else a
            return result
        if b.known is not None and 0 <= b.known < 63:
            if isinstance(op, ast.LShift):
                return self.arithmetic(ast.Mult(), a, number(1 << b.known))
            return self.arithmetic(ast.FloorDiv(), a, number(1 << b.known))
        a, b = self.atom(a), self.require(b, 0)
        if isinstance(op, ast.RShift):
            return Int(f"({a} >> {b})", min(a.low, 0), max(a.high, 0))
        self.fault_if(f"{a} and ({b} > 63 or not {LOWEST} >> {b} <= {a} <= {HIGHEST} >> {b})")
        return Int(f"({a} << min({b}, 63))")

    def compare(self, sign: str, a: Value, b: Value) -> Int:
        if not (isinstance(a, Tupled) and isinstance(b, Tupled)):
            return flag(f"{integer(a)} {sign} {integer(b)}")
        if len(a.items) != len(b.items):
            raise Untranslatable("compares tuples of different lengths")
        if sign == "!=":
            return flag(f"not {self.compare('==', a, b)}")
        result = flag("1" if "=" in sign else "0")
        for p, q in reversed(list(zip(a.items, b.items, strict=True))):
            same = self.compare("==", p, q)
            result = flag(f"{result} if {same} else {0 if sign == '==' else self.compare(sign, p, q)}")
        return result


def _outside(value: Int, low: int, high: int) -> list[str]:
    possible = {f"{value} < {low}": value.low < low, f"{value} > {high}": value.high > high}
    return [test for test, can_hold in possible.items() if can_hold]
