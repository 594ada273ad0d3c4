"""The Play page."""

from __future__ import annotations

import asyncio

from nicegui import ui

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.matches.hosted import HostedMatch
from hulldown.frontends.service.matches.seating import TOKEN_LENGTH
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.shelves.shelf import Shelf
from hulldown.frontends.web.match.elements import add_styles
from hulldown.frontends.web.match.keys import Keys, fits
from hulldown.frontends.web.match.lobby import Lobby, go_to
from hulldown.frontends.web.match.seats import is_umpired
from hulldown.frontends.web.play.screen import Screen
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.files import address
from hulldown.frontends.web.shared.frame import Selection, frame, page, panel, problems_shown
from hulldown.frontends.web.shared.visitors import visitor


def _invitation(service: Service, hosted: HostedMatch, keys: Keys, token: str) -> None:
    """Sitting down takes a click, or a chat program that fetches the link would use it up."""

    def sit() -> Keys:
        keys.sit(service, hosted, token)
        return keys

    with panel("An invitation", "hd-card"):
        if side := fits(hosted, token):
            ui.label(f"{headed(side)}'s seat in {hosted.rules.title}").classes("hd-title")
            ui.label("Once you sit down, the seat is this browser's and the link is spent.").classes("hd-muted")
            Button("Take this seat", on_click=lambda: go_to("/play", sit, faults)).props("unelevated size=lg")
        elif len(token) != TOKEN_LENGTH:
            ui.label("This link was cut short or changed on its way. Copy the whole of it, or ask the host again.")
        else:
            ui.label("This link has been used or replaced. If the seat is yours, ask the host for a new one.")
        ui.link("Just watch", f"/play/{hosted.id}")
        faults: ui.element = ui.element()


def register(service: Service) -> None:
    @page("/play")
    async def lobby() -> None:
        selection = await Selection.open(service)
        add_styles()
        with frame("Play", "Play a bot, share this screen, or send a seat to a friend."):
            await Lobby(selection).open()

    @page("/play/{match}")
    async def play(match: str, seat: str = "") -> None:
        with frame("Play"), problems_shown():
            hosted, keys = await asyncio.to_thread(Keys.held, service, visitor(), match)
            if seat and (fits(hosted, seat) or not keys.seats):
                _invitation(service, hosted, keys, seat)
            elif is_umpired(hosted.options):
                ui.navigate.to(f"/umpire/{match}")
            else:
                campaign = await asyncio.to_thread(Shelf(service.store, visitor()).named, keys.campaign)
                await Screen(service, hosted, keys).open((campaign.title, address(campaign)) if campaign else None)
