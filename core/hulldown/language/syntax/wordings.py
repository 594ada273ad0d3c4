"""The text of the grammar: rules.lark, with the wordings of the records put in where it says `$RULE`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from string import Template

from hulldown.documents.files import shipped
from hulldown.language import ops

_SUBJECT = re.compile(r"^\{\w+\} (is )?")
_SYMBOL = re.compile(r"\{\w+\}|[a-z]+(?: [a-z]+)*|\.\.\.|[<>]=|'s|\S")  # words in a row are one keyword


def grammar_text() -> str:
    joining = defaultdict(list)
    for form in ops.FORMS:
        for rule, symbols in _alternatives(form):
            joining[rule].append(f"{symbols} -> {branch(form, rule)}")
    frame = Template((shipped("grammars") / "rules.lark").read_text(encoding="utf-8"))
    return frame.substitute({rule: "\n    | ".join(alternatives) for rule, alternatives in joining.items()})


def branch(form: ops.Form, rule: str) -> str:
    """What the parse tree calls a form, where it comes from that rule."""
    return f"{form.name}_predicate" if rule in ops.PREDICATES else f"{form.name}_form"


def _alternatives(form: ops.Form) -> Iterator[tuple[str, str]]:
    for rule, words in form.spellings:
        said = _SUBJECT.sub("", words) if rule in ops.PREDICATES else words
        yield rule, " ".join(map(_in_lark, _SYMBOL.findall(said)))


def _in_lark(symbol: str) -> str:
    if symbol == "...":
        return 'expr ("," expr)*'
    return symbol[1:-1] if symbol.startswith("{") else f'"{symbol}"'
