"""Which names mean what, and where."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from hulldown.documents.problems import Problem, Span, article, closest, either, error, suggest
from hulldown.language import ops
from hulldown.language.model import (
    SPOILT,
    Clause,
    Kind,
    Origin,
    Procedure,
    Rule,
    Ruleset,
    Symbol,
    Term,
    Track,
    Value,
    Variable,
)
from hulldown.language.syntax import nodes as syntax
from hulldown.language.types import FEATURE, NAMED, SHAPE, TRUTH, UNIT, UNKNOWN, YIELDING, Type, group_of

S = TypeVar("S", bound=Symbol)
_FIGURES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Scope:
    """What a line can see. `inherited` are the variables that came from the thing that a clause hangs on."""

    sees: tuple[int, ...]
    title: str
    variables: Mapping[str, Term] = field(default_factory=dict)
    inherited: frozenset[str] = frozenset()
    live: tuple[Variable, ...] = ()  # every variable that exists here, hidden or not
    subject: Symbol | None = None  # what the line is part of, or hangs on
    rule: Rule | None = None
    clause: Clause | None = None
    lineage: tuple[object, ...] = ()
    in_example: bool = False
    piece_ids: frozenset[str] = frozenset()  # in an example, where they may look like squares

    def having(self, *variables: Variable) -> Scope:
        scope = replace(self, live=(*self.live, *variables))
        return scope.aliasing({variable.name: variable.term for variable in variables})

    def aliasing(self, named: Mapping[str, Term]) -> Scope:
        return replace(self, variables={**self.variables, **named}, inherited=self.inherited - named.keys())

    def origin(self, at: Span) -> Origin:
        return Origin(self.title, at)

    def in_reach(self) -> list[str]:
        return [name for name in self.variables if name.isidentifier() and name != syntax.SUBJECT]


class Names:
    """The symbol table, and the problems found so far."""

    def __init__(self, merged: syntax.Merged, problems: list[Problem], settle: Callable[[Symbol], None]) -> None:
        """`settle` works out a symbol's type, which may need other expressions checked first."""
        self.settle = settle
        self.measured = any(isinstance(node, syntax.Board) and node.shape == "table" for node in merged.declarations)
        self.ruleset = Ruleset(merged)
        self.problems = problems
        self.table: dict[tuple[int, str], list[Symbol]] = {}
        self.families: dict[tuple[int, str], Type] = {}  # the types of words that charts and decks bring in
        self.stat_words: dict[str, Type] = {}  # those that stats bring in, which give way to any other
        self.stats: dict[str, Value] = {}
        self.columns: dict[Value, syntax.Chart] = {}
        self.worded: dict[Value, set[str]] = {}  # the stats and columns whose entries are words, and those
        self.rated: dict[str, dict[str, Term]] = {}  # for a keyword such as blast, the figure of blast_3 and the like
        self.unmodified: dict[Value, Value] = {}  # what `x's printed name` reads
        self.causes: dict[Value, syntax.Expression] = {}  # the cell of a table that gave a stat or a column its type
        self.blamed: set[Value] = set()  # those of them that a rule could not use
        self._missed: set[Symbol] = set()  # removed though in use, and already reported

    def sees(self, *layers: int) -> tuple[int, ...]:
        """The layers, latest first, each followed by those that it needs; then the game; then other earlier packs."""
        known = self.ruleset.merged.layers
        seen = [other for layer in reversed(layers) for other in (layer, *reversed(known[layer].needs)) if other]
        return tuple(dict.fromkeys((*seen, 0, *range(max(layers) - 1, 0, -1))))

    def report(self, code: str, at: Span, message: str, hint: str) -> Term:
        self.problems.append(error(code, at, message, hint))
        return SPOILT

    def declare_text(self, value: Value) -> None:
        """It is only printed, so it hides no name, and is known only so as to say why it cannot be read."""
        if not self.find_all(value.name, value.sees):
            self.table[value.layer, value.name] = [value]

    def declare(self, symbol: S) -> S:
        """Rolls and choices may share a name with others of their sort, and a stat may with a chart's column."""
        twins = self.table.setdefault((symbol.layer, symbol.name), [])
        beside_a_column = symbol.noun == "stat" and twins and twins[0] in self.columns
        if twins and not beside_a_column and not (twins[0].noun == symbol.noun and symbol.noun in ("roll", "choice")):
            message = f"{symbol.name} is already the name of {article(twins[0].noun)}, at {twins[0].at}"
            self.report("duplicate", symbol.at, message, "give one of them another name")
        else:
            twins.append(symbol)
        self.ruleset.symbols.append(symbol)
        return symbol

    def whose(self, found: Symbol | None, owner: Type, sees: tuple[int, ...]) -> Symbol | None:
        """Where a stat and a column share a name, a unit has the one and a chart's key the other."""
        if isinstance(found, Value) and owner == UNIT and (chart := self.columns.get(found)):
            stat, of_units = self.stats.get(found.name), chart.type == "unit" or self.find(chart.type, sees, Kind)
            return stat if stat and stat.layer in sees and not of_units else found
        if found and found.noun == "stat" and owner.words:
            columns = (it for layer in sees for it in self.columns if (it.name, it.layer) == (found.name, layer))
            return next(columns, found)
        return found

    def find_all(self, name: str, sees: tuple[int, ...]) -> list[Symbol]:
        return next((found for layer in sees if (found := self.table.get((layer, name)))), [])

    def find(self, name: str, sees: tuple[int, ...], kind: type[S] | tuple[type[S], ...]) -> S | None:
        """The nearest symbol of that name and class."""
        candidates = (symbol for layer in sees for symbol in self.table.get((layer, name), ()))
        return next((symbol for symbol in candidates if isinstance(symbol, kind)), None)

    def visible(self, sees: tuple[int, ...], *nouns: str) -> Iterator[Symbol]:
        for symbol in self.ruleset.symbols:
            if symbol.layer in sees and not symbol.removed and (not nouns or symbol.noun in nouns):
                yield symbol

    def attributes(self, owner: Type, scope: Scope) -> dict[str, Type]:
        """Everything that can follow `x's`, the ruleset's own first."""
        own = (symbol for symbol in self.visible(scope.sees) if isinstance(symbol, Track | Value))
        found = {symbol.name: symbol.type for symbol in own if owner_of(symbol) == owner}
        found |= {word: kind for word, kind in _built_ins(owner).items() if self.built_into(owner, word, scope)}
        return _built_ins(SHAPE) | found if self.measured and owner in (UNIT, FEATURE) else found

    def built_into(self, owner: Type | None, word: str, scope: Scope) -> ops.BuiltIn | None:
        """The built-in name of a thing, or of the game, unless it gives way to what the rules mean by the word."""
        found = (ops.ATTRIBUTES.get(owner, {}) if owner else ops.GLOBALS).get(word)
        if not found or not found.gives_way:
            return found
        # A group may follow `has`, and a truth `is`, where a word or a type could be meant too.
        ambiguous = found.gives == TRUTH or bool(found.gives.item)
        taken = self.find(word, scope.sees, Symbol if ambiguous else (Track, Value))
        return None if taken or (ambiguous and word in self.ruleset.words) else found

    def expect(self, name: str, at: Span, sees: tuple[int, ...], kind: type[S], *nouns: str) -> S | None:
        """A symbol that must be one of the `nouns`."""
        for found in (symbol for layer in sees for symbol in self.table.get((layer, name), ())):
            if isinstance(found, kind) and found.noun in nouns:
                return found
        alike = [symbol.name for symbol in self.visible(sees, *nouns)]
        if other := self.find(name, sees, Symbol):
            message = f"{name} is {article(other.noun)}, but {article(either(nouns))} is needed here"
            self.report("wrong-kind", at, message, suggest(name, alike))
        else:
            self.unknown(name, at, f"there is no {either(nouns)} called {name}", suggest(name, alike))
        return None

    def unknown(self, name: str, at: Span, message: str, hint: str) -> Term:
        if name in self.ruleset.merged.spoilt:
            return SPOILT
        if other := next((symbol for symbol in self.ruleset.symbols if symbol.name == name and symbol.layer), None):
            pack = self.ruleset.merged.layers[other.layer].name
            if other.at.file != at.file:
                hint = f"it belongs to the pack {pack}: give that first, or add a line that says: needs {pack}"
        return self.report("unknown-name", at, message, hint)

    def built_in(self, name: str, at: Span) -> Term | None:
        """Report a rule that tries to alter, or hang on, something that the language itself works out."""
        owners = [owner.name for owner, attributes in ops.ATTRIBUTES.items() if name in attributes]
        if not owners and name not in ops.GLOBALS:
            return None
        whose = "" if name in ops.GLOBALS else f"{owners[0]}'s "
        hint = f"declare a value of your own and modify that, as in: value my_{name}"
        hint += f"({owners[0]}: {owners[0]}): {whose}{name}" if whose else f": {name}"
        if name in ("side", "type", "facing", "place"):
            hint = f"to change it, say when: under a line such as after attack:, write set {whose}{name} to ..."
        return self.report("built-in", at, f"{name} is built in, so no rule can modify it or hang on it", hint)

    def not_in_reach(self, name: str, at: Span, scope: Scope) -> Term:
        """Report a bare name that means nothing here."""
        reach = scope.in_reach()
        if name == "it":
            hint = f"name the one that you mean: {either(reach)}" if reach else "name the one that you mean"
            return self.report("unknown-name", at, 'it is not clear what "it" or "its" means here', hint)
        known = [*reach, *(symbol.name for symbol in self.visible(scope.sees)), *ops.GLOBALS, *self.ruleset.words]
        hosts = (symbol for symbol in self.visible(scope.sees) if isinstance(symbol, Value | Procedure))
        owners = [host.name for host in hosts if any(parameter.name == name for parameter in host.parameters)]
        subject = scope.subject.name if scope.subject else "this line"
        offer = f"{subject} can see {either(reach, 'and')}" if reach else f"{subject} has no parameters"
        if owners and name not in _FIGURES and not closest(name, reach, 0.8):
            message = f"{name} is out of reach here: it belongs to {either(list(dict.fromkeys(owners))[:4], 'and')}"
            return self.report("out-of-reach", at, message, offer)
        if owner := next((owner for owner, attributes in ops.ATTRIBUTES.items() if name in attributes), None):
            whose = next((other for other in reach if scope.variables[other].type == owner), owner.name.upper())
            if not closest(name, reach, 0.8):
                message = f"{name} is built in, and belongs to {owner}"
                use = "say whose" if name in ("side", "type", "place", "facing") else "no rule can change it; read it"
                return self.unknown(name, at, message, f"{use}, as in: {whose}'s {name}")
        hint = suggest(name, known, offer)
        if name in _FIGURES:
            hint = f"write it in figures: {_FIGURES.index(name)}"
        elif wordings := [form.template for form in ops.PHRASES.values() if form.template.startswith(f"{name} ")]:
            hint = f"write: {wordings[0].replace('{}', '...')}"
        return self.unknown(name, at, f"nothing is called {name}", hint)

    def still_there(self, symbol: Symbol, at: Span, scope: Scope | None) -> None:
        if symbol.removed and not (scope and scope.subject and scope.subject.removed) and symbol not in self._missed:
            self._missed.add(symbol)
            message = f"the {symbol.noun} {symbol.name} cannot be removed, since it is used at {at}"
            self.report("conflict", symbol.at, message, "replace it, or remove the rule that uses it too")

    def type_named(self, name: str, at: Span, sees: tuple[int, ...], several: bool = False) -> Type:
        """A built-in type; a type of unit, which means a unit; or the type of an option or track."""
        symbol = self.find(name, sees, Symbol)
        found = NAMED.get(name) or (NAMED.get(name.removesuffix("s")) if several else None)
        spellings = (name, name.removesuffix("s")) if several else (name,)
        families = (self.families.get((layer, spelling)) for layer in sees for spelling in spellings)
        if family := next(filter(None, families), None):
            found = family
        elif symbol and symbol.noun in ("unit", "class"):
            found = UNIT
        elif not found and symbol and symbol.noun == "terrain":
            found = NAMED["feature" if self.measured else "edge" if getattr(symbol, "on_edges", 0) else "place"]
        elif not found and symbol and symbol.noun in ("option", "track"):
            found = getattr(symbol, "type", None)
        later = (self.stat_words.get(spelling) or YIELDING.get(spelling) for spelling in spellings)
        if not (found := found or next(filter(None, later), None)):
            known = [*NAMED, *(symbol.name for symbol in self.visible(sees, "unit", "class"))]
            self.unknown(name, at, f"{name} is not a kind of thing", suggest(name, known))
            return UNKNOWN
        return group_of(found) if several else found

    def widened(self, term: Term) -> Term:
        """A word stands for its whole type, where it gives its type to a name."""
        kind = term.type.item or term.type
        declared = [option.type for option in self.ruleset.options] + [track.type for track in self.ruleset.tracks]
        candidates = (*self.families.values(), *declared, *self.stat_words.values())
        wide = next((other for other in candidates if set(kind.words) <= set(other.words)), kind)
        known = kind in self.families.values() or any(kind == track.type for track in self.ruleset.tracks)
        if not kind.words or known or kind in self.stat_words.values():
            return term
        return replace(term, type=group_of(wide) if term.type.item else wide)

    def variables(self, parameters: tuple[syntax.Parameter, ...], sees: tuple[int, ...]) -> tuple[Variable, ...]:
        for index, parameter in enumerate(parameters):
            if any(other.name == parameter.name for other in parameters[:index]):
                self.report("duplicate", parameter.at, f"two parameters are called {parameter.name}", "rename one")
        return tuple(Variable(p.name, self.type_named(p.type, p.at, sees, p.several)) for p in parameters)


def _built_ins(owner: Type) -> dict[str, Type]:
    return {word: op.gives for word, op in ops.ATTRIBUTES.get(owner, {}).items()}


def owner_of(symbol: Symbol) -> Type | None:
    """The type of x in `x's name`, if the symbol can be read so."""
    if isinstance(symbol, Track):
        return symbol.on
    if isinstance(symbol, Value) and len(symbol.parameters) == 1:
        return symbol.parameters[0].type
    return None


def signature(symbol: Value | Procedure) -> str:
    names = ", ".join(parameter.name for parameter in symbol.parameters)
    return f"{symbol.name}({names})" if names else symbol.name
