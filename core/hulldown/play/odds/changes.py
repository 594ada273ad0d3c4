"""What is different at the ends of an action, as the side that chose it can see."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from hulldown.kernel import memory
from hulldown.language.model import Track
from hulldown.language.types import NUMBER, UNIT
from hulldown.play.choices import Decision
from hulldown.play.odds.chance import Branches
from hulldown.play.odds.quantities import SCALES, Quantity, amount, spread_of, total
from hulldown.play.views import StateReader


def _unit_of(key: object) -> int:
    """The unit that a fact is about, or 0."""
    match key:
        case int(unit) | (int(unit), _):
            return unit
        case (Track(on=holder), int(unit)) if holder == UNIT:
            return unit
    return 0


class Changes:
    """`outcomes` gives the chance of each set of changes, and `removed` that of losing each unit."""

    def __init__(self, decision: Decision, ends: Branches) -> None:
        prepared, viewer = decision.prepared, decision.state[memory.WHO]
        self._ends, self._start = ends, StateReader(prepared, decision.state, viewer)
        before, changed = self._start.facts(), set[object]()
        removed: dict[str, list[Fraction]] = defaultdict(list)
        outcomes: dict[tuple[str, ...], list[Fraction]] = defaultdict(list)
        for state, chance in ends:
            table = StateReader(prepared, state, viewer)
            facts = {key: fact for key, fact in table.facts().items() if before.get(key) != fact}
            changed.update(facts)
            for unit in table.units:
                if self._is_lost(state, unit):
                    removed[table.naming.text(UNIT, unit)].append(chance)
            if prepared.layout.squads:
                facts = self._by_squad(table, facts)
            outcomes[tuple(facts.values())].append(chance)
        self._changed = [key for key in before if key in changed]
        self.removed = {unit: total(chances) for unit, chances in removed.items()}
        self.outcomes = {facts: total(chances) for facts, chances in outcomes.items()}

    def _is_lost(self, state: Sequence[int], unit: int) -> bool:
        at = self._start.layout.status + unit
        return state[at] == memory.REMOVED != self._start.state[at]

    def _figures_lost(self, state: Sequence[int], squad: int) -> list[int]:
        return [figure for figure in self._start.prepared.figures(state, squad) if self._is_lost(state, figure)]

    def _by_squad(self, table: StateReader, facts: dict[object, str]) -> dict[object, str]:
        """Figures that fall are counted, and nothing more is said of them."""
        told, fallen = dict[object, str](), set[int]()
        for squad in table.units:
            fallen.update(lost := self._figures_lost(table.state, squad))
            if lost and not self._is_lost(table.state, squad):
                count = "1 figure" if len(lost) == 1 else f"{len(lost)} figures"
                told[squad, "figures"] = f"{table.naming.text(UNIT, squad)} loses {count}"
                if set(table.prepared.figures(table.state, squad)) & facts.keys() <= fallen:
                    facts.pop(squad, None)  # it stands where its first figure does, but none has moved
        return told | {key: fact for key, fact in facts.items() if _unit_of(key) not in fallen}

    def quantities(self, samples: int) -> Iterator[Quantity]:
        """The figures that each squad may lose, and each track of numbers that may change, other than a figure's."""
        start = self._start
        for squad in start.units if start.layout.squads else ():
            losses = [(len(self._figures_lost(state, squad)), chance) for state, chance in self._ends]
            if any(lost for lost, _ in losses):
                owner = start.naming.text(UNIT, squad)
                yield replace(spread_of(f"figures lost by {owner}", NUMBER, losses, samples), owner=owner, start=0)
        for key in self._changed:
            match key:
                case (Track(noun="track") as track, int(holder)) if track.type in SCALES and _unit_of(key) <= len(
                    start.units
                ):
                    owner, cell = start.naming.text(track.on, holder) if track.on else "", start.layout.tracks[track]
                    name = f"{owner}'s {track.key}" if owner else track.key
                    held = ((state[cell + holder], chance) for state, chance in self._ends)
                    first = amount(track.type, start.held(track, holder))
                    yield replace(spread_of(name, track.type, held, samples), owner=owner, start=first)
