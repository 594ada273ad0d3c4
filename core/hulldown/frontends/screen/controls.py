"""The buttons and fields for a decision, drawn from the types of its arguments, and what pressing one does."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import hulldown
from hulldown.frontends.screen.orders import Judge, Order, PartChoice, Reaction
from hulldown.frontends.screen.panels import card_face
from hulldown.frontends.screen.vocabulary import Vocabulary, headed
from hulldown.publish.markup import block, safe, said, tag

_MOST_BUTTONS = 30
_MOST_NAMED = 6  # of units that are on the board as well
_COMPASS = {"N": 0, "NE": 45, "E": 90, "SE": 135, "S": 180, "SW": 225, "W": 270, "NW": 315}
_TYPED = {"place": "x,y in inches", "direction": "degrees from north", "length": "inches"}


def button(label: str, press: str, classes: str = "", more: str = "", **attributes: object) -> str:
    """controls.js tells of its `press`, and of its `data_word` or `data_draft`. `more` is markup."""
    classes = f"pl-button {classes}".strip()
    return tag("button", safe(label) + more, type="button", class_=classes, data_press=press, **attributes)


def main_bar(buttons: str) -> str:
    """It stands in the same place whatever is asked."""
    return block("pl-main", buttons)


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
            return Reaction(order.blank or order, back=order.in_hand and not order.blank)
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
    say: Vocabulary
    with_board: bool = True

    def html(self) -> str:
        return tag("div", self._parts(), class_="pl-asked", data_question=question(self.order))

    def _parts(self) -> str:
        order, focus = self.order, self.order.focus
        if focus and focus.action.name == "roll" and len(order.drafts) == 1 and focus.wants == "number":
            return self._dice(focus)
        main = self._main()
        others = [draft for draft in order.drafts if draft is not focus and draft is not main]
        actions = block("pl-actions", "".join(map(self._action, others)))
        bar = button("Cancel", "cancel", "pl-outline pl-cancel") if order.blank or order.in_hand else ""
        if focus and focus.wants == "group" and (focus.gathered or not main):
            bar += self._gathered(focus)
        elif main:
            bar += self._action(main)
        aim = "" if self.with_board or order.blank or not self._among_actions() else self._aim_of_phase()
        asked = self._ask(focus) if focus else said("hd-muted", self._hint() if self.with_board else "")
        return aim + (actions + asked if focus else asked + actions) + main_bar(bar)

    def _among_actions(self) -> bool:
        return any(entry.name == self.order.drafts[0].action.name for entry in self.say.actions)

    def _aim_of_phase(self) -> str:
        return said("hd-muted", self.say.phases.get(self.order.view["phase"], ""))

    def _main(self) -> PartChoice | None:
        """The way to go on or to leave off, such as End turn. A question with only plain answers has none."""
        drafts = self.order.drafts
        whole = [draft for draft in drafts if not draft.wants]
        if self.order.blank:
            return whole[0] if len(whole) == 1 else None
        if declining := [draft for draft in whole if draft.action.name == "decline"]:
            return declining[0]
        among_equals = len(whole) == len(drafts) > 1 and not self._among_actions()
        return whole[0] if whole and not among_equals else None

    def _action(self, listed: PartChoice) -> str:
        draft = self.order.foregone(listed)
        action, label = draft.action, self.say.headed(draft.action.name)
        if draft.words and not draft.wants:
            last = draft.words[-1]
            # In brackets, or a unit called x3 would read as "three times".
            label += f" ({last})" if last in self.order.units else f" {self.say.words(last)}"
        prose = "" if self.with_board else said("pl-prose", action.prose)
        label, classes = (f"{label}…", "pl-outline") if draft.wants else (label, "")
        return button(label, "action", classes, prose, data_action=action.name, data_draft=listed, title=action.prose)

    def _gathered(self, draft: PartChoice) -> str:
        last = len(draft.words) + 1 == len(draft.action.slots)
        label = f"{self.say.headed(draft.action.name)} ({len(draft.gathered)})" if last else "Next"
        return button(label, "gathered", data_action="gathered", disabled=None if draft.gathered else "")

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
        units, say = self.order.units, self.say
        about = ", ".join(say.called(units[word]) if word in units else say.words(word) for word in settled)
        parts = said("pl-question", say.headed(draft.action.name) + (about and f": {headed(about)}"))
        parts += said("hd-muted", draft.action.prose)
        clicked = self.with_board and (kind in ("place", "edge") or (kind == "direction" and self.order.origin))
        if clicked or len(slots) > 1:
            parts += said("pl-label", say.headed(slots[at][0]) + (": click on the board" if clicked else ""))
        if not (self.with_board and kind in ("place", "edge")):
            parts += self._options(draft)
        if kind == "length" or (self.order.measured and kind in _TYPED):
            label = f"Or type {_TYPED[kind]}"
            parts += tag("input", class_="pl-input", placeholder=label, aria_label=label, data_press="word")
        return parts

    def _options(self, draft: PartChoice) -> str:
        options = sorted(draft.options, key=int) if draft.wants == "number" else draft.options
        if len(options) > _MOST_BUTTONS and draft.wants not in ("unit", "group", "card"):
            return _menu({word: self.say.words(word) for word in options})
        if self.with_board and len(options) > _MOST_NAMED and all(word in self.order.units for word in options):
            return block("pl-options", self._by_type(draft))
        cards = {card["id"]: card for card in self.order.view["cards"]} if draft.wants in ("card", "group") else {}
        buttons = ""
        for word in options:
            face = card_face(cards[word], self.say) if word in cards else self._face(draft.wants, word)
            buttons += _option(word, face, "pl-option pl-card" if word in cards else "pl-option", _state(draft, word))
        return block(f"pl-options pl-of-{draft.wants}", buttons)

    def _by_type(self, draft: PartChoice) -> str:
        types = defaultdict[str, str](str)
        for word in draft.options:
            unit = self.order.units[word]
            face = self.say.badge.get(unit["side"], "") + said("", word, "span")
            types[unit["type"] or "hidden unit"] += _option(word, face, state=_state(draft, word))
        return "".join(
            block("pl-options", said("pl-label", self.say.headed(kind)) + row) for kind, row in types.items()
        )

    def _face(self, kind: str, word: str) -> str:
        if kind in ("unit", "group") and (unit := self.order.units.get(word)):
            return self.say.badge.get(unit["side"], "") + said("", self.say.called(unit), "span")
        if kind == "direction":
            degrees = int(word) if word.isdigit() else _COMPASS.get(word.upper(), 0)
            arrow = tag("i", "↑", class_="pl-arrow", style=f"rotate: {degrees}deg")
            return arrow + said("", f"{word}°" if word.isdigit() else word, "span")
        badge = self.say.badge.get(word, "") if kind == "side" else ""
        return badge + said("", self.say.headed(word), "span")

    def _dice(self, draft: PartChoice) -> str:
        """A draw is a die too, and its faces are what may be drawn."""
        faces: dict[str, str] = {}
        for choice in self.choices:
            faces.setdefault(choice.prose or str(choice.arguments[0]), str(choice.arguments[0]))
        drawn = any(choice.prose for choice in self.choices)
        parts = said("pl-question", self.say.headed(draft.action.slots[0][0]))
        if throw := self.order.view.get("throw"):
            dice = [*throw["faces"], *"?" * (throw["dice"] - len(throw["faces"]))]
            count = said("", f"Die {len(throw['faces']) + 1} of {throw['dice']}", "b")
            parts += block("pl-throw", count + "".join(said("pl-die", face, "i") for face in dice))
        parts += said("hd-muted", "What was drawn?" if drawn else f"Roll a d{len(faces)}. What does it show?")
        if len(faces) > _MOST_BUTTONS:
            parts += _menu({word: self.say.headed(label) for label, word in faces.items()})
        else:
            shown = {word: self._face("side", label) for label, word in faces.items()}
            buttons = "".join(_option(word, face) for word, face in shown.items())
            parts += block("pl-options" if drawn else "pl-options pl-of-dice", buttons)
        return parts + main_bar(button("Draw for me" if drawn else "Roll for me", "chance", "pl-outline"))


def _state(draft: PartChoice, word: str) -> str | None:
    return str(word in draft.gathered).lower() if draft.wants == "group" else None


def _option(word: str, face: str, classes: str = "pl-option", state: str | None = None) -> str:
    return tag("button", face, type="button", class_=classes, data_press="word", data_word=word, aria_pressed=state)


def _menu(labels: Mapping[str, str]) -> str:
    entries = "".join(tag("option", safe(label), value=word) for word, label in {"": "Pick one", **labels}.items())
    return tag("select", entries, class_="pl-input", aria_label="Pick one", data_press="word")
