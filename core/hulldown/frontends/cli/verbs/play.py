"""The `play` verb."""

import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import hulldown
from hulldown.frontends.cli import common
from hulldown.frontends.cli.terminal import narration, saving

if TYPE_CHECKING:
    from hulldown.frontends.cli.terminal.session import Session

HUMAN = "human"
Bots = Annotated[
    str, typer.Option("--bots", metavar="A,B", help="Who plays each side, or all: human, or a bot such as learner.")
]
Budget = Annotated[
    int | None, typer.Option("--budget", metavar="N", min=1, help="How hard a bot that searches may think.")
]


class Dice(StrEnum):
    seeded = "seeded"
    manual = "manual"


def play(
    rules: Annotated[
        str, typer.Argument(metavar="RULES", help="A game, a rule file, a pack, an export, or a save to go on from.")
    ],
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    seed: common.Seed = None,
    bots: Bots = HUMAN,
    budget: Budget = None,
    dice: Annotated[
        Dice, typer.Option("--dice", help="With manual, you roll real dice and type them in.")
    ] = Dice.seeded,
    match: Annotated[
        str | None, typer.Option("--match", metavar="NAME", help="Play a match that the rules declare.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Keep the game in this file, even once it is over.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Play on standard error, and print the result as JSON.")
    ] = False,
) -> None:
    """Play in the terminal, against people or bots.

    Type a choice or its number, or: undo, odds, why, save, help, quit. An unfinished game is always saved.
    """
    keeper = saving.Keeper(save or (Path(rules) if saving.is_save(rules) else None), standing=bool(save))
    game = saving.open_game(rules, packs, options, scenario, seed, dice is Dice.manual, match)
    if not saving.is_save(rules):  # a save's have been told
        common.print_problems(game.notices)
    game, kept = sit(game, bots, budget, keeper, as_json)
    if as_json:
        common.print_json(narration.summary(game) | {"save": kept and str(kept)})


def sit(
    game: "hulldown.Game", bots: str, budget: int | None, keeper: saving.Keeper, as_json: bool
) -> tuple["hulldown.Game", Path | None]:
    """Play until the end or `quit`. Returns the game as it was left, and where it is saved."""
    from hulldown.frontends.cli.terminal.session import Session
    from hulldown.frontends.cli.terminal.verdict import progress_in_turn

    seats = _seats(bots, game.sides)
    players = {
        side: _bot(name, game.seed + place, budget) for place, (side, name) in enumerate(seats.items()) if name != HUMAN
    }
    for bot in players.values():
        with progress_in_turn() as shown:
            bot.prepare(game, shown.learning)
    keeper.begin(game)
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        session = Session(game, players, keeper)
        title = " + ".join((game.rules.title, *game.rules.packs))
        common.say(
            f"{title}, seed {game.seed}. " + ", ".join(f"{side}: {name}" for side, name in seats.items()), "bold"
        )
        if session.people:
            common.say("Type a choice or its number, or: undo, odds, why, save, help, quit.")
        try:
            with _hanging_up_interrupts(), suppress(EOFError):
                session.run()
        finally:
            kept = _keep(session)
    return session.game, kept


def _seats(bots: str, sides: tuple[str, ...]) -> dict[str, str]:
    names = [name.strip() for name in bots.split(",")]
    if len(names) not in (1, len(sides)) or not all(names):
        message = f"give one name for all, or one for each side in this order: {', '.join(sides)}"
        raise typer.BadParameter(message, param_hint="--bots")
    return dict(zip(sides, names * len(sides), strict=False))


def _bot(name: str, seed: int, budget: int | None) -> "hulldown.Bot":
    if name not in hulldown.bots():
        common.fail("unknown-bot", f"there is no bot called {name}", common.suggest(name, [HUMAN, *hulldown.bots()]))
    return hulldown.Bot(name, seed) if budget is None else hulldown.Bot(name, seed, budget)


def _keep(session: "Session") -> Path | None:
    """Save what would otherwise be lost. Only a file named by --save is ever replaced unasked."""
    keeper, unsaved = session.keeper, session.keeper.unsaved(session.game)
    if not keeper.standing and (session.finished or not unsaved):
        keeper.discard()
        return None if unsaved else keeper.file
    path = keeper.rescue(session.game)
    verb = "Go through it with: hulldown replay" if session.finished else "Go on with: hulldown play"
    seats = ",".join(session.bots[side].name if side in session.bots else HUMAN for side in session.game.sides)
    again = f" --bots {common.quoted(seats)}" if session.bots and not session.finished else ""
    message = f"\nSaved to {common.one_line(path)}. {verb} {common.quoted(path)}{again}"
    try:
        common.say(message)
    except OSError:
        common.complain(message)
    return path


@contextmanager
def _hanging_up_interrupts() -> Iterator[None]:
    """A closed window or a polite kill is treated as Ctrl-C, so the game is saved then too."""
    names = ("SIGHUP", "SIGTERM") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


COMMANDS = [play]
