"""Checks a merged ruleset: declares every name, then types each declaration as it is first needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hulldown.documents.problems import Problem, Span, either, suggest
from hulldown.language import meanings, ops
from hulldown.language import model as m
from hulldown.language.check.charts import Charts
from hulldown.language.check.claims import rival_victories
from hulldown.language.check.clauses import Clauses
from hulldown.language.check.doubts import doubts, namesakes
from hulldown.language.check.expressions import ExpressionChecker
from hulldown.language.check.expressions.references import settle_allowances
from hulldown.language.check.guards import conjunction
from hulldown.language.check.keywords import unasked, with_keywords_as_words
from hulldown.language.check.lists import settle_list
from hulldown.language.check.meant import passed_over
from hulldown.language.check.misfits import check_form
from hulldown.language.check.names import Names, Scope
from hulldown.language.check.orders.later import lay_errands
from hulldown.language.check.parties.decks import link_refill
from hulldown.language.check.parties.secrets import check_secrecy, keep_secrets
from hulldown.language.check.parties.sides import refuse_asking_nobody
from hulldown.language.check.pieces import WIDEST_TABLE, Pieces
from hulldown.language.check.profiles import Profiles
from hulldown.language.check.sentences import labels
from hulldown.language.check.soundness import check_soundness
from hulldown.language.check.statements import StatementChecker
from hulldown.language.check.unused import unused
from hulldown.language.editions import LATEST
from hulldown.language.effects import Effects
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    AMOUNTS,
    DIRECTION,
    EDGE,
    FEATURE,
    LENGTH,
    NAMED,
    NOTHING,
    NUMBER,
    PLACE,
    PLACES,
    SHAPE,
    SIDE,
    TIME,
    TRUTH,
    UNIT,
    UNKNOWN,
    Type,
    one_of,
)

MOST_SIDES = 16
WIDEST_BOARD = 52
_HOLDERS = {name: kind for name, kind in NAMED.items() if kind in (UNIT, SIDE, PLACE, EDGE, FEATURE)}
_HOLDERS |= dict.fromkeys(("squad", "figure"), UNIT)

# Kinds of declaration whose keys must differ from those of another kind.
_NAMED_WITH = dict.fromkeys(("marker", "pile", "deck"), "track") | {"class": "unit", "victory": "rule", "phase": "step"}
MOST_IN_A_SET = 60


class Checker:
    """Making one checks the ruleset. It can then check further conditions against it, as examples need."""

    def __init__(self, merged: s.Merged, problems: list[Problem], edition: int = LATEST) -> None:
        self.names = Names(merged, problems, self._settle)
        self.ruleset = self.names.ruleset
        self.ruleset.edition = edition
        self.expressions = ExpressionChecker(self.names)
        self._profiles = Profiles(self.expressions)
        self._charts = Charts(self._profiles)
        self._statements = StatementChecker(self.expressions)
        self._pieces = Pieces(self._profiles)
        self._unsettled: dict[m.Symbol, s.Declaration | None] = {}
        self._settling: list[m.Symbol] = []
        self._unsigned: dict[m.Symbol, tuple[s.Parameter, ...]] = {}
        for node in merged.declarations:
            self._declare(with_keywords_as_words(node, self.expressions))
        for number, side in enumerate(self.ruleset.unplayed, len(self.ruleset.sides) + 1):
            side.number = number
        for pile, holder in self._unsettled.items():
            if isinstance(pile, m.Track) and isinstance(holder, s.Pile | s.Data) and holder.refill:
                link_refill(pile, holder, self.names)
        self._pieces.declare_stats()
        self._charts.declare_texts()
        self._pieces.link_families()
        self._unsettled |= dict.fromkeys(self._pieces.figures)
        try:
            self._check_all()
            self._give_keys()
            self.ruleset.labels = labels(self.names)
            keep_secrets(self.ruleset, self._pieces.nodes)
            self.effects = Effects(self.ruleset)
            check_soundness(self.names, self.effects)
            check_secrecy(self.names, self.effects)
            refuse_asking_nobody(self.names, self.effects)
            self._pieces.report_unread_stats(self.effects.values_read())
            self._pieces.report_idle_changes()
            problems += doubts(self.effects)
            problems += rival_victories(merged.declarations)
            if all(problem.severity != "error" for problem in problems):  # a faulty line may be the one that uses it
                problems += passed_over(self.effects)
                problems += (*unused(self.effects), *unasked(merged.declarations))
        except RecursionError:
            at = (self._settling or merged.layers)[0].at
            message = "this rests on too long a chain of values, each of which needs the next"
            self.names.report("too-large", at, message, "join some of them into one")
            self.effects = Effects(self.ruleset)

    def _declare(self, node: s.Declaration) -> None:
        ruleset, declare = self.ruleset, self.names.declare
        common: dict[str, Any] = {"noun": node.noun, "name": node.name, "at": node.at, "layer": node.layer}
        common |= {"prose": node.prose, "removed": node.removed, "sees": self.names.sees(node.layer, *node.edited_by)}
        symbol: m.Symbol
        match node:
            case s.Sides(sides=sides):
                ruleset.sides = [declare(m.Side("side", name, node.at, number=n)) for n, name in enumerate(sides, 1)]
                self._unsettled[m.Symbol(**common)] = node
                return
            case s.Chart():
                self._unsettled |= dict.fromkeys(self._charts.declare(node, common), node)
                return
            case s.Side():
                ruleset.unplayed.append(symbol := m.Side(**common))
            case s.Pile() | s.Data(kind="deck" | "bag"):
                ruleset.tracks.append(symbol := self._charts.declare_pile(node, common))
            case s.Board(shape=shape):
                ruleset.shape = shape
                self._unsettled[m.Symbol(**common)] = node
                return
            case s.Rule():
                if not node.removed:
                    ruleset.rules.append(m.Rule(**common, number=len(ruleset.rules)))
                    ruleset.symbols.append(ruleset.rules[-1])
                return
            case s.Option():
                ruleset.options.append(symbol := m.Option(**common))
            case s.Track(ordered=True):
                ruleset.lists.append(symbol := m.Track(**common, on=self._holder(node), ordered=True))
            case s.Track() | s.Marker():
                ruleset.tracks.append(symbol := m.Track(**common, on=self._holder(node), seen_by=node.seen_by))
            case s.Data(kind="unit" | "class" | "terrain"):
                self._pieces.declare_kind(symbol := m.Kind(**common), node)
            case s.Data(kind="force"):
                ruleset.forces.append(symbol := m.Force(**common))
            case s.Data(kind="match"):
                ruleset.matches.append(symbol := m.MatchFormat(**common))
            case s.Value() | s.Condition() | s.Function() | s.Data():
                ruleset.values.append(symbol := m.Value(**common))
            case s.Procedure():
                ruleset.procedures.append(symbol := m.Procedure(**common))
            case _:
                return
        self._unsettled[declare(symbol)] = node
        if isinstance(symbol, m.Value | m.Procedure):
            self._unsigned[symbol] = getattr(node, "parameters", ())
        check_form(node, self.names)

    def _holder(self, node: s.Track | s.Marker) -> Type | None:
        if node.on == "game" and isinstance(node, s.Track):
            return None
        if _HOLDERS.get(node.on) in ((PLACE, EDGE) if self.names.measured else (FEATURE,)):
            hint = "on a table keep it on each feature, and on a grid on each place"
            self.names.report("wrong-kind", node.at, f"this board has no {node.on}s to keep a {node.noun} on", hint)
        terrains = (it.name for it in self.ruleset.merged.declarations if it.noun == "terrain")
        if node.on not in _HOLDERS and node.on in terrains:
            return FEATURE if self.names.measured else PLACE
        if node.on not in _HOLDERS:
            hint = suggest(node.on, _HOLDERS, f"keep it on each {either(list(_HOLDERS)[:4])}")
            self.names.report("unknown-name", node.at, f"a {node.noun} cannot be kept on each {node.on}", hint)
        return _HOLDERS.get(node.on, UNIT)

    def _check_all(self) -> None:
        figures = set(self.ruleset.values)  # text is left unsettled, unless a rule asks for it
        declared = {it: node for it, node in self._unsettled.items() if not isinstance(it, m.Value) or it in figures}
        for symbol in declared:
            if isinstance(symbol, m.Option):
                self._settle(symbol)
        for symbol, node in declared.items():
            if isinstance(node, s.Track) and len(node.alternatives) > 1 and isinstance(node.alternatives[0], s.Name):
                self._settle(symbol)
        self._charts.bring_in_words()
        for stat, fields in self._pieces.figures.items():
            self._profiles.bring_in(stat, fields)
        for symbol in declared:
            self._sign(symbol)
        for symbol in declared:
            self._settle(symbol)
        for symbol, node in declared.items():
            if isinstance(symbol, m.Procedure) and isinstance(node, s.Procedure):
                self._procedure(symbol, node)
        clauses = Clauses(self._statements)
        rules = [node for node in self.ruleset.merged.declarations if isinstance(node, s.Rule) and not node.removed]
        for rule, rule_node in zip(self.ruleset.rules, rules, strict=True):
            clauses.gather(rule, rule_node)
        clauses.hang_all()
        lay_errands(self.ruleset)
        settle_allowances(self.expressions)
        self._check_essentials()

    def _sign(self, symbol: m.Symbol) -> None:
        """Give it its parameters."""
        for parameter in self._unsigned.get(symbol, ()):
            self._settle_type(parameter.type, symbol)
        if symbol in self._unsigned and isinstance(symbol, m.Value | m.Procedure):
            symbol.parameters = self.names.variables(self._unsigned.pop(symbol), symbol.sees)

    def _settle_type(self, name: str, user: m.Symbol) -> None:
        """The name of an option or a track can stand for its type."""
        if name not in NAMED and isinstance(other := self.names.find(name, user.sees, m.Symbol), m.Track | m.Option):
            self._settle(other)

    def _settle(self, symbol: m.Symbol) -> None:
        if symbol in self._settling:
            if getattr(symbol, "type", None) == UNKNOWN:
                chain = " -> ".join(other.name for other in (*self._settling[self._settling.index(symbol) :], symbol))
                hint = "to alter a value, write a modifier in a rule, as in: add 1 to NAME when ..."
                self.names.report("cycle", symbol.at, f"{symbol.name} depends on itself: {chain}", hint)
            return
        if symbol not in self._unsettled:
            return
        node = self._unsettled.pop(symbol)
        self._settling.append(symbol)
        self._sign(symbol)
        scope = Scope(symbol.sees, symbol.name, subject=symbol).having(*getattr(symbol, "parameters", ()))
        match symbol, node:
            case m.Value(noun="stat"), _:
                self._pieces.settle_stat(symbol)
            case m.Value(), s.Chart():
                self._charts.settle(symbol, node)
            case _, s.Sides(playing=playing, teams=teams, sides=sides):
                figures = (self.expressions.figure(n, scope, 1, len(sides)) if n else None for n in (playing, teams))
                self.ruleset.playing, self.ruleset.teams = figures
            case _, s.Board(columns=across, rows=down, shape=shape):
                limits = (100, WIDEST_TABLE, LENGTH) if shape == "table" else (1, WIDEST_BOARD, NUMBER)
                self.ruleset.extent = tuple(self.expressions.figure(size, scope, *limits) for size in (across, down))
            case m.Value(), s.Declaration():
                self._value(symbol, node, scope)
            case m.Option(), s.Option():
                symbol.type, terms = self._alternatives(node.alternatives, scope, fixed=True)
                symbol.alternatives = dict(zip(map(say, node.alternatives), (it.data for it in terms), strict=True))
            case m.Track(ordered=True), s.Track():
                self._settle_type(node.holds, symbol)
                settle_list(self.names, symbol, node)
            case m.Track(), s.Track():
                self._track(symbol, node, scope)
            case m.Track(), s.Marker():
                self._marker(symbol, node)
            case m.Force(), s.Data():
                self._pieces.settle_force(symbol, node)
            case m.MatchFormat(), s.Data():
                self._pieces.settle_match(symbol, node)
        self._settling.pop()

    def _alternatives(self, nodes: tuple[s.Expression, ...], scope: Scope, fixed: bool) -> tuple[Type, list[m.Term]]:
        """Bare names are new words, unless they are all sides or all types of unit."""
        words = tuple(node.word for node in nodes if isinstance(node, s.Name))
        nouns = {getattr(self.names.find(word, scope.sees, m.Symbol), "noun", "") for word in words}
        if len(words) == len(nodes) and (fixed or len(words) > 1) and nouns not in ({"side"}, {"unit"}):
            return one_of(words), [m.constant(self.ruleset.word(word), one_of((word,))) for word in words]
        first = self.expressions.term(nodes[0], scope)
        terms = [first, *(self.expressions.want(node, scope, first.type) for node in nodes[1:])]
        for node, term in zip(nodes, terms, strict=True):
            if term.type.item or term.type == NOTHING or (fixed and term.op is not ops.CONST):
                hint = "write numbers, words, or yes and no" if fixed else "say what it holds, as in: a unit"
                self.names.report("wrong-type", node.at, f"{say(node)} cannot be kept here", hint)
                return UNKNOWN, [m.SPOILT] * len(nodes)
        return first.type, terms

    def _track(self, track: m.Track, node: s.Track, scope: Scope) -> None:
        if track.on:
            track.owner = m.Variable(track.on.name, track.on)
            scope = scope.having(track.owner)
        if node.alternatives:
            track.type, (track.start, *_) = self._alternatives(node.alternatives, scope, fixed=False)
        else:
            self._settle_type(node.holds, track)
            track.type = self.names.type_named(node.holds, node.at, track.sees, node.several)
            track.start = m.constant(self.ruleset.word(track.type.words[0]) if track.type.words else 0, track.type)
            if node.several and track.type.member.words:
                track.start = m.constant(0, NUMBER)
            if node.several and not 0 < len(track.type.member.words) <= MOST_IN_A_SET and track.type != UNKNOWN:
                hint = f"write: a list of {node.holds}; or mark each member: track NAME on each unit: no"
                message = f"a track can hold a group only of up to {MOST_IN_A_SET} words"
                self.names.report("wrong-type", node.at, message, hint)
        if track.type == SHAPE:
            self.names.report("wrong-type", node.at, "a track cannot hold a shape", "make it a value")
        track.carried, track.unlisted = node.carried, node.unlisted
        if node.least and node.most:
            kind = track.type if track.type in AMOUNTS else NUMBER
            self.expressions.convert(track.start, kind, s.Name(track.name, at=node.at), scope)
            track.bounds = tuple(self.expressions.want(bound, scope, kind) for bound in (node.least, node.most))
        if node.reset:
            track.reset = self.names.expect(node.reset, node.at, track.sees, m.Procedure, "step", "phase", "action")

    def _marker(self, marker: m.Track, node: s.Marker) -> None:
        marker.type, marker.own = TRUTH, node.own
        if node.until:
            marker.reset = self.names.expect(node.until, node.at, marker.sees, m.Procedure, "step", "phase")

    def _value(self, value: m.Value, node: s.Declaration, scope: Scope) -> None:
        if isinstance(node, s.Value):
            value.base = self.names.widened(self.expressions.term(node.base, scope))
        elif isinstance(node, s.Condition):
            value.type = TRUTH
            value.base = conjunction(self._statements.guards.conditions(node.body, scope))
        elif isinstance(node, s.Function):
            self._settle_type(node.gives, value)
            gives = self.names.type_named(node.gives, node.at, value.sees, node.several)
            if (gives.item or gives) not in (NUMBER, LENGTH, TIME, TRUTH, DIRECTION, PLACE, UNKNOWN):
                message = "a function gives a number, a length, a direction, a place or yes_or_no, or a group of them"
                self.names.report("wrong-type", node.at, message, "pick units with: item N of GROUP")
            arguments = tuple(parameter.term for parameter in value.parameters)
            value.base = m.Term(ops.HOST, gives, arguments, value)
        elif isinstance(node, s.Data):
            value.base = self._path(node, scope)
        value.type = value.base.type if value.base.type != NOTHING else UNKNOWN
        if value.base.type == NOTHING:
            hint = "give it an ordinary value, and let rules set it"
            self.names.report("wrong-type", node.at, f"{value.name} is always nothing, so its kind is unclear", hint)

    def _path(self, node: s.Data, scope: Scope) -> m.Term:
        """The places that can be reached. `enter` and `stop` are asked of each step, from `here` to `there`."""
        fields = self._pieces.fields(node, ("start", "steps", "enter", "stop"))
        if missing := next((name for name in ("start", "steps") if name not in fields), None):
            return self.names.report("syntax", node.at, f"a path needs its {missing}", f"add a line: {missing}: ...")
        want = self.expressions.want
        here, there = m.Variable("here", PLACE), m.Variable("there", PLACE)
        inner = scope.having(here, there)
        enter = want(fields.get("enter", s.Truth(True)), inner, TRUTH)
        stop = want(fields.get("stop", s.Truth(False)), inner, TRUTH)
        step = m.Term(ops.STEP_TO, args=(enter, stop), binds=there)
        arguments = want(fields["start"], scope, PLACE), want(fields["steps"], scope, NUMBER), step
        return m.Term(ops.PATH, PLACES, arguments, binds=here)

    def _procedure(self, procedure: m.Procedure, node: s.Procedure) -> None:
        scope = Scope(procedure.sees, procedure.name, subject=procedure)
        if node.kind == "action":
            if node.name in ("decline", "roll"):
                self.names.report("duplicate", node.at, f"the name {node.name} is taken", "give the action another")
            if node.during:
                procedure.phase = self.names.expect(node.during, node.at, procedure.sees, m.Procedure, "phase")
            side = m.Variable("side", SIDE)
            procedure.inherited = (side,)
            scope = replace(scope.having(side), inherited=frozenset({"side"}))
            self._statements.offer(procedure, node, side.term, scope)
            return
        if node.during or node.limit or any(p.allegiance or p.among or p.suggested for p in node.parameters):
            message = f"nobody chooses a {node.kind}, so it takes no during, once per, friendly, enemy or in"
            self.names.report("misplaced", node.at, message, "make it an action, or leave those words out")
        self._statements.body(procedure, node.body, scope.having(*procedure.parameters))

    def _check_essentials(self) -> None:
        ruleset = self.ruleset
        at = ruleset.merged.layers[0].at
        if not 1 <= len(ruleset.sides) <= MOST_SIDES - len(ruleset.unplayed) and "sides" not in ruleset.merged.spoilt:
            where = (ruleset.unplayed or ruleset.sides)[-1].at if ruleset.sides else at
            self.names.report("incomplete", where, f"a game has 1 to {MOST_SIDES} sides", "write: sides: red, blue")
        ruleset.entry = self.names.find(meanings.GAME.name, (0,), m.Procedure)
        entry = ruleset.entry
        if (not entry or entry.noun != "step" or entry.parameters or entry.removed) and not ruleset.merged.spoilt:
            hint = "write step game: and under it the order of play"
            self.names.report("incomplete", entry.at if entry else at, "the game needs a step called game", hint)
        for marker in ruleset.tracks:
            if marker.own and marker.reset and not any(p.type == SIDE for p in marker.reset.parameters):
                message = f"{marker.reset.name} belongs to no side"
                self.names.report("wrong-kind", marker.at, message, f"write: until next {marker.reset.name}")

    def _give_keys(self) -> None:
        """The latest layer keeps a contested name, in choices, views and scenarios. Earlier ones are numbered."""
        seen: dict[tuple[str, str], list[m.Symbol]] = defaultdict(list)
        for symbol in sorted(self.ruleset.symbols, key=lambda symbol: -symbol.layer):
            (twins := seen[_NAMED_WITH.get(symbol.noun, symbol.noun), symbol.name]).append(symbol)
            symbol.key = symbol.name if len(twins) == 1 else f"{symbol.name}_{len(twins)}"
        self.names.problems += namesakes(self.ruleset, seen.values())

    def condition(
        self,
        node: s.Expression,
        layer: int,
        title: str,
        ids: list[str],
        at: Span,
        features: Sequence[str] = (),
        wanted: Type | None = TRUTH,
    ) -> m.Value:
        """A condition about some named units, as a value of those that it mentions. With no `wanted`, any figure."""
        units = [m.Variable(name, UNIT) for name in ids] + [m.Variable(name, FEATURE) for name in features]
        scope = Scope(self.names.sees(layer), title, in_example=True, piece_ids=frozenset(ids)).having(*units)
        term = self.expressions.want(node, scope, wanted) if wanted else self.expressions.term(node, scope)
        settle_allowances(self.expressions)
        return m.Value("value", title, at, parameters=tuple(term.variables()), type=wanted or term.type, base=term)
