"""Says, in a player's words, why a line cannot be read."""

from __future__ import annotations

from collections.abc import Set

from hulldown.documents.problems import Problem, closest, either, error
from hulldown.language.editions import RESERVED
from hulldown.language.syntax.lexer import Line, Word

_TERMINALS = {
    "NAME": "a name",
    "STRING": "text in quotation marks",
    "NUMBER": "a number",
    "DIE_ROLL": "dice such as 2d6",
    "COUNTED_DICE": "dice such as 2d6",
}
OF_EXAMPLES = frozenset({"ran", "did not run"})  # which could follow any name, but mean nothing in a rule
_OPENERS = ["rule", "value", "track", "option", "unit", "action", "step", "victory", "example", "change", "replace"]
_STATEMENTS = {
    "set": "set NAME to VALUE",
    "add": "add AMOUNT to NAME",
    "subtract": "subtract AMOUNT from NAME",
    "multiply": "multiply NAME by AMOUNT",
    "limit": "limit NAME to at least AMOUNT",
    "forbid": "forbid ACTION when CONDITION",
    "reroll": "reroll ROLL when CONDITION",
    "explode": "explode sixes in ROLL when CONDITION",
    "require": 'require CONDITION, "the reason"',
    "before": "before STEP when CONDITION:",
    "after": "after STEP when CONDITION:",
    "instead": "instead of STEP when CONDITION:",
    "roll": "roll NAME: 2d6",
    "let": "let NAME be VALUE",
    "for": "for each NAME in GROUP:",
    "repeat": "repeat NUMBER times:",
    "remove": "remove UNIT",
    "move": "move UNIT to PLACE",
    "create": "create TYPE for SIDE at PLACE",
    "put": "put MARKER on PLACE",
    "take": "take MARKER from PLACE",
    "given": "given SIDE TYPE ID at PLACE",
    "then": "then CONDITION",
}
_DECLARATIONS = {
    "house": 'house rules "Title" for GAME',
    "rule": 'rule "Title":',
    "victory": 'victory "Title":',
    "example": 'example "Title":',
    "track": "track NAME on each unit: 0",
    "option": "option NAME: 1 or 2",
    "marker": "marker NAME on each unit",
    "value": "value NAME(target: unit): VALUE",
    "action": "action NAME(actor: friendly unit):",
    "step": "step NAME(target: unit):",
    "unit": "unit NAME is a TYPE:",
    "change": "change unit NAME:",
    "replace": 'replace rule "Title":',
    "remove": 'remove rule "Title"',
}
_SYNONYMS = {"else": "otherwise", "greater": "more than", "equals": "is"}
_SYNONYMS |= {"fewer": "less than", "higher": "more than", "lower": "less than", "equal": "is"}
_VERBS = {
    **dict.fromkeys(("increase", "raise"), "add"),
    **dict.fromkeys(("decrease", "reduce", "lower"), "subtract"),
    **dict.fromkeys(("destroy", "kill", "eliminate"), "remove"),
    **dict.fromkeys(("double", "halve", "divide"), "multiply"),
    **dict.fromkeys(("ban", "prevent", "disallow"), "forbid"),
    **dict.fromkeys(("change", "make"), "set"),
}
_MOMENTS = ("at", "on", "each", "every", "whenever", "during", "upon")
_LITTLE_WORDS = {*RESERVED, "a", "an", "that", "next"}


def explain(line: Line, above: Line | None, word: Word, expected: set[str], names: Set[str] = frozenset()) -> Problem:
    """`word` is where the furthest reading stuck, `expected` what could have stood there, and `names` are declared."""
    if word.kind == "_INDENT":
        hint = "only the lines under one that ends with a colon are indented further; line it up with the one above"
        return error("indent", line.at, "this line is indented too far", hint if above else "start it at the margin")
    if "_INDENT" in expected and above and above.words[-1].text == ":":
        hint = "write what belongs to it on the next lines, indented by four more spaces"
        return error("indent", above.at, "nothing is indented under this line", hint)
    if word.kind in ("_DEDENT", "$END"):
        return error("syntax", (above or line).at, "this is not finished", "add what it is worth, under its text")
    if word.kind == "_NL" and line.words[0].text == "roll" and len(line.words) == 2:
        return error("syntax", line.at, "a roll needs a name and its dice", f"the form is: {_STATEMENTS['roll']}")
    if word.kind == "_NL" and ":" in expected:
        return error("missing-colon", word.at, "this line needs a colon at its end", 'add ":" to the end of the line')
    if word.kind == "_NL":
        return error("syntax", word.at, "this line stops too soon", _hint(line, word, expected, names))
    shown = "this text" if word.kind == "STRING" else f'"{word.text}"'
    return error("syntax", word.at, f"{shown} does not fit here", _hint(line, word, expected, names))


def _wrong_opening(line: Line, word: Word) -> str:
    """The mend for a line that begins as in plain English, or as in a programming language."""
    first, second = (*line.words, word)[:2]
    if not line.depth:
        if first.text == "change" and word == second and word.kind == "NAME":
            if word.text in _DECLARATIONS:
                return f'only tables of figures, such as units, can be changed; write "replace {word.text}"'
            return f"say what it is, as in: change unit {word.text}:"
    elif first.text in ("needs", "applies") and word == first:
        return "start it at the margin, with no spaces before it"
    elif first.text == "when" and line.words[-1].text == ":":
        return 'a condition over several lines begins with "if"'
    elif first.text == "unless" and line.words[-1].text == ":":
        return 'a condition over several lines begins with "if not"'
    elif first.text in _MOMENTS and line.words[-1].text == ":":
        return 'say when with "before" or "after" and the name of a step, as in: after turn:'
    elif first.text in ("+", "-") and second.kind == "NUMBER":
        return f"write: {_STATEMENTS['add' if first.text == '+' else 'subtract'].replace('AMOUNT', second.text)}"
    elif first.text == "remove" and word.text == "from":
        return f"write: take {second.text} from ..."
    elif first.text in ("add", "subtract") and second.kind == "NUMBER" and line.words[2:3] == [word]:
        return f"write: {first.text} {second.text} {'to' if first.text == 'add' else 'from'} NAME, or UNIT's NAME"
    elif word in line.words[1:3] and first.text in _VERBS:
        return f"write: {_STATEMENTS[_VERBS[first.text]]}"
    return ""


def _slip(line: Line, word: Word, expected: set[str]) -> str:
    """The mend for a common slip at this word or the one before."""
    index = len(line.words) if word.kind == "_NL" else 0
    if word in line.words:
        index = line.words.index(word)
    if not index:
        return ""
    before, first = line.words[index - 1], line.words[0]
    if (word.text == "than" and before.text in _SYNONYMS) or (before.text, word.text) == ("equal", "to"):
        return f'write "{_SYNONYMS[before.text]}"'
    if before.text == word.text == "=":
        return 'write "is"'
    if index == 1 and line.depth and word.text in ("=", ":", "+", "-") and not expected & {":", "NUMBER"}:
        verb = {"+": "add", "-": "subtract"}.get(word.text, "set")
        return f"write: {_STATEMENTS[verb].replace('NAME', first.text)}"
    if word.text == ":" and word == line.words[-1] and "_NL" in expected:
        return "leave out the colon"
    if before.text == ":" and expected == {"_NL"}:
        return "put what follows the colon on the next line, indented by four more spaces"
    if before.text == "+" and line.words[index - 2].kind == "NUMBER" and word.text in (":", "and", "or", ""):
        return f"write: {line.words[index - 2].text} or more"
    if word.text == "+" and "NUMBER" in expected:
        return 'leave out the "+"'
    if word.kind == "DIE_ROLL":
        return f"dice must be rolled first: roll NAME: {word.text}"
    return ""


def _hint(line: Line, word: Word, expected: set[str], names: Set[str]) -> str:
    first = line.words[0]
    forms = _STATEMENTS if line.depth else _DECLARATIONS
    keywords = sorted(wording for wording in expected if wording[0].islower() and wording not in OF_EXAMPLES)
    if first.text == "else" or word.text in _SYNONYMS:
        return f'write "{_SYNONYMS.get(word.text, "otherwise")}"'
    if slip := _wrong_opening(line, word) or _slip(line, word, expected):
        return slip
    starts = {start for wording in keywords if len(start := wording.split()[0]) > 2 or len(word.text) < 3}
    if word.kind == "NAME" and (near := closest(word.text, starts, 0.75)):
        whole = [wording for wording in keywords if wording.split()[0] == near]
        return "did you mean " + either(f'"{wording}"' for wording in whole) + "?"
    if word == first and line.depth == 0:
        if first.text in _STATEMENTS:
            return 'it belongs in a rule: put rule "Title": above it, and indent it by four spaces'
        return f"a line at the margin starts with {either(_OPENERS)}"
    if first.text not in forms and first.kind == "NAME" and (near := closest(first.text, forms)):
        return f'did you mean "{near}"? The form is: {forms[near]}'
    if ")" in expected and word.kind == "_NL":
        return 'close the bracket with ")"'
    if "NAME" in expected and "(" not in expected and word.kind == "NAME" and word.text in RESERVED:
        return f'"{word.text}" is one of the few words that cannot be a name; choose another'
    if word.text == "if" or (word.kind == "_NL" and "otherwise" in expected):
        return 'to say when a line applies, write "when"; "A if CONDITION otherwise B" picks between two values'
    if first.text in forms:
        return f"the form is: {forms[first.text]}{_two_words(line, word, expected, names)}"
    if "(" in expected and "NAME" in expected:
        return "a name or a number should come here"
    options = [_TERMINALS.get(wording, f'"{wording}"') for wording in sorted(expected) if wording[0] not in "_$"]
    if 0 < len(options) <= 6:
        return f"expected {either(options)}"
    if "is" in expected and word != first and "more than" not in expected and not _is_a_figure(line):
        return "a test is written as in: X is Y, X is at least 5, X is in GROUP, or X has MARKER"
    if joined := _two_words(line, word, expected, names):
        return joined.removeprefix("; ")
    return f"a line here starts with a word such as {either(list(_STATEMENTS)[:11])}"


def _is_a_figure(line: Line) -> bool:
    """As in a unit's `range: 3`."""
    return [word.text for word in line.words[1:2]] == [":"]


def _two_words(line: Line, word: Word, expected: set[str], names: Set[str]) -> str:
    """Where one name follows another, they may be a single name, or an owner and what it owns."""
    before = line.words[line.words.index(word) - 1] if word in line.words[2:] else None
    if before is None or any(one.kind != "NAME" or one.text in _LITTLE_WORDS for one in (before, word)):
        return ""
    joined = f"{before.text}_{word.text}"
    if any(name.startswith(joined) for name in names) or (expected & {"(", ":"} and "'s" not in expected):
        return f"; a name is one word, as in {min((it for it in names if it.startswith(joined)), default=joined)}"
    owner = "'s" in expected and before.text.endswith("s") and word.text in names
    return f"; did you mean {before.text[:-1]}'s {word.text}?" if owner else ""
