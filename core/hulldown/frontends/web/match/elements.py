"""The board and the controls of `frontends.screen`, as NiceGUI's elements."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from nicegui import ui

from hulldown.frontends import screen
from hulldown.frontends.screen.spots import Spot
from hulldown.frontends.web.shared.frame import asset

_SCREEN = Path(screen.__file__).parent


def add_styles() -> None:
    """For a page that shows any part of a match."""
    ui.add_css(asset("../screen/screen.css") + asset("match/match.css"))


class Pad(ui.element, component="pad.js", dependencies=[_SCREEN / "controls.js"]):
    """`on_press` is given what `screen.controls.pressed` takes, and `on_point` the word under the pointer."""

    def __init__(self, on_press: Callable[[Mapping[str, object]], object], on_point: Callable[[str], object]) -> None:
        super().__init__()
        self.classes("pl-controls")
        self.show("", "")
        self.on("press", lambda event: on_press(event.args if isinstance(event.args, dict) else {}))
        self.on("point", lambda event: on_point(str(event.args)))

    def show(self, html: str, decision: str) -> None:
        self.decision = decision
        self.props.update(html=html, decision=decision, sketches={})

    def sketch(self, card: str, picture: str) -> None:
        self.props["sketches"] = {**self.props["sketches"], card: picture}


class Board(ui.element, component="battlefield.js", dependencies=[_SCREEN / "board.js"]):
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
        ui.add_css(asset("../screen/board.css"))
        draggable = {"unit": on_drag, "feature": drag_features}
        self._props["drags"] = [kind for kind, wanted in draggable.items() if wanted]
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

    def show(self, picture: str) -> None:
        """What `hulldown.picture` has made."""
        self._picture.set_content(picture)

    def zoom(self) -> None:
        """In or out, for a board in a `pl-window`."""
        self.run_method("zoom")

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
