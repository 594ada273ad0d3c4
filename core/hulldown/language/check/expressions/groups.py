"""Typing rules for what makes a group, picks from one, or sums one up."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.model import SPOILT, Term, Variable, constant, negation
from hulldown.language.syntax import nodes as s
from hulldown.language.types import (
    AMOUNTS,
    DECIMAL,
    NOTHING,
    NUMBER,
    PLACE,
    TRUTH,
    UNIT,
    UNKNOWN,
    Type,
    group_of,
    one_of,
)

_SELECTIONS = {
    "where": ops.WHERE,
    "while": ops.WHILE,
    "giving": ops.GIVING,
    "sorted by": ops.SORTED,
    "ranked by": ops.SORTED,
    "weighted by": ops.WEIGHTED,
}


@typing_rule(s.Select)
def _select(check: ExpressionChecker, node: s.Select, scope: Scope, hint: Type) -> Term:
    group = check.group(node.group, scope)
    member = Variable(node.alias, group.type.member)
    inner = scope.having(member)
    op = _SELECTIONS[node.how]
    if op in (ops.SORTED, ops.WEIGHTED):
        measure = check.amount(node.body, inner) if op is ops.SORTED else check.want(node.body, inner, NUMBER)
        if node.how == "ranked by":
            measure = Term(ops.NEGATIVE, measure.type, (measure,))
        return Term(op, group.type, (group, measure), origin=scope.origin(node.at), binds=member)
    if op is not ops.GIVING:
        return Term(op, group.type, (group, check.want(node.body, inner, TRUTH)), binds=member)
    body = check.something(node.body, inner)
    return Term(ops.GIVING, body.type if body.type.item else group_of(body.type), (group, body), binds=member)


def _alike(
    check: ExpressionChecker, nodes: tuple[s.Expression, ...], scope: Scope, hint: Type
) -> tuple[Type, list[Term]]:
    """Several expressions that must be of one type."""
    terms: list[Term] = []
    kind = NOTHING
    for node in nodes:
        terms.append(check.term(node, scope, kind if kind != NOTHING and not kind.words else hint))
        found = terms[-1].type
        if kind.words and found.words:
            kind = one_of(tuple(dict.fromkeys(kind.words + found.words)))
        elif kind == NOTHING or (kind, found) in ((UNIT, PLACE), (NUMBER, DECIMAL)):
            kind = found
    return kind, [check.convert(term, kind, node, scope) for term, node in zip(terms, nodes, strict=True)]


@typing_rule(ops.IF)
def _conditional(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    then, test, otherwise = node.operands
    kind, branches = _alike(check, (then, otherwise), scope, hint)
    return Term(ops.IF, kind, (check.want(test, scope, TRUTH), *branches))


@typing_rule(ops.LIST)
def _list(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    kind, members = _alike(check, node.operands, scope, hint.member)
    if kind.item or kind == NOTHING:
        return check.names.report("wrong-type", node.at, "a list holds single things", "join groups with +")
    return Term(ops.LIST, group_of(kind), tuple(members))


@typing_rule(ops.ANY, ops.NONE)
def _any(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    some = make(node, scope, TRUTH, check.group(node.operands[0], scope), op=ops.ANY)
    return some if node.form is ops.ANY else negation(some)


@typing_rule(ops.COUNT, ops.FIRST, ops.LAST)
def _of_a_group(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    term = check.term(node.operands[0], scope)
    if node.form is ops.COUNT and term.type == NUMBER and isinstance(node.operands[0], s.Owned):
        return term  # the number of the target's wounds
    group = check.as_group(term, node.operands[0])
    return make(node, scope, node.form.gives or group.type.member, group)


@typing_rule(ops.ITEM, ops.FIRST_FEW, ops.LAST_FEW)
def _item(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    group = check.group(node.operands[1], scope)
    kind = group.type.member if node.form is ops.ITEM else group.type
    return make(node, scope, kind, group, check.want(node.operands[0], scope, NUMBER))


@typing_rule(ops.POSITION)
def _position(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    group = check.group(node.operands[1], scope)
    return make(node, scope, NUMBER, group, check.want(node.operands[0], scope, group.type.member))


@typing_rule(ops.NEXT)
def _next(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """After the last member comes the first again, as it does after a stranger."""
    group = check.group(node.operands[0], scope)
    position = Term(ops.POSITION, NUMBER, (group, check.want(node.operands[1], scope, group.type.member)))
    at_end = Term(ops.EQUAL, TRUTH, (position, Term(ops.COUNT, NUMBER, (group,))))
    one = constant(1, NUMBER)
    number = Term(ops.IF, NUMBER, (at_end, one, make(node, scope, NUMBER, position, one, op=ops.PLUS)))
    return check.bounded(make(node, scope, group.type.member, group, number, op=ops.ITEM), node)


@typing_rule(ops.TOTAL, ops.HIGHEST, ops.LOWEST)
def _total(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    group = check.term(node.operands[0], scope)
    if group.type in (UNKNOWN, group_of(UNKNOWN)):
        return SPOILT
    kind = group.type.member if group.type.item in AMOUNTS else NUMBER
    return make(node, scope, kind, check.convert(group, group_of(kind), node.operands[0], scope))
