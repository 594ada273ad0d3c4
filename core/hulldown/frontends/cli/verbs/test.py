"""The `test` verb."""

from pathlib import Path
from typing import Annotated

import typer

import hulldown
from hulldown.documents.english import counted
from hulldown.frontends.cli import common


def test(
    rules: common.RulesArgument,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    seed: common.Seed = None,
    games: Annotated[int, typer.Option("--games", metavar="N", min=0, help="How many games of self-play.")] = 20,
    as_json: common.Json = False,
) -> None:
    """Run the examples, then let the rules play themselves.

    Self-play checks copies, saves, views, dead ends and that games end. It also finds the rules that never fired.
    """
    from hulldown.testing import self_play

    loaded = common.load(rules, packs, options)
    common.start(loaded, scenario)  # a faulty scenario is the user's to mend, not a finding of self-play
    results = hulldown.run_examples(loaded)
    failed = [result for result in results if not result.passed]
    if not as_json:
        for pack in loaded.packs:
            own = [result for result in results if Path(result.file).stem == pack]
            common.say(f"In {pack}: {counted(len(own), 'example')}.")
        for result in failed:
            common.say(f'Failed: "{result.title}"', "bold red")
            common.print_problems(result.problems, stderr=False)
        common.say(f"Examples: {len(results) - len(failed)} passed, {len(failed)} failed.", _style(failed))
    with common.progress("Self-play", games) as advance:
        played = self_play(loaded, scenario=scenario, games=games, seed=seed or 0, progress=advance)
    never_fired = list(played.rules_never_fired) if games else []
    if as_json:
        examples = {"passed": len(results) - len(failed), "failed": len(failed), "results": list(map(_json, results))}
        faults = {"games": played.games, "faults": len(played.faults), "details": list(played.faults)}
        faults["warnings"] = [problem.to_json() for problem in played.warnings]
        common.print_json({"examples": examples, "self_play": faults, "rules_never_fired": never_fired})
    else:
        tally = f"{counted(played.games, 'game')}, {counted(len(played.faults), 'fault')}"
        common.say(f"Self-play: {tally}.", _style(played.faults))
        for fault in played.faults:
            common.say(f"  {fault}")
        common.print_problems(played.warnings, stderr=False)
        if run := played.simulation:
            endings = ", ".join(f"{title} ({count / run.games:.0%})" for title, count in run.endings.items())
            length = counted(round(run.decisions / run.games), "decision")
            average = f"A random game takes {length}, on the average of {run.games} quick ones."
            common.say(average + (f" Endings: {endings}." if endings else ""))
        _print_never_fired(never_fired, loaded)
    if failed or played.faults:
        raise typer.Exit(common.PROBLEM)


def _print_never_fired(titles: list[str], rules: "hulldown.Rules") -> None:
    """Someone who tests a pack wants to hear of its rules, and not of the game's."""
    own = {entry.name for entry in rules.index() if Path(entry.file).stem in rules.packs}
    if shown := [title for title in titles if title in own or not rules.packs]:
        common.say("Rules that never fired in self-play (another option or scenario may be needed):")
        common.say("\n".join(f"  {title}" for title in shown))
    if others := len(titles) - len(shown):
        common.say(f"Of the game's own rules, {others} never fired. --json lists them.")


def _style(faults: object) -> str:
    return "bold red" if faults else "green"


def _json(result: "hulldown.ExampleResult") -> dict[str, object]:
    place = {"title": result.title, "file": result.file, "line": result.line}
    return {**place, "passed": result.passed, "problems": [problem.to_json() for problem in result.problems]}


COMMANDS = [test]
