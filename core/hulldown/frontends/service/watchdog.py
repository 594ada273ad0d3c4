"""Cuts short rules that run too long in the server's own process.

A choice is too quick and too frequent to send to a worker, yet a house rule can make one take hours. Compiled rules are
Python, so they can be interrupted as Ctrl-C would, and a `Game` is then as it was. Guard nothing but calls on games.
"""

from __future__ import annotations

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from hulldown.frontends.service.faults import too_much_work

P = ParamSpec("P")
T = TypeVar("T")

_lock = threading.Lock()
_deadlines: dict[int, float] = {}  # by thread
_patrolling = False


class _Overrun(BaseException):
    """Not an Exception, so that nothing on the way up takes it for a fault in a plugin."""


def within(seconds: float, work: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Call a function in this thread. Raises Refused if it takes longer than that."""
    global _patrolling
    thread = threading.get_ident()
    try:
        try:
            with _lock:
                _deadlines[thread] = time.monotonic() + seconds
                if not _patrolling:
                    threading.Thread(target=_patrol, daemon=True).start()
                    _patrolling = True
            return work(*arguments, **keywords)
        finally:
            with _lock:
                # Withdrawing one that has landed leaves Python 3.11 to spin for ever under a profiler.
                if _deadlines.pop(thread, None) is None and not isinstance(sys.exception(), _Overrun):
                    _interrupt(thread, None)  # it was sent, but has not landed
    except _Overrun:
        raise too_much_work(seconds) from None


def _patrol() -> None:
    global _patrolling
    while True:
        time.sleep(0.25)
        with _lock:
            for thread in [thread for thread, deadline in _deadlines.items() if deadline < time.monotonic()]:
                del _deadlines[thread]
                _interrupt(thread, ctypes.py_object(_Overrun))
            if not _deadlines:
                _patrolling = False
                return


def _interrupt(thread: int, exception: object) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), exception)
