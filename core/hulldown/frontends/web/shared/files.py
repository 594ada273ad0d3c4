"""What can be done with any file on a shelf: open it, keep it, rename it, share it, and go back to an earlier one."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from nicegui import ui

from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.shelves import club, references
from hulldown.frontends.service.shelves.references import ARMY, CAMPAIGN, COMPARISON, RULES, SCENARIO, TABLE
from hulldown.frontends.service.shelves.shelf import File, Shelf
from hulldown.frontends.web.shared.controls import FIELD, asking

Then = Callable[[File], Awaitable[object]]
MOST_BYTES = 400_000  # a text that is edited must fit in one message from the browser
_SHOWN = 20_000  # characters of an earlier version
_NOUNS = {RULES: "House rules", SCENARIO: "Scenario", TABLE: "Table", ARMY: "Army list"}


def noun(file: File) -> str:
    return "Game" if file.is_game else _NOUNS.get(file.kind, file.kind.capitalize())


def when(file: File) -> str:
    then = time.localtime(file.updated)
    return f"{then.tm_mday} {time.strftime('%b %Y, %H:%M', then)}"


def came_to_nothing(file: File) -> bool:
    """A comparison that ended with no result. Its own page says why, and no list has it."""
    return file.kind == COMPARISON and not any(map(json.loads(file.text).get, ("result", "request")))


def address(file: File) -> str:
    """Of the page that opens it."""
    if file.kind == ARMY:
        return f"/armies?file={file.id}"
    if file.kind == CAMPAIGN:
        return f"/armies?show=campaign&file={file.id}"
    return f"/compare?file={file.id}" if file.kind == COMPARISON else f"/write?{urlencode({'file': file.name})}"


def keep_text(shelf: Shelf, file: File, text: str) -> File:
    """As the version after `file`, or as a new file if another window has changed that since. This blocks."""
    try:
        return shelf.revise(file.id, text, file.version)
    except Refused as fault:
        if fault.code != "file-changed":
            raise
        return shelf.add(file.kind, file.name, text)


def ask_to_rename(shelf: Shelf, file: File, then: Then) -> None:
    def rename() -> File:
        if not (wanted := " ".join(title.value.split())):
            raise Refused(422, "no-title", "give it a title")
        with shelf.store.transaction():
            if file.written and wanted != file.title:
                shelf.revise(file.id, references.retitled(shelf.file(file.id).text, wanted))
            return shelf.rename(file.id, wanted, f"{name.value}.x" if name.value.strip() else "")

    async def act() -> None:
        await then(await asyncio.to_thread(rename))

    with asking("Rename", "Rename it", act):
        title = ui.input("Title", value=file.title).props(f"{FIELD} autofocus")
        name = ui.input("File name", value=references.stem_of(file.name)).props(FIELD)
        name.props["suffix"] = f".{file.name.rpartition('.')[2]}"
        name.visible = file.kind != COMPARISON


async def ask_which_version(shelf: Shelf, file: File, then: Then) -> None:
    versions = {each.version: each for each in await asyncio.to_thread(shelf.versions, file.id)}

    async def act() -> None:
        await then(await asyncio.to_thread(shelf.revise, file.id, versions[which.value].text))

    def show() -> None:
        text.text = versions[which.value].text[:_SHOWN]

    if len(versions) == 1 or file.kind == COMPARISON:  # whose first is only the request
        with asking(f"Earlier versions of {file.title}"):
            ui.label("It has not been changed since it was made.")
        return
    with asking(f"Earlier versions of {file.title}", "Bring it back", act):
        earlier = {number: f"Version {number}, {when(each)}" for number, each in list(versions.items())[1:]}
        which = ui.select(earlier, label="Version", value=next(iter(earlier)), on_change=show).props(FIELD)
        text = ui.label().classes("hd-code hd-earlier").props("tabindex=0")
        ui.label("The present text is kept too, as another version.").classes("hd-muted")
        show()


async def ask_to_share(shelf: Shelf, file: File, then: Then) -> None:
    known, files = await asyncio.to_thread(lambda: (shelf.name(), club.with_companions(file, shelf.files())))

    def share() -> File:
        if not known:
            shelf.call(name.value)
        club.share(shelf, file.id)
        return shelf.file(file.id)

    async def act() -> None:
        await then(await asyncio.to_thread(share))

    with asking(f"Share {file.title}", "Share it", act):
        ui.label("Everyone here can then read it and copy it, as it is now. Only you can change it.")
        if files[1:]:
            ui.label(f"These go with it: {', '.join(each.title for each in files[1:])}.").classes("hd-message")
        name = ui.input("Your name").props(f"{FIELD} autofocus")
        name.visible = not known


def ask_to_delete(shelf: Shelf, file: File, then: Then) -> None:
    async def act() -> None:
        await asyncio.to_thread(shelf.delete, file.id)
        await then(file)

    with asking(f"Delete {file.title}", "Delete it", act):
        ui.label("It goes to the bin on your shelf, from which you can take it back. Games under way keep their own.")


def file_menu(shelf: Shelf, current: Callable[[], Awaitable[File | None]], then: Then) -> ui.button:
    """The button More, for the file that is `current`. `then` is given the file after each change."""

    def item(label: str, ask: Callable[[Shelf, File, Then], Awaitable[None] | None]) -> None:
        async def chosen() -> None:
            if (file := await current()) and (asked := ask(shelf, file, then)):
                await asked

        ui.menu_item(label, chosen)

    with ui.button("More", icon="more_horiz").props("flat") as button, ui.menu():
        item("Rename", ask_to_rename)
        item("Earlier versions", ask_which_version)
        item("Share with the club", ask_to_share)
        item("Delete", ask_to_delete)
    return button
