"""Which shots a piece is likely to bear on, so that their odds can be shown without it and with it."""

from __future__ import annotations

from copy import deepcopy
from typing import NamedTuple

from hulldown.authoring.builder.filling import Filled, fill
from hulldown.authoring.builder.stock import Stock
from hulldown.language.types import LENGTH, NUMBER, UNIT

_STAGED = "type", "distance", "terrain"  # the conditions that two lone units can be set out to meet
_MOST_TYPES = 3
_USUAL_DISTANCES = {"squares": (1, 2), "hexes": (1, 2)}
_REACH = {"table": (24, 48), "squares": (3, 4, 5), "hexes": (3, 4, 6)}


class Staging(NamedTuple):
    """`further` are distances to try if nothing changes at the first, as with a range.
    `loosened` is the piece's text without the
    conditions that cannot be set out, and `supposed` is their English.
    """

    types: tuple[str, ...]
    distances: tuple[float, ...]
    further: tuple[float, ...]
    facing: str
    terrain: tuple[str, ...]
    loosened: str
    supposed: tuple[str, ...]


def staging(piece: Filled, stock: Stock) -> Staging | None:
    """None for what can alter no shot by itself, such as a new marker."""
    if piece.form.key not in ("rule", "stats", "unit", "action", "drop") or not stock.all("unit"):
        return None
    rows = list(piece.walk())
    things = [it.picked.thing for row in rows for it in row.fields.values() if it.picked.thing]
    fielded = list(dict.fromkeys(name for kind in stock.all("unit") for name in kind.family))
    types = [it.name if it.name in it.family else it.family[len(it.family) // 2] for it in things if it.family]
    if piece.form.key == "unit":
        types.insert(0, piece.fields["name"].picked.text)
    types += fielded if len(fielded) <= _MOST_TYPES else [fielded[len(fielded) // 3], fielded[len(fielded) // 2]]
    limits = [float(row.part.values["amount"]) for row in rows if row.form.key == "distance"]
    near = {limit + step for limit in limits[:2] for step in (-1, 0, 1) if 1 <= limit + step <= 60}
    angles = [int(row.part.values["amount"]) for row in rows if row.form.key == "facing" and _is_floor(row)]
    return Staging(
        tuple(dict.fromkeys(types))[:_MOST_TYPES],
        tuple(sorted(near)) or _USUAL_DISTANCES.get(stock.shape, ()),
        _REACH.get(stock.shape, ()) if any(it.on == UNIT and it.type in (NUMBER, LENGTH) for it in things) else (),
        "front" if not angles else "rear" if max(angles) >= 90 else "side",
        tuple(it.name for it in things if it.noun == "terrain")[:1],
        *_loosened(piece, stock),
    )


def _is_floor(row: Filled) -> bool:
    return not row.part.values["compare"].startswith(("at most", "less"))


def _loosened(piece: Filled, stock: Stock) -> tuple[str, tuple[str, ...]]:
    copy, supposed = fill(deepcopy(piece.part), stock), list[str]()
    for clause in copy.listings["clauses"].rows if "clauses" in copy.listings else ():
        if when := clause.listings.get("when"):
            clause.part.lists["when"] = [row.part for row in when.rows if row.form.key in _STAGED]
            supposed += (row.english for row in when.rows if row.form.key not in _STAGED)
    return fill(copy.part, stock).text, tuple(dict.fromkeys(supposed))
