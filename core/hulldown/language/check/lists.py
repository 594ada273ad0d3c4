"""Checks lists, which keep their entries in the order that they were added, repeats and all."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker
from hulldown.language.check.names import Names, Scope
from hulldown.language.model import Procedure, Term, Track, Variable, block
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import SHAPE, THINGS, group_of

LONGEST_LIST = 1000


def settle_list(names: Names, track: Track, node: s.Track) -> None:
    track.type = names.type_named(node.holds, node.at, track.sees, several=True)
    track.unlisted, track.room = node.unlisted, node.room
    if node.reset:
        track.reset = names.expect(node.reset, node.at, track.sees, Procedure, "step", "phase", "action")
    if track.type.item == SHAPE:
        names.report("wrong-type", node.at, "a list cannot hold shapes", "keep their places instead")
    if not 0 <= node.room <= LONGEST_LIST:
        names.report("too-large", node.at, f"a list has room for up to {LONGEST_LIST} entries", "give a smaller number")
    if node.least or node.carried:
        hint = "for its length, write: a list of up to 20 units; for a secret order, use a pile of cards"
        names.report("misplaced", node.at, "a list has no bounds, is seen by all, and is not carried over", hint)


def change_list(check: ExpressionChecker, target: Term, node: s.Adjust, scope: Scope) -> Term:
    """What is added goes to the end, and what is subtracted goes from the front."""
    if node.verb not in ("set", "add", "subtract"):
        hint = "write set, add or subtract"
        return check.names.report("wrong-type", node.at, f"{say(node.target)} is a list, not a figure", hint)
    origin, kind = scope.origin(node.at), target.type.member
    if isinstance(node.amount, s.Phrase) and node.amount.form is ops.NOTHING:
        parts = []
    elif isinstance(node.amount, s.Phrase) and node.amount.form is ops.LIST:  # as a group, it would lose its repeats
        parts = [check.want(item, scope, kind) for item in node.amount.operands]
    else:
        term = check.term(node.amount, scope, kind)
        parts = [check.convert(term, target.type if term.type.item else kind, node.amount, scope)]
    held = [Variable("entry", part.type) for part in parts]
    steps = [Term(ops.LET, args=(part,), binds=name, origin=origin) for name, part in zip(held, parts, strict=True)]
    if node.verb == "set":
        steps.append(Term(ops.EMPTY_LIST, args=target.args, data=target.data, origin=origin))
    for name in held:
        entry, op = Variable("it", kind), ops.DROP if node.verb == "subtract" else ops.APPEND
        if name.type.item or kind in THINGS:  # nothing is never a member
            entries = name.term if name.type.item else Term(ops.LIST, group_of(kind), (name.term,))
            change = Term(op, args=(entry.term, *target.args), data=target.data, origin=origin)
            steps.append(Term(ops.EACH, args=(entries, block(change)), binds=entry, origin=origin))
        else:
            steps.append(Term(op, args=(name.term, *target.args), data=target.data, origin=origin))
    return block(*steps)
