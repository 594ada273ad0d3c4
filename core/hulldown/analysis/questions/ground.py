"""Sets one attacker and one target out on bare ground, and plays on until the attacker's side must decide."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from hulldown.analysis.simulation.variants import key_of
from hulldown.compiler.board.grid import column_name
from hulldown.compiler.board.tabletop import inches
from hulldown.documents.problems import Span, either, refusal, suggest
from hulldown.language import meanings, ops
from hulldown.language.check.checker import WIDEST_BOARD
from hulldown.language.model import Kind, Ruleset, Value
from hulldown.language.syntax import nodes as syntax
from hulldown.play.choices import Cells, Decision, offer_name
from hulldown.play.configuration import Configuration
from hulldown.play.engine.runtime import State
from hulldown.play.odds.asking import CHECKING
from hulldown.play.odds.quantities import amount
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice
from hulldown.play.scenarios.reading import Scalar, Setting
from hulldown.play.scenarios.scenario import EdgeEntry, FeatureEntry, Scenario, TerrainEntry, UnitEntry

ATTACKER, TARGET = "attacker", "target"  # the ids of the units, which are numbered 1 and 2
FACINGS = ("front", "side", "rear")
FURTHEST = 300  # inches

_TURNS = {"front": 180, "side": 90, "rear": 0}  # from the line of fire to the target's facing
_COMPASS = {"front": "s", "side": "e", "rear": "n"}
_MARGIN = 2400  # of table beyond each unit, in hundredths of an inch
_SEEDS, _MOST_DECISIONS, _MOST_IDLE = 8, 8, 60
_NOWHERE = Span()


def scalar(value: object) -> Scalar:
    return Scalar(str(value), _NOWHERE)


def fielded_types(ruleset: Ruleset) -> list[Kind]:
    """A squad's figures do not take the field on their own."""
    figures = {member.kind for kind in ruleset.kinds for member in kind.members}
    return [kind for kind in ruleset.kinds if kind.noun == "unit" and not kind.removed and kind not in figures]


def types_named(ruleset: Ruleset, names: Sequence[str]) -> list[Kind]:
    """Those of these types and classes that can be fielded, or with no names all. Raises RulesError."""
    fielded, wanted = fielded_types(ruleset), set[Kind]()
    known = {kind.key: kind for kind in ruleset.kinds if not kind.removed and kind.family & set(fielded)}
    for name in names:
        if not (kind := known.get(key_of(name))):
            raise refusal("unknown-type", Span(), f"there is no type of unit called {name}", suggest(name, known))
        wanted |= kind.family
    return [kind for kind in fielded if kind in wanted or not names]


def fielded_type(ruleset: Ruleset, name: str) -> Kind:
    """Raises RulesError."""
    found = types_named(ruleset, [name])
    if not (kind := next((it for it in found if it.key == key_of(name)), None)):
        hint = f"name one of them: {either(it.key for it in found)}"
        raise refusal("unknown-type", Span(), f"{name} is a class, not one type of unit", hint)
    return kind


def cost_in(prepared: Prepared, unit: int) -> Fraction | None:
    """As the unit starts. The program must have been given `cost_probes`."""
    if not (cost := meanings.COST.value(prepared.ruleset)):
        return None
    runtime = prepared.runtime
    with runtime.running(prepared.opening):
        return Fraction(amount(cost.type, runtime.call(runtime.traced.probes[cost], unit)))


def cost_probes(ruleset: Ruleset) -> tuple[Value, ...]:
    cost = meanings.COST.value(ruleset)
    return (cost,) if cost and cost.noun != "stat" else ()


@dataclass(frozen=True)
class Conditions:
    """What holds for every matchup. `base` gives only options and the game's tracks."""

    facing: str
    terrain: tuple[str, ...]
    base: Scenario
    seed: int
    furthest: int  # in places, or hundredths of an inch


class Pose(NamedTuple):
    """On a table, in hundredths of an inch and degrees."""

    x: int
    y: int
    facing: int

    def onward(self, length: float, bearing: int, facing: int) -> Pose:
        way = math.radians(self.facing + bearing)
        x, y = self.x + round(length * math.sin(way)), self.y + round(length * math.cos(way))
        return Pose(x, y, (self.facing + bearing + facing) % 360)

    @property
    def place(self) -> Scalar:
        return scalar(f"{inches(self.x)},{inches(self.y)}")


class Ground:
    """The attacker faces the target. On a table the distance is between nearest edges, as the language has it."""

    def __init__(self, configuration: Configuration, conditions: Conditions, all_round: bool = False) -> None:
        """With `all_round`, there is room for the target on any side of the attacker. Raises RulesError."""
        self.loaded, self._chosen, self.conditions = configuration.loaded, configuration.chosen, conditions
        self._configuration, self._all_round = configuration, all_round
        self.ruleset = ruleset = self.loaded.ruleset
        self.on_table = ruleset.shape == "table"
        self._terrains = [self._terrain(name) for name in conditions.terrain]
        self._probes = cost_probes(ruleset)
        if self.on_table:
            self._gap = self._gap_probe()
            self._probes += (self._gap,)
        self._size = self._room(conditions.furthest, all_round)
        self.start = Pose(self._size[0] // 2, self._size[1] // 2 if all_round else _MARGIN // 2, 0)
        self._duels: dict[tuple[Kind, Kind, int], Duel] = {}
        self._reaches: dict[tuple[Kind, Kind, int], int] = {}

    @cached_property
    def bare(self) -> Ground:
        """Without the terrain, which might hide that something is an attack at all."""
        if not self._terrains:
            return self
        return Ground(self._configuration, replace(self.conditions, terrain=()), self._all_round)

    def _terrain(self, name: str) -> Kind:
        known = {kind.key: kind for kind in self.ruleset.terrains if not kind.removed}
        if not (kind := known.get(name)):
            hint = suggest(name, known) if known else f"{self.loaded.name} has no terrain"
            raise refusal("unknown-name", _NOWHERE, f"there is no terrain called {name}", hint)
        return kind

    def _gap_probe(self) -> Value:
        checker, ids = self.loaded.checker, [ATTACKER, TARGET]
        node = syntax.Phrase(ops.DISTANCE, tuple(syntax.Name(name, at=_NOWHERE) for name in ids), at=_NOWHERE)
        with CHECKING:
            checker.names.problems = []
            return checker.condition(node, 0, "gap", ids, _NOWHERE, (), None)

    def _room(self, furthest: int, all_round: bool) -> tuple[int, int]:
        """The game's own board, made larger if the units would not fit clear of its rim."""
        if not self.ruleset.shape:
            return 0, 0
        base, usual = self.conditions.base, [int(it.data) if it.op is ops.CONST else 1 for it in self.ruleset.extent]
        across, up = base.board or base.table or usual
        if not self.on_table:
            return max(across, 3), min(max(up, furthest + 3), WIDEST_BOARD)
        needed = 2 * (furthest + _MARGIN) if all_round else furthest + 3 * _MARGIN // 2
        return max(across, needed if all_round else _MARGIN), max(up, needed)

    def duel(self, attacker: Kind, target: Kind, distance: int) -> Duel:
        if (key := (attacker, target, distance)) not in self._duels:
            self._duels[key] = Duel(self, self.scenario(*key))
        return self._duels[key]

    def scenario(self, attacker: Kind, target: Kind, distance: int) -> Scenario:
        if self.on_table:
            return self.aimed(attacker, target, distance, self.start, 0)
        if not self.ruleset.shape:
            return self._scenario(attacker, target, (None, None), (None, None))
        columns, rows = self._size
        low = (rows - distance + 1) // 2
        hexes = self.ruleset.shape == "hexes"  # whose first row is in the north
        here, there = (scalar(f"{column_name((columns + 1) // 2)}{row}") for row in (low, low + distance))
        here, there = (there, here) if hexes else (here, there)
        facing = "ne" if hexes and self.conditions.facing == "side" else _COMPASS[self.conditions.facing]
        return replace(
            self._scenario(attacker, target, (here, scalar("n")), (there, scalar(facing))),
            terrain=tuple(TerrainEntry(there, scalar(kind.key)) for kind in self._terrains if not kind.on_edges),
            edges=tuple(EdgeEntry(there, scalar("s"), scalar(kind.key)) for kind in self._terrains if kind.on_edges),
        )

    def aimed(self, attacker: Kind, target: Kind, distance: int, origin: Pose, bearing: int) -> Scenario:
        """The attacker is at the start. The target lies at a bearing from `origin`, where the attacker will be."""
        turn = _TURNS[self.conditions.facing]
        centres = distance + self._reaches.get((attacker, target, bearing), _MARGIN // 4)
        for _ in range(4):
            there = origin.onward(centres, bearing, turn)
            measured = self.prepared(self._on_table(attacker, target, origin, there, centres - distance))
            with measured.runtime.running(measured.opening):
                excess = measured.runtime.call(measured.runtime.traced.probes[self._gap], 1, 2) - distance
            if not excess and (distance or (attacker, target, bearing) in self._reaches):
                break
            centres -= excess
            self._reaches[attacker, target, bearing] = centres - distance
        return self._on_table(attacker, target, self.start, origin.onward(centres, bearing, turn), centres - distance)

    def _on_table(self, attacker: Kind, target: Kind, here: Pose, there: Pose, reach: int) -> Scenario:
        """Terrain with no size of its own is a circle that holds the whole target."""
        width = None, None, scalar(inches(max(2 * reach, 200)))
        features = tuple(
            FeatureEntry(
                _NOWHERE, None, (scalar(kind.key),), there.place, None, (None,) * 3 if any(kind.size) else width
            )
            for kind in self._terrains
            if not kind.default
        )
        poses = ((pose.place, scalar(pose.facing)) for pose in (here, there))
        return replace(self._scenario(attacker, target, *poses), features=features)

    def _scenario(self, attacker: Kind, target: Kind, *poses: tuple[Scalar | None, Scalar | None]) -> Scenario:
        base, sides = self.conditions.base, [scalar(side.name) for side in self.ruleset.sides[:2]]
        units = tuple(
            UnitEntry(_NOWHERE, scalar(name), scalar(kind.key), side, *pose, (), ())
            for name, kind, side, pose in zip((ATTACKER, TARGET), (attacker, target), sides, poses, strict=True)
        )
        size = self._size if self.ruleset.shape else None
        board, table = (None, size) if self.on_table else (size, None)
        kept = Scenario(base.file, base.text, base.game, options=base.options, tracks=base.tracks, unchecked=True)
        return replace(kept, first=sides[0], board=board, table=table, units=units)

    def prepared(self, scenario: Scenario) -> Prepared:
        return Prepared(self.loaded, self._chosen, scenario, self._probes, 2 if self.ruleset.has_squads else 0)


def holding(scenario: Scenario, cards: Sequence[tuple[str, str]]) -> Scenario:
    """With cards in piles of the attacker's side, each given as the pile and the card."""
    side = scenario.units[0].side
    return replace(scenario, side_tracks=tuple((side, Setting(scalar(pile), scalar(card))) for pile, card in cards))


def _exchanged(scenario: Scenario) -> Scenario:
    """For a game in which the second side always moves first."""
    attacker, target = scenario.units
    units = replace(attacker, side=target.side), replace(target, side=attacker.side)
    piles = tuple((target.side, setting) for _, setting in scenario.side_tracks)
    return replace(scenario, units=units, first=target.side, side_tracks=piles)


class Duel:
    """One position, and the first few decisions that the attacker's side has in it."""

    def __init__(self, ground: Ground, scenario: Scenario) -> None:
        self.ground, self.scenario = ground, scenario
        self._found: list[Decision] = []
        self._coming = islice(self._decisions(), _MOST_DECISIONS)

    def decision(self, number: int) -> Decision | None:
        self._found += islice(self._coming, max(0, number + 1 - len(self._found)))
        return self._found[number] if number < len(self._found) else None

    def __iter__(self) -> Iterator[Decision]:
        for number in range(_MOST_DECISIONS):
            if not (decision := self.decision(number)):
                return
            yield decision

    def _decisions(self) -> Iterator[Decision]:
        """Where the dice say who acts, they are rolled afresh until it is the attacker."""
        for scenario, step in product((self.scenario, _exchanged(self.scenario)), range(_SEEDS)):
            prepared, found = self.ground.prepared(scenario), False
            for decision in _idling(prepared, prepared.begun(self.ground.conditions.seed + step, manual=False)):
                found = True
                yield decision
            if found:
                return


def _idling(prepared: Prepared, state: State) -> Iterator[Decision]:
    """The attacker's decisions while nobody does anything, for as long as both units stay where they are."""
    runtime, layout = prepared.runtime, prepared.layout
    side, cells = prepared.opening[layout.side + 1], [at + n for at in (layout.place, layout.status) for n in (1, 2)]
    for _ in range(_MOST_IDLE):
        if not (deciders := runtime.deciders(state)) or any(state[at] != prepared.opening[at] for at in cells):
            return
        who = side if side in deciders else min(deciders)
        decision = Decision(prepared, runtime.switched(state, deciders[who]))
        if who == side:
            yield decision
        if (idle := _idle_choice(decision)) is None:
            return
        with runtime.running(decision.state):
            decision.answer(idle)
            state = runtime.state()


def _idle_choice(decision: Decision) -> Cells | None:
    """To decline, or a choice that names nothing. Failing those the first, unless that would be an action."""
    if not (menu := decision.menu):
        return None
    for name in ("decline", *(offer_name(offer) for offer in menu.offers if not offer.parameters)):
        with suppress(IllegalChoice):
            return decision.accept(name)
    return None if any(offer.noun == "action" for offer in menu.offers) else next(iter(decision.listed()), None)


def checked_facing(facing: str) -> str:
    if (word := str(facing).strip().lower()) not in FACINGS:
        hint = f"say which part of the target is attacked: {either(FACINGS)}"
        raise refusal("bad-value", _NOWHERE, f"the facing cannot be {facing}", hint)
    return word
