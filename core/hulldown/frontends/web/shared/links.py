"""Links that are to be opened on another device."""

from __future__ import annotations

from nicegui import ui
from starlette.datastructures import URL

from hulldown.frontends.service.addresses import LOOPBACK, addresses
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.shared.controls import FIELD

# The clipboard API is closed to pages that come by plain HTTP, as they will in a club.
_COPY = """(event) => {
    event.target.closest('.q-field').querySelector('input').select();
    if (document.execCommand('copy')) emit();
}"""


def homes(opened_at: URL, listening: str) -> list[str]:
    """Where others can reach the server. A host who opened it on loopback must not send that address to a friend."""
    others = addresses(listening) if opened_at.hostname in LOOPBACK else []
    return [str(opened_at.replace(hostname=address)).rstrip("/") for address in others]


class Home:
    """The server's likeliest `address` among its `choices`. It is `shut` if only this computer can reach it."""

    def __init__(self, service: Service) -> None:
        here = ui.context.client.request.base_url
        self.choices = homes(here, service.listening)
        self.shut = here.hostname in LOOPBACK and not self.choices
        self.address = next(iter(self.choices), str(here).rstrip("/"))


def link_field(label: str, address: str) -> None:
    field = ui.input(label, value=address).props(f"{FIELD} readonly")
    with field.add_slot("append"):
        copy = ui.button("Copy", icon="content_copy").props("flat dense no-wrap data-control=copy-link")
        copy.on("click", lambda: copy.set_text("Copied"), js_handler=_COPY)
