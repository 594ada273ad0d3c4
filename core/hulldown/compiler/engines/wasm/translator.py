"""Translates a kernel program to a WebAssembly module."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from hulldown.compiler.engines.wasm import encoding
from hulldown.compiler.engines.wasm.assembler import Assembler
from hulldown.compiler.engines.wasm.context import Activation, FunctionState, ModuleState
from hulldown.compiler.engines.wasm.expressions import push, write_body
from hulldown.compiler.engines.wasm.statements import write_block


def translate(module: ModuleState, entries: Iterable[str]) -> bytes:
    """It exports `entries`, and holds only what they call and do not inline."""
    exports = {name: module.index(name) for name in entries}
    functions = [_function(module, name) for name in module.called]  # which grows as calls are met
    return encoding.module(module.imports, functions, exports, module.layout.size, module.layout.data)


def _function(module: ModuleState, name: str) -> tuple[int, bytes]:
    """Its number of parameters, and its body."""

    def leave(result: ast.expr) -> None:
        push(fn, result)
        out.emit(encoding.RETURN)

    parameters = module.survey(name).parameters
    variables = {parameter: index for index, parameter in enumerate(parameters)}
    out = Assembler(len(parameters))
    fn = FunctionState(module, out, write_block, Activation(leave, variables), [name])
    write_body(fn, name)
    return len(parameters), out.finish()
