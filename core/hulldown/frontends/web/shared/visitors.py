"""Tells one browser from another, so that each keeps its own selection."""

from __future__ import annotations

import re
import secrets

from nicegui import ui
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_COOKIE = "hulldown_visitor"
_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class Visitors:
    """Gives each browser a random name, in a cookie that every page renews."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        known = HTTPConnection(scope).cookies.get(_COOKIE, "")
        scope[_COOKIE] = name = known if re.fullmatch("[0-9a-f]{32}", known) else secrets.token_hex(16)

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{_COOKIE}={name}; Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        try:
            await self.app(scope, receive, with_cookie)
        except RuntimeError as fault:
            if str(fault) != "No response returned.":  # all that this means is that the browser left first
                raise


def visitor() -> str:
    """The name of the browser whose page is being built or used."""
    return str(ui.context.client.request.scope[_COOKIE])
