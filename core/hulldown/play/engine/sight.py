"""What one viewer can see of the hidden units, tracks and markers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from hulldown.compiler.layout import Layout
from hulldown.language.model import Track
from hulldown.language.types import SIDE
from hulldown.play.engine.runtime import Note

FACE_DOWN = "a marker"  # in place of the name of one that cannot be seen
UNKNOWN_UNIT = "hidden unit"
UNKNOWN = "?"


def rests_on_secrets(notes: Iterable[Note], viewer: int) -> bool:
    """Whether the rules read something that the viewer cannot see."""
    return any(note.site.kind == "peek" and not note.values[1] >> viewer & 1 for note in notes)


class Sight:
    """`viewer` is a side, 0 for an onlooker, or None to see everything."""

    def __init__(self, layout: Layout, state: Sequence[int], viewer: int | None) -> None:
        self.layout, self.state, self.viewer = layout, state, viewer
        self.secrets = layout.ruleset.secrets

    def is_shown(self, secret: Track | None, holder: int, viewer: int = 0) -> bool:
        """Whether it is no secret, or has been revealed: to all, unless a `viewer` is given."""
        kept = self.secrets.get(secret)
        return not kept or bool(self.state[self.layout.tracks[kept.shown] + holder] >> viewer & 1)

    def sees(self, secret: Track | None, holder: int) -> bool:
        """A track, or for None a unit's type."""
        if self.viewer is None or self.is_shown(secret, holder, self.viewer):
            return True
        if secret and secret.seen_by == "its unit":
            return self.sees(None, holder)
        audience = secret or self.layout.ruleset.kinds[self.state[self.layout.kind + holder] - 1]
        if audience.seen_by == "nobody":
            return False
        return self.viewer == (holder if secret and secret.on == SIDE else self.state[self.layout.side + holder])

    def markers(self, markers: Iterable[Track], holder: int) -> list[tuple[str, int]]:
        """Each that lies there, with the sides that put it. The backs of those that cannot be seen come last."""
        faces, backs = [], list[int]()
        for marker in markers:
            placed = seen = self.state[self.layout.tracks[marker] + holder]
            if placed and self.viewer is not None and not self.is_shown(marker, holder, self.viewer):
                seen &= 1 << self.viewer & -2 if marker.seen_by == "its side" else 0
                backs += (1 << side for side in range(placed.bit_length()) if (placed ^ seen) >> side & 1)
            if seen:
                faces.append((marker.key, seen))
        return faces + [(FACE_DOWN, side) for side in sorted(backs)]
