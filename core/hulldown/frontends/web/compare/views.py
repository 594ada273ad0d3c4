"""A comparison's verdict and charts, and its sample game."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any

from nicegui import ui

import hulldown
from hulldown.frontends.web.match.panels import badges
from hulldown.frontends.web.match.report import Report
from hulldown.frontends.web.match.view import markup
from hulldown.frontends.web.shared.board import Board
from hulldown.frontends.web.shared.frame import Latest, panel, remark, show_problems, spoken
from hulldown.publish.markup import said

_SHARES = {"outcomes": "By who went first", "wins": "Wins by side", "endings": "How games end"}
_TOPICS = _SHARES | {"length": "Length of a game"}

Figure = Mapping[str, float]


def was_played(entry: Mapping[str, Any]) -> bool:
    """A run that is stopped may not have come to every kind of bot."""
    return bool(entry["before"]["games"] and entry["after"]["games"])


def show_result(result: Mapping[str, Any], report: str) -> None:
    with panel(f"{result['title']}, in {spoken(result['game'])}"):
        ui.label(result["verdict"]).classes("hd-verdict")
        for warning in result["warnings"]:
            remark(warning, "warning")
        with ui.element().classes("hd-row"):
            ui.button("The full report", icon="open_in_new").props("outline href=/compare/report target=_blank")
            download = ui.button("Download", icon="download").props("flat")
            download.on_click(lambda: ui.download.content(report.encode(), "balance_report.html", "text/html"))
    with ui.element().classes("hd-charts"):
        for entry in filter(was_played, result["results"]):
            with panel(entry["label"]):
                ui.label(entry["verdict"])
                with ui.element().classes("hd-row hd-muted"):
                    ui.label("Without").classes("hd-key hd-old")
                    ui.label("With the house rules").classes("hd-key hd-new")
                    old, new = entry["before"]["games"], entry["after"]["games"]
                    games = f"{new:,} games each way" if old == new else f"{old:,} games without and {new:,} with"
                    ui.label(f"{games}. Thin lines are 95% intervals.").classes("w-full")
                with ui.element().classes("hd-chart"):
                    for topic in _TOPICS:
                        _topic(topic, entry["changes"][topic])


def _topic(topic: str, rows: Mapping[str, Mapping[str, Any]]) -> None:
    pairs = {name: (row["before"], row["after"]) for name, row in rows.items() if row["before"] and row["after"]}
    pairs = {name: pair for name, pair in pairs.items() if topic == "wins" or any(f["estimate"] for f in pair)}
    if not pairs:
        return
    share = topic in _SHARES
    top = 1 if share else max(figure["high"] for pair in pairs.values() for figure in pair)
    ui.label(_TOPICS[topic]).classes("hd-topic")
    for name, pair in pairs.items():
        ui.label(name[:1].upper() + name[1:])
        with ui.element().classes("hd-bars"):
            for figure, style in zip(pair, ("hd-old", "hd-new"), strict=True):
                _bar(figure, top).classes(style)
        with ui.element().classes("hd-figures"):
            for figure in pair:
                ui.label(format(figure["estimate"], ".1%" if share else ",.1f"))
        change, real = rows[name]["change"]["estimate"] * (100 if share else 1), rows[name]["real"]
        ui.label(f"{round(change, 1) + 0.0:+,.1f}" + " real" * real).classes("hd-change" + " hd-real" * real)


def _bar(figure: Figure, top: float) -> ui.element:
    estimate, low, high = (min(max(figure[part] / top, 0), 1) for part in ("estimate", "low", "high"))
    with ui.element().classes("hd-track") as track:
        ui.element().classes("hd-bar").style(f"width: {estimate:.1%}")
        ui.element().classes("hd-whisker").style(f"left: {low:.1%}; width: {high - low:.1%}")
    return track


class SampleGame:
    """A save that can be stepped through."""

    def __init__(self, save: str) -> None:
        self._save = hulldown.Text("sample.json", save)
        self._steps: list[hulldown.Game] = []

    async def build(self) -> None:
        with panel("A sample game with the house rules") as section:
            try:
                self._steps = await asyncio.to_thread(lambda: hulldown.resume(self._save, files=False).replay())
            except hulldown.RulesError as fault:
                show_problems(fault.problems)
                return
            section.classes("hd-sample")
            draw, last = Latest(self._draw), len(self._steps) - 1
            with ui.element().classes("hd-row"):
                ui.button("Back", icon="chevron_left", on_click=lambda: self._go(-1)).props("outline")
                ui.button("Next", on_click=lambda: self._go(1)).props("icon-right=chevron_right")
                self._slider = ui.slider(min=0, max=last, value=0, on_change=draw).classes("hd-steps")
                self._count = ui.label().classes("hd-muted")
            with ui.element().classes("hd-halves"):
                self._board = Board()
                self._story = markup("hd-story pl-report")
            draw()

    def _go(self, steps: int) -> None:
        self._slider.value = min(max(self._step + steps, 0), len(self._steps) - 1)

    @property
    def _step(self) -> int:
        return min(max(int(self._slider.value or 0), 0), len(self._steps) - 1)

    def _look(self, step: int) -> tuple[str, str, list[tuple[str, str]]]:
        """The picture, the battle report and the latest moves."""
        game = self._steps[step]
        log, view, drawing = game.log(), game.view(), game.rules.drawing
        hidden = step and len(log) == len(self._steps[step - 1].log())
        report = Report(log, view)
        story = said("hd-muted", "A choice is made in secret.") * bool(hidden) + report.html(badges(view, drawing))
        return hulldown.picture(view, drawing), story, report.trails()

    async def _draw(self) -> None:
        picture, story, trails = await asyncio.to_thread(self._look, step := self._step)
        self._board.show_picture(picture)
        self._board.mark(trails=trails)
        self._story.set_content(story)
        self._count.text = f"Step {step} of {len(self._steps) - 1}"
