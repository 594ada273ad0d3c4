"""The `publish` verb."""

from pathlib import Path
from typing import Annotated

import typer

import hulldown
from hulldown.frontends.cli import common


def publish(
    rules: common.RulesArgument,
    out: Annotated[Path, typer.Option("--out", metavar="FOLDER", help="The folder to write the site into.")],
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: Annotated[
        str | None, typer.Option("--scenario", metavar="SCENARIO", help="Offer this one first: a path or a name.")
    ] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Put the browser's Python in the folder, so that no other host is asked.")
    ] = False,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="N", min=0, help="The longest that the learner may practise now.")
    ] = 60,
    force: Annotated[bool, typer.Option("--force", help="Write over files that publish did not write.")] = False,
    seed: common.IdleSeed = None,
    as_json: common.Json = False,
) -> None:
    """Write a web site on which anyone can read the game, play it, and try a house rule.

    Put the folder on any file host, and send the link. Its hulldown.js serves pages of your own too.
    """
    loaded = common.load(rules, packs, options)
    with common.progress("The learner practises") as advance:
        site = hulldown.publish(
            loaded, out, offline, scenario, seconds=seconds, force=force, progress=lambda _, *so_far: advance(*so_far)
        )
    common.print_problems(site.warnings)
    if as_json:
        common.print_json(vars(site) | {"folder": str(out), "warnings": [it.to_json() for it in site.warnings]})
        return
    common.say(f"Wrote a site of {site.size / 1e6:.1f} MB in {common.one_line(out)}. Put that folder on any file host.")
    common.say(
        f"To see it now at http://localhost:8000, run: python -m http.server -b localhost -d {common.quoted(out)}"
    )
    if site.unlearnt:
        common.say(
            f"The learner has more to learn of {', '.join(map(common.one_line, site.unlearnt))}, and will do so in a"
            " visitor's browser. To spare them the wait, publish again: it goes on from here."
        )


COMMANDS = [publish]
