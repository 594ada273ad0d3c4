"""Runs the traced program with its notes told to nobody, for work that is too heavy for the Python engine."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.ir.code import Code
from hulldown.compiler.ir.program import Program

if TYPE_CHECKING:
    from hulldown.compiler.engines.wasm import WasmEngine


def quietened(traced: Program) -> Program:
    """A copy that calls no host to take a note."""
    program = replace(traced, functions={**traced.functions}, arrays={**traced.arrays}, hosts={})
    for name, arity in traced.hosts.items():
        if name.startswith("note_"):
            code = Code(name)
            _, *values = (code.parameter() for _ in range(arity))
            code.give(values[0] if values else 1)
            program.functions[name] = code.definition()
        else:
            program.hosts[name] = arity
    return program


def fastest_engine(program: Program, entry: str) -> PythonEngine | WasmEngine:
    """WebAssembly, or Python where there is no wasmtime."""
    with suppress(ImportError):
        from hulldown.compiler.engines.wasm import WasmEngine

        return WasmEngine(program, [entry])
    return PythonEngine(program)
