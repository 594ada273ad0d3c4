"""What the readers of scenarios, army lists and campaign plans share: values that keep their positions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from hulldown.documents.document import read_document
from hulldown.documents.formats import Format
from hulldown.documents.positions import Step, repeated_key
from hulldown.documents.problems import Problem, Span, error, gathering, one_line, raise_any
from hulldown.documents.schemas import match_case
from hulldown.documents.texts import Text


@dataclass(frozen=True)
class Scalar:
    """A single value as text, with true and false as "yes" and "no"."""

    value: str
    at: Span
    digits: str = field(default="", compare=False)  # a whole number as it was typed, with any noughts in front


class Setting(NamedTuple):
    name: Scalar
    value: Scalar


class Strength(NamedTuple):
    """How many figures a squad is to have: in all, or of some types."""

    total: Scalar | None = None
    of_types: tuple[Setting, ...] = ()


class DocumentReader:
    """Passes over whatever has the wrong shape, which the schema reports, so that one run finds all the problems."""

    def __init__(self, text: Text, schema: str, kind: Format) -> None:
        """Raises RulesError if the text cannot be read, or is of a newer format."""
        self.document = read_document(text.text, text.file)
        self.problems: list[Problem] = []
        match_case(self.document, schema)
        with gathering(self.problems):
            kind.upgrade(self.document)
        self.raise_any()

    def raise_any(self) -> None:
        raise_any(self.document.listed(self.problems))

    def game(self) -> Scalar:
        """Of a sound file whose schema requires one."""
        return self.entry("game") or Scalar("", self.document.span())

    def armies(self) -> tuple[tuple[Scalar, Scalar], ...]:
        return tuple((side, name) for key, side in self.names("sides") if (name := self.entry("sides", key, "army")))

    def indexes(self, *path: Step) -> range:
        data = self.document.get(*path)
        return range(len(data) if isinstance(data, list) else 0)

    def entry(self, *path: Step) -> Scalar | None:
        value = self.document.get(*path)
        if value is None or isinstance(value, (dict, list)):
            return None
        if path[-1] == "id":  # a name, even if it looks like a number
            value = self.document.written(*path)
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, float):
            value = format(Decimal(repr(value)), "f")  # never with an exponent
        digits = self.document.written(*path) if isinstance(value, int) else ""
        return Scalar(str(value).strip(), self.document.span(*path), digits)

    def _joined(self, *path: Step) -> Scalar | None:
        """One value, or a list such as a point, with commas."""
        if not isinstance(self.document.get(*path), list):
            return self.entry(*path)
        return Scalar(",".join(entry.value for entry in self.entries(*path)), self.document.span(*path))

    def claim(self, name: Scalar | None, named: dict[str, Scalar], things: str) -> None:
        if name and (first := named.setdefault(name.value.casefold(), name)) is not name:
            message = f'two {things} have the id "{name.value}": the other is on line {first.at.line}'
            self.problems.append(error("repeated-id", name.at, message, f"give each {things[:-1]} an id of its own"))
        elif name and not re.fullmatch(r"[^\s+,]+", name.value):
            message = f'"{name.value}" cannot be an id, since a choice could not name it'
            self.problems.append(error("bad-value", name.at, message, "leave out spaces, commas and plus signs"))

    def entries(self, *path: Step) -> tuple[Scalar, ...]:
        """One value, or each of a list."""
        found = [self.entry(*path), *(self.entry(*path, index) for index in self.indexes(*path))]
        return tuple(entry for entry in found if entry)

    def prose(self, key: str) -> str:
        text = self.document.written(key).strip() if self.entry(key) else ""
        return one_line(text) if key == "title" else text

    def names(self, *path: Step) -> Iterator[tuple[str, Scalar]]:
        """The keys of a group, which name things and so are the same in any letter case."""
        data = self.document.get(*path)
        seen: dict[str, Span] = {}
        for key in data if isinstance(data, dict) else ():
            name = Scalar(key.strip(), self.document.key_span(*path, key))
            if (first := seen.setdefault(name.value.casefold(), name.at)) != name.at:
                self.problems.append(repeated_key(key, name.at, first))
            yield key, name

    def settings(self, *path: Step) -> tuple[Setting, ...]:
        return tuple(Setting(name, value) for key, name in self.names(*path) if (value := self._joined(*path, key)))

    def strength(self, *path: Step) -> Strength:
        return Strength(self.entry(*path, "figures"), self.settings(*path, "figures"))

    def kit(self, *path: Step) -> tuple[tuple[Scalar, ...], tuple[Setting, ...]]:
        """A piece's markers and tracks."""
        return self.entries(*path, "markers"), self.settings(*path, "tracks")
