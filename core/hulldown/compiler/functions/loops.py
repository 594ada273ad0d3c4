"""Goes through lists, tuples, ranges and generators, and binds names to what it finds."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import NamedTuple

from hulldown.compiler.functions.expressions import several, truth, whole
from hulldown.compiler.functions.translation import Translation, evaluate, outer, translates, unsupported
from hulldown.compiler.functions.values import Int, Listed, Tupled, Untranslatable, Value, integer, number


class Cursor(NamedTuple):
    more: str  # a test
    take: Callable[[], Value]  # writes the lines that read an item and step past it


def assign(tr: Translation, target: ast.expr, value: Value, scope: dict[str, Value] | None = None) -> None:
    """Set `target` to a snapshot. `scope` is that of a comprehension."""
    match target:
        case ast.Name(name) if scope is not None:
            scope[name] = value
        case ast.Name(name):
            bind(tr, name, value)
        case ast.Tuple(targets) | ast.List(targets):
            for part, item in _unpack(tr, targets, value):
                assign(tr, part, item, scope)
        case ast.Subscript(owner, index) if isinstance(listed := evaluate(tr, owner), Listed):
            tr.memory.put(listed, tr.memory.position(listed, whole(tr, index)), value)
        case _:
            raise unsupported(target)


def bind(tr: Translation, name: str, value: Value) -> None:
    frame = tr.frame
    if name not in frame.read:
        return
    if frame.stores[name] == 1:
        frame.values[name] = value  # so its bounds, or its being constant, are not forgotten
    else:
        if name not in frame.values:
            frame.values[name] = tr.memory.variable(value)
        tr.memory.move(frame.values[name], value)
    if frame.bound is not None:
        frame.bound = frame.bound | {name}


def _unpack(tr: Translation, targets: list[ast.expr], value: Value) -> list[tuple[ast.expr, Value]]:
    out, memory = tr.out, tr.memory
    stars = [(at, target.value) for at, target in enumerate(targets) if isinstance(target, ast.Starred)]
    if isinstance(value, Listed) and not stars:
        out.require(memory.length(value), len(targets), len(targets))
        return [(target, memory.load(value, number(at))) for at, target in enumerate(targets)]
    if not isinstance(value, Tupled):
        raise Untranslatable("unpacks something other than a tuple")
    items = value.items
    spare = len(items) - len(targets) + len(stars)
    if spare < 0 or (spare and not stars):
        out.emit(out.fault)
        return [(target, number(0)) for target in targets if not isinstance(target, ast.Starred)]
    if not stars:
        return list(zip(targets, items, strict=True))
    at, rest = stars[0]
    unread = isinstance(rest, ast.Name) and rest.id not in tr.frame.read
    middle = None if unread else memory.list_of(items[at : at + spare])
    places = [*targets[:at], rest, *targets[at + 1 :]]
    return list(zip(places, [*items[:at], middle, *items[at + spare :]], strict=True))


def cursor_over(tr: Translation, node: ast.expr) -> Cursor:
    if isinstance(node, ast.Call):
        function = outer(tr, node.func)
        match node.args, node.keywords:
            case [_, *_], [] if function is range:
                return _counting(tr, [integer(tr.memory.snapshot(each)) for each in several(tr, node.args)])
            case ([source, *starts], []) | ([source], [ast.keyword("start"), *starts]) if function is enumerate:
                first = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
                if len(starts) < 2 and len(first) < 2:
                    return _numbered(tr, cursor_over(tr, source), whole(tr, first[0]) if first else number(0))
            case [_, *_], [] | [ast.keyword("strict", ast.Constant())] if function is zip:
                strict = any(whole(tr, keyword.value).known for keyword in node.keywords)
                return _zipped(tr, [cursor_over(tr, source) for source in node.args], strict)
            case [source], [] if function is reversed:
                return _walk(tr, evaluate(tr, source), backwards=True)
    return _walk(tr, evaluate(tr, node), backwards=False)


def _walk(tr: Translation, value: Value, backwards: bool) -> Cursor:
    memory = tr.memory
    sequence = memory.indexable(memory.snapshot(value))
    # A list may grow or shrink on the way, so its length is read at each step.
    length = memory.size(sequence) if isinstance(sequence, Listed) else len(sequence.items)
    at = tr.out.store(f"{length} - 1" if backwards else 0)

    def take() -> Value:
        item = memory.load(sequence, at)
        tr.out.emit(f"{at} += {-1 if backwards else 1}")
        return item

    return Cursor(f"0 <= {at} < {length}" if backwards else f"{at} < {length}", take)


def _counting(tr: Translation, bounds: list[Int]) -> Cursor:
    out = tr.out
    if len(bounds) > 3:
        raise Untranslatable("gives range more than three arguments")
    start, stop, step = [number(0), *bounds, number(1)] if len(bounds) == 1 else [*bounds, number(1)][:3]
    low, high = min(start.low, stop.low), max(start.high, stop.high)
    if step.low > 0:
        low, high = start.low, max(start.low, stop.high - 1)
    elif step.high >= 0:
        out.fault_if(f"{step} == 0")
    at = out.store(start, low, high)

    def take() -> Value:
        item = tr.memory.snapshot(at)
        tr.memory.move(at, out.arithmetic(ast.Add(), at, step))
        return item

    up, down = f"{at} < {stop}", f"{at} > {stop}"
    return Cursor(up if step.low > 0 else f"({up} if {step} > 0 else {down})", take)


def _numbered(tr: Translation, inner: Cursor, start: Int) -> Cursor:
    counter = _counting(tr, [start, tr.out.arithmetic(ast.Add(), start, number(1 << 24))])  # more than there is fuel
    return Cursor(inner.more, lambda: Tupled((counter.take(), inner.take())))


def _zipped(tr: Translation, cursors: list[Cursor], strict: bool) -> Cursor:
    every = " and ".join(cursor.more for cursor in cursors)

    def take() -> Value:
        if strict:
            tr.out.fault_if(f"not ({every})")
        return Tupled(tuple(cursor.take() for cursor in cursors))

    return Cursor(f"({' or '.join(cursor.more for cursor in cursors) if strict else every})", take)


def for_each(tr: Translation, node: ast.expr, visit: Callable[[Value], None], stop: Int | None = None) -> None:
    """Write a loop that visits each item, until `stop` is set."""
    out = tr.out
    going = f"not {stop} and " if stop else ""
    if not isinstance(node, ast.GeneratorExp | ast.ListComp) or (isinstance(node, ast.ListComp) and stop):
        cursor = cursor_over(tr, node)
        with out.loop(going + cursor.more):
            visit(cursor.take())
        return
    element, scope = node.elt, dict[str, Value]()

    def nest(clauses: list[ast.comprehension]) -> None:
        if not clauses:
            visit(evaluate(tr, element))
            return
        cursor = cursor_over(tr, clauses[0].iter)
        if clauses is node.generators:  # a later clause's names hide outer ones from here on
            names = (name for clause in clauses for name in ast.walk(clause.target))
            scope.update((name.id, None) for name in names if isinstance(name, ast.Name))
        with out.loop(going + cursor.more):
            assign(tr, clauses[0].target, cursor.take(), scope)
            for test in clauses[0].ifs:
                out.emit(f"if not {truth(tr, test)}: continue")
            nest(clauses[1:])

    tr.frame.inner.append(scope)
    nest(node.generators)
    tr.frame.inner.pop()


@translates(ast.ListComp)
def collect(tr: Translation, node: ast.expr) -> Listed:
    memory = tr.memory
    if isinstance(node, ast.Name) and isinstance(source := evaluate(tr, node), Listed):
        return memory.copy(source)
    made = memory.new_list()
    for_each(tr, node, lambda item: memory.append(made, item))
    return made
