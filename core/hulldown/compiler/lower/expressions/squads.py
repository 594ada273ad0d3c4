"""Squads and their figures, and carriers and their passengers."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.state import all_figures, every_unit, has_status
from hulldown.compiler.lower.terms import expression
from hulldown.kernel.memory import ASIDE, LARGEST, REMOVED
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import UNIT


def squad_of(cx: Context, unit: X) -> X:
    return cx.typed(cell(unit + cx.layout.squad), UNIT, present=unit.low > 0) if cx.layout.squads else unit


@registry.value(ops.SQUAD)
def squad(cx: Context, term: Term, unit: X) -> X:
    return squad_of(cx, unit)


@registry.value(ops.IS_SQUAD)
def is_squad(cx: Context, term: Term, unit: X) -> X:
    return cell(unit + cx.layout.first_figure).differs(unit)


@registry.value(ops.LEADER)
def leader(cx: Context, term: Term, unit: X) -> X:
    if not cx.layout.squads:
        return pick(has_status(cx, unit, REMOVED), 0, unit)
    return cx.typed(cx.kernel("squads", "leader_of", unit), UNIT)


@registry.value(ops.SPREAD)
def spread(cx: Context, term: Term, unit: X) -> X:
    return cx.kernel("squads", "spread", unit).within(0, LARGEST)


def _alike(column: int, figure: X, unit: X) -> X:
    return cell(figure + column).equals(cell(unit + column))


def _stands_with(cx: Context, figure: X, unit: X) -> X:
    return all_of([_alike(cx.layout.status, figure, unit), ~has_status(cx, figure, REMOVED)])


@registry.members(ops.FIGURES)
def figures(cx: Context, code: Code, unit: X) -> Iterator[X]:
    for figure in all_figures(cx, code, unit):
        yield from (figure for _ in code.when(_stands_with(cx, figure, unit)))


@registry.membership(ops.FIGURES)
def among_figures(cx: Context, group: Term, env: Env, figure: X) -> X:
    unit, layout = expression(cx, group.args[0], env), cx.layout
    own = [figure.something, figure.equals(unit)]
    if layout.squads:
        own = [figure >= cell(unit + layout.first_figure), figure < cell(unit + layout.after_figures)]
    return all_of([*own, _stands_with(cx, figure, unit)])


@registry.members(ops.FALLEN)
def fallen(cx: Context, code: Code, unit: X) -> Iterator[X]:
    for figure in all_figures(cx, code, unit):
        yield from (figure for _ in code.when(has_status(cx, figure, REMOVED)))


@registry.members(ops.BODIES)
def bodies(cx: Context, code: Code, unit: X) -> Iterator[X]:
    for figure in all_figures(cx, code, unit):
        there = any_of([~has_status(cx, unit, REMOVED), _alike(cx.layout.place, figure, unit)])
        yield from (figure for _ in code.when(all_of([_alike(cx.layout.status, figure, unit), there])))


# Set aside


def _carrier_of(cx: Context, unit: X) -> X:
    return pick(has_status(cx, unit, ASIDE), cell(unit + cx.layout.carrier), 0) if cx.layout.carrier else x(0)


@registry.value(ops.CARRIER)
def carrier(cx: Context, term: Term, unit: X) -> X:
    return cx.typed(_carrier_of(cx, unit), UNIT)


@registry.members(ops.PASSENGERS)
def passengers(cx: Context, code: Code, carrier: X) -> Iterator[X]:
    for _ in code.when(carrier.something):
        for unit in every_unit(cx, code):
            yield from (unit for _ in code.when(_carrier_of(cx, unit).equals(carrier)))
