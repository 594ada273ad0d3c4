"""Syntax back to words, for explanations."""

from __future__ import annotations

from hulldown.language import ops
from hulldown.language.ops import Level
from hulldown.language.syntax import nodes as s

_ADJUSTMENTS = {
    "set": "set {target} to {amount}",
    "add": "add {amount} to {target}",
    "subtract": "subtract {amount} from {target}",
    "multiply": "multiply {target} by {amount}",
    "multiply_up": "multiply {target} by {amount} rounded up",
    "floor": "limit {target} to at least {amount}",
    "ceiling": "limit {target} to at most {amount}",
}


def say_adjustment(adjust: s.Adjust) -> str:
    return _ADJUSTMENTS[adjust.verb].format(target=say(adjust.target), amount=say(adjust.amount))


def say_reroll(reroll: s.Reroll) -> str:
    if not isinstance(manner := reroll.manner, s.Phrase) or manner.form not in ops.THROWING_MORE:
        return f"reroll {reroll.name}"
    verb = "explode" if manner.form is ops.EXPLODING else "reroll"
    return f"{verb} {say(manner.operands[0], Level.ATOM)} in {reroll.name}"


def say(node: s.Expression, level: Level = Level.LOOSE) -> str:
    """An expression as a player would write it, in brackets if it is looser than `level`."""
    match node:
        case s.Truth(value):
            return "yes" if value else "no"
        case s.Number(value):
            return f"({value})" if value < 0 and level > Level.PREFIX else str(value)
        case s.Name(text) | s.Decimal(text) | s.Time(text):
            return "it" if text == s.SUBJECT else text
        case s.Length(inches):
            return f'{inches}"'
        case s.Dice(count, faces):
            return f"{count}d{faces}"
        case s.Wording(text):
            return f'"{text}"'
        case s.Call(name, arguments):
            return f"{name}({', '.join(map(say, arguments))})"
        case s.Owned(s.Name("it"), name):
            return f"its {name}"
        case s.Owned(owner, name):
            return f"{say(owner, Level.ATOM)}'s {name}"
        case s.Phrase(ops.LIST, operands):
            return f"[{', '.join(map(say, operands))}]"
        case s.Select():
            text, own = _selection(node)
        case _:
            assert isinstance(node, s.Phrase)
            text, own = _phrase(node)
    return f"({text})" if own < level else text


def _phrase(node: s.Phrase, deny: bool = False) -> tuple[str, Level]:
    form = node.form
    inner = node.operands[0] if form is ops.NOT else None
    if isinstance(inner, s.Phrase) and inner.form is ops.RAN:
        return f"{say(inner.operands[0])} did not run", Level.TEST
    if isinstance(inner, s.Phrase) and inner.form.template.startswith(("{} is ", "{} has ")):
        return _phrase(inner, deny=True)
    wording = form.template.replace(" is ", " is not ", 1).replace(" has ", " has no ") if deny else form.template
    levels = [ops.LEVELS[gap] for gap in form.gaps]
    # Brackets are not always needed here, but they read better.
    if form.level is Level.AREA or (form is ops.IS and node.operands[0] == s.Name(s.SUBJECT)):
        levels = [Level.ATOM for _ in levels]
    return wording.format(*map(say, node.operands, levels)), form.level


def _selection(node: s.Select) -> tuple[str, Level]:
    """One that could swallow the words after it is as loose as can be."""
    group, body = say(node.group, Level.GROUP), say(node.body, Level.TEST if node.alias == s.SUBJECT else Level.LOOSE)
    if node.alias == s.SUBJECT and body.startswith("it is "):
        test = body.removeprefix("it is ")
        if test.startswith(("next to ", "within ", "in ", "other than ", "wholly in ", "overlapping ")):
            return f"{group} {test}", Level.GROUP
        return f"{group} that are {test}", Level.LOOSE if " " in test.removeprefix("not ") else Level.GROUP
    if node.alias == s.SUBJECT and body.startswith("it has "):
        return f"{group} with {body.removeprefix('it has ')}", Level.GROUP
    if node.alias == s.SUBJECT and isinstance(node.body, s.Call):
        objects = " with ".join(say(argument, Level.ATOM) for argument in node.body.arguments[1:])
        return f"{group} that {node.body.name} {objects}".rstrip(), Level.LOOSE
    if node.alias == s.SUBJECT and body.startswith("it's "):
        return f"{group} whose {body.partition(' ')[2]}", Level.LOOSE
    return f"{group}{'' if node.alias in ('it', s.SUBJECT) else ' as ' + node.alias} {node.how} {body}", Level.LOOSE
