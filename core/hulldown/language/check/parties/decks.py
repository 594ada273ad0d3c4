"""Checks what a deck, a bag or a pile says of itself: whose it is, and where it is refilled from."""

from __future__ import annotations

from dataclasses import replace

from hulldown.language import ops
from hulldown.language.check.names import Names
from hulldown.language.model import Track
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say

TOKEN = "token"  # what is printed on each thing in a bag


def as_deck(bag: s.Data, names: Names) -> s.Data:
    """A bag is a deck that gives each token a line of its own, so that packs can add theirs side by side."""
    tokens = []
    for index, field in enumerate(bag.fields):
        if not isinstance(field.value, s.Number) or field.value.value < 0:
            message = f"{say(field.value)} is not a number of tokens"
            names.report("wrong-type", field.at, message, f"write it in figures, as in: {field.name}: 3")
        elif any(other.name == field.name for other in bag.fields[:index]):
            names.report("duplicate", field.at, f"{field.name} is given twice", "leave one out")
        else:
            tokens.append(s.Phrase(ops.TIMES, (field.value, s.Name(field.name)), at=field.at))
    if all(field.value == s.Number(0) for field in bag.fields):
        names.report("incomplete", bag.at, f"the bag {bag.name} is empty", "under it, write a line such as: lull: 2")
    line = s.Field(TOKEN, s.Phrase(ops.LIST, tuple(tokens), at=bag.at), at=bag.at)
    return replace(bag, kind="deck", fields=(line,))


def link_refill(pile: Track, node: s.Pile | s.Data, names: Names) -> None:
    source = names.expect(node.refill, node.at, pile.sees, Track, "pile", "deck")
    if source is pile:
        names.report("cycle", node.at, f"{pile.name} is refilled from itself", "name the pile of its discards")
    elif source and source.on != pile.on:
        own, shared = (pile, source) if pile.on else (source, pile)
        message = f"each side has its own {own.name}, but {shared.name} is shared"
        names.report("wrong-kind", node.at, message, "write on each side after both names, or after neither")
    else:
        pile.refill = source
