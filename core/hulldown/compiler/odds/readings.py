"""Works out all that the rules can learn from a pool of dice, by abstract interpretation of its scope.

The answer is a few *readings*, each of which folds the dice into something small. Two throws that agree in every
reading lead to the same play. Whatever is not understood is read die by die, which is never wrong.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from itertools import islice
from typing import NamedTuple

from hulldown.compiler.odds.additions import increment
from hulldown.language import ops
from hulldown.language.effects import Effects, Resource
from hulldown.language.model import YES, Clause, Procedure, Term, Value, Variable, constant, negation, walk
from hulldown.language.ops import Aspect
from hulldown.language.types import AMOUNTS, NOTHING, NUMBER, SHAPE, TRUTH

FACE = Variable("face", NUMBER)

_ZERO, _ONE = constant(0, NUMBER), constant(1, NUMBER)
_LONGEST = 300  # terms in what is known, with its names written out
_PARTS = (ops.RATIO, ops.EACH_OF, ops.STEP_TO, ops.THROW, *ops.MANNERS)  # these have no value
_DEEPEST = 4  # steps and values that a pool is followed into


class Fold(Enum):
    SUM = auto()  # of the figure
    GREATEST = auto()  # of the figure
    FIRST = auto()  # as many of the highest dice as the figure says
    LAST = auto()
    EACH = auto()  # how many dice there are of each run of faces whose figures are alike


class Reading(NamedTuple):
    """Of the dice that pass `test`. Its terms are in FACE, and can be worked out as the dice are thrown."""

    fold: Fold
    test: Term
    figures: tuple[Term, ...]


@dataclass(eq=False)
class _Die:
    """One die that a loop has come to, with all that is asked of it."""

    asked: list[Term] = field(default_factory=list)


class _Known(NamedTuple):
    """A term that has its value already at the throw, given the face of `die` if there is one."""

    term: Term
    die: _Die | None = None


class _Dice(NamedTuple):
    """Those of the pool that pass `test`, in order, each giving `worth`."""

    test: Term
    worth: Term


class _Sum(NamedTuple):
    """The total of `worth` over the pool, plus something that has been accounted for."""

    worth: Term


_Abstract = _Known | _Dice | _Sum | None
_Env = dict[Variable, _Abstract]


class Scopes:
    """Where each roll's name can be read, and the variables that may change once they are bound."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.after: dict[Procedure, list[Term]] = {}
        self._before: dict[Procedure, list[Procedure]] = {}
        self.changing: set[Variable] = set()
        for term in effects.all_terms():
            if term.op is ops.SET_VAR:
                self.changing.add(term.data)
            elif term.op is ops.AS_USUAL:
                self.changing.update(term.data[0].results)
            elif term.op is ops.BLOCK:
                rolls = [(index, part.data) for index, part in enumerate(term.args) if part.op is ops.ROLL]
                for index, roll in rolls:
                    self.after.setdefault(roll, []).extend(term.args[index + 1 :])
                    self._before[roll] = [other for earlier, other in rolls if earlier < index]

    def outlasting(self, roll: Procedure) -> list[Procedure]:
        """The plain pools of its own block that are read again after it."""
        pools = [other for other in self._before[roll] if other.body.data.how == "pool"]
        read = {term.data for term in walk(self.after[roll]) if term.op is ops.VAR} if pools else set()
        steady = read.intersection(at_hand(roll)) - self.changing
        return [other for other in pools if other.results[0].type.item and other.results[0] in steady]

    def readings(self, roll: Procedure, pool: Procedure) -> list[Reading]:
        """What is read of a pool, which may be the roll's own, once the roll's dice have fallen."""
        env: _Env = {variable: _Known(variable.term) for variable in at_hand(roll) if variable not in self.changing}
        env[pool.results[0]] = _Dice(YES, FACE.term)
        reader = _Reader(self.effects)
        for clause in roll.clauses:
            reader.run(clause.body)
        if pool is roll:
            afters, insteads = roll.hung("after"), roll.hung("instead of")
            for clause in (*(it for it in roll.clauses if it not in (*afters, *insteads)), *afters, *insteads):
                if not (clause in afters and reader.alter(clause, pool.results[0], env)):
                    reader.read_all((*clause.context, clause.body), env)
        reader.read_all(tuple(self.after[roll]), env)
        return reader.readings


def at_hand(roll: Procedure) -> list[Variable]:
    """The variables that can be found by name in the frame that makes a roll."""
    names = [variable.name for variable in roll.inherited]
    return [variable for variable in roll.inherited if names.count(variable.name) == 1 and variable.type != SHAPE]


def _both(test: Term, other: Term) -> Term:
    return other if test is YES else Term(ops.AND, TRUTH, (test, other))


def _provided(test: Term, worth: Term) -> Term:
    return worth if test is YES else Term(ops.IF, NUMBER, (test, worth, _ZERO))


def _is_of_pool(found: _Abstract) -> bool:
    return bool(found.die) if isinstance(found, _Known) else found is not None


class _Reader:
    """Goes through statements in order. `changed` is what may have been written since the throw."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.readings: list[Reading] = []
        self.changed: set[Resource] = set()
        self.depth = 0
        self.reordered = False  # whether the pool has been sorted again, by what a rule made of its dice

    def run(self, statement: Term) -> None:
        self.changed |= self.effects.does(statement)
        if Aspect.ACTING in self.changed:  # victories are judged at a decision
            self.changed.add(Aspect.BEATEN)

    def use(self, found: _Abstract) -> None:
        """It is put to some use that is not understood, so all of it matters."""
        match found:
            case _Known(term, _Die(asked)):
                # Only a plain figure can be worked out on its own. Of anything else, the face itself is kept.
                asked.append(term if term.type in (TRUTH, *AMOUNTS) and term.op not in _PARTS else FACE.term)
            case _Dice(test, worth):
                self._reading(Fold.EACH, test, worth)
            case _Sum(worth):
                self._reading(Fold.SUM, YES, worth)

    # Statements

    def alter(self, clause: Clause, pool: Variable, env: _Env) -> bool:
        """Whether all that a clause does is to change or drop dice one by one, as by adding 1. If so, follow it."""
        tests, body, old = list(clause.context), clause.body, env[pool]
        while len(body.args) == 1 if body.op is ops.BLOCK else body.op is ops.BRANCH and not body.args[2].args:
            tests += body.args[:1] if body.op is ops.BRANCH else ()
            body = body.args[body.op is ops.BRANCH]
        known = [fixed for test in tests if test.op not in _PARTS and (fixed := self._fixed(test, env))]
        if body.op is not ops.SET_VAR or body.data is not pool or len(known) < len(tests):
            return False
        if not (isinstance(new := self.value(body.args[0], env), _Dice) and isinstance(old, _Dice)):
            return False
        applies = reduce(_both, known, YES)
        env[pool] = _Dice(*(Term(ops.IF, it.type, (applies, it, was)) for it, was in zip(new, old, strict=True)))
        self.reordered = True
        return True

    def read(self, term: Term, env: _Env) -> None:
        if term.type != NOTHING:
            self.use(self.value(term, env))
        elif term.op is ops.LET and term.binds:
            env[term.binds] = self.value(term.args[0], env)
        elif term.op is ops.EACH:
            self._loop(term, env)
        elif term.op in (ops.ROLL, ops.CHOOSE):
            self.run(term)
            self.read_all(term.args, env)
            for inner in self.effects.callees(term):
                self.read_all((*inner.terms(), *inner.memberships), env)
        elif term.op is ops.CALL and term.data.noun == "step" and (passed := self._passed(term, env)) is not None:
            self.run(term)
            self._follow(term.data, passed)
        else:
            inner_env = dict(env)
            for index, part in enumerate(term.args):
                if term.op in (ops.LOOP, ops.SECRETLY) or (term.op is ops.REPEAT and index):
                    self.run(term)
                self.read(part, inner_env)
            self.run(term)

    def read_all(self, terms: tuple[Term, ...], env: _Env) -> None:
        for term in terms:
            self.read(term, env)

    def _loop(self, loop: Term, env: _Env) -> None:
        dice, body = self.value(loop.args[0], env), loop.args[1]
        self.run(loop)
        if not isinstance(dice, _Dice):
            self.use(dice)
            self.read(body, env)
            return
        # A body that is all under one condition passes over the other dice.
        while [part.op for part in body.args] == [ops.BRANCH] and not body.args[0].args[2].args:
            if not (test := self._of_each(loop, dice, body.args[0].args[0], env)):
                break
            dice, body = _Dice(_both(dice.test, test), dice.worth), body.args[0].args[1]
        sums: dict[object, Term] = {}
        if self._adds_up(loop, dice, body, env, sums):
            self.readings += (Reading(Fold.SUM, YES, (worth,)) for worth in sums.values())
        else:
            self._one_by_one(loop, dice, (body,), env)

    def _adds_up(self, loop: Term, dice: _Dice, body: Term, env: _Env, sums: dict[object, Term]) -> bool:
        """Whether the body only adds to tracks. If so, `sums` gets what a die adds to each."""
        for statement in body.args:
            if statement.op is ops.BRANCH and (test := self._of_each(loop, dice, statement.args[0], env)):
                for holds, part in zip((test, negation(test)), statement.args[1:], strict=True):
                    if not self._adds_up(loop, _Dice(_both(dice.test, holds), dice.worth), part, env, sums):
                        return False
                continue
            amount = (added := increment(statement)) and self._of_each(loop, dice, added, env)
            owners = [owner for part in statement.args[1:] if (owner := self._fixed(part, env))]
            if not amount or len(owners) < len(statement.args[1:]):
                return False
            key = (statement.data, *(owner.data if owner.op is ops.VAR else owner for owner in owners))
            sums[key] = Term(ops.PLUS, NUMBER, (sums.get(key, _ZERO), _provided(dice.test, amount)))
        return True

    def _one_by_one(self, loop: Term, dice: _Dice, parts: tuple[Term, ...], env: _Env) -> None:
        assert loop.binds
        die = _Die()
        self.read_all(parts, {**env, loop.binds: _Known(dice.worth, die)})
        self._reading(Fold.EACH, dice.test, *die.asked)

    def _passed(self, call: Term, env: _Env) -> _Env | None:
        """The parameters of a step or a value, if it is worth following."""
        if self.depth == _DEEPEST or not any(_is_of_pool(env.get(variable)) for variable in call.variables()):
            return None
        return {name: self.value(part, env) for name, part in zip(call.data.parameters, call.args, strict=True)}

    def _follow(self, callee: Procedure | Value, passed: _Env) -> _Abstract:
        self.depth += 1
        found = None
        if isinstance(callee, Procedure):
            self.changed.add(Aspect.ACTING)
        if isinstance(callee, Value) and not callee.clauses:
            found = self.value(callee.base, passed)
        else:
            self.read_all(tuple(callee.terms()), passed)
        self.depth -= 1
        return found

    # Expressions

    def value(self, term: Term, env: _Env) -> _Abstract:
        if term.op is ops.VAR:
            return env.get(term.data)
        if known := self._known(term, env):
            return known
        if not any(_is_of_pool(env.get(variable)) for variable in term.variables()):
            return None
        if term.op is ops.VALUE and term.data.noun in ("value", "condition") and (passed := self._passed(term, env)):
            return self._follow(term.data, passed)
        first = self.value(term.args[0], env)
        if isinstance(first, _Dice):
            return self._of_dice(term, first, env)
        parts = [first, *(self.value(part, env) for part in term.args[1:])]
        match term.op, parts:
            case ops.PLUS | ops.MINUS, [_Sum(one), _Sum(other)]:
                return _Sum(Term(term.op, NUMBER, (one, other)))
            case ops.PLUS, [_Sum() as total, rest] | [rest, _Sum() as total]:
                self.use(rest)
                return total
            case ops.TIMES, [_Sum(worth), _Known(factor, None)] | [_Known(factor, None), _Sum(worth)]:
                return _Sum(Term(ops.TIMES, NUMBER, (worth, factor)))
            case ops.IN, [_Known(wanted, None), _Dice(test, worth)]:
                return self._reading(Fold.GREATEST, _both(test, Term(ops.EQUAL, TRUTH, (worth, wanted))), _ONE)
        for part in parts:
            self.use(part)
        return None

    def _of_dice(self, term: Term, dice: _Dice, env: _Env) -> _Abstract:
        """A term whose first operand is some of the pool."""
        test, worth = dice
        match term.op:
            case ops.COUNT | ops.TOTAL:
                return _Sum(_provided(test, _ONE if term.op is ops.COUNT else worth))
            case ops.ANY | ops.HIGHEST:
                return self._reading(Fold.GREATEST, test, _ONE if term.op is ops.ANY else worth)
            case ops.LOWEST:
                return self._reading(Fold.GREATEST, test, Term(ops.NEGATIVE, NUMBER, (worth,)))
            case ops.FIRST | ops.LAST:
                return self._reading(Fold.FIRST if term.op is ops.FIRST else Fold.LAST, test, _ONE)
            case ops.FIRST_FEW | ops.ITEM | ops.LAST_FEW if count := self._fixed(term.args[1], env):
                return self._reading(Fold.LAST if term.op is ops.LAST_FEW else Fold.FIRST, test, count)
            case ops.WHERE if passes := self._of_each(term, dice, term.args[1], env):
                return _Dice(_both(test, passes), worth)
            case ops.EVERY if passes := self._of_each(term, dice, term.args[1], env):
                return self._reading(Fold.GREATEST, _both(test, negation(passes)), _ONE)
            case ops.GIVING if term.args[1].type in AMOUNTS and (gives := self._of_each(term, dice, term.args[1], env)):
                return _Dice(test, gives)
        self.use(dice)
        self.read_all(term.args[1:], env)
        return None

    def _reading(self, fold: Fold, test: Term, *figures: Term) -> _Abstract:
        """Once this is settled so is the term, which then needs no more following."""
        if self.reordered and fold not in (Fold.SUM, Fold.GREATEST):
            fold, figures = Fold.EACH, (FACE.term,)
        self.readings.append(Reading(fold, test, figures))
        return None

    # What is known at the throw

    def _fixed(self, term: Term, env: _Env) -> Term | None:
        known = self._known(term, env)
        return known.term if known and not known.die else None

    def _of_each(self, binder: Term, dice: _Dice, term: Term, env: _Env) -> Term | None:
        assert binder.binds
        die = _Die()
        known = self._known(term, {**env, binder.binds: _Known(dice.worth, die)})
        return known.term if known and known.die in (None, die) else None

    def _known(self, term: Term, env: _Env) -> _Known | None:
        free = term.variables()
        known = {variable: found for variable in free if isinstance(found := env.get(variable), _Known)}
        dice = {found.die for found in known.values() if found.die}
        if len(known) < len(free) or len(dice) > 1 or self.effects.reads(term) & self.changed:
            return None

        def written_out(part: Term) -> Term:
            if part.op is ops.VAR:
                return known[part.data].term if part.data in known else part
            return replace(part, args=tuple(map(written_out, part.args))) if part.args else part

        whole = written_out(term)
        return None if any(islice(whole.walk(), _LONGEST, None)) else _Known(whole, next(iter(dice), None))
