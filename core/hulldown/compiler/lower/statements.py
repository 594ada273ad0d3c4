"""Compiles the statements that steer play: branches, loops, dice and decisions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from hulldown.compiler.ir.code import Late, X, all_of, any_of, call, cell, greatest, least, x
from hulldown.compiler.ir.routine import Routine, Use
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.groups import bound
from hulldown.compiler.lower.menus import Menu, Menus
from hulldown.compiler.lower.waiting import waited_for
from hulldown.kernel import memory
from hulldown.language.check.statements import AT_ONCE, MOST_FACES
from hulldown.language.editions import FIRST
from hulldown.language.effects import Resource
from hulldown.language.model import Clause, Procedure, Term, Value, Variable
from hulldown.language.phrases import SIDES, UNITS
from hulldown.language.syntax import nodes as syntax
from hulldown.language.types import NUMBER, SIDE, TRUTH, UNIT

MOST_DICE = 100
_CHOOSER = "the chooser"
_MAYBE_NOTHING = ("block", "let", "branch", "each", "repeat", "loop", "together", "jointly", "set_track", "choose")
_AIMED = dict.fromkeys(("set_side", "set_first_side", "act", "choose", "win", "lose"), slice(1))
_AIMED |= dict.fromkeys(("create", "muster", "set_track", "move_card"), slice(1, 2)) | {"put": slice(2)}
_CALLS = ("call", "roll", "choose", "act", "as_usual", "secretly", "together")


class Statements(Menus):
    """A statement's method may add to `env`, which lasts until the end of its block."""

    judging = False
    actor: X | None = None  # of the action whose own statements are being compiled
    own_side: Variable | None = None  # of the step whose own statements are being compiled, if it is a side's

    def perform(self, routine: Routine, procedure: Procedure, env: Env, below: Clause | None = None) -> None:
        """Call a procedure with all its rules, or with just the `instead of` rules that come before `below`."""
        raise NotImplementedError

    def secret_part(self, routine: Routine, term: Term, env: Env) -> None:
        raise NotImplementedError

    def pausing(self, term: Term) -> bool:
        return "pause" in self.effects.does(term)

    def do_block(self, routine: Routine, term: Term, env: Env) -> None:
        env = dict(env)
        for _ in routine.scope():
            for statement in term.args:
                if statement.op not in _MAYBE_NOTHING:
                    self.count_as_fired(routine)
                if self.traced and self.layout.sides < len(self.ruleset.sides):
                    self._tell_of_absence(routine, statement, env)
                getattr(self, f"do_{statement.op}")(routine, statement, env)
                if self.actor is not None and "removal" in self.effects.does(statement):
                    routine.leave_if(self.has_status(self.actor, memory.REMOVED))
                elif self.interruptible(statement):
                    routine.leave_if(cell(self.layout.actor) < 0)

    def _tell_of_absence(self, routine: Routine, term: Term, env: Env) -> None:
        """Note a deed that is aimed at a side that is not playing. Only for units need the side not be named."""
        for part in term.args[_AIMED.get(term.op, slice(0))]:
            if part.type == SIDE and part.op == "const" and part.data > self.layout.sides:
                self.report(routine, "absent", term.origin, self.ruleset.sides[part.data - 1].name)
            elif part.type == SIDE and term.op in ("set_side", "create", "muster"):
                for _ in routine.when(~self.expression(part, env).something):
                    self.report(routine, "absent", term.origin)

    def interruptible(self, term: Term) -> bool:
        """Whether some rule may remove the acting unit while it runs."""
        if not self.layout.actor or self.reacting:
            return False
        clauses = (c for procedure in self.effects.runs(term) for c in procedure.hung("before", "after", "instead of"))
        return any(self.removes(clause) for clause in clauses)

    def removes(self, clause: Clause) -> bool:
        if clause not in self._removers:
            self._removers[clause] = "removal" in self.effects.does(clause.body)
        return self._removers[clause]

    @cached_property
    def _removers(self) -> dict[Clause, bool]:
        return {}

    def unwind(self, routine: Routine, effects: set[Resource]) -> None:
        if any(isinstance(effect, Procedure) for effect in effects):
            routine.leave_if(cell(memory.CANCEL))

    def bind(self, routine: Routine, variable: Variable, term: Term, env: Env, use: Use = Use.VARIABLE) -> X:
        if variable.type.item:
            address = routine.list_of(variable.name, variable.type, self.room(term), use)
            routine.do(self.listing(term, env, address))
            return address
        value = self.expression(term, env)
        return routine.keep(variable.name, variable.type, value, use).within(value.low, value.high)

    def do_let(self, routine: Routine, term: Term, env: dict[Variable, X]) -> None:
        assert term.binds
        env[term.binds] = self.bind(routine, term.binds, term.args[0], env)

    def do_set_var(self, routine: Routine, term: Term, env: Env) -> None:
        if term.data.type.item:
            dice = routine.let(self.listing(term.args[0], env))
            routine.assign(cell(env[term.data]), 0)
            for die in routine.cells(dice + 1, dice + 1 + least(cell(dice), MOST_DICE)):
                routine.do(self.kernel("sums", "add_die", env[term.data], die))
            return
        routine.assign(env[term.data], self.expression(term.args[0], env))
        self.report(routine, "result", term.origin, term.data, (term.data.type, env[term.data]))

    def do_create(self, routine: Routine, term: Term, env: dict[Variable, X]) -> None:
        unit = self.raise_unit(routine, term.origin, *self.operands(routine, term, env))
        if term.binds:
            env[term.binds] = routine.adopt(term.binds.name, UNIT, unit)

    def do_branch(self, routine: Routine, term: Term, env: Env) -> None:
        test, then, otherwise = term.args
        if not otherwise.args:
            for _ in routine.provided(self.expression(test, env), self.pausing(term)):
                self.do_block(routine, then, env)
            return
        for holds in routine.branch(self.expression(test, env), self.pausing(term)):
            self.do_block(routine, then if holds else otherwise, env)

    # Loops

    def do_each(self, routine: Routine, term: Term, env: Env) -> None:
        """No member wins by being listed first, unless the group is put in order or play pauses between them."""
        effects = self.effects.does(term)
        together = "ending" in effects and "pause" not in effects and self.ruleset.edition > FIRST
        for _ in self._weighing(routine) if together and not self._in_order(term) else [None]:
            self._each(routine, term, env)

    def _in_order(self, loop: Term) -> bool:
        group = loop.args[0]
        roots = [group, *(value.base for value in self.effects.reads(group) if isinstance(value, Value))]
        return loop.data != AT_ONCE and any(part.op == "sorted" for root in roots for part in root.walk())

    def _each(self, routine: Routine, term: Term, env: Env) -> None:
        """It goes through the group as that stood at the start."""
        group, body = term.args
        assert term.binds
        if term.data == AT_ONCE and self.actor is not None:
            actor, self.actor = self.actor, None
            self._each(routine, term, env)
            self.actor = actor
            return
        calls = any(inner.op in _CALLS for inner in body.walk())
        if not calls and not self.effects.does(body) & self.effects.reads(group):
            for member in self.members(routine, group, env):
                self.do_block(routine, body, bound(term, env, member))
            return
        for _ in routine.scope():
            members = self.bind(routine, Variable("", group.type), group, env, Use.LOOP_GROUP)
            done = routine.keep("", NUMBER, 0, Use.LOOP_DONE)
            for _ in routine.loop(done < cell(members), self.pausing(body)):
                routine.assign(done, done + 1)
                member = routine.keep(term.binds.name, term.binds.type, cell(members + done))
                self.do_block(routine, body, bound(term, env, self.typed(member, term.binds.type, present=True)))

    def do_repeat(self, routine: Routine, term: Term, env: Env) -> None:
        for _ in routine.scope():
            left = routine.keep("", NUMBER, self.expression(term.args[0], env), Use.REPEATS_LEFT)
            for _ in routine.loop(left > 0, self.pausing(term)):
                routine.assign(left, left - 1)
                self._round(routine, term, env)

    def do_loop(self, routine: Routine, term: Term, env: Env) -> None:
        test = self.expression(term.args[0], env)
        if self._sides_can_leave and (sides := waited_for(term, self.effects, self.own_side)):
            test = all_of([any_of(~self.expression(Term("beaten", TRUTH, (side,)), env) for side in sides), test])
        for _ in routine.loop(test, self.pausing(term)):
            self._round(routine, term, env)

    def _round(self, routine: Routine, loop: Term, env: Env) -> None:
        self.burn(routine, memory.LOOP_FUEL, loop.origin)
        self.do_block(routine, loop.args[1], env)

    def do_secretly(self, routine: Routine, term: Term, env: Env) -> None:
        """`resume` makes the copies. Each of them, and then the game itself, goes on from the same pause."""
        self.settle(routine)
        for side in self.members(routine, term.args[0], env, distinct=False):
            routine.assign(cell(memory.FORK), cell(memory.FORK) | x(1) << side)
        for _ in routine.provided(cell(memory.FORK), pausing=True):
            for _ in routine.pause_if(x(1), "secretly", term.origin):
                routine.assign(cell(memory.FRAME), routine.frame)
            for _ in routine.provided(cell(memory.PRIVATE), pausing=True):
                self.secret_part(routine, term, env)
                routine.assign(cell(memory.SEALED), 1)
                routine.assign(cell(memory.FRAME), 0)
                routine.give(1)
            for track in self.layout.totals:
                self.keep_within_bounds(routine, track)
            self.report(routine, "reveal", term.origin)

    # Calls

    def do_call(self, routine: Routine, term: Term, env: Env) -> None:
        callee: Procedure = term.data
        if callee.removed:
            return
        inner = dict(zip(callee.parameters, self.operands(routine, term, env), strict=True))
        if callee.noun == "action":
            side = cell(inner[callee.actor] + self.layout.side) if callee.actor else cell(memory.ACTING)
            inner[callee.inherited[0]] = self.typed(routine.let(side), SIDE)
        for _ in routine.provided(self.passes([*callee.memberships, *callee.conditions()], inner), self.pausing(term)):
            self.perform(routine, callee, inner)
            self.unwind(routine, self.effects.of(callee))

    def do_roll(self, routine: Routine, term: Term, env: dict[Variable, X]) -> None:
        for result in term.data.results:
            if result.type.item:
                env[result] = routine.list_of(result.name, result.type, self.layout.population(NUMBER))
                routine.assign(cell(env[result]), 0)
            else:
                env[result] = self.typed(routine.keep(result.name, result.type, 0), result.type)
        self.perform(routine, term.data, env)
        self.unwind(routine, self.effects.of(term.data))

    def do_as_usual(self, routine: Routine, term: Term, env: Env) -> None:
        procedure, clause = term.data
        routine.assign(cell(self.layout.firing[clause]), 0)
        self.perform(routine, procedure, env, below=clause)
        routine.assign(cell(self.layout.firing[clause]), 1)
        self.unwind(routine, self.effects.of(procedure))

    def do_stop(self, routine: Routine, term: Term, env: Env) -> None:
        routine.leave()

    def do_cancel(self, routine: Routine, term: Term, env: Env) -> None:
        for _ in routine.when(cell(self.layout.running[term.data])):
            routine.assign(cell(memory.CANCEL), self.number_of(term.data))
            self.report(routine, "cancel", term.origin, term.data)
            routine.leave()

    # Dice

    def throw(self, routine: Routine, roll: Procedure, env: Env) -> None:
        term = roll.body
        node: syntax.Roll = term.data
        results = [env[result] for result in roll.results]
        for _ in routine.scope():
            if node.how == "pick":
                members = self.bind(routine, Variable("", term.args[0].type), term.args[0], env, Use.DRAWN_FROM)
                routine.assign(results[0], 0)
                for _ in routine.provided(cell(members), pausing=True):
                    routine.assign(results[0], cell(members + self._die(routine, roll, cell(members), env)))
                continue
            sizes = (
                self.bind(routine, Variable("", term.args[0].type), term.args[0], env, Use.DICE_SIZES)
                if node.how == "mixed"
                else None
            )
            count = self.expression(term.args[0], env) if sizes is None else cell(sizes)
            self.fault(routine, count > MOST_DICE if count.high > MOST_DICE else x(0), memory.BAD_DICE, term.origin)
            pool = node.how != "sum"
            routine.assign(cell(results[0]) if pool else results[1], 0)
            left = x(0) if count.known == 1 else routine.keep("", NUMBER, count, Use.DICE_LEFT)
            for _ in [None] if count.known == 1 else routine.loop(left > 0, pausing=True):
                faces = (
                    x(node.faces)
                    if sizes is None
                    else least(greatest(cell(sizes + cell(sizes) - left + 1), 1), MOST_FACES)
                )
                die = self._die(routine, roll, faces, env)
                if pool:
                    routine.do(self.kernel("sums", "add_die", results[0], die))
                else:
                    routine.assign(results[1], results[1] + die)
                if left.known is None:
                    routine.assign(left, left - 1)
            if not pool:
                natural = results[1].within(0, MOST_DICE * node.faces)
                routine.assign(results[0], self.checked(natural + self.expression(term.args[1], env), term.origin))

    def _die(self, routine: Routine, roll: Procedure, faces: X, env: Env) -> X:
        for _ in routine.when(~cell(memory.MANUAL)):
            routine.assign(cell(memory.ANSWER), self.kernel("dice", "roll", faces))
        for _ in routine.pause_if(cell(memory.MANUAL), "die", roll.body.origin, roll):
            routine.assign(cell(memory.DIE), faces)
            routine.assign(cell(memory.WHO), greatest(self.expression(roll.body.args[2], env), 1))
            routine.assign(cell(memory.FRAME), routine.frame)
        self.report(routine, "die", roll.body.origin, roll, (NUMBER, cell(memory.ANSWER)), (NUMBER, faces))
        return cell(memory.ANSWER)

    # Decisions

    def do_choose(self, routine: Routine, term: Term, env: Env) -> None:
        offers, may_decline = term.data
        assert term.binds
        self._decide(routine, term, env, offers, may_decline, [term.binds])

    def do_act(self, routine: Routine, term: Term, env: Env) -> None:
        actions = tuple(self.effects.actions)
        self._decide(routine, term, env, actions, False, [action.inherited[0] for action in actions])

    def _decide(
        self,
        routine: Routine,
        term: Term,
        env: Env,
        offers: tuple[Procedure, ...],
        may_decline: bool,
        names: list[Variable],
    ) -> None:
        """A `chooses` with nothing legal is passed over. An action that is owed and impossible is a dead end."""
        for _ in routine.scope():
            side = self.typed(routine.keep(_CHOOSER, SIDE, self.expression(term.args[0], env), Use.CHOOSER), SIDE)
            chooser = routine.slots[-1].offset
            env = {**env, **dict.fromkeys(names, side.within(1, side.high))}
            asked = x(1) if term.op == "act" else any_of(self.possible(offer, env) for offer in offers)
            for _ in routine.provided(all_of([side.something, asked]), pausing=True):
                self.count_as_fired(routine)
                self.settle(routine)
                passed = Late()
                if self._sides_can_leave:
                    for _ in routine.when(self._beaten(term, side)):
                        routine.jump(passed)
                slots = {id(slot.value.node): slot.offset for slot in routine.slots}
                offsets = {v: slots[id(value.node)] for v, value in env.items() if id(value.node) in slots}
                menu = Menu(offers, may_decline, offsets, chooser, term.origin)
                for _ in routine.pause_if(x(1), "decision", term.origin, menu):
                    routine.assign(cell(memory.WHO), side)
                    routine.assign(cell(memory.DIE), 0)
                    routine.assign(cell(memory.FRAME), routine.frame)
                self._begin_play(routine, term)
                self._carry_out(routine, offers, side, env)
                self.unwind(routine, self.effects.does(term))
                if self._sides_can_leave:
                    routine.place(passed)

    @cached_property
    def _sides_can_leave(self) -> bool:
        """Whether play can go on without a side that has lost, which is then asked nothing."""
        losing = any(term.op == "lose" for term in self.effects.all_terms())
        return losing and self.layout.sides > 2 and self.ruleset.edition > FIRST

    def _begin_play(self, routine: Routine, decision: Term) -> None:
        """Victories are not watched during deployment, when a side may have nothing on the board."""
        if decision.op == "act" or not self.effects.offers_actions:
            routine.assign(cell(memory.BEGUN), 1)
            return
        for _ in routine.when(~cell(memory.BEGUN)):
            routine.assign(cell(memory.BEGUN), ~self.expression(Term("any", TRUTH, (Term("reserves", UNITS),)), {}))

    def _carry_out(self, routine: Routine, offers: tuple[Procedure, ...], side: X, env: Env) -> None:
        before = routine.keep(_CHOOSER, SIDE, cell(memory.ACTING), Use.OUTER_SIDE)
        routine.assign(cell(memory.ACTING), side)
        routine.assign(cell(memory.BUSY), cell(memory.BUSY) + 1)
        done = Late()
        for offer in offers:
            taken = cell(self.choice.at()).equals(self.layout.offers.index(offer))
            for _ in routine.provided(taken, "pause" in self.effects.of(offer)):
                self.perform(routine, offer, {**env, **self.chosen(offer)})
                routine.jump(done)
        routine.place(done)
        routine.assign(cell(memory.ACTING), before)
        routine.assign(cell(memory.BUSY), cell(memory.BUSY) - 1)
        self.settle(routine)
        if self.traced:
            routine.give_if(all_of([cell(memory.HALT), ~cell(memory.BUSY)]), 1)

    # Victory

    def settle(self, routine: Routine) -> None:
        if self.ruleset.victories:
            routine.give_if(all_of([cell(memory.STALE), call("settle")]), 1)

    def do_win(self, routine: Routine, term: Term, env: Env) -> None:
        self.declare(routine, term, env)
        if not self.judging:
            routine.give_if(self.kernel("turns", "conclude"), 1)

    do_lose = do_draw = do_win

    def do_jointly(self, routine: Routine, term: Term, env: Env) -> None:
        for _ in self._weighing(routine):
            self.do_block(routine, term.args[0], env)

    def _weighing(self, routine: Routine) -> Iterator[None]:
        """Yields where wins and losses are only noted, in any step that is run too. All are weighed on the way out."""
        if self.judging:
            yield
            return
        depth = cell(memory.WEIGHING, "WATCH")

        def weigh() -> None:
            routine.assign(depth, depth - 1)
            routine.give_if(self.kernel("turns", "conclude"), 1)

        routine.assign(depth, depth + 1)
        routine.epilogue.append(weigh)
        yield
        routine.epilogue.pop()()

    def do_judge(self, routine: Routine, term: Term, env: Env) -> None:
        judging, self.judging = self.judging, True
        beaten = routine.let(cell(memory.BEATEN)) if self.layout.sides > 2 else x(0)
        for side in self.members(routine, Term("sides", SIDES), env):
            for _ in routine.when(~(beaten >> side & 1) if beaten.known is None else x(1)):
                self.do_block(routine, term.args[0], bound(term, env, side))
        self.judging = judging
        if not judging:
            routine.give_if(self.kernel("turns", "conclude"), 1)
