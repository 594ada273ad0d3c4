"""`hulldown serve`: the HTTP API, and the workbench beside it."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from hulldown.frontends.cli import common


def serve(
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="The port, or 0 for any that is free.")
    ] = 8000,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets in your whole network.")
    ] = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option("--data", metavar="DIR", help="Where to keep matches, if not in your data folder.")
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A further name that the server goes by. May be repeated."),
    ] = None,
    origins: Annotated[
        list[str] | None,
        typer.Option("--allow-origin", metavar="URL", help="A site whose pages may call the API. May be repeated."),
    ] = None,
) -> None:
    """Serve the workbench, and the HTTP API under /api."""
    try:
        from hulldown.frontends.http import Service, create_app, server
        from hulldown.frontends.service.addresses import addresses
        from hulldown.frontends.web import mount
    except ModuleNotFoundError as fault:
        common.fail("missing-extra", f"serve needs {fault.name}, which is not installed", 'pip install "hulldown[web]"')
    everywhere = host in ("", "0.0.0.0", "::")
    with server.listen(host, port) as listener, Service(data) as service:
        hosts = [] if everywhere else [host]
        app = create_app(service, [*(names or ()), *hosts], origins or ())
        mount(app, service)
        # Cookies go by name, so the host keeps their seats only if this one is the same with and without --host.
        own = ("::1" if host == "::" else "127.0.0.1") if everywhere else host
        listening, port = listener.getsockname()[:2]
        address = f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}"
        common.say(f"Hulldown is at {address}/")
        common.say(f"Matches are kept in {service.store.path}. Ctrl-C stops the server.")
        for other in addresses(listening):
            common.say(f"Other devices reach it at http://{other}:{port}/")
        if everywhere:
            common.complain("Anyone who can reach this machine can use it, at its address on the network.")
        server.run(app, service, listener)


COMMANDS = [serve]
