"""Changes to what the rules keep: tracks, markers, piles of cards, and who goes first."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, X, all_of, cell, greatest, least, x
from hulldown.compiler.layout import adds
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, Env
from hulldown.compiler.lower.expressions.sight import tell_only_seers
from hulldown.compiler.lower.expressions.tracks import bits_of
from hulldown.compiler.lower.state import defer, deferring, every_unit, has_status, touch, track_address, track_cell
from hulldown.compiler.lower.statements.blocks import arguments, count_as_fired
from hulldown.compiler.lower.terms import expression
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Origin, Rule, Term, Track
from hulldown.language.ops import Aspect
from hulldown.language.types import CARD, NUMBER, SIDE, UNIT, Type


@registry.statement(ops.SET_TRACK)
def set_track(cx: Context, scope: BlockScope, term: Term) -> None:
    code, env = scope.routine, scope.env
    track: Track = term.data
    for deferred in code.either(deferring(cx, track) if adds(term) else x(0)):
        if deferred:
            value, *owners = arguments(cx, scope, term)
            count_as_fired(code, scope.reacting)
            defer(cx, code, track, owners[0] if owners else x(0), value - track_cell(cx, track, *owners))
        else:
            owner = code.let(expression(cx, term.args[1], env)) if term.args[1:] else None
            words = track.type.member.words
            value = bits_of(cx, term.args[0], words, env) if words else expression(cx, term.args[0], env)
            store(cx, code, track, owner, code.let(value), term.origin, scope.reacting)


def store(cx: Context, code: Code, track: Track, owner: X | None, value: X, origin: Origin, by: Rule | None) -> None:
    """The rule that does it, if any, has fired only if the track changes."""
    held = track_cell(cx, track, owner)
    for _ in code.when(x(1) if owner is None else owner.something):
        value = _bounded(cx, track, owner, value)
        if cx.traced or by:
            value = code.let(value)
            holder = [(track.on, owner)] if track.on and owner is not None else []
            for _ in code.when(held.differs(value)):
                count_as_fired(code, by)
                tell_only_seers(cx, code, track, owner)
                cx.report(code, "track", origin, track, (track.type, value), *holder)
        code.assign(held, value)
        touch(cx, code, track)


def _owned(track: Track, owner: X | None) -> Env:
    return {track.owner: owner} if track.owner and owner is not None else {}


def _bounded(cx: Context, track: Track, owner: X | None, value: X) -> X:
    if not track.bounds:
        return value
    low, high = (expression(cx, bound, _owned(track, owner)) for bound in track.bounds)
    return greatest(least(value, high), low)


def keep_within_bounds(cx: Context, code: Code, track: Track) -> None:
    if track.bounds:
        for owner in code.count(1, cx.layout.population(track.on) + 1) if track.on else [x(0)]:
            held = track_cell(cx, track, owner)
            code.assign(held, _bounded(cx, track, owner, held))


def start_track(cx: Context, code: Code, track: Track, owner: X | None = None) -> None:
    value = expression(cx, track.start, _owned(track, owner))
    code.assign(track_cell(cx, track, owner), _bounded(cx, track, owner, value))


def start_tracks_of(cx: Context, code: Code, kind: Type, owner: X) -> None:
    """For a new unit or feature."""
    for track in cx.ruleset.tracks:
        if track.on == kind and track.noun == "track" and track not in cx.ruleset.secrets.get(None, ()):
            start_track(cx, code, track, owner)


def restart(cx: Context, code: Code, track: Track, side: X | None = None) -> None:
    """Put a track back to its start. With `side`, clear only that side's markers, and nobody's."""
    if track.on is None:
        start_track(cx, code, track)
    elif side is None and track.start.op is ops.CONST and not track.bounds and track.on != UNIT:
        code.fill(cx.layout.tracks[track] + 1, cx.layout.population(track.on), track.start.data)
    else:
        others = None if side is None else code.let(x(-2) & (x(-1) ^ x(1) << side))
        for owner in every_unit(cx, code) if track.on == UNIT else code.count(1, cx.layout.population(track.on) + 1):
            owner = cx.typed(owner, track.on, present=True)
            # A removed unit stays as it last stood.
            for _ in code.when(~has_status(cx, owner, memory.REMOVED) if track.on == UNIT else x(1)):
                if others is None:
                    start_track(cx, code, track, owner)
                else:
                    code.assign(track_cell(cx, track, owner), track_cell(cx, track, owner) & others)
    touch(cx, code, track)


@registry.statement(ops.PUT, ops.TAKE)
def put_or_take_marker(cx: Context, scope: BlockScope, term: Term) -> None:
    """A marker's cell has a bit for each side that has put one there."""
    code, (holder, *side) = scope.routine, arguments(cx, scope, term)
    held, putting = track_cell(cx, term.data, holder), term.op is ops.PUT
    for _ in code.when(holder.something if putting else all_of([holder.something, held.differs(0)])):
        if putting and (secret := cx.ruleset.secrets.get(term.data)):
            for _ in code.when(~held):  # a new one goes face down, whatever lay there before
                code.assign(track_cell(cx, secret.shown, holder), 0)
        if putting:
            code.assign(held, held | x(1) << side[0])
        tell_only_seers(cx, code, term.data, holder)
        if not putting:
            code.assign(held, 0)
        if term.data in cx.ruleset.secrets:
            touch(cx, code, Aspect.SIGHT)
        touch(cx, code, term.data)
        cx.report(code, "put" if putting else "take", term.origin, term.data, (term.args[0].type, holder))


@registry.statement(ops.MOVE_CARD)
def move_card(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (card, *owner) = scope.routine, arguments(cx, scope, term)
    pile, former = track_address(cx, term.data, *owner), cell(card + cx.layout.card_pile)
    for _ in code.when(all_of(thing.something for thing in (card, *owner))):
        cx.report(code, "card", term.origin, None, (CARD, card), (NUMBER, pile), (NUMBER, former))
        code.do(cx.kernel("cards", "move_card", card, pile, cx.site("fault", term.origin)))
        touch(cx, code, Aspect.CARDS)


@registry.statement(ops.SET_FIRST_SIDE)
def set_first_side(cx: Context, scope: BlockScope, term: Term) -> None:
    scope.routine.assign(cell(memory.FIRST), expression(cx, term.args[0], scope.env))
    touch(cx, scope.routine, Aspect.FIRST)
    cx.report(scope.routine, "first", term.origin, None, (SIDE, cell(memory.FIRST)))
