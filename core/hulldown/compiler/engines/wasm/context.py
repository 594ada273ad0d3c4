"""What is known while a module, and one function of it, is being written, and where its arrays lie in memory."""

from __future__ import annotations

import ast
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from hulldown.compiler.engines.wasm.assembler import Assembler
from hulldown.compiler.engines.wasm.inlining import Inlining
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import SubsetError

# In `A[i + 5]`, `i` may be negative, but the part of an address that is not in the load's offset may not be. So BIAS
# cells are added to `i` and taken from the offset. As it is the same sum for every array and addend, it is computed
# once. Memory starts with that many unused cells, to keep offsets positive; pages that are never touched cost nothing.
BIAS = 1 << 16

FORMATS = "bhiq"  # by `Region.shift`


@dataclass(frozen=True, slots=True)
class Region:
    base: int
    length: int
    shift: int  # a cell has 1 << shift bytes


class MemoryMap:
    def __init__(self, program: Program) -> None:
        self.regions: dict[str, Region] = {}
        self.data: list[tuple[int, bytes]] = []
        self.size = BIAS * 8
        for name, values in program.tables.items():
            # Narrow cells keep big tables in the processor's cache.
            bits = max(max(values, default=0), ~min(values, default=0), 0).bit_length()
            shift = next(shift for shift in range(len(FORMATS)) if bits < 8 << shift)
            self.data.append((self.size, struct.pack(f"<{len(values)}{FORMATS[shift]}", *values)))
            self._place(name, len(values), shift)
        # Largest last, since wasmtime checks bounds where an offset is larger than its guard region.
        for name, length in sorted(program.arrays.items(), key=lambda item: item[1]):
            self._place(name, length, 3)
        if self.size >= 1 << 31:
            raise MemoryError("the program's arrays need more than 2 GB")

    def _place(self, name: str, length: int, shift: int) -> None:
        self.regions[name] = Region(self.size, length, shift)
        self.size += ((length << shift) + 7) & ~7


class ModuleState:
    """A function is given an index, and joins those that are `called`, when the first call of it is written."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.layout = MemoryMap(program)
        self.imports = [("fault", 2), *program.hosts.items()]
        self.called: list[str] = []
        self._indexes = {name: index for index, (name, _) in enumerate(self.imports)}
        self.inlining = Inlining(program)

    def index(self, name: str) -> int:
        if name not in self._indexes:
            if name not in self.program.functions:
                raise SubsetError(f"the program has no function {name}")
            self._indexes[name] = len(self._indexes)
            self.called.append(name)
        return self._indexes[name]

    def parameters(self, name: str) -> list[str]:
        return [parameter.arg for parameter in self.program.functions[name].args.args]


@dataclass
class Activation:
    """A function whose code is being written, for itself or inside a caller."""

    leave: Callable[[FunctionState, ast.expr], None]  # writes `return`
    variables: dict[str, int] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)  # variables whose values are known throughout
    given: dict[str, int] = field(default_factory=dict)  # parameters, until they are set or a loop begins

    def changing(self, name: str) -> int:
        """The local of a variable that is about to be set."""
        self.given.pop(name, None)
        return self.variables[name]


@dataclass
class Run:
    """A run of `if pc == K` blocks, while one of them is being written."""

    variable: str
    ahead: dict[int, int]  # the labels of the blocks that are still to come


@dataclass
class LoopLabels:
    next: int
    done: int
    repeats: bool = True  # a state machine's is mostly straight code, and no reason to inline more
    run: Run | None = None  # the run to which `continue` leads with nothing in between


@dataclass
class FunctionState:
    module: ModuleState
    out: Assembler
    write_block: Callable[[FunctionState, list[ast.stmt]], None]  # for the statements of a call that is inlined
    scope: Activation
    active: list[str]  # its own name, then those of the calls that are being inlined
    loops: list[LoopLabels] = field(default_factory=list)
    looping: int = 0  # how many of those, in the code of the innermost call, make inlining worth more
    growth: int = 0  # by inlining, in nodes

    @contextmanager
    def inside(self, loop: LoopLabels) -> Iterator[LoopLabels]:
        self.scope.given.clear()
        self.loops.append(loop)
        self.looping += loop.repeats
        yield loop
        self.looping -= loop.repeats
        self.loops.pop()
