"""Buttons that act once, and the small dialogs that several pages ask with.

`controls.js` drops the second click of a double tap on any button of any page. `Button` also drops a click that comes
while the last is still being dealt with.
"""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from nicegui import events, ui

import hulldown
from hulldown.documents.english import capital
from hulldown.documents.files import decode

FIELD = "outlined dense options-dense bg-color=white"


def once(act: Callable[[], object]) -> Callable[[], Awaitable[None]]:
    """A handler that ignores whatever comes while it is at work, and that outlives the control which it was for."""
    busy, client = False, ui.context.client

    async def handler() -> None:
        nonlocal busy
        if not busy:
            busy = True
            try:
                with client:
                    if inspect.iscoroutine(result := act()):
                        await result
            finally:
                busy = False

    return handler


class Button(ui.button):
    """Its handler takes no argument. One that `repeats`, such as a plus sign, counts every tap."""

    def __init__(self, text: str = "", *, repeats: bool = False, **more: Any) -> None:
        self._repeats = repeats
        super().__init__(text, **more)
        if repeats:
            self.props("data-repeats")

    def on_click(self, callback: Any) -> Self:
        return super().on_click(callback if self._repeats else once(callback))


def file_button(
    label: str, take: Callable[[str, str], Awaitable[None]], most_bytes: int | None = None, props: str = "outline"
) -> ui.button:
    """`take` is given the file's name and its text. One that is no text is refused aloud."""

    def refuse(why: str) -> None:
        ui.notify(why, type="negative", multi_line=True, timeout=0, close_button="Close")

    async def uploaded(event: events.UploadEventArguments) -> None:
        name, raw = event.file.name, await event.file.read()
        upload.reset()
        try:
            text = await asyncio.to_thread(decode, raw, name)
        except hulldown.RulesError as fault:
            return refuse(f"{name}: {fault.problems[0].message}; {fault.problems[0].hint}.")
        if most_bytes and max(len(raw), len(text.encode())) > most_bytes:
            return refuse(too_large)
        with upload.client:
            await take(name, text)

    too_large = f"A file may hold at most {most_bytes or 0:,} bytes."
    upload = ui.upload(auto_upload=True, on_upload=uploaded, max_file_size=most_bytes).classes("hidden")
    upload.on_rejected(lambda: refuse(too_large))
    button = ui.button(label, icon="folder_open").props(props)
    return button.on("click", js_handler=f"() => getHtmlElement({upload.id}).querySelector('input').click()")


@contextmanager
def asking(heading: str, verb: str = "", act: Callable[[], Awaitable[object]] | None = None) -> Iterator[ui.dialog]:
    """A dialog with the block's fields. Enter or the button `verb` runs `act`, and closes it unless that is refused."""

    async def confirm() -> None:
        assert act
        try:
            await act()
        except hulldown.RulesError as fault:
            first = fault.problems[0]
            refused.text = f"{capital(first.message)}{first.hint and ': '}{first.hint}."
        else:
            dialog.close()

    with ui.context.client.content, ui.dialog(value=True) as dialog, ui.element("section").classes("hd-panel") as box:
        dialog.on("hide", dialog.delete)
        ui.label(heading).classes("hd-subtitle").props("role=heading aria-level=2")
        yield dialog
        refused = ui.label().classes("text-negative hd-refused").props("role=alert")
        with ui.element().classes("hd-row justify-end"):
            Button("Cancel" if verb else "Close", on_click=dialog.close).props("flat data-control=cancel")
            if verb:
                Button(verb, on_click=(confirmed := once(confirm)))
                box.on("keydown.enter", confirmed, js_handler="(key) => key.target.matches('.q-input input') && emit()")
