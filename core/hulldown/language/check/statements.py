"""Checks statements: what happens in an action, a step or a trigger."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from hulldown.documents.problems import Span, warning
from hulldown.language import ops
from hulldown.language.check.changes import ACTING, adjustment
from hulldown.language.check.claims import equal_claims
from hulldown.language.check.expressions import ExpressionChecker
from hulldown.language.check.expressions.dice import manners
from hulldown.language.check.expressions.references import arguments
from hulldown.language.check.guards import Guards, is_guard
from hulldown.language.check.names import Scope
from hulldown.language.check.sentences import telling
from hulldown.language.dice import MOST_FACES, MOST_THROWN
from hulldown.language.editions import FIRST
from hulldown.language.model import SPOILT, Origin, Procedure, Term, Variable, block, constant, negation, those
from hulldown.language.registry import Registry
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.types import AMOUNTS, DICE, KIND, NUMBER, PLACE, SIDE, TRUTH, UNIT, group_of

AT_ONCE = "at once"  # marks a loop that is one statement, and so runs to its end even if it removes the acting unit
_NOTHING_HAPPENS = block()

order_rule = Registry[Callable[["StatementChecker", s.Order, Scope], Term]]()  # for the orders whose `takes` is OWN


def _refill(pile: Term, origin: Origin) -> Term:
    """If a pile is empty, bring back all that lies in the one that it is refilled from."""
    card = Variable("it", pile.type.member)
    back = Term(ops.MOVE_CARD, args=(card.term, *pile.args), data=pile.data, origin=origin)
    every = Term(ops.EACH, args=(replace(pile, data=pile.data.refill), block(back)), data=AT_ONCE, binds=card)
    return Term(ops.BRANCH, args=(Term(ops.ANY, TRUTH, (pile,)), block(), block(every)), origin=origin)


class StatementChecker:
    def __init__(self, expressions: ExpressionChecker) -> None:
        self.expressions = expressions
        self.guards = Guards(expressions)
        self.names = expressions.names
        self.ruleset = expressions.ruleset
        self._narrating, self._offered = False, ""

    def body(self, procedure: Procedure, statements: Sequence[s.Statement], scope: Scope) -> None:
        """The `require` lines at the top say whether it may happen, and the rest what then does."""
        split = max((index + 1 for index, statement in enumerate(statements) if is_guard(statement)), default=0)
        procedure.guards += self.guards.conditions(statements[:split], scope)
        lets = [statement for statement in statements[:split] if isinstance(statement, s.Let)]
        procedure.body = self.block([*lets, *statements[split:]], scope)

    def block(self, statements: Sequence[s.Statement], scope: Scope) -> Term:
        terms = []
        for statement in statements:
            term = self.statement(statement, scope)
            terms.append(replace(term, origin=scope.origin(statement.at)) if term is not SPOILT else _NOTHING_HAPPENS)
            if term.op is ops.ROLL:
                scope = scope.having(*term.data.results)
            elif term.op in (ops.LET, ops.CREATE) and term.binds:
                scope = scope.having(term.binds)
        if self.ruleset.edition > FIRST:
            for run in reversed(list(equal_claims(statements))):
                terms[run] = [Term(ops.JOINTLY, args=(block(*terms[run]),), origin=terms[run.start].origin)]
        return block(*terms)

    def statement(self, node: s.Statement, scope: Scope) -> Term:
        if self._narrating or not s.only_tells(node):
            return self._statement(node, scope)
        self._narrating = True
        try:
            term = self._statement(node, scope)
        finally:
            self._narrating = False
        return term if term is SPOILT else Term(ops.NARRATION, data=replace(term, origin=scope.origin(node.at)))

    def _statement(self, node: s.Statement, scope: Scope) -> Term:
        want = self.expressions.want
        match node:
            case s.Tell():
                return telling(self.guards, node, scope, self._offered)
            case s.Adjust():
                return adjustment(self.expressions, node, scope)
            case s.Let(name, value):
                term = self.expressions.something(value, scope)
                return Term(ops.LET, args=(term,), binds=Variable(name, term.type))
            case s.If(condition, then, otherwise):
                branches = self.block(then, scope), self.block(otherwise, scope)
                return Term(ops.BRANCH, args=(want(condition, scope, TRUTH), *branches))
            case s.ForEach(name, among, body, secretly):
                group = want(among, scope, group_of(SIDE)) if secretly else self._laps(among, scope)
                member = Variable(name, group.type.member)
                inner = self.block(body, scope.having(member))
                return Term(ops.SECRETLY if secretly else ops.EACH, args=(group, inner), binds=member)
            case s.Repeat("times", measure, body):
                return Term(ops.REPEAT, args=(want(measure, scope, NUMBER), self.block(body, scope)))
            case s.Repeat(how, measure, body):
                test = want(measure, scope, TRUTH)
                return Term(ops.LOOP, args=(test if how == "while" else negation(test), self.block(body, scope)))
            case s.Together(body):
                return Term(ops.TOGETHER, args=(self.block(body, scope),))
            case s.Roll():
                return self._roll(node, scope)
            case s.Choose(secretly=True):
                return self._choose_secretly(node, scope)
            case s.Choose():
                return self._choose(node, scope)
            case s.Create(kind, side, place, name):
                where = want(place, scope, PLACE) if place else constant(0, PLACE)
                operands = want(kind, scope, KIND), want(side, scope, SIDE), where
                return Term(ops.CREATE, args=operands, binds=Variable(name, UNIT) if name else None)
            case s.Perform(step):
                return self._perform(step, scope)
            case s.Order(form) if form.takes is not None:
                return Term(form, args=self.expressions.operands(node, scope, form.takes))
            case s.Order(form):
                return order_rule[form](self, node, scope)
            case s.Require():
                hint = "put it at the top of an action, choice or condition; in a rule, write: forbid ACTION when ..."
                return self.names.report("misplaced", node.at, "require cannot stand here", hint)
        hint = 'it must stand directly in a rule, under rule "Title":'
        return self.names.report("misplaced", node.at, "this clause cannot stand among things that happen", hint)

    def _laps(self, among: s.Expression, scope: Scope) -> Term:
        """`for each hit` goes round as many times as there are hits."""
        term = self.expressions.term(among, scope)
        if term.type == NUMBER:
            return Term(ops.NUMBERS, group_of(NUMBER), (constant(1, NUMBER), term), origin=scope.origin(among.at))
        return self.expressions.as_group(term, among)

    # Rolls and choices are lifted out as procedures, so that a clause can hang on them as on any step.

    def _lift(self, noun: str, name: str, at: Span, scope: Scope, prose: str = "") -> Procedure:
        procedure = Procedure(noun, name, at, scope.sees[0], prose, sees=scope.sees, lineage=scope.lineage)
        procedure.inherited = scope.live
        procedure.removed = bool(scope.subject and scope.subject.removed)
        self.ruleset.procedures.append(self.names.declare(procedure))
        # What a replacement rolls or offers stays within reach of the rules that could name the original's.
        home = (scope.rule or scope.subject or procedure).layer
        if home != procedure.layer:
            twins = self.names.table.setdefault((home, name), [])
            if all(twin.noun == noun for twin in twins):
                twins.append(procedure)
        return procedure

    def _roll(self, node: s.Roll, scope: Scope) -> Term:
        want = self.expressions.want
        roll = self._lift("roll", node.name, node.at, scope)
        if not 1 <= node.faces <= MOST_FACES:
            self.names.report("too-large", node.at, f"a die has from 1 to {MOST_FACES} faces", "try d6")
        if node.how == "given" and isinstance(node.count, s.Number):
            hint = f"write: {node.count.value}d6 for their total, or: {node.count.value} dice"
            self.names.report("syntax", node.at, "this does not say which dice are rolled", hint)
        elif node.how != "pick" and isinstance(node.count, s.Number) and not 1 <= node.count.value <= MOST_THROWN:
            self.names.report("too-large", node.at, f"a roll has from 1 to {MOST_THROWN} dice", "try 2d6")
        ways = manners(self.expressions, node, scope)
        total = Variable(node.name, NUMBER), Variable(f"natural {node.name}", NUMBER)
        if node.how == "pick":
            count = self.expressions.group(node.count, scope)
            roll.results = (Variable(node.name, count.type.member),)
            if count.op is ops.PILE and count.data.refill:
                roll.prologue = block(_refill(count, scope.origin(node.at)))
        elif node.how in ("pool", "mixed"):
            kind = group_of(NUMBER) if node.how == "mixed" else NUMBER
            count = self.expressions.term(node.count, scope, kind)
            if kind == NUMBER and count.type.item and count.type.item not in AMOUNTS:  # a die for each figure
                count = Term(ops.COUNT, NUMBER, (count,), origin=scope.origin(node.at))
            count = self.expressions.convert(count, kind, node.count, scope)
            counted = any(getattr(way, "form", None) in ops.COUNTING for way in node.manners)
            roll.results = total if counted else (Variable(node.name, group_of(NUMBER)),)
        else:
            count = self.expressions.term(node.count, scope, DICE if node.how == "given" else NUMBER)
            kind = DICE if node.how == "given" and count.type != NUMBER else NUMBER
            count = self.expressions.convert(count, kind, node.count, scope)
            roll.results = total
        bonus = want(node.bonus, scope, NUMBER) if node.bonus else constant(0, NUMBER)
        by = want(node.by, scope, SIDE) if node.by else ACTING
        if node.how == "given":
            if count.type == NUMBER:  # a column with no dice in it yet
                count, bonus = constant(0, NUMBER), Term(ops.PLUS, NUMBER, (count, bonus), origin=scope.origin(node.at))
            node = replace(node, how="sum", faces=MOST_FACES)
        roll.body = Term(ops.THROW, args=(count, bonus, by, *ways), data=node, origin=scope.origin(node.at))
        return Term(ops.ROLL, data=roll)

    def _choose_secretly(self, node: s.Choose, scope: Scope) -> Term:
        """A secret step for one side."""
        choice = replace(self._choose(node, scope), origin=scope.origin(node.at))
        alone = those(Term(ops.SIDES, group_of(SIDE)), lambda other: Term(ops.EQUAL, TRUTH, (other, choice.args[0])))
        return Term(ops.SECRETLY, args=(alone, block(choice)), binds=Variable("the side in secret", SIDE))

    def _choose(self, node: s.Choose, scope: Scope) -> Term:
        side = self.expressions.want(node.side, scope, SIDE) if node.side else ACTING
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
        return Term(ops.CHOOSE, args=(side,), data=(tuple(offers), node.may_decline), binds=chooser)

    def _doubt_side(self, chooser: Term, offers: list[Procedure], scope: Scope) -> None:
        """In a reaction to an action, `side` is easily taken for the side that reacts."""
        action = scope.subject
        if not (scope.clause and scope.sees[0] and isinstance(action, Procedure) and action.noun == "action"):
            return
        side = action.inherited[0]
        if chooser is ACTING or {side, action.actor} & set(chooser.variables()):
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
        outer, self._offered = self._offered, procedure.name
        self.body(procedure, node.body, scope)
        self._offered = outer

    def _perform(self, node: s.Expression, scope: Scope) -> Term:
        if isinstance(node, s.Phrase) and node.form is ops.NOT:
            hint = 'put it directly under rule "Title":; or to bar a step, write: forbid STEP when ...'
            return self.names.report("misplaced", node.at, "never is for a value of yes or no, in a rule", hint)
        if not isinstance(node, s.Name | s.Call):
            hint = "say what happens, as in: set NAME to VALUE"
            return self.names.report("syntax", node.at, f"{say(node)} does nothing by itself", hint)
        name = node.word if isinstance(node, s.Name) else node.name
        step = self.names.expect(name, node.at, scope.sees, Procedure, "step", "phase", "action")
        if step is None:
            return SPOILT
        return Term(ops.CALL, args=arguments(self.expressions, step, node, scope), data=step)
