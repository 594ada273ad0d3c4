"""Compiles the choices that an action or an offer allows: their list, and whether there is any.

Each condition is tested as soon as the parameters that it reads are known, and one such as `destination is in
mover's reach` supplies the candidates in place of the whole board.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from hulldown.compiler.ir.code import Code, X, all_of, cell, greatest, least, x
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.groups import bound
from hulldown.compiler.lower.together import Together
from hulldown.kernel import memory
from hulldown.language.model import Procedure, Reason, Term, Variable, constant
from hulldown.language.phrases import PLACES
from hulldown.language.types import NUMBER, PLACE, TRUTH


@dataclass
class Stage:
    """One parameter, where its candidates come from, and the conditions that can then be tested."""

    variable: Variable
    source: Term
    tests: list[Term] = field(default_factory=list)


@dataclass
class Plan:
    """A group comes last. `sieve` is what its members must be whatever else is chosen, and `fit` the rest."""

    first: list[Term]
    stages: list[Stage]
    group: Stage | None = None
    sieve: list[Term] = field(default_factory=list)
    fit: list[Term] = field(default_factory=list)


def conjuncts(test: Term) -> Iterator[Term]:
    if test.op == "and":
        yield from (part for argument in test.args for part in conjuncts(argument))
    elif test.op == "all":
        yield from (Term("all", TRUTH, (test.args[0], part), binds=test.binds) for part in conjuncts(test.args[1]))
    else:
        yield test


def _bare(test: Term) -> Term:
    return test.args[0] if test.op == "require" else test


def _is(term: Term, variable: Variable) -> bool:
    return term.op == "var" and term.data is variable


def _narrowing(test: Term, variable: Variable) -> Term | None:
    """The candidates that a condition leaves, if it names them."""
    test = _bare(test)
    if test.op == "in" and _is(test.args[0], variable) and variable not in test.args[1].variables():
        return test.args[1]
    if test.op in ("at_most", "equal") and test.args[0].op == "distance" and variable.type == PLACE:
        ends, radius = test.args[0].args, test.args[1]
        for near, centre in (ends, ends[::-1]):
            if _is(near, variable) and variable not in (*centre.variables(), *radius.variables()):
                return Term("ring", PLACES, (centre, radius))
    return None


class Offers(Together):
    @property
    def _most_members(self) -> int:
        return max(self.layout.units, len(self.ruleset.cards))

    def conditions(self, offer: Procedure) -> list[Term]:
        tests = offer.conditions()
        if offer.phase:
            current = Term("equal", TRUTH, (Term("phase", NUMBER), constant(self.number_of(offer.phase), NUMBER)))
            reason = Reason((f"{offer.name} can be chosen only during {offer.phase.name}",), True)
            tests.insert(0, Term("require", TRUTH, (current,), reason, self.origin_of(offer)))
        return tests

    def _phase(self, term: Term) -> X:
        return cell(memory.PHASE)

    def plan(self, offer: Procedure, rings_first: bool = False) -> Plan:
        stages = [Stage(*pair) for pair in zip(offer.parameters, offer.domains, strict=True)]
        group = next((stage for stage in stages if stage.variable.type.item), None)
        plan = Plan([], [stage for stage in stages if stage is not group], group)
        for test in (part for condition in self.conditions(offer) for part in conjuncts(condition)):
            used = test.variables()
            stage = next((stage for stage in reversed(plan.stages) if stage.variable in used), None)
            if group and group.variable in used:
                memberwise = test.op == "all" and _is(test.args[0], group.variable)
                memberwise = memberwise and group.variable not in test.args[1].variables()
                ((plan.fit if stage else plan.sieve) if memberwise else group.tests).append(test)
            else:
                (stage.tests if stage else plan.first).append(test)
        for stage in plan.stages if not self.layout.table else ():
            self._narrow(stage, rings_first)
        return plan

    @staticmethod
    def _narrow(stage: Stage, rings_first: bool) -> None:
        found = [(test, source) for test in stage.tests if (source := _narrowing(test, stage.variable))]
        if found and stage.source.op == "places":
            test, stage.source = min(found, key=lambda pair: (pair[1].op == "ring") != rings_first)
            if stage.source.op != "ring" or _bare(test).op == "at_most":
                stage.tests.remove(test)

    def ring_size(self, radius: X) -> X:
        return self.look_up([0, *self.grid.within], greatest(least(radius, self.grid.span) + 1, 0))

    def _each_ring(self, code: Code, centre: X, radius: X) -> Iterator[X]:
        for _ in code.when(centre.something):
            key = code.let(self.read("key", centre))
            for offset in code.cells(0, self.ring_size(radius), self.chart("ring")):
                yield from self._present(code, self.read("place_at", key + offset))

    def passes(self, tests: list[Term], env: Env) -> X:
        return all_of(self.expression(test, env) for test in tests)

    def legal(self, code: Code, plan: Plan, env: Env, depth: int | None = None) -> Iterator[Env]:
        """Yields inside loops over every legal choice, or over the first `depth` parameters of them."""
        for _ in code.when(self.passes(plan.first, env)):
            if not plan.group:
                yield from self._stages(code, plan.stages[:depth], env)
                continue
            sieved = self._eligible(code, self.members(code, plan.group.source, env), plan.sieve, env)
            for _ in code.when(cell(sieved)):
                for inner in self._stages(code, plan.stages, env):
                    yield from self._subsets(
                        code, plan.group, self._eligible(code, code.listed(sieved), plan.fit, inner), inner
                    )

    def _stages(self, code: Code, stages: list[Stage], env: Env) -> Iterator[Env]:
        if not stages:
            yield env
            return
        for member in self.members(code, stages[0].source, env):
            inner = {**env, stages[0].variable: member}
            for _ in code.when(self.passes(stages[0].tests, inner)):
                yield from self._stages(code, stages[1:], inner)

    def _eligible(self, code: Code, units: Iterator[X], tests: list[Term], env: Env) -> X:
        found, count = self.scratch(self._most_members + 1), code.variable(0)
        for unit in units:
            unit = unit.within(1, self._most_members)
            for _ in code.when(all_of(self.expression(t.args[1], bound(t, env, unit)) for t in tests)):
                code.assign(count, count + 1)
                code.assign(cell(found + count), unit)
        code.assign(cell(found), count)
        return found

    def _subsets(self, code: Code, group: Stage, eligible: X, env: Env) -> Iterator[Env]:
        subset = self.scratch(self._most_members + 1)
        for number in code.count(0, self.kernel("sums", "count_subsets", eligible)):
            code.do(self.kernel("sums", "take_subset", subset, eligible, number))
            inner = {**env, group.variable: subset}
            yield from (inner for _ in code.when(self.passes(group.tests, inner)))

    def possible(self, offer: Procedure, env: Env) -> X:
        def write(code: Code, env: Env) -> None:
            for _ in self.legal(code, self.plan(offer), env):
                code.give(1)
            code.give(0)

        if not offer.parameters:
            return self.passes(self.conditions(offer), env)
        return self.helper("possible", [*offer.domains, *offer.conditions()], env, write)

    def cells_of(self, offer: Procedure, env: Env) -> list[X]:
        """A choice as it is written down. A parameter that is not known yet is 0."""
        cells = [x(self.layout.offers.index(offer))]
        for parameter in offer.parameters:
            if parameter.type.item:
                cells += [self.kernel("sums", "pack", env[parameter], part) for part in range(self.layout.mask_cells)]
            else:
                cells.append(env.get(parameter, x(0)))
        return cells + [x(0)] * (self.layout.width - len(cells))

    def chosen(self, offer: Procedure) -> dict[Variable, X]:
        """The arguments of the choice at S[CHOICE]."""
        arguments, offset = {}, 1
        for parameter in offer.parameters:
            if parameter.type.item:
                arguments[parameter] = self.kernel(
                    "sums", "unpack", self.scratch(self._most_members + 1), self.choice.at(offset), self._most_members
                )
            else:
                arguments[parameter] = self.typed(cell(self.choice.at(offset)), parameter.type)
            offset += self.layout.cells(parameter.type)
        return arguments
