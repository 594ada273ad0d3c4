"""Keeps from one viewer's log whatever would tell of a unit, track or marker that it cannot see."""

from __future__ import annotations

from dataclasses import replace

from hulldown.language.types import KIND
from hulldown.play.engine.runtime import Note
from hulldown.play.engine.sight import FACE_DOWN, UNKNOWN_UNIT, rests_on_secrets
from hulldown.play.events import happenings as h


class Discretion:
    """Once the rules read such a secret, no working is told until the next event.

    They first read it at the same point whatever it is, so the silence itself tells nothing.
    """

    def __init__(self, viewer: int) -> None:
        self.viewer, self._blind, self._silent = viewer, False, False

    def heed(self, note: Note) -> None:
        """Take in a note that only says who can see something."""
        if note.site.kind == "audience":
            self._blind = not note.values[0] >> self.viewer & 1
        self._silent |= rests_on_secrets([note], self.viewer)

    def passed(self, note: Note, happening: h.Happening | None) -> h.Happening | None:
        blind, self._blind = self._blind, False
        if blind and happening:
            happening = _from_behind(note, happening)
        if isinstance(happening, h.Working):
            return None if self._silent else happening
        self._silent &= not happening
        return happening


def _from_behind(note: Note, happening: h.Happening) -> h.Happening | None:
    match happening:
        case h.Created():
            return replace(happening, type=h.Thing(KIND, None, UNKNOWN_UNIT))
        case h.Marked():
            return replace(happening, name=FACE_DOWN)
        case h.Shown() | h.Hidden():
            secret = note.site.subject
            happening = replace(happening, name="marker") if secret and secret.noun == "marker" else happening
            return replace(happening, value=None) if isinstance(happening, h.Shown) else happening
    return None
