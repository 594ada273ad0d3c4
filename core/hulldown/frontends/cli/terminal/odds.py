"""How odds are printed."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from time import monotonic

import hulldown
from hulldown.documents.english import counted
from hulldown.frontends import chances
from hulldown.frontends.chances import chance
from hulldown.frontends.cli import common

_MOST_OUTCOMES = 20
_BESIDE_CHARTS = 8  # outcomes, which then mostly repeat them
_BARS = 32  # characters, shared among the odds
_SURVEY_SECONDS = 5


def show(worked: hulldown.Odds, before: hulldown.Odds | None = None, remark: str = "") -> None:
    """`before` are the odds without the house rules."""
    both = ", before and after the house rules" if before else ""
    common.say(f"Odds of {worked.choice}{both} ({chances.method(worked)})", "bold")
    if before and chances.method(before) != chances.method(worked):
        remark = f"Those before are {chances.method(before)}."
    several = [before, worked] if before else [worked]
    charts = chances.charts(several)
    rows = _outcomes(several, _BESIDE_CHARTS if charts else _MOST_OUTCOMES)
    common.show(common.table(*((">Before", ">After") if before else (">",)), "", rows=rows))
    for line in filter(None, (chances.caveat(worked), remark)):
        common.say(f"  {line}")
    for chart in charts:
        _show_chart(chart)
    units = dict.fromkeys((*worked.removed, *(before.removed if before else ())))
    was = {unit: f"{_removal(before, unit)} before, and " if before else "" for unit in units}
    sections = {
        "Removed": [f"{unit}: {was[unit]}{_removal(worked, unit)}{' after' if before else ''}" for unit in units],
        "In every sample" if worked.samples else "In every outcome": worked.certain,
        "Figures": worked.figures,
        "Modifiers": [f"{m.text}  [{m.rule}, {common.where(m.file, m.line)}]" for m in worked.modifiers],
        "Assuming": worked.assumptions,
    }
    for heading, lines in sections.items():
        if lines:
            common.say(heading, "bold")
            common.say("\n".join(f"  {line}" for line in lines))


def _removal(odds: hulldown.Odds, unit: str) -> str:
    return chance(odds.removed.get(unit, Fraction(0)), odds, odds.errors.get(unit, 0))


def _outcomes(several: list[hulldown.Odds], most: int) -> Iterator[list[str]]:
    # What is certain on one side must still be named, if it is in doubt on the other.
    doubtful = {change for odds in several for outcome in odds.outcomes for change in outcome.changes}
    words: dict[frozenset[str], str] = {}
    columns: list[dict[frozenset[str], hulldown.Outcome]] = [{} for _ in several]
    for odds, column in zip(several, columns, strict=True):
        for outcome in odds.outcomes:
            changes = (*outcome.changes, *(change for change in odds.certain if change in doubtful))
            words.setdefault(frozenset(changes), ", ".join(changes) or str(outcome))
            column[frozenset(changes)] = outcome
    never, keys = hulldown.Outcome(Fraction(0), ()), list(words)
    keys.sort(key=lambda key: -max(column.get(key, never).chance for column in columns))
    for key in keys[:most]:
        found = (column.get(key, never) for column in columns)
        first, *others = (chance(it.chance, odds, it.error) for it, odds in zip(found, several, strict=True))
        yield [f"  {first}", *others, words[key]]
    if rest := keys[most:]:
        totals = (sum((column.get(key, never).chance for key in rest), Fraction(0)) for column in columns)
        yield [
            *map(chances.percent, totals, several),
            f"{counted(len(rest), 'rarer outcome')}, which --json lists",
        ]


def _show_chart(chart: chances.Chart) -> None:
    bands, paired = chart.bands(), len(chart.columns) > 1
    averages = [chances.average(*column) for column in chart.columns]
    common.say(chart.name, "bold")
    told = f"{averages[0]} before, and {averages[1]} after" if paired else averages[0]
    common.say(f"  Average: {told}")
    mark = "#" if common.console().options.ascii_only else "█"
    width = _BARS // len(averages) - 2 * paired
    rows = [[f"  {band.label}"] for band in bands]
    for row, band in zip(rows, bands, strict=True):
        for share, at_least, bar, (_, odds) in zip(*band[1:], chart.columns, strict=True):
            row += chances.percent(share, odds), chances.percent(at_least, odds), mark * round(bar * width)
    headings = [it for name in (("Before", "After") if paired else ("Chance",)) for it in (f">{name}", ">At least", "")]
    common.show(common.table(">  Value", *headings, rows=rows))


def survey(game: hulldown.Game, side: str) -> None:
    """A line for each choice whose outcome is uncertain."""
    choices, rows, deadline = game.choices(side), [], monotonic() + _SURVEY_SECONDS
    done = 0
    while done < len(choices) and monotonic() < deadline:
        worked = game.odds(choices[done], side)
        done += 1
        if len(worked.outcomes) > 1 or not worked.exact:
            losses = [f"{unit} removed {_removal(worked, unit)}" for unit in worked.removed]
            rows.append((f"  {done}", worked.choice, ", ".join(losses) or counted(len(worked.outcomes), "outcome")))
    if rows:
        common.show(common.table(">", "", "", rows=rows))
    if done < len(choices):
        common.say(f"Only the first {done} choices were worked out. For another, write: odds CHOICE")
    elif not rows:
        common.say("No choice here is left to chance.")
