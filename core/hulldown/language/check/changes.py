"""Checks `set`, `add` and their like, where they change something that is kept."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.check.expressions.arithmetic import combine
from hulldown.language.check.expressions.context import ExpressionChecker
from hulldown.language.check.lists import change_list
from hulldown.language.check.names import Scope
from hulldown.language.model import SPOILT, Procedure, Symbol, Term, block
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import AMOUNTS, DECIMAL, LENGTH, NUMBER, SIDE, UNIT, UNKNOWN, group_of

ACTING = Term(ops.ACTING_SIDE, SIDE)
_SETTERS: dict[ops.Op, ops.Op] = {
    ops.TRACK: ops.SET_TRACK,
    ops.SIDE: ops.SET_SIDE,
    ops.TYPE: ops.SET_TYPE,
    ops.FACING: ops.SET_FACING,
    ops.FIRST_SIDE: ops.SET_FIRST_SIDE,
}
_MOVERS: dict[ops.Op, ops.Op] = {ops.PLACE: ops.MOVE, ops.FEATURE_PLACE: ops.MOVE_FEATURE}


def placer(holder: Term) -> Term:
    """Whose marker it is, unless that is said."""
    return Term(ops.SIDE, SIDE, (holder,)) if holder.type == UNIT else ACTING


def adjustment(check: ExpressionChecker, node: s.Adjust, scope: Scope) -> Term:
    target = check.term(node.target, scope)
    if target.op is ops.GIVING and (not target.args[1].type.item or target.args[1].op is ops.LISTED):
        inner = _change(check, target.args[1], node, scope)
        return Term(ops.EACH, args=(target.args[0], block(inner)), binds=target.binds)
    return _change(check, target, node, scope)


def _change(check: ExpressionChecker, target: Term, node: s.Adjust, scope: Scope) -> Term:
    if target.type == UNKNOWN:
        check.term(node.amount, scope)
        return SPOILT
    if target.op is ops.LISTED:
        return change_list(check, target, node, scope)
    roll = scope.subject if isinstance(scope.subject, Procedure) else None
    is_result = target.op is ops.VAR and roll and roll.results[:1] == (target.data,)
    if target.op not in (ops.MARKER, *_SETTERS, *_MOVERS) and not is_result:
        name = target.data.name if isinstance(target.data, Symbol) else say(node.target)
        hint = "only a track keeps a change: declare one, as in: track NAME: 0"
        if target.op is ops.VALUE or check.names.find(name, scope.sees, Procedure):
            hint = f"modify it directly under a rule's title, as in: add 1 to {name} when ..."
        elif target.op is ops.VAR and roll and roll.noun == "step" and target.data in roll.parameters:
            altered = ", ".join(f"{p.name} - 1" if p is target.data else p.name for p in roll.parameters)
            hint = f"run the step with another, as in: instead of {roll.name}: {roll.name}({altered})"
        message, last = f"{say(node.target)} cannot be changed here", say(node.target).split()[-1]
        if last in ops.BUILT_IN_WORDS and target.op not in (ops.VAR, ops.VALUE) and not isinstance(target.data, Symbol):
            message = f"{say(node.target)} is built in, and cannot be changed"
        return check.names.report("read-only", node.target.at, message, hint)
    value = _new_value(check, target, node, scope)
    origin = scope.origin(node.at)
    if target.op is ops.MARKER:
        put = Term(ops.PUT, args=(target.args[0], placer(target.args[0])), data=target.data, origin=origin)
        take = Term(ops.TAKE, args=target.args, data=target.data, origin=origin)
        return Term(ops.BRANCH, args=(value, block(put), block(take)))
    if target.op in _MOVERS:
        return Term(_MOVERS[target.op], args=(target.args[0], value), origin=origin)
    op = ops.SET_VAR if is_result else _SETTERS[target.op]
    return Term(op, args=(value, *target.args), data=target.data, origin=origin)


def _new_value(check: ExpressionChecker, old: Term, node: s.Adjust, scope: Scope) -> Term:
    origin = scope.origin(node.at)
    if node.verb == "set":
        return check.want(node.amount, scope, old.type)
    if node.verb in ("add", "subtract"):
        op = ops.PLUS if node.verb == "add" else ops.MINUS
        total = combine(check, op, old, node.target, node.amount, scope)
        return check.convert(total, old.type, node.amount, scope)
    if node.verb in ("floor", "ceiling"):
        old = old if old.type in AMOUNTS else check.convert(old, NUMBER, node.target, scope)
        both = Term(ops.LIST, group_of(NUMBER), (old, check.want(node.amount, scope, old.type)))
        return Term(ops.HIGHEST if node.verb == "floor" else ops.LOWEST, old.type, (both,))
    top, bottom = check.factor(node.amount, scope)
    old = old if old.type in (LENGTH, DECIMAL) else check.convert(old, NUMBER, node.target, scope)
    product = Term(ops.TIMES, old.type, (old, top), origin=origin)
    division = {"multiply": ops.DIVIDE, "multiply_up": ops.DIVIDE_UP}[node.verb]
    return Term(division, old.type, (product, bottom), origin=origin)
