"""What a compiled module is cached under. It takes a fraction of the time that translating the program would."""

from __future__ import annotations

import ast
import marshal
from functools import cache
from importlib import resources
from typing import Any

from hulldown.compiler.engines.wasm.context import ModuleState

_KINDS = {kind: name.encode() for name, kind in vars(ast).items() if type(kind) is type and issubclass(kind, ast.AST)}


def fingerprint(module: ModuleState, entries: list[str]) -> bytes:
    """All that the translation depends on: the program, the way into it, and the translator's own source."""
    program, layout = module.program, module.layout
    code = list(program.functions), _flattened(list(program.functions.values()))
    parts = _translator_source(), entries, program.hot, module.imports, repr(layout.regions), layout.data, code
    return marshal.dumps(parts, 2)  # later versions of the format also say which equal objects are the same one


@cache
def _translator_source() -> list[bytes]:
    files = resources.files("hulldown.compiler.engines.wasm").iterdir()
    return sorted(file.read_bytes() for file in files if file.name.endswith(".py"))


def _flattened(roots: list[ast.FunctionDef]) -> list[object]:
    """The nodes in prefix order, without their positions. It does not recurse, since an `elif` chain can be long."""
    tokens: list[object] = []
    pending: list[Any] = [roots]
    while pending:
        node = pending.pop()
        kind = type(node)
        if kind is ast.Name:
            tokens.append(node.id)
        elif kind is ast.Constant:
            tokens.append((node.value,))
        elif kind is list:
            tokens.append(len(node))
            pending += node
        elif kind is ast.BinOp:
            tokens.append(_KINDS[type(node.op)])
            pending += node.left, node.right
        elif kind is ast.Subscript:
            tokens.append(b"[")
            pending += node.value, node.slice
        elif kind is ast.Assign:
            tokens.append(b"=")
            pending += node.targets, node.value
        elif kind in _KINDS:
            tokens.append(_KINDS[kind])
            pending += map(vars(node).get, kind._fields)
        else:
            tokens.append((node,))
    return tokens
