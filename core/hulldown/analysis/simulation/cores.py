"""Batches on this machine's cores."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from hulldown.analysis.bots.arena import Interrupter
from hulldown.analysis.bots.threads import pool
from hulldown.analysis.simulation.series import Series, Tally

PATIENCE = 1.5  # seconds of play in Python, after which it is worth starting processes


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cores:
    """WebAssembly runs without Python's lock, so threads use every core. For long play in Python, each thread hands its
    batches to a process. That is a new interpreter: forking is unsafe beside threads, and `multiprocessing` would run
    the caller's script again.
    """

    batch_seconds = 0.1

    def __init__(self, jobs: int, all_series: Sequence[Series]) -> None:
        for series in all_series:
            series.prepare()
        self._jobs, self._interrupter = jobs, Interrupter()
        self._pool = pool(jobs)
        self._exportable = {each: pickle.dumps(each) for each in all_series if jobs > 1 and each.in_python}
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._hiring = threading.Lock()
        self._began = time.monotonic()

    def count(self) -> int:
        return self._jobs

    def submit(self, series: Series, first: int, games: int) -> Future[Tally]:
        return self._pool.submit(self._play, series, first, games)

    def result(self, batch: Future[Tally]) -> Tally:
        return batch.result()

    def close(self) -> None:
        with self._hiring:
            self._interrupter.interrupt()
        for process in self._processes.values():
            process.kill()
        self._pool.shutdown(cancel_futures=True)
        for process in self._processes.values():
            with suppress(OSError, ValueError):
                process.communicate()

    def _play(self, series: Series, first: int, games: int) -> Tally:
        """Whatever goes wrong in a process, the batch is played here, where a true fault is raised with its cause."""
        if time.monotonic() > self._began + PATIENCE and (pickled := self._exportable.get(series)):
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                if (process := self._own_process()) and process.stdin and process.stdout:
                    pickle.dump((pickled, first, games), process.stdin)
                    process.stdin.flush()
                    if isinstance(tally := pickle.load(process.stdout), Tally):
                        return tally
            self._exportable = {}
        return series.play(first, games, self._interrupter)

    def _own_process(self) -> subprocess.Popen[bytes] | None:
        thread = threading.get_ident()
        with self._hiring:
            if thread not in self._processes and sys.executable and not self._interrupter.interrupted:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "hulldown.analysis.simulation.remote"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                    start_new_session=True,  # Ctrl-C is for the caller alone
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # and so on Windows
                )
            return self._processes.get(thread)
