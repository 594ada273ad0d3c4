"""Matchups, what is fair, and prices, set out as tables of words for the terminal, the page and the workbench alike.

All work from the answers' JSON.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from hulldown.analysis.questions.results import FIGURES
from hulldown.publish.percent import digits, whole

Json = Mapping[str, Any]


class Listing(NamedTuple):
    """A heading that starts with > is of a column of figures."""

    headings: list[str]
    rows: list[list[str]]


class Measure(NamedTuple):
    """One figure of a matchup: `removed`, or a name in its `effects`, `marks` or `per_point`."""

    title: str
    table: str = ""
    name: str = "removed"

    def of(self, row: Json) -> Fraction | None:
        """None if the attack is refused, or it has no cost to be divided by."""
        if row["refused"] or (self.table == "per_point" and not row["per_point"]):
            return None
        value = Fraction((row[self.table] if self.table else row).get(self.name, 0))
        return value * 100 if self.table == "per_point" else value

    @property
    def is_chance(self) -> bool:
        return self.table in ("", "marks")

    def text(self, row: Json, brief: bool = False) -> str:
        if (value := self.of(row)) is None:
            return "-"
        figure = (whole if brief else digits)(value) if self.is_chance else _amount(value)
        return figure if row["exact"] else f"~{figure}"


class Grid(NamedTuple):
    """One action's matchups. Each line has a name, and a matchup or None for each column."""

    title: str
    corner: str
    columns: list[str]
    lines: list[tuple[str, list[Json | None]]]
    unable: list[str]  # the attackers that can make it against nothing


def _amount(value: Fraction) -> str:
    if value and abs(value) < 0.01:
        return "<0.01" if value > 0 else ">-0.01"
    return f"{float(value):.{2 if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}" if value else "0"


def measures(answer: Json) -> list[Measure]:
    """Those that some matchup has, or had. The first is the one to lead with."""
    found = [Measure("chance of a kill")]
    found += [
        Measure(f"mean {'' if name == FIGURES else 'change in '}{name}", "effects", name) for name in answer["effects"]
    ]
    found += [Measure(f"chance {name}", "marks", name) for name in answer["marks"]]
    found += [Measure("removed per 100 points", "per_point")]
    found += [Measure(f"{name} per 100 points", "per_point", name) for name in answer["effects"]]
    found += [Measure("chance that the attacker is lost", "", "lost")]
    rows = [*answer["rows"], *(row["before"] for row in answer["rows"] if row["before"])]
    return [it for it in found if any(map(it.of, rows))] or found[:1]


def distance(answer: Json, figure: float | None) -> str:
    if figure is None:
        return ""
    noun = {"hexes": "hex", "squares": "square"}.get(unit := answer["measured_in"], unit)
    return f'{figure:g}"' if unit == "inches" else f"{figure:g} {noun if figure == 1 else unit}"


def title(answer: Json) -> str:
    return " + ".join([answer["title"], *answer["packs"]])


def conditions(answer: Json) -> str:
    ground = f"in {' and '.join(answer['terrain'])}" if answer["terrain"] else "in the open"
    return f"Each attack is made once, on the {answer['facing']} of a fresh target that stands alone {ground}."


def grids(answer: Json) -> list[Grid]:
    """Attackers against targets, or where a distance is swept, each pair against the distances."""
    by_action = defaultdict(list)
    for row in answer["rows"]:
        by_action[row["action"]].append(row)
    return [_grid(answer, action, rows) for action, rows in by_action.items()]


def _grid(answer: Json, action: str, rows: Sequence[Json]) -> Grid:
    swept = len({row["distance"] for row in rows}) > 1
    able = {row["attacker"] for row in rows if not row["refused"] or (row["before"] and not row["before"]["refused"])}
    cells: dict[str, dict[str, Json]] = defaultdict(dict)
    for row in (row for row in rows if row["attacker"] in able):
        line = f"{row['attacker']} on {row['target']}" if swept else row["attacker"]
        cells[line][distance(answer, row["distance"]) if swept else row["target"]] = row
    columns = list(dict.fromkeys(column for line in cells.values() for column in line))
    at = "" if swept else distance(answer, rows[0]["distance"])
    lines = [(name, [line.get(column) for column in columns]) for name, line in cells.items()]
    unable = list(dict.fromkeys(row["attacker"] for row in rows if row["attacker"] not in able))
    return Grid(f"{action} at {at}" if at else action, "distance" if swept else "target", columns, lines, unable)


def was(measure: Measure, row: Json, brief: bool = False) -> str:
    """What a figure was without the house rules, if they changed it."""
    if not row["changed"]:
        return ""
    if not (before := row["before"]):
        return "new"
    return "" if measure.of(before) == measure.of(row) else f"was {measure.text(before, brief)}"


def matchups(answer: Json) -> Listing:
    """A line for each, with every figure. An attack that is refused alike against all targets has just one."""
    shown, far = measures(answer), any(row["distance"] is not None for row in answer["rows"])
    headings = ["attacker", "action", "target", *([">at"] if far else []), *(f">{it.title}" for it in shown), ""]
    lines, reasons = [], defaultdict(list)
    for row in answer["rows"]:
        reasons[row["attacker"], row["action"], row["distance"]].append(None if row["changed"] else row["refused"])
    for row in answer["rows"]:
        alike = reasons[row["attacker"], row["action"], row["distance"]]
        figures = [
            f"{it.text(row)} ({old})" if (old := was(it, row)) and row["before"] else it.text(row) for it in shown
        ]
        remark = row["refused"] or ("new" if row["changed"] and not row["before"] else "")
        at = [distance(answer, row["distance"])] if far else []
        target = "any" if alike[1:] and alike[0] and len(set(alike)) == 1 else row["target"]
        lines.append((row["attacker"], row["action"], target, *at, *figures, remark))
    return Listing(headings, [list(line) for line in dict.fromkeys(lines)])


def fairness(answer: Json) -> Listing:
    lines = []
    for trial in answer["tried"]:
        share, best = trial["share"], trial["value"] == answer["best"]
        figures = [f"{share['estimate']:.1%}", f"{100 * share['low']:.1f} to {100 * share['high']:.1f}"]
        remark = ("fair" if answer["is_fair"] else "nearest") if best else ""
        counts = [f"{trial[key]:,}" for key in ("games", "decided")]
        lines.append([str(trial["value"]), *(figures if trial["decided"] else ["-", "-"]), *counts, remark])
    return Listing([f">{answer['vary']}", f">{answer['side']} wins", ">95% interval", ">games", ">decided", ""], lines)


def prices(answer: Json) -> Listing:
    def figures(found: Json | None, places: int, otherwise: str) -> list[str]:
        if not found:
            return [otherwise, ""]
        return [f"{found['estimate']:.{places}f}", f"{found['low']:.{places}f} to {found['high']:.{places}f}"]

    lines, priced, most = [], bool(answer["cost"]), answer["most"]
    for row in answer["rows"]:
        line = [
            row["type"],
            *figures(row["worth"], 2, {"more": f"over {most}", "less": f"under 1/{most}"}.get(row["beyond"], "?")),
        ]
        if priced:
            line += [f"{row['cost']:g}", *figures(row["points"], 0 if answer["cost"] >= 20 else 1, ""), row["reading"]]
        lines.append([*line, f"{row['games']:,}"])
    points = [">costs", ">should cost", ">95% interval", ""] if priced else []
    return Listing(["type", f">worth, in {answer['against']}", ">95% interval", *points, ">games"], lines)
