"""Runs open-ended work in other processes, where it can be stopped and cannot hold up the server.

A pool from the standard library cannot end one task that has begun, which is the whole point here.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, cast

import hulldown
from hulldown.frontends.service.faults import Refused, too_much_work

T = TypeVar("T")
_GLANCE = 0.1  # seconds between looks at the clock and the stop signal
GRACE = 15  # seconds in which a task that is asked to stop may hand in what it has
_STOP = "stop"
_answers: IO[bytes] | None = None  # set only in a worker
_stop = threading.Event()  # for the task that a worker has in hand


class _Worker:
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import work; work()"]
        # In a session of its own, or on Windows a group, Ctrl-C reaches only the server.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.answers: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.answers.put(pickle.load(stream))
        self.process.wait()
        self.answers.put(("failed", "its process ended"))

    def ask(self, task: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # the listener reports a worker that has died
            _send(self.process.stdin, task)

    def end(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


class WorkerPool:
    """Up to `size` processes, started when first needed and then kept, with all that they have compiled."""

    def __init__(self, size: int, seconds: float, most_waiting: int) -> None:
        self.seconds = seconds
        self._turns = threading.Semaphore(size)
        self._places = threading.Semaphore(size + most_waiting)
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def run(
        self,
        task: Callable[..., T],
        *arguments: object,
        progress: Callable[[int, int], None] | None = None,
        stop: threading.Event | None = None,
        watch: Callable[[Any], None] | None = None,
    ) -> T:
        """Call a module's function in a worker, and wait for it. RulesError and IllegalChoice come through.

        Raises Refused if too much is waiting, or if it runs out of time. Once `stop` is set, a task that has made
        progress is asked to return early, and any other is ended, which raises Refused too.
        """
        if not self._places.acquire(blocking=False):
            raise Refused(429, "busy", "the server has too much work waiting", "try again shortly")
        try:
            with self._turns:
                kind, value = self._carry_out((task, arguments), progress, stop, watch)
        finally:
            self._places.release()
        if kind == "refused":
            raise value
        if kind == "failed":
            raise Refused(500, "task-failed", f"the work failed: {value}", "the server's log may say more")
        return cast(T, value)

    def _carry_out(
        self,
        task: object,
        progress: Callable[[int, int], None] | None,
        stop: threading.Event | None,
        watch: Callable[[Any], None] | None,
    ) -> tuple[str, Any]:
        worker, deadline = self._take(), time.monotonic() + self.seconds
        worker.ask(task)
        done = 0
        try:
            while time.monotonic() < deadline:
                stopping = stop and stop.is_set()
                if self._closed or (stopping and not done):
                    raise Refused(503, "stopped", "the work was stopped")
                if stopping:
                    worker.ask(_STOP)
                    stop, deadline = None, min(deadline, time.monotonic() + GRACE)
                with suppress(Empty):
                    kind, value = worker.answers.get(timeout=_GLANCE)
                    if kind == "progress":
                        done = value[0]
                        if progress:
                            progress(*value)
                    elif kind != "so far":
                        self._put_back(worker)
                        return kind, value
                    elif watch:
                        watch(value)
            raise too_much_work(self.seconds)
        except BaseException:
            worker.end()
            raise

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise Refused(503, "stopped", "the server is stopping")
            while self._idle:
                if (worker := self._idle.pop()).process.poll() is None:
                    return worker
                worker.end()
        return _Worker()

    def _put_back(self, worker: _Worker) -> None:
        with self._lock:
            if self._closed:
                worker.end()
            else:
                self._idle.append(worker)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().end()


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _tell(message: object) -> None:
    """A worker may find that the server has gone before `_take_orders` does."""
    try:
        if _answers:
            _send(_answers, message)
    except OSError:
        os._exit(0)


def tell_progress(done: int, total: int) -> None:
    """For a task to call."""
    _tell(("progress", (done, total)))


def tell_so_far(answer: object) -> None:
    """For a task to call, with what it would answer if it were stopped now."""
    _tell(("so far", answer))


def stop_signal() -> threading.Event:
    """For a task to watch."""
    return _stop


def work() -> None:
    """A worker's whole life."""
    global _answers
    _answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a plugin that prints must not spoil the answers
    # On Windows a DLL may look at standard input as it loads, and would wait for as long as a thread is reading that.
    orders = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    if hasattr(os, "nice"):
        os.nice(5)
    gc.set_threshold(50_000)  # compiling makes many objects and little garbage
    tasks: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_take_orders, args=(orders, tasks), daemon=True).start()
    while True:
        _tell(_answer(tasks.get()))


def _take_orders(orders: IO[bytes], tasks: SimpleQueue[Any]) -> None:
    """The pipe closes however the server ends, and takes the worker with it even in the middle of a task."""
    try:
        while True:
            if (order := pickle.load(orders)) == _STOP:
                _stop.set()
            else:
                _stop.clear()
                tasks.put(order)
    finally:
        os._exit(0)


def _answer(order: Any) -> tuple[str, object]:
    task, arguments = order
    try:
        return "done", task(*arguments)
    except hulldown.RulesError as fault:
        return "refused", hulldown.RulesError(fault.problems)
    except hulldown.IllegalChoice as fault:
        return "refused", hulldown.IllegalChoice(fault.refusal)
    except Exception as fault:
        traceback.print_exc()
        return "failed", type(fault).__name__
