"""Compiles a checked ruleset to a whole kernel program."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from hulldown.compiler.board.tabletop import sines
from hulldown.compiler.cues import WeightNames, write_cues
from hulldown.compiler.ir.code import Code, Late, X, call, cell, x
from hulldown.compiler.ir.link import link
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.routine import PARENT, Pause, Routine
from hulldown.compiler.layout import Layout, Specialisation
from hulldown.compiler.lower.context import Context, Env, Hooks, Site
from hulldown.compiler.lower.expressions.sides import teammates
from hulldown.compiler.lower.expressions.values import bearing_on_dice, function_for
from hulldown.compiler.lower.menus import write_menus
from hulldown.compiler.lower.state import roster, watchers
from hulldown.compiler.lower.statements.guessing import write_guessing
from hulldown.compiler.lower.statements.lists import each_list, write_merging
from hulldown.compiler.lower.statements.procedures import game_routine
from hulldown.compiler.lower.statements.recruits import enlist
from hulldown.compiler.lower.statements.routines import routines_of
from hulldown.compiler.lower.statements.terrain import lay_feature
from hulldown.compiler.lower.statements.tracks import restart
from hulldown.compiler.lower.statements.victory import standing_victories
from hulldown.compiler.lower.terms import listing
from hulldown.kernel import memory
from hulldown.kernel.measures import RECORD
from hulldown.language import meanings, ops
from hulldown.language.effects import Effects, reachable
from hulldown.language.model import Term, Value
from hulldown.language.ops import Aspect
from hulldown.language.types import CARD, FEATURE, SIDE, UNIT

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
    weight_names: WeightNames | None  # if it is for the learner


def compile_ruleset(
    effects: Effects,
    setup: Specialisation,
    traced: bool,
    probes: Sequence[Value] = (),
    hooks: Hooks | None = None,
    learning: bool = False,
) -> Compiled:
    """Raises RulesError for a rule that cannot hold on this board."""
    cx = Context(effects, Layout(effects, setup), traced, hooks or {}, learning)
    pauses, stack_end = _write_procedures(cx)
    _write_run(cx, pauses)
    _write_score(cx)
    write_menus(cx, pauses)
    _write_start_tracks(cx)
    enlist(cx)
    if cx.ruleset.lists:
        write_merging(cx)
    if cx.layout.table:
        lay_feature(cx)
    if cx.ruleset.cards:
        _write_renaming(cx, pauses)
    if cx.ruleset.secrets:
        write_guessing(cx)
    names = {value: _probe(cx, value) for value in probes}
    weight_names = write_cues(cx, pauses) if learning else None
    _link(cx, stack_end)
    return Compiled(cx.program, cx.layout, cx.sites, pauses, names, bearing_on_dice(cx), weight_names)


def _write_procedures(cx: Context) -> tuple[list[Pause], int]:
    """Add all that the game can run, and `settle`. Returns where it can pause, and where its stack ends."""
    assert cx.ruleset.entry
    routines, game = routines_of(cx), game_routine(cx, cx.ruleset.entry)
    routines.pauses.append(Pause(0, game, Late(), "start", (), game.origin))
    victories = standing_victories(cx)
    routines.write_all()
    written = list(routines.by_key.values())
    stack_end = _size_stack(cx, written, game)
    for routine in (*written, victories):
        cx.add(routine)
    code = Code("settle")
    code.give(call(victories.name, cx.scratch(victories.size.value), 0))
    cx.add(code)
    return routines.pauses, stack_end


def _write_start_tracks(cx: Context) -> None:
    """`start_tracks()` sets those that are not on units or features, before a game begins."""
    code = Code("start_tracks")
    for track in cx.ruleset.tracks:
        if track.on not in (UNIT, FEATURE) and track.noun == "track":
            restart(cx, code, track)
    cx.add(code)


def _probe(cx: Context, value: Value) -> str:
    """A function that Python can call. For a group it gives the address of a list."""
    if not value.type.item:
        return function_for(cx, value).name
    code = Code(cx.name("probe"))
    env: Env = {parameter: cx.typed(code.parameter(), parameter.type) for parameter in value.parameters}
    code.give(listing(cx, Term(ops.VALUE, value.type, tuple(p.term for p in value.parameters), value), env))
    return cx.add(code).name


def _size_stack(cx: Context, routines: list[Routine], game: Routine) -> int:
    """Room for the deepest chain of calls. Procedures that call one another check that there is room."""
    reach = {routine: reachable(routine.callees, lambda other: other.callees) for routine in routines}
    circles = {routine: {other for other in found if routine in reach[other]} for routine, found in reach.items()}
    depths: dict[Routine, int] = {}
    for routine in sorted(reach, key=lambda routine: len(reach[routine] | {routine})):
        own = sum(other.size.value for other in circles[routine] | {routine})
        depths[routine] = own + max((depths[other] for other in reach[routine] - circles[routine]), default=0)
    widest = max(sum(other.size.value for other in circle) for circle in circles.values())
    limit = cx.layout.stack + depths[game] + _RECURSIONS * widest
    for routine, circle in circles.items():
        if circle:
            chain = tuple(dict.fromkeys(other.origin.rule for other in routines if other in circle))
            site = cx.site("fault", routine.origin, chain)
            for _ in routine.guard.when(~routine.resumed):
                routine.guard.do(cx.kernel("sums", "burn_fuel", memory.LOOP_FUEL, site))
                for _ in routine.guard.when(routine.frame > limit):
                    routine.guard.do(call("fault", memory.TOO_DEEP, site))
    return limit + (depths[game] if widest else 0)


def _write_run(cx: Context, pauses: list[Pause]) -> None:
    code = Code("run")
    frame = code.variable(cell(memory.FRAME))
    for _ in code.repeat_while(frame):
        _dispatch(code, frame, code.let(cell(frame)), pauses)
        code.assign(frame, cell(frame + PARENT))
    code.give_if(call("settle"), 1)
    code.do(cx.kernel("turns", "declare_draw", len(cx.layout.endings)))
    code.give(cx.kernel("turns", "conclude"))
    cx.add(code)


def _dispatch(code: Code, frame: X, number: X, pauses: list[Pause]) -> None:
    if len(pauses) == 1:
        code.give_if(pauses[0].routine.resumption(frame, pauses[0]), 1)
        return
    half = len(pauses) // 2
    for lower in code.either(number < pauses[half].number):
        _dispatch(code, frame, number, pauses[:half] if lower else pauses[half:])


def _write_score(cx: Context) -> None:
    """By the ruleset's own `score`, or else by the units that a side has."""
    code = Code("score")
    side = cx.typed(code.parameter(), SIDE, present=True)
    declared = meanings.SCORE.value(cx.ruleset)
    total, alone = code.variable(0), cx.layout.teams == cx.layout.sides
    for ally in [side] if alone else teammates(cx, code, side):
        code.assign(total, total + (function_for(cx, declared)(ally) if declared else cell(roster(cx, ally))))
    code.give(total)
    cx.add(code)


def _write_renaming(cx: Context, pauses: list[Pause]) -> None:
    code, layout = Code("rename_held_cards"), cx.layout

    def rename(start: X, count: X | int) -> None:
        for at in code.count(start, start + count):
            code.assign(cell(at), cell(cell(at), "RENAMED"))

    for track in cx.ruleset.tracks:
        if track.type == CARD:
            rename(x(layout.tracks[track]), layout.population(track.on) + 1 if track.on else 1)
    for track in (track for track in cx.ruleset.lists if track.type.item == CARD):
        for address in each_list(cx, code, track):
            rename(address + 1, cell(address))
    frame = code.variable(cell(memory.FRAME))
    for _ in code.repeat_while(frame):
        for pause in pauses:
            if held := [slot for slot in pause.slots if CARD in (slot.type, slot.type.item)]:
                for _ in code.when(cell(frame).equals(pause.number)):
                    for slot in held:
                        at = frame + slot.offset
                        if slot.type.item:
                            rename(at + 1, cell(at))
                        else:
                            rename(at, 1)
        code.assign(frame, cell(frame + PARENT))
    cx.add(code)
    piles = range(layout.piles, layout.next_card)
    cx.program.tables |= {
        "PILE_OWNER": [layout.pile_owner(pile)[1] for pile in piles],
        "PILE_SEEN": [layout.seen_by(pile) for pile in piles],
        "DECK_OF": [0, *(layout.tracks[it.deck] + layout.side_in_play(it.side) for it in cx.ruleset.cards), 0],
    }
    cx.kernel_calls |= dict.fromkeys(("gather_cards", "move_card"), "cards")


def _link(cx: Context, live: int) -> None:
    layout, program = cx.layout, cx.program
    spare = cx.scratch_cells
    if layout.table:
        program.tables["SINES"] = sines()
        cx.scratch(2 * RECORD)
    secret = ops.SECRETLY in layout.ops
    state = live * (layout.sides + 2 if secret else 1)
    cx.choice.fix(state)
    program.arrays |= {"S": state + cx.scratch_cells, "FIRED": len(cx.ruleset.rules) + 1, "MIND": 1, "WATCH": 5}
    program.arrays["BARRED"] = (layout.sides + 1) * (len(layout.offers) + 1)
    program.constants |= {
        "LEARNING": int(cx.learning),
        "SIDES": layout.sides,
        "ALL_SIDES": layout.all_sides,
        "PACTS": layout.tracks[cx.ruleset.pacts] if cx.ruleset.pacts else 0,
        "TEAMS": layout.teams if layout.teams < layout.sides else 0,
        "LISTS": len(cx.ruleset.lists),
        "CARDS": len(cx.ruleset.cards),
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
        "RULES": len(cx.ruleset.rules),
        "ENDINGS": len(layout.endings),
        "KINDS": len(cx.ruleset.kinds),
        "UNITS": layout.units,
        "UNIT_COUNT": layout.unit_count,
        "UNIT_KIND": layout.kind,
        "UNIT_SIDE": layout.side,
        "UNIT_STATUS": layout.status,
        "UNIT_PLACE": layout.place,
        "SQUAD": layout.squad,
        "FIRST_FIGURE": layout.first_figure,
        "AFTER_FIGURES": layout.after_figures,
        "MEASURED": int(bool(layout.table)),
        "TABLE_WIDTH": layout.table.width if layout.table else 0,
        "TABLE_DEPTH": layout.table.depth if layout.table else 0,
        "PLACES": cx.grid.size,
        "OCCUPANT": layout.occupant,
        "ROSTER": layout.roster,
        "SUMMED": layout.summed,
        "MASKS": layout.masks,
        "PLACE_STALE": watchers(cx, Aspect.PLACE),
        "ROSTER_STALE": watchers(cx, Aspect.ROSTER),
    }
    for routine, module in cx.kernel_calls.items():
        link(program, module, routine)
    link(program, "turns", "resume", "redeal", "switch_to", "muster_roll", "stream")
    link(program, *(("squads", "take_any_off") if layout.squads else ("units", "take_off")))
