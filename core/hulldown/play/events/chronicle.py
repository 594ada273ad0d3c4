"""Picks, from all that the traced program notes, the events that one viewer is told."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from hulldown.language.model import Origin
from hulldown.language.types import CARD, SIDE
from hulldown.play.engine.runtime import Note, State
from hulldown.play.events import happenings as h
from hulldown.play.events.discretion import Discretion
from hulldown.play.events.event import Event, event_of
from hulldown.play.events.notes import read_note
from hulldown.play.events.reveals import revealed
from hulldown.play.events.tellings import Tellings
from hulldown.play.prepared import Prepared
from hulldown.play.views import StateReader

Dice = Mapping[int, tuple[int, ...]]  # those of a roll that is not finished, by secret copy


class _Item(NamedTuple):
    happening: h.Happening
    origin: Origin
    dice: tuple[int, ...]
    secret: str | None


class Chronicle:
    """Reads the notes of one choice. `loose` carries the dice of an unfinished roll from one choice to the next."""

    def __init__(self, prepared: Prepared, state: State, viewer: int, unseen: set[int], loose: Dice) -> None:
        self.prepared, self.viewer, self.unseen, self.loose = prepared, viewer, set(unseen), dict(loose)
        self.naming = prepared.naming(state).hiding(self.unseen)

    def can_see(self, pile: int) -> bool:
        return bool(self.prepared.layout.seen_by(pile) >> self.viewer & 1)

    def events(self, notes: Sequence[Note]) -> Iterator[Event]:
        """A run of unseen cards that go the same way is told at once."""
        items = _without_repeats(self._seen(notes))
        for _, run in groupby(items, lambda item: item if _is_unseen_card(item.happening) else object()):
            (happening, origin, dice, secret), *rest = run
            if rest and isinstance(happening, h.CardMoved):
                happening = replace(happening, count=len(rest) + 1)
            yield event_of(happening, origin, dice, secret)

    def _seen(self, notes: Sequence[Note]) -> Iterator[_Item]:
        last: dict[int, tuple[int, ...]] = {}  # the dice of the latest roll, by secret copy
        discretion, tellings = Discretion(self.viewer), Tellings(self.viewer, self.naming)
        for note in self._with_reveals(notes):
            site, private = note.site, note.private
            if tellings.takes(note):
                if told := tellings.read(note, last.get(private, ())):
                    yield _Item(told, site.origin, (), self.naming.text(SIDE, private) if private else None)
                continue
            if site.kind in ("audience", "peek"):
                if private in (0, self.viewer):
                    discretion.heed(note)
                continue
            if site.kind == "die":
                self.loose[private] = (*self.loose.get(private, ()), note.values[0])
                continue
            if site.kind == "reveal":
                last.clear()
            if site.kind == "roll":
                last[private] = self.loose.pop(private, ())
                if site.types == (CARD,):  # its place in a pile would tell of the other cards there
                    last[private] = ()
                    if note.values[0] in self.unseen or site.subject.name == "dealt_card":
                        continue
            # A card is named if it can be seen at either end of its way.
            if site.kind == "card" and self.can_see(note.values[1]):
                self.unseen.discard(note.values[0])
            dice = last.get(private, ())
            if private in (0, self.viewer) and (
                happening := discretion.passed(note, read_note(note, self.prepared.runtime, self.naming, dice))
            ):
                yield _Item(happening, site.origin, dice, self.naming.text(SIDE, private) if private else None)
            if site.kind == "card" and not self.can_see(note.values[1]):
                self.unseen.add(note.values[0])

    def _with_reveals(self, notes: Sequence[Note]) -> Iterator[Note]:
        for note in notes:
            yield note
            if note.state:
                before = self.prepared.runtime.last_copy(note.state, self.viewer)
                self.unseen.clear()
                self.unseen.update(self.prepared.unseen(note.state, self.viewer))
                old, new = (StateReader(self.prepared, state, self.viewer) for state in (before, note.state))
                yield from revealed(old, new, note.site.origin)


def _is_unseen_card(happening: h.Happening) -> bool:
    return isinstance(happening, h.CardMoved) and happening.card is None


def _without_repeats(items: Iterator[_Item]) -> Iterator[_Item]:
    workings: set[object] = set()  # a value may be read many times for one roll
    replacements: set[object] = set()  # and a rule may apply to each of many units
    for item in items:
        happening = item.happening
        if isinstance(happening, h.Replaced | h.Working):
            told = replacements if isinstance(happening, h.Replaced) else workings
            key = _sameness(item)
            if key in told:
                continue
            told.add(key)
        elif not isinstance(happening, h.Rolled | h.Rerolled | h.Told):
            workings.clear()
        if isinstance(happening, h.Revealed):
            replacements.clear()
        yield item


def _sameness(item: _Item) -> object:
    if isinstance(item.happening, h.Replaced):
        return item.happening, item.dice
    return item.happening if isinstance(item.happening, h.Figured) else (item.happening, item.origin.rule)
