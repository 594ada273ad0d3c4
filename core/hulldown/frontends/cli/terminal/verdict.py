"""A comparison's answer on one screen, which sharpens in place while the games go on."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import hulldown
from hulldown.frontends.cli import common

_WIDEST = 100  # columns; longer lines are hard to read

_Line = tuple[str, str]  # its text and its style


@dataclass(frozen=True)
class Watcher:
    """What to tell of a comparison as it goes."""

    learning: Callable[[int, int], None]
    playing: Callable[[int, int], None]
    answer: Callable[[hulldown.Comparison], None] | None = None


def print_answer(comparison: hulldown.Comparison, everything: bool) -> None:
    for text, style in _lines(comparison, everything):
        common.say(text, style)
    if comparison.command:
        common.say(f"To repeat it: {common.one_line(comparison.command)}", "dim")


@contextmanager
def watching(in_place: bool) -> Iterator[Watcher]:
    """With no terminal to draw on, only progress is shown, on standard error."""
    if not in_place:
        with progress_in_turn() as watcher:
            yield watcher
        return
    from rich.live import Live
    from rich.text import Text

    answer: list[_Line] = []
    status = "Setting up"

    def screen() -> Text:
        room = shutil.get_terminal_size().lines - 3
        lines = [*answer[:room], ("", ""), (status, "cyan")] if answer else [(status, "cyan")]
        return Text("\n").join(Text(text, style) for text, style in lines)

    def learning(done: int, total: int) -> None:
        nonlocal status
        status = f"The bots are learning the rules: round {done} of {total}"

    def playing(done: int, total: int) -> None:
        nonlocal status
        status = f"{done:,} of about {total:,} games. Ctrl-C stops, and keeps the answer so far."

    def show(comparison: hulldown.Comparison) -> None:
        answer[:] = list(_lines(comparison, False))

    with Live(console=common.console(), transient=True, redirect_stderr=False, get_renderable=screen):
        yield Watcher(learning, playing, show)


@contextmanager
def progress_in_turn() -> Iterator[Watcher]:
    """Shows how far the learning has got, if there is any, and then the games."""
    with ExitStack() as stack:
        shown: dict[str, Callable[[int, int], None]] = {}

        def stage(description: str) -> Callable[[int, int], None]:
            def update(done: int, total: int) -> None:
                if description not in shown:
                    stack.close()
                    shown.clear()
                    shown[description] = stack.enter_context(common.progress(description, total))
                shown[description](done, total)

            return update

        yield Watcher(stage("Rounds of learning"), stage("Games played"))


def _lines(comparison: hulldown.Comparison, everything: bool) -> Iterator[_Line]:
    width = min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST)

    def wrapped(text: str, style: str = "", lead: str = "") -> Iterator[_Line]:
        indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
        wrapper = textwrap.TextWrapper(width, break_on_hyphens=False, **indents)  # type: ignore[arg-type]
        return ((line, style) for line in wrapper.wrap(common.one_line(text)))

    sentences = comparison.summary
    if everything:
        sentences += [finding.text for finding in comparison.findings if finding.text not in sentences]
    yield from wrapped(comparison.title, "bold")
    yield "", ""
    for sentence in sentences:
        yield from wrapped(sentence, lead="- ")
    yield "", ""
    for warning in comparison.warnings:
        yield from wrapped(f"Warning: {warning}", "yellow")
    yield from wrapped(comparison.setting, "dim")
