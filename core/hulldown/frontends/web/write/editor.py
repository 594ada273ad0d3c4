"""The text editor: highlighting, completion, meanings under the pointer, and underlined problems."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import resources
from typing import Any

from nicegui import events, ui

import hulldown
from hulldown.frontends.service.faults import bare
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.shared.frame import in_worker
from hulldown.frontends.web.write import tasks

_LIBRARY = ui.codemirror  # naming it makes NiceGUI serve its copy of CodeMirror, which editor.js imports
_YAML = [
    {"match": r"(?<!\S)#.*", "name": "comment"},
    {"match": r'"[^"]*"', "name": "string"},
    {"match": r"\w+(?=:(?:\s|$))", "name": "keyword"},
    {"match": r"\d[\d.]*\b", "name": "constant"},
    {"match": r"\w+", "name": "variable"},
]


@cache
def _patterns() -> Any:
    grammar = resources.files("hulldown.grammars").joinpath("hulldown.tmLanguage.json")
    return json.loads(grammar.read_text(encoding="utf-8"))["patterns"]


class Editor(ui.element, component="editor.js"):
    """It sends `typed`, with the text and its revision, at each pause. Answer that with `stored`.

    It sends `stray` with text that never reached the server, if the file has since been changed elsewhere.
    """

    def __init__(self, service: Service, text: hulldown.Text, line: int, locked: bool) -> None:
        super().__init__()
        self._service, self._is_rules = service, text.file.endswith(".rules")
        patterns = _patterns() if self._is_rules else _YAML
        self._props.update(file=text.file, text=text.text, line=line, locked=locked, patterns=patterns)
        self.on("ask", self._answer)

    async def _answer(self, event: events.GenericEventArguments) -> None:
        asked, topics = event.args, []
        if self._is_rules:
            text, spot = hulldown.Text(self._props["file"], asked["text"]), (asked["line"], asked["column"])
            with suppress(hulldown.RulesError):  # the server is busy, and advice can be done without
                topics = await in_worker(self._service, tasks.advice, text, asked["question"], *spot)
        self.run_method("answer", asked["number"], topics)

    def stored(self, revision: int, file: str) -> None:
        """`file` is its name from now on."""
        self.run_method("stored", revision, self._props["file"])
        if file != self._props["file"]:
            self._props["file"] = file
            self.update()

    async def flush(self) -> None:
        """Returns once all that has been typed has been sent."""
        with suppress(TimeoutError):
            await self.run_method("flush", timeout=10)

    async def follow(self, revision: int, text: str) -> bool:
        """Show another text, unless the one here has moved on from that revision."""
        with suppress(TimeoutError):
            return bool(await self.run_method("follow", revision, text, timeout=10))
        return False

    def underline(self, revision: int, problems: Iterable[hulldown.Problem]) -> None:
        """They are dropped if the text has moved on from that revision."""
        self.run_method("mark", revision, [bare(problem.to_json()) for problem in problems])

    def reveal(self, line: int) -> None:
        self.run_method("reveal", line)

    def insert(self, text: str) -> None:
        self.run_method("insert", text)

    async def swap(self, old: str, new: str) -> bool:
        """Put a declaration in place of another, unless that is no longer there; or with no `old`, at the end."""
        with suppress(TimeoutError):
            return bool(await self.run_method("swap", old, new, timeout=10))
        return False
