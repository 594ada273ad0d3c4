"""Follows one attack through its dice, and says what it does to its target."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from hulldown.analysis.questions.ground import TARGET
from hulldown.documents.problems import RulesError
from hulldown.kernel import memory
from hulldown.language.model import Procedure
from hulldown.language.types import DIRECTION, PLACE, TRUTH, UNIT
from hulldown.play.choices import Cells, Decision, offer_name
from hulldown.play.engine.runtime import State
from hulldown.play.odds.chance import Branches, Explorer
from hulldown.play.odds.graph import TooManyBranchesError
from hulldown.play.odds.quantities import SCALES, total
from hulldown.play.odds.samples import sampled
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice

FIGURES = "figures lost"
SAMPLES = 10_000
_MOST_STEPS = 8  # decisions between an attack and its first die


@dataclass(frozen=True)
class Result:
    """`effects` are mean changes in the target's numbers, and `marks` the chances of what else befalls it."""

    removed: Fraction = Fraction(0)
    lost: Fraction = Fraction(0)
    effects: Mapping[str, Fraction] = field(default_factory=dict)
    marks: Mapping[str, Fraction] = field(default_factory=dict)
    exact: bool = True
    refused: str = ""
    assumptions: tuple[str, ...] = field(default=(), compare=False)

    @property
    def harms(self) -> bool:
        return bool(self.removed or self.effects or self.marks)


def _steers(offer: Procedure) -> bool:
    return any(parameter.type in (PLACE, DIRECTION) for parameter in offer.parameters)


class Follower(Explorer):
    """The attacker picks the target whenever it can. Nobody takes a move that is optional, which would alter the
    distance; at any other decision the first choice is taken, as in `Game.odds`.
    """

    heeding = False

    def ways_on(self, state: State) -> tuple[Decision, list[Cells]] | None:
        if self.is_done(state) or not self.finishing or not (menu := (decision := Decision(self.prepared, state)).menu):
            return super().ways_on(state)
        attacking = state[memory.WHO] == state[self.prepared.layout.side + 1]
        for offer in menu.offers if attacking else ():
            if [parameter.type for parameter in offer.parameters] == [UNIT]:
                with suppress(IllegalChoice):
                    return decision, [decision.accept(f"{offer_name(offer)} {TARGET}")]
        if menu.may_decline and all(map(_steers, menu.offers)):
            answers, told = [decision.accept("decline")], f'declines "{offer_name(menu.offers[0])}"'
        elif answers := decision.listed()[:1]:
            told = f'chooses "{decision.choice(answers[0]).name}"'
        else:
            return None
        self.assumptions[f"the {'attacker' if attacking else 'target'} {told}"] = None
        return decision, answers


def result_of(decision: Decision, cells: Cells) -> Result | None:
    """None if it is a move, which may end in an attack but not at this distance."""
    follower, start = Follower(decision.prepared, finishing=True), decision.state
    state = follower.after(decision, cells)
    for _ in range(_MOST_STEPS):
        if follower.is_done(state) or not (menu := Decision(decision.prepared, state).menu):
            break
        if state[memory.WHO] == start[memory.WHO] and not menu.may_decline and any(map(_steers, menu.offers)):
            return None
        if not (ways := follower.ways_on(state)):
            break
        decision, cells = ways[0], ways[1][0]
        state = follower.after(decision, cells)
    try:
        ends = follower.follow([(state, Fraction(1))])
    except (TooManyBranchesError, RulesError):  # a rule that truly fails does so in the samples too
        return measured(follower, start, sampled(follower, decision, cells, SAMPLES, False), exact=False)
    return measured(follower, start, ends, total(chance for _, chance in ends) == 1)


def measured(follower: Follower, start: State, ends: Branches, exact: bool) -> Result:
    prepared, status = follower.prepared, follower.prepared.layout.status
    effects: dict[str, list[Fraction]] = defaultdict(list)
    marks: dict[str, list[Fraction]] = defaultdict(list)
    for state, chance in ends:
        for name, change in _changes(prepared, start, state):
            effects[name].append(chance * change)
        for name in _marks(prepared, start, state) if state[status + 2] != memory.REMOVED else ():
            marks[name].append(chance)
    lost, removed = (total(chance for state, chance in ends if state[status + n] == memory.REMOVED) for n in (1, 2))
    means = {name: mean for name, parts in effects.items() if (mean := total(parts))}
    chances = {name: total(parts) for name, parts in marks.items()}
    return Result(removed, lost, means, chances, exact, assumptions=tuple(follower.assumptions))


def _changes(prepared: Prepared, start: State, end: State) -> Iterator[tuple[str, Fraction | int]]:
    """A squad's tracks are summed with those of its figures."""
    layout, figures = prepared.layout, prepared.figures(start, 2)
    if fallen := sum(end[layout.status + n] == memory.REMOVED != start[layout.status + n] for n in figures):
        yield FIGURES, fallen
    for track in prepared.loaded.listed_tracks.get(("track", UNIT), ()):
        if track.type in SCALES:
            at = layout.tracks[track]
            if change := sum(end[at + unit] - start[at + unit] for unit in (2, *figures)):
                yield track.key, Fraction(change, SCALES[track.type])


def _marks(prepared: Prepared, start: State, end: State) -> Iterator[str]:
    layout, listed = prepared.layout, prepared.loaded.listed_tracks
    truths = (track for track in listed.get(("track", UNIT), ()) if track.type == TRUTH)
    for track in (*listed.get(("marker", UNIT), ()), *truths):
        if end[layout.tracks[track] + 2] and not start[layout.tracks[track] + 2]:
            yield track.key
    for name, column in (("moved", layout.place), ("turned", layout.facing), ("transformed", layout.kind)):
        if end[column + 2] != start[column + 2] and not prepared.figures(start, 2):
            yield name
