"""Compiles what bots and players ask of a decision: the list of its choices, a random one, and a ruling on one.

A random choice is drawn without making the list. Each way to fill all but the last parameter is drafted with the number
of candidates for the last; one candidate is drawn evenly from them all, and drawn again if it is not legal.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import prod

from hulldown.compiler.ir.code import Code, X, all_of, cell, greatest, x
from hulldown.compiler.ir.routine import Pause
from hulldown.compiler.lower.candidates import can_index, candidates
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.offers import Listing, cells_of, chosen, conditions, is_chosen, legal, plan_listing
from hulldown.compiler.lower.terms import fixed_run, passes, room
from hulldown.kernel import memory
from hulldown.language.model import Origin, Procedure, Term, Variable
from hulldown.language.types import AMOUNTS, THINGS

LONGEST_MENU = 20_000
_DRAWS = 40  # before giving up, and making the list
_CANDIDATES_A_DRAW = 32  # a long list is worth more draws than that


@dataclass(eq=False)
class Menu:
    """`offsets` says where in the paused frame each variable lies, and `chooser` where the deciding side does."""

    offers: tuple[Procedure, ...]
    may_decline: bool
    offsets: dict[Variable, int]
    chooser: int
    origin: Origin


def write_menus(cx: Context, pauses: list[Pause]) -> None:
    """Add `list_choices`, `random_choice` and, if traced, `rule_on_choice`. Each goes by where the game is paused."""
    paused = [pause for pause in pauses if isinstance(pause.subject, Menu)]
    longest = max((sum(_most_choices(cx, offer) for offer in pause.subject.offers) for pause in paused), default=0)
    most = cx.program.constants["MOST_CHOICES"] = min(longest + 1, LONGEST_MENU)
    cx.program.arrays |= {"CHOICES": most * cx.layout.width, "DRAFTS": most * (cx.layout.width + 1)}
    writers = {"list_choices": _write_list, "random_choice": _write_random}
    if cx.traced:
        writers["rule_on_choice"] = _write_ruling
    for name, write in writers.items():
        code = Code(name)
        code.assign(cell(memory.FUEL, "WATCH"), 0)
        frame = code.let(cell(memory.FRAME))
        number = code.let(cell(frame))
        for pause in paused:
            inner = Code(cx.name(name))
            write(
                cx,
                inner,
                pause.subject,
                _recalled(cx, inner, pause.routine.paused_at(inner.parameter()), pause.subject),
            )
            code.give_if(number.equals(pause.number), cx.add(inner)(frame))
        cx.add(code)


def _most_choices(cx: Context, offer: Procedure) -> int:
    def most(parameter: Variable, domain: Term) -> int:
        count = fixed_run(cx, domain) or (1000 if domain.type.member in AMOUNTS else room(cx, domain))
        return max(15, 2 * count + 1) if parameter.type.item else count

    return prod(map(most, offer.parameters, offer.domains))


def _recalled(cx: Context, code: Code, frame: X, menu: Menu) -> Env:
    """The variables that a menu's offers use, read from the paused frame."""
    terms = (term for offer in menu.offers for term in (*offer.domains, *offer.memberships, *offer.conditions()))
    used = {variable for term in terms for variable in term.variables()}
    env, read = dict[Variable | Term, X](), dict[int, X]()
    for variable, offset in menu.offsets.items():
        if variable in used:
            if offset not in read:
                read[offset] = code.let(frame + offset if variable.type.item else cell(frame + offset))
            env[variable] = cx.typed(read[offset], variable.type, present=offset == menu.chooser)
    return env


def _declining(cx: Context) -> list[X]:
    return [x(len(cx.layout.offers)), *[x(0)] * (cx.layout.width - 1)]


def _append(cx: Context, code: Code, array: str, at: X, cells: list[X], source: Procedure | Menu) -> None:
    origin = source.origin if isinstance(source, Menu) else Origin(source.name, source.at)
    cx.fault(code, at >= cx.program.arrays[array], memory.TOO_MANY_CHOICES, origin)
    for offset, value in enumerate(cells):
        code.assign(cell(at + offset, array), value)
    code.assign(at, at + len(cells))


def _is_unbarred(cx: Context, offer: Procedure) -> X:
    """Whether the deciding side is not barred from it. Plain play tests only a pack's."""
    offers = cx.layout.offers
    barred = cell(cell(memory.WHO) * (len(offers) + 1) + offers.index(offer), "BARRED")
    return x(1) if cx.traced or not (offer.layer or cx.learning) else ~barred


def _unbarred(cx: Context, code: Code, menu: Menu) -> Iterator[Procedure]:
    """Each offer, inside that test."""
    return (offer for offer in menu.offers for _ in code.when(_is_unbarred(cx, offer)))


def _write_list(cx: Context, code: Code, menu: Menu, env: Env) -> None:
    at = code.variable(0)
    for offer in _unbarred(cx, code, menu):
        for inner in legal(cx, code, plan_listing(cx, offer), env):
            _append(cx, code, "CHOICES", at, cells_of(cx, offer, inner), offer)
    if menu.may_decline:
        _append(cx, code, "CHOICES", at, _declining(cx), menu)
    code.give(at // cx.layout.width)


def _write_ruling(cx: Context, code: Code, menu: Menu, env: Env) -> None:
    for offer in menu.offers:
        for _ in code.when(is_chosen(cx, offer)):
            inner = {**env, **{variable: code.let(value) for variable, value in chosen(cx, offer).items()}}
            code.give(passes(cx, [*offer.memberships, *conditions(cx, offer)], inner))
    code.give(int(menu.may_decline))


def _write_random(cx: Context, code: Code, menu: Menu, env: Env) -> None:
    plans = {offer: plan_listing(cx, offer, rings_first=True) for offer in menu.offers}
    single = (len(offer.parameters) == int(_is_drawn(cx, plan)) for offer, plan in plans.items())
    (_draw_directly if all(single) else _draw_from_drafts)(cx, code, menu, plans, env)


def _is_drawn(cx: Context, plan: Listing) -> bool:
    """Whether its last parameter can be drawn without a list."""
    return not plan.group and bool(plan.parameters) and can_index(cx, plan.parameters[-1].source)


def _draw_directly(cx: Context, code: Code, menu: Menu, plans: dict[Procedure, Listing], env: Env) -> None:
    """No offer has more than one draft, so they can be kept in locals."""
    total, bounds = code.variable(0), [x(0)]
    for offer, plan in plans.items():
        for _ in code.when(_is_unbarred(cx, offer)):
            for inner in legal(cx, code, plan, env, 0):
                weight = candidates(cx, plan.parameters[0].source, inner).size if plan.parameters else 1
                code.assign(total, total + weight)
        bounds.append(code.variable(total))
    count = code.let(total + int(menu.may_decline))
    code.give_if(~count, 0)
    redrawn = any(offer.parameters for offer in plans)
    for _ in code.count(0, _DRAWS if redrawn else 1):
        drawn = code.let(cx.kernel("dice", "whim", count))
        for (offer, plan), (start, stop) in zip(plans.items(), pairwise(bounds), strict=True):
            for _ in code.when(all_of([drawn < stop, drawn >= start])):
                _put(cx, code, cells_of(cx, offer, {}))
                if plan.parameters:
                    _fill_last(cx, code, offer, plan, env, code.let(stop - 1 - drawn))
                else:
                    code.give(1)
        for _ in code.when(drawn >= total if menu.may_decline else x(0)):
            _put(cx, code, _declining(cx))
            code.give(1)
    if redrawn:
        code.give(cx.kernel("turns", "listed_at_random"))


def _put(cx: Context, code: Code, cells: list[X]) -> None:
    for offset, value in enumerate(cells):
        code.assign(cell(cx.choice.at(offset)), value)


def _draw_from_drafts(cx: Context, code: Code, menu: Menu, plans: dict[Procedure, Listing], env: Env) -> None:
    width = cx.layout.width
    at, total = code.variable(0), code.variable(0)

    def draft(weight: X, cells: list[X], source: Procedure | Menu) -> None:
        code.assign(total, total + weight)
        _append(cx, code, "DRAFTS", at, [total, *cells], source)

    unfinished = []
    for offer in _unbarred(cx, code, menu):
        if not _is_drawn(cx, plan := plans[offer]):
            for inner in legal(cx, code, plan_listing(cx, offer), env):
                draft(x(1), cells_of(cx, offer, inner), offer)
            continue
        unfinished.append((offer, plan))
        for inner in legal(cx, code, plan, env, len(plan.parameters) - 1):
            draft(candidates(cx, plan.parameters[-1].source, inner).size, cells_of(cx, offer, inner), offer)
    if menu.may_decline:
        draft(x(1), _declining(cx), menu)
    code.give_if(~total, 0)
    drafts = code.let(at // (width + 1))
    for _ in code.count(0, greatest(x(_DRAWS), total // _CANDIDATES_A_DRAW) if unfinished else 1):
        drawn = code.let(cx.kernel("dice", "whim", total))
        code.assign(at, cx.kernel("turns", "draft_holding", drawn, drafts, width + 1))
        _put(cx, code, [cell(at + (offset + 1), "DRAFTS") for offset in range(width)])
        _finish_draft(cx, code, unfinished, env, code.let(cell(at, "DRAFTS") - 1 - drawn))
    if unfinished:
        code.give(cx.kernel("turns", "listed_at_random"))


def _finish_draft(cx: Context, code: Code, unfinished: list[tuple[Procedure, Listing]], env: Env, index: X) -> None:
    if not unfinished:
        code.give(1)
        return
    offer, plan = unfinished[0]
    for matches in code.either(is_chosen(cx, offer)):
        if matches:
            _fill_last(cx, code, offer, plan, env, index)
        else:
            _finish_draft(cx, code, unfinished[1:], env, index)


def _fill_last(cx: Context, code: Code, offer: Procedure, plan: Listing, env: Env, index: X) -> None:
    """Fill in the last parameter of the draft that was drawn, and return if that makes a legal choice."""
    *head, last = plan.parameters
    arguments, inner = chosen(cx, offer), dict(env)
    for variable in (parameter.variable for parameter in head):
        inner[variable] = cx.typed(code.let(arguments[variable]), variable.type, present=True)
    source = candidates(cx, last.source, inner)
    member = code.let(source.at(index))
    inner[last.variable] = cx.typed(member, last.variable.type, present=True)
    present = member.something if last.variable.type in THINGS else x(1)
    for _ in code.when(all_of([present, source.test(inner[last.variable]), passes(cx, last.tests, inner)])):
        code.assign(arguments[last.variable], member)
        code.give(1)
