"""Checks expressions, giving typed terms."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import islice

from hulldown.documents.problems import closest, suggest, warning
from hulldown.language.check.names import Scope
from hulldown.language.check.references import OCCUPANCY, References
from hulldown.language.model import (
    SPOILT,
    Kind,
    Option,
    Side,
    Term,
    Track,
    Variable,
    constant,
    joined,
    negation,
    without,
)
from hulldown.language.phrases import PHRASES, PLACES
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    AMOUNTS,
    CARD,
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    LENGTH,
    NOTHING,
    NUMBER,
    PLACE,
    TIME,
    TRUTH,
    UNIT,
    UNKNOWN,
    Type,
    fits,
    group_of,
    one_of,
)

LARGEST = 1_000_000_000
_ORDERED = ("at_least", "at_most", "more_than", "less_than")
_REPEATING = ("plus", "minus", "one_of", "during")
_DEAD = ("destroyed", "dead", "killed", "eliminated", "knocked_out")
_MOST_TERMS = 5000
_ORDINARY = "give it an ordinary value"


def minutes(clock: str) -> int | None:
    """`12:30` as minutes since midnight."""
    hours, _, rest = clock.partition(":")
    if hours.isdecimal() and rest.isdecimal() and len(rest) == 2 and len(hours) < 3 and int(rest) < 60:
        return int(hours) * 60 + int(rest)
    return None


def descends(subject: Term, ancestor: Term) -> Term:
    return Term("descends", TRUTH, (subject if subject.type == KIND else Term("type", KIND, (subject,)), ancestor))


class Expressions(References):
    def term(self, node: s.Expression, scope: Scope, hint: Type = UNKNOWN) -> Term:
        match node:
            case s.Truth(value):
                return constant(value, TRUTH)
            case s.Number(value) if abs(value) <= LARGEST:
                return constant(value, NUMBER)
            case s.Number():
                return self.names.report("too-large", node.at, "this number is too large", f"the limit is {LARGEST}")
            case s.Time(clock) if (time := minutes(clock)) is not None:
                return constant(time, TIME)
            case s.Time(clock):
                return self.names.report("syntax", node.at, f"{clock} is not a time of day", "write it like 06:30")
            case s.Decimal(digits):
                hint_text = f"a decimal can only multiply, as in: multiply NAME by {digits}"
                return self.names.report("wrong-type", node.at, "a whole number is needed here", hint_text)
            case s.Length(inches) if (hundredths := Fraction(inches) * 100).denominator == 1 and hundredths <= LARGEST:
                return constant(int(hundredths), LENGTH)
            case s.Length():
                hint_text = "lengths are in whole hundredths of an inch, as in 4.25 inches"
                return self.names.report("out-of-range", node.at, "this length is too fine or too long", hint_text)
            case s.Name():
                return self.name(node, scope, hint)
            case s.Call():
                return self.call(node, scope)
            case s.Owned():
                return self.owned(node, scope)
            case s.Select():
                return self._select(node, scope)
        assert isinstance(node, s.Phrase)
        form = PHRASES[node.form]
        if node.form in ("divide", "divide_up"):
            self._check_divisor(node)
        if form.takes is not None:
            operands = zip(node.operands, form.takes, strict=True)
            return self.make(node, scope, form.gives, *(self.want(item, scope, kind) for item, kind in operands))
        if node.form in ("if", "list"):
            return (self._conditional if node.form == "if" else self._list)(node, scope, hint)
        method: Callable[[s.Phrase, Scope], Term]
        method = self._ordered if node.form in _ORDERED else getattr(self, f"_{node.form}")
        term = method(node, scope)
        return self._bounded(term, node) if node.form in _REPEATING else term

    def something(self, node: s.Expression, scope: Scope) -> Term:
        """An expression whose type is given to a name."""
        term = self._bounded(self.term(node, scope), node)
        if term.type != NOTHING:
            return self.names.widened(term)
        return self.names.report("wrong-type", node.at, "this is always nothing, so its kind is unclear", _ORDINARY)

    def _bounded(self, term: Term, node: s.Expression) -> Term:
        """A term that repeats a part can double in size at every step."""
        if next(islice(term.walk(), _MOST_TERMS, None), None) is None:
            return term
        hint = "give parts of it names of their own, as values"
        return self.names.report("too-large", node.at, "this is too long once it is written out", hint)

    def _check_divisor(self, node: s.Phrase, as_factor: bool = False) -> None:
        match node.form, node.operands:
            case "divide", (s.Number(top), s.Number(bottom)) if 0 < top < bottom and not as_factor:
                hint = f"numbers are whole, so divide last, as in: NAME * {top} / {bottom}"
                self.names.problems.append(warning("rounding", node.at, f"{top} / {bottom} is 0 here", hint))
        if node.operands[1] == s.Number(0):
            self.names.report("out-of-range", node.at, "nothing can be divided by 0", "divide by another number")

    @staticmethod
    def make(node: s.Phrase, scope: Scope, kind: Type, *args: Term, op: str = "") -> Term:
        op = op or {"row": "places_in_row", "column": "places_in_column"}.get(node.form, node.form)
        return Term(op, kind, args, origin=scope.origin(node.at))

    def group(self, node: s.Expression, scope: Scope) -> Term:
        term = self.term(node, scope)
        if term.type.item or term.type == UNKNOWN:
            return term
        hint = "name a group, such as units, places or a unit's friends"
        if term.type == KIND:
            hint = f"write: units that are {say(node)}"
        return self.names.report("wrong-type", node.at, f"{say(node)} is {term.type}, but a group is needed", hint)

    def figure(self, node: s.Expression, scope: Scope, least: int, most: int, kind: Type = NUMBER) -> Term:
        """A number that is known before play: written out, or an option."""
        term = self.want(node, scope, kind)
        values = term.data.alternatives.values() if term.op == "option" else [term.data]
        if term.type == UNKNOWN or (term.op in ("const", "option") and all(least <= value <= most for value in values)):
            return term
        message = f"this must be a number from {least} to {most}"
        if kind == LENGTH:
            message = f"this must be a length from {least // 100} to {most // 100} inches"
        return self.names.report("wrong-type", node.at, message, "write a number, or the name of an option")

    def factor(self, node: s.Expression, scope: Scope) -> tuple[Term, Term]:
        """A multiplier, as its numerator and denominator, so that decimals and fractions are exact."""
        if isinstance(node, s.Decimal):
            ratio = Fraction(node.digits).as_integer_ratio()
            top, bottom = (self.term(s.Number(part, at=node.at), scope) for part in ratio)
            return top, bottom
        if isinstance(node, s.Phrase) and node.form == "divide":
            self._check_divisor(node, as_factor=True)
            return self.want(node.operands[0], scope, NUMBER), self.want(node.operands[1], scope, NUMBER)
        return self.want(node, scope, NUMBER), constant(1, NUMBER)

    def _select(self, node: s.Select, scope: Scope) -> Term:
        group = self.group(node.group, scope)
        member = Variable(node.alias, group.type.member)
        inner = scope.having(member)
        if node.how in ("sorted by", "weighted by"):
            measure = self._amount(node.body, inner) if node.how == "sorted by" else self.want(node.body, inner, NUMBER)
            return Term(node.how.split()[0], group.type, (group, measure), origin=scope.origin(node.at), binds=member)
        if node.how != "giving":
            return Term(node.how, group.type, (group, self.want(node.body, inner, TRUTH)), binds=member)
        body = self.something(node.body, inner)
        return Term("giving", body.type if body.type.item else group_of(body.type), (group, body), binds=member)

    def _alike(self, nodes: tuple[s.Expression, ...], scope: Scope, hint: Type) -> tuple[Type, list[Term]]:
        """Several expressions that must be of one type."""
        terms: list[Term] = []
        kind = NOTHING
        for node in nodes:
            terms.append(self.term(node, scope, kind if kind != NOTHING and not kind.words else hint))
            found = terms[-1].type
            if kind.words and found.words:
                kind = one_of(tuple(dict.fromkeys(kind.words + found.words)))
            elif kind == NOTHING or (kind, found) == (UNIT, PLACE):
                kind = found
        return kind, [self.convert(term, kind, node, scope) for term, node in zip(terms, nodes, strict=True)]

    def _conditional(self, node: s.Phrase, scope: Scope, hint: Type) -> Term:
        then, test, otherwise = node.operands
        kind, branches = self._alike((then, otherwise), scope, hint)
        return Term("if", kind, (self.want(test, scope, TRUTH), *branches))

    def _list(self, node: s.Phrase, scope: Scope, hint: Type) -> Term:
        kind, members = self._alike(node.operands, scope, hint.member)
        if kind.item or kind == NOTHING:
            return self.names.report("wrong-type", node.at, "a list holds single things", "join groups with +")
        return Term("list", group_of(kind), tuple(members))

    def _nothing(self, node: s.Phrase, scope: Scope) -> Term:
        return constant(0, NOTHING)

    # Tests

    def _is(self, node: s.Phrase, scope: Scope) -> Term:
        written, predicate = node.operands
        if asked := self.allowed(written, predicate, scope):
            return asked
        return self._matches(self.term(written, scope), written, predicate, scope, singling=node.form != "is")

    def _other_than(self, node: s.Phrase, scope: Scope) -> Term:
        return negation(self._is(node, scope))

    def _matches(
        self, subject: Term, written: s.Expression, predicate: s.Expression, scope: Scope, singling: bool = False
    ) -> Term:
        """`x is y`: y may be a quality of x, a type or terrain, or something to equal, which `singling` prefers."""
        if subject.type == UNKNOWN:
            return SPOILT
        if subject.type.item:
            hint = f"write: all {say(written)} are ..., or: any {say(written)} that are ..."
            return self.names.report("wrong-type", written.at, f"{say(written)} is a group, not one thing", hint)
        if isinstance(predicate, s.Name) and predicate.word not in subject.type.words:
            kind = self.names.find(predicate.word, scope.sees, Kind)
            if predicate.word in OCCUPANCY or (kind and kind.noun == "terrain"):
                subject = self.namesake(written, scope) or subject
            variable = scope.variables.get(predicate.word)
            rival = variable is not None and variable.type in (subject.type, KIND)
            asks = not rival or (not singling and self.outranks_variable(subject, predicate, scope))
            if asks and (quality := self._quality(subject, predicate, scope)):
                return quality
            if subject.type == PLACE and (square := self.namesake(predicate, scope)):
                return Term("equal", TRUTH, (subject, square))
        other = self.term(predicate, scope, PLACE if subject.type == UNIT else subject.type)
        if subject.type == UNIT and other.type.words:  # a force may be named after a type of unit
            hint = suggest(say(predicate), (kind.name for kind in self.names.visible(scope.sees, "unit", "class")))
            return self.names.report("wrong-type", predicate.at, f"{say(predicate)} is not a type of unit", hint)
        if subject.type in (UNIT, KIND) and other.type == KIND:
            return descends(subject, other)
        if subject.type == UNIT and other.type == PLACE:
            subject = Term("place", PLACE, (subject,))
        elif subject.type == UNIT and other.type.name == "side":
            subject = Term("side", other.type, (subject,))
        if not fits(subject.type, other.type) and not set(subject.type.words) & set(other.type.words):
            other = self.convert(other, subject.type, predicate, scope)
        return Term("equal", TRUTH, (subject, other))

    def _quality(self, subject: Term, node: s.Name, scope: Scope) -> Term | None:
        if subject.type == CARD and (likeness := self._likeness(subject, node, scope)):
            return likeness
        kind = self.names.find(node.word, scope.sees, Kind)
        if kind and kind.noun == "terrain" and subject.type in (UNIT, PLACE, EDGE, FEATURE):
            self.names.still_there(kind, node.at, scope)
            return self._terrain(subject, kind, node, scope)
        if kind and subject.type in (UNIT, KIND):
            return descends(subject, constant(kind.number, KIND))
        found = self.attribute(subject, node.word, node.at, scope)
        if found and found.type in (TRUTH, UNKNOWN):
            return found
        if found and node.word not in scope.variables and not self.names.find(node.word, scope.sees, (Side, Option)):
            hint = f"compare it, as in: its {node.word} is ..."
            return self.names.report("wrong-type", node.at, f"{node.word} is {found.type}, not yes or no", hint)
        qualities = [name for name, kind in self.attributes(subject.type, scope).items() if kind == TRUTH]
        known = {*scope.variables, *(symbol.name for symbol in self.names.visible(scope.sees))}
        near = "removed" if subject.type == UNIT and node.word in _DEAD else closest(node.word, qualities, 0.8)
        if node.word not in known and near:
            return self.names.unknown(node.word, node.at, f"nothing is called {node.word}", f"did you mean {near}?")
        holders = (name for name, kind in self.attributes(subject.type, scope).items() if node.word in kind.words)
        if node.word not in known and (holder := next(holders, None)):
            hint = f"say what is {node.word}, as in: ...'s {holder} is {node.word}"
            return self.names.report("wrong-type", node.at, f"{node.word} is a {holder}, not {subject.type}", hint)
        return None

    def _likeness(self, card: Term, node: s.Name, scope: Scope) -> Term | None:
        """`card is hearts` asks what is printed on it, and `card is hearts_4` holds for every copy."""
        cards = self.ruleset.cards
        word = self.ruleset.word(node.word) if node.word in self.ruleset.words else 0
        faces = next(({f: word} for one in cards for f in one.faces if node.word in f.type.words), None)
        faces = faces or next((one.faces for one in cards if one.name == node.word), {})
        tests = [
            (self._use(face, (card,), node.at, scope), constant(value, face.type)) for face, value in faces.items()
        ]
        return Term("and", TRUTH, tuple(Term("equal", TRUTH, pair) for pair in tests)) if tests else None

    def _terrain(self, subject: Term, kind: Kind, node: s.Name, scope: Scope) -> Term:
        return Term("terrain", TRUTH, (self.convert(subject, EDGE if kind.on_edges else PLACE, node, scope),), kind)

    def _has(self, node: s.Phrase, scope: Scope) -> Term:
        """A marker, a yes-or-no track, a word in the first of the subject's tracks that holds such, or a group."""
        written, marker = node.operands
        subject = self.term(written, scope)
        found = self.names.find(say(marker), scope.sees, Track)
        if found:
            self.settle(found)
        if not found or found.type.item:
            words = scope.variables[say(marker)].type.words if say(marker) in scope.variables else (say(marker),)
            for holder in self.names.visible(scope.sees, "track"):
                assert isinstance(holder, Track)
                self.settle(holder)
                if holder.on == subject.type and words and set(words) <= set(holder.type.member.words):
                    return self._in(s.Phrase("in", (marker, s.Owned(written, holder.name, at=marker.at))), scope)
            if (owned := self.attribute(subject, say(marker), marker.at, scope)) and owned.type.item:
                return self.make(node, scope, TRUTH, owned, op="any")
        track = self.names.expect(say(marker), marker.at, scope.sees, Track, "marker", "track")
        if track is None or subject.type == UNKNOWN:
            return SPOILT
        return self.want(s.Owned(written, track.name, at=marker.at), scope, TRUTH)

    def _one_of(self, node: s.Phrase, scope: Scope) -> Term:
        written, options = node.operands
        if not (isinstance(options, s.Phrase) and options.form == "list"):
            return self._in(node, scope)
        subject = self.term(written, scope)
        return Term("or", TRUTH, tuple(self._matches(subject, written, item, scope) for item in options.operands))

    def _in(self, node: s.Phrase, scope: Scope) -> Term:
        written, among = node.operands
        subject = self.term(written, scope)
        names = among.operands if isinstance(among, s.Phrase) and among.form == "list" else ()
        squares = any(isinstance(name, s.Name) and name.word not in scope.variables for name in names)
        group = self.term(among, scope, PLACES if squares and subject.type == UNIT else group_of(subject.type))
        if not group.type.item and group.type != UNKNOWN:
            group = self.convert(
                group, PLACES if subject.type in (UNIT, PLACE) else group_of(subject.type), among, scope
            )
        return Term("in", TRUTH, (self.convert(subject, group.type.member, written, scope), group))

    def _at(self, node: s.Phrase, scope: Scope) -> Term:
        written, where = node.operands
        subject = self.want(written, scope, PLACE)
        return Term("equal", TRUTH, (subject, self.namesake(where, scope) or self.want(where, scope, PLACE)))

    def _ordered(self, node: s.Phrase, scope: Scope) -> Term:
        left = self._amount(node.operands[0], scope)
        return self.make(node, scope, TRUTH, left, self.want(node.operands[1], scope, left.type))

    def _during(self, node: s.Phrase, scope: Scope) -> Term:
        subject = self._amount(node.operands[0], scope)
        start, end = (self.want(item, scope, subject.type) for item in node.operands[1:])
        return Term("and", TRUTH, (Term("at_least", TRUTH, (subject, start)), Term("less_than", TRUTH, (subject, end))))

    def _amount(self, node: s.Expression, scope: Scope) -> Term:
        term = self.term(node, scope, NUMBER)
        return term if term.type in AMOUNTS else self.convert(term, NUMBER, node, scope)

    # Distances, to a place or to the nearest of several

    def _reach(self, start: s.Expression, end: s.Expression, node: s.Phrase, scope: Scope) -> Term:
        here = self.want(start, scope, PLACE)
        there = self.term(end, scope, PLACE)
        if not there.type.item:
            return self.make(node, scope, NUMBER, here, self.convert(there, PLACE, end, scope), op="distance")
        places = self.convert(there, PLACES, end, scope)
        distances = self.mapped(places, lambda place: self.make(node, scope, NUMBER, here, place, op="distance"))
        return Term("shortest", NUMBER, (distances,))

    def _distance(self, node: s.Phrase, scope: Scope) -> Term:
        return self._reach(node.operands[0], node.operands[1], node, scope)

    def _next_to(self, node: s.Phrase, scope: Scope) -> Term:
        return self._near(self._distance(node, scope), "equal", constant(1, NUMBER))

    def _within(self, node: s.Phrase, scope: Scope) -> Term:
        start, radius, end = node.operands
        return self._near(self._reach(start, end, node, scope), "at_most", self.want(radius, scope, NUMBER))

    @staticmethod
    def _near(distance: Term, test: str, radius: Term) -> Term:
        if distance.op != "shortest":
            return Term(test, TRUTH, (distance, radius))
        each = Variable("it", NUMBER)
        distances = distance.args[0]
        close = Term("where", distances.type, (distances, Term(test, TRUTH, (each.term, radius))), binds=each)
        return Term("any", TRUTH, (close,))

    def _nearest(self, node: s.Phrase, scope: Scope) -> Term:
        group = self.group(node.operands[0], scope)
        member = Variable("it", group.type.member)
        ends = self.convert(member.term, PLACE, node.operands[0], scope), self.want(node.operands[1], scope, PLACE)
        return Term("least_by", member.type, (group, Term("distance", NUMBER, ends)), binds=member)

    # Groups

    def _any(self, node: s.Phrase, scope: Scope) -> Term:
        return self.make(node, scope, TRUTH, self.group(node.operands[0], scope), op="any")

    def _none(self, node: s.Phrase, scope: Scope) -> Term:
        return negation(self._any(node, scope))

    def _count(self, node: s.Phrase, scope: Scope) -> Term:
        return self.make(node, scope, NUMBER, self.group(node.operands[0], scope))

    def _first(self, node: s.Phrase, scope: Scope) -> Term:
        group = self.group(node.operands[0], scope)
        return self.make(node, scope, group.type.member, group)

    _last = _first

    def _item(self, node: s.Phrase, scope: Scope) -> Term:
        group = self.group(node.operands[1], scope)
        kind = group.type.member if node.form == "item" else group.type
        return self.make(node, scope, kind, group, self.want(node.operands[0], scope, NUMBER))

    _first_few = _item

    def _position(self, node: s.Phrase, scope: Scope) -> Term:
        group = self.group(node.operands[1], scope)
        return self.make(node, scope, NUMBER, group, self.want(node.operands[0], scope, group.type.member))

    def _total(self, node: s.Phrase, scope: Scope) -> Term:
        group = self.term(node.operands[0], scope)
        kind = group.type.member if group.type.item in AMOUNTS else NUMBER
        return self.make(node, scope, kind, self.convert(group, group_of(kind), node.operands[0], scope))

    _highest = _lowest = _total

    def _overlapping(self, node: s.Phrase, scope: Scope) -> Term:
        return self.names.report("wrong-kind", node.at, "this needs a measured table", "on a grid, write: is in")

    _wholly_in = _outline = _overlapping

    # Arithmetic

    def _natural(self, node: s.Phrase, scope: Scope) -> Term:
        name = say(node.operands[0])
        if found := scope.variables.get(f"natural {name}"):
            return found
        message = f"{name} is not a roll that has been made here"
        return self.names.report("out-of-reach", node.at, message, "natural gives a roll's dice, before modifiers")

    def _plus(self, node: s.Phrase, scope: Scope) -> Term:
        first, second = node.operands
        return self.combine(node.form, self.term(first, scope), first, second, scope)

    _minus = _plus

    def combine(self, op: str, left: Term, written: s.Expression, other: s.Expression, scope: Scope) -> Term:
        """Add or subtract: numbers; minutes and a time; turns and a direction; or two groups."""
        origin = scope.origin(written.at)
        if left.type == UNKNOWN:
            self.term(other, scope)
            return SPOILT
        if left.type.item:
            right = self.want(other, scope, left.type)
            return joined(left, right) if op == "plus" else without(left, right)
        right = self.term(other, scope, NUMBER)
        if left.type == TIME == right.type and op == "minus":
            return Term(op, NUMBER, (left, right), origin=origin)
        if LENGTH in (left.type, right.type) and left.type != DIRECTION:
            lengths = self.convert(left, LENGTH, written, scope), self.convert(right, LENGTH, other, scope)
            return Term(op, LENGTH, lengths, origin=origin)
        right = self.convert(right, NUMBER, other, scope)
        if left.type == DIRECTION:
            turns = right if op == "plus" else Term("negative", NUMBER, (right,))
            return Term("turned", DIRECTION, (left, turns))
        left = left if left.type == TIME else self.convert(left, NUMBER, written, scope)
        return Term(op, left.type, (left, right), origin=origin)

    def _scalable(self, node: s.Expression, scope: Scope) -> Term:
        term = self.term(node, scope, NUMBER)
        return term if term.type == LENGTH else self.convert(term, NUMBER, node, scope)

    def _negative(self, node: s.Phrase, scope: Scope) -> Term:
        amount = self._scalable(node.operands[0], scope)
        return self.make(node, scope, amount.type, amount)

    def _times(self, node: s.Phrase, scope: Scope) -> Term:
        whole, factor = sorted(node.operands, key=lambda operand: isinstance(operand, s.Decimal))
        left = self._scalable(whole, scope)
        if not isinstance(factor, s.Decimal):
            right = self.want(factor, scope, NUMBER) if left.type == LENGTH else self._scalable(factor, scope)
            return self.make(node, scope, LENGTH if LENGTH in (left.type, right.type) else NUMBER, left, right)
        top, bottom = self.factor(factor, scope)
        return self.make(node, scope, left.type, self.make(node, scope, left.type, left, top), bottom, op="divide")

    def _divide(self, node: s.Phrase, scope: Scope) -> Term:
        top = self._scalable(node.operands[0], scope)
        bottom = (self._scalable if top.type == LENGTH else partial(self.want, wanted=NUMBER))(node.operands[1], scope)
        return self.make(node, scope, NUMBER if bottom.type == LENGTH else top.type, top, bottom)

    _divide_up = _divide
