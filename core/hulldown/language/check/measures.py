"""Checks expressions on a measured table, where a place is a point and units and features have outlines."""

from __future__ import annotations

from hulldown.documents.problems import Span
from hulldown.language.check.expressions import Expressions
from hulldown.language.check.names import Scope
from hulldown.language.check.pieces import SIZES
from hulldown.language.check.references import place_of
from hulldown.language.model import SPOILT, Kind, Term, Value, Variable, constant, negation
from hulldown.language.phrases import ATTRIBUTES, GLOBALS, PLACES
from hulldown.language.syntax import nodes as s
from hulldown.language.types import (
    DIRECTION,
    FEATURE,
    LENGTH,
    NUMBER,
    PLACE,
    SHAPE,
    TRUTH,
    UNIT,
    UNKNOWN,
    Type,
    group_of,
)

_SOLID = (UNIT, FEATURE, PLACE, SHAPE)
_NORTH = constant(1, DIRECTION)
_NO_LENGTH = constant(0, LENGTH)


def _any(group: Term, member: Variable, test: Term) -> Term:
    return Term("any", TRUTH, (Term("where", group.type, (group, test), binds=member),))


class Measures(Expressions):
    def term(self, node: s.Expression, scope: Scope, hint: Type = UNKNOWN) -> Term:
        if isinstance(node, s.Phrase) and node.form == "place_at":
            return self.make(node, scope, PLACE, *(self.want(item, scope, LENGTH) for item in node.operands))
        return super().term(node, scope, hint)

    def convert(self, term: Term, wanted: Type, node: s.Expression, scope: Scope) -> Term:
        """A piece stands for its outline, a shape for the points in it, and a number for a bearing."""
        if wanted == SHAPE and term.type in _SOLID:
            return self._shape(term, node, scope)
        if wanted.item == SHAPE and term.type.item in _SOLID:
            return self.mapped(term, lambda member: self._shape(member, node, scope))
        if wanted == PLACES and term.type in (SHAPE, FEATURE):
            point = Variable("it", PLACE)
            inside = Term("inside", TRUTH, (point.term, self._shape(term, node, scope)))
            return Term("where", PLACES, (Term("places", PLACES), inside), binds=point)
        if (term.type, wanted) == (NUMBER, DIRECTION):
            return Term("turned", DIRECTION, (_NORTH, term))
        return super().convert(term, wanted, node, scope)

    def attributes(self, owner: Type, scope: Scope) -> dict[str, Type]:
        return (ATTRIBUTES[SHAPE] if owner in (UNIT, FEATURE) else {}) | super().attributes(owner, scope)

    def attribute(self, owner: Term, name: str, at: Span, scope: Scope) -> Term | None:
        """A piece also has what its shape has."""
        if (found := super().attribute(owner, name, at, scope)) or owner.type not in (UNIT, FEATURE):
            return found
        symbol = self.names.find(name, scope.sees, Value)
        if name in ATTRIBUTES[SHAPE] or (symbol and [p.type for p in symbol.parameters] == [SHAPE]):
            return super().attribute(self._shape(owner, s.Name(name, at=at), scope), name, at, scope)
        return None

    def _shape(self, thing: Term, node: s.Expression, scope: Scope) -> Term:
        if thing.type == UNIT:
            return self._hull(thing, place_of(thing), Term("facing", DIRECTION, (thing,)), node, scope)
        if thing.type == PLACE:
            return Term("circle", SHAPE, (_NO_LENGTH, thing))
        return Term("feature_shape", SHAPE, (thing,)) if thing.type == FEATURE else thing

    def _hull(self, unit: Term, place: Term, facing: Term, node: s.Expression, scope: Scope) -> Term:
        sizes = []
        for stat in (self.names.find(name, (0,), Value) for name in SIZES):
            if stat and stat.noun == "stat":
                self.settle(stat)
                sizes.append(
                    self.convert(self._use(stat, (unit,), node.at, scope), LENGTH, s.Name(stat.name, at=stat.at), scope)
                )
            else:
                sizes.append(_NO_LENGTH)
        return Term("box", SHAPE, (place, facing, *sizes), origin=scope.origin(node.at))

    def _outline(self, node: s.Phrase, scope: Scope) -> Term:
        unit, place, facing = (
            self.want(n, scope, kind) for n, kind in zip(node.operands, (UNIT, PLACE, DIRECTION), strict=True)
        )
        return self._hull(unit, place, facing, node, scope)

    def _against(self, op: str, subject: Term, other: s.Expression, scope: Scope, *more: Term) -> Term:
        """A test against a shape, or against any one of a group."""
        target = self.term(other, scope, PLACE)
        if not target.type.item:
            return Term(op, TRUTH, (subject, self.convert(target, SHAPE, other, scope), *more))
        member = Variable("it", target.type.item)
        return _any(target, member, Term(op, TRUTH, (subject, self.convert(member.term, SHAPE, other, scope), *more)))

    def _overlapping(self, node: s.Phrase, scope: Scope) -> Term:
        return self._against(node.form, self.want(node.operands[0], scope, SHAPE), node.operands[1], scope)

    _wholly_in = _overlapping

    def _within(self, node: s.Phrase, scope: Scope) -> Term:
        start, radius, end = node.operands
        return self._against("within", self.want(start, scope, SHAPE), end, scope, self.want(radius, scope, LENGTH))

    def _next_to(self, node: s.Phrase, scope: Scope) -> Term:
        """Touching, as nearly as pieces can be put down."""
        start, end = node.operands
        return self._against("within", self.want(start, scope, SHAPE), end, scope, constant(5, LENGTH))

    def _in(self, node: s.Phrase, scope: Scope) -> Term:
        """A piece is in what its centre is in."""
        written, among = node.operands
        subject = self.term(written, scope)
        if subject.type in (UNIT, PLACE, FEATURE):
            area = self.term(among, scope, group_of(subject.type)).type
            if area in (SHAPE, FEATURE, UNIT) or (area.item == FEATURE != subject.type):
                return self._against("inside", self.convert(subject, PLACE, written, scope), among, scope)
        return super()._in(node, scope)

    def _terrain(self, subject: Term, kind: Kind, node: s.Name, scope: Scope) -> Term:
        if subject.type == FEATURE:
            return Term("terrain", TRUTH, (subject,), kind)
        feature, features = Variable("it", FEATURE), Term("features", GLOBALS["features"])
        inside = Term(
            "inside", TRUTH, (self.convert(subject, PLACE, node, scope), self._shape(feature.term, node, scope))
        )
        if kind.default:
            return negation(_any(features, feature, inside))
        return _any(features, feature, Term("and", TRUTH, (Term("terrain", TRUTH, (feature.term,), kind), inside)))

    def _gap(self, one: Term, other: Term, node: s.Expression, scope: Scope) -> Term:
        return Term("gap", LENGTH, tuple(self.convert(end, SHAPE, node, scope) for end in (one, other)))

    def _distance(self, node: s.Phrase, scope: Scope) -> Term:
        """Between nearest edges. For centres, measure between places."""
        start, end = (self.term(operand, scope, PLACE) for operand in node.operands)
        if start.type.item:
            return self.convert(start, SHAPE, node.operands[0], scope)
        if not end.type.item:
            return self._gap(start, end, node, scope)
        return Term("shortest", LENGTH, (self.mapped(end, lambda member: self._gap(start, member, node, scope)),))

    def _nearest(self, node: s.Phrase, scope: Scope) -> Term:
        group = self.group(node.operands[0], scope)
        if group.type == UNKNOWN:
            return SPOILT
        member = Variable("it", group.type.member)
        gap = self._gap(member.term, self.term(node.operands[1], scope, PLACE), node, scope)
        return Term("least_by", member.type, (group, gap), binds=member)
