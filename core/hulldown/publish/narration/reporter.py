"""How the battle report calls things."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from hulldown.documents.english import capital, possessive
from hulldown.language.compass import SPELT_OUT
from hulldown.language.types import CARD, DIRECTION, LENGTH, PLACE, SIDE, UNIT
from hulldown.play.choices import Argument
from hulldown.play.events.happenings import Happening, Shown, Thing
from hulldown.play.events.narrator import Narrator
from hulldown.publish.narration.roll_call import roll_call

_WAYS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_POINTS = {SPELT_OUT[way].upper(): way for way in _WAYS}


class Reporter(Narrator):
    """Calls a unit by its type, a card by what is printed on it, and all else by its label or in plain words."""

    def __init__(self, view: Mapping[str, Any], labels: Mapping[str, str]) -> None:
        self.types = self._seen = {name: unit["type"] for name, unit in roll_call(view).items()}
        self._labels = labels
        self._features = {feature["id"]: next(iter(feature["terrain"]), "") for feature in view.get("features", ())}
        seen = [card for card in view.get("cards", ()) if card["id"]]
        self._faces = {card["id"]: card["type"] for card in seen}
        self._numbered = any(isinstance(face, int) for card in seen for face in card["faces"].values())
        self._alone: dict[str, bool] = {}  # of their types in this paragraph, and whether each has been named yet

    def glimpse(self, happenings: Iterable[Happening]) -> None:
        """A unit that these reveal goes by its type while they are told, even if it has since been hidden again."""
        shown = (it for it in happenings if isinstance(it, Shown) and not it.name)
        self.types = self._seen | {it.holder.text: it.value.text for it in shown if it.holder and it.value}

    def begin_paragraph(self, names: Iterable[str]) -> None:
        """Once named, a unit is just "the Tiger", unless the paragraph has another."""
        units = {name for name in names if self.types.get(name)}
        counts = Counter(self.types[unit] for unit in units)
        self._alone = {unit: False for unit in units if counts[self.types[unit]] == 1}

    def name(self, written: str) -> str:
        return self._labels.get(written) or written.replace("_", " ")

    def headed(self, written: str) -> str:
        return capital(self.name(written))

    def thing(self, thing: Thing) -> str:
        if thing.type.item and thing.value:
            return ", ".join(map(self.name, thing.text.split(",")))
        if thing.type == LENGTH and isinstance(thing.value, float):
            return f"{round(thing.value, 1):g}″"
        if thing.type == DIRECTION and isinstance(thing.value, int):
            return _WAYS[round(thing.value / 45) % 8]
        return self.called(thing.type.name, thing.text)

    def called(self, noun: str, text: str) -> str:
        if noun in (UNIT.name, "group") and text in self.types:
            return self._unit(text)
        if noun in (CARD.name, "group") and (text in self._faces or self._numbered):
            return self.name(self._faces.get(text, text))
        if noun in (CARD.name, "group"):
            return self.name(re.sub(r"_\d+$", "", text))  # without the number that tells copies apart
        if noun == "feature":  # one that has been taken away is known only by its id
            terrain = self._features.get(text) or re.sub(r"(?<=[a-z]{3})_?\d+$", "", text)
            if text.isalpha() and terrain not in text:  # it has a name of its own
                return f"the {text} {self.name(terrain)}"
            return f"the {self.name(terrain)}" if terrain != text else text
        if noun == DIRECTION.name:
            return _POINTS.get(text.upper(), text)
        return self.headed(text) if noun == SIDE.name else text if noun == PLACE.name else self.name(text)

    def _unit(self, unit: str) -> str:
        if self._alone.get(unit):
            return f"the {self.name(self.types[unit])}"
        if unit in self._alone:
            self._alone[unit] = True
        return f"{self.headed(self.types[unit] or 'hidden unit')} ({unit})"

    def argument(self, argument: Argument) -> str:
        members = argument.value if argument.type == "group" else [str(argument)]
        return ", ".join(self.called(argument.type, member) for member in members)

    def owned(self, owner: Thing | None, name: str) -> str:
        return f"{possessive(self.thing(owner))} {self.name(name)}" if owner else self.name(name)

    def recruit(self, kind: Thing, unit: Thing) -> str:
        return f"{self.name(kind.text)} ({unit.text})"

    def way(self, start: Thing | None, end: Thing) -> str:
        return f"moves {journey(start, end)}" if start else super().way(start, end)

    def sentence(self, happening: Happening) -> str:
        return capital(self.tell(happening))


def journey(start: Thing | None, end: Thing) -> str:
    if not start:
        return f"at {end.text}"
    if not (isinstance(start.value, list) and isinstance(end.value, list)):
        return f"from {start.text} to {end.text}"
    east, north = (float(end.value[axis]) - float(start.value[axis]) for axis in (0, 1))
    return f"{round(math.hypot(east, north), 1):g}″ {_WAYS[round(math.degrees(math.atan2(east, north)) / 45) % 8]}"
