"""What the verbs that have bots play share: their options, and Ctrl-C."""

from __future__ import annotations

import logging
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hulldown.frontends.cli import common


class Engine(StrEnum):
    wasm = "wasm"
    python = "python"


Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="How many cores to use. Without it, all.")]
Engines = Annotated[Engine, typer.Option(help="Both play the same games; python is far slower.")]
Budget = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="How many continuations the search bot tries for each decision.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")]


@contextmanager
def stoppable() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event. A second ends the command at once."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop.set()

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def dask_hushed(scheduler: str | None) -> Iterator[None]:
    """Dask logs tracebacks for troubles that we explain, and sets its loggers' levels itself when it is imported."""
    usual = logging.root.manager.disable
    logging.disable(logging.CRITICAL if scheduler else usual)
    try:
        yield
    finally:
        logging.disable(usual)


def check_destination(path: Path, option: str, *endings: str) -> None:
    """Before any long work. The suffix keeps a slip of the fingers from writing over a rule file."""
    common.check_ending(path, option, *endings)
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        message = f"the {'report' if option == '--report' else 'file'} cannot be written here"
        common.fail("unwritable", message, "name a file in a folder that exists", str(path))
