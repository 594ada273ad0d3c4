"""Translates expressions: as values, as branches and as addresses. Small functions are inlined on the way."""

from __future__ import annotations

import ast
from collections.abc import Callable

from hulldown.compiler.engines.wasm import encoding as op
from hulldown.compiler.engines.wasm.context import BIAS, Activation, FunctionState, Region
from hulldown.compiler.engines.wasm.encoding import unsigned
from hulldown.compiler.ir.subset import ARITHMETIC, SubsetError, literal

_ARITHMETIC: dict[type[ast.operator], bytes] = {
    ast.Add: op.ADD,
    ast.Sub: op.SUB,
    ast.Mult: op.MUL,
    ast.BitAnd: op.AND,
    ast.BitOr: op.OR,
    ast.BitXor: op.XOR,
    ast.LShift: op.SHL,
}
_COMPARISONS: dict[type[ast.cmpop], tuple[bytes, bytes]] = {  # when false, when true
    ast.Eq: (op.NE, op.EQ),
    ast.NotEq: (op.EQ, op.NE),
    ast.Lt: (op.GE, op.LT),
    ast.LtE: (op.GT, op.LE),
    ast.Gt: (op.LE, op.GT),
    ast.GtE: (op.LT, op.GE),
}

_SUMS = (ast.Add, ast.Sub)
_FOLDED = (*_SUMS, ast.Mult)

ZERO = ast.Constant(0)


def write_body(fn: FunctionState, name: str) -> None:
    """Write a function's statements. Its parameters are in scope already."""
    for variable in fn.module.inlining.survey(name).assigned:
        if variable not in fn.scope.variables:
            fn.scope.variables[variable] = fn.out.local()
    statements = fn.module.program.functions[name].body
    fn.write_block(fn, statements)
    if not isinstance(statements[-1], ast.Return):
        fn.scope.leave(fn, ZERO)


def known(fn: FunctionState, node: ast.expr) -> int | None:
    if type(node) is ast.Name:
        return fn.scope.constants.get(node.id)
    if type(node) is ast.Constant and type(node.value) is int:
        return node.value
    if type(node) is ast.Constant or type(node) is ast.UnaryOp:
        return literal(node)
    if type(node) is ast.Subscript and type(node.value) is ast.Name:
        table = fn.module.program.tables.get(node.value.id)
        if table is not None and (index := known(fn, node.slice)) is not None and 0 <= index < len(table):
            return int(table[index])
    if type(node) is ast.BinOp and type(node.op) in _FOLDED and (left := known(fn, node.left)) is not None:
        right = known(fn, node.right)
        if right is not None and abs(result := ARITHMETIC[type(node.op)](left, right)) < 1 << 63:
            return result
    return None


def push(fn: FunctionState, node: ast.expr) -> None:
    """Push `node`, as 64 bits."""
    out = fn.out
    if type(node) is ast.Name and node.id in fn.scope.variables:  # by far the commonest
        out.emit(op.GET + unsigned(fn.scope.variables[node.id]))
        return
    if (number := known(fn, node)) is not None:
        out.const(number)
    elif type(node) is ast.Subscript:
        region = region_of(fn, node)
        out.emit(op.LOAD[region.shift] + unsigned(address(fn, region, node.slice)))
    elif type(node) is ast.BinOp:
        push(fn, node.left)
        operate(fn, node.op, node.right)
    else:
        _push_other(fn, node)


def _push_other(fn: FunctionState, node: ast.expr) -> None:
    out = fn.out
    match node:
        case ast.Call(ast.Name(name), arguments):
            _call(fn, name, arguments)
        case ast.UnaryOp(ast.USub(), operand):
            out.const(0)
            push(fn, operand)
            out.emit(op.SUB)
        case ast.Compare(_, [_]) | ast.UnaryOp(ast.Not()):
            push_truth(fn, node, True)
            out.emit(op.EXTEND)
        case ast.Compare():
            _choose(fn, node, ast.Constant(1), ZERO)
        case ast.IfExp(test, body, orelse):
            _choose(fn, test, body, orelse)
        case ast.BoolOp(junction, operands):
            seen = out.local()
            with out.block(op.VALUE_BLOCK) as done:
                for operand in operands[:-1]:
                    push(fn, operand)
                    out.tee(seen)
                    out.get(seen)
                    out.const(0, op.EQ if isinstance(junction, ast.And) else op.NE)
                    out.br_if(done)
                    out.emit(op.DROP)
                push(fn, operands[-1])
        case ast.NamedExpr(ast.Name(name), operand):
            push(fn, operand)
            out.tee(fn.scope.changing(name))
        case _:
            raise SubsetError(f"{fn.active[-1]}: `{ast.unparse(node)}` is outside the kernel subset")


def operate(fn: FunctionState, operator: ast.operator, right: ast.expr) -> None:
    """Combine the top of the stack with `right`."""
    out = fn.out
    if code := _ARITHMETIC.get(type(operator)):
        push(fn, right)
        out.emit(code)
        return
    number = known(fn, right)
    if isinstance(operator, ast.RShift):
        # WebAssembly would take the count modulo 64.
        if number is None:
            push(fn, right)
            out.const(63)
            out.pick(op.LT)
        else:
            out.const(min(number, 63))
        out.emit(op.SHR)
    elif number is not None and number > 0:
        out.divide_by(number, isinstance(operator, ast.Mod))
    else:
        push(fn, right)
        out.divide(isinstance(operator, ast.Mod))


def _choose(fn: FunctionState, test: ast.expr, body: ast.expr, orelse: ast.expr) -> None:
    out = fn.out
    plain = ast.Name | ast.Constant
    if isinstance(body, plain) and isinstance(orelse, plain) and _is_one_test(test):
        push_truth(fn, test, True)  # first, since it may assign to either
        out.emit(op.EXTEND)
        passed = out.keep()
        push(fn, body)
        push(fn, orelse)
        out.get(passed)
        out.const(0, op.NE + op.SELECT)
        return
    with out.block(op.VALUE_BLOCK) as done:
        with out.block() as otherwise:
            jump(fn, test, False, otherwise)
            push(fn, body)
            out.br(done)
        push(fn, orelse)


def push_truth(fn: FunctionState, node: ast.expr, sense: bool) -> None:
    """Push, as 32 bits, whether the truth of `node` is `sense`."""
    match node:
        case ast.Compare(ast.Call(ast.Name("abs"), [number]), [ast.Gt()], [ast.Constant(int(most))]) if (
            0 <= most < 1 << 62
        ):
            push(fn, number)
            fn.out.const(most, op.ADD)
            fn.out.const(2 * most, op.GT_UNSIGNED if sense else op.LE_UNSIGNED)
        case ast.Compare() if len(node.ops) == 1:
            push(fn, node.left)
            push(fn, node.comparators[0])
            fn.out.emit(_COMPARISONS[type(node.ops[0])][sense])
        case ast.UnaryOp(ast.Not(), operand):
            push_truth(fn, operand, not sense)
        case _:
            push(fn, node)
            fn.out.const(0, op.NE if sense else op.EQ)


def jump(fn: FunctionState, node: ast.expr, sense: bool, label: int) -> None:
    """Branch to `label` if the truth of `node` is `sense`, and otherwise go on."""
    out = fn.out
    if (number := known(fn, node)) is not None:
        if bool(number) == sense:
            out.br(label)
        return
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            jump(fn, operand, not sense, label)
        case ast.BoolOp(junction, operands):
            decisive = isinstance(junction, ast.Or)
            with out.block() as past:
                for operand in operands[:-1]:
                    jump(fn, operand, decisive, label if decisive == sense else past)
                jump(fn, operands[-1], sense, label)
        case ast.Compare(left, [*firsts, last], [*middles, right]) if firsts:
            middle = out.local()
            with out.block() as past:
                push(fn, left)
                for comparison, operand in zip(firsts, middles, strict=True):
                    push(fn, operand)
                    out.tee(middle)
                    out.emit(_COMPARISONS[type(comparison)][False])
                    out.br_if(past if sense else label)
                    out.get(middle)
                push(fn, right)
                out.emit(_COMPARISONS[type(last)][sense])
                out.br_if(label)
        case ast.IfExp(test, body, orelse):
            with out.block() as past:
                with out.block() as otherwise:
                    jump(fn, test, False, otherwise)
                    jump(fn, body, sense, label)
                    out.br(past)
                jump(fn, orelse, sense, label)
        case ast.Call(ast.Name(name), arguments) if _inlines(fn, name):
            # Each `return` goes straight to where its answer leads.
            def leave(fn: FunctionState, result: ast.expr) -> None:
                jump(fn, result, sense, label)
                out.br(past)

            with out.block() as past:
                _inline(fn, name, arguments, leave)
        case _:
            push_truth(fn, node, sense)
            out.br_if(label)


def _call(fn: FunctionState, name: str, arguments: list[ast.expr]) -> None:
    out = fn.out
    if _inlines(fn, name):

        def leave(fn: FunctionState, result: ast.expr) -> None:
            push(fn, result)
            out.br(done)

        with out.block(op.VALUE_BLOCK) as done:
            _inline(fn, name, arguments, leave)
        return
    for argument in arguments:
        push(fn, argument)
    if name in ("min", "max"):
        out.pick(op.LT if name == "min" else op.GT)
    elif name == "abs":
        number = out.local()
        out.tee(number)
        out.const(0)
        out.get(number)
        out.emit(op.SUB)
        out.pick(op.GT)
    else:
        out.emit(op.CALL + unsigned(fn.module.index(name)))
        if name == "fault":
            out.emit(op.UNREACHABLE)


def _inlines(fn: FunctionState, name: str) -> bool:
    return fn.module.inlining.pays(name, fn.active, fn.looping > 0, fn.growth)


def _inline(
    fn: FunctionState, name: str, arguments: list[ast.expr], leave: Callable[[FunctionState, ast.expr], None]
) -> None:
    out = fn.out
    survey = fn.module.inlining.survey(name)
    fn.growth += survey.size
    outer, inner, used = fn.scope, Activation(leave), out.used
    for parameter, argument in zip(fn.module.parameters(name), arguments, strict=True):
        number = known(fn, argument)
        if number is not None and parameter not in survey.assigned:
            inner.constants[parameter] = number
        else:
            if number is not None:
                inner.given[parameter] = number
            push(fn, argument)
            inner.variables[parameter] = out.keep()
    looping = fn.looping
    fn.scope, fn.looping = inner, 0
    fn.active.append(name)
    write_body(fn, name)
    fn.active.pop()
    fn.scope, fn.looping, out.used = outer, looping, used


def region_of(fn: FunctionState, node: ast.Subscript) -> Region:
    assert isinstance(node.value, ast.Name)
    return fn.module.layout.regions[node.value.id]


def split(fn: FunctionState, node: ast.expr) -> tuple[ast.expr | None, int]:
    """`node` as a sum: the part that varies, if any, and a constant."""
    if (number := known(fn, node)) is not None:
        return None, number
    if type(node) is not ast.BinOp or not isinstance(node.op, _SUMS):
        return node, 0
    (left, first), (right, second) = split(fn, node.left), split(fn, node.right)
    adding = isinstance(node.op, ast.Add)
    if right is None:
        varying = left
    elif left is None and adding:
        varying = right
    elif left is node.left and right is node.right:
        varying = node
    else:
        varying = ast.BinOp(left or ZERO, node.op, right)
    return varying, first + second if adding else first - second


def address(fn: FunctionState, region: Region, index: ast.expr) -> int:
    """Push the 32-bit address of a cell, less the offset that is returned."""
    varying, addend = split(fn, index)
    if varying is None:
        fn.out.const32(0)
        return (region.base + (addend << region.shift)) % (1 << 32)
    push(fn, varying)
    return scale(fn, region, addend)


def scale(fn: FunctionState, region: Region, addend: int) -> int:
    """As `address`, for the index that is the top of the stack plus `addend`."""
    moved = addend if abs(addend) > BIAS else BIAS if addend > 0 else 0
    fn.out.emit(op.scaling(region.shift, moved))
    return region.base + (addend - moved << region.shift)


def _is_one_test(node: ast.expr) -> bool:
    return not isinstance(node, ast.BoolOp | ast.Call) and not (isinstance(node, ast.Compare) and len(node.ops) > 1)
