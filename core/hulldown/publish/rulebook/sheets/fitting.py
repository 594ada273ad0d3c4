"""Fits some sections to the two columns of one page, without a browser to measure them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from hulldown.publish.rulebook.page import Block, Item, Outline, Paragraph, Section, Table, bare, listed

# The part that A4 and Letter share, in points; and Arial's letters and lines, in ems.
_COLUMN_WIDTH, _COLUMNS_HEIGHT, _LETTER, _LINE = 262, 2 * 690, 0.465, 1.2
_SIZES = tuple(quarter / 4 for quarter in range(44, 27, -1))  # from 11 points to 7
_MOST_NAMED = 8


def fits(parts: Sequence[Block], size: float = _SIZES[-1]) -> bool:
    spare = 4 * size  # a table or a heading may not stand at the foot of a column
    return sum(_lines(part, _COLUMN_WIDTH / size / _LETTER) for part in parts) * size * _LINE + spare <= _COLUMNS_HEIGHT


def on_one_page(parts: Sequence[Section]) -> Section:
    """The type shrinks to fit. What will not fit even then is named, and left to the rulebook."""
    kept: list[Block] = [*parts]
    if not fits(kept):
        kept, left_out, room = [], [], Paragraph("x" * 200)
        for part in parts:
            if fits([*kept, part, room]):
                kept.append(part)
            else:
                left_out.append(bare(part.title).lower() or "the rest")
        named = [*left_out[:_MOST_NAMED], "more"] if left_out[_MOST_NAMED:] else left_out
        kept.append(Paragraph(f"See the rulebook for {listed(named)}.", "also"))
    return Section("", kept, style="columns", size=next((size for size in _SIZES if fits(kept, size)), _SIZES[-1]))


def _lines(block: Block, room: float) -> float:
    """An estimate that errs on the high side. `room` is the letters in a line."""
    match block:
        case Paragraph(text) if text:
            return math.ceil(len(bare(text)) / room) + 0.25
        case Outline(items):
            return _outline(items, room - 3) + 0.25
        case Table(headings, rows):
            return _table([list(map(bare, row)) for row in (headings, *rows)], room)
        case Section(title, inner):
            return (1.9 if title else 0.5) + sum(_lines(part, room if title else room - 3) for part in inner)
        case Paragraph():
            return 0
    return room * _LETTER / _LINE  # a picture, which is no taller than the column is wide


def _outline(items: Sequence[Item], room: float) -> float:
    return sum(math.ceil(len(bare(item.text)) / max(12, room)) + _outline(item.under, room - 3) for item in items)


def _table(rows: list[list[str]], room: float) -> float:
    """Each column has its longest word, and a share of what is left by how much more it wants."""
    columns = list(zip(*rows, strict=True))
    least = [max(map(len, " ".join(column).split()), default=0) + 0.5 for column in columns]
    more = [max(map(len, column)) + 0.5 - word for column, word in zip(columns, least, strict=True)]
    if (left := room - sum(least) - 1.3 * len(columns)) < 0.08 * room:  # a word's letters may all be wide
        return math.inf
    widths = [word + wanted * min(1, left / (sum(more) or 1)) for word, wanted in zip(least, more, strict=True)]
    depths = (max(math.ceil(len(cell) / width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return 0.4 + sum(0.15 + depth for depth in depths)
