"""The buttons and fields for a decision, drawn from the types of its arguments, and what pressing one does."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import hulldown
from hulldown.frontends.screen.orders import Judge, Order, PartChoice, Reaction
from hulldown.frontends.screen.panels import called, card_face, headed, words
from hulldown.publish.markup import block, safe, said, tag

_MOST_BUTTONS = 30
_COMPASS = {"N": 0, "NE": 45, "E": 90, "SE": 135, "S": 180, "SW": 225, "W": 270, "NW": 315}
_TYPED = {"place": "x,y in inches", "direction": "degrees from north", "length": "inches"}


def button(label: str, press: str, classes: str = "", more: str = "", **attributes: object) -> str:
    """controls.js tells of its `press`, and of its `data_word` or `data_draft`. `more` is markup."""
    classes = f"pl-button {classes}".strip()
    return tag("button", safe(label) + more, type="button", class_=classes, data_press=press, **attributes)


def question(order: Order) -> str:
    """Sent back with each press, since a second click may arrive when something else is being asked."""
    return " / ".join(map(str, order.drafts))


def pressed(order: Order, sent: Mapping[str, object], judge: Judge) -> Reaction:
    """What comes of a press that controls.js has told of."""
    word = str(sent.get("word") or "")[:200]
    if sent.get("question") != question(order):
        return Reaction(order)
    match sent.get("press"):
        case "cancel":
            return Reaction(order.blank or order)
        case "action" if drafts := [draft for draft in order.drafts if str(draft) == word]:
            return order.pressed(order.foregone(drafts[0]))
        case "word" if word := "".join(word.split()):
            return order.answered(word, judge)
        case "gathered":
            return order.answered("", judge)
        case "chance" if order.focus:
            return order.answered(random.choice(order.focus.options), judge)
    return Reaction(order)


@dataclass(frozen=True)
class Controls:
    order: Order
    choices: Sequence[hulldown.Choice]
    badge: Mapping[str, str]
    with_board: bool = True

    def html(self) -> str:
        return tag("div", self._parts(), class_="pl-asked", data_question=question(self.order))

    def _parts(self) -> str:
        order, focus = self.order, self.order.focus
        if focus and focus.action.name == "roll" and len(order.drafts) == 1 and focus.wants == "number":
            return self._dice(focus)
        asked = self._ask(focus) if focus else said("hd-muted", self._hint() if self.with_board else "")
        actions = "".join(self._action(draft) for draft in order.drafts if draft is not focus)
        cancel = button("Cancel", "cancel", "pl-flat pl-cancel") if order.blank else ""
        return asked + block("pl-actions", actions + cancel)

    def _action(self, listed: PartChoice) -> str:
        draft = self.order.foregone(listed)
        action, whole = draft.action, draft.words and not draft.wants
        # In brackets, or a unit called x3 would read as "three times".
        last = [f"({word})" if word in self.order.units else word for word in draft.words[-1:]]
        label = headed(" ".join((action.name, *last)) if whole else action.name)
        prose = "" if self.with_board else said("pl-prose", action.prose)
        label, classes = (f"{label}…", "pl-outline") if draft.wants else (label, "")
        return button(label, "action", classes, prose, data_action=action.name, data_draft=listed, title=action.prose)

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

    def _ask(self, draft: PartChoice) -> str:
        slots, at, kind = draft.action.slots, len(draft.words), draft.wants
        settled = [*draft.words]
        # Later words that are settled already say what the question is about.
        for later in range(at + 1, len(slots)):
            if slots[later][1] in ("side", "type", "word") and len({row[later] for row in draft.rows}) == 1:
                settled.append(draft.rows[0][later])
        parts = said("pl-question", headed(draft.action.name) + (f": {words(settled)}" if settled else ""))
        parts += said("hd-muted", draft.action.prose)
        clicked = self.with_board and (kind in ("place", "edge") or (kind == "direction" and self.order.origin))
        if clicked or len(slots) > 1:
            parts += said("pl-label", headed(slots[at][0]) + (": click on the board" if clicked else ""))
        if not (self.with_board and kind in ("place", "edge")):
            parts += self._options(draft)
        if kind == "length" or (self.order.measured and kind in _TYPED):
            label = f"Or type {_TYPED[kind]}"
            parts += tag("input", class_="pl-input", placeholder=label, aria_label=label, data_press="word")
        if kind == "group":
            label = f"{headed(draft.action.name)} ({len(draft.gathered)})" if at + 1 == len(slots) else "Next"
            parts += button(label, "gathered", data_action="gathered", disabled=None if draft.gathered else "")
        return parts

    def _options(self, draft: PartChoice) -> str:
        options = sorted(draft.options, key=int) if draft.wants == "number" else draft.options
        if len(options) > _MOST_BUTTONS and draft.wants not in ("unit", "group", "card"):
            return _menu({word: words(word) for word in options})
        cards = {card["id"]: card for card in self.order.view["cards"]} if draft.wants in ("card", "group") else {}
        buttons = ""
        for word in options:
            face = card_face(cards[word]) if word in cards else self._face(draft.wants, word)
            state = str(word in draft.gathered).lower() if draft.wants == "group" else None
            buttons += _option(word, face, "pl-option pl-card" if word in cards else "pl-option", state)
        return block(f"pl-options pl-of-{draft.wants}", buttons)

    def _face(self, kind: str, word: str) -> str:
        if kind in ("unit", "group") and (unit := self.order.units.get(word)):
            return self.badge.get(unit["side"], "") + said("", called(unit), "span")
        if kind == "direction":
            degrees = int(word) if word.isdigit() else _COMPASS.get(word.upper(), 0)
            arrow = tag("i", "↑", class_="pl-arrow", style=f"rotate: {degrees}deg")
            return arrow + said("", f"{word}°" if word.isdigit() else word, "span")
        badge = self.badge.get(word, "") if kind == "side" else ""
        return badge + said("", headed(word), "span")

    def _dice(self, draft: PartChoice) -> str:
        """A draw is a die too, and its faces are what may be drawn."""
        faces: dict[str, str] = {}
        for choice in self.choices:
            faces.setdefault(choice.prose or str(choice.arguments[0]), str(choice.arguments[0]))
        drawn = any(choice.prose for choice in self.choices)
        parts = said("pl-question", headed(draft.action.slots[0][0]))
        parts += said("hd-muted", "What was drawn?" if drawn else f"Roll a d{len(faces)}. What does it show?")
        if len(faces) > _MOST_BUTTONS:
            parts += _menu({word: headed(label) for label, word in faces.items()})
        else:
            shown = {word: self.badge.get(label, "") + said("", headed(label), "span") for label, word in faces.items()}
            buttons = "".join(_option(word, face) for word, face in shown.items())
            parts += block("pl-options" if drawn else "pl-options pl-of-dice", buttons)
        return parts + block("pl-actions", button("Draw for me" if drawn else "Roll for me", "chance", "pl-outline"))


def _option(word: str, face: str, classes: str = "pl-option", state: str | None = None) -> str:
    return tag("button", face, type="button", class_=classes, data_press="word", data_word=word, aria_pressed=state)


def _menu(labels: Mapping[str, str]) -> str:
    entries = "".join(tag("option", safe(label), value=word) for word, label in {"": "Pick one", **labels}.items())
    return tag("select", entries, class_="pl-input", aria_label="Pick one", data_press="word")
