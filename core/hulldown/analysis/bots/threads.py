"""Threads, where there are any. A browser has none, so there each task is done as it is handed over."""

from __future__ import annotations

import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

THREADS = sys.platform != "emscripten"


class _AtOnce(Executor):
    def submit(self, task: Callable[P, T], /, *arguments: P.args, **named: P.kwargs) -> Future[T]:
        future = Future[T]()
        try:
            future.set_result(task(*arguments, **named))
        except Exception as fault:
            future.set_exception(fault)
        return future


def pool(jobs: int) -> Executor:
    return ThreadPoolExecutor(jobs, "hulldown") if THREADS else _AtOnce()
