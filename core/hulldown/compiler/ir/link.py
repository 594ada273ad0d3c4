"""Adds hand-written kernel routines to a program.

A kernel module is read and never imported, since many of its names have no value until there is a ruleset. Beside its
functions, and what it imports from other kernel modules, it may declare at its top level:

    DEPTH = 2 * SIDES                                   a constant; a program's constant of that name comes first
    SAVED = [0] * (STATE + 1)                           an array
    STEPS = (1, 0, -1, 0)                               a table
    advise: Annotated[Callable[[int], int], "host"]     a host function

A function that is marked `@hot` joins `Program.hot`.

Only what the linked functions use is added. Functions, arrays and tables keep their names, in one namespace.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

from hulldown.compiler.ir.code import x
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import ARITHMETIC, COMPARISONS, define, literal

_PACKAGE = "hulldown.kernel"

_BUILTINS: dict[str, Callable[..., int]] = {"abs": abs, "min": min, "max": max}


class LinkError(Exception):
    """A kernel routine needs a name that neither the program nor the kernel supplies."""


def link(program: Program, module: str, *roots: str) -> None:
    """Add the functions `roots` of a kernel module (all, if none is named) and all that they need to `program`.

    Names that the program has already are left alone. Constants must be in `program.constants` by now; generated
    functions and arrays may come later.
    """
    linker = _Linker(program)
    source = _read(module)
    for name in roots or source.functions:
        if name not in program.functions and name not in linker.home(source, name).functions:
            raise LinkError(f"the kernel module {module} has no function {name}")
        linker.need(source, name)


@dataclass
class _Module:
    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    values: dict[str, ast.expr] = field(default_factory=dict)
    hosts: dict[str, int] = field(default_factory=dict)
    imports: dict[str, str] = field(default_factory=dict)

    def scan(self, statements: list[ast.stmt], checking: bool = False) -> None:
        for statement in statements:
            match statement:
                case ast.FunctionDef(name) if not checking:
                    self.functions[name] = statement
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    self.values[name] = value
                case ast.AnnAssign(
                    ast.Name(name),
                    ast.Subscript(
                        _, ast.Tuple([ast.Subscript(_, ast.Tuple([ast.List(types), _])), ast.Constant("host")])
                    ),
                ):
                    self.hosts[name] = len(types)
                case ast.ImportFrom(str(origin), aliases) if origin.startswith(_PACKAGE + "."):
                    self.imports.update((alias.name, origin.removeprefix(_PACKAGE + ".")) for alias in aliases)
                case ast.If(ast.Name("TYPE_CHECKING"), body):
                    self.scan(body, checking=True)


@cache
def _read(name: str) -> _Module:
    module = _Module()
    source = resources.files(_PACKAGE).joinpath(name.replace(".", "/") + ".py")
    module.scan(ast.parse(source.read_text(encoding="utf-8")).body)
    return module


@cache
def _locals_of(function: ast.FunctionDef) -> set[str]:
    stored = {node.id for node in ast.walk(function) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
    return stored | {parameter.arg for parameter in function.args.args}


class _Linker:
    def __init__(self, program: Program) -> None:
        self.program = program

    def home(self, module: _Module, name: str) -> _Module:
        while name in module.imports:
            module = _read(module.imports[name])
        return module

    def constant(self, module: _Module, name: str) -> int:
        if name in self.program.constants:
            return self.program.constants[name]
        module = self.home(module, name)
        if name not in module.values:
            raise LinkError(f"the constant {name} is not supplied")
        return self.evaluate(module, module.values[name])

    def evaluate(self, module: _Module, node: ast.expr) -> int:
        value = literal(_Copier(self, module, set()).expression(node))
        if value is None:
            raise LinkError(f"{ast.unparse(node)} is not a constant")
        return value

    def need(self, module: _Module, name: str) -> None:
        """Add a function, host, array or table, if the program lacks it and a kernel module defines it."""
        program = self.program
        if name in program.functions or name in program.arrays or name in program.tables or name in program.hosts:
            return
        module = self.home(module, name)
        if name in module.functions:
            self.add_function(module, module.functions[name])
        elif name in module.hosts:
            program.hosts[name] = module.hosts[name]
        match module.values.get(name):
            case ast.BinOp(ast.List([ast.Constant(0)]), ast.Mult(), length):
                program.arrays[name] = self.evaluate(module, length)
            case ast.Tuple(items):
                program.tables[name] = tuple(self.evaluate(module, item) for item in items)

    def add_function(self, module: _Module, source: ast.FunctionDef) -> None:
        parameters = [parameter.arg for parameter in source.args.args]
        function = self.program.functions[source.name] = define(source.name, parameters, [])  # first, for recursion
        try:
            function.body = _Copier(self, module, _locals_of(source)).block(source.body) or [ast.Pass()]
        except LinkError:
            del self.program.functions[source.name]
            raise
        if any(isinstance(mark, ast.Name) and mark.id == "hot" for mark in source.decorator_list):
            self.program.hot.append(source.name)


class _Copier:
    """Copies code with its constants folded. Dead code is never looked at, so it needs nothing."""

    def __init__(self, linker: _Linker, module: _Module, variables: set[str]) -> None:
        self.linker = linker
        self.module = module
        self.variables = variables

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        for statement in statements:
            match statement:
                case ast.Assign():
                    targets = [self.expression(target) for target in statement.targets]
                    result.append(ast.Assign(targets, self.expression(statement.value)))
                case ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
                    pass
                case ast.AnnAssign(target, _, ast.expr() as value):
                    result.append(ast.Assign([self.expression(target)], self.expression(value)))
                case ast.If(test, body, orelse):
                    test = self.condition(test)
                    if (known := literal(test)) is None:
                        result.append(ast.If(test, self.block(body) or [ast.Pass()], self.block(orelse)))
                    else:
                        result += self.block(body if known else orelse)
                case ast.While(test, body, orelse):
                    if literal(test := self.condition(test)) != 0:
                        result.append(ast.While(test, self.block(body) or [ast.Pass()], self.block(orelse)))
                case ast.For(target, over, body, orelse):
                    target, over = self.expression(target), self.expression(over)
                    result.append(ast.For(target, over, self.block(body) or [ast.Pass()], self.block(orelse)))
                case _:
                    result.append(self.copy(statement))
            if result and isinstance(result[-1], ast.Return | ast.Break | ast.Continue):
                break
        return result

    def copy(self, node: Any) -> Any:
        fields = {}
        for name, value in ast.iter_fields(node):
            if isinstance(value, list):
                value = [self.expression(item) if isinstance(item, ast.expr) else item for item in value]
            elif isinstance(value, ast.expr):
                value = self.expression(value)
            fields[name] = value
        return type(node)(**fields)

    def condition(self, node: ast.expr) -> ast.expr:
        """Where only truth matters, a last operand that cannot decide is dropped too."""
        node = self.expression(node)
        if isinstance(node, ast.BoolOp):
            last = literal(node.values[-1])
            if last is not None and bool(last) == isinstance(node.op, ast.And):
                return node.values[0] if len(node.values) == 2 else ast.BoolOp(node.op, node.values[:-1])
        return node

    def expression(self, node: ast.expr) -> ast.expr:
        """Leaves are shared, not copied."""
        if type(node) is ast.Name:
            return node if node.id in self.variables else x(self.linker.constant(self.module, node.id)).node
        if type(node) is ast.Constant:
            return node
        if type(node) is ast.BinOp:
            return _fold(ast.BinOp(self.expression(node.left), node.op, self.expression(node.right)))
        match node:
            case ast.Subscript(ast.Name(name) as array, index, context):
                self.linker.need(self.module, name)
                return ast.Subscript(array, self.expression(index), context)
            case ast.Compare(left, ops, rest):
                return _fold(ast.Compare(self.expression(left), ops, [self.expression(each) for each in rest]))
            case ast.Call(ast.Name(name) as function, arguments, keywords):
                arguments = [self.expression(argument) for argument in arguments]
                numbers = [literal(argument) for argument in arguments]
                if name in _BUILTINS and None not in numbers:
                    return ast.Constant(_BUILTINS[name](*numbers))
                self.linker.need(self.module, name)
                return ast.Call(function, arguments, keywords)
            case ast.IfExp(test, body, orelse):
                test = self.condition(test)
                if (known := literal(test)) is None:
                    return ast.IfExp(test, self.expression(body), self.expression(orelse))
                return self.expression(body if known else orelse)
            case ast.BoolOp(op, operands):
                kept = []
                for operand in operands:
                    value = self.expression(operand)
                    known = literal(value)
                    decides = known is not None and bool(known) == isinstance(op, ast.Or)
                    if known is None or decides or operand is operands[-1]:
                        kept.append(value)
                    if decides:
                        break
                return kept[0] if len(kept) == 1 else ast.BoolOp(op, kept)
        return _fold(self.copy(node))


def _fold(node: ast.expr) -> ast.expr:
    if type(node) is ast.BinOp and type(node.left) is not ast.Constant and type(node.right) is not ast.Constant:
        return node
    match node:
        case ast.BinOp(ast.Constant(int(a)), op, ast.Constant(int(b))) if b or type(op) not in (ast.FloorDiv, ast.Mod):
            return ast.Constant(int(ARITHMETIC[type(op)](a, b)))
        case ast.Compare(ast.Constant(int(a)), [comparison], [ast.Constant(int(b))]):
            return ast.Constant(int(COMPARISONS[type(comparison)](a, b)))
        case ast.UnaryOp(ast.USub() | ast.Not() as sign, ast.Constant(int(a))):
            return ast.Constant(-a if isinstance(sign, ast.USub) else int(not a))
        case ast.BinOp(kept, ast.Add() | ast.Sub(), ast.Constant(0)) | ast.BinOp(ast.Constant(0), ast.Add(), kept):
            return kept
    return node
