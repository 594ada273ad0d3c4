"""The `export` verb."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hulldown.documents.files import read_text
from hulldown.frontends.cli import common


def export(
    rules: common.RulesArgument,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: Annotated[
        str | None, typer.Option("--scenario", metavar="SCENARIO", help="Make this the export's default scenario.")
    ] = None,
    seed: common.IdleSeed = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write to this file, and not to standard output.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="An export is JSON with or without this.")] = False,
) -> None:
    """Print the merged rules as JSON, for other programs.

    An export can be given wherever RULES can, and plays the same.
    """
    if out and out.suffix.lower() in (".html", ".htm", ".md", ".markdown", ".pdf", ".docx"):
        raise typer.BadParameter(f"an export is JSON, not a page; {common.writer_of(out)}", param_hint="--out")
    if out:
        common.warn_of_ending(out, "an export")
    loaded = common.load(rules, packs, options)
    data = loaded.export()
    if scenario:
        loaded.start(scenario, seed=0)
        shipped, name = data["scenarios"], Path(scenario).stem.lower()
        text = shipped.get(scenario.lower()) or _text_of(scenario)
        data["scenarios"] = {name: text} | {other: body for other, body in shipped.items() if other != name}
        data["default_scenario"] = name
    if out is None:
        common.print_json(data)
        return
    refusal = "this is not an export, so it is left alone", "choose another name"
    common.write_over(out, json.dumps(data, indent=2) + "\n", lambda old: b"hulldown-ruleset" in old, *refusal)
    common.tell_written(out, as_json)


def _text_of(scenario: str) -> str:
    paths = (Path(scenario + ending) for ending in ("", ".yaml", ".yml"))
    return read_text(next((path for path in paths if path.is_file()), Path(scenario)))


COMMANDS = [export]
