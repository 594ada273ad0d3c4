"""The Shelf page: a member's name and files, the link for their other devices, and what the club has shared."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from hulldown.frontends.service.service import Service
from hulldown.frontends.service.shelves import club, references
from hulldown.frontends.service.shelves.members import CLUB, is_key, new_key
from hulldown.frontends.service.shelves.references import ARMY, CAMPAIGN, COMPARISON, SCENARIO, TABLE
from hulldown.frontends.service.shelves.shelf import File, Shelf
from hulldown.frontends.web.shared import files
from hulldown.frontends.web.shared.controls import FIELD, Button, asking, once
from hulldown.frontends.web.shared.frame import Selection, asset, frame, page, panel, picker, problems_shown, remark
from hulldown.frontends.web.shared.links import Home, link_field
from hulldown.frontends.web.shared.titles import title_of
from hulldown.frontends.web.shared.visitors import hand_key

_ICONS = {SCENARIO: "map", TABLE: "table_chart", ARMY: "groups", CAMPAIGN: "military_tech", COMPARISON: "balance"}


def register(service: Service) -> None:
    @page("/shelf")
    async def shelf(key: str | None = None) -> None:
        selection = await Selection.open(service)
        with frame("Shelf", "What you make is yours. Share it when it is ready, and copy what others have shared."):
            ui.add_css(asset("shelf/shelf.css"))
            if key in (None, selection.visitor):
                await _Shelves(selection).build()
            else:
                await _arrive(selection.shelf, Shelf(service.store, key or ""))


async def _arrive(here: Shelf, linked: Shelf) -> None:
    """Taking up a shelf needs a click, since a link may have been sent by anyone."""
    owner, sitting = await asyncio.to_thread(lambda: (linked.name(), here.name()))

    async def take_up() -> None:
        if not sitting:
            await asyncio.to_thread(here.move_to, linked)
        hand_key(linked.key, "/shelf")

    with panel("A link to a shelf", "hd-card"):
        if not (is_key(linked.key) and owner):
            why = "has been replaced by a newer one" if is_key(linked.key) else "has been cut short"
            remark(f"This link {why}. Copy it again from the Shelf page of your other device.", "error")
        else:
            ui.label(f"{owner}'s shelf").classes("hd-title")
            if sitting:
                remark(f"This browser has {sitting}'s shelf, and will need that shelf's link to go back.", "warning")
            else:
                ui.label("Whatever has been made in this browser moves onto it. Go on only if the shelf is yours.")
            Button("Use it in this browser", on_click=take_up).props("size=lg")
        ui.link("Keep this browser's shelf", "/shelf")


class _Shelves:
    def __init__(self, selection: Selection) -> None:
        self.selection, self.shelf = selection, selection.shelf
        self.old = Shelf(self.shelf.store, member=CLUB)

    async def build(self) -> None:
        await picker(self.selection, folded=True)
        with panel(classes="sh-member"):
            with ui.element().classes("hd-row"):
                self.name = ui.input("Your name", value=await asyncio.to_thread(self.shelf.name)).props(FIELD)
                self.name.on("keydown.enter", called := once(self._call))
                Button("Save the name", on_click=called)
                ui.space()
                Button("Use on another device", icon="devices", on_click=self._show_link).props("outline")
            self.faults = ui.element().classes("hd-problems")
        self.lists = ui.element().classes("sh-shelves")
        await self._draw()

    async def _call(self) -> None:
        with problems_shown(self.faults):
            await asyncio.to_thread(self.shelf.call, self.name.value)
            with self.faults.clear():
                remark("That is the name which the club will see.")

    async def _show_link(self) -> None:
        async def replace_key() -> None:
            await asyncio.to_thread(self.shelf.move_to, fresh := Shelf(self.shelf.store, new_key()))
            hand_key(fresh.key, "/shelf")

        with problems_shown(self.faults):
            await asyncio.to_thread(self.shelf.call, self.name.value)
            self.faults.clear()
            with asking("Your shelf on another device"):
                ui.label("Open this link there. Whoever has it has your files and your seats, so keep it to yourself.")
                home = Home(self.selection.service)
                if home.shut:
                    remark(
                        "It works only on this computer, until the server is started with --host 0.0.0.0.", "warning"
                    )
                link_field("Your shelf's link", f"{home.address}/shelf?key={self.shelf.key}")
                Button("Shut out every other device, and make a new link", on_click=replace_key).props("flat")

    async def _do(self, work: Callable[..., object], *arguments: object) -> None:
        self.faults.clear()
        with problems_shown(self.faults):
            await asyncio.to_thread(work, *arguments)
        await self._draw()

    def _look(self) -> tuple[list[File], list[File], list[File], dict[str, str]]:
        shelf = self.shelf
        shared = club.shared(shelf.store)
        owners = {file.owner: Shelf(shelf.store, member=file.owner).name() for file in shared}
        own = [file for file in shelf.files() if not files.came_to_nothing(file)]
        return own, shelf.files(deleted=True) + self.old.files(deleted=True), shared, owners

    async def _draw(self, _changed: File | None = None) -> None:
        own, binned, shared, owners = await asyncio.to_thread(self._look)
        self.name.value = self.name.value or await asyncio.to_thread(self.shelf.name)
        with self.lists.clear():
            with ui.element().classes("hd-stack"):
                with panel("Your shelf", "sh-own"):
                    if not own:
                        ui.label("Your house rules, games, scenarios, lists, campaigns and comparisons are kept here.")
                    for file in own:
                        self._own(file)
                if binned:
                    with panel("The bin", "sh-bin"):
                        for file in binned:
                            restore = (self.old if file.owner == CLUB else self.shelf).restore
                            with _row(file, "the club's" if file.owner == CLUB else ""):
                                Button("Take it back", on_click=partial(self._do, restore, file.id)).props("outline")
            with panel("The club's shelf", "sh-club"):
                if not shared:
                    ui.label("Nobody has shared anything yet.").classes("hd-muted")
                for file in shared:
                    self._shared(file, owners[file.owner], any(it.origin == file.id for it in own))

    def _own(self, file: File) -> None:
        async def current() -> File:
            return await asyncio.to_thread(self.shelf.file, file.id)

        state = "" if not file.shared else "shared" if file.shared == file.version else "changed since you shared it"
        with _row(file, state, files.address(file)):
            if file.shared:
                Button("Stop sharing", on_click=partial(self._do, self.shelf.share, file.id, False)).props("flat")
            else:
                Button("Share", on_click=partial(files.ask_to_share, self.shelf, file, self._draw)).props("outline")
            files.file_menu(self.shelf, current, self._draw)

    def _shared(self, file: File, owner: str, copied: bool) -> None:
        about = ", ".join(filter(None, [owner and f"by {owner}", "you have a copy" if copied else ""]))
        with _row(file, about, f"/write?shared={file.id}" if file.written else ""):
            if file.owner != self.shelf.member:
                Button("Copy", on_click=partial(self._do, club.copy, self.shelf, file.id)).props("outline")
            if file.owner == CLUB:
                Button("To the bin", on_click=partial(self._do, self.old.delete, file.id)).props("flat")


@contextmanager
def _row(file: File, state: str, address: str = "") -> Iterator[None]:
    game = references.game_named_in(file.text) if file.written else None
    with ui.element().classes("sh-file"):
        ui.icon("casino" if file.is_game else _ICONS.get(file.kind, "edit_note"))
        with ui.element().classes("sh-about"):
            title = ui.link(file.title, address).props("data-control=file") if address else ui.label(file.title)
            title.classes("hd-message")
            parts = files.noun(file) + (f" for {title_of(game)}" if game else ""), files.when(file), state
            ui.label(" · ".join(filter(None, parts))).classes("hd-muted")
        with ui.element().classes("hd-row sh-acts"):
            yield
