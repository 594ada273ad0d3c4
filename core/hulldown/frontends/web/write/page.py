"""The Write page: edit a file, and see its problems and examples at each pause."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import events, ui

import hulldown
from hulldown.documents.workbooks import is_workbook
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves import club
from hulldown.frontends.service.shelves.references import RULES, game_named_in
from hulldown.frontends.service.shelves.shelf import File, title_for
from hulldown.frontends.service.tasks import check
from hulldown.frontends.web.shared import files, setups
from hulldown.frontends.web.shared.controls import FIELD, Button, file_button
from hulldown.frontends.web.shared.frame import (
    Latest,
    asset,
    frame,
    in_worker,
    page,
    panel,
    picker,
    problems_shown,
    remark,
    show_problems,
)
from hulldown.frontends.web.shared.picker import on_shelf_change, titled
from hulldown.frontends.web.shared.selection import Selection
from hulldown.frontends.web.write import opening, tasks
from hulldown.frontends.web.write.aids import NameList, recipe_list, starter_list
from hulldown.frontends.web.write.builder import RuleBuilder
from hulldown.frontends.web.write.editor import Editor
from hulldown.frontends.web.write.opening import NEW, WRITTEN_HERE, Opened

_MOST_PROBLEMS = 30


def register(service: Service) -> None:
    @page("/write")
    async def write(file: str = "", line: str = "", shipped: str = "", shared: str = "") -> None:
        selection = await Selection.open(service)
        with frame("Write"):
            ui.add_css(asset("shared/desk.css"))
            try:
                opened = await asyncio.to_thread(opening.find, selection, file, bool(shipped), shared)
            except hulldown.RulesError as fault:
                show_problems(fault.problems)
                opened = await asyncio.to_thread(opening.find, selection)
            if opened.file and not opened.locked and opened.file.kind not in WRITTEN_HERE:
                return ui.navigate.to(files.address(opened.file))
            await _Desk(selection, opened).build(int(line[:9]) if line.isdecimal() else 0)


class _Desk:
    """One open text. Its `file` is the version that was last stored."""

    def __init__(self, selection: Selection, opened: Opened) -> None:
        self.selection, self.service, self.shelf = selection, selection.service, selection.shelf
        self.text, self.file, self.locked = opened
        self.kind = self.file.kind if self.file else RULES
        self.revision, self.saving = 0, asyncio.Lock()
        self.sound: tuple[int, Setup] | None = None  # the last revision that had no errors
        self.problems: list[hulldown.Problem] = []

    async def build(self, line: int) -> None:
        self.check, self.test = Latest(self._check), Latest(self._test)
        self._toolbar()
        self.picker = await picker(self.selection, folded=True)
        await self._list_files()
        self.notices = ui.element().classes("hd-problems")
        with ui.element().classes("hd-split"):
            with ui.element().classes("hd-sheet"):
                self.editor = Editor(self.service, self.text, line, self.locked)
                self.editor.on("typed", self._typed).on("stray", self._stray)
                with ui.element().classes("hd-findings"):
                    self.found = ui.element().props("data-findings=problems")
                    self.examples = ui.element().classes("hd-problems").props("data-findings=examples")
            self._aids()
        Latest(self._first_names)()
        if self.locked:
            with self.found:
                shipped = "This file is shipped, and cannot be changed. A house rule can alter anything in it."
                remark("This file is on the club's shelf. Copy it to change it." if self.file else shipped, "warning")
        else:
            self.check()
            on_shelf_change(self.shelf, self._follow)
            ui.timer(0, self._catch_up, once=True)

    def _toolbar(self) -> None:
        with ui.element().classes("hd-row hd-toolbar"):
            self.files = ui.select({}, label="File").props(FIELD)
            self.files.on_value_change(lambda event: self._turn_to(event.value))
            Button("New", icon="add", on_click=lambda: self.start(NEW, opening.blank(self.selection))).props("flat")
            file_button("Open", self.start, files.MOST_BYTES, "flat")
            Button("Download", icon="download", on_click=self._download).props("flat")
            if not self.locked:
                files.file_menu(self.shelf, self._stored, self._changed)
            ui.space()
            if not self.locked:
                Button("Try it", icon="casino", on_click=partial(self._go, "/try"))
                Button("Compare", icon="balance", on_click=partial(self._go, "/compare")).props("outline")
            elif self.file:
                Button("Copy to my shelf", icon="content_copy", on_click=partial(self._copy, self.file.id))
            elif game_named_in(self.text.text):
                Button("Edit a copy", icon="edit", on_click=partial(self.start, f"my_{self.text.file}", self.text.text))

    async def _list_files(self) -> None:
        def titles() -> dict[str, str]:
            return titled(self.selection, (file.name for file in self.shelf.files(*WRITTEN_HERE)))

        own = await asyncio.to_thread(titles)
        name = self.text.file if self.file and not self.locked else ""
        shown = own if name in own else {name: title_for(self.text.file, self.text.text)} | own
        shown = dict(sorted(shown.items(), key=lambda pair: pair[1].casefold()))
        if (shown, name) != (self.files.options, self.files.value):
            self.files.set_options(shown, value=name)

    def _aids(self) -> None:
        writable = not self.locked and self.kind == RULES
        with panel(classes="hd-aids bd-first" if writable else "hd-aids"):
            with ui.tabs().props("dense no-caps align=justify active-color=primary") as tabs:
                for name in ("Builder", "Recipes", "Starters", "Names"):
                    ui.tab(name).set_visibility(writable or name != "Builder")
            with ui.tab_panels(tabs, value="Builder" if writable else "Names", animated=False):
                with ui.tab_panel("Builder").props("data-control=builder"):
                    self.builder = RuleBuilder(self.service, self.editor, lambda: self.text, self._setup_for)
                with ui.tab_panel("Recipes"):
                    recipe_list(self.selection.game, lambda recipe: self.start(recipe.file, recipe.text))
                with ui.tab_panel("Starters"):
                    starter_list(self._copy_starter)
                with ui.tab_panel("Names"):
                    self.names = NameList(self.editor.insert)

    def _notice(self, text: str, tone: str = "warning") -> None:
        with self.notices.clear():
            remark(text, tone)

    # Keeping the text

    async def _typed(self, event: events.GenericEventArguments) -> None:
        if not self.locked:
            self.text, self.revision = hulldown.Text(self.text.file, event.args["text"]), event.args["revision"]
            self.check()
            await self._save()

    def _keep(self, text: hulldown.Text) -> File:
        if self.file:
            return files.keep_text(self.shelf, self.file, text.text)
        return self.shelf.add(self.kind, text.file, text.text)

    async def _save(self) -> bool:
        async with self.saving:
            text, revision = self.text, self.revision
            try:
                old, self.file = self.file, await asyncio.to_thread(self._keep, text)
                if old and old.id != self.file.id:
                    self._notice(f"{old.name} was changed in another window, so your text is now {self.file.name}.")
                self._call_it(self.file)
                await self._pick(self.file)
            except hulldown.RulesError as fault:
                self._notice(f"Only this browser has your text: {fault.problems[0].message}.", "error")
                return False
            self.editor.stored(revision, self.file.name)
            return True

    async def _pick(self, file: File) -> None:
        await self.selection.keep()
        await asyncio.to_thread(self.selection.adopt, file)
        await self.selection.keep(writing=file.id)

    def _call_it(self, file: File) -> None:
        if file.name != self.text.file:
            self.text = hulldown.Text(file.name, self.text.text)
            ui.navigate.history.replace(files.address(file))
            self.check()

    async def _catch_up(self) -> None:
        """On a reload, the page that is leaving may store its text just after this one has read the file."""
        now = await asyncio.to_thread(self.shelf.named, self.file.id) if self.file else None
        if now and self.file and now.text != self.file.text:
            await self._follow()

    async def _follow(self) -> None:
        """What another window does to the file is shown here, unless something is being typed."""
        async with self.saving:
            if (
                self.file
                and self.text.text == self.file.text
                and (now := await asyncio.to_thread(self.shelf.named, self.file.id))
            ):
                revision = self.revision
                if now.text == self.file.text or await self.editor.follow(revision, now.text):
                    self.file = now
                    if revision == self.revision and now.text != self.text.text:
                        self.text = hulldown.Text(self.text.file, now.text)
                        self.check()
                    self._call_it(now)
            await self._list_files()

    async def _stray(self, event: events.GenericEventArguments) -> None:
        kept = await asyncio.to_thread(self.shelf.add, self.kind, self.text.file, event.args)
        self.editor.stored(0, self.text.file)
        self._notice(f"{self.text.file} has changed since you last typed here. What you typed is kept as {kept.name}.")

    async def _stored(self) -> File | None:
        """The file, once all that has been typed is in it."""
        await self.editor.flush()
        async with self.saving:
            if self.file and self.file.text == self.text.text:
                return await asyncio.to_thread(self.shelf.file, self.file.id)
        return self.file if await self._save() else None

    # Files

    async def _changed(self, file: File) -> None:
        if await asyncio.to_thread(self.shelf.named, file.id):
            await self._follow()
        else:
            ui.navigate.to("/write")

    async def _open(self, get: Callable[[], File]) -> None:
        with problems_shown(self.notices):
            file = await asyncio.to_thread(get)
            if file.kind in WRITTEN_HERE:
                await self._pick(file)
            ui.navigate.to(files.address(file))

    async def start(self, name: str, text: str) -> None:
        """Put a file on the shelf, and go to it."""
        await self._open(lambda: self.shelf.add(opening.kind_for(hulldown.Text(name, text)), name, text))

    async def _copy_starter(self, starter: str) -> None:
        await self._open(partial(opening.copy_starter, self.selection, starter))

    async def _copy(self, key: str) -> None:
        await self._open(partial(club.copy, self.shelf, key))

    async def _turn_to(self, name: str) -> None:
        if name and (self.locked or not self.file or name != self.text.file):
            await self.editor.flush()
            if file := await asyncio.to_thread(self.shelf.named, name):
                await self._open(lambda: file)

    async def _download(self) -> None:
        await self.editor.flush()
        name = self.text.file + (".txt" if is_workbook(self.text.file) else "")  # only its text was kept
        ui.download.content(self.text.text.encode(), name, "text/plain")

    async def _go(self, path: str) -> None:
        if file := await self._stored():
            await self._pick(file)
            ui.navigate.to(path)

    # Findings

    async def _check(self) -> None:
        text, revision = self.text, self.revision
        try:
            setup = await asyncio.to_thread(opening.setup_for, self.selection, self.kind, text)
            problems = await in_worker(self.service, check, setup)
        except hulldown.RulesError as fault:
            problems = list(fault.problems)
        if revision != self.revision:
            return
        # In a workbook, a problem's line is a row of its sheet, and not of this text.
        self.problems = [it for it in problems if it.file == text.file and not is_workbook(text.file)]
        self.editor.underline(revision, self.problems)
        with self.found.clear():
            if problems:
                show_problems(problems[:_MOST_PROBLEMS], self._reveal)
            else:
                remark("No problems.")
        if any(problem.severity == "error" for problem in problems) or self.kind != RULES:
            self.examples.clear()
        else:
            self.sound = revision, setup
            self.examples.classes("hd-stale")
            self.test()

    def _reveal(self, problem: hulldown.Problem) -> None:
        if problem.file == self.text.file and not is_workbook(problem.file):
            self.editor.reveal(problem.line)

    async def _test(self) -> None:
        await asyncio.sleep(0.3)  # examples can wait for a longer pause, and so leave the workers free for checks
        if not self.sound or self.sound[0] != self.revision:
            return
        revision, setup = self.sound
        with problems_shown(self.examples):
            results, names = await in_worker(self.service, tasks.examples, setup, self.text.file)
            if revision == self.revision:
                self._offer(names)
                self._show_results(results)

    def _show_results(self, results: list[hulldown.ExampleResult]) -> None:
        failures = (problem for result in results for problem in result.problems)
        self.editor.underline(self.revision, [*self.problems, *failures])
        with self.examples.clear().classes(remove="hd-stale"):
            for result in sorted(results, key=lambda result: result.passed):
                if result.passed:
                    remark(f"Example passes: {result.title}")
                else:
                    ui.label(f"Example fails: {result.title}").classes("hd-message")
                    show_problems(result.problems, self._reveal)

    async def _first_names(self) -> None:
        """The game's own, which serve until the file is sound."""
        game = await asyncio.to_thread(setups.game_of, self.shelf, self.text)
        game = game if game and not self.locked else self.selection.game
        with suppress(hulldown.RulesError):  # the check says what is wrong
            setup = await asyncio.to_thread(self.selection.game_alone, game)
            names = await in_worker(self.service, tasks.names, setup, self.text.file)
            if not self.names.index:
                self._offer(names)

    def _offer(self, names: tasks.Names) -> None:
        self.names.offer(names.entries)
        self.builder.offer(names.stock, names.reopened)

    def _setup_for(self, text: str) -> Setup:
        return opening.setup_for(self.selection, self.kind, hulldown.Text(self.text.file, text))
