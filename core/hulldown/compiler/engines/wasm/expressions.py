"""Translates expressions: as values, as branches and as addresses. Small functions are inlined on the way."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hulldown.compiler.engines.wasm import encoding as op
from hulldown.compiler.engines.wasm.encoding import unsigned
from hulldown.compiler.engines.wasm.layout import BIAS, Region
from hulldown.compiler.engines.wasm.writer import Writer
from hulldown.compiler.ir.subset import SubsetError, literal

if TYPE_CHECKING:
    from hulldown.compiler.engines.wasm.translator import Translator

# In nodes. A call costs about as much as twenty of them, but each inlined copy has to be compiled.
_INLINE_ANYWHERE = 50
_INLINE_IN_LOOPS = 200
_MOST_GROWTH = 3000  # of one function
_DEEPEST_INLINING = 6

_ARITHMETIC: dict[type[ast.operator], bytes] = {
    ast.Add: op.ADD,
    ast.Sub: op.SUB,
    ast.Mult: op.MUL,
    ast.BitAnd: op.AND,
    ast.BitOr: op.OR,
    ast.BitXor: op.XOR,
    ast.LShift: op.SHL,
}
_COMPARISONS: dict[type[ast.cmpop], tuple[bytes, bytes]] = {  # when false, when true
    ast.Eq: (op.NE, op.EQ),
    ast.NotEq: (op.EQ, op.NE),
    ast.Lt: (op.GE, op.LT),
    ast.LtE: (op.GT, op.LE),
    ast.Gt: (op.LE, op.GT),
    ast.GtE: (op.LT, op.GE),
}

ZERO = ast.Constant(0)


@dataclass
class Scope:
    """A function whose code is being written, for itself or inside a caller."""

    leave: Callable[[ast.expr], None]  # writes `return`
    variables: dict[str, int] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)  # parameters whose values are known


class Expressions(Writer, ABC):
    def __init__(self, translator: Translator, name: str) -> None:
        survey = translator.survey(name)
        super().__init__(len(survey.parameters))
        self.translator = translator
        self.scope = Scope(self._return, {parameter: index for index, parameter in enumerate(survey.parameters)})
        self.looping = 0
        self._active = [name]
        self._growth = 0

    @abstractmethod
    def block(self, statements: list[ast.stmt]) -> None: ...

    def body(self, name: str) -> None:
        """Write a function's statements. Its parameters are in scope already."""
        for variable in self.translator.survey(name).assigned:
            if variable not in self.scope.variables:
                self.scope.variables[variable] = self.local()
        statements = self.translator.program.functions[name].body
        self.block(statements)
        if not isinstance(statements[-1], ast.Return):
            self.scope.leave(ZERO)

    def _return(self, node: ast.expr) -> None:
        self.value(node)
        self.emit(op.RETURN)

    def known(self, node: ast.expr) -> int | None:
        if type(node) is ast.Name:
            return self.scope.constants.get(node.id)
        if type(node) is ast.Subscript and type(node.value) is ast.Name:
            table = self.translator.program.tables.get(node.value.id)
            if table is not None and (index := self.known(node.slice)) is not None and 0 <= index < len(table):
                return int(table[index])
        return literal(node)

    def value(self, node: ast.expr) -> None:
        """Push `node`, as 64 bits."""
        if (number := self.known(node)) is not None:
            self.const(number)
            return
        match node:
            case ast.Name(name):
                self.get(self.scope.variables[name])
            case ast.Subscript(_, index):
                region = self.region(node)
                offset = self.address(region, index)
                self.emit(op.LOAD[region.shift] + unsigned(offset))
            case ast.BinOp(left, operator, right):
                self.value(left)
                self.operate(operator, right)
            case ast.Call(ast.Name(name), arguments):
                self._call(name, arguments)
            case ast.UnaryOp(ast.USub(), operand):
                self.const(0)
                self.value(operand)
                self.emit(op.SUB)
            case ast.Compare(_, [_]) | ast.UnaryOp(ast.Not()):
                self.truth(node, True)
                self.emit(op.EXTEND)
            case ast.Compare():
                self._choose(node, ast.Constant(1), ZERO)
            case ast.IfExp(test, body, orelse):
                self._choose(test, body, orelse)
            case ast.BoolOp(junction, operands):
                done, seen = self.open(op.VALUE_BLOCK), self.local()
                for operand in operands[:-1]:
                    self.value(operand)
                    self.tee(seen)
                    self.get(seen)
                    self.const(0, op.EQ if isinstance(junction, ast.And) else op.NE)
                    self.br_if(done)
                    self.emit(op.DROP)
                self.value(operands[-1])
                self.close()
            case ast.NamedExpr(ast.Name(name), operand):
                self.value(operand)
                self.tee(self.scope.variables[name])
            case _:
                raise SubsetError(f"{self._active[-1]}: `{ast.unparse(node)}` is outside the kernel subset")

    def operate(self, operator: ast.operator, right: ast.expr) -> None:
        """Combine the top of the stack with `right`."""
        if code := _ARITHMETIC.get(type(operator)):
            self.value(right)
            self.emit(code)
            return
        number = self.known(right)
        if isinstance(operator, ast.RShift):
            # WebAssembly would take the count modulo 64.
            if number is None:
                self.value(right)
                self.const(63)
                self.pick(op.LT)
            else:
                self.const(min(number, 63))
            self.emit(op.SHR)
        elif number is not None and number > 0:
            self.divide_by(number, isinstance(operator, ast.Mod))
        else:
            self.value(right)
            self.divide(isinstance(operator, ast.Mod))

    def _choose(self, test: ast.expr, body: ast.expr, orelse: ast.expr) -> None:
        plain = ast.Name | ast.Constant
        if isinstance(body, plain) and isinstance(orelse, plain) and _is_one_test(test):
            self.truth(test, True)  # first, since it may assign to either
            self.emit(op.EXTEND)
            passed = self.keep()
            self.value(body)
            self.value(orelse)
            self.get(passed)
            self.const(0, op.NE + op.SELECT)
            return
        done, otherwise = self.open(op.VALUE_BLOCK), self.open()
        self.jump(test, False, otherwise)
        self.value(body)
        self.br(done)
        self.close()
        self.value(orelse)
        self.close()

    def truth(self, node: ast.expr, sense: bool) -> None:
        """Push, as 32 bits, whether the truth of `node` is `sense`."""
        match node:
            case ast.Compare(left, [comparison], [right]):
                self.value(left)
                self.value(right)
                self.emit(_COMPARISONS[type(comparison)][sense])
            case ast.UnaryOp(ast.Not(), operand):
                self.truth(operand, not sense)
            case _:
                self.value(node)
                self.const(0, op.NE if sense else op.EQ)

    def jump(self, node: ast.expr, sense: bool, label: int) -> None:
        """Branch to `label` if the truth of `node` is `sense`, and otherwise go on."""
        if (number := self.known(node)) is not None:
            if bool(number) == sense:
                self.br(label)
            return
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.jump(operand, not sense, label)
            case ast.BoolOp(junction, operands):
                decisive = isinstance(junction, ast.Or)
                past = self.open()
                for operand in operands[:-1]:
                    self.jump(operand, decisive, label if decisive == sense else past)
                self.jump(operands[-1], sense, label)
                self.close()
            case ast.Compare(left, [*firsts, last], [*middles, right]) if firsts:
                past, middle = self.open(), self.local()
                self.value(left)
                for comparison, operand in zip(firsts, middles, strict=True):
                    self.value(operand)
                    self.tee(middle)
                    self.emit(_COMPARISONS[type(comparison)][False])
                    self.br_if(past if sense else label)
                    self.get(middle)
                self.value(right)
                self.emit(_COMPARISONS[type(last)][sense])
                self.br_if(label)
                self.close()
            case ast.IfExp(test, body, orelse):
                past, otherwise = self.open(), self.open()
                self.jump(test, False, otherwise)
                self.jump(body, sense, label)
                self.br(past)
                self.close()
                self.jump(orelse, sense, label)
                self.close()
            case ast.Call(ast.Name(name), arguments) if self._inlines(name):
                # Each `return` goes straight to where its answer leads.
                def leave(result: ast.expr) -> None:
                    self.jump(result, sense, label)
                    self.br(past)

                past = self.open()
                self._inline(name, arguments, leave)
                self.close()
            case _:
                self.truth(node, sense)
                self.br_if(label)

    def _call(self, name: str, arguments: list[ast.expr]) -> None:
        if self._inlines(name):

            def leave(result: ast.expr) -> None:
                self.value(result)
                self.br(done)

            done = self.open(op.VALUE_BLOCK)
            self._inline(name, arguments, leave)
            self.close()
            return
        for argument in arguments:
            self.value(argument)
        if name in ("min", "max"):
            self.pick(op.LT if name == "min" else op.GT)
        elif name == "abs":
            number = self.local()
            self.tee(number)
            self.const(0)
            self.get(number)
            self.emit(op.SUB)
            self.pick(op.GT)
        else:
            self.emit(op.CALL + unsigned(self.translator.index(name)))
            if name == "fault":
                self.emit(op.UNREACHABLE)

    def _inlines(self, name: str) -> bool:
        if name not in self.translator.program.functions or name in self._active:
            return False
        size = self.translator.survey(name).size
        return (
            size <= (_INLINE_IN_LOOPS if self.looping else _INLINE_ANYWHERE)
            and self._growth + size <= _MOST_GROWTH
            and len(self._active) <= _DEEPEST_INLINING
        )

    def _inline(self, name: str, arguments: list[ast.expr], leave: Callable[[ast.expr], None]) -> None:
        survey = self.translator.survey(name)
        self._growth += survey.size
        outer, inner, used = self.scope, Scope(leave), self.used
        for parameter, argument in zip(survey.parameters, arguments, strict=True):
            if parameter not in survey.assigned and (number := self.known(argument)) is not None:
                inner.constants[parameter] = number
            else:
                self.value(argument)
                inner.variables[parameter] = self.keep()
        self.scope = inner
        self._active.append(name)
        self.body(name)
        self._active.pop()
        self.scope, self.used = outer, used

    def region(self, node: ast.Subscript) -> Region:
        assert isinstance(node.value, ast.Name)
        return self.translator.layout.regions[node.value.id]

    def split(self, node: ast.expr) -> tuple[ast.expr | None, int]:
        """`node` as a sum: the part that varies, if any, and a constant."""
        if (number := self.known(node)) is not None:
            return None, number
        if type(node) is not ast.BinOp or not isinstance(node.op, ast.Add | ast.Sub):
            return node, 0
        (left, first), (right, second) = self.split(node.left), self.split(node.right)
        adding = isinstance(node.op, ast.Add)
        if right is None:
            varying = left
        elif left is None and adding:
            varying = right
        else:
            varying = ast.BinOp(left or ZERO, node.op, right)
        return varying, first + second if adding else first - second

    def address(self, region: Region, index: ast.expr) -> int:
        """Push the 32-bit address of a cell, less the offset that is returned."""
        varying, addend = self.split(index)
        if varying is None:
            self.const32(0)
            return (region.base + (addend << region.shift)) % (1 << 32)
        self.value(varying)
        return self.scale(region, addend)

    def scale(self, region: Region, addend: int) -> int:
        """As `address`, for the index that is the top of the stack plus `addend`."""
        self.emit(op.WRAP)
        if region.shift:
            self.const32(region.shift, op.I32_SHL)
        moved = addend if abs(addend) > BIAS else BIAS if addend > 0 else 0
        if moved:
            self.const32(moved << region.shift, op.I32_ADD)
        return region.base + (addend - moved << region.shift)


def _is_one_test(node: ast.expr) -> bool:
    return not isinstance(node, ast.BoolOp | ast.Call) and not (isinstance(node, ast.Compare) and len(node.ops) > 1)
