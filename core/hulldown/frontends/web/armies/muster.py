"""An army list's text as something that buttons can change, and what a game's lists may hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

import hulldown

_NOT_GROUPS = ("version", "game", "title", "description", "side", "tracks", "markers", "units")
_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))#.*$")


@dataclass(frozen=True)
class Group:
    """`units` is the document's own list, so a change to it changes the document. `key` is empty for loose units."""

    key: str
    number: int
    units: list[dict[str, Any]]
    among: list[Any] = field(default_factory=list)
    index: int = 0


class _Dumper(yaml.SafeDumper):
    """A unit to a line, so that a problem's line is the unit's."""

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        return super().represent_mapping(tag, mapping, "type" in mapping)


class Muster:
    """For a text that `hulldown.audit` could read. Raises ValueError for one that is not laid out as a list."""

    def __init__(self, text: str) -> None:
        try:
            self.data: dict[str, Any] = yaml.safe_load(text)
            self._text = text
            for unit in (unit for group in self.groups() for unit in group.units):
                unit["type"], int(unit.get("count", 1)), list(unit.get("markers", [])), dict(unit.get("tracks", {}))
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError) as fault:
            raise ValueError(str(fault)) from None

    def groups(self) -> list[Group]:
        """In the order of `Audit.lines`."""
        return list(_groups(self.data, Group("", 0, []), {}))

    def text(self) -> str:
        """Comments are kept, at the top."""
        text = yaml.dump(self.data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=200)
        return "".join(f"{comment}\n" for comment in _COMMENT.findall(self._text) if comment not in text) + text


def _groups(held: Any, group: Group, counts: dict[str, int]) -> Iterator[Group]:
    for key, value in held.items() if isinstance(held, dict) else [("units", held)]:
        if key == "units":
            yield Group(group.key, group.number, value, group.among, group.index)
        elif key not in _NOT_GROUPS:
            for index, inner in enumerate(value):
                counts[key] = counts.get(key, 0) + 1
                yield from _groups(inner, Group(key, counts[key], [], value, index), counts)


@dataclass(frozen=True)
class ListOptions:
    """Only the groups, markers and tracks that the game's own lists use: the rest belong to play."""

    shipped: dict[str, str]
    prices: dict[str, float | None]
    groups: list[str]
    markers: list[str]
    tracks: dict[str, list[str]]


@lru_cache(maxsize=8)
def catalogue(rules: hulldown.Rules, own: tuple[str, ...] = ()) -> ListOptions:
    """A game that ships no lists goes by the member's `own`."""
    exported = rules.export().get("armies", {})
    shipped = {name: exported[name] for name in rules.armies if name in exported}
    groups = []
    for text in shipped.values() or own:
        with suppress(ValueError):
            groups += Muster(text).groups()
    units = [unit for group in groups for unit in group.units]
    index = rules.index()
    types = [entry.name for entry in index if entry.kind == "unit"]
    one_of_each = yaml.safe_dump({"game": rules.name, "units": [{"type": name} for name in types]})
    costs = {line.type: line.cost for line in hulldown.audit(hulldown.Text("prices.yaml", one_of_each), rules).lines}
    used = {name for unit in units for name in unit.get("tracks", {})}
    return ListOptions(
        shipped,
        {name: costs.get(name) for name in types},
        list(dict.fromkeys(group.key for group in groups if group.key)),
        list(dict.fromkeys(marker for unit in units for marker in unit.get("markers", []))),
        {e.name: e.type.split(" or ") for e in index if e.name in used and e.on == "unit" and " or " in e.type},
    )
