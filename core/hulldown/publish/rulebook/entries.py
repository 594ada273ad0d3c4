"""The entry for one declaration, and the tables that gather the figures of many."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat

from hulldown.documents.english import plural
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.check.pieces import lineage
from hulldown.language.meanings import COST
from hulldown.language.ops import Level
from hulldown.language.syntax import nodes as s
from hulldown.language.types import DECIMAL
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.page import (
    Block,
    Item,
    Outline,
    Paragraph,
    Section,
    Table,
    capital,
    filled,
    joined,
    listed,
    mark,
    plain,
    strong,
    term,
)
from hulldown.publish.rulebook.phrases import Phrases, a
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.sentences import sentence

_MOST_COLUMNS = 8  # of stats, in one table
_LABELS = {"value": "definition", "function": "definition", "track": "record", "check": "limit on set-up"}
_PATH = {
    "start": "start from {}",
    "steps": "take at most as many steps as {}",
    "cost": "each step costs {}",
    "enter": "a step may be taken only if {}",
    "stop": "go no further if {}",
}
_SEEN = {
    "all": "",
    "its side": " Only its own side sees it.",
    "its unit": " It is seen only by those who see its unit.",
    "nobody": " It is kept face down.",
}
_FIRST = {"loser": " The loser of a game starts the next.", "winner": " The winner of a game starts the next."}


def entry(printing: Printing, thing: s.Declaration) -> Section:
    blocks: list[Block] = [Paragraph(plain(thing.prose), "prose"), *body(printing, thing)]
    rules = [rule for rule in printing.hung_on(printing.hosts_in(thing)) if rule is not thing]
    blocks.append(Paragraph(see_also(printing, rules), "also"))
    title = joined(printing.title(thing), term(f"({_LABELS.get(thing.noun, thing.noun)})"))
    return Section(title, blocks, printing.anchor(thing), f"entry {thing.noun}", printing.marked(thing))


def see_also(printing: Printing, things: Sequence[s.Declaration]) -> str:
    return f"See {', '.join(map(printing.cite, things))}." if things else ""


def body(printing: Printing, thing: s.Declaration, voice: Phrases | None = None) -> list[Block]:
    """What a declaration says, apart from its author's own words."""
    words = voice or Phrases(printing, thing)
    match thing:
        case s.Procedure(kind="step") | s.Rule() | s.Value() if _is_said(printing, thing):
            return []
        case s.Procedure(kind=kind, parameters=parameters, during=during):
            picks = sentences.picks(words, parameters) if kind == "action" else ""
            lead = joined(
                f"Only during {words.term(during)}." if during else "", sentences.limit(words, thing.limit), picks
            )
            return [Paragraph(lead), *_lines(sentences.items(words, thing.body), numbered=True)]
        case s.Rule(when=when):
            lead = f"In force only if {words.test(when)}." if when else ""
            return [Paragraph(lead), *_lines(sentences.items(words, thing.body, clauses=True))]
        case s.Condition():
            return _lines(sentences.items(words, thing.body))
        case s.Chart():
            return [chart(printing, thing)]
        case s.Example():
            return [Paragraph(sentences.example(words, thing))]
        case s.Data(kind="path"):
            said = ((x.name, (words.test if x.name in ("enter", "stop") else words.say)(x.value)) for x in thing.fields)
            return [Paragraph(" ".join(sentence(_PATH.get(name, name + ": {}").format(text)) for name, text in said))]
    return [Paragraph(summary(printing, thing, voice))]


def _is_said(printing: Printing, thing: s.Declaration) -> bool:
    """A plain figure is still given, since a description only says what it is for."""
    return printing.is_described_part(thing) and not isinstance(getattr(thing, "base", None), s.Number | s.Length)


def _lines(items: list[Item], numbered: bool = False) -> list[Block]:
    if len(items) == 1 and not items[0].under:
        return [Paragraph(items[0].text)]
    return [Outline(items, numbered and len(items) > 1)]


def figure(words: Phrases, node: s.Expression) -> str:
    """As it stands in a table."""
    match node:
        case s.Name(word) if re.fullmatch(r"d\d+", word):
            return word.upper()
        case s.Phrase(ops.PLUS | ops.MINUS as form, (s.Dice() | s.Name() as dice, s.Number(bonus))) if re.fullmatch(
            r"\d*D\d+", thrown := figure(words, dice)
        ):
            return f"{thrown}{'+' if form is ops.PLUS else '−'}{bonus}"
        case s.Name(word) if not isinstance(words.find(word), m.Value | m.Track | m.Option):
            return words.printing.called(word)
        case s.Phrase(ops.LIST, operands):
            return ", ".join(figure(words, operand) for operand in operands)
        case s.Call(name, (rating,)) if name in words.names.rated:
            return f"{words.printing.called(name)} ({figure(words, rating)})"
        case s.Phrase(ops.TIMES, (s.Number(count), s.Name() as item)):
            return f"{count} × {figure(words, item)}"
    return words.say(node)


def summary(printing: Printing, thing: s.Declaration, voice: Phrases | None = None) -> str:
    """A declaration that takes a sentence or two."""
    words = voice or Phrases(printing, thing)
    match thing:
        case s.Sides(sides=sides, playing=playing, teams=teams):
            some = f" The number that play is {words.say(playing)}, taken in that order." if playing else ""
            teamed = f" They are dealt in turn into teams, whose number is {words.say(teams)}." if teams else ""
            return f"The sides are {listed(map(printing.called, sides))}.{some}{teamed}"
        case s.Side(name=name):
            return f"The side {printing.called(name)} has no player."
        case s.Board(shape=shape, columns=columns, rows=rows):
            across, down = (printing.options.get(getattr(x, "word", ""), "") or words.say(x) for x in (columns, rows))
            board = f"a table of {across} by {down}" if shape == "table" else f"a board of {across} by {down} {shape}"
            return f"Unless a scenario says otherwise, play is on {board}."
        case s.Option(name=name):
            each = printing.rules.options.get(name, ())
            return listed(
                (strong(printing.called(x)) if x == printing.options[name] else printing.called(x) for x in each), "or"
            )
        case s.Value(base=s.Truth(value)):
            return f"{_verdict(words, thing, value)}, unless a rule says otherwise."
        case s.Value(base=base) if words.is_test(base):
            return f"{_verdict(words, thing)} if {words.test(base)}."
        case s.Value(base=base):
            return f"It is {words.say(base)}."
        case s.Function():
            return "" if thing.prose else "The game's program works this out."
        case s.Track():
            return _track(words, thing)
        case s.Marker(on=on, until=until, own=own, seen_by=seen_by):
            lapses = f", which lasts until {'its side’s' if own else 'the'} next {words.term(until)}" if until else ""
            return f"A marker for {a(printing.called(on))}{lapses}.{_SEEN[seen_by]}"
        case s.Pile(on=on, seen_by=seen_by):
            seen = {"all": "face up", "nobody": "face down"}.get(seen_by, "seen only by that side")
            return f"{'Each side has one' if on == 'side' else 'There is one'}, {seen}.{_refilled(words, thing.refill)}"
        case s.Data(kind="match"):
            fields = {field.name: figure(words, field.value) for field in thing.fields}
            return f"It takes {fields.get('wins', 2)} wins." + _FIRST.get(fields.get("first", ""), "")
        case s.Data(kind="force", fields=figures):
            kept = (x for x in figures if not getattr(words.find(x.name), "removed", False))
            return listed(f"{words.say(x.value, Level.TEST)} × {printing.called(x.name)}" for x in kept) + "."
        case s.Data(kind="deck" | "bag", on=on, refill=refill):
            return (
                _contents(words, thing) + (" Each side has its own." if on == "side" else "") + _refilled(words, refill)
            )
        case s.Data(parents=parents, fields=figures):
            usual = {("default", "yes"): "the usual ground", ("on", "edges"): "it lies along edges"}
            said = ((x.name, figure(words, x.value)) for x in figures)
            facts = [f"counts as {listed(map(printing.called, parents))}"] if parents else []
            facts += [f"{printing.called(name)} {text}" for name, text in traits(printing, thing).items()]
            facts += [usual.get((name, text), f"{printing.called(name)} {text}") for name, text in said]
            return sentence("; ".join(facts)) if facts else ""
    return ""


def _verdict(words: Phrases, value: s.Value, holds: bool = True) -> str:
    if (test := words.stated(name := s.Name(value.name))) != name:
        return capital(words.test(test, holds))
    return "It applies" if holds else "It does not apply"


def _contents(words: Phrases, deck: s.Data) -> str:
    printing, figures = words.printing, deck.fields
    if deck.kind == "bag":
        return f"A bag of {listed(f'{figure(words, x.value)} × {printing.called(x.name)}' for x in figures)}."
    count = sum(card.deck is printing.symbol(deck) for card in printing.ruleset.cards)
    count //= len(printing.ruleset.sides) if deck.on == "side" else 1
    if len(figures) == 1:
        return f"{count} cards: {figure(words, figures[0].value)}."
    lines = (f"{printing.called(x.name)} ({figure(words, x.value)})" for x in figures)
    return f"{count} cards: one for each {' with each '.join(lines)}."


def _refilled(words: Phrases, source: str) -> str:
    return f" When it runs out, it is refilled from the {words.term(source)}." if source else ""


def _track(words: Phrases, track: s.Track) -> str:
    called = words.printing.called
    if (
        track.alternatives == (s.Truth(False),)
        and track.on == "unit"
        and not (track.carried or words.is_verb(track.name))
    ):
        again = f", or when {a(words.term(track.reset))} begins" if track.reset else ""
        return f"No unit is {called(track.name)} at first{again}.{_SEEN[track.seen_by]}"
    start = listed((figure(words, each) for each in track.alternatives[:1]), "or")
    holds = f"any number of {called(track.holds)}" if track.several else a(called(track.holds))
    if track.ordered:
        holds = joined("a list of", f"up to {track.room}" if track.room else "", f"{called(track.holds)}, in order")
    facts = [f"starts at “{start}”" if start.isalpha() else f"starts at {start}" if start else f"names {holds}"]
    if len(track.alternatives) > 1:
        facts.append(f"can also be {listed((figure(words, each) for each in track.alternatives[1:]), 'or')}")
    if track.least and track.most:
        facts.append(f"stays from {words.say(track.least)} to {words.say(track.most)}")
    if track.reset:
        facts.append(f"starts again at each {words.term(track.reset)}")
    if track.carried:
        facts.append("carries over to the next game")
    whose = "It" if track.on == "game" else f"Each {called(track.on)} has its own, which"
    return f"{whose} {listed(facts)}.{_SEEN[track.seen_by]}"


def chart(printing: Printing, thing: s.Chart) -> Table:
    words, rows = Phrases(printing, thing), []
    original = printing.original(thing)
    for row in thing.rows:
        span = _span(*(figure(words, end) if end else "" for end in (row.low, row.high)))
        own_spelling = row.printed and row.printed[0] and getattr(row.low, "word", "") not in printing.ruleset.labels
        key = strong(plain(row.printed[0]) if own_spelling else span)
        changed = isinstance(original, s.Chart) and row not in original.rows
        cells = (
            plain(text) or figure(words, cell)
            for cell, text in zip(row.cells, chain(row.printed[1:], repeat("")), strict=False)
        )
        rows.append([joined(key, mark("changed" if changed else "")), *cells])
    if thing.across:
        spans = (_span(*(figure(words, end) if end else "" for end in (it.low, it.high))) for it in thing.headings)
        return Table([capital(f"{printing.called(thing.key)} ↓ {printing.called(thing.across)} →"), *spans], rows)
    return Table([capital(printing.called(name)) for name in (thing.key, *(thing.columns or (thing.name,)))], rows)


def _span(low: str, high: str) -> str:
    if low and high:
        return low if low == high else f"{low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else ""


def ancestry(printing: Printing, unit: s.Data) -> list[s.Data]:
    """A type of unit and those that it is a kind of, nearest first."""
    kind = printing.symbol(unit)
    found = map(printing.declaration, lineage(kind)) if isinstance(kind, m.Kind) else ()
    return [each for each in found if isinstance(each, s.Data)]


def stats(printing: Printing, unit: s.Data, marking: bool = True) -> dict[str, str]:
    """Its own figures and those that it inherits, with any that a pack has changed marked."""
    found: dict[str, str] = {}
    for owner in (unit, *ancestry(printing, unit)[1:]):
        words = Phrases(printing, owner)
        for field in owner.fields:
            text = plain(field.printed) or figure(words, field.value)
            found.setdefault(field.name, joined(text, mark("changed" if marking and field.layer != 0 else "")))
    return {name: found[name] for name in sorted(found, key=printing.columns.__getitem__)} | traits(printing, unit)


def traits(printing: Printing, unit: s.Data) -> dict[str, str]:
    """What it is made of and who sees it, if it says or inherits either."""
    family = (unit, *ancestry(printing, unit)[1:])
    members = next((each.members for each in family if each.members), ())
    made_of = listed(
        f"{_span(str(it.least), str(it.most))} {(plural if it.most > 1 else str)(printing.called(it.type))}"
        for it in members
    )
    seen_by = next((each.seen_by for each in family if each.seen_by), "all")
    return ({"made_of": made_of} if members else {}) | ({"seen_by": seen_by} if seen_by != "all" else {})


def squad_cost(printing: Printing, unit: s.Data) -> dict[str, str]:
    """Its own and its figures', at its least and at its most, if all are written out."""
    kind = printing.symbol(unit)
    cost = COST.value(printing.ruleset)
    if not (isinstance(kind, m.Kind) and kind.members and cost and cost.noun == "stat"):
        return {}
    prices = [kind.stats[cost], *(member.kind.stats[cost] for member in kind.members)]
    if cost.clauses or any(price.op is not ops.CONST for price in prices):
        return {}
    sizes = zip((1, 1), *((member.least, member.most) for member in kind.members), strict=True)
    totals = (sum(price.data * count for price, count in zip(prices, size, strict=True)) for size in sizes)
    return {
        cost.name: _span(
            *(f"{total / (100 if cost.type == DECIMAL else 1):.2f}".rstrip("0").rstrip(".") for total in totals)
        )
    }


def unit_tables(printing: Printing, units: Sequence[s.Data], brief: bool = False) -> Iterator[Block]:
    """Squads have their own, since they share few columns with their figures."""
    squads = [it for it in units if "made_of" in traits(printing, it)]
    others = [it for it in units if "made_of" not in traits(printing, it)]
    for heading, some in (("Squad", squads), ("Unit", others)):
        yield from _tables(printing, heading, some, brief) if some else ()


def _tables(printing: Printing, heading: str, units: Sequence[s.Data], brief: bool) -> Iterator[Block]:
    figures = [stats(printing, unit) | squad_cost(printing, unit) for unit in units]
    names = list(dict.fromkeys(name for own in figures for name in own))
    if len(units) > 2 and len(names) > _MOST_COLUMNS:
        shared = [name for name in names if len({each.get(name) for each in figures}) == 1]
        names = [name for name in names if name not in shared]
        yield Paragraph(
            f"All have {listed(f'{printing.called(x)} {figures[0][x]}' for x in shared)}." if shared else ""
        )
    marks = map(printing.flag, units) if brief else (mark(printing.marked(unit)) for unit in units)
    titles = [joined(strong(printing.title(unit)), marked) for unit, marked in zip(units, marks, strict=True)]
    for first in range(0, len(names) or 1, _MOST_COLUMNS):
        shown = names[first : first + _MOST_COLUMNS]
        columns = [[capital(printing.called(name)), *(own.get(name, "–") for own in figures)] for name in shown]
        if not brief and not first and any(unit.parents for unit in units):
            columns.insert(0, ["Class", *(", ".join(map(printing.called, unit.parents)) for unit in units)])
        if not brief and not first and any(unit.prose for unit in units):
            columns.append(["Notes", *(plain(unit.prose) for unit in units)])
        headings, *rows = zip([heading, *titles], *columns, strict=True)
        yield Table(headings, rows)


def gathered(
    printing: Printing,
    heading: str,
    things: Sequence[s.Declaration],
    note: Callable[[s.Declaration], str] | None = None,
) -> Table:
    """A row for each. Its `note` is a pointer to the rules that name it, if no other is given."""
    rows = []
    for thing in things:
        name, details = joined(strong(printing.title(thing)), mark(printing.marked(thing))), summary(printing, thing)
        notes = joined(plain(thing.prose), note(thing) if note else see_also(printing, printing.naming(thing)))
        rows.append([name, details if isinstance(thing, s.Option) else capital(details), notes])
    return filled((heading, "Details", "Notes"), rows)
