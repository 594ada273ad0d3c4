"""The gist of a rule: its lines without their bookkeeping, and whether one sentence can say them all."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import fields, replace
from typing import Any

from hulldown.language import model as m
from hulldown.language.meanings import CARD_AIMS, PREVIEW, PREVIEW_BEARINGS, SCORE
from hulldown.language.syntax import nodes as s

# Bots, front ends and the printer read these, and players do not.
FOR_PROGRAMS = (SCORE.name, PREVIEW.name, PREVIEW_BEARINGS.name, CARD_AIMS.name)
_MOST_NAMES = 24  # and figures in one sentence, which make some 60 words
_DEEPEST = 3  # conditions, loops and choices within each other

Scripted = s.Rule | s.Procedure | s.Condition


def nodes(node: object, skip: str = "") -> Iterator[s.Node]:
    """A node and all within it, leaving out fields of one name."""
    if isinstance(node, tuple):
        for part in node:
            yield from nodes(part, skip)
    elif isinstance(node, s.Node) and not s.only_tells(node):
        yield node
        for field in fields(node):
            if field.name not in ("at", skip):
                yield from nodes(getattr(node, field.name), skip)


def mentions(node: object, skip: str = "") -> set[str]:
    """The names that something uses."""
    uses = (part for part in nodes(node, skip) if isinstance(part, s.Name | s.Call | s.Owned | s.Forbid | s.Trigger))
    return {use.word if isinstance(use, s.Name) else use.name for use in uses}


def substituted(node: Any, meanings: Mapping[str, s.Expression]) -> Any:
    if isinstance(node, s.Name):
        return meanings.get(node.word, node)
    if isinstance(node, tuple):
        return tuple(substituted(part, meanings) for part in node)
    if not isinstance(node, s.Node):
        return node
    parts = {it.name: part for it in fields(node) if isinstance(part := getattr(node, it.name), s.Node | tuple)}
    return replace(node, **{name: substituted(part, meanings) for name, part in parts.items() if name != "at"})


def without_lets(ruleset: m.Ruleset, body: Sequence[s.Statement]) -> tuple[s.Statement, ...]:
    """A name that is used once, before anything can have changed, is written out there."""
    if not body:
        return ()
    first, rest = body[0], without_lets(ruleset, body[1:])
    if isinstance(first, s.Trigger | s.ForEach):
        first = replace(first, body=without_lets(ruleset, first.body))
    if isinstance(first, s.Let):
        uses = [it for it in nodes(rest) if isinstance(it, s.Name) and it.word == first.name]
        reader = next((it for it in rest if first.name in mentions(it) or not isinstance(it, s.Require | s.Let)), None)
        at_once = reader.condition if isinstance(reader, s.If) else reader if is_one_line(reader) else None
        handed_on = any(it.name == first.name for host in ruleset.hosts for it in host.parameters)
        if len(uses) == 1 and first.name in mentions(at_once) and not handed_on:
            return tuple(substituted(it, {first.name: first.value}) for it in rest)
    return (first, *rest)


def rolls_dice(thing: s.Declaration) -> bool:
    return any(isinstance(it, s.Roll) and it.how != "pick" for it in nodes(thing))


def is_one_line(node: s.Statement | None) -> bool:
    return isinstance(
        node, s.Require | s.Let | s.Adjust | s.Order | s.Roll | s.Perform | s.Create | s.Forbid | s.Reroll
    )


def without(statements: Sequence[s.Statement], hidden: Set[str]) -> tuple[s.Statement, ...]:
    """Less those that only keep or consult the `hidden` names, and the headings that this leaves empty."""
    kept = []
    for node in statements:
        match node:
            case s.Adjust(target=s.Name(name) | s.Owned(name=name)) if name in hidden:
                continue
            case s.Require() if mentions(node) & hidden:
                continue
            case _ if s.only_tells(node):
                continue
            case s.Choose(offers):
                node = replace(node, offers=tuple(replace(it, body=without(it.body, hidden)) for it in offers))
        blocks: dict[str, Any] = {
            part: without(block, hidden) for part in ("body", "then", "otherwise") if (block := getattr(node, part, ()))
        }
        if not blocks or any(blocks.values()) or getattr(node, "timing", "") == "instead of":
            kept.append(replace(node, **blocks))
    return tuple(kept)


def is_tangled(thing: Scripted, nameless: Set[str] = frozenset()) -> bool:
    """Whether one sentence would be too long, leave unclear where its parts end, or need what is `nameless`."""
    said = (thing.body, getattr(thing, "when", None), getattr(thing, "parameters", ()))
    parts = [it for it in nodes(said, "suggested") if not isinstance(it, s.Phrase | s.Select | s.If | s.Require)]
    if len(parts) > _MOST_NAMES or mentions(said) & nameless or any(isinstance(it, s.Let) for it in parts):
        return True
    clauses = [(it,) for it in thing.body] if isinstance(thing, s.Rule) else [thing.body]
    return not all(_runs_on(clause, _DEEPEST) for clause in clauses)


def _runs_on(body: Sequence[s.Statement], depth: int) -> bool:
    """Only the last line may have others under it."""
    if all(map(is_one_line, body)):
        return True
    if not (depth and all(map(is_one_line, body[:-1]))):
        return False
    match body[-1]:
        case s.Trigger(body=inner) | s.Together(inner):
            return _runs_on(inner, depth)
        case s.If(_, then, otherwise):
            return _runs_on(then, 0 if otherwise else depth - 1) and _runs_on(otherwise, depth - 1)
        case s.ForEach(body=inner) | s.Repeat(body=inner):
            return _runs_on(inner, depth - 1)
        case s.Choose((offer,)):
            return _runs_on(offer.body, depth - 1)
        case s.Choose(offers):
            lines = [line for offer in offers for line in offer.body]
            bare = not any(offer.parameters or offer.limit for offer in offers)
            return bare and _runs_on(lines, 0) and not any(isinstance(it, s.Require) for it in lines)
    return False
