"""Runs the app under uvicorn."""

from __future__ import annotations

import gc
import os
import socket
import sys

import uvicorn
from fastapi import FastAPI

from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service


def listen(host: str, port: int) -> socket.socket:
    """Bound before the server starts, so that a failure is a plain message and port 0 can be reported."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as fault:
        number = getattr(fault, "errno", None) or 0
        why = os.strerror(number).lower() if number > 0 else "there is no such address"
        hint = "give another --port or --host"
        raise Refused(500, "cannot-listen", f"cannot listen on {host} port {port}: {why}", hint) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small answer may wait 40 ms
    return listener


def run(app: FastAPI, service: Service, listener: socket.socket) -> None:
    """Until the process is told to stop."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            service.stopping.set()
            await super().shutdown(sockets)
            service.matches.put_away()  # after SIGTERM, uvicorn ends the process as soon as this returns

    service.listening = listener.getsockname()[0]
    # An access log would record the tokens of streams.
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=5,
        ws_max_size=service.limits.request_bytes,
    )
    sys.setswitchinterval(0.001)  # a request changes threads many times, and a busy one would delay each by 5 ms
    gc.set_threshold(10_000)  # a command's is far higher, and would let the garbage of hours pile up
    gc.freeze()  # spares each full collection a walk through the web libraries
    Server(config).run([listener])
