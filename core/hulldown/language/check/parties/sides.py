"""Checks sides with no player, and the making and breaking of alliances."""

from __future__ import annotations

from hulldown.documents.problems import Span
from hulldown.language import ops
from hulldown.language.check.names import Names, Scope
from hulldown.language.check.orders.common import for_all, things_of
from hulldown.language.check.statements import StatementChecker, order_rule
from hulldown.language.effects import Effects
from hulldown.language.model import Term, Track
from hulldown.language.syntax import nodes as s
from hulldown.language.types import SIDE, TRUTH, Type


def bookkeeping(name: str, on: Type | None, at: Span, holds: Type | None = None) -> Track:
    """A track that no rule can name, or without `holds` a set of sides. It is saved like any other."""
    return Track("track" if holds else "marker", name, at, key=name, on=on, type=holds or TRUTH, unlisted=True)


@order_rule(ops.MAKE_ALLIES, ops.MAKE_ENEMIES)
def _pact(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    ruleset, origin = check.ruleset, scope.origin(node.at)
    if not ruleset.pacts:
        ruleset.pacts = bookkeeping("changed alliances", SIDE, node.at)
        ruleset.tracks.append(ruleset.pacts)
    ones, others = (things_of(check, operand, scope, SIDE) for operand in node.operands)
    return for_all(ones, lambda one: for_all(others, lambda other: Term(node.form, args=(one, other), origin=origin)))


def refuse_asking_nobody(names: Names, effects: Effects) -> None:
    unplayed = {side.number: side for side in names.ruleset.unplayed}
    for term in effects.all_terms() if unplayed else ():
        if term.op in (ops.ACT, ops.CHOOSE) and term.args[0].op is ops.CONST and term.args[0].data in unplayed:
            message = f"{unplayed[term.args[0].data].name} has no player, so nobody could make this choice"
            hint = "let the rules decide, as in: roll prey: one of GROUP; or ask a side that has a player"
            names.report("misplaced", term.origin.at, message, hint)
