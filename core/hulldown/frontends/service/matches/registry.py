"""All the matches on a server: starting them, finding them, and keeping their bots playing."""

from __future__ import annotations

import secrets
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Container, Mapping
from functools import lru_cache, partial
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

import hulldown
from hulldown.frontends.service import tasks, wire
from hulldown.frontends.service.dealing import Dealer
from hulldown.frontends.service.faults import Refused, unknown
from hulldown.frontends.service.journal import Journal, play_on
from hulldown.frontends.service.limits import Limits
from hulldown.frontends.service.matches.bot_queue import BotQueue
from hulldown.frontends.service.matches.glances import GLANCE
from hulldown.frontends.service.matches.hosted import HostedMatch, Hosting
from hulldown.frontends.service.matches.seating import Seat, Seating, digest_of, new_token
from hulldown.frontends.service.setups import Setup, in_turn, resume
from hulldown.frontends.service.store import Store
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.service.workers import WorkerPool
from hulldown.publish.narration.titles import scenario_title

SEED_BITS = 53  # too many seeds to search, and all exact in JavaScript
_KEPT_OPEN = 200
_KEPT_ENDED = 10


class NewMatch(NamedTuple):
    """A new match and its tokens. Only their digests are kept, so this is the one chance to read them."""

    match: HostedMatch
    host: str
    seats: dict[str, str]
    warnings: tuple[hulldown.Problem, ...]


def must_be_bot(name: str) -> None:
    if name not in (known := list(hulldown.bots())):
        raise unknown("bot", name, known)


class Matches:
    """Safe to share among threads."""

    def __init__(self, store: Store, workers: WorkerPool, limits: Limits) -> None:
        self._store, self._workers, self._limits = store, workers, limits
        self._try_setup = lru_cache(maxsize=32)(partial(workers.run, tasks.try_setup))
        self._lock = threading.Lock()
        # There is never more than one HostedMatch for a match, however long somebody holds on to it.
        self._open: WeakValueDictionary[str, HostedMatch] = WeakValueDictionary()
        self._recent: OrderedDict[str, HostedMatch] = OrderedDict()
        self._ended: OrderedDict[str, HostedMatch] = OrderedDict()
        self._bots = BotQueue(limits)

    def start(
        self,
        setup: Setup,
        bots: Mapping[str, str] | None = None,
        budget: int | None = None,
        seed: int | None = None,
        dice: Literal["seeded", "manual"] = "seeded",
        series: str | None = None,
    ) -> NewMatch:
        """`bots` maps sides to bots, and `series` names one of the rules' matches of several games."""
        if not setup.shipped:
            with in_turn(setup):
                self._try_setup(setup)
        notice = None if seed is None else ("seed", "the host chose the seed, which foretells the dice")
        seed = secrets.randbits(SEED_BITS) if seed is None else seed
        game = within(self._limits.task_seconds, setup.start, seed, dice, series)
        return self._seat(game, bots or {}, budget, notice)

    def resume(self, save: str, bots: Mapping[str, str] | None = None, budget: int | None = None) -> NewMatch:
        """A new match from a save's text."""
        self._workers.run(tasks.try_save, save)
        notice = "save", "the host began this match from a save, which foretells the dice"
        with in_turn("a stranger's save"):  # its rules are known only once it is open
            game = resume(save)
        return self._seat(game, bots or {}, budget, notice)

    def host(self, begin: Callable[[int], hulldown.Game], bots: Mapping[str, str] | None = None) -> NewMatch:
        """A match of a game that the server itself begins from a secret seed, such as a campaign's next."""
        return self._seat(within(self._limits.task_seconds, begin, secrets.randbits(SEED_BITS)), bots or {}, None, None)

    def _seat(
        self, game: hulldown.Game, bots: Mapping[str, str], budget: int | None, notice: tuple[str, str] | None
    ) -> NewMatch:
        for side, bot in bots.items():
            if side not in game.sides:
                raise unknown("side", side, list(game.sides))
            must_be_bot(bot)
        if self._store.match_count() >= self._limits.matches:
            raise Refused(429, "too-many-matches", "the server holds as many matches as it may", "delete an old one")
        host, tokens = new_token(), {side: new_token() for side in game.sides if side not in bots}
        seats = {s: Seat("", bots[s], budget) if s in bots else Seat(digest_of(tokens[s])) for s in game.sides}
        seating = Seating(digest_of(host), seats, scenario=scenario_title(game), begun=time.time())
        if notice:
            seating.tell(*notice)
        for problem in game.notices:
            seating.tell("rules", problem.message)
        if Dealer(game).cards_are_typed:
            seating.tell("cards", "draws are typed in, so whoever draws is shown what is left in the pile")
        hosted = self._hosted(secrets.token_hex(8), Journal.of(game), seating)
        hosted.keep()
        self._remember(hosted)
        return NewMatch(hosted, host, tokens, (*game.rules.warnings, *game.notices))

    def get(self, key: str) -> HostedMatch:
        """A match, read from the store if need be. Its bots go on from where they were."""
        with in_turn(key):
            hosted = self._open.get(key) or self._read(key)
        if not hosted or hosted.deleted:
            raise Refused(
                404, "unknown-match", "there is no such match", "it may have been deleted, or its link cut short"
            )
        self._remember(hosted)
        return hosted

    def summaries(self, most: int = 100, skip: int = 0) -> list[wire.Json]:
        """What is public of each match, the most lately played first."""
        return [{key: it[key] for key in it if key != GLANCE} for it in self._store.summaries(most, skip)]

    def glances(self, keys: Container[str]) -> list[wire.Json]:
        """The summaries of some matches, each with its `glance`."""
        return [{GLANCE: {}} | it for it in self._store.summaries(self._limits.matches, 0) if it["id"] in keys]

    def _read(self, key: str) -> HostedMatch | None:
        if not (stored := self._store.match(key)):
            return None
        with in_turn((stored.summary["game"], tuple(stored.summary["packs"]))):
            saved = resume(stored.save)
        seating, (game, count) = Seating.from_json(stored.seating), play_on(saved, stored.turns)
        for problem in saved.notices:
            if problem.message not in [told["text"] for told in seating.notices]:
                seating.tell("rules", problem.message)
        if lost := stored.turns[count:]:
            choices = ", ".join(f"{number} by {side}" for side, number in Counter(turn.side for turn in lost).items())
            notice = f"the last choices ({choices}) now replay differently, so the game is back before them"
            seating.tell("rules", notice)
            seating.unsettle()
        hosted = self._hosted(key, Journal.of(game, loose=count), seating)
        if lost:
            hosted.keep()
        self._bots.rouse(hosted)
        return hosted

    def _hosted(self, key: str, journal: Journal, seating: Seating) -> HostedMatch:
        hosted = HostedMatch(key, journal, seating, Hosting(self._store, self._workers, self._limits, self._changed))
        with self._lock:
            self._open[key] = hosted
        return hosted

    def _changed(self, hosted: HostedMatch) -> None:
        if hosted.ended:
            self._remember(hosted)
        self._bots.rouse(hosted)

    def _remember(self, hosted: HostedMatch) -> None:
        """Matches that have ended are seldom asked for, so few are kept, and they push out none that goes on."""
        kept, most = (self._ended, _KEPT_ENDED) if hosted.ended else (self._recent, _KEPT_OPEN)
        with self._lock:
            self._recent.pop(hosted.id, None)
            self._ended.pop(hosted.id, None)
            kept[hosted.id] = hosted
            oldest = kept.popitem(last=False)[1] if len(kept) > most else None
        if oldest and kept is self._recent:
            oldest.put_away()

    def put_away(self) -> None:
        """Bring every stored save up to date, as for a later release to open."""
        with self._lock:
            matches = list(self._open.values())
        for hosted in matches:
            hosted.put_away()

    def close(self) -> None:
        self._bots.close()
        self.put_away()
