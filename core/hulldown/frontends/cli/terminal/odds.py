"""How odds are printed."""

from __future__ import annotations

from fractions import Fraction
from time import monotonic

import hulldown
from hulldown.frontends.cli import common
from hulldown.frontends.wording import percent

_MOST_OUTCOMES = 20
_SURVEY_SECONDS = 5


def chance(share: Fraction, error: float = 0.0) -> str:
    """A fraction and a percentage. A sampled chance has an error bar, and no fraction."""
    return f"{percent(share)} ± {error:.1%}" if error else f"{share} ({percent(share)})"


def show(worked: hulldown.Odds) -> None:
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


def survey(game: hulldown.Game, side: str) -> None:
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
