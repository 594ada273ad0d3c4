"""Typing rules for distances and shapes. On a table a place is a point, and units and features have outlines."""

from __future__ import annotations

from collections.abc import Callable

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, table_rule, typing_rule
from hulldown.language.check.expressions.conversions import base_of, hull, mapped, place_of, shape_of
from hulldown.language.check.names import Scope
from hulldown.language.model import SPOILT, Kind, Term, Variable, constant, negation, those
from hulldown.language.syntax import nodes as s
from hulldown.language.types import (
    DIRECTION,
    EDGE,
    FEATURE,
    LENGTH,
    NUMBER,
    PLACE,
    PLACES,
    SHAPE,
    TRUTH,
    UNIT,
    UNITS,
    UNKNOWN,
    Type,
    group_of,
)

TOUCHING = constant(5, LENGTH)  # as nearly as pieces can be put down
_Fold = Callable[[Term, Callable[[Term], Term]], Term]

# On squares and hexes


def _reach(check: ExpressionChecker, start: s.Expression, end: s.Expression, node: s.Phrase, scope: Scope) -> Term:
    """The distance to a place, or to the nearest of several."""
    here = check.want(start, scope, PLACE)
    there = check.term(end, scope, PLACE)
    if not there.type.item:
        return make(node, scope, NUMBER, here, check.convert(there, PLACE, end, scope), op=ops.DISTANCE)
    places = check.convert(there, PLACES, end, scope)
    distances = mapped(places, lambda place: make(node, scope, NUMBER, here, place, op=ops.DISTANCE))
    return Term(ops.SHORTEST, NUMBER, (distances,))


@typing_rule(ops.DISTANCE)
def _distance(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    return _reach(check, node.operands[0], node.operands[1], node, scope)


@typing_rule(ops.NEXT_TO)
def _next_to(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    return _near(_distance(check, node, scope, hint), ops.EQUAL, constant(1, NUMBER))


@typing_rule(ops.WITHIN)
def _within(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    start, radius, end = node.operands
    return _near(_reach(check, start, end, node, scope), ops.AT_MOST, check.want(radius, scope, NUMBER))


def _near(distance: Term, test: ops.Op, radius: Term) -> Term:
    if distance.op is not ops.SHORTEST:
        return Term(test, TRUTH, (distance, radius))
    return _any(distance.args[0], lambda each: Term(test, TRUTH, (each, radius)))


def _any(group: Term, test: Callable[[Term], Term]) -> Term:
    return Term(ops.ANY, TRUTH, (those(group, test),))


@typing_rule(ops.NEAREST)
def _nearest(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    group = check.group(node.operands[0], scope)
    member = Variable("it", group.type.member)
    ends = check.convert(member.term, PLACE, node.operands[0], scope), check.want(node.operands[1], scope, PLACE)
    return Term(ops.LEAST_BY, member.type, (group, Term(ops.DISTANCE, NUMBER, ends)), binds=member)


@typing_rule(ops.OVERLAPPING, ops.WHOLLY_IN, ops.OUTLINE, ops.POINTS, ops.AROUND)
def _needs_a_table(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    instead = {ops.POINTS: "places from A toward D", ops.AROUND: "places within N of A"}.get(node.form, "is in")
    return check.names.report("wrong-kind", node.at, "this needs a measured table", f"on a grid, write: {instead}")


# On a measured table


@table_rule(ops.PLACE_AT)
def _point_at(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    return make(node, scope, PLACE, *check.operands(node, scope, (LENGTH, LENGTH)))


@table_rule(ops.OUTLINE)
def _outline(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    unit, place, facing = check.operands(node, scope, (UNIT, PLACE, DIRECTION))
    return hull(check.names, unit, place, facing, node, scope)


@table_rule(ops.POINTS)
def _points(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    stride, start, way, reach = check.operands(node, scope, (LENGTH, PLACE, DIRECTION, LENGTH))
    last = make(node, scope, NUMBER, reach, stride, op=ops.DIVIDE)

    def mark(strides: Term) -> Term:
        return make(
            node, scope, PLACE, make(node, scope, LENGTH, stride, strides, op=ops.TIMES), start, way, op=ops.POINT
        )

    return check.bounded(
        mapped(make(node, scope, group_of(NUMBER), constant(1, NUMBER), last, op=ops.NUMBERS), mark), node
    )


@table_rule(ops.AROUND)
def _around(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    reach, centre = check.operands(node, scope, (LENGTH, PLACE))
    ways = Term(ops.DIRECTIONS, group_of(DIRECTION))
    return mapped(ways, lambda way: make(node, scope, PLACE, reach, centre, way, op=ops.POINT))


def over_solids(
    check: ExpressionChecker, thing: Term, node: s.Expression, scope: Scope, fold: _Fold, ask: Callable[[Term], Term]
) -> Term:
    """Ask something of a shape; or of each in a group, or each figure in a squad, and `fold` the answers."""
    if thing.type.item:
        return fold(thing, lambda member: over_solids(check, member, node, scope, fold, ask))
    if thing.type != UNIT or not check.ruleset.has_squads:
        return ask(check.convert(thing, SHAPE, node, scope))

    def of_figure(figure: Term) -> Term:
        return ask(base_of(check.names, figure, place_of(figure), Term(ops.FACING, DIRECTION, (figure,)), node, scope))

    return fold(Term(ops.BODIES, UNITS, (thing,)), of_figure)


def _every(group: Term, test: Callable[[Term], Term]) -> Term:
    return negation(_any(group, lambda member: negation(test(member))))


def shortest(group: Term, measure: Callable[[Term], Term]) -> Term:
    return Term(ops.SHORTEST, LENGTH, (mapped(group, measure),))


def _single(check: ExpressionChecker, node: s.Expression, scope: Scope) -> Term:
    """A unit is left as it is, since it may be a squad."""
    term = check.term(node, scope, SHAPE)
    return term if term.type == UNIT else check.convert(term, SHAPE, node, scope)


def against(
    check: ExpressionChecker, op: ops.Op, subject: Term, other: s.Expression, scope: Scope, *more: Term
) -> Term:
    """A test against a shape, or against any one of a group. Of a squad it is asked figure by figure."""

    def test(one: Term) -> Term:
        def from_own(own: Term) -> Term:
            return over_solids(check, one, other, scope, _any, lambda shape: Term(op, TRUTH, (own, shape, *more)))

        if op is ops.INSIDE:
            return from_own(subject)
        closely = over_solids(check, subject, other, scope, _every if op is ops.WHOLLY_IN else _any, from_own)
        if op is ops.WHOLLY_IN or not check.ruleset.has_squads or not subject.type == one.type == UNIT:
            return closely
        # Most pairs of squads are far apart, which their circles show at once.
        circles = (check.convert(unit, SHAPE, other, scope) for unit in (subject, one))
        return Term(ops.AND, TRUTH, (Term(op, TRUTH, (*circles, *more)), closely))

    target = check.term(other, scope, PLACE)
    return _any(target, test) if target.type.item else test(target)


@table_rule(ops.OVERLAPPING, ops.WHOLLY_IN)
def _overlapping(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    return against(check, node.form, _single(check, node.operands[0], scope), node.operands[1], scope)


@table_rule(ops.WITHIN)
def _within_a_length(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    start, radius, end = node.operands
    return against(check, ops.WITHIN, _single(check, start, scope), end, scope, check.want(radius, scope, LENGTH))


@table_rule(ops.NEXT_TO)
def _touching(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    start, end = node.operands
    return against(check, ops.WITHIN, _single(check, start, scope), end, scope, TOUCHING)


def _gap(check: ExpressionChecker, one: Term, other: Term, node: s.Expression, scope: Scope) -> Term:
    def from_own(own: Term) -> Term:
        return over_solids(check, other, node, scope, shortest, lambda shape: Term(ops.GAP, LENGTH, (own, shape)))

    return over_solids(check, one, node, scope, shortest, from_own)


@table_rule(ops.DISTANCE)
def _shortest_gap(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """Between nearest edges. For centres, measure between places."""
    start, end = (check.term(operand, scope, PLACE) for operand in node.operands)
    if start.type.item:
        return check.convert(start, SHAPE, node.operands[0], scope)
    return _gap(check, start, end, node, scope)


@table_rule(ops.NEAREST)
def _nearest_edge(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    group = check.group(node.operands[0], scope)
    if group.type == UNKNOWN:
        return SPOILT
    member = Variable("it", group.type.member)
    gap = _gap(check, member.term, check.term(node.operands[1], scope, PLACE), node, scope)
    return Term(ops.LEAST_BY, member.type, (group, gap), binds=member)


# On either


def in_terrain(check: ExpressionChecker, subject: Term, kind: Kind, node: s.Name, scope: Scope) -> Term:
    """`x is TERRAIN`. On a table, that asks whether its centre lies in such a feature."""
    if not check.names.measured:
        return Term(ops.TERRAIN, TRUTH, (check.convert(subject, EDGE if kind.on_edges else PLACE, node, scope),), kind)
    if subject.type == FEATURE:
        return Term(ops.TERRAIN, TRUTH, (subject,), kind)
    features, centre = Term(ops.FEATURES, ops.FEATURES.gives), check.convert(subject, PLACE, node, scope)

    def covers(feature: Term) -> Term:
        return Term(ops.INSIDE, TRUTH, (centre, shape_of(check.names, feature, node, scope)))

    if kind.default:
        return negation(_any(features, covers))
    return _any(features, lambda it: Term(ops.AND, TRUTH, (Term(ops.TERRAIN, TRUTH, (it,), kind), covers(it))))
