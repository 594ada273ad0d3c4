"""The Ask page: what beats what, what is fair, and what a unit is worth."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from copy import deepcopy

from nicegui import ui

import hulldown
from hulldown.frontends.service import questions
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.questions import Question
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.ask import views
from hulldown.frontends.web.ask.forms import Form
from hulldown.frontends.web.shared.controls import Button
from hulldown.frontends.web.shared.frame import (
    Latest,
    asset,
    frame,
    in_worker,
    page,
    panel,
    picker,
    problems_shown,
    provenance,
    remark,
    show_problems,
)
from hulldown.frontends.web.shared.selection import Selection
from hulldown.publish.report import heat

_QUESTIONS: dict[Question, tuple[str, str]] = {
    "matchups": ("What beats what?", "The exact chances of each type's attacks on each other type."),
    "fair": ("What is fair?", "Bots play at several values, to find the one at which the sides win equally."),
    "price": ("What is it worth?", "Bots fight one type against another, to find how many make a match."),
}
_GLANCE = 0.25  # seconds between looks at a job


def register(service: Service) -> None:
    @page("/ask")
    async def ask() -> None:
        await _Desk(await Selection.open(service)).build()


class _Desk:
    """`kept` has, for each question, what was `said` in its form, and the `job` and `made_from` of its last answer."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.service = selection, selection.service
        self.kept = deepcopy(selection.notes.get("ask", {}))
        self.question: Question = self.kept.get("question", "matchups")
        self._drawn: object = None  # what the form was drawn for

    async def build(self) -> None:
        self.bots = await asyncio.to_thread(hulldown.bots)
        with frame("Ask", "Questions that your rules can answer."):
            ui.add_css(asset("shared/desk.css") + asset("ask/ask.css") + heat.style())
            self.redraw, self.watch = Latest(self._draw_form), Latest(self._watch)
            with panel():
                self.picker = await picker(self.selection, self._picked)
            with panel():
                with ui.element().classes("hd-row justify-between"):
                    titles = {question: title for question, (title, _) in _QUESTIONS.items()}
                    toggle = ui.toggle(titles, value=self.question, on_change=lambda event: self._turn_to(event.value))
                    toggle.props("unelevated no-caps").classes("hd-toggle hd-questions")
                    ui.link("For the odds of one action, go to Try", "/try")
                self.lead = ui.label().classes("hd-muted")
                self.fields = ui.element().classes("hd-picker")
                with ui.element().classes("hd-row"):
                    self.go = Button("Work it out", icon="play_arrow", on_click=self._start)
                    self.halt = Button("Stop", icon="stop", color="negative", on_click=self._stop)
                    self.status = ui.label().classes("hd-muted").props("role=status")
                self.bar = ui.linear_progress(show_value=False, size="10px").props("rounded")
            self.faults = ui.element().classes("hd-problems")
            self.origin = ui.element().classes("hd-origin")
            self.results = ui.element().classes("hd-stack")
            await self._draw_form()
            self.watch()

    @property
    def job(self) -> Job | None:
        """A job does not outlast the server."""
        with suppress(hulldown.RulesError):
            return self.service.jobs.get(self.kept.get(self.question, {}).get("job", ""))
        return None

    def _picked(self) -> None:
        self.redraw()
        self._tell_origin()

    def _tell_origin(self) -> None:
        with self.origin.clear():
            if self.job:
                provenance(self.kept[self.question]["made_from"], self.picker.made_from)

    async def _turn_to(self, question: Question) -> None:
        self.question = self.kept["question"] = question
        self.go.enabled = False
        self.redraw()
        self.watch()
        await self.selection.keep(ask=deepcopy(self.kept))

    async def _draw_form(self) -> None:
        form = Form(self.question, self.kept.setdefault(self.question, {}).setdefault("said", {}), self.bots)
        try:
            subjects = await in_worker(self.service, questions.subjects, await asyncio.to_thread(self.selection.setup))
        except hulldown.RulesError as fault:
            form.lack = "Pick other army lists first." if self.picker.lists_at_fault else "Mend the rules first."
            self._drawn = None
            with self.fields.clear():
                show_problems(() if self.picker.lists_at_fault else fault.problems)
        else:
            if self._drawn == (form.question, subjects):  # drawing it again would shut an open drop-down
                return self._ready()
            self._drawn = form.question, subjects
            with self.fields.clear():
                form.draw(subjects)
        self.form, self.lead.text = form, _QUESTIONS[form.question][1]
        self._ready()

    def _ready(self) -> None:
        job = job if (job := self.job) and not job.finished else None
        self.go.visible, self.halt.visible, self.bar.visible = not job, bool(job), bool(job)
        self.go.enabled = not self.form.lack and self.form.question == self.question
        self.bar.value = job.done / job.total if job and job.total else 0
        if not job:
            self.status.text = self.form.lack
        elif job.status == "waiting":
            self.status.text = "Waiting for another question or comparison"
        elif job.stage == "learning":
            self.status.text = f"The bot is learning these rules, which it does only once: {self.bar.value:.0%}"
        else:
            done = "matchups worked out" if self.question == "matchups" else "games played"
            self.status.text = f"{job.done:,} {done}" if job.done else "Setting up"

    async def _start(self) -> None:
        await self.picker.settled()
        form, made_from = self.form, self.picker.made_from
        with problems_shown(self.faults):
            setup = await asyncio.to_thread(self.selection.unmustered)
            job = await asyncio.to_thread(questions.ask, self.service, form.question, setup, form.arguments())
            self.kept[form.question] |= {"job": job.id, "made_from": made_from}
            self.watch()
            await self.selection.keep(ask=deepcopy(self.kept))

    async def _stop(self) -> None:
        if job := self.job:
            await asyncio.to_thread(self.service.jobs.cancel, job.id)

    async def _watch(self) -> None:
        question, job = self.question, self.job
        self.faults.clear()
        self.results.clear()
        self._tell_origin()
        while job and job is self.job and not job.finished and not self.results.is_deleted:
            self._ready()
            await asyncio.sleep(_GLANCE)
        if self.results.is_deleted or job is not self.job:
            return
        self._ready()
        if job:
            with self.faults:
                show_problems(job.problems)
                if job.cancelled and not job.result:
                    remark("It was stopped before it had an answer.", "warning")
            if job.result:
                with self.results:
                    views.show(question, job, job.result)
