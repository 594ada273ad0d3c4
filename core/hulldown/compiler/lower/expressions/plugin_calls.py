"""Calls of a plugin's functions. One that cannot be translated is reached through a host.

The host `function_N(order, value)` is sent the arguments cell by cell, told to work, and asked for each cell of the
result. It returns FAILED if the function raises or gives the wrong shape.
"""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.functions import Packing, translate_hook
from hulldown.compiler.ir.code import Code, X, call, cell, x
from hulldown.compiler.layout import Layout
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env, remembered
from hulldown.compiler.lower.expressions.grid import column_of, row_of
from hulldown.compiler.lower.expressions.places import bearing, place_at
from hulldown.compiler.lower.expressions.tabletop import easting, northing
from hulldown.compiler.lower.terms import expression, members
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Term, Value
from hulldown.language.types import DIRECTION, NUMBER, PLACE, SHAPE, TRUTH, Type

BEGIN, SEND, WORK, FETCH = range(4)
FAILED = -(1 << 62)


def packings(function: Value, layout: Layout) -> tuple[list[Packing], Packing]:
    """How it takes its arguments, and gives its result."""
    return [_packing(parameter.type, layout) for parameter in function.parameters], _packing(function.type, layout)


def _packing(kind: Type, layout: Layout) -> Packing:
    width = {PLACE: 2, SHAPE: 6}.get(kind.item or kind, 0)
    return Packing(width, layout.room(NUMBER) + layout.features if kind.item else 0)


def _cells_in(packing: Packing) -> int:
    return packing.room * max(packing.width, 1) + 1 if packing.room else max(packing.width, 1)


def plugin_value(cx: Context, term: Term, env: Env) -> X:
    def write(code: Code, env: Env) -> None:
        code.give(_unpack(cx, term, term.type, _invoke(cx, code, term, env)))

    return cx.helper("plugin", [term], env, write)


@registry.lazy_members(ops.VALUE)
def plugin_members(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    """What a function lists is kept in its order, repeats and all. Any other named group has been `opened`."""
    result, width = _invoke(cx, code, group, env), max(_packing(group.type, cx.layout).width, 1)
    for index in code.count(0, cell(result)):
        yield code.let(_unpack(cx, group, group.type.member, result + index * width + 1))


def _unpack(cx: Context, term: Term, kind: Type, address: X) -> X:
    if kind == PLACE:
        return place_at(cx, term, cell(address), cell(address + 1))
    if kind == DIRECTION:
        return cx.typed(cell(address) % 360 * cx.layout.directions // 360 + 1, kind)
    return cell(address).differs(0) if kind == TRUTH else cx.checked(cell(address).within(FAILED, 1), term.origin)


def _pack(cx: Context, code: Code, term: Term, kind: Type, value: X, address: X) -> None:
    if kind == SHAPE:
        code.do(cx.kernel("shapes", "describe_shape", address, value))
    elif kind == PLACE:
        value = code.let(value)
        code.assign(cell(address), easting(value) if cx.layout.table else column_of(cx, term, value))
        code.assign(cell(address + 1), northing(value) if cx.layout.table else row_of(cx, term, value))
    else:
        code.assign(cell(address), bearing(cx, term, value) if kind == DIRECTION else value)


def _argument(cx: Context, code: Code, argument: Term, packing: Packing, env: Env) -> tuple[X, X]:
    """Where it has been written, and in how many cells."""
    address, width = cx.scratch(_cells_in(packing)), max(packing.width, 1)
    if not packing.room:
        _pack(cx, code, argument, argument.type, expression(cx, argument, env), address)
        return address, x(width)
    count = code.variable(0)
    for member in members(cx, code, argument, env):
        cx.fault(code, count >= packing.room, memory.GROUP_TOO_LARGE, argument.origin)
        _pack(cx, code, argument, argument.type.member, member, address + count * width + 1)
        code.assign(count, count + 1)
    code.assign(cell(address), count)
    return address, count * width + 1


@remembered
def _translated(cx: Context, function: Value, name: str) -> bool:
    hook, forms = cx.hooks.get(function), packings(function, cx.layout)
    return hook is not None and translate_hook(cx.program, name, hook, *forms, memory.HOOK_FAILED)


@registry.part(ops.HOST)
def _invoke(cx: Context, code: Code, term: Term, env: Env) -> X:
    """Returns where the result lies."""
    function: Value = term.data
    takes, gives = packings(function, cx.layout)
    written = [_argument(cx, code, argument, packing, env) for argument, packing in zip(term.args, takes, strict=True)]
    name, site = f"function_{cx.ruleset.values.index(function)}", cx.site("fault", term.origin, function)
    result = cx.scratch(_cells_in(gives))
    if _translated(cx, function, f"{name}_"):
        arguments = [at if any(packing) else cell(at) for (at, _), packing in zip(written, takes, strict=True)]
        if any(gives):
            code.do(call(f"{name}_", site, *arguments, result))
        else:
            code.assign(cell(result), call(f"{name}_", site, *arguments))
        return result
    cx.program.hosts[name] = 2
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
