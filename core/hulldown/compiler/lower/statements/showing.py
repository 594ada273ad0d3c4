"""Revealing a secret, and hiding it again."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, X, all_of, cell, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.sight import everyone, peek, tell_only_seers
from hulldown.compiler.lower.state import touch, track_cell
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.language import ops
from hulldown.language.model import Origin, Term, Track
from hulldown.language.ops import Aspect
from hulldown.language.types import KIND, NUMBER, SIDE, UNIT, Type


def _meant(cx: Context, term: Term) -> list[Track | None]:
    """The one that is named; or else a unit's type, and the markers that lie face down on the holder."""
    if term.data:
        return [term.data]
    on = term.args[0].type
    return [it for it in cx.ruleset.secrets if ((it.noun, it.on) == ("marker", on) if it else on == UNIT)]


def _with_unit(cx: Context, secret: Track | None) -> list[Track]:
    return [] if secret else [track for track in cx.ruleset.secrets if track and track.seen_by == "its unit"]


def _held(cx: Context, secret: Track | None, holder: X | None) -> X:
    if secret:
        return track_cell(cx, secret, holder)
    assert holder is not None
    return cell(holder + cx.layout.kind)


def _is_there(cx: Context, secret: Track | None, holder: X | None) -> X:
    placed = _held(cx, secret, holder).differs(0) if secret and secret.noun == "marker" else x(1)
    return all_of([x(1) if holder is None else holder.something, placed])


def _report(cx: Context, code: Code, kind: str, origin: Origin, secret: Track | None, holder: X | None, to: X) -> None:
    on: Type = (secret.on or NUMBER) if secret else UNIT
    value = (secret.type if secret else KIND, _held(cx, secret, holder))
    tell_only_seers(cx, code, secret, holder)
    cx.report(code, kind, origin, secret, (on, x(0) if holder is None else holder), value, (SIDE, to))


@registry.statement(ops.REVEAL, ops.REVEAL_TO)
def reveal(cx: Context, scope: BlockScope, term: Term) -> None:
    code, things = scope.routine, arguments(cx, scope, term)
    side = things.pop() if term.op is ops.REVEAL_TO else x(0)
    holder, audience = next(iter(things), None), x(1) << side & -2 if term.op is ops.REVEAL_TO else everyone(cx)
    for secret in _meant(cx, term):
        shown = track_cell(cx, cx.ruleset.secrets[secret].shown, holder)
        for _ in code.when(all_of([_is_there(cx, secret, holder), (shown | audience).differs(shown)])):
            code.assign(shown, peek(cx, secret, holder, shown) | audience)
            touch(cx, code, Aspect.SIGHT)
            for each in (secret, *(track for track in _with_unit(cx, secret) if not track.unlisted)):
                _report(cx, code, "show", term.origin, each, holder, side)


@registry.statement(ops.HIDE)
def hide(cx: Context, scope: BlockScope, term: Term) -> None:
    """Those who saw it remember what they saw, which is what their bots and their odds then go by."""
    code, holder = scope.routine, next(iter(arguments(cx, scope, term)), None)
    for secret in _meant(cx, term):
        shown = track_cell(cx, cx.ruleset.secrets[secret].shown, holder)
        alone = x(1)  # the figures of a squad are in plain sight
        if cx.layout.squads and holder is not None and not secret:
            alone = all_of([holder <= cx.layout.units, cell(holder + cx.layout.first_figure).equals(holder)])
        for _ in code.when(all_of([_is_there(cx, secret, holder), alone, shown.differs(0)])):
            _report(cx, code, "hide", term.origin, secret, holder, x(0))
            for each in (*_with_unit(cx, secret), secret):
                own, knew, known = (track_cell(cx, track, holder) for track in cx.ruleset.secrets[each])
                if not each or each.noun == "track":
                    code.assign(knew, own | shown)
                    code.assign(known, _held(cx, each, holder))
                code.assign(own, 0)
            touch(cx, code, Aspect.SIGHT)
