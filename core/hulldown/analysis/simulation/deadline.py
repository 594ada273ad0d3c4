"""When work must end: at a time, or when it is told to."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace

from hulldown.analysis.bots.arena import GLANCE
from hulldown.analysis.bots.threads import THREADS
from hulldown.documents.problems import Span, refusal


@dataclass(frozen=True)
class Deadline:
    at: float  # by `time.monotonic`
    stop: threading.Event | None

    @classmethod
    def after(cls, seconds: float | None, stop: threading.Event | None) -> Deadline:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise refusal("bad-value", Span(), f"the seconds cannot be {seconds!r}", "give a number above 0")
        return cls(time.monotonic() + (seconds or math.inf), stop)

    @property
    def left(self) -> float:
        return max(0.0, self.at - time.monotonic())

    @property
    def stopped(self) -> bool:
        return bool(self.stop and self.stop.is_set())

    def passed(self) -> bool:
        return self.stopped or not self.left

    def less(self, seconds: float) -> Deadline:
        return replace(self, at=self.at - seconds)

    def within(self, seconds: float) -> Deadline:
        return replace(self, at=min(self.at, time.monotonic() + seconds))

    @contextmanager
    def signal(self) -> Iterator[threading.Event]:
        """An event that is set when it passes, for those who ask it and do not wait on it."""
        passed = _Signal(self)
        try:
            yield passed
        finally:
            passed.set()

    def sees_through(self, tasks: Sequence[Callable[[], object]]) -> bool:
        """Whether tasks that cannot be cut short get done in time, side by side. Late ones go on unheeded."""
        if self.passed():
            return False
        if not THREADS:
            for task in tasks:
                task()
            return not self.passed()
        futures = [Future[object]() for _ in tasks]
        for task, future in zip(tasks, futures, strict=True):
            threading.Thread(target=_fulfil, args=(future, task), daemon=True).start()
        while wait(futures, min(GLANCE, self.left)).not_done:
            if self.passed():
                return False
        for future in futures:
            future.result()
        return True


class _Signal(threading.Event):
    def __init__(self, deadline: Deadline) -> None:
        super().__init__()
        self._deadline = deadline

    def is_set(self) -> bool:
        return super().is_set() or self._deadline.passed()


def _fulfil(future: Future[object], task: Callable[[], object]) -> None:
    try:
        future.set_result(task())
    except Exception as fault:
        future.set_exception(fault)
