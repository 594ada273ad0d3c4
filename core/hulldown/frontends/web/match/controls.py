"""The buttons and fields for a decision, drawn from the types of its arguments."""

from __future__ import annotations

import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from nicegui import ui

import hulldown
from hulldown.frontends.web.match.orders import Judge, Order, PartChoice, Reaction
from hulldown.frontends.web.match.panels import called, card_face, headed, words
from hulldown.frontends.web.shared.picker import FIELD
from hulldown.publish.markup import said, tag

_MOST_BUTTONS = 30
_COMPASS = {"N": 0, "NE": 45, "E": 90, "SE": 135, "S": 180, "SW": 225, "W": 270, "NW": 315}
_TYPED = {"place": "x,y in inches", "direction": "degrees from north", "length": "inches"}


@dataclass
class Controls:
    """`take` is given a function of the judge, to run in a thread. `point` hears of the word under the pointer."""

    order: Order
    choices: Sequence[hulldown.Choice]
    badge: Mapping[str, str]
    take: Callable[[Callable[[Judge], Reaction]], Awaitable[None]]
    point: Callable[[str], object]
    with_board: bool
    cards: dict[str, ui.html] = field(default_factory=dict)  # the buttons, once they are drawn

    def draw(self) -> None:
        order, focus = self.order, self.order.focus
        if focus and focus.action.name == "roll" and len(order.drafts) == 1 and focus.wants == "number":
            return self._dice(focus)
        if focus:
            self._ask(focus)
        elif self.with_board and (hint := self._hint()):
            ui.label(hint).classes("hd-muted")
        with ui.element().classes("pl-actions"):
            for draft in order.drafts:
                if draft is not focus:
                    self._action(order.foregone(draft))
            if blank := order.blank:
                self._button("Cancel", lambda _: Reaction(blank)).props("flat").classes("pl-cancel")

    def _button(self, label: str, step: Callable[[Judge], Reaction]) -> ui.button:
        return ui.button(label, on_click=partial(self.take, step)).props("unelevated")

    def _action(self, draft: PartChoice) -> None:
        whole = draft.words and not draft.wants
        # In brackets, or a unit called x3 would read as "three times".
        last = [f"({word})" if word in self.order.units else word for word in draft.words[-1:]]
        label = headed(" ".join((draft.action.name, *last)) if whole else draft.action.name)
        with self._button(f"{label}…" if draft.wants else label, lambda _: self.order.pressed(draft)) as button:
            if draft.action.prose and not self.with_board:
                ui.label(draft.action.prose).classes("pl-prose")
        button.props.update({"data-action": draft.action.name}, title=draft.action.prose, outline=bool(draft.wants))

    def _hint(self) -> str:
        order = self.order
        units = order.open_to("unit", "group")
        things = {
            "a lit unit": any(not order.hostile(unit) for unit in units),
            "anywhere on the table" if order.measured else "a lit place": order.open_to("place", "edge"),
            "a target": any(map(order.hostile, units)),
            "lit terrain": order.open_to("feature"),
        }
        wanted = [name for name, offered in things.items() if offered]
        return f"Click {' or '.join(wanted)}, or pick an action." if wanted else ""

    def _ask(self, draft: PartChoice) -> None:
        slots, at, kind = draft.action.slots, len(draft.words), draft.wants
        settled = [*draft.words]
        # Later words that are settled already say what the question is about.
        for later in range(at + 1, len(slots)):
            if slots[later][1] in ("side", "type", "word") and len({row[later] for row in draft.rows}) == 1:
                settled.append(draft.rows[0][later])
        ui.label(headed(draft.action.name) + (f": {words(settled)}" if settled else "")).classes("pl-question")
        if draft.action.prose:
            ui.label(draft.action.prose).classes("hd-muted")
        clicked = self.with_board and (kind in ("place", "edge") or (kind == "direction" and self.order.origin))
        if clicked or len(slots) > 1:
            ui.label(headed(slots[at][0]) + (": click on the board" if clicked else "")).classes("pl-label")
        if not (self.with_board and kind in ("place", "edge")):
            self._options(draft)
        if kind == "length" or (self.order.measured and kind in _TYPED):
            self._field(f"Or type {_TYPED[kind]}")
        if kind == "group":
            last = at + 1 == len(slots)
            label = f"{headed(draft.action.name)} ({len(draft.gathered)})" if last else "Next"
            done = self._button(label, partial(self.order.answered, "")).props("data-action=gathered")
            done.set_enabled(bool(draft.gathered))

    def _options(self, draft: PartChoice) -> None:
        options = sorted(draft.options, key=int) if draft.wants == "number" else draft.options
        if len(options) > _MOST_BUTTONS and draft.wants not in ("unit", "group", "card"):
            return self._menu({word: words(word) for word in options})
        cards = {card["id"]: card for card in self.order.view["cards"]}
        with ui.element().classes(f"pl-options pl-of-{draft.wants}"):
            for word in options:
                card = cards.get(word) if draft.wants in ("card", "group") else None
                button = self._option(word, card_face(card) if card else self._face(draft.wants, word))
                if card:
                    self.cards[word] = button.classes("pl-card")
                if draft.wants == "group":
                    button.props["aria-pressed"] = str(word in draft.gathered).lower()

    def _face(self, kind: str, word: str) -> str:
        if kind in ("unit", "group") and (unit := self.order.units.get(word)):
            return self.badge.get(unit["side"], "") + said("", called(unit), "span")
        if kind == "direction":
            degrees = int(word) if word.isdigit() else _COMPASS.get(word.upper(), 0)
            arrow = tag("i", "↑", class_="pl-arrow", style=f"rotate: {degrees}deg")
            return arrow + said("", f"{word}°" if word.isdigit() else word, "span")
        badge = self.badge.get(word, "") if kind == "side" else ""
        return badge + said("", headed(word), "span")

    def _option(self, word: str, face: str) -> ui.html:
        button = ui.html(face, sanitize=False, tag="button").classes("pl-option")
        button.props["data-word"] = word
        button.on("click", partial(self.take, partial(self.order.answered, word)), [])
        # A finger would seem to go on pointing at whatever button comes to lie under it.
        mouse = "(event) => event.pointerType === 'touch' || emit()"
        button.on("pointerenter", partial(self.point, word), js_handler=mouse)
        return button.on("pointerleave", partial(self.point, ""), js_handler=mouse)

    def _menu(self, labels: dict[str, str]) -> None:
        menu = ui.select(labels, label="Pick one", with_input=True).props(FIELD)
        menu.on_value_change(lambda event: event.value and self.take(partial(self.order.answered, event.value)))

    def _field(self, label: str) -> None:
        box = ui.input(label).props(FIELD)

        async def enter() -> None:
            if word := "".join((box.value or "").split()):
                await self.take(partial(self.order.answered, word))

        box.on("keydown.enter", enter)

    def _dice(self, draft: PartChoice) -> None:
        """A draw is a die too, and its faces are what may be drawn."""
        faces: dict[str, str] = {}
        for choice in self.choices:
            faces.setdefault(choice.prose or str(choice.arguments[0]), str(choice.arguments[0]))
        drawn = any(choice.prose for choice in self.choices)
        ui.label(headed(draft.action.slots[0][0])).classes("pl-question")
        ask = "What was drawn?" if drawn else f"Roll a d{len(faces)}. What does it show?"
        ui.label(ask).classes("hd-muted")
        if len(faces) > _MOST_BUTTONS:
            self._menu({word: headed(label) for label, word in faces.items()})
        else:
            with ui.element().classes("pl-options" if drawn else "pl-options pl-of-dice"):
                for label, word in faces.items():
                    self._option(word, self.badge.get(label, "") + said("", headed(label), "span"))

        def by_chance(judge: Judge) -> Reaction:
            return self.order.answered(random.choice(draft.options), judge)

        with ui.element().classes("pl-actions"):
            self._button("Draw for me" if drawn else "Roll for me", by_chance).props("outline icon=casino")
