"""A comparison's verdict and charts, and its sample game."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any

from nicegui import ui

import hulldown
from hulldown.frontends.web.board import Board
from hulldown.frontends.web.frame import Latest, panel, remark, show_problems, spoken

_SHARES = {"outcomes": "By who went first", "wins": "Wins by side", "endings": "How games end"}
_TOPICS = _SHARES | {"length": "Length of a game"}
_MOST_LINES = 30

Figure = Mapping[str, float]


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
        for entry in result["results"]:
            with panel(entry["label"]):
                ui.label(entry["verdict"])
                with ui.element().classes("hd-row hd-muted"):
                    ui.label("Without").classes("hd-key hd-old")
                    ui.label("With the house rules").classes("hd-key hd-new")
                    ui.label(f"· {entry['after']['games']:,} games each way. Thin lines are 95% intervals.")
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
                self._story = ui.element().classes("hd-story")
            draw()

    def _go(self, steps: int) -> None:
        self._slider.value = min(max(self._step + steps, 0), len(self._steps) - 1)

    @property
    def _step(self) -> int:
        return min(max(int(self._slider.value or 0), 0), len(self._steps) - 1)

    def _look(self, step: int) -> tuple[str, list[tuple[hulldown.Event, bool]]]:
        """The picture, and the latest events, each with whether it is new."""
        game = self._steps[step]
        log, known = game.log(), len(self._steps[step - 1].log()) if step else 0
        told = [(event, place >= known) for place, event in enumerate(log) if event.kind != "track"]
        return hulldown.picture(game.view(), game.rules.drawing), told[-_MOST_LINES:]

    async def _draw(self) -> None:
        picture, told = await asyncio.to_thread(self._look, step := self._step)
        self._board.show_picture(picture)
        self._count.text = f"Step {step} of {len(self._steps) - 1}"
        with self._story.clear():
            for event, new in told:
                heading = event.kind in ("choice", "end", "win")
                ui.label(event.text).classes(("hd-message" if heading else "q-pl-md") + " hd-earlier" * (not new))
            if not any(new for _, new in told):
                ui.label("A choice is made in secret." if step else "The game begins.").classes("hd-muted")
