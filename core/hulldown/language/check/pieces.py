"""Checks the declarations that are tables of figures: types of unit, terrain, forces and matches."""

from __future__ import annotations

import re

from hulldown.documents.problems import Problem, and_more, closest, either, suggest, warning
from hulldown.language import meanings, ops
from hulldown.language.check.expressions.conversions import SIZES
from hulldown.language.check.names import Scope
from hulldown.language.check.profiles import Profiles, has_text, members
from hulldown.language.check.squads import make_up_squads
from hulldown.language.model import Force, Kind, MatchFormat, Symbol, Term, Value, Variable
from hulldown.language.packs.tables.cells import cure, fault
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import LENGTH, NUMBER, UNIT, UNKNOWN

MOST_TERRAINS = 60
MOST_IN_A_FORCE = 250
WIDEST_TABLE = 40_000
_SYMBOL = "symbol"


class Pieces:
    def __init__(self, profiles: Profiles) -> None:
        self.profiles, self.expressions = profiles, profiles.expressions
        self.names, self.ruleset = profiles.names, profiles.ruleset
        self.nodes: dict[Kind, s.Data] = {}
        self.figures: dict[Value, list[tuple[Kind, s.Field]]] = {}

    def fields(self, node: s.Data, allowed: tuple[str, ...] | None = None) -> dict[str, s.Expression]:
        found: dict[str, s.Expression] = {}
        for field in node.fields:
            if field.name in found:
                self.names.report("duplicate", field.at, f"{field.name} is given twice", "leave one out")
            elif allowed is not None and field.name not in allowed:
                message = f"a {node.kind} has no {field.name}"
                self.names.report("unknown-name", field.at, message, suggest(field.name, allowed))
            found[field.name] = field.value
        return found

    def word(self, node: s.Expression | None, allowed: tuple[str, ...]) -> str:
        """A field that is one of a few fixed words; the first is its default."""
        if node and say(node) not in allowed:
            self.names.report("wrong-type", node.at, f"this must be {either(allowed)}", suggest(say(node), allowed))
        return say(node) if node else allowed[0]

    def declare_kind(self, kind: Kind, node: s.Data) -> None:
        family = self.ruleset.terrains if node.kind == "terrain" else self.ruleset.kinds
        family.append(kind)
        kind.number = len(family)
        self.nodes[kind] = node
        if node.kind == "terrain":
            fields = self.fields(node, ("default", "on", *SIZES))
            kind.default = self.word(fields.get("default"), ("no", "yes")) == "yes"
            kind.on_edges = self.word(fields.get("on"), ("places", "edges")) == "edges"
            sizes = (fields.get(name, s.Number(0)) for name in SIZES)
            kind.size = tuple(self._size(size, kind) for size in sizes)
            if kind.number > MOST_TERRAINS:
                self.names.report("too-large", node.at, f"there can be {MOST_TERRAINS} terrains", "use markers too")

    def _size(self, node: s.Expression, kind: Kind) -> int:
        if isinstance(node, s.Length | s.Number):
            return int(self.expressions.figure(node, Scope(kind.sees, kind.name), 0, WIDEST_TABLE, LENGTH).data)
        return int(self.names.report("wrong-type", node.at, "this must be a length", "write it like 6 inches").data)

    def declare_stats(self) -> None:
        """A stat is declared by its first use, and belongs to the game, so that every pack means the same by it."""
        stats = self.names.stats
        fields = (field for kind in self.ruleset.kinds for field in self.nodes[kind].fields)
        texts = {field.name for field in fields if has_text([field.value])}
        for kind in self.ruleset.kinds:
            self.fields(self.nodes[kind])
            for field in self.nodes[kind].fields:
                if field.name in ops.ATTRIBUTES[UNIT] and field.name in ops.BUILT_IN_WORDS:
                    self.names.report("duplicate", field.at, f"every unit already has a {field.name}", "rename it")
                    continue
                if field.name == _SYMBOL:
                    self._take_symbol(kind, field)
                if field.name not in stats:
                    # Where the game has the name for something else, the pack keeps its own.
                    layer = (field.layer or kind.sees[0]) if self.names.find_all(field.name, (0,)) else 0
                    stat = Value("stat", field.name, field.at, layer, parameters=(Variable("unit", UNIT),))
                    stats[field.name] = stat
                    if field.name in texts:
                        self.names.declare_text(stat)
                    else:
                        self.ruleset.values.append(self.names.declare(stat))
                self.figures.setdefault(stats[field.name], []).append((kind, field))

    def _take_symbol(self, kind: Kind, field: s.Field) -> None:
        """Text is one, and so is a word in a table. Anything else is a stat like any other."""
        match field.value:
            case s.Wording(text):
                pass
            case s.Name(word) if field.tabled:
                text = word.upper()
            case _:
                return
        if 1 <= len(text) <= 3 and text.isprintable():
            kind.symbol = text
        else:
            message = f"{kind.name}'s symbol is not shown on the board"
            self.names.problems.append(warning("symbol", field.at, message, 'give one to three characters, as in "HT"'))

    def link_families(self) -> None:
        for kind, node in self.nodes.items():
            nouns = ("terrain",) if kind.noun == "terrain" else ("unit", "class")
            parents = (self.names.expect(name, node.at, kind.sees, Kind, *nouns) for name in node.parents)
            kind.parents = [parent for parent in parents if parent]
        for kind in self.nodes:
            for ancestor in lineage(kind):
                ancestor.family.add(kind)
            if any(kind in lineage(parent) for parent in kind.parents):
                self.names.report("cycle", kind.at, f"{kind.name} is a kind of itself", "leave out one is a")
        make_up_squads(self.names, self.nodes, {kind: lineage(kind) for kind in self.ruleset.kinds})

    def settle_stat(self, stat: Value) -> None:
        """Unless they show it together, its first figure gives its type."""
        figures, entries = self.figures[stat], []
        for kind, field in figures:
            scope = Scope(kind.sees, f"{kind.name}'s {stat.name}", subject=stat).having(*stat.parameters)
            entries.append((field.value, scope))
        member = self.profiles.evident(stat, [node for node, _ in entries], figures[-1][0].sees)
        parts = [(part, scope) for node, scope in entries for part in members([node])]
        if member == UNKNOWN:
            kinds = (self.expressions.something(part, scope).type for part, scope in parts)
            member = next((kind for kind in kinds if kind != UNKNOWN), UNKNOWN)
        if not parts and not has_text(node for node, _ in entries):
            tabled = any(field.tabled for _, field in figures)
            member = NUMBER if tabled else self.expressions.something(*entries[0]).type
        terms = self.profiles.settle(stat, member, entries)
        own: dict[Kind, Term] = {kind: term for (kind, _), term in zip(figures, terms, strict=True)}
        for kind in self.ruleset.kinds:
            given = (own[source] for source in _sources(kind, stat) if source in own)
            kind.stats[stat] = next(given, self.profiles.none(stat.type))
        by_type = (kind.stats[stat] for kind in self.ruleset.kinds)
        stat.base = Term(ops.BY_TYPE, stat.type, (stat.parameters[0].term, *by_type))

    def report_unread_stats(self, read: set[Symbol]) -> None:
        """A stat that nothing reads is most likely a misspelling of one that is."""
        read = read | self.names.unmodified.keys()
        known, spoilt = [stat.name for stat in self.figures if stat in read], self.ruleset.merged.spoilt
        for stat, figures in self.figures.items():
            read_by_core = meanings.COST.fits(stat) or (stat.name in SIZES and self.ruleset.shape == "table")
            read_by_core |= stat.name == _SYMBOL and any(kind.symbol for kind, _ in figures)
            faulty = stat.type == UNKNOWN and stat.base.op is ops.BY_TYPE  # so its readers were not followed
            if stat in read or read_by_core or faulty or stat in self.names.blamed or stat.name in spoilt:
                continue
            near = closest(stat.name, known, 0.75)
            hint = f"the stats in use are {either(known, 'and')}" if known else "use it in a rule"
            if near:
                hint = f"did you mean {near}?"
            elif stat.name in (meanings.POINTS.name, "pts") and not meanings.COST.value(self.ruleset):
                hint = f"if it is a unit's price in an army list, call it {meanings.COST.name}"
            elif stat.layer and (other := self.names.find(stat.name, (0,), Value)):
                hint = f"to alter the game's {other.noun}, write in a rule: set {stat.name} to ... when ..."
            if column := next((field for _, field in figures if field.tabled), None):
                message = f"no rule reads the column {stat.name}, so it is only printed on the units' cards"
                remark = self._spoiler(stat) or warning("unused", column.at, message, hint)
                self.names.problems.append(remark)
            for kind, field in figures:
                if field.tabled or has_text([field.value]):
                    continue
                if near:
                    self.names.report("unknown-name", field.at, f"units have no stat called {stat.name}", hint)
                else:
                    message = f"no rule reads {kind.name}'s {stat.name}, so it changes nothing"
                    self.names.problems.append(warning("unused", field.at, message, hint))

    def _spoiler(self, stat: Value) -> Problem | None:
        """A warning that names the text in a column that was most likely meant to be figures."""
        values = [field.value for _, field in self.figures[stat]]
        texts = [value for value in values if isinstance(value, s.Wording)]
        priced = stat.name == meanings.COST.name and not meanings.COST.value(self.ruleset)
        if not texts or (
            all(isinstance(it, s.Name) for it in members(values)) and not re.search(r"\d", texts[0].text[:9])
        ):
            return None
        loss = "army lists have no total" if priced else f"the column {stat.name} is only printed on the units' cards"
        return warning(
            "text-column", texts[0].at, f"{fault(texts[0].text)}{and_more(texts)}, so {loss}", cure(texts[0].text, "")
        )

    def report_idle_changes(self) -> None:
        """A pack's figure for a class does nothing if each of the game's units in it has its own."""
        for stat, figures in self.figures.items():
            own = {kind for kind, _ in figures}
            for kind, field in figures:
                units = [member for member in kind.family if member.noun == "unit"]
                heirs = (member for member in units if next(k for k in lineage(member) if k in own) is kind)
                if field.layer and not kind.layer and units and not any(heirs):
                    message = f"every {kind.name} has a {stat.name} of its own, so this changes nothing"
                    hint = f"write in a rule: set {stat.name} to {say(field.value)} when unit is {kind.name}"
                    self.names.problems.append(warning("unused", field.at, message, hint))

    def settle_force(self, force: Force, node: s.Data) -> None:
        self.fields(node)
        for field in node.fields:
            kind = self.names.expect(field.name, field.at, force.sees, Kind, "unit")
            count = self.expressions.figure(field.value, Scope(force.sees, force.name), 0, MOST_IN_A_FORCE)
            if kind and not kind.removed:
                force.units[kind] = count

    def settle_match(self, match: MatchFormat, node: s.Data) -> None:
        fields = self.fields(node, ("wins", "first"))
        match.first = self.word(fields.get("first"), ("usual", "loser", "winner"))
        wins = fields.get("wins", s.Number(2))
        if isinstance(wins, s.Number) and wins.value > 0:
            match.wins = wins.value
        else:
            self.names.report("wrong-type", wins.at, "this must be a number of games", "write: wins: 2")


def _sources(kind: Kind, stat: Value) -> list[Kind]:
    """A squad that lacks a stat has that of its commonest figure. But their costs are added to its own."""
    if not kind.members or stat.name == meanings.COST.name:
        return lineage(kind)
    return lineage(kind) + lineage(max(kind.members, key=lambda member: member.most).kind)


def lineage(kind: Kind) -> list[Kind]:
    """A kind and its ancestors, nearest first."""
    found = [kind]
    for member in found:
        found += [parent for parent in member.parents if parent not in found]
    return found
