"""Runs a kernel program as Python."""

from __future__ import annotations

import ast
import weakref
from collections.abc import Callable, Sequence
from functools import partial
from types import CodeType
from typing import Any, NoReturn

from hulldown.compiler.ir.program import Fault, Hosts, Program

_BUILTINS = {"abs": abs, "min": min, "max": max, "range": range}
_LOCATED = {*ast.stmt.__subclasses__(), *ast.expr.__subclasses__(), ast.arguments, ast.arg}


class PythonEngine:
    """A program for any number of machines. Each function is compiled once, when it is first called."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._code: dict[str, CodeType] = {}
        self._tables = {name: tuple(values) for name, values in program.tables.items()}

    def machine(self, hosts: Hosts | None = None) -> PythonMachine:
        """A new machine, its arrays all zeros. A host that is not given raises `LookupError` if it is ever called."""
        names: dict[str, Any] = {"__builtins__": dict(_BUILTINS), **self._tables}
        names.update((name, [0] * length) for name, length in self.program.arrays.items())
        names.update((name, find_host(hosts, name)) for name in ("fault", *self.program.hosts))
        names.update((name, partial(self._first_call, names, name)) for name in self.program.functions)
        return PythonMachine(names)

    def _first_call(self, names: dict[str, Any], name: str, *arguments: int) -> Any:
        if name not in self._code:
            module = ast.Module([self.program.functions[name]], [])
            _locate(module.body)
            self._code[name] = compile(module, "<kernel program>", "exec", dont_inherit=True)
        exec(self._code[name], names)
        return names[name](*arguments)


class PythonMachine:
    """A `Machine` whose arrays and functions can also be reached directly, in `names`, for as long as it lives."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        # Functions and their globals are a cycle, which would keep the program until the collector came round.
        weakref.finalize(self, names.clear).atexit = False

    def call(self, function: str, *arguments: int) -> int:
        return int(self.names[function](*arguments) or 0)

    def read(self, array: str, start: int, stop: int) -> list[int]:
        cells = self.names[array]
        check_span(array, len(cells), start, stop)
        return list(map(int, cells[start:stop]))  # a stored comparison is a bool

    def write(self, array: str, start: int, values: Sequence[int]) -> None:
        cells = self.names[array]
        check_span(array, len(cells), start, start + len(values))
        cells[start : start + len(values)] = values


def check_span(array: str, length: int, start: int, stop: int) -> None:
    if not 0 <= start <= stop <= length:
        raise IndexError(f"{array}[{start}:{stop}] is not within its {length} cells")


def find_host(hosts: Hosts | None, name: str) -> Callable[..., int]:
    def missing(*arguments: int) -> NoReturn:
        raise LookupError(f"the host function {name} was not supplied")

    return _fault if name == "fault" else (hosts or {}).get(name, missing)


def _fault(code: int, site: int) -> NoReturn:
    raise Fault(int(code), int(site))


def _locate(roots: Sequence[ast.AST]) -> None:
    """Give every node the position that `compile` insists on: `ast.fix_missing_locations` is slower, and recurses."""
    pending: list[Any] = list(roots)
    while pending:
        node = pending.pop()
        kind = type(node)
        if kind is list:
            pending += node
        elif kind in _LOCATED:
            fields = node.__dict__
            if kind is not ast.Name and kind is not ast.Constant:
                pending += fields.values()
            if "lineno" not in fields:
                fields["col_offset"] = 0
                fields["lineno"] = 1  # last, since another thread's program may share the node
