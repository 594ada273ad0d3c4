"""Saves that remember who had each side, and open again on the page that they were played on."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping

from nicegui import ui

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service import tasks
from hulldown.frontends.service.matches.hosted import HostedMatch
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.match.keys import Keys
from hulldown.frontends.web.match.seats import FRIEND, HERE, bots_among, friends_among, is_umpired, page_of, players
from hulldown.frontends.web.shared.controls import FIELD, asking, file_button
from hulldown.frontends.web.shared.frame import panel, problems_shown


def save_with_seats(hosted: HostedMatch, keys: Keys) -> str:
    """Blocks."""
    save = json.loads(hosted.save(keys.host or next(iter(keys.seats.values()), None)))
    seats = hosted.state(None)["seats"].items()
    save["seats"] = {side: seat["bot"] or (HERE if side in keys.seats else FRIEND) for side, seat in seats}
    return json.dumps(save, indent=1) + "\n"


def offer_to_open(service: Service, visitor: str) -> None:
    async def begin(text: str, options: Mapping[str, str], seats: Mapping[str, str]) -> None:
        opened = await asyncio.to_thread(service.matches.resume, text, bots_among(seats))
        keys = await asyncio.to_thread(Keys.issued, service, visitor, opened, friends_among(seats))
        ui.navigate.to(f"{page_of(options)}/{keys.match}")

    async def take(name: str, text: str) -> None:
        with faults.clear(), problems_shown():
            sides, options = await asyncio.to_thread(service.workers.run, tasks.try_save, text, name)
            seats, known = json.loads(text).get("seats", {}), players()
            if is_umpired(options):
                await begin(text, options, {})
            elif set(seats) == set(sides) and all(who in known for who in seats.values()):
                await begin(text, options, seats)
            else:
                with asking("Who plays?", "Open the game", lambda: begin(text, options, chosen())):
                    ui.label("This save does not say who had each side.").classes("hd-muted")
                    menus = {side: ui.select(known, label=headed(side), value=HERE).props(FIELD) for side in sides}

                def chosen() -> dict[str, str]:
                    return {side: str(menu.value) for side, menu in menus.items()}

    with panel("Open a saved game"):
        ui.label("It goes on with the same players, on the page that it was played on.").classes("hd-muted")
        file_button("Choose a file", take)
        faults = ui.element()
