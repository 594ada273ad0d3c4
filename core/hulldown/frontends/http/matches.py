"""All the matches on a server: starting them, finding them, and keeping their bots playing."""

from __future__ import annotations

import logging
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal
from weakref import WeakValueDictionary

import hulldown
from hulldown.frontends.http import tasks, wire
from hulldown.frontends.http.dealing import Dealer
from hulldown.frontends.http.faults import Refused, unknown
from hulldown.frontends.http.limits import Limits
from hulldown.frontends.http.seating import Seat, Seating, digest_of, new_token
from hulldown.frontends.http.setups import Setup, resume
from hulldown.frontends.http.sitting import Sitting
from hulldown.frontends.http.store import Store
from hulldown.frontends.http.watchdog import within
from hulldown.frontends.http.workers import Workers

SEED_BITS = 53  # too many seeds to search, and all exact in JavaScript
_THINKERS = 2
_KEPT_OPEN = 200


@dataclass(frozen=True)
class Opened:
    """A new match and its tokens. Only their digests are kept, so this is the one chance to read them."""

    match: Sitting
    host: str
    seats: dict[str, str]
    warnings: tuple[hulldown.Problem, ...]


def must_be_bot(name: str) -> None:
    if name not in (known := list(hulldown.bots())):
        raise unknown("bot", name, known)


class Matches:
    """Safe to share among threads."""

    def __init__(self, store: Store, workers: Workers, limits: Limits) -> None:
        self._store, self._workers, self._limits = store, workers, limits
        self._try_setup = lru_cache(maxsize=32)(partial(workers.run, tasks.try_setup))
        self._lock = threading.Lock()
        # There is never more than one Sitting for a match, however long somebody holds on to it.
        self._open: WeakValueDictionary[str, Sitting] = WeakValueDictionary()
        self._recent: OrderedDict[str, Sitting] = OrderedDict()
        self._opening: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._thinkers = Workers(_THINKERS, limits.bot_seconds, 0)
        self._bots = ThreadPoolExecutor(_THINKERS, "bots")
        self._thinking: set[str] = set()
        self._closed = False

    def start(
        self,
        setup: Setup,
        bots: Mapping[str, str] | None = None,
        budget: int | None = None,
        seed: int | None = None,
        dice: Literal["seeded", "manual"] = "seeded",
        series: str | None = None,
    ) -> Opened:
        """`bots` maps sides to bots, and `series` names one of the rules' matches of several games."""
        if not setup.shipped:
            self._try_setup(setup)
        notice = None if seed is None else ("seed", "the host chose the seed, which foretells the dice")
        seed = secrets.randbits(SEED_BITS) if seed is None else seed
        game = within(self._limits.task_seconds, setup.start, seed, dice, series)
        return self._seat(game, bots or {}, budget, notice)

    def resume(self, save: str, bots: Mapping[str, str] | None = None, budget: int | None = None) -> Opened:
        """A new match from a save's text."""
        self._workers.run(tasks.try_save, save)
        notice = "save", "the host began this match from a save, which foretells the dice"
        return self._seat(resume(save), bots or {}, budget, notice)

    def host(self, begin: Callable[[int], hulldown.Game], bots: Mapping[str, str] | None = None) -> Opened:
        """A match of a game that the server itself begins from a secret seed, such as a campaign's next."""
        return self._seat(within(self._limits.task_seconds, begin, secrets.randbits(SEED_BITS)), bots or {}, None, None)

    def _seat(
        self, game: hulldown.Game, bots: Mapping[str, str], budget: int | None, notice: tuple[str, str] | None
    ) -> Opened:
        for side, bot in bots.items():
            if side not in game.sides:
                raise unknown("side", side, list(game.sides))
            must_be_bot(bot)
        if self._store.match_count() >= self._limits.matches:
            raise Refused(429, "too-many-matches", "the server holds as many matches as it may", "delete an old one")
        host, tokens = new_token(), {side: new_token() for side in game.sides if side not in bots}
        seats = {s: Seat("", bots[s], budget) if s in bots else Seat(digest_of(tokens[s])) for s in game.sides}
        seating = Seating(digest_of(host), seats)
        if notice:
            seating.tell(*notice)
        if Dealer(game).cards_are_typed:
            seating.tell("cards", "draws are typed in, so whoever draws is shown what is left in the pile")
        sitting = self._sitting(secrets.token_hex(8), game, seating)
        sitting.keep()
        return Opened(sitting, host, tokens, (*game.rules.warnings, *game.notices))

    def get(self, key: str) -> Sitting:
        """A match, read from the store if need be. Its bots go on from where they were."""
        with self._lock:
            opening = self._opening.setdefault(key, threading.Semaphore())
        with opening:
            sitting = self._open.get(key) or self._read(key)
        if not sitting or sitting.deleted:
            raise Refused(404, "unknown-match", "there is no such match", "it may have been deleted")
        self._remember(sitting)
        return sitting

    def summaries(self, most: int = 100, skip: int = 0) -> list[wire.Json]:
        """What is public of each match, the most lately played first."""
        return self._store.summaries(most, skip)

    def _read(self, key: str) -> Sitting | None:
        if not (row := self._store.match(key)):
            return None
        seating, game = Seating.from_json(row[0]), resume(row[1])
        for notice in game.notices:
            if notice.message not in [told["text"] for told in seating.notices]:
                seating.tell("rules", notice.message)
        sitting = self._sitting(key, game, seating)
        self._rouse(sitting)
        return sitting

    def _sitting(self, key: str, game: hulldown.Game, seating: Seating) -> Sitting:
        return self._remember(Sitting(key, game, seating, self._store, self._workers, self._limits, self._rouse))

    def _remember(self, sitting: Sitting) -> Sitting:
        with self._lock:
            self._open[sitting.id] = self._recent[sitting.id] = sitting
            self._recent.move_to_end(sitting.id)
            if len(self._recent) > _KEPT_OPEN:
                self._recent.popitem(last=False)
        return sitting

    def _rouse(self, sitting: Sitting) -> None:
        """A match joins the back of the queue for each of its bots' choices, so none can keep the others waiting."""
        if sitting.bot_to_act():
            with self._lock:
                if not self._closed and sitting.id not in self._thinking:
                    self._thinking.add(sitting.id)
                    self._bots.submit(self._think, sitting)

    def _think(self, sitting: Sitting) -> None:
        trouble = None
        try:
            sitting.let_bot_play(self._thinkers)
        except hulldown.RulesError as fault:
            trouble = wire.problems(fault.problems)[0]["message"]
        except Exception:
            logging.getLogger(__name__).exception("a bot failed in match %s", sitting.id)
            trouble = "it failed, and the server's log says how"
        if trouble and not self._closed:
            with suppress(Refused):
                sitting.report_bot(trouble)
        with self._lock:
            self._thinking.discard(sitting.id)
        if not trouble:
            self._rouse(sitting)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._thinkers.close()
        self._bots.shutdown(cancel_futures=True)
