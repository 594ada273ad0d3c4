"""Checks the tracks, markers and units that not everyone can see, and the forms that show, hide and ask about them."""

from __future__ import annotations

from collections.abc import Callable

from hulldown.documents.problems import Span, warning
from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, typing_rule
from hulldown.language.check.names import Names, Scope
from hulldown.language.check.orders.common import for_all, things_of
from hulldown.language.check.parties.sides import bookkeeping
from hulldown.language.check.pieces import lineage
from hulldown.language.check.statements import AT_ONCE, StatementChecker, order_rule
from hulldown.language.effects import Effects
from hulldown.language.model import SPOILT, Kind, Ruleset, Secret, Symbol, Term, Track, block, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import EDGE, FEATURE, KIND, NUMBER, PLACE, SIDE, TRUTH, UNIT, UNKNOWN, Type

_KEPT = (ops.TRACK, ops.MARKER)
_HOLDERS = (UNIT, SIDE, PLACE, EDGE, FEATURE)


def keep_secrets(ruleset: Ruleset, kinds: dict[Kind, s.Data]) -> None:
    """Add the tracks that say who has seen what, once every track has its type and its key."""
    for kind in ruleset.kinds:
        kind.seen_by = next((kinds[it].seen_by for it in lineage(kind) if kinds[it].seen_by), "all")
        if kind.seen_by != "all":
            _keep(ruleset, None, kind.at)
    for track in [it for it in ruleset.tracks if it.seen_by != "all" and not it.holds_cards]:
        _keep(ruleset, track, track.at)


def _keep(ruleset: Ruleset, track: Track | None, at: Span) -> None:
    if track in ruleset.secrets:
        return
    name, on, holds = (track.key, track.on, track.type) if track else ("each unit", UNIT, KIND)
    known = bookkeeping(f"last sight of {name}", on, at, NUMBER if holds.item else holds)
    known.start = constant(0, NUMBER)
    secret = Secret(bookkeeping(f"who is shown {name}", on, at), bookkeeping(f"who saw {name}", on, at), known)
    ruleset.secrets[track] = secret
    ruleset.tracks += secret


def _of_secret(
    check: ExpressionChecker, subject: Term, node: s.Expression, make: Callable[[Track | None, tuple[Term, ...]], Term]
) -> Term:
    """`make` is given the track or marker that is meant, if any, and its holder."""
    if subject.op in _KEPT and subject.data.seen_by != "all":
        return make(subject.data, subject.args)
    if subject.type in _HOLDERS and subject.op is not ops.SIDE:
        return make(None, (subject,))
    if subject.type == UNKNOWN:
        return SPOILT
    hint = "name a unit, or a track or a marker that is declared with: , seen by its side"
    if subject.op in _KEPT:
        hint = f"end the line that declares it, at {subject.data.at}, with: , seen by its side"
    elif subject.type.member.name == "card" or subject.type.name == "card":
        hint = "a card is seen by whoever sees its pile: move it to another"
    return check.names.report("wrong-kind", node.at, f"{say(node)} is not something that can be hidden", hint)


@order_rule(ops.REVEAL, ops.REVEAL_TO, ops.HIDE)
def _show_or_hide(check: StatementChecker, node: s.Order, scope: Scope) -> Term:
    what, origin = node.operands[0], scope.origin(node.at)
    sides = things_of(check, node.operands[1], scope, SIDE) if node.form is ops.REVEAL_TO else None

    def make(track: Track | None, holder: tuple[Term, ...]) -> Term:
        if node.form is ops.HIDE and not track and holder[0].type == UNIT:
            _keep(check.ruleset, None, node.at)
        if sides:
            return for_all(sides, lambda side: Term(node.form, args=(*holder, side), data=track, origin=origin))
        return Term(node.form, args=holder, data=track, origin=origin)

    subject = check.expressions.term(what, scope)
    if subject.op is ops.GIVING and subject.args[1].op in _KEPT and subject.args[1].data.seen_by != "all":
        inner = make(subject.args[1].data, subject.args[1].args)
        return Term(ops.EACH, args=(subject.args[0], block(inner)), data=AT_ONCE, binds=subject.binds)
    if subject.type.item in _HOLDERS:
        return for_all(subject, lambda holder: make(None, (holder,)))
    return _of_secret(check.expressions, subject, what, make)


@typing_rule(ops.HIDDEN, ops.SEEN_BY)
def _is_seen(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    what = node.operands[0]
    subject = check.term(what, scope)
    if node.form is ops.HIDDEN and ("hidden" in subject.type.words or check.names.find("hidden", scope.sees, Symbol)):
        return check.term(s.Phrase(ops.IS, (what, s.Name("hidden", at=node.at)), at=node.at), scope)
    sides = tuple(check.want(side, scope, SIDE) for side in node.operands[1:])

    def make(track: Track | None, holder: tuple[Term, ...]) -> Term:
        if not track and holder[0].type != UNIT:
            advice = f"ask about one of its tracks or markers, as in: {say(what)}'s NAME is hidden"
            return check.names.report("wrong-kind", what.at, f"{holder[0].type} is always in plain sight", advice)
        return Term(node.form, TRUTH, (*holder, *sides), track, scope.origin(node.at))

    return _of_secret(check, subject, what, make)


def check_secrecy(names: Names, effects: Effects) -> None:
    """Refuse what could only be ignored, and warn of what gives a secret away before play begins."""
    ruleset = names.ruleset
    hides_units = None in ruleset.secrets
    face_down = {track.on for track in ruleset.secrets if track and track.noun == "marker"}
    in_squads = {kind for squad in ruleset.kinds for member in squad.members for kind in (squad, member.kind)}
    instead = "field a hidden unit that is no squad, and create the squad in its place when it is found"
    for kind in (kind for kind in ruleset.kinds if kind in in_squads and kind.seen_by != "all"):
        message = f"{kind.name} cannot be hidden, since a squad's figures are in plain sight"
        names.report("wrong-kind", kind.at, message, instead)
    for term in effects.all_terms():
        if in_squads and term.op is ops.HIDE and term.data is None and term.args[0].type == UNIT:
            message = "this hides no squad, since a squad's figures are in plain sight"
            names.problems.append(warning("plain-sight", term.origin.at, message, instead))
        if term.op in (ops.REVEAL, ops.REVEAL_TO, ops.HIDE) and term.data is None:
            holder = term.args[0].type
            if holder not in face_down and not (holder == UNIT and hides_units):
                hint = "declare a unit or a marker with: , seen by its side; or name a secret track, as in: x's NAME"
                names.report("wrong-kind", term.origin.at, f"nothing of {holder} is ever hidden", hint)
    for track in (track for track in ruleset.tracks if track.noun == "track" and not track.removed):
        if track.seen_by == "its unit" and not hides_units:
            hint = "end the first line of a unit or a class with: , seen by its side"
            names.report("wrong-kind", track.at, f"{track.name} is seen with its unit, but no unit is hidden", hint)
        in_plain_sight = hides_units and track.on == UNIT and track.seen_by == "all" and not track.unlisted
        if in_plain_sight and ops.Aspect.TYPE in effects.reads(track.start):
            message = f"everyone can see {track.name}, whose start tells what a hidden unit is"
            hint = "end the line that declares it with: , seen with its unit"
            names.problems.append(warning("telltale", track.at, message, hint))
