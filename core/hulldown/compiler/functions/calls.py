"""Translates calls. A plain function is written out in place, so that tuples stay in locals."""

from __future__ import annotations

import ast
import inspect
import math

from hulldown.compiler.functions.expressions import item_at, several, truth, truth_of, whole
from hulldown.compiler.functions.loops import bind, collect, for_each
from hulldown.compiler.functions.statements import block
from hulldown.compiler.functions.translation import (
    Frame,
    Translation,
    evaluate,
    match_up,
    outer,
    translates,
    unsupported,
)
from hulldown.compiler.functions.values import (
    HIGHEST,
    Int,
    Listed,
    Tupled,
    Untranslatable,
    Value,
    flag,
    integer,
    number,
)


@translates(ast.Call)
def _call(tr: Translation, node: ast.Call) -> Value:
    out, memory = tr.out, tr.memory
    function = outer(tr, node.func)
    named = isinstance(function, type) and issubclass(function, tuple) and "_fields" in vars(function)
    if callable(function) and (named or inspect.isfunction(function)):
        given = several(tr, node.args)
        arguments = match_up(function, given, {each.arg or "": evaluate(tr, each.value) for each in node.keywords})
        return Tupled(tuple(arguments.values()), tuple(arguments)) if named else _inline(tr, function, arguments)
    if function is None and isinstance(node.func, ast.Attribute):
        return _method(tr, evaluate(tr, node.func.value), node.func.attr, node)
    if function is min or function is max:
        return _extreme(tr, "min" if function is min else "max", node)
    match node.args, node.keywords:
        case [], [] if function is list:
            return memory.new_list()
        case [source], [] if function is list:
            return collect(tr, source)
        case [source], [] if function is sorted:
            _sort(tr, made := collect(tr, source))
            return made
        case [source], [] if function is len:
            return memory.length(evaluate(tr, source))
        case [source], [] if function is int:
            return whole(tr, source)
        case [source], [] if function is bool:
            return flag(f"{truth(tr, source)} != 0")
        case [source], [] if function is abs:
            value = out.require(whole(tr, source), -HIGHEST)
            return Int(f"abs({value})", 0, max(-value.low, value.high))
        case [source], [] if function is math.isqrt:
            value = out.require(whole(tr, source), 0)
            return out.store(f"{out.routine('root')}({value})", 0, math.isqrt(value.high))
        case [left, right], [] if function is divmod:
            a, b = out.atom(whole(tr, left)), out.atom(whole(tr, right))
            return Tupled((out.arithmetic(ast.FloorDiv(), a, b), out.arithmetic(ast.Mod(), a, b)))
        case [source], [] if function is any or function is all:
            found, sign = out.store(0, 0, 1), "!=" if function is any else "=="
            for_each(tr, source, lambda item: out.emit(f"{found} = {truth_of(tr, item)} {sign} 0"), found)
            return found if function is any else flag(f"not {found}")
        case [source] | [source, ast.Constant() | ast.Name()], [] if function is sum:
            total = out.store(whole(tr, node.args[1]) if node.args[1:] else 0)
            for_each(tr, source, lambda item: memory.move(total, out.arithmetic(ast.Add(), total, integer(item))))
            return total
    raise unsupported(node)


def _inline(tr: Translation, function: object, arguments: dict[str, Value]) -> Value:
    frame = Frame(function)
    if any(other.function is function for other in tr.frames):
        raise Untranslatable(f"calls {frame.function.__name__} from within itself")
    tr.frames.append(frame)
    for name, value in arguments.items():
        # The caller's locals cannot change before this call is over.
        plain = isinstance(value, Int) and value.text.isidentifier()
        bind(tr, name, value if plain else tr.memory.snapshot(value))
    *body, last = frame.definition.body
    if not isinstance(last, ast.Return):
        body, last = [*body, last], ast.copy_location(ast.Return(None), last)
    if any(isinstance(node, ast.Return) for statement in body for node in ast.walk(statement)):
        frame.done = tr.out.store(0)
        with tr.out.under("while 1"):
            block(tr, [*body, last])
        result = frame.result[0] if frame.result else None
    else:
        block(tr, body)
        frame.line = last.lineno
        result = evaluate(tr, last.value) if last.value and frame.bound is not None else None
    tr.frames.pop()
    return result


def _method(tr: Translation, owner: Value, name: str, node: ast.Call) -> Value:
    memory = tr.memory
    if isinstance(owner, Tupled) and name == "_replace" and not node.args:
        changes = {each.arg: evaluate(tr, each.value) for each in node.keywords}
        if changes and set(changes) <= set(owner.names):
            return Tupled(tuple(map(changes.get, owner.names, owner.items)), owner.names)
    if isinstance(owner, Listed) and not node.keywords:
        match name, node.args:
            case "append", [item]:
                memory.append(owner, evaluate(tr, item))
                return None
            case "extend", [ast.Name() | ast.List() | ast.ListComp() | ast.Call() | ast.Subscript() as source]:
                memory.extend(owner, collect(tr, source))
                return None
            case "copy", []:
                return memory.copy(owner)
            case "sort", []:
                _sort(tr, owner)
                return None
            case "pop", []:
                last = item_at(tr, owner, number(-1))
                tr.out.emit(f"{memory.size(owner)} -= 1")
                return last
    raise unsupported(node)


def _sort(tr: Translation, listed: Listed) -> None:
    """By insertion, since a hook's lists are short."""
    out, memory = tr.out, tr.memory
    done = out.store(1)
    with out.loop(f"{done} < {memory.size(listed)}"):
        item, gap = memory.load(listed, done), out.store(done)
        with out.loop(gap):
            before = memory.load(listed, Int(f"({gap} - 1)"))
            out.emit(f"if {out.compare('<=', before, item)}: break")
            memory.put(listed, gap, before)
            out.emit(f"{gap} -= 1")
        memory.put(listed, gap, item)
        out.emit(f"{done} += 1")


def _extreme(tr: Translation, which: str, node: ast.Call) -> Value:
    out, memory = tr.out, tr.memory
    values = several(tr, node.args) if len(node.args) != 1 else None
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
    default = evaluate(tr, node.keywords[0].value) if node.keywords else None
    seen, best = out.store(0), list[Value]()

    def visit(item: Value) -> None:
        item = memory.snapshot(item)
        best[:] = best or [memory.variable(item)]
        with out.under(f"if not {seen} or {out.compare('<' if which == 'min' else '>', item, best[0])}"):
            memory.move(best[0], item)
            out.emit(f"{seen} = 1")

    if values is None:
        for_each(tr, node.args[0], visit)
    for value in values or ():
        visit(value)
    with out.under(f"if not {seen}"):
        if node.keywords:
            memory.move(best[0], default)
        else:
            out.emit(out.fault)
    return best[0]


def _calls(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Call) for each in ast.walk(node))
