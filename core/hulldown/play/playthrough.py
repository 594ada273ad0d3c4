"""One game from its start to where it now stands: what a `Game` is made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, TypeVar

from hulldown.documents.problems import either, suggest
from hulldown.kernel import memory
from hulldown.language import meanings
from hulldown.language.model import Value
from hulldown.language.types import PLACE
from hulldown.play.choices import Cells, Choice, Decision
from hulldown.play.engine.runtime import Note, State
from hulldown.play.events.event import Event
from hulldown.play.events.happenings import Ended
from hulldown.play.events.narrator import NARRATOR
from hulldown.play.match import Match
from hulldown.play.moments import Moment, Turn, moment_at
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice, Refusal
from hulldown.play.views import StateReader

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Playthrough:
    """It never changes: a choice gives another. A method that `Game` has too is described there."""

    prepared: Prepared
    now: Moment
    seed: int = 0
    manual: bool = False  # whether the players roll the dice
    match: Match | None = None  # as it stood before this game
    earlier: tuple[Turn, ...] = ()  # history that could not be replayed
    foremost: int = 0  # the side, if any, that comes first where several must decide
    _last_gathered: dict[object, tuple[Moment, tuple[Any, ...]]] = field(default_factory=dict)  # shared with the others

    @classmethod
    def begin(cls, prepared: Prepared, seed: int, manual: bool, match: Match | None = None) -> Playthrough:
        """Run to the first decision."""
        notes: list[Note] = []
        state = prepared.begun(seed, manual, match.next_first(prepared.sides) if match else None, notes)
        return cls(prepared, moment_at(prepared, state, notes, {}, None, ()), seed, manual, match)

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def sides(self) -> tuple[str, ...]:
        return self.prepared.sides

    @property
    def to_act(self) -> tuple[str, ...]:
        return tuple(self.sides[side - 1] for side, _ in self._deciders())

    @property
    def over(self) -> bool:
        return bool(self.state[memory.ENDING])

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.prepared.naming(self.state).sides(self.state[memory.WINNERS])) if self.over else ()

    @property
    def ending(self) -> str | None:
        return StateReader(self.prepared, self.state).ending()

    @property
    def result(self) -> str:
        return NARRATOR.result(Ended(self.ending or "", tuple(self.winners)))

    @property
    def history(self) -> tuple[Turn, ...]:
        return self.earlier + self._gathered("turns", lambda moment: [moment.turn] if moment.turn else [])

    def log(self, side: str | None) -> tuple[Event, ...]:
        number = self.side_number(side)
        return self._gathered(number, lambda moment: moment.told_to(number))

    def view(self, side: str | None) -> dict[str, Any]:
        number = self.side_number(side)
        seen = StateReader(self.prepared, self.prepared.runtime.switched(self.state, number), number).view()
        outcome = {"over": self.over, "winners": list(self.winners), "ending": self.ending}
        seen |= self._throw(side) if side and self.manual else {}
        return {"side": self.sides[number - 1] if number else None, **seen, "to_act": list(self.to_act), **outcome}

    def _throw(self, side: str) -> dict[str, Any]:
        """How far a side has got with typing in several dice that are thrown together."""
        awaited = next(iter(self.decisions(side)), None)
        if not (awaited and awaited.dice_left):
            return {}
        faces = list[int]()
        for moment, after in reversed(list(pairwise(self.moments()))):
            turn = after.turn
            if turn and turn.side == awaited.side:
                then = self.at(moment).decisions(side)[0]
                if then.pause is not awaited.pause or then.dice_left != awaited.dice_left + len(faces) + 1:
                    break
                faces.insert(0, int(turn.choice.split()[-1]))
        return {"throw": {"dice": len(faces) + awaited.dice_left, "faces": faces}}

    def preview(self, side: str) -> list[dict[str, Any]]:
        runtime, number = self.prepared.runtime, self.side_number(side)
        path, facings = (it.value(runtime.ruleset) for it in (meanings.PREVIEW, meanings.PREVIEW_BEARINGS))
        if not path or self.over:
            return []
        state = list(runtime.switched(self.state, number))
        state[memory.WHO] = number
        imagined = runtime.redealt(state, 0) if state[memory.PRIVATE] or not state[memory.FORK] else state
        with runtime.running(imagined) as cells:

            def members(group: Value) -> list[int]:
                at = runtime.call(runtime.traced.probes[group], number)
                return list(cells[at + 1 : at + 1 + cells[at]])

            places = members(path)
            bearings = iter(members(facings) if facings else ())
        naming = self.prepared.naming(state)
        return [{"at": naming.plain(PLACE, place), "facing": next(bearings, None)} for place in places]

    def decisions(self, side: str | None = None) -> list[Decision]:
        """Those that are awaited of a side, or of any."""
        runtime, wanted = self.prepared.runtime, self.side_number(side)
        copies = [own for who, own in self._deciders() if wanted in (0, who)]
        return [Decision(self.prepared, runtime.switched(self.state, own)) for own in copies]

    def accept(self, choice: Choice | str, side: str | None) -> tuple[Decision, Cells]:
        """The decision that a legal choice answers, and its cells. Raises IllegalChoice."""
        side = choice.side if side is None and isinstance(choice, Choice) else side
        if self.over:
            raise IllegalChoice(Refusal(self.ending or "", f"the game is over: {self.result}"))
        if side is not None and str(side).lower() not in self.sides:
            raise IllegalChoice(Refusal("", f"there is no side called {side}: {suggest(str(side), self.sides)}"))
        faults = [IllegalChoice(Refusal("", f"it is for {either(self.to_act, 'and')} to decide, not {side}"))]
        for decision in self.decisions(side):
            try:
                return decision, decision.accept(str(choice))
            except IllegalChoice as fault:
                faults.insert(-1, fault)
        raise faults[0]

    def after(self, decision: Decision, cells: Cells) -> Playthrough:
        """Give an answer that `accept` has passed, and run on to the next decision."""
        runtime, text = self.prepared.runtime, str(decision.choice(cells))
        notes: list[Note] = []
        with runtime.running(decision.state, notes, telling=True):
            decision.answer(cells)
            state = runtime.state()
        moment = moment_at(self.prepared, state, notes, self.now.loose, decision, cells)
        dice = () if self.manual else tuple(note.values[0] for note in notes if note.site.kind == "die")
        return self.at(replace(moment, turn=Turn(decision.side, text, dice), before=self.now))

    def at(self, moment: Moment) -> Playthrough:
        return replace(self, now=moment)

    def side_number(self, side: str | None) -> int:
        """From 1, or 0 for an onlooker. Raises ValueError."""
        if side is None:
            return 0
        if (name := str(side).lower()) not in self.sides:
            raise ValueError(f"there is no side called {side}: {suggest(name, self.sides)}")
        return self.sides.index(name) + 1

    def _deciders(self) -> list[tuple[int, int]]:
        """Each side that must decide, with the copy of the state in which it does."""
        deciders = self.prepared.runtime.deciders(self.state)
        return sorted(deciders.items(), key=lambda pair: (pair[0] != self.foremost, pair))

    def moments(self) -> list[Moment]:
        moments = [self.now]
        while moments[-1].before:
            moments.append(moments[-1].before)
        return moments[::-1]

    def _gathered(self, key: object, part: Callable[[Moment], Sequence[T]]) -> tuple[T, ...]:
        """A part of each moment, in order. It goes on from the last time, so that a long game gets no slower."""
        known, earlier = self._last_gathered.get(key, (None, ()))
        newer: list[Moment] = []
        moment: Moment | None = self.now
        while moment and moment is not known:
            newer.append(moment)
            moment = moment.before
        gathered = (earlier if moment else ()) + tuple(item for it in reversed(newer) for item in part(it))
        self._last_gathered[key] = self.now, gathered
        return gathered
