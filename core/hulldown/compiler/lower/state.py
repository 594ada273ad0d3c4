"""The cells of the state that both expressions and statements need."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, cell, x
from hulldown.compiler.lower.context import Context, remembered
from hulldown.kernel import memory
from hulldown.language.effects import Resource
from hulldown.language.model import Rule, Track
from hulldown.language.types import UNIT


def has_status(cx: Context, unit: X, status: int) -> X:
    return cell(unit + cx.layout.status).equals(status)


def roster(cx: Context, side: X) -> X:
    """The address of the list of a side's units in play."""
    return side * (cx.layout.units + 1) + cx.layout.roster


def every_unit(cx: Context, code: Code) -> Iterator[X]:
    """Each that has been made, in play or not, and each figure."""
    layout = cx.layout
    if not layout.squads:
        yield from code.count(1, cell(layout.unit_count) + 1)
        return
    for unit in code.count(1, cell(layout.figure_count) + layout.units + 1):
        yield from (unit for _ in code.when(cell(unit + layout.status)))


def all_figures(cx: Context, code: Code, unit: X) -> Iterator[X]:
    """Standing or fallen. A unit that is no squad is its own one."""
    if not cx.layout.squads:
        return (unit for _ in code.when(unit.something))
    figures = code.count(cell(unit + cx.layout.first_figure), cell(unit + cx.layout.after_figures))
    return (cx.typed(figure, UNIT, present=True) for figure in figures)


def track_address(cx: Context, track: Track, owner: X | None = None) -> X:
    """Of a track, a marker or a pile."""
    return (x(0) if owner is None else owner) + cx.layout.tracks[track]


def track_cell(cx: Context, track: Track, owner: X | None = None) -> X:
    return cell(track_address(cx, track, owner))


def feature_cell(cx: Context, column: str, feature: X) -> X:
    return cell(feature + cx.layout.feature[column])


def mark_fired(code: Code, rule: Rule) -> None:
    code.assign(cell(rule.number, "FIRED"), 1)


# A standing victory has a bit, which is set by any write to what it reads, and is judged only then.


@remembered
def _watched(cx: Context) -> list[set[Resource]]:
    return [cx.effects.reads(term) for _, term in cx.ruleset.victories]


def watchers(cx: Context, resource: Resource) -> int:
    """The standing victories that read something, as a set of bits."""
    return sum({1 << index % memory.MASK_BITS for index, reads in enumerate(_watched(cx)) if resource in reads})


def touch(cx: Context, code: Code, resource: Resource) -> None:
    if bits := watchers(cx, resource):
        code.assign(cell(memory.STALE), cell(memory.STALE) | bits)


# Inside `together`, a change is only added to a cell of its own, and carried out at the end.


def deferring(cx: Context, what: object) -> X:
    return cell(cx.layout.together) if what in cx.layout.pending else x(0)


def pending_cell(cx: Context, what: object, holder: X) -> X:
    return cell(holder + cx.layout.pending[what])


def defer(cx: Context, code: Code, what: object, holder: X, amount: X) -> None:
    pending = pending_cell(cx, what, holder)
    code.assign(pending, pending + amount)
