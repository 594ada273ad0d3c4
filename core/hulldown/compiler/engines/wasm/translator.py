"""Translates a kernel program to a WebAssembly module: its functions, and their statements."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from hulldown.compiler.engines.wasm import encoding as op
from hulldown.compiler.engines.wasm.assembler import Assembler
from hulldown.compiler.engines.wasm.context import Activation, FunctionState, LoopLabels, ModuleState, Run
from hulldown.compiler.engines.wasm.encoding import unsigned
from hulldown.compiler.engines.wasm.expressions import (
    ZERO,
    address,
    jump,
    known,
    operate,
    push,
    region_of,
    scale,
    split,
    write_body,
)
from hulldown.compiler.engines.wasm.resuming import reached_from
from hulldown.compiler.engines.wasm.slices import assign_slice, bounds
from hulldown.compiler.engines.wasm.survey import (
    Cases,
    cases_from,
    chain_of_cases,
    is_state_machine,
    run_of_cases,
    survey_of,
)
from hulldown.compiler.ir.subset import SubsetError, literal

_MOST_TURNS = 8  # of a loop that is unrolled
_MOST_UNROLLED = 120  # nodes


def translate(module: ModuleState, entries: Iterable[str]) -> bytes:
    """It exports `entries`, and holds only what they call and do not inline."""
    exports = {name: module.index(name) for name in entries}
    functions = [_function(module, name) for name in module.called]  # which grows as calls are met
    return op.module(module.imports, functions, exports, module.layout.size, module.layout.data)


def _function(module: ModuleState, name: str) -> tuple[int, bytes]:
    """Its number of parameters, and its body."""
    parameters = module.parameters(name)
    variables = {parameter: index for index, parameter in enumerate(parameters)}
    out = Assembler(len(parameters))
    fn = FunctionState(module, out, write_block, Activation(_return, variables), [name])
    write_body(fn, name)
    return len(parameters), out.finish()


def _return(fn: FunctionState, result: ast.expr) -> None:
    push(fn, result)
    fn.out.emit(op.RETURN)


def write_block(
    fn: FunctionState, statements: list[ast.stmt], ends: Run | None = None, opens: LoopLabels | None = None
) -> None:
    """Write `statements`, which may be the last of a block in the run `ends`, or the whole of an endless loop."""
    at = 0
    while at < len(statements):
        node, used = statements[at], fn.out.used
        if type(node) is ast.If and (found := run_of_cases(statements, at)) and found[0] in fn.scope.variables:
            _run(fn, *found, opens if at == 0 else None)
            at += len(found[1])
        else:
            at += 1
            last = at == len(statements)
            _statement(fn, node, ends if last else None)
            if last:
                _shortcut(fn, node, ends)
            elif type(statements[at]) is ast.Continue:
                _shortcut(fn, node, fn.loops[-1].run)
        fn.out.used = used


def _shortcut(fn: FunctionState, node: ast.stmt, run: Run | None) -> None:
    """After `pc = K`, go straight to block K. A block that lies behind can be reached only through the table."""
    if run:
        match node:
            case ast.Assign([ast.Name(run.variable)], value) if (key := literal(value)) in run.ahead:
                fn.out.br(run.ahead[key or 0])


def _run(fn: FunctionState, variable: str, cases: Cases, loop: LoopLabels | None) -> None:
    out = fn.out
    local = fn.scope.variables[variable]
    fn.scope.given.clear()
    with out.block() as past, out.block(op.LOOP) as table:
        run = Run(variable, {key: out.open() for key, _ in reversed(cases)})
        out.switch(local, run.ahead, past)
        if loop:
            loop.run = run
        for key, body in cases:
            out.close()
            del run.ahead[key]
            write_block(fn, body, run)
            out.get(local)
            out.const(key, op.GT)
            out.br_if(table)
            out.br(past)
        if loop:
            loop.run = None


def _resume(fn: FunctionState, node: ast.While) -> bool:
    """Write a routine's loop of blocks, if it is known which comes first."""
    out = fn.out
    if not literal(node.test) or not (found := cases_from(node.body, 0)) or len(found[1]) < len(node.body):
        return False
    variable, entry = found[0], fn.scope.given.get(found[0])
    if entry is None or not (reached := reached_from(entry, *found)):
        return False
    cases, from_top = reached
    with out.block(op.LOOP) as top, fn.inside(LoopLabels(top, top, repeats=False)) as loop:
        loop.run = run = Run(variable, {key: out.open() for key, _ in reversed(cases)})
        for key in from_top[:-1]:
            out.get(fn.scope.variables[variable])
            out.const(key, op.EQ)
            out.br_if(run.ahead[key])
        out.br(run.ahead[from_top[-1]])
        for key, body in cases:
            out.close()
            del run.ahead[key]
            write_block(fn, body, run)
            out.br(top)
    return True


def _statement(fn: FunctionState, node: ast.stmt, ends: Run | None) -> None:
    out = fn.out
    match node:
        case ast.Assign():
            _assign(fn, node.targets[0], node.value)
        case ast.If():
            _if(fn, node, ends)
        case ast.Return(value):
            fn.scope.leave(fn, ZERO if value is None or getattr(value, "value", 0) is None else value)
        case ast.AugAssign(ast.Name(name), operator, value):
            out.get(fn.scope.variables[name])
            operate(fn, operator, value)
            out.set(fn.scope.changing(name))
        case ast.AugAssign(ast.Subscript() as target, operator, value):
            _update(fn, target, operator, value)
        case ast.Pass() | ast.Expr(ast.Constant()):
            pass
        case ast.Expr(value):
            push(fn, value)
            out.emit(op.DROP)
        case ast.Break():
            out.br(fn.loops[-1].done)
        case ast.Continue():
            out.br(fn.loops[-1].next)
        case ast.While() if _resume(fn, node):
            pass
        case ast.While(test, body):
            repeats = not is_state_machine(node)
            with out.block() as done, out.block(op.LOOP) as again, fn.inside(LoopLabels(again, done, repeats)) as loop:
                jump(fn, test, False, done)
                write_block(fn, body, opens=loop if literal(test) else None)
                out.br(again)
        case ast.For(ast.Name(name), over, body):
            _for(fn, name, over, body)
        case _:
            raise SubsetError(f"a statement of the kind {type(node).__name__} is outside the kernel subset")


def _assign(fn: FunctionState, target: ast.expr, value: ast.expr) -> None:
    out = fn.out
    if type(target) is ast.Name:
        push(fn, value)
        out.set(fn.scope.changing(target.id))
        return
    assert isinstance(target, ast.Subscript)
    if type(target.slice) is ast.Slice:
        assign_slice(fn, target, value)
        return
    push(fn, value)  # Python evaluates it before the index
    stored = out.keep()
    offset = address(fn, region_of(fn, target), target.slice)
    out.get(stored)
    out.emit(op.STORE + unsigned(offset))


def _update(fn: FunctionState, target: ast.Subscript, operator: ast.operator, value: ast.expr) -> None:
    out = fn.out
    region = region_of(fn, target)
    varying, addend = split(fn, target.slice)
    push(fn, varying or ZERO)
    index = out.keep()
    for _ in ("store", "load"):
        out.get(index)
        offset = unsigned(scale(fn, region, addend))
    out.emit(op.LOAD[3] + offset)
    operate(fn, operator, value)
    out.emit(op.STORE + offset)


def _if(fn: FunctionState, node: ast.If, ends: Run | None) -> None:
    out = fn.out
    given = fn.scope.given.get(node.test.id) if type(node.test) is ast.Name else None
    if (number := known(fn, node.test) if given is None else given) is not None:
        write_block(fn, node.body if number else node.orelse, ends)
    elif not node.orelse and isinstance(first := node.body[0], ast.Break | ast.Continue):
        loop = fn.loops[-1]
        jump(fn, node.test, True, loop.done if isinstance(first, ast.Break) else loop.next)
    elif (found := chain_of_cases(node)) and found[0] in fn.scope.variables:
        variable, cases, rest = found
        with out.block() as done:
            with out.block() as otherwise:
                out.switch(fn.scope.variables[variable], {key: out.open() for key, _ in reversed(cases)}, otherwise)
                for _, body in cases:
                    out.close()
                    write_block(fn, body, ends)
                    out.br(done)
            write_block(fn, rest, ends)
    else:
        with out.block() as done:
            rest = [node]
            while len(rest) == 1 and isinstance(link := rest[0], ast.If):  # not by recursion: chains can be long
                rest = link.orelse
                with out.block() as otherwise:
                    jump(fn, link.test, False, otherwise)
                    write_block(fn, link.body, ends)
                    if rest:
                        out.br(done)
            write_block(fn, rest, ends)


def _for(fn: FunctionState, variable: str, over: ast.expr, body: list[ast.stmt]) -> None:
    out = fn.out
    region, step = None, 1
    if isinstance(over, ast.Subscript):
        region = region_of(fn, over)
        lower, upper = bounds(fn, over)
    else:
        assert isinstance(over, ast.Call)
        lower, upper, *steps = over.args if len(over.args) > 1 else [ZERO, *over.args]
        step = (literal(steps[0]) or 1) if steps else 1
    first, last = known(fn, lower), known(fn, upper)
    if first is not None and last is not None and _unrolls(numbers := range(first, last, step), body):
        _unroll(fn, variable, numbers, over if region else None, body)
        return
    # The body may assign to the variable, so the count is kept apart from it.
    push(fn, lower)
    count = out.keep()
    push(fn, upper)
    stop = out.keep()
    with out.block() as done:
        out.br_when(count, op.GE if step > 0 else op.LE, stop, done)
        with out.block(op.LOOP) as again:
            out.get(count)
            if region:
                out.emit(op.LOAD[region.shift] + unsigned(scale(fn, region, 0)))
            out.set(fn.scope.changing(variable))
            with out.block() as onward, fn.inside(LoopLabels(onward, done)):
                write_block(fn, body)
            out.get(count)
            out.const(step, op.ADD)
            out.tee(count)
            out.get(stop)
            out.emit(op.LT if step > 0 else op.GT)
            out.br_if(again)


def _unrolls(numbers: range, body: list[ast.stmt]) -> bool:
    if numbers[_MOST_TURNS:]:
        return False
    found = survey_of(body)
    return len(numbers) <= 1 or len(numbers) * (found.size + _MOST_UNROLLED * len(found.calls) // 8) <= _MOST_UNROLLED


def _unroll(fn: FunctionState, variable: str, numbers: range, over: ast.expr | None, body: list[ast.stmt]) -> None:
    """Write the body once for each number, or for each of those cells of the array that the loop is `over`."""
    out, fixed = fn.out, variable not in survey_of(body).assigned
    with out.block() as done:
        for number in numbers:
            value = ast.Constant(number)
            push(fn, ast.Subscript(over.value, value) if isinstance(over, ast.Subscript) else value)
            out.set(fn.scope.changing(variable))
            with out.block() as onward, fn.inside(LoopLabels(onward, done, repeats=len(numbers) > 1)):
                if fixed and not over:
                    fn.scope.constants[variable] = number
                write_block(fn, body)
                fn.scope.constants.pop(variable, None)
