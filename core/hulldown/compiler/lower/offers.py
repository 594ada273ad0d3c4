"""Compiles the choices that an action or an offer allows: their list, and whether there is any.

Each condition is tested as soon as the parameters that it reads are known, and one such as `destination is in
mover's reach` supplies the candidates in place of the whole board.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from hulldown.compiler.ir.code import Code, X, all_of, cell, x
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.terms import bound, expression, members, passes
from hulldown.language import ops
from hulldown.language.model import Origin, Procedure, Reason, Term, Variable, constant
from hulldown.language.types import NUMBER, PLACE, PLACES, TRUTH


@dataclass
class OfferParameter:
    """A parameter of an offer, where its candidates come from, and the conditions that can then be tested."""

    variable: Variable
    source: Term
    tests: list[Term] = field(default_factory=list)


@dataclass
class Listing:
    """How an offer's choices are listed. `first` is tested before any of its parameters.

    A `group` comes last. `sieve` is what its members must be whatever else is chosen, and `fit` the rest.
    """

    first: list[Term]
    parameters: list[OfferParameter]
    group: OfferParameter | None = None
    sieve: list[Term] = field(default_factory=list)
    fit: list[Term] = field(default_factory=list)


def conditions(cx: Context, offer: Procedure) -> list[Term]:
    """Its own, after that of its phase."""
    if not offer.phase:
        return offer.conditions()
    current = Term(ops.EQUAL, TRUTH, (Term(ops.PHASE, NUMBER), constant(cx.layout.number_of(offer.phase), NUMBER)))
    reason = Reason((f"{offer.name} can be chosen only during {offer.phase.name}",), True)
    return [Term(ops.REQUIRE, TRUTH, (current,), reason, Origin(offer.name, offer.at)), *offer.conditions()]


def plan_listing(cx: Context, offer: Procedure, rings_first: bool = False) -> Listing:
    parameters = [OfferParameter(*pair) for pair in zip(offer.parameters, offer.domains, strict=True)]
    group = next((parameter for parameter in parameters if parameter.variable.type.item), None)
    plan = Listing([], [parameter for parameter in parameters if parameter is not group], group)
    for test in (part for condition in conditions(cx, offer) for part in _conjuncts(condition)):
        used = test.variables()
        last = next((parameter for parameter in reversed(plan.parameters) if parameter.variable in used), None)
        if not group or group.variable not in used:
            (last.tests if last else plan.first).append(test)
        elif test.op is ops.EVERY and _is(test.args[0], group.variable) and not _uses(test.args[1], group.variable):
            (plan.fit if last else plan.sieve).append(test)
        else:
            group.tests.append(test)
    if not cx.layout.table:
        for parameter in plan.parameters:
            _narrow(parameter, rings_first)
    return plan


def _conjuncts(test: Term) -> Iterator[Term]:
    if test.op is ops.AND:
        yield from (part for argument in test.args for part in _conjuncts(argument))
    elif test.op is ops.EVERY:
        yield from (Term(ops.EVERY, TRUTH, (test.args[0], part), binds=test.binds) for part in _conjuncts(test.args[1]))
    else:
        yield test


def _bare(test: Term) -> Term:
    return test.args[0] if test.op is ops.REQUIRE else test


def _is(term: Term, variable: Variable) -> bool:
    return term.op is ops.VAR and term.data is variable


def _uses(term: Term, variable: Variable) -> bool:
    return variable in term.variables()


def _narrow(parameter: OfferParameter, rings_first: bool) -> None:
    found = [(test, source) for test in parameter.tests if (source := _narrowing(_bare(test), parameter.variable))]
    if found and parameter.source.op is ops.PLACES:
        test, parameter.source = min(found, key=lambda pair: (pair[1].op is ops.RING) != rings_first)
        if parameter.source.op is not ops.RING or _bare(test).op is ops.AT_MOST:
            parameter.tests.remove(test)


def _narrowing(test: Term, variable: Variable) -> Term | None:
    """The candidates that a condition leaves, if it names them."""
    if test.op is ops.IN and _is(test.args[0], variable) and not _uses(test.args[1], variable):
        return test.args[1]
    if test.op in (ops.AT_MOST, ops.EQUAL) and test.args[0].op is ops.DISTANCE and variable.type == PLACE:
        ends, radius = test.args[0].args, test.args[1]
        for near, centre in (ends, ends[::-1]):
            if _is(near, variable) and not _uses(centre, variable) and not _uses(radius, variable):
                return Term(ops.RING, PLACES, (centre, radius))
    return None


# Going through the legal choices


def legal(cx: Context, code: Code, plan: Listing, env: Env, depth: int | None = None) -> Iterator[Env]:
    """Yields inside loops over every legal choice, or over the first `depth` parameters of them."""
    for _ in code.when(passes(cx, plan.first, env)):
        if not plan.group:
            yield from _filled(cx, code, plan.parameters[:depth], env)
            continue
        sieved = _eligible(cx, code, members(cx, code, plan.group.source, env), plan.sieve, env)
        for _ in code.when(cell(sieved)):
            for inner in _filled(cx, code, plan.parameters, env):
                fitting = _eligible(cx, code, code.listed(sieved), plan.fit, inner)
                yield from _subsets(cx, code, plan.group, fitting, inner)


def _filled(cx: Context, code: Code, parameters: list[OfferParameter], env: Env) -> Iterator[Env]:
    if not parameters:
        yield env
        return
    for member in members(cx, code, parameters[0].source, env):
        inner = {**env, parameters[0].variable: member}
        for _ in code.when(passes(cx, parameters[0].tests, inner)):
            yield from _filled(cx, code, parameters[1:], inner)


def _eligible(cx: Context, code: Code, things: Iterator[X], tests: list[Term], env: Env) -> X:
    found, count = cx.scratch(cx.layout.most_chosen + 1), code.variable(0)
    for thing in things:
        thing = thing.within(1, cx.layout.most_chosen)
        for _ in code.when(all_of(expression(cx, test.args[1], bound(test, env, thing)) for test in tests)):
            code.assign(count, count + 1)
            code.assign(cell(found + count), thing)
    code.assign(cell(found), count)
    return found


def _subsets(cx: Context, code: Code, group: OfferParameter, eligible: X, env: Env) -> Iterator[Env]:
    subset = cx.scratch(cx.layout.most_chosen + 1)
    for number in code.count(0, cx.kernel("sums", "count_subsets", eligible)):
        code.do(cx.kernel("sums", "take_subset", subset, eligible, number))
        inner = {**env, group.variable: subset}
        yield from (inner for _ in code.when(passes(cx, group.tests, inner)))


def possible(cx: Context, offer: Procedure, env: Env) -> X:
    def write(code: Code, env: Env) -> None:
        for _ in legal(cx, code, plan_listing(cx, offer), env):
            code.give(1)
        code.give(0)

    if not offer.parameters:
        return passes(cx, conditions(cx, offer), env)
    return cx.helper("possible", [*offer.domains, *offer.conditions()], env, write)


# A choice as it is written down: the number of its offer, and then its arguments.


def cells_of(cx: Context, offer: Procedure, env: Env) -> list[X]:
    """A parameter that is not known yet is 0."""
    cells = [x(cx.layout.offers.index(offer))]
    for parameter in offer.parameters:
        if parameter.type.item:
            cells += [cx.kernel("sums", "pack", env[parameter], part) for part in range(cx.layout.mask_cells)]
        else:
            cells.append(env.get(parameter, x(0)))
    return cells + [x(0)] * (cx.layout.width - len(cells))


def is_chosen(cx: Context, offer: Procedure) -> X:
    """Whether the choice at S[CHOICE] is of this offer."""
    return cell(cx.choice.at()).equals(cx.layout.offers.index(offer))


def chosen(cx: Context, offer: Procedure) -> dict[Variable | Term, X]:
    """The arguments of the choice at S[CHOICE]."""
    arguments: dict[Variable | Term, X] = {}
    offset, most = 1, cx.layout.most_chosen
    for parameter in offer.parameters:
        if parameter.type.item:
            arguments[parameter] = cx.kernel("sums", "unpack", cx.scratch(most + 1), cx.choice.at(offset), most)
        else:
            arguments[parameter] = cx.typed(cell(cx.choice.at(offset)), parameter.type)
        offset += cx.layout.cells(parameter.type)
    return arguments
