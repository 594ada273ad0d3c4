"""Writes a rulebook's sections as HTML or as Markdown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from importlib import resources

from hulldown.authoring.prose.references import BOX
from hulldown.publish.markup import tag
from hulldown.publish.rulebook.page import (
    SPAN,
    Block,
    Figure,
    Item,
    Outline,
    Paragraph,
    Section,
    Table,
    bare,
    joined,
    mark,
    plain,
)

SIGNATURE = "Printed by Hulldown from the rules that it plays."
_BOXES = re.compile(rf"({BOX}+)(\s\w+)?")  # and the word that stays on their line
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}

_EMPHASES = {"t": "*{}*", "s": "**{}**", "m": "**({})**"}  # in Markdown


def _sections(blocks: Iterable[Block]) -> Iterator[Section]:
    for block in blocks:
        if isinstance(block, Section):
            yield block
            yield from _sections(block.blocks)


def _spans(text: str) -> Iterator[tuple[str, str, str]]:
    """Each run of words, after its kind of emphasis and its anchor."""
    first, *rest = SPAN.split(text)
    yield "", "", plain(first)
    for at in range(0, len(rest), 4):
        kind, anchor, words, after = rest[at : at + 4]
        yield from ((kind, anchor, plain(words)), ("", "", plain(after)))


def _boxes(found: re.Match[str]) -> str:
    """The style sheet draws them, since many fonts cannot."""
    return tag("span", tag("span", BOX, class_="box") * len(found[1]) + (found[2] or ""), class_="boxes")


def writer_for(form: str) -> Callable[[Section], str]:
    if form not in ("html", "md"):
        raise ValueError(f'form must be "html" or "md", not {form!r}')
    return as_html if form == "html" else as_markdown


def as_html(book: Section) -> str:
    style = resources.files(__package__).joinpath("rulebook.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{escape(plain(book.title))}</title>\n<style>\n{style}</style></head>\n"
        f"<body>{_Html(book).block(book, 1)}<footer>{SIGNATURE}</footer></body></html>\n"
    )


class _Html:
    def __init__(self, book: Section) -> None:
        self.anchors = {section.anchor for section in _sections([book]) if section.anchor}

    def words(self, text: str) -> str:
        written = []
        for kind, anchor, words in _spans(text):
            element = {"t": "i", "s": "b", "m": "mark"}.get(kind)
            inner = _BOXES.sub(_boxes, escape(words, quote=False))
            inner = tag(element, inner) if element else inner
            written.append(tag("a", inner, href=f"#{anchor}") if anchor in self.anchors else inner)
        return "".join(written)

    def items(self, items: Sequence[Item], element: str) -> str:
        lines = "".join(tag("li", self.words(item.text) + self.items(item.under, element)) for item in items)
        return tag(element, lines) if items else ""

    def row(self, cells: Iterable[str], element: str) -> str:
        return tag("tr", "".join(tag(element, self.words(cell)) for cell in cells))

    def block(self, block: Block, level: int) -> str:
        match block:
            case Paragraph(text, style):
                return tag("p", self.words(text), class_=style or None) + "\n" if text else ""
            case Outline(items, numbered):
                return self.items(items, "ol" if numbered else "ul")
            case Table(headings, rows):
                body = "".join(self.row(row, "td") + "\n" for row in rows)
                return tag("table", tag("thead", self.row(headings, "th")) + tag("tbody", body)) + "\n" if rows else ""
            case Figure(svg):
                return tag("figure", svg) if svg else ""
            case Section(title, blocks, anchor, style, marked, size):
                heading = tag(f"h{level}", self.words(joined(title, mark(marked)))) if title else ""
                inner = "".join(self.block(part, level + 1 if title else level) for part in blocks)
                classes, font = joined(style, "changed" if marked else ""), f"font-size:{size:g}pt" if size else None
                return tag("section", heading + inner, id=anchor or None, class_=classes or None, style=font) + "\n"


def as_markdown(book: Section) -> str:
    return "\n\n".join(filter(None, (*_Markdown(book).block(book, 1), f"*{SIGNATURE}*"))) + "\n"


class _Markdown:
    def __init__(self, book: Section) -> None:
        # Viewers make an anchor of each heading, by GitHub's method.
        self.anchors, seen = {}, Counter[str]()
        for section in (section for section in _sections([book]) if section.title):
            slug = re.sub(r"[^\w\- ]", "", plain(bare(section.title)).strip().lower()).replace(" ", "-")
            self.anchors[section.anchor] = slug + (f"-{seen[slug]}" if seen[slug] else "")
            seen[slug] += 1

    def cell(self, text: str) -> str:
        written = []
        for kind, anchor, words in _spans(text):
            inner = re.sub(r"[\\`*_\[\]|#~$!<>&]", lambda found: _ENTITIES.get(found[0], "\\" + found[0]), words)
            if kind == "s" and anchor and anchor in self.anchors:
                written.append(f"[{inner}](#{self.anchors[anchor]})")
            else:
                written.append(_EMPHASES[kind].format(inner.strip()) if kind else inner)
        return "".join(written).strip()

    def words(self, text: str) -> str:
        """Nor may the start of a line be taken for a list or a rule."""
        return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))(.)", r"\1\\\2", self.cell(text))

    def items(self, items: Sequence[Item], numbered: bool, indent: str = "") -> Iterator[str]:
        for number, item in enumerate(items, 1):
            bullet = f"{number}. " if numbered else "- "
            yield f"{indent}{bullet}{self.words(item.text)}"
            yield from self.items(item.under, numbered, indent + " " * len(bullet))

    def block(self, block: Block, level: int) -> Iterator[str]:
        match block:
            case Paragraph(text):
                yield self.words(text)
            case Outline(items, numbered):
                yield "\n".join(self.items(items, numbered))
            case Table(headings, rows) if rows:
                head, *body = (f"| {' | '.join(map(self.cell, row))} |" for row in (headings, *rows))
                yield "\n".join((head, "|---" * len(headings) + "|", *body))
            case Figure(sketch=sketch) if sketch:
                yield "```text\n" + sketch.replace("`", "'") + "\n```"
            case Section(title, blocks):
                yield f"{'#' * level} {self.words(title)}" if title else ""
                yield self.words(mark(block.marked))
                for part in blocks:
                    yield from self.block(part, level + bool(title))
