"""The statements that change terrain: that of a grid's places and edges, and the features on a table."""

from __future__ import annotations

from hulldown.compiler.ir.code import Code, Operand, Signature, X, all_of, cell, greatest, least
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.compiler.lower.expressions.tabletop import feature_record
from hulldown.compiler.lower.state import feature_cell, touch
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.compiler.lower.statements.tracks import start_tracks_of
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.check.pieces import WIDEST_TABLE
from hulldown.language.model import Term
from hulldown.language.ops import Aspect
from hulldown.language.types import FEATURE, PLACE

_FIGURES = ("place", "facing", "length", "width", "diameter")  # that give a feature its shape


@registry.statement(ops.PUT_TERRAIN, ops.TAKE_TERRAIN)
def put_or_take_terrain(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (holder,), putting = scope.routine, arguments(cx, scope, term), term.op is ops.PUT_TERRAIN
    held, bit = cell(holder + cx.layout.terrain[term.args[0].type]), 1 << term.data.number
    for _ in code.when(holder.something):
        code.assign(held, held | bit if putting else held & ~bit)
        touch(cx, code, Aspect.TERRAIN)
        cx.report(code, "put" if putting else "take", term.origin, term.data, (term.args[0].type, holder))


@registry.statement(ops.PUT_FEATURE)
def put_feature(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (place, *given) = scope.routine, arguments(cx, scope, term)
    figures: list[Operand] = [1, *term.data.size]
    if given:
        sizes = [least(greatest(size, 1), WIDEST_TABLE) for size in given[1:]]
        figures = [greatest(given[0], 1), *sizes, 0] if sizes[1:] else [1, 0, 0, *sizes]
    for _ in code.when(place.something):
        cx.fault(code, cell(cx.layout.feature_count) >= cx.layout.features, memory.TOO_MANY_FEATURES, term.origin)
        code.do(lay_feature(cx)(1 << term.data.number, place, *figures))
        cx.report(code, "put", term.origin, term.data, (PLACE, place))


@registry.statement(ops.MOVE_FEATURE)
def move_feature(cx: Context, scope: BlockScope, term: Term) -> None:
    """Moving a removed feature puts it back, as when something that was carried is dropped."""
    code, (feature, place) = scope.routine, arguments(cx, scope, term)
    start = feature_cell(cx, "place", feature)
    for _ in code.when(all_of([feature.something, place.something])):
        cx.report(code, "move", term.origin, None, (FEATURE, feature), (PLACE, place), (PLACE, start))
        code.assign(start, place)
        _reshape(cx, code, feature)
        code.assign(feature_cell(cx, "removed", feature), 0)
        touch(cx, code, Aspect.TERRAIN)


@registry.statement(ops.REMOVE_FEATURE)
def remove_feature(cx: Context, scope: BlockScope, term: Term) -> None:
    code, (feature,) = scope.routine, arguments(cx, scope, term)
    for _ in code.when(feature.something):
        cx.report(code, "remove", term.origin, None, (FEATURE, feature))
        code.assign(feature_cell(cx, "removed", feature), 1)
        touch(cx, code, Aspect.TERRAIN)


@remembered
def lay_feature(cx: Context) -> Signature:
    """`lay_feature(terrain bits, place, facing, length, width, diameter)` makes a feature."""
    code, layout = Code("lay_feature"), cx.layout
    terrain, figures = code.parameter(), {column: code.parameter() for column in _FIGURES}
    feature = code.variable(cell(layout.feature_count) + 1)
    code.assign(cell(layout.feature_count), feature)
    code.assign(cell(feature + layout.terrain[FEATURE]), terrain)
    for column, figure in figures.items():
        code.assign(feature_cell(cx, column, feature), figure)
    _reshape(cx, code, feature)
    start_tracks_of(cx, code, FEATURE, feature)
    touch(cx, code, Aspect.TERRAIN)
    code.give(feature)
    return cx.add(code)


def _reshape(cx: Context, code: Code, feature: X) -> None:
    figures = (feature_cell(cx, column, feature) for column in _FIGURES)
    code.do(cx.kernel("shapes", "make_box", feature_record(cx, feature), *figures))
