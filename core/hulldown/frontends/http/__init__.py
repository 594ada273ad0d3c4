"""The HTTP API. `create_app(Service(folder))` is an ASGI app, and `hulldown serve` runs one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hulldown.frontends.service.limits import Limits
from hulldown.frontends.service.service import Service

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["Limits", "Service", "create_app"]


def create_app(service: Service, hosts: Sequence[str] = (), origins: Sequence[str] = ()) -> FastAPI:
    """The API under /api. Raises ImportError, with the command that mends it, if the `web` extra is missing.

    `hosts` are further names by which the server is reached, and `origins` other sites whose pages may call it.
    """
    try:
        from hulldown.frontends.http.app import build
    except ModuleNotFoundError as fault:
        raise ImportError(f'the HTTP API needs {fault.name}: pip install "hulldown[web]"') from fault
    return build(service, hosts, origins)
