"""The statements that make new units."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, Operand, Signature, X, all_of, cell, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.compiler.lower.expressions.sight import everyone, tell_only_seers
from hulldown.compiler.lower.expressions.values import function_for
from hulldown.compiler.lower.state import all_figures, touch, track_cell
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.compiler.lower.statements.tracks import start_tracks_of
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.meanings import HULL_SIZES
from hulldown.language.model import Force, Origin, Term
from hulldown.language.ops import Aspect
from hulldown.language.types import KIND, PLACE, SIDE, UNIT


@registry.statement(ops.CREATE)
def create(cx: Context, scope: BlockScope, term: Term) -> None:
    unit = _raise_unit(cx, scope.routine, term.origin, *arguments(cx, scope, term))
    if secret := cx.ruleset.secrets.get(None):  # it is in no order of battle, so it could be anything
        scope.routine.assign(track_cell(cx, secret.known, unit), 0)
    if term.binds:
        scope.env[term.binds] = scope.routine.adopt(term.binds.name, UNIT, unit)


@registry.statement(ops.MUSTER)
def muster(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (which, side) = scope.routine, arguments(cx, scope, term)
    force: Force
    secret = cx.ruleset.secrets.get(None)
    first = code.variable(cell(cx.layout.unit_count) + 1) if secret else x(0)
    for force in term.data:
        for _ in code.when(which.equals(cx.ruleset.word(force.name))):
            for kind, count in force.units.items():
                for _ in code.count(0, cx.layout.figure(count)):
                    unit = _raise_unit(cx, code, term.origin, x(kind.number), side, x(0), noted=not secret)
                    if secret and kind.seen_by != "all":
                        code.assign(track_cell(cx, secret.knew, unit), memory.UNNUMBERED)
    if secret:  # or the order of the force's lines would tell which is which
        code.do(cx.kernel("hidden", "number_afresh"))
        for unit in code.count(first, cell(cx.layout.unit_count) + 1) if cx.traced else ():
            _note_new_unit(cx, code, term.origin, unit, cell(unit + cx.layout.kind), side, x(0))


def _raise_unit(cx: Context, code: Code, origin: Origin, kind: X, side: X, place: X, *, noted: bool = True) -> X:
    unit = code.variable(0)
    for _ in code.when(all_of([kind.something, side.something])):
        cx.fault(code, cell(cx.layout.unit_count) >= cx.layout.units, memory.TOO_MANY_UNITS, origin)
        if cx.layout.squads:
            sizes = [0, *(sum(member.least for member in it.members) for it in cx.ruleset.kinds)]
            wanted = cell(cx.layout.figure_count) + cx.look_up(sizes, kind)
            cx.fault(code, wanted > cx.layout.figures, memory.TOO_MANY_UNITS, origin)
        code.assign(unit, enlist(cx)(kind, side, place))
        if noted:
            _note_new_unit(cx, code, origin, unit, kind, side, place)
    return cx.typed(unit, UNIT)


def _note_new_unit(cx: Context, code: Code, origin: Origin, unit: X, kind: X, side: X, place: X) -> None:
    tell_only_seers(cx, code, None, unit)
    cx.report(code, "create", origin, None, (UNIT, unit), (KIND, kind), (SIDE, side), (PLACE, place))


@remembered
def enlist(cx: Context) -> Signature:
    """`enlist(type, side, place)` makes a unit. With no place it waits, if the game has a board."""
    code, layout = Code("enlist"), cx.layout
    kind, side, place = code.parameter(), code.parameter(), code.parameter()
    if layout.squads:
        unit, add_figure = code.variable(_begin_unit(cx)(kind, side)), _add_figure(cx)
        for squad in (it for it in cx.ruleset.kinds if it.members):
            for _ in code.when(kind.equals(squad.number)):
                for member in squad.members:
                    for _ in code.count(0, member.least):
                        code.do(add_figure(unit, member.kind.number))
        code.give(_finish_unit(cx)(unit, place))
        return cx.add(code)
    unit = _record(cx, code, layout.unit_count, 0, kind, side)
    code.do(cx.kernel("units", "move_unit", unit, place) if cx.ruleset.shape else cx.kernel("units", "enrol", unit))
    start_tracks_of(cx, code, UNIT, unit)
    touch(cx, code, Aspect.ROSTER)
    code.give(unit)
    return cx.add(code)


def _record(cx: Context, code: Code, count: int, before: int, kind: X, side: X) -> X:
    """Fill in the next unit or figure. They are counted in one cell, and numbered from after `before`."""
    layout = cx.layout
    unit = cx.typed(code.variable(cell(count) + (before + 1)), UNIT, present=True)
    code.assign(cell(count), unit - before)
    columns: dict[int, Operand] = {layout.kind: kind, layout.side: side, layout.raiser: side}
    columns |= {layout.status: memory.WAITING, layout.facing: 1 if layout.table else 0}
    if layout.squads:
        columns |= {layout.squad: unit, layout.first_figure: unit, layout.after_figures: unit + 1}
    if secret := cx.ruleset.secrets.get(None):
        in_the_open = cx.look_up([0, *(int(each.seen_by == "all") for each in cx.ruleset.kinds)], kind)
        columns |= {layout.tracks[secret.shown]: in_the_open * everyone(cx), layout.tracks[secret.known]: kind}
    for column, value in columns.items():
        code.assign(cell(unit + column), value)
    return unit


# A scenario makes a squad of its own size with these: `begin_unit`, `add_figure` for each, then `finish_unit`.


def _begin_unit(cx: Context) -> Signature:
    code = Code("begin_unit")
    code.give(_record(cx, code, cx.layout.unit_count, 0, code.parameter(), code.parameter()))
    return cx.add(code)


def _add_figure(cx: Context) -> Signature:
    code, layout = Code("add_figure"), cx.layout
    squad, kind = code.parameter(), code.parameter()
    figure = _record(cx, code, layout.figure_count, layout.units, kind, cell(squad + layout.side))
    code.assign(cell(figure + layout.squad), squad)
    for _ in code.when(cell(squad + layout.first_figure).equals(squad)):
        code.assign(cell(squad + layout.first_figure), figure)
    code.assign(cell(squad + layout.after_figures), figure + 1)
    code.give(figure)
    return cx.add(code)


def _finish_unit(cx: Context) -> Signature:
    code = Code("finish_unit")
    unit, place = cx.typed(code.parameter(), UNIT, present=True), code.parameter()
    code.do(cx.kernel("squads", "move_any" if cx.ruleset.shape else "bring_on", unit, place))
    for figure in all_figures(cx, code, unit):
        start_tracks_of(cx, code, UNIT, figure)
    start_tracks_of(cx, code, UNIT, unit)
    touch(cx, code, Aspect.ROSTER)
    code.give(unit)
    _write_breadth(cx)
    return cx.add(code)


def _write_breadth(cx: Context) -> None:
    code = Code("breadth")
    unit, sizes = code.parameter(), (meaning.value(cx.ruleset) for meaning in HULL_SIZES if cx.layout.table)
    code.give(sum((function_for(cx, size)(unit) for size in sizes if size and size.noun == "stat"), x(0)))
    cx.add(code)
