"""Walks over the syntax tree, and the limit on its depth that lets every later stage recurse."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from hulldown.documents.problems import Problem, Span, error
from hulldown.language.syntax import nodes as s

# An export spends up to three levels on a node, and must stay within positions.DEEPEST.
DEEPEST_TREE = 64
_Node = TypeVar("_Node", bound=s.Node)


def children(node: s.Node) -> Iterator[s.Node]:
    for value in vars(node).values():
        if isinstance(value, s.Node):
            yield value
        elif type(value) is tuple:
            yield from (item for item in value if isinstance(item, s.Node))


def rebuilt(node: _Node, change: Callable[[Any], s.Node]) -> _Node:
    """A node with each of its children changed."""

    def changed(value: Any) -> Any:
        if isinstance(value, s.Node):
            return change(value)
        return tuple(map(changed, value)) if type(value) is tuple else value

    return replace(node, **{name: changed(part) for name, part in vars(node).items()})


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


def moved(node: _Node, at: Span) -> _Node:
    """A node, with everything in it placed at one spot."""
    return replace(rebuilt(node, lambda child: moved(child, at)), at=at)
