"""Compiles calls of a plugin's functions. One that cannot be translated is reached through a host.

The host `function_N(order, value)` is sent the arguments cell by cell, told to work, and asked for each cell of the
result. It returns FAILED if the function raises or gives the wrong shape.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from hulldown.compiler.functions import Form, translate_hook
from hulldown.compiler.ir.code import Code, X, call, cell, x
from hulldown.compiler.layout import Layout
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.values import Values
from hulldown.kernel import memory
from hulldown.language.model import Term, Value
from hulldown.language.types import DIRECTION, NUMBER, PLACE, SHAPE, TRUTH, Type

BEGIN, SEND, WORK, FETCH = range(4)
FAILED = -(1 << 62)


def form_of(kind: Type, layout: Layout) -> Form:
    width = {PLACE: 2, SHAPE: 6}.get(kind.item or kind, 0)
    return Form(width, layout.room(NUMBER) + layout.features if kind.item else 0)


def cells_in(form: Form) -> int:
    return form.room * max(form.width, 1) + 1 if form.room else max(form.width, 1)


class PluginCalls(Values):
    @cached_property
    def _translated(self) -> dict[Value, bool]:
        return {}

    def compile_value(self, term: Term, env: Env) -> X:
        if term.data.noun != "function":
            return super().compile_value(term, env)

        def write(code: Code, env: Env) -> None:
            code.give(self._from_plugin(term.type, self._invoke(code, term, env), term))

        return self.helper("plugin", [term], env, write)

    def members_of_value(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        """What a function lists is kept in its order, repeats and all."""
        result, width = self._invoke(code, group, env), max(form_of(group.type, self.layout).width, 1)
        for index in code.count(0, cell(result)):
            yield code.let(self._from_plugin(group.type.member, result + index * width + 1, group))

    def _from_plugin(self, kind: Type, address: X, term: Term) -> X:
        if kind == PLACE:
            return self._place_at(Term("place_at", PLACE), cell(address), cell(address + 1))
        if kind == DIRECTION:
            count = self.layout.directions
            return self.typed(cell(address) % 360 * count // 360 + 1, kind)
        return cell(address).differs(0) if kind == TRUTH else self.checked(cell(address).within(FAILED, 1), term.origin)

    def _put(self, code: Code, kind: Type, value: X, address: X) -> None:
        if kind == SHAPE:
            code.do(self.shapes("describe_shape", address, value))
        elif kind == PLACE:
            value, term = code.let(value), Term("place")
            for offset, part in enumerate((self._x, self._y) if self.layout.table else (self._column, self._row)):
                code.assign(cell(address + offset), part(term, value))
        else:
            code.assign(cell(address), self._bearing(Term("bearing"), value) if kind == DIRECTION else value)

    def _argument(self, code: Code, argument: Term, form: Form, env: Env) -> tuple[X, X]:
        """Where it has been written, and in how many cells."""
        address, width = self.scratch(cells_in(form)), max(form.width, 1)
        if not form.room:
            self._put(code, argument.type, self.expression(argument, env), address)
            return address, x(width)
        count = code.variable(0)
        for member in self.members(code, argument, env):
            self.fault(code, count >= form.room, memory.GROUP_TOO_LARGE, argument.origin)
            self._put(code, argument.type.member, member, address + count * width + 1)
            code.assign(count, count + 1)
        code.assign(cell(address), count)
        return address, count * width + 1

    def _invoke(self, code: Code, term: Term, env: Env) -> X:
        """Returns where the result lies."""
        value: Value = term.data
        takes, gives = [form_of(p.type, self.layout) for p in value.parameters], form_of(value.type, self.layout)
        written = [self._argument(code, argument, form, env) for argument, form in zip(term.args, takes, strict=True)]
        name, site = f"function_{self.ruleset.values.index(value)}", self.site("fault", term.origin, value)
        result = self.scratch(cells_in(gives))
        if value not in self._translated:
            hook = self.hooks.get(value)
            done = hook is not None and translate_hook(self.program, f"{name}_", hook, takes, gives, memory.HOOK_FAILED)
            self._translated[value] = done
        if self._translated[value]:
            arguments = [at if form != Form() else cell(at) for (at, _), form in zip(written, takes, strict=True)]
            if gives == Form():
                code.assign(cell(result), call(f"{name}_", site, *arguments))
            else:
                code.do(call(f"{name}_", site, *arguments, result))
            return result
        self.program.hosts[name] = 2
        code.do(call(name, BEGIN, 0))
        for address, length in written:
            for index in code.count(0, length):
                code.do(call(name, SEND, cell(address + index)))
        length = code.let(call(name, WORK, 0))
        for _ in code.when(length.equals(FAILED)):
            code.do(call("fault", memory.HOOK_FAILED, site))
        for index in code.count(0, length):
            code.assign(cell(result + index), call(name, FETCH, index))
        return result
