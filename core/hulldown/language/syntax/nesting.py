"""Walks over the syntax tree, and the limit on its depth that lets every later stage recurse."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hulldown.documents.problems import Problem, Span, error
from hulldown.language.syntax import nodes as s

# An export spends up to three levels on a node, and must stay within positions.DEEPEST.
DEEPEST_TREE = 64


def children(node: s.Node) -> Iterator[s.Node]:
    for value in vars(node).values():
        if isinstance(value, s.Node):
            yield value
        elif type(value) is tuple:
            yield from (item for item in value if isinstance(item, s.Node))


def within(node: s.Node) -> Iterator[s.Node]:
    """A node and all that it holds, in no order."""
    pending = [node]
    while pending:
        yield (part := pending.pop())
        pending += children(part)


def too_nested(root: s.Node) -> list[Problem]:
    level = [root]
    for _ in range(DEEPEST_TREE):
        if not (level := [child for node in level for child in children(node)]):
            return []
    at = next((node.at for node in level if node.at.line), root.at)
    hint = "give parts of it names of their own, as values or steps"
    return [error("too-large", at, "this is too long or too deeply nested", hint)]


def moved(value: Any, at: Span) -> Any:
    """A node, with everything in it placed at one spot."""
    if isinstance(value, s.Node):
        return replace(value, **{name: moved(part, at) for name, part in vars(value).items()} | {"at": at})
    return tuple(moved(item, at) for item in value) if type(value) is tuple else value
