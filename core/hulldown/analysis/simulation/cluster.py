"""Batches on a Dask cluster. Its scheduler plays a lost worker's batches again elsewhere."""

from __future__ import annotations

import pickle
import time
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache
from typing import Any

from hulldown.analysis.simulation.remote import play_batch
from hulldown.analysis.simulation.series import Series, Tally
from hulldown.documents.problems import RulesError, Span, refusal

CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5  # workers come and go


class Cluster:
    batch_seconds = 0.5

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            hint = "install it with: pip install 'hulldown[cluster]'"
            raise refusal("missing-extra", Span(), "playing on a cluster needs Dask", hint) from None
        self._address, self._pickled = address, cache(pickle.dumps)
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as fault:
            hint = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
            raise self._trouble(f"cannot be reached ({fault})", hint) from None
        self._remote: dict[Future[Tally], Any] = {}
        self._threads = 0
        with suppress(TimeoutError):
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        self._recount()
        if not self._threads:
            self.close()
            raise self._trouble("has no workers", f"start one with: dask worker {address}")

    def count(self) -> int:
        return max(1, self._threads)

    def submit(self, series: Series, first: int, games: int) -> Future[Tally]:
        batch: Future[Tally] = Future()
        try:
            self._remote[batch] = self._client.submit(play_batch, self._pickled(series), first, games, pure=False)
            self._remote[batch].add_done_callback(lambda _: batch.set_result(Tally()))
        except Exception as fault:
            raise self._lost(fault) from None
        return batch

    def result(self, batch: Future[Tally]) -> Tally:
        try:
            answer: Tally | RulesError = self._remote.pop(batch).result()
            if time.monotonic() > self._counted + _RECOUNT_SECONDS:
                self._recount()
        except (Exception, CancelledError) as fault:
            raise self._lost(fault) from None
        if isinstance(answer, RulesError):
            raise answer
        return answer

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)

    def _recount(self) -> None:
        self._threads = sum(self._client.nthreads().values())
        self._counted = time.monotonic()

    def _lost(self, fault: BaseException) -> RulesError:
        hint = "check that it is running, and that its machines all have this release of Hulldown and the same plugins"
        return self._trouble(f"failed ({type(fault).__name__}: {fault})", hint)

    def _trouble(self, what: str, hint: str) -> RulesError:
        return refusal("cluster", Span(), f"the cluster at {self._address} {what}", hint)
