"""What the end of a secret step shows.

It is worked out from two positions, and never from the way between them, so it can tell no more than the view does.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from hulldown.compiler.lower.context import Site
from hulldown.documents.problems import Span
from hulldown.kernel import memory
from hulldown.language.model import Origin, Symbol
from hulldown.language.types import CARD, EDGE, KIND, NUMBER, PLACE, SIDE, UNIT, Type
from hulldown.play.engine.lists import read_list, waiting
from hulldown.play.engine.runtime import Note
from hulldown.play.views import StateReader, unit_columns

_Change = tuple[str, Any, list[tuple[Type, int]]]  # as the program would have noted it: kind, subject and values


def revealed(before: StateReader, after: StateReader, origin: Origin) -> Iterator[Note]:
    """Both tables are as one viewer sees them."""
    for changes in (_units, _tracks, _lists, _face_down, _sights, _alliances, _terrain, _cards, _first):
        for kind, subject, values in changes(before, after):
            site = Site(kind, origin, subject, tuple(kind for kind, _ in values))
            yield Note(site, tuple(value for _, value in values), 0)


def _units(before: StateReader, after: StateReader) -> Iterator[_Change]:
    layout, old, new = after.layout, before.state, after.state
    columns = {what: column for what, column in unit_columns(layout).items() if what != "at"}
    for unit in after.things(UNIT):
        status, place = layout.status + unit, layout.place + unit
        if unit > layout.units:  # of a figure, only that it has fallen from a squad that stands
            if old[status] != new[status] == memory.REMOVED != new[layout.status + new[layout.squad + unit]]:
                yield "remove", None, [(UNIT, unit)]
            continue
        if new[status] != old[status] and new[status] == memory.ASIDE:
            yield "aside", None, [(UNIT, unit), (UNIT, new[layout.carrier + unit])]
        elif new[status] != old[status] and new[status] != memory.IN_PLAY:
            yield "remove" if new[status] == memory.REMOVED else "withdraw", None, [(UNIT, unit)]
        elif new[place] and (new[place], new[status]) != (old[place], old[status]):
            yield "move", None, [(UNIT, unit), (PLACE, new[place]), (PLACE, old[place])]
        for what, (kind, start) in columns.items():
            seen = what != "type" or (before.sight.sees(None, unit) and after.sight.sees(None, unit))
            if seen and new[start + unit] != old[start + unit]:
                yield "become", what, [(UNIT, unit), (kind, new[start + unit])]


def _tracks(before: StateReader, after: StateReader) -> Iterator[_Change]:
    for track in after.prepared.ruleset.tracks:
        if track.holds_cards or track.unlisted or (track.noun == "marker" and track in after.sight.secrets):
            continue
        for holder in after.things(track.on) if track.on else [0]:
            old, new = before.held(track, holder), after.held(track, holder)
            of = [(track.on, holder)] if track.on else []
            if track.noun == "marker" and (old != new if track.on in (PLACE, EDGE) else bool(old) != bool(new)):
                yield "put" if new else "take", track, of
            elif track.noun == "track" and old != new and all(it.sight.sees(track, holder) for it in (before, after)):
                yield "track", track, [(track.type, new), *of]


def _lists(before: StateReader, after: StateReader) -> Iterator[_Change]:
    layout = after.layout
    for track in (track for track in layout.ruleset.lists if not track.unlisted):
        for holder in after.things(track.on) if track.on else [0]:
            old, new = (read_list(layout, table.state, track, holder) for table in (before, after))
            of = [(track.on, holder)] if track.on else []
            if new[: len(old)] != old:
                old = []
                yield "empty_list", track, of
            yield from (("append", track, [(track.type.member, entry), *of]) for entry in new[len(old) :])
    known = list(waiting(layout, before.state))
    for errand, held in waiting(layout, after.state):
        if (errand, held) in known:
            known.remove((errand, held))
        else:
            yield "later", errand, [(track.type.member, it) for track, it in zip(errand.lists, held, strict=True)]


def _face_down(before: StateReader, after: StateReader) -> Iterator[_Change]:
    markers = [track for track in after.sight.secrets if track and track.noun == "marker"]
    for on in dict.fromkeys(marker.on for marker in markers if marker.on):
        own = {marker.key: marker for marker in markers if marker.on == on}
        for holder in after.things(on):
            old, new = (Counter(table.sight.markers(own.values(), holder)) for table in (before, after))
            for how, changed in (("take", old - new), ("put", new - old)):
                for name, _ in changed.elements():
                    yield how, own.get(name) or Symbol("marker", name, Span(), key=name), [(on, holder)]


def _sights(before: StateReader, after: StateReader) -> Iterator[_Change]:
    """The units and tracks that have come into view, or gone out of it."""
    for secret in (track for track in after.sight.secrets if not track or track.noun == "track"):
        on, kind = (secret.on, secret.type) if secret else (UNIT, KIND)
        start = after.layout.tracks[secret] if secret else after.layout.kind
        for holder in after.things(on) if on else [0]:
            if (seen := after.sight.sees(secret, holder)) != before.sight.sees(secret, holder):
                to = 0 if after.sight.is_shown(secret, holder) else after.sight.viewer or 0
                value = after.state[start + holder] if seen else 0
                yield "show" if seen else "hide", secret, [(on or NUMBER, holder), (kind, value), (SIDE, to)]


def _alliances(before: StateReader, after: StateReader) -> Iterator[_Change]:
    for one, other in combinations(after.things(SIDE), 2) if after.prepared.ruleset.pacts else ():
        if (allied := after.allies(one) >> other & 1) != before.allies(one) >> other & 1:
            yield "allies" if allied else "enemies", None, [(SIDE, one), (SIDE, other)]


def _terrain(before: StateReader, after: StateReader) -> Iterator[_Change]:
    for kind, start in after.layout.terrain.items():
        for holder in after.things(kind):
            old, new = before.state[start + holder], after.state[start + holder]
            for terrain in after.prepared.ruleset.terrains:
                if (old ^ new) >> terrain.number & 1:
                    yield "put" if new >> terrain.number & 1 else "take", terrain, [(kind, holder)]


def _cards(before: StateReader, after: StateReader) -> Iterator[_Change]:
    """Of a pile that cannot be seen, only how much it has grown."""
    for pile, side, cards in after.piles():
        earlier = before.pile(pile, side)
        if cards and cards[0] in after.naming.unseen:
            gained = cards[len(earlier) :]
        else:
            gained = [card for card in cards if card not in earlier]
        for card in gained:
            yield "card", None, [(CARD, card), (NUMBER, after.layout.tracks[pile] + side), (NUMBER, 0)]


def _first(before: StateReader, after: StateReader) -> Iterator[_Change]:
    if before.state[memory.FIRST] != after.state[memory.FIRST]:
        yield "first", None, [(SIDE, after.state[memory.FIRST])]
