"""What a roll itself does: it throws dice or draws lots, is modified, and may be made again."""

from __future__ import annotations

from collections.abc import Sequence

from hulldown.compiler.ir.code import Code, Late, X, all_of, cell, greatest, least, pick, x
from hulldown.compiler.ir.routine import Use
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, Env, remembered
from hulldown.compiler.lower.expressions.values import modified
from hulldown.compiler.lower.state import mark_fired
from hulldown.compiler.lower.statements.blocks import keep
from hulldown.compiler.lower.statements.routines import routines_of
from hulldown.compiler.lower.terms import expression, holds, live, passes
from hulldown.compiler.odds.readings import FACE, Fold, Scopes, at_hand
from hulldown.compiler.odds.throws import ALL_GIVEN, FaceFunction, Readings, Throw
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.dice import MOST_DICE, MOST_FACES, MOST_THROWN, SPAN
from hulldown.language.model import Clause, Procedure, Term, Variable
from hulldown.language.syntax import nodes as syntax
from hulldown.language.types import DICE, NUMBER, group_of

_KEPT: dict[ops.Op, Fold] = {ops.KEEPING_BEST: Fold.FIRST, ops.KEEPING_WORST: Fold.LAST}


@registry.part(ops.THROW)
def write_roll(cx: Context, scope: BlockScope, roll: Procedure) -> None:
    routine, env = scope.routine, scope.env
    rerolls = [clause for clause in live(cx, roll.hung("reroll")) if clause.body.op not in ops.THROWING_MORE]
    used = [routine.keep(clause.rule.key, NUMBER, 0, Use.REROLLED) for clause in rerolls]
    result, again = roll.results[0], Late()
    if rerolls:
        routine.place(again)
    for _ in routine.scope():
        if roll.body.data.how == "pick":
            _draw_lots(cx, scope, roll)
        else:
            _Throw(cx, scope, roll).write()
    if result.type.item:
        cx.report(routine, "roll", roll.body.origin, roll)
    else:
        routine.assign(env[result], modified(cx, routine, env[result], roll, result.type, env))
        cx.report(routine, "roll", roll.body.origin, roll, (result.type, env[result]))
    for clause, spent in zip(rerolls, used, strict=True):
        for _ in routine.when(all_of([~spent, passes(cx, clause.context, env)])):
            routine.assign(spent, 1)
            mark_fired(routine, clause.rule)
            cx.report(routine, "reroll", clause.origin, (roll, clause))
            routine.jump(again)


def _draw_lots(cx: Context, scope: BlockScope, roll: Procedure) -> None:
    routine, result = scope.routine, scope.env[roll.results[0]]
    lots = keep(cx, scope, roll.body.args[0], Use.DRAWN_FROM)
    routine.assign(result, 0)
    for _ in routine.provided(cell(lots), pausing=True):
        routine.assign(result, cell(lots + _die(cx, scope, roll, cell(lots))))


@registry.part(*ops.MANNERS)
class _Throw:
    """All the dice are thrown, and then those that are rerolled or added, as at a table."""

    def __init__(self, cx: Context, scope: BlockScope, roll: Procedure) -> None:
        self.cx, self.scope, self.roll, self.routine, self.term = cx, scope, roll, scope.routine, roll.body
        self.node: syntax.Roll = self.term.data
        self.results = [scope.env[result] for result in roll.results]
        self.given = self.term.args[0].type == DICE
        own = self.term.args[3:]
        self.need = next((manner for manner in own if manner.op in ops.COUNTING), None)
        self.keeping = next((manner for manner in own if manner.op in ops.KEEPING), None)
        self.further: list[tuple[Term, Clause | None]] = [(it, None) for it in own if it.op in ops.THROWING_MORE]
        self.further += [(it.body, it) for it in live(cx, roll.hung("reroll")) if it.body.op in ops.THROWING_MORE]
        self.explodes = any(manner.op is ops.EXPLODING for manner, _ in self.further)
        self.pool = self.results[0] if roll.results[0].type.item else None
        self.throw: Throw | None = None

    def write(self) -> None:
        cx, routine, term = self.cx, self.routine, self.term
        sizes = keep(cx, self.scope, term.args[0], Use.DICE_SIZES) if self.node.how == "mixed" else None
        if self.given:
            count = self._kind_of_dice() % (MOST_DICE + 1)
        else:
            count = self._figure(term.args[0]) if sizes is None else cell(sizes)
        most = MOST_THROWN if self.pool is None or self.keeping else cx.layout.most_dice
        if count.high > most:
            cx.fault(routine, count > most, memory.BAD_DICE, term.origin)
        if self.keeping and self.pool is None:
            self.pool = routine.list_of("the dice kept", group_of(NUMBER), cx.layout.most_dice)
        routine.assign(self.results[1] if self.pool is None else cell(self.pool), 0)
        owed = routine.keep("the dice to come", NUMBER, 0) if self.further else None
        left = None if count.known == 1 else routine.keep("", NUMBER, count, Use.DICE_LEFT)
        if cx.traced and sizes is None and not (left is None and owed is None and self.pool is None):
            self.throw = self._for_odds(left, owed)
        if left is None:
            self._first_throw(self._faces(sizes, count), owed)
        else:
            for _ in routine.loop(left > 0, pausing=True):
                self._first_throw(self._faces(sizes, left), owed)
                routine.assign(left, left - 1)
        if owed is not None:
            self._further_throws(owed)
        if self.throw:
            routine.place(self.throw.end)
        if not self.roll.results[0].type.item:
            self._add_up(max(MOST_DICE, min(count.high, most)))

    def _figure(self, term: Term) -> X:
        """Worked out afresh after each pause, in which nothing that it rests on can change."""
        return expression(self.cx, term, self.scope.env)

    def _kind_of_dice(self) -> X:
        return (self._figure(self.term.args[0]) + SPAN // 2) // SPAN

    def _faces(self, sizes: X | None, left: X) -> X:
        if sizes is not None:
            return least(greatest(cell(sizes + cell(sizes) - left + 1), 1), MOST_FACES)
        return (self._kind_of_dice() // (MOST_DICE + 1)).within(1, MOST_FACES) if self.given else x(self.node.faces)

    def _first_throw(self, faces: X, owed: X | None) -> None:
        die = _die(self.cx, self.scope, self.roll, faces, self.throw)
        if owed is None:
            self._take(die)
            return
        for again in self.routine.either(self._calls_for(self.routine, self.scope.env, ops.REROLLING, die)):
            if again:
                self.routine.assign(owed, owed + 1)
            else:
                self._take_and_explode(die, owed)

    def _further_throws(self, owed: X) -> None:
        cx, routine = self.cx, self.routine
        for _ in routine.when(owed > 0):
            cx.report(routine, "roll", self.term.origin, self.roll)
        for _ in routine.loop(owed > 0, pausing=True):
            die = _die(
                cx, self.scope, self.roll, self._faces(None, owed), self.throw and self.throw._replace(first=False)
            )
            routine.assign(owed, owed - 1)
            self._take_and_explode(die, owed)
            if self.explodes:
                cx.burn(routine, memory.LOOP_FUEL, self.term.origin)

    def _calls_for(self, routine: Code, env: Env, op: ops.Op, die: X) -> X:
        """Whether the roll itself, or a rule, has this die rerolled or has it explode."""
        cx, found = self.cx, routine.variable(0)
        for manner, clause in self.further:
            if manner.op is op:
                applies = passes(cx, clause.context if clause else (), env)
                for _ in routine.when(all_of([~found, applies, holds(cx, manner.args[0], env, die)])):
                    routine.assign(found, 1)
                    if clause:
                        mark_fired(routine, clause.rule)
                        cx.report(routine, "modifier", clause.origin, (self.roll, clause))
        return found

    def _take_and_explode(self, die: X, owed: X) -> None:
        self._take(die)
        if self.explodes:
            self.routine.assign(owed, owed + self._calls_for(self.routine, self.scope.env, ops.EXPLODING, die))

    def _take(self, die: X) -> None:
        cx, routine = self.cx, self.routine
        if self.pool is None:
            routine.assign(self.results[1], self.results[1] + self._worth(self.scope.env, die))
            return
        if self.explodes or self.keeping:
            cx.fault(routine, cell(self.pool) >= cx.layout.most_dice, memory.BAD_DICE, self.term.origin)
        routine.do(cx.kernel("sums", "add_die", self.pool, die))
        if self.keeping:
            lowest = int(self.keeping.op is ops.KEEPING_WORST)
            routine.do(cx.kernel("sums", "keep_dice", self.pool, self._figure(self.keeping.args[0]), lowest))

    def _worth(self, env: Env, die: X) -> X:
        if not self.need:
            return die
        target = expression(self.cx, self.need.args[0], env)
        return pick(die >= target if self.need.op is ops.NEEDING else die <= target, 1, 0)

    def _add_up(self, most: int) -> None:
        routine, (result, natural) = self.routine, self.results
        if self.pool is not None:
            routine.assign(natural, 0)
            for die in routine.listed(self.pool):
                routine.assign(natural, natural + self._worth(self.scope.env, die))
        natural = natural.within(0, memory.LARGEST if self.explodes else most * self.node.faces)
        if self.given:
            natural += (self._figure(self.term.args[0]) + SPAN // 2) % SPAN - SPAN // 2
        routine.assign(result, self.cx.checked(natural + self._figure(self.term.args[1]), self.term.origin))

    def _for_odds(self, left: X | None, owed: X | None) -> Throw | None:
        cx, roll = self.cx, self.roll
        terms = [manner.args[0] for manner in (self.need, self.keeping) if manner]
        terms += [term for it, clause in self.further for term in (it.args[0], *(clause.context if clause else ()))]
        manners, env, variables = _of_a_face(cx, "manners", terms)
        if not set(variables) <= set(at_hand(roll)):
            return None
        calls = [self._calls_for(manners, env, op, env[FACE]) for op in (ops.REROLLING, ops.EXPLODING)]
        kept = expression(cx, self.keeping.args[0], env) if self.keeping else x(0)
        offsets = {slot.value.node: slot.offset for slot in self.routine.slots}
        return Throw(
            caller=routines_of(cx).by_key[roll, ""].title,
            manners=_giving(cx, manners, variables, [*calls, self._worth(env, env[FACE]), kept]),
            keeping=_KEPT[self.keeping.op] if self.keeping else None,
            own=_readings(cx, roll, roll) if roll.results[0].type.item else None,
            earlier=tuple(_readings(cx, roll, pool) for pool in _scopes(cx).outlasting(roll)),
            end=Late(),
            result=offsets[(self.results[1] if self.pool is None else self.pool).node],
            listed=self.pool is not None,
            left=None if left is None else offsets[left.node],
            owed=None if owed is None else offsets[owed.node],
        )


@remembered
def _scopes(cx: Context) -> Scopes:
    return Scopes(cx.effects)


def _readings(cx: Context, roll: Procedure, pool: Procedure) -> Readings:
    readings = _scopes(cx).readings(roll, pool)
    code, env, variables = _of_a_face(cx, "figures", [term for it in readings for term in (it.test, *it.figures)])
    cells: list[X] = []
    for reading in readings:
        test = code.variable(expression(cx, reading.test, env))
        cells += [test, *(pick(test, expression(cx, figure, env), 0) for figure in reading.figures)]
    folds = tuple((reading.fold, len(reading.figures)) for reading in readings)
    return Readings(pool.results[0].name, pool.body.data.faces, _giving(cx, code, variables, cells), folds)


def _of_a_face(cx: Context, stem: str, terms: Sequence[Term]) -> tuple[Code, Env, list[Variable]]:
    """A function of a face, and of the other variables of some terms."""
    code = Code(cx.name(stem))
    variables = [it for it in dict.fromkeys(it for term in terms for it in term.variables()) if it is not FACE]
    return code, {it: cx.typed(code.parameter(), it.type) for it in (FACE, *variables)}, variables


def _giving(cx: Context, code: Code, variables: list[Variable], values: list[X]) -> FaceFunction:
    address = cx.scratch(len(values))
    for index, value in enumerate(values):
        code.assign(cell(address + index), value)
    code.give(address)
    return FaceFunction(cx.add(code).name, tuple(variable.name for variable in variables), len(values))


def _die(cx: Context, scope: BlockScope, roll: Procedure, faces: X, throw: Throw | None = None) -> X:
    """From the game's generator, or else by pausing for a player to say."""
    routine, origin = scope.routine, roll.body.origin
    for _ in routine.when(~cell(memory.MANUAL)):
        routine.assign(cell(memory.ANSWER), cx.kernel("dice", "roll", faces))
    for pause in routine.pause_if(cell(memory.MANUAL), "die", origin, roll):
        pause.throw = throw
        routine.assign(cell(memory.DIE), faces)
        roller = greatest(expression(cx, roll.body.args[2], scope.env), 1)
        routine.assign(cell(memory.WHO), pick(roller > cx.layout.sides, 1, roller) if cx.ruleset.unplayed else roller)
        routine.assign(cell(memory.FRAME), routine.frame)
    if throw:
        for _ in routine.when(cell(memory.ANSWER).equals(ALL_GIVEN)):
            routine.jump(throw.end)
    cx.report(routine, "die", origin, roll, (NUMBER, cell(memory.ANSWER)), (NUMBER, faces))
    return cell(memory.ANSWER)
