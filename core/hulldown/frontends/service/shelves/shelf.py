"""One member's files and notes."""

from __future__ import annotations

import json
import secrets
import time
from itertools import count
from typing import Any, NamedTuple

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.shelves import members, references
from hulldown.frontends.service.shelves.references import ARMY, RULES, SCENARIO
from hulldown.frontends.service.store import Store

RECENT_VERSIONS = 50  # are all kept; of earlier ones, those that were only a pause in typing are not
_LITTLE = 20  # characters, which a correction may take away
_SEATS = "seats "
_COLUMNS = "id, owner, kind, name, title, shared, deleted, origin, version, updated, text"


class File(NamedTuple):
    """One version of a file. Its `id` never changes, and other files know it by its `name`.

    `shared` is the version that the club sees, or 0, and `origin` the file that it was copied from.
    """

    id: str
    owner: str
    kind: str
    name: str
    title: str
    shared: int
    deleted: bool
    origin: str
    version: int
    updated: float
    text: str

    @property
    def source(self) -> hulldown.Text:
        return hulldown.Text(self.name, self.text)

    @property
    def is_game(self) -> bool:
        return self.kind == RULES and references.is_whole_game(self.text)

    @property
    def written(self) -> bool:
        """Whether it is text that may lean on other files."""
        return self.kind in (RULES, SCENARIO, ARMY)


def files_where(store: Store, condition: str, *values: object, version: str = "latest") -> list[File]:
    """The most lately changed first. `version` is the column that says which one to give."""
    query = f"SELECT {_COLUMNS} FROM files JOIN versions ON file = id AND version = {version} WHERE {condition}"
    with store.transaction() as db:
        return [File(*row) for row in db.execute(f"{query} ORDER BY updated DESC, version DESC", values)]


class Shelf:
    """For whoever holds `key`. The methods block, and raise Refused for a file that is another's."""

    def __init__(self, store: Store, key: str = "", member: str = "") -> None:
        """With a `member` in place of a key, it has no seats."""
        self.store, self.key, self.member = store, key, member or members.member_of(key)

    @property
    def changes(self) -> int:
        """Goes up with each change to the shelf. It does not block."""
        return self.store.changes[self.member]

    def _write(self, statement: str, *values: object) -> None:
        with self.store.transaction() as db:
            db.execute(statement, values)
            self.store.changes[self.member] += 1

    # The member

    def name(self) -> str:
        return str(self.note("name") or "")

    def call(self, name: str) -> None:
        if not (name := " ".join(name.split())[:40]):
            raise Refused(422, "no-name", "give a name", "the club sees it beside what you share")
        with self.store.transaction() as db:
            others = db.execute("SELECT text FROM notes WHERE topic = 'name' AND member != ?", (self.member,))
            if name.casefold() in (json.loads(text).casefold() for (text,) in others):
                hint = "if that is you, open your shelf's link from the other device; if not, add an initial"
                raise Refused(409, "name-taken", f"there is already a member called {name}", hint)
            self.keep_note("name", name)

    def move_to(self, other: Shelf) -> None:
        """Every file and seat goes to the other shelf, and each note that it lacks."""
        with self.store.transaction() as db:
            for match in self.matches():
                mine, theirs = self.seats(match), other.seats(match)
                both = {key: theirs.get(key) or held for key, held in (theirs | mine).items()}
                other.keep_seats(match, both | {"seats": mine.get("seats", {}) | theirs.get("seats", {})})
            for file in self.files():
                if other.named(file.name):
                    stem, dot, suffix = file.name.rpartition(".")
                    free = (f"{stem}_{number}{dot}{suffix}" for number in count(2))
                    self.rename(file.id, name=next(it for it in free if not (self.named(it) or other.named(it))))
            other._write("UPDATE files SET owner = ? WHERE owner = ?", other.member, self.member)
            db.execute("UPDATE OR IGNORE notes SET member = ? WHERE member = ?", (other.member, self.member))
            self._write("DELETE FROM notes WHERE member = ?", self.member)

    # Notes and seats

    def note(self, topic: str) -> Any:
        with self.store.transaction() as db:
            row = db.execute("SELECT text FROM notes WHERE member = ? AND topic = ?", (self.member, topic)).fetchone()
        return json.loads(row[0]) if row else None

    def keep_note(self, topic: str, note: object) -> None:
        self._write("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", self.member, topic, json.dumps(note))

    def seats(self, match: str) -> dict[str, Any]:
        """The member's tokens for a match. They are locked with the key, which the store does not have."""
        kept = self.note(_SEATS + match)
        return dict(json.loads(members.unlocked(self.key, kept))) if kept else {}

    def keep_seats(self, match: str, tokens: dict[str, Any]) -> None:
        self.keep_note(_SEATS + match, members.locked(self.key, json.dumps(tokens)))

    def give_up_seats(self, match: str) -> None:
        self._write("DELETE FROM notes WHERE member = ? AND topic = ?", self.member, _SEATS + match)

    def matches(self) -> set[str]:
        with self.store.transaction() as db:
            rows = db.execute("SELECT topic FROM notes WHERE member = ? AND topic LIKE ?", (self.member, f"{_SEATS}%"))
            return {topic.removeprefix(_SEATS) for (topic,) in rows}

    # Finding files

    def files(self, *kinds: str, deleted: bool = False) -> list[File]:
        """Of those kinds, or of any. The most lately changed first."""
        among = f" AND kind IN ({', '.join('?' for _ in kinds)})" if kinds else ""
        return files_where(self.store, f"owner = ? AND deleted = ?{among}", self.member, deleted, *kinds)

    def named(self, name: str) -> File | None:
        """By its name or its id, unless it has been deleted."""
        found = files_where(self.store, "owner = ? AND NOT deleted AND ? IN (name, id)", self.member, name)
        return next(iter(found), None)

    def file(self, key: str) -> File:
        """By its id, even if it has been deleted."""
        if found := files_where(self.store, "owner = ? AND id = ?", self.member, key):
            return found[0]
        raise Refused(404, "unknown-file", "that file is not on your shelf", "copy it from the club's shelf")

    def versions(self, key: str) -> list[File]:
        """The latest first."""
        found = files_where(self.store, "owner = ? AND id = ?", self.member, key, version="version")
        return sorted(found, key=lambda file: -file.version)

    def free_name(self, kind: str, wanted: str) -> str:
        """A plain form of it, numbered if another file or a shipped game has it."""
        stem, suffix = references.plain_name(wanted, kind)
        shipped = hulldown.games() if kind == RULES else []
        stems = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        return next(it + suffix for it in stems if it not in shipped and not self.named(it + suffix))

    # Changing files

    def add(self, kind: str, wanted: str, text: str, title: str = "", origin: str = "") -> File:
        with self.store.transaction():
            key, name = secrets.token_hex(8), self.free_name(kind, wanted)
            row = key, self.member, kind, name, title or title_for(name, text), origin
            self._write("INSERT INTO files VALUES (?, ?, ?, ?, ?, 0, 0, ?, 1)", *row)
            self._write("INSERT INTO versions VALUES (?, 1, ?, ?)", key, time.time(), text)
            return self.file(key)

    def revise(self, key: str, text: str, after: int | None = None) -> File:
        """Keep a new version, unless the text is unchanged. A deleted file comes back.

        `after` is the version that was edited. Raises Refused, as `file-changed`, if that is not the latest.
        """
        with self.store.transaction():
            old = self.file(key)
            if old.text == text:
                return old
            if after not in (None, old.version):
                raise Refused(409, "file-changed", f"{old.title} has been changed elsewhere", "look at it again")
            title = references.title_in(text) if old.written else ""
            title = title if title and title != references.title_in(old.text) else old.title
            self._write("INSERT INTO versions VALUES (?, ?, ?, ?)", key, old.version + 1, time.time(), text)
            self._write("UPDATE files SET latest = ?, title = ? WHERE id = ?", old.version + 1, title, key)
            if old.written:
                self._thin(old)
            return self.restore(key)

    def _thin(self, file: File) -> None:
        """The first version stays, as do the shared one, each minute's last, and any from which text was then cut."""
        number = file.version - RECENT_VERSIONS
        pair = files_where(self.store, "id = ? AND version IN (?, ?)", file.id, number, number + 1, version="version")
        if len(pair) == 2 and number not in (1, file.shared):
            later, earlier = pair
            cut = sum(len(line) for line in set(earlier.text.splitlines()) - set(later.text.splitlines()))
            grown = sum(len(line) for line in set(later.text.splitlines()) - set(earlier.text.splitlines()))
            if later.updated // 60 == earlier.updated // 60 and abs(cut - grown) < _LITTLE:
                self._write("DELETE FROM versions WHERE file = ? AND version = ?", file.id, number)

    def rename(self, key: str, title: str = "", name: str = "") -> File:
        """The files that call it by its old name are changed to match."""
        with self.store.transaction():
            old, new = self.file(key), None
            wanted = name and f"{references.stem_of(name)}.{old.name.rpartition('.')[2]}"
            if wanted and "".join(references.plain_name(wanted, old.kind)) != old.name:
                new = self.free_name(old.kind, wanted)
                for other in self.files(RULES, SCENARIO, ARMY):
                    self.revise(other.id, references.renamed(other.text, {old.name: new}))
            title = " ".join(title.split())[:100] or old.title
            self._write("UPDATE files SET title = ?, name = ? WHERE id = ?", title, new or old.name, key)
            return self.file(key)

    def share(self, key: str, shared: bool = True) -> None:
        """The club sees the version that is now the latest, and no later one until it is shared again."""
        version = self.file(key).version
        self._write("UPDATE files SET shared = ? WHERE id = ?", version if shared else 0, key)

    def delete(self, key: str) -> None:
        """It goes to the bin, with all its versions."""
        self._write("UPDATE files SET deleted = 1 WHERE id = ?", self.file(key).id)

    def restore(self, key: str) -> File:
        with self.store.transaction():
            if (file := self.file(key)).deleted:
                name = self.free_name(file.kind, file.name)
                shared = file.shared if self.member == members.CLUB else 0
                self._write("UPDATE files SET deleted = 0, name = ?, shared = ? WHERE id = ?", name, shared, key)
            return self.file(key)


def title_for(name: str, text: str) -> str:
    return references.title_in(text) or references.stem_of(name).replace("_", " ").capitalize()
