"""The `list` verb."""

from collections import defaultdict
from dataclasses import asdict
from typing import Annotated

import typer

import hulldown
from hulldown.frontends.cli import common

_ATTACHMENTS = {
    "value": "set, add, subtract, multiply, limit",
    "stat": "set, add, subtract, multiply, limit",
    "roll": "add, subtract, reroll, before, after",
    "action": "forbid, before, after, instead of",
    "choice": "forbid, before, after, instead of",
    "step": "before, after, instead of",
    "phase": "before, after, instead of",
    "unit": "change, replace, remove",
    "rule": "replace, remove",
    "victory": "replace, remove",
}
_PLURALS = {"victory": "victories", "match": "matches", "class": "classes"}


def list_(
    rules: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help="A game, a rule file, a pack or an export.")
    ] = None,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: Annotated[str | None, typer.Option("--scenario", hidden=True)] = None,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """List the games, or one game's options, packs and names.

    Every name that is listed is a place where a house rule can attach.
    """
    if rules is None:
        if packs or options:
            raise typer.BadParameter("--with and --option need a game to go with", param_hint="RULES")
        _games(as_json)
        return
    loaded = common.load(rules, packs, options)
    if scenario:
        loaded.start(scenario, seed=0)
    if as_json:
        facts = {"game": loaded.name, "title": loaded.title, "sides": loaded.sides, "options": loaded.options}
        shipped = {"games": hulldown.games(), "scenarios": loaded.scenarios, "packs": loaded.shipped_packs}
        shipped |= {"armies": loaded.armies, "campaigns": loaded.campaigns}
        common.print_json(facts | shipped | {"names": [asdict(entry) for entry in loaded.index()]})
    else:
        _game(loaded)


def _games(as_json: bool) -> None:
    problems = hulldown.check()  # with nothing to check, these are the plugins that failed to load
    common.print_problems(problems)
    if as_json:
        common.print_json({"games": hulldown.games(), "problems": [problem.to_json() for problem in problems]})
        return
    common.say("Games", "bold")
    for name in hulldown.games():
        common.say(f"  {name}")
    common.say("\nFor a game's options, scenarios, packs and names: hulldown list GAME")


def _game(rules: hulldown.Rules) -> None:
    kinds = defaultdict(list)
    for entry in rules.index():
        kinds[entry.kind].append(entry)
    common.say(f"{' + '.join((rules.title, *rules.packs))} ({rules.name})", "bold")
    shipped = {"Sides": rules.sides, "Scenarios": rules.scenarios, "Packs": rules.shipped_packs}
    shipped |= {name: names for name, names in (("Armies", rules.armies), ("Campaigns", rules.campaigns)) if names}
    common.show(common.table("", "", rows=[(name, ", ".join(names) or "none") for name, names in shipped.items()]))
    kinds.pop("side", None)
    prose = {entry.name.lower(): entry.prose for entry in kinds.pop("option", [])}
    if rules.options:
        common.say("\nOptions (the default first)", "bold")
        rows = [(f"  {name}", " or ".join(values), prose.get(name, "")) for name, values in rules.options.items()]
        common.show(common.table("", "", "", rows=rows))
    for kind in dict.fromkeys([*(kind for kind in _ATTACHMENTS if kind in kinds), *kinds]):
        heading = _PLURALS.get(kind, f"{kind}s").capitalize()
        common.say(f"\n{heading}" + (f" ({_ATTACHMENTS[kind]})" if kind in _ATTACHMENTS else ""), "bold")
        described = dict.fromkeys((f"  {_signature(entry)}", entry.prose) for entry in kinds[kind])
        common.show(common.table("", "", rows=described))


def _signature(entry: hulldown.Entry) -> str:
    name = f'"{entry.name}"' if entry.kind in ("rule", "victory") else entry.name
    sees = f"({', '.join(entry.sees)})" if entry.sees else ""
    on = f" on each {entry.on}" if entry.on not in ("", "game") else ""
    return f"{name}{sees}{on}" + (f": {entry.type.replace('yes_or_no', 'yes or no')}" if entry.type else "")


COMMANDS = {"list": list_}
