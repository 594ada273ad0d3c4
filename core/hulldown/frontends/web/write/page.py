"""The Write page: edit a file, and see its problems and examples at each pause."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from nicegui import events, ui

import hulldown
from hulldown.documents.files import TABLES, decode
from hulldown.documents.workbooks import is_workbook
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.tasks import check
from hulldown.frontends.web.shared import drafts
from hulldown.frontends.web.shared.frame import (
    FIELD,
    Latest,
    asset,
    frame,
    in_worker,
    page,
    panel,
    problems_shown,
    remark,
    show_problems,
)
from hulldown.frontends.web.shared.selection import RULES, TABLE, Selection, kind_of
from hulldown.frontends.web.write import tasks
from hulldown.frontends.web.write.aids import NameList, RuleBuilder, recipe_list, starter_list
from hulldown.frontends.web.write.editor import Editor

_NEW = "my_rules.rules"
_MOST_BYTES = 400_000  # the whole text must fit in one message from the browser
_MOST_PROBLEMS = 30


def register(service: Service) -> None:
    @page("/write")
    async def write(file: str = "", line: str = "") -> None:
        selection = await Selection.open(service)
        with frame("Write"):
            ui.add_css(asset("shared/desk.css"))
            try:
                desk = await asyncio.to_thread(_open, selection, file)
            except hulldown.RulesError as fault:
                show_problems(fault.problems)
                desk = await asyncio.to_thread(_open, selection, "")
            await desk.build(int(line[:9]) if line.isdecimal() else 0)


def _blank(selection: Selection) -> str:
    return (
        f'house rules "My house rules" for {selection.game.removesuffix(".rules")}\n\n'
        "# Write a rule here, or start from the builder or a recipe.\n"
    )


def _open(selection: Selection, file: str) -> _Desk:
    """With no `file`, the one last written for this game, or else a new one."""
    store = selection.service.store
    if not file:
        mine = [selection.game, *selection.drafts(RULES), selection.scenario]
        likely = (selection.notes.get("writing"), *reversed(selection.packs), selection.game)
        file = next((name for name in likely if name and name in mine and store.draft(kind_of(name), name)), "")
    if not file:
        return _Desk(selection, hulldown.Text(drafts.free_name(store, _NEW), _blank(selection)), 0)
    if draft := store.draft(kind_of(file), file):
        return _Desk(selection, hulldown.Text(file, draft.text), draft.version)
    text = selection.service.workers.run(tasks.shipped_file, file, Setup(selection.source(selection.game)))
    if text is None:
        raise Refused(404, "unknown-draft", f"there is no file called {file}")
    return _Desk(selection, hulldown.Text(file, text), None)


def _address(file: str) -> str:
    return f"/write?{urlencode({'file': file})}"


class _Desk:
    """One open file. Its `version` is 0 until it is first stored, and None if it is shipped and cannot be changed."""

    def __init__(self, selection: Selection, text: hulldown.Text, version: int | None) -> None:
        self.selection, self.service, self.store = selection, selection.service, selection.service.store
        self.text, self.version, self.locked = text, version, version is None
        self.revision, self.saving = 0, asyncio.Lock()
        self.sound: tuple[int, Setup] | None = None  # the last revision that had no errors
        self.problems: list[hulldown.Problem] = []

    async def build(self, line: int) -> None:
        self.check, self.test = Latest(self._check), Latest(self._test)
        self._toolbar(await asyncio.to_thread(drafts.every_name, self.store))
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
                remark("This file is shipped, and cannot be changed. A house rule can alter anything in it.", "warning")
        else:
            self.check()

    def _toolbar(self, names: list[str]) -> None:
        with ui.element().classes("hd-row hd-toolbar"):
            self.files = ui.select(sorted({*names, self.text.file}), label="File", value=self.text.file).props(FIELD)
            self.files.on_value_change(lambda event: self._turn_to(event.value))
            upload = ui.upload(on_upload=self._uploaded, auto_upload=True, max_file_size=_MOST_BYTES).classes("hidden")
            upload.on_rejected(lambda: self._notice(f"A file may hold at most {_MOST_BYTES:,} bytes.", "error"))
            ui.button("New", icon="add", on_click=lambda: self.start(_NEW, _blank(self.selection))).props("flat")
            opener = ui.button("Open", icon="folder_open").props("flat")
            opener.on("click", js_handler=f"() => getHtmlElement({upload.id}).querySelector('input').click()")
            ui.button("Download", icon="download", on_click=self._download).props("flat")
            if not self.locked:
                ui.button("Rename", icon="edit", on_click=self._ask_name).props("flat")
                ui.button("Delete", icon="delete", on_click=self._ask_to_delete).props("flat")
            ui.space()
            if not self.locked:
                ui.button("Try it", icon="casino", on_click=partial(self._go, "/try"))
                ui.button("Compare", icon="balance", on_click=partial(self._go, "/compare")).props("outline")
            elif self.text.text.lstrip().lower().startswith("house"):
                copy = partial(self.start, f"my_{self.text.file}", self.text.text)
                ui.button("Edit a copy", icon="edit", on_click=copy)

    def _aids(self) -> None:
        writable = not self.locked and kind_of(self.text.file) == RULES
        with panel(classes="hd-aids"):
            with ui.tabs().props("dense no-caps align=justify active-color=primary") as tabs:
                for name in ("Builder", "Recipes", "Starters", "Names"):
                    ui.tab(name).set_visibility(writable or name != "Builder")
            with ui.tab_panels(tabs, value="Builder" if writable else "Names", animated=False):
                with ui.tab_panel("Builder"):
                    self.builder = RuleBuilder(self.editor.append, lambda: self.text.text)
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

    async def _save(self) -> bool:
        async with self.saving:
            name, text, revision = self.text.file, self.text.text, self.revision
            try:
                kept = await asyncio.to_thread(drafts.revise, self.store, name, text, self.version or 0)
                if not kept:
                    kept = await asyncio.to_thread(drafts.create, self.store, name, text)
                if kept.name != name:
                    self._notice(f"{name} was changed in another window, so your text is now {kept.name}.")
                    self._call_it(kept.name)
                self.version = kept.version
                await asyncio.to_thread(drafts.adopt, self.selection, self.text)
                await self.selection.keep()
            except hulldown.RulesError as fault:
                self._notice(f"Only this browser has your text: {fault.problems[0].message}.", "error")
                return False
            self.editor.stored(revision, kept.name)
            return True

    def _call_it(self, name: str) -> None:
        self.text = hulldown.Text(name, self.text.text)
        self.files.set_options(sorted({*self.files.options, name}), value=name)
        ui.navigate.history.replace(_address(name))
        self.check()

    async def _stray(self, event: events.GenericEventArguments) -> None:
        kept = await asyncio.to_thread(drafts.create, self.store, self.text.file, event.args)
        self.editor.stored(0, self.text.file)
        self.files.set_options(sorted({*self.files.options, kept.name}))
        self._notice(f"{self.text.file} has changed since you last typed here. What you typed is kept as {kept.name}.")

    # Files

    async def start(self, name: str, text: str) -> None:
        """Make a draft, and go to it."""
        kept = await asyncio.to_thread(drafts.create, self.store, name, text)
        await asyncio.to_thread(drafts.adopt, self.selection, hulldown.Text(kept.name, text))
        await self.selection.keep()
        ui.navigate.to(_address(kept.name))

    async def _copy_starter(self, starter: str) -> None:
        file = await asyncio.to_thread(drafts.copy_starter, self.selection, starter)
        await self.selection.keep()
        ui.navigate.to(_address(file))

    def _turn_to(self, file: str) -> None:
        if file != self.text.file:
            ui.navigate.to(_address(file))

    async def _uploaded(self, event: events.UploadEventArguments) -> None:
        name, raw, text = event.file.name, await event.file.read(), None
        event.sender.run_method("reset")
        fault = f"{name} is not a rule file, a scenario or a table, which end in .rules, .yaml, .csv and .xlsx."
        if len(raw) <= _MOST_BYTES and name.lower().endswith((".rules", ".yaml", ".yml", ".txt", *TABLES)):
            try:
                text = await in_worker(self.service, decode, raw, name)
            except hulldown.RulesError as refusal:
                if kind_of(name.lower()) == TABLE:
                    fault = f"{name}: {refusal.problems[0].message}; {refusal.problems[0].hint}."
        if text is None:
            self._notice(fault, "error")
        elif len(text.encode()) > _MOST_BYTES:
            self._notice(f"A file may hold at most {_MOST_BYTES:,} bytes.", "error")
        else:
            await self.start(name, text)

    async def _download(self) -> None:
        await self.editor.flush()
        name = self.text.file + (".txt" if is_workbook(self.text.file) else "")  # only its text was kept
        ui.download.content(self.text.text.encode(), name, "text/plain")

    async def _go(self, path: str) -> None:
        await self.editor.flush()
        if await self._save():
            ui.navigate.to(path)

    async def _ask_name(self) -> None:
        with ui.dialog() as dialog, panel("Rename the file"):
            name = ui.input("Name", value=self.text.file.rpartition(".")[0]).props(f"{FIELD} autofocus")
            name.on("keydown.enter", lambda: dialog.submit(name.value))
            ui.button("Rename it", on_click=lambda: dialog.submit(name.value))
        old = self.text.file
        if (stem := await dialog) and (wanted := f"{stem}.{old.rpartition('.')[2]}") != old:
            async with self.saving:
                kept = await asyncio.to_thread(drafts.create, self.store, wanted, self.text.text)
                if kept.name != old:
                    await asyncio.to_thread(self.store.delete_draft, kind_of(old), old)
                self.selection.packs = [kept.name if pack == old else pack for pack in self.selection.packs]
                await self.selection.keep()
            await self.start(kept.name, kept.text)

    async def _ask_to_delete(self) -> None:
        with ui.dialog() as dialog, panel("Delete the file"):
            ui.label(f"{self.text.file} will be gone for everyone who uses this server. Matches keep their own copy.")
            with ui.element().classes("hd-row"):
                ui.button("Delete it", color="negative", on_click=lambda: dialog.submit(True))
                ui.button("Keep it", on_click=dialog.close).props("outline")
        if await dialog:
            await asyncio.to_thread(self.store.delete_draft, kind_of(self.text.file), self.text.file)
            ui.navigate.to("/write")

    # Findings

    async def _check(self) -> None:
        text, revision = self.text, self.revision
        try:
            setup = await asyncio.to_thread(drafts.setup_for, self.selection, text)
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
        if any(problem.severity == "error" for problem in problems) or kind_of(text.file) != RULES:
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
            results, index = await in_worker(self.service, tasks.examples, setup, self.text.file)
            if revision == self.revision:
                self._offer(index)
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
        game = await asyncio.to_thread(drafts.game_of, self.store, self.text)
        game = game if game and not self.locked else self.selection.game
        with suppress(hulldown.RulesError):  # the check says what is wrong
            setup = await asyncio.to_thread(self.selection.game_alone, game)
            index = await in_worker(self.service, tasks.names, setup)
            if not self.names.index:
                self._offer(index)

    def _offer(self, index: list[hulldown.Entry]) -> None:
        self.names.offer(index)
        self.builder.offer(index)
