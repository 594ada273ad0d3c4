"""The `check` verb."""

from typing import Annotated

import typer

import hulldown
from hulldown.frontends.cli import common


def check(
    targets: Annotated[
        list[str],
        typer.Argument(metavar="RULES_OR_FILE...", help="Games, rule files, scenarios, exports or saves."),
    ],
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """Find the faults in rule files, scenarios, exports and saves.

    Each is shown at its line, with a hint. Warnings alone leave the exit status at 0.
    """
    problems = hulldown.check(*targets, packs=packs or (), options=common.parse_options(options), scenario=scenario)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        common.print_json({"problems": [problem.to_json() for problem in problems]})
    elif problems:
        common.print_problems(problems, stderr=False)
        common.say(f"{common.count(errors, 'error')}, {common.count(len(problems) - errors, 'warning')}.")
    else:
        common.say(f"No problems in {', '.join([*targets, *(packs or ())])}.", "green")
    if errors:
        raise typer.Exit(common.PROBLEM)


COMMANDS = [check]
