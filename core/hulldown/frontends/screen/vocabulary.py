"""What a page calls the things of one game, and the badge of each side."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

import hulldown
from hulldown.campaigns.lineup import list_limits
from hulldown.documents.english import a, capital
from hulldown.publish.markup import tag
from hulldown.publish.narration.titles import full_title

View = Mapping[str, Any]

_BADGE = {"class": "pl-badge", "viewBox": "-23 -23 46 46"}
_OUTLINE = {"stroke": "#23261f", "stroke_width": 2}


def words(name: object, labels: Mapping[str, str] | None = None) -> str:
    if isinstance(name, list | tuple):
        return ", ".join(words(part, labels) for part in name)
    if isinstance(name, float):
        return f"{name:g}"
    return (labels or {}).get(str(name)) or str(name).replace("_", " ")


def headed(name: object, labels: Mapping[str, str] | None = None) -> str:
    return capital(words(name, labels))


def called(unit: View, labels: Mapping[str, str]) -> str:
    return f"{headed(unit['type'] or 'hidden unit', labels)} ({unit['id']})"


def fact(text: str, labels: Mapping[str, str]) -> str:
    """For what the engine has put together out of names, such as "b1's damage is 2"."""
    text = re.sub(r" has (no )?([^\W\d]\w*)(?=$|[,;])", _marked, text)
    return re.sub(r"\w+", lambda name: words(name[0], labels), text)


def _marked(change: re.Match[str]) -> str:
    """A marker's name may be a noun or an adjective, and "has disabled" will not do."""
    return f" loses its {change[2]} marker" if change[1] else f" gets {a(change[2])} marker"


def badges(view: View, drawing: Mapping[str, hulldown.Drawing]) -> dict[str, str]:
    """Each side's counter, in the shape and colour that it has on the board."""
    roster = hulldown.picture({**view, "board": None, "units": []}, drawing)
    counters = ElementTree.fromstring(roster).iterfind(".//*[@class='counter']")
    return {
        side: tag("svg", tag("path", d=shape.get("d"), fill=shape.get("fill"), **_OUTLINE), **_BADGE)
        for side, shape in zip(view["sides"], counters, strict=False)
    }


class Vocabulary:
    """`bearings` are the tracks that hold directions, which a view gives as numbers. `phases` say what each is for."""

    def __init__(self, rules: hulldown.Rules, view: View) -> None:
        index = rules.index()
        self.title, self.labels, self._drawing = full_title(rules), rules.labels, rules.drawing
        self.badge = badges(view, self._drawing)
        self.actions = [entry for entry in index if entry.kind == "action"]
        self.bearings = {entry.name for entry in index if entry.type == "direction"}
        self.list_limits = list_limits(rules)
        self.phases = {entry.name: entry.prose for entry in index if entry.kind == "phase"}

    def words(self, name: object) -> str:
        return words(name, self.labels)

    def headed(self, name: object) -> str:
        return headed(name, self.labels)

    def called(self, unit: View) -> str:
        return called(unit, self.labels)

    def fact(self, text: str) -> str:
        return fact(text, self.labels)

    def sentence(self, text: str) -> str:
        """For an author's own words, in which only an underscore tells a name from plain English."""
        return re.sub(r"\b[^\W_]+_\w+", lambda name: self.words(name[0]), text)

    def picture(self, view: View) -> str:
        return hulldown.picture(view, self._drawing, self.labels)
