"""The Builder: a form that writes a rule."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count

from nicegui import ui

import hulldown
from hulldown.frontends.web.shared.controls import FIELD, Button
from hulldown.frontends.web.shared.selection import spoken
from hulldown.frontends.web.write.aids import rank

_AMOUNTS = ("number", "length")
_CHANGES = {
    "add": "add {amount} to {name}",
    "subtract": "subtract {amount} from {name}",
    "set": "set {name} to {amount}",
}
_ALWAYS = "always"


_UNFILLED = "Fill in each box, and the text appears here. An amount is never below 0, and only a length has fractions."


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
            self._amount = ui.number("Amount", value=1)
            self._who = ui.select([_ALWAYS], label="When", value=_ALWAYS)
            self._what = ui.select([], label="Is")
        with ui.element().classes("hd-fields") as self._stat_change:
            self._unit = ui.select([], label="Unit").classes("hd-whole")
            self._stat = ui.select([], label="Stat")
            self._value = ui.number("New value", value=1)
        self._preview = ui.label().classes("hd-code hd-preview")
        self._add = Button("Add to the file", icon="add", on_click=lambda: append(self._text()))
        fields = [self._title, self._figure, self._change, self._amount, self._who, self._what]
        for field in (*fields, self._unit, self._stat, self._value):
            field.props(FIELD).on_value_change(self._draw)
        self._mode.on_value_change(self._draw)
        self._draw()

    def offer(self, index: list[hulldown.Entry]) -> None:
        amounts = (e for e in index if e.kind in ("value", "roll", "stat") and e.type in _AMOUNTS)
        self._figures = {entry.name: entry for entry in sorted(amounts, key=rank)}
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
        self._preview.text = (text := self._text()) or _UNFILLED
        self._add.enabled = bool(text)

    def _text(self) -> str:
        if self._mode.value == "stat":
            stat = self._figures.get(self._stat.value)
            if not (stat and self._unit.value and _fits(self._value.value, stat)):
                return ""
            return f"change unit {self._unit.value}:\n    {stat.name}: {_amount(self._value.value, stat)}"
        if not (figure := self._figures.get(self._figure.value)) or not _fits(self._amount.value, figure):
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


def _fits(number: float | None, of: hulldown.Entry) -> bool:
    return number is not None and number >= 0 and (of.type == "length" or number == round(number))


def _amount(number: float, of: hulldown.Entry) -> str:
    return f'{round(number, 2):g}"' if of.type == "length" else str(round(number))
