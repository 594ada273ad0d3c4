"""The `check` verb."""

from typing import Annotated

import typer

import hulldown
from hulldown.documents.english import counted
from hulldown.frontends.cli import common


def check(
    targets: Annotated[
        list[str],
        typer.Argument(
            metavar="RULES_OR_FILE...",
            help="Games, rule files, tables, scenarios, army lists, campaigns, exports or saves.",
        ),
    ],
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """Find the faults in rule files, scenarios, army lists and other files.

    Each is shown at its line, with a hint. An army list is also totalled. Warnings alone leave the exit status at 0.
    """
    audits: list[hulldown.Audit] = []
    chosen = common.parse_options(options)
    problems = hulldown.check(*targets, packs=packs or (), options=chosen, scenario=scenario, audited=audits.append)
    for audit in audits if not as_json else ():
        _show(audit)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        armies = {"armies": [audit.to_json() for audit in audits]} if audits else {}
        common.print_json({"problems": [problem.to_json() for problem in problems], **armies})
    elif problems:
        common.print_problems(problems, stderr=False)
        common.say(f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}.")
    else:
        common.say(f"No problems in {common.one_line(', '.join([*targets, *(packs or ())]))}.", "green")
    if errors:
        raise typer.Exit(common.PROBLEM)


def _show(audit: "hulldown.Audit") -> None:
    if not audit.lines:
        return
    total = f": {counted(audit.points, 'point')}" if audit.points is not None else ""
    common.say(common.one_line(audit.title or audit.file) + total, "bold")
    groups = list(dict.fromkeys(group for line in audit.lines for group in line.groups))
    rows: list[list[object]] = []
    for line in audit.lines:
        numbers, cost = (line.groups.get(group, "") for group in groups), "" if line.cost is None else line.cost
        rows.append([line.line, *numbers, f"{len(line.ids)} x {line.type}", _ids(line.ids), cost])
    if rest := round((audit.points or 0) - sum(line.cost or 0 for line in audit.lines), 2):
        rows.append(["", *("" for _ in groups), "the army as a whole", "", rest])
    common.show(common.table(">line", *(f">{group}" for group in groups), "units", "ids", ">points", rows=rows))


def _ids(ids: tuple[str, ...]) -> str:
    return ", ".join(ids) if len(ids) < 4 else f"{ids[0]} to {ids[-1]}"


COMMANDS = [check]
