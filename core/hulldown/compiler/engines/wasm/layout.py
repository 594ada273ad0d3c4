"""Where a program's arrays and tables lie in linear memory."""

from __future__ import annotations

import struct
from dataclasses import dataclass

from hulldown.compiler.ir.program import Program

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
