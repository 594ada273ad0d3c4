"""Typing rules for what is found by the lie of the board: its edges, its middle, and the way across it."""

from __future__ import annotations

from hulldown.documents.problems import suggest
from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, table_rule, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.model import SPOILT, Term, Variable, constant, negation, those
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import DIRECTION, LENGTH, NUMBER, PLACE, PLACES, SHAPE, TRUTH, UNKNOWN, Type

# Hexes have no direction east or west, so these four are read as they are written.
_OPPOSITES = {"north": "south", "east": "west", "south": "north", "west": "east"}
_ONE, _TWO = constant(1, NUMBER), constant(2, NUMBER)
_NO_LENGTH = constant(0, LENGTH)


def _quarter(check: ExpressionChecker, node: s.Expression) -> str | None:
    if (word := say(node)) in _OPPOSITES:
        return word
    hint = suggest(word, _OPPOSITES, "write north, south, east or west; for a side's own, use if and otherwise")
    check.names.report("wrong-type", node.at, f"the board has no {word} edge", hint)
    return None


def _first_row(check: ExpressionChecker) -> str:
    return "north" if check.ruleset.shape == "hexes" else "south"


@typing_rule(ops.BOARD_EDGE)
def _outer_places(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    if not (quarter := _quarter(check, node.operands[0])):
        return SPOILT
    line, last = (ops.PLACES_IN_COLUMN, ops.COLUMNS) if quarter in ("east", "west") else (ops.PLACES_IN_ROW, ops.ROWS)
    return make(node, scope, PLACES, _ONE if quarter in ("west", _first_row(check)) else Term(last, NUMBER), op=line)


@table_rule(ops.BOARD_EDGE)
def _table_edge(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    quarter = _quarter(check, node.operands[0])
    return Term(ops.BOARD_EDGE, SHAPE, data=quarter, origin=scope.origin(node.at)) if quarter else SPOILT


@typing_rule(ops.MIDDLE_BLOCK)
def _middle_places(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """Where it cannot be quite in the middle, it lies nearer to A1."""

    def figure(op: ops.Op, one: Term, other: Term) -> Term:
        return make(node, scope, NUMBER, one, other, op=op)

    firsts, lasts = [], []
    for wanted, extent in zip(check.operands(node, scope, (NUMBER, NUMBER)), (ops.COLUMNS, ops.ROWS), strict=True):
        whole = Term(extent, NUMBER)
        size = Term(ops.IF, NUMBER, (Term(ops.AT_MOST, TRUTH, (wanted, whole)), wanted, whole))
        margin = figure(ops.DIVIDE, figure(ops.MINUS, whole, size), _TWO)
        first = figure(ops.PLUS, margin, _ONE)
        firsts.append(Term(ops.IF, NUMBER, (Term(ops.AT_LEAST, TRUTH, (wanted, _ONE)), first, constant(0, NUMBER))))
        lasts.append(figure(ops.PLUS, margin, size))
    corners = (make(node, scope, PLACE, *corner, op=ops.PLACE_AT) for corner in (firsts, lasts))
    return check.bounded(make(node, scope, PLACES, *corners, op=ops.AREA), node)


@table_rule(ops.MIDDLE_BLOCK)
def _middle_ground(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    width, depth = check.operands(node, scope, (LENGTH, LENGTH))
    centre = Term(ops.CENTRE, PLACE, (make(node, scope, SHAPE, op=ops.TABLE),))
    return make(node, scope, SHAPE, centre, constant(1, DIRECTION), depth, width, _NO_LENGTH, op=ops.BOX)


@typing_rule(ops.SORTED_ACROSS)
def _sorted_across(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    written, start, end = node.operands
    group, quarter = check.group(written, scope), _quarter(check, start)
    if not quarter or group.type == UNKNOWN:
        return SPOILT
    if say(end) != _OPPOSITES[quarter]:
        cure = f"write: sorted from {quarter} to {_OPPOSITES[quarter]}"
        return check.names.report("wrong-type", end.at, f"{say(end)} is not across the board from {quarter}", cure)
    member = Variable("it", group.type.member)
    measure = _progress(check, member.term, quarter, written, node, scope)
    return Term(ops.SORTED, group.type, (group, measure), origin=scope.origin(node.at), binds=member)


@typing_rule(ops.FURTHER)
def _further(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """Than one, or than every one of a group."""
    written, way, others = node.operands
    subject, rivals, quarter = check.term(written, scope), check.term(others, scope), _quarter(check, way)
    if not quarter or UNKNOWN in (subject.type, rivals.type):
        return SPOILT
    own = _progress(check, subject, _OPPOSITES[quarter], written, node, scope)

    def is_behind(rival: Term) -> Term:
        return Term(ops.LESS_THAN, TRUTH, (_progress(check, rival, _OPPOSITES[quarter], others, node, scope), own))

    if not rivals.type.item:
        return is_behind(rivals)
    return negation(Term(ops.ANY, TRUTH, (those(rivals, lambda rival: negation(is_behind(rival))),)))


def _progress(
    check: ExpressionChecker, thing: Term, quarter: str, written: s.Expression, node: s.Phrase, scope: Scope
) -> Term:
    """A figure that grows with the distance from one quarter of the board."""
    place, sideways = check.convert(thing, PLACE, written, scope), quarter in ("east", "west")

    def read(op: ops.BuiltIn) -> Term:
        return make(node, scope, op.gives, place, op=op)

    across, up = (ops.X, ops.Y) if check.names.measured else (ops.COLUMN, ops.ROW)
    measure = read(across if sideways else up)
    if check.ruleset.shape == "hexes" and not sideways:  # every second column lies half a hex further south
        lower = Term(ops.IF, NUMBER, (Term(ops.EVEN, TRUTH, (read(ops.COLUMN),)), _ONE, constant(0, NUMBER)))
        measure = make(node, scope, NUMBER, make(node, scope, NUMBER, measure, _TWO, op=ops.TIMES), lower, op=ops.PLUS)
    if quarter not in ("west", _first_row(check)):
        measure = Term(ops.NEGATIVE, measure.type, (measure,))
    return measure
