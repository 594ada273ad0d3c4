"""The work that is done in other processes."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import hulldown
from hulldown.frontends.service.journal import Loan, Shelf
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.undoing import foreseen
from hulldown.frontends.service.workers import stop_signal, tell_progress, tell_so_far

_REPORTING = 0.75  # seconds
_SPELL = 3  # seconds of learning, after which other matches' bots have their turn
_shelf = Shelf()


def check(setup: Setup) -> list[hulldown.Problem]:
    options = dict(setup.options)
    return hulldown.check(setup.rules, packs=setup.packs, options=options, scenario=setup.scenario, files=False)


def try_setup(setup: Setup) -> None:
    """Shows that a stranger's rules open in good time, before the server opens them itself."""
    _look_at(setup.start(seed=0))


def try_save(save: str, name: str = "save.json") -> tuple[list[str], dict[str, str]]:
    """Returns its sides and its options."""
    _look_at(game := hulldown.resume(hulldown.Text(name, save), files=False))
    return list(game.sides), game.options


def _look_at(game: hulldown.Game) -> None:
    game.view()
    game.choices()


def odds(loan: Loan, side: str, choice: str, of: str | None) -> hulldown.Odds | None:
    game = _shelf.open(loan)
    return game.odds(choice, side, of) if game else None


def preview(loan: Loan, side: str, choice: str) -> list[Any] | None:
    game = _shelf.open(loan)
    return (foreseen(game, side, choice) or game).preview(side) if game else None


def bot_choice(loan: Loan, side: str, name: str, seed: int, budget: int | None) -> str | float | None:
    """A bot that has the game to learn does a spell of that, and answers with the share that it has learnt."""
    if not (game := _shelf.open(loan)):
        return None
    bot, enough, learnt = hulldown.Bot(name, seed, budget), threading.Event(), [0.0]

    def advance(done: int, total: int) -> None:
        learnt.append(done / total)
        if len(learnt) > 2 and time.monotonic() > began + _SPELL:  # at least one round, however slow
            enough.set()

    began = time.monotonic()
    return str(bot.choose(game, side)) if bot.prepare(game, advance, enough) else learnt[-1]


def staged_progress() -> Callable[[str, int, int], None]:
    """Tells how far a job has got, and its stage whenever that changes."""
    stage = ""

    def advance(now: str, done: int, total: int) -> None:
        nonlocal stage
        if stage != (stage := now):
            tell_so_far({"stage": stage})
        tell_progress(done, total)

    return advance


def compare(
    setup: Setup,
    games: int | None,
    bots: Sequence[str],
    seed: int,
    seconds: float | None,
    repeat: str | None,
    sample: bool,
) -> dict[str, Any]:
    """The rules without and with their packs: the figures, the report as HTML, and if asked a game's save.

    On the way it tells its stage, and the answer so far.
    """
    began, advance = time.monotonic(), staged_progress()
    after = setup.load()
    plain = setup.game_alone.load()
    before = plain.with_options({name: value for name, value in setup.options if name.lower() in plain.options})
    comparison = hulldown.compare(
        before,
        after,
        setup.scenario,
        games,
        bots or None,
        seed,
        jobs=2 if seconds else 1,  # with a time limit, someone is waiting
        progress=partial(advance, "playing"),
        stop=stop_signal(),
        seconds=seconds and max(seconds - (time.monotonic() - began) - min(_REPORTING, seconds / 4), 0.001),
        repeat=repeat,
        armies=dict(setup.armies),
        watch=lambda so_far: tell_so_far({"so_far": so_far.to_json()}),
        learning=partial(advance, "learning"),
    )
    saved = comparison.sample_game().saved() if sample else None
    return {"result": comparison.to_json(), "report": hulldown.report(comparison), "sample": saved}
