"""Refuses what the grammar lets a declaration say, but which could only be ignored or is at odds with itself."""

from __future__ import annotations

from hulldown.documents.problems import article
from hulldown.language.check.names import Names
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say


def check_form(node: s.Declaration, names: Names) -> None:
    noun = article(node.noun)
    if isinstance(node, s.Data):
        if node.parameters and node.kind != "path":
            names.report("misplaced", node.at, f"{noun} takes nothing in brackets", "leave the brackets out")
            return
        if node.parents and node.kind in ("force", "path", "match", "deck", "bag"):
            names.report("misplaced", node.at, f"{noun} cannot be a kind of another", "leave out is a ...")
    _check_owners(node, names)
    if isinstance(node, s.Data | s.Value | s.Condition | s.Function):
        for parameter in node.parameters:
            if parameter.allegiance or parameter.among or parameter.suggested:
                message = f"nobody chooses what {noun} is given, so it takes no friendly, enemy, in or from"
                names.report("misplaced", parameter.at, message, f"write: {parameter.name}: {parameter.type}")
    if isinstance(node, s.Option | s.Track):
        for index, alternative in enumerate(node.alternatives):
            if alternative in node.alternatives[:index]:
                names.report("duplicate", alternative.at, f"{say(alternative)} is given twice", "leave one out")
    match node:
        case s.Track(least=s.Number(least), most=s.Number(most)) if least > most:
            message = f"no number lies from {least} to {most}"
            names.report("out-of-range", node.at, message, f"write: from {most} to {least}")
        case s.Track(alternatives=(s.Number(start), *_), least=s.Number(least), most=s.Number(most)):
            if not least <= start <= most:
                message = f"{node.name} starts at {start}, which is not from {least} to {most}"
                names.report("out-of-range", node.at, message, "change its start, or its limits")


def _check_owners(node: s.Declaration, names: Names) -> None:
    """Whose it is, and who can see it."""
    noun, holds_cards = article(node.noun), node.noun in ("deck", "bag")
    match node:
        case s.Data(on=on) if on != "game" and not (holds_cards and on == "side"):
            hint = f"write: {node.kind} {node.name} on each side:" if holds_cards else "leave out on each ..."
            names.report("misplaced", node.at, f"{noun} cannot be kept on each {on}", hint)
        case s.Data() if node.refill and not holds_cards:
            names.report("misplaced", node.at, f"{noun} is not refilled", "leave out refilled from ...")
        case s.Data() if node.seen_by and node.kind not in ("unit", "class"):
            hint = "deal its cards to a pile, and say who sees that" if holds_cards else "leave out seen ..."
            names.report("misplaced", node.at, f"{noun} cannot say who sees it", hint)
        case s.Track(ordered=True) if node.seen_by != "all":
            names.report("misplaced", node.at, "everyone can see a list", "keep secrets in tracks, or on cards")
        case s.Data() | s.Marker() | s.Track() if node.seen_by == "its unit":
            if not isinstance(node, s.Track) or node.on != "unit":
                message = "only a track on each unit is seen with its unit"
                names.report("misplaced", node.at, message, "write: , seen by its side")
        case s.Track(seen_by="its side") if node.on not in ("unit", "side"):
            hint = "keep it on each side or unit, use a marker, or write: , seen by nobody"
            names.report("misplaced", node.at, f"{node.name} belongs to no side", hint)
