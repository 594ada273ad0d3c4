"""Beside the editor: the builder, the cookbook's recipes, and the names that a rule can attach to."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import count

from nicegui import ui

import hulldown
from hulldown.frontends.web.shared.frame import FIELD, line_link, spoken
from hulldown.frontends.web.shared.selection import game_named_in

_MOST_NAMES = 40
_KINDS = ("value", "roll", "stat", "action", "step", "condition", "choice", "rule", "victory", "unit")
_AMOUNTS = ("number", "length")
_CHANGES = {
    "add": "add {amount} to {name}",
    "subtract": "subtract {amount} from {name}",
    "set": "set {name} to {amount}",
}
_ALWAYS = "always"


def _rank(entry: hulldown.Entry) -> tuple[int, int]:
    """What lies between two units is what house rules most often change."""
    between = sum("unit" in kind for kind in entry.sees.values()) > 1
    return not between, _KINDS.index(entry.kind) if entry.kind in _KINDS else len(_KINDS)


@cache
def _recipes() -> list[tuple[str, str, hulldown.Text]]:
    opening = re.compile(r'"([^"\n]*)".*\n(?: +"([^"\n]*)")?')
    found = ((opening.search(recipe.text), recipe) for recipe in hulldown.recipes())
    return [(words[1], words[2] or "", recipe) for words, recipe in found if words]


def recipe_list(game: str, start: Callable[[hulldown.Text], object]) -> None:
    ui.label("Each opens as a new file, with an example that shows it working.").classes("hd-muted")
    for title, prose, recipe in sorted(_recipes(), key=lambda row: (game_named_in(row[2].text) != game, row[0])):
        with ui.element("button").classes("hd-entry").on("click", partial(start, recipe)):
            ui.label(title).classes("hd-message")
            other = game_named_in(recipe.text) or game
            ui.label(prose if other == game else f"{prose} Written for {spoken(other)}.").classes("hd-muted")


def starter_list(start: Callable[[str], object]) -> None:
    ui.label("Each is a small whole game, copied for you to make your own.").classes("hd-muted")
    for name, (rules, *_) in hulldown.starters().items():
        title, prose = re.findall(r'"(.*)"', rules.text)[:2]
        with ui.element("button").classes("hd-entry").on("click", partial(start, name)):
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
        found.sort(key=lambda entry: (not all(word in entry.name.lower() for word in words), _rank(entry)))
        with self._list.clear():
            for entry in found[:_MOST_NAMES]:
                name = f'"{entry.name}"' if entry.kind in ("rule", "victory") else entry.name
                with ui.element().classes("hd-entry"):
                    with ui.element().classes("hd-row"):
                        ui.label(entry.kind).classes("hd-kind")
                        with ui.element("button").props('title="Write it at the cursor"') as button:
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


class RuleBuilder:
    """Drop-downs that write a modifier, or a change to a unit's stat."""

    def __init__(self, append: Callable[[str], object], written: Callable[[], str]) -> None:
        self._written = written
        self._figures: dict[str, hulldown.Entry] = {}
        self._types: list[str] = []
        self._mode = ui.toggle({"modifier": "A modifier", "stat": "A unit's stat"}, value="modifier")
        self._mode.props("no-caps unelevated spread").classes("hd-toggle")
        with ui.element().classes("hd-fields") as self._modifier:
            self._title = ui.input("Title", value="My rule").classes("hd-whole")
            self._figure = ui.select([], label="Figure or roll", with_input=True).classes("hd-whole")
            self._about = ui.label().classes("hd-muted hd-whole")
            self._change = ui.select({word: spoken(word) for word in _CHANGES}, label="Change", value="add")
            self._amount = ui.number("Amount", value=1, min=0)
            self._who = ui.select([_ALWAYS], label="When", value=_ALWAYS)
            self._what = ui.select([], label="Is")
        with ui.element().classes("hd-fields") as self._stat_change:
            self._unit = ui.select([], label="Unit").classes("hd-whole")
            self._stat = ui.select([], label="Stat")
            self._value = ui.number("New value", value=1)
        self._preview = ui.label().classes("hd-code hd-preview")
        self._add = ui.button("Add to the file", icon="add", on_click=lambda: append(self._text()))
        fields = [self._title, self._figure, self._change, self._amount, self._who, self._what]
        for field in (*fields, self._unit, self._stat, self._value):
            field.props(FIELD).on_value_change(self._draw)
        self._mode.on_value_change(self._draw)
        self._draw()

    def offer(self, index: list[hulldown.Entry]) -> None:
        amounts = (e for e in index if e.kind in ("value", "roll", "stat") and e.type in _AMOUNTS)
        self._figures = {entry.name: entry for entry in sorted(amounts, key=_rank)}
        units = [entry.name for entry in index if entry.kind == "unit"]
        self._types = units + [entry.name for entry in index if entry.kind == "class"]
        _fill(self._figure, list(self._figures))
        _fill(self._unit, units)
        _fill(self._stat, [name for name, entry in self._figures.items() if entry.kind == "stat"])
        self._draw()

    def _draw(self) -> None:
        figure = self._figures.get(self._figure.value)
        self._modifier.visible = self._mode.value == "modifier"
        self._stat_change.visible = not self._modifier.visible
        self._about.text = figure.prose if figure else ""
        self._about.visible = bool(self._about.text)
        _fill(self._who, [_ALWAYS, *(name for name, kind in (figure.sees if figure else {}).items() if kind == "unit")])
        _fill(self._what, self._types)
        self._what.enabled = self._who.value != _ALWAYS
        self._preview.text = (text := self._text()) or "Fill in each box, and the text appears here."
        self._add.enabled = bool(text)

    def _text(self) -> str:
        if self._mode.value == "stat":
            stat = self._figures.get(self._stat.value)
            if not (stat and self._unit.value and self._value.value is not None):
                return ""
            return f"change unit {self._unit.value}:\n    {stat.name}: {_amount(self._value.value, stat)}"
        if not (figure := self._figures.get(self._figure.value)) or self._amount.value is None:
            return ""
        line = _CHANGES[self._change.value].format(amount=_amount(self._amount.value, figure), name=figure.name)
        if self._who.value != _ALWAYS and self._what.value:
            line += f" when {self._who.value} is {self._what.value}"
        title = " ".join(re.sub('["“”„]', "'", self._title.value or "").split()) or "My rule"
        titles = (f'rule "{title} {number}"' if number > 1 else f'rule "{title}"' for number in count(1))
        return f"{next(new for new in titles if new not in self._written())}:\n    {line}"


def _fill(select: ui.select, names: list[str]) -> None:
    if names != select.options:
        select.set_options(names, value=select.value if select.value in names else next(iter(names), None))


def _amount(number: float, of: hulldown.Entry) -> str:
    return f'{round(number, 2):g}"' if of.type == "length" else str(round(number))
