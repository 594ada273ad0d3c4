"""The Games page."""

from __future__ import annotations

from hulldown.frontends.http import Service
from hulldown.frontends.web.frame import Selection, frame, page, picker


def register(service: Service) -> None:
    @page("/")
    async def games() -> None:
        selection = await Selection.open(service)
        with frame("Games", "Pick a game."):
            await picker(selection)
