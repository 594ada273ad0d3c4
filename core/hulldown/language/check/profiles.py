"""Gives one type to a stat's figures, or to a column of a chart: dice, decimals, words, lists or text among them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from hulldown.documents.problems import and_more, closest, either, suggest
from hulldown.documents.texts import is_table
from hulldown.language import ops
from hulldown.language.check.expressions import ExpressionChecker
from hulldown.language.check.names import Scope
from hulldown.language.compass import COMPASS, SPELT_OUT
from hulldown.language.effects import reachable
from hulldown.language.model import SPOILT, Force, Kind, Option, Side, Term, Track, Value, constant
from hulldown.language.packs.tables.cells import MOST_COPIES, cure, fault
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
from hulldown.language.types import DECIMAL, DICE, UNKNOWN, Type, group_of, one_of

NONE = s.Phrase(ops.NOTHING)
_DIE = re.compile(r"d\d{1,4}")
_SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,2}")


def members(entries: Iterable[s.Expression]) -> list[s.Expression]:
    """Each that says something, with lists opened."""
    opened = (part for entry in entries for part in (_listed(entry) or (entry,)))
    return [part for part in opened if part != NONE and not isinstance(part, s.Wording)]


def has_text(entries: Iterable[s.Expression]) -> bool:
    return any(isinstance(entry, s.Wording) for entry in entries)


def _listed(entry: s.Expression) -> tuple[s.Expression, ...]:
    parts = entry.operands if isinstance(entry, s.Phrase) and entry.form is ops.LIST else ()
    return tuple(copy for part in parts for copy in _copies(part))


def _copies(part: s.Expression) -> list[s.Expression]:
    match part:
        case s.Phrase(ops.TIMES, (s.Number(count), s.Name() as word)) if 0 < count <= MOST_COPIES:
            return [word] * count
    return [part]


def _head(entry: s.Expression) -> s.Expression:
    """The dice of `d3 + 1`, or the amount of `-0.5`."""
    summed = isinstance(entry, s.Phrase) and entry.form in (ops.PLUS, ops.MINUS, ops.NEGATIVE)
    return _head(entry.operands[0]) if isinstance(entry, s.Phrase) and summed else entry


def names_in(node: s.Node) -> set[str]:
    uses = (part for part in within(node) if isinstance(part, s.Name | s.Owned | s.Call))
    return {use.word if isinstance(use, s.Name) else use.name for use in uses}


class Profiles:
    def __init__(self, expressions: ExpressionChecker) -> None:
        self.expressions, self.names, self.ruleset = expressions, expressions.names, expressions.ruleset
        self.words: dict[Value, Type] = {}  # of each stat and column whose entries are words

    # What the rules do with a name, as far as their text shows

    @cached_property
    def _mentioned(self) -> set[str]:
        return {name for thing in self.ruleset.merged.declarations for name in names_in(thing)}

    @cached_property
    def _added_to(self) -> set[str]:
        """Or taken from, or set to a list."""
        parts = (part for thing in self.ruleset.merged.declarations for part in within(thing))
        changes = (it for it in parts if isinstance(it, s.Adjust))
        targets = (it.target for it in changes if it.verb in ("add", "subtract") or _listed(it.amount))
        return {target.word for target in targets if isinstance(target, s.Name)}

    @cached_property
    def _rolled(self) -> set[str]:
        things, sources = self.ruleset.merged.declarations, defaultdict[str, set[str]](set)
        rolled = set[str]()
        for part in (part for thing in things for part in within(thing)):
            match part:
                case s.Roll(how="given", count=dice):
                    rolled |= names_in(dice)
                case s.Value(name, given) | s.Let(name, given) | s.Adjust("set", s.Name(name), given):
                    sources[name] |= names_in(given)
        return reachable(rolled, lambda name: sources[name])

    def are_dice(self, value: Value, entries: Sequence[s.Expression], sees: tuple[int, ...]) -> bool:
        """`d6` is also a square, or a word, so by itself it is dice only where it cannot be meant as one of those."""
        heads = [_head(entry) for entry in entries]
        if any(isinstance(head, s.Dice) for head in heads):
            return True
        words = [head.word for head in heads if isinstance(head, s.Name)]
        if not words or not all(_DIE.fullmatch(word) and not self.names.find_all(word, sees) for word in words):
            return False
        if not all(isinstance(entry, s.Name) for entry in entries) or value.name in self._rolled:
            return True
        if value.noun != "stat" or set(words) <= set(self.ruleset.words):
            return False
        return self.ruleset.shape not in ("squares", "hexes") or value.name not in self._mentioned

    # Words

    def bring_in(self, stat: Value, figures: Sequence[tuple[Kind, s.Field]]) -> None:
        """Words that are of no one type yet make a new one, unless they look like slips for those of an old one."""
        entries, sees = members(field.value for _, field in figures), figures[-1][0].sees
        words = list(dict.fromkeys(entry.word for entry in entries if isinstance(entry, s.Name)))
        if not words or not all(isinstance(entry, s.Name) for entry in entries) or self.are_dice(stat, entries, sees):
            return
        self.names.worded[stat] = set(words)
        if has_text(field.value for _, field in figures):
            self.words[stat] = one_of(tuple(words))
            return
        layers = tuple(dict.fromkeys(layer for kind, _ in figures for layer in kind.sees))
        sorts = Counter(self._sort(word, layers) for word in words)
        sort, count = sorts.most_common(1)[0]
        idle = stat.name not in self._mentioned and all(field.tabled for _, field in figures)
        if not idle and not sorts.keys() & {"word", "new"} and (count == len(words) or "value" in sorts):
            return
        declared = [symbol.type for symbol in self.ruleset.options] + [track.type for track in self.ruleset.tracks]
        fitting = set(words).intersection
        old = max((*self.names.families.values(), *declared, UNKNOWN), key=lambda kind: len(fitting(kind.words)))
        shared, listed = len(fitting(old.words)), any(_listed(field.value) for _, field in figures)
        settled = not figures[0][1].tabled and self._sort(words[0], layers) != "new"
        if shared == len(words):
            self.words[stat] = old
        elif not idle and (keys := self._keys_meant(stat.name, layers)):
            self.words[stat] = keys
        elif shared and not idle and not listed and (settled or 2 * shared >= len(words)):
            self.words[stat] = old
        elif idle or listed or not (settled or (sort not in ("word", "new") and self._mostly(count, words))):
            self.words[stat] = self.names.stat_words[stat.name] = one_of(tuple(words))
            for word in words:
                self.ruleset.word(word)

    def _mostly(self, count: int, words: list[str]) -> bool:
        """Whether they are things of one sort, but for slips."""
        things = [thing.name for thing in (*self.ruleset.kinds, *self.ruleset.sides)]
        slips = sum(word not in things and bool(closest(word, things, 0.75)) for word in words[:50])
        return 2 * (count + slips) > len(words)

    def _keys_meant(self, name: str, layers: tuple[int, ...]) -> Type | None:
        """Those of a chart, if a stat is named for them or a rule looks it up there, as in `unit's gun's punch`."""
        owned = (part for thing in self.ruleset.merged.declarations for part in within(thing))
        asked = {it.name for it in owned if isinstance(it, s.Owned) and getattr(it.owner, "name", "") == name}
        charts = (thing for thing in self.ruleset.merged.declarations if isinstance(thing, s.Chart) and not thing.type)
        keyed = (
            it for it in charts if it.key in (name, name.removesuffix("s")) or asked & {*(it.columns or [it.name])}
        )
        return next((self.names.families[it.layer, it.key] for it in keyed if it.layer in layers), None)

    def _sort(self, word: str, layers: tuple[int, ...]) -> str:
        symbol = self.names.find(word, layers, (Option, Track, Value, Kind, Side, Force))
        if isinstance(symbol, Kind | Side | Force):
            return type(symbol).__name__
        if symbol or word in ops.GLOBALS or word == "unit" or any(card.name == word for card in self.ruleset.cards):
            return "value"
        if word in self.ruleset.words:
            return "word"
        if SPELT_OUT.get(word, word) in COMPASS.get(self.ruleset.shape, ()):
            return "direction"
        return "square" if self.ruleset.shape in ("squares", "hexes") and _SQUARE.fullmatch(word) else "new"

    # Types and terms

    def evident(self, value: Value, entries: Sequence[s.Expression], sees: tuple[int, ...]) -> Type:
        """The type of one entry or member, where it takes all of them to show it. Otherwise UNKNOWN."""
        parts = members(entries)
        if value in self.words:
            return self.words[value]
        if self.are_dice(value, parts, sees):
            return DICE
        heads = {type(_head(part)) for part in parts}
        return DECIMAL if s.Decimal in heads and s.Length not in heads else UNKNOWN

    def settle(self, value: Value, kind: Type, entries: Sequence[tuple[s.Expression, Scope]]) -> list[Term]:
        """Give a stat or a column its type, of which `kind` is that of a member, and make a term of each entry."""
        nodes = [node for node, _ in entries]
        several = any(map(_listed, nodes)) or (bool(kind.words) and self._is_added_to(value))
        if several and kind.item:
            kind = self.names.report("wrong-type", value.at, "a list holds single things", "write them out").type
        elif kind.item:
            hint = "write it out as a list, such as [light, heavy]; or make it a value"
            kind = self.names.report("wrong-type", value.at, f"{value.name} cannot be that group", hint).type
        value.type = group_of(kind) if several and kind != UNKNOWN else kind
        self._note_cause(value, nodes)
        if has_text(nodes) or self._has_strangers(value, kind, members(nodes)):
            self._report_text(value, nodes)
            value.type = UNKNOWN
        if value.type == UNKNOWN:
            return [SPOILT] * len(entries)
        return [self._term(value, node, scope) for node, scope in entries]

    def _is_added_to(self, value: Value) -> bool:
        """By a modifier, and not merely a track or a roll of the same name."""
        namesakes = (it for it in self.ruleset.symbols if it.name == value.name and not isinstance(it, Value))
        return value.name in self._added_to and not any(namesakes)

    def none(self, kind: Type) -> Term:
        return Term(ops.LIST, kind) if kind.item else constant(0, kind)

    def _term(self, value: Value, node: s.Expression, scope: Scope) -> Term:
        if node == NONE:
            return self.none(value.type)
        if not value.type.item:
            return self.expressions.bounded(self.expressions.want(node, scope, value.type), node)
        parts = tuple(self.expressions.want(part, scope, value.type.member) for part in members([node]))
        if any(part.op is not ops.CONST for part in parts):
            message = f"the list in {value.name} must be written out in words or figures"
            self.names.report("wrong-type", node.at, message, "to work one out, make it a value")
        return Term(ops.LIST, value.type, parts)

    def _note_cause(self, value: Value, nodes: list[s.Expression]) -> None:
        """One cell of a table can give a whole column a type that its rules cannot use."""
        telling = {DICE: (s.Dice, s.Name), DECIMAL: (s.Decimal,)}.get(value.type, (s.Name,) if value.type.words else ())
        for node in sorted(nodes, key=lambda it: isinstance(it, s.Name) and bool(_DIE.fullmatch(it.word))):
            if (_listed(node) if value.type.item else isinstance(_head(node), telling)) and is_table(node.at.file):
                self.names.causes[value] = node
                return

    def _has_strangers(self, value: Value, kind: Type, parts: list[s.Expression]) -> bool:
        """One message for all of a table's words that are not of the column's type."""
        known = set(kind.words)
        odd = [it for it in parts if known and isinstance(it, s.Name) and is_table(it.at.file) and it.word not in known]
        if words := list(dict.fromkeys(it.word for it in odd if not self.names.find(it.word, value.sees, Option))):
            listed = either([*words[:5], *([f"{len(words) - 5} more"] if words[5:] else [])])
            message = f"{value.name} cannot be {listed}"
            self.names.report("unknown-name", odd[0].at, message, suggest(words[0], kind.words))
        return bool(words)

    def _report_text(self, value: Value, nodes: list[s.Expression]) -> None:
        """Text is settled only when a rule asks for it."""
        if texts := sorted((it for it in nodes if isinstance(it, s.Wording)), key=lambda it: it.at.line):
            usual = "" if value.type == UNKNOWN or value.type.member.words or value.type.words else value.type
            need = f"{value.name} is {usual}" if usual else f"a rule reads {value.name}"
            message = fault(texts[0].text) + and_more(texts)
            self.names.report("bad-table", texts[0].at, f"{message}, and {need}", cure(texts[0].text, str(usual)))
