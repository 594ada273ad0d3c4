"""Goes through lists, tuples, ranges and generators, and binds names to what it finds."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import NamedTuple

from hulldown.compiler.functions.expressions import Expressions, unsupported
from hulldown.compiler.functions.values import Int, Listed, Row, Untranslatable, Value, integer, number


class Cursor(NamedTuple):
    more: str  # a test
    take: Callable[[], Value]  # writes the lines that read an item and step past it


class Loops(Expressions):
    def assign(self, target: ast.expr, value: Value, scope: dict[str, Value] | None = None) -> None:
        """Set `target` to a snapshot. `scope` is that of a comprehension."""
        match target:
            case ast.Name(name) if scope is not None:
                scope[name] = value
            case ast.Name(name):
                self.bind(name, value)
            case ast.Tuple(targets) | ast.List(targets):
                for part, item in self._unpack(targets, value):
                    self.assign(part, item, scope)
            case ast.Subscript(owner, index) if isinstance(listed := self.value(owner), Listed):
                self.put(listed, self.position(listed, self.whole(index)), value)
            case _:
                raise unsupported(target)

    def bind(self, name: str, value: Value) -> None:
        frame = self.frame
        if name not in frame.read:
            return
        if frame.stores[name] == 1:
            frame.values[name] = value  # so its bounds, or its being constant, are not forgotten
        else:
            if name not in frame.values:
                frame.values[name] = self.variable(value)
            self.move(frame.values[name], value)
        if frame.bound is not None:
            frame.bound = frame.bound | {name}

    def _unpack(self, targets: list[ast.expr], value: Value) -> list[tuple[ast.expr, Value]]:
        stars = [(at, target.value) for at, target in enumerate(targets) if isinstance(target, ast.Starred)]
        if isinstance(value, Listed) and not stars:
            self.require(self.length(value), len(targets), len(targets))
            return [(target, self.load(value, number(at))) for at, target in enumerate(targets)]
        if not isinstance(value, Row):
            raise Untranslatable("unpacks something other than a tuple")
        items = value.items
        spare = len(items) - len(targets) + len(stars)
        if spare < 0 or (spare and not stars):
            self.emit(self.fault)
            return [(target, number(0)) for target in targets if not isinstance(target, ast.Starred)]
        if not stars:
            return list(zip(targets, items, strict=True))
        at, rest = stars[0]
        unread = isinstance(rest, ast.Name) and rest.id not in self.frame.read
        middle = None if unread else self.list_of(items[at : at + spare])
        places = [*targets[:at], rest, *targets[at + 1 :]]
        return list(zip(places, [*items[:at], middle, *items[at + spare :]], strict=True))

    def cursor(self, node: ast.expr) -> Cursor:
        if isinstance(node, ast.Call):
            function = self.outer(node.func)
            match node.args, node.keywords:
                case [_, *_], [] if function is range:
                    return self._range([integer(self.snapshot(each)) for each in self.several(node.args)])
                case ([source, *starts], []) | ([source], [ast.keyword("start"), *starts]) if function is enumerate:
                    first = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
                    if len(starts) < 2 and len(first) < 2:
                        return self._enumerate(self.cursor(source), self.whole(first[0]) if first else number(0))
                case [_, *_], [] | [ast.keyword("strict", ast.Constant())] if function is zip:
                    strict = any(self.whole(keyword.value).known for keyword in node.keywords)
                    return self._zip([self.cursor(source) for source in node.args], strict)
                case [source], [] if function is reversed:
                    return self._walk(self.value(source), backwards=True)
        return self._walk(self.value(node), backwards=False)

    def _walk(self, value: Value, backwards: bool) -> Cursor:
        sequence = self.indexable(self.snapshot(value))
        # A list may grow or shrink on the way, so its length is read at each step.
        length = self.size(sequence) if isinstance(sequence, Listed) else len(sequence.items)
        at = self.store(f"{length} - 1" if backwards else 0)

        def take() -> Value:
            item = self.load(sequence, at)
            self.emit(f"{at} += {-1 if backwards else 1}")
            return item

        return Cursor("0 <= " * backwards + f"{at} < {length}", take)

    def _range(self, bounds: list[Int]) -> Cursor:
        if len(bounds) > 3:
            raise Untranslatable("gives range more than three arguments")
        start, stop, step = [number(0), *bounds, number(1)] if len(bounds) == 1 else [*bounds, number(1)][:3]
        low, high = min(start.low, stop.low), max(start.high, stop.high)
        if step.low > 0:
            low, high = start.low, max(start.low, stop.high - 1)
        elif step.high >= 0:
            self.fault_if(f"{step} == 0")
        at = self.store(start, low, high)

        def take() -> Value:
            item = self.snapshot(at)
            self.move(at, self.arithmetic(ast.Add(), at, step))
            return item

        up, down = f"{at} < {stop}", f"{at} > {stop}"
        return Cursor(up if step.low > 0 else f"({up} if {step} > 0 else {down})", take)

    def _enumerate(self, inner: Cursor, start: Int) -> Cursor:
        counter = self._range([start, self.arithmetic(ast.Add(), start, number(1 << 24))])  # more than there is fuel
        return Cursor(inner.more, lambda: Row((counter.take(), inner.take())))

    def _zip(self, cursors: list[Cursor], strict: bool) -> Cursor:
        every = " and ".join(cursor.more for cursor in cursors)

        def take() -> Value:
            if strict:
                self.fault_if(f"not ({every})")
            return Row(tuple(cursor.take() for cursor in cursors))

        return Cursor(f"({' or '.join(cursor.more for cursor in cursors) if strict else every})", take)

    def each(self, node: ast.expr, visit: Callable[[Value], None], stop: Int | None = None) -> None:
        """Write a loop that visits each item, until `stop` is set."""
        going = f"not {stop} and " if stop else ""
        if not isinstance(node, ast.GeneratorExp | ast.ListComp) or (isinstance(node, ast.ListComp) and stop):
            cursor = self.cursor(node)
            with self.loop(going + cursor.more):
                visit(cursor.take())
            return
        element, scope = node.elt, dict[str, Value]()

        def nest(clauses: list[ast.comprehension]) -> None:
            if not clauses:
                visit(self.value(element))
                return
            cursor = self.cursor(clauses[0].iter)
            if clauses is node.generators:  # a later clause's names hide outer ones from here on
                names = (name for clause in clauses for name in ast.walk(clause.target))
                scope.update((name.id, None) for name in names if isinstance(name, ast.Name))
            with self.loop(going + cursor.more):
                self.assign(clauses[0].target, cursor.take(), scope)
                for test in clauses[0].ifs:
                    self.emit(f"if not {self.truth(test)}: continue")
                nest(clauses[1:])

        self.frame.inner.append(scope)
        nest(node.generators)
        self.frame.inner.pop()
