"""Translates a kernel program to a WebAssembly module."""

from __future__ import annotations

from collections.abc import Iterable

from hulldown.compiler.engines.wasm import encoding
from hulldown.compiler.engines.wasm.layout import Layout
from hulldown.compiler.engines.wasm.statements import Statements
from hulldown.compiler.engines.wasm.survey import Survey, survey
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import SubsetError


class Translator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.layout = Layout(program)
        self.imports = [("fault", 2), *program.hosts.items()]
        self._indexes = {name: index for index, (name, _) in enumerate(self.imports)}
        self._called: list[str] = []
        self._surveys: dict[str, Survey] = {}

    def translate(self, entries: Iterable[str]) -> bytes:
        """A module that exports `entries`, and holds only what they call and do not inline."""
        exports = {name: self.index(name) for name in entries}
        functions = []
        for name in self._called:  # which grows as calls are met
            writer = Statements(self, name)
            writer.body(name)
            functions.append((writer.arity, writer.finish()))
        return encoding.module(self.imports, functions, exports, self.layout.size, self.layout.data)

    def index(self, name: str) -> int:
        if name not in self._indexes:
            if name not in self.program.functions:
                raise SubsetError(f"the program has no function {name}")
            self._indexes[name] = len(self._indexes)
            self._called.append(name)
        return self._indexes[name]

    def survey(self, name: str) -> Survey:
        if name not in self._surveys:
            self._surveys[name] = survey(self.program.functions[name])
        return self._surveys[name]
