"""Sets a book's passages as blocks, with the house rules among them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.manuscript import Resolved, Row
from hulldown.authoring.prose.reach import key_of
from hulldown.authoring.prose.references import Chance
from hulldown.documents.problems import RulesError
from hulldown.documents.texts import Name, Text
from hulldown.language.packs.layers import shelf
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.entries import chart, summary, unit_tables
from hulldown.publish.rulebook.page import (
    SPAN,
    Block,
    Item,
    Outline,
    Paragraph,
    Section,
    Table,
    capital,
    joined,
    listed,
    mark,
    plain,
    strong,
)
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.battles import Battles
from hulldown.publish.rulebook.prose.diagrams import Draughtsman
from hulldown.publish.rulebook.prose.figures import OURS, Edition
from hulldown.publish.rulebook.prose.generated import Generator
from hulldown.publish.rulebook.prose.house_rules import HouseRules
from hulldown.publish.rulebook.prose.outline import Outliner


def proofed(printing: Printing) -> Edition:
    """Raises RulesError for a fault in a chapter. What packs do to the game's chapters is marked, and is no fault."""
    edition = Edition(printing.loaded, printing.chosen)
    game, packs = edition.unpacked or edition, range(1, len(printing.layers))
    faults = game.manuscript.faults(0) if len(game.loaded.merged.layers) == 1 else []
    faults += [fault for layer in packs for fault in edition.manuscript.faults(layer)]
    if errors := [fault for fault in faults if fault.severity == "error"]:
        raise RulesError(printing.loaded.explain(errors))
    return edition


class Compositor:
    """Of the book, or of one `sheet`. `scenario` is printed in place of the game's own."""

    def __init__(
        self,
        printing: Printing,
        edition: Edition,
        scenario: Name | Text | None = None,
        drawn: bool = True,
        sheet: str = "",
    ) -> None:
        self.printing, self.scenario, self.generator = printing, scenario, Generator(printing)
        self.edition, self.manuscript, self.sheet = edition, edition.manuscript, sheet
        self.draughtsman = Draughtsman(self.edition, printing.rules.drawing, drawn)
        self.own = [chapter for chapter in self.manuscript.chapters if chapter.sheet == sheet]
        game = (edition.unpacked or edition).manuscript
        self.is_written = any(not it.layer and it.sheet == sheet for it in game.chapters)  # by the game's author
        self.chapter_of = {it: chapter for chapter in self.own for it in chapter.passages if self.edition.holds(it)}
        self.house_rules = HouseRules(self.edition, self.generator, list(self.chapter_of), sheet)
        self.credits: list[Block] = []
        self._told_battles = False

    def chapters(self) -> tuple[list[Block], list[Section]]:
        """What stands before the first chapter, and the chapters."""
        written = self.is_written
        chapters = [] if written else Outliner(self.generator).chapters()
        chapters += map(self.chapter, self.own)
        if written:
            chapters += [
                Section("Other rules", self._uncovered()),
                Section("House rules", [*self.house_rules.notes(None)]),
            ]
        if not self._told_battles and (self.scenario is not None or not written):
            chapters.append(Section("Scenarios", self._battles(Row(self.manuscript.bare), (), ())))
        legend = f"{OURS} marks a ruling of our own, where the original is silent or we have departed from it."
        return [*self.credits, Paragraph(legend if self.edition.printed_ours else "", "also")], chapters

    def _uncovered(self) -> list[Block]:
        covered = {
            key_of(symbol) for it in self.manuscript.passages() for symbol in self.manuscript.resolved[it].covers
        }
        things = (it for it in self.printing.each(s.Declaration, "action", "victory") if not (it.layer or it.edited_by))
        return [self.generator.entry(it, it) for it in things if (0, shelf(it), it.name) not in covered]

    def _in_order(self, chapter: p.Chapter) -> list[p.Passage]:
        """A pack's passage moves up to stand after the one that it changes."""
        passages = [passage for passage in chapter.passages if passage in self.chapter_of]
        homes = {
            self.house_rules.told_in(it): it.home for it in reversed(self.house_rules.changes) if it.home in passages
        }
        return sorted(passages, key=lambda it: (passages.index(homes.get(it) or it), passages.index(it)))

    def chapter(self, chapter: p.Chapter) -> Section:
        marked = f"House rule: {self.printing.pack(chapter.layer)}" if chapter.layer else ""
        whole = section = Section(plain(chapter.title), [], marked=marked)
        waiting: list[Block] = []  # no house rule comes between a colon and what it leads to
        for (style, layer), run in groupby(self._in_order(chapter), lambda it: (getattr(it, "style", ""), it.layer)):
            passages = list(run)
            for together in [passages] if style in ("bullet", "number") else ([it] for it in passages):
                blocks = [block for passage in together for block in self.passage(passage)]
                texts = [block.text for block in blocks if isinstance(block, Paragraph)]
                if style == "credit":
                    self.credits += blocks
                elif style == "section":
                    whole.blocks.append(section := Section(joined(*texts), []))
                else:
                    if style in ("bullet", "number"):
                        blocks = [Outline([Item(text) for text in texts], style == "number")]
                    section.blocks += blocks if layer == chapter.layer else [self.house_rules.boxed(layer, blocks)]
                waiting += (note for passage in together for note in self.house_rules.notes(passage))
                if not (texts and SPAN.sub("", texts[-1]).rstrip().endswith(":")):
                    section.blocks, waiting = section.blocks + waiting, []
        section.blocks += waiting
        return whole

    def passage(self, passage: p.Passage) -> list[Block]:
        resolved, pointer = self.manuscript.resolved[passage], self._pointer(passage)
        if resolved.covers and all(symbol.removed for symbol in resolved.covers):
            return []
        try:
            if not resolved.problems:
                return list(self._blocks(self.edition, passage, pointer))
        except RulesError:
            if passage.layer or isinstance(passage, p.Scenarios):
                raise
        return self._as_it_was(passage, pointer or mark("see the options and house rules"))

    def _as_it_was(self, passage: p.Passage, pointer: str) -> list[Block]:
        """Of a passage that the packs or options have made nonsense of. If it fails without them too, it raises."""
        game = Edition((self.edition.unpacked or self.edition).loaded, {})
        if len(game.loaded.merged.layers) > 1 or not (twin := game.twin(passage)):  # an export cannot be taken apart
            return []
        blocks, row = list(self._blocks(game, twin, pointer)), game.manuscript.resolved[twin].own
        if (
            isinstance(passage, p.Diagram)
            or row.scene.plays
            or any(isinstance(it, Chance) for it in row.figures.values())
        ):
            return []
        lead = blocks.pop(0) if isinstance(passage, p.Prose) else None
        return [
            Paragraph(joined(mark("No longer so"), lead.text if isinstance(lead, Paragraph) else ""), "void"),
            *blocks,
        ]

    def _pointer(self, passage: p.Passage) -> str:
        """To the house rules that may make it untrue."""
        places = {}
        for change in self.house_rules.touching[passage]:
            there = self.house_rules.told_in(change) or change.home
            if self.sheet and there is passage and getattr(passage, "style", "") not in ("bullet", "number"):
                continue  # its box comes next, and room is short
            chapter = self.chapter_of[there] if there else None
            elsewhere = f", under {chapter.title}" if chapter and chapter is not self.chapter_of[passage] else ""
            if not elsewhere or change.pack not in places:
                places[change.pack] = self.printing.pack(change.pack) + elsewhere
        return mark(f"see house rule{'s' if len(places) > 1 else ''}: {'; '.join(places.values())}" if places else "")

    def _before(self, passage: p.Passage) -> Resolved | None:
        """Without the packs, if any of them touches it."""
        game = self.edition.unpacked if self.house_rules.touching[passage] else None
        return game.manuscript.resolved[twin] if game and (twin := game.twin(passage)) else None

    def _blocks(self, edition: Edition, passage: p.Passage, pointer: str) -> Iterator[Block]:
        resolved, before = edition.manuscript.resolved[passage], self._before(passage)

        def fill(words: p.Words) -> str:
            return edition.fill(words, resolved.own, before.own if before else None)

        match passage:
            case p.Prose(words, style):
                yield Paragraph(joined(fill(words), pointer), "credit" if style == "credit" else "")
                return
            case p.Diagram(caption):
                figure = self.draughtsman.diagram(edition, passage)
                yield Section("", [figure, Paragraph(joined(fill(caption), pointer), "caption")], style="plate")
                return
            case p.WrittenTable(rows):
                headings, *cells = ([fill(cell) for cell in row] for row in rows)
                yield Table(headings, cells)
            case p.Survey():
                yield _survey(edition, passage, before)
            case p.Scenarios(subjects, columns):
                yield from self._battles(resolved.own, [it.text for it in subjects], columns)
            case p.Display(what, name):
                yield from self._display(what, name)
        yield Paragraph(pointer, "also")

    def _display(self, what: str, name: str) -> Iterator[Block]:
        printing = self.printing
        if what == "units":
            yield from unit_tables(printing, printing.each(s.Data, "unit"))
        elif what == "chart":
            yield from (chart(printing, thing) for thing in printing.each(s.Chart) if thing.name == name)
        else:
            options = (it for it in printing.each(s.Option) if not it.layer)
            lines = (
                f"{capital(self.edition.called(it.name))} ({summary(printing, it)}). {plain(it.prose)}"
                for it in options
            )
            yield Outline([Item(line) for line in lines])

    def _battles(self, row: Row, names: Sequence[str], columns: Sequence[p.Column]) -> list[Block]:
        battles, told, self._told_battles = Battles(self.draughtsman, row, columns), self._told_battles, True
        if self.scenario is None:
            return [*battles.each(names or self.printing.rules.scenarios)]
        return [] if told else [battles.battle(self.scenario)]


def _survey(edition: Edition, survey: p.Survey, before: Resolved | None) -> Table:
    resolved, rows = edition.manuscript.resolved[survey], []
    earlier = {row.name: row for row in before.rows} if before else {}
    for row in resolved.rows:
        name = joined(
            strong(capital(edition.called(row.name))), mark("house rule" if row.kind and row.kind.layer else "")
        )
        cells = (edition.fill(column.cell, row, earlier.get(row.name)) for column in survey.columns)
        rows.append([name, *("–" if cell in ("", "no") else cell for cell in cells)])
    subject = edition.called(survey.subjects[0].text.lower()) if len(survey.subjects) == 1 else ""
    return Table([capital(subject), *(edition.fill(column.heading, resolved.own) for column in survey.columns)], rows)


def front_matter(printing: Printing) -> list[Block]:
    packs = [strong(printing.pack(layer)) for layer in range(1, len(printing.layers))]
    return [
        Paragraph(plain(printing.layers[0].prose), "lead"),
        Paragraph(f"With these house rules: {listed(packs)}. Whatever they add or change is marked." if packs else ""),
    ]
