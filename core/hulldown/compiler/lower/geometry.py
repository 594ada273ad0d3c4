"""Compiles points, shapes and features on a measured table. A shape is the address of a record in scratch space."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from hulldown.compiler.board.tabletop import point
from hulldown.compiler.ir.code import Code, Value, X, all_of, cell, x
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.paths import Paths
from hulldown.kernel.memory import LARGEST
from hulldown.kernel.shapes_layout import AXIS_BITS, FINE, HALF_LENGTH, HALF_WIDTH, MARGIN, NEVER, RADIUS, RECORD
from hulldown.language.model import Term
from hulldown.language.types import SHAPE


def _test(routine: str) -> Callable[..., X]:
    def method(self: Geometry, term: Term, *values: X) -> X:
        return self.shapes(routine, *values).within(0, 1)

    return method


def _maker(routine: str) -> Callable[..., X]:
    def method(self: Geometry, term: Term, *values: Value) -> X:
        return self.shapes(routine, self.scratch(RECORD), *values)

    return method


class Geometry(Paths):
    def shapes(self, routine: str, *values: Value) -> X:
        return self.kernel("shapes", routine, *values)

    _overlapping, _wholly_in, _within, _inside = map(_test, ("overlapping", "wholly_in", "within", "inside"))
    _box, _sweep, _line = map(_maker, ("make_box", "make_sweep", "make_line"))
    _beam, _cone, _rectangle = map(_maker, ("make_ray", "make_cone", "make_rectangle"))

    def _circle(self, term: Term, radius: X, centre: X) -> X:
        return self._box(term, centre, 1, 0, 0, radius * 2)

    def _table(self, term: Term) -> X:
        assert self.layout.table
        return self._rectangle(term, point(0, 0), point(self.layout.table.width, self.layout.table.depth))

    def compile_width(self, term: Term, env: Env) -> X:
        """Across a shape's facing, which for the table and a rectangle is north; its depth is along it."""
        if term.args[0].op == "table":
            return x(getattr(self.layout.table, term.op))
        shape, half = self.expression(term.args[0], env), HALF_WIDTH if term.op == "width" else HALF_LENGTH
        return cell(shape + half) + cell(shape + RADIUS) >> FINE - 1

    compile_depth = compile_width

    def _gap(self, term: Term, one: X, other: X) -> X:
        return self.shapes("gap", one, other).within(0, NEVER)

    def _along(self, term: Term, line: X, other: X) -> X:
        return self.shapes("distance_along", line, other).within(0, NEVER)

    def _x(self, term: Term, place: X) -> X:
        return ((place >> AXIS_BITS) - MARGIN).within(-MARGIN, 2 * MARGIN)

    def _y(self, term: Term, place: X) -> X:
        return ((place & (1 << AXIS_BITS) - 1) - MARGIN).within(-MARGIN, 2 * MARGIN)

    def _point(self, term: Term, *values: X) -> X:
        return self.typed(self.shapes("point_from", *values), term.type)

    def _bearing(self, term: Term, direction: X) -> X:
        count = self.layout.directions
        return self.look_up([0, *(step * 360 // count for step in range(count))], direction)

    def _place_at(self, term: Term, column: X, row: X) -> X:
        if not self.layout.table:
            return super()._place_at(term, column, row)
        return self.typed(self.shapes("point_at", column, row), term.type, present=True)

    def _direction(self, term: Term, start: X, end: X) -> X:
        if not self.layout.table:
            return super()._direction(term, start, end)
        return self.typed(self.shapes("direction_between", start, end), term.type)

    def _angle(self, term: Term, unit: X, place: X) -> X:
        if not self.layout.table:
            return super()._angle(term, unit, place)
        facing, start = cell(unit + self.layout.facing), cell(unit + self.layout.place)
        return self.shapes("angle_off", facing, start, place).within(0, 180)

    # Features

    def feature_cell(self, column: str, feature: X) -> X:
        return cell(feature + self.layout.feature[column])

    def _feature_shape(self, term: Term, feature: X) -> X:
        return (feature * RECORD + self.layout.records).within(0, LARGEST)

    def _feature_place(self, term: Term, feature: X) -> X:
        return self.typed(self.feature_cell(term.op.removeprefix("feature_"), feature), term.type)

    _feature_facing = _feature_removed = _feature_place

    def _each_features(self, code: Code) -> Iterator[X]:
        for feature in code.count(1, cell(self.layout.feature_count) + 1):
            yield from (feature for _ in code.when(~self.feature_cell("removed", feature)))

    def reshape(self, code: Code, feature: X) -> None:
        sizes = (self.feature_cell(column, feature) for column in ("place", "facing", "length", "width", "diameter"))
        code.do(self.shapes("make_box", self._feature_shape(Term("shape"), feature), *sizes))

    # Any point or bearing can be chosen, and some are listed.

    def _plain_members(self, code: Code, group: Term, values: list[X]) -> Iterator[X]:
        if not self.layout.table or group.op not in ("places", "directions"):
            return super()._plain_members(code, group, values)
        listed = self.layout.table.spots() if group.op == "places" else range(1, 361, 45)
        return code.cells(0, len(listed), self.table(listed))

    def _plainly_holds(self, group: Term, values: list[X], thing: X) -> X:
        if self.layout.table and group.op == "places":
            east, north = self._x(group, thing), self._y(group, thing)
            return all_of([east >= 0, north >= 0, east <= self.layout.table.width, north <= self.layout.table.depth])
        return super()._plainly_holds(group, values, thing)

    def members_of_where(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        """A shape that is the same for every member is made once."""
        hoisted: dict[object, X] = dict(env.items())
        pending = [group.args[1]] if self.layout.table else []
        while pending:
            term = pending.pop()
            if term.type == SHAPE and all(variable in env for variable in term.variables()):
                hoisted[term] = code.let(self.expression(term, env) + x(0))
            elif not term.binds:
                pending += term.args
        return super().members_of_where(code, group, hoisted, distinct)  # type: ignore[arg-type]
