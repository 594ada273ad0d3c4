"""Where units fall and where they go, before and after."""

from __future__ import annotations

from typing import Any

from hulldown.analysis.simulation.simulation import Simulation, source_of
from hulldown.compiler.lower.scenes import MapCells

_LAYERS = {"falls": "SEEN_FALLS", "moves": "SEEN_STOPS"}


def maps_of(before: Simulation, after: Simulation) -> dict[str, Any] | None:
    """Of two `witnessed` series, as JSON. None if no unit moved or fell.

    `falls` and `moves` each have `before` and `after`: how many a game were removed, or ended a move, in each cell.
    The cells are a board's places, A1 first and then along its row. A table is cut into squares of `inches`, from the
    south-west corner and then eastwards.
    """
    found: dict[str, Any] = {}
    for when, simulation in (("before", before), ("after", after)):
        series, tally = source_of(simulation)
        layout = series.prepared.layout
        if layout.table:
            step, columns, rows = MapCells.of(layout.table)
        else:
            step, columns, rows = 0, layout.grid.columns, layout.grid.rows
        shape = {"columns": columns, "rows": rows, "inches": step // 100 or None}
        if any(found.setdefault(name, size) != size for name, size in shape.items()):
            return None  # the boards differ
        for layer, array in _LAYERS.items():
            cells = tally.sums.get(array, [0])[1:]
            found.setdefault(layer, {})[when] = [round(count / max(tally.games, 1), 4) for count in cells]
    return found if any(any(cells) for layer in _LAYERS for cells in found[layer].values()) else None
