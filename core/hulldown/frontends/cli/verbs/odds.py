"""The `odds` verb."""

from typing import Annotated

import typer

from hulldown.frontends.cli import common
from hulldown.frontends.cli.terminal import saving
from hulldown.frontends.cli.terminal.odds import show


def odds(
    rules: Annotated[str, typer.Argument(metavar="RULES", help="A game, a rule file, a pack, an export, or a save.")],
    choice: Annotated[list[str], typer.Argument(metavar="CHOICE", help="As it would be typed in play.")],
    packs: common.Packs = None,
    options: common.Options = None,
    scenario: common.Scenario = None,
    seed: common.Seed = None,
    after: Annotated[
        list[str] | None, typer.Option("--after", metavar="CHOICE", help="Make this choice first. May be repeated.")
    ] = None,
    as_json: common.Json = False,
) -> None:
    """Work out the exact odds of one choice, with each modifier.

    The choice is made at the start of the scenario, or where a save stands.
    """
    game = saving.open_game(rules, packs, options, scenario, seed if saving.is_save(rules) else seed or 0)
    if idle := [notice for notice in game.notices if notice.code == "no-units"]:
        common.fail("no-units", "with no units there is no choice to work out", idle[0].hint)
    for earlier in after or ():
        game.play(earlier)
    worked = game.odds(" ".join(choice))
    if as_json:
        common.print_json(worked.to_json())
    else:
        show(worked)


COMMANDS = [odds]
