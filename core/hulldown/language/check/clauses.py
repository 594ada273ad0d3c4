"""Hangs each clause of each rule on the value, action, step or roll that it names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from hulldown.documents.problems import Span, article, suggest, warning
from hulldown.language import ops
from hulldown.language.check.expressions.conversions import blame_a_table
from hulldown.language.check.expressions.dice import manner
from hulldown.language.check.guards import provided
from hulldown.language.check.names import Scope, signature
from hulldown.language.check.statements import StatementChecker
from hulldown.language.model import NO, Clause, Procedure, Rule, Symbol, Term, Value, Variable, block, negation
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
from hulldown.language.syntax.printer import say, say_adjustment, say_reroll
from hulldown.language.types import AMOUNTS, DICE, NUMBER, SHAPE, SIDE, TIME, TRUTH, UNIT, UNKNOWN

_Context = tuple[s.Statement | tuple[s.Expression, bool], ...]  # `let`, `for each`, and conditions with their sense
_ClauseNode = s.Adjust | s.Forbid | s.Reroll | s.Trigger
_DEEPEST_LINEAGE = 4
_SAY_WHEN = "put it under a line such as: after attack:"
_HOSTS = {
    s.Adjust: ("value", "stat", "condition", "path", "function", "roll"),
    s.Forbid: ("action", "choice", "step", "phase", "condition"),
    s.Reroll: ("roll",),
    s.Trigger: ("action", "step", "phase", "choice", "roll"),
}


@dataclass
class _Loose:
    """A clause that is looking for its targets. Rolls and choices appear as other clauses are checked."""

    rule: Rule
    node: _ClauseNode
    context: _Context
    order: tuple[int, int]
    name: str
    name_at: Span
    hung_on: set[Symbol] = field(default_factory=set)


class Clauses:
    def __init__(self, statements: StatementChecker) -> None:
        self.statements = statements
        self.expressions = statements.expressions
        self.names = statements.names
        self.loose: list[_Loose] = []
        self._bringers: dict[tuple[int, str], list[_Loose]] = {}  # of each roll and choice, by layer

    def gather(self, rule: Rule, node: s.Rule) -> None:
        outer: _Context = ((node.when, True),) if node.when else ()
        standing = [statement for statement in node.body if _decides(statement)]
        clauses = [statement for statement in node.body if not _decides(statement)]
        for index, (clause, context) in enumerate(self._flatten(clauses, outer, rule.sees)):
            if name := self._name(clause, rule.sees):
                at = clause.target.at if isinstance(clause, s.Adjust) else clause.at
                self.loose.append(_Loose(rule, clause, context, (rule.number, index), name, at))
        if standing:
            lets = [statement for statement in node.body if isinstance(statement, s.Let)]
            body = [s.If(node.when, (*lets, *standing), at=node.at)] if node.when else [*lets, *standing]
            scope = Scope(rule.sees, rule.name, subject=rule, rule=rule)
            self.names.ruleset.victories.append((rule, self._judgement(body, scope, always=True)))

    def _flatten(
        self, body: Sequence[s.Statement], context: _Context, sees: tuple[int, ...]
    ) -> Iterator[tuple[_ClauseNode, _Context]]:
        spoilt = self.names.ruleset.merged.spoilt
        for node in body:
            match node:
                case s.If(condition, then, otherwise):
                    yield from self._flatten(then, (*context, (condition, True)), sees)
                    yield from self._flatten(otherwise, (*context, (condition, False)), sees)
                case s.ForEach(body=inner):
                    yield from self._flatten(inner, (*context, node), sees)
                case s.Let():
                    context = (*context, node)
                case s.Adjust() | s.Forbid() | s.Reroll() | s.Trigger():
                    yield node, context
                case s.Perform(s.Call() as said) | s.Perform(s.Phrase(ops.NOT, (s.Call() as said,))) if (
                    value := self.names.find(said.name, sees, Value)
                ):
                    yield from self._assertion(said, value, said is node.step, context)
                case s.Perform(s.Call(name) | s.Phrase(ops.NOT, (s.Call(name),))) if name in spoilt:
                    pass  # its value has a fault, which has been reported
                case s.Require():
                    hint = "write: forbid ACTION when ..."
                    self.names.report("misplaced", node.at, "require belongs in an action, not in a rule", hint)
                case _:
                    self.names.report("misplaced", node.at, "the rule does not say when this happens", _SAY_WHEN)

    def _assertion(
        self, said: s.Call, value: Value, holds: bool, context: _Context
    ) -> Iterator[tuple[_ClauseNode, _Context]]:
        """`a spy beats a marshal` sets `beats` to yes, when its parameters are those."""
        if len(said.arguments) != len(value.parameters):
            message = f"{value.name} takes {len(value.parameters)} in its brackets, but is given {len(said.arguments)}"
            self.names.report("wrong-arguments", said.at, message, f"write: {signature(value)}")
            return
        pairs = ((s.Name(own.name, at=it.at), it) for own, it in zip(value.parameters, said.arguments, strict=True))
        tests = ((s.Phrase(ops.IS, pair, at=pair[1].at), True) for pair in pairs if pair[0] != pair[1])
        target, truth = s.Name(value.name, at=said.at), s.Truth(holds, at=said.at)
        yield s.Adjust("set", target, truth, at=said.at), (*tests, *context)

    def _name(self, clause: _ClauseNode, sees: tuple[int, ...]) -> str:
        if not isinstance(clause, s.Adjust):
            return clause.name
        if isinstance(clause.target, s.Name):
            return clause.target.word
        name = getattr(clause.target, "name", "NAME")
        if not self.names.find_all(name, sees) and self.names.built_in(name, clause.target.at):
            return ""
        if self.names.find(name, (0,), Value):
            hint = f"write just {name}, and say whose after when, as in: when unit is ..."
        else:
            hint = "to change a track, say when, by putting this under a line such as: after attack:"
        self.names.report("misplaced", clause.at, "a modifier names a value, a stat or a roll, by itself", hint)
        return ""

    def hang_all(self) -> None:
        for loose in self.loose:
            for name in _lifted_names(loose.node):
                self._bringers.setdefault((loose.rule.sees[0], name), []).append(loose)
        busy = True
        while busy:
            busy = False
            for loose in self.loose:
                for target in self._targets(loose):
                    lineage = getattr(target, "lineage", ())
                    if target in loose.hung_on or loose.node in lineage or len(lineage) > _DEEPEST_LINEAGE:
                        continue
                    # A pack's roll may yet appear, and take a name that the game has for something else.
                    if target.layer != loose.rule.sees[0] and self._awaited(loose):
                        continue
                    loose.hung_on.add(target)
                    self._hang(loose, target)
                    busy = True
        for loose in self.loose:
            if not loose.hung_on and not self._gone(loose):
                self._report_stray(loose)
        for host in self.names.ruleset.hosts:
            host.clauses.sort(key=lambda clause: clause.order)
            self._warn_of_rivals(host)

    def _targets(self, loose: _Loose) -> list[Symbol]:
        """Of a stat and a column that share a name, the one whose `unit` or key the clause speaks of."""
        found = list(self.names.find_all(loose.name, loose.rule.sees))
        column = next((it for it in self.names.columns if it in found), None)
        if not column or (stat := self.names.whose(column, UNIT, loose.rule.sees)) in (column, None):
            return found
        said = (item[0] if isinstance(item, tuple) else item for item in (loose.node, *loose.context))
        words = {part.word for node in said for part in within(node) if isinstance(part, s.Name)}
        of_units = self.names.columns[column].key not in words and ("unit" in words or stat in found)
        return [stat] if stat and of_units else [column]

    def _report_stray(self, loose: _Loose) -> None:
        name, at = loose.name, loose.name_at
        if name == "first_side":
            self.names.report("unknown-name", at, "the rule does not say when this happens", _SAY_WHEN)
        elif name not in self.names.ruleset.merged.spoilt and not self.names.built_in(name, at):
            self.names.unknown(name, at, f"nothing is called {name}", suggest(name, self._hosts_for(loose)))

    def _hosts_for(self, loose: _Loose) -> list[str]:
        return [symbol.name for symbol in self.names.visible(loose.rule.sees, *_HOSTS[type(loose.node)])]

    def _awaited(self, loose: _Loose) -> bool:
        bringers = self._bringers.get((loose.rule.sees[0], loose.name), ())
        return any(not other.hung_on and other.name != loose.name for other in bringers)

    def _gone(self, loose: _Loose) -> bool:
        """Whether it names a roll or choice of a rule that has been removed."""
        removed = (thing for thing in self.names.ruleset.merged.declarations if thing.removed)
        return any(loose.name in _lifted_names(thing) for thing in removed)

    def _warn_of_rivals(self, host: Value | Procedure) -> None:
        first: dict[int, Clause] = {}
        for clause in host.clauses:
            pack = clause.rule.sees[0]
            if clause.verb != "set" or not pack or pack in first:
                continue
            needs = self.names.ruleset.merged.layers[pack].needs
            for rival in (rival for other, rival in first.items() if other not in needs):
                message = f'{host.name} is also set by "{rival.rule.name}" at {rival.at}; where both apply, this wins'
                hint = "give the packs in the other order to let that one win"
                self.names.problems.append(warning("overlap", clause.at, message, hint))
            first[pack] = clause

    def _hang(self, loose: _Loose, target: Symbol) -> None:
        node = loose.node
        barrable = isinstance(node, s.Forbid) and target.noun == "value" and getattr(target, "type", None) == TRUTH
        if not (barrable or target.noun in _HOSTS[type(node)]) or not isinstance(target, Value | Procedure):
            self._misfit(loose, target)
            return
        self.names.settle(target)
        clause = Clause("", loose.rule, node.at, loose.order)
        scope = self._scope(loose, target, clause)
        context = (*loose.context, (node.when, True)) if isinstance(node, s.Trigger) and node.when else loose.context
        clause.context, scope = self._context(context, scope)
        looping = any(step.op is ops.EACH_OF for step in clause.context)
        if isinstance(node, s.Adjust):
            self._modifier(clause, node, target, scope)
        elif isinstance(node, s.Forbid):
            tests = [("" if item[1] else "not so that ") + say(item[0]) for item in context if isinstance(item, tuple)]
            default = f"{target.name} is forbidden" + (f" when {tests[-1]}" if tests else "")
            barred = Term(ops.FIRES, TRUTH, (NO,), loose.rule)
            guard = self.statements.guards.requirement(barred, node.message, default, node.at, scope)
            clause.verb, clause.body, clause.context = "forbid", provided(clause.context, guard), ()
        elif looping:
            hint = "put the for each under this line"
            self.names.report("misplaced", node.at, "only modifiers and forbids can stand under for each", hint)
        elif isinstance(node, s.Reroll):
            clause.verb, clause.text = "reroll", say_reroll(node)
            if node.manner and isinstance(target, Procedure):
                self._for_single_dice(clause, node.manner, target.body, scope)
        else:
            clause.verb, clause.text = node.timing, f"{node.timing} {target.name}"
            if loose.rule.noun == "victory" and "side" not in scope.variables:
                clause.body = self._judgement(node.body, scope, always=False)
            else:
                clause.body = self.statements.block(node.body, scope)
        if clause.verb:
            target.clauses.append(clause)

    def _for_single_dice(self, clause: Clause, node: s.Expression, throw: Term, scope: Scope) -> None:
        if getattr(node, "form", None) in ops.THROWING_MORE:
            clause.body = manner(self.expressions, node, throw.data, throw.args[3:], scope)
        else:  # only in an export
            self.names.report("misplaced", node.at, "a rule cannot add this to a roll", "use rerolling or exploding")

    def _scope(self, loose: _Loose, target: Value | Procedure, clause: Clause) -> Scope:
        variables = target.parameters
        lineage: tuple[object, ...] = (loose.node,)
        if isinstance(target, Procedure):
            early = isinstance(loose.node, s.Trigger) and loose.node.timing == "before"
            early |= isinstance(loose.node, s.Reroll) and loose.node.manner is not None
            variables = target.inherited + target.parameters + (() if early else target.results)
            lineage += target.lineage
        rule = loose.rule
        scope = Scope(rule.sees, rule.name, subject=target, rule=rule, clause=clause, lineage=lineage)
        scope = scope.having(*variables)
        return replace(scope, inherited=frozenset(scope.variables))

    def _context(self, context: _Context, scope: Scope) -> tuple[tuple[Term, ...], Scope]:
        terms = []
        for item in context:
            if isinstance(item, s.Let):
                scope = scope.aliasing({item.name: self.expressions.something(item.value, scope)})
            elif isinstance(item, s.ForEach):
                group = self.expressions.group(item.group, scope)
                member = Variable(item.name, group.type.member)
                terms.append(Term(ops.EACH_OF, args=(group,), binds=member))
                scope = scope.having(member)
            elif isinstance(item, tuple):
                test = self.expressions.want(item[0], scope, TRUTH)
                terms.append(test if item[1] else negation(test))
        return tuple(terms), scope

    def _modifier(self, clause: Clause, node: s.Adjust, target: Value | Procedure, scope: Scope) -> None:
        kind = target.type if isinstance(target, Value) else target.results[0].type
        numeric = kind in (*AMOUNTS, UNKNOWN)
        if kind.item or kind == SHAPE:
            plain = all(step.op is not ops.EACH_OF for step in clause.context)
            verbs = ("set", "add", "subtract") if kind.item else ("set",)
            fitting = isinstance(target, Value) and node.verb in verbs and plain
        else:
            fitting = numeric or node.verb in (("set", "add", "subtract") if kind == DICE else ("set",))
        read = Term(ops.VALUE, kind, data=target)
        if not fitting and target in self.names.causes and blame_a_table(self.names, read, NUMBER, node.target):
            return
        if not fitting:
            name = target.name
            hint = f"write: set {name} to ..." if isinstance(target, Value) else "modify what is rolled for"
            if isinstance(target, Procedure) and kind.item == NUMBER:
                hint = (
                    f"to alter each die, put this under after {name}: set {name} to ({name} giving it + 1). "
                    "For more dice, modify the value that gives their number"
                )
            self.names.report("wrong-type", node.at, f"{target.name} is {kind}, so this cannot be done to it", hint)
            return
        clause.verb, clause.text = node.verb, say_adjustment(node)
        if node.verb in ("multiply", "multiply_up"):
            clause.body = Term(ops.RATIO, NUMBER, self.expressions.factor(node.amount, scope))
        else:
            wanted = NUMBER if kind in (TIME, DICE) and node.verb in ("add", "subtract") else kind
            if kind.item and target in self.names.causes and isinstance(node.amount, s.Number) and node.verb != "set":
                blame_a_table(self.names, read, NUMBER, node.target)  # or 1 would be taken out of a list such as 12/24
            clause.body = self.expressions.want(node.amount, scope, wanted)

    def _misfit(self, loose: _Loose, target: Symbol) -> None:
        node, name = loose.node, target.name
        if isinstance(node, s.Adjust):
            deed = "modified"
            hint = {
                "track": "to change a track, say when, by putting this under a line such as: after attack:",
                "option": f"write: replace option {name}: ...",
            }.get(target.noun, "name a value, a stat or a roll")
        else:
            deed = {s.Forbid: "forbidden", s.Reroll: "rolled again", s.Trigger: "a moment in play"}[type(node)]
            hint = suggest("", self._hosts_for(loose))
        message = f"{name} is {article(target.noun)}, so it cannot be {deed} here"
        self.names.report("wrong-kind", loose.name_at, message, hint)

    def _judgement(self, body: Sequence[s.Statement], scope: Scope, always: bool) -> Term:
        """Statements in which `side` means each side in turn, so that no side wins by being listed first."""
        side = Variable("side", SIDE)
        statements = self.statements.block(body, scope.having(side))
        lifted = any(term.op in (ops.ROLL, ops.CHOOSE) for term in statements.walk())
        if always or lifted or side in statements.variables():
            return block(Term(ops.JUDGE, args=(statements,), binds=side, origin=scope.origin(body[0].at)))
        return statements


def _decides(node: s.Statement) -> bool:
    """Whether it only says who wins or loses."""
    if isinstance(node, s.If | s.ForEach):
        inner = node.then + node.otherwise if isinstance(node, s.If) else node.body
        return any(map(_decides, inner)) and all(_decides(item) or isinstance(item, s.Let) for item in inner)
    return isinstance(node, s.Order) and node.form in (ops.WIN, ops.LOSE, ops.DRAW)


def _lifted_names(node: s.Node) -> set[str]:
    own = {node.name} if isinstance(node, s.Roll | s.Offer) else set()
    inner = (item for part in ("body", "then", "otherwise", "offers") for item in getattr(node, part, ()))
    return own.union(*map(_lifted_names, inner))
