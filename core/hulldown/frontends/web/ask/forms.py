"""The fields of each question."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from nicegui import ui

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.questions import Question, Subjects
from hulldown.frontends.service.wire import Json
from hulldown.frontends.web.shared.frame import FIELD

_Field = TypeVar("_Field", ui.select, ui.input)
_SECONDS = {0: "Until it is sure", 10: "10 seconds", 60: "A minute", 300: "5 minutes"}
_VARIED = {"option": "An option", "stat": "A stat", "count": "The number of units"}


class Form:
    """`said` is what was entered, by label. It outlives the fields, which are drawn again when the rules change."""

    def __init__(self, question: Question, said: dict[str, Any], bots: Sequence[str]) -> None:
        self.question, self.said, self._bots = question, said, bots
        self.lack = ""  # why these rules cannot be asked this
        self.arguments: Callable[[], Json] = dict

    def draw(self, subjects: Subjects) -> None:
        draw = {"matchups": self._matchups, "fair": self._fair, "price": self._price}[self.question]
        self.lack = draw(subjects)

    def _choice(self, label: str, titles: dict[Any, str]) -> ui.select:
        if self.said.get(label) not in titles:
            self.said[label] = next(iter(titles))
        return self._kept(label, ui.select(titles, label=label, value=self.said[label]))

    def _one_of(self, label: str, names: Sequence[str]) -> ui.select:
        return self._choice(label, {name: headed(name) for name in names})

    def _some_of(self, label: str, names: Sequence[str], otherwise: str) -> ui.select:
        self.said[label] = [name for name in self.said.get(label, ()) if name in names]
        select = ui.select({name: headed(name) for name in names}, label=label, value=self.said[label], multiple=True)
        return self._kept(label, select.props(f'hint="Or else {otherwise}"'))

    def _words(self, label: str, hint: str) -> ui.input:
        field = ui.input(label, value=self.said.setdefault(label, "")).props("maxlength=100")
        field.props["hint"] = hint
        return self._kept(label, field)

    def _kept(self, label: str, field: _Field) -> _Field:
        return field.props(FIELD).on_value_change(lambda event: self.said.update({label: event.value}))

    def _matchups(self, subjects: Subjects) -> str:
        if not subjects.types:
            return "This game has no types of unit to hold against each other."
        attackers = self._some_of("Attackers", subjects.types, "all")
        targets = self._some_of("Targets", subjects.types, "all")
        some = "12, or 6..48/6 for every 6" if subjects.measured_in == "inches" else "2, or 1..4 for each"
        far = self._words(f"Distance in {subjects.measured_in}", f"As in {some}") if subjects.measured_in else None
        facing = self._one_of("Target is hit in the", ("front", "side", "rear"))
        terrain = self._some_of("Target stands in", subjects.terrains, "the open") if subjects.terrains else None
        self.arguments = lambda: {
            "attackers": attackers.value,
            "targets": targets.value,
            "distance": (far and far.value.strip()) or None,
            "facing": facing.value,
            "terrain": terrain.value if terrain else [],
        }
        return ""

    def _fair(self, subjects: Subjects) -> str:
        parts = {
            "option": {"Option": subjects.options},
            "stat": {"Of the type": subjects.profiles, "Stat": subjects.stats},
            "count": {"Side": subjects.sides, "Type": subjects.types},
        }
        if not (parts := {kind: fields for kind, fields in parts.items() if all(fields.values())}):
            return "This game has no option, stat or unit to vary."
        varied = self._choice("Vary", {kind: _VARIED[kind] for kind in parts})
        fields = {kind: [self._one_of(*each) for each in parts[kind].items()] for kind in parts}
        for kind, own in fields.items():
            for field in own:
                field.bind_visibility_from(varied, "value", value=kind)
        low, high = (self._words(label, "Or leave it open") for label in ("From", "To"))
        played = self._played()
        self.arguments = lambda: {
            "vary": ".".join(field.value for field in fields[varied.value]),
            "low": low.value.strip() or None,
            "high": high.value.strip() or None,
            **played(),
        }
        return ""

    def _price(self, subjects: Subjects) -> str:
        if len(subjects.types) < 2:
            return "A price needs two types of unit, and this game has fewer."
        types = self._some_of("Types to price", subjects.types, "all")
        against = self._choice("Against", {"": "The commonest type"} | {it: headed(it) for it in subjects.types})
        most = self._choice("Forces of up to", {0: "The scenario's size"} | {n: f"{n} units" for n in (4, 8, 12, 24)})
        played = self._played()
        self.arguments = lambda: {
            "types": types.value,
            "against": against.value or None,
            "most": most.value or None,
            **played(),
        }
        return ""

    def _played(self) -> Callable[[], Json]:
        bot = self._one_of("Played by", sorted(self._bots, key=lambda name: name != "learner"))
        seconds = self._choice("For at most", _SECONDS)
        return lambda: {"bots": [bot.value], "seconds": seconds.value or None}
