"""Translates expressions. Whatever can fault or reads a list is written as lines, in Python's order."""

from __future__ import annotations

import ast
from collections.abc import Callable

from hulldown.compiler.functions.translation import Translation, evaluate, translates, unsupported
from hulldown.compiler.functions.values import (
    ROOM,
    Int,
    Listed,
    Tupled,
    Untranslatable,
    Value,
    constant,
    flag,
    integer,
    number,
)


def whole(tr: Translation, node: ast.expr) -> Int:
    return integer(evaluate(tr, node))


def several(tr: Translation, nodes: list[ast.expr]) -> tuple[Value, ...]:
    values: list[Value] = []
    for node in nodes:
        if not isinstance(node, ast.Starred):
            values.append(evaluate(tr, node))
        elif isinstance(row := evaluate(tr, node.value), Tupled):
            values += row.items
        else:
            raise unsupported(node)
    return tuple(values)


def truth(tr: Translation, node: ast.expr) -> Int:
    """An integer that is 0 just if `node` is false."""
    if isinstance(node, ast.BoolOp):
        return _junction(tr, node.op, node.values, truth)
    return truth_of(tr, evaluate(tr, node))


def truth_of(tr: Translation, value: Value) -> Int:
    return value if isinstance(value, Int) else tr.memory.length(value)


@translates(ast.Constant)
def _literal(tr: Translation, node: ast.Constant) -> Value:
    return None if node.value is None else constant(node.value)


@translates(ast.Name)
def _name(tr: Translation, node: ast.Name) -> Value:
    if not tr.frame.is_local(node.id):
        raise unsupported(node)
    return tr.frame.local(node.id)


@translates(ast.Attribute)
def _field(tr: Translation, node: ast.Attribute) -> Value:
    row = evaluate(tr, node.value)
    if not isinstance(row, Tupled) or node.attr not in row.names:
        raise unsupported(node)
    return row.items[row.names.index(node.attr)]


@translates(ast.Tuple)
def _tuple(tr: Translation, node: ast.Tuple) -> Value:
    return Tupled(several(tr, node.elts))


@translates(ast.List)
def _list(tr: Translation, node: ast.List) -> Value:
    return tr.memory.list_of(several(tr, node.elts))


@translates(ast.BinOp)
def _operation(tr: Translation, node: ast.BinOp) -> Value:
    return binary(tr, node.op, evaluate(tr, node.left), evaluate(tr, node.right))


@translates(ast.UnaryOp)
def _unary(tr: Translation, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return flag(f"not {truth(tr, node.operand)}")
    if isinstance(node.op, ast.UAdd):
        return whole(tr, node.operand)
    return tr.out.arithmetic(ast.Sub(), number(-1 if isinstance(node.op, ast.Invert) else 0), whole(tr, node.operand))


@translates(ast.BoolOp)
def _logic(tr: Translation, node: ast.BoolOp) -> Value:
    return _junction(tr, node.op, node.values, whole)


@translates(ast.Subscript)
def _subscript(tr: Translation, node: ast.Subscript) -> Value:
    sequence = evaluate(tr, node.value)
    if isinstance(node.slice, ast.Slice):
        return _sliced(tr, sequence, node.slice)
    return item_at(tr, sequence, whole(tr, node.slice))


@translates(ast.IfExp)
def _choose(tr: Translation, node: ast.IfExp) -> Value:
    out, test = tr.out, truth(tr, node.test)
    with out.aside() as first:
        one = evaluate(tr, node.body)
    with out.aside() as second:
        other = evaluate(tr, node.orelse)
    result = tr.memory.variable(one)
    if isinstance(one, Int) and isinstance(other, Int):
        text = out.fresh() if first or second else f"({one} if {test} else {other})"
        result = Int(text, min(one.low, other.low), max(one.high, other.high))
        if not first and not second:
            return result
    for heading, lines, value in ((f"if {test}", first, one), ("else", second, other)):
        with out.under(heading):
            out.lines += lines
            tr.memory.move(result, value)
    return result


def item_at(tr: Translation, sequence: Value, index: Int) -> Value:
    memory = tr.memory
    if isinstance(sequence, Tupled) and index.known is not None and index.known in _indexes(sequence):
        return sequence.items[index.known]
    return memory.load(memory.indexable(sequence), memory.position(sequence, index))


def binary(tr: Translation, op: ast.operator, left: Value, right: Value) -> Value:
    out, memory = tr.out, tr.memory
    match left, op, right:
        case Tupled(first), ast.Add(), Tupled(second):
            return Tupled(first + second)
        case Listed() as one, ast.Add(), Listed() as other:
            memory.extend(made := memory.copy(one), other)
            return made
        case (Listed() as one, ast.Mult(), Int() as times) | (Int() as times, ast.Mult(), Listed() as one):
            made, length, at = memory.new_list(), memory.length(one), out.store(0)
            total = out.require(Int(f"({length} * max(0, min({times}, {ROOM + 1})))"), 0, ROOM)
            with out.loop(f"{at} < {total}"):
                memory.put(made, at, memory.load(one, Int(f"(0 if {length} == 1 else {at} % {length})")))
                out.emit(f"{at} += 1")
            out.emit(f"{memory.size(made)} = {total}")
            return made
    return out.arithmetic(op, integer(left), integer(right))


def short_circuit(tr: Translation, word: str, first: Int, later: Callable[[], Int]) -> Int:
    out = tr.out
    with out.aside() as lines:
        second = later()
    low, high = min(first.low, second.low), max(first.high, second.high)
    if not lines:
        return Int(f"({first} {word} {second})", low, high)
    result = out.store(first, low, high)
    with out.under(f"if {result}" if word == "and" else f"if not {result}"):
        out.lines += lines
        tr.memory.move(result, second)
    return result


def _junction(
    tr: Translation, op: ast.boolop, operands: list[ast.expr], work: Callable[[Translation, ast.expr], Int]
) -> Int:
    first = work(tr, operands[0])
    if len(operands) == 1:
        return first
    word = "and" if isinstance(op, ast.And) else "or"
    return short_circuit(tr, word, first, lambda: _junction(tr, op, operands[1:], work))


def _sliced(tr: Translation, sequence: Value, span: ast.Slice) -> Value:
    out, memory = tr.out, tr.memory
    lower, upper, step = (out.atom(whole(tr, part)) if part else None for part in (span.lower, span.upper, span.step))
    if isinstance(sequence, Tupled) and all(not part or part.known is not None for part in (lower, upper, step)):
        return Tupled(sequence.items[slice(*(part.known if part else None for part in (lower, upper, step)))])
    if not isinstance(sequence, Listed) or step:
        raise Untranslatable("slices a list with a step, or a tuple with bounds that are not constants")
    length = memory.length(sequence)
    start, stop = (
        out.store(f"max({part} + {length}, 0) if {part} < 0 else min({part}, {length})")
        for part in (lower or number(0), upper or length)
    )
    memory.extend(made := memory.new_list(), sequence, start, out.store(f"max({start}, {stop})"))
    return made


def _indexes(row: Tupled) -> range:
    return range(-len(row.items), len(row.items))
