"""Compiles groups as loops that are fused with whatever consumes them, so that few lists are ever built."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from hulldown.compiler.board.grid import SLOTS
from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, greatest, least, pick, x
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.scalars import Scalars, is_thing
from hulldown.kernel import memory
from hulldown.language.model import Origin, Term
from hulldown.language.types import AMOUNTS, NUMBER, SIDE, THINGS, UNIT

_STATUSES = {"units": memory.IN_PLAY, "reserves": memory.WAITING, "casualties": memory.REMOVED}
_EVERY = ("places", "edges", "sides", "directions")
_ONE_LOOP = ("pile", "ray", "numbers", "between", "var")
_TESTED = {*_EVERY, *_STATUSES, *(f"side_{name}" for name in _STATUSES)}
_TESTED |= {"side_enemies", "numbers", "area", "places_in_row", "places_in_column"}
_SHORT_LOOP = 50
_MANY_UNITS = 160
_UNROLLED = 4
_LONGEST_RUN = 1000


def bound(term: Term, env: Env, member: X) -> Env:
    assert term.binds
    return {**env, term.binds: member}


def origin_in(group: Term) -> Origin:
    return next((term.origin for term in group.walk() if term.origin.rule), group.origin)


class Groups(Scalars):
    def opened(self, group: Term, env: Env, code: Code | None = None) -> tuple[Term, Env]:
        """A group with any name that it goes by replaced by what that stands for."""
        raise NotImplementedError

    def members(self, code: Code, group: Term, env: Env, distinct: bool = True) -> Iterator[X]:
        """Yields inside the loop, perhaps more than once. Unless `distinct`, a thing may come round twice."""
        group, env = self.opened(group, env, code)
        if group.op in ("giving", "list") and distinct and is_thing(group) and not self._plainly_distinct(group):
            code.assign(cell(seen := self.scratch(self.room(group) + 1)), 0)
            limit = self.room(group), self.site("fault", origin_in(group))
            for member in self.members(code, group, env, distinct=False):
                yield from (member for _ in code.when(self.kernel("sums", "admit", seen, member, *limit)))
            return
        if composite := getattr(self, f"members_of_{group.op}", None):
            yield from composite(code, group, env, distinct)
            return
        values = [code.let(self.expression(argument, env)) for argument in group.args]
        self._pay_for(code, group, values)
        for member in self._plain_members(code, group, values):
            yield member if group.type.member in AMOUNTS else self.typed(member, group.type.member, present=True)

    def _pay_for(self, code: Code, group: Term, values: list[X]) -> None:
        """Long loops burn fuel, so that no nest of them can hang a game."""
        size = x(self.room(group) if group.op in ("places", "edges", "area") or group.type.member == UNIT else 0)
        if group.op == "numbers":
            size = greatest(values[1] - values[0] + 1, 0)
        if size.high > (_MANY_UNITS if group.type.member == UNIT else _SHORT_LOOP):
            self.burn(code, size, origin_in(group))

    @staticmethod
    def _plainly_distinct(group: Term) -> bool:
        if group.op == "giving":
            return False
        return len(group.args) == 1 or len({a.data for a in group.args if a.op == "const"}) == len(group.args)

    def _plain_members(self, code: Code, group: Term, values: list[X]) -> Iterator[X]:
        op, layout = group.op, self.layout
        if op == "sides" and layout.sides <= 2:
            yield from map(x, range(1, layout.sides + 1))
        elif op in _EVERY:
            yield from code.count(1, layout.population(group.type.member) + 1)
        elif op == "side_units":
            yield from code.listed(self.roster(values[0]))
        elif op == "friends":
            for unit in code.listed(self.roster(cell(values[0] + layout.side))):
                yield from (unit for _ in code.when(unit.differs(values[0])))
        elif op in ("side_enemies", "unit_enemies"):
            side = values[0] if op == "side_enemies" else code.let(self.typed(cell(values[0] + layout.side), SIDE))
            if layout.duel:
                yield from code.listed(self.roster(self._opponent(group, side)))
            else:
                yield from self._units(code, lambda unit: self._is_enemy(unit, side))
        elif op.removeprefix("side_") in _STATUSES:
            yield from self._units(code, lambda unit: self._plainly_holds(group, values, unit))
        else:
            yield from getattr(self, f"_each_{op}")(code, *values)

    def _units(self, code: Code, test: Callable[[X], X]) -> Iterator[X]:
        for unit in code.count(1, cell(self.layout.unit_count) + 1):
            yield from (unit for _ in code.when(test(unit)))

    def _is_enemy(self, unit: X, side: X) -> X:
        return all_of(
            [self.has_status(unit, memory.IN_PLAY), ~self.allied(cell(unit + self.layout.side), side), side.something]
        )

    @staticmethod
    def _present(code: Code, thing: X) -> Iterator[X]:
        thing = code.let(thing)
        return (thing for _ in code.when(thing.something))

    def _each_types(self, code: Code) -> Iterator[X]:
        kinds = [kind.number for kind in self.ruleset.kinds if kind.noun == "unit" and not kind.removed]
        return code.cells(0, len(kinds), self.table([*kinds, 0]))

    def _each_teammates(self, code: Code, side: X) -> Iterator[X]:
        """Its whole team, itself included."""
        for other in code.count(1, self.layout.sides + 1):
            yield from (other for _ in code.when(all_of([side.something, self.allied(side, other)])))

    def _each_turn_order(self, code: Code) -> Iterator[X]:
        first = code.let(greatest(cell(memory.FIRST), 1) - 1)
        for step in code.count(0, self.layout.sides):
            side = code.let((first + step) % self.layout.sides + 1)
            yield from (side for _ in code.when(~(cell(memory.BEATEN) >> side & 1)))

    def _each_numbers(self, code: Code, first: X, last: X) -> Iterator[X]:
        return code.count(first, last + 1)

    def _each_places_in_row(self, code: Code, row: X) -> Iterator[X]:
        for _ in code.when(all_of([row >= 1, row <= self.grid.rows])):
            yield from code.count((row - 1) * self.grid.columns + 1, row * self.grid.columns + 1)

    def _each_places_in_column(self, code: Code, column: X) -> Iterator[X]:
        for _ in code.when(all_of([column >= 1, column <= self.grid.columns])):
            yield from (code.let(row * self.grid.columns + column) for row in code.count(0, self.grid.rows))

    def _corners(self, table: str, one: X, other: X) -> tuple[X, X]:
        ends = self.read(table, one), self.read(table, other)
        return least(*ends), greatest(*ends)

    def _each_area(self, code: Code, one: X, other: X) -> Iterator[X]:
        for _ in code.when(all_of([one.something, other.something])):
            west, east = map(code.let, self._corners("column", one, other))
            first, last = self._corners("row", one, other)
            for row in code.count(first - 1, last):
                yield from code.count(row * self.grid.columns + west, row * self.grid.columns + east + 1)

    def _each_neighbours(self, code: Code, place: X) -> Iterator[X]:
        start = code.let(place * SLOTS + 1)
        for other in code.cells(start, start + len(self.grid.directions), self.chart("neighbour")):
            yield from self._present(code, other)

    def _each_ray(self, code: Code, start: X, direction: X) -> Iterator[X]:
        place = code.variable(self.neighbour(start, direction))
        for _ in code.repeat_while(place):
            yield place
            code.assign(place, self.neighbour(place, direction))

    def _each_between(self, code: Code, start: X, end: X) -> Iterator[X]:
        key = code.let(self.read("key", start))
        for offset in code.listed(self.vector("line", start, end), self.chart("lines")):
            yield from self._present(code, self.read("place_at", key + offset))

    def _sides_of_line(self, code: Code, start: X, end: X) -> X:
        line = code.let(self.vector("line", start, end))
        return code.let(line + self.read("lines", line) + 1)

    def _each_edges_between(self, code: Code, start: X, end: X) -> Iterator[X]:
        """Those on the rim are left out, since they have no second place."""
        sides = self._sides_of_line(code, start, end)
        for number in code.count(0, self.read("lines", sides)):
            left = code.let(self.read("place_at", self.read("key", start) + self.read("lines", sides + number * 2 + 1)))
            slot = code.let(left * SLOTS + self.read("lines", sides + number * 2 + 2))
            yield from (code.let(self.read("edge_at", slot)) for _ in code.when(self.read("neighbour", slot)))

    def _each_edges_facing(self, code: Code, start: X, end: X) -> Iterator[X]:
        sides = self._sides_of_line(code, start, end)
        for direction in code.listed(sides + self.read("lines", sides) * 2 + 1, self.chart("lines")):
            yield from self._present(code, self.read("edge_at", start * SLOTS + direction))

    def _each_edge_places(self, code: Code, edge: X) -> Iterator[X]:
        for place in code.cells(edge * 2, edge * 2 + 2, self.chart("edge_places")):
            yield from self._present(code, place)

    # Groups that are made of other terms

    def members_of_var(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        return self._listed(code, group, env[group.data])

    def _listed(self, code: Code, group: Term, address: X) -> Iterator[X]:
        return (self.typed(member, group.type.member, present=True) for member in code.listed(address))

    def members_of_list(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        values = [self.expression(argument, env) for argument in group.args]
        if len(values) > _UNROLLED:
            address = self.scratch(len(values))
            for index, value in enumerate(values):
                code.assign(cell(address + index), value)
        for value in values if len(values) <= _UNROLLED else code.cells(address, address + len(values)):
            yield from self._given(code, group, value)

    def _given(self, code: Code, group: Term, value: X) -> Iterator[X]:
        if group.type.member in THINGS:
            yield from (self.typed(thing, group.type.member, present=True) for thing in self._present(code, value))
        else:
            yield code.let(value)

    def members_of_where(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        for member in self.members(code, group.args[0], env, distinct):
            yield from (member for _ in code.when(self.expression(group.args[1], bound(group, env, member))))

    def members_of_while(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        source, test = group.args
        if source.op in _ONE_LOOP:
            for member in self.members(code, source, env, distinct):
                code.break_if(~self.expression(test, bound(group, env, member)))
                yield member
            return
        going = code.variable(1)
        for member in self.members(code, source, env, distinct):
            code.assign(going, all_of([going, self.expression(test, bound(group, env, member))]))
            yield from (member for _ in code.when(going))

    def members_of_giving(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        source, body = group.args
        for member in self.members(code, source, env, distinct and not is_thing(group)):
            if body.type.item:
                yield from self.members(code, body, bound(group, env, member), distinct)
            else:
                yield from self._given(code, group, self.expression(body, bound(group, env, member)))

    def members_of_joined(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        for part in group.args:
            yield from self.members(code, part, env, distinct)

    def members_of_if(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        for holds in code.either(self.expression(group.args[0], env)):
            yield from self.members(code, group.args[1 if holds else 2], env, distinct)

    # Lists

    def room(self, group: Term) -> int:
        """The most members that a list of this group is given."""
        if group.op == "numbers" and all(end.op in ("const", "option") for end in group.args):
            first, last = map(self.layout.figure, group.args)
            return min(max(last - first + 1, 1), _LONGEST_RUN)
        if is_thing(group) and group.op != "weighted":
            return self.layout.room(group.type.member)
        return max(self.layout.room(NUMBER), len(group.args))

    def listing(self, group: Term, env: Env, address: X | None = None) -> X:
        def write(code: Code, env: Env, address: X) -> None:
            code.assign(cell(address), 0)
            site = self.site("fault", origin_in(group))
            for member in self.members(code, group, env):
                code.do(self.kernel("sums", "append", address, member, self.room(group), site))
            code.give(address)

        return self.helper(
            "list", [group], env, write, self.scratch(self.room(group) + 1) if address is None else address
        )

    # Membership

    def compile_in(self, term: Term, env: Env) -> X:
        def write(code: Code, env: Env) -> None:
            code.give(self.holds(term.args[1], env, code.let(self.expression(term.args[0], env))))

        thing = self.expression(term.args[0], env)
        return self.holds(term.args[1], env, thing) if thing.cost < 8 else self.helper("in", [term], env, write)

    def holds(self, group: Term, env: Env, thing: X) -> X:
        """Whether `thing` is a member, found without a loop where that is possible."""
        group, env = self.opened(group, env)
        match group.op:
            case "where":
                return all_of(
                    [self.holds(group.args[0], env, thing), self.expression(group.args[1], bound(group, env, thing))]
                )
            case "joined":
                return any_of(self.holds(part, env, thing) for part in group.args)
            case "if":
                test = self.expression(group.args[0], env)
                if test.known is not None:
                    return self.holds(group.args[1 if test.known else 2], env, thing)
                return pick(test, *(self.holds(part, env, thing) for part in group.args[1:]))
            case "list":
                listed = any_of(thing.equals(self.expression(member, env)) for member in group.args)
                return all_of([thing.something, listed]) if group.type.member in THINGS else listed
            case "path":
                return self.reaches(group, env, thing)
            case op if op in _TESTED:
                return self._plainly_holds(group, [self.expression(argument, env) for argument in group.args], thing)

        def write(code: Code, env: Env, thing: X) -> None:
            for member in self.members(code, group, env, distinct=False):
                code.give_if(member.equals(thing), 1)
            code.give(0)

        return self.helper("has", [group], env, write, thing).within(0, 1)

    def reaches(self, path: Term, env: Env, goal: X) -> X:
        raise NotImplementedError

    def _plainly_holds(self, group: Term, values: list[X], thing: X) -> X:
        op, side = group.op, cell(thing + self.layout.side)
        if op in _EVERY:
            return thing.something
        if status := _STATUSES.get(op.removeprefix("side_")):
            return all_of([self.has_status(thing, status), *(side.equals(value) for value in values)])
        if op == "side_enemies":
            return self._is_enemy(thing, values[0])
        if op == "numbers":
            return all_of([thing >= values[0], thing <= values[1]])
        if op == "area":
            spans = [(self.read(table, thing), *self._corners(table, *values)) for table in ("column", "row")]
            inside = [test for at, low, high in spans for test in (at >= low, at <= high)]
            return all_of([*(value.something for value in values), *inside])
        on_line = self.read(op.removeprefix("places_in_"), thing).equals(values[0])
        return on_line if values[0].low > 0 else all_of([thing.something, on_line])
