"""The things that an event is about."""

from __future__ import annotations

from hulldown.play.events import happenings as h
from hulldown.play.events.event import Event, happening_of


def names_in(event: Event) -> list[str]:
    """The units, cards and other things that it names."""
    happening = happening_of(event)
    if isinstance(happening, h.Chose):
        arguments = happening.choice.arguments
        return [name for it in arguments for name in (it.value if it.type == "group" else [str(it)])]
    parts = (part for field in vars(happening).values() for part in (field if isinstance(field, tuple) else [field]))
    return [part.text for part in parts if isinstance(part, h.Thing)]
