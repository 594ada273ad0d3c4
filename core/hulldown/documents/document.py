"""YAML and JSON files as plain data that remembers where each value was written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from hulldown.documents.json_reader import locate_json, read_json
from hulldown.documents.positions import Located, Step
from hulldown.documents.problems import Problem, RulesError, Span, quoted

MOST_PROBLEMS = 100
Symbol = tuple[str, Span]


class Document:
    """`data` holds only dicts with string keys, lists, strings, numbers, booleans and None."""

    def __init__(self, data: Any, text: str, file: str, positions: Located | None = None) -> None:
        self.data = data
        self.text = text
        self.file = file
        self._positions = positions

    def get(self, *path: Step) -> Any:
        """The value at a path of keys and indexes, or None if a key is missing."""
        data = self.data
        for step in path:
            if isinstance(step, str) and not (isinstance(data, dict) and step in data):
                return None
            data = data[step]
        return data

    def span(self, *path: Step) -> Span:
        """Where the value at a path of keys and indexes starts, or else its nearest ancestor."""
        return self._node(path).at

    def key_span(self, *path: Step) -> Span:
        """Where the last key of a path is written. Without such a key, the same as `span`."""
        parent = self._trail(path[:-1])
        if path and len(parent) == len(path) and path[-1] in parent[-1].keys:
            return parent[-1].keys[path[-1]]
        return self.span(*path)

    def written(self, *path: Step) -> str:
        """A single value as it was typed, but for its quotes: "007" where `data` has 7."""
        return self._node(path).written

    def symbols(self, *path: Step) -> list[list[Symbol]]:
        """Each visible character of a single value with its own position, line by line, without blank lines."""
        node = self._node(path)
        file, line, column = node.at
        line, column = (line + 1, 0) if node.style in ("|", ">") else (line, column - 1 + bool(node.style))
        rows: list[list[Symbol]] = []
        for part in node.written.split("\n"):
            fresh = True
            for symbol in "".join(part.split()):
                found = self._lines[line - 1].find(symbol, column)
                # Without a | before them YAML joins lines, but their author meant them to stay apart.
                while found < 0 and node.style != '"' and line < len(self._lines):
                    line, column, fresh = line + 1, 0, True
                    found = self._lines[line - 1].find(symbol)
                if fresh:
                    rows.append([])
                column, fresh = max(column, found + 1), False
                rows[-1].append((symbol, Span(file, line, column)))
            if node.style == '"' and self._lines[line - 1].startswith("\\n", column):
                column += 2
        return rows

    def rename(self, path: tuple[Step, ...], names: dict[str, str]) -> None:
        """Respell keys of the group at `path`, old to new, keeping their order and positions."""
        group, node = self.get(*path), self._node(path)
        entries = [(names.get(key, key), value) for key, value in group.items()]
        group.clear()
        group.update(entries)
        for old, new in names.items():  # the old stay, since YAML aliases share their nodes
            node.children[new], node.keys[new] = node.children[old], node.keys[old]

    def listed(self, problems: Iterable[Problem]) -> list[Problem]:
        """The first of its problems, in the order of the file, each with its line."""
        in_order = sorted(problems, key=lambda problem: (problem.line, problem.column))
        return quoted(in_order[:MOST_PROBLEMS], {self.file: self.text})

    @cached_property
    def _lines(self) -> list[str]:
        return [*self.text.split("\n"), ""]

    def _node(self, path: tuple[Step, ...]) -> Located:
        return self._trail(path)[-1]

    def _trail(self, path: tuple[Step, ...]) -> list[Located]:
        if self._positions is None:
            self._positions = locate_json(self.text, self.file)
        trail = [self._positions]
        for step in path:
            if step not in trail[-1].children:
                break
            trail.append(trail[-1].children[step])
        return trail


def read_document(text: str, file: str) -> Document:
    """Read YAML or JSON. The ending of `file` says which, and failing that the text. Raises RulesError."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    name = file.lower()
    try:
        if name.endswith(".json") or (not name.endswith((".yaml", ".yml")) and re.match(r'\s*\{\s*"', text)):
            return Document(read_json(text, file), text, file)
        from hulldown.documents.yaml_reader import read_yaml  # PyYAML is slow to import

        data, positions = read_yaml(text, file)
        return Document(data, text, file, positions)
    except RulesError as fault:
        raise RulesError(quoted(fault.problems, {file: text})) from None
