"""Everything that a server holds, with no word of HTTP but the status of a refusal."""

from __future__ import annotations

import os
import threading
from pathlib import Path

import platformdirs

from hulldown.frontends.service.jobs import Jobs
from hulldown.frontends.service.limits import Limits
from hulldown.frontends.service.matches.registry import Matches
from hulldown.frontends.service.shelves.migration import take_over_drafts
from hulldown.frontends.service.store import Store
from hulldown.frontends.service.workers import WorkerPool


class Service:
    """What a server holds: its matches, its comparisons and its worker processes. Close it, or use it in `with`.

    Matches are kept in `folder`, or else in the user's data folder. Raises RulesError if what is there is damaged, of a
    newer format, or in use by another server.
    """

    # The attributes are for the front ends in this package. Their methods block, so call them from a thread.

    def __init__(self, folder: str | os.PathLike[str] | None = None, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.store = Store(platformdirs.user_data_path("hulldown", False) if folder is None else Path(folder))
        take_over_drafts(self.store)
        self.workers = WorkerPool(3, self.limits.task_seconds, self.limits.waiting_tasks)
        self.matches = Matches(self.store, self.workers, self.limits)
        self.jobs = Jobs(self.workers, self.limits)
        self.stopping = threading.Event()  # tells streams to end
        self.listening = ""  # the address, once `hulldown serve` has one

    def close(self) -> None:
        """Ends the streams, comparisons and workers. Every match is stored already."""
        self.stopping.set()
        for part in (self.jobs, self.matches, self.workers, self.store):
            part.close()

    def __enter__(self) -> Service:
        return self

    def __exit__(self, *fault: object) -> None:
        self.close()
