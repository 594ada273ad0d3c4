"""A chapter's lines to its passages. Indentation tells the author's prose from the notes that stand under it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.passages import Proviso, Reference, Snippet, Words
from hulldown.documents.problems import Problem, Span, error, gathering, refusal, warning
from hulldown.language.syntax import prose

_DEEPEST, _LONGEST_REFERENCE = 12, 400
_TITLE = r'["“„](?P<title>.+)["”“]'
_HEADING = re.compile(rf"(?:(?P<verb>replace|remove)\s+)?chapter\s+{_TITLE}(?:\s+when\s+(?P<test>.+?))?\s*:?", re.I)
_SECTION = re.compile(rf"section {_TITLE}")
_DIAGRAM = re.compile(rf"diagram {_TITLE}:")
_SURVEY = re.compile(r"table of each (?P<subjects>.+?)(?: other than (?P<excepted>.+))?:")
_SHOW = re.compile(r"show (?:(?P<all>units|options|scenarios)|(?P<one>chart|scenario) (?P<name>[^\s:]+)):?")
_ITEM = re.compile(r"(?:[-*•]|(?P<number>\d+)[.)]) +(?P<text>.+)")
_NOTE = re.compile(r"(?P<keyword>covers|given|when) +(?P<text>.+)")
_STRAY_NOTE = re.compile(r'covers (\w+|"[^"]+")(, (\w+|"[^"]+"))*|given \w+ \w+ \w+ at [^\s.]+( facing \w+)?')
_OVERLAY = re.compile(r"(?P<kind>shade|hatch|label|line) (?P<where>.+?)(?:: +(?P<text>.+))?")
_TESTED = re.compile(r"places (?:for (?P<mover>\w+) )?where (?P<test>.+)")
_LINE = re.compile(r"from (?P<start>.+?) to (?P<end>.+?)(?:,? broken unless (?P<test>.+))?")
_CORNERS = re.compile(r"from (?P<start>\S+) to (?P<end>\S+)")
_COLUMN = re.compile(r"(?P<heading>[^:]+): +(?P<text>.+)")
_FORMS = (
    'write section "Title", diagram "Caption":, table:, table of each KIND:, show units, show options, show scenarios,'
    " show chart NAME, when OPTION: or credit: TEXT; or start a paragraph with a capital letter"
)


@dataclass
class _Line:
    text: str
    at: Span
    indent: int
    parted: bool = False  # from the line above, by a blank one
    under: list[_Line] = field(default_factory=list)

    def part(self, match: re.Match[str], group: str | int) -> Snippet:
        return _within(Snippet(self.text, self.at), match, group)

    def below(self) -> Iterator[_Line]:
        for line in self.under:
            yield line
            yield from line.below()


def _within(whole: Snippet, match: re.Match[str], group: str | int) -> Snippet:
    return Snippet(match[group], whole.at._replace(column=whole.at.column + match.start(group)))


def _listed(names: Snippet) -> list[Snippet]:
    return [_within(names, name, 0) for name in re.finditer(r'["“„][^"“”]*["”“]|(?!and\b)\b[^\s,]+', names.text)]


def read_chapter(chapter: prose.Chapter, layer: int, problems: list[Problem]) -> p.Chapter:
    """As much as can be read. The faults in the rest are added to `problems`."""
    reader = _Reader(layer, problems)
    heading = reader.outline(chapter)
    if not (match := _HEADING.fullmatch(heading.text.removeprefix("\ufeff"))):
        problems.append(error("syntax", heading.at, "this heading cannot be read", 'write: chapter "Title":'))
        return p.Chapter("", heading.at, layer)
    provisos = [*map(Proviso, chapter.applies), *([Proviso(heading.part(match, "test"))] if match["test"] else [])]
    passages, verb = reader.passages(heading.under, tuple(provisos)), (match["verb"] or "").lower()
    if bool(heading.under) == (verb == "remove"):
        message = "a chapter that is removed has no text" if heading.under else "this chapter is empty"
        problems.append(error("syntax", heading.at, message, "indent a chapter's text under its heading"))
    return p.Chapter(match["title"], heading.at, layer, verb, passages)


def _words(*pieces: Snippet) -> Words:
    """Of some lines, run together."""
    found: list[Snippet] = []
    for piece in pieces:
        found += [Snippet(" ", piece.at)] if found else []
        for match in re.finditer(r"\{([^{}]+)\}|([^{}]+)|(.)", piece.text):
            if match[3]:
                hint = "a reference stands in braces, on one line: {tank's movement}"
                raise refusal("syntax", _within(piece, match, 3).at, "this brace holds no reference", hint)
            if len(match[1] or "") > _LONGEST_REFERENCE:
                hint = "give it a name in the rules, as a value, and refer to that"
                raise refusal("too-large", _within(piece, match, 1).at, "this reference is too long", hint)
            found.append(Reference(*_within(piece, match, 1)) if match[1] else _within(piece, match, 2))
    return tuple(found)


class _Reader:
    def __init__(self, layer: int, problems: list[Problem]) -> None:
        self.layer, self.problems = layer, problems

    def outline(self, chapter: prose.Chapter) -> _Line:
        """The heading. Each line stands under the nearest above it that is indented less."""
        first, *rest = chapter.text or ("",)
        above, parted = [_Line(first, chapter.at, -1)], True
        for number, row in enumerate(rest, 1):
            text, margin = row.strip(), row[: len(row) - len(row.lstrip())]
            at = Span(chapter.at.file, chapter.at.line + number, len(margin) + 1)
            if text.startswith("##"):
                hint = 'for a heading write: section "Title"'
                self.problems.append(warning("comment", at, "# starts a comment, so this is not printed", hint))
            if not text or text.startswith("#"):
                parted |= not text
                continue
            line = _Line(text, at, len(margin.expandtabs(4)), parted)
            while above[-1].indent >= line.indent or len(above) > _DEEPEST:
                above.pop()
            above[-1].under.append(line)
            above.append(line)
            parted = False
        return above[0]

    def passages(self, lines: list[_Line], provisos: tuple[Proviso, ...]) -> list[p.Passage]:
        found: list[p.Passage] = []
        test: Snippet | None = None
        for first, *rest in _paragraphs(lines):
            earlier, test = test, None
            if first.under and (match := re.fullmatch(r"when (.+):", first.text)):
                test = first.part(match, 1)
                found += self.passages(first.under, (*provisos, Proviso(test)))
            elif first.text == "otherwise:" and earlier:
                found += self.passages(first.under, (*provisos, Proviso(earlier, False)))
            else:
                with gathering(self.problems):
                    passage = self._passage(first, rest)
                    passage.layer, passage.provisos = self.layer, provisos
                    found.append(passage)
        return found

    def _passage(self, line: _Line, rest: list[_Line]) -> p.Passage:
        if line.text == "table:":
            return _table(line)
        if match := _DIAGRAM.fullmatch(line.text):
            return _diagram(line, _words(line.part(match, "title")))
        if match := _SURVEY.fullmatch(line.text):
            excepted = _listed(line.part(match, "excepted")) if match["excepted"] else []
            return _with_columns(p.Survey(_listed(line.part(match, "subjects")), excepted=excepted, at=line.at), line)
        if match := _SHOW.fullmatch(line.text):
            return _shown(line, match)
        return _prose(line, rest)


def _match(form: re.Pattern[str], line: _Line, hint: str) -> re.Match[str]:
    if match := form.fullmatch(line.text):
        return match
    raise refusal("syntax", line.at, "this line cannot be read", hint)


def _stands_alone(line: _Line) -> bool:
    """A line of prose may happen to start with `when` and end with a colon, but has only notes under it."""
    if line.text.startswith("when "):
        return line.text.endswith(":") and not all(_NOTE.fullmatch(it.text) for it in line.below())
    forms = _SECTION, _SHOW, _DIAGRAM, _SURVEY
    return line.text in ("table:", "otherwise:") or any(form.fullmatch(line.text) for form in forms)


def _paragraphs(lines: list[_Line]) -> list[list[_Line]]:
    """The lines of each passage."""
    found: list[list[_Line]] = []
    for line in lines:
        last = found[-1][-1] if found else line
        ended = line is last or line.parted or last.under or _stands_alone(last)
        item = _ITEM.fullmatch(line.text)
        # A sentence may happen to break before a figure and its full stop.
        listed = item and (item["number"] in (None, "1") or ended or _ITEM.fullmatch(found[-1][0].text))
        if ended or listed or _stands_alone(line):
            found.append([])
        found[-1].append(line)
    return found


def _noted(passage: p.Passage, lines: Iterator[_Line]) -> Iterator[_Line]:
    """Gives the passage its notes, and yields the other lines."""
    for line in lines:
        if not (note := _NOTE.fullmatch(line.text)) or "|" in line.text:
            yield line
        elif note["keyword"] == "covers":
            passage.covers += _listed(line.part(note, "text"))
        else:
            passage.scene.append(Snippet(line.text, line.at))


def _prose(line: _Line, rest: list[_Line]) -> p.Prose:
    passage, start, under = p.Prose((), "paragraph", at=line.at), Snippet(line.text, line.at), [line, *rest][-1].below()
    if match := _SECTION.fullmatch(line.text):
        passage.style, start = "section", line.part(match, "title")
    elif match := re.fullmatch(r"credit: +(.+)", line.text):
        passage.style, start = "credit", line.part(match, 1)
    elif match := _ITEM.fullmatch(line.text):
        passage.style, start = "number" if match["number"] else "bullet", line.part(match, "text")
    elif re.match(r"(section|diagram|table|show|otherwise|credit|when)\b", line.text):
        raise refusal("syntax", line.at, "this line cannot be read", _FORMS)
    if stray := next((it for it in (line, *rest) if _STRAY_NOTE.fullmatch(it.text)), None):
        raise refusal("indent", stray.at, "this would be printed as prose", "indent it under its paragraph")
    if passage.style in ("bullet", "number"):  # whose further lines stand under its first word
        below = list(under)
        rest = rest + [it for it in below if it.indent < line.indent + 4 and not _ITEM.fullmatch(it.text)]
        under = (it for it in below if it not in rest)
    for other in _noted(passage, under):
        hint = "only covers, given and when lines stand under a paragraph; line its text up with its first line"
        raise refusal("indent", other.at, "this line is indented too far", _FORMS if line.text[0].islower() else hint)
    passage.words = _words(start, *(Snippet(it.text, it.at) for it in rest))
    return passage


def _table(heading: _Line) -> p.WrittenTable:
    table = p.WrittenTable(at=heading.at)
    for line in _noted(table, heading.below()):
        cells = list(re.finditer(r"(?:^|\|)([^|]*)", line.text))
        if table.rows and len(cells) != len(table.rows[0]):
            message = f"this row has {len(cells)} cells, and the first has {len(table.rows[0])}"
            raise refusal("syntax", line.at, message, "put | between the cells of a row, and keep it on one line")
        table.rows.append([_words(line.part(cell, 1)) for cell in cells])
    if len(table.rows) < 2:
        raise refusal("syntax", heading.at, "this table has no rows", "give its headings, then a line for each row")
    return table


def _with_columns(listing: p.Listing, heading: _Line) -> p.Listing:
    for line in _noted(listing, heading.below()):
        match = _match(_COLUMN, line, "write a column's heading and what it holds, as in: Range: {its range}")
        listing.columns.append(p.Column(_words(line.part(match, "heading")), _words(line.part(match, "text"))))
    if isinstance(listing, p.Survey) and not listing.columns:
        raise refusal("syntax", heading.at, "this table has no columns", "add one, as in: Range: {its range}")
    return listing


def _shown(line: _Line, match: re.Match[str]) -> p.Passage:
    what = match["all"] or match["one"]
    if what.startswith("scenario"):
        return _with_columns(p.Scenarios([line.part(match, "name")] if match["one"] else [], at=line.at), line)
    display = p.Display("chart", match["name"].lower(), at=line.at) if match["one"] else None
    display = display or p.Display("units" if what == "units" else "options", at=line.at)
    for other in _noted(display, line.below()):
        raise refusal("syntax", other.at, "only a covers line can stand here", "for columns write: table of each KIND:")
    return display


def _diagram(heading: _Line, caption: Words) -> p.Diagram:
    diagram = p.Diagram(caption, at=heading.at)
    for line in _noted(diagram, heading.below()):
        if corners := _CORNERS.fullmatch(line.text):
            diagram.corners = line.part(corners, "start"), line.part(corners, "end")
        else:
            diagram.overlays.append(_overlay(line))
    return diagram


def _overlay(line: _Line) -> p.Overlay:
    hint = "write given ..., shade PLACES: TEXT, label PLACES: TEXT, line from A to B: TEXT, or from CORNER to CORNER"
    match = _match(_OVERLAY, line, hint)
    where, words = line.part(match, "where"), _words(line.part(match, "text")) if match["text"] else ()
    if match["kind"] == "line":
        if not (ends := _LINE.fullmatch(where.text)):
            raise refusal("syntax", where.at, "a line needs two ends", "write: line from A to B")
        places = _within(where, ends, "start"), _within(where, ends, "end")
        return p.Overlay("line", line.at, words, places, _within(where, ends, "test") if ends["test"] else None)
    overlay = p.Overlay("label" if match["kind"] == "label" else "shade", line.at, words, (where,))
    overlay.hatched = match["kind"] == "hatch"
    if tested := _TESTED.fullmatch(where.text):
        overlay.places, overlay.test = (), _within(where, tested, "test")
        overlay.mover = (tested["mover"] or "").lower()
    return overlay
