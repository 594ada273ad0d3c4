"""The workbench: write a rule, see what it does, and play it, in a browser.

Each page has a folder, whose `page.py` has `register(service)`. `match` and `shared` hold what several pages use.
"""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI

    from hulldown.frontends.service.service import Service

__all__ = ["mount"]

# Workers import this package for the pages' tasks, and would be slow to start if it imported NiceGUI.
if not find_spec("nicegui"):
    raise ModuleNotFoundError('the workbench needs nicegui: pip install "hulldown[web]"', name="nicegui")


def mount(app: FastAPI, service: Service) -> None:
    """Serve the workbench at the root of an app from `create_app`. A process can do so only once."""
    from hulldown.frontends.web import serving

    serving.mount(app, service)
