"""The answers, as they are shown."""

from __future__ import annotations

from collections.abc import Callable

from nicegui import ui

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.questions import Question
from hulldown.frontends.service.wire import Json
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import FIELD, panel, remark
from hulldown.publish.markup import block, said, tag
from hulldown.publish.report import answers, heat


def show(question: Question, job: Job, answer: Json) -> None:
    if question == "matchups":
        return _matchups(job, answer)
    with panel():
        for number, sentence in enumerate(answer["summary"]):
            ui.label(sentence).classes("" if number else "hd-verdict")
        for warning in answer["warnings"]:
            remark(warning, "warning")
        if question == "fair":
            _table(answers.fairness(answer), lambda row: _share(answer["tried"][row]["share"], answer["even"]))
        else:
            _table(answers.prices(answer))
        ui.label(answer["setting"]).classes("hd-muted")


def _matchups(job: Job, answer: Json) -> None:
    measures = answers.measures(answer)

    def download(text: str | None, name: str, kind: str) -> Callable[[], None]:
        return lambda: ui.download.content((text or "").encode(), name, kind)

    with panel():
        with ui.element().classes("hd-picker"):
            titles = {number: headed(it.title) for number, it in enumerate(measures)}
            shown = ui.select(titles, label="Show", value=0).props(FIELD).classes("hd-wide")
            table, page = (
                download(job.table, "matchups.csv", "text/csv"),
                download(job.report, "matchups.html", "text/html"),
            )
            Button("Spreadsheet", icon="download", on_click=table).props("flat")
            Button("Page", icon="download", on_click=page).props("flat")
        maps = ui.html(heat.maps(answer, measures[0]), sanitize=False).classes("hd-figures")
        shown.on_value_change(lambda event: maps.set_content(heat.maps(answer, measures[event.value])))
        ui.label(" ".join(heat.notes(answer))).classes("hd-muted")


def _table(listing: answers.Listing, picture: Callable[[int], str] | None = None) -> None:
    def line(element: str, cells: list[str], last: str) -> str:
        kinds = ("hd-figure" if heading[:1] == ">" else None for heading in listing.headings)
        inner = (tag(element, said("", cell, "span"), class_=kind) for cell, kind in zip(cells, kinds, strict=True))
        return tag("tr", "".join(inner) + tag("td", last))

    head = line("th", [heading.lstrip(">") for heading in listing.headings], "")
    rows = (line("td", cells, picture(number) if picture else "") for number, cells in enumerate(listing.rows))
    ui.html(block("hd-listing", head + "".join(rows), "table"), sanitize=False).classes("hd-figures")


def _share(share: Json, even: float) -> str:
    """Its interval, on a line from no wins to all."""
    span = tag("b", "", style=f"left: {share['low']:.1%}; width: {share['high'] - share['low']:.1%}")
    return tag("div", span + tag("i", "", style=f"left: {even:.1%}"), class_="hd-share", aria_hidden="true")
