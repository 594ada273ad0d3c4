"""Moving a piece in a straight line until it hits something, and asking what it has hit."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, typing_rule
from hulldown.language.check.expressions.conversions import place_of
from hulldown.language.check.expressions.geometry import TOUCHING, over_solids, shortest
from hulldown.language.check.names import Scope
from hulldown.language.check.statements import StatementChecker, order_rule
from hulldown.language.model import SPOILT, Term, Variable, block, constant, negation, those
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
    UNKNOWN,
    Type,
    group_of,
)

_FEELER = constant(100, LENGTH)  # long enough to tell a glancing blow from a graze


def _piece(check: ExpressionChecker, node: s.Expression, scope: Scope) -> Term:
    term = check.term(node, scope)
    return term if term.type == FEATURE else check.convert(term, UNIT, node, scope)


def _way(check: ExpressionChecker, piece: Term, node: s.Expression, scope: Scope) -> tuple[Term, Term | None]:
    """A direction; or that of a place or a piece, which is given too."""
    term = check.term(node, scope, DIRECTION)
    if term.type not in (PLACE, UNIT, FEATURE):
        return check.convert(term, DIRECTION, node, scope), None
    goal = check.convert(term, PLACE, node, scope)
    return Term(ops.DIRECTION, DIRECTION, (place_of(piece), goal), origin=scope.origin(node.at)), goal


def _alternatives(node: s.Expression) -> list[s.Expression]:
    if isinstance(node, s.Phrase) and node.form is ops.OR:
        return [part for operand in node.operands for part in _alternatives(operand)]
    return [node]


def _other_than(piece: Term, obstacles: Term) -> Term:
    if obstacles.type.item != piece.type:
        return obstacles

    def is_itself(other: Term) -> Term:
        return Term(ops.EQUAL, TRUTH, (Term(ops.SQUAD, UNIT, (other,)) if other.type == UNIT else other, piece))

    return those(obstacles, lambda other: negation(is_itself(other)))


def _clearance(
    check: ExpressionChecker, op: ops.Op, piece: Term, other: Term, node: s.Expression, scope: Scope, *course: Term
) -> Term:
    def from_own(own: Term) -> Term:
        return over_solids(check, other, node, scope, shortest, lambda shape: Term(op, LENGTH, (own, shape, *course)))

    return over_solids(check, piece, node, scope, shortest, from_own)


def _bars(check: ExpressionChecker, obstacles: Term, place: Term, way: Term, node: s.Expression, scope: Scope) -> Term:
    """Whether something on a grid stands on a place, or on the edge by which that is entered."""
    if EDGE in (obstacles.type, obstacles.type.item):
        edge = Term(ops.EDGE, EDGE, (place, Term(ops.OPPOSITE, DIRECTION, (way,))))
        return Term(ops.IN, TRUTH, (edge, check.convert(obstacles, group_of(EDGE), node, scope)))
    single = obstacles if obstacles.type.item else check.convert(obstacles, PLACE, node, scope)
    return Term(ops.IN, TRUTH, (place, check.convert(single, PLACES, node, scope)))


@order_rule(ops.SLIDE, ops.SLIDE_UNTIL)
def _slide(statements: StatementChecker, node: s.Order, scope: Scope) -> Term:
    """The edge of the board always stops it, and so does a place that it is sent toward."""
    check, (what, far, toward, *until) = statements.expressions, node.operands
    origin, measure = scope.origin(node.at), LENGTH if check.names.measured else NUMBER
    mover, reach = _piece(check, what, scope), check.want(far, scope, measure)
    if mover.type == UNKNOWN:
        return SPOILT
    names = Variable("piece", mover.type), Variable("way", DIRECTION), Variable("most", measure)
    piece, way, most = (name.term for name in names)
    direction, goal = _way(check, piece, toward, scope)
    if goal:
        ends = tuple(
            check.convert(end, SHAPE if check.names.measured else PLACE, toward, scope)
            for end in (place_of(piece), goal)
        )
        left = Term(ops.GAP if check.names.measured else ops.DISTANCE, measure, ends)
        reach = Term(ops.LOWEST, measure, (Term(ops.LIST, group_of(measure), (reach, left)),))
    obstacles = [
        (_other_than(piece, check.term(part, scope, PLACES)), part) for it in until for part in _alternatives(it)
    ]
    if check.names.measured:
        limits = [_clearance(check, ops.LEEWAY, piece, Term(ops.TABLE, SHAPE), what, scope, way, most)]
        limits += (_clearance(check, ops.CLEARANCE, piece, it, part, scope, way, most) for it, part in obstacles)
        run = Term(ops.LOWEST, LENGTH, (Term(ops.LIST, group_of(LENGTH), tuple(limits)),))
        end = Term(ops.POINT, PLACE, (run, place_of(piece), way))
    else:
        place = Variable("it", PLACE)
        line = Term(ops.FIRST_FEW, PLACES, (Term(ops.RAY, PLACES, (place_of(piece), way)), most))
        barred = Term(ops.OR, TRUTH, tuple(_bars(check, it, place.term, way, part, scope) for it, part in obstacles))
        end = Term(ops.LAST, PLACE, (Term(ops.WHILE, PLACES, (line, negation(barred)), binds=place),))
    stop = Variable("end", PLACE)
    lets = (
        Term(ops.LET, args=(term,), binds=name)
        for name, term in zip((*names, stop), (mover, direction, reach, end), strict=True)
    )
    move = Term(ops.MOVE if mover.type == UNIT else ops.MOVE_FEATURE, args=(piece, stop.term), origin=origin)
    stays = Term(ops.EQUAL, TRUTH, (stop.term, place_of(piece)))
    return block(*lets, Term(ops.BRANCH, args=(negation(stays), block(move), block())))


@order_rule(ops.RECOIL, ops.RECOIL_UNTIL)
def _recoil(statements: StatementChecker, node: s.Order, scope: Scope) -> Term:
    what, far, other, *until = node.operands
    way = s.Phrase(ops.DIRECTION, (other, what), at=other.at)
    return _slide(statements, s.Order(ops.SLIDE, (what, far, way, *until), at=node.at), scope)


@typing_rule(ops.BLOCKING)
def _blocking(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    what, mover, toward = node.operands
    obstacle, piece = check.term(what, scope, PLACE), _piece(check, mover, scope)
    if UNKNOWN in (obstacle.type, piece.type):
        return SPOILT
    way, _ = _way(check, piece, toward, scope)
    if not check.names.measured:
        ahead = Term(ops.NEIGHBOUR, PLACE, (place_of(piece), way), origin=scope.origin(node.at))
        return _bars(check, obstacle, ahead, way, what, scope)
    op = ops.LEEWAY if obstacle.op is ops.TABLE else ops.CLEARANCE
    others = (
        _other_than(piece, Term(ops.LIST, group_of(piece.type), (obstacle,)))
        if obstacle.type == piece.type
        else obstacle
    )
    return Term(ops.AT_MOST, TRUTH, (_clearance(check, op, piece, others, what, scope, way, _FEELER), TOUCHING))
