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
        if node.parents and node.kind in ("force", "path", "match", "deck"):
            names.report("misplaced", node.at, f"{noun} cannot be a kind of another", "leave out is a ...")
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
