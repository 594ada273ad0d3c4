"""Typing rules for tests: what `is`, `has` and `in` can mean."""

from __future__ import annotations

from dataclasses import replace

from hulldown.documents.problems import closest, suggest, warning
from hulldown.language import ops
from hulldown.language.check.expressions.context import ExpressionChecker, make, table_rule, typing_rule
from hulldown.language.check.expressions.conversions import attribute, use
from hulldown.language.check.expressions.geometry import against, in_terrain
from hulldown.language.check.expressions.references import OCCUPANCY, allowed, descends, loosely_owned, namesake
from hulldown.language.check.names import Scope, owner_of
from hulldown.language.editions import FIRST
from hulldown.language.model import SPOILT, Kind, Option, Side, Term, Track, constant, negation
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    AMOUNTS,
    CARD,
    DECIMAL,
    EDGE,
    FEATURE,
    KIND,
    NUMBER,
    PLACE,
    PLACES,
    SHAPE,
    SIDE,
    TRUTH,
    UNIT,
    UNKNOWN,
    Type,
    fits,
    group_of,
)

_DEAD = ("destroyed", "dead", "killed", "eliminated", "knocked_out")


@typing_rule(ops.IS, ops.OTHER_THAN)
def _is(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    written, predicate = node.operands
    singling = node.form is ops.OTHER_THAN
    test = allowed(check, written, predicate, scope)
    test = test or _matches(check, check.term(written, scope), written, predicate, scope, singling)
    return negation(test) if singling else test


def _matches(
    check: ExpressionChecker,
    subject: Term,
    written: s.Expression,
    predicate: s.Expression,
    scope: Scope,
    singling: bool = False,
) -> Term:
    """`x is y`: y may be a quality of x, a type or terrain, or something to equal, which `singling` prefers."""
    if subject.type == UNKNOWN:
        return SPOILT
    if subject.type.item:
        hint = f"write: all {say(written)} are ..., or: any {say(written)} that are ..."
        return check.names.report("wrong-type", written.at, f"{say(written)} is a group, not one thing", hint)
    if isinstance(predicate, s.Name) and predicate.word not in subject.type.words:
        kind = check.names.find(predicate.word, scope.sees, Kind)
        if predicate.word in OCCUPANCY or (kind and kind.noun == "terrain"):
            subject = namesake(check, written, scope) or subject
        variable = scope.variables.get(predicate.word)
        rival = variable is not None and variable.type in (subject.type, KIND)
        asks = not rival or (not singling and _outranks_variable(check, subject, predicate, scope))
        if asks and (quality := _quality(check, subject, predicate, scope)):
            return quality
        if subject.type == PLACE and (square := namesake(check, predicate, scope)):
            return Term(ops.EQUAL, TRUTH, (subject, square))
    other = check.term(predicate, scope, PLACE if subject.type == UNIT else subject.type)
    if subject.type == UNIT and other.type.words:  # a force may be named after a type of unit
        hint = suggest(say(predicate), (kind.name for kind in check.names.visible(scope.sees, "unit", "class")))
        return check.names.report("wrong-type", predicate.at, f"{say(predicate)} is not a type of unit", hint)
    if subject.type in (UNIT, KIND) and other.type == KIND:
        return descends(subject, other)
    if subject.type == UNIT and other.type == PLACE:
        subject = Term(ops.PLACE, PLACE, (subject,))
    elif subject.type == UNIT and other.type.name == "side":
        subject = Term(ops.SIDE, other.type, (subject,))
    elif (subject.type, other.type) == (NUMBER, DECIMAL):
        subject = check.convert(subject, DECIMAL, written, scope)
    if not fits(subject.type, other.type) and not set(subject.type.words) & set(other.type.words):
        other = check.convert(other, subject.type, predicate, scope)
    return Term(ops.EQUAL, TRUTH, (subject, other))


def _outranks_variable(check: ExpressionChecker, subject: Term, node: s.Name, scope: Scope) -> bool:
    """After `is`, a word that is both a variable and a type means the type. Nor is a thing compared with itself."""
    variable = scope.variables[node.word]
    if check.ruleset.edition == FIRST:
        return False
    if variable is subject:
        return True
    kind = check.names.find(node.word, scope.sees, Kind)
    if not kind or variable.type not in ((UNIT,) if kind.noun != "terrain" else (PLACE, EDGE, FEATURE)):
        return False
    message = f'after "is", {node.word} means any {node.word}, and not the one of that name that is in reach here'
    hint = f"to compare with that very one, write: is other than {node.word}; or give it another name"
    check.names.problems.append(warning("type-or-name", node.at, message, hint))
    return True


def _quality(check: ExpressionChecker, subject: Term, node: s.Name, scope: Scope) -> Term | None:
    if subject.type == CARD and (likeness := _likeness(check, subject, node, scope)):
        return likeness
    kind = check.names.find(node.word, scope.sees, Kind)
    if kind and kind.noun == "terrain" and subject.type in (UNIT, PLACE, EDGE, FEATURE):
        check.names.still_there(kind, node.at, scope)
        return in_terrain(check, subject, kind, node, scope)
    if kind and subject.type in (UNIT, KIND):
        return descends(subject, constant(kind.number, KIND))
    found = attribute(check.names, subject, node.word, node.at, scope)
    if found and isinstance(found.op, ops.BuiltIn) and found.op.gives_way and node.word in scope.variables:
        return None
    if found and found.type in (TRUTH, UNKNOWN):
        return found
    unclaimed = node.word not in scope.variables and not check.names.find_all(node.word, scope.sees)
    keyword = unclaimed and (node.word in check.ruleset.words or node.word in check.names.rated)
    if keyword and (test := _among_figures(check, subject, (node.word,), node, scope, hinting=False)):
        return test  # squad is fearless
    if found and node.word not in scope.variables and not check.names.find(node.word, scope.sees, (Side, Option)):
        hint = f"compare it, as in: its {node.word} is ..."
        return check.names.report("wrong-type", node.at, f"{node.word} is {found.type}, not yes or no", hint)
    qualities = [name for name, kind in check.names.attributes(subject.type, scope).items() if kind == TRUTH]
    known = {*scope.variables, *(symbol.name for symbol in check.names.visible(scope.sees))}
    near = "removed" if subject.type == UNIT and node.word in _DEAD else closest(node.word, qualities, 0.8)
    if node.word not in known and near:
        return check.names.unknown(node.word, node.at, f"nothing is called {node.word}", f"did you mean {near}?")
    holders = (name for name, kind in check.names.attributes(subject.type, scope).items() if node.word in kind.words)
    if node.word not in known and (holder := next(holders, None)):
        hint = f"say what is {node.word}, as in: ...'s {holder} is {node.word}"
        return check.names.report("wrong-type", node.at, f"{node.word} is a {holder}, not {subject.type}", hint)
    return None


def _likeness(check: ExpressionChecker, card: Term, node: s.Name, scope: Scope) -> Term | None:
    """`card is hearts` asks what is printed on it, and `card is hearts_4` holds for every copy."""
    cards = check.ruleset.cards
    word = check.ruleset.word(node.word) if node.word in check.ruleset.words else 0
    faces = next(({f: word} for one in cards for f in one.faces if node.word in f.type.words), None)
    faces = faces or next((one.faces for one in cards if one.name == node.word), {})
    tests = [(use(face, (card,), node.at, scope), constant(value, face.type)) for face, value in faces.items()]
    return Term(ops.AND, TRUTH, tuple(Term(ops.EQUAL, TRUTH, pair) for pair in tests)) if tests else None


@typing_rule(ops.HAS)
def _has(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """A marker, a yes-or-no track, a word in one of the subject's tracks, stats or columns, or a group."""
    written, marker = node.operands
    subject = check.term(written, scope)
    if subject.type == UNKNOWN:
        return SPOILT
    found = check.names.find(say(marker), scope.sees, Track)
    if found:
        check.names.settle(found)
    if not found or found.type.item:
        words = scope.variables[say(marker)].type.words if say(marker) in scope.variables else (say(marker),)
        for holder in check.names.visible(scope.sees, "track"):
            assert isinstance(holder, Track)
            check.names.settle(holder)
            if holder.on == subject.type and words and set(words) <= set(holder.type.member.words):
                return check.term(s.Phrase(ops.IN, (marker, s.Owned(written, holder.name, at=marker.at))), scope)
        if (owned := attribute(check.names, subject, say(marker), marker.at, scope)) and owned.type.item:
            return make(node, scope, TRUTH, owned, op=ops.ANY)
        if (
            not found
            and subject.type == SIDE
            and (units := loosely_owned(check, subject, s.Owned(written, say(marker), at=marker.at), scope, had=True))
        ):
            return make(node, scope, TRUTH, units, op=ops.ANY)
        if not found and (test := _among_figures(check, subject, words, marker, scope)):
            return test
    track = check.names.expect(say(marker), marker.at, scope.sees, Track, "marker", "track")
    if track is None:
        return SPOILT
    return check.want(s.Owned(written, track.name, at=marker.at), scope, TRUTH)


def _among_figures(
    check: ExpressionChecker,
    subject: Term,
    words: tuple[str, ...],
    word: s.Expression,
    scope: Scope,
    hinting: bool = True,
) -> Term | None:
    """Whether it is in any of the subject's stats, or its chart's columns, that could hold it."""
    names, tests, slips, spoilt = check.names, [], list[str](), False
    rated = [] if say(word) in scope.variables else list(names.rated.get(say(word), ()))
    for holder, written in names.worded.items():
        if holder.layer not in scope.sees or holder is scope.subject:
            continue
        fitting = (holder.noun == "stat") == (subject.type == UNIT)
        if holder not in check.ruleset.values and not ((set(words) <= written or written & {*rated}) and fitting):
            continue  # it is text, which only a rule that needs it should stumble on
        names.settle(holder)
        kind = holder.type.item or holder.type
        if fits(subject.type, owner_of(holder) or UNKNOWN):
            slips += kind.words
            spoilt |= UNKNOWN in (kind, subject.type)
            plain = words and set(words) <= (written if kind in (KIND, SIDE) else set(kind.words))
            for asked in [*([word] if plain else []), *(s.Name(it, at=word.at) for it in rated if it in kind.words)]:
                held, one = use(holder, (subject,), word.at, scope), check.want(asked, scope, kind)
                tests.append(Term(ops.IN if holder.type.item else ops.EQUAL, TRUTH, (one, held)))
    if tests or spoilt:
        return Term(ops.OR, TRUTH, tuple(tests)) if tests else SPOILT
    if hinting and (near := closest(say(word), slips)) and not names.find_all(say(word), scope.sees):
        return names.unknown(say(word), word.at, f"nothing has {say(word)}", f"did you mean {near}?")
    return None


@typing_rule(ops.BAND)
def _band(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    row = s.Owned(s.Name(s.SUBJECT, at=node.at), "row", at=node.at)
    places = scope.aliasing({"_places": Term(ops.PLACES, PLACES)})
    between = s.Phrase(ops.IN_RANGE, (row, *node.operands), at=node.at)
    return check.term(s.Select(s.Name("_places", at=node.at), "where", between, s.SUBJECT, at=node.at), places)


@typing_rule(ops.ONE_OF)
def _one_of(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    written, options = node.operands
    if not (isinstance(options, s.Phrase) and options.form is ops.LIST):
        return check.bounded(check.term(replace(node, form=ops.IN), scope), node)
    subject = check.term(written, scope)
    tests = tuple(_matches(check, subject, written, item, scope) for item in options.operands)
    return check.bounded(Term(ops.OR, TRUTH, tests), node)


@typing_rule(ops.IN)
def _in(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    written, among = node.operands
    subject = check.term(written, scope)
    names = among.operands if isinstance(among, s.Phrase) and among.form is ops.LIST else ()
    squares = any(isinstance(name, s.Name) and name.word not in scope.variables for name in names)
    group = check.term(among, scope, PLACES if squares and subject.type == UNIT else group_of(subject.type))
    if not group.type.item and group.type != UNKNOWN:
        group = check.convert(group, PLACES if subject.type in (UNIT, PLACE) else group_of(subject.type), among, scope)
    return Term(ops.IN, TRUTH, (check.convert(subject, group.type.member, written, scope), group))


@table_rule(ops.IN)
def _inside(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    """A piece is in what its centre is in."""
    written, among = node.operands
    subject = check.term(written, scope)
    if subject.type in (UNIT, PLACE, FEATURE):
        area = check.term(among, scope, group_of(subject.type)).type
        if subject.type != PLACE and getattr(among, "form", None) in (ops.LINE, ops.BEAM):
            message = f"this asks only whether the very centre of {say(written)} is on that line"
            check.names.problems.append(warning("centre", node.at, message, 'for any part of it, write "overlapping"'))
        if area in (SHAPE, FEATURE, UNIT) or (area.item == FEATURE != subject.type):
            return against(check, ops.INSIDE, check.convert(subject, PLACE, written, scope), among, scope)
    return _in(check, node, scope, hint)


@typing_rule(ops.AT)
def _at(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    written, where = node.operands
    subject = check.want(written, scope, PLACE)
    return Term(ops.EQUAL, TRUTH, (subject, namesake(check, where, scope) or check.want(where, scope, PLACE)))


@typing_rule(ops.AT_LEAST, ops.AT_MOST, ops.MORE_THAN, ops.LESS_THAN)
def _ordered(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    left = check.amount(node.operands[0], scope)
    right = check.term(node.operands[1], scope, left.type)
    if (left.type, right.type) == (NUMBER, DECIMAL):
        left = check.convert(left, DECIMAL, node.operands[0], scope)
    return make(node, scope, TRUTH, left, check.convert(right, left.type, node.operands[1], scope))


@typing_rule(ops.DURING, ops.IN_RANGE)
def _during(check: ExpressionChecker, node: s.Phrase, scope: Scope, hint: Type) -> Term:
    written, *ends = node.operands
    subject = check.term(written, scope, NUMBER)
    if node.form is ops.IN_RANGE and subject.type in (UNIT, PLACE, FEATURE):  # a lake is between one and the other
        test, way = (ops.OVERLAPPING, ops.LINE) if check.names.measured else (ops.IN, ops.BETWEEN)
        return check.term(s.Phrase(test, (written, s.Phrase(way, tuple(ends), at=node.at)), at=node.at), scope)
    subject = subject if subject.type in AMOUNTS else check.convert(subject, NUMBER, written, scope)
    start, end = (check.want(item, scope, subject.type) for item in node.operands[1:])
    short_of = ops.LESS_THAN if node.form is ops.DURING else ops.AT_MOST
    tests = Term(ops.AT_LEAST, TRUTH, (subject, start)), Term(short_of, TRUTH, (subject, end))
    return check.bounded(Term(ops.AND, TRUTH, tests), node)
