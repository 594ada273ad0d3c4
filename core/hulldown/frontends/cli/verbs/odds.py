"""The `odds` verb."""

from typing import Annotated

import typer

import hulldown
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
    of: Annotated[
        str | None, typer.Option("--of", metavar="EXPRESSION", help="A number to read when the action ends.")
    ] = None,
    as_json: common.Json = False,
) -> None:
    """Work out the exact odds of one choice, with each modifier.

    The choice is made at the start of the scenario, or where a save stands. With house rules, the odds without them
    are shown too.
    """
    game = saving.open_game(rules, packs, options, scenario, seed if saving.is_save(rules) else seed or 0)
    if idle := [notice for notice in game.notices if notice.code == "no-units"]:
        common.fail("no-units", "with no units there is no choice to work out", idle[0].hint)
    worked = _asked(game, after or [], " ".join(choice), of)
    before, remark = None, ""
    if game.rules.packs and not saving.is_save(rules) and not (plain := game.rules.without_packs()).packs:
        try:
            before = _asked(plain.start(scenario, game.seed), after or [], " ".join(choice), of)
        except hulldown.IllegalChoice as fault:
            remark = f"Without the house rules this is not allowed: {fault.refusal.message}."
        except hulldown.RulesError as fault:
            remark = f"Without the house rules this cannot be asked: {fault.problems[0].message}."
    if as_json:
        common.print_json(worked.to_json() | {"before": before and before.to_json()})
    else:
        show(worked, before, remark)


def _asked(game: hulldown.Game, earlier: list[str], choice: str, of: str | None) -> hulldown.Odds:
    for each in earlier:
        game.play(each)
    return game.odds(choice, None, of)


COMMANDS = [odds]
