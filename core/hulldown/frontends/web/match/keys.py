"""The tokens that a visitor holds, kept so that a match can be taken up again after a reload or a restart."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.matches.hosted import HostedMatch
from hulldown.frontends.service.matches.registry import NewMatch
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.shelves.shelf import Shelf


@dataclass
class Keys:
    """`seats` are played in this browser, and `invited` are for friends, whose tokens change once they sit down.

    The methods block.
    """

    visitor: str
    match: str
    host: str | None = None
    seats: dict[str, str] = field(default_factory=dict)
    invited: dict[str, str] = field(default_factory=dict)
    campaign: str = ""  # the id of the file that the match is a game of
    noticed: int = 0  # the number of the last notice that has been read

    @classmethod
    def issued(cls, service: Service, visitor: str, opened: NewMatch, friends: Collection[str] = ()) -> Keys:
        keys = cls(visitor, opened.match.id, opened.host)
        for side, token in opened.seats.items():
            (keys.invited if side in friends else keys.seats)[side] = token
        keys.keep(service)
        return keys

    @classmethod
    def held(cls, service: Service, visitor: str, match: str) -> tuple[HostedMatch, Keys]:
        """With the match that they are for."""
        hosted, kept = service.matches.get(match), Shelf(service.store, visitor).seats(match)
        keys = cls(visitor, match, **kept)
        keys.seats = {side: token for side, token in keys.seats.items() if fits(hosted, token)}
        return hosted, keys

    def keep(self, service: Service) -> None:
        tokens = {"host": self.host, "seats": self.seats, "invited": self.invited, "campaign": self.campaign}
        Shelf(service.store, self.visitor).keep_seats(self.match, tokens | {"noticed": self.noticed})

    def mark_read(self, service: Service, number: int) -> None:
        """Another tab may have newer tokens, and an onlooker has none to keep it with."""
        shelf, self.noticed = Shelf(service.store, self.visitor), number
        with service.store.transaction():
            if kept := shelf.seats(self.match):
                shelf.keep_seats(self.match, kept | {"noticed": number})

    def sit(self, service: Service, hosted: HostedMatch, token: str) -> None:
        """Take the seat of an invitation, and shut out whoever else has seen it."""
        if side := hosted.side_of(token):
            self.seats[side] = hosted.reissue(token, side)
            self.invited.pop(side, None)
            self.keep(service)


def fits(hosted: HostedMatch, token: str) -> str | None:
    """The side whose token it still is."""
    with suppress(Refused):
        return hosted.side_of(token)
    return None


def give_up(service: Service, visitor: str, match: str) -> None:
    """Only its host ends a match. Anyone else leaves it, and the others are told."""
    with suppress(Refused):
        hosted, keys = Keys.held(service, visitor, match)
        if keys.host:
            hosted.delete(keys.host)
        elif not hosted.ended:
            for token in keys.seats.values():
                hosted.leave(token)
    Shelf(service.store, visitor).give_up_seats(match)
