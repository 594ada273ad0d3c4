"""A member is whoever holds a key. The store has only its hash, and what has been locked with it."""

from __future__ import annotations

import hashlib
import re
import secrets

CLUB = "club"  # owns the files from before there were members


def new_key() -> str:
    return secrets.token_hex(16)


def is_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", text))


def member_of(key: str) -> str:
    return hashlib.sha256(f"member {key}".encode()).hexdigest()[:32]


def locked(key: str, text: str) -> str:
    salt = secrets.token_hex(16)
    return f"{salt} {_masked(key, salt, text.encode()).hex()}"


def unlocked(key: str, kept: str) -> str:
    salt, _, masked = kept.partition(" ")
    return _masked(key, salt, bytes.fromhex(masked)).decode()


def _masked(key: str, salt: str, data: bytes) -> bytes:
    mask = hashlib.shake_256(f"lock {key} {salt}".encode()).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, mask, strict=True))
