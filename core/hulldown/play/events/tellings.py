"""Takes the sentences that rules `tell` out of the traced program's notes."""

from __future__ import annotations

from collections import defaultdict

from hulldown.language.model import Sentence
from hulldown.language.types import NUMBER
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note
from hulldown.play.engine.sight import rests_on_secrets
from hulldown.play.events.happenings import Thing, Told
from hulldown.play.events.notes import things_in


class Tellings:
    """For one viewer, who is told no sentence that rests on what it cannot see."""

    def __init__(self, viewer: int, naming: Naming) -> None:
        self._viewer, self._naming = viewer, naming
        self._open = self._blind = False
        self._gaps: dict[int, list[Thing]] = defaultdict(list)

    def takes(self, note: Note) -> bool:
        return self._open or note.site.kind == "narrating"

    def read(self, note: Note, dice: tuple[int, ...]) -> Told | None:
        """`dice` are those of the latest roll."""
        kind = note.site.kind
        self._open = kind != "narrated"
        self._blind = self._open and (self._blind or rests_on_secrets([note], self._viewer))
        if kind == "gap":
            self._gaps[note.site.subject] += things_in(note, self._naming)
        if kind != "tell":
            return None
        sentence: Sentence = note.site.subject
        gaps = [tuple(self._gaps.pop(number, ())) for number in range(note.values[0])]
        for number in sentence.dice:
            gaps.insert(number, tuple(Thing(NUMBER, face, str(face)) for face in dice))
        if self._blind or note.private not in (0, self._viewer):
            return None
        return Told(note.site.origin.rule, sentence, tuple(gaps))
