"""Checks charts, each column of which is a value, and decks, each face of whose cards is one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, product
from math import prod
from typing import Any

from hulldown.language import ops
from hulldown.language.check.guards import conjunction
from hulldown.language.check.names import Scope
from hulldown.language.check.parties.decks import as_deck
from hulldown.language.check.profiles import Profiles, has_text, members
from hulldown.language.compass import COMPASS
from hulldown.language.model import Card, Force, Kind, Option, Side, Term, Track, Value, Variable, constant
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import AMOUNTS, CARD, NOTHING, NUMBER, SIDE, TRUTH, UNKNOWN, Type, group_of, one_of

MOST_CARDS = 500
MOST_ROWS = 250
MOST_NAMED_ROWS = 2000  # which are looked up, and not tried in turn
MOST_HEADINGS, MOST_CROSSED = 50, 1000


def _cells(value: Value, chart: s.Chart) -> list[s.Expression]:
    """Of the column that a value is, if it is one."""
    if chart.across:
        return [cell for row in chart.rows for cell in row.cells]
    places = [place for place, name in enumerate(chart.columns or (chart.name,)) if name == value.name][:1]
    return [row.cells[place] for place in places for row in chart.rows if place < len(row.cells)]


def _spelt(line: s.Row | s.Heading) -> str:
    low, high = (say(end) if end else "" for end in (line.low, line.high))
    return (
        low if low == high else f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less"
    )


class Charts:
    def __init__(self, profiles: Profiles) -> None:
        self.profiles, self.expressions = profiles, profiles.expressions
        self.names, self.ruleset = profiles.names, profiles.ruleset
        self.charts: list[tuple[s.Chart, tuple[int, ...]]] = []
        self.decks: dict[Track, s.Data] = {}
        self.faces: dict[tuple[int, str], Value] = {}

    def declare(self, node: s.Chart, common: dict[str, Any]) -> list[Value]:
        """A chart with columns lends its own name to the group of its keys."""
        self.charts.append((node, common["sees"]))
        names = [*node.columns, node.name] if not node.type or not node.columns else node.columns
        values = [replace(Value(**common), noun="value", name=name) for name in names]
        self.names.columns |= {value: node for value in values if value.name in (node.columns or (node.name,))}
        self.ruleset.values += (self.names.declare(value) for value in values if not has_text(_cells(value, node)))
        return values

    def declare_texts(self) -> None:
        for value, chart in self.names.columns.items():
            if has_text(_cells(value, chart)):
                self.names.declare_text(value)

    def declare_pile(self, node: s.Pile | s.Data, common: dict[str, Any]) -> Track:
        pile = Track(**common, type=group_of(CARD), seen_by=node.seen_by if isinstance(node, s.Pile) else "nobody")
        if isinstance(node, s.Data):
            self.decks[pile] = as_deck(node, self.names) if node.kind == "bag" else node
            pile.noun, pile.on = "deck", SIDE if node.on == "side" else None
        elif node.on == "side":
            pile.on = SIDE
        elif node.on != "game" or node.seen_by == "its side":
            hint = f"write: pile {node.name} on each side, seen by its side"
            self.names.report("wrong-kind", node.at, "a pile belongs to each side, or to nobody", hint)
        return pile

    # Words, which must be known before anything that might use them is checked

    def _family(self, layer: int, name: str, words: list[str]) -> Type:
        known = self.names.families.get((layer, name), UNKNOWN).words
        family = self.names.families[layer, name] = one_of(tuple(dict.fromkeys((*known, *words))))
        for word in words:
            self.ruleset.word(word)
        return family

    def bring_in_words(self) -> None:
        for chart, _ in self.charts:
            if not chart.type:
                self._bring_in_keys(chart, chart.key, chart.rows, "each row of this chart must start with one word")
            if chart.across and not chart.across_type:
                self._bring_in_keys(chart, chart.across, chart.headings, "each heading of this chart must be one word")
        for deck, node in self.decks.items():
            self._deal_out(deck, node)
        for face in self.faces.values():
            figures = tuple(card.faces.get(face, 0) for card in self.ruleset.cards)
            face.base = Term(ops.BY_CARD, face.type, (face.parameters[0].term,), figures)
        for value, chart in self.names.columns.items():
            cells = members(_cells(value, chart))
            words = list(dict.fromkeys(cell.word for cell in cells if isinstance(cell, s.Name)))
            if not words or not all(isinstance(cell, s.Name) for cell in cells):
                continue
            self.names.worded[value] = set(words)
            if has_text(_cells(value, chart)):
                continue
            if not self.profiles.are_dice(value, cells, value.sees) and self._are_new(words, chart, value.sees):
                self._family(chart.layer, value.name, words)

    def _bring_in_keys(self, chart: s.Chart, key: str, lines: Sequence[s.Row | s.Heading], message: str) -> None:
        keys = [line.low.word for line in lines if isinstance(line.low, s.Name) and line.low == line.high]
        if len(keys) < len(lines) or not keys:
            form = f"{key}: number" if chart.across else f"chart {chart.name}({key}: number):"
            self.names.report("wrong-type", chart.at, message, f"for numbers, write: {form}")
        self._family(chart.layer, key, keys)

    def _are_new(self, words: list[str], chart: s.Chart, sees: tuple[int, ...]) -> bool:
        """Also if each is known, but they are words of several types."""
        if any(self._is_new(word, chart, sees) for word in words):
            return True
        declared = [symbol.type for symbol in self.ruleset.options] + [track.type for track in self.ruleset.tracks]
        homes = [set(kind.words) for kind in (*self.names.families.values(), *declared)]
        return bool(words) and set(words) <= set().union(*homes) and not any(set(words) <= home for home in homes)

    def _is_new(self, word: str, chart: s.Chart, sees: tuple[int, ...]) -> bool:
        taken = (chart.key, chart.across, *ops.GLOBALS, *COMPASS.get(self.ruleset.shape, ()), *self.ruleset.words)
        return word not in taken and not self.names.find(word, sees, (Option, Track, Value, Kind, Side, Force))

    # Charts

    def settle(self, value: Value, node: s.Chart) -> None:
        """The first row that fits is used. Where none does, the value is 0, no or nothing."""
        key = Variable(node.key, self.names.type_named(node.type or node.key, node.at, value.sees))
        if node.columns and value.name == node.name:
            words = tuple(constant(self.ruleset.word(word), key.type) for word in key.type.words)
            value.type, value.base = group_of(key.type), Term(ops.LIST, group_of(key.type), words)
            return
        value.parameters = (key,)
        if node.across:
            across = self.names.type_named(node.across_type or node.across, node.at, value.sees)
            value.parameters = key, Variable(node.across, across)
        scope = Scope(value.sees, node.name, subject=value).having(*value.parameters)
        columns = tuple(map(_spelt, node.headings)) or node.columns or (node.name,)
        firsts = {(row.low, row.high): row for row in reversed(node.rows)}
        rows = [row for row in node.rows[:MOST_NAMED_ROWS] if self._is_whole(row, columns, firsts[row.low, row.high])]
        cells = [
            cell for row in rows for cell in (row.cells if node.across else [row.cells[columns.index(value.name)]])
        ]
        kind = self.names.families.get((node.layer, value.name), NOTHING)
        if kind == NOTHING or not all(isinstance(cell, s.Name) for cell in members(cells)):
            kind = self.profiles.evident(value, cells, value.sees)
        if kind == UNKNOWN and not (has_text(cells) and all(isinstance(cell, s.Name) for cell in members(cells))):
            telling = (cell for cell in members(cells) if cell != s.Number(0))
            kinds = (self.names.widened(self.expressions.term(cell, scope)).type for cell in telling)
            kind = next((kind for kind in kinds if kind != NOTHING), NUMBER)
        parts: list[Term] = []
        entries = self.profiles.settle(value, kind, [(cell, scope) for cell in cells])
        for row, entry in zip(rows, self._across(value, node, entries, scope) if node.across else entries, strict=True):
            parts += self._fits(row, key, scope, named=not node.type), entry
        value.base = Term(ops.CHART, value.type, tuple(parts))
        plain = not node.type and all(entry.op in (ops.CONST, ops.LIST) for entry in parts[1::2])
        if len(node.rows) > (MOST_NAMED_ROWS if plain else MOST_ROWS):
            message = f"a chart has up to {MOST_ROWS} rows, or {MOST_NAMED_ROWS} of plain figures under names"
            value.base = self.names.report("wrong-type", node.at, message, "split it")

    def _across(self, value: Value, node: s.Chart, entries: Sequence[Term], scope: Scope) -> list[Term]:
        """Each row of a chart with two keys, as a chart of the second."""
        report, width = self.names.report, len(node.headings)
        if node.across == node.key:
            report("duplicate", node.at, f"both keys are called {node.key}", "give one another name")
        for place, heading in enumerate(node.headings):
            if heading in node.headings[:place]:
                report("duplicate", heading.at, "an earlier column has the same heading", "leave one out")
        lines: list[s.Row | s.Heading] = [*node.headings, *node.rows]
        for line in lines:
            if isinstance(line.low, s.Number) and isinstance(line.high, s.Number) and line.low.value > line.high.value:
                hint = "put the lower first. For odds such as 3 to 1, write just 3"
                report("out-of-range", line.at, f"no number is from {_spelt(line)}", hint)
        if width > MOST_HEADINGS or len(entries) > MOST_CROSSED:
            message = f"a chart with two keys has up to {MOST_HEADINGS} columns and {MOST_CROSSED} entries"
            return [report("too-large", node.at, message, "split it, or use ranges")] * (len(entries) // width)
        tests = [self._fits(heading, value.parameters[1], scope, not node.across_type) for heading in node.headings]
        rows = (zip(tests, entries[start : start + width], strict=True) for start in range(0, len(entries), width))
        return [Term(ops.CHART, value.type, tuple(chain.from_iterable(row))) for row in rows]

    def _is_whole(self, row: s.Row, columns: tuple[str, ...], first: s.Row) -> bool:
        if len(row.cells) != len(columns):
            message = f"this row has {len(row.cells)} entries, and the chart {len(columns)} columns"
            self.names.report("wrong-size", row.at, message, f"give {', '.join(columns)}, with commas between")
        elif first is not row:
            self.names.report("duplicate", row.at, "an earlier row has the same key", "leave one out")
        return len(row.cells) == len(columns)

    def _fits(self, row: s.Row | s.Heading, key: Variable, scope: Scope, named: bool) -> Term:
        if named and isinstance(row.low, s.Name) and row.low == row.high and row.low.word != key.name:
            return Term(ops.EQUAL, TRUTH, (key.term, constant(self.ruleset.word(row.low.word), key.type)))
        if row.low and row.low == row.high:
            return self.expressions.term(s.Phrase(ops.IS, (s.Name(key.name, at=row.at), row.low), at=row.at), scope)
        if key.type not in (*AMOUNTS, UNKNOWN):
            return self.names.report("wrong-type", row.at, f"{key.name} has no range", "give each its own row")
        ends = ((ops.AT_LEAST, row.low), (ops.AT_MOST, row.high))
        bounds = ((op, self.expressions.want(end, scope, key.type)) for op, end in ends if end)
        return conjunction([Term(op, TRUTH, (key.term, bound)) for op, bound in bounds])

    # Decks

    def _deal_out(self, deck: Track, node: s.Data) -> None:
        """A deck has a card for each way to combine its lines."""
        lines = {self._face(deck, field): self._choices(deck, field) for field in node.fields}
        owners = [(side.number, f"{side.name}_") for side in self.ruleset.sides] if deck.on else [(0, "")]
        if not lines or len(self.ruleset.cards) + len(owners) * prod(map(len, lines.values())) > MOST_CARDS:
            hint = "give each thing that is printed on its cards a line, as in: suit: [hearts, clubs]"
            self.names.report("too-large", node.at, f"a game has from 1 to {MOST_CARDS} cards", hint)
            return
        for face, printed in lines.items():
            words = [item for item in printed if isinstance(item, str)]
            face.type = self._family(deck.layer, face.name, words) if words else NUMBER
        copies = Counter(card.name for card in self.ruleset.cards)
        for (side, whose), combination in product(owners, product(*lines.values())):
            words_first = sorted(combination, key=lambda item: isinstance(item, int))
            name = "_".join(map(str, [deck.name, *words_first] if isinstance(words_first[0], int) else words_first))
            name = whose + name
            copies[name] += 1
            figures = (self.ruleset.word(item) if isinstance(item, str) else item for item in combination)
            if copies[name] > 1:
                name += f"_{copies[name]}"
            self.ruleset.cards.append(Card(name, deck, dict(zip(lines, figures, strict=True)), side))

    def _face(self, deck: Track, field: s.Field) -> Value:
        if (deck.layer, field.name) not in self.faces:
            card = Variable("card", CARD)
            face = Value("value", field.name, field.at, deck.layer, sees=deck.sees, parameters=(card,))
            self.ruleset.values.append(self.faces.setdefault((deck.layer, field.name), self.names.declare(face)))
        return self.faces[deck.layer, field.name]

    def _choices(self, deck: Track, field: s.Field) -> list[str | int]:
        found: list[str | int] = []
        node = field.value
        for item in node.operands if isinstance(node, s.Phrase) and node.form is ops.LIST else (node,):
            match item:
                case s.Name(word) if item is node and (keys := self._keys(word, deck)):
                    found += keys
                case s.Name(one) | s.Number(one):
                    found.append(one)
                case s.Phrase(ops.TIMES, (s.Number(count), s.Name(one) | s.Number(one))):
                    found += [one] * min(count, MOST_CARDS + 1)
                case s.Phrase(ops.NUMBERS, (s.Number(first), s.Number(last))):
                    found += range(first, last + 1)[: MOST_CARDS + 1]
                case _:
                    hint = "write a list such as [6 * hit, miss], numbers from 1 to 10, or the name of a chart"
                    self.names.report("wrong-type", item.at, f"{say(item)} cannot be printed on a card", hint)
        if len({type(item) for item in found}) > 1:
            self.names.report("wrong-type", field.at, "this mixes words and numbers", "use one or the other")
            return [0]
        return found or [0]

    def _keys(self, name: str, deck: Track) -> tuple[str, ...]:
        charts = (chart for chart, _ in self.charts if chart.name == name and chart.layer in deck.sees)
        return next((self.names.families[chart.layer, chart.key].words for chart in charts if not chart.type), ())
