"""Follows a routine's numbered blocks from one that is known, so that it needs no jump table and no dead blocks."""

from __future__ import annotations

import ast

from hulldown.compiler.engines.wasm.survey import Cases
from hulldown.compiler.ir.subset import literal


def reached_from(entry: int, variable: str, cases: Cases) -> tuple[Cases, list[int]] | None:
    """The blocks that `entry` leads to, and those of them that the top of the loop can be asked for.

    None unless each block ends by returning or by naming the next.
    """
    bodies, reached, from_top = dict(cases), [entry], {entry: None}
    for key in reached:  # which grows
        targets: list[int] = []
        if key not in bodies or not _gather(bodies[key], variable, targets, whole=True):
            return None
        reached += (target for target in dict.fromkeys(targets) if target not in reached)
        from_top |= dict.fromkeys(target for target in targets if target <= key)
    return [case for case in cases if case[0] in reached], list(from_top)


def _gather(statements: list[ast.stmt], variable: str, targets: list[int], whole: bool = False) -> bool:
    """Add where they can jump to. False if they set `variable`, or leave the block, in any other way."""
    for node, following in zip(statements, [*statements[1:], ast.Continue() if whole else None], strict=False):
        match node:
            case ast.Assign([ast.Name(name)], value) if name == variable:
                if (key := literal(value)) is None or type(following) is not ast.Continue:
                    return False
                targets.append(key)
                return True
            case ast.Return():
                return not _sets(node, variable)
            case ast.Break() | ast.Continue():
                return False
            case ast.If(test, body, orelse):
                if _sets(test, variable) or not all(_gather(part, variable, targets) for part in (body, orelse)):
                    return False
            case _ if _sets(node, variable):
                return False
    return not whole


def _sets(node: ast.AST, variable: str) -> bool:
    return any(type(it) is ast.Name and it.id == variable and type(it.ctx) is ast.Store for it in ast.walk(node))
