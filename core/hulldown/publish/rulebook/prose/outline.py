"""The book of a game that has no chapters: what a player needs of it, and in what order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from hulldown.authoring.prose.gist import mentions, nodes, rolls_dice, substituted
from hulldown.documents.english import plural
from hulldown.language import ops
from hulldown.language.effects import reachable
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.entries import gathered, see_also, summary, unit_tables
from hulldown.publish.rulebook.order import endings_in, only_counts, only_leads_on, only_orders, turn_order
from hulldown.publish.rulebook.page import SPAN, Block, Outline, Paragraph, Section, anchors, joined, reword
from hulldown.publish.rulebook.prose.generated import IN_TABLES, Generator, sides_and_board
from hulldown.publish.rulebook.prose.plain import PlainPhrases, one_sentence

_TITLES = {"action": "Actions", "rule": "Rules", "victory": "Winning", "step": "Steps", "phase": "Steps"}
_A_FIGURE = re.compile(r"\d|\b(two|three|four|five|six|twice|double|half)\b", re.IGNORECASE)
_MOST_LINES = {"condition": 5, "step": 2}  # of one that is written out wherever it is used


class Outliner:
    def __init__(self, generator: Generator) -> None:
        self.generator, self.printing = generator, generator.printing
        self.things = [it for it in self.printing.in_force if it.noun not in IN_TABLES]
        self.things = [it for it in self.things if not generator.is_machinery(it)]
        self._own = {it.name: it for it in self.things if not (it.layer or it.edited_by or isinstance(it, s.Rule))}

    def chapters(self) -> list[Section]:
        printing = self.printing
        units, order = printing.each(s.Data, "unit"), Outline(turn_order(printing, brief=True), numbered=True)
        entries = {printing.anchor(it): (it, self._entry(it)) for it in self.things}
        inner = (it for it in self.things if isinstance(it, s.Procedure) and only_leads_on(printing, it))
        ordered = {*anchors(order), *map(printing.anchor, inner)}
        needed = {key for key, (it, _) in entries.items() if self._stands_alone(it, key in ordered)}
        told = {key for key, (it, _) in entries.items() if key in ordered and isinstance(it, s.Procedure)} - needed
        endings = [*self._endings()]
        needed |= {*ordered, *anchors(Section("", endings))} & entries.keys() - told
        needed = reachable(needed, lambda key: {*anchors(entries[key][1])} - told if key in entries else set())
        parts: dict[str, list[Block]] = {title: [] for title in ("Actions", "Rules", "Winning", "Steps", "Terms")}
        for thing, entry in (pair for key, pair in entries.items() if key in needed):
            parts[_TITLES.get(thing.noun, "Terms")].append(entry)
        parts["Winning"][:0] = endings
        printed = [thing for key, (thing, _) in entries.items() if key in needed]
        basics = [*sides_and_board(printing), *self._tables(printed)]
        chapters = [
            Section("The game", [*basics, *self.generator.options()]),
            Section("Units", [*unit_tables(printing, units)] if units else []),
            Section("Turn order", [order]),
            *(Section(title, blocks) for title, blocks in parts.items()),
            Section("Charts", [self.generator.entry(thing, thing) for thing in printing.each(s.Chart)]),
        ]
        for chapter in chapters:
            reword(chapter, lambda text: _unlinked(text, entries.keys() - needed))
        return chapters

    def _tables(self, printed: Sequence[s.Declaration]) -> Iterator[Block]:
        """A terrain or a class points to the entries that speak of it, with whatever is written out in them."""
        printing = self.printing
        spoken = [(it, mentions(self._as_printed(it)) - printing.variables(it)) for it in printed]
        anywhere = mentions(tuple(self.things))

        def note(kind: s.Declaration) -> str:
            names = {kind.name, plural(kind.name)} if kind.noun in ("terrain", "class") else set()
            if kind.noun == "terrain" and not (names & anywhere or kind.prose or summary(printing, kind)):
                return "No rule names it."
            return see_also(printing, [it for it, words in spoken if names & words])

        for noun in ("terrain", "class", "force", "match"):
            if things := printing.each(s.Data, noun):
                yield gathered(printing, noun.title(), things, note)

    def _endings(self) -> Iterator[Block]:
        """Those that are lines of a step or an action, and so have no heading of their own."""
        for thing in (it for it in self.things if isinstance(it, s.Procedure)):
            for line in endings_in(thing):
                said = one_sentence(PlainPhrases(self.printing, thing), s.Rule("", "victory", (line,)))
                where = "" if self.printing.symbol(thing) is self.printing.ruleset.entry else self.printing.cite(thing)
                yield Paragraph(joined(said, where and f"See {where}."))

    def _stands_alone(self, thing: s.Declaration, in_order: bool) -> bool:
        """Whether it is printed even if no other entry speaks of it."""
        printing = self.printing
        if thing.layer or thing.edited_by or thing.noun in ("action", "rule", "victory", "check"):
            return True
        if isinstance(thing, s.Procedure):
            if in_order or printing.symbol(thing) is printing.ruleset.entry:
                of_sides = all(it.type == "side" for it in thing.parameters)
                return not self._is_said(thing) and not (only_orders(thing.body) and of_sides)
            if rolls_dice(thing) and not printing.is_described_part(thing):
                return True
            return bool(thing.prose) and not only_counts(printing, thing) and not self._is_short(thing)
        if isinstance(thing, s.Value):
            is_figure = isinstance(thing.base, s.Number | s.Length)
            wanted = is_figure or (bool(thing.prose) and not printing.is_described_part(thing))
            return wanted and not self._is_overruled(thing)
        if isinstance(thing, s.Condition):
            return bool(thing.prose) and not printing.is_described_part(thing)
        counted = (it for it in self.things if isinstance(it, s.Procedure) and only_counts(printing, it))
        return thing.name not in mentions(tuple(counted))

    def _is_overruled(self, value: s.Value) -> bool:
        """Whether a rule always puts another figure in its place."""
        rules = (it for it in self.printing.hung_on([self.printing.symbol(value)]) if isinstance(it, s.Rule))
        lines = (line for it in rules if not it.when for line in it.body if isinstance(line, s.Adjust))
        return any(line.verb == "set" and line.target == s.Name(value.name) for line in lines)

    def _is_said(self, thing: s.Declaration) -> bool:
        """Whether its description is the whole rule: a shipped part's, or one with all the figures, and no dice."""
        if isinstance(getattr(thing, "base", None), s.Number | s.Length):
            return False
        if self.printing.is_described_part(thing):
            return not isinstance(thing, s.Track) or thing.alternatives[:1] in ((s.Truth(False),), (s.Number(0),))
        if thing.noun not in ("rule", "step", "phase", "value", "path", "condition", "check") or getattr(
            thing, "when", None
        ):
            return False
        unsaid = {name: it for name, it in self._own.items() if isinstance(it, s.Value) and not it.prose}
        beneath = reachable(mentions(thing, "target"), lambda name: mentions(unsaid.get(name))) & unsaid.keys()
        parts = list(nodes((thing, *(unsaid[name] for name in beneath))))
        figures = {
            str(it.value if isinstance(it, s.Number) else it.inches)
            for it in parts
            if isinstance(it, s.Number | s.Length)
        }
        missing = figures - {"0", "1", "2", *re.findall(r"\d+(?:\.\d+)?", thing.prose)}
        has_dice = any(isinstance(it, s.Roll) for it in parts)
        return bool(_A_FIGURE.search(thing.prose)) and not (missing or has_dice or thing.edited_by)

    def _entry(self, thing: s.Declaration) -> Section:
        return self.generator.entry(thing, None if self._is_said(thing) else self._as_printed(thing))

    def _as_printed(self, thing: s.Declaration) -> s.Declaration:
        if isinstance(thing, s.Procedure | s.Condition) and not (thing.layer or thing.edited_by):
            return replace(thing, body=self._in_place(thing.body))
        return thing

    def _is_short(self, thing: s.Declaration | None) -> bool:
        """Whether it is a few plain lines, which neither a rule nor its author has more to say about."""
        if not isinstance(thing, s.Procedure | s.Condition) or len(thing.body) > _MOST_LINES.get(thing.noun, -1):
            return False
        if thing.prose and not self.printing.is_described_part(thing):
            return False
        plain = all(isinstance(it, s.Require | s.Let | s.Adjust) for it in thing.body)
        return plain and not self.printing.hung_on([self.printing.symbol(thing)])

    def _in_place(self, body: Sequence[s.Statement]) -> tuple[s.Statement, ...]:
        return tuple(line for node in body for line in self._written_out(node))

    def _written_out(self, node: s.Statement) -> Iterator[s.Statement]:
        match node:
            case s.Require(s.Phrase(ops.AND, tests), ""):
                yield from self._in_place([s.Require(it) for it in tests])
                return
            case s.Require(s.Name(name) | s.Call(name) as call) | s.Perform(s.Name(name) | s.Call(name) as call):
                if isinstance(called := self._own.get(name), s.Procedure | s.Condition) and self._is_short(called):
                    given = zip(called.parameters, getattr(call, "arguments", ()), strict=False)
                    yield from substituted(called.body, {it.name: argument for it, argument in given})
                    return
            case s.Choose(offers):
                node = replace(node, offers=tuple(replace(it, body=self._in_place(it.body)) for it in offers))
        blocks: dict[str, Any] = {
            part: self._in_place(getattr(node, part)) for part in ("body", "then", "otherwise") if hasattr(node, part)
        }
        yield replace(node, **blocks)


def _unlinked(text: str, gone: set[str]) -> str:
    """With no pointer to an entry that is not printed."""

    def pointers(found: re.Match[str]) -> str:
        kept = [span[0] for span in SPAN.finditer(found[0]) if span[2] not in gone]
        return f"{found[1]}See {', '.join(kept)}." if kept else ""

    text = re.sub(f"( ?)See {SPAN.pattern}(, {SPAN.pattern})*\\.$", pointers, text)
    return SPAN.sub(lambda span: span[0].replace(span[2], "", 1) if span[2] in gone else span[0], text)
