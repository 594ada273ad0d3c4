"""Named values, with their modifiers in the one order: base, set, add and subtract, multiply, limit."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, Signature, X, greatest, least, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env, remembered
from hulldown.compiler.lower.expressions.arithmetic import divisor
from hulldown.compiler.lower.expressions.plugin_calls import plugin_value
from hulldown.compiler.lower.state import all_figures, mark_fired
from hulldown.compiler.lower.terms import COMPARISONS, bound, expression, is_named, live, members, opened, operands
from hulldown.kernel.memory import OVERFLOW
from hulldown.language import ops
from hulldown.language.dice import MOST_BONUS, SPAN
from hulldown.language.meanings import COST
from hulldown.language.model import Clause, Origin, Procedure, Term, Value
from hulldown.language.types import DICE, NUMBER, PLACE, SHAPE, TRUTH, UNIT, Type

_MODIFIERS = ("set", "add", "subtract", "multiply", "multiply_up", "floor", "ceiling")
_SMALL = 24  # terms in a value that is written out where it is used
_SMALL_IN_ALL = 400


@registry.lazy_value(ops.VALUE)
def named_value(cx: Context, term: Term, env: Env) -> X:
    value: Value = term.data
    if not is_named(term):
        return plugin_value(cx, term, env)
    if value.type == SHAPE:  # written out at each use, so that each has a record of its own
        return expression(cx, *opened(cx, term, env))
    arguments = operands(cx, term, env)
    if _inlined(cx, value) and all(argument.cost <= 6 for argument in arguments):
        result = expression(cx, value.base, dict(zip(value.parameters, arguments, strict=True)))
    else:
        result = function_for(cx, value)(*arguments)
    telling = cx.traced and value.type == NUMBER and value in bearing_on_dice(cx)
    if telling and (result.known is None or term in _target_numbers(cx)):
        owner = [(value.parameters[0].type, arguments[0])] if len(arguments) == 1 else []
        noted = cx.note("figure", term.origin, value, (NUMBER, result), *owner)
        return X(noted.node, result.cost, result.low, result.high)
    return result


@remembered
def _inlined(cx: Context, value: Value) -> bool:
    if _costs_figures(cx, value):
        return False
    terms = list(value.base.walk())
    small = len(terms) <= _SMALL or value.base.op is ops.BY_CARD or all(term.op is ops.CONST for term in terms[2:])
    return small and cx.effects.size(value) <= _SMALL_IN_ALL and not live(cx, value.clauses)


def _costs_figures(cx: Context, value: Value) -> bool:
    return cx.layout.squads and value.noun == "stat" and COST.fits(value)


@remembered
def function_for(cx: Context, value: Value) -> Signature:
    """A squad costs its own price and those of all its figures."""
    own = _own_function(cx, value)
    if not _costs_figures(cx, value):
        return own
    code = Code(cx.name("value"))
    unit = cx.typed(code.parameter(), UNIT)
    total = code.variable(own(unit))
    for figure in all_figures(cx, code, unit):
        for _ in code.when(figure.differs(unit)):
            code.assign(total, cx.checked(total + own(figure), Origin(value.name, value.at)))
    code.give(total)
    return cx.add(code)


def _own_function(cx: Context, value: Value) -> Signature:
    code = Code(cx.name("value"))
    env: Env = {parameter: cx.typed(code.parameter(), parameter.type) for parameter in value.parameters}
    result = modified(cx, code, expression(cx, value.base, env), value, value.type, env)
    for clause in live(cx, value.clauses):
        if clause.verb == "forbid":
            code.give_if(~code.let(result), 0)
            result = expression(cx, clause.body, env)
    code.give(result)
    return cx.add(code)


@remembered
def bearing_on_dice(cx: Context) -> set[Value]:
    """The values that are read beside a roll, and so belong in an account of the odds."""
    roots = []
    for procedure in cx.ruleset.procedures:
        parts = [procedure.body, *(clause.body for clause in procedure.clauses if clause.verb != "forbid")]
        if procedure.noun == "roll":
            roots += procedure.terms()
        roots += [part for part in parts if any(term.op is ops.ROLL for term in part.walk())]
    return {item for root in roots for item in cx.effects.reads(root) if isinstance(item, Value)}


@remembered
def _target_numbers(cx: Context) -> set[Term]:
    """The uses of values that a roll is compared with. These are worth telling even if they never vary."""
    results = {result for procedure in cx.ruleset.procedures for result in procedure.results}
    tests = (term for term in cx.effects.all_terms() if term.op in COMPARISONS)
    rolled = (test for test in tests if any(part.op is ops.VAR and part.data in results for part in test.args))
    needs = (term for term in cx.effects.all_terms() if term.op in ops.COUNTING)
    return {part for test in (*rolled, *needs) for part in test.args if part.op is ops.VALUE}


# Modifiers


def modified(cx: Context, code: Code, base: X, host: Value | Procedure, kind: Type, env: Env) -> X:
    """`base`, after the modifiers that hang on a value or a roll."""
    clauses = [clause for clause in live(cx, host.clauses) if clause.verb in _MODIFIERS]
    if not clauses:
        return base
    total = code.variable(base).within(base.low, base.high)
    tells_of_rounding = cx.traced and kind == NUMBER

    def rounded(clause: Clause, top: X, bottom: X, result: X) -> None:
        for _ in code.when((result * bottom).differs(top)):
            figures = ((NUMBER, figure) for figure in (top, bottom, result))
            cx.report(code, "rounding", clause.origin, (host, clause), *figures)

    def applied(*verbs: str) -> Iterator[tuple[Clause, list[X]]]:
        for clause in (clause for clause in clauses if clause.verb in verbs):
            for inner in _applying(cx, code, clause, env):
                parts = _amounts(clause)
                amounts = [code.let(expression(cx, part, inner)) for part in parts]
                causes = [(step.binds.type, inner[step.binds]) for step in clause.context if step.binds]
                cx.report(code, "modifier", clause.origin, (host, clause), (parts[0].type, amounts[0]), *causes)
                if tells_of_rounding and clause.body.op in (ops.DIVIDE, ops.DIVIDE_UP):
                    top, bottom = operands(cx, clause.body, inner)
                    rounded(clause, top, bottom, amounts[0])
                yield clause, amounts

    def change(clause: Clause, value: X, repeats: bool = False) -> X:
        if kind != PLACE:  # a point is packed into more bits than a number may have
            value = cx.checked(value.within(-(1 << 62), 1 << 62) if repeats else value, clause.origin)
        code.assign(total, value)
        return total.within(min(total.low, value.low), max(total.high, value.high))

    for clause, (amount,) in applied("set"):
        total = change(clause, amount)
    for clause, (amount,) in applied("add", "subtract"):
        repeats = any(step.binds for step in clause.context)
        if kind == DICE:  # whose bonus must not spill into their count
            bonus = code.let((total + SPAN // 2) % SPAN - SPAN // 2 + (amount if clause.verb == "add" else -amount))
            cx.fault(code, greatest(bonus, -bonus) > MOST_BONUS, OVERFLOW, clause.origin)
        total = change(clause, total + amount if clause.verb == "add" else total - amount, repeats)
    if multipliers := [clause for clause in clauses if clause.verb in ("multiply", "multiply_up")]:
        top, bottom, upward = code.variable(1), code.variable(1), code.variable(0)
        for clause, (over, under) in applied("multiply", "multiply_up"):
            code.assign(top, cx.checked(top * over, clause.origin))
            code.assign(bottom, cx.checked(bottom * under, clause.origin))
            code.assign(upward, upward | int(clause.verb == "multiply_up"))
        sign, last = code.let(x(1) - upward * 2).within(-1, 1), multipliers[-1]
        exact = code.variable(total * top) if tells_of_rounding else None
        total = change(last, total * top * sign // divisor(cx, bottom, last.origin) * sign)
        if exact is not None:
            rounded(last, exact, bottom, total)
    for clause, (amount,) in applied("floor", "ceiling"):
        total = change(clause, (greatest if clause.verb == "floor" else least)(total, amount))
    return total.within(0, 1) if kind == TRUTH else total


@registry.part(ops.RATIO)
def _amounts(clause: Clause) -> tuple[Term, ...]:
    return clause.body.args if clause.body.op is ops.RATIO else (clause.body,)


@registry.part(ops.EACH_OF)
def _applying(cx: Context, code: Code, clause: Clause, env: Env, depth: int = 0) -> Iterator[Env]:
    """Yields inside a clause's conditions and loops."""
    if depth == len(clause.context):
        mark_fired(code, clause.rule)
        yield env
    elif (step := clause.context[depth]).op is ops.EACH_OF:
        for member in members(cx, code, step.args[0], env):
            yield from _applying(cx, code, clause, bound(step, env, member), depth + 1)
    else:
        for _ in code.when(expression(cx, step, env)):
            yield from _applying(cx, code, clause, env, depth + 1)
