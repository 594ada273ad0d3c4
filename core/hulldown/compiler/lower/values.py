"""Compiles named values, with their modifiers in the one order: base, set, add and subtract, multiply, limit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from hulldown.compiler.ir.code import Code, Signature, X, greatest, least, x
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.groups import bound
from hulldown.compiler.lower.ordering import Ordering
from hulldown.language.model import YES, Clause, Term, Value, Variable, joined, negation, without
from hulldown.language.types import AMOUNTS, NUMBER, SHAPE, TRUTH, Type

MODIFIERS = ("set", "add", "subtract", "multiply", "multiply_up", "floor", "ceiling")
_SMALL_IN_ALL = 400
_COMPARISONS = ("at_least", "at_most", "more_than", "less_than", "equal")
_SMALL = 24  # terms in a value that is written out where it is used


class Values(Ordering):
    @cached_property
    def _compiled(self) -> dict[Value, Signature]:
        return {}

    @cached_property
    def bearing_on_dice(self) -> set[Value]:
        """The values that are read beside a roll, and so belong in an account of the odds."""
        roots = []
        for procedure in self.ruleset.procedures:
            parts = [procedure.body, *(clause.body for clause in procedure.clauses if clause.verb != "forbid")]
            if procedure.noun == "roll":
                roots += procedure.terms()
            roots += [part for part in parts if any(term.op == "roll" for term in part.walk())]
        return {item for root in roots for item in self.effects.reads(root) if isinstance(item, Value)}

    @cached_property
    def _target_numbers(self) -> set[int]:
        """The uses of values that a roll is compared with. These are worth telling even if they never vary."""
        results = {result for procedure in self.ruleset.procedures for result in procedure.results}
        tests = (term for term in self.effects.all_terms() if term.op in _COMPARISONS)
        rolled = (test for test in tests if any(part.op == "var" and part.data in results for part in test.args))
        return {id(part) for test in rolled for part in test.args if part.op == "value"}

    def live(self, clauses: Sequence[Clause]) -> list[Clause]:
        return [clause for clause in clauses if not any(map(self.never, clause.context))]

    def compile_value(self, term: Term, env: Env) -> X:
        value: Value = term.data
        if value.type == SHAPE:  # written out at each use, so that each has a record of its own
            return self.expression(*self.opened(term, env))
        arguments = [self.expression(argument, env) for argument in term.args]
        if self._inlined(value) and all(argument.cost <= 6 for argument in arguments):
            result = self.expression(value.base, dict(zip(value.parameters, arguments, strict=True)))
        else:
            result = self.function(value)(*arguments)
        telling = self.traced and value.type == NUMBER and value in self.bearing_on_dice
        if telling and (result.known is None or id(term) in self._target_numbers):
            owners = [(p.type, argument) for p, argument in zip(value.parameters, arguments, strict=True)]
            noted = self.note("figure", term.origin, value, (NUMBER, result), *(owners if len(owners) == 1 else ()))
            return X(noted.node, result.cost, result.low, result.high)
        return result

    def _inlined(self, value: Value) -> bool:
        terms = list(value.base.walk())
        small = len(terms) <= _SMALL or value.base.op == "by_card" or all(term.op == "const" for term in terms[2:])
        return small and self.effects.size(value) <= _SMALL_IN_ALL and not self.live(value.clauses)

    def function(self, value: Value) -> Signature:
        if value not in self._compiled:
            code = Code(self.name("value"))
            env = {parameter: self.typed(code.parameter(), parameter.type) for parameter in value.parameters}
            result = self.modified(code, self.expression(value.base, env), value, value.type, value.clauses, env)
            for clause in self.live(value.clauses):
                if clause.verb == "forbid":
                    result = code.let(result)
                    code.give_if(~result, 0)
                    result = self.expression(clause.body, env)
            code.give(result)
            self._compiled[value] = self.add(code)
        return self._compiled[value]

    def applying(self, code: Code, clause: Clause, env: Env, depth: int = 0) -> Iterator[Env]:
        """Yields inside a clause's conditions and loops."""
        if depth == len(clause.context):
            self.fired(code, clause.rule)
            yield env
        elif (step := clause.context[depth]).op == "each_of":
            for member in self.members(code, step.args[0], env):
                yield from self.applying(code, clause, bound(step, env, member), depth + 1)
        else:
            for _ in code.when(self.expression(step, env)):
                yield from self.applying(code, clause, env, depth + 1)

    def modified(self, code: Code, base: X, host: object, kind: Type, clauses: Sequence[Clause], env: Env) -> X:
        clauses = [clause for clause in self.live(clauses) if clause.verb in MODIFIERS]
        if not clauses:
            return base
        total = code.variable(base).within(base.low, base.high)

        def rounded(clause: Clause, top: X, bottom: X, result: X) -> None:
            for _ in code.when((result * bottom).differs(top)):
                figures = ((NUMBER, figure) for figure in (top, bottom, result))
                self.report(code, "rounding", clause.origin, (host, clause), *figures)

        def applied(*verbs: str) -> Iterator[tuple[Clause, list[X]]]:
            for clause in (clause for clause in clauses if clause.verb in verbs):
                for inner in self.applying(code, clause, env):
                    parts = clause.body.args if clause.body.op == "ratio" else (clause.body,)
                    amounts = [code.let(self.expression(part, inner)) for part in parts]
                    members = [(step.binds.type, inner[step.binds]) for step in clause.context if step.binds]
                    self.report(code, "modifier", clause.origin, (host, clause), (parts[0].type, amounts[0]), *members)
                    if self.traced and clause.body.op in ("divide", "divide_up") and kind == NUMBER:
                        top, bottom = (self.expression(part, inner) for part in clause.body.args)
                        rounded(clause, top, bottom, amounts[0])
                    yield clause, amounts

        def change(clause: Clause, value: X, repeats: bool = False) -> X:
            value = self.checked(value.within(-(1 << 62), 1 << 62) if repeats else value, clause.origin)
            code.assign(total, value)
            return total.within(min(total.low, value.low), max(total.high, value.high))

        for clause, (amount,) in applied("set"):
            total = change(clause, amount)
        for clause, (amount,) in applied("add", "subtract"):
            repeats = any(step.binds for step in clause.context)
            total = change(clause, total + amount if clause.verb == "add" else total - amount, repeats)
        if multipliers := [clause for clause in clauses if clause.verb.startswith("multiply")]:
            top, bottom, upward = code.variable(1), code.variable(1), code.variable(0)
            for clause, (over, under) in applied("multiply", "multiply_up"):
                code.assign(top, self.checked(top * over, clause.origin))
                code.assign(bottom, self.checked(bottom * under, clause.origin))
                code.assign(upward, upward | int(clause.verb == "multiply_up"))
            sign = code.let(x(1) - upward * 2).within(-1, 1)
            last = Term("divide", origin=multipliers[-1].origin)
            exact = code.variable(total * top) if self.traced and kind == NUMBER else None
            total = change(multipliers[-1], self._divide(last, total * top * sign, bottom) * sign)
            if exact is not None:
                rounded(multipliers[-1], exact, bottom, total)
        for clause, (amount,) in applied("floor", "ceiling"):
            total = change(clause, (greatest if clause.verb == "floor" else least)(total, amount))
        return total.within(0, 1) if kind == TRUTH else total

    def opened(self, group: Term, env: Env, code: Code | None = None) -> tuple[Term, Env]:
        while group.op == "value" and group.data.noun != "function":
            arguments = (self.expression(argument, env) for argument in group.args)
            env = dict(zip(group.data.parameters, map(code.let, arguments) if code else arguments, strict=True))
            group = self._group_with_modifiers(group.data)
        return group, env

    @cached_property
    def _groups(self) -> dict[Value, Term]:
        return {}

    def _group_with_modifiers(self, value: Value) -> Term:
        if value not in self._groups:
            group, kind = value.base, value.type
            for clause in sorted(self.live(value.clauses), key=lambda clause: clause.verb != "set"):
                applies = Term("and", TRUTH, (*clause.context, Term("fires", TRUTH, (YES,), clause.rule)))
                member = Variable("it", kind.member)
                if clause.verb == "set":
                    group = Term("if", kind, (applies, clause.body, group))
                elif kind.member in AMOUNTS:
                    numbers = Term("where", kind, (clause.body, applies), binds=member)
                    group = (joined if clause.verb == "add" else without)(group, numbers)
                elif clause.verb == "add":
                    new = Term("and", TRUTH, (applies, negation(Term("in", TRUTH, (member.term, group)))))
                    group = Term("joined", kind, (group, Term("where", kind, (clause.body, new), binds=member)))
                else:
                    barred = Term("and", TRUTH, (Term("in", TRUTH, (member.term, clause.body)), applies))
                    group = Term("where", kind, (group, negation(barred)), binds=member)
            self._groups[value] = group
        return self._groups[value]
