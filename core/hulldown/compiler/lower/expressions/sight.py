"""Who can see each secret. A secret is a track or a marker, or None for the types of units."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, X, all_of, cell, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context
from hulldown.compiler.lower.state import track_cell
from hulldown.language import ops
from hulldown.language.model import NOWHERE, Term, Track
from hulldown.language.types import NUMBER, SIDE


def everyone(cx: Context) -> X:
    return x((2 << cx.layout.all_sides) - 1)


def seers(cx: Context, secret: Track | None, holder: X | None) -> X:
    """The sides that can see it, with bit 0 for onlookers. `play.engine.sight` reads a state in the same way."""
    if secret not in cx.ruleset.secrets:
        return everyone(cx)
    shown = track_cell(cx, cx.ruleset.secrets[secret].shown, holder)
    if secret and secret.noun == "marker":
        held = track_cell(cx, secret, holder)
        return pick(held, shown | held & -2 if secret.seen_by == "its side" else shown, 0)
    if holder is None or (secret and secret.seen_by == "nobody"):
        return shown
    if secret and secret.seen_by == "its unit":
        return shown | seers(cx, None, holder)
    owner = holder if secret and secret.on == SIDE else cell(holder + cx.layout.side)
    if secret:
        return shown | x(1) << owner
    known_to_own = [0, *(int(kind.seen_by != "nobody") for kind in cx.ruleset.kinds)]
    return shown | cx.look_up(known_to_own, cell(holder + cx.layout.kind)) << owner


def peek(cx: Context, secret: Track | None, holder: X | None, value: X) -> X:
    """`value`, noted as resting on a secret, so that whoever cannot see that is not told what is worked out from it."""
    if not cx.traced or secret not in cx.ruleset.secrets:
        return value
    audience = seers(cx, secret, holder)
    audience = audience if holder is None else pick(holder.something, audience, everyone(cx))
    noted = cx.note("peek", NOWHERE, None, (NUMBER, value), (NUMBER, audience))
    return X(noted.node, value.cost, value.low, value.high)


def tell_only_seers(cx: Context, code: Code, secret: Track | None, holder: X | None) -> None:
    """The next note is about a secret."""
    if cx.traced and secret in cx.ruleset.secrets:
        cx.report(code, "audience", NOWHERE, None, (NUMBER, seers(cx, secret, holder)))


@registry.value(ops.HIDDEN)
def hidden(cx: Context, term: Term, holder: X | None = None) -> X:
    there = track_cell(cx, term.data, holder).differs(0) if term.data and term.data.noun == "marker" else x(1)
    return all_of([x(1) if holder is None else holder.something, there, ~(seers(cx, term.data, holder) & 1)])


@registry.value(ops.SEEN_BY)
def seen_by(cx: Context, term: Term, *things: X) -> X:
    holder, side = things if len(things) == 2 else (None, things[0])
    return all_of([*(thing.something for thing in things), (seers(cx, term.data, holder) >> side & 1).differs(0)])
