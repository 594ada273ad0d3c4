"""Keeps the bots of all matches playing."""

from __future__ import annotations

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

import hulldown
from hulldown.frontends.service import wire
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.limits import Limits
from hulldown.frontends.service.matches.hosted import HostedMatch
from hulldown.frontends.service.workers import WorkerPool

_THINKERS = 2
_PAUSES = (0.1, 0.5, 1, 2, 5)  # seconds before each further try; the last is repeated for as long as the store fails


class BotQueue:
    """Safe to share among threads."""

    def __init__(self, limits: Limits) -> None:
        self._workers = WorkerPool(_THINKERS, limits.bot_seconds, 0)
        self._pool = ThreadPoolExecutor(_THINKERS, "bots")
        self._lock = threading.Lock()
        self._thinking: set[str] = set()
        self._failures: WeakKeyDictionary[HostedMatch, int] = WeakKeyDictionary()  # in a row
        self._timers: dict[str, threading.Timer] = {}
        self._closed = False

    def rouse(self, hosted: HostedMatch) -> None:
        """A match joins the back of the queue for each of its bots' choices, so none can keep the others waiting."""
        due = hosted.bot_to_act()
        with self._lock:
            if timer := self._timers.pop(hosted.id, None):
                timer.cancel()
            if due and not self._closed and hosted.id not in self._thinking:
                self._thinking.add(hosted.id)
                self._pool.submit(self._think, hosted)

    def _think(self, hosted: HostedMatch) -> None:
        """A fault in the rules would only come again. One in the store or in a process may pass."""
        with self._lock:
            failures = self._failures.pop(hosted, 0)
        trouble, again = "", failures < len(_PAUSES)
        try:
            hosted.let_bot_play(self._workers)
        except hulldown.RulesError as fault:
            trouble = wire.problems(fault.problems)[0]["message"]
            code = fault.code if isinstance(fault, Refused) else ""
            again = code == "store-failed" or (again and code == "task-failed")
        except Exception:
            logging.getLogger(__name__).exception("a bot failed in match %s", hosted.id)
            trouble = "it failed, and the server's log says how"
        if trouble and not self._closed:
            hosted.report_bot(f"a bot {'is held up, and will try again' if again else 'cannot go on'}: {trouble}")
        with self._lock:
            self._thinking.discard(hosted.id)
            if trouble and again and not self._closed:
                self._failures[hosted] = failures + 1
                timer = threading.Timer(_PAUSES[min(failures, len(_PAUSES) - 1)], self.rouse, (hosted,))
                timer.daemon = True
                self._timers[hosted.id] = timer
                timer.start()
        if not trouble:
            self.rouse(hosted)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for timer in self._timers.values():
                timer.cancel()
        self._workers.close()
        self._pool.shutdown(cancel_futures=True)
