"""Checks what follows the dice of a roll: `needing`, `rerolling`, `exploding` and `keeping`."""

from __future__ import annotations

from collections.abc import Sequence

from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, typing_rule
from hulldown.language.check.names import Scope
from hulldown.language.dice import FACE_WORDS, MISSES, MOST_FACES
from hulldown.language.model import SPOILT, Term, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import NUMBER, Type, group_of

_FACES = group_of(NUMBER)


@typing_rule(*ops.MANNERS)
def _astray(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """Only an export can put one among expressions."""
    return check.names.report("misplaced", node.at, f"{say(node)} cannot stand here", "put it after a roll's dice")


def manners(check: ExpressionChecker, roll: s.Roll, scope: Scope) -> list[Term]:
    """The count of successes comes first, since `misses` depends on it."""
    terms: list[Term] = []
    for node in sorted(roll.manners, key=lambda node: getattr(node, "form", None) not in ops.COUNTING):
        if (term := manner(check, node, roll, terms, scope)) is not SPOILT:
            terms.append(term)
    return terms


def manner(check: ExpressionChecker, node: s.Expression, roll: s.Roll, others: Sequence[Term], scope: Scope) -> Term:
    report = check.names.report
    if not (isinstance(node, s.Phrase) and node.form in ops.MANNERS):
        hint = "write needing, rerolling, exploding or keeping"
        return report("misplaced", node.at, f"{say(node)} does not say how dice are rolled", hint)
    if roll.how == "pick":
        return report("wrong-kind", node.at, f"{roll.name} is a draw, and has no dice", f"write: reroll {roll.name}")
    if node.form in ops.THROWING_MORE:
        if roll.how == "mixed":
            hint = "give each size of die a roll of its own"
            return report("wrong-kind", node.at, "dice of mixed sizes cannot be rerolled singly, or explode", hint)
        return make(node, scope, _FACES, _faces(check, node, roll, others, scope))
    rivals = ops.COUNTING if node.form in ops.COUNTING else ops.KEEPING
    if any(other.op in rivals for other in others):
        return report("duplicate", node.at, f"this roll already says what it is {say(node).split()[0]}", "say it once")
    if node.form in ops.COUNTING and roll.how not in ("pool", "mixed"):
        hint = f"to count successes, write: N dice {say(node)}. To test a total, write: if {roll.name} is at least N"
        return report("wrong-kind", node.at, "these dice are added up, so there are no successes to count", hint)
    amount = check.want(node.operands[0], scope, NUMBER)
    if node.form in ops.KEEPING and isinstance(node.operands[0], s.Number) and amount.data == 0:
        return report("out-of-range", node.at, "this keeps no dice", "keep at least 1")
    return make(node, scope, NUMBER, amount)


def _faces(check: ExpressionChecker, node: s.Phrase, roll: s.Roll, others: Sequence[Term], scope: Scope) -> Term:
    """The group of faces that a number, a group, or a word such as `ones` stands for. A declared name comes first."""
    written, report = node.operands[0], check.names.report
    word = written.word if isinstance(written, s.Name) else ""
    if word in scope.variables or check.names.find_all(word, scope.sees):
        word = ""
    if word == MISSES:
        if need := next((other for other in others if other.op in ops.COUNTING), None):
            return _misses(node, need, scope)
        hint = "give the roll a target, as in: 5 dice needing 4+. Or name the faces, as in: [1, 2]"
        return report("wrong-kind", written.at, f"{roll.name} does not say what a miss is", hint)
    faces = constant(FACE_WORDS[word], NUMBER) if word in FACE_WORDS else check.term(written, scope, NUMBER)
    if not faces.type.item:
        faces = Term(ops.LIST, _FACES, (check.convert(faces, NUMBER, written, scope),))
    if faces.op is ops.LIST and faces.type == _FACES and not isinstance(written, s.Owned):
        known = {face.data for face in faces.args if face.op is ops.CONST and face.type == NUMBER}
        most = MOST_FACES if roll.how == "given" else roll.faces
        if stray := sorted(face for face in known if not 1 <= face <= most):
            return report("out-of-range", written.at, f"these dice never show {stray[0]}", f"give 1 to {most}")
        if node.form is ops.EXPLODING and len(known) == most:
            return report("endless", written.at, "every face explodes, so the roll never ends", "leave a face out")
    return check.convert(faces, _FACES, written, scope)


def _misses(node: s.Phrase, need: Term, scope: Scope) -> Term:
    one, target = constant(1, NUMBER), need.args[0]
    if need.op is ops.NEEDING:
        ends = one, make(node, scope, NUMBER, target, one, op=ops.MINUS)
    else:
        ends = make(node, scope, NUMBER, target, one, op=ops.PLUS), constant(MOST_FACES, NUMBER)
    return make(node, scope, _FACES, *ends, op=ops.NUMBERS)
