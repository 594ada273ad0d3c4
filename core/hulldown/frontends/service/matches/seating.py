"""Who sits at a match, and what they have agreed and been told."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import dataclass, field, replace
from typing import Any

from hulldown.frontends.service.faults import Refused

_MOST_NOTICES = 100
_TOKEN_BYTES = 24
TOKEN_LENGTH = _TOKEN_BYTES * 4 // 3


@dataclass
class Seat:
    """`position` counts this seat's decisions alone, so it neither shows nor suffers from others' secret choices."""

    digest: str = ""  # of its token; a bot has none, and nor has a seat that was given up
    bot: str | None = None
    budget: int | None = None
    position: int = 0
    last: str = ""  # the position and text of its last choice, to know a retry by


@dataclass
class UndoVote:
    number: int
    side: str
    reason: str
    waiting: list[str]


@dataclass
class Seating:
    host: str
    seats: dict[str, Seat]
    notices: list[dict[str, Any]] = field(default_factory=list)
    undo: UndoVote | None = None
    requests: int = 0
    scenario: str = ""  # its title, or else its name
    begun: float = 0  # not when it was last played, which would betray a secret choice

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Seating:
        seats = {side: Seat(**seat) for side, seat in data["seats"].items()}
        return replace(cls(**data), seats=seats, undo=data["undo"] and UndoVote(**data["undo"]))

    def is_host(self, token: str | None) -> bool:
        return token is not None and secrets.compare_digest(digest_of(token), self.host)

    def side_of(self, token: str | None) -> str | None:
        """None for the host or a spectator. Raises Refused for a token that is not of this match."""
        if token is None or self.is_host(token):
            return None
        digest = digest_of(token)
        for side, seat in self.seats.items():
            if secrets.compare_digest(digest, seat.digest):
                return side
        raise Refused(401, "bad-token", "this token is not for this match", "ask the host for your seat's token")

    def seated(self, token: str | None) -> str:
        if side := self.side_of(token):
            return side
        raise forbidden(token, "only a seat can do this", "give the seat's own token")

    def tell(self, kind: str, text: str) -> None:
        """Everyone sees it. Old notices make room, but never the last of a kind, so that none can be buried."""
        number = self.notices[-1]["number"] + 1 if self.notices else 1
        self.notices.append({"number": number, "kind": kind, "text": text})
        if len(self.notices) > _MOST_NOTICES:
            kinds = [notice["kind"] for notice in self.notices]
            del self.notices[kinds.index(max(kinds, key=kinds.count))]

    def unsettle(self) -> None:
        """The game has jumped, so no choice that is on its way may be taken."""
        self.undo = None
        for seat in self.seats.values():
            seat.position, seat.last = seat.position + 1, ""


def forbidden(token: str | None, message: str, hint: str) -> Refused:
    return Refused(401, "no-token", message, hint) if token is None else Refused(403, "forbidden", message, hint)


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
