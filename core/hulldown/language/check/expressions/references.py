"""Typing rules for the parts of an expression that name things: bare names, calls, and `x's name`."""

from __future__ import annotations

import re
from dataclasses import replace

from hulldown.documents.problems import article, either, suggest
from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, typing_rule
from hulldown.language.check.expressions.conversions import attribute, reading, use
from hulldown.language.check.names import Scope, owner_of, signature
from hulldown.language.compass import COMPASS, SPELT_OUT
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
    constant,
    those,
)
from hulldown.language.packs.tables.cells import AT_NO_RANGE
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    CARD,
    DICE,
    DIRECTION,
    EDGES,
    KIND,
    LENGTH,
    NUMBER,
    PLACE,
    PLACES,
    SIDE,
    TRUTH,
    UNIT,
    UNITS,
    UNKNOWN,
    Type,
    group_of,
    one_of,
)

_SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,2}")
OCCUPANCY = ("empty", "occupant")  # nobody asks these of the place where a unit stands


@typing_rule(s.Name)
def _name(check: ExpressionChecker, node: s.Name, scope: Scope, hint: Type) -> Term:
    word = node.word
    symbol = check.names.find(word, scope.sees, (Option, Track, Value, Kind, Side, Force))
    if isinstance(symbol, Value) and symbol in check.names.columns and "unit" in scope.variables:
        keyed = check.names.columns[symbol].key in scope.variables
        symbol = symbol if keyed else check.names.whose(symbol, UNIT, scope.sees)
    # A pack's own name outranks a parameter that the game may have gained since the pack was written.
    outranks = word in scope.inherited and symbol and symbol.layer and owner_of(symbol) is None
    if word in scope.variables and not outranks:
        return scope.variables[word]
    if word in hint.words:
        return constant(check.ruleset.word(word), one_of((word,)))
    if hint == DIRECTION and not (symbol and word in SPELT_OUT) and (direction := _direction(check, word)):
        return direction
    if hint == DICE and not symbol and re.fullmatch(r"d\d{1,4}", word):
        return check.term(s.Dice(1, int(word[1:]), at=node.at), scope)
    if symbol:
        return _symbol(check, symbol, node, scope)
    if built_in := check.names.built_into(None, word, scope):
        return Term(built_in, built_in.gives, origin=scope.origin(node.at))
    if (word not in SPELT_OUT or word not in check.ruleset.words) and (direction := _direction(check, word)):
        return direction
    if card := next((n for n, card in enumerate(check.ruleset.cards, 1) if card.name == word), None):
        return constant(card, CARD)
    if check.ruleset.shape in ("squares", "hexes") and _SQUARE.fullmatch(word) and hint in (PLACE, PLACES, UNKNOWN):
        return _square(node, scope)
    if hint.words:
        return check.names.unknown(word, node.at, f"{word} is not one of {hint}", suggest(word, hint.words))
    if word in AT_NO_RANGE and hint in (NUMBER, LENGTH):
        return constant(0, hint)
    if word in check.ruleset.words:
        return constant(check.ruleset.word(word), one_of((word,)))
    if re.fullmatch(r"d\d+", word):
        return check.names.report("wrong-type", node.at, "dice must be rolled first", f"write: roll NAME: {word}")
    if other := check.names.find(word, scope.sees, Procedure):
        advice = f"to hang a rule on it, write: after {word}:"
        if other.noun == "roll":
            advice = f"it can be read after it is rolled, in: after {word}: or in: reroll {word} when"
        elif counter := next((t.name for t in check.ruleset.tracks if t.type == NUMBER and word in t.name), None):
            advice = f"did you mean {counter}? Or {advice}"
        message = f"{word} is {article(other.noun)}, and has no value here"
        return check.names.report("out-of-reach", node.at, message, advice)
    if word in ("squares", "hexes", "hexs"):  # the last is what `for each hex` goes through
        return Term(ops.PLACES, PLACES, origin=scope.origin(node.at))
    if kind := _singular(check, word, scope):
        check.names.still_there(kind, node.at, scope)
        return _symbol(check, kind, node, scope) if kind.noun == "terrain" else _of_kind(Term(ops.UNITS, UNITS), kind)
    return check.names.not_in_reach(word, node.at, scope)


def _singular(check: ExpressionChecker, word: str, scope: Scope) -> Kind | None:
    """The terrain or the type of unit that a word is the plural of."""
    stems = (word.removesuffix(end) + stem for end, stem in (("s", ""), ("es", ""), ("ies", "y")) if word.endswith(end))
    return next(filter(None, (check.names.find(stem, scope.sees, Kind) for stem in stems)), None)


def _of_kind(units: Term, kind: Kind) -> Term:
    return those(units, lambda unit: descends(unit, constant(kind.number, KIND)))


def descends(subject: Term, ancestor: Term) -> Term:
    return Term(ops.DESCENDS, TRUTH, (subject if subject.type == KIND else Term(ops.TYPE, KIND, (subject,)), ancestor))


def _square(node: s.Name, scope: Scope) -> Term:
    return Term(ops.SQUARE, PLACE, data=node.word, origin=scope.origin(node.at))


def namesake(check: ExpressionChecker, node: s.Expression, scope: Scope) -> Term | None:
    """The square that is spelt like one of an example's units, for where a square makes better sense."""
    on_grid = check.ruleset.shape in ("squares", "hexes")
    if on_grid and isinstance(node, s.Name) and node.word in scope.piece_ids and _SQUARE.fullmatch(node.word):
        return _square(node, scope)
    return None


def _direction(check: ExpressionChecker, word: str) -> Term | None:
    compass = COMPASS.get(check.ruleset.shape, ())
    word = SPELT_OUT.get(word, word)
    step = 45 if check.ruleset.shape == "table" else 1
    return constant(compass.index(word) * step + 1, DIRECTION) if word in compass else None


def _symbol(check: ExpressionChecker, symbol: Symbol, node: s.Name, scope: Scope) -> Term:
    check.names.settle(symbol)
    if symbol.noun not in ("unit", "class"):
        check.names.still_there(symbol, node.at, scope)
    match symbol:
        case Side():
            return constant(symbol.number, SIDE)
        case Option():
            return Term(ops.OPTION, symbol.type, data=symbol)
        case Force():
            return constant(check.ruleset.word(symbol.name), one_of((symbol.name,)))
        case Kind(noun="terrain"):
            holders = Term(ops.EDGES, EDGES) if symbol.on_edges else Term(ops.PLACES, PLACES)
            if check.ruleset.shape == "table":
                holders = Term(ops.FEATURES, ops.FEATURES.gives)
            return those(holders, lambda holder: Term(ops.TERRAIN, TRUTH, (holder,), symbol))
        case Kind():
            return constant(symbol.number, KIND)
        case Track(on=None):
            return reading(symbol)
        case Value() if symbol.noun != "stat" or symbol.parameters[0].name in scope.variables:
            return use(symbol, arguments(check, symbol, node, scope), node.at, scope)
    owner = owner_of(symbol)
    owners = [name for name in scope.in_reach() if scope.variables[name].type == owner]
    hint = f"say whose, as in: {(owners or ['NAME'])[0]}'s {symbol.name}"
    if getattr(symbol, "type", None) == TRUTH:
        hint += f'. After "and" or "or", name the same one again: X is ... or X is {symbol.name}'
    return check.names.report("wrong-kind", node.at, f"{symbol.name} belongs to {owner}", hint)


@typing_rule(s.Call)
def _call(check: ExpressionChecker, node: s.Call, scope: Scope, hint: Type) -> Term:
    nouns = ("value", "condition", "stat", "path", "function")
    value = check.names.expect(node.name, node.at, scope.sees, Value, *nouns)
    if value is None:
        return SPOILT
    check.names.settle(value)
    check.names.still_there(value, node.at, scope)
    return use(value, arguments(check, value, node, scope), node.at, scope)


def arguments(
    check: ExpressionChecker, callee: Value | Procedure, node: s.Name | s.Call, scope: Scope
) -> tuple[Term, ...]:
    """A bare name passes on the variables in reach that have its parameters' names. So does a call, after two."""
    wanted = callee.parameters
    if isinstance(node, s.Call):
        given = node.arguments
        rest = tuple(s.Name(parameter.name, at=node.at) for parameter in wanted[len(given) :])
        # One that is both given and passed on was more likely put in the wrong place.
        if given[1:] and all(name.word in scope.variables and name not in given for name in rest):
            given += rest
    else:
        given = tuple(s.Name(parameter.name, at=node.at) for parameter in wanted)
        if missing := [parameter.name for parameter in wanted if parameter.name not in scope.variables]:
            message = f"{callee.name} needs {either(missing, 'and')}, and nothing of that name is in reach here"
            check.names.report("out-of-reach", node.at, message, f"say what it is for: {signature(callee)}")
            return (SPOILT,) * len(wanted)
    if len(given) != len(wanted):
        message = f"{callee.name} takes {len(wanted)} in its brackets, but is given {len(given)}"
        check.names.report("wrong-arguments", node.at, message, f"write: {signature(callee)}")
        return (SPOILT,) * len(wanted)
    return tuple(check.want(item, scope, parameter.type) for item, parameter in zip(given, wanted, strict=True))


def allowed(check: ExpressionChecker, node: s.Expression, predicate: s.Expression, scope: Scope) -> Term | None:
    """`ACTION(...) is allowed`: its requirements hold, and no rule forbids it."""
    if not (isinstance(node, s.Call) and isinstance(predicate, s.Name) and predicate.word == "allowed"):
        return None
    action = check.names.find(node.name, scope.sees, Procedure)
    if not action or action.noun != "action":
        return None
    if action not in check.allowances:
        check.allowances[action] = Value("condition", f"{action.name} is allowed", action.at, type=TRUTH)
    return use(check.allowances[action], arguments(check, action, node, scope), node.at, scope)


def settle_allowances(check: ExpressionChecker) -> None:
    """They must wait until every `forbid` has been hung. The loop over one side only gives `side` its value."""
    for action, value in check.allowances.items():
        side = Term(ops.SIDE, SIDE, (action.actor.term,)) if action.actor else Term(ops.ACTING_SIDE, SIDE)
        conditions = (*action.memberships, *action.conditions())
        tests = constant(0, TRUTH) if action.removed else Term(ops.AND, TRUTH, conditions)
        value.parameters = action.parameters
        value.base = Term(ops.EVERY, TRUTH, (Term(ops.LIST, group_of(SIDE), (side,)), tests), binds=action.inherited[0])


@typing_rule(s.Owned)
def _owned(check: ExpressionChecker, node: s.Owned, scope: Scope, hint: Type) -> Term:
    square = namesake(check, node.owner, scope) if node.name in OCCUPANCY else None
    owner = square or check.term(node.owner, scope)
    if owner.type == UNKNOWN:
        return SPOILT
    if found := attribute(check.names, owner, node.name, node.at, scope):
        return found
    if found := loosely_owned(check, owner, node, scope):
        return found
    kind = owner.type.item or owner.type
    known = check.names.attributes(kind, scope)
    advice = suggest(node.name, known) if known else f"{say(node.owner)} is {owner.type}, which owns nothing"
    if kind == SIDE and check.names.find(node.name, scope.sees, Kind):
        advice = f"ask whether it is still in play, as in: {say(node.owner)} has no {node.name}"
    if (other := check.names.find(node.name, scope.sees, (Value, Track, Option))) and node.name not in known:
        owner_type = owner_of(other)
        usage = signature(other) if isinstance(other, Value) else other.name
        advice = f"it belongs to {owner_type}" if owner_type else f"write it alone: {usage}"
        if kind == KIND and other.noun == "stat":
            advice = f"ask a unit. For its figure before modifiers, write: UNIT's printed {node.name}"
    return check.names.unknown(node.name, node.at, f"{kind} has no {node.name}", advice)


def loosely_owned(check: ExpressionChecker, owner: Term, node: s.Owned, scope: Scope, had: bool = False) -> Term | None:
    """As players say it: `red's tanks`, `target's hex`, `claimants' sides`; and if `had`, `red has no tank`."""
    kind = _singular(check, node.name, scope) or (check.names.find(node.name, scope.sees, Kind) if had else None)
    if owner.type == SIDE and kind and kind.noun != "terrain":
        return _of_kind(Term(ops.SIDE_UNITS, UNITS, (owner,)), kind)
    name = "place" if node.name in ("square", "hex") else node.name.removesuffix("s") if owner.type.item else ""
    return attribute(check.names, owner, name, node.at, scope) if name else None


@typing_rule(ops.PRINTED)
def _printed(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """It reads a twin of the stat, on which no rule hangs."""
    owner, name = node.operands[0], say(node.operands[1])

    def unmodified(term: Term) -> Term:
        if term.op is ops.GIVING:
            return replace(term, args=(term.args[0], unmodified(term.args[1])))
        if term.op is ops.VALUE:
            twin = replace(term.data, clauses=[], key=f"printed {name}")
            return replace(term, data=check.names.unmodified.setdefault(term.data, twin))
        if term.type == UNKNOWN:
            return term
        message = f"only a stat, a column or a value has a printed figure, and {name} is none"
        return check.names.report("wrong-kind", node.at, message, f"write: {say(owner)}'s {name}")

    return unmodified(check.term(s.Owned(owner, name, at=node.at), scope))


@typing_rule(ops.NATURAL)
def _natural(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    name = say(node.operands[0])
    if found := scope.variables.get(f"natural {name}"):
        return found
    message = f"{name} is not a roll that has been made here"
    advice = "natural gives a roll's dice, before modifiers"
    if name in check.names.stats:
        advice = f"for a stat before modifiers, write: UNIT's printed {name}"
    return check.names.report("out-of-reach", node.at, message, advice)


@typing_rule(ops.RAN)
def _ran(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """Several rolls or choices may share the name."""
    names, word = check.names, say(node.operands[0])
    if not scope.in_example:
        advice = f"in a rule, remember it in a track, under: after {word}:"
        return names.report("misplaced", node.at, "only an example can ask what ran", advice)
    if not names.expect(word, node.at, scope.sees, Procedure, "step", "phase", "action", "choice", "roll"):
        return SPOILT
    found = (symbol for symbol in names.find_all(word, scope.sees) if isinstance(symbol, Procedure))
    return Term(ops.RAN, TRUTH, data=tuple(found), origin=scope.origin(node.at))
