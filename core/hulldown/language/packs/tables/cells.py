"""What one cell says, taken by itself."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

from hulldown.documents.problems import Span
from hulldown.language import dice, ops
from hulldown.language.editions import RESERVED
from hulldown.language.packs.tables.records import Cell, as_name
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say

TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
TICKS = dict.fromkeys(("y", "x", "✓", "✔", "☑", "●", "•"), True) | dict.fromkeys(("n", "✗", "✘", "☐"), False)
INCHES = "in"
AT_NO_RANGE = ("melee", "mêlée", "close_combat", "cc", "contact", "base_contact")  # among figures, each is 0
MOST_COPIES = 50
_PER_INCH = {INCHES: Decimal(1), "mm": Decimal("25.4"), "cm": Decimal("2.54")}
_DASHES = str.maketrans("‐‑‒–—―−", "-------")
_QUARTERS = {"¼": ".25", "½": ".5", "¾": ".75"}
_AMOUNT = re.compile(
    r"""(?P<sign>[-+]?)(?P<money>[$£€])?\ ?(?P<digits>[.,]?[0-9][0-9.,'’ ]{0,24}?)(?P<power>e[-+]?[0-9]{1,2})?\ ?
    (?:(?P<inches>["”″“]|''|’’|in\.?|inch(?:es)?)|(?P<metric>[cm]m)|(?P<label>[%°$£€]|pts?\.?|points?))?""",
    re.VERBOSE,
)
_TWO_WAYS = re.compile(r"[-+]?([1-9][0-9]{0,2})[.,]([0-9]{3})")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?[/.-]\d\d?[/.-]\d{{4}}|\d\d?[-. ]+{_MONTH}|{_MONTH}[-. ]+\d\d?")
_KEYWORD = re.compile(r"""\w[\w ×./'’"”″+&*%!-]*""")
_LONGEST_KEYWORD = 6  # words


class Amount(NamedTuple):
    value: Decimal
    measure: str  # or empty
    labelled: bool  # as in 50% and 10 pts


def name_of(text: str) -> str:
    """A name that a rule can spell, or none. One that starts with a digit needs a `_`, as in 7th_hussars and 88_mm."""
    name = as_name(text)
    if "_" not in name and (digits := re.match(r"\d+", name)):
        return f"{digits[0]}_{name[digits.end() :]}"
    return f"{name}_" if name in RESERVED else name


def bare(text: str) -> str:
    """In lower case, with plain dashes, and without the marks that keep a spreadsheet from altering it."""
    text = text.lower() if text.isascii() else text.lower().translate(_DASHES)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'") or text


def is_dash(text: str) -> bool:
    return not bare(text).strip("- ") or bare(text) == "nothing"


def is_inapplicable(text: str) -> bool:
    return bare(text) in ("n/a", "n.a.", "#n/a")


def is_figure(text: str) -> bool:
    """Whether it could not be a heading or a name."""
    return bool(re.fullmatch(r"[-+]? ?[.,]?\d[\d .,:/+%\"”″'*-]*(e[-+]?\d+|d\d+.*|in|[cm]m)?", bare(text)))


def amount(text: str, measured: bool = False) -> Amount | None:
    return _amount(text, measured) if len(text) < 40 else None


@lru_cache(maxsize=1024)  # a column has few figures, and each is asked about several times
def _amount(text: str, measured: bool) -> Amount | None:
    text = re.sub(r"(\d?) ?([¼½¾])", lambda it: (it[1] or "0") + _QUARTERS[it[2]], bare(text))
    text = re.sub(r"(?<=\d) 1/2", ".5", text)
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    measure = INCHES if match["inches"] else match["metric"] or ""
    if _TWO_WAYS.fullmatch(match["digits"]) and not (measured or measure or match["power"]):
        return None
    if (digits := _without_thousands(match["digits"])) is None:
        return None
    value = Decimal(match["sign"] + digits + (match["power"] or ""))
    return Amount(value, measure, bool(match["label"] or match["money"])) if abs(value) <= 1_000_000_000 else None


def with_thousands(text: str, others: Iterable[str]) -> str:
    """`1,200` is 1200 in a column whose decimals have points."""
    if not (match := _TWO_WAYS.fullmatch(text)):
        return text
    marks = {found[1] for other in others if (found := re.fullmatch(r"\d+([.,])\d\d?", other))}
    return text.replace(mark, "") if marks and (mark := text[match.end(1)]) not in marks else text


def _without_thousands(digits: str) -> str | None:
    if re.fullmatch(r"\d*[.,]?\d+|\d+\.", digits):
        return digits.replace(",", ".")
    grouped = re.fullmatch(r"(\d{1,3}([ '’.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits)
    return grouped and f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"


def hundredths(value: Decimal, measure: str = "") -> Decimal:
    """Of an inch, if it is a length."""
    return (value / _PER_INCH.get(measure, Decimal(1))).quantize(Decimal("0.01"), ROUND_HALF_UP)


def written_out(value: Decimal, measure: str, at: Span) -> s.Expression:
    value = hundredths(value, measure)
    digits = f"{abs(value):f}".rstrip("0").rstrip(".")
    if not measure and "." not in digits:
        return s.Number(int(value), at=at)
    size = s.Length(digits, at=at) if measure else s.Decimal(digits, at=at)
    return s.Phrase(ops.NEGATIVE, (size,), at=at) if value < 0 else size


def amounts(text: str, measured: bool) -> list[Amount]:
    """One, or several as in 12/24; or none."""
    if one := amount(text, measured):
        return [one]
    parts = [] if _DATE.fullmatch(bare(text)) else [amount(part.strip(), measured) for part in text.split("/")]
    return [part for part in parts if part] if all(parts) else []


def throw(cell: Cell) -> s.Expression | None:
    """Dice. A D66 is two dice read as digits, which no one die can stand for."""
    count, faces, bonus = dice.unpacked(dice.read(bare(cell.text)) or 0)
    if not count or faces == 66:
        return None
    thrown, extra = s.Dice(count, faces, at=cell.at), s.Number(abs(bonus), at=cell.at)
    return s.Phrase(ops.PLUS if bonus > 0 else ops.MINUS, (thrown, extra), at=cell.at) if bonus else thrown


def target(cell: Cell) -> s.Expression | None:
    match = re.fullmatch(r"([0-9]{1,3}) ?\+{1,3}", bare(cell.text))
    return match and s.Phrase(ops.TARGET, (s.Number(int(match[1]), at=cell.at),), at=cell.at)


def clock(cell: Cell) -> s.Expression | None:
    match = re.fullmatch(r"([0-9]{1,2}:[0-5][0-9])(:00)?", cell.text)
    return match and s.Time(match[1], at=cell.at)


def keywords(cell: Cell) -> list[str]:
    """The items of a list, or the one word; or none if it reads as prose."""
    if re.fullmatch(r"[^\W\d][\w /-]{0,79}", cell.text) and not cell.lines and not _DATE.fullmatch(bare(cell.text)):
        return [cell.text] if as_name(cell.text) else []
    items = [item for line in cell.lines or (cell.text,) for part in _parted(line) if (item := part.strip())]
    return items if all(map(_is_keyword, items)) else []


def counted(item: str) -> tuple[int, str]:
    """`2x Rifle`, `2 Rifles` and `Rifle (x2)` are two of it."""
    before = re.fullmatch(r"(?i)(?P<count>\d\d?)(?: ?[x×*] ?| )(?P<what>.+)", item)
    match = before or re.fullmatch(r"(?i)(?P<what>.+?) ?\(?[x×] ?(?P<count>\d\d?)\)?", item)
    return (int(match["count"]), match["what"]) if match and 0 < int(match["count"]) <= MOST_COPIES else (1, item)


def rated(item: str, at: Span) -> s.Call | None:
    """A keyword with a figure, as `Tough(3)`, `Blast (3")`, `Deadly (D3)` and `Poison (4+)` are."""
    if not (match := re.fullmatch(r"([^\W\d][^()\[\]]*?) ?[(\[] ?([^()\[\]]+?)\+? ?[)\]]", item)):
        return None
    one = amount(match[2])
    figure = written_out(one.value, one.measure, at) if one else throw(Cell(match[2], at))
    return s.Call(name_of(match[1]), (figure,), at=at) if figure else None


def rated_word(keyword: s.Call) -> str:
    return name_of(re.sub(r"\(1(?=d)", "(", say(keyword)).replace("-", " minus "))


def _parted(line: str) -> Iterator[str]:
    """At each comma or the like that is not in brackets."""
    depth = start = 0
    for place, letter in enumerate(line):
        depth += (letter in "([") - (letter in ")]")
        if letter in ",;|•" and depth <= 0:
            yield line[start:place]
            start = place + 1
    yield line[start:]


def _is_keyword(item: str) -> bool:
    """It may have more in brackets, as `Transport (12)` has."""
    head = re.split(r" ?[(\[]", bare(item))[0]
    brief = head.count(" ") < _LONGEST_KEYWORD and len(item) <= 80 and not re.search(r" .*[a-z]{4}\.$|\. .*[.!]$", head)
    worded = re.search(r"^[^\W\d]|[^\W\d]{2}", head) and not _DATE.fullmatch(head)
    return bool(brief and worded and _KEYWORD.fullmatch(head) and as_name(item))


def fault(text: str) -> str:
    """Why text is no figure."""
    if _TWO_WAYS.fullmatch(text):
        return f"{text} could have a decimal mark or a thousands mark"
    if amounts(text, False) or dice.read(text) or re.fullmatch(r"\d+\+", text) or text.lower() in TRUTHS:
        return f'"{text}" is unlike the rest of its column'
    return f'"{text[:60]}" is not a figure that the rules can use'


def cure(text: str, usual: str) -> str:
    """A hint for text that stands where a rule needs a figure."""
    if match := _TWO_WAYS.fullmatch(text):
        small = f"{match[1]}.{match[2]}".rstrip("0").rstrip(".")
        return f"write {match[1]}{match[2]} or {small}"
    if _DATE.fullmatch(text.lower()):
        return "a spreadsheet may have taken it for a date: format the column as text, and type it again"
    if text.startswith(("=", "#")):
        return "its formula has no result: open the file in a spreadsheet, mend any error, and save it"
    wanted = usual or 'figures of one sort, such as 3, 2.5, 6", 4+, 2D6, yes or no; or else words'
    return f"write {wanted}, or a dash for none; remarks can go in a column headed notes"
