"""The `replay` verb."""

import sys
from typing import Annotated

import typer

import hulldown
from hulldown.frontends.cli import common
from hulldown.frontends.cli.terminal import keyboard, narration, saving


def replay(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A saved game.")],
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="See it as this side did, and not as an onlooker.")
    ] = None,
    boards: Annotated[
        bool, typer.Option("--boards", help="Draw the board after every choice when not stepping.")
    ] = False,
    as_json: common.Json = False,
) -> None:
    """Go through a saved game, choice by choice.

    In a terminal it steps: Enter goes on, b goes back, a number jumps, and q stops. Otherwise all is printed at once.
    """
    game = saving.resume(save)
    if side is not None and (side := side.lower()) not in game.sides:
        common.fail("unknown-side", f"there is no side called {side}", common.suggest(side, game.sides))
    steps = _steps(game, side)
    if as_json:
        told = [{"events": [event.to_json() for event in events]} for _, events in steps]
        choices = [event for _, events in steps for event in events if event.kind == "choice"]
        more = {"choices": [dict(event.details) for event in choices], "steps": told, "view": game.view(side)}
        common.print_json(narration.summary(game) | more | {"problems": [notice.to_json() for notice in game.notices]})
        return
    from hulldown.frontends.cli.drawing import board
    from hulldown.frontends.cli.drawing.legend import Legend

    legend, last = Legend(game.rules), len(steps) - 1
    stepping = keyboard.attended() and sys.stdout.isatty()
    common.say(f"{' + '.join((game.rules.title, *game.rules.packs))}, seed {game.seed}", "bold")
    place: int | None = 0
    while place is not None and place <= last:
        position, events = steps[place]
        narration.tell(events, position.view(side))
        if stepping or boards or place in (0, last):
            board.draw(position.view(side), legend)
        if place == last:
            narration.conclude(game)
        place = _next(place, last) if stepping else place + 1


def _steps(game: hulldown.Game, side: str | None) -> list[tuple[hulldown.Game, list[hulldown.Event]]]:
    """Each position, with the events that came to light on reaching it. What is secret stays so."""
    steps = []
    told = 0
    positions = game.replay()
    for position in positions:
        news = position.log(side)[told:]
        told += len(news)
        if news or position in (positions[0], positions[-1]):
            steps.append((position, news))
    return steps


def _next(place: int, last: int) -> int | None:
    while True:
        try:
            answer = keyboard.ask(f"Step {place} of {last}. Enter, b(ack), a number, or q(uit)> ").lower()
        except EOFError:
            return None
        if answer in ("q", "quit"):
            return None
        if answer in ("", "b", "back"):
            return max(place - 1, 0) if answer else place + 1
        if answer.isdecimal() and len(answer) < 10:
            return min(int(answer), last)


COMMANDS = [replay]
