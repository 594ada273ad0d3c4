"""What a program needs for `kernel.witness` to look on: word of each scene's beginning and end."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from hulldown.compiler.board.tabletop import Tabletop
from hulldown.compiler.ir.code import Code, X, all_of, cell, pick, x
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.compiler.lower.expressions.grid import by_vector
from hulldown.compiler.lower.expressions.tabletop import easting, northing
from hulldown.kernel import testimony
from hulldown.language import ops
from hulldown.language.model import Clause, Procedure, Ruleset, Variable
from hulldown.language.types import SIDE, UNIT, UNITS

Scene = Procedure | Clause

_MAP_WIDTH = 24  # cells along a table's longer side, at most


class Cast(NamedTuple):
    """In the order of `kernel.testimony`. A group of units stands for its first."""

    first: Variable | None = None
    second: Variable | None = None
    side: Variable | None = None
    other_side: Variable | None = None


class Scenes:
    """All that a ruleset has. `around` gives what each rule hangs on, and what each roll or choice stands in."""

    def __init__(self, ruleset: Ruleset) -> None:
        triggers = ruleset.triggers()
        listed: list[Scene] = [*ruleset.procedures, *(clause for _, clause in triggers)]
        self.numbers = {scene: number for number, scene in enumerate(listed, 1)}
        self.around: dict[Scene, Scene] = {clause: host for host, clause in triggers}
        for scene in listed:
            for term in scene.body.walk():
                for inner in [term.data] if term.op is ops.ROLL else term.data[0] if term.op is ops.CHOOSE else []:
                    self.around[inner] = scene

    def cast(self, scene: Scene) -> Cast:
        """Its own parameters come last, after as many of the scene around as there is room for."""
        outer = self.cast(self.around[scene]) if scene in self.around else Cast()
        own = scene.parameters if isinstance(scene, Procedure) else ()

        def pair(inherited: tuple[Variable | None, ...], mine: list[Variable]) -> list[Variable | None]:
            return [*[variable for variable in inherited if variable][: max(2 - len(mine), 0)], *mine, None, None][:2]

        units = pair(outer[:2], [variable for variable in own if variable.type in (UNIT, UNITS)])
        return Cast(*units, *pair(outer[2:], [variable for variable in own if variable.type == SIDE]))


class MapCells(NamedTuple):
    """The squares into which a table is cut, numbered row by row from 1 in the south-west."""

    step: int  # hundredths of an inch
    columns: int
    rows: int

    @classmethod
    def of(cls, table: Tabletop) -> MapCells:
        step = max(2, -(-max(table.width, table.depth) // (100 * _MAP_WIDTH))) * 100
        return cls(step, -(-table.width // step), -(-table.depth // step))


@remembered
def _admit_witness(cx: Context) -> Scenes:
    scenes = Scenes(cx.ruleset)
    gap, place = Code("witness_gap"), Code("witness_cell")
    start, end, spot = gap.parameter(), gap.parameter(), place.parameter()
    if table := cx.layout.table:
        step, columns, rows = MapCells.of(table)
        across, up = easting(end) - easting(start), northing(end) - northing(start)
        gap.give(cx.kernel("shapes", "hypotenuse", across, up))
        east, north = place.let(easting(spot)), place.let(northing(spot))
        on_table = all_of([east >= 0, north >= 0, east < table.width, north < table.depth])
        place.give(pick(on_table, north // step * columns + east // step + 1, 0))
        cells = columns * rows
    else:
        gap.give(by_vector(cx, "distance", start, end) if cx.grid.size else 0)
        place.give(spot)
        cells = cx.grid.size
    cx.add(gap)
    cx.add(place)
    band = testimony.TABLE_BAND if table else 1
    cx.program.constants |= {"SCENES": len(scenes.numbers), "MAP_CELLS": cells, "BAND": band}
    return scenes


def tell_witness(cx: Context, scope: BlockScope, scene: Scene) -> None:
    """At the start of the routine that plays a scene."""
    scenes, routine, looking = _admit_witness(cx), scope.routine, cell(0, "WITNESSING")
    outer = scenes.cast(scenes.around[scene]) if scene in scenes.around else Cast()
    lingers = isinstance(scene, Procedure) and scene.noun == "roll"

    def member(variable: Variable | None) -> X:
        if variable is None:
            return x(0)
        if variable in outer:
            return x(-1 - outer.index(variable))
        held = scope.env[variable]
        return pick(cell(held), cell(held + 1), 0) if variable.type.item else held

    for _ in routine.when(looking):
        cast = map(member, scenes.cast(scene))
        routine.do(cx.kernel("witness", "begin_scene", scenes.numbers[scene], int(lingers), *cast))
    if not lingers:
        routine.epilogue.append(partial(_end, cx, routine, looking))


def _end(cx: Context, code: Code, looking: X) -> None:
    for _ in code.when(looking):
        code.do(cx.kernel("witness", "end_scene"))
