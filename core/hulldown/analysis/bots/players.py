"""Bots by name, and asking one for its choice in a game."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from hulldown.analysis.bots.arena import call_interruptibly, fresh_machine
from hulldown.analysis.bots.learning import lessons_for
from hulldown.compiler.ir.program import Machine
from hulldown.documents.problems import RulesError, Span, refusal, suggest
from hulldown.kernel import memory, tallies
from hulldown.play.api import Game, Rules, playthrough_of
from hulldown.play.choices import Choice, Decision
from hulldown.play.moments import Moment
from hulldown.play.playthrough import Playthrough
from hulldown.play.plugins.catalogue import discover
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice

BUILT_IN = {
    "random": tallies.RANDOM_BOT,
    "greedy": tallies.GREEDY_BOT,
    "search": tallies.SEARCH_BOT,
    "learner": tallies.LEARNER_BOT,
}
USUAL_BUDGET = 200
LARGEST_BUDGET = 10_000_000
_RECALLED = 64  # turns


def bots() -> list[str]:
    """The names of the built-in bots, and then of those that plugins offer."""
    return list(dict.fromkeys([*BUILT_IN, *discover().bots()]))


class Bot:
    """A player for any game. It sees only what its side may, and never the dice to come.

    `budget` is how many continuations `search` tries for each decision. Two bots with one name and seed choose alike
    when asked the same questions. Raises RulesError for an unknown name or a budget below 1.
    """

    def __init__(self, name: str = "greedy", seed: int = 0, budget: int | None = None) -> None:
        self.name, self.seed, self.budget = known_bot(name), seed, checked_budget(budget)
        self._whims = random.Random(seed)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"

    def prepare(
        self, game: Game, progress: Callable[[int, int], None] | None = None, stop: threading.Event | None = None
    ) -> bool:
        """Have `learner` learn a game now, and not when it is first asked to choose. Other bots are always ready.

        It takes up to a minute, once, and `progress(done, total)` is called meanwhile. If `stop` is set this returns
        False, and the next call goes on from there. Raises RulesError if a rule fails in practice.
        """
        prepared = playthrough_of(game).prepared
        return not is_learner(self.name) or lessons_for(prepared, progress=progress, stop=stop).complete

    def choose(self, game: Game, side: str | None = None) -> Choice:
        """A legal choice for the first side to act, or for another; a fair roll if a typed die is awaited.

        The game is left as it is. Raises ValueError if the side has nothing to choose, and RulesError if a rule fails.
        """
        decisions = playthrough_of(game).decisions(side)
        if not decisions or not (listed := decisions[0].listed()):
            raise ValueError("the game is over" if game.over else f"{side or game.to_act[0]} has nothing to choose")
        decision, prepared = decisions[0], decisions[0].prepared
        if self.name == "random" or not decision.menu:
            return decision.choice(self._whims.choice(listed))
        size, outside_bot = prepared.runtime.size, partial(consult, self.name, game.rules, prepared)
        lessons = lessons_for(prepared) if is_learner(self.name) else None
        with fresh_machine(prepared.runtime, "wasm", outside_bot, lessons) as machine:
            machine.write("S", 0, decision.state)
            machine.write("MIND", 0, [self._whims.randrange(1 << 32, 1 << 62)])
            if lessons:
                _recall(machine, playthrough_of(game).now, decision)
            if bot_number(self.name) != tallies.OUTSIDE_BOT:
                call_interruptibly(machine, "decide", bot_number(self.name), self.budget)
            else:  # a plugin's bot is Python, and stays in the caller's thread
                machine.call("decide", bot_number(self.name), self.budget)
            return decision.choice(machine.read("S", size, size + prepared.layout.width))


def _recall(machine: Machine, now: Moment, decision: Decision) -> None:
    """Tell the learner what it has lately chosen in this very position, as it would remember in a simulation."""
    size, position = decision.prepared.runtime.size, decision.state[memory.HEADER :]
    machine.call("digest_position")
    for _ in range(_RECALLED):
        if not (now.before and now.turn):
            break
        if not now.turn.dice and now.before.state[memory.HEADER :] == position:
            with suppress(IllegalChoice):
                machine.write("S", size, decision.accept(now.turn.choice))
                machine.call("remember_choice")
        now = now.before


def known_bot(name: str) -> str:
    for spelling in (name, str(name).strip().lower()):
        if spelling in BUILT_IN or spelling in discover().bots():
            return spelling
    raise refusal("unknown-bot", Span(), f'there is no bot called "{name}"', suggest(str(name), bots()))


def bot_number(name: str) -> int:
    """A plugin may have had a bot called `learner` first, and keeps it."""
    taken = name == "learner" and name in discover().bots()
    return tallies.OUTSIDE_BOT if taken else BUILT_IN.get(name, tallies.OUTSIDE_BOT)


def is_learner(name: str) -> bool:
    return bot_number(name) == tallies.LEARNER_BOT


def checked_budget(budget: int | None) -> int:
    return USUAL_BUDGET if budget is None else whole_number("the budget", budget, LARGEST_BUDGET)


def whole_number(what: str, number: int, most: int) -> int:
    if not hasattr(number, "__index__") or not 1 <= number <= most:
        raise refusal("bad-value", Span(), f"{what} cannot be {number!r}", f"give a whole number from 1 to {most:,}")
    return int(number)


def consult(name: str, rules: Rules, prepared: Prepared, machine: Machine) -> None:
    """Ask a plugin's bot about the re-dealt position on a machine, and put its choice there."""
    state = machine.read("S", 0, prepared.runtime.size)
    imagined = Game(rules, Playthrough(prepared, Moment(state, (), {}), foremost=state[memory.WHO]))
    bot: Callable[[Any], object] = discover().bots()[name]
    try:
        answer = bot(imagined)
    except RulesError:
        raise
    except Exception as fault:
        raise _failure(name, f"failed: {type(fault).__name__}: {fault}") from fault
    try:
        machine.write("S", prepared.runtime.size, Decision(prepared, state).accept(str(answer)))
    except IllegalChoice as fault:
        raise _failure(name, f'chose "{answer}", but {fault.refusal.message}') from None


def _failure(name: str, deed: str) -> RulesError:
    return refusal("plugin-bot", Span(), f"the bot {name} {deed}", "tell the plugin's author")
