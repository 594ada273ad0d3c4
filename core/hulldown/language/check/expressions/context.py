"""Turns an expression into a typed term: by its form's signature, or by the rule that is registered for it."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import islice
from typing import Any

from hulldown.documents.problems import warning
from hulldown.language import ops
from hulldown.language.check.expressions.conversions import as_list, convert
from hulldown.language.check.names import Names, Scope
from hulldown.language.model import Procedure, Term, Value, constant
from hulldown.language.registry import Registry
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import AMOUNTS, KIND, LENGTH, NOTHING, NUMBER, UNKNOWN, Type

# `hint` is the type that is hoped for. It settles what an ambiguous name means, and is not enforced.
TypingRule = Callable[["ExpressionChecker", Any, Scope, Type], Term]
typing_rule = Registry[TypingRule]()  # for the forms whose `takes` is OWN, and the classes of node that are no phrase
table_rule = Registry[TypingRule]()  # in their place, on a measured table

_MOST_TERMS = 5000
_ORDINARY = "give it an ordinary value"


def make(node: s.Phrase, scope: Scope, kind: Type, *args: Term, op: ops.Op | None = None) -> Term:
    return Term(op or node.form, kind, args, origin=scope.origin(node.at))


class ExpressionChecker:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.ruleset = names.ruleset
        self.allowances: dict[Procedure, Value] = {}  # what `ACTION(...) is allowed` stands for
        self._rules = typing_rule | table_rule if names.measured else typing_rule

    def term(self, node: s.Expression, scope: Scope, hint: Type = UNKNOWN) -> Term:
        if rule := self._rules.get(node.form if isinstance(node, s.Phrase) else type(node)):
            return rule(self, node, scope, hint)
        assert isinstance(node, s.Phrase) and node.form.takes is not None and node.form.gives
        return make(node, scope, node.form.gives, *self.operands(node, scope, node.form.takes))

    def operands(self, node: s.Phrase | s.Order, scope: Scope, takes: tuple[Type, ...]) -> tuple[Term, ...]:
        return tuple(self.want(item, scope, kind) for item, kind in zip(node.operands, takes, strict=True))

    def want(self, node: s.Expression, scope: Scope, wanted: Type) -> Term:
        return self.convert(self.term(node, scope, wanted), wanted, node, scope)

    def convert(self, term: Term, wanted: Type, node: s.Expression, scope: Scope) -> Term:
        return convert(self.names, term, wanted, node, scope)

    def something(self, node: s.Expression, scope: Scope) -> Term:
        """An expression whose type is given to a name."""
        term = self.bounded(self.term(node, scope), node)
        if term.type != NOTHING:
            return self.names.widened(term)
        return self.names.report("wrong-type", node.at, "this is always nothing, so its kind is unclear", _ORDINARY)

    def bounded(self, term: Term, node: s.Expression) -> Term:
        """A term that repeats a part can double in size at every step."""
        if next(islice(term.walk(), _MOST_TERMS, None), None) is None:
            return term
        hint = "give parts of it names of their own, as values"
        return self.names.report("too-large", node.at, "this is too long once it is written out", hint)

    def group(self, node: s.Expression, scope: Scope) -> Term:
        return self.as_group(self.term(node, scope), node)

    def as_group(self, term: Term, node: s.Expression) -> Term:
        if term.type.item or term.type == UNKNOWN:
            return term
        if term.op is ops.VALUE and term.type.words and term.data in self.names.worded:
            return as_list(term)  # where every unit happens to have one weapon
        hint = "name a group, such as units, places or a unit's friends"
        if term.type == KIND:
            hint = f"write: units that are {say(node)}"
        return self.names.report("wrong-type", node.at, f"{say(node)} is {term.type}, but a group is needed", hint)

    def amount(self, node: s.Expression, scope: Scope) -> Term:
        term = self.term(node, scope, NUMBER)
        return term if term.type in AMOUNTS else self.convert(term, NUMBER, node, scope)

    def figure(self, node: s.Expression, scope: Scope, least: int, most: int, kind: Type = NUMBER) -> Term:
        """A number that is known before play: written out, or an option."""
        term = self.want(node, scope, kind)
        values = term.data.alternatives.values() if term.op is ops.OPTION else [term.data]
        fixed = term.op in (ops.CONST, ops.OPTION)
        if term.type == UNKNOWN or (fixed and all(least <= value <= most for value in values)):
            return term
        message = f"this must be a number from {least} to {most}"
        if kind == LENGTH:
            message = f"this must be a length from {least // 100} to {most // 100} inches"
        return self.names.report("wrong-type", node.at, message, "write a number, or the name of an option")

    def factor(self, node: s.Expression, scope: Scope) -> tuple[Term, Term]:
        """A multiplier, as its numerator and denominator, so that decimals and fractions are exact."""
        if isinstance(node, s.Decimal):
            ratio = Fraction(node.digits).as_integer_ratio()
            top, bottom = (self.term(s.Number(part, at=node.at), scope) for part in ratio)
            return top, bottom
        if isinstance(node, s.Phrase) and node.form is ops.DIVIDE:
            self.check_divisor(node, as_factor=True)
            return self.want(node.operands[0], scope, NUMBER), self.want(node.operands[1], scope, NUMBER)
        return self.want(node, scope, NUMBER), constant(1, NUMBER)

    def check_divisor(self, node: s.Phrase, as_factor: bool = False) -> None:
        match node.form, node.operands:
            case ops.DIVIDE, (s.Number(top), s.Number(bottom)) if 0 < top < bottom and not as_factor:
                hint = f"numbers are whole, so divide last, as in: NAME * {top} / {bottom}"
                self.names.problems.append(warning("rounding", node.at, f"{top} / {bottom} is 0 here", hint))
        if node.operands[1] == s.Number(0):
            self.names.report("out-of-range", node.at, "nothing can be divided by 0", "divide by another number")
