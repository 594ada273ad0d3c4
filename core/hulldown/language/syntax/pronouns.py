"""Outside a `where`, "it" and "its" mean the one thing that their line has named so far.

They are replaced by that name here, so that an export needs no line breaks to be understood. Where two things could be
meant, the pronoun is left, and the checker asks which. Rules that declare an `it` of their own have no pronouns.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hulldown.documents.problems import Span
from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import children, rebuilt, within

_IT = s.Name("it")
_ASKING = (ops.IS, ops.HAS, ops.IN, ops.ONE_OF)  # what follows these is said of a thing, and is none itself
_MARKING = (ops.PUT, ops.PUT_FOR, ops.TAKE, ops.MUSTER)


def resolved(node: s.Node) -> s.Node:
    """The statements under a heading are lines of their own, but not the one that a `when` follows."""
    parameters = [part for part in children(node) if isinstance(part, s.Parameter)]
    named: list[tuple[Span, s.Expression]] = [(it.at, s.Name(it.name)) for it in parameters]
    whole = [node]
    if isinstance(node, s.If) and len(node.then) == 1 and node.then[0].at < node.condition.at:
        whole.append(node.then[0])
    named += ((thing.at, thing) for part in whole for thing in _things(part))

    def replaced(part: Any, before: Span | None = None) -> Any:
        if part == _IT:
            earlier = {thing for at, thing in named if at < (before or part.at)}
            return replace(earlier.pop(), at=part.at) if len(earlier) == 1 else part
        if isinstance(part, s.Select) and part.alias == "it":
            return replace(part, group=replaced(part.group, before))
        if isinstance(part, s.Parameter):  # it cannot be picked by reference to itself
            before = part.at
        elif not isinstance(part, s.Expression) and not any(part is other for other in whole):
            return resolved(part)
        return rebuilt(part, lambda child: replaced(child, before))

    return rebuilt(node, replaced)


def _things(node: s.Node) -> Iterator[s.Expression]:
    """Whatever a line names that "it" could stand for."""
    parts = [part for part in children(node) if isinstance(part, s.Expression)]
    match node:
        case s.Name() | s.Owned():
            if _IT not in within(node):
                yield node
                yield from _things(node.owner) if isinstance(node, s.Owned) else ()
            return
        case s.Adjust():  # the name of a modifier or a track, and its amount, are no things
            parts = [it.owner if isinstance(it, s.Owned) else it for it in parts if not isinstance(it, s.Name)]
        case s.Phrase(form) if form in _ASKING:
            parts = parts[:1]
        case s.Order(form) if form in _MARKING:
            parts = parts[1:]
    for part in parts:
        yield from _things(part)
