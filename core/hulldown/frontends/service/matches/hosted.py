"""One match on the server, as each holder of a token may see it and act on it."""

from __future__ import annotations

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import hulldown
from hulldown.frontends.service import tasks, visibility
from hulldown.frontends.service.dealing import Dealer
from hulldown.frontends.service.faults import Refused, unknown
from hulldown.frontends.service.journal import Journal
from hulldown.frontends.service.limits import Limits
from hulldown.frontends.service.matches.cursors import Cursors
from hulldown.frontends.service.matches.glances import GLANCE, glance
from hulldown.frontends.service.matches.seating import Seating, UndoVote, digest_of, forbidden, new_token
from hulldown.frontends.service.store import Store
from hulldown.frontends.service.undoing import plan_undo
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.service.wire import Json
from hulldown.frontends.service.workers import WorkerPool


@dataclass(frozen=True)
class Look:
    """All that a page may show, as of one moment. `curtain` is the side that must be handed it to see more."""

    token: str | None
    state: Json
    log: list[hulldown.Event]
    choices: list[hulldown.Choice]
    preview: list[Any]
    curtain: str = ""

    @property
    def view(self) -> Json:
        return dict(self.state["view"])


class Hosting(NamedTuple):
    """What all of a server's matches share. `changed` is told of each change that is kept."""

    store: Store
    workers: WorkerPool
    limits: Limits
    changed: Callable[[HostedMatch], None]


class HostedMatch:
    """Safe to share among threads. A `token` is a seat's, the host's, or None for a spectator.

    The host sees what a spectator sees. Methods raise Refused, IllegalChoice or RulesError, and then change nothing.
    """

    def __init__(self, key: str, journal: Journal, seating: Seating, hosting: Hosting) -> None:
        self._store, self._workers, self._limits, self._changed = hosting
        self.id = key
        self.deleted = False
        self._dealer = Dealer(journal.game)
        self._stored = len(journal.turns)  # a deal that is made here is stored with the next change
        self._journal = journal.played_on(within(self._limits.task_seconds, self._dealer.dealt, journal.game))
        self._seating = seating
        self._learning: float | None = None  # the share of the game that a bot has learnt, while it is at that
        self._cursors: defaultdict[str | None, Cursors] = defaultdict(Cursors)
        self._watchers: list[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = []
        self._lock = threading.RLock()

    # Looking

    @property
    def _game(self) -> hulldown.Game:
        return self._journal.game

    @property
    def ended(self) -> bool:
        return visibility.ended(self._game)

    @property
    def rules(self) -> hulldown.Rules:
        return self._game.rules

    @property
    def options(self) -> dict[str, str]:
        return self._game.options

    def side_of(self, token: str | None) -> str | None:
        return self._seating.side_of(token)

    def state(self, token: str | None, cursor: str | None = None) -> Json:
        """The view and all that goes with it. With a `cursor`, even an empty one, it has the `log` too."""
        game, seating = self._now()
        side = seating.side_of(token)
        state = self._state(game, seating, side)
        return state if cursor is None else state | {"log": self._cursors[side].after(game.log(side), cursor)}

    def look(self, tokens: Iterable[str], shown: str | None) -> Look:
        """For a page that holds some seats' tokens, and last showed the side `shown`."""
        game, seating = self._now()
        held, seconds = {seating.seated(token): token for token in tokens}, self._limits.choice_seconds
        showing = within(seconds, visibility.on_page, game, held, shown)
        state, log = self._state(game, seating, side := showing.side), game.log(showing.reader)
        if side is None:
            return Look(None, state, log, [], [], showing.curtain)
        return Look(held[side], state, log, within(seconds, game.choices, side), within(seconds, game.preview, side))

    def _now(self) -> tuple[hulldown.Game, Seating]:
        with self._lock:
            self._must_exist()
            return self._game, self._seating

    def _state(self, game: hulldown.Game, seating: Seating, side: str | None) -> Json:
        return _summary(self.id, game, seating) | {
            "side": side,
            "position": seating.seats[side].position if side else None,
            "view": within(self._limits.choice_seconds, game.view, side),
            "undo": asdict(seating.undo) if seating.undo else None,
            "notices": deepcopy(seating.notices),
            "learning": self._learning,
        }

    def log_after(self, token: str | None, cursor: str) -> Json:
        side = self.side_of(token)
        return self._cursors[side].after(self._game.log(side), cursor)

    def choices(self, token: str | None) -> tuple[int, list[hulldown.Choice]]:
        """The seat's position, and what it can choose there."""
        with self._lock:
            game, seating = self._game, self._seating
        side = seating.seated(token)
        return seating.seats[side].position, within(self._limits.choice_seconds, game.choices, side)

    def why_not(self, token: str | None, choice: str) -> hulldown.Refusal | None:
        return within(self._limits.choice_seconds, self._game.why_not, choice, self._seating.seated(token))

    def odds(self, token: str | None, choice: str, of: str | None = None) -> hulldown.Odds:
        if refusal := self.why_not(token, choice):
            raise hulldown.IllegalChoice(refusal)
        return self._journal.ask(self._workers, tasks.odds, self._seating.seated(token), choice, of)

    def preview(self, token: str | None, choice: str | None = None) -> list[Any]:
        """Where the seat's plan leads, with a `choice` added unless making it would roll or reveal something."""
        if choice is None:
            return within(self._limits.choice_seconds, self._game.preview, self._seating.seated(token))
        if refusal := self.why_not(token, choice):
            raise hulldown.IllegalChoice(refusal)
        return self._journal.ask(self._workers, tasks.preview, self._seating.seated(token), choice)

    def replay(self, token: str | None, step: int) -> Json:
        """The `view` and the `events` as the caller had them at a `step` from 0 to `last`."""
        return within(self._limits.choice_seconds, self._replayed, self.side_of(token), step)

    def _replayed(self, side: str | None, step: int) -> Json:
        positions = visibility.noticed(*self._dealer.positions(self._game), side)
        last = len(positions) - 1
        then = positions[step := min(step, last)]
        return {"step": step, "last": last, "view": then.view(side), "events": then.log(side)}

    def latest(self, tokens: Iterable[str], shown: str | None) -> str:
        """Of the seats at a page that shows the side `shown`, the token of the one whose choice an undo is for."""
        held = {self._seating.seated(token): token for token in tokens}
        _, turns = self._dealer.positions(self._game)
        if not (side := next((turn.side for turn in reversed(turns) if turn.side in held), None)):
            raise Refused(409, "nothing-to-undo", "there is no choice of yours to take back")
        if reason := visibility.why_not_undo(self._game, side, shown):
            raise Refused(409, "nothing-to-undo", reason)
        return held[side]

    @contextmanager
    def watched(self, changed: asyncio.Event) -> Iterator[None]:
        """For a coroutine. Sets `changed` at once, and then after each change.

        Pass on only a `state` that differs from the last, or the wakings will betray others' secret choices.
        """
        self.must_have_room()
        changed.set()
        self._watchers.append(watcher := (asyncio.get_running_loop(), changed))
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    def must_have_room(self) -> None:
        if len(self._watchers) >= self._limits.watchers:
            raise Refused(429, "busy", "this match has too many watchers", "ask for its state now and then instead")

    # Playing

    def play(self, token: str | None, position: int, choice: str) -> list[hulldown.Event] | None:
        """What the seat sees happen, or None if this very choice has been taken already."""
        with self._lock:
            return self._play(self._seating.seated(token), position, choice)

    def _play(self, side: str, position: int, choice: str) -> list[hulldown.Event] | None:
        if self._seating.seats[side].last == f"{position} {choice}":
            return None
        self._must_be_at(side, position)
        game, seating = self._game.copy(), deepcopy(self._seating)
        if len(self._journal.turns) >= self._limits.choices:
            message = f"this game has reached the server's limit of {self._limits.choices:,} choices"
            raise Refused(409, "too-long", message, "take its save, and play on in the terminal")
        events = within(self._limits.choice_seconds, game.play, choice, side)
        if (dealt := within(self._limits.choice_seconds, self._dealer.dealt, game)) is not game:
            events, game = events + dealt.log(side)[len(game.log(side)) :], dealt
        seating.seats[side].last = f"{position} {choice}"
        if seating.undo:
            seating.tell("undo", f"{side} played on, so {seating.undo.side}'s request to undo has lapsed")
        journal = self._journal.played_on(game)
        self._move_on(side, journal, seating, journal.needs_saving)
        return events

    def _move_on(self, side: str, journal: Journal, seating: Seating, whole: bool) -> None:
        seating.undo = None
        for other in {side, *journal.game.to_act} - (set(self._game.to_act) - {side}):
            seating.seats[other].position += 1
        self._keep(seating, journal, whole)

    def next_game(self, token: str | None) -> None:
        """Go on to the next game of a series."""
        with self._lock:
            if not self._seating.is_host(token):
                self._seating.seated(token)
            if not self._game.over or visibility.ended(self._game):
                raise Refused(409, "no-next-game", "a next game follows only a finished game of an unfinished series")
            seating = deepcopy(self._seating)
            seating.unsettle()
            game = within(self._limits.choice_seconds, lambda: self._dealer.dealt(self._game.next_game()))
            self._keep(seating, Journal.of(game), whole=True)

    # Undoing

    def undo(self, token: str | None, position: int) -> None:
        """Take back the seat's last choice, or ask the other seats if it needs their consent. Bots always agree."""
        with self._lock:
            side, seating = self._seating.seated(token), deepcopy(self._seating)
            self._must_be_at(side, position)
            if seating.undo and seating.undo.side == side:
                return
            plan = within(self._limits.choice_seconds, plan_undo, self._game, side, self._dealer)
            if not plan.reason:
                seating.seats[side].last = ""
                return self._move_on(side, self._journal.undone(plan.game), seating, whole=True)
            if seating.undo:
                raise Refused(409, "undo-pending", f"{seating.undo.side} has asked to undo", "answer that first")
            others = [other for other, seat in seating.seats.items() if other != side and not seat.bot]
            seating.requests += 1
            seating.undo = UndoVote(seating.requests, side, plan.reason, others)
            self._settle(seating)

    def consent(self, token: str | None, number: int, agree: bool) -> None:
        """Answer a request to undo. The seat that made it can withdraw it by disagreeing."""
        with self._lock:
            side, seating = self._seating.seated(token), deepcopy(self._seating)
            if not seating.undo or seating.undo.number != number:
                raise Refused(409, "no-such-request", "that request to undo is not open")
            seating.undo.waiting = [other for other in seating.undo.waiting if other != side]
            if not agree:
                seating.tell("undo", f"{side} said no to {seating.undo.side}'s request to undo")
                seating.undo = None
            self._settle(seating)

    def _settle(self, seating: Seating) -> None:
        if not seating.undo or seating.undo.waiting:
            return self._keep(seating)
        side = seating.undo.side
        seating.tell("undo", f"the game went back to before {side}'s last choice")
        seating.unsettle()
        plan = within(self._limits.choice_seconds, plan_undo, self._game, side, self._dealer)
        self._keep(seating, self._journal.undone(plan.game), whole=True)

    # The host's rights

    def save(self, token: str | None) -> str:
        """The save's text, which holds every secret and the seed. The seats are told who took it."""
        with self._lock:
            self._disclose(token, "save")
            return self._game.saved()

    def seed(self, token: str | None) -> int:
        with self._lock:
            self._disclose(token, "seed")
            return self._game.seed

    def _disclose(self, token: str | None, what: str) -> None:
        side, seating = self.side_of(token), deepcopy(self._seating)
        if not visibility.may_take_save(self._game, side, seating.is_host(token)):
            raise forbidden(token, f"the {what} is for the host alone, and for the seats once the match ends", "")
        secrets = " and shows every secret, such as hidden cards and choices" if what == "save" else ""
        seating.tell(what, f"{side or 'the host'} took the {what}, which foretells the dice{secrets}")
        self._keep(seating)

    def reissue(self, token: str | None, side: str) -> str:
        """A new token in place of a seat's old one: for the seat, to shut the host out, or for the host, openly."""
        with self._lock:
            seating = deepcopy(self._seating)
            holder = seating.side_of(token)
            if side not in (people := [name for name, seat in seating.seats.items() if not seat.bot]):
                raise unknown("seat", side, people, 404)
            if holder != side and not seating.is_host(token):
                raise forbidden(token, "only that seat or the host can do this", "")
            if not holder:
                seating.tell("token", f"the host made a new token for {side}")
            seating.seats[side].digest = digest_of(fresh := new_token())
            self._keep(seating)
            return fresh

    def leave(self, token: str) -> None:
        """Give up a seat, which is empty until the host makes a new token for it."""
        with self._lock:
            side, seating = self._seating.seated(token), deepcopy(self._seating)
            seating.seats[side].digest, seating.undo = "", None
            seating.tell("token", f"{side} has left the game, and the host can invite someone to that seat")
            self._keep(seating)

    def delete(self, token: str | None) -> None:
        with self._lock:
            self.side_of(token)
            if not self._seating.is_host(token):
                raise forbidden(token, "only the host can delete a match", "")
            self._store.delete_match(self.id)
            self.deleted = True
            self._wake()

    # For the service alone

    def keep(self) -> None:
        with self._lock:
            self._keep(self._seating, whole=True)

    def put_away(self) -> None:
        """Bring the stored save up to date, if the store allows. The turns are safe either way."""
        with self._lock, suppress(Refused):
            if self._journal.loose and not self.deleted:
                self._store.put_save(self.id, self._game.saved())
                self._stored = len(self._journal.turns)
                self._journal = replace(self._journal, saved=self._stored)

    def bot_to_act(self) -> str | None:
        """Bots wait while an undo is being agreed."""
        with self._lock:
            if self.deleted or self._seating.undo:
                return None
            return next((side for side in self._game.to_act if self._seating.seats[side].bot), None)

    def let_bot_play(self, workers: WorkerPool) -> None:
        """One choice. The bot thinks with the match unlocked, and its choice is dropped if the game has moved on."""
        with self._lock:
            if not (side := self.bot_to_act()):
                return
            seat, journal = self._seating.seats[side], self._journal
        # Repeatable, yet it tells nothing of the dice.
        seed = int(digest_of(f"{journal.game.seed} {side} {journal.made[side]}")[:12], 16)
        choice = journal.ask(workers, tasks.bot_choice, side, seat.bot, seed, seat.budget)
        with self._lock:
            self._learning = None if isinstance(choice, str) else choice
            if not isinstance(choice, str):
                self._wake()
            elif self._seating.seats[side].position == seat.position and not (self.deleted or self._seating.undo):
                self._play(side, seat.position, choice)

    def report_bot(self, text: str) -> None:
        """The seats are told even if the store is failing: the notice is then stored with the next change."""
        with self._lock:
            seating = deepcopy(self._seating)
            if not self.deleted and text not in [notice["text"] for notice in seating.notices[-1:]]:
                seating.tell("bot", text)
                try:
                    self._keep(seating)
                except Refused:
                    self._seating = seating
                    self._wake()

    def _must_exist(self) -> None:
        if self.deleted:
            raise Refused(404, "unknown-match", "this match has been deleted")

    def _must_be_at(self, side: str, position: int) -> None:
        if position != (now := self._seating.seats[side].position):
            raise Refused(409, "stale-position", "the game has moved on", "look again, then choose", position=now)

    def _keep(self, seating: Seating, journal: Journal | None = None, whole: bool = False) -> None:
        """The store comes first, so that nobody sees what a crash could take back. What is kept never changes."""
        self._must_exist()
        journal = journal or self._journal
        summary = _summary(self.id, journal.game, seating) | {GLANCE: glance(journal.game, seating)}
        about = self.id, summary, asdict(seating)
        if whole:
            self._store.put_match(*about, save=journal.game.saved())
            journal = replace(journal, saved=len(journal.turns))
        else:
            self._store.put_match(*about, turns=enumerate(journal.turns[self._stored :], self._stored))
        self._journal, self._seating, self._stored = journal, seating, len(journal.turns)
        self._wake()
        self._changed(self)

    def _wake(self) -> None:
        for loop, changed in list(self._watchers):
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(changed.set)


def _summary(key: str, game: hulldown.Game, seating: Seating) -> Json:
    return {
        "id": key,
        "game": game.rules.name,
        "title": game.rules.title,
        "packs": list(game.rules.packs),
        "options": game.options,
        "seats": {
            side: {"bot": it.bot} | ({} if it.bot or it.digest else {"empty": True})
            for side, it in seating.seats.items()
        },
        "to_act": list(game.to_act),
        "series": asdict(game.match) if game.match else None,
        "ended": visibility.ended(game),
    }
