"""Other processes work through a list from its far end, while the caller goes from the near one.

The caller never waits for them and can do without them, so nothing that goes wrong in one can alter an answer.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, TypeVar

_T = TypeVar("_T")


@contextmanager
def helped(tasks: Callable[[], Sequence[Callable[[], _T]]], processes: int) -> Iterator[Mapping[int, _T]]:
    """Gives results by their task's index, as they come. `tasks` is pickled, and gives the same list anywhere."""
    done: dict[int, _T] = {}
    with ExitStack() as stack:
        with suppress(OSError):
            for number in range(processes if sys.executable else 0):
                process = stack.enter_context(_start())
                reader = threading.Thread(target=_exchange, args=(process, (tasks, number, processes), done))
                reader.start()
                stack.callback(reader.join)
                stack.callback(process.kill)
        yield done


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    )


def _exchange(process: subprocess.Popen[bytes], request: object, done: dict[int, Any]) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        with open(process.stdin.fileno(), "wb", closefd=False) as requests:
            pickle.dump(request, requests)
        with open(process.stdout.fileno(), "rb", closefd=False) as results:
            while True:
                done.update([pickle.load(results)])


def _serve(requests: IO[bytes], results: IO[bytes]) -> None:
    tasks, number, processes = pickle.load(requests)
    for index, task in list(enumerate(tasks()))[-1 - number :: -processes]:
        pickle.dump((index, task()), results)
        results.flush()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)  # on a busy machine it would only hold the caller up
    gc.set_threshold(400_000)
    _results, sys.stdout = sys.stdout.buffer, sys.stderr  # a plugin may print
    _serve(sys.stdin.buffer, _results)
