"""JSON text to plain data. Positions cost far more than the data, so they are a separate pass."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from hulldown.documents.positions import (
    DEEPEST,
    LONGEST_NUMBER,
    Located,
    Step,
    half_a_character,
    repeated_key,
    too_deep,
)
from hulldown.documents.problems import Problem, RulesError, Span, raise_any, refusal

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}\n]|[^\s"\[\]{},:]+')
_UNFINISHED = re.compile(r"|-|\.|[eE][-+]?|t(ru?)?|f(a(ls?)?)?|n(ul?)?|\\?u[0-9a-fA-F]{0,4}\\?")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

# By how the json module's own message begins.
_FAULTS = {
    "Expecting ','": ("a comma or a closing bracket is missing before this", "put a comma between entries"),
    "Expecting ':'": ("a colon is missing here", 'write each entry as "name": value'),
    "Expecting property": ("a name in double quotes should come here", 'write each entry as "name": value'),
    "Extra data": ("there is more here after the file's last closing bracket", "check that the brackets pair up"),
    "Invalid control": ("this text is not closed on its line", 'end it with ", or write a line break as \\n'),
    "Invalid \\": ("a backslash here is not followed by a known code", "for a backslash itself, write two"),
}


class _UnusableError(Exception):
    """Something that the json module would let through. The pass for positions says what and where."""


def read_json(text: str, file: str) -> Any:
    """The data in `text`, or RulesError."""
    try:
        data = json.loads(text, object_pairs_hook=_group, parse_int=_whole, parse_float=_real, parse_constant=_real)
        _check_depth(data)
    except json.JSONDecodeError as fault:
        raise _explain(fault, text, file) from None
    except (_UnusableError, RecursionError):
        locate_json(text, file)
        raise too_deep(Span(file)) from None
    if _SURROGATE.search(text):
        for token, at in _tokens(text, file):
            if _SURROGATE.search(token) and re.search("[\ud800-\udfff]", json.loads(token)):
                raise half_a_character(at)
    return data


def _group(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    group = dict(pairs)
    if len(group) < len(pairs):
        raise _UnusableError
    return group


def _whole(token: str) -> int:
    if len(token) > LONGEST_NUMBER:
        raise _UnusableError
    return int(token)


def _real(token: str) -> float:
    if _is_bad_number(token):
        raise _UnusableError
    return float(token)


def _is_bad_number(token: str) -> bool:
    try:
        return not math.isfinite(float(token)) or len(token) > LONGEST_NUMBER
    except ValueError:
        return False


def _check_depth(data: Any) -> None:
    level: list[Any] = [[data]]
    for _ in range(DEEPEST + 1):
        inside = chain.from_iterable(outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [inner for inner in inside if isinstance(inner, (dict, list))]
    if level:
        raise _UnusableError


def _explain(fault: json.JSONDecodeError, text: str, file: str) -> RulesError:
    if not text.strip():
        return refusal("cut-short", Span(file, 1), "this file is empty", "use another copy, or save it again")
    rest = text[fault.pos :].strip()
    if fault.msg.startswith("Unterminated") or (fault.msg != "Extra data" and _UNFINISHED.fullmatch(rest)):
        end = Span(file, text.rstrip().count("\n") + 1)
        hint = "it may not have been saved or copied in full: use another copy, or add the missing end"
        return refusal("cut-short", end, "this file is cut short: it stops before everything in it is closed", hint)
    message, hint = next(
        (wording for start, wording in _FAULTS.items() if fault.msg.startswith(start)),
        ("a value should come here", "write text in double quotes, a number, true, false or null"),
    )
    if rest[0] in "“”„‘’'":
        message, hint = f"JSON cannot use the quotation mark {rest[0]}", 'use straight double quotes: "'
    elif "trailing comma" in fault.msg or (rest[0] in "]}" and text[: fault.pos].rstrip().endswith(",")):
        message, hint = "there is a comma after the last entry", "take that comma out"
    return refusal("syntax", Span(file, fault.lineno, fault.colno), message, hint)


def _tokens(text: str, file: str) -> Iterator[tuple[str, Span]]:
    line, before = 1, -1
    for match in _TOKEN.finditer(text):
        if match[0] == "\n":
            line, before = line + 1, match.start()
        else:
            yield match[0], Span(file, line, match.start() - before)


def locate_json(text: str, file: str) -> Located:
    """The positions in `text`. Raises RulesError for repeated keys, unusable numbers and too much nesting."""
    top = Located(Span(file), style="[")
    stack = [top]
    key: str | None = None
    repeats: list[Problem] = []
    for token, at in _tokens(text, file):
        parent = stack[-1]
        if token in ("]", "}"):
            stack.pop()
            if len(stack) <= 1:
                break
        elif parent.style == "{" and key is None:
            key = _unquote(token)
            if key in parent.keys:
                repeats.append(repeated_key(key, at, parent.keys[key]))
            parent.keys.setdefault(key, at)
        else:
            step: Step = len(parent.children) if key is None else key
            node = parent.children[step] = Located(at, _unquote(token), token[0] if token[0] in '"[{' else "")
            key = None
            if token in ("[", "{"):
                stack.append(node)
                if len(stack) > DEEPEST + 1:
                    raise too_deep(at)
            elif not node.style and _is_bad_number(token):
                hint = f"write an ordinary number of at most {LONGEST_NUMBER} digits"
                raise refusal("bad-number", at, "this is not a number that can be used", hint)
    raise_any(repeats)
    return top.children[0]


def _unquote(token: str) -> str:
    if "\\" not in token:
        return token.strip('"')
    try:
        return str(json.loads(token))
    except ValueError:  # past a repeated key, the text has not been checked
        return token
