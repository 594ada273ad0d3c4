"""The `campaign` verbs."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

import hulldown
from hulldown.documents.english import counted
from hulldown.documents.files import write_atomically
from hulldown.frontends.cli import common, usage
from hulldown.frontends.cli.terminal import narration, saving
from hulldown.frontends.cli.verbs.play import HUMAN, Bots, Budget, Dice, sit
from hulldown.frontends.cli.verbs.rulebook import Force, form_of, write_page
from hulldown.frontends.wording import written

campaign = typer.Typer(
    name="campaign",
    help="Carry crews from game to game, on screen or at a real table.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

File = Annotated[Path, typer.Argument(metavar="FILE", help="The campaign's own file, which holds all that it needs.")]
Ids = list[str] | None
DESK_RULE = "Between the games of a campaign"  # it runs the training, and means nothing to a player


@campaign.command(cls=usage.Verb)
def start(
    plan: Annotated[str, typer.Argument(metavar="CAMPAIGN", help="A shipped campaign, its game, or a YAML file.")],
    file: File,
    packs: common.Packs = None,
    options: common.Options = None,
    armies: common.Armies = None,
    as_json: common.Json = False,
) -> None:
    """Begin a campaign, in a new file."""
    if os.path.lexists(file):
        common.fail("file-exists", "this file is already there, so it is left alone", "choose another name", str(file))
    common.warn_of_ending(file, "a campaign")
    lists = common.parse_armies(armies)
    begun = hulldown.Campaign.start(plan, *packs or (), options=common.parse_options(options), armies=lists)
    common.print_problems(begun.rules.warnings)
    write_atomically(file, begun.saved(), expected=b"")
    _show(begun, file, as_json)


@campaign.command(cls=usage.Verb)
def play(
    file: File,
    seed: common.Seed = None,
    bots: Bots = HUMAN,
    budget: Budget = None,
    dice: Annotated[
        Dice, typer.Option("--dice", help="With manual, you roll real dice and type them in.")
    ] = Dice.seeded,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="SAVE", help="Keep the game in this file, even once it is over.")
    ] = None,
    as_json: common.Json = False,
) -> None:
    """Play the next game in the terminal, and count it when it is over."""
    game = hulldown.Campaign.open(file).next_game(seed, "manual" if dice is Dice.manual else "seeded")
    game, kept = sit(game, bots, budget, saving.Keeper(save, standing=True), as_json)
    if game.over:
        try:
            with _changing(file) as current:  # it may have changed during a long game
                current.record(game)
        except hulldown.RulesError:
            common.complain(f"The game is not counted. It is saved in {kept or saving.Keeper().rescue(game)}.")
            raise
    else:
        current = hulldown.Campaign.open(file)
        if kept:
            command = f"hulldown campaign record {common.quoted(file, kept)}"
            common.complain(f"When it is over, save it and count it with: {command}")
    _show(current, file, as_json)


@campaign.command(cls=usage.Verb)
def record(
    file: File,
    save: Annotated[str | None, typer.Argument(metavar="[SAVE]", help="A finished game of this campaign.")] = None,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="Which game was played at the table.")
    ] = None,
    kills: Annotated[Ids, typer.Option("--kill", metavar="KILLER:VICTIM", help="Who destroyed whom.")] = None,
    lost: Annotated[Ids, typer.Option("--lost", metavar="ID", help="A unit destroyed with no killer.")] = None,
    survivors: Annotated[
        Ids, typer.Option("--survivor", metavar="ID", help="With none named, all who were not destroyed survived.")
    ] = None,
    winners: Annotated[Ids, typer.Option("--winner", metavar="SIDE", help="With none, the game was a draw.")] = None,
    seed: common.Seed = None,
    as_json: common.Json = False,
) -> None:
    """Count a saved game, or one played at a real table.

    Each option may be repeated, or given several values with commas between.
    """
    if save and (number or kills or lost or survivors or winners):
        raise typer.BadParameter("a save holds its own kills, survivors and winner", param_hint="SAVE")
    if not save and not number:
        usage.must_suit(hulldown.Campaign.open, str(file))
        raise typer.BadParameter("give a save, or say which game was played at the table", param_hint="--game")
    pairs = [common.pair(kill, ":", "--kill", "KILLER:VICTIM") for kill in _each(kills)]
    with _changing(file) as current:
        if save:
            current.record(saving.resume(save))
        else:
            current.record_table(number or 0, pairs, _each(lost), _each(survivors) or None, _each(winners), seed)
    _show(current, file, as_json)


@campaign.command(cls=usage.Verb)
def train(
    file: File,
    crew: Annotated[str, typer.Argument(metavar="CREW", help="Its id, as in the roster.")],
    dice: Annotated[Dice, typer.Option("--dice", help="With seeded, the program rolls for you.")] = Dice.manual,
    seed: common.Seed = None,
    as_json: common.Json = False,
) -> None:
    """Spend what a crew has earned, with real dice.

    Type each choice or its number, and each die as it falls.
    """
    game = hulldown.Campaign.open(file).training(crew, seed, "manual" if dice is Dice.manual else "seeded")
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        happened = [event for event in game.log() if event.rule not in (game.ending, DESK_RULE)]
        narration.tell(happened, game.view())
        if game.over and not any(event.dice for event in happened):
            common.say(f"The rules leave {crew} nothing to choose.")
        _drill(game)
    seen = common.contents(file)
    current = hulldown.Campaign.open(file)
    before = current.roster()
    current.record(game)
    if game.history or current.roster()["crews"] != before["crews"]:
        write_atomically(file, current.saved(), seen)
    _show(current, file, as_json)


@campaign.command(cls=usage.Verb)
def roster(
    file: File,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="SHEET", help="Print it, with boxes to tick: NAME.html or NAME.md.")
    ] = None,
    force: Force = False,
    as_json: common.Json = False,
) -> None:
    """Show the games so far, and each crew."""
    current = hulldown.Campaign.open(file)
    if out:
        write_page(out, hulldown.roster(current, form=form_of(out)), force)
    if out and not as_json:
        common.tell_written(out, as_json)
    else:
        _show(current, file, as_json)


def _drill(game: hulldown.Game) -> None:
    from hulldown.frontends.cli.terminal import keyboard, menu

    while not game.over:
        side, choices = game.to_act[0], game.choices()
        if not choices:
            common.fail("dead-end", f"{side} must decide, but the rules leave no choice", "mend the step train")
        if not (rolling := choices[0].name == "roll" and bool(choices[0].arguments)):
            menu.show(menu.beginning_with(choices), game.rules.labels)
        prompt = menu.prompt(side, choices if rolling else (), game.rules.labels)
        try:
            line = keyboard.ask(prompt).strip()
        except EOFError:
            line = "quit"
        if line.lower() in ("quit", "exit") and game.why_not(line):
            common.fail("unfinished", "the training was not finished, so nothing has changed", "run it again")
        if line.isdecimal() and len(line) < 9:
            line = f"roll {line}" if rolling else str(choices[int(line) - 1]) if 0 < int(line) <= len(choices) else line
        try:
            narration.tell([event for event in game.play(line) if event.rule != game.ending], game.view())
        except hulldown.IllegalChoice as fault:
            narration.refuse(fault.refusal)


def _each(values: Ids) -> list[str]:
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]


@contextmanager
def _changing(file: Path) -> Iterator["hulldown.Campaign"]:
    """A campaign that is written back afterwards, unless another command has changed its file meanwhile."""
    seen = common.contents(file)
    current = hulldown.Campaign.open(file)
    yield current
    write_atomically(file, current.saved(), seen)


def _result(game: Mapping[str, Any]) -> str:
    outcome = f"won by {' and '.join(game['winners'])}" if game["winners"] else "drawn"
    return f"{outcome} {game['played']}" + (f"; lost: {', '.join(game['lost'])}" if game["lost"] else "")


def _show(current: "hulldown.Campaign", file: Path, as_json: bool) -> None:
    facts = current.roster()
    if as_json:
        common.print_json(facts)
        return
    played = f"{current.played} of {counted(len(current.scenarios), 'game')} played"
    common.say(f"{common.one_line(current.title)}: {played}", "bold")
    results = [*map(_result, facts["games"]), "next", *[""] * len(current.scenarios)]
    games = zip(range(1, len(results)), map(common.one_line, current.scenarios), results, strict=False)
    common.show(common.table(">", "", "", rows=games))
    for holder, tracks in {"the campaign": facts["tracks"], **facts["sides"]}.items():
        if tracks:
            common.say(f"{holder}: " + ", ".join(f"{name} {written(value)}" for name, value in tracks.items()))
    names = list(dict.fromkeys(name for crew in facts["crews"] for name in crew["tracks"]))
    rows = [
        [crew["side"], crew["id"], crew["type"], *(written(crew["tracks"].get(name)) or "-" for name in names)]
        for crew in facts["crews"]
    ]
    common.say()
    common.show(common.table("side", "crew", "type", *names, rows=rows))
    if not current.over:
        common.say(f"\nPlay the next game with: hulldown campaign play {common.quoted(file)}")


COMMANDS = [campaign]
