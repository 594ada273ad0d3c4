"""The `rulebook` verb."""

from enum import Enum
from pathlib import Path
from typing import Annotated, Literal

import typer

import hulldown
from hulldown.frontends.cli import common

_FORMS: dict[str, Literal["html", "md"]] = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md"}
_SIGNATURE = b"Printed by Hulldown"


class Part(Enum):
    ALL = "all"
    RULES = "rules"
    DETAILS = "details"
    REFERENCE = "reference"
    CHANGES = "changes"
    UNITS = "units"
    CARDS = "cards"


def rulebook(
    rules: common.RulesArgument,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write: NAME.html or NAME.md.")],
    packs: common.Packs = None,
    options: common.Options = None,
    part: Annotated[
        Part,
        typer.Option("--part", help="Only the rules, the rules line by line, one of the sheets, or the decks."),
    ] = Part.ALL,
    scenario: Annotated[
        str | None, typer.Option("--scenario", metavar="SCENARIO", help="Print this one in place of the game's own.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Write over a file that is not a rulebook.")] = False,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """Print the game as house-ruled, to take to the table.

    Open the HTML in a browser and print it at 100%, so that cards come out at their true size.
    """
    common.check_ending(out, "--out", *_FORMS)
    form = _FORMS[out.suffix.lower()]
    text = hulldown.rulebook(common.load(rules, packs, options), form, part.value, scenario=scenario)
    refusal = "this is not a rulebook, so it is left alone", "choose another name, or add --force"
    common.write_over(out, text, lambda old: force or _SIGNATURE in old[-200:], *refusal)
    common.tell_written(out, as_json, form=form, part=part.value)


COMMANDS = [rulebook]
