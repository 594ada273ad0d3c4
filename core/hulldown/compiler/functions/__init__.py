"""Translates a plugin's hook into the kernel subset, so that calling it costs no crossing into Python.

A hook is compiled if it, and each plain function that it calls, keeps to these:

- Integers: every operator but `/` (`**` with a constant power), comparisons, `and`, `or`, `not`, `a if b else c`,
  `abs`, `min`, `max`, `divmod`, `int`, `bool` and `math.isqrt`.
- Tuples: building, unpacking, indexing, constant slices, `+` and comparing. A `NamedTuple` has its fields and
  `_replace`; an argument is one if it is annotated so.
- Lists of integers or of like tuples: `len`, indexing, item assignment, slices without a step, `+`, `*`, `append`,
  `extend`, `pop()`, `copy`, `list`, `sort` and `sorted` (without options), and comprehensions. An empty list that is
  read above the line that fills it needs an annotation.
- `for`, `in`, `any`, `all`, `sum`, `min` and `max` (without `key`) over those, `range`, `enumerate`, `zip` and
  `reversed`; all but `for` take a generator too.
- `if`, `while`, `break`, `continue`, `return`, `assert` and `raise`.
- Integers and tuples from outside the function, as they are when it is translated.

A variable keeps one shape and is set on every way to where it is read. Nothing calls itself. Compiled, a hook gives
Python's result or faults: where Python would raise, on a result of the wrong form, and beyond 64 bits, 1,024 items in
a list or 5,000,000 turns of its loops.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import FunctionType
from typing import TYPE_CHECKING, NamedTuple

from hulldown.compiler.functions.values import FUEL, Packing, Untranslatable
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import check_subset, literal

if TYPE_CHECKING:
    from hulldown.compiler.functions.translation import Translation

__all__ = ["Obstacle", "Packing", "translate_hook", "why_not_compiled"]


class Obstacle(NamedTuple):
    """What keeps a hook in Python. `reason` follows the word "it", and `at` is a file and line, if there is one."""

    reason: str
    at: str


def translate_hook(
    program: Program,
    name: str,
    function: Callable[..., object],
    takes: Sequence[Packing],
    gives: Packing,
    fault_code: int,
) -> bool:
    """Add `name(site, *arguments[, out])` to `program`, or leave it alone and return False.

    An int is passed and returned as itself. A tuple is the address in S of its cells, and a list that of a count and
    then its items' cells; a result of either kind is written at `out`. Faults are `fault(fault_code, site)`.
    """
    translate = _translate_once if isinstance(function, FunctionType) else _translate
    part = translate(name, function, tuple(takes), gives, fault_code)
    if isinstance(part, Obstacle):
        return False
    program.functions.update(part.functions)
    program.arrays.update(part.arrays)
    program.tables.update(part.tables)
    return True


def why_not_compiled(function: Callable[..., object], takes: Sequence[Packing], gives: Packing) -> Obstacle | None:
    """None if it can be compiled."""
    part = _translate("hook", function, takes, gives, 0)
    return part if isinstance(part, Obstacle) else None


def _translate(
    name: str, function: object, takes: Sequence[Packing], gives: Packing, fault_code: int
) -> Program | Obstacle:
    # Most games have no functions, and need not wait for these. The first two register their translators.
    from hulldown.compiler.functions import calls, comparisons  # noqa: F401
    from hulldown.compiler.functions.statements import write_hook
    from hulldown.compiler.functions.translation import Translation
    from hulldown.compiler.functions.writer import Writer

    tr = Translation(Writer(name, fault_code), gives)
    try:
        return _assemble(tr, write_hook(tr, function, takes))
    except Untranslatable as fault:
        reason = str(fault)
    except (SyntaxError, RecursionError, MemoryError):
        reason = "is nested too deeply"
    except Exception as error:  # whatever the hook is, Python can still run it
        reason = f"could not be translated ({type(error).__name__}: {error})"
    if tr.frames:
        return Obstacle(reason, f"{tr.frame.function.__code__.co_filename}:{tr.frame.line}")
    code = getattr(function, "__code__", None)
    return Obstacle(reason, f"{code.co_filename}:{code.co_firstlineno}" if code else "")


_translate_once = lru_cache(maxsize=32)(_translate)  # each program of a game has the same hooks


def _assemble(tr: Translation, parameters: list[str]) -> Program:
    body, size = tr.memory.lay_out()
    heading = [f"def {tr.out.name}({', '.join(parameters)}):", f" fuel = {FUEL}"]
    source = "\n".join([*heading, *(f" {name} = -1" for name in tr.memory.holders), body, *tr.out.routines.values()])
    compile(source, "<hook>", "exec")  # Python limits how deeply loops may nest
    functions = _Negatives().visit(ast.parse(source)).body
    part = Program(
        {function.name: function for function in functions},
        {tr.memory.heap: size} if size else {},
        {table: numbers for numbers, table in tr.memory.tables.items()},
    )
    check_subset(Program(part.functions, part.arrays | {"S": 0}, part.tables))
    return part


class _Negatives(ast.NodeTransformer):
    """Makes a negative number one constant, since the lowest has no opposite in 64 bits."""

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        value = literal(node)
        return self.generic_visit(node) if value is None else ast.copy_location(ast.Constant(value), node)
