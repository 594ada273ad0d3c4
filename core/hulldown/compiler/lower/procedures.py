"""Compiles actions, steps, choices and rolls, with the rules that hang on them.

A procedure runs its `before` rules; then the last `instead of` that applies, or else itself and its `after` rules.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from hulldown.compiler.ir.code import Late, X, all_of, any_of, cell, pick, x
from hulldown.compiler.ir.routine import ITSELF, Pause, Routine, Use
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.statements import Statements
from hulldown.kernel import memory
from hulldown.language.editions import FIRST
from hulldown.language.effects import Resource
from hulldown.language.model import Clause, Origin, Procedure, Term, Variable
from hulldown.language.types import NUMBER, SIDE

Writer = Callable[[Routine, Env], None]
_OUTPUTS = (memory.RESULT, memory.NATURAL)
_TRIED = 4  # `instead of` rules in one routine, where there are many


class Procedures(Statements):
    @cached_property
    def pauses(self) -> list[Pause]:
        return []

    @cached_property
    def compiled(self) -> dict[object, Routine]:
        return {}

    @cached_property
    def _unwritten(self) -> list[Callable[[], None]]:
        return []

    @cached_property
    def _passed(self) -> dict[Procedure, tuple[tuple[Variable, ...], list[Variable]]]:
        return {}

    @cached_property
    def _titles(self) -> Counter[str]:
        return Counter()

    def write_all(self) -> None:
        while self._unwritten:
            self._unwritten.pop(0)()

    # What a procedure's functions take and give back

    def _uses(self, terms: list[Term]) -> set[Variable]:
        used: set[Variable] = set()
        for term in (term for root in terms for term in root.walk()):
            if term.op in ("var", "set_var"):
                used.add(term.data)
            elif term.op == "as_usual":
                used.update(term.data[0].inherited, term.data[0].parameters, term.data[0].results)
            elif term.op in ("roll", "choose"):
                used.update(*(self._uses([*inner.terms(), *inner.memberships]) for inner in self.effects.callees(term)))
        return used

    def _variables(self, procedure: Procedure) -> list[Variable]:
        used = self._uses(procedure.terms()) | set(self._outputs(procedure)) if procedure.inherited else set()
        return [*(v for v in procedure.inherited if v in used), *procedure.parameters, *procedure.results]

    def _outputs(self, procedure: Procedure) -> tuple[Variable, ...]:
        """A roll's results. A choice that stands in a rule about a roll may change them too."""
        if procedure.noun != "choice":
            return procedure.results
        for term in procedure.body.walk():
            if term.op == "set_var" and term.data in procedure.inherited:
                return (term.data,)
            if term.op == "as_usual" and term.data[0].results:
                return tuple(term.data[0].results)
            for offer in term.data[0] if term.op == "choose" else ():
                if (outputs := self._outputs(offer)) and outputs[0] in procedure.inherited:
                    return outputs
        return ()

    def routine(self, key: object, title: str, origin: Origin, variables: list[Variable], write: Writer) -> Routine:
        """The routine is written later, so that routines can call one another."""
        if key in self.compiled:
            return self.compiled[key]
        twins = self._titles[title]
        self._titles[title] += 1
        routine = Routine(self.name("routine"), f"{title}#{twins + 1}" if twins else title, origin, self.pauses)
        parameters = [routine.parameter() for _ in variables]

        def write_later() -> None:
            env = {}
            for variable, value in zip(variables, parameters, strict=True):
                if variable.type.item:
                    room = self.layout.room(variable.type.member)
                    env[variable] = routine.list_of(variable.name, variable.type, room)
                    self.fault(routine, cell(value) > room, memory.GROUP_TOO_LARGE, origin)
                    routine.do(self.kernel("sums", "copy_list", env[variable], value))
                else:
                    env[variable] = routine.adopt(variable.name, variable.type, self.typed(value, variable.type))
            write(routine, env)
            routine.finish()

        self._unwritten.append(write_later)
        self.compiled[key] = routine
        return routine

    def _call(self, caller: Routine, procedure: Procedure, env: Env, part: Clause | str | int, write: Writer) -> None:
        """Call a part of a procedure. All its parts have the same variables."""
        if procedure not in self._passed:
            self._passed[procedure] = self._outputs(procedure), self._variables(procedure)
        outputs, variables = self._passed[procedure]

        def write_part(routine: Routine, env: Env) -> None:
            for address, variable in zip(_OUTPUTS, outputs, strict=False):
                routine.epilogue.append(partial(routine.assign, cell(address), env[variable]))
            write(routine, env)

        title = f"{procedure.noun} {procedure.key}"
        if isinstance(part, Clause):
            title, origin, effects = f"{part.rule.key}: {part.text}", part.origin, self.effects.does(part.body)
        else:
            title, origin, effects = (
                f"{title}, {part}" if part else title,
                self.origin_of(procedure),
                self.effects.of(procedure),
            )
        callee = self.routine((procedure, part), title, origin, variables, write_part)
        caller.run(callee, [env[variable] for variable in variables], "pause" in effects, "ending" in effects)
        for address, variable in zip(_OUTPUTS, outputs, strict=False):
            if variable.type.item:
                caller.do(self.kernel("sums", "copy_list", env[variable], cell(address)))
            else:
                caller.assign(env[variable], cell(address))

    def perform(self, routine: Routine, procedure: Procedure, env: Env, below: Clause | None = None) -> None:
        if below is None:
            self._call(routine, procedure, env, "", partial(self.write_whole, procedure))
        else:
            self._as_usual(routine, procedure, env, procedure.hung("instead of").index(below))

    def _as_usual(self, routine: Routine, procedure: Procedure, env: Env, count: int) -> None:
        """Go on with only the first `count` of its `instead of` rules.

        Each count has a routine. So that their size is in step with the rules, a high one tries a few and hands over.
        """
        rest = (count - 1) // _TRIED * _TRIED if count > 2 * _TRIED and self.ruleset.edition > FIRST else 0
        write = partial(self._write_level, procedure, procedure.hung("instead of")[rest:count], rest=rest)
        self._call(routine, procedure, env, f"as usual after {count}", write)

    def secret_part(self, routine: Routine, term: Term, env: Env) -> None:
        assert term.binds
        used = self._uses([term.args[1]])
        variables = [*(variable for variable in env if variable in used), term.binds]

        def write(inner: Routine, env: Env) -> None:
            self._hold(inner, memory.ACTING, Use.OUTER_SIDE, variables[-1].name, env[variables[-1]])
            self.do_block(inner, term.args[1], env)

        callee = self.routine(term, f"secretly in {routine.title}", term.origin, variables, write)
        routine.run(callee, [*(env[variable] for variable in variables[:-1]), cell(memory.PRIVATE)], True, True)

    # The parts of a procedure

    def write_whole(self, procedure: Procedure, routine: Routine, env: Env) -> None:
        side = next((env[p] for p in procedure.parameters if p.type == SIDE), None)
        if procedure.noun == "phase":
            self._hold(routine, memory.PHASE, Use.OUTER_PHASE, procedure.key, x(self.number_of(procedure)))
        if side is not None and not procedure.offered and procedure.parameters[0].name == "side":
            name = next(parameter.name for parameter in procedure.parameters if parameter.type == SIDE)
            self._hold(routine, memory.ACTING, Use.OUTER_SIDE, name, side)
        if (
            self.layout.actor
            and (procedure.actor or procedure.noun == "action")
            and "removal" in self.effects.of(procedure)
        ):
            actor = env[procedure.actor] if procedure.actor else x(0)
            self._hold(routine, self.layout.actor, Use.OUTER_ACTOR, "", actor)
        if procedure in self.layout.running:
            self._make_cancellable(procedure, routine)
        for track in self.ruleset.tracks:
            if track.reset is procedure:
                for kept in routine.either(cell(self.layout.kept[track])):
                    if kept:
                        routine.assign(cell(self.layout.kept[track]), 0)
                    else:
                        self.restart(routine, track, side if track.own else None)
        self.do_block(routine, procedure.prologue, env)
        for clause in self.live(procedure.hung("before")):
            for _ in self._trigger(routine, procedure, clause, env):
                if self.removes(clause):
                    routine.leave_if(cell(self.layout.actor) < 0)
        self._write_level(procedure, procedure.hung("instead of"), routine, env)

    def _hold(self, routine: Routine, address: int, use: Use, name: str, value: X) -> None:
        before = routine.keep(name, NUMBER, cell(address), use)
        routine.assign(cell(address), value)
        routine.epilogue.append(partial(routine.assign, cell(address), before))

    def _make_cancellable(self, procedure: Procedure, routine: Routine) -> None:
        running = cell(self.layout.running[procedure])

        def end() -> None:
            routine.assign(running, running - 1)
            for _ in routine.when(cell(memory.CANCEL).equals(self.number_of(procedure))):
                routine.assign(cell(memory.CANCEL), 0)

        routine.assign(running, running + 1)
        routine.epilogue.append(end)

    def _trigger(self, routine: Routine, procedure: Procedure, clause: Clause, env: Env) -> Iterator[None]:
        """Yields where the clause has just run."""
        firing = cell(self.layout.firing[clause]) if clause in self.layout.firing else x(0)

        def write(inner: Routine, env: Env) -> None:
            if firing.known is None:
                inner.assign(firing, 1)
                inner.epilogue.append(partial(inner.assign, firing, 0))
            if self.removes(clause):
                self._watch_actor(inner)
            self.reacting = clause.rule
            self.do_block(inner, clause.body, env)
            self.reacting = None

        for _ in routine.provided(all_of([~firing, self.passes(list(clause.context), env)]), self.pausing(clause.body)):
            if clause.rule.noun != "victory":
                if clause.verb == "instead of":
                    self.fired(routine, clause.rule)
                self.report(routine, "trigger", clause.origin, (procedure, clause))
            self._call(routine, procedure, env, clause, write)
            self.unwind(routine, self.effects.does(clause.body))
            yield

    def _watch_actor(self, routine: Routine) -> None:
        """A rule that removes the acting unit runs to its own end. Then the action's steps are abandoned."""
        held = cell(self.layout.actor)
        actor = routine.keep("", NUMBER, held, Use.OUTER_ACTOR)
        for _ in routine.when(all_of([actor > 0, self.has_status(actor, memory.REMOVED)])):
            routine.assign(actor, 0)  # by its own doing, which must be seen through
        routine.assign(held, 0)
        struck = all_of([actor > 0, self.has_status(actor, memory.REMOVED)])
        routine.epilogue.append(partial(routine.assign, held, pick(struck, -1, actor)))

    def _write_level(
        self, procedure: Procedure, insteads: list[Clause], routine: Routine, env: Env, rest: int = 0
    ) -> None:
        for clause in reversed(self.live(insteads)):
            for _ in self._trigger(routine, procedure, clause, env):
                routine.leave()
        if rest:
            self._as_usual(routine, procedure, env, rest)
            return
        afters = self.live(procedure.hung("after"))
        effects: set[Resource] = self.effects.does(procedure.body)
        stops = any(term.op == "stop" for term in procedure.body.walk()) or (procedure.actor and "removal" in effects)
        if afters and (stops or self.interruptible(procedure.body)):
            self._call(routine, procedure, env, ITSELF, partial(self._write_itself, procedure))
            self.unwind(routine, effects)
        else:
            self._write_itself(procedure, routine, env)
        for clause in afters:
            for _ in self._trigger(routine, procedure, clause, env):
                pass

    def _write_itself(self, procedure: Procedure, routine: Routine, env: Env) -> None:
        if procedure.noun == "roll":
            self._write_roll(procedure, routine, env)
            return
        self.actor = env[procedure.actor] if procedure.actor else None
        self.own_side = next((p for p in procedure.parameters[:1] if (p.name, p.type) == ("side", SIDE)), None)
        self.do_block(routine, procedure.body, env)
        self.actor = self.own_side = None

    def _write_roll(self, roll: Procedure, routine: Routine, env: Env) -> None:
        rerolls = self.live(roll.hung("reroll"))
        used = [routine.keep(clause.rule.key, NUMBER, 0, Use.REROLLED) for clause in rerolls]
        result, again = roll.results[0], Late()
        if rerolls:
            routine.place(again)
        self.throw(routine, roll, env)
        if not result.type.item:
            routine.assign(env[result], self.modified(routine, env[result], roll, result.type, roll.clauses, env))
        self.report(
            routine, "roll", roll.body.origin, roll, *([] if result.type.item else [(result.type, env[result])])
        )
        for clause, spent in zip(rerolls, used, strict=True):
            for _ in routine.when(all_of([~spent, self.passes(list(clause.context), env)])):
                routine.assign(spent, 1)
                self.fired(routine, clause.rule)
                self.report(routine, "reroll", clause.origin, (roll, clause))
                routine.jump(again)

    def write_standing_victories(self, routine: Routine, env: Env) -> None:
        routine.give_if(any_of([~cell(memory.BEGUN), cell(memory.PRIVATE)]), 0)
        stale = routine.variable(cell(memory.STALE))
        routine.assign(cell(memory.STALE), 0)
        self.judging = True
        for index, (_, judgement) in enumerate(self.ruleset.victories):
            for _ in routine.when(stale & 1 << index % memory.MASK_BITS):
                self.do_block(routine, judgement, env)
        self.judging = False
        routine.give_if(all_of([cell(memory.VERDICT), self.kernel("turns", "conclude")]), 1)
