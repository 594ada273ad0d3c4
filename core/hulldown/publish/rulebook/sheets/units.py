"""A card for each type of unit: its author's chapter, in which `it` is the unit, or else its figures and rules."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.gist import mentions
from hulldown.authoring.prose.manuscript import Row
from hulldown.authoring.prose.scenes import Question, Stage
from hulldown.documents.problems import RulesError
from hulldown.language import model as m
from hulldown.language.meanings import COST, HULL_SIZES
from hulldown.language.packs.tables.cells import counted
from hulldown.language.packs.tables.records import as_name
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.entries import ancestry, chart, squad_cost, stats, traits
from hulldown.publish.rulebook.page import (
    Block,
    Paragraph,
    Section,
    Table,
    bare,
    capital,
    in_one_line,
    joined,
    listed,
    mark,
    plain,
    reword,
    strong,
)
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.figures import Edition
from hulldown.publish.rulebook.prose.generated import Generator
from hulldown.publish.rulebook.prose.house_rules import HouseRules, lacks_its_figures

_ACROSS = 4  # figures, in one strip of a card
_NONE = ("no", "nothing", "–")
_NOT_FIGURES = ("symbol", "made_of", "seen_by")


def profile(printing: Printing, unit: s.Data) -> dict[str, str]:
    """The figures that a player looks up. On a table, the model itself shows its size."""
    sizes = [it.name for it in HULL_SIZES] if printing.ruleset.shape == "table" else []
    return {name: text for name, text in stats(printing, unit).items() if name not in (*_NOT_FIGURES, *sizes)}


def profiles(printing: Printing, units: Sequence[s.Data]) -> list[Block]:
    """A table of those that have figures."""
    found = [(unit, figures) for unit in units if (figures := profile(printing, unit))]
    names = list(dict.fromkeys(name for _, figures in found for name in figures))
    rows = [
        [joined(strong(printing.title(unit)), printing.flag(unit)), *(figures.get(name, "–") for name in names)]
        for unit, figures in found
    ]
    return [Table(["Unit", *(capital(printing.called(name)) for name in names)], rows)] if rows else []


def made_of(printing: Printing, unit: s.Data) -> str:
    return f"Made of {members.replace(' × ', ' ')}." if (members := traits(printing, unit).get("made_of")) else ""


def unit_cards(printing: Printing, edition: Edition, only: Container[m.Kind] | None = None) -> list[Block]:
    maker, units = _CardMaker(printing, edition), ((it, printing.symbol(it)) for it in printing.each(s.Data, "unit"))
    kinds = [(unit, kind) for unit, kind in units if isinstance(kind, m.Kind) and (only is None or kind in only)]
    in_squads = {id(member) for _, kind in kinds for member in maker.members(kind)}
    kinds = [(unit, kind) for unit, kind in kinds if id(unit) not in in_squads]
    cards = Section("", [maker.card(unit, kind) for unit, kind in kinds], style="unit-cards")
    reword(cards, edition.without_raw_names)
    return [cards] if cards.blocks else []


class _CardMaker:
    def __init__(self, printing: Printing, edition: Edition) -> None:
        self.printing, self.edition, self.generator = printing, edition, Generator(printing)
        self.passages = edition.manuscript.passages(p.CARDS)
        self.written = any(not passage.layer for passage in self.passages)
        self.house_rules = HouseRules(edition, self.generator, self.passages, p.CARDS)
        self.named = edition.manuscript.named_on(p.CARDS)
        self.cost = COST.value(printing.ruleset)
        self._till = Stage(printing.loaded, printing.chosen, (), [Question(self.cost)] if self.cost else [])
        own = (field for it in printing.each(s.Data) if not it.layer for field in it.fields)
        self._known = {field.name for field in own if not field.layer}
        types = printing.each(s.Data, "unit", "class")
        # What a pack does to a type, or says of it by name, shows on that type's card and concerns no other.
        self._on_own_cards = {id(it) for each in types for it in (each, *printing.naming(each)) if it.noun != "value"}
        self._said: dict[int, str] = {}  # many cards can bear one rule
        rows = (row for it in printing.each(s.Chart) if not it.type for row in it.rows)
        self._keywords = {row.low.word: sorted(mentions(row.cells)) for row in rows if isinstance(row.low, s.Name)}
        self._chart_rows = {
            bare(row[0]).lower(): (table.headings, row)
            for table in (chart(printing, it) for it in printing.each(s.Chart) if not it.type and not it.across)
            for row in table.rows
        }

    def members(self, kind: m.Kind) -> list[s.Data]:
        """The types of a squad's figures, which share its card unless the author has written theirs."""
        found = (self.printing.declaration(it.kind) for it in (() if self.passages else kind.members))
        return [it for it in found if isinstance(it, s.Data)]

    def card(self, unit: s.Data, kind: m.Kind) -> Section:
        printing, family, figures = self.printing, ancestry(self.printing, unit), profile(self.printing, unit)
        blocks = [block for passage in self.passages for block in self._passage(passage, kind)]
        members = self.members(kind)
        rules: list[s.Declaration] = [
            *{
                id(it): it for each in (*family, *members) for it in printing.naming(each) if isinstance(it, s.Rule)
            }.values()
        ]
        if self.written:  # to which the packs add
            added = {field.name for each in family for field in each.fields if field.layer or each.layer}
            news = (it for it in figures if it in added - self._known and ("stat", it) not in self.named)
            blocks += self._strips({name: figures[name] for name in news})
            rules, family = [it for it in rules if it.layer or it.edited_by], [it for it in family if it.layer]
        else:
            classes = Paragraph(capital(", ".join(printing.called(it.name) for it in family[1:])), "also")
            kit = self._kit([text for it in (unit, *members) for text in profile(printing, it).values()])
            strips = self._strips(figures | squad_cost(printing, unit) if members else self._priced(kind, figures))
            blocks = [classes, *strips, *profiles(printing, members), *kit, *blocks]
            rules += [it for it in self._explaining([*family, *members]) if it not in rules]
        secret = "Only its own side sees what it is." if traits(printing, unit).get("seen_by") == "its side" else ""
        blocks += [Paragraph(joined(made_of(printing, unit), secret, *(plain(it.prose) for it in family)))]
        told = (it for it in rules if ("rule", it.name) not in self.named and not self.generator.is_machinery(it))
        blocks += [Paragraph(self._ability(rule)) for rule in told]
        return Section(
            printing.title(unit),
            blocks,
            style="unit-card squad" if members else "unit-card",
            marked=printing.marked(unit),
        )

    def _explaining(self, types: Sequence[s.Data]) -> list[s.Declaration]:
        """For each keyword of theirs or their weapons', the rule of that title, or else the one thing that reads it."""
        own = sorted(mentions(tuple(field.value for it in types for field in it.fields)))
        found: list[s.Declaration] = []
        for word in (*own, *(keyword for it in own for keyword in self._keywords.get(it, ()))):
            readers = [] if word in self._keywords else self.printing.reading(word)
            titled = [it for it in readers if as_name(it.name) == word]
            found += titled or (readers if len(readers) == 1 else [])
        return [it for it in {id(it): it for it in found}.values() if it.noun in ("rule", "value")]

    def _passage(self, passage: p.Passage, kind: m.Kind) -> list[Block]:
        """Nothing, if it is not for this type, or if the packs have made nonsense of it."""
        edition, resolved = self.edition, self.edition.manuscript.resolved[passage]
        if resolved.problems or (resolved.covers and all(it.removed for it in resolved.covers)):
            return []
        if not edition.holds(passage, kind):
            return []
        row, before = replace(resolved.own, kind=kind), self._before(passage, kind)
        packs = (it.pack for it in self.house_rules.touching[passage] if id(it.thing) not in self._on_own_cards)
        names = listed(dict.fromkeys(map(self.printing.pack, packs)))
        flag = mark(f"see house rule: {names}" if names else "house rule" if passage.layer else "")
        if isinstance(passage, p.WrittenTable):
            headings, *cells = ([edition.fill(cell, row, before) or "–" for cell in line] for line in passage.rows)
            return [Table(headings, cells), Paragraph(flag)]
        return [Paragraph(joined(text, flag)) for it in passage.wording() if (text := edition.fill(it, row, before))]

    def _before(self, passage: p.Passage, kind: m.Kind) -> Row | None:
        """Without the packs."""
        if not (game := self.edition.unpacked) or kind.layer or not (twin := game.twin(passage)):
            return None
        old = next((it for it in game.loaded.ruleset.kinds if it.name == kind.name), None)
        return replace(game.manuscript.resolved[twin].own, kind=old) if old else None

    def _strips(self, figures: dict[str, str]) -> Iterator[Table]:
        names = list(figures)
        across = _ACROSS if len(names) % _ACROSS != 1 or len(names) == 1 else _ACROSS - 1
        for some in (names[first : first + across] for first in range(0, len(names), across)):
            yield Table([capital(self.printing.called(name)) for name in some], [[figures[name] for name in some]])

    def _priced(self, kind: m.Kind, figures: dict[str, str]) -> dict[str, str]:
        """With its points, in place of any figure that they only repeat."""
        if self.cost and self.cost.noun != "stat":
            with suppress(RulesError):
                question = Question(self.cost, {self.cost.parameters[0].name: kind})
                position = self._till.position(self.edition.manuscript.bare, question)
                points = self.edition.spoken(position, self.cost.type, position.ask(question)[0])
                base = self.cost.base.data
                same = base.name if isinstance(base, m.Value) and figures.get(base.name) == points else ""
                return {name: text for name, text in figures.items() if name != same} | {"points": points}
        return figures

    def _kit(self, figures: list[str]) -> Iterator[Paragraph]:
        """The row of a chart for each weapon, or whatever else a figure names."""
        items = (item for text in figures for item in bare(text).split(", "))
        for name in dict.fromkeys(it if it.lower() in self._chart_rows else counted(it)[1] for it in items):
            if found := self._chart_rows.get(name.lower()):
                pairs = ((it, cell) for it, cell in [*zip(*found, strict=True)][1:] if cell not in _NONE)
                named = ((it.lower() if it[1:].islower() else it, cell) for it, cell in pairs)
                facts = ", ".join(it if cell == "yes" else f"{it} {cell}" for it, cell in named)
                yield Paragraph(f"{strong(capital(name) + ':')} {facts}.")

    def _ability(self, rule: s.Declaration) -> str:
        if id(rule) not in self._said:
            title = re.sub(r"(?<![.!?])$", ".", self.printing.title(rule), count=1)
            said = self.generator.sentences(rule) if not rule.prose or lacks_its_figures(rule) else []
            words = joined(plain(rule.prose), in_one_line(said))
            self._said[id(rule)] = joined(strong(title, self.printing.anchor(rule)), self.printing.flag(rule), words)
        return self._said[id(rule)]
