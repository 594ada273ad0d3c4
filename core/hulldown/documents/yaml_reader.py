"""YAML text to plain data and positions, read as a player means it.

PyYAML only parses. The values are built here, so no YAML 1.1 guess (12:30 as 750, no as false) and no tag applies.
"""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from hulldown.documents.lenient_yaml import CURLY, LenientLoader
from hulldown.documents.positions import DEEPEST, LONGEST_NUMBER, Located, half_a_character, repeated_key, too_deep
from hulldown.documents.problems import Problem, RulesError, Span, raise_any, refusal, suggest

MOST_COPIED = 100_000  # values that aliases may add to a file
_LONG_TEXT = 20_000  # characters; past this, libyaml's speed matters
_TAB_WIDTHS = (2, 4, 8)

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"[-+]?(?:[0-9]+|([0-9]*\.[0-9]+))")
_INDENT = re.compile(r"(?:[ \t]|-(?=[ \t]))*")
_QUOTE_IT = 'put the whole value in quotes, "like this"'
_LINE_UP = "start entries of the same kind in the same column, and those inside them further right"


class _Value(NamedTuple):
    data: Any
    node: Located
    weight: int = 1  # how many values it holds, long text counting as several
    height: int = 0


def read_yaml(text: str, file: str) -> tuple[Any, Located]:
    """The data in `text` and its positions, or RulesError."""
    if "\t" not in text:
        return _Reader(text, file).read()
    # Nothing says how wide the author's tabs were, so the usual widths are tried.
    mixed = re.search(r"^ +[^\s#]", text, re.MULTILINE) and re.search(r"^ *\t\s*?[^\s#]", text, re.MULTILINE)
    readings, faults = [], []
    for width in _TAB_WIDTHS:
        try:
            readings.append(_Reader(text, file, width).read())
        except RulesError as fault:
            if fault.problems[0].code != "syntax" and not mixed:
                raise
            faults.append(fault)
        if readings and not mixed:
            break
    if not readings:
        raise max(faults, key=lambda fault: (fault.problems[0].code != "syntax", fault.problems[0].line))
    if mixed and len({"".join(repr(data).split()) for data, _ in readings}) > 1:
        at = Span(file, text.count("\n", 0, mixed.end()) + 1, 1)
        message = "tabs and spaces are both used to indent, and what belongs to what depends on how wide a tab is"
        raise refusal("mixed-indent", at, message, "indent with spaces only")
    return readings[0]


def meaning(word: str) -> Any:
    """What a value without quotes stands for."""
    if len(word) <= LONGEST_NUMBER and (number := _NUMBER.fullmatch(word)):
        return float(word) if number[1] else int(word)
    return _WORDS.get(word.lower(), word)


class _Reader:
    """One reading of a text, at one width of tab."""

    def __init__(self, text: str, file: str, tab_width: int = 1) -> None:
        self.file = file
        self.lines = text.split("\n")
        self.widened: dict[int, int] = {}  # by line, so that columns can be given as they are in the file
        for number, line in enumerate(self.lines):
            if "\t" in line and (indent := _INDENT.match(line)):
                self.lines[number] = indent[0].expandtabs(tab_width) + line[indent.end() :].replace("\t", " ")
                self.widened[number] = len(self.lines[number]) - len(line)

    def read(self) -> tuple[Any, Located]:
        text = "\n".join(self.lines)
        if len(text) > _LONG_TEXT and yaml.__with_libyaml__ and not CURLY.search(text):
            try:
                return self._document(yaml.parse(text, yaml.CBaseLoader))
            except (yaml.YAMLError, ValueError):
                pass  # libyaml words its faults differently, so the Python parser finds this one again
        try:
            return self._document(yaml.parse(text, LenientLoader))
        except yaml.MarkedYAMLError as fault:
            raise refusal("syntax", *self._explain(fault)) from None
        except yaml.reader.ReaderError as fault:
            at = Span(self.file, text.count("\n", 0, fault.position) + 1)
            raise refusal("syntax", at, "this line holds a character that cannot be printed", "type it again") from None
        except (ValueError, OverflowError):  # PyYAML hands a \U code to chr unchecked
            message = "a \\U code in this file stands for no character"
            raise refusal("syntax", Span(self.file), message, "type the character itself") from None

    def _at(self, mark: Any) -> Span:
        line = min(mark.line, len(self.lines) - 1)
        return Span(self.file, line + 1, max(1, mark.column + 1 - self.widened.get(line, 0)))

    def _document(self, events: Iterator[Any]) -> tuple[Any, Located]:
        self.events = events
        self.anchors: dict[str, _Value] = {}
        self.copied = 0
        self.repeats: list[Problem] = []
        found = _Value(None, Located(Span(self.file, 1, 1)))
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(events), 0)
                if found.data is None:
                    found = value
                elif value.data is not None:
                    message = "a second document starts here, and a file can hold only one"
                    raise refusal("syntax", self._at(event.start_mark), message, "take out the line of dashes")
        raise_any(self.repeats)
        return found.data, found.node

    def _value(self, event: Any, depth: int) -> _Value:
        at = self._at(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._copy(str(event.anchor), at, depth)
        if event.tag:
            raise refusal("syntax", at, "a value cannot start with ! here: tags are not read", _QUOTE_IT)
        if isinstance(event, yaml.ScalarEvent):
            if re.search("[\ud800-\udfff]", event.value):
                raise half_a_character(at)
            data = event.value if event.style else meaning(event.value)
            value = _Value(data, Located(at, event.value, event.style or ""), 1 + len(event.value) // 50)
        elif depth >= DEEPEST:
            raise too_deep(at)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = list(self._inside(depth))
            node = Located(at, children={index: item.node for index, item in enumerate(items)})
            value = _holding([item.data for item in items], node, items)
        else:
            value = self._group(at, list(self._inside(depth)))
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def _inside(self, depth: int) -> Iterator[_Value]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self._value(event, depth + 1)

    def _group(self, at: Span, items: list[_Value]) -> _Value:
        data: dict[str, Any] = {}
        node = Located(at)
        merged: list[tuple[Any, Located]] = []
        for key, value in zip(items[::2], items[1::2], strict=True):
            if key.height:
                hint = "give each name its own entry, and check for doubled brackets"
                raise refusal("syntax", key.node.at, "a list or a group stands here in place of a name", hint)
            name = key.node.written
            if name == "<<" and not key.node.style:
                several = isinstance(value.data, list)
                merged += zip(value.data, value.node.children.values(), strict=True) if several else [value[:2]]
            elif name in data:
                self.repeats.append(repeated_key(name, key.node.at, node.keys[name]))
            else:
                data[name], node.children[name], node.keys[name] = value.data, value.node, key.node.at
        for group, source in merged:
            if not isinstance(group, dict):
                raise refusal("syntax", source.at, "<< can only copy in a group of entries", "write <<: *name")
            for name in group:
                if name not in data:
                    data[name], node.children[name] = group[name], source.children[name]
                    node.keys[name] = source.keys[name]
        return _holding(data, node, items)

    def _copy(self, anchor: str, at: Span, depth: int) -> _Value:
        if anchor not in self.anchors:
            message = f"*{anchor} asks for a copy of something marked &{anchor}, and nothing before it is"
            raise refusal("syntax", at, message, suggest(anchor, self.anchors, _QUOTE_IT))
        value = self.anchors[anchor]
        self.copied += value.weight
        if self.copied > MOST_COPIED:
            message = f"the copies made with * come to more than the limit of {MOST_COPIED:,} values"
            raise refusal("too-many-copies", at, message, "use fewer copies of copies")
        if depth + value.height > DEEPEST:
            raise too_deep(at)
        return value._replace(data=copy.deepcopy(value.data))

    def _explain(self, fault: yaml.MarkedYAMLError) -> tuple[Span, str, str]:
        context, problem = fault.context or "", fault.problem or ""
        at = self._at(fault.problem_mark)
        opened = self._at(fault.context_mark or fault.problem_mark)
        line = self.lines[at.line - 1]
        column = getattr(fault.problem_mark, "column", 0)
        if line.lstrip().startswith("```"):
            return at, "this line marks the start or end of a quotation in a post", "take out the lines of backticks"
        if "escape" in problem:
            return at, "a backslash inside double quotes is not followed by a known code", "use single quotes"
        if "quoted scalar" in context:
            return opened, "this quotation mark is never closed", "add the closing one at the end of the text"
        if "simple key" in context:
            return opened, "this line has no colon after its name", "write name: value, with a space after the colon"
        if "flow" in context:
            return self._explain_brackets(context, problem, at, opened)
        if "mapping values" in problem:
            if re.search(r":\s", line[:column]):
                return at, "there is a second colon on this line", f"give each entry its own line, or {_QUOTE_IT}"
            above = next((n for n in range(at.line - 1, 0, -1) if self.lines[n - 1].partition("#")[0].strip()), 0)
            if above and not re.search(r":(\s|$)", self.lines[above - 1]):
                hint = "write name: value, with a space after the colon"
                return Span(self.file, above), "this line has no colon and space after its name", hint
            return at, "this line is indented further than the entry above it", _LINE_UP
        if "sequence entries" in problem:
            return at, "a list with dashes cannot start on the same line as its name", "move the dash to a new line"
        if "block scalar" in context:
            return at, "text that follows | or > must start on the next line", f"move it down, or {_QUOTE_IT}"
        if "cannot start any token" in problem or re.search("alias|anchor|tag|directive", context + problem):
            sign = self.lines[opened.line - 1][getattr(fault.context_mark, "column", column) :][:1]
            return opened, f"a value cannot start with {sign}", _QUOTE_IT
        if not line[:column].strip():
            return at, "this line does not line up with those above it", _LINE_UP
        return at, "there is more on this line than one value", f"check the brackets and quotes, or {_QUOTE_IT}"

    def _explain_brackets(self, context: str, problem: str, at: Span, opened: Span) -> tuple[Span, str, str]:
        if "node" in context:
            if "stream end" in problem:
                end = Span(self.file, "\n".join(self.lines).rstrip().count("\n") + 1)
                return end, "the file ends inside brackets", "add the closing bracket"
            return at, "a value is missing here", "look for a doubled comma, or a bracket that is not closed"
        pair = "[]" if "sequence" in context else "{}"
        if at.line == opened.line and "stream end" not in problem:
            return at, f"a comma or a closing {pair[1]} is missing before this", "put a comma between entries"
        hint = f"close it with {pair[1]}, and put a comma between the entries inside"
        return opened, f"this {pair[0]} is not closed, or a comma is missing inside it", hint


def _holding(data: Any, node: Located, items: list[_Value]) -> _Value:
    height = 1 + max((item.height for item in items), default=0)
    return _Value(data, node, 1 + sum(item.weight for item in items), height)
