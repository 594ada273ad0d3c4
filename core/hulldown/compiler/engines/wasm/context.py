"""What is known while a module, and one function of it, is being written."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field

from hulldown.compiler.engines.wasm.assembler import Assembler
from hulldown.compiler.engines.wasm.layout import MemoryMap
from hulldown.compiler.engines.wasm.survey import Survey, survey
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import SubsetError


class ModuleState:
    """A function is given an index, and joins those that are `called`, when the first call of it is written."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.layout = MemoryMap(program)
        self.imports = [("fault", 2), *program.hosts.items()]
        self.called: list[str] = []
        self._indexes = {name: index for index, (name, _) in enumerate(self.imports)}
        self._surveys: dict[str, Survey] = {}

    def index(self, name: str) -> int:
        if name not in self._indexes:
            if name not in self.program.functions:
                raise SubsetError(f"the program has no function {name}")
            self._indexes[name] = len(self._indexes)
            self.called.append(name)
        return self._indexes[name]

    def survey(self, name: str) -> Survey:
        if name not in self._surveys:
            self._surveys[name] = survey(self.program.functions[name])
        return self._surveys[name]


@dataclass
class Activation:
    """A function whose code is being written, for itself or inside a caller."""

    leave: Callable[[ast.expr], None]  # writes `return`
    variables: dict[str, int] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)  # parameters whose values are known


@dataclass
class Run:
    """A run of `if pc == K` blocks, while one of them is being written."""

    variable: str
    ahead: dict[int, int]  # the labels of the blocks that are still to come


@dataclass
class LoopLabels:
    next: int
    done: int
    run: Run | None = None  # the run to which `continue` leads with nothing in between


@dataclass
class FunctionState:
    module: ModuleState
    out: Assembler
    write_block: Callable[[FunctionState, list[ast.stmt]], None]  # for the statements of a call that is inlined
    scope: Activation
    active: list[str]  # its own name, then those of the calls that are being inlined
    loops: list[LoopLabels] = field(default_factory=list)
    looping: int = 0  # how many of those make inlining worth more
    growth: int = 0  # by inlining, in nodes
