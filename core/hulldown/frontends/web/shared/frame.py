"""What every page shares: the masthead, the theme, and the way that problems are shown.

def register(service: Service) -> None:
    @page("/play")
    async def play() -> None:
        selection = await Selection.open(service)
        with frame("Play", "One line on what the page is for."):
            await picker(selection, on_change=redraw)
            with panel("Heading"):
                ...
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib import resources
from typing import TypeVar
from urllib.parse import urlencode

from nicegui import background_tasks, ui

import hulldown
from hulldown.frontends.service.faults import bare, file_name
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.shared.controls import FIELD as FIELD
from hulldown.frontends.web.shared.picker import picker as picker
from hulldown.frontends.web.shared.selection import MadeFrom, in_words
from hulldown.frontends.web.shared.selection import Selection as Selection

T = TypeVar("T")
PAGES = {
    "Games": ("/", "grid_view"),
    "Write": ("/write", "edit_note"),
    "Try": ("/try", "casino"),
    "Ask": ("/ask", "help_outline"),
    "Compare": ("/compare", "balance"),
    "Play": ("/play", "flag"),
    "Umpire": ("/umpire", "gavel"),
    "Armies": ("/armies", "groups"),
    "Shelf": ("/shelf", "shelves"),
}
EMBLEM = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#e2b04a"/>'
    '<path d="M8 20l2-8h9l1.500 2.500H29v2h-7.500L23 20z" fill="#232b1e"/>'
    '<path d="M0 24q15-9 32-1v2a7 7 0 0 1-7 7H7a7 7 0 0 1-7-7z" fill="#55663a"/></svg>'
)


def page(path: str) -> ui.page:
    """As `ui.page`, but patient enough for rules to be compiled on a slow machine."""
    return ui.page(path, response_timeout=90)


@cache
def asset(name: str) -> str:
    """The text of a style sheet or a script, by its path under `web`."""
    return resources.files("hulldown.frontends.web").joinpath(name).read_text(encoding="utf-8")


@contextmanager
def frame(title: str, lead: str = "") -> Iterator[ui.element]:
    """The page called `title`. With a `lead`, the title and that line head it."""
    ui.page_title(f"{title} · Hulldown")
    ui.colors(primary="#4a5d32", secondary="#6b6552", accent="#e2b04a", positive="#2e6b3c", negative="#b3261e")
    ui.add_css(asset("shared/plain.css") + asset("shared/frame.css"))
    ui.add_head_html(f"<script>{asset('shared/controls.js')}</script>")
    with ui.element("header").classes("hd-masthead").props("data-control=masthead"):
        with ui.link(target="/").classes("hd-brand"):
            ui.html(EMBLEM, sanitize=False)
            ui.label("Hulldown")
        with ui.element("nav").classes("hd-nav"):
            for name, (path, icon) in PAGES.items():
                with ui.link(target=path).props("aria-current=page" if name == title else ""):
                    ui.icon(icon)
                    ui.label(name)
    with ui.element().classes("hd-page") as main:
        if lead:
            with ui.element().classes("hd-heading"):
                ui.label(title).classes("hd-title").props("role=heading aria-level=1")
                ui.label(lead).classes("hd-muted")
        yield main


@contextmanager
def panel(heading: str = "", classes: str = "") -> Iterator[ui.element]:
    with ui.element("section").classes(f"hd-panel {classes}") as section:
        if heading:
            ui.label(heading).classes("hd-subtitle").props("role=heading aria-level=2")
        yield section


def line_link(file: str, line: int) -> ui.link:
    """Opens a file at a line. Only a shipped one has a folder, and none of the member's is then taken for it."""
    name = file_name(file)
    query = {"file": name, "line": line} | ({"shipped": "yes"} if name != file else {})
    return ui.link(f"{name}:{line}", f"/write?{urlencode(query)}").classes("hd-where").props("data-control=line")


def provenance(then: MadeFrom | None, now: MadeFrom) -> None:
    """Says what a result was made from, and what is no longer as it was. Each is from `Selection.made_from`."""
    if then is None:
        return remark("This result is from an earlier release, which did not record what was picked.", "warning")
    ui.label(f"Made from: {in_words(then)}").classes("hd-muted hd-made")
    changes = [
        f"the {part} {'have' if part.endswith('s') else 'has'} been edited" if now[part][0] == words
        else f"the {part} {'are' if part.endswith('s') else 'is'} now {now[part][0] or 'none'}"
        for part, (words, checksum) in then.items()
        if part in now and now[part][1] != checksum
    ]  # fmt: skip
    if changes:
        remark(
            f"Out of date: {'; '.join(changes[:1] if changes[0].startswith('the game is') else changes)}.", "warning"
        )


def show_problems(
    problems: Iterable[hulldown.Problem], on_click: Callable[[hulldown.Problem], object] | None = None
) -> ui.element:
    """Each with its line and its hint. Without `on_click`, a line of a rule file links to the editor."""
    with ui.element().classes("hd-problems").props("role=alert") as shown:
        for problem in problems:
            told = bare(problem.to_json())
            with ui.element().classes(f"hd-problem hd-{problem.severity}") as row:
                ui.icon("error" if problem.severity == "error" else "warning")
                with ui.element():
                    ui.label(told["message"]).classes("hd-message")
                    if problem.quote:
                        ui.label(problem.quote.strip()).classes("hd-code")
                    if problem.hint:
                        ui.label(told["hint"]).classes("hd-hint")
                    if problem.line and problem.file.endswith(".rules") and not on_click:
                        line_link(problem.file, problem.line)
                    elif problem.file:
                        ui.label(told["file"] + (f":{problem.line}" if problem.line else "")).classes("hd-where")
            if on_click:
                row.classes("cursor-pointer").props("tabindex=0 role=button data-control=problem")
                for event in ("click", "keyup.enter"):
                    row.on(event, lambda problem=problem: on_click(problem))
    return shown


@contextmanager
def problems_shown(place: ui.element | None = None) -> Iterator[None]:
    """A RulesError ends the block. Its problems are shown there, or else in place of what `place` held."""
    try:
        yield
    except hulldown.RulesError as fault:
        with place.clear().classes(remove="hd-stale") if place else nullcontext():
            show_problems(fault.problems)


def remark(text: str, tone: str = "fine") -> None:
    """A line that looks like a problem's. `tone` is fine, warning or error."""
    with ui.element().classes(f"hd-problem hd-{tone}"):
        ui.icon("check_circle" if tone == "fine" else tone)
        ui.label(text)


async def in_worker(service: Service, task: Callable[..., T], *arguments: object) -> T:
    """Run a function in a worker, where no rule can hold up the server. Raises RulesError."""
    return await asyncio.to_thread(service.workers.run, task, *arguments)


class Latest:
    """Calling it starts `job`. However often it is called meanwhile, the job then runs just once more."""

    def __init__(self, job: Callable[[], Awaitable[None]]) -> None:
        self._job, self._place = job, ui.context.slot.parent
        self._wanted = self._running = False

    def __call__(self) -> None:
        self._wanted = True
        if not self._running:
            self._running = True
            background_tasks.create(self._run())

    async def _run(self) -> None:
        try:
            while self._wanted and not self._place.is_deleted:
                self._wanted = False
                with self._place:
                    await self._job()
        finally:
            self._running = False
