"""Beside the editor: the cookbook's recipes, the starter games, and the names that a rule can attach to."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial

from nicegui import ui

import hulldown
from hulldown.frontends.service.shelves.references import game_named_in
from hulldown.frontends.web.shared.controls import once
from hulldown.frontends.web.shared.frame import FIELD, line_link
from hulldown.frontends.web.shared.titles import title_of

_MOST_NAMES = 40
_KINDS = ("value", "roll", "stat", "action", "step", "condition", "choice", "rule", "victory", "unit")


def rank(entry: hulldown.Entry) -> tuple[int, int]:
    """What lies between two units is what house rules most often change."""
    between = sum("unit" in kind for kind in entry.sees.values()) > 1
    return not between, _KINDS.index(entry.kind) if entry.kind in _KINDS else len(_KINDS)


@cache
def _recipes() -> list[tuple[str, str, hulldown.Text]]:
    opening = re.compile(r'"([^"\n]*)".*\n(?: +"([^"\n]*)")?')
    found = ((opening.search(recipe.text), recipe) for recipe in hulldown.recipes())
    return [(words[1], words[2] or "", recipe) for words, recipe in found if words]


def _entry(kind: str, chosen: Callable[[], object]) -> ui.element:
    return ui.element("button").classes("hd-entry").props(f"data-control={kind}").on("click", once(chosen))


def recipe_list(game: str, start: Callable[[hulldown.Text], object]) -> None:
    ui.label("Each opens as a new file, with an example that shows it working.").classes("hd-muted")
    for title, prose, recipe in sorted(_recipes(), key=lambda row: (game_named_in(row[2].text) != game, row[0])):
        with _entry("recipe", partial(start, recipe)):
            ui.label(title).classes("hd-message")
            other = game_named_in(recipe.text) or game
            ui.label(prose if other == game else f"{prose} Written for {title_of(other)}.").classes("hd-muted")


def starter_list(start: Callable[[str], object]) -> None:
    ui.label("Each is a small whole game, copied for you to make your own.").classes("hd-muted")
    for name, (rules, *_) in hulldown.starters().items():
        title, prose = re.findall(r'"(.*)"', rules.text)[:2]
        with _entry("starter", partial(start, name)):
            ui.label(f"{title} ({name})").classes("hd-message")
            ui.label(prose).classes("hd-muted")


class NameList:
    def __init__(self, insert: Callable[[str], object]) -> None:
        self.index: list[hulldown.Entry] = []
        self._insert = insert
        self._search = ui.input("Search the names", on_change=self._draw).props(f"{FIELD} clearable debounce=150")
        self._list = ui.element()

    def offer(self, index: list[hulldown.Entry]) -> None:
        if index != self.index:
            self.index = index
            self._draw()

    def _draw(self) -> None:
        words = (self._search.value or "").lower().split()
        found = [e for e in self.index if all(word in f"{e.kind} {e.name} {e.prose}".lower() for word in words)]
        found.sort(key=lambda entry: (not all(word in entry.name.lower() for word in words), rank(entry)))
        with self._list.clear():
            for entry in found[:_MOST_NAMES]:
                name = f'"{entry.name}"' if entry.kind in ("rule", "victory") else entry.name
                with ui.element().classes("hd-entry"):
                    with ui.element().classes("hd-row"):
                        ui.label(entry.kind).classes("hd-kind")
                        with ui.element("button").props('title="Write it at the cursor" data-control=name') as button:
                            ui.label(name).classes("hd-code hd-message")
                        button.on("click", partial(self._insert, name))
                        ui.space()
                        if entry.file:
                            line_link(entry.file, entry.line)
                    sees = f" A rule on it can use {', '.join(entry.sees)}." if entry.sees else ""
                    ui.label(entry.prose + sees).classes("hd-muted")
            if not found or len(found) > _MOST_NAMES:
                more = f"And {len(found) - _MOST_NAMES} more: search to find them." if found else "No name fits."
                ui.label(more).classes("hd-muted q-pt-sm")
