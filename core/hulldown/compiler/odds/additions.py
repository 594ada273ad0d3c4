"""Finds statements that only add to tracks. The order in which such additions are made cannot matter."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.effects import Effects
from hulldown.language.model import Term, Track
from hulldown.language.ops import Aspect
from hulldown.language.types import AMOUNTS, NUMBER


def increment(change: Term) -> Term | None:
    """What a statement adds to a track that has no bounds, if that is what it does."""
    if change.op is not ops.SET_TRACK or change.data.bounds or change.data.type not in AMOUNTS:
        return None
    if change.args[0].op not in (ops.PLUS, ops.MINUS):
        return None
    old, amount = change.args[0].args
    if old.op is not ops.TRACK or old.data is not change.data or old.args != change.args[1:]:
        return None
    return amount if change.args[0].op is ops.PLUS else Term(ops.NEGATIVE, NUMBER, (amount,))


def only_added_to(effects: Effects, body: Term) -> set[Track] | None:
    """The tracks of a loop's body that does nothing but roll, and add to tracks that it never reads. Otherwise None."""
    terms = list(effects.terms_run(body))
    changes = [term for term in terms if term.op is ops.SET_TRACK]
    tracks = {change.data for change in changes}
    if effects.does(body) - {Aspect.PAUSE} != tracks or not all(map(increment, changes)):
        return None
    if any(term.op is ops.STOP for term in body.walk()) or effects.runs(body) & {track.reset for track in tracks}:
        return None
    sums = {change.args[0].args[0] for change in changes}
    reads = (effects.reads(term) for term in terms if term.op in (ops.TRACK, ops.VALUE) and term not in sums)
    return tracks if all(map(tracks.isdisjoint, reads)) else None
