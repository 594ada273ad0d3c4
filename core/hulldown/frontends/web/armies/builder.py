"""Building an army list, with its total and its broken limits in sight."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

from nicegui import events, ui

import hulldown
from hulldown.campaigns import lineup
from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves.references import ARMY, game_named_in
from hulldown.frontends.service.shelves.shelf import File
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.web.armies.muster import Group, ListOptions, Muster
from hulldown.frontends.web.shared import files
from hulldown.frontends.web.shared.controls import FIELD, Button, file_button
from hulldown.frontends.web.shared.frame import Selection, panel, remark, show_problems
from hulldown.frontends.web.shared.picker import Picker, limit_in_words, on_shelf_change, plainly, titled

_NO_SIDES = "This scenario sets out its own units. Pick one in which the sides bring lists."


class ListBuilder:
    """The text is the list: each button rewrites it, and each change is stored. A shipped list is copied first."""

    def __init__(
        self, selection: Selection, rules: hulldown.Rules, setup: Setup, catalogue: ListOptions, picker: Picker
    ) -> None:
        self.selection, self.rules, self.setup, self.catalogue = selection, rules, setup, catalogue
        self.service, self.shelf, self.picker = selection.service, selection.shelf, picker
        self.name, self.text = "", ""
        self.file: File | None = None  # as it was last stored, unless the list is shipped
        self._lock = asyncio.Lock()
        self._faced: dict[str, str] = {}  # the lists that were picked when it was last drawn

    def _called(self, name: str) -> str:
        return headed(name, self.rules.labels)

    async def open(self) -> None:
        with ui.element().classes("hd-split ar-builder"):
            with ui.element().classes("hd-stack"), panel():
                with ui.element().classes("hd-picker ar-files"):
                    self.which = ui.select({}, label="Army list", on_change=self._picked)
                    self.which.props(FIELD).classes("hd-wide")
                    Button("New", icon="add", on_click=self._new).props("flat")
                    file_button("Open", self._add_list, files.MOST_BYTES, "flat")
                    Button("Download", icon="download", on_click=self._download).props("flat")
                    self.printing = ui.button("Print", icon="print").props("flat target=_blank")
                    self.more = files.file_menu(self.shelf, self._stored, lambda file: self._show(file.id))
                self.lines = ui.element().classes("hd-stack")
            with ui.element().classes("hd-stack ar-aside"):
                with panel(classes="ar-sums"):
                    with ui.element().classes("hd-row justify-between"):
                        self.total = ui.label().classes("ar-total").props("role=status")
                        with ui.button("Play with it", icon="flag") as self.go, ui.menu().props("data-control=side"):
                            for side in self.picker.sides:
                                ui.menu_item(f"As {headed(side)}", partial(self._play, side))
                            if not self.picker.sides:
                                ui.label(_NO_SIDES).classes("q-pa-md")
                    self.faults = ui.element()
                with panel("As a file"):
                    self.editor = ui.textarea(on_change=self._typed).classes("ar-text")
                    self.editor.props("outlined autogrow spellcheck=false aria-label=YAML")
        await self._show(self.selection.notes.get(ARMY, ""))
        on_shelf_change(self.shelf, self._follow)

    async def _list(self) -> list[File]:
        own = await asyncio.to_thread(self.selection.own, ARMY)
        titles = await asyncio.to_thread(titled, self.selection, [*(it.name for it in own), *self.catalogue.shipped])
        if (titles, self.name) != (self.which.options, self.which.value):
            self.which.set_options(titles, value=self.name if self.name in titles else None)
        return own

    async def _show(self, wanted: str) -> None:
        """By its name or its id."""
        with self.lines.client:
            async with self._lock:
                own, shipped = await asyncio.to_thread(self.selection.own, ARMY), self.catalogue.shipped
                first = None if wanted in shipped else next(iter(own), None)
                self.file = next((file for file in own if wanted in (file.id, file.name)), first)
                self.name = self.file.name if self.file else wanted if wanted in shipped else next(iter(shipped), "")
                self.text = self.editor.value = self.file.text if self.file else shipped.get(self.name, self._blank())
                await self._list()
                await self.selection.keep(army=self.file.id if self.file else self.name)
                await self._draw()

    async def _follow(self) -> None:
        """What another window does to the list is shown here."""
        async with self._lock:
            now = next((it for it in await self._list() if self.file and it.id == self.file.id), None)
            if self._faced != self.selection.lists:
                await self._draw()
        if now and self.file and now.version > self.file.version and self.text == self.file.text:
            await self._show(now.id)

    async def _stored(self) -> File | None:
        async with self._lock:
            return self.file

    async def _picked(self, event: events.ValueChangeEventArguments[Any]) -> None:
        if event.value and event.value != self.name:
            await self._show(event.value)

    async def _add_list(self, wanted: str, text: str) -> None:
        file = await asyncio.to_thread(self.shelf.add, ARMY, wanted, text)
        if game_named_in(text) in (None, self.rules.name.lower()):
            await self._show(file.id)
        else:
            ui.navigate.to(files.address(file))

    def _blank(self) -> str:
        units = next((f"{key}:\n- []\n" for key in self.catalogue.groups), "units: []\n")
        return f"game: {self.rules.name}\ntitle: My army\n{units}"

    async def _new(self) -> None:
        await self._add_list("my_army.yaml", self._blank())

    def _download(self) -> None:
        ui.download.content(self.text, (self.name.removesuffix(".yaml") or "my_army") + ".yaml", "application/yaml")

    async def _play(self, side: str) -> None:
        async with self._lock:
            await self.picker.refresh(lambda: self.selection.lists.update({side: self.name}))
        ui.navigate.to("/play")

    async def _typed(self, event: events.ValueChangeEventArguments[Any]) -> None:
        if event.value != self.text:
            await self._keep(event.value or "")

    def _store(self, text: str) -> File:
        if self.file:
            return files.keep_text(self.shelf, self.file, text)
        title = f"My {headed(self.name or 'army').lower()}"
        return self.shelf.add(ARMY, f"my_{self.name or 'army'}.yaml", text, title)

    async def _keep(self, text: str) -> None:
        self.text = text
        with self.lines.client:
            async with self._lock:
                old, self.file = self.file, await asyncio.to_thread(self._store, self.text)
                if self.name != self.file.name:
                    self.name = self.file.name
                    await self._list()
                    await self.selection.keep(army=self.file.id)
                if old and old.id != self.file.id:
                    ui.notify(f"{old.title} was changed in another window, so this list is now {self.name}.")
                if text is self.text:  # every key is kept, and only the latest is drawn
                    await self._draw()

    async def _change(self, muster: Muster, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        if self.name and not self.file:
            muster.data["title"] = f"My {headed(self.name).lower()}"
        self.text = self.editor.value = muster.text()
        await self._keep(self.text)

    def _mismatches(self, text: hulldown.Text) -> list[hulldown.Problem]:
        with suppress(hulldown.RulesError):
            picked = {side: self.selection.source(name) for side, name in self.selection.lists.items()}
            asked = text, self.rules, self.setup.scenario, picked
            return within(self.service.limits.task_seconds, lineup.against_rivals, *asked)
        return []

    async def _draw(self) -> None:
        text = hulldown.Text(self.name.removesuffix(".yaml") + ".yaml", self.text)
        self._faced = dict(self.selection.lists)
        work = partial(hulldown.audit, text, self.rules, self.setup.scenario, files=False)
        try:
            audit = await asyncio.to_thread(within, self.service.limits.task_seconds, work)
        except hulldown.RulesError as fault:
            audit = hulldown.Audit(text.file, problems=tuple(fault.problems))
        broken = any(problem.severity == "error" or problem.code == "empty-army" for problem in audit.problems)
        mismatches = [] if broken else await asyncio.to_thread(self._mismatches, text)
        if text.text is not self.text:  # another list was opened, or this one changed, meanwhile
            return
        noun = "point" if audit.points == 1 else "points"
        self.total.set_text("No total" if audit.points is None else f"{audit.points:,} {noun}")
        self.go.set_enabled(not broken)
        self.more.set_enabled(bool(self.file))
        self.printing.set_enabled(bool(self.name))
        self.printing.props["href"] = f"/armies/sheet?{urlencode({'name': self.file.id if self.file else self.name})}"
        self.total.classes(replace="ar-total ar-broken" if broken else "ar-total")
        with self.faults.clear():
            show_problems(audit.problems if audit.points is None else map(plainly, audit.problems))
            for problem in mismatches:
                remark(f"It cannot meet the other side's list as it stands: {limit_in_words(problem)}", "warning")
            if not (broken or mismatches):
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
        prices = {name: self._called(name) + ("" if price is None else f" · {price}") for name, price in costs}
        for group in muster.groups():
            with ui.element().classes("ar-group"):
                with ui.element().classes("hd-row justify-between"):
                    name = f"{group.key.removesuffix('s')} {group.number}" if group.key else "units"
                    ui.label(headed(name)).classes("hd-subtitle")
                    if group.key:
                        drop = partial(self._change, muster, group.among.pop, group.index)
                        Button(f"Remove {name}", on_click=drop).props("flat dense data-control=remove-group")
                for place in range(len(group.units)):
                    line = next(lines, None)
                    faulty = bool(line and any(problem.line == line.line for problem in audit.problems))
                    self._unit(muster, group, place, line.cost if line else None, faulty)
                add = ui.select(prices, label="Add a unit").props(FIELD).classes("ar-add")
                add.on_value_change(lambda e, units=group.units: self._change(muster, units.append, {"type": e.value}))
        with ui.element().classes("hd-row"):
            for key in self.catalogue.groups:
                more = partial(self._change, muster, lambda key: muster.data.setdefault(key, []).append([]), key)
                Button(f"Add a {headed(key).lower().removesuffix('s')}", icon="add", on_click=more).props("outline")

    def _unit(self, muster: Muster, group: Group, place: int, cost: float | None, faulty: bool) -> None:
        unit = group.units[place]

        def recount(change: int) -> None:
            _put(unit, "count", number if (number := int(unit.get("count", 1)) + change) > 1 else None)
            if number < 1:
                with suppress(StopIteration):
                    del group.units[next(at for at, other in enumerate(group.units) if other is unit)]

        def mark(name: str, ticked: bool) -> None:
            others = [other for other in unit.get("markers", []) if other != name]
            _put(unit, "markers", [*others, name] if ticked else others)

        def track(name: str, usual: str, word: str) -> None:
            tracks = dict(unit.get("tracks", {}))
            _put(tracks, name, None if word == usual else word)
            _put(unit, "tracks", tracks)

        with ui.element().classes("ar-unit ar-faulty" if faulty else "ar-unit"):
            with ui.element().classes("ar-count"):
                fewer = Button(icon="remove", repeats=True, on_click=partial(self._change, muster, recount, -1))
                fewer.props("flat dense aria-label=Fewer")
                ui.label(str(unit.get("count", 1)))
                more = Button(icon="add", repeats=True, on_click=partial(self._change, muster, recount, 1))
                more.props('flat dense aria-label="One more"')
            ui.label(self._called(str(unit["type"]))).classes("ar-type")
            ui.label("" if cost is None else str(cost)).classes("ar-cost")
            with ui.element().classes("ar-kit"):
                for name in self.catalogue.markers:
                    box = ui.checkbox(self._called(name), value=name in unit.get("markers", [])).props("dense")
                    box.on_value_change(lambda event, name=name: self._change(muster, mark, name, event.value))
                for name, words in self.catalogue.tracks.items():
                    now = unit.get("tracks", {}).get(name, words[0])
                    shown = {word: self._called(word) for word in words}
                    select = ui.select(shown, label=self._called(name), value=now if now in words else None).props(
                        FIELD
                    )
                    usual = name, words[0]
                    select.on_value_change(lambda event, usual=usual: self._change(muster, track, *usual, event.value))


def _put(mapping: dict[str, Any], key: str, value: object) -> None:
    """What is empty is left unsaid."""
    if value:
        mapping[key] = value
    else:
        mapping.pop(key, None)
