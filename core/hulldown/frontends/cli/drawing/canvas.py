"""A sheet of characters to draw a board on."""

from __future__ import annotations

from itertools import groupby

from rich.text import Text

from hulldown.frontends.cli.common import printable


class Canvas:
    """x runs to the right and y downwards, from 0. Later writing covers earlier."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], tuple[str, str]] = {}

    def write(self, x: int, y: int, text: str | Text, style: str = "") -> None:
        plain = printable(text if isinstance(text, str) else text.plain)
        styles = [style] * len(plain)
        if isinstance(text, Text):
            styles = [str(text.style)] * len(plain)
            for span in text.spans:
                styles[span.start : span.end] = [str(span.style)] * (span.end - span.start)
        for offset, cell in enumerate(zip(plain, styles, strict=True)):
            self._cells[x + offset, y] = cell

    def centre(self, x: int, y: int, width: int, text: str | Text, style: str = "") -> None:
        """Write in the middle of the `width` characters that start at x. What does not fit is cut, and marked +."""
        if len(text) > width:
            text = text[: width - 1] + "+"
        self.write(x + (width - len(text)) // 2, y, text, style)

    def lines(self) -> list[Text]:
        if not self._cells:
            return []
        xs, ys = zip(*self._cells, strict=True)
        lines = []
        for y in range(min(ys), max(ys) + 1):
            row = (self._cells.get((x, y), (" ", "")) for x in range(min(xs), max(xs) + 1))
            runs = groupby(row, key=lambda cell: cell[1])
            lines.append(Text.assemble(*(("".join(letter for letter, _ in run), style) for style, run in runs)))
            lines[-1].rstrip()
        return lines
