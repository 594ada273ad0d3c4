"""Checks what makes a choice legal: its parameters, its `require` lines and its limit. Each becomes a condition."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from hulldown.documents.problems import Span, article
from hulldown.language import ops
from hulldown.language.check.expressions import ExpressionChecker
from hulldown.language.check.expressions.conversions import mapped
from hulldown.language.check.expressions.literals import LARGEST
from hulldown.language.check.expressions.references import descends
from hulldown.language.check.names import Scope
from hulldown.language.model import (
    NO,
    SPOILT,
    YES,
    Kind,
    Procedure,
    Reason,
    Term,
    Track,
    Value,
    Variable,
    block,
    constant,
    negation,
)
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import moved
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.printer import say
from hulldown.language.syntax.vocabulary import Name, Vocabulary, outranking
from hulldown.language.types import (
    AMOUNTS,
    CARD,
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    LENGTH,
    NUMBER,
    PLACE,
    SIDE,
    TRUTH,
    UNIT,
    UNITS,
    UNKNOWN,
    Type,
    group_of,
    one_of,
)

_EVERY: dict[Type, ops.Op] = {UNIT: ops.UNITS, PLACE: ops.PLACES, SIDE: ops.SIDES, DIRECTION: ops.DIRECTIONS}
_EVERY |= {KIND: ops.TYPES, EDGE: ops.EDGES, FEATURE: ops.FEATURES}


def is_guard(statement: s.Statement) -> bool:
    match statement:
        case s.If(_, then, otherwise):
            return any(map(is_guard, then + otherwise))
        case s.ForEach(body=body):
            return any(map(is_guard, body))
    return isinstance(statement, s.Require)


def conjunction(terms: Sequence[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Term(ops.AND, TRUTH, tuple(terms))


def provided(context: Sequence[Term], guard: Term) -> Term:
    """A guard that matters only where the conditions and loops of a context lead."""
    for step in reversed(context):
        if step.op is ops.EACH_OF:
            guard = Term(ops.EVERY, TRUTH, (step.args[0], guard), binds=step.binds)
        else:
            guard = Term(ops.OR, TRUTH, (negation(step), guard))
    return guard


class Guards:
    def __init__(self, expressions: ExpressionChecker) -> None:
        self.expressions = expressions
        self.names = expressions.names

    def conditions(self, statements: Sequence[s.Statement], scope: Scope) -> list[Term]:
        """A `let` among them is written out where it is used, so that conditions can be tested in any order."""
        found: list[Term] = []
        for statement in statements:
            match statement:
                case s.Let(name, value):
                    scope = scope.aliasing({name: self.expressions.something(value, scope)})
                case s.Require(condition, message):
                    for part in _conjuncts(condition):
                        test = self.expressions.want(part, scope, TRUTH)
                        default = f"it is not so that {say(part)}"
                        found.append(self.requirement(test, message, default, statement.at, scope))
                case s.If(condition, then, otherwise):
                    test = self.expressions.want(condition, scope, TRUTH)
                    found += [provided([test], guard) for guard in self.conditions(then, scope)]
                    found += [provided([negation(test)], guard) for guard in self.conditions(otherwise, scope)]
                case s.ForEach(name, among, body):
                    group = self.expressions.group(among, scope)
                    member = Variable(name, group.type.member)
                    inner = conjunction(self.conditions(body, scope.having(member)))
                    found.append(Term(ops.EVERY, TRUTH, (group, inner), binds=member))
                case _:
                    message = "only require and let can stand here, among the conditions"
                    self.names.report("misplaced", statement.at, message, "put what happens after the last require")
        return found

    def requirement(self, test: Term, message: str, default: str, at: Span, scope: Scope) -> Term:
        """A test that says why it fails. Anything in {braces} in the message is worked out and put in."""
        pieces = re.split(r"\{([^{}]*)\}", message) if message else [default]
        values = [self.insertion(text, at, scope) for text in pieces[1::2]]
        reason = Reason(tuple(pieces[::2]), bool(message), scope.rule)
        return Term(ops.REQUIRE, TRUTH, (test, *values), reason, scope.origin(at))

    def insertion(self, text: str, at: Span, scope: Scope, groups: bool = False) -> Term:
        """What stands between braces."""
        words = set(re.findall(r"\w+", text.lower()))
        names = [Name(it, use) for it in words if self.names.find(it, scope.sees, Value) for use in ("value", "verb")]
        things = (word for word in words if word in scope.variables or self.names.find_all(word, scope.sees))
        names += [Name(word, "thing") for word in things]
        file, problems = parse(f"value v: {text}", "", Vocabulary(outranking(names, self.names.ruleset.edition)))
        if problems or not isinstance(found := file.items[0], s.Value):
            hint = "braces in a message hold a name or a value, such as {target}"
            return self.names.report("syntax", at, f"{{{text}}} cannot be read", hint)
        term = self.expressions.term(moved(found.base, at), scope)
        if (term.type.item and not groups) or term.type.name == "shape":
            return self.names.report("wrong-type", at, f"{{{text}}} is {term.type}", f"try: {{first of {text}}}")
        return term

    def offer(self, procedure: Procedure, parameters: Sequence[s.Parameter], side: Term, scope: Scope) -> Scope:
        """Work out what each parameter is picked from. Returns the scope with them all in it."""
        domains, memberships = [], []
        for parameter, variable in zip(parameters, procedure.parameters, strict=True):
            member = Variable(variable.name, variable.type.member) if variable.type.item else variable
            parameter, reach = self._within_reach(parameter, variable, scope)
            domain, wording = self._domain(parameter, member.type, side, scope)
            tests = [(Term(ops.IN, TRUTH, (member.term, domain)), wording)]
            if kind := self.names.find(parameter.type, scope.sees, Kind):
                terrain = Term(ops.TERRAIN, TRUTH, (member.term,), kind) if kind.noun == "terrain" else None
                tests.append((terrain or descends(member.term, constant(kind.number, KIND)), article(kind.name)))
            reasons = ((test, Reason(("", f" is not {text}"), True)) for test, text in tests)
            origin = scope.origin(parameter.at)
            guards = [Term(ops.REQUIRE, TRUTH, (test, member.term), reason, origin) for test, reason in reasons]
            if member is not variable:
                guards = [Term(ops.EVERY, TRUTH, (variable.term, guard), binds=member) for guard in guards]
            # What is only suggested is listed, and the rest is accepted too.
            suggested = parameter.suggested and self.expressions.want(parameter.suggested, scope, domain.type)
            domains.append(suggested or domain)
            memberships.append(YES if suggested else guards[0])
            procedure.guards += [*(guards if suggested else guards[1:]), *reach]
            scope = scope.having(variable)
        groups = [parameter for parameter in procedure.parameters if parameter.type.item]
        unfit = (group.type.item not in (UNIT, CARD) or group in d.variables() for group in groups for d in domains)
        if len(groups) > 1 or any(unfit):
            message = "a choice can have one group, of units or cards, on which its other parameters do not depend"
            self.names.report("wrong-type", procedure.at, message, "ask for the rest in a second choice")
        procedure.domains, procedure.memberships = tuple(domains), tuple(memberships)
        if parameters and parameters[0].allegiance == "friendly" and procedure.parameters[0].type == UNIT:
            procedure.actor = procedure.parameters[0]
        return scope

    def _within_reach(self, parameter: s.Parameter, goal: Variable, scope: Scope) -> tuple[s.Parameter, list[Term]]:
        """`goal: point up to 6" from squad` is any place, and a guard. On a table, the furthest are suggested."""
        circle = parameter.among
        if not (isinstance(circle, s.Phrase) and circle.form is ops.CIRCLE):
            return parameter, []
        parameter, check, measured = replace(parameter, among=None), self.expressions, self.names.measured
        if goal.type not in (PLACE, UNKNOWN):
            hint = f"write under it: require {goal.name} is within {' of '.join(map(say, circle.operands))}"
            self.names.report("wrong-type", parameter.at, "only a place can be picked up to a distance away", hint)
            return parameter, []
        reach, centre = map(check.want, circle.operands, (scope, scope), (LENGTH if measured else NUMBER, PLACE))
        if SPOILT in (reach, centre):
            return parameter, []
        # Both are places, so the tape runs from centre to centre.
        inner = scope.aliasing({goal.name: goal.term, "_reach": reach, "_centre": centre})
        ends = (s.Name(name, at=circle.at) for name in (goal.name, "_reach", "_centre"))
        test = check.want(s.Phrase(ops.WITHIN, tuple(ends), at=circle.at), inner, TRUTH)
        reason = Reason(("", " is more than ", " away"), True)
        guard = Term(ops.REQUIRE, TRUTH, (test, goal.term, reach), reason, scope.origin(parameter.at))
        furthest = replace(circle, form=ops.AROUND) if measured else None
        return replace(parameter, suggested=parameter.suggested or furthest), [guard]

    def _domain(self, parameter: s.Parameter, kind: Type, side: Term, scope: Scope) -> tuple[Term, str]:
        wording = {"friendly": "one of your units", "enemy": "an enemy unit"}.get(parameter.allegiance)
        if wording and kind not in (UNIT, UNKNOWN):
            message = f"only a unit can be {parameter.allegiance}"
            return self.names.report("wrong-type", parameter.at, message, "leave that word out"), ""
        if parameter.among:
            domain = self.expressions.want(parameter.among, scope, group_of(kind))
            if kind.words or kind == KIND:  # a profile may list one twice, but it is one choice
                domain = mapped(domain, lambda word: word) if _reads_a_profile(domain) else domain
            if wording:
                unit = Variable("it", UNIT)
                own = Term(ops.EQUAL, TRUTH, (Term(ops.SIDE, SIDE, (unit.term,)), side))
                test = own if parameter.allegiance == "friendly" else negation(own)
                domain = Term(ops.WHERE, UNITS, (domain, test), binds=unit)
            return domain, f"{wording + ' ' if wording else ''}in {say(parameter.among)}"
        if wording:
            op = ops.SIDE_UNITS if parameter.allegiance == "friendly" else ops.SIDE_ENEMIES
            return self._figures_of(Term(op, UNITS, (side,)), parameter, scope), f"{wording} in play"
        if kind in _EVERY:
            every = self._figures_of(Term(_EVERY[kind], group_of(kind)), parameter, scope)
            return every, "on the board" if kind == PLACE else "in play"
        if kind == TRUTH or kind.words:
            words = [constant(self.names.ruleset.word(word), one_of((word,))) for word in kind.words]
            return Term(ops.LIST, group_of(kind), tuple(words or (YES, NO))), str(kind)
        if kind in AMOUNTS and parameter.suggested:
            return Term(ops.NUMBERS, group_of(kind), (constant(-LARGEST, kind), constant(LARGEST, kind))), "a number"
        if kind != UNKNOWN:
            hint = f"write: {parameter.name}: {'card in PILE' if kind == CARD else 'number from 1 to 6'}"
            self.names.report("wrong-type", parameter.at, f"say what {parameter.name} is picked from", hint)
        return SPOILT, ""

    def _figures_of(self, units: Term, parameter: s.Parameter, scope: Scope) -> Term:
        if parameter.type not in ("figure", "figures") or self.names.find_all("figure", scope.sees):
            return units
        return mapped(units, lambda unit: Term(ops.FIGURES, UNITS, (unit,))) if units.type == UNITS else units

    def limit(self, procedure: Procedure, limit: s.Limit, side: Term, scope: Scope) -> None:
        """`once per turn` is a hidden track, a guard on it, and a tally when the choice is taken."""
        owner = self.expressions.term(limit.owner, scope) if limit.owner else side
        if owner.type not in (UNIT, SIDE, PLACE, FEATURE, UNKNOWN):
            hint = "name one that is in reach, as in: for each target"
            self.names.report("wrong-type", limit.at, "uses are counted for each unit, side or place", hint)
            return
        step = self.names.expect(limit.per, limit.at, scope.sees, Procedure, "step", "phase", "action")
        tally = Track("track", f"uses of {procedure.name}", limit.at, procedure.layer, on=owner.type, type=NUMBER)
        tally.reset, tally.unlisted = step, True
        self.names.ruleset.tracks.append(tally)
        self.names.ruleset.symbols.append(tally)
        used = Term(ops.TRACK, NUMBER, (owner,), tally)
        often = {1: "once", 2: "twice"}.get(limit.times, f"{limit.times} times")
        test = Term(ops.LESS_THAN, TRUTH, (used, constant(min(limit.times, 10**9), NUMBER)))
        message = f"{procedure.name} can be used only {often} per {limit.per}"
        procedure.guards.insert(0, self.requirement(test, message, "", limit.at, scope))
        more = Term(ops.PLUS, NUMBER, (used, constant(1, NUMBER)), origin=scope.origin(limit.at))
        procedure.prologue = block(Term(ops.SET_TRACK, args=(more, owner), data=tally))


def _reads_a_profile(group: Term) -> bool:
    values = (term.data for term in group.walk() if term.op is ops.VALUE and term.type.item)
    return any(it.base.op in (ops.BY_TYPE, ops.CHART) or _reads_a_profile(it.base) for it in values)


def _conjuncts(condition: s.Expression) -> list[s.Expression]:
    if isinstance(condition, s.Phrase) and condition.form is ops.AND:
        return [part for operand in condition.operands for part in _conjuncts(operand)]
    return [condition]
