"""A comparison's sentences, maps and figures, and its sample game."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from nicegui import ui

import hulldown
from hulldown.documents.english import capital
from hulldown.frontends.screen.report import Report
from hulldown.frontends.screen.vocabulary import badges
from hulldown.frontends.web.match.elements import Board
from hulldown.frontends.web.match.view import markup
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import Latest, panel, remark, show_problems
from hulldown.frontends.web.shared.titles import title_of
from hulldown.publish.markup import said
from hulldown.publish.report import lead, maps
from hulldown.publish.report.charts import TOPICS, Change, paired_bars
from hulldown.publish.report.figures import SHARES, amount, number

_NO_COMMAND = 'The terminal judges one pack at a time. To repeat this in Python, give compare repeat="{}".'


def was_played(entry: Mapping[str, Any]) -> bool:
    """A run that is stopped may not have come to every kind of bot."""
    return bool(entry["before"]["games"] and entry["after"]["games"])


class Answer:
    """Shown afresh as a comparison sharpens. Only what has changed is sent to the browser."""

    def __init__(self) -> None:
        self._maps: dict[tuple[str, str], tuple[ui.label, ui.html]] = {}
        self._legends: dict[str, ui.label] = {}
        self._warned: list[str] = []
        with panel(classes="hd-answer"):
            self._title = ui.label().classes("hd-subtitle").props("role=heading aria-level=2")
            self._sentences = markup()
            self._warnings = ui.element().classes("hd-problems")
            self._setting = ui.label().classes("hd-muted")
            self._ending = ui.element().classes("hd-stack")
        with panel(classes="hd-answer lead-maps") as self._map_panel:
            self._map_panel.visible = False
        self._rest = ui.element().classes("hd-stack")

    def show(self, result: Mapping[str, Any], grounds: Mapping[str, maps.Ground] | None) -> None:
        """One that an earlier release stored has a verdict, but no summary."""
        self._title.text = f"{result['title']}, in {title_of(result['game'])}"
        self._sentences.content = lead.sentences({"summary": [result["verdict"]], "findings": [], **result})
        self._setting.text = f"Compared with {result['setting']}" if "setting" in result else ""
        if self._warned != result["warnings"]:
            self._warned = result["warnings"]
            with self._warnings.clear():
                for warning in self._warned:
                    remark(warning, "warning")
        self._warnings.visible = bool(self._warned)
        self._ending.visible = False
        if grounds and (counts := result.get("maps")):
            for layer in maps.shown_layers(counts):
                self._show_maps(counts, layer, grounds)

    def _show_maps(self, counts: maps.Maps, layer: str, grounds: Mapping[str, maps.Ground]) -> None:
        if layer not in self._legends:
            with self._map_panel, ui.element():
                ui.label(maps.LAYERS[layer]).classes("hd-subtitle").props("role=heading aria-level=2")
                self._legends[layer] = ui.label().classes("aside")
                with ui.element().classes("pair"):
                    for when in maps.WHEN:
                        with ui.element("figure"):
                            caption = ui.label().classes(f"when {when}")
                            with ui.element().classes("overlaid"):
                                markup().set_content(grounds[when]["picture"])
                                self._maps[layer, when] = caption, markup()
        self._map_panel.visible = True
        self._legends[layer].text = maps.legend(counts, layer)
        for when in maps.WHEN:
            caption, discs = self._maps[layer, when]
            caption.text, discs.content = (
                maps.caption(counts, layer, when),
                maps.discs(counts, layer, when, grounds[when]),
            )

    def conclude(self, result: Mapping[str, Any], report: str | None, key: str, files: Sequence[hulldown.Text]) -> None:
        """Add what only a finished comparison has. `key` is its file's id, and its command names the `files`."""
        self._ending.visible = True
        with self._ending:
            if result.get("command"):
                with ui.element():
                    where = ", in a folder with its files" if files else ""
                    ui.label(f"To repeat it exactly{where}:").classes("hd-muted")
                    ui.label(result["command"]).classes("hd-code hd-command")
            elif result.get("repeat"):
                ui.label(_NO_COMMAND.format(result["repeat"])).classes("hd-muted")
            if report:
                with ui.element().classes("hd-row"):
                    whole = ui.button("The full report", icon="open_in_new").props("outline target=_blank")
                    whole.props["href"] = f"/compare/report?file={key}"
                    download = Button("Download", icon="download").props("flat")
                    download.on_click(lambda: ui.download.content(report.encode(), "balance_report.html", "text/html"))
                    if files and result.get("command"):
                        Button("Its files", icon="folder_zip", on_click=partial(_download, files)).props("flat")
        with self._rest, ui.expansion("All the figures", value="summary" not in result).classes("hd-folded") as folded:
            folded.props("data-control=figures")
            _show_figures(result)


def _download(files: Sequence[hulldown.Text]) -> None:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for each in files:
            archive.writestr(each.file, each.text)
    ui.download.content(packed.getvalue(), "comparison.zip", "application/zip")


def _show_figures(result: Mapping[str, Any]) -> None:
    with ui.element().classes("hd-charts"):
        for entry in filter(was_played, result["results"]):
            with panel(entry["label"]):
                ui.label(entry["verdict"])
                with ui.element().classes("hd-row hd-muted"):
                    ui.label("Without").classes("hd-key hd-old")
                    ui.label("With the house rules").classes("hd-key hd-new")
                    old, new = entry["before"]["games"], entry["after"]["games"]
                    games = f"{new:,} games each way" if old == new else f"{old:,} games without and {new:,} with"
                    ui.label(f"{games}. Thin lines are 95% intervals.").classes("full-width")
                with ui.element().classes("hd-chart"):
                    for topic in (*SHARES, "length"):
                        _topic(topic, entry["changes"][topic])


def _topic(topic: str, changes: Mapping[str, Change]) -> None:
    rows = {name: row for name, row in changes.items() if _worth_a_row(topic, row)}
    if rows:
        ui.label(TOPICS[topic]).classes("hd-topic")
    for name, bars in paired_bars(topic, rows, thickness=10, gap=4).items():
        row = rows[name]
        ui.label(capital(name))
        markup().set_content(bars)
        with ui.element().classes("hd-figures"):
            for when in ("before", "after"):
                ui.label(amount(topic, row[when]["estimate"]))
        change = number(topic, row["change"]["estimate"], "+")
        if row["real"]:
            ui.label(f"{change} real").classes("hd-change hd-real")
        else:
            ui.label(change).classes("hd-change")


def _worth_a_row(topic: str, row: Change) -> bool:
    figures = row["before"], row["after"]
    return all(figures) and (topic == "wins" or any(figure["estimate"] for figure in figures))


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
                Button("Back", repeats=True, icon="chevron_left", on_click=lambda: self._go(-1)).props("outline")
                Button("Next", repeats=True, on_click=lambda: self._go(1)).props("icon-right=chevron_right")
                self._slider = ui.slider(min=0, max=last, value=0, on_change=draw).classes("hd-steps")
                self._slider.props("aria-label=Step")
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
        story = report.html(badges(view, drawing))
        if hidden:
            story = said("hd-muted", "A choice is made in secret.") + story
        return hulldown.picture(view, drawing, game.rules.labels), story, report.trails()

    async def _draw(self) -> None:
        picture, story, trails = await asyncio.to_thread(self._look, step := self._step)
        self._board.show(picture)
        self._board.mark(trails=trails)
        self._story.set_content(story)
        self._count.text = f"Step {step} of {len(self._steps) - 1}"
