"""Turns away foreign and oversized requests before anything else sees them, whatever is mounted on the app."""

from __future__ import annotations

import re
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hulldown.frontends.service import wire
from hulldown.frontends.service.addresses import LOOPBACK
from hulldown.frontends.service.faults import Refused

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:\[\]]+))(?::[0-9]+)?")


class Guard:
    """The Host check foils a site that points its own name at this machine, and the Origin check its scripts."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str], origins: Sequence[str], most_bytes: int) -> None:
        self.app, self.origins, self.most_bytes = app, origins, most_bytes
        self.hosts = {host.lower() for host in (*LOOPBACK, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        try:
            self._check_headers(scope)
            if scope["type"] == "http":
                receive = await self._buffered(receive)
        except Refused as fault:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await JSONResponse({"problems": wire.problems(fault.problems)}, fault.status)(scope, receive, send)
        await self.app(scope, receive, send)

    def _check_headers(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        found, reached_at = _HOST.fullmatch(host), (scope.get("server") or ("",))[0]
        if not found or (found[1] or found[2]) not in (*self.hosts, reached_at):
            hint = "if the name is this server's, start it with --allow-host NAME"
            raise Refused(403, "foreign-host", "this server does not go by that name", hint)
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", *self.origins):
            hint = "if the site is yours, start the server with --allow-origin URL"
            raise Refused(403, "foreign-origin", "pages of other sites may not call this server", hint)
        length = headers.get("content-length", "")
        if length.isascii() and length.isdigit() and (len(length) > 18 or int(length) > self.most_bytes):
            raise self._too_large()

    async def _buffered(self, receive: Receive) -> Receive:
        """A body sent in chunks states no length, so it has to be counted."""
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > self.most_bytes:
                raise self._too_large()
            if not message.get("more_body"):
                message = {"type": "http.request", "body": bytes(body)}
                break
        waiting = [message]

        async def again() -> Message:
            return waiting.pop() if waiting else await receive()

        return again

    def _too_large(self) -> Refused:
        return Refused(413, "too-large", f"a request may hold at most {self.most_bytes:,} bytes")
