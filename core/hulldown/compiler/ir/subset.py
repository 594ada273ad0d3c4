"""The kernel subset: the part of Python that both engines run, and run alike.

Every value is an integer that fits 64 bits. Beyond what `check_subset` can see, a program promises that indexes are in
range and not negative, divisors are not 0, shifts are not negative, the two sides of a slice assignment are equally
long, a loop over a slice does not write to it, a local is set before it is read, and the result of a function that
returns nothing is not used.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable

from hulldown.compiler.ir.program import Program

_Operators = dict[type[ast.AST], Callable[[int, int], int]]
ARITHMETIC: _Operators = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
}
COMPARISONS: _Operators = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_BUILTINS = {"abs": 1, "min": 2, "max": 2, "fault": 2}


class SubsetError(Exception):
    """A program is not in the kernel subset."""


def check_subset(program: Program) -> None:
    """Raise `SubsetError`, naming the function and the code, at the first thing that is outside the subset."""
    taken = {"range"}
    for names in (_BUILTINS, program.functions, program.arrays, program.tables, program.hosts):
        if twice := taken.intersection(names):
            raise SubsetError(f"{min(twice)} names two things")
        taken.update(names)
    for name, values in program.tables.items():
        if not all(map(_fits, values)):
            raise SubsetError(f"the table {name} holds something other than 64-bit integers")
    arities = _BUILTINS | program.hosts | {name: len(each.args.args) for name, each in program.functions.items()}
    for name, function in program.functions.items():
        _Checker(program, arities, name, function).block(function.body, in_loop=False)


def literal(node: ast.AST | None) -> int | None:
    """The value of an integer that is written out, with or without a minus sign."""
    if type(node) is ast.Constant:
        return int(node.value) if isinstance(node.value, int) else None
    if type(node) is ast.UnaryOp and type(node.op) is ast.USub and (value := literal(node.operand)) is not None:
        return -value
    return None


def define(name: str, parameters: list[str], body: list[ast.stmt]) -> ast.FunctionDef:
    arguments = ast.arguments([], [ast.arg(parameter) for parameter in parameters], None, [], [], None, [])
    return ast.FunctionDef(name, arguments, body, [])


def _fits(value: object) -> bool:
    return isinstance(value, int) and -(1 << 63) <= value < 1 << 63


class _Checker:
    def __init__(self, program: Program, arities: dict[str, int], name: str, function: ast.FunctionDef) -> None:
        self.program = program
        self.arities = arities
        self.name = name
        signature = function.args
        self.variables = {parameter.arg for parameter in signature.args}
        extras = (signature.posonlyargs, signature.vararg, signature.kwonlyargs, signature.kwarg, signature.defaults)
        if any(extras) or function.decorator_list or function.returns or any(p.annotation for p in signature.args):
            raise SubsetError(f"{name}: a function has plain positional parameters and nothing else")
        if function.name != name:
            raise SubsetError(f"{name}: the function calls itself {function.name}")
        if not function.body:
            raise SubsetError(f"{name}: the function has no body")
        needed = set()
        for node in ast.walk(function):
            match node:
                case ast.Name(variable, ast.Store()):
                    self.variables.add(variable)
                case ast.Call(ast.Name(other)) | ast.Subscript(ast.Name(other)):
                    needed.add(other)
        if hidden := self.variables & needed:
            raise SubsetError(f"{name}: the local {min(hidden)} is also used as a function or an array")

    def refuse(self, node: ast.AST, why: str = "is outside the kernel subset") -> SubsetError:
        text = ast.unparse(ast.fix_missing_locations(node)).partition("\n")[0]
        return SubsetError(f"{self.name}: `{text}` {why}")

    def block(self, statements: list[ast.stmt], in_loop: bool) -> None:
        for statement in statements:
            self.statement(statement, in_loop)

    def statement(self, node: ast.stmt, in_loop: bool) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())) | ast.Return(None | ast.Constant(None)):
                pass
            case ast.Break() | ast.Continue() if in_loop:
                pass
            case ast.Return(ast.expr() as value) | ast.Expr(ast.Call() as value):
                self.expressions(value)
            case ast.Assign([ast.Subscript(_, ast.Slice()) as target], value):
                self.span(target, writing=True)
                match value:
                    case ast.BinOp(ast.List([item]), ast.Mult(), count) if _fits(literal(item)):
                        self.expressions(count)
                    case _:
                        self.span(value, writing=False)
            case ast.Assign([place], value):
                self.target(place)
                self.expressions(value)
            case ast.AugAssign(place, op, value) if type(op) in ARITHMETIC:
                self.target(place)
                self.expressions(value)
            case ast.If(test, [_, *_] as body, orelse):
                self.expressions(test)
                self.block(body + orelse, in_loop)
            case ast.While(test, [_, *_] as body, []):
                self.expressions(test)
                self.block(body, in_loop=True)
            case ast.For(ast.Name() as place, over, [_, *_] as body, []):
                self.target(place)
                match over:
                    case ast.Call(ast.Name("range"), [_] | [_, _] as bounds, []):
                        self.expressions(*bounds)
                    case ast.Call(ast.Name("range"), [start, stop, step], []) if literal(step):
                        self.expressions(start, stop, step)
                    case _:
                        self.span(over, writing=False)
                self.block(body, in_loop=True)
            case _:
                raise self.refuse(node)

    def array(self, node: ast.Subscript, writing: bool) -> None:
        name = node.value.id if isinstance(node.value, ast.Name) else None
        if name not in self.program.arrays and (writing or name not in self.program.tables):
            raise self.refuse(node, "is not in a writable array" if writing else "is not in an array or a table")
        if not isinstance(getattr(node, "ctx", None), ast.Store if writing else ast.Load):
            raise self.refuse(node, "has the wrong context")

    def span(self, node: ast.expr, writing: bool) -> None:
        match node:
            case ast.Subscript(_, ast.Slice(start, stop, None)):
                self.array(node, writing)
                self.expressions(*(bound for bound in (start, stop) if bound))
            case _:
                raise self.refuse(node)

    def target(self, node: ast.expr) -> None:
        match node:
            case ast.Name(_, ast.Store()):
                pass
            case ast.Subscript(_, index):
                self.array(node, writing=True)
                self.expressions(index)
            case _:
                raise self.refuse(node)

    def expressions(self, *nodes: ast.expr) -> None:
        for node in nodes:
            match node:
                case ast.Constant(value) if _fits(value):
                    pass
                case ast.Name(name, ast.Load()):
                    if name not in self.variables:
                        raise self.refuse(node, "is not a local")
                case ast.Subscript(_, index):
                    self.array(node, writing=False)
                    if (literal(index) or 0) < 0:
                        raise self.refuse(node, "has a negative index")
                    self.expressions(index)
                case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                    self.expressions(left, right)
                case ast.UnaryOp(ast.USub() | ast.Not(), operand):
                    self.expressions(operand)
                case ast.Compare(left, ops, rest) if all(type(each) in COMPARISONS for each in ops):
                    self.expressions(left, *rest)
                case ast.BoolOp(_, [_, _, *_] as operands):
                    self.expressions(*operands)
                case ast.IfExp(test, body, orelse):
                    self.expressions(test, body, orelse)
                case ast.NamedExpr(place, operand):
                    self.target(place)
                    self.expressions(operand)
                case ast.Call(ast.Name(name), arguments, []):
                    if name not in self.arities:
                        raise self.refuse(node, "calls an unknown function")
                    if len(arguments) != self.arities[name]:
                        raise self.refuse(node, "has the wrong number of arguments")
                    self.expressions(*arguments)
                case _:
                    raise self.refuse(node)
