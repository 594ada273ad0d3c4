"""The workbench: write a rule, see what it does, and play it, in a browser.

A module here that has `register(service)` is a page, and `mount` finds it.
"""

from __future__ import annotations

import pkgutil
from importlib import import_module

from fastapi import FastAPI
from nicegui import app as pages
from nicegui import ui
from starlette.routing import Match, Mount
from starlette.types import Scope

from hulldown.frontends.http import Service
from hulldown.frontends.web.frame import EMBLEM
from hulldown.frontends.web.visitors import Visitors

__all__ = ["mount"]


class _BesideTheApi(Mount):
    """Leaves the API to refuse its own unknown routes, in its own form."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return (Match.NONE, {}) if f"{scope['path']}/".startswith("/api/") else super().matches(scope)


def mount(app: FastAPI, service: Service) -> None:
    """Serve the workbench at the root of an app from `create_app`. A process can do so only once."""
    for module in pkgutil.iter_modules(__path__):
        if register := getattr(import_module(f"{__name__}.{module.name}"), "register", None):
            register(service)
    # A phone that sleeps for a minute comes back to the page that it left.
    ui.run_with(app, title="Hulldown", favicon=EMBLEM, reconnect_timeout=60, show_welcome_message=False)
    app.router.routes[-1] = _BesideTheApi("", Visitors(pages))
