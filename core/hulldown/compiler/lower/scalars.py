"""Compiles expressions that need no loop. Each op of a term has a method of its name."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from hulldown.compiler.board.grid import FAR, SLOTS
from hulldown.compiler.ir.code import Code, X, all_of, any_of, call, cell, greatest, least, pick, x
from hulldown.compiler.lower.context import Context, Env
from hulldown.documents.problems import refusal
from hulldown.kernel import memory
from hulldown.language.model import Kind, Term
from hulldown.language.types import KIND, SIDE, THINGS, UNIT

_HEADER = {"first_side": memory.FIRST, "acting_side": memory.ACTING}
_STATUS = {"removed": memory.REMOVED, "waiting": memory.WAITING, "in_play": memory.IN_PLAY}
_COLUMNS = {"side": "side", "type": "kind", "place": "place", "facing": "facing"}
_COMPARISONS = {"equal": X.equals, "at_least": X.__ge__, "at_most": X.__le__, "more_than": X.__gt__}
_COMPARISONS["less_than"] = X.__lt__
_ARITHMETIC = {"plus": X.__add__, "minus": X.__sub__, "times": X.__mul__}
_FIXED = {"const", "option", "not", "and", "or", "columns", "rows", *_COMPARISONS}


class Scalars(Context):
    def expression(self, term: Term, env: Env) -> X:
        op = term.op
        if op == "var":
            return env[term.data]
        if op in ("const", "option"):
            figure = self.layout.figure(term)
            return x(0 if term.type == SIDE and figure > self.layout.sides else figure)  # one that is not playing
        if (hoisted := env.get(term)) is not None:  # type: ignore[call-overload]
            return cast(X, hoisted)
        if term.type.item:
            return self.listing(term, env)
        if method := getattr(self, f"compile_{op}", None):
            result: X = method(term, env)
            return result
        values = [self.expression(argument, env) for argument in term.args]
        if op in _COMPARISONS:
            return _COMPARISONS[op](*values)
        if op in _ARITHMETIC:
            return self.checked(_ARITHMETIC[op](*values), term.origin)
        if op in _STATUS:
            return self.has_status(values[0], _STATUS[op])
        if op in _COLUMNS:
            always = op in ("side", "type") and values[0].low > 0
            return self.typed(cell(values[0] + getattr(self.layout, _COLUMNS[op])), term.type, always)
        if op in _HEADER:
            return self.typed(cell(_HEADER[op]), term.type)
        plain: Callable[..., X] = getattr(self, f"_{op}")
        return plain(term, *values)

    def listing(self, group: Term, env: Env) -> X:
        """The address of a list of a group's members."""
        raise NotImplementedError

    def never(self, test: Term) -> bool:
        """Whether the options and the board rule a condition out."""
        if test.op == "and":
            return any(map(self.never, test.args))
        return all(term.op in _FIXED for term in test.walk()) and self.expression(test, {}).known == 0

    def has_status(self, unit: X, status: int) -> X:
        return cell(unit + self.layout.status).equals(status)

    def compile_and(self, term: Term, env: Env) -> X:
        return all_of(self.expression(test, env) for test in term.args)

    def compile_or(self, term: Term, env: Env) -> X:
        return any_of(self.expression(test, env) for test in term.args)

    def compile_if(self, term: Term, env: Env) -> X:
        test = self.expression(term.args[0], env)
        if test.known is not None:
            return self.expression(term.args[1 if test.known else 2], env)
        return pick(test, self.expression(term.args[1], env), self.expression(term.args[2], env))

    def compile_by_type(self, term: Term, env: Env) -> X:
        unit, *figures = term.args
        which = self.expression(Term("type", KIND, (unit,)), env)
        values = [self.expression(figure, env) for figure in figures]
        result = self.look_up([0, *(value.known or 0 for value in values)], which)
        for number, value in enumerate(values, 1):
            if value.known is None:
                result = pick(which.equals(number), value, result)
        return result

    def compile_require(self, term: Term, env: Env) -> X:
        test = self.expression(term.args[0], env)
        if test.known:
            return test
        if not self.traced:
            # Not folded to 0, as it cannot be when traced: both programs must have the same procedures.
            return X(test.node, test.cost, 0, 1)
        insertions = [(argument.type, self.expression(argument, env)) for argument in term.args[1:]]
        quiet = ~cell(memory.EXPLAINING, "WATCH")
        opens, holds = (any_of([quiet, self.note(kind, term.origin)]) for kind in ("asked", "granted"))
        refused = all_of([~quiet, self.note("refused", term.origin, term.data, (term.type, X(x(0).node)), *insertions)])
        return X(all_of([opens, any_of([all_of([test, holds]), refused])]).node, test.cost, 0, 1)

    def _not(self, term: Term, test: X) -> X:
        return ~test

    def _fires(self, term: Term, result: X) -> X:
        return self.kernel("sums", "fire", term.data.number, result).within(0, 1)

    # Arithmetic

    def _negative(self, term: Term, number: X) -> X:
        return -number

    def _divide(self, term: Term, top: X, bottom: X) -> X:
        if bottom.low <= 0 <= bottom.high:
            bottom = self.kernel("sums", "divisor", bottom, self.site("fault", term.origin))
        return top // bottom

    def _divide_up(self, term: Term, top: X, bottom: X) -> X:
        return -self._divide(term, -top, bottom)

    # The state

    def _track(self, term: Term, owner: X | None = None) -> X:
        return self.typed(cell(x(0 if owner is None else owner) + self.layout.tracks[term.data]), term.type)

    def _marker(self, term: Term, owner: X) -> X:
        return self._track(term, owner).differs(0)

    def _terrain(self, term: Term, holder: X) -> X:
        family: set[Kind] = term.data.family
        bits = cell(holder + self.layout.terrain[term.args[0].type])
        listed = (bits & sum(1 << kind.number for kind in family)).differs(0)
        return any_of([~bits, listed]) if any(kind.default for kind in family) else listed

    def _descends(self, term: Term, kind: X, ancestor: X) -> X:
        kinds = self.ruleset.kinds
        if ancestor.known:
            family = kinds[ancestor.known - 1].family
            if len(family) == 1:
                return kind.equals(ancestor)
            return self.look_up([0, *(int(other in family) for other in kinds)], kind)
        if all(len(other.family) == 1 for other in kinds):
            return kind.equals(ancestor)
        # Only types that have heirs get a row, or the table would grow with the square of a long list of units.
        rows = {other: row for row, other in enumerate((it for it in kinds if len(it.family) > 1), 1)}
        table = [int(bool(a and b and b in a.family)) for a in (None, *rows) for b in (None, *kinds)]
        start = self.look_up([0, *(rows.get(other, 0) * (len(kinds) + 1) for other in kinds)], ancestor)
        return any_of([all_of([kind.equals(ancestor), kind.differs(0)]), self.look_up(table, start + kind).differs(0)])

    def _game_over(self, term: Term) -> X:
        return cell(memory.ENDING).differs(0)

    def _beaten(self, term: Term, side: X) -> X:
        return (cell(memory.BEATEN) >> side & 1).within(0, 1)

    def _victorious(self, term: Term, side: X) -> X:
        return (cell(memory.WINNERS) >> side & 1).within(0, 1)

    def allied(self, one: X, other: X) -> X:
        """Of two sides, neither of which is nothing."""
        return one.equals(other) if self.layout.teams == self.layout.sides else ~((one - other) % self.layout.teams)

    def _team(self, term: Term, side: X) -> X:
        return self.look_up([0, *(number % self.layout.teams + 1 for number in range(self.layout.sides))], side)

    def _opponent(self, term: Term, side: X) -> X:
        sides = self.layout.sides
        if self.layout.duel:
            return (x(3) - side) if side.low > 0 else self.look_up((0, 2, 1), side)

        def write(code: Code, env: Env, side: X) -> None:
            for step in code.count(0, sides - 1):
                other = code.let((side + step) % sides + 1)
                code.give_if(all_of([side.differs(0), ~self.allied(side, other), ~self._beaten(term, other)]), other)

        return self.helper("opponent", [], {}, write, side).within(0, sides)

    def _occupant(self, term: Term, place: X) -> X:
        occupant = cell(place + self.layout.occupant)
        return self.typed(occupant if place.low > 0 else greatest(occupant, 0), UNIT)

    def _empty(self, term: Term, place: X) -> X:
        return ~cell(place + self.layout.occupant)

    # The board

    def _square(self, term: Term) -> X:
        if (place := self.grid.place(term.data)) is None:
            message = f"{term.data.upper()} is not on the board, and nothing else has that name"
            raise refusal(
                "off-board", term.origin.at, message, f"the board runs from A1 to {self.grid.name(self.grid.size)}"
            )
        return x(place)

    def _columns(self, term: Term) -> X:
        return x(self.grid.columns)

    def _rows(self, term: Term) -> X:
        return x(self.grid.rows)

    def _row(self, term: Term, place: X) -> X:
        return self.read("row", place).within(0, self.grid.rows)

    def _column(self, term: Term, place: X) -> X:
        return self.read("column", place).within(0, self.grid.columns)

    def _distance(self, term: Term, start: X, end: X) -> X:
        return self.vector("distance", start, end).within(0, FAR)

    def _direction(self, term: Term, start: X, end: X) -> X:
        return self.typed(self.vector("direction", start, end), term.type)

    def _neighbour(self, term: Term, place: X, direction: X) -> X:
        return self.neighbour(place, direction)

    def _edge(self, term: Term, place: X, direction: X) -> X:
        return self.typed(self.read("edge_at", place * SLOTS + direction), term.type)

    def _opposite(self, term: Term, direction: X) -> X:
        return self._turned(term, direction, x(self.layout.directions // 2))

    def _turned(self, term: Term, direction: X, turns: X) -> X:
        count = self.layout.directions
        if turns.known is not None:
            return self.look_up([0, *((start + turns.known) % count + 1 for start in range(count))], direction)
        return self.typed(pick(direction, (direction - 1 + turns) % count + 1, 0), term.type)

    def _place_at(self, term: Term, column: X, row: X) -> X:
        def find(column: X, row: X) -> X:
            on_board = all_of([column >= 1, column <= self.grid.columns, row >= 1, row <= self.grid.rows])
            return self.typed(pick(on_board, (row - 1) * self.grid.columns + column, 0), term.type)

        if column.cost + row.cost < 4:
            return find(column, row)
        return self.helper("place_at", [], {}, lambda code, env, *both: code.give(find(*both)), column, row)

    def _angle(self, term: Term, unit: X, place: X) -> X:
        """Degrees off a unit's facing, rounded up, so that `at most 90` takes in the line and nothing past it."""

        def write(code: Code, env: Env, unit: X, place: X) -> None:
            bearing = code.let(self.vector("bearing", cell(unit + self.layout.place), place))
            code.give_if(bearing < 0, 0)
            facing = greatest(cell(unit + self.layout.facing) - 1, 0) * (360_000 // len(self.grid.directions))
            off = code.let(call("abs", bearing - facing))
            code.give((least(off, x(360_000) - off) + 999) // 1000)

        return self.helper("angle", [], {}, write, unit, place).within(0, 180)


def is_thing(term: Term) -> bool:
    """Whether a group's members are things, each of which it holds once."""
    return term.type.member in THINGS or bool(term.type.member.words)
