"""The orders that most games give: to move, remove and mark things, to deal, and to end a step or the game."""

from __future__ import annotations

from collections.abc import Callable

from hulldown.documents.problems import article
from hulldown.language import ops
from hulldown.language.check.changes import placer
from hulldown.language.check.names import Scope
from hulldown.language.check.pieces import WIDEST_TABLE
from hulldown.language.check.statements import AT_ONCE, StatementChecker, order_rule
from hulldown.language.model import SPOILT, Force, Kind, Procedure, Symbol, Term, Track, Variable, block, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    CARD,
    DIRECTION,
    EDGE,
    FEATURE,
    LENGTH,
    NOTHING,
    PLACE,
    SIDE,
    UNIT,
    UNKNOWN,
    Type,
    group_of,
)


def for_all(things: Term, statement: Callable[[Term], Term]) -> Term:
    """A statement about one thing, applied to every member at once if it is given a group."""
    if not things.type.item:
        return statement(things)
    member = Variable("it", things.type.item)
    return Term(ops.EACH, args=(things, block(statement(member.term))), data=AT_ONCE, binds=member)


def things_of(check: StatementChecker, node: s.Expression, scope: Scope, kind: Type) -> Term:
    term = check.expressions.term(node, scope, kind)
    return check.expressions.convert(term, group_of(kind) if term.type.item else kind, node, scope)


@order_rule(ops.WIN, ops.LOSE, ops.DRAW)
def _ending(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    if scope.title not in check.ruleset.endings:
        check.ruleset.endings.append(scope.title)
    if node.form is ops.DRAW:
        return Term(ops.DRAW)
    sides = things_of(check, node.operands[0], scope, SIDE)
    return for_all(sides, lambda side: Term(node.form, args=(side,), origin=scope.origin(node.at)))


@order_rule(ops.DEAL)
def _deal(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    count, source, pile = node.operands
    card = s.Name("dealt_card", at=source.at)
    deal = s.Roll(card.word, "pick", source, at=node.at), s.Order(ops.MOVE, (card, pile), at=node.at)
    return check.statement(s.Repeat("times", count, deal, at=node.at), scope)


@order_rule(ops.SET_ASIDE, ops.SET_ASIDE_WITH)
def _set_aside(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    what, *beside = node.operands
    carrier = check.expressions.want(beside[0], scope, UNIT) if beside else constant(0, UNIT)
    units = things_of(check, what, scope, UNIT)
    return for_all(units, lambda unit: Term(ops.SET_ASIDE, args=(unit, carrier), origin=scope.origin(node.at)))


@order_rule(ops.REMOVE, ops.WITHDRAW, ops.FORM_UP)
def _remove(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    origin = scope.origin(node.at)
    if node.form is ops.REMOVE:
        things = check.expressions.term(node.operands[0], scope)
        if FEATURE in (things.type, things.type.item):
            return for_all(things, lambda feature: Term(ops.REMOVE_FEATURE, args=(feature,), origin=origin))
    units = things_of(check, node.operands[0], scope, UNIT)
    return for_all(units, lambda unit: Term(node.form, args=(unit,), origin=origin))


@order_rule(ops.CANCEL)
def _cancel(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    (name,) = node.operands
    step = check.names.expect(say(name), name.at, scope.sees, Procedure, "action", "step", "phase")
    return Term(ops.CANCEL, data=step) if step else SPOILT


@order_rule(ops.AS_USUAL)
def _as_usual(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    if scope.clause and scope.clause.verb == "instead of":
        return Term(ops.AS_USUAL, data=(scope.subject, scope.clause))
    hint = "it goes on with the step that an instead of has taken over"
    return check.names.report("misplaced", node.at, "as usual can only stand under instead of", hint)


@order_rule(ops.MOVE)
def _move(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    what, where = node.operands
    thing, origin = check.expressions.term(what, scope), scope.origin(node.at)
    if CARD not in (thing.type, thing.type.item):
        thing = thing if thing.type == FEATURE else check.expressions.convert(thing, UNIT, what, scope)
        op = ops.MOVE_FEATURE if thing.type == FEATURE else ops.MOVE
        return Term(op, args=(thing, check.expressions.want(where, scope, PLACE)))
    pile = check.expressions.term(where, scope)
    if pile.op is not ops.PILE and pile.type != UNKNOWN:
        hint = "name a deck or a pile, as in: side's hand"
        return check.names.report("wrong-type", where.at, f"{say(where)} is not a pile of cards", hint)
    return for_all(thing, lambda card: Term(ops.MOVE_CARD, args=(card, *pile.args), data=pile.data, origin=origin))


@order_rule(ops.MUSTER)
def _muster(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    which = check.expressions.term(node.operands[0], scope)
    side = check.expressions.want(node.operands[1], scope, SIDE)
    if not which.type.words and which.type != UNKNOWN:
        message = f"{say(node.operands[0])} is {which.type}, but a force is needed here"
        return check.names.report("wrong-type", node.at, message, "declare one with: force NAME:")
    everywhere = check.names.sees(*range(len(check.ruleset.merged.layers)))
    forces = [check.names.expect(word, node.at, everywhere, Force, "force") for word in which.type.words]
    for force in filter(None, forces):
        check.names.still_there(force, node.at, scope)
    return Term(ops.MUSTER, args=(which, side), data=tuple(force for force in forces if force))


@order_rule(ops.PUT_ROUND, ops.PUT_OBLONG, ops.PUT_TURNED)
def _lay(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    """Put down a feature that is not of its terrain's usual size."""
    name, where, *figures = node.operands
    terrain = check.names.expect(say(name), name.at, scope.sees, Kind, "terrain")
    if terrain is None:
        return SPOILT
    if check.ruleset.shape != "table":
        hint = f"on a grid, put it on a group, as in: put {terrain.name} on places from A1 to B3"
        return check.names.report("wrong-kind", node.at, "only terrain on a measured table has a size", hint)
    check.names.still_there(terrain, name.at, scope)
    sizes = [check.expressions.want(size, scope, LENGTH) for size in figures[:2]]
    for size, written in zip(sizes, figures, strict=False):
        if size.op is ops.CONST and size.type == LENGTH and not 0 < size.data <= WIDEST_TABLE:
            hint = f"give more than 0 and up to {WIDEST_TABLE // 100} inches"
            check.names.report("out-of-range", written.at, "terrain cannot be of this size", hint)
    facing = check.expressions.want(figures[2], scope, DIRECTION) if figures[2:] else constant(1, DIRECTION)

    def lay(point: Term) -> Term:
        return Term(ops.PUT_FEATURE, args=(point, facing, *sizes), data=terrain, origin=scope.origin(node.at))

    return for_all(things_of(check, where, scope, PLACE), lay)


@order_rule(ops.PUT, ops.PUT_FOR, ops.TAKE)
def _mark(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    """Put a marker or a terrain on something, or take it off."""
    name, where, *owner = node.operands
    thing = check.names.expect(say(name), name.at, scope.sees, Symbol, "marker", "terrain")
    if not isinstance(thing, Track | Kind):
        return SPOILT
    check.names.still_there(thing, name.at, scope)
    kind = (thing.on or NOTHING) if isinstance(thing, Track) else EDGE if thing.on_edges else PLACE
    op: ops.Op = ops.TAKE if node.form is ops.TAKE else ops.PUT
    if isinstance(thing, Kind):
        op = ops.TAKE_TERRAIN if node.form is ops.TAKE else ops.PUT_TERRAIN
    if isinstance(thing, Kind) and check.ruleset.shape == "table":
        op = ops.PUT_FEATURE
        if node.form is ops.TAKE:
            hint = f"write: remove {thing.name} overlapping ..."
            return check.names.report("wrong-kind", node.at, "terrain on a table is removed as a feature", hint)
    if owner and isinstance(thing, Kind):
        check.names.report("wrong-kind", node.at, f"{article(thing.noun)} belongs to no side", "leave out for ...")
    side = check.expressions.want(owner[0], scope, SIDE) if owner else None

    def mark(holder: Term) -> Term:
        arguments = (holder, side or placer(holder)) if op is ops.PUT else (holder,)
        return Term(op, args=arguments, data=thing, origin=scope.origin(node.at))

    return for_all(things_of(check, where, scope, kind), mark)
