"""What a term can stand for where another type is wanted, and what it owns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from hulldown.documents.problems import Span, either
from hulldown.language import dice, ops
from hulldown.language.check.names import Names, Scope, owner_of
from hulldown.language.effects import reachable
from hulldown.language.meanings import HULL_SIZES
from hulldown.language.model import SPOILT, Term, Track, Value, Variable, constant, negation, those
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    DECIMAL,
    DICE,
    DIRECTION,
    FEATURE,
    KIND,
    LENGTH,
    NOTHING,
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

SIZES = tuple(size.name for size in HULL_SIZES)  # on a table, these stats give a piece its outline
_SOLID = (UNIT, FEATURE, PLACE, SHAPE)
_NORTH = constant(1, DIRECTION)
_NO_LENGTH = constant(0, LENGTH)
_LARGEST_DECIMAL = 10_000_000


def convert(names: Names, term: Term, wanted: Type, node: s.Expression, scope: Scope) -> Term:
    """A unit may stand for its place, and one thing for a group of one."""
    if names.measured and (converted := _on_a_table(names, term, wanted, node, scope)):
        return converted
    if fits(term.type, wanted):
        return replace(term, type=wanted) if term.type == NOTHING and wanted != UNKNOWN else term
    if term.type in (UNIT, FEATURE) and wanted == PLACE:
        return place_of(term)
    if term.type.item in (UNIT, FEATURE) and wanted == PLACES:
        return mapped(term, place_of)
    if wanted in (PLACE, PLACES) and not names.measured and isinstance(node, s.Number) and 100 < node.value < 10_000:
        by_number = Term(ops.SQUARE, PLACE, data=f"{node.value:04}", origin=scope.origin(node.at))  # as maps print it
        return convert(names, by_number, wanted, node, scope)
    if wanted == LENGTH and (term.op, term.type, term.data) == (ops.CONST, NUMBER, 0):
        return constant(0, LENGTH)
    if (term.type, wanted) == (NUMBER, DECIMAL):
        if term.op is ops.CONST and abs(term.data) <= _LARGEST_DECIMAL:
            return constant(term.data * 100, DECIMAL)
        return Term(ops.TIMES, DECIMAL, (term, constant(100, NUMBER)), origin=scope.origin(node.at))
    if (term.op, term.type, wanted) == (ops.CONST, NUMBER, DICE) and abs(term.data) <= dice.MOST_BONUS:
        return constant(term.data, DICE)
    if wanted.item and not term.type.item and fits(term.type, wanted.item):
        return Term(ops.LIST, wanted, (term,))
    if blame_a_table(names, term, wanted, node):
        return SPOILT
    if isinstance(node, s.Decimal) and wanted == NUMBER:
        hint = f"round it; or to scale something, write: multiply NAME by {node.digits}"
        return names.report("wrong-type", node.at, "a whole number is needed here", hint)
    message = f"{say(node)} is {term.type}, but {wanted} is needed here"
    return names.report("wrong-type", node.at, message, _mend(names, term.type, wanted, say(node), scope))


def blame_a_table(names: Names, term: Term, wanted: Type, node: s.Expression) -> bool:
    """Where a cell has given a figure a type that a rule cannot use, that cell is reported, and only once."""

    def read_by(root: Term) -> set[Value]:
        return {part.data for part in root.walk() if part.op is ops.VALUE and part.type == term.type}

    read = reachable(read_by(term), lambda value: read_by(value.base)) if names.causes else ()
    value = next((value for value in names.causes if value in read), None)
    if value is None or wanted not in (NUMBER, LENGTH, TRUTH, DICE):
        return False
    if value not in names.blamed:
        names.blamed.add(value)
        cell, needed = names.causes[value], "a whole number" if wanted == NUMBER else wanted
        found = "words" if value.type.words else "a list" if value.type.item else value.type
        message = f"{say(cell)} makes {value.name} {found}, but {node.at} needs {needed}"
        hint = _mend(names, term.type, wanted, say(node), Scope((0,), ""))
        other = f"; or mend that rule ({hint})" if term.type in (DICE, DECIMAL) else ""
        names.report("wrong-type", cell.at, message, f"write {needed} in each cell of this column{other}")
    return True


def _on_a_table(names: Names, term: Term, wanted: Type, node: s.Expression, scope: Scope) -> Term | None:
    """A piece stands for its outline, a shape for the points in it, and a number for a bearing."""
    if wanted == SHAPE and term.type in _SOLID:
        return shape_of(names, term, node, scope)
    if wanted.item == SHAPE and term.type.item in _SOLID:
        return mapped(term, lambda member: shape_of(names, member, node, scope))
    if wanted == PLACES and term.type in (SHAPE, FEATURE):
        shape = shape_of(names, term, node, scope)
        return those(Term(ops.PLACES, PLACES), lambda point: Term(ops.INSIDE, TRUTH, (point, shape)))
    if (term.type, wanted) == (NUMBER, DIRECTION):
        return Term(ops.TURNED, DIRECTION, (_NORTH, term))
    return None


def _mend(names: Names, given: Type, wanted: Type, text: str, scope: Scope) -> str:
    if given.item and wanted in (NUMBER, TRUTH):
        return f"try: number of {text}" if wanted == NUMBER else f"try: any {text}; or to join two groups, use +"
    if given == DICE:
        return f"dice must be rolled first: roll NAME: {text}"
    if wanted == DICE:
        return "write dice as 1d6 or 2d6 + 1"
    if (given, wanted) == (DECIMAL, NUMBER):
        return f"to round it down, write: {text} / 1"
    if (given, wanted) == (DECIMAL, LENGTH):
        return f'write it in inches: {text}"' if text[0].isdecimal() else f'try: {text} * 1"'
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
    if owned := [name for name, kind in names.attributes(given, scope).items() if kind == wanted]:
        return f"did you mean something that it has, such as {text}'s {owned[0]}?"
    if reach := [name for name in scope.in_reach() if scope.variables[name].type == wanted]:
        return f"did you mean {either(reach)}?"
    return f"write {wanted} here"


def mapped(group: Term, giving: Callable[[Term], Term]) -> Term:
    member = Variable("it", group.type.member)
    body = giving(member.term)
    return Term(ops.GIVING, body.type if body.type.item else group_of(body.type), (group, body), binds=member)


def use(value: Value, arguments: tuple[Term, ...], at: Span, scope: Scope) -> Term:
    return Term(ops.VALUE, value.type, arguments, value, scope.origin(at))


def place_of(piece: Term) -> Term:
    return Term(ops.PLACE if piece.type == UNIT else ops.FEATURE_PLACE, PLACE, (piece,))


def shape_of(names: Names, thing: Term, node: s.Expression, scope: Scope) -> Term:
    if thing.type == UNIT:
        return hull(names, thing, place_of(thing), Term(ops.FACING, DIRECTION, (thing,)), node, scope)
    if thing.type == PLACE:
        return Term(ops.CIRCLE, SHAPE, (_NO_LENGTH, thing))
    return Term(ops.FEATURE_SHAPE, SHAPE, (thing,)) if thing.type == FEATURE else thing


def hull(names: Names, unit: Term, place: Term, facing: Term, node: s.Expression, scope: Scope) -> Term:
    """That of a squad is the circle round its leader that holds all its figures."""
    base = base_of(names, unit, place, facing, node, scope)
    if not names.ruleset.has_squads:
        return base
    circle = Term(ops.BOX, SHAPE, (place, facing, _NO_LENGTH, _NO_LENGTH, Term(ops.SPREAD, LENGTH, (unit,))))
    return Term(ops.IF, SHAPE, (Term(ops.IS_SQUAD, TRUTH, (unit,)), circle, base))


def base_of(names: Names, unit: Term, place: Term, facing: Term, node: s.Expression, scope: Scope) -> Term:
    sizes = []
    for stat in (names.whose(names.find(name, (0,), Value), UNIT, (0,)) for name in SIZES):
        if isinstance(stat, Value) and stat.noun == "stat":
            names.settle(stat)
            size = use(stat, (unit,), node.at, scope)
            sizes.append(convert(names, size, LENGTH, s.Name(stat.name, at=stat.at), scope))
        else:
            sizes.append(_NO_LENGTH)
    return Term(ops.BOX, SHAPE, (place, facing, *sizes), origin=scope.origin(node.at))


def attribute(names: Names, owner: Term, name: str, at: Span, scope: Scope) -> Term | None:
    """`x's name`. A piece also has what its place and its shape have, and a group what its members have."""
    symbol = names.whose(names.find(name, scope.sees, (Track, Value)), owner.type, scope.sees)
    if isinstance(symbol, Track | Value):
        names.settle(symbol)
        wanted = owner_of(symbol)
        if wanted and fits(owner.type, wanted):
            names.still_there(symbol, at, scope)
            if isinstance(symbol, Value):
                return use(symbol, (owner,), at, scope)
            return reading(symbol, owner)
    if built_in := names.built_into(owner.type, name, scope):
        return Term(built_in, built_in.gives, (owner,), origin=scope.origin(at))
    if name in names.rated and (figure := _rating(names, owner, name, at, scope)):
        return figure
    if owner.type in (UNIT, FEATURE):
        if (found := attribute(names, place_of(owner), name, at, scope)) or not names.measured:
            return found
        value = names.find(name, scope.sees, Value)
        if name in ops.ATTRIBUTES[SHAPE] or (value and owner_of(value) == SHAPE):
            return attribute(names, shape_of(names, owner, s.Name(name, at=at), scope), name, at, scope)
    elif owner.type.item and attribute(names, Variable("it", owner.type.item).term, name, at, scope):
        return mapped(owner, lambda member: attribute(names, member, name, at, scope) or SPOILT)
    return None


def as_list(words: Term) -> Term:
    """A profile's one word, or its nothing, as a group."""
    if words.type.item:
        return words
    alone = Term(ops.LIST, group_of(words.type), (words,))
    return those(alone, lambda word: negation(Term(ops.EQUAL, TRUTH, (word, constant(0, words.type)))))


def _rating(names: Names, owner: Term, keyword: str, at: Span, scope: Scope) -> Term | None:
    """The 3 of `blast(3)`, from whichever of the owner's stats or columns has it; or else 0."""
    figures, lists = names.rated[keyword], []
    kinds = {figure.type for figure in figures.values()}
    kind = next((it for it in (UNKNOWN, DICE, LENGTH, DECIMAL) if it in kinds), NUMBER)
    for holder, words in names.worded.items():
        fitting = holder.layer in scope.sees and (holder.noun == "stat") <= (owner.type == UNIT)
        if fitting and words & figures.keys() and holder is not scope.subject:
            names.settle(holder)
            if (wanted := owner_of(holder)) and fits(owner.type, wanted):
                lists.append(as_list(use(holder, (owner,), at, scope)))
    if not lists or UNKNOWN in (kind, *(held.type.member for held in lists)):
        return SPOILT if lists else None

    def rated(word: Term) -> Term:
        rows: list[Term] = []
        for name, figure in figures.items():
            if (figure.op, figure.type, kind) == (ops.CONST, NUMBER, LENGTH):
                figure = constant(figure.data * 100, LENGTH)
            test = Term(ops.EQUAL, TRUTH, (word, constant(names.ruleset.word(name), word.type)))
            rows += test, convert(names, figure, kind, s.Name(name, at=at), scope)
        return Term(ops.CHART, kind, tuple(rows))

    found = Term(ops.JOINED, group_of(kind), tuple(mapped(held, rated) for held in lists))
    return Term(ops.FIRST, kind, (those(found, lambda it: negation(Term(ops.EQUAL, TRUTH, (it, constant(0, kind))))),))


def reading(track: Track, *holder: Term) -> Term:
    if track.ordered:
        return Term(ops.LISTED, track.type, holder, track)
    if track.holds_cards:
        return Term(ops.PILE, track.type, holder, track)
    return Term(ops.MARKER if track.noun == "marker" else ops.TRACK, track.type, holder, track)
