"""Checks the parts of an expression that name things: bare names, calls, and `x's name`."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

from hulldown.documents.problems import Span, either, suggest, warning
from hulldown.language.check.names import Names, Scope, article, signature
from hulldown.language.editions import FIRST
from hulldown.language.model import (
    SPOILT,
    Force,
    Kind,
    Option,
    Procedure,
    Side,
    Symbol,
    Term,
    Track,
    Value,
    Variable,
    constant,
)
from hulldown.language.phrases import ATTRIBUTES, COMPASS, GLOBALS, PLACES, SPELT_OUT
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    CARD,
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    LENGTH,
    NOTHING,
    NUMBER,
    PLACE,
    SIDE,
    TRUTH,
    UNIT,
    UNKNOWN,
    Type,
    fits,
    group_of,
    one_of,
)

SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,2}")
OCCUPANCY = ("empty", "occupant")  # nobody asks these of the place where a unit stands


class References(ABC):
    def __init__(self, names: Names, settle: Callable[[Symbol], None]) -> None:
        """`settle` works out a symbol's type, which may need other expressions checked first."""
        self.names = names
        self.ruleset = names.ruleset
        self.settle = settle
        self.allowances: dict[Procedure, Value] = {}

    @abstractmethod
    def term(self, node: s.Expression, scope: Scope, hint: Type = UNKNOWN) -> Term:
        """Check an expression. `hint` settles what an ambiguous name means, and is not enforced."""

    def want(self, node: s.Expression, scope: Scope, wanted: Type) -> Term:
        return self.convert(self.term(node, scope, wanted), wanted, node, scope)

    def convert(self, term: Term, wanted: Type, node: s.Expression, scope: Scope) -> Term:
        """A unit may stand for its place, and one thing for a group of one."""
        if fits(term.type, wanted):
            return replace(term, type=wanted) if term.type == NOTHING and wanted != UNKNOWN else term
        if term.type in (UNIT, FEATURE) and wanted == PLACE:
            return place_of(term)
        if term.type.item in (UNIT, FEATURE) and wanted == PLACES:
            return self.mapped(term, place_of)
        if wanted == LENGTH and (term.op, term.type, term.data) == ("const", NUMBER, 0):
            return constant(0, LENGTH)
        if wanted.item and not term.type.item and fits(term.type, wanted.item):
            return Term("list", wanted, (term,))
        message = f"{say(node)} is {term.type}, but {wanted} is needed here"
        return self.names.report("wrong-type", node.at, message, self._mend(term.type, wanted, say(node), scope))

    def _mend(self, given: Type, wanted: Type, text: str, scope: Scope) -> str:
        if given.item and wanted in (NUMBER, TRUTH):
            return f"try: {'number of' if wanted == NUMBER else 'any'} {text}"
        if (given, wanted) == (NUMBER, LENGTH):
            return f'write it in inches: {text}"' if text.isdecimal() else f'try: {text} * 1"'
        if (given, wanted) == (LENGTH, NUMBER):
            return f'to count its whole inches, write: {text} / 1"'
        if given.item == wanted:
            return f"take one of them, as in: first of {text}"
        if wanted == TRUTH and given == NUMBER and not text.isdecimal():
            return f"compare it with something, as in: {text} is at least 1"
        if wanted == TRUTH and (given in (KIND, SIDE, NUMBER) or given.words):
            return f"say each test in full, as in: ... is {text}, or write: ... is one of [..., {text}]"
        if wanted == NUMBER and given == TRUTH and text not in ("yes", "no"):
            return f"try: 1 if {text} otherwise 0"
        if owned := [name for name, kind in self.attributes(given, scope).items() if kind == wanted]:
            return f"did you mean something that it has, such as {text}'s {owned[0]}?"
        if reach := [name for name in scope.in_reach() if scope.variables[name].type == wanted]:
            return f"did you mean {either(reach)}?"
        return f"write {wanted} here"

    def attributes(self, owner: Type, scope: Scope) -> dict[str, Type]:
        """Everything that can follow `x's`, the ruleset's own first."""
        found: dict[str, Type] = {}
        for symbol in self.names.visible(scope.sees):
            if isinstance(symbol, Track | Value) and _owner(symbol) == owner:
                found[symbol.name] = symbol.type
        return found | ATTRIBUTES.get(owner, {})

    @staticmethod
    def mapped(group: Term, giving: Callable[[Term], Term]) -> Term:
        member = Variable("it", group.type.member)
        body = giving(member.term)
        return Term("giving", body.type if body.type.item else group_of(body.type), (group, body), binds=member)

    # Bare names

    def name(self, node: s.Name, scope: Scope, hint: Type) -> Term:
        word = node.word
        symbol = self.names.find(word, scope.sees, (Option, Track, Value, Kind, Side, Force))
        # A pack's own name outranks a parameter that the game may have gained since the pack was written.
        outranks = word in scope.inherited and symbol and symbol.layer and _owner(symbol) is None
        if word in scope.variables and not outranks:
            return scope.variables[word]
        if word in hint.words:
            return constant(self.ruleset.word(word), one_of((word,)))
        if hint == DIRECTION and not (symbol and word in SPELT_OUT) and (direction := self._direction(word)):
            return direction
        if symbol:
            return self._symbol(symbol, node, scope)
        if word in GLOBALS:
            return Term(word, GLOBALS[word], origin=scope.origin(node.at))
        if (word not in SPELT_OUT or word not in self.ruleset.words) and (direction := self._direction(word)):
            return direction
        if card := next((n for n, card in enumerate(self.ruleset.cards, 1) if card.name == word), None):
            return constant(card, CARD)
        if self.ruleset.shape in ("squares", "hexes") and SQUARE.fullmatch(word) and hint in (PLACE, PLACES, UNKNOWN):
            return self.square(node, scope)
        if hint.words:
            return self.names.unknown(word, node.at, f"{word} is not one of {hint}", suggest(word, hint.words))
        if word in self.ruleset.words:
            return constant(self.ruleset.word(word), one_of((word,)))
        if re.fullmatch(r"d\d+", word):
            return self.names.report("wrong-type", node.at, "dice must be rolled first", f"write: roll NAME: {word}")
        if other := self.names.find(word, scope.sees, Procedure):
            hint_text = f"to hang a rule on it, write: after {word}:"
            if other.noun == "roll":
                hint_text = f"it can be read after it is rolled, in: after {word}: or in: reroll {word} when"
            elif counter := next((t.name for t in self.ruleset.tracks if t.type == NUMBER and word in t.name), None):
                hint_text = f"did you mean {counter}? Or {hint_text}"
            message = f"{word} is {article(other.noun)}, and has no value here"
            return self.names.report("out-of-reach", node.at, message, hint_text)
        return self.names.not_in_reach(word, node.at, scope)

    def outranks_variable(self, subject: Term, node: s.Name, scope: Scope) -> bool:
        """After `is`, a word that is both a variable and a type means the type. Nor is a thing compared with itself."""
        variable = scope.variables[node.word]
        if self.ruleset.edition == FIRST:
            return False
        if variable is subject:
            return True
        kind = self.names.find(node.word, scope.sees, Kind)
        if not kind or variable.type not in ((UNIT,) if kind.noun != "terrain" else (PLACE, EDGE, FEATURE)):
            return False
        message = f'after "is", {node.word} means any {node.word}, and not the one of that name that is in reach here'
        hint = f"to compare with that very one, write: is other than {node.word}; or give it another name"
        self.names.problems.append(warning("type-or-name", node.at, message, hint))
        return True

    def square(self, node: s.Name, scope: Scope) -> Term:
        return Term("square", PLACE, data=node.word, origin=scope.origin(node.at))

    def namesake(self, node: s.Expression, scope: Scope) -> Term | None:
        """The square that is spelt like one of an example's units, for where a square makes better sense."""
        on_grid = self.ruleset.shape in ("squares", "hexes")
        if on_grid and isinstance(node, s.Name) and node.word in scope.piece_ids and SQUARE.fullmatch(node.word):
            return self.square(node, scope)
        return None

    def _direction(self, word: str) -> Term | None:
        compass = COMPASS.get(self.ruleset.shape, ())
        word = SPELT_OUT.get(word, word)
        step = 45 if self.ruleset.shape == "table" else 1
        return constant(compass.index(word) * step + 1, DIRECTION) if word in compass else None

    def _symbol(self, symbol: Symbol, node: s.Name, scope: Scope) -> Term:
        self.settle(symbol)
        if symbol.noun not in ("unit", "class"):
            self.names.still_there(symbol, node.at, scope)
        match symbol:
            case Side():
                return constant(symbol.number, SIDE)
            case Option():
                return Term("option", symbol.type, data=symbol)
            case Force():
                return constant(self.ruleset.word(symbol.name), one_of((symbol.name,)))
            case Kind(noun="terrain") if self.ruleset.shape == "table":
                feature = Variable("it", FEATURE)
                test = Term("terrain", TRUTH, (feature.term,), symbol)
                return Term("where", GLOBALS["features"], (Term("features", GLOBALS["features"]), test), binds=feature)
            case Kind(noun="terrain"):
                place = Variable("it", EDGE if symbol.on_edges else PLACE)
                everywhere = Term("edges" if symbol.on_edges else "places", group_of(place.type))
                test = Term("terrain", TRUTH, (place.term,), symbol)
                return Term("where", everywhere.type, (everywhere, test), binds=place)
            case Kind():
                return constant(symbol.number, KIND)
            case Track(on=None):
                return Term("pile" if symbol.holds_cards else "track", symbol.type, data=symbol)
            case Value() if symbol.noun != "stat" or symbol.parameters[0].name in scope.variables:
                return self._use(symbol, self.arguments(symbol, node, scope), node.at, scope)
        owner = _owner(symbol)
        owners = [name for name in scope.in_reach() if scope.variables[name].type == owner]
        hint = f"say whose, as in: {(owners or ['NAME'])[0]}'s {symbol.name}"
        return self.names.report("wrong-kind", node.at, f"{symbol.name} belongs to {owner}", hint)

    # Calls

    def call(self, node: s.Call, scope: Scope) -> Term:
        nouns = ("value", "condition", "stat", "path", "function")
        value = self.names.expect(node.name, node.at, scope.sees, Value, *nouns)
        if value is None:
            return SPOILT
        self.settle(value)
        self.names.still_there(value, node.at, scope)
        return self._use(value, self.arguments(value, node, scope), node.at, scope)

    def arguments(self, callee: Value | Procedure, node: s.Name | s.Call, scope: Scope) -> tuple[Term, ...]:
        """A bare name passes on the variables in reach that have its parameters' names."""
        wanted = callee.parameters
        if isinstance(node, s.Call):
            given = node.arguments
        else:
            given = tuple(s.Name(parameter.name, at=node.at) for parameter in wanted)
            if missing := [parameter.name for parameter in wanted if parameter.name not in scope.variables]:
                message = f"{callee.name} needs {either(missing, 'and')}, and nothing of that name is in reach here"
                self.names.report("out-of-reach", node.at, message, f"say what it is for: {signature(callee)}")
                return (SPOILT,) * len(wanted)
        if len(given) != len(wanted):
            message = f"{callee.name} takes {len(wanted)} in its brackets, but is given {len(given)}"
            self.names.report("wrong-arguments", node.at, message, f"write: {signature(callee)}")
            return (SPOILT,) * len(wanted)
        return tuple(self.want(item, scope, parameter.type) for item, parameter in zip(given, wanted, strict=True))

    def allowed(self, node: s.Expression, predicate: s.Expression, scope: Scope) -> Term | None:
        """`ACTION(...) is allowed`: its requirements hold, and no rule forbids it."""
        if not (isinstance(node, s.Call) and isinstance(predicate, s.Name) and predicate.word == "allowed"):
            return None
        action = self.names.find(node.name, scope.sees, Procedure)
        if not action or action.noun != "action":
            return None
        if action not in self.allowances:
            self.allowances[action] = Value("condition", f"{action.name} is allowed", action.at, type=TRUTH)
        arguments = self.arguments(action, node, scope)
        return self._use(self.allowances[action], arguments, node.at, scope)

    def settle_allowances(self) -> None:
        """They must wait until every `forbid` has been hung. The loop over one side only gives `side` its value."""
        for action, value in self.allowances.items():
            side = Term("side", SIDE, (action.actor.term,)) if action.actor else Term("acting_side", SIDE)
            conditions = (*action.memberships, *action.conditions())
            tests = constant(0, TRUTH) if action.removed else Term("and", TRUTH, conditions)
            value.parameters = action.parameters
            value.base = Term("all", TRUTH, (Term("list", group_of(SIDE), (side,)), tests), binds=action.inherited[0])

    @staticmethod
    def _use(value: Value, arguments: tuple[Term, ...], at: Span, scope: Scope) -> Term:
        return Term("value", value.type, arguments, value, scope.origin(at))

    # x's name

    def owned(self, node: s.Owned, scope: Scope) -> Term:
        square = self.namesake(node.owner, scope) if node.name in OCCUPANCY else None
        owner = square or self.term(node.owner, scope)
        if owner.type == UNKNOWN:
            return SPOILT
        if found := self.attribute(owner, node.name, node.at, scope):
            return found
        kind = owner.type.item or owner.type
        known = self.attributes(kind, scope)
        hint = suggest(node.name, known) if known else f"{say(node.owner)} is {owner.type}, which owns nothing"
        if (other := self.names.find(node.name, scope.sees, (Value, Track, Option))) and node.name not in known:
            owner_type = _owner(other)
            usage = signature(other) if isinstance(other, Value) else other.name
            hint = f"it belongs to {owner_type}" if owner_type else f"write it alone: {usage}"
        return self.names.unknown(node.name, node.at, f"{kind} has no {node.name}", hint)

    def attribute(self, owner: Term, name: str, at: Span, scope: Scope) -> Term | None:
        symbol = self.names.find(name, scope.sees, (Track, Value))
        if isinstance(symbol, Track | Value):
            self.settle(symbol)
            wanted = _owner(symbol)
            if wanted and fits(owner.type, wanted):
                self.names.still_there(symbol, at, scope)
                if isinstance(symbol, Value):
                    return self._use(symbol, (owner,), at, scope)
                return Term(symbol.noun, symbol.type, (owner,), symbol)
        if name in ATTRIBUTES.get(owner.type, ()):
            op = f"{owner.type.name}_{name}" if name in (*GLOBALS, "enemies") or owner.type == FEATURE else name
            return Term(op, ATTRIBUTES[owner.type][name], (owner,), origin=scope.origin(at))
        if owner.type in (UNIT, FEATURE):
            return self.attribute(place_of(owner), name, at, scope)
        if owner.type.item and self.attribute(Variable("it", owner.type.item).term, name, at, scope):
            return self.mapped(owner, lambda member: self.attribute(member, name, at, scope) or SPOILT)
        return None


def place_of(piece: Term) -> Term:
    return Term("place" if piece.type == UNIT else "feature_place", PLACE, (piece,))


def _owner(symbol: Symbol) -> Type | None:
    """The type of x in `x's name`, if the symbol can be read so."""
    if isinstance(symbol, Track):
        return symbol.on
    if isinstance(symbol, Value) and len(symbol.parameters) == 1:
        return symbol.parameters[0].type
    return None
