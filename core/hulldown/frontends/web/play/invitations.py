"""The links by which friends take their seats, and onlookers watch."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.matches.hosted import HostedMatch
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.wire import Json
from hulldown.frontends.web.match.keys import Keys, fits
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import FIELD, remark
from hulldown.frontends.web.shared.links import Home, link_field

_SHUT = (
    "These links work only on this computer. For other computers and phones, stop the server and start it again "
    "with --host 0.0.0.0. The game will be kept."
)


class Invitations:
    """`ask` runs something in a thread, and says what it refuses."""

    def __init__(
        self, service: Service, hosted: HostedMatch, keys: Keys, ask: Callable[[Callable[[], None]], Awaitable[None]]
    ) -> None:
        self._service, self._hosted, self._keys, self._ask = service, hosted, keys, ask
        self._dialog, self._shown = ui.dialog(), self.unclaimed()
        self._empty: set[str] = set()
        home = Home(service)
        self._homes, self._shut, self._home = home.choices, home.shut, home.address

    def unclaimed(self) -> dict[str, str]:
        return {side: token for side, token in self._keys.invited.items() if fits(self._hosted, token)}

    def open(self) -> None:
        self._draw()
        self._dialog.open()

    def refresh(self, state: Json) -> None:
        before, self._empty = self._empty, {side for side, seat in state["seats"].items() if seat.get("empty")}
        if self._dialog.value and (self.unclaimed() != self._shown or before != self._empty):
            self._draw()

    def _draw(self) -> None:
        self._shown, match = self.unclaimed(), f"{self._home}/play/{self._hosted.id}"
        with self._dialog.clear(), ui.card().classes("pl-invite"):
            ui.label("Send a link").classes("hd-subtitle")
            if self._shut:
                remark(_SHUT, "warning")
            if len(self._homes) > 1:
                network = ui.select(self._homes, label="This computer's address", value=self._home).props(FIELD)
                network.on_value_change(lambda event: self._move(event.value))
            for side in self._keys.invited:
                if side in self._shown:
                    link_field(f"{headed(side)}'s seat", f"{match}?seat={self._shown[side]}")
                else:
                    with ui.element().classes("hd-row justify-between"):
                        ui.label(f"{headed(side)} has {'left' if side in self._empty else 'sat down'}.")
                        Button("Make a new link", on_click=partial(self._reissue, side)).props("flat")
            link_field("Onlookers", match)
            Button("Done", on_click=self._dialog.close)

    def _move(self, home: str) -> None:
        self._home = home
        self._draw()

    async def _reissue(self, side: str) -> None:
        def reissue() -> None:
            self._keys.invited[side] = self._hosted.reissue(self._keys.host, side)
            self._keys.keep(self._service)

        await self._ask(reissue)
