"""Translates statements. Every function that a hook calls is written out in place, so tuples stay in locals."""

from __future__ import annotations

import ast
import typing
from collections.abc import Sequence
from itertools import count

from hulldown.compiler.functions.calls import Calls, match_up
from hulldown.compiler.functions.expressions import unsupported
from hulldown.compiler.functions.frames import Frame, Loop, meet
from hulldown.compiler.functions.values import (
    ROOM,
    Int,
    Listed,
    Packing,
    Row,
    Untranslatable,
    Value,
    admit,
    alike,
    cells,
    rebuild,
    shape_of,
)


class Translator(Calls):
    gives = Packing()

    def hook(self, function: object, takes: Sequence[Packing], gives: Packing) -> list[str]:
        """Write the body, and return the parameters."""
        self.gives = gives
        self.frames.append(frame := Frame(function))
        declared = [*frame.definition.args.posonlyargs, *frame.definition.args.args]
        hints = [frame.hint(each.annotation) for each in declared] + [None] * len(takes)
        parameters = [self.fresh() for _ in takes]
        arguments = tuple(map(self._receive, parameters, takes, hints))
        for name, value in match_up(frame.function, arguments, {}).items():
            self.bind(name, value)
        self.block(frame.definition.body)
        if frame.bound is not None:
            self.emit(self.fault)
        return ["site", *parameters] + ["out"] * any(gives)

    def _receive(self, parameter: str, form: Packing, hint: object) -> Value:
        if not any(form):
            return Int(parameter)
        shape = _shape(form)
        hinted = _item_shape(hint) if form.room else shape_of(hint)
        shape = hinted if alike(hinted, shape) else shape
        if not form.room:
            offsets = count()
            return rebuild(shape, lambda: self.store(f"S[{parameter} + {next(offsets)}]"))
        made = self.new_list()  # a copy, which the hook may change
        admit(made.family, shape)
        end = self.store(f"1 + {self.require(Int(f'S[{parameter}]'), 0, ROOM)} * {form.width or 1}")
        self.emit(f"{self.heap}[{made.address}:{made.address} + {end}] = S[{parameter}:{parameter} + {end}]")
        return made

    def _hand_back(self, value: Value) -> None:
        shape = _shape(self.gives)
        if self.gives.room and isinstance(value, Listed):
            fits = alike(value.family.root.item or shape, shape)
            if fits:
                admit(value.family, shape)
            length = self.require(self.length(value), 0, self.gives.room if fits else 0)
            end = self.store(f"1 + {length} * {self.gives.width or 1}")
            self.emit(f"S[out:out + {end}] = {self.heap}[{value.address}:{value.address} + {end}]")
        elif self.gives.room or not alike(value, shape):
            self.emit(self.fault)
        elif isinstance(value, Row):
            for offset, cell in enumerate(cells(value)):
                self.emit(f"S[out + {offset}] = {cell}")
        else:
            self.emit(f"return {value}")
            return
        self.emit("return 0")

    def inline(self, function: object, arguments: dict[str, Value]) -> Value:
        frame = Frame(function)
        if any(other.function is function for other in self.frames):
            raise Untranslatable(f"calls {frame.function.__name__} from within itself")
        self.frames.append(frame)
        for name, value in arguments.items():
            # The caller's locals cannot change before this call is over.
            plain = isinstance(value, Int) and value.text.isidentifier()
            self.bind(name, value if plain else self.snapshot(value))
        *body, last = frame.definition.body
        if not isinstance(last, ast.Return):
            body, last = [*body, last], ast.copy_location(ast.Return(None), last)
        if any(isinstance(node, ast.Return) for statement in body for node in ast.walk(statement)):
            frame.done = self.store(0)
            with self.under("while 1"):
                self.block([*body, last])
            result = frame.result[0] if frame.result else None
        else:
            self.block(body)
            frame.line = last.lineno
            result = self.value(last.value) if last.value and frame.bound is not None else None
        self.frames.pop()
        return result

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if self.frame.bound is not None:
                self.frame.line = statement.lineno
                self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        frame = self.frame
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Expr(source):
                self.value(source)
            case ast.Assign(targets, source):
                value = self.snapshot(self.value(source))
                for target in targets:
                    self.assign(target, value)
            case ast.AnnAssign(target, annotation, ast.expr() as source):
                value = self.snapshot(self.value(source))
                unknown = isinstance(value, Listed) and not value.family.root.item
                if unknown and isinstance(value, Listed) and (shape := _item_shape(frame.hint(annotation))):
                    admit(value.family, shape)
                self.assign(target, value)
            case ast.AugAssign():
                self._augment(node)
            case ast.If(test, body, orelse):
                before = frame.bound
                with self.under(f"if {self.truth(test)}"):
                    self.block(body)
                after, frame.bound = frame.bound, before
                if orelse:
                    with self.under("else"):
                        self.block(orelse)
                frame.bound = meet(after, frame.bound)
            case ast.While() | ast.For():
                self._repeat(node)
            case ast.Break():
                frame.loops[-1].breaks.append(frame.bound or set())
                self._leave("break")
            case ast.Continue():
                self._leave("continue")
            case ast.Raise():
                self._leave(self.fault)
            case ast.Assert(test):
                self.fault_if(f"not {self.truth(test)}")
            case ast.Return(result):
                self._return(self.value(result) if result else None)
            case _:
                raise unsupported(node)

    def _leave(self, line: str) -> None:
        self.emit(line)
        self.frame.bound = None

    def _return(self, value: Value) -> None:
        frame = self.frame
        if frame.done is None:
            self._hand_back(value)
            frame.bound = None
            return
        frame.result = frame.result or [self.variable(value)]
        self.move(frame.result[0], value)
        for loop in frame.loops:
            loop.returns = True
        if frame.loops:
            self.emit(f"{frame.done} = 1")
        self._leave("break")

    def _augment(self, node: ast.AugAssign) -> None:
        match node.target:
            case ast.Name(name):
                old, change = self.frame.local(name), self.value(node.value)
                if not isinstance(old, Listed):
                    self.bind(name, self.snapshot(self.binary(node.op, old, change)))
                elif isinstance(node.op, ast.Add) and isinstance(change, Listed):
                    self.extend(old, change)
                else:
                    raise unsupported(node)
            case ast.Subscript(owner, index) if isinstance(listed := self.value(owner), Listed):
                at = self.atom(self.whole(index))
                new = self.binary(node.op, self.item(listed, at), self.value(node.value))
                self.put(listed, self.position(listed, at), new)
            case _:
                raise unsupported(node)

    def _repeat(self, node: ast.While | ast.For) -> None:
        frame = self.frame
        before = frame.bound
        ended = self.store(0) if node.orelse else None
        cursor = self.cursor(node.iter) if isinstance(node, ast.For) else None
        frame.loops.append(loop := Loop())
        with self.loop(cursor.more if cursor and not ended else 1):
            test = self.truth(node.test) if isinstance(node, ast.While) else Int(cursor.more if cursor else "")
            if ended or not cursor:
                self.emit(f"if not ({test}): " + (f"{ended} = 1; break" if ended else "break"))
            if cursor and isinstance(node, ast.For):
                self.assign(node.target, cursor.take())
            self.block(node.body)
        frame.loops.pop()
        if loop.returns:
            self.emit(f"if {frame.done}: break")
        frame.bound = None if test.known else before
        if ended:
            with self.under(f"if {ended}"):
                self.block(node.orelse)
        frame.bound = meet(frame.bound, *loop.breaks)


def _shape(form: Packing) -> Value:
    return Row((Int(""),) * form.width) if form.width else Int("")


def _item_shape(hint: object) -> Value:
    parts = typing.get_args(hint)
    return shape_of(parts[0]) if parts else None
