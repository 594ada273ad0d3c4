"""A game after each turn: its state, and what each side was told on the way there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from hulldown.documents.problems import Span
from hulldown.kernel import memory
from hulldown.language.meanings import UMPIRE
from hulldown.language.model import Origin
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note, State
from hulldown.play.events.chronicle import Chronicle, Dice
from hulldown.play.events.event import Event, event_of, with_stories
from hulldown.play.events.happenings import Chose, Ended
from hulldown.play.prepared import Prepared
from hulldown.play.views import StateReader


@dataclass(frozen=True)
class Turn:
    """One entry in a game's history: who chose what, and the dice that followed."""

    side: str
    choice: str
    dice: tuple[int, ...] = ()


@dataclass(frozen=True)
class Moment:
    """The game after a turn. Moments never change, so copies share them."""

    state: State
    events: tuple[Event, ...]
    loose: Dice
    turn: Turn | None = None
    before: Moment | None = None
    seen: Mapping[int, tuple[Event, ...]] = field(default_factory=dict)  # by side, where secrets make a difference

    def told_to(self, side: int) -> tuple[Event, ...]:
        return self.seen.get(side, self.events)


def moment_at(
    prepared: Prepared, state: State, notes: list[Note], loose: Dice, decision: Decision | None, cells: Cells
) -> Moment:
    """`notes` tell how `state` came from answering `decision` with `cells`, or else from the opening."""
    told = {}
    private = decision.state[memory.PRIVATE] if decision else 0
    differs = prepared.ruleset.has_unseen or private or any(note.private or note.state for note in notes)
    for side in range(len(prepared.sides) + 1 if differs else 1):
        unseen = prepared.unseen(decision.state if decision else prepared.opening, side)
        chronicle = Chronicle(prepared, state, side, unseen, loose)
        # A card that is chosen is named if that turns it up.
        moves = reversed([note.values for note in notes if note.site.kind == "card"])
        piles = {card: pile for card, pile, _ in moves}
        hidden = {card for card in unseen if card not in piles or not chronicle.can_see(piles[card])}
        chosen = []
        if decision and decision.menu and private in (0, side):
            chosen.append(_chosen(decision, cells, chronicle.naming.hiding(hidden)))
        told[side] = _told(prepared, state, [*chosen, *chronicle.events(notes)])
    return Moment(state, told.pop(0), chronicle.loose, seen=told)


def _chosen(decision: Decision, cells: Cells, naming: Naming) -> Event:
    offer, private = decision.offer(cells), decision.state[memory.PRIVATE]
    origin = Origin(offer.name, offer.at) if offer else decision.pause.origin
    secret = decision.prepared.sides[private - 1] if private else None
    return event_of(Chose(decision.choice(cells, naming)), origin, secret=secret)


def _told(prepared: Prepared, state: State, events: list[Event]) -> tuple[Event, ...]:
    if ending := StateReader(prepared, state).ending():
        end = Ended(ending, tuple(prepared.naming(state).sides(state[memory.WINNERS])))
        if cause := next((event for event in reversed(events) if event.rule == ending), None):
            events.append(event_of(end, Origin(ending, Span(cause.file, cause.line)), cause.dice))
        else:
            events.append(event_of(end, Origin(ending, prepared.ruleset.merged.layers[0].at)))
    return with_stories(events, prepared.ruleset, prepared.options.get(UMPIRE.name) == "yes")
