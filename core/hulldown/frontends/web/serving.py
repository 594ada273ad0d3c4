"""Puts the pages on the app that holds the API."""

from __future__ import annotations

from functools import partial

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from nicegui import app as pages
from nicegui import ui
from starlette.routing import Match, Mount
from starlette.types import Scope

from hulldown.frontends.service.service import Service
from hulldown.frontends.web.armies import page as armies
from hulldown.frontends.web.ask import page as ask
from hulldown.frontends.web.compare import page as compare
from hulldown.frontends.web.games import page as games
from hulldown.frontends.web.play import page as play
from hulldown.frontends.web.shared.frame import EMBLEM
from hulldown.frontends.web.shared.visitors import Visitors
from hulldown.frontends.web.shelf import page as shelf
from hulldown.frontends.web.trial import page as trial
from hulldown.frontends.web.umpire import page as umpire
from hulldown.frontends.web.write import page as write

PATIENCE = 60  # seconds for which a page that is cut off is kept. After that it loads afresh when it comes back.


class _BesideTheApi(Mount):
    """Leaves the API to refuse its own unknown routes, in its own form."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return (Match.NONE, {}) if f"{scope['path']}/".startswith("/api/") else super().matches(scope)


def mount(app: FastAPI, service: Service) -> None:
    for page in (games, write, trial, ask, compare, play, umpire, armies, shelf):
        page.register(service)
    ui.run_with(
        app,
        title="Hulldown",
        favicon=EMBLEM,
        reconnect_timeout=PATIENCE,
        show_welcome_message=False,
        tailwind=False,  # which would be compiled in the browser, for each page and after each change to it
        gzip_middleware_factory=partial(GZipMiddleware, compresslevel=3),
    )
    app.router.routes[-1] = _BesideTheApi("", Visitors(pages))
