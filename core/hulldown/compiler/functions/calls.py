"""Translates calls: of built-in functions, of a list's methods and of named tuples."""

from __future__ import annotations

import ast
import inspect
import math
from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from hulldown.compiler.functions.expressions import unsupported
from hulldown.compiler.functions.loops import Loops
from hulldown.compiler.functions.values import (
    HIGHEST,
    Int,
    Listed,
    Row,
    Untranslatable,
    Value,
    constant,
    flag,
    integer,
    number,
)


class Calls(Loops):
    @abstractmethod
    def inline(self, function: object, arguments: dict[str, Value]) -> Value: ...

    def call(self, node: ast.Call) -> Value:
        function = self.outer(node.func)
        named = isinstance(function, type) and issubclass(function, tuple) and "_fields" in vars(function)
        if callable(function) and (named or inspect.isfunction(function)):
            given = self.several(node.args)
            arguments = match_up(function, given, {each.arg or "": self.value(each.value) for each in node.keywords})
            return Row(tuple(arguments.values()), tuple(arguments)) if named else self.inline(function, arguments)
        if function is None and isinstance(node.func, ast.Attribute):
            return self._method(self.value(node.func.value), node.func.attr, node)
        if function is min or function is max:
            return self._extreme("min" if function is min else "max", node)
        match node.args, node.keywords:
            case [], [] if function is list:
                return self.new_list()
            case [source], [] if function is list:
                return self.collect(source)
            case [source], [] if function is sorted:
                self._sort(made := self.collect(source))
                return made
            case [source], [] if function is len:
                return self.length(self.value(source))
            case [source], [] if function is int:
                return self.whole(source)
            case [source], [] if function is bool:
                return flag(f"{self.truth(source)} != 0")
            case [source], [] if function is abs:
                value = self.require(self.whole(source), -HIGHEST)
                return Int(f"abs({value})", 0, max(-value.low, value.high))
            case [source], [] if function is math.isqrt:
                value = self.require(self.whole(source), 0)
                return self.store(f"{self.routine('root')}({value})", 0, math.isqrt(value.high))
            case [left, right], [] if function is divmod:
                a, b = self.atom(self.whole(left)), self.atom(self.whole(right))
                return Row((self.arithmetic(ast.FloorDiv(), a, b), self.arithmetic(ast.Mod(), a, b)))
            case [source], [] if function is any or function is all:
                found, sign = self.store(0, 0, 1), "!=" if function is any else "=="
                self.each(source, lambda item: self.emit(f"{found} = {self.truth_of(item)} {sign} 0"), found)
                return found if function is any else flag(f"not {found}")
            case [source] | [source, ast.Constant() | ast.Name()], [] if function is sum:
                total = self.store(self.whole(node.args[1]) if node.args[1:] else 0)
                self.each(source, lambda item: self.move(total, self.arithmetic(ast.Add(), total, integer(item))))
                return total
        raise unsupported(node)

    def _method(self, owner: Value, name: str, node: ast.Call) -> Value:
        if isinstance(owner, Row) and name == "_replace" and not node.args:
            changes = {each.arg: self.value(each.value) for each in node.keywords}
            if changes and set(changes) <= set(owner.names):
                return Row(tuple(map(changes.get, owner.names, owner.items)), owner.names)
        if isinstance(owner, Listed) and not node.keywords:
            match name, node.args:
                case "append", [item]:
                    self.append(owner, self.value(item))
                    return None
                case "extend", [ast.Name() | ast.List() | ast.ListComp() | ast.Call() | ast.Subscript() as source]:
                    self.extend(owner, self.collect(source))
                    return None
                case "copy", []:
                    self.extend(made := self.new_list(), owner)
                    return made
                case "sort", []:
                    self._sort(owner)
                    return None
                case "pop", []:
                    last = self.item(owner, number(-1))
                    self.emit(f"{self.size(owner)} -= 1")
                    return last
        raise unsupported(node)

    def _sort(self, listed: Listed) -> None:
        """By insertion, since a hook's lists are short."""
        done = self.store(1)
        with self.loop(f"{done} < {self.size(listed)}"):
            item, gap = self.load(listed, done), self.store(done)
            with self.loop(gap):
                before = self.load(listed, Int(f"({gap} - 1)"))
                self.emit(f"if {self.compare('<=', before, item)}: break")
                self.put(listed, gap, before)
                self.emit(f"{gap} -= 1")
            self.put(listed, gap, item)
            self.emit(f"{done} += 1")

    def _extreme(self, which: str, node: ast.Call) -> Value:
        values = self.several(node.args) if len(node.args) != 1 else None
        if values and not node.keywords and all(isinstance(value, Int) for value in values):
            numbers, work = list(map(integer, values)), min if which == "min" else max
            text = numbers[0].text
            for other in numbers[1:]:
                text = f"{which}({text}, {other})"
            return Int(text, work(each.low for each in numbers), work(each.high for each in numbers))
        if [each.arg for each in node.keywords] not in ([], ["default"]) or (values is not None and node.keywords):
            raise unsupported(node)
        if node.keywords and not isinstance(node.args[0], ast.Name) and _calls(node.keywords[0].value):
            raise unsupported(node)  # Python works the default out between the source and its items
        default = self.value(node.keywords[0].value) if node.keywords else None
        seen, best = self.store(0), list[Value]()

        def visit(item: Value) -> None:
            item = self.snapshot(item)
            best[:] = best or [self.variable(item)]
            with self.under(f"if not {seen} or {self.compare('<' if which == 'min' else '>', item, best[0])}"):
                self.move(best[0], item)
                self.emit(f"{seen} = 1")

        if values is None:
            self.each(node.args[0], visit)
        for value in values or ():
            visit(value)
        with self.under(f"if not {seen}"):
            if node.keywords:
                self.move(best[0], default)
            else:
                self.emit(self.fault)
        return best[0]


def _calls(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Call) for each in ast.walk(node))


def match_up(function: Callable[..., Any], given: tuple[Value, ...], named: dict[str, Value]) -> dict[str, Value]:
    """The value of each parameter, in order."""
    signature = inspect.signature(function, follow_wrapped=False)
    try:
        found = signature.bind(*given, **named).arguments
    except TypeError as error:
        raise Untranslatable(f"has arguments that do not suit {function.__name__} ({error})") from None
    return {
        name: found[name] if name in found else constant(each.default) for name, each in signature.parameters.items()
    }
