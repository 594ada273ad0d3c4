"""Syntax back to words, for explanations."""

from __future__ import annotations

from hulldown.language.phrases import AND, AREA, ATOM, GROUP, LOOSE, NOT, OR, PHRASES, PREFIX, PRODUCT, SUM, TEST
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

# How tight each operand must be, where the wording's own level does not say.
_OPERANDS = {
    **dict.fromkeys(("any", "none", "count", "total", "highest", "lowest", "first", "last"), (GROUP,)),
    **dict.fromkeys(("in", "next_to", "wholly_in", "overlapping"), (SUM, AREA)),
    **dict.fromkeys(("one_of", "other_than"), (SUM, ATOM)),
    "at": (SUM, PREFIX),
    "within": (SUM, SUM, AREA),
    "nearest": (GROUP, ATOM),
    **dict.fromkeys(("item", "first_few"), (ATOM, GROUP)),
    "negative": (PREFIX,),
    "not": (NOT,),
    "if": (OR, OR, LOOSE),
    "place_at": (LOOSE, LOOSE),
}


def say_adjustment(adjust: s.Adjust) -> str:
    return _ADJUSTMENTS[adjust.verb].format(target=say(adjust.target), amount=say(adjust.amount))


def say(node: s.Expression, level: int = LOOSE) -> str:
    """An expression as a player would write it, in brackets if it is looser than `level`."""
    match node:
        case s.Truth(value):
            return "yes" if value else "no"
        case s.Number(value):
            return str(value)
        case s.Name(text) | s.Decimal(text) | s.Time(text):
            return "it" if text == s.SUBJECT else text
        case s.Length(inches):
            return f'{inches}"'
        case s.Call(name, arguments):
            return f"{name}({', '.join(map(say, arguments))})"
        case s.Owned(s.Name("it"), name):
            return f"its {name}"
        case s.Owned(owner, name):
            return f"{say(owner, ATOM)}'s {name}"
        case s.Phrase("list", operands):
            return f"[{', '.join(map(say, operands))}]"
        case s.Select():
            text, own = _selection(node)
        case _:
            assert isinstance(node, s.Phrase)
            text, own = _phrase(node)
    return f"({text})" if own < level else text


def _phrase(node: s.Phrase, deny: bool = False) -> tuple[str, int]:
    form = PHRASES[node.form]
    inner = node.operands[0] if node.form == "not" else None
    if isinstance(inner, s.Phrase) and PHRASES[inner.form].wording.startswith(("{} is ", "{} has ")):
        return _phrase(inner, deny=True)
    wording = form.wording.replace(" is ", " is not ", 1).replace(" has ", " has no ") if deny else form.wording
    chains = form.level in (OR, AND, SUM, PRODUCT)
    usual = [form.level + (index > 0 or not chains) if form.level < PREFIX else ATOM for index in range(form.operands)]
    if node.form == "is" and node.operands[0] == s.Name(s.SUBJECT):
        usual = [ATOM, ATOM]
    return wording.format(*map(say, node.operands, _OPERANDS.get(node.form, usual))), form.level


def _selection(node: s.Select) -> tuple[str, int]:
    """One that could swallow the words after it is as loose as can be."""
    group, body = say(node.group, GROUP), say(node.body, TEST if node.alias == s.SUBJECT else LOOSE)
    if node.alias == s.SUBJECT and body.startswith("it is "):
        test = body.removeprefix("it is ")
        if test.startswith(("next to ", "within ", "in ", "other than ", "wholly in ", "overlapping ")):
            return f"{group} {test}", GROUP
        return f"{group} that are {test}", LOOSE if " " in test.removeprefix("not ") else GROUP
    if node.alias == s.SUBJECT and body.startswith("it has "):
        return f"{group} with {body.removeprefix('it has ')}", GROUP
    return f"{group}{'' if node.alias in ('it', s.SUBJECT) else ' as ' + node.alias} {node.how} {body}", LOOSE
