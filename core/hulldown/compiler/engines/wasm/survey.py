"""What the translator needs to know about code before it translates it."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any

from hulldown.compiler.ir.subset import literal

_FEWEST_CASES = 4  # below this, comparisons are as fast as a jump table
_CHILDREN = {
    kind: [name for name in kind._fields if name not in ("op", "ops", "ctx", "type_comment")]
    for kind in (*ast.stmt.__subclasses__(), *ast.expr.__subclasses__())
}

Cases = list[tuple[int, list[ast.stmt]]]


@dataclass(frozen=True, slots=True)
class Survey:
    assigned: dict[str, None]  # an ordered set, so that the same program always gives the same bytes
    size: int  # in statements and expressions
    calls: list[tuple[str, bool]]  # each with whether it is in a loop


def survey_of(statements: list[ast.stmt]) -> Survey:
    assigned: dict[str, None] = {}
    calls = []
    size = 0
    repeated: list[Any] = []
    for looping, pending in (False, list[Any](statements)), (True, repeated):
        while pending:
            node = pending.pop()
            size += 1
            kind = type(node)
            if kind is ast.Name:
                if type(node.ctx) is ast.Store:
                    assigned[node.id] = None
            elif kind is ast.Constant:
                pass
            elif kind is ast.BinOp:
                pending += node.left, node.right
            elif kind is ast.Subscript:
                pending.append(node.slice)
            elif kind is ast.Call:
                calls.append((node.func.id, looping))
                pending += node.args
            elif kind is ast.For:
                pending += node.target, node.iter
                repeated += node.body
            elif kind is ast.While:
                (pending if is_state_machine(node) else repeated).extend((node.test, *node.body))
            else:
                for name in _CHILDREN[kind]:
                    child = getattr(node, name, None)
                    if type(child) is list:
                        pending += child
                    elif child is not None:
                        pending.append(child)
    return Survey(assigned, size, calls)


def is_state_machine(loop: ast.While) -> bool:
    """Such a loop is mostly straight code that is gone through once."""
    return bool(literal(loop.test) and _case(loop.body[0]))


def is_pure(node: ast.expr) -> bool:
    """Whether it is plain that evaluating `node` changes nothing."""
    return not any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node))


def _case(node: ast.stmt) -> tuple[str, int] | None:
    if type(node) is ast.If and type(test := node.test) is ast.Compare and type(test.left) is ast.Name:
        key = literal(test.comparators[0]) if len(test.ops) == 1 and type(test.ops[0]) is ast.Eq else None
        return None if key is None else (test.left.id, key)
    return None


def _worth_a_table(cases: Cases) -> bool:
    keys = {key for key, _ in cases}
    return len(keys) == len(cases) >= _FEWEST_CASES and max(keys) - min(keys) <= 16 * len(keys) + 64


def run_of_cases(statements: list[ast.stmt], start: int) -> tuple[str, Cases] | None:
    """As `cases_from`, if they are worth a jump table."""
    found = cases_from(statements, start)
    return found if found and _worth_a_table(found[1]) else None


def cases_from(statements: list[ast.stmt], start: int) -> tuple[str, Cases] | None:
    """The variable and the cases of `if pc == 0: ...`, `if pc == 1: ...` and so on, in rising order, from `start`."""
    if not (first := _case(statements[start])):
        return None
    cases: Cases = []
    for node in statements[start:]:
        if not isinstance(node, ast.If) or node.orelse:
            break
        case = _case(node)
        if not case or case[0] != first[0] or (cases and case[1] <= cases[-1][0]):
            break
        cases.append((case[1], node.body))
    return (first[0], cases) if cases else None


def chain_of_cases(node: ast.If) -> tuple[str, Cases, list[ast.stmt]] | None:
    """The variable, the cases and the `else` of `if x == 3: ... elif x == 1: ...`."""
    if not (first := _case(node)):
        return None
    cases: Cases = []
    rest: list[ast.stmt] = [node]
    while len(rest) == 1 and isinstance(link := rest[0], ast.If) and (case := _case(link)) and case[0] == first[0]:
        cases.append((case[1], link.body))
        rest = link.orelse
    return (first[0], cases, rest) if _worth_a_table(cases) else None
