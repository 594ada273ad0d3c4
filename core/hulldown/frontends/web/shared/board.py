"""A picture of a position that can be clicked, pointed at and dragged upon."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nicegui import ui

import hulldown

_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Spot:
    """What lies under the pointer, named as in a choice. Whatever is not there is empty.

    `place` is a square or hex, or on a table a point such as 12.5,30, which is also `point`. `edge` is the nearest side
    of the square or hex. `lit` is the marked place that the pointer is on, which on a table may be a little way off.
    `finger` is true for a touch, which cannot point before it clicks.
    """

    place: str = ""
    unit: str = ""
    feature: str = ""
    edge: str = ""
    lit: str = ""
    finger: bool = False
    figure: str = ""  # of the unit, if that is a squad

    @property
    def point(self) -> tuple[float, float] | None:
        try:
            x, y = map(float, self.place.split(","))
        except ValueError:
            return None
        return x, y

    @classmethod
    def from_json(cls, sent: object) -> Spot:
        fields = sent if isinstance(sent, dict) else {}
        kinds = ("place", "unit", "figure", "feature", "edge", "lit")
        names = {name: str(fields.get(name) or "")[:200] for name in kinds}
        return cls(**names, finger=bool(fields.get("finger")))


class Board(ui.element, component="board.js"):
    """`on_click(spot)`; `on_point(spot)`, whose spot is empty once the pointer has left; `on_drag(start, end)`.

    Units can be dragged if there is an `on_drag`, and with `drag_features` so can a table's terrain. A handler may be
    async. The board is as wide as its parent, and no higher than the CSS variable --board-height.
    """

    def __init__(
        self,
        on_click: Callable[[Spot], object] | None = None,
        on_point: Callable[[Spot], object] | None = None,
        on_drag: Callable[[Spot, Spot], object] | None = None,
        drag_features: bool = False,
    ) -> None:
        super().__init__()
        ui.add_css(_STYLE)
        draggable = {"unit": on_drag, "feature": drag_features}
        self._props["drags"] = " ".join(kind for kind, wanted in draggable.items() if wanted)
        self._props["marks"] = {}
        # The picture is an element of its own, so that it is not sent again with each change of marks.
        with self:
            self._picture = ui.html("", sanitize=False)  # `picture` escapes every name
        if on_click:
            self.on("pick", lambda event: on_click(Spot.from_json(event.args)))
        if on_point:
            self.on("point", lambda event: on_point(Spot.from_json(event.args)), throttle=0.08)
        if on_drag:
            self.on("carry", lambda event: on_drag(*map(Spot.from_json, event.args)))

    def show(self, view: Mapping[str, Any], drawing: Mapping[str, hulldown.Drawing] | None = None) -> None:
        self.show_picture(hulldown.picture(view, drawing))

    def show_picture(self, picture: str) -> None:
        """For what `hulldown.picture` has made already, as in another thread."""
        self._picture.set_content(picture)

    def mark(  # type: ignore[override]  # NiceGUI's own is only for its test tools
        self,
        units: Iterable[str] = (),
        places: Iterable[str] = (),
        features: Iterable[str] = (),
        targets: Iterable[str] = (),
        chosen: Iterable[str] = (),
        plan: Mapping[str, Any] | None = None,
        trails: Iterable[tuple[str, str]] = (),
        ruler: str = "",
    ) -> None:
        """Replace all the marks. `places` may be squares, hexes, edges or points, and `targets` are units to shoot at.

        `chosen` are units, features or places that are picked already. `plan` is from `plan_marks`, `trails` are
        moves lately made, and on a table a `ruler` measures from that point to the pointer.
        """
        lists = {"units": units, "places": places, "features": features, "targets": targets, "chosen": chosen}
        marks = {name: list(things) for name, things in lists.items()}
        wanted = {**marks, "plan": dict(plan or {}), "trails": [list(trail) for trail in trails], "ruler": ruler}
        if wanted != self._props["marks"]:
            self._props["marks"] = wanted
            self.update()
