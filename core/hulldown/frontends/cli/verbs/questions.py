"""The verbs that answer a designer's questions: matchups, fair and price."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import hulldown
from hulldown.documents.files import write_atomically
from hulldown.frontends.cli import common
from hulldown.frontends.cli.terminal import running, verdict
from hulldown.publish.report import answers

Bots = Annotated[
    str, typer.Option(metavar="A,B", help="One for each side, or one for all: learner, random, greedy or search.")
]
Seconds = Annotated[float | None, typer.Option(metavar="N", help="Give the best answer that this much time allows.")]

_LONGEST_LIST = 60  # matchups; more are shown as grids


def matchups(
    rules: common.RulesArgument,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: Annotated[
        str | None, typer.Option("--scenario", metavar="SCENARIO", help="Take options and tracks from a scenario.")
    ] = None,
    distance: Annotated[
        str | None,
        typer.Option(metavar="N", help="In places or inches. Sweep it with 6,12,24 or 1..4 or 6..48/6."),
    ] = None,
    facing: Annotated[str, typer.Option(metavar="PART", help="What is attacked: front, side or rear.")] = "front",
    terrain: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="What the target stands in. May be repeated.")
    ] = None,
    attacker: Annotated[
        list[str] | None, typer.Option(metavar="TYPE", help="Only this type, class or card. May be repeated.")
    ] = None,
    target: Annotated[
        list[str] | None, typer.Option(metavar="TYPE", help="Only this type or class. May be repeated.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every figure, however many there are.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Also write every figure as a table.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write a page of heat maps.")] = None,
    seed: common.Seed = 0,
    as_json: common.Json = False,
) -> None:
    """Work out what each type of unit does to each other. It needs no scenario."""
    if csv:
        running.check_destination(csv, "--csv", ".csv")
    if report:
        running.check_destination(report, "--report", ".html", ".htm")
    loaded = common.load(rules, packs, options)
    chosen: dict[str, Any] = {"attackers": attacker or (), "targets": target or (), "scenario": scenario}
    with common.progress("Matchups worked out") as tick:
        found = hulldown.matchups(loaded, distance, facing, terrain or (), **chosen, seed=seed or 0, progress=tick)
    if csv:  # before any printing, which a pager may cut short
        refusal = "this file holds something other than matchups, and would be lost"
        common.write_over(csv, found.to_csv(), _holds_matchups, refusal, "give another name")
    if report:
        write_atomically(report, hulldown.report(found))
    if as_json:
        common.print_json(found.to_json())
    else:
        _print_matchups(found.to_json(), everything)
    for path in filter(None, (csv, report)):
        common.say(f"Wrote {common.one_line(path)}.", stderr=as_json)


def fair(
    rules: common.RulesArgument,
    vary: Annotated[
        str, typer.Option(metavar="WHAT", help="An option, TYPE.STAT, or SIDE.TYPE for the number of such units.")
    ],
    low: Annotated[str | None, typer.Option("--from", metavar="A", help="The least value to try.")] = None,
    high: Annotated[str | None, typer.Option("--to", metavar="B", help="The greatest value to try.")] = None,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    armies: common.Armies = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="The most games to play in all.")] = 20_000,
    seconds: Seconds = None,
    bots: Bots = "learner",
    budget: running.Budget = None,
    seed: common.Seed = 0,
    jobs: running.Jobs = None,
    engine: running.Engines = running.Engine.wasm,
    scheduler: running.Scheduler = None,
    as_json: common.Json = False,
) -> None:
    """Find the value of an option, a stat or a count of units at which the sides win equally."""
    loaded = _tried(common.load(rules, packs, options), scenario, armies)
    ask = partial(hulldown.fair, loaded, vary, low, high, scenario, games=games)
    ask = partial(ask, seconds=seconds, budget=budget, seed=seed or 0, jobs=jobs, engine=engine.value)
    _answer(ask, armies, bots, scheduler, answers.fairness, as_json)


def price(
    rules: common.RulesArgument,
    types: Annotated[
        list[str] | None, typer.Argument(metavar="[TYPE]...", help="The types or classes to price. Without any, all.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="TYPE", help="The yardstick. Without it, the scenario's commonest type.")
    ] = None,
    most: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="The most units in a force. Without it, the scenario's.")
    ] = None,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    armies: common.Armies = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="The most games to play for each type.")] = 2000,
    seconds: Seconds = None,
    bots: Bots = "learner",
    budget: running.Budget = None,
    seed: common.Seed = 0,
    jobs: running.Jobs = None,
    engine: running.Engines = running.Engine.wasm,
    scheduler: running.Scheduler = None,
    as_json: common.Json = False,
) -> None:
    """Find how many of one type are worth one of another, and which are cheap or dear for their points."""
    loaded = _tried(common.load(rules, packs, options), scenario, armies)
    ask = partial(hulldown.price, loaded, types or (), against, scenario, games=games)
    ask = partial(ask, most=most, seconds=seconds, budget=budget, seed=seed or 0, jobs=jobs, engine=engine.value)
    _answer(ask, armies, bots, scheduler, answers.prices, as_json)


COMMANDS = (matchups, fair, price)


def _holds_matchups(old: bytes) -> bool:
    """Rule files keep their profiles in CSV too."""
    return old.startswith(b"attacker,action,target,")


def _tried(rules: hulldown.Rules, scenario: str | None, armies: list[str] | None) -> hulldown.Rules:
    """So that a list which can take no part is warned of."""
    if armies:
        common.start(rules, scenario, common.parse_armies(armies))
    return rules


def _answer(
    ask: Callable[..., Any],
    armies: list[str] | None,
    bots: str,
    scheduler: str | None,
    listing: Callable[[Mapping[str, Any]], answers.Listing],
    as_json: bool,
) -> None:
    lists = common.parse_armies(armies)
    with running.stoppable() as stop, running.dask_hushed(scheduler), verdict.progress_in_turn() as shown:
        told = {"progress": shown.playing, "learning": shown.learning}
        answer = ask(armies=lists, bots=bots.split(","), scheduler=scheduler, stop=stop, **told).to_json()
    if as_json:
        common.print_json(answer)
    else:
        for number, sentence in enumerate(answer["summary"]):
            common.say(sentence, "" if number else "bold")
        common.say()
        _print_listing(listing(answer))
        common.say()
        for warning in answer["warnings"]:
            common.say(f"Warning: {warning}", "yellow")
        common.say(common.one_line(answer["setting"]), "dim")
    if answer["interrupted"]:
        raise typer.Exit(common.INTERRUPTED)


def _print_listing(listing: answers.Listing) -> None:
    """Never folded or cut, since a figure that is split cannot be read. Headings take as many lines as they need."""
    from textwrap import wrap

    rows = [[common.one_line(cell) for cell in row] for row in listing.rows]
    names = [heading.lstrip(">") for heading in listing.headings]
    widths = [max(map(len, [*name.split(), *cells]), default=0) for name, *cells in zip(names, *rows, strict=True)]
    if sum(max(width, len(name)) + 2 for width, name in zip(widths, names, strict=True)) <= common.console().width:
        widths = [max(width, len(name)) for width, name in zip(widths, names, strict=True)]
    wrapped = [wrap(name, width or 1, break_on_hyphens=False) for name, width in zip(names, widths, strict=True)]
    depth, gap = max(map(len, wrapped)), " " if sum(widths) + 2 * len(widths) > common.console().width else "  "
    heads = list(zip(*([""] * (depth - len(words)) + words for words in wrapped), strict=True))
    for number, line in enumerate([*heads, *rows]):
        cells = zip(line, widths, listing.headings, strict=True)
        text = gap.join(cell.rjust(width) if it[:1] == ">" else cell.ljust(width) for cell, width, it in cells)
        common.say(text.rstrip(), "bold" if number < depth else "")


def _print_matchups(answer: Mapping[str, Any], everything: bool) -> None:
    common.say(f"Matchups: {common.one_line(answers.title(answer))}", "bold")
    common.say(f"{answers.conditions(answer)}\n")
    notes = list(answer["notes"])
    if everything or len(answer["rows"]) <= _LONGEST_LIST:
        _print_listing(answers.matchups(answer))
        common.say()
    else:
        measure = answers.measures(answer)[0]
        for grid in answers.grids(answer):
            _print_grid(grid, measure)
        if any(row["changed"] for row in answer["rows"]):
            notes.append("A * marks what the house rules changed.")
        notes.append("For every figure, name an --attacker or a --target, or give --all, --csv or --report.")
    for note in notes:
        common.say(note)


def _print_grid(grid: answers.Grid, measure: answers.Measure) -> None:
    """Targets go by number, where the lines are numbered alike or their names would not fit."""
    common.say(f"{grid.title}: {measure.title}{', in %' if measure.is_chance else ''}", "bold")
    numbered = grid.corner == "target" and sum(len(name) + 2 for name in grid.columns) > common.console().width - 24
    numbers = {name: str(number) if numbered else "" for number, name in enumerate(grid.columns, 1)}
    lines = [
        [numbers.get(name, ""), name, *(_cell(row, measure) if row else "" for row in rows)]
        for name, rows in grid.lines
    ]
    if lines:
        headings = [f">{numbers[name] or name}" for name in grid.columns]
        _print_listing(answers.Listing([">", f"attacker \\ {grid.corner}", *headings], lines))
    others = [name for name in grid.columns if numbered and name not in (*dict(grid.lines), *grid.unable)]
    for title, names in (("Cannot make it here", grid.unable), ("Other targets", others)):
        if listed := ", ".join(f"{numbers.get(name, '')} {name}".strip() for name in names):
            common.say(f"{title}: {listed}.")
    common.say()


def _cell(row: Mapping[str, Any], measure: answers.Measure) -> str:
    return f"*{measure.text(row, brief=True)}" if row["changed"] else measure.text(row, brief=True)
