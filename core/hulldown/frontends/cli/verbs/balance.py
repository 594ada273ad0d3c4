"""The verbs that have bots play: simulate and compare."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

import hulldown
from hulldown.documents.english import counted
from hulldown.documents.files import write_atomically
from hulldown.frontends.cli import common
from hulldown.frontends.cli.terminal import running, verdict
from hulldown.publish.report.figures import amount, number

_TOPICS = {
    "outcomes": "By who went first",
    "wins": "Wins by side",
    "endings": "How games end",
    "length": "Length",
    "survivors": "Units that survive",
    "rules": "Rules fired in a game",
    "actions": "Actions taken in a game",
}
_LONGEST_START = 0.5  # seconds that Python and the imports may have taken
_WINDING_UP = 0.4  # seconds to print and exit
_REPORTING = 0.75


def simulate(
    rules: common.RulesArgument,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    armies: common.Armies = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 1000,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="One for each side, or one for all: random, greedy, search, learner or a plugin's."
        ),
    ] = "random",
    budget: running.Budget = None,
    seed: common.Seed = 0,
    jobs: running.Jobs = None,
    engine: running.Engines = running.Engine.wasm,
    scheduler: running.Scheduler = None,
    as_json: common.Json = False,
) -> None:
    """Have bots play many games, and say what came of them. Ctrl-C gives the results so far."""
    loaded, lists = common.load(rules, packs, options), common.parse_armies(armies)
    common.start(loaded, scenario, lists)
    with running.stoppable() as stop, running.dask_hushed(scheduler), verdict.progress_in_turn() as shown:
        how = (seed or 0, jobs, engine.value, budget, scheduler, shown.playing, stop)
        names = bots.split(",")
        simulation = hulldown.simulate(loaded, scenario, games, names, *how, learning=shown.learning, armies=lists)
    if as_json:
        common.print_json(simulation.to_json())
    else:
        _print_simulation(loaded, simulation.to_json(), lists)
    if simulation.interrupted:
        raise typer.Exit(common.INTERRUPTED)


def compare(
    pack: Annotated[
        str,
        typer.Argument(metavar="PACK", help="The house rules to judge: a path or a shipped name. Or a game to sweep."),
    ],
    packs: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="PACK", help="House rules for both before and after. May be repeated."),
    ] = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    armies: common.Armies = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", help="Give the best answer that this much time allows, all told.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Games before, and as many after. Without it, enough for 2 points."),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Each plays itself: learner, random, greedy, search or a plugin's bot. Without it, learner; "
            "but with --json and no --seconds, random,greedy.",
        ),
    ] = None,
    budget: running.Budget = None,
    sweep: Annotated[
        str | None,
        typer.Option(metavar="WHAT", help="Compare for each value of an option, or of a stat: TYPE.STAT=2..5 or =2,4."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page with charts and a sample game.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Also print every finding, and the tables.")] = False,
    repeat: Annotated[
        str | None, typer.Option(metavar="CODE", help="Go exactly as far as an earlier run, which printed this code.")
    ] = None,
    seed: common.Seed = 0,
    jobs: running.Jobs = None,
    engine: running.Engines = running.Engine.wasm,
    scheduler: running.Scheduler = None,
    as_json: common.Json = False,
) -> None:
    """Play a game with and without house rules, and say what changes. Ctrl-C gives the answer so far."""
    began, worked = time.monotonic(), time.process_time()
    if seconds is not None and not seconds > 0:
        raise typer.BadParameter("give a number above 0", param_hint="--seconds")
    if seconds and repeat:
        raise typer.BadParameter("a run that is repeated takes as long as it takes", param_hint="--seconds")
    if report:
        running.check_destination(report, "--report", ".html", ".htm")
    before, after = _before_and_after(pack, packs or [], options, sweep)
    lists = common.parse_armies(armies)
    if not sweep:  # the scenario may suit only the values that are swept
        common.start(after, scenario, lists)
    if seconds:
        seconds = _time_left(seconds, began, worked, bool(report))
    elif not as_json and repeat is None:
        seconds = math.inf
    with (
        running.stoppable() as stop,
        running.dask_hushed(scheduler),
        verdict.watching(sys.stdout.isatty() and not as_json) as shown,
    ):
        how = (seed or 0, jobs, engine.value, budget, scheduler, shown.playing, stop, sweep)
        comparison = hulldown.compare(
            *(before, after, scenario, games, None if bots is None else bots.split(","), *how),
            seconds=seconds,
            repeat=repeat,
            armies=lists,
            watch=shown.answer,
            learning=shown.learning,
        )
    if not as_json:
        verdict.print_answer(comparison, everything)
        if everything:
            _print_tables(comparison.to_json())
    if report:
        write_atomically(report, hulldown.report(comparison))
        common.say(f"\nThe report is in {common.one_line(report)}.", stderr=as_json)
    if as_json:
        common.print_json(comparison.to_json())
    if comparison.interrupted:
        raise typer.Exit(common.INTERRUPTED)


COMMANDS = (simulate, compare)


def _time_left(seconds: float, began: float, worked: float, reporting: bool) -> float:
    """For the comparison itself. On a busy machine, starting and ending take as much longer as loading did."""
    loading = time.monotonic() - began
    slowness = min(max(1.0, loading / max(time.process_time() - worked, 0.01)), 3.0)
    ends = slowness * (min(worked, _LONGEST_START) + _WINDING_UP + (_REPORTING if reporting else 0))
    return max(seconds - loading - min(ends, seconds / 2), 0.001)


def _before_and_after(
    pack: str, others: list[str], options: list[str] | None, sweep: str | None
) -> tuple[hulldown.Rules | None, hulldown.Rules]:
    """`pack` is laid last, so None, which leaves the last pack out, stands for the rules before it."""
    if not others:
        return None, common.load(pack, (), options)
    if not (alone := hulldown.load(pack)).packs:
        if not sweep:
            hint = f"name the house rules first: hulldown compare {common.quoted(others[-1])}"
            common.fail("nothing-to-compare", f"{pack} is a whole game, not a pack of house rules", hint)
        return (rules := common.load(pack, others, options)), rules
    shared = [alone.name, *others] if alone.name in hulldown.games() else others
    after = common.load(shared[0], [*shared[1:], pack], options)
    if hulldown.load(*shared).packs == after.packs:
        message = f"{pack} is on both sides, so there is nothing to compare"
        common.fail("nothing-to-compare", message, "leave it, and any pack that needs it, out of --with")
    return None, after


def _figure(topic: str, figure: Mapping[str, float] | None) -> str:
    return amount(topic, figure["estimate"]) if figure else "-"


def _interval(topic: str, figure: Mapping[str, float], sign: str = "") -> str:
    return f"{number(topic, figure['low'], sign)} to {number(topic, figure['high'], sign)}"


def _heading(text: str) -> list[Any]:
    from rich.text import Text

    return [Text(text, style="bold")]


def _setting(rules: hulldown.Rules, run: Mapping[str, Any], lists: Mapping[str, str]) -> str:
    chosen = [f"{name}={value}" for name, value in run["options"].items() if value != rules.options[name][0]]
    scenario = [f"scenario {common.one_line(run['scenario'])}"] if run["scenario"] else []
    armies = [common.one_line(f"{side} with {Path(army).stem}") for side, army in lists.items()]
    return ", ".join([" + ".join([rules.title, *rules.packs]), *scenario, *chosen, *armies])


def _print_warnings(warnings: list[str]) -> None:
    for warning in warnings:
        common.say(f"Warning: {warning}", "yellow")


def _print_simulation(rules: hulldown.Rules, run: Mapping[str, Any], lists: Mapping[str, str]) -> None:
    common.say(_setting(rules, run, lists), "bold")
    seats = ", ".join(f"{bot} as {side}" for side, bot in run["bots"].items())
    learnt = f", after {run['learning_seconds']:.1f} s of learning" if run["learning_seconds"] else ""
    common.say(f"{counted(run['games'], 'game')} in {run['seconds']:.2f} s{learnt}: {seats}\n")
    rows: list[list[Any]] = []
    for topic, title in _TOPICS.items() if run["games"] else ():
        figures = {
            name: figure for name, figure in run["figures"][topic].items() if figure["estimate"] or topic == "wins"
        }
        if figures:
            rows.append(_heading(title))
        rows += [[f"  {name}", _figure(topic, figure), _interval(topic, figure)] for name, figure in figures.items()]
    if rows:
        common.show(common.table("", ">", ">95% interval", rows=rows))
        for title, key in (
            ("Rules that never fired", "rules_never_fired"),
            ("Actions never taken", "actions_never_taken"),
        ):
            if run[key]:
                common.say(f"\n{title}: {', '.join(run[key])}")
    stopped = ["Stopped early. These are the results so far."] if run["interrupted"] else []
    _print_warnings(stopped + run["warnings"])


def _print_tables(document: Mapping[str, Any]) -> None:
    for result in document["results"]:
        if not (games := result["before"]["games"]):
            continue
        common.say(f"\n{result['label']}: {counted(games, 'game')} before, and as many after", "bold")
        rows: list[list[Any]] = []
        for topic, title in _TOPICS.items():
            shown = [
                [
                    f"  {name}",
                    *(_figure(topic, entry[when]) for when in ("before", "after")),
                    number(topic, entry["change"]["estimate"], "+"),
                    _interval(topic, entry["change"], "+"),
                    "real" if entry["real"] else "",
                ]
                for name, entry in result["changes"][topic].items()
            ]
            rows += [_heading(title), *shown] if shown else []
        common.show(common.table("", ">before", ">after", ">change", ">95% interval", "", rows=rows))
        if result["choices"]:
            common.say()
            headings = ("New choices", ">taken in a game", ">gain", ">95% interval", "reading")
            common.show(common.table(*headings, rows=map(_choice_row, result["choices"].items())))


def _choice_row(entry: tuple[str, Mapping[str, Any]]) -> list[str]:
    name, choice = entry
    gain = [number("wins", choice["gain"]["estimate"], "+"), _interval("wins", choice["gain"], "+")]
    return [f"  {name}", number("actions", choice["taken"]), *gain, choice["reading"]]
