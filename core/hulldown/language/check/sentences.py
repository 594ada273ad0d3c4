"""Checks what is only for the battle report: `tell` statements, and the labels that `call` gives to names."""

from __future__ import annotations

import re

from hulldown.documents.problems import closest
from hulldown.language import ops
from hulldown.language.check.guards import Guards
from hulldown.language.check.names import Names, Scope
from hulldown.language.model import SPOILT, Sentence, Term
from hulldown.language.syntax import nodes as s

_DICE = "the dice"


def telling(guards: Guards, node: s.Tell, scope: Scope, choice: str) -> Term:
    guards.names.ruleset.telling.add(node.at.file)
    pieces = re.split(r"\{([^{}]*)\}", node.prose)
    gaps = [" ".join(gap.lower().split()) != _DICE and gap for gap in pieces[1::2]]
    if any(brace in part for part in pieces[::2] for brace in "{}") or "" in gaps:
        hint = "braces come in pairs, and hold a name or a value, such as {target}"
        return guards.names.report("syntax", node.at, "a brace in this sentence holds nothing, or has no partner", hint)
    values = tuple(guards.insertion(gap, node.at, scope, groups=True) for gap in gaps if gap)
    dice = tuple(number for number, gap in enumerate(gaps) if not gap)
    sentence = Sentence(tuple(pieces[::2]), dice, choice)
    return SPOILT if SPOILT in values else Term(ops.TELL, args=values, data=sentence)


def labels(names: Names) -> dict[str, str]:
    """The last pack to label a name has its way."""
    ruleset, found = names.ruleset, {}
    known = {symbol.name for symbol in ruleset.symbols} | {*ruleset.words, *(card.name for card in ruleset.cards)}
    for layer in ruleset.merged.layers:
        own: dict[str, s.Label] = {}
        for label in layer.labels:
            if label.name not in known and label.name not in ruleset.merged.spoilt:
                near = closest(label.name, known)
                hint = f"did you mean {near}?" if near else "hulldown list GAME shows the names"
                names.report("unknown-name", label.at, f"nothing has the name {label.name}", hint)
            elif not label.words.strip():
                names.report("syntax", label.at, f"{label.name} is given no words", f'write: call {label.name} "WORDS"')
            elif (first := own.setdefault(label.name, label)) is not label:
                message = f'{label.name} is already called "{first.words}", at {first.at}'
                names.report("duplicate", label.at, message, "take one of them out")
            found[label.name] = label.words.strip()
    return found
