"""Tells one member's browser from another's, by the key in its cookie."""

from __future__ import annotations

import json

from nicegui import ui
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hulldown.frontends.service.shelves.members import is_key, new_key

_COOKIE = "hulldown_visitor"
_CHANGE_KEY = "/shelf/key"
_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class Visitors:
    """Gives each browser a random key, in a cookie that every page renews."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        # By POST, so that the guard turns away another site that would put a visitor on a shelf of its choosing.
        changing = request.method == "POST" and request.url.path == _CHANGE_KEY
        known = (await request.body()).decode(errors="replace") if changing else ""
        known = known if is_key(known) else request.cookies.get(_COOKIE, "")
        scope[_COOKIE] = key = known if is_key(known) else new_key()

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{_COOKIE}={key}; Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        try:
            await (HTMLResponse() if changing else self.app)(scope, receive, with_cookie)
        except RuntimeError as fault:
            if str(fault) != "No response returned.":  # all that this means is that the browser left first
                raise


def visitor() -> str:
    """The key of the browser whose page is being built or used."""
    return str(ui.context.client.request.scope[_COOKIE])


def hand_key(key: str, then: str) -> None:
    """This browser takes another key, and goes to a page."""
    sent = json.dumps({"method": "POST", "body": key})
    ui.run_javascript(f"fetch('{_CHANGE_KEY}', {sent}).then(() => location.replace({json.dumps(then)}))")
