"""Text to lines of words. Whether a word is a keyword is left to the parser."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hulldown.documents.problems import Problem, Span, error
from hulldown.language.syntax.prose import without_chapters

LONGEST_LINE = 400  # words, continuations included
DEEPEST = 30  # levels of indentation, or of brackets

_WORD = re.compile(
    r"""(?P<skip>\s+|\#.*)
    |(?P<STRING>["“”„][^"“”]*["“”])
    |(?P<NAME>[^\W\d]\w*|\d[^\W_]*_\w*)
    |(?P<TIME>\d{1,2}:\d\d\b)
    |(?P<DIE_ROLL>\d+[dD]\d+\b)
    |(?P<LENGTH>\d+(?:\.\d+)?(?:["”″]|\s*(?i:inch(?:es)?)\b))
    |(?P<DECIMAL>\d+\.\d+)
    |(?P<NUMBER>\d+)
    |(?P<owner>['’‘][sS]\b|(?<=[sS])['’](?!\w))
    |(?P<symbol>>=|<=|[-+*/()\[\],:<>=%−–])
    |(?P<stray>.)""",
    re.VERBOSE,
)
_JOINERS = frozenset(
    {"and", "or", "+", "-", "*", "/", ",", "(", "[", ")", "]", "where", "when", "giving", "that", "suggesting"}
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
_STRAY_HINTS = {
    '"': 'text needs a quotation mark at each end, on the same line: "like this"',
    "'": "use 's for what a thing owns, as in target's side, and double quotation marks for text",
    ".": "a line needs no full stop; for what a thing owns write 's, as in target's side",
    ";": "put each statement on a line of its own",
    "!": 'write "is not" or "not"',
}


class Word(NamedTuple):
    kind: str  # a terminal's name, or "symbol"
    text: str  # in lower case, but for a STRING
    at: Span

    @property
    def width(self) -> int:
        """As it was written, with any quotation marks."""
        return len(self.text) + 2 if self.kind == "STRING" else len(self.text)


class Contest(NamedTuple):
    """A word that was read as a name, on a line from row `first` to `last` that also reads with it as a keyword."""

    word: str
    at: Span
    first: int
    last: int


@dataclass
class Line:
    """A line with its continuations. `depth` counts levels of indentation."""

    indent: int
    words: list[Word]
    depth: int = 0
    spoilt: bool = False

    @property
    def at(self) -> Span:
        return self.words[0].at


def spelt(words: Sequence[Word]) -> list[str]:
    """Text in quotation marks must not be taken for a keyword."""
    return ['"' if word.kind == "STRING" else word.text for word in words]


def written(words: Sequence[Word]) -> str:
    text = " ".join(f'{word.text}"' if word.kind == "LENGTH" else word.text for word in words)
    return re.sub(r" (?='s|[,)\]])|(?<=[(\[]) ", "", text)


def without_articles(words: Sequence[Word]) -> list[Word]:
    """The "the" before a name or a figure means nothing."""
    kinds = [word.kind for word in words[1:]]
    return [
        word
        for word, after in zip(words, [*kinds, ""], strict=False)
        if word[:2] != ("NAME", "the") or after not in ("NAME", "NUMBER", "LENGTH", "DECIMAL")
    ]


def is_name(text: str) -> bool:
    """Whether a rule file could spell it as one word."""
    match = _WORD.fullmatch(text)
    return match is not None and match.lastgroup == "NAME" and text == text.lower()


def read_lines(text: str, file: str, problems: list[Problem]) -> list[Line]:
    lines: list[Line] = []
    scanned = (_scan(raw, file, number, problems) for number, raw in enumerate(without_chapters(text).split("\n"), 1))
    rows = [row for row in scanned if row.words]
    closed = -1  # the last row of any brackets that are open
    for index, line in enumerate(rows):
        bracketed = index <= closed
        if not bracketed:
            closed = _closing_row(rows, index)
        if bracketed or (lines and _continues(lines[-1], line)):
            lines[-1].words += line.words
            lines[-1].spoilt |= line.spoilt
        else:
            lines.append(line)
    _measure_depths(lines, problems)
    return lines


def _closing_row(rows: list[Line], start: int) -> int:
    """A bracket that is never closed takes no rows with it, so that they are still checked."""
    depth = words = 0
    for index in range(start, len(rows)):
        depth += sum((word.text in "([") - (word.text in ")]") for word in rows[index].words if word.kind == "symbol")
        words += len(rows[index].words)
        if rows[index].spoilt or words > LONGEST_LINE:
            break
        if depth <= 0:
            return index
    return start


def _plain(raw: str) -> tuple[str, Sequence[int]]:
    """A row as a saved file is read, without invisible spaces and with accents composed; and its letters' columns."""
    plain = unicodedata.normalize("NFC", raw.translate(_INVISIBLE))
    if plain == raw:
        return raw, range(1, len(raw) + 1)
    kept = [n for n, letter in enumerate(raw, 1) if ord(letter) not in _INVISIBLE and not unicodedata.combining(letter)]
    return plain, kept + [len(raw)] * (len(plain) - len(kept))


def _scan(raw: str, file: str, number: int, problems: list[Problem]) -> Line:
    raw, columns = _plain(raw)
    line = Line(len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4)), [])
    for match in _WORD.finditer(raw):
        kind, text, at = match.lastgroup or "", match.group(), Span(file, number, columns[match.start()])
        if kind == "skip":
            continue
        if kind == "STRING":
            text = text[1:-1]
        elif kind == "LENGTH":
            text = text.rstrip('"”″inchesINCHES').strip()
        elif kind == "owner":
            kind, text = "symbol", "'s"
        else:
            text = text.replace("İ", "i").lower().replace("−", "-").replace("–", "-")
        line.words.append(Word(kind, text, at))
        if kind == "stray":
            hint = _STRAY_HINTS.get(text.translate(str.maketrans("“”„‘’", '"""\'\'')), "remove it")
            if text in "'’" and raw[match.start() - 1 :].lower().startswith(f"n{text}t"):
                hint = 'write it in full, with "not"'
            elif text in "'’" and raw[: match.start()][-1:].isdecimal():
                hint = "for a length, write: 4 feet"
            problems.append(error("syntax", at, f"the character {text!r} does not belong here", hint))
        elif kind in ("NUMBER", "DIE_ROLL", "DECIMAL", "LENGTH") and len(text) > 12:
            problems.append(error("too-large", at, "this number is too long", "numbers go up to 1000000000"))
        else:
            continue
        line.spoilt = True
        break
    return line


def _continues(above: Line, line: Line) -> bool:
    last, first = above.words[-1], line.words[0]
    if above.spoilt or (last.kind, last.text) == ("symbol", ":"):
        return False
    if line.indent <= above.indent:
        return line.indent == above.indent and first.kind == "symbol" and first.text in ")]"
    if last.kind != "STRING" and last.text in _JOINERS - {")", "]"}:
        return True
    # After a heading that lacks its colon, `when` begins a line of an example and continues nothing.
    heading = above.indent == 0 and bool({"example", "chart"} & {word.text for word in above.words[:2]})
    return (
        not heading
        and first.kind != "STRING"
        and first.text in _JOINERS | {"if", "otherwise", "unless"}
        and (first.text not in ("if", "otherwise") or line.words[-1].text != ":")
    )


def _measure_depths(lines: list[Line], problems: list[Problem]) -> None:
    margins = [0]
    for line in lines:
        if line.indent > margins[-1]:
            margins.append(line.indent)
        elif line.indent not in margins:
            options = [margin for margin in margins if margin > line.indent]
            hint = f"it starts with {line.indent} spaces; give it {options[0]}, like the lines that it belongs with"
            problems.append(error("indent", line.at, "this line does not line up with those above it", hint))
            margins[len(margins) - len(options) :] = [line.indent]
            line.spoilt = True
        del margins[margins.index(line.indent) + 1 :]
        line.depth = len(margins) - 1
        if line.depth > DEEPEST or len(line.words) > LONGEST_LINE or _brackets(line) > DEEPEST:
            hint = "give parts of it names of their own, as values or steps"
            problems.append(error("too-large", line.at, "this is too long or too deeply nested", hint))
            line.spoilt = True


def _brackets(line: Line) -> int:
    depth = deepest = 0
    for word in line.words:
        if word.kind == "symbol":
            depth += (word.text in "([") - (word.text in ")]")
            deepest = max(deepest, depth)
    return deepest
