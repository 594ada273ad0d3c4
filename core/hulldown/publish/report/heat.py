"""Matchups as heat maps, which mark what house rules changed."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from importlib import resources

from hulldown.publish.markup import block, said, tag
from hulldown.publish.report import answers
from hulldown.publish.report.answers import Grid, Json, Measure

_SHADES = 6
_WIDE = 8  # columns, beyond which their names are stood on end


def style() -> str:
    return resources.files(__package__).joinpath("heat.css").read_text("utf-8")


def body(answer: Json) -> Iterator[str]:
    """Of a whole page, with a part that folds for each measure."""
    yield said("", f"Matchups: {answers.title(answer)}", "h1")
    yield from (said("note", note, "p") for note in notes(answer))
    for number, measure in enumerate(answers.measures(answer)):
        inner = said("", measure.title, "summary") + maps(answer, measure)
        yield tag("details", inner, class_="measure", open=None if number else "")


def notes(answer: Json) -> list[str]:
    found = [answers.conditions(answer), *answer["notes"], "Point at a cell for all its figures, or why it is refused."]
    if changed := sum(row["changed"] for row in answer["rows"]):
        found.append(f"The house rules change {changed:,} of {len(answer['rows']):,} matchups. Those are outlined.")
    elif answer["packs"] and any(row["before"] for row in answer["rows"]):
        found.append("The house rules change none of these matchups. Try other distances, facings or terrain.")
    return found


def maps(answer: Json, measure: Measure) -> str:
    """One for each action. All are shaded on one scale."""
    most = max((abs(value) for row in answer["rows"] if (value := measure.of(row))), default=Fraction(1))
    shown = answers.measures(answer)
    return block("heat", "".join(_map(grid, measure, most, shown) for grid in answers.grids(answer)))


def _map(grid: Grid, measure: Measure, most: Fraction, shown: list[Measure]) -> str:
    names = "".join(tag("th", said("", name, "span"), scope="col") for name in grid.columns)
    head = tag("thead", tag("tr", said("corner", f"attacker \\ {grid.corner}", "td") + names))
    lines = (
        tag("th", said("", name, "span"), scope="row") + "".join(_cell(row, measure, most, shown) for row in rows)
        for name, rows in grid.lines
    )
    inner = head + tag("tbody", "".join(tag("tr", line) for line in lines))
    table = tag("table", inner, class_="steep" if len(grid.columns) > _WIDE else None) if grid.lines else ""
    title = said("", f"{grid.title}: {measure.title}{', in %' if measure.is_chance else ''}", "h3")
    unable = said("note", f"Cannot make it here: {', '.join(grid.unable)}.", "p") if grid.unable else ""
    return tag("section", title + block("wide", table) + unable)


def _cell(row: Json | None, measure: Measure, most: Fraction, shown: list[Measure]) -> str:
    if not row:
        return tag("td", "")
    value, old = measure.of(row), answers.was(measure, row, brief=True)
    shade = "none" if value is None else f"shade-{-(-abs(value) * _SHADES // most)}"
    figures = [f"{it.title}: {it.text(row)} {answers.was(it, row)}".strip() for it in shown if it.of(row)]
    told = "\n".join([f"{row['attacker']} on {row['target']}", *([row["refused"]] if row["refused"] else figures)])
    inner = said("", measure.text(row, brief=True), "span") + said("", old, "small")
    return tag("td", inner, class_=f"{shade} changed" if row["changed"] else shade, title=told)
