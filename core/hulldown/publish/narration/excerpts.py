"""Parts of what an event tells, for front ends that need less than its sentence."""

from __future__ import annotations

from dataclasses import replace

from hulldown.play.events import happenings as h
from hulldown.play.events.event import Event, happening_of
from hulldown.play.events.narrator import NARRATOR


def about(unit: str, event: Event) -> str:
    """A roll, or a change to one of a unit's tracks, for a page that has already named the unit. Otherwise empty."""
    match happening := happening_of(event):
        case h.Rolled():
            return event.text
        case h.TrackSet(holder=h.Thing(text=holder)) if holder == unit:
            return NARRATOR.tell(replace(happening, holder=None))
    return ""


def names_in(event: Event) -> list[str]:
    """The units, cards and other things that it names."""
    happening = happening_of(event)
    if isinstance(happening, h.Chose):
        arguments = happening.choice.arguments
        return [name for it in arguments for name in (it.value if it.type == "group" else [str(it)])]
    parts = (part for field in vars(happening).values() for part in (field if isinstance(field, tuple) else [field]))
    return [part.text for part in parts if isinstance(part, h.Thing)]
