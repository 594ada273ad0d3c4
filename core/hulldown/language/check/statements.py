"""Checks statements: what happens in an action, a step or a trigger."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from hulldown.documents.problems import Span, warning
from hulldown.language.check.claims import equal_claims
from hulldown.language.check.expressions import Expressions
from hulldown.language.check.guards import Guards, is_guard
from hulldown.language.check.names import Scope, article
from hulldown.language.editions import FIRST
from hulldown.language.model import (
    SPOILT,
    Force,
    Kind,
    Procedure,
    Symbol,
    Term,
    Track,
    Variable,
    block,
    constant,
    negation,
)
from hulldown.language.phrases import BUILT_IN, ORDERS
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import (
    AMOUNTS,
    CARD,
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
    group_of,
)

MOST_FACES = 1000
MOST_DICE = 1000
AT_ONCE = "at once"  # marks a loop that is one statement, and so runs to its end even if it removes the acting unit
_SETTABLE = ("track", "marker", "side", "type", "facing", "place", "feature_place", "first_side")
_ACTING = Term("acting_side", SIDE)
_NOTHING_HAPPENS = block()


class Statements:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.guards = Guards(expressions)
        self.names = expressions.names
        self.ruleset = expressions.ruleset

    def body(self, procedure: Procedure, statements: Sequence[s.Statement], scope: Scope) -> None:
        """The `require` lines at the top say whether it may happen, and the rest what then does."""
        split = max((index + 1 for index, statement in enumerate(statements) if is_guard(statement)), default=0)
        procedure.guards += self.guards.conditions(statements[:split], scope)
        lets = [statement for statement in statements[:split] if isinstance(statement, s.Let)]
        procedure.body = self.block([*lets, *statements[split:]], scope)

    def block(self, statements: Sequence[s.Statement], scope: Scope) -> Term:
        terms = []
        for statement in statements:
            term = self._statement(statement, scope)
            terms.append(replace(term, origin=scope.origin(statement.at)) if term is not SPOILT else _NOTHING_HAPPENS)
            if term.op == "roll":
                scope = scope.having(*term.data.results)
            elif term.op in ("let", "create") and term.binds:
                scope = scope.having(term.binds)
        if self.ruleset.edition > FIRST:
            for run in reversed(list(equal_claims(statements))):
                terms[run] = [Term("jointly", args=(block(*terms[run]),), origin=terms[run.start].origin)]
        return block(*terms)

    def _statement(self, node: s.Statement, scope: Scope) -> Term:
        want = self.expressions.want
        match node:
            case s.Adjust():
                return self._adjust(node, scope)
            case s.Let(name, value):
                term = self.expressions.something(value, scope)
                return Term("let", args=(term,), binds=Variable(name, term.type))
            case s.If(condition, then, otherwise):
                branches = self.block(then, scope), self.block(otherwise, scope)
                return Term("branch", args=(want(condition, scope, TRUTH), *branches))
            case s.ForEach(name, among, body, secretly):
                group = want(among, scope, group_of(SIDE)) if secretly else self.expressions.group(among, scope)
                member = Variable(name, group.type.member)
                inner = self.block(body, scope.having(member))
                return Term("secretly" if secretly else "each", args=(group, inner), binds=member)
            case s.Repeat("times", measure, body):
                return Term("repeat", args=(want(measure, scope, NUMBER), self.block(body, scope)))
            case s.Repeat(how, measure, body):
                test = want(measure, scope, TRUTH)
                return Term("loop", args=(test if how == "while" else negation(test), self.block(body, scope)))
            case s.Together(body):
                return Term("together", args=(self.block(body, scope),))
            case s.Roll():
                return self._roll(node, scope)
            case s.Choose():
                return self._choose(node, scope)
            case s.Create(kind, side, place, name):
                where = want(place, scope, PLACE) if place else constant(0, PLACE)
                arguments = want(kind, scope, KIND), want(side, scope, SIDE), where
                return Term("create", args=arguments, binds=Variable(name, UNIT) if name else None)
            case s.Perform(step):
                return self._perform(step, scope)
            case s.Order():
                return self._order(node, scope)
            case s.Require():
                hint = "put it at the top of an action, choice or condition; in a rule, write: forbid ACTION when ..."
                return self.names.report("misplaced", node.at, "require cannot stand here", hint)
        hint = 'it must stand directly in a rule, under rule "Title":'
        return self.names.report("misplaced", node.at, "this clause cannot stand among things that happen", hint)

    def _each(self, things: Term, statement: Callable[[Term], Term]) -> Term:
        """A statement about one thing, applied to every member at once if it is given a group."""
        if not things.type.item:
            return statement(things)
        member = Variable("it", things.type.item)
        return Term("each", args=(things, block(statement(member.term))), data=AT_ONCE, binds=member)

    def _things(self, node: s.Expression, scope: Scope, kind: Type) -> Term:
        term = self.expressions.term(node, scope, kind)
        return self.expressions.convert(term, group_of(kind) if term.type.item else kind, node, scope)

    # Changing tracks

    def _adjust(self, node: s.Adjust, scope: Scope) -> Term:
        target = self.expressions.term(node.target, scope)
        if target.op == "giving" and not target.args[1].type.item:
            inner = self._change(target.args[1], node, scope)
            return Term("each", args=(target.args[0], block(inner)), binds=target.binds)
        return self._change(target, node, scope)

    def _change(self, target: Term, node: s.Adjust, scope: Scope) -> Term:
        if target.type == UNKNOWN:
            self.expressions.term(node.amount, scope)
            return SPOILT
        roll = scope.subject if isinstance(scope.subject, Procedure) else None
        is_result = target.op == "var" and roll and roll.results[:1] == (target.data,)
        if target.op not in _SETTABLE and not is_result:
            name = target.data.name if isinstance(target.data, Symbol) else say(node.target)
            hint = "only a track keeps a change: declare one, as in: track NAME: 0"
            if target.op == "value" or self.names.find(name, scope.sees, Procedure):
                hint = f"modify it directly under a rule's title, as in: add 1 to {name} when ..."
            elif target.op == "var" and roll and roll.noun == "step" and target.data in roll.parameters:
                altered = ", ".join(p.name + " - 1" * (p is target.data) for p in roll.parameters)
                hint = f"run the step with another, as in: instead of {roll.name}: {roll.name}({altered})"
            message, last = f"{say(node.target)} cannot be changed here", say(node.target).split()[-1]
            if last in BUILT_IN and target.op not in ("var", "value") and not isinstance(target.data, Symbol):
                message = f"{say(node.target)} is built in, and cannot be changed"
            return self.names.report("read-only", node.target.at, message, hint)
        value = self._new_value(target, node, scope)
        origin = scope.origin(node.at)
        if target.op == "marker":
            put = Term("put", args=(target.args[0], self._placer(target.args[0])), data=target.data, origin=origin)
            take = Term("take", args=target.args, data=target.data, origin=origin)
            return Term("branch", args=(value, block(put), block(take)))
        if target.op in ("place", "feature_place"):
            return Term("move" if target.op == "place" else "move_feature", args=(target.args[0], value), origin=origin)
        return Term(f"set_{target.op}", args=(value, *target.args), data=target.data, origin=origin)

    def _new_value(self, old: Term, node: s.Adjust, scope: Scope) -> Term:
        origin = scope.origin(node.at)
        if node.verb == "set":
            return self.expressions.want(node.amount, scope, old.type)
        if node.verb in ("add", "subtract"):
            op = "plus" if node.verb == "add" else "minus"
            total = self.expressions.combine(op, old, node.target, node.amount, scope)
            return self.expressions.convert(total, old.type, node.amount, scope)
        if node.verb in ("floor", "ceiling"):
            old = old if old.type in AMOUNTS else self.expressions.convert(old, NUMBER, node.target, scope)
            both = Term("list", group_of(NUMBER), (old, self.expressions.want(node.amount, scope, old.type)))
            return Term("highest" if node.verb == "floor" else "lowest", old.type, (both,))
        top, bottom = self.expressions.factor(node.amount, scope)
        old = old if old.type == LENGTH else self.expressions.convert(old, NUMBER, node.target, scope)
        product = Term("times", old.type, (old, top), origin=origin)
        return Term("divide" if node.verb == "multiply" else "divide_up", old.type, (product, bottom), origin=origin)

    # Rolls and choices are lifted out as procedures, so that a clause can hang on them as on any step.

    def _lift(self, noun: str, name: str, at: Span, scope: Scope, prose: str = "") -> Procedure:
        procedure = Procedure(noun, name, at, scope.sees[0], prose, sees=scope.sees, lineage=scope.lineage)
        procedure.inherited = scope.live
        if scope.subject and scope.subject.removed:
            procedure.removed = True
        self.ruleset.procedures.append(self.names.declare(procedure))
        # What a replacement rolls or offers stays within reach of the rules that could name the original's.
        home = (scope.rule or scope.subject or procedure).layer
        if home != procedure.layer:
            twins = self.names.table.setdefault((home, name), [])
            twins += [procedure] * all(twin.noun == noun for twin in twins)
        return procedure

    def _roll(self, node: s.Roll, scope: Scope) -> Term:
        want = self.expressions.want
        roll = self._lift("roll", node.name, node.at, scope)
        if not 1 <= node.faces <= MOST_FACES:
            self.names.report("too-large", node.at, f"a die has from 1 to {MOST_FACES} faces", "try d6")
        if node.how != "pick" and isinstance(node.count, s.Number) and not 1 <= node.count.value <= MOST_DICE:
            self.names.report("too-large", node.at, f"a roll has from 1 to {MOST_DICE} dice", "try 2d6")
        if node.how == "pick":
            count = self.expressions.group(node.count, scope)
            roll.results = (Variable(node.name, count.type.member),)
        else:
            count = want(node.count, scope, group_of(NUMBER) if node.how == "mixed" else NUMBER)
            roll.results = (Variable(node.name, NUMBER), Variable(f"natural {node.name}", NUMBER))
        if node.how in ("pool", "mixed"):
            roll.results = (Variable(node.name, group_of(NUMBER)),)
        bonus = want(node.bonus, scope, NUMBER) if node.bonus else constant(0, NUMBER)
        by = want(node.by, scope, SIDE) if node.by else _ACTING
        roll.body = Term("throw", args=(count, bonus, by), data=node, origin=scope.origin(node.at))
        return Term("roll", data=roll)

    def _choose(self, node: s.Choose, scope: Scope) -> Term:
        side = self.expressions.want(node.side, scope, SIDE) if node.side else _ACTING
        chooser = Variable("the chooser", SIDE)
        scope = scope.having(chooser)
        offers = []
        for index, offer in enumerate(node.offers):
            if offer.name in ("decline", "roll", *(other.name for other in node.offers[:index])):
                self.names.report("duplicate", offer.at, f"the name {offer.name} is taken", "give this choice another")
            choice = self._lift("choice", offer.name, offer.at, scope, offer.prose)
            choice.parameters = self.names.variables(offer.parameters, scope.sees)
            self.offer(choice, offer, chooser.term, scope)
            offers.append(choice)
        self._doubt_side(side, offers, scope)
        return Term("choose", args=(side,), data=(tuple(offers), node.may_decline), binds=chooser)

    def _doubt_side(self, chooser: Term, offers: list[Procedure], scope: Scope) -> None:
        """In a reaction to an action, `side` is easily taken for the side that reacts."""
        action = scope.subject
        if not (scope.clause and scope.sees[0] and isinstance(action, Procedure) and action.noun == "action"):
            return
        side = action.inherited[0]
        if chooser is _ACTING or {side, action.actor} & set(chooser.variables()):
            return
        for offer in offers:
            if any(side in term.variables() for term in offer.terms()):
                message = f"in {offer.name}, side is still the side that chose {action.name}, not the one that reacts"
                hint = "say whose side you mean, as in: target's side"
                self.names.problems.append(warning("whose-side", offer.at, message, hint))

    def offer(self, procedure: Procedure, node: s.Offer | s.Procedure, side: Term, scope: Scope) -> None:
        scope = self.guards.offer(procedure, node.parameters, side, scope)
        if node.limit:
            self.guards.limit(procedure, node.limit, side, scope)
        self.body(procedure, node.body, scope)

    def _perform(self, node: s.Expression, scope: Scope) -> Term:
        if not isinstance(node, s.Name | s.Call):
            hint = "say what happens, as in: set NAME to VALUE"
            return self.names.report("syntax", node.at, f"{say(node)} does nothing by itself", hint)
        name = node.word if isinstance(node, s.Name) else node.name
        step = self.names.expect(name, node.at, scope.sees, Procedure, "step", "phase", "action")
        if step is None:
            return SPOILT
        return Term("call", args=self.expressions.arguments(step, node, scope), data=step)

    # Fixed wordings

    def _order(self, node: s.Order, scope: Scope) -> Term:
        takes = ORDERS[node.form].takes
        origin = scope.origin(node.at)
        if node.form in ("win", "lose", "draw") and scope.title not in self.ruleset.endings:
            self.ruleset.endings.append(scope.title)
        if node.form in ("win", "lose"):
            sides = self._things(node.operands[0], scope, SIDE)
            return self._each(sides, lambda side: Term(node.form, args=(side,), origin=origin))
        if takes is not None:
            operands = zip(node.operands, takes, strict=True)
            arguments = tuple(self.expressions.want(item, scope, kind) for item, kind in operands)
            return Term(node.form, args=arguments)
        if node.form == "move":
            return self._move(node, scope)
        if node.form == "deal":
            count, source, pile = node.operands
            card = s.Name("dealt_card", at=source.at)
            deal = s.Roll(card.word, "pick", source, at=node.at), s.Order("move", (card, pile), at=node.at)
            return self._statement(s.Repeat("times", count, deal, at=node.at), scope)
        if node.form == "remove" and FEATURE in (
            (things := self.expressions.term(node.operands[0], scope)).type,
            things.type.item,
        ):
            return self._each(things, lambda feature: Term("remove_feature", args=(feature,), origin=origin))
        if node.form in ("remove", "withdraw"):
            units = self._things(node.operands[0], scope, UNIT)
            return self._each(units, lambda unit: Term(node.form, args=(unit,), origin=origin))
        if node.form == "muster":
            return self._muster(node, scope)
        if node.form == "cancel":
            name = node.operands[0]
            step = self.names.expect(say(name), name.at, scope.sees, Procedure, "action", "step", "phase")
            return Term("cancel", data=step) if step else SPOILT
        if node.form != "as_usual":
            return self._mark(node, scope)
        if scope.clause and scope.clause.verb == "instead of":
            return Term("as_usual", data=(scope.subject, scope.clause))
        hint = "it goes on with the step that an instead of has taken over"
        return self.names.report("misplaced", node.at, "as usual can only stand under instead of", hint)

    def _move(self, node: s.Order, scope: Scope) -> Term:
        what, where = node.operands
        thing, origin = self.expressions.term(what, scope), scope.origin(node.at)
        if CARD not in (thing.type, thing.type.item):
            thing = thing if thing.type == FEATURE else self.expressions.convert(thing, UNIT, what, scope)
            op = "move_feature" if thing.type == FEATURE else "move"
            return Term(op, args=(thing, self.expressions.want(where, scope, PLACE)))
        pile = self.expressions.term(where, scope)
        if pile.op != "pile" and pile.type != UNKNOWN:
            hint = "name a deck or a pile, as in: side's hand"
            return self.names.report("wrong-type", where.at, f"{say(where)} is not a pile of cards", hint)
        return self._each(thing, lambda card: Term("move_card", args=(card, *pile.args), data=pile.data, origin=origin))

    def _muster(self, node: s.Order, scope: Scope) -> Term:
        which = self.expressions.term(node.operands[0], scope)
        side = self.expressions.want(node.operands[1], scope, SIDE)
        if not which.type.words and which.type != UNKNOWN:
            message = f"{say(node.operands[0])} is {which.type}, but a force is needed here"
            return self.names.report("wrong-type", node.at, message, "declare one with: force NAME:")
        everywhere = self.names.sees(*range(len(self.ruleset.merged.layers)))
        forces = [self.names.expect(word, node.at, everywhere, Force, "force") for word in which.type.words]
        for force in filter(None, forces):
            self.names.still_there(force, node.at, scope)
        return Term("muster", args=(which, side), data=tuple(force for force in forces if force))

    @staticmethod
    def _placer(holder: Term) -> Term:
        return Term("side", SIDE, (holder,)) if holder.type == UNIT else _ACTING

    def _mark(self, node: s.Order, scope: Scope) -> Term:
        """Put a marker or a terrain on something, or take it off."""
        name, where, *owner = node.operands
        thing = self.names.expect(say(name), name.at, scope.sees, Symbol, "marker", "terrain")
        if not isinstance(thing, Track | Kind):
            return SPOILT
        self.names.still_there(thing, name.at, scope)
        kind = (thing.on or NOTHING) if isinstance(thing, Track) else EDGE if thing.on_edges else PLACE
        op = ("take" if node.form == "take" else "put") + ("_terrain" if isinstance(thing, Kind) else "")
        if isinstance(thing, Kind) and self.ruleset.shape == "table":
            op = "put_feature"
            if node.form == "take":
                hint = f"write: remove {thing.name} overlapping ..."
                return self.names.report("wrong-kind", node.at, "terrain on a table is removed as a feature", hint)
        if owner and isinstance(thing, Kind):
            self.names.report("wrong-kind", node.at, f"{article(thing.noun)} belongs to no side", "leave out for ...")
        side = self.expressions.want(owner[0], scope, SIDE) if owner else None

        def mark(holder: Term) -> Term:
            arguments = (holder, side or self._placer(holder)) if op == "put" else (holder,)
            return Term(op, args=arguments, data=thing, origin=scope.origin(node.at))

        return self._each(self._things(where, scope, kind), mark)
