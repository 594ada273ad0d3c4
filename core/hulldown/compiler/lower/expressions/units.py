"""Units: what is known of one, their types, and the groups of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, greatest, pick, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions.sides import allied, other_of_two
from hulldown.compiler.lower.expressions.sight import peek
from hulldown.compiler.lower.expressions.squads import squad_of
from hulldown.compiler.lower.state import has_status, roster
from hulldown.compiler.lower.terms import expression, operands
from hulldown.kernel.memory import ASIDE, IN_PLAY, REMOVED, WAITING
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import KIND, SIDE, UNIT

_STATUS: dict[ops.Op, int] = {
    **dict.fromkeys((ops.IN_PLAY, ops.UNITS, ops.SIDE_UNITS), IN_PLAY),
    **dict.fromkeys((ops.WAITING, ops.RESERVES, ops.SIDE_RESERVES), WAITING),
    **dict.fromkeys((ops.REMOVED, ops.CASUALTIES, ops.SIDE_CASUALTIES), REMOVED),
    **dict.fromkeys((ops.ASIDE, ops.UNITS_ASIDE, ops.SIDE_UNITS_ASIDE), ASIDE),
}


@registry.value(ops.IN_PLAY, ops.WAITING, ops.REMOVED, ops.ASIDE)
def status(cx: Context, term: Term, unit: X) -> X:
    return has_status(cx, unit, _STATUS[term.op])


@registry.value(ops.SIDE)
def side_of(cx: Context, term: Term, unit: X) -> X:
    return cx.typed(cell(unit + cx.layout.side), term.type, present=unit.low > 0)


@registry.value(ops.PLACE, ops.FACING)
def position(cx: Context, term: Term, unit: X) -> X:
    return cx.typed(cell(unit + (cx.layout.place if term.op is ops.PLACE else cx.layout.facing)), term.type)


@registry.value(ops.OCCUPANT)
def occupant(cx: Context, term: Term, place: X) -> X:
    unit = cell(place + cx.layout.occupant)
    return cx.typed(unit if place.low > 0 else greatest(unit, 0), UNIT)


@registry.value(ops.EMPTY)
def empty(cx: Context, term: Term, place: X) -> X:
    return ~cell(place + cx.layout.occupant)


# Types


@registry.value(ops.TYPE)
def type_of(cx: Context, term: Term, unit: X) -> X:
    return peek(cx, None, unit, cx.typed(cell(unit + cx.layout.kind), KIND, present=unit.low > 0))


@registry.value(ops.BY_TYPE)
def by_type(cx: Context, term: Term, unit: X, *figures: X) -> X:
    """A stat, which has a figure for each type."""
    kind = type_of(cx, term, unit)
    result = cx.look_up([0, *(figure.known or 0 for figure in figures)], kind)
    for number, figure in enumerate(figures, 1):
        if figure.known is None:
            result = pick(kind.equals(number), figure, result)
    return result


@registry.value(ops.DESCENDS)
def descends(cx: Context, term: Term, kind: X, ancestor: X) -> X:
    kinds = cx.ruleset.kinds
    if ancestor.known:
        family = kinds[ancestor.known - 1].family
        if len(family) == 1:
            return kind.equals(ancestor)
        return cx.look_up([0, *(int(other in family) for other in kinds)], kind)
    if all(len(other.family) == 1 for other in kinds):
        return kind.equals(ancestor)
    # Only types that have heirs get a row, or the table would grow with the square of a long list of units.
    rows = {other: row for row, other in enumerate((it for it in kinds if len(it.family) > 1), 1)}
    table = [int(bool(a and b and b in a.family)) for a in (None, *rows) for b in (None, *kinds)]
    start = cx.look_up([0, *(rows.get(other, 0) * (len(kinds) + 1) for other in kinds)], ancestor)
    return any_of([all_of([kind.equals(ancestor), kind.differs(0)]), cx.look_up(table, start + kind).differs(0)])


@registry.members(ops.TYPES)
def types(cx: Context, code: Code) -> Iterator[X]:
    kinds = [kind.number for kind in cx.ruleset.kinds if kind.noun == "unit" and not kind.removed]
    return code.cells(0, len(kinds), cx.table([*kinds, 0]))


# Groups of units


@registry.members(ops.UNITS)
def units(cx: Context, code: Code) -> Iterator[X]:
    return _units_where(cx, code, lambda unit: _stands(cx, unit, IN_PLAY))


@registry.members(ops.RESERVES, ops.SIDE_RESERVES)
def reserves(cx: Context, code: Code, side: X | None = None) -> Iterator[X]:
    return _units_where(cx, code, lambda unit: _stands(cx, unit, WAITING, side))


@registry.members(ops.CASUALTIES, ops.SIDE_CASUALTIES)
def casualties(cx: Context, code: Code, side: X | None = None) -> Iterator[X]:
    return _units_where(cx, code, lambda unit: _stands(cx, unit, REMOVED, side))


@registry.members(ops.UNITS_ASIDE, ops.SIDE_UNITS_ASIDE)
def units_aside(cx: Context, code: Code, side: X | None = None) -> Iterator[X]:
    return _units_where(cx, code, lambda unit: _stands(cx, unit, ASIDE, side))


@registry.members(ops.SIDE_UNITS)
def side_units(cx: Context, code: Code, side: X) -> Iterator[X]:
    return code.listed(roster(cx, side))


@registry.membership(ops.UNITS, ops.RESERVES, ops.CASUALTIES, ops.SIDE_UNITS, ops.SIDE_RESERVES, ops.SIDE_CASUALTIES)
def among_units(cx: Context, group: Term, env: Env, unit: X) -> X:
    return all_of([_no_figure(cx, unit), _stands(cx, unit, _STATUS[group.op], *operands(cx, group, env))])


@registry.members(ops.FRIENDS)
def friends(cx: Context, code: Code, unit: X) -> Iterator[X]:
    for other in side_units(cx, code, cell(unit + cx.layout.side)):
        yield from (other for _ in code.when(other.differs(squad_of(cx, unit))))


@registry.members(ops.SIDE_ENEMIES)
def side_enemies(cx: Context, code: Code, side: X) -> Iterator[X]:
    if cx.layout.duel:
        return side_units(cx, code, other_of_two(cx, side))
    return _units_where(cx, code, lambda unit: _is_enemy(cx, unit, side))


@registry.membership(ops.SIDE_ENEMIES)
def among_enemies(cx: Context, group: Term, env: Env, unit: X) -> X:
    return all_of([_no_figure(cx, unit), _is_enemy(cx, unit, expression(cx, group.args[0], env))])


@registry.members(ops.UNIT_ENEMIES)
def unit_enemies(cx: Context, code: Code, unit: X) -> Iterator[X]:
    return side_enemies(cx, code, code.let(cx.typed(cell(unit + cx.layout.side), SIDE)))


def _units_where(cx: Context, code: Code, test: Callable[[X], X]) -> Iterator[X]:
    for unit in code.count(1, cell(cx.layout.unit_count) + 1):
        yield from (unit for _ in code.when(test(unit)))


def _no_figure(cx: Context, unit: X) -> X:
    return unit <= cx.layout.units if cx.layout.squads else x(1)


def _stands(cx: Context, unit: X, status: int, side: X | None = None) -> X:
    standing = has_status(cx, unit, status)
    return standing if side is None else all_of([standing, cell(unit + cx.layout.side).equals(side)])


def _is_enemy(cx: Context, unit: X, side: X) -> X:
    return all_of([has_status(cx, unit, IN_PLAY), ~allied(cx, cell(unit + cx.layout.side), side), side.something])
