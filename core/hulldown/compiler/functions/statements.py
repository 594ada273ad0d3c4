"""Translates statements, and the way in and out of the hook itself."""

from __future__ import annotations

import ast
import typing
from collections.abc import Sequence
from functools import partial
from itertools import count

from hulldown.compiler.functions.expressions import binary, item_at, truth, whole
from hulldown.compiler.functions.loops import assign, bind, cursor_over
from hulldown.compiler.functions.translation import Frame, LoopExits, Translation, evaluate, match_up, meet, unsupported
from hulldown.compiler.functions.values import (
    ROOM,
    Int,
    Listed,
    Packing,
    Tupled,
    Value,
    admit,
    alike,
    cells,
    rebuild,
    shape_of,
)


def write_hook(tr: Translation, function: object, takes: Sequence[Packing]) -> list[str]:
    """Write the body, and return the parameters."""
    out = tr.out
    tr.frames.append(frame := Frame(function))
    declared = [*frame.definition.args.posonlyargs, *frame.definition.args.args]
    hints = [frame.hint(each.annotation) for each in declared] + [None] * len(takes)
    parameters = [out.fresh() for _ in takes]
    arguments = tuple(map(partial(_receive, tr), parameters, takes, hints))
    for name, value in match_up(frame.function, arguments, {}).items():
        bind(tr, name, value)
    block(tr, frame.definition.body)
    if frame.bound is not None:
        out.emit(out.fault)
    return ["site", *parameters, "out"] if any(tr.gives) else ["site", *parameters]


def _receive(tr: Translation, parameter: str, form: Packing, hint: object) -> Value:
    out = tr.out
    if not any(form):
        return Int(parameter)
    shape = _shape(form)
    hinted = _item_shape(hint) if form.room else shape_of(hint)
    shape = hinted if alike(hinted, shape) else shape
    if not form.room:
        offsets = count()
        return rebuild(shape, lambda: out.store(f"S[{parameter} + {next(offsets)}]"))
    made = tr.memory.new_list()  # a copy, which the hook may change
    admit(made.family, shape)
    end = out.store(f"1 + {out.require(Int(f'S[{parameter}]'), 0, ROOM)} * {form.width or 1}")
    out.emit(f"{tr.memory.heap}[{made.address}:{made.address} + {end}] = S[{parameter}:{parameter} + {end}]")
    return made


def _hand_back(tr: Translation, value: Value) -> None:
    out = tr.out
    shape = _shape(tr.gives)
    if tr.gives.room and isinstance(value, Listed):
        fits = alike(value.family.root.item or shape, shape)
        if fits:
            admit(value.family, shape)
        length = out.require(tr.memory.length(value), 0, tr.gives.room if fits else 0)
        end = out.store(f"1 + {length} * {tr.gives.width or 1}")
        out.emit(f"S[out:out + {end}] = {tr.memory.heap}[{value.address}:{value.address} + {end}]")
    elif tr.gives.room or not alike(value, shape):
        out.emit(out.fault)
    elif isinstance(value, Tupled):
        for offset, cell in enumerate(cells(value)):
            out.emit(f"S[out + {offset}] = {cell}")
    else:
        out.emit(f"return {value}")
        return
    out.emit("return 0")


def block(tr: Translation, statements: list[ast.stmt]) -> None:
    for statement in statements:
        if tr.frame.bound is not None:
            tr.frame.line = statement.lineno
            _statement(tr, statement)


def _statement(tr: Translation, node: ast.stmt) -> None:
    out = tr.out
    frame = tr.frame
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
            pass
        case ast.Expr(source):
            evaluate(tr, source)
        case ast.Assign(targets, source):
            value = tr.memory.snapshot(evaluate(tr, source))
            for target in targets:
                assign(tr, target, value)
        case ast.AnnAssign(target, annotation, ast.expr() as source):
            value = tr.memory.snapshot(evaluate(tr, source))
            unknown = isinstance(value, Listed) and not value.family.root.item
            if unknown and isinstance(value, Listed) and (shape := _item_shape(frame.hint(annotation))):
                admit(value.family, shape)
            assign(tr, target, value)
        case ast.AugAssign():
            _augment(tr, node)
        case ast.If(test, body, orelse):
            before = frame.bound
            with out.under(f"if {truth(tr, test)}"):
                block(tr, body)
            after, frame.bound = frame.bound, before
            if orelse:
                with out.under("else"):
                    block(tr, orelse)
            frame.bound = meet(after, frame.bound)
        case ast.While() | ast.For():
            _repeat(tr, node)
        case ast.Break():
            frame.loops[-1].breaks.append(frame.bound or set())
            _leave(tr, "break")
        case ast.Continue():
            _leave(tr, "continue")
        case ast.Raise():
            _leave(tr, out.fault)
        case ast.Assert(test):
            out.fault_if(f"not {truth(tr, test)}")
        case ast.Return(result):
            _return(tr, evaluate(tr, result) if result else None)
        case _:
            raise unsupported(node)


def _leave(tr: Translation, line: str) -> None:
    tr.out.emit(line)
    tr.frame.bound = None


def _return(tr: Translation, value: Value) -> None:
    frame = tr.frame
    if frame.done is None:
        _hand_back(tr, value)
        frame.bound = None
        return
    frame.result = frame.result or [tr.memory.variable(value)]
    tr.memory.move(frame.result[0], value)
    for loop in frame.loops:
        loop.returns = True
    if frame.loops:
        tr.out.emit(f"{frame.done} = 1")
    _leave(tr, "break")


def _augment(tr: Translation, node: ast.AugAssign) -> None:
    memory = tr.memory
    match node.target:
        case ast.Name(name):
            old, change = tr.frame.local(name), evaluate(tr, node.value)
            if not isinstance(old, Listed):
                bind(tr, name, memory.snapshot(binary(tr, node.op, old, change)))
            elif isinstance(node.op, ast.Add) and isinstance(change, Listed):
                memory.extend(old, change)
            else:
                raise unsupported(node)
        case ast.Subscript(owner, index) if isinstance(listed := evaluate(tr, owner), Listed):
            at = tr.out.atom(whole(tr, index))
            new = binary(tr, node.op, item_at(tr, listed, at), evaluate(tr, node.value))
            memory.put(listed, memory.position(listed, at), new)
        case _:
            raise unsupported(node)


def _repeat(tr: Translation, node: ast.While | ast.For) -> None:
    out = tr.out
    frame = tr.frame
    before = frame.bound
    ended = out.store(0) if node.orelse else None
    cursor = cursor_over(tr, node.iter) if isinstance(node, ast.For) else None
    frame.loops.append(loop := LoopExits())
    with out.loop(cursor.more if cursor and not ended else 1):
        test = truth(tr, node.test) if isinstance(node, ast.While) else Int(cursor.more if cursor else "")
        if ended or not cursor:
            out.emit(f"if not ({test}): " + (f"{ended} = 1; break" if ended else "break"))
        if cursor and isinstance(node, ast.For):
            assign(tr, node.target, cursor.take())
        block(tr, node.body)
    frame.loops.pop()
    if loop.returns:
        out.emit(f"if {frame.done}: break")
    frame.bound = None if test.known else before
    if ended:
        with out.under(f"if {ended}"):
            block(tr, node.orelse)
    frame.bound = meet(frame.bound, *loop.breaks)


def _shape(form: Packing) -> Value:
    return Tupled((Int(""),) * form.width) if form.width else Int("")


def _item_shape(hint: object) -> Value:
    parts = typing.get_args(hint)
    return shape_of(parts[0]) if parts else None
