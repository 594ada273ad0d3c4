"""Everything that a server holds, with no word of HTTP but the status of a refusal."""

from __future__ import annotations

import os
import threading
from pathlib import Path

import platformdirs

import hulldown
from hulldown.frontends.http import tasks
from hulldown.frontends.http.jobs import Jobs
from hulldown.frontends.http.limits import Limits
from hulldown.frontends.http.matches import Matches
from hulldown.frontends.http.setups import Setup
from hulldown.frontends.http.store import Store
from hulldown.frontends.http.workers import Workers


class Service:
    """The `store`, its `matches`, the `jobs`, and the `workers` for short tasks. Close it, or use it in `with`.

    Its methods and theirs block, so call them from a thread and not from an event loop. Without a `folder`, the store
    is in the user's data folder.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.store = Store(platformdirs.user_data_path("hulldown", False) if folder is None else Path(folder))
        self.workers = Workers(3, self.limits.task_seconds, self.limits.waiting_tasks)
        self.matches = Matches(self.store, self.workers, self.limits)
        self.jobs = Jobs(self.workers, self.limits)
        self.stopping = threading.Event()  # tells streams to end

    def check(self, setup: Setup) -> list[hulldown.Problem]:
        """As `hulldown.check`, in limited time. The `rules` may be any kind of file that it takes."""
        return self.workers.run(tasks.check, setup)

    def close(self) -> None:
        self.stopping.set()
        for part in (self.jobs, self.matches, self.workers, self.store):
            part.close()

    def __enter__(self) -> Service:
        return self

    def __exit__(self, *fault: object) -> None:
        self.close()
