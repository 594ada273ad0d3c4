"""Compiles a checked ruleset to a whole kernel program."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hulldown.compiler.board.tabletop import sines
from hulldown.compiler.ir.code import Code, Late, X, call, cell, x
from hulldown.compiler.ir.link import link
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.routine import PARENT, Pause, Routine
from hulldown.compiler.layout import Layout, Setup
from hulldown.compiler.lower.context import Hooks, Site
from hulldown.compiler.lower.procedures import Procedures
from hulldown.kernel import memory
from hulldown.kernel.shapes_layout import RECORD
from hulldown.language.effects import Effects
from hulldown.language.model import NOWHERE, Rule, Term, Value
from hulldown.language.types import CARD, NUMBER, SIDE

_RECURSIONS = 60  # how often the stack lets a circle of procedures be gone round


@dataclass(frozen=True)
class Compiled:
    """Besides the entry points in `kernel.memory`, a program has `enlist`, `start_tracks` and one for each probe."""

    program: Program
    layout: Layout
    sites: list[Site]
    pauses: list[Pause]
    probes: dict[Value, str]
    bearing_on_dice: set[Value]


def compile_ruleset(
    effects: Effects, setup: Setup, traced: bool, probes: Sequence[Value] = (), hooks: Hooks | None = None
) -> Compiled:
    """Raises RulesError for a rule that cannot hold on this board."""
    return _Assembler(effects, setup, traced, hooks or {}).assemble(probes)


class _Assembler(Procedures):
    def assemble(self, probes: Sequence[Value]) -> Compiled:
        entry = self.ruleset.entry
        assert entry
        game = self.routine((entry, ""), "step game", self.origin_of(entry), [], partial(self.write_whole, entry))
        self.pauses.append(Pause(0, game, Late(), "start", (), game.origin))
        settle = Routine("standing_victories", "", NOWHERE, [])
        self.write_standing_victories(settle, {})
        settle.finish()
        self.write_all()
        stack_end = self._size_stack(game)
        for routine in (*self.compiled.values(), settle):
            self.add(routine)
        code = Code("settle")
        code.give(call(settle.name, self.scratch(settle.size.value), 0))
        self.add(code)
        self._write_run()
        self._write_score()
        self.write_menus(self.pauses)
        self.write_start_tracks()
        assert self.enlist and (not self.layout.table or self.lay_feature)
        if self.ruleset.cards:
            self._write_renaming()
        names = {value: self._probe(value) for value in probes}
        self._link(stack_end)
        return Compiled(self.program, self.layout, self.sites, self.pauses, names, self.bearing_on_dice)

    def _probe(self, value: Value) -> str:
        """A function that Python can call. For a group it gives the address of a list."""
        if not value.type.item:
            return self.function(value).name
        code = Code(self.name("probe"))
        env = {parameter: self.typed(code.parameter(), parameter.type) for parameter in value.parameters}
        code.give(self.listing(Term("value", value.type, tuple(p.term for p in value.parameters), value), env))
        return self.add(code).name

    def _size_stack(self, game: Routine) -> int:
        """Room for the deepest chain of calls. Procedures that call one another check that there is room."""
        reach = {routine: _callees(routine) for routine in self.compiled.values()}
        circles = {routine: {other for other in found if routine in reach[other]} for routine, found in reach.items()}
        depths: dict[Routine, int] = {}
        for routine in sorted(reach, key=lambda routine: len(reach[routine] | {routine})):
            own = sum(other.size.value for other in circles[routine] | {routine})
            depths[routine] = own + max((depths[other] for other in reach[routine] - circles[routine]), default=0)
        widest = max(sum(other.size.value for other in circle) for circle in circles.values())
        limit = self.layout.stack + depths[game] + _RECURSIONS * widest
        for routine, circle in circles.items():
            if circle:
                chain = tuple(dict.fromkeys(other.origin.rule for other in self.compiled.values() if other in circle))
                site = self.site("fault", routine.origin, chain)
                for _ in routine.guard.when(~routine.resumed):
                    routine.guard.do(self.kernel("sums", "burn_fuel", memory.LOOP_FUEL, site))
                    for _ in routine.guard.when(routine.frame > limit):
                        routine.guard.do(call("fault", memory.TOO_DEEP, site))
        return limit + (depths[game] if widest else 0)

    def _write_run(self) -> None:
        code = Code("run")
        frame = code.variable(cell(memory.FRAME))
        for _ in code.repeat_while(frame):
            self._dispatch(code, frame, code.let(cell(frame)), self.pauses)
            code.assign(frame, cell(frame + PARENT))
        code.give_if(call("settle"), 1)
        code.do(self.kernel("turns", "declare_draw", len(self.layout.endings)))
        code.give(self.kernel("turns", "conclude"))
        self.add(code)

    def _dispatch(self, code: Code, frame: X, number: X, pauses: list[Pause]) -> None:
        if len(pauses) == 1:
            code.give_if(pauses[0].routine.resumption(frame, pauses[0]), 1)
            return
        half = len(pauses) // 2
        for lower in code.either(number < pauses[half].number):
            self._dispatch(code, frame, number, pauses[:half] if lower else pauses[half:])

    def _write_score(self) -> None:
        """By the ruleset's own `score`, or else by the units that a side has."""
        code = Code("score")
        side = self.typed(code.parameter(), SIDE, present=True)
        declared = [v for v in self.ruleset.values if v.key == "score" and [p.type for p in v.parameters] == [SIDE]]
        total, alone = code.variable(0), self.layout.teams == self.layout.sides
        for ally in [side] if alone else self._each_teammates(code, side):
            usable = declared and declared[0].type == NUMBER and not declared[0].removed
            code.assign(total, total + (self.function(declared[0])(ally) if usable else cell(self.roster(ally))))
        code.give(total)
        self.add(code)

    def _write_renaming(self) -> None:
        code, layout = Code("rename_held_cards"), self.layout

        def rename(start: X, count: X | int) -> None:
            for at in code.count(start, start + count):
                code.assign(cell(at), cell(cell(at), "RENAMED"))

        for track in self.ruleset.tracks:
            if track.type == CARD:
                rename(x(layout.tracks[track]), layout.population(track.on) + 1 if track.on else 1)
        frame = code.variable(cell(memory.FRAME))
        for _ in code.repeat_while(frame):
            for pause in self.pauses:
                if held := [slot for slot in pause.slots if CARD in (slot.type, slot.type.item)]:
                    for _ in code.when(cell(frame).equals(pause.number)):
                        for slot in held:
                            at = frame + slot.offset
                            rename(at + 1, cell(at)) if slot.type.item else rename(at, 1)
            code.assign(frame, cell(frame + PARENT))
        self.add(code)
        piles = range(layout.piles, layout.next_card)
        self.program.tables |= {
            "PILE_OWNER": [layout.pile_owner(pile)[1] for pile in piles],
            "PILE_SEEN": [layout.seen_by(pile) for pile in piles],
            "DECK_OF": [0, *(layout.tracks[card.deck] for card in self.ruleset.cards), 0],
        }
        self.routines |= dict.fromkeys(("gather_cards", "move_card"), "cards")

    def _link(self, live: int) -> None:
        layout, program = self.layout, self.program
        spare = self.scratch_cells
        if layout.table:
            program.tables["SINES"] = sines()
            self.scratch(2 * RECORD)
        secret = "secretly" in layout.ops
        state = live * (layout.sides + 2 if secret else 1)
        self.choice.fix(state)
        listing = [term for offer in layout.offers for term in (*offer.domains, *offer.conditions())]
        program.arrays |= {"S": state + self.scratch_cells, "FIRED": len(self.ruleset.rules) + 1, "MIND": 1, "WATCH": 4}
        program.constants |= {
            "SIDES": layout.sides,
            "TEAMS": layout.teams if layout.teams < layout.sides else 0,
            "CARDS": len(self.ruleset.cards),
            "PILES": layout.piles,
            "NEXT_CARD": layout.next_card,
            "CARD_PILE": layout.card_pile,
            "SPARE_SHAPE": state + spare,
            "LIVE": live,
            "STATE": state,
            "COPIES": live if secret else 0,
            "CHOICE": state,
            "WIDTH": layout.width,
            "OFFERS": len(layout.offers),
            "RULES": len(self.ruleset.rules),
            "ENDINGS": len(layout.endings),
            "KINDS": len(self.ruleset.kinds),
            "UNITS": layout.units,
            "UNIT_COUNT": layout.unit_count,
            "UNIT_KIND": layout.kind,
            "UNIT_SIDE": layout.side,
            "UNIT_STATUS": layout.status,
            "UNIT_PLACE": layout.place,
            "PLACES": self.grid.size,
            "OCCUPANT": layout.occupant,
            "ROSTER": layout.roster,
            "SUMMED": layout.summed,
            "MASKS": layout.masks,
            "PLACE_STALE": self.watchers("place"),
            "ROSTER_STALE": self.watchers("roster"),
            "LISTING_FIRES": int(any(isinstance(item, Rule) for term in listing for item in self.effects.reads(term))),
        }
        for routine, module in self.routines.items():
            link(program, module, routine)
        link(program, "turns", "resume", "redeal", "switch_to", "muster_roll", "stream")
        link(program, "units", "take_off")


def _callees(routine: Routine) -> set[Routine]:
    found, pending = set[Routine](), [routine]
    while pending:
        fresh = pending.pop().callees - found
        found |= fresh
        pending += fresh
    return found
