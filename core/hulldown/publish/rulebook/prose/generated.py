"""Rules that have no words of their author's, in generated sentences that leave out the machinery."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import Any

from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.entries import body, gathered, summary, unit_tables
from hulldown.publish.rulebook.order import turn_order
from hulldown.publish.rulebook.page import Block, Outline, Paragraph, Section, joined, listed, mark, plain
from hulldown.publish.rulebook.printing import Printing, mentions, spaced

IN_TABLES = ("sides", "side", "board", "option", "match", "unit", "class", "force", "terrain", "chart", "example")


class Generator:
    def __init__(self, printing: Printing) -> None:
        self.printing = printing
        self._unlisted = [track for track in printing.each(s.Track) if track.unlisted]
        self._for_programs = {it.name for it in printing.each(s.Value) if printing.is_for_programs(it)}

    def _hidden_in(self, thing: s.Declaration) -> set[str]:
        """A pack that alters its game's bookkeeping alters play, so only its own is passed over."""
        author = max((thing.layer, *thing.edited_by))
        return self._for_programs | {track.name for track in self._unlisted if track.layer == author}

    def is_machinery(self, thing: s.Declaration) -> bool:
        if isinstance(thing, s.Rule) and thing.body:
            kept = _without(thing.body, self._for_programs if thing.prose else self._hidden_in(thing))
            return not kept or self.printing.is_for_programs(thing)
        return isinstance(thing, s.Example) or getattr(thing, "unlisted", False) or self.printing.is_for_programs(thing)

    def sentences(self, thing: s.Declaration, hiding: Set[str] = frozenset()) -> list[Block]:
        """What it says, apart from its description. The tracks in `hiding` are passed over, as bookkeeping is."""
        if not isinstance(thing, s.Rule | s.Procedure | s.Condition):
            return body(self.printing, thing)
        hidden = self._hidden_in(thing) | hiding
        barred = [it.message for it in thing.body if isinstance(it, s.Require) and mentions(it) & hidden]
        reasons = listed((re.sub(r"\{(.*?)\}", r"the \1", spaced(message)) for message in barred if message), "or")
        said = body(self.printing, replace(thing, body=_without(thing.body, hidden)))
        return [Paragraph(f"Not if {reasons}." if reasons else ""), *said]

    def entry(self, thing: s.Declaration) -> Section:
        blocks = [Paragraph(plain(thing.prose), "prose"), *self.sentences(thing)]
        printing = self.printing
        if changing := [rule for rule in printing.hung_on(printing.hosts_in(thing)) if not self.is_machinery(rule)]:
            blocks.append(Paragraph(f"See {', '.join(map(printing.cite, changing))}.", "also"))
        return Section(printing.title(thing), blocks, printing.anchor(thing), "entry", printing.marked(thing))

    def options(self) -> list[Block]:
        lead = Paragraph("The one in bold is in force, unless a scenario says otherwise.", "also")
        options = self.printing.each(s.Option)
        return [gathered(self.printing, "Option", options), lead] if options else []

    def chapters(self) -> Iterator[Section]:
        """A whole game that has no chapters, in the order of a rulebook."""
        printing = self.printing
        basics = sides_and_board(printing)
        for noun in ("terrain", "class", "force", "match"):
            basics += [gathered(printing, noun.title(), things)] if (things := printing.each(s.Data, noun)) else []
        yield Section("The game", [*basics, *self.options()])
        units = printing.each(s.Data, "unit")
        yield Section("Units", [*unit_tables(printing, units)] if units else [])
        yield Section("Turn order", [Outline(turn_order(printing), numbered=True)])
        parts: dict[str, list[Block]] = {title: [] for title in ("Actions", "Rules", "Winning", "Steps", "Terms")}
        for thing in (x for x in printing.in_force if x.noun not in IN_TABLES and not self.is_machinery(x)):
            titles = {"action": "Actions", "rule": "Rules", "victory": "Winning", "step": "Steps", "phase": "Steps"}
            parts[titles.get(thing.noun, "Terms")].append(self.entry(thing))
        yield from (Section(title, entries) for title, entries in parts.items())
        yield Section("Charts", [self.entry(thing) for thing in printing.each(s.Chart)])


def sides_and_board(printing: Printing) -> list[Block]:
    things = printing.each(s.Declaration, "sides", "side", "board")
    return [Paragraph(joined(summary(printing, x), plain(x.prose), mark(printing.marked(x)))) for x in things]


def _without(statements: Sequence[s.Statement], hidden: set[str]) -> tuple[s.Statement, ...]:
    """Less those that only keep or consult the `hidden` names, and the headings that this leaves empty."""
    kept = []
    for node in statements:
        match node:
            case s.Adjust(target=s.Name(name) | s.Owned(name=name)) if name in hidden:
                continue
            case s.Require() if mentions(node) & hidden:
                continue
            case _ if s.only_tells(node):
                continue
            case s.Choose(offers):
                node = replace(node, offers=tuple(replace(it, body=_without(it.body, hidden)) for it in offers))
        blocks: dict[str, Any] = {
            part: _without(block, hidden)
            for part in ("body", "then", "otherwise")
            if (block := getattr(node, part, ()))
        }
        if not blocks or any(blocks.values()) or getattr(node, "timing", "") == "instead of":
            kept.append(replace(node, **blocks))
    return tuple(kept)
