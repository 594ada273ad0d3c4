"""Translates copies and fills of slices."""

from __future__ import annotations

import ast

from hulldown.compiler.engines.wasm import encoding as op
from hulldown.compiler.engines.wasm.context import FunctionState, Region
from hulldown.compiler.engines.wasm.encoding import unsigned
from hulldown.compiler.engines.wasm.expressions import ZERO, known, push, region_of, scale, split
from hulldown.compiler.engines.wasm.survey import is_pure

_MOST_UNROLLED = 12  # cells; memory.copy and memory.fill are calls into the runtime


def bounds(fn: FunctionState, node: ast.Subscript) -> tuple[ast.expr, ast.expr]:
    assert isinstance(node.slice, ast.Slice)
    return node.slice.lower or ZERO, node.slice.upper or ast.Constant(region_of(fn, node).length)


def assign_slice(fn: FunctionState, target: ast.Subscript, source: ast.expr) -> None:
    """`A[a:b] = B[c:d]` or `A[a:b] = [constant] * n`."""
    out = fn.out
    length = _length(fn, target)
    filler = None
    if isinstance(source, ast.Subscript):
        origin = region_of(fn, source)
        length = _length(fn, source) if length is None else length
        start = _start(fn, source, with_stop=False)[0]
    else:
        assert isinstance(source, ast.BinOp)
        assert isinstance(source.left, ast.List)
        filler = known(fn, source.left.elts[0])
        length = known(fn, source.right) if length is None else length
        _for_effect(fn, source.right)
    region = region_of(fn, target)
    first, stop = _start(fn, target, with_stop=length is None)

    if length is not None and length <= _MOST_UNROLLED:
        cells = []
        if filler is None:
            for cell in range(length):  # all are read first, since the slices may overlap
                out.get(start)
                offset = scale(fn, origin, 0) + (cell << origin.shift)
                out.emit(op.LOAD[origin.shift] + unsigned(offset))
                cells.append(out.keep())
        for cell in range(length):
            out.get(first)
            offset = scale(fn, region, 0) + 8 * cell
            if filler is None:
                out.get(cells[cell])
            else:
                out.const(filler)
            out.emit(op.STORE + unsigned(offset))
        return

    if stop is None:
        out.get(first)
        out.const(length or 0, op.ADD)
        stop = out.keep()
    with out.block() as done:
        out.br_when(first, op.GE, stop, done)
        if filler in (0, -1) or (filler is None and origin.shift == 3):
            _pointer(fn, region, first)
            if filler is None:
                _pointer(fn, origin, start)
            else:
                out.const32(filler)
            out.get(stop, first)
            out.emit(op.SUB + op.WRAP)
            out.const32(3, op.I32_SHL + (op.MEMORY_COPY if filler is None else op.MEMORY_FILL))
        else:
            # A filler whose bytes differ, or a narrow table, which cannot overlap the target.
            with out.block(op.LOOP) as again:
                out.get(first)
                offset = scale(fn, region, 0)
                if filler is None:
                    out.get(start)
                    out.emit(op.LOAD[origin.shift] + unsigned(scale(fn, origin, 0)))
                    _step(fn, start)
                else:
                    out.const(filler)
                out.emit(op.STORE + unsigned(offset))
                _step(fn, first)
                out.br_when(first, op.LT, stop, again)


def _length(fn: FunctionState, node: ast.Subscript) -> int | None:
    """The length of a slice such as `A[2:5]` or `A[at:at + 3]`."""
    (lower, low), (upper, high) = (split(fn, bound) for bound in bounds(fn, node))
    if lower is None and upper is None:
        return high - low
    if lower and upper and is_pure(lower) and ast.dump(lower) == ast.dump(upper):
        return high - low
    return None


def _start(fn: FunctionState, node: ast.Subscript, with_stop: bool) -> tuple[int, int | None]:
    """Evaluate a slice's bounds into locals."""
    lower, upper = bounds(fn, node)
    push(fn, lower)
    start = fn.out.keep()
    if not with_stop:
        _for_effect(fn, upper)
        return start, None
    push(fn, upper)
    return start, fn.out.keep()


def _for_effect(fn: FunctionState, node: ast.expr) -> None:
    if not is_pure(node):
        push(fn, node)
        fn.out.emit(op.DROP)


def _pointer(fn: FunctionState, region: Region, index: int) -> None:
    fn.out.get(index)
    fn.out.const32(scale(fn, region, 0), op.I32_ADD)


def _step(fn: FunctionState, local: int) -> None:
    out = fn.out
    out.get(local)
    out.const(1, op.ADD)
    out.set(local)
