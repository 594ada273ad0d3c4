"""The Builder: a rule made by picking, with its sentence, its text and its odds."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial

from nicegui import ui

import hulldown
from hulldown.authoring.builder.filling import Filled, UnfitError, fill, openings
from hulldown.authoring.builder.forms import Part
from hulldown.authoring.builder.reopening import Reopened
from hulldown.authoring.builder.staging import staging
from hulldown.authoring.builder.stock import Stock
from hulldown.documents.english import capital
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.tasks import check
from hulldown.frontends.web.shared.controls import Button, once
from hulldown.frontends.web.shared.frame import Latest, asset, in_worker, remark
from hulldown.frontends.web.write import tasks
from hulldown.frontends.web.write.bearing import bearing
from hulldown.frontends.web.write.changes import show_bearing
from hulldown.frontends.web.write.editor import Editor
from hulldown.frontends.web.write.slots import Slots

_FEW = 3  # rules of the file, which can stand above the openings without hiding them
_PAUSE = 0.3  # seconds after a change, before it is tried


class RuleBuilder:
    """`written` gives the file, and `setup_for` the rules as they would be if it had another text."""

    def __init__(
        self, service: Service, editor: Editor, written: Callable[[], hulldown.Text], setup_for: Callable[[str], Setup]
    ) -> None:
        self._service, self._editor, self._written, self._setup_for = service, editor, written, setup_for
        self._stock: Stock | None = None  # less what the reopened piece declares
        self._whole: Stock | None = None
        self._own: list[Reopened] = []
        self._reopened: Reopened | None = None
        self._piece: Filled | None = None
        self._slots, self._try = Slots(self._draw, self._show), Latest(self._trial)
        ui.add_css(asset("write/builder.css"))
        with ui.element().classes("bd") as self._box:
            self._news = ui.element().props("role=status")
            with ui.element().classes("bd-start") as self._start:
                ui.label("Reading the game…").classes("hd-muted")
            with ui.element().classes("bd-work") as self._work:
                self._form = ui.element().classes("bd-form")
                with ui.element().classes("bd-result"):
                    self._sentence = ui.label().classes("bd-sentence").props("aria-live=polite")
                    self._faults = ui.element().classes("hd-problems").props("role=alert")
                    self._odds = ui.element().classes("bd-odds")
                    self._text = ui.label().classes("hd-code hd-preview")
                with ui.element().classes("hd-row bd-buttons"):
                    self._keep = Button(icon="check", on_click=self._write)
                    Button("Cancel", on_click=self._close).props("flat")
                    self._delete = Button("Delete", icon="delete", on_click=partial(self._write, delete=True))
                    self._delete.props("flat color=negative")
        self._work.visible = False

    def offer(self, stock: Stock, own: list[Reopened]) -> None:
        """What the file has to build with, and those of its declarations that can be reopened."""
        if self._whole and (vars(self._whole), self._own) == (vars(stock), own):
            return  # drawing it again would shut an open drop-down
        self._whole, self._own = stock, own
        self._draw_start(stock)
        if self._piece:
            if old := self._reopened:
                self._reopened = next((it for it in own if it.source == old.source), None)
                if not self._reopened:
                    self._tell("That was changed in the text meanwhile, so this would be added beside it.", "warning")
            self._open(self._piece.part, self._reopened)

    def _draw_start(self, stock: Stock) -> None:
        with self._start.clear():
            with ui.element().classes("bd-start" if len(self._own) <= _FEW else "bd-start order-last") as own:
                own.visible = bool(self._own)
                _heading("In this file")
                for it in self._own:
                    with _entry("reopen", partial(self._begin, it.part, it)).classes("bd-own"):
                        ui.label(it.title).classes("hd-message").set_visibility(bool(it.title))
                        ui.label(it.sentence)
                        ui.icon("edit")
            _heading("What should your rule do?")
            with ui.element().classes("bd-openings"):
                for words, part in openings(stock):
                    with _entry("opening", partial(self._begin, part, None)):
                        ui.label(words)

    def _begin(self, part: Part, reopened: Reopened | None) -> None:
        self._news.clear()
        with self._odds.clear():
            ui.label("Working out the odds…")
        self._open(deepcopy(part), reopened)
        self._focus(self._form)

    def _open(self, part: Part, reopened: Reopened | None) -> None:
        assert self._whole
        self._reopened, self._stock = reopened, self._whole.without(reopened.lines if reopened else range(0))
        try:
            self._piece = fill(part, self._stock)
        except UnfitError:
            self._tell("The file has changed, and that can no longer be made in it.", "warning")
            return self._close()
        self._keep.text = "Change it in the file" if reopened else "Add to the file"
        self._start.visible, self._work.visible, self._delete.visible = False, True, bool(reopened)
        self._draw()

    def _close(self) -> None:
        self._piece = self._reopened = None
        self._start.visible, self._work.visible = True, False
        self._focus(self._box)

    def _focus(self, element: ui.element) -> None:
        """The button that was pressed has gone, so the keyboard and the eye go on from here."""
        element.props("tabindex=-1")
        go = f"getHtmlElement({element.id}).focus({{preventScroll: true}})"
        ui.run_javascript(
            f"setTimeout(() => ({go}, getHtmlElement({self._news.id}).scrollIntoView({{block: 'nearest'}})), 50)"
        )

    def _tell(self, text: str, tone: str = "fine") -> None:
        with self._news.clear():
            remark(text, tone)

    def _draw(self) -> None:
        self._show()
        if self._piece:
            with self._form.clear():
                self._slots.draw(self._piece)

    def _show(self) -> None:
        if self._piece and self._stock:
            self._piece = piece = fill(self._piece.part, self._stock)
            self._sentence.text, self._text.text = piece.sentence, piece.text
            self._sentence.visible = self._text.visible = self._odds.visible = not piece.faults
            self._refuse(piece.faults)
            self._odds.classes("hd-stale")
            self._try()

    def _refuse(self, faults: list[str]) -> None:
        self._keep.enabled = not faults
        with self._faults.clear():
            for fault in faults:
                remark(fault, "error")

    def _with(self, text: str) -> str:
        """The file, with this in place of the reopened piece, or else at its end."""
        now = self._written().text.replace("\r\n", "\n")
        if self._reopened:
            return now.replace(f"\n{self._reopened.source}", f"\n{text}", 1)
        return f"{now.rstrip()}\n\n{text}\n"

    async def _problems(self, text: str) -> list[hulldown.Problem]:
        try:
            return await in_worker(self._service, check, await asyncio.to_thread(self._setup_for, text))
        except hulldown.RulesError as fault:
            return list(fault.problems)

    async def _findings(self, text: str) -> tuple[list[str], list[str]]:
        """The errors that the file would have, and the warnings that it would gain."""
        found = [it for it in await self._problems(self._with(text)) if it.code != "unused"]
        old = await self._problems(self._written().text) if found else []
        if broken := next((it for it in old if it.severity == "error"), None):
            return [f"First mend line {broken.line} of {broken.file}: {broken.message}."], []
        new = [it for it in found if all(it.message != other.message for other in old)]
        errors, warnings = ([_said(it) for it in new if (it.severity == "error") == bad] for bad in (True, False))
        return errors[:3], warnings[:3]

    async def _trial(self) -> None:
        await asyncio.sleep(_PAUSE)
        piece, stock = self._piece, self._stock
        if not piece or not stock or piece.faults:
            return
        errors, warnings = await self._findings(piece.text)
        if piece is not self._piece:
            return
        self._refuse(errors)
        with self._faults:
            for warning in warnings:
                remark(warning, "warning")
        if errors or not (plan := staging(piece, stock)):
            self._odds.clear()
            return
        try:
            texts = [self._with(text) for text in ("", piece.text, plan.loosened)]
            setups = await asyncio.to_thread(lambda: [self._setup_for(text) for text in texts])
            found = await in_worker(self._service, bearing, *setups, plan)
        except hulldown.RulesError as fault:
            show = partial(_no_odds, fault.problems[0].message)
        else:
            show = partial(show_bearing, found, plan, stock)
        if piece is self._piece:
            with self._odds.clear().classes(remove="hd-stale"):
                show()

    async def _write(self, delete: bool = False) -> None:
        await self._editor.flush()
        piece, old = self._piece, self._reopened
        if not piece or (piece.faults and not delete):
            return
        text = "" if delete else piece.text
        if errors := (await self._findings(text))[0]:
            return self._tell(f"The file was not changed. {errors[0]}", "error")
        if await self._editor.swap(old.source if old else "", old.rewritten(text) if old else text):
            self._tell(
                "Deleted. Earlier versions has it still." if delete else "Changed." if old else "Added to the file."
            )
            self._piece = None
            await self._catch_up()
            self._close()
        else:
            self._tell("The file was not changed, since its text has just been edited. Try again.", "error")

    async def _catch_up(self) -> None:
        """So that the next piece can use what this one declared, and cannot take its name."""
        await self._editor.flush()
        with suppress(hulldown.RulesError):  # the page's own check offers them later
            setup = await asyncio.to_thread(self._setup_for, self._written().text)
            names = await in_worker(self._service, tasks.names, setup, self._written().file)
            self.offer(names.stock, names.reopened)


def _said(problem: hulldown.Problem) -> str:
    return f"{capital(problem.message)}{problem.hint and ': '}{problem.hint.rstrip('.?')}."


def _no_odds(why: str) -> None:
    ui.label(f"There are no odds to show: {why}.").classes("hd-muted")


def _heading(text: str) -> None:
    ui.label(text).classes("hd-subtitle").props("role=heading aria-level=2")


def _entry(kind: str, chosen: Callable[[], object]) -> ui.element:
    return ui.element("button").classes("bd-tile").props(f"data-control={kind}").on("click", once(chosen))
