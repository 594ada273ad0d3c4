"""Puts the pages on the app that holds the API."""

from __future__ import annotations

import pkgutil
from importlib import import_module

from fastapi import FastAPI
from nicegui import app as pages
from nicegui import ui
from starlette.routing import Match, Mount
from starlette.types import Scope

from hulldown.frontends import web
from hulldown.frontends.http import Service
from hulldown.frontends.web.frame import EMBLEM
from hulldown.frontends.web.visitors import Visitors


class _BesideTheApi(Mount):
    """Leaves the API to refuse its own unknown routes, in its own form."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return (Match.NONE, {}) if f"{scope['path']}/".startswith("/api/") else super().matches(scope)


def mount(app: FastAPI, service: Service) -> None:
    for module in pkgutil.iter_modules(web.__path__):
        if register := getattr(import_module(f"{web.__name__}.{module.name}"), "register", None):
            register(service)
    # A phone that sleeps for a minute comes back to the page that it left.
    ui.run_with(app, title="Hulldown", favicon=EMBLEM, reconnect_timeout=60, show_welcome_message=False)
    app.router.routes[-1] = _BesideTheApi("", Visitors(pages))
