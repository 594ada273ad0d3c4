"""Compiled modules, kept on disk by content. The cache only saves time, so no trouble with it is ever an error."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from hulldown.documents.files import cache_folder

MOST_BYTES = 200 << 20

_DIGEST = 32
# The folder is the user's choice, so nothing in it is deleted unless it has a name of ours.
_OURS = re.compile(r"[0-9a-f]{64}\.(module|\w+\.part)")


def key(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def load(key: str) -> bytes | None:
    """What was stored under `key`, unless it is missing or damaged. It is machine code, so it has to be exact."""
    path = cache_folder() / f"{key}.module"
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[_DIGEST:]
    if stored[:_DIGEST] != _checksum(key, content):
        return None
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return content


def store(key: str, content: bytes) -> None:
    """Keep `content` if that is possible. Other processes see all of it or none."""
    import safer

    home = cache_folder()
    with suppress(OSError):
        part = home / f"{key}.{os.urandom(8).hex()}.part"
        with safer.open(home / f"{key}.module", "wb", temp_file=part) as file:
            file.write(_checksum(key, content) + content)
        _trim(home)


def as_file(key: str) -> dict[str, bytes]:
    """By its name, for another cache's folder. Empty if nothing is stored."""
    return {} if (content := load(key)) is None else {f"{key}.module": _checksum(key, content) + content}


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()


def _trim(home: Path) -> None:
    entries = []
    for path in home.iterdir():
        if _OURS.fullmatch(path.name):
            with suppress(OSError):  # another process may be trimming too
                status = path.stat()
                entries.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += size
        if total > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
