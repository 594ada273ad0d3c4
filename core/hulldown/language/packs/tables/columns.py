"""What the cells of one column say, taken together. Any that does not fit the rest is kept as text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from hulldown.documents.problems import Problem, and_more, error, warning
from hulldown.language import ops
from hulldown.language.packs.tables import cells
from hulldown.language.packs.tables.context import Context
from hulldown.language.packs.tables.layout import Column
from hulldown.language.packs.tables.records import Cell
from hulldown.language.syntax import nodes as s

_FIGURE, _TRUTH, _TIME, _WORDS = "figure", "truth", "time", "words"
_SORTS: dict[type, str] = dict.fromkeys((s.Number, s.Decimal, s.Length, s.Dice), _FIGURE)
_SORTS |= {s.Truth: _TRUTH, s.Time: _TIME, s.Name: _WORDS, s.Call: _WORDS}
_SAID = {_FIGURE: "a number", _TRUTH: "yes or no", _TIME: "a time"}
_NONE = ("none", "nil", "na", "null", "no")
_NOISE = Decimal("1e-9")  # that a spreadsheet's arithmetic leaves


class Entry(NamedTuple):
    value: s.Expression
    printed: str = ""  # where the value alone would print otherwise


def _core(value: s.Expression) -> s.Expression:
    """The first part of a list, of a sum or of a target number."""
    outer = (ops.LIST, ops.PLUS, ops.MINUS, ops.NEGATIVE, ops.TARGET)
    return _core(value.operands[0]) if isinstance(value, s.Phrase) and value.form in outer else value


def read_column(
    column: Column, given: Iterable[Cell], earlier: Sequence[s.Expression], context: Context, key: str = ""
) -> dict[Cell, Entry]:
    """`earlier` are the figures that the rules already have under its name. `key` is that of its chart, if any."""
    figures = [value for value in map(_core, earlier) if not isinstance(value, s.Call)]
    return _Column(column, list(given), figures, context, key).entries(context.problems)


class _Column:
    def __init__(
        self, column: Column, given: list[Cell], earlier: list[s.Expression], context: Context, key: str
    ) -> None:
        self.earlier = [value for value in earlier if type(value) in _SORTS]
        self.name, self.given, self.context, self.in_chart = column.name, given, context, bool(key)
        self.figures = context.figures | {key}  # the names that may stand for a figure
        marks = {part.measure for cell in given for part in cells.amounts(cell.text, False)} - {""}
        had_lengths = any(isinstance(value, s.Length) for value in earlier)
        # What a bare number is measured in. Beside inches and millimetres, it is in inches.
        self.measure = column.measure or (
            min(marks) if len(marks) == 1 else cells.INCHES if marks or had_lengths else ""
        )
        self.counted = not had_lengths and any(isinstance(value, s.Number) and value.value for value in earlier)
        self.measure = column.measure if self.counted else self.measure
        self.thrown = not self.measure and any(cells.throw(cell) for cell in given)
        self.usual = next(filter(None, map(self._sort, earlier)), "")
        texts = {cells.bare(cell.text) for cell in given if not self._is_none(cell)}
        self.lettered = self._are_lettered(texts)
        ticked = texts <= {*cells.TICKS, *cells.TRUTHS} and (texts != {"n"} or self.usual == _TRUTH)
        self.ticked = self.usual == _TRUTH or (ticked and not self.usual and not (key and texts & {*"xyn"}))

    def _are_lettered(self, texts: set[str]) -> bool:
        """As `A1` and `A2` are under Attacks, unless they could be dice or squares, or the rules know them as words."""
        coded = {text for text in texts if re.fullmatch(rf"{re.escape(self.name[:1])}\d+", text)}
        if not coded or self.name[0] == "d" or self.usual == _WORDS or not all(map(cells.amount, texts - coded)):
            return False
        squares = self.context.on_grid and not self.in_chart and not self.usual and not self.name.startswith("attack")
        return not squares and not coded & (self.context.words | self.context.mentioned)

    def _sort(self, value: s.Expression) -> str:
        """None for what may stand among any: the name of an option, or a word that may be a die."""
        if isinstance(value, s.Name) and (value.word in self.figures or re.fullmatch(r"d\d+", value.word)):
            return ""
        return _SORTS.get(type(value), "")

    def _is_none(self, cell: Cell) -> bool:
        return cells.is_dash(cell.text) or cells.is_inapplicable(cell.text)

    def entries(self, problems: list[Problem]) -> dict[Cell, Entry]:
        found = {cell: self._entry(cell) for cell in self.given}
        any_figure = any(self._sort(_core(entry.value)) == _FIGURE for entry in found.values())
        silent = (*_NONE[:-1], *(cells.AT_NO_RANGE if any_figure else ()))
        voters = (entry.value for cell, entry in found.items() if cells.name_of(cell.text) not in silent)
        sorts = Counter(filter(None, (self._sort(_core(value)) for value in voters)))
        calibres = [cell for cell in found if re.fullmatch(r"[\d.,]+ ?[cm]m", cells.bare(cell.text))]
        if self.usual == _WORDS or (not self.usual and sorts[_WORDS] >= sorts[_FIGURE] == len(calibres)):
            found |= {cell: Entry(s.Name(cells.name_of(cell.text), at=cell.at), cell.text) for cell in calibres}
            del sorts[_FIGURE]  # among the names of guns, 85mm is one more
        usual = self.usual or max(sorts, key=lambda sort: (sorts[sort], sort == _FIGURE), default="")
        sorted_as = {cell: self._sort(_core(entry.value)) for cell, entry in found.items()}
        found = {cell: self._fitted(cell, entry, usual) for cell, entry in found.items()}
        odd = [it for it in found if isinstance(found[it].value, s.Wording) and sorted_as[it] in _SAID.keys() - {usual}]
        if odd and self.usual in _SAID:  # once the old figures are gone, the checker cannot tell what they were
            message = f"this is {_SAID[sorted_as[odd[0]]]}, but {self.name} is {_SAID[usual]}{and_more(odd)}"
            problems.append(error("wrong-type", odd[0].at, message, f"write {_SAID[usual]}"))
            found |= {cell: Entry(self.earlier[0]) for cell in odd}
        if rounded := [cell for cell in self.given if self._is_rounded(cell) and usual == _FIGURE]:
            message = f"{rounded[0].text} is rounded to two decimal places{and_more(rounded)}"
            problems.append(warning("rounding", rounded[0].at, message, "round it yourself, if that is not right"))
        return found

    def _is_rounded(self, cell: Cell) -> bool:
        one = cells.amount(cell.text, bool(self.measure))
        exact = one and (one.measure or self.measure) in ("", cells.INCHES)
        return bool(one and exact and abs(one.value - cells.hundredths(one.value)) > _NOISE)

    def _entry(self, cell: Cell) -> Entry:
        text, at, name = cells.bare(cell.text), cell.at, cells.name_of(cell.text)
        if self._is_none(cell):
            return Entry(s.Phrase(ops.NOTHING, (), at=at), "–")
        paces = self.counted and re.fullmatch(r"(\d{1,6}) (?:squares?|hex(?:es)?|spaces?)", text)
        if match := paces or (self.lettered and re.fullmatch(r"\D(\d{1,6})", text)):
            return Entry(s.Number(int(match[1]), at=at), cell.text)
        if text in cells.TRUTHS or (self.ticked and text in cells.TICKS):
            return Entry(s.Truth((cells.TRUTHS | cells.TICKS)[text], at=at))
        numeric = re.fullmatch(r"[\W\d]+", text) and self.usual != _WORDS and not self.context.is_keyed(self.name)
        if (name in self.context.keys and not numeric and self.usual != _FIGURE) or re.fullmatch(r"d\d+", text):
            return Entry(s.Name(name, at=at), cell.text)
        digits = cells.with_thousands(cell.text, (other.text for other in self.given))
        if parts := cells.amounts(digits, bool(self.measure)):
            return self._amounts(cell, parts)
        if value := cells.target(cell) or cells.throw(cell):
            printed = cell.text if text.endswith("++") else ""
            return Entry(s.Wording(cell.text, at=at)) if self.measure else Entry(value, printed)
        if value := cells.clock(cell):
            return Entry(value)
        words = tuple(word for item in cells.keywords(cell) for word in self._words(item, cell))
        if name in self.context.keys or len(words) == 1:
            word = s.Name(name, at=at) if name in self.context.keys else words[0]
            return Entry(word, cell.text if cell.text != name else "")
        printed = ", ".join(cell.lines) or cell.text
        return Entry(s.Phrase(ops.LIST, words, at=at), printed) if words else Entry(s.Wording(cell.text, at=at))

    def _words(self, item: str, cell: Cell) -> list[s.Expression]:
        """What one item of a list stands for: a word, several of a chart's row, or a keyword with its figure."""
        context, name = self.context, cells.name_of(item)
        if name not in context.words:
            count, what = cells.counted(item)
            rows = (it for it in (cells.name_of(what), cells.name_of(what).removesuffix("s")) if it in context.keys)
            if what != item and (row := next(rows, "")):
                return [s.Name(row, at=cell.at)] * count
            keyword = cells.rated(item, cell.at)
            renames = keyword and cells.rated_word(keyword) != name and name in context.mentioned
            if keyword and keyword.name not in context.calls and not renames:
                return [keyword]
        return [s.Name(name, at=cell.at)]

    def _amounts(self, cell: Cell, parts: list[cells.Amount]) -> Entry:
        measures = [part.measure or parts[-1].measure or self.measure for part in parts]
        values = tuple(cells.written_out(it.value, unit, cell.at) for it, unit in zip(parts, measures, strict=True))
        fractional = any(part.value % 1 for part in parts)
        if (self.counted and any(measures)) or (self.thrown and (fractional or values[1:])):
            return Entry(s.Wording(cell.text, at=cell.at))
        printed = cell.text if values[1:] or parts[0].labelled else ""
        if measures[-1] not in ("", cells.INCHES):
            printed = cell.text if parts[-1].measure else cell.text + measures[-1]
        return Entry(s.Phrase(ops.LIST, values, at=cell.at) if values[1:] else values[0], printed)

    def _fitted(self, cell: Cell, entry: Entry, usual: str) -> Entry:
        sort, text = self._sort(_core(entry.value)), cells.bare(cell.text)
        worded = usual in (_WORDS, "") and sort == _WORDS and (self.in_chart or text in self.context.words)
        if text in _NONE and not worded and not (sort == _TRUTH == usual):
            return Entry(s.Phrase(ops.NOTHING, (), at=cell.at), "–")
        if usual == _FIGURE and cells.name_of(text) in cells.AT_NO_RANGE and text not in self.figures:
            return Entry(s.Phrase(ops.NOTHING, (), at=cell.at), cell.text)
        if usual == _FIGURE and re.fullmatch(r"d\d+", text) and text not in self.figures:
            return Entry((not self.measure and cells.throw(cell)) or s.Wording(cell.text, at=cell.at))
        if text == "d66" and text not in self.context.words:
            return Entry(s.Wording(cell.text, at=cell.at))
        if usual == _TRUTH and text in ("0", "1"):
            return Entry(s.Truth(text == "1", at=cell.at))
        return entry if sort in ("", usual) else Entry(s.Wording(cell.text, at=cell.at))
