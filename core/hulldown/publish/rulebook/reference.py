"""The turn order, and the quick reference, which is fitted to one page."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.types import TRUTH, UNIT
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.entries import body, chart, summary, unit_tables
from hulldown.publish.rulebook.page import (
    Block,
    Item,
    Outline,
    Paragraph,
    Section,
    Table,
    bare,
    capital,
    joined,
    listed,
    plain,
    strong,
)
from hulldown.publish.rulebook.phrases import Phrases
from hulldown.publish.rulebook.printing import Printing, mentions, nodes, ours
from hulldown.publish.rulebook.sentences import sentence

_DEEPEST = 6  # steps within steps
# Two columns on the part that A4 and Letter share, in points, and a wide font's letters and lines, in ems.
_COLUMN_WIDTH, _COLUMNS_HEIGHT, _LETTER, _LINE = 250, 2 * 660, 0.5, 1.25
_LONGEST = 170  # letters, for a rule that is said in full
_MODIFYING = ("set", "add", "subtract", "multiply", "multiply_up", "floor", "ceiling", "reroll")
_SIZES = (10, 9, 8.5, 8, 7.5, 7, 6.5)


def turn_order(printing: Printing, brief: bool = False) -> list[Item]:
    """The steps of the game within each other, down to where one concerns a single unit."""
    seen: set[int] = set()

    def steps(owner: s.Procedure, statements: Sequence[s.Statement], depth: int) -> Iterator[Item]:
        words = Phrases(printing, owner)
        for node in statements:
            match node:
                case s.Perform(s.Name(name) | s.Call(name)):
                    symbol = words.find(name)
                    if isinstance(step := printing.declaration(symbol) if symbol else None, s.Procedure):
                        yield from [called(step, depth)] if not step.removed else []
                case s.If(condition, then, otherwise):
                    yield from led(f"if {words.test(condition)}", [*steps(owner, then, depth)])
                    yield from led(f"if {words.test(condition, False)}", [*steps(owner, otherwise, depth)])
                case s.ForEach(body=inner) | s.Repeat(body=inner) | s.Together(inner):
                    yield from led(sentences.loop(words, node), [*steps(owner, inner, depth)])
                case s.Order(ops.ACT) | s.Roll() if not brief:
                    yield Item(sentence(sentences.simple(words, node)))

    def led(lead: str, items: list[Item]) -> Iterator[Item]:
        if len(items) == 1 and not items[0].text.endswith(":"):
            yield Item(f"{capital(lead)}: {items[0].text}", items[0].under)
        elif items:
            yield Item(f"{capital(lead)}:", items)

    def called(step: s.Procedure, depth: int) -> Item:
        name = joined(strong(printing.title(step) + ".", printing.anchor(step)), printing.flag(step))
        if id(step) in seen:
            return Item(f"{name} As above.")
        seen.add(id(step))
        symbol, notes = printing.symbol(step), []
        for timing in ("before", "instead of", "after"):
            if rules := [x for x in printing.hung_on([symbol], timing) if not brief or printing.marked(x)]:
                notes.append(sentence(f"{timing} it: {', '.join(map(printing.cite, rules))}"))
        fine = isinstance(symbol, m.Procedure) and any(UNIT in (x.type, x.type.item) for x in symbol.parameters)
        under = [] if fine or depth >= _DEEPEST - 2 * brief else [*steps(step, step.body, depth + 1)]
        return Item(joined(name, plain(step.prose), *notes), under)

    game = printing.declaration(printing.ruleset.entry) if printing.ruleset.entry else None
    if not isinstance(game, s.Procedure):
        return []
    seen.add(id(game))
    return [*steps(game, game.body, 1)] or sentences.items(Phrases(printing, game), game.body)


def gist(printing: Printing, thing: s.Declaration) -> str:
    """In one paragraph: its author's words, or else what it says."""
    return plain(thing.prose) or in_one_line(body(printing, thing))


def _units(printing: Printing) -> Iterator[Block]:
    units, noted = printing.each(s.Data, "unit"), defaultdict(list)
    if any(unit.fields or unit.parents for unit in units):
        yield from unit_tables(printing, units, brief=True)
        for thing in (x for x in printing.each(s.Data, "unit", "class") if ours(x.prose)):
            noted[ours(thing.prose)].append(printing.title(thing))
        yield Paragraph(" ".join(f"{', '.join(names)}: {note}" for note, names in noted.items()), "also")


def in_one_line(blocks: Sequence[Block]) -> str:
    def run_on(items: Sequence[Item]) -> str:
        """What stands under a line is bracketed, unless nothing follows it."""
        tails = (f"[{run_on(x.under)}]" if x.under and x is not items[-1] else run_on(x.under) for x in items)
        return " ".join(joined(item.text, tail) for item, tail in zip(items, tails, strict=True))

    worded = (block for block in blocks if isinstance(block, Paragraph | Outline))
    return joined(*(block.text if isinstance(block, Paragraph) else run_on(block.items) for block in worded))


def line(printing: Printing, thing: s.Declaration, words: str) -> Paragraph:
    name = strong(re.sub(r"(?<![.!?])$", ".", printing.title(thing), count=1), printing.anchor(thing))
    return Paragraph(joined(name, printing.flag(thing), words))


def _dice(printing: Printing) -> Iterator[Block]:
    """Each roll that rules modify, or that is compared with a named number, with the rules that modify either."""
    told: set[int] = set()
    for procedure in printing.each(s.Procedure):
        words = Phrases(printing, procedure)
        rolls = [part for part in nodes(procedure) if isinstance(part, s.Roll) and part.how != "pick"]
        branches = (part for part in nodes(procedure) if isinstance(part, s.If))
        tests = [test for test in branches if mentions(test.condition) & {roll.name for roll in rolls}]
        read = mentions((*rolls, *(test.condition for test in tests)))
        values = [x for name in sorted(read) if isinstance(x := words.find(name), m.Value) and x.type != TRUTH]
        own = [x for x in printing.hosts_in(procedure) if x and x.noun == "roll"]
        rules = [rule for rule in printing.hung_on([*own, *values], *_MODIFYING) if id(rule) not in told]
        if not rolls or not (rules or values):
            continue
        told.update(map(id, rules))
        bases = (x for x in map(printing.declaration, values) if isinstance(x, s.Value))
        starts = (
            f"The {printing.called(x.name)} starts at {words.say(x.base)}."
            for x in bases
            if isinstance(x.base, s.Number)
        )
        said = _shorter(procedure, sentences.items(words, [*rolls[:1], *tests[:1]]), sentences.items(words, rolls[:1]))
        yield line(printing, procedure, joined(said, *starts))
        yield Outline([_modifier(printing, rule) for rule in rules if isinstance(rule, s.Rule)])


def _modifier(printing: Printing, rule: s.Rule) -> Item:
    words = Phrases(printing, rule)
    when = f"Only if {words.test(rule.when)}." if rule.when else ""
    return Item(line(printing, rule, joined(when, _shorter(rule, sentences.items(words, rule.body, True), []))).text)


def _chart(printing: Printing, thing: s.Chart) -> Section:
    blocks: list[Block] = [Paragraph(ours(thing.prose), "also"), chart(printing, thing)]
    return Section(printing.title(thing), blocks, marked=printing.marked(thing))


def _shorter(thing: s.Declaration, items: list[Item], lead: list[Item]) -> str:
    """What something says, if that is brief; or else its `lead` and its author's words."""
    said = in_one_line([Outline(items)])
    if len(bare(said)) > _LONGEST and thing.prose:
        return joined(in_one_line([Outline(lead)]), plain(thing.prose))
    return joined(said, ours(thing.prose))


def quick_reference(printing: Printing) -> list[Block]:
    """The type shrinks to fit. What will not fit even then is named, and left to the rulebook."""
    victories = [line(printing, x, gist(printing, x)) for x in printing.each(s.Rule, "victory")]
    altered = [x for x in printing.each(s.Rule, "rule") if printing.marked(x)]
    chosen = [x for x in printing.each(s.Option) if x.name in printing.chosen]
    # A chart that is read with dice or a ruler is wanted more often than a list of figures.
    charts = printing.each(s.Chart)
    parts = [
        Section("Turn order", [Outline(turn_order(printing, brief=True))]),
        Section("Actions", [line(printing, x, plain(x.prose)) for x in printing.each(s.Procedure, "action")]),
        Section("Dice", [*_dice(printing)]),
        Section("House rules", [line(printing, x, gist(printing, x)) for x in altered]),
        Section("Options", [line(printing, x, summary(printing, x)) for x in chosen]),
        Section("Winning", [*victories]),
        *(_chart(printing, thing) for thing in charts if thing.type),
        Section("Units", [*_units(printing)]),
        *(_chart(printing, thing) for thing in charts if not thing.type),
    ]
    parts = [part for part in parts if part.blocks]
    kept: list[Block] = []
    left_out = []
    for part in parts:
        if _height([*kept, part], _SIZES[-1]) <= _COLUMNS_HEIGHT - 40:
            kept.append(part)
        else:
            left_out.append(part.title.lower())
    if left_out:
        named = [*left_out[:8], "more"] if len(left_out) > 8 else left_out
        kept.append(Paragraph(f"See the rulebook for {listed(named)}.", "also"))
    size = next((size for size in _SIZES if _height(kept, size) <= _COLUMNS_HEIGHT), _SIZES[-1])
    return [Section("", kept, style="columns", size=size)]


def _height(blocks: Sequence[Block], size: float) -> float:
    """An estimate, in points, that errs on the high side."""
    room = _COLUMN_WIDTH / size / _LETTER

    def outline(items: Sequence[Item], depth: int) -> float:
        width = max(12, room - 2.5 * depth)
        return sum(math.ceil(len(bare(item.text)) / width) + outline(item.under, depth + 1) for item in items)

    def table(rows: list[list[str]]) -> float:
        columns = list(zip(*rows, strict=True))
        longest = (max(map(len, " ".join(column).split()), default=0) for column in columns)
        if size > _SIZES[-1] and sum(word + 2 for word in longest) > room:
            return math.inf  # too wide, however it is wrapped
        wanted = [max(map(len, column)) + 2 for column in columns]
        widths = [max(3, width * min(1, room / sum(wanted)) - 2) for width in wanted]
        depths = (max(math.ceil(len(cell) / width) for cell, width in zip(row, widths, strict=True)) for row in rows)
        return 0.6 + sum(0.2 + depth for depth in depths)

    def lines(block: Block) -> float:
        match block:
            case Paragraph(text):
                return math.ceil(len(bare(text)) / room) + 0.2
            case Outline(items):
                return outline(items, 1) + 0.2
            case Table(headings, rows):
                return table([list(map(bare, row)) for row in (headings, *rows)])
            case Section(blocks=inner):
                return 2 + sum(map(lines, inner))
        return 0

    return sum(map(lines, blocks)) * size * _LINE
