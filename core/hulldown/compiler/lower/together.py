"""Compiles `together`, and the statements that change features and cards.

Inside `together`, moves, turns, and what is added to or taken from tracks are only noted, so that each is worked out
from the game as it stood. At its end they are summed and applied.
"""

from __future__ import annotations

from functools import cached_property

from hulldown.compiler.ir.code import Code, Signature, X, all_of, cell, x
from hulldown.compiler.ir.routine import Routine
from hulldown.compiler.layout import adds
from hulldown.compiler.lower.changes import Deeds
from hulldown.compiler.lower.context import Env
from hulldown.kernel import memory
from hulldown.language.model import Origin, Term, Variable
from hulldown.language.types import CARD, DIRECTION, FEATURE, NUMBER, PLACE, UNIT, Type


class Together(Deeds):
    def _deferring(self, what: object) -> X:
        return cell(self.layout.together) if what in self.layout.pending else x(0)

    def _note(self, code: Code, what: object, holder: X, amount: X) -> None:
        noted = cell(holder + self.layout.pending[what])
        code.assign(noted, noted + amount)

    def do_set_track(self, code: Code, term: Term, env: Env) -> None:
        for deferred in code.either(self._deferring(term.data) if adds(term) else x(0)):
            if not deferred:
                super().do_set_track(code, term, env)
                continue
            value, *owner = self.operands(code, term, env)
            self.count_as_fired(code)
            self._note(code, term.data, owner[0] if owner else x(0), value - self._cell(term.data, *owner))

    def do_move(self, code: Code, term: Term, env: Env) -> None:
        for deferred in code.either(self._deferring("east")):
            if not deferred:
                super().do_move(code, term, env)
                continue
            unit, place = self.operands(code, term, env)
            start = code.let(cell(unit + self.layout.place))
            for _ in code.when(place.something):
                if self.layout.table:
                    self._note(code, "east", unit, self._x(term, place) - self._x(term, start))
                    self._note(code, "north", unit, self._y(term, place) - self._y(term, start))
                else:  # steps on a grid cannot be summed, so the last move counts
                    code.assign(cell(unit + self.layout.pending["east"]), place - start)

    def do_set_facing(self, code: Code, term: Term, env: Env) -> None:
        for deferred in code.either(self._deferring("turn")):
            if deferred:
                facing, unit = self.operands(code, term, env)
                self._note(code, "turn", unit, facing - cell(unit + self.layout.facing))
            else:
                self.do_set_side(code, term, env)

    def do_together(self, routine: Routine, term: Term, env: Env) -> None:
        depth, apply = cell(self.layout.together), self._write_apply(term.origin)

        def end() -> None:
            routine.assign(depth, depth - 1)
            for _ in routine.when(~depth):
                routine.do(apply())

        routine.assign(depth, depth + 1)
        routine.epilogue.append(end)
        getattr(self, "do_block")(routine, term.args[0], env)  # noqa: B009 (it is defined further on)
        routine.epilogue.pop()()

    def _write_apply(self, origin: Origin) -> Signature:
        code, layout = Code(self.name("apply")), self.layout

        def carry_out(op: str, data: object, *operands: tuple[Type, X]) -> None:
            env = {Variable("", kind): value for kind, value in operands}
            term = Term(op, args=tuple(variable.term for variable in env), data=data, origin=origin)
            getattr(Deeds, f"do_{op}")(self, code, term, env)

        def taken(what: object, holder: X) -> X:
            amount = code.variable(cell(holder + layout.pending[what]))
            code.assign(cell(holder + layout.pending[what]), 0)
            return amount

        for track in (track for track in self.ruleset.tracks if track in layout.pending):
            for holder in code.count(0, layout.population(track.on) + 1) if track.on else [x(0)]:
                for _ in code.when(amount := taken(track, holder)):
                    total = self.checked(self._cell(track, holder) + amount, origin)
                    carry_out("set_track", track, (track.type, total), *([(track.on, holder)] if track.on else []))
        for unit in code.count(0, cell(layout.unit_count) + 1):
            east, north, turn = (taken(what, unit) for what in ("east", "north", "turn"))
            start, anywhere = code.let(cell(unit + layout.place)), Term("place")
            for _ in code.when(east | north):
                end = start + east
                if layout.table:
                    end = self.shapes("point_at", self._x(anywhere, start) + east, self._y(anywhere, start) + north)
                carry_out("move", None, (UNIT, unit), (PLACE, end))
            for _ in code.when(turn):
                facing = (cell(unit + layout.facing) + turn - 1) % layout.directions + 1
                carry_out("set_facing", None, (DIRECTION, facing), (UNIT, unit))
        return self.add(code)

    # Features

    @cached_property
    def lay_feature(self) -> Signature:
        """`lay_feature(terrain bits, place, facing, length, width, diameter)`."""
        code, layout = Code("lay_feature"), self.layout
        terrain, *figures = (code.parameter() for _ in range(6))
        feature = code.variable(cell(layout.feature_count) + 1)
        code.assign(cell(layout.feature_count), feature)
        code.assign(cell(feature + layout.terrain[FEATURE]), terrain)
        for column, figure in zip(("place", "facing", "length", "width", "diameter"), figures, strict=True):
            code.assign(self.feature_cell(column, feature), figure)
        self.reshape(code, feature)
        for track in self.ruleset.tracks:
            if track.on == FEATURE and track.noun == "track":
                code.assign(self._cell(track, feature), self._start(track, feature))
        self.touch(code, "terrain")
        code.give(feature)
        return self.add(code)

    def do_put_feature(self, code: Code, term: Term, env: Env) -> None:
        (place,) = self.operands(code, term, env)
        for _ in code.when(place.something):
            full = cell(self.layout.feature_count) >= self.layout.features
            self.fault(code, full, memory.TOO_MANY_FEATURES, term.origin)
            code.do(self.lay_feature(1 << term.data.number, place, 1, *term.data.size))
            self.report(code, "put", term.origin, term.data, (PLACE, place))

    def do_move_feature(self, code: Code, term: Term, env: Env) -> None:
        feature, *place = self.operands(code, term, env)
        for _ in code.when(all_of(thing.something for thing in (feature, *place))):
            if place:
                start = self.feature_cell("place", feature)
                self.report(code, "move", term.origin, None, (FEATURE, feature), (PLACE, place[0]), (PLACE, start))
                code.assign(start, place[0])
                self.reshape(code, feature)
            else:
                self.report(code, "remove", term.origin, None, (FEATURE, feature))
            # Moving a removed feature puts it back, as when something that was carried is dropped.
            code.assign(self.feature_cell("removed", feature), int(not place))
            self.touch(code, "terrain")

    do_remove_feature = do_move_feature

    # Cards

    def do_move_card(self, code: Code, term: Term, env: Env) -> None:
        card, *owner = self.operands(code, term, env)
        pile = self.address(term, owner)
        for _ in code.when(all_of(thing.something for thing in (card, *owner))):
            self.report(
                code,
                "card",
                term.origin,
                None,
                (CARD, card),
                (NUMBER, pile),
                (NUMBER, cell(card + self.layout.card_pile)),
            )
            code.do(self.kernel("cards", "move_card", card, pile, self.site("fault", term.origin)))
            self.touch(code, "cards")
