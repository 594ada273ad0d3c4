"""Translates comparisons, chains of them, and `in`."""

from __future__ import annotations

import ast

from hulldown.compiler.functions.expressions import several, short_circuit
from hulldown.compiler.functions.loops import for_each
from hulldown.compiler.functions.translation import Translation, evaluate, translates, unsupported
from hulldown.compiler.functions.values import Int, Value, flag
from hulldown.compiler.functions.writer import COMPARISONS


@translates(ast.Compare)
def _comparison(tr: Translation, node: ast.Compare) -> Value:
    match node:
        case ast.Compare(left, [ast.In()], [right]):
            return flag(_among(tr, evaluate(tr, left), right).text)
        case ast.Compare(left, [ast.NotIn()], [right]):
            return flag(f"not {_among(tr, evaluate(tr, left), right)}")
        case ast.Compare(left, ops, rest) if all(type(op) in COMPARISONS for op in ops):
            return _chain(tr, evaluate(tr, left), ops, rest)
    raise unsupported(node)


def _chain(tr: Translation, left: Value, ops: list[ast.cmpop], rest: list[ast.expr]) -> Int:
    right = evaluate(tr, rest[0])
    if len(ops) > 1 and isinstance(right, Int):
        right = tr.out.atom(right)
    test = tr.out.compare(COMPARISONS[type(ops[0])], left, right)
    return short_circuit(tr, "and", test, lambda: _chain(tr, right, ops[1:], rest[1:])) if ops[1:] else test


def _among(tr: Translation, wanted: Value, node: ast.expr) -> Int:
    out = tr.out
    wanted = tr.memory.snapshot(wanted)
    if isinstance(node, ast.Tuple) and node.elts:
        return flag(" or ".join(out.compare("==", wanted, item).text for item in several(tr, node.elts)))
    found = out.store(0, 0, 1)
    for_each(tr, node, lambda item: tr.memory.move(found, out.compare("==", wanted, item)), found)
    return found
