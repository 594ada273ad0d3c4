"""Tells a reader what it lacks of a log."""

from __future__ import annotations

import hashlib
import threading
from collections import deque
from collections.abc import Sequence

import hulldown
from hulldown.frontends.service import wire


class Cursors:
    """For one viewer's log. Safe to share among threads.

    An undo cuts a log. So a cursor is a digest of what the reader has, and if that no longer holds, it gets it all.
    While the log only grows, the digest is carried on and not made anew.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._forget()

    def _forget(self) -> None:
        self._digested: list[hulldown.Event] = []
        self._digest = hashlib.blake2b(digest_size=8)
        self._given: deque[str] = deque(maxlen=32)

    def after(self, log: list[hulldown.Event], cursor: str) -> wire.Json:
        """The reader should replace its log from `start` onward with `events`."""
        count = cursor.partition("-")[0]
        start = int(count) if count.isascii() and count.isdigit() and len(count) < 10 else 0
        with self._lock:
            latest = self._follow(log)
            known = cursor in self._given
        if not known and cursor != f"{start}-{hashlib.blake2b(_lines(log[:start]), digest_size=8).hexdigest()}":
            start = 0
        start = start if start <= len(log) else 0
        return {"start": start, "events": wire.events(log[start:]), "cursor": latest}

    def _follow(self, log: list[hulldown.Event]) -> str:
        if log[: len(self._digested)] != self._digested:
            self._forget()
        had = len(self._digested)
        if fresh := log[had:]:
            self._digest.update(b"\n" + _lines(fresh) if had else _lines(fresh))
            self._digested += fresh
        if (cursor := f"{len(log)}-{self._digest.hexdigest()}") not in self._given:
            self._given.append(cursor)
        return cursor


def _lines(events: Sequence[hulldown.Event]) -> bytes:
    return "\n".join(event.text for event in events).encode()
