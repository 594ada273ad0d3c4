"""What a witness saw, as it is taken off a machine and added up. `kernel.testimony` describes the keys."""

from __future__ import annotations

from hulldown.compiler.ir.program import Machine
from hulldown.kernel.testimony import ROW

Testimony = dict[int, tuple[int, int, int]]  # by key: the sum, the sum of squares, and how many were not 0


def testimony_of(machine: Machine) -> Testimony:
    (rows,) = machine.read("TESTIMONY", 0, 1)
    cells = machine.read("TESTIMONY", 1, 1 + ROW * rows)
    return dict(zip(cells[::ROW], zip(cells[1::ROW], cells[2::ROW], cells[3::ROW], strict=True), strict=True))


def together(one: Testimony, other: Testimony) -> Testimony:
    both = one | other
    for key in one.keys() & other.keys():
        (a, b, c), (d, e, f) = one[key], other[key]
        both[key] = a + d, b + e, c + f
    return both
