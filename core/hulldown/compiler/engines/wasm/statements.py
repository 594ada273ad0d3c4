"""Translates statements."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hulldown.compiler.engines.wasm import encoding as op
from hulldown.compiler.engines.wasm.encoding import unsigned
from hulldown.compiler.engines.wasm.expressions import ZERO, Expressions
from hulldown.compiler.engines.wasm.slices import assign_slice, bounds
from hulldown.compiler.engines.wasm.survey import Cases, chain_of_cases, run_of_cases
from hulldown.compiler.ir.subset import SubsetError, literal

if TYPE_CHECKING:
    from hulldown.compiler.engines.wasm.translator import Translator


@dataclass
class _Run:
    """A run of `if pc == K` blocks, while one of them is being written."""

    variable: str
    ahead: dict[int, int]  # the labels of the blocks that are still to come


@dataclass
class _Loop:
    next: int
    done: int
    run: _Run | None = None  # the run to which `continue` leads with nothing in between


class Statements(Expressions):
    def __init__(self, translator: Translator, name: str) -> None:
        super().__init__(translator, name)
        self._loops: list[_Loop] = []

    def block(self, statements: list[ast.stmt], ends: _Run | None = None, opens: _Loop | None = None) -> None:
        """Write `statements`, which may be the last of a block in the run `ends`, or the whole of an endless loop."""
        at = 0
        while at < len(statements):
            node, used = statements[at], self.used
            if type(node) is ast.If and (found := run_of_cases(statements, at)) and found[0] in self.scope.variables:
                self._run(*found, opens if at == 0 else None)
                at += len(found[1])
            else:
                at += 1
                last = at == len(statements)
                self._statement(node, ends if last else None)
                if last:
                    self._shortcut(node, ends)
                elif type(statements[at]) is ast.Continue:
                    self._shortcut(node, self._loops[-1].run)
            self.used = used

    def _shortcut(self, node: ast.stmt, run: _Run | None) -> None:
        """After `pc = K`, go straight to block K. A block that lies behind can be reached only through the table."""
        if run:
            match node:
                case ast.Assign([ast.Name(run.variable)], value) if (key := literal(value)) in run.ahead:
                    self.br(run.ahead[key or 0])

    def _run(self, variable: str, cases: Cases, loop: _Loop | None) -> None:
        local = self.scope.variables[variable]
        past, table = self.open(), self.open(op.LOOP)
        run = _Run(variable, {key: self.open() for key, _ in reversed(cases)})
        self.switch(local, run.ahead, past)
        if loop:
            loop.run = run
            self.looping -= 1  # a state machine is mostly straight code, and no reason to inline more
        for key, body in cases:
            self.close()
            del run.ahead[key]
            self.block(body, run)
            self.get(local)
            self.const(key, op.GT)
            self.br_if(table)
            self.br(past)
        if loop:
            loop.run = None
            self.looping += 1
        self.close()
        self.close()

    def _statement(self, node: ast.stmt, ends: _Run | None) -> None:
        match node:
            case ast.Assign([ast.Name(name)], value):
                self.value(value)
                self.set(self.scope.variables[name])
            case ast.If():
                self._if(node, ends)
            case ast.Assign([ast.Subscript(_, ast.Slice()) as target], value):
                assign_slice(self, target, value)
            case ast.Assign([ast.Subscript(_, index) as target], value):
                self.value(value)  # Python evaluates it before the index
                stored = self.keep()
                offset = self.address(self.region(target), index)
                self.get(stored)
                self.emit(op.STORE + unsigned(offset))
            case ast.Return(value):
                self.scope.leave(ZERO if value is None or getattr(value, "value", 0) is None else value)
            case ast.AugAssign(ast.Name(name), operator, value):
                self.get(self.scope.variables[name])
                self.operate(operator, value)
                self.set(self.scope.variables[name])
            case ast.AugAssign(ast.Subscript() as target, operator, value):
                self._update(target, operator, value)
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.value(value)
                self.emit(op.DROP)
            case ast.Break():
                self.br(self._loops[-1].done)
            case ast.Continue():
                self.br(self._loops[-1].next)
            case ast.While(test, body):
                done = self.open()
                loop = _Loop(self.open(op.LOOP), done)
                self.looping += 1
                self.jump(test, False, done)
                self._loops.append(loop)
                self.block(body, opens=loop if literal(test) else None)
                self._loops.pop()
                self.looping -= 1
                self.br(loop.next)
                self.close()
                self.close()
            case ast.For(ast.Name(name), over, body):
                self._for(self.scope.variables[name], over, body)
            case _:
                raise SubsetError(f"a statement of the kind {type(node).__name__} is outside the kernel subset")

    def _update(self, target: ast.Subscript, operator: ast.operator, value: ast.expr) -> None:
        region = self.region(target)
        varying, addend = self.split(target.slice)
        self.value(varying or ZERO)
        index = self.keep()
        for _ in ("store", "load"):
            self.get(index)
            offset = unsigned(self.scale(region, addend))
        self.emit(op.LOAD[3] + offset)
        self.operate(operator, value)
        self.emit(op.STORE + offset)

    def _if(self, node: ast.If, ends: _Run | None) -> None:
        if (number := self.known(node.test)) is not None:
            self.block(node.body if number else node.orelse, ends)
        elif not node.orelse and isinstance(first := node.body[0], ast.Break | ast.Continue):
            loop = self._loops[-1]
            self.jump(node.test, True, loop.done if isinstance(first, ast.Break) else loop.next)
        elif (found := chain_of_cases(node)) and found[0] in self.scope.variables:
            variable, cases, rest = found
            done, otherwise = self.open(), self.open()
            self.switch(self.scope.variables[variable], {key: self.open() for key, _ in reversed(cases)}, otherwise)
            for _, body in cases:
                self.close()
                self.block(body, ends)
                self.br(done)
            self.close()
            self.block(rest, ends)
            self.close()
        else:
            done = self.open()
            rest = [node]
            while len(rest) == 1 and isinstance(link := rest[0], ast.If):  # not by recursion: chains can be long
                rest = link.orelse
                otherwise = self.open()
                self.jump(link.test, False, otherwise)
                self.block(link.body, ends)
                if rest:
                    self.br(done)
                self.close()
            self.block(rest, ends)
            self.close()

    def _for(self, variable: int, over: ast.expr, body: list[ast.stmt]) -> None:
        region, step = None, 1
        if isinstance(over, ast.Subscript):
            region = self.region(over)
            lower, upper = bounds(self, over)
        else:
            assert isinstance(over, ast.Call)
            lower, upper, *steps = over.args if len(over.args) > 1 else [ZERO, *over.args]
            step = (literal(steps[0]) or 1) if steps else 1
        # The body may assign to the variable, so the count is kept apart from it.
        self.value(lower)
        count = self.keep()
        self.value(upper)
        stop = self.keep()
        done = self.open()
        self.get(count, stop)
        self.emit(op.GE if step > 0 else op.LE)
        self.br_if(done)
        again = self.open(op.LOOP)
        self.get(count)
        if region:
            offset = self.scale(region, 0)
            self.emit(op.LOAD[region.shift] + unsigned(offset))
        self.set(variable)
        self._loops.append(_Loop(self.open(), done))
        self.looping += 1
        self.block(body)
        self.looping -= 1
        self._loops.pop()
        self.close()
        self.get(count)
        self.const(step, op.ADD)
        self.tee(count)
        self.get(stop)
        self.emit(op.LT if step > 0 else op.GT)
        self.br_if(again)
        self.close()
        self.close()
