"""Building an army list, with its total and its broken limits in sight."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import events, ui

import hulldown
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.web.armies.muster import Group, ListOptions, Muster
from hulldown.frontends.web.match.forces import ARMY, Forces, own_lists
from hulldown.frontends.web.match.lobby import file_button
from hulldown.frontends.web.shared.drafts import numbered
from hulldown.frontends.web.shared.frame import FIELD, Selection, panel, problems_shown, remark, show_problems, spoken


def free_name(selection: Selection, kind: str, wanted: str, suffix: str) -> str:
    stem = re.sub(r"\W+", "_", wanted.lower()).strip("_")[:60] or kind
    taken = selection.service.store.draft_names(kind)
    return next(name for name in numbered(stem, suffix) if name not in taken)


class ListBuilder:
    """The text is the list: each button rewrites it, and each change is stored. A shipped list is copied first."""

    def __init__(self, selection: Selection, rules: hulldown.Rules, setup: Setup, catalogue: ListOptions) -> None:
        self.selection, self.rules, self.setup, self.catalogue = selection, rules, setup, catalogue
        self.service = selection.service
        self.name, self.text = "", ""
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        with ui.element().classes("hd-split ar-builder"):
            with ui.element().classes("hd-stack"), panel():
                with ui.element().classes("hd-picker"):
                    self.which = ui.select({}, label="Army list", on_change=self._picked)
                    self.which.props(FIELD).classes("hd-wide")
                    ui.button("New", icon="add", on_click=self._new).props("outline")
                    ui.button("Download", icon="download", on_click=self._download).props("outline")
                    file_button("Open", ".yaml,.yml", lambda name, text: self._add_list(name.rpartition(".")[0], text))
                    with ui.button(icon="delete").props("outline aria-label=Delete") as self.bin, ui.menu():
                        ui.menu_item("Delete this list for good", self._delete)
                self.lines = ui.element().classes("hd-stack")
            with ui.element().classes("hd-stack ar-aside"):
                with panel(classes="ar-sums"):
                    with ui.element().classes("hd-row justify-between"):
                        self.total = ui.label().classes("ar-total").props("role=status")
                        self.go = ui.button("Play with it", icon="flag", on_click=self._play)
                    self.faults = ui.element()
                with panel("As a file"):
                    self.editor = ui.textarea(on_change=self._typed).classes("ar-text")
                    self.editor.props("outlined autogrow spellcheck=false aria-label=YAML")
        await self._show(self.selection.notes.get("army", ""))

    async def _show(self, name: str) -> None:
        lists = await asyncio.to_thread(own_lists, self.selection, self.rules.name) | self.catalogue.shipped
        if not lists:
            return await self._new()
        self.name = name if name in lists else next(iter(lists))
        self.text = lists[self.name]
        self.which.set_options({each: spoken(each) for each in lists}, value=self.name)
        await self.selection.keep(army=self.name)
        self.editor.value = self.text
        await self._draw()

    async def _picked(self, event: events.ValueChangeEventArguments[Any]) -> None:
        if event.value and event.value != self.name:
            await self._show(event.value)

    async def _add_list(self, wanted: str, text: str) -> None:
        name = await asyncio.to_thread(free_name, self.selection, ARMY, wanted, ".yaml")
        await asyncio.to_thread(self.service.store.put_draft, ARMY, name, text)
        await self._show(name)

    async def _new(self) -> None:
        units = next((f"{key}:\n- []\n" for key in self.catalogue.groups), "units: []\n")
        await self._add_list("my army", f"game: {self.rules.name}\ntitle: My army\n{units}")

    def _download(self) -> None:
        ui.download.content(self.text, self.name.removesuffix(".yaml") + ".yaml", "application/yaml")

    async def _play(self) -> None:
        """It goes to the first side that brings a list, which is the one that this screen usually plays."""
        with problems_shown(self.faults):
            forces = await Forces.open(self.selection)
            if forces.usual:
                await forces.pick(next(iter(forces.usual)), self.name)
                return ui.navigate.to("/play")
            with self.faults.clear():
                remark("This scenario sets out its own units. Pick one in which the sides bring lists.", "warning")

    async def _delete(self) -> None:
        await asyncio.to_thread(self.service.store.delete_draft, ARMY, self.name)
        await self._show("")

    async def _typed(self, event: events.ValueChangeEventArguments[Any]) -> None:
        if event.value != self.text:
            await self._keep(event.value or "")

    async def _keep(self, text: str) -> None:
        self.text = text
        with self.lines.client:
            async with self._lock:
                if self.name in self.catalogue.shipped:
                    self.name = await asyncio.to_thread(free_name, self.selection, ARMY, f"my {self.name}", ".yaml")
                    self.which.set_options({self.name: self.name} | dict(self.which.options), value=self.name)
                    await self.selection.keep(army=self.name)
                await asyncio.to_thread(self.service.store.put_draft, ARMY, self.name, self.text)
                if text is self.text:  # every key is kept, and only the latest is drawn
                    await self._draw()

    async def _change(self, muster: Muster, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self.text = self.editor.value = muster.text()
        await self._keep(self.text)

    async def _draw(self) -> None:
        text = hulldown.Text(self.name.removesuffix(".yaml") + ".yaml", self.text)
        work = partial(hulldown.audit, text, self.rules, self.setup.scenario, files=False)
        try:
            audit = await asyncio.to_thread(within, self.service.limits.task_seconds, work)
        except hulldown.RulesError as fault:
            audit = hulldown.Audit(text.file, problems=tuple(fault.problems))
        if text.text is not self.text:  # another list was opened, or this one changed, meanwhile
            return
        broken = any(problem.severity == "error" or problem.code == "empty-army" for problem in audit.problems)
        noun = "point" if audit.points == 1 else "points"
        self.total.set_text("No total" if audit.points is None else f"{audit.points:,} {noun}")
        self.go.set_enabled(not broken)
        self.bin.set_enabled(self.name not in self.catalogue.shipped)
        self.total.classes(replace="ar-total ar-broken" if broken else "ar-total")
        with self.faults.clear():
            show_problems(audit.problems)
            if not broken:
                remark("This list keeps to every limit.")
        with self.lines.clear():
            try:
                muster = Muster(text.text)
            except ValueError:
                ui.label("Mend the file, and its units will be shown here.").classes("hd-muted")
            else:
                self._groups(muster, audit)

    def _groups(self, muster: Muster, audit: hulldown.Audit) -> None:
        lines: Iterator[hulldown.Audit.Line] = iter(audit.lines)
        costs = self.catalogue.prices.items()
        prices = {name: spoken(name) + ("" if price is None else f" · {price}") for name, price in costs}
        for group in muster.groups():
            with ui.element().classes("ar-group"):
                with ui.element().classes("hd-row justify-between"):
                    name = f"{group.key.removesuffix('s')} {group.number}" if group.key else "units"
                    ui.label(spoken(name)).classes("hd-subtitle")
                    if group.key:
                        drop = partial(self._change, muster, group.among.pop, group.index)
                        ui.button(f"Remove {name}", on_click=drop).props("flat dense size=sm")
                for place in range(len(group.units)):
                    line = next(lines, None)
                    faulty = bool(line and any(problem.line == line.line for problem in audit.problems))
                    self._unit(muster, group, place, line.cost if line else None, faulty)
                add = ui.select(prices, label="Add a unit").props(FIELD).classes("ar-add")
                add.on_value_change(lambda e, units=group.units: self._change(muster, units.append, {"type": e.value}))
        with ui.element().classes("hd-row"):
            for key in self.catalogue.groups:
                more = partial(self._change, muster, lambda key: muster.data.setdefault(key, []).append([]), key)
                ui.button(f"Add a {spoken(key).lower().removesuffix('s')}", icon="add", on_click=more).props("outline")

    def _unit(self, muster: Muster, group: Group, place: int, cost: float | None, faulty: bool) -> None:
        unit = group.units[place]

        def recount(change: int) -> None:
            _put(unit, "count", number if (number := int(unit.get("count", 1)) + change) > 1 else None)
            if number < 1:
                with suppress(StopIteration):
                    del group.units[next(at for at, other in enumerate(group.units) if other is unit)]

        def mark(name: str, event: events.ValueChangeEventArguments[Any]) -> None:
            others = [other for other in unit.get("markers", []) if other != name]
            _put(unit, "markers", [*others, name] if event.value else others)

        def track(name: str, usual: str, event: events.ValueChangeEventArguments[Any]) -> None:
            tracks = dict(unit.get("tracks", {}))
            _put(tracks, name, None if event.value == usual else event.value)
            _put(unit, "tracks", tracks)

        with ui.element().classes("ar-unit ar-faulty" if faulty else "ar-unit"):
            with ui.element().classes("ar-count"):
                fewer = ui.button(icon="remove", on_click=partial(self._change, muster, recount, -1))
                fewer.props("flat dense aria-label=Fewer")
                ui.label(str(unit.get("count", 1)))
                more = ui.button(icon="add", on_click=partial(self._change, muster, recount, 1))
                more.props('flat dense aria-label="One more"')
            ui.label(spoken(str(unit["type"]))).classes("ar-type")
            ui.label("" if cost is None else str(cost)).classes("ar-cost")
            with ui.element().classes("ar-kit"):
                for name in self.catalogue.markers:
                    box = ui.checkbox(spoken(name), value=name in unit.get("markers", [])).props("dense")
                    box.on_value_change(partial(self._change, muster, mark, name))
                for name, words in self.catalogue.tracks.items():
                    now = unit.get("tracks", {}).get(name, words[0])
                    shown = {word: spoken(word) for word in words}
                    select = ui.select(shown, label=spoken(name), value=now if now in words else None).props(FIELD)
                    select.on_value_change(partial(self._change, muster, track, name, words[0]))


def _put(mapping: dict[str, Any], key: str, value: object) -> None:
    """What is empty is left unsaid."""
    if value:
        mapping[key] = value
    else:
        mapping.pop(key, None)
