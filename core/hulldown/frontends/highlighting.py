"""A Pygments lexer and a TextMate grammar for rule files, from one list of patterns and the grammar's keywords.

`python -m hulldown.frontends.highlighting` refreshes the TextMate grammar. The patterns must suit Oniguruma too.
"""

from __future__ import annotations

import json
import re
from importlib import resources
from pathlib import Path
from typing import Any, ClassVar

from hulldown.frontends.extras import needs
from hulldown.language.syntax.wordings import grammar_text

with needs("lsp", "highlighting"):
    from pygments import token
    from pygments.lexer import RegexLexer, bygroups

__all__ = ["RulesLexer", "textmate"]

GRAMMARS = Path(str(resources.files("hulldown.grammars")))
TEXTMATE_FILE = GRAMMARS / "hulldown.tmLanguage.json"

_TOKENS = {
    "comment.line.number-sign": token.Comment.Single,
    "string.quoted.double": token.String.Double,
    "constant.numeric": token.Number,
    "constant.language": token.Keyword.Constant,
    "keyword.control": token.Keyword,
    "storage.type": token.Keyword.Declaration,
    "entity.name.function": token.Name.Function,
    "keyword.operator": token.Operator,
    "punctuation.separator": token.Punctuation,
    "variable.other": token.Name,
}
# A chapter is free text, but for its references, until the next line at the margin.
_CHAPTER, _REFERENCE, _MARGIN = r"^(?:(?:replace|remove)[ ]+)?chapter\b", r"\{[^{}\n]*\}", r"^(?=[^\s#])"


def keywords() -> list[str]:
    """Every word and phrase that the grammar quotes, the longest first."""
    text = re.sub(r"(?m)(^|\s)//.*", "", grammar_text())
    phrases = {phrase for phrase in re.findall(r'"((?:[^"\\\n]|\\.)*)"', text) if phrase[:1].isalpha()}
    return sorted(phrases, key=lambda phrase: (-len(phrase), phrase))


def _patterns() -> list[tuple[str, tuple[str, ...]]]:
    """Each with the scope of each of its groups, or of the whole. The first that matches wins."""
    phrases = "|".join(phrase.replace(" ", "[ ]+") for phrase in keywords())
    name, space = r"[^\W\d]\w*", ""
    return [
        (r"#.*", ("comment.line.number-sign",)),
        (r"\b\d[^\W_]*_\w*", ("variable.other",)),  # a name such as 7th_hussars
        # A number takes the quotation mark that follows it, so that inches never open a text.
        (r'\d+:\d\d\b|\b\d*d\d+\b|\d+(?:\.\d+)?["”″]?', ("constant.numeric",)),
        (r'["“”„][^"“”\n]*["“”]?', ("string.quoted.double",)),
        (
            rf"^((?:(?:change|replace|remove)[ ]+)?(?:{phrases}))\b([ ]*)((?:{name})?)",
            ("storage.type", space, "entity.name.function"),
        ),
        # Keywords are contextual: what is owned, called or given a figure is a name, however it is spelt.
        (rf"(['’]s?|\bits)([ ]+)({name})", ("keyword.operator", space, "variable.other")),
        (rf"{name}(?=\(|['’]|:[ ]*[^\s#])", ("variable.other",)),
        (r"\b(?:yes|no|nothing)\b", ("constant.language",)),
        (rf"\b(?:{phrases})\b", ("keyword.control",)),
        (name, ("variable.other",)),
        (r"[-+*/<>=%−–°]|['’]s?", ("keyword.operator",)),
        (r"[()\[\],:|]", ("punctuation.separator",)),
    ]


def _action(scopes: tuple[str, ...]) -> Any:
    kinds = [_TOKENS.get(scope, token.Whitespace) for scope in scopes]
    return bygroups(*kinds) if len(kinds) > 1 else kinds[0]


class RulesLexer(RegexLexer):  # type: ignore[misc]
    """Hulldown rule files, known to Pygments as `hulldown`."""

    name = "Hulldown"
    aliases: ClassVar[list[str]] = ["hulldown"]
    filenames: ClassVar[list[str]] = ["*.rules"]
    flags = re.MULTILINE | re.IGNORECASE
    tokens: ClassVar[dict[str, Any]] = {
        "chapter": [
            (_MARGIN, token.Whitespace, "#pop"),
            (_REFERENCE, token.Name),
            (r"[^{\n]+|.|\n", token.String.Doc),
        ],
        "root": [
            (_CHAPTER, token.Keyword.Declaration, "chapter"),
            *((pattern, _action(scopes)) for pattern, scopes in _patterns()),
            (r"\s", token.Whitespace),
            (r".", token.Text),
        ],
    }


def textmate() -> str:
    """The text of the TextMate grammar."""
    chapter = {"begin": f"(?i){_CHAPTER}", "beginCaptures": {"0": {"name": "storage.type.hulldown"}}, "end": _MARGIN}
    patterns: list[dict[str, Any]] = [chapter | {"patterns": [{"match": _REFERENCE, "name": "string.other.hulldown"}]}]
    for pattern, scopes in _patterns():
        named = {str(group): {"name": f"{scope}.hulldown"} for group, scope in enumerate(scopes, 1) if scope}
        patterns.append({"match": f"(?i){pattern}", **({"captures": named} if len(scopes) > 1 else named["1"])})
    grammar = {
        "comment": "Made from rules.lark by: python -m hulldown.frontends.highlighting",
        "name": "Hulldown",
        "scopeName": "source.hulldown",
        "fileTypes": ["rules"],
        "patterns": patterns,
    }
    return json.dumps(grammar, indent=2) + "\n"


if __name__ == "__main__":
    TEXTMATE_FILE.write_text(textmate(), encoding="utf-8")
    print(TEXTMATE_FILE)
