"""The Try page: arrange a position, and see the odds of a shot without the house rules and with them."""

from __future__ import annotations

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any

from nicegui import ui

import hulldown
from hulldown.frontends.screen.spots import Spot
from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves.references import SCENARIO
from hulldown.frontends.web.match.elements import Board
from hulldown.frontends.web.shared.controls import Button, asking
from hulldown.frontends.web.shared.frame import (
    FIELD,
    Latest,
    asset,
    frame,
    in_worker,
    page,
    panel,
    picker,
    problems_shown,
    remark,
    show_problems,
)
from hulldown.frontends.web.shared.selection import Selection, in_words
from hulldown.frontends.web.trial import positions, shots
from hulldown.frontends.web.trial.odds import show_shot, way_in_words
from hulldown.frontends.web.trial.positions import Position, Scene, Where

# On a phone the odds lie below the board.
_INTO_SIGHT = "(it) => it.offsetTop > it.previousElementSibling.offsetTop && it.scrollIntoView({block: 'nearest'})"
_TOOLS = {
    "Odds": "Click a firer, then a target. Drag a unit to move it.",
    "Terrain": "Click the board to paint this terrain. On a table, drag a piece to move it.",
    "Add": "Click where the new unit should stand.",
    "Turn": "Click a piece to turn it clockwise.",
    "Remove": "Click a unit or some terrain to take it off.",
}


def register(service: Service) -> None:
    @page("/try")
    async def trial() -> None:
        await _Trial(await Selection.open(service)).build()


def _where(spot: Spot) -> Where:
    return list(spot.point) if spot.point else spot.place


class _Trial:
    def __init__(self, selection: Selection) -> None:
        self.selection, self.service = selection, selection.service
        self.setup, self.key = Setup(selection.game), ""
        self.scene: Scene | None = None
        self.listed: Scene | None = None  # the one whose choices are in the drop-down
        self.earlier: list[Position] = []
        self.arranged = False  # until then, the position follows the options and packs
        self.firer = self.target = self.typed = ""
        self.asked = False  # whether the odds on their way were asked for, or only follow a change
        self.changing = asyncio.Lock()

    async def build(self) -> None:
        with frame("Try"):
            ui.add_css(asset("shared/desk.css") + asset("trial/odds.css"))
            self.reload, self.reckon = Latest(self._reload), Latest(self._reckon)
            self.picker = await picker(self.selection, self.reload)
            self.faults = ui.element().classes("hd-problems")
            with ui.element().classes("hd-halves"):
                with panel(classes="hd-table"):
                    self._tools()
                    self.board = Board(self._clicked, on_drag=self._dragged, drag_features=True)
                    self.refusals = ui.element().classes("hd-problems hd-over")
                    with ui.element().classes("hd-row"):
                        self.back = Button("Undo", icon="undo", on_click=self._undo).props("flat")
                        Button("Start again", icon="restart_alt", on_click=self._start_again).props("flat")
                        ui.space()
                        self.unsaved = ui.label("Not saved").classes("hd-kind hd-unsaved")
                        self.unsaved.visible = False
                        Button("Save as a scenario", icon="save", on_click=self._save).props("outline")
                with panel("The odds", "hd-odds") as self.answer:
                    self.other = ui.select([], label="Pick an action, or click the board", with_input=True).props(FIELD)
                    self.other.on_value_change(
                        lambda event: event.value not in (None, self.typed) and self._ask("", "", event.value)
                    )
                    self.odds = ui.element().classes("hd-stack").props("aria-live=polite data-odds")
                    with self.odds:
                        ui.spinner(size="lg")
                    self.of = ui.input("A number to work out", placeholder="such as: number of blue's units")
                    self.of.props(f"{FIELD} clearable debounce=400 maxlength=300").on_value_change(self.reckon)
                    self.origin = ui.label().classes("hd-muted hd-made")
            self.reload()

    def _tools(self) -> None:
        with ui.element().classes("hd-row hd-tools"):
            self.tool = ui.toggle(list(_TOOLS), value="Odds").props("no-caps unelevated").classes("hd-toggle")
            labels = "Paint", "Side", "Unit"
            self.terrain, self.side, self.kind = (ui.select([], label=label).props(FIELD) for label in labels)
            self.over = ui.checkbox("Keep what is there").props("dense")
            self.busy = ui.spinner(size="sm")
        self.hint = ui.label().classes("hd-muted")
        self.tool.on_value_change(self._take_tool)
        self._take_tool()

    def _take_tool(self) -> None:
        tool = self.tool.value
        self.terrain.visible = tool == "Terrain" and bool(self.terrain.options)
        board = self.scene and self.scene.view["board"]
        self.over.visible = self.terrain.visible and bool(board and board["shape"] != "table")
        self.side.visible = self.kind.visible = tool == "Add"
        lacking = tool == "Terrain" and not self.terrain.options
        self.hint.text = "These rules have no terrain. A house rule can add some." if lacking else _TOOLS[tool]

    # The position

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        """One change at a time. More pieces may need the rules to be compiled again, which takes a moment."""
        async with self.changing:
            self.busy.visible = True
            try:
                yield
            finally:
                self.busy.visible = False

    async def _reload(self) -> None:
        """The rules or the scenario have changed."""
        async with self._working():
            try:
                self.setup = await asyncio.to_thread(self.selection.setup)
                key = await asyncio.to_thread(self._key)
                self.origin.text = f"Made from: {in_words(self.picker.made_from)}"
                if key != self.key:
                    self.key, self.earlier = key, []
                kept = self.selection.notes.get("positions", {}).get(key, {})
                self.firer, self.target, self.typed = kept.get("aim", ("", "", ""))
                self.arranged = bool(kept.get("position"))
                position = kept.get("position") or await in_worker(self.service, positions.opening, self.setup)
                scene = await in_worker(self.service, positions.first_sound, self.setup, [position])
            except hulldown.RulesError as fault:
                self.scene = None
                self.board.show("")
                with self.faults.clear():
                    show_problems(() if self.picker.lists_at_fault else fault.problems)
                with self.odds.clear():
                    ui.label("Mend that, pick something else, or start the position again.").classes("hd-muted")
                return
            self.faults.clear()
            offers = (self.terrain, scene.kinds["terrain"]), (self.kind, scene.kinds["unit"])
            for select, names in (*offers, (self.side, list(scene.view["sides"]))):
                value = select.value if select.value in names else next(iter(names), None)
                select.set_options({name: headed(name, scene.labels) for name in names}, value=value)
            await self._show(scene)
            self._take_tool()

    def _key(self) -> str:
        """A position is kept for each scenario and its lists, whether the usual scenario is picked by name or not."""
        setup, usual = self.selection.unmustered(), self.selection.usual_scenario()
        sources = [setup.scenario if setup.scenario != usual else "", *(it for pair in setup.armies for it in pair)]
        written = "".join(it.text if isinstance(it, hulldown.Text) else it or "" for it in sources)
        return f"{self.selection.game} {zlib.crc32(written.encode(errors='replace'))}"

    async def _show(self, scene: Scene) -> None:
        self.scene, self.back.enabled = scene, bool(self.earlier)
        self.unsaved.visible = self.arranged
        self.board.show(scene.picture)
        self.refusals.clear()
        firer, target = (name if self._unit(name) else "" for name in (self.firer, self.target))
        await self._aim(firer, target if firer else "", self.typed)

    def _unit(self, name: str) -> dict[str, Any]:
        return next((unit for unit in (self.scene.view["units"] if self.scene else ()) if unit["id"] == name), {})

    async def _keep(self, kept: dict[str, Any]) -> None:
        others = {key: it for key, it in self.selection.notes.get("positions", {}).items() if it.get("position")}
        await self.selection.keep(positions=others | {self.key: kept})

    async def _change(self, change: Callable[[Scene], Iterable[Position]]) -> None:
        """One that the rules refuse is not made."""
        async with self._working():
            if not self.scene or not (wanted := list(change(self.scene))):
                return
            try:
                scene = await in_worker(self.service, positions.first_sound, self.setup, wanted)
            except hulldown.RulesError as fault:
                with self.refusals.clear():
                    show_problems(fault.problems[:2])
                return
            self.earlier.append(self.scene.position)
            self.arranged, dropped = True, positions.tracks_dropped(self.scene.position, scene.position)
            await self._show(scene)
            with self.refusals:
                for side, track in dropped:
                    remark(
                        f"So that the rules allow this, no unit of {side} now has its {headed(track).lower()}.",
                        "warning",
                    )

    async def _undo(self) -> None:
        async with self._working():
            if self.earlier:
                with problems_shown(self.refusals):
                    scene = await in_worker(self.service, positions.first_sound, self.setup, [self.earlier.pop()])
                    self.arranged = True
                    await self._show(scene)

    async def _start_again(self) -> None:
        async with self.changing:
            if position := self.selection.notes.get("positions", {}).get(self.key, {}).get("position"):
                self.earlier.append(position)
            self.arranged = False
            await self._keep({})
        self.reload()

    async def _dragged(self, start: Spot, end: Spot) -> None:
        name, to = start.unit or start.feature, _where(end)

        def move(scene: Scene) -> Iterable[Position]:
            pieces = (piece for part in ("units", "features") for piece in scene.view[part] if piece["id"] == name)
            if start.point and end.point and (piece := next(pieces, None)):
                # On a table a piece keeps its place under the pointer, wherever it was picked up.
                point = [round(piece["at"][axis] + end.point[axis] - start.point[axis], 2) for axis in (0, 1)]
                return positions.moved(scene.position, name, point)
            return positions.moved(scene.position, name, to) if to else ()

        await self._change(move)

    async def _clicked(self, spot: Spot) -> None:
        tool, piece, at = self.tool.value, spot.unit or spot.feature, _where(spot)
        if tool == "Odds":
            clicked, firer = self._unit(spot.unit), self._unit(self.firer)
            if clicked and firer and clicked["side"] != firer["side"] and spot.unit != self.target:
                await self._ask(self.firer, spot.unit)
            else:
                await self._aim(spot.unit if clicked and spot.unit != self.firer else "", "")
        elif tool == "Terrain" and at and self.terrain.value:
            coat = self.terrain.value, at, spot.edge, self.over.value
            await self._change(lambda scene: positions.painted(scene.position, *coat))
        elif tool == "Add" and at and self.kind.value:
            await self._change(lambda scene: positions.with_unit(scene.position, self.kind.value, self.side.value, at))
        elif tool == "Turn" and piece and at:
            await self._change(lambda scene: positions.turned(scene.position, piece, scene.view))
        elif tool == "Remove":
            take_off = positions.removed if piece else positions.cleared
            await self._change(lambda scene: take_off(scene.position, piece or spot.place))

    def _save(self) -> None:
        async def save() -> None:
            await self._store(" ".join(title.value.split()), first.value)

        if scene := self.scene:
            with asking("Save as a scenario", "Save it", save):
                title = ui.input("Title", value="My position").props(f"{FIELD} autofocus")
                sides = {"": "As the rules decide"} | {side: headed(side) for side in scene.view["sides"]}
                usual = self._unit(self.firer).get("side") or str(scene.position.get("first", "")).lower()
                first = ui.select(sides, label="Who goes first", value=usual if usual in sides else "").props(FIELD)

    async def _store(self, title: str, first: str) -> None:
        if not (title and self.scene):
            raise Refused(422, "no-title", "give the scenario a title")
        selection, position = self.selection, self.scene.position
        needs = await in_worker(self.service, positions.packs_needed, self.setup, position)
        position = {"game": position["game"], "title": title, **position, "first": first}
        position["options"] = position.get("options", {}) | selection.options
        text = positions.as_text({part: value for part, value in position.items() if value}).text
        text = f"# needs: {', '.join(needs)}\n{text}" if needs else text
        kept = await asyncio.to_thread(selection.shelf.add, SCENARIO, f"{title.replace('/', ' ')}.yaml", text, title)

        def pick() -> None:
            with selection.saying(f"Saved as {kept.name}."):
                selection.scenario = kept.name

        await self._keep({})
        await self.picker.refresh(pick)

    # The odds

    async def _ask(self, firer: str, target: str, typed: str = "") -> None:
        self.asked = True
        await self._aim(firer, target, typed)

    async def _aim(self, firer: str, target: str, typed: str = "") -> None:
        if self.scene:
            self.firer, self.target, self.typed = firer, target, typed
            self.board.mark(chosen=filter(None, [firer]), targets=filter(None, [target]))
            self.odds.classes("hd-stale")
            self.reckon()
            await self._keep({"position": self.arranged and self.scene.position, "aim": [firer, target, typed]})

    async def _reckon(self) -> None:
        if not (scene := self.scene):
            return
        aim = firer, target, typed = self.firer, self.target, self.typed
        side, found, in_reach = self._unit(firer).get("side", ""), [], []
        asked = self.setup, scene.position
        with problems_shown(self.odds):
            if target or typed:
                found = await in_worker(self.service, shots.shots, *asked, side, *aim, (self.of.value or "").strip())
            elif firer:
                in_reach = await in_worker(self.service, shots.targets, *asked, side, firer)
            if scene is not self.scene or aim != (self.firer, self.target, self.typed):
                return
            if firer and not target:
                self.board.mark(chosen=[firer], targets=in_reach)
            with self.odds.clear().classes(remove="hd-stale"):
                self._tell(scene, found, in_reach)
            if self.asked:
                self.asked = False
                ui.run_javascript(f"({_INTO_SIGHT})(getHtmlElement({self.answer.id}))")
            await self._list_choices(scene)

    def _targets(self, shot: shots.Shot) -> list[str]:
        """The unit that was clicked, and then all who are not on the side of the first that the shot names."""
        named = (self._unit(word) for choice in shot.way for word in choice.split()[1:])
        side = next(filter(None, named), {}).get("side")
        return [
            self.target,
            *(unit["id"] for unit in (self.scene.view["units"] if self.scene else ()) if unit["side"] != side),
        ]

    def _tell(self, scene: Scene, found: list[shots.Shot], in_reach: list[str]) -> None:
        if scene.view["over"]:
            remark(f'In this position the game is already over, by "{scene.view["ending"]}".', "warning")
        elif found:
            for shot in found:
                show_shot(shot, self._targets(shot), brief=found[0].allowed and not shot.allowed, labels=scene.labels)
            if not self.selection.packs:
                ui.label("Pick some house rules above to see what they change.").classes("hd-muted")
        elif self.target:
            ui.label("No choice in these rules names just a firer and a target. Pick one from the list above.")
        elif self.firer:
            reach = "Those in its reach are ringed." if in_reach else "Nothing is in its reach: drag it closer."
            ui.label(f"{self.firer} is the firer. Now click a target. {reach}")
        else:
            ui.label("Click the unit that fires." if scene.view["units"] else "Pick a choice from the list above.")

    async def _list_choices(self, scene: Scene) -> None:
        if scene is self.listed:
            self.other.value = self.typed if self.typed in self.other.options else None
            return
        self.listed = scene
        try:
            ways = await in_worker(self.service, shots.on_offer, self.setup, scene.position)
        except hulldown.RulesError:
            ways = []
        shown = {shots.THEN.join(way): way_in_words(way, scene.labels) for way in ways}
        self.other.set_options(shown, value=self.typed if self.typed in shown else None)
