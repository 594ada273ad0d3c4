"""The `rulebook` and `roster` verbs."""

from enum import Enum
from pathlib import Path
from typing import Annotated, Literal

import typer

import hulldown
from hulldown.frontends.cli import common

_FORMS: dict[str, Literal["html", "md"]] = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md"}
_SIGNATURE = b"Printed by Hulldown"
Out = Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write: NAME.html or NAME.md.")]
Force = Annotated[bool, typer.Option("--force", help="Write over a file that is not a rulebook or a sheet.")]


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
    out: Out,
    packs: common.Packs = None,
    options: common.Options = None,
    part: Annotated[
        Part,
        typer.Option("--part", help="Only the rules, the rules line by line, one of the sheets, or the decks."),
    ] = Part.ALL,
    scenario: Annotated[
        str | None, typer.Option("--scenario", metavar="SCENARIO", help="Print this one in place of the game's own.")
    ] = None,
    force: Force = False,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """Print the game as house-ruled, to take to the table.

    Open the HTML in a browser and print it at 100%, so that cards come out at their true size.
    """
    form = form_of(out)
    text = hulldown.rulebook(common.load(rules, packs, options), form, part.value, scenario=scenario)
    write_page(out, text, force)
    common.tell_written(out, as_json, form=form, part=part.value)


def roster(
    rules: common.RulesArgument,
    army: Annotated[str, typer.Argument(metavar="LIST", help="A shipped army list, or a YAML file.")],
    out: Out,
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: Annotated[
        str | None, typer.Option("--scenario", metavar="SCENARIO", help="Take its options and its limit of points.")
    ] = None,
    force: Force = False,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """Print an army list, with boxes to tick.

    For a campaign's crews, use: hulldown campaign roster FILE --out SHEET
    """
    form = form_of(out)
    write_page(out, hulldown.roster(army, common.load(rules, packs, options), form, scenario=scenario), force)
    common.tell_written(out, as_json, form=form)


def form_of(out: Path) -> Literal["html", "md"]:
    common.check_ending(out, "--out", *_FORMS)
    return _FORMS[out.suffix.lower()]


def write_page(out: Path, text: str, force: bool) -> None:
    refusal = "this is not a rulebook or a sheet, so it is left alone", "choose another name, or add --force"
    common.write_over(out, text, lambda old: force or _SIGNATURE in old[-200:], *refusal)


COMMANDS = [rulebook, roster]
