"""The `odds` verb, and how odds are printed."""

from fractions import Fraction
from time import monotonic
from typing import Annotated

import typer

import hulldown
from hulldown.frontends.cli import common, saving

_MOST_OUTCOMES = 20
_SURVEY_SECONDS = 5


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


def chance(share: Fraction, error: float = 0.0) -> str:
    """A fraction and a percentage. A sampled chance has an error bar, and no fraction."""
    percent = "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else f"{float(share):.1%}"
    return f"{percent} ± {error:.1%}" if error else f"{share} ({percent})"


def show(worked: "hulldown.Odds") -> None:
    method = "exact" if worked.exact else f"from {worked.samples:,} samples, with 95% error bars"
    common.say(f"Odds of {worked.choice} ({method})", "bold")
    listed, rest = worked.outcomes[:_MOST_OUTCOMES], worked.outcomes[_MOST_OUTCOMES:]
    rows = [("  " + chance(outcome.chance, outcome.error), str(outcome)) for outcome in listed]
    if rest:
        total = float(sum(outcome.chance for outcome in rest))
        rows.append((f"{total:.1%}", f"{common.count(len(rest), 'rarer outcome')}, which --json lists"))
    common.show(common.table(">", "", rows=rows))
    sections = {
        "Removed": [f"{unit}: {chance(share, worked.errors.get(unit, 0))}" for unit, share in worked.removed.items()],
        "In every outcome": worked.certain,
        "Figures": worked.figures,
        "Modifiers": [f"{m.text}  [{m.rule}, {common.where(m.file, m.line)}]" for m in worked.modifiers],
        "Assuming": worked.assumptions,
    }
    for heading, lines in sections.items():
        if lines:
            common.say(heading, "bold")
            common.say("\n".join(f"  {line}" for line in lines))


def survey(game: "hulldown.Game", side: str) -> None:
    """A line for each choice whose outcome is uncertain."""
    choices, rows, deadline = game.choices(side), [], monotonic() + _SURVEY_SECONDS
    done = 0
    while done < len(choices) and monotonic() < deadline:
        worked = game.odds(choices[done], side)
        done += 1
        if len(worked.outcomes) > 1:
            losses = [f"{unit} removed {chance(p, worked.errors.get(unit, 0))}" for unit, p in worked.removed.items()]
            rows.append((f"  {done}", worked.choice, ", ".join(losses) or f"{len(worked.outcomes)} outcomes"))
    if rows:
        common.show(common.table(">", "", "", rows=rows))
    if done < len(choices):
        common.say(f"Only the first {done} choices were worked out. For another, write: odds CHOICE")
    elif not rows:
        common.say("No choice here is left to chance.")


COMMANDS = [odds]
