"""Matches and shelves in SQLite. Once a method returns, what it wrote outlives the process."""

from __future__ import annotations

import json
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import hulldown
from hulldown.frontends.service.faults import Refused

FILE = "hulldown.sqlite"

# Each script takes the schema up one version. Add to the end, and never edit one that has been released.
# The version also covers the JSON inside the rows, the workbench's included: a change to that needs a script too.
_MIGRATIONS = (
    """
    CREATE TABLE matches (
        id TEXT PRIMARY KEY, updated REAL NOT NULL, summary TEXT NOT NULL, seating TEXT NOT NULL, save TEXT NOT NULL
    );
    CREATE TABLE drafts (
        kind TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (kind, name, version)
    );
    """,
    # SQLite writes a row whole, so a save lies apart from what changes with each choice.
    """
    ALTER TABLE matches RENAME TO whole_matches;
    CREATE TABLE matches (id TEXT PRIMARY KEY, updated REAL NOT NULL, summary TEXT NOT NULL, seating TEXT NOT NULL);
    CREATE TABLE saves (id TEXT PRIMARY KEY, save TEXT NOT NULL);
    CREATE TABLE turns (
        id TEXT NOT NULL, number INTEGER NOT NULL, side TEXT NOT NULL, choice TEXT NOT NULL, dice TEXT NOT NULL,
        PRIMARY KEY (id, number)
    ) WITHOUT ROWID;
    INSERT INTO matches SELECT id, updated, summary, seating FROM whole_matches;
    INSERT INTO saves SELECT id, save FROM whole_matches;
    DROP TABLE whole_matches;
    """,
    # `shelves.migration` then fills these from the drafts, and drops those.
    """
    CREATE TABLE files (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, title TEXT NOT NULL,
        shared INTEGER NOT NULL, deleted INTEGER NOT NULL, origin TEXT NOT NULL, latest INTEGER NOT NULL
    );
    CREATE INDEX files_by_owner ON files (owner, kind);
    CREATE TABLE versions (
        file TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (file, version)
    );
    CREATE TABLE notes (member TEXT NOT NULL, topic TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (member, topic));
    """,
)


class StoredMatch(NamedTuple):
    summary: dict[str, Any]
    seating: dict[str, Any]
    save: str
    turns: list[hulldown.Turn]  # since the save


class Store:
    """Safe to share among threads. Raises Refused if the file is damaged, too new, or in use by another server."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.changes: Counter[str] = Counter()  # to each member's shelf, since the server started
        self._lock, self._depth = threading.RLock(), 0
        folder.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(0o600)  # it holds every seat's secrets
        try:
            with ExitStack() as unless_ready:
                self._db = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
                unless_ready.callback(self._db.close)
                self._prepare()
                unless_ready.pop_all()
        except sqlite3.Error as fault:
            raise self._unusable(fault) from None

    def _prepare(self) -> None:
        # Matches are cached in memory, so a second server on the same file would overwrite the first's choices.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_MIGRATIONS):
            message = f"{self.path} has schema version {version}, and this program reads up to {len(_MIGRATIONS)}"
            raise Refused(500, "newer-format", message, "install a newer release of Hulldown")
        # NORMAL outlives the death of the process. FULL would also outlive a power cut, but every match would then
        # queue behind each flush of the disk.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; COMMIT")
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT")

    def _unusable(self, fault: sqlite3.Error) -> Refused:
        if getattr(fault, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            return Refused(500, "store-in-use", f"another server is using {self.path}", "stop it, or give --data DIR")
        if getattr(fault, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
            return Refused(500, "store-failed", f"{self.path} cannot be written: {fault}", "make room on its disk")
        return Refused(500, "damaged-store", f"{self.path} cannot be used: {fault}", "move it away, or give --data DIR")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One that is begun within another is part of it."""
        try:
            with self._lock, nullcontext() if self._depth else self._db:
                self._depth += 1
                try:
                    yield self._db
                finally:
                    self._depth -= 1
        except sqlite3.Error as fault:
            message = f"the server's store failed, and nothing was changed: {fault}"
            raise Refused(503, "store-failed", message, "see that its disk has room, and try again") from None

    def wipe_free_space(self) -> None:
        """So that nothing which has been deleted can be read from the file."""
        with self.transaction() as db:
            db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    # Matches

    def put_match(
        self,
        key: str,
        summary: dict[str, Any],
        seating: dict[str, Any],
        save: str | None = None,
        turns: Iterable[tuple[int, hulldown.Turn]] = (),
    ) -> None:
        """With a new `save`, or with further `turns` and their numbers, or with the game as it was."""
        row = key, time.time(), json.dumps(summary), json.dumps(seating)
        rows = [(key, number, turn.side, turn.choice, json.dumps(turn.dice)) for number, turn in turns]
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?)", row)
            db.executemany("INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?, ?)", rows)
            if save is not None:
                self._put_save(db, key, save)

    def put_save(self, key: str, save: str) -> None:
        """In place of the old save and the turns since. It does not count as play."""
        with self.transaction() as db:
            self._put_save(db, key, save)

    @staticmethod
    def _put_save(db: sqlite3.Connection, key: str, save: str) -> None:
        db.execute("INSERT OR REPLACE INTO saves VALUES (?, ?)", (key, save))
        db.execute("DELETE FROM turns WHERE id = ?", (key,))

    def match(self, key: str) -> StoredMatch | None:
        with self.transaction() as db:
            query = "SELECT summary, seating, save FROM matches JOIN saves USING (id) WHERE id = ?"
            row = db.execute(query, (key,)).fetchone()
            rows = db.execute("SELECT side, choice, dice FROM turns WHERE id = ? ORDER BY number", (key,)).fetchall()
        turns = [hulldown.Turn(side, choice, tuple(json.loads(dice))) for side, choice, dice in rows]
        return StoredMatch(json.loads(row[0]), json.loads(row[1]), row[2], turns) if row else None

    def summaries(self, most: int, skip: int) -> list[dict[str, Any]]:
        with self.transaction() as db:
            rows = db.execute("SELECT summary FROM matches ORDER BY updated DESC LIMIT ? OFFSET ?", (most, skip))
            return [json.loads(summary) for (summary,) in rows]

    def match_count(self) -> int:
        with self.transaction() as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def delete_match(self, key: str) -> None:
        with self.transaction() as db:
            for table in ("matches", "saves", "turns"):
                db.execute(f"DELETE FROM {table} WHERE id = ?", (key,))
