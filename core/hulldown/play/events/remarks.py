"""Words for what a rule did not do exactly as it is written."""

from __future__ import annotations

from fractions import Fraction

from hulldown.play.engine.runtime import Note


def rounding_text(note: Note) -> str:
    top, bottom, result = note.values
    exact = Fraction(top, bottom)
    shown = f"{float(exact):.12g}" if (exact * 100).denominator == 1 else str(exact)
    return f"in {note.site.subject[0].name}, {shown} is rounded {'down' if result < exact else 'up'} to {result}"


def absence_text(note: Note) -> str:
    side = note.site.subject or "the side"
    return f'"{note.site.origin.rule}" does nothing here, since {side} is not playing'
