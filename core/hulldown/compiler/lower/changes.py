"""Compiles the statements that change the game and cannot pause. Each op has a method, `do_` and its name."""

from __future__ import annotations

from functools import cached_property

from hulldown.compiler.ir.code import Code, Signature, X, all_of, cell, greatest, least, x
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.plugin_calls import PluginCalls
from hulldown.kernel import memory
from hulldown.language.effects import Resource
from hulldown.language.model import Force, Origin, Rule, Term, Track
from hulldown.language.types import FEATURE, KIND, PLACE, SIDE, UNIT, Type


class Deeds(PluginCalls):
    reacting: Rule | None = None  # while the statements of one of its triggers are compiled

    def count_as_fired(self, code: Code) -> None:
        """A rule fires when it does something, and a victory only when it decides something."""
        if self.reacting and self.reacting.noun != "victory":
            self.fired(code, self.reacting)

    @cached_property
    def _watched(self) -> list[set[Resource]]:
        return [self.effects.reads(term) for _, term in self.ruleset.victories]

    def watchers(self, resource: Resource) -> int:
        """The standing victories that read something, as a set of bits."""
        return sum({1 << index % memory.MASK_BITS for index, reads in enumerate(self._watched) if resource in reads})

    def touch(self, code: Code, resource: Resource) -> None:
        if watchers := self.watchers(resource):
            code.assign(cell(memory.STALE), cell(memory.STALE) | watchers)

    def operands(self, code: Code, term: Term, env: Env) -> list[X]:
        return [code.let(self.expression(argument, env)) for argument in term.args]

    # Tracks and markers

    def do_set_track(self, code: Code, term: Term, env: Env) -> None:
        track: Track = term.data
        words, owner = track.type.member.words, [code.let(self.expression(holder, env)) for holder in term.args[1:]]
        value = code.let(self.bits_of(term.args[0], words, env) if words else self.expression(term.args[0], env))
        for _ in code.when(all_of(holder.something for holder in owner)):
            value = self._bounded(track, value, *owner)
            if self.traced or self.reacting:
                value = code.let(value)
                holder = [(track.on, owner[0])] if track.on else []
                for _ in code.when(self._cell(track, *owner).differs(value)):
                    self.count_as_fired(code)
                    self.report(code, "track", term.origin, track, (track.type, value), *holder)
            code.assign(self._cell(track, *owner), value)
            self.touch(code, track)

    def _cell(self, track: Track, owner: X | None = None) -> X:
        return cell(x(0 if owner is None else owner) + self.layout.tracks[track])

    def _bounded(self, track: Track, value: X, owner: X | None = None) -> X:
        if not track.bounds:
            return value
        env = {track.owner: owner} if track.owner and owner is not None else {}
        low, high = (self.expression(bound, env) for bound in track.bounds)
        return greatest(least(value, high), low)

    def keep_within_bounds(self, code: Code, track: Track) -> None:
        if track.bounds:
            for owner in code.count(1, self.layout.population(track.on) + 1) if track.on else [x(0)]:
                code.assign(self._cell(track, owner), self._bounded(track, self._cell(track, owner), owner))

    def _start(self, track: Track, owner: X | None = None) -> X:
        env = {track.owner: owner} if track.owner and owner is not None else {}
        return self._bounded(track, self.expression(track.start, env), owner)

    def restart(self, code: Code, track: Track, side: X | None = None) -> None:
        """Put a track back to its start. With `side`, clear only that side's markers, and nobody's."""
        if track.on is None:
            code.assign(self._cell(track), self._start(track))
        elif side is None and track.start.op == "const" and not track.bounds and track.on != UNIT:
            code.fill(self.layout.tracks[track] + 1, self.layout.population(track.on), track.start.data)
        else:
            others = None if side is None else code.let(x(-2) & (x(-1) ^ x(1) << side))
            last = cell(self.layout.unit_count) if track.on == UNIT else x(self.layout.population(track.on))
            for owner in code.count(1, last + 1):
                owner = self.typed(owner, track.on, present=True)
                # A removed unit stays as it last stood.
                for _ in code.when(~self.has_status(owner, memory.REMOVED) if track.on == UNIT else x(1)):
                    held = self._cell(track, owner)
                    code.assign(held, self._start(track, owner) if others is None else held & others)
        self.touch(code, track)

    def do_put(self, code: Code, term: Term, env: Env) -> None:
        holder, *side = self.operands(code, term, env)
        held = self._cell(term.data, holder)
        for _ in code.when(all_of([holder.something, *([] if side else [held.differs(0)])])):
            code.assign(held, held | x(1) << side[0] if side else 0)
            self.touch(code, term.data)
            self.report(code, term.op, term.origin, term.data, (term.args[0].type, holder))

    do_take = do_put

    def do_put_terrain(self, code: Code, term: Term, env: Env) -> None:
        (holder,) = self.operands(code, term, env)
        held, bit = cell(holder + self.layout.terrain[term.args[0].type]), 1 << term.data.number
        for _ in code.when(holder.something):
            code.assign(held, held | bit if term.op == "put_terrain" else held & ~bit)
            self.touch(code, "terrain")
            self.report(code, term.op.partition("_")[0], term.origin, term.data, (term.args[0].type, holder))

    do_take_terrain = do_put_terrain

    def do_set_first_side(self, code: Code, term: Term, env: Env) -> None:
        code.assign(cell(memory.FIRST), self.expression(term.args[0], env))
        self.touch(code, "first")
        self.report(code, "first", term.origin, None, (SIDE, cell(memory.FIRST)))

    # Units

    def _attempt(self, code: Code, deed: X, term: Term, *values: tuple[Type, X]) -> None:
        if self.traced:
            for _ in code.when(deed):
                self.report(code, term.op, term.origin, None, *values)
        else:
            code.do(deed)

    def do_move(self, code: Code, term: Term, env: Env) -> None:
        unit, place = self.operands(code, term, env)
        start = code.variable(cell(unit + self.layout.place)) if self.traced else place
        deed = self.kernel("units", "move_unit", unit, place)
        self._attempt(code, deed, term, (UNIT, unit), (PLACE, place), (PLACE, start))

    def do_remove(self, code: Code, term: Term, env: Env) -> None:
        (unit,) = self.operands(code, term, env)
        status = memory.REMOVED if term.op == "remove" else memory.WAITING
        self._attempt(code, self.kernel("units", "take_off", unit, status), term, (UNIT, unit))

    do_withdraw = do_remove

    def do_set_side(self, code: Code, term: Term, env: Env) -> None:
        value, unit = self.operands(code, term, env)
        what = term.op.removeprefix("set_")
        for _ in code.when(all_of([unit.something, x(1) if what == "facing" else value.something])):
            if what == "side":
                code.do(self.kernel("units", "hand_over", unit, value))
            else:
                code.assign(cell(unit + (self.layout.kind if what == "type" else self.layout.facing)), value)
                self.touch(code, what)
            self.report(code, "become", term.origin, what, (UNIT, unit), (term.args[0].type, value))

    do_set_type = do_set_facing = do_set_side

    @cached_property
    def enlist(self) -> Signature:
        """`enlist(type, side, place)` makes a unit. With no place it waits, if the game has a board."""
        code, layout = Code("enlist"), self.layout
        kind, side, place = code.parameter(), code.parameter(), code.parameter()
        unit = self.typed(code.variable(cell(layout.unit_count) + 1), UNIT, present=True)
        code.assign(cell(layout.unit_count), unit)
        for column, value in {layout.kind: kind, layout.side: side, layout.raiser: side}.items():
            code.assign(cell(unit + column), value)
        code.assign(cell(unit + layout.status), memory.WAITING)
        code.assign(cell(unit + layout.facing), bool(layout.table))
        code.do(
            self.kernel("units", "move_unit", unit, place)
            if self.ruleset.shape
            else self.kernel("units", "enrol", unit)
        )
        for track in self.ruleset.tracks:
            if track.on == UNIT and track.noun == "track":
                code.assign(self._cell(track, unit), self._start(track, unit))
        self.touch(code, "roster")
        code.give(unit)
        return self.add(code)

    def raise_unit(self, code: Code, origin: Origin, kind: X, side: X, place: X) -> X:
        unit = code.variable(0)
        for _ in code.when(all_of([kind.something, side.something])):
            self.fault(code, cell(self.layout.unit_count) >= self.layout.units, memory.TOO_MANY_UNITS, origin)
            code.assign(unit, self.enlist(kind, side, place))
            self.report(code, "create", origin, None, (UNIT, unit), (KIND, kind), (SIDE, side), (PLACE, place))
        return self.typed(unit, UNIT)

    def do_muster(self, code: Code, term: Term, env: Env) -> None:
        which, side = self.operands(code, term, env)
        force: Force
        for force in term.data:
            for _ in code.when(which.equals(self.ruleset.word(force.name))):
                for kind, count in force.units.items():
                    for _ in code.count(0, self.layout.figure(count)):
                        self.raise_unit(code, term.origin, x(kind.number), side, x(0))

    def write_start_tracks(self) -> None:
        """`start_tracks()` sets those that are not on units, before a game begins."""
        code = Code("start_tracks")
        for track in self.ruleset.tracks:
            if track.on not in (UNIT, FEATURE) and track.noun == "track":
                self.restart(code, track)
        self.add(code)

    # Victory

    def declare(self, code: Code, term: Term, env: Env) -> None:
        routine = {"win": "declare_win", "lose": "declare_loss", "draw": "declare_draw"}[term.op]
        sides = self.operands(code, term, env)
        code.do(self.kernel("turns", routine, *sides, self.layout.endings.index(term.origin.rule) + 1))
        if rule := next((rule for rule in self.ruleset.rules if rule.name == term.origin.rule), None):
            self.fired(code, rule)
        self.report(code, term.op, term.origin, None, *((SIDE, side) for side in sides))
