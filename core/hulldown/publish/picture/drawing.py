"""A picture of a position."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from hulldown.play.engine.naming import spoken
from hulldown.play.plugins.hookspecs import Drawing
from hulldown.publish.markup import figure, tag
from hulldown.publish.picture.grid import GridPicture
from hulldown.publish.picture.ink import PAPER, Ink, placed, text
from hulldown.publish.picture.table import RosterPicture, TablePicture

_MARGIN, _LINE = 30, 22
_PICTURES: dict[str, type[RosterPicture | TablePicture | GridPicture]] = {"none": RosterPicture, "table": TablePicture}


def picture(
    view: Mapping[str, Any], drawing: Mapping[str, Drawing] | None = None, labels: Mapping[str, str] | None = None
) -> str:
    """An SVG picture of a `Game.view`, with coordinates and a key. `drawing` and `labels` are those of its `Rules`.

    It has no script, style sheet or id, so any number can stand in one page. These elements are for making it
    interactive, and each has a `<title>` that describes it:

    - `g.place[data-place]`: a square or hex, whose shape is its `.ground`
    - `g.edge[data-edge]`: an edge that has terrain, such as `E5/NE`
    - `g.unit[data-unit][data-side][data-at]`: a unit, with its `.counter`, and on a table its `.outline`
    - `g.feature[data-feature]`: terrain on a table, with its `.outline`

    The root is `svg.picture`, and its `data-shape` is squares, hexes, table or none. A table is `rect.table`, and its
    root also has `data-scale`, `data-origin-x` and `data-origin-y`. The SVG point (x, y), in the root's user units, is
    (x - origin_x) / scale inches east of the table's south-west corner and (origin_y - y) / scale inches north of it.
    """
    ink = Ink(list(view["sides"]), drawing or {}, labels)
    shape = view["board"]["shape"] if view["board"] else "none"
    board = _PICTURES.get(shape, GridPicture)(view, ink)
    layers = "".join(board.layers())
    key, key_width, key_height = _key(ink, board.width) if view["board"] else ("", 0, 0)
    width, height = max(board.width, key_width) + 2 * _MARGIN, board.height + key_height + 2 * _MARGIN
    paper = tag("rect", class_="paper", x=-_MARGIN, y=-_MARGIN, width=width, height=height, rx=6, fill=PAPER)
    return tag(
        "svg",
        paper + layers + placed(key, 0, board.height + _MARGIN + 10, class_="key", text_anchor="start"),
        xmlns="http://www.w3.org/2000/svg",
        class_="picture",
        viewBox=f"{-_MARGIN} {-_MARGIN} {figure(width)} {figure(height)}",
        width=width,
        height=height,
        role="group",
        aria_label=f"The position in {spoken(view['game'])}",
        font_family="system-ui, sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
        data_shape=shape,
        **board.attributes,
    )


def _key(ink: Ink, room: float) -> tuple[str, float, float]:
    """With its width and height. Each kind of thing starts a line."""
    parts, width, y = [], 0.0, 0.0
    for entries in filter(None, ink.key.values()):
        x = 0.0
        for name, sample in entries.items():
            length = 44 + 6.4 * len(ink.called(name))
            if x and x + length > room:
                x, y = 0, y + _LINE
            parts += [placed(sample, x + 10, y, text_anchor="middle"), text(ink.called(name), x + 27, y, 11.5)]
            x += length
            width = max(width, x)
        y += _LINE
    return "".join(parts), width, y
