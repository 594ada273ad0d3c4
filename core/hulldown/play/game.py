"""A game in progress."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from hulldown.documents.files import write_atomically
from hulldown.documents.problems import Problem, either, suggest
from hulldown.kernel import memory
from hulldown.language.types import PLACE
from hulldown.play.choices import Cells, Choice, Decision
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note, State
from hulldown.play.events.chronicle import Chronicle, Dice, Event
from hulldown.play.match import Match
from hulldown.play.odds.outcomes import Odds, work_out
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice, Refusal
from hulldown.play.views import Table

if TYPE_CHECKING:
    from hulldown.play.rules import Rules

T = TypeVar("T")


@dataclass(frozen=True)
class Turn:
    """One entry in a game's history: who chose what, and the dice that followed."""

    side: str
    choice: str
    dice: tuple[int, ...] = ()


@dataclass(frozen=True)
class Moment:
    """The game after a turn. Moments never change, so copies share them."""

    state: State
    events: tuple[Event, ...]
    loose: Dice
    turn: Turn | None = None
    before: Moment | None = None
    seen: Mapping[int, tuple[Event, ...]] = field(default_factory=dict)  # by side, where secrets make a difference

    def told_to(self, side: int) -> tuple[Event, ...]:
        return self.seen.get(side, self.events)


class Game:
    """A game in progress, made by `Rules.start` or `hulldown.resume`.

    It keeps its `rules` and its `seed`. `notices` are the problems, if any, of how it began or of its save.

    Any method may raise RulesError if a rule fails, as by dividing by zero; the game is then as it was. A game serves
    one thread at a time, and different games may be used from different threads.
    """

    def __init__(self, rules: Rules, prepared: Prepared, seed: int, manual: bool, match: Match | None = None) -> None:
        self.rules = rules
        self.seed = seed
        self.notices: tuple[Problem, ...] = ()
        self._prepared, self._manual, self._match = prepared, manual, match
        self._earlier: tuple[Turn, ...] = ()  # history that could not be replayed
        self._last_gathered: dict[object, tuple[Moment, tuple[Any, ...]]] = {}  # shared with copies
        notes: list[Note] = []
        with prepared.runtime.running(prepared.opening, notes) as cells:
            cells[memory.DICE], cells[memory.MANUAL] = prepared.runtime.call("stream", seed % (1 << 63), 0), manual
            if match and (first := match.next_first(prepared.sides)):
                cells[memory.FIRST] = prepared.sides.index(first) + 1
            prepared.runtime.call("resume")
            state = prepared.runtime.state()
        self._now = self._moment(state, notes, {}, None, ())

    def __repr__(self) -> str:
        return f"<Game of {self.rules.name}: {self._result() if self.over else either(self.to_act, 'and') + ' to act'}>"

    # Where things stand

    @property
    def sides(self) -> tuple[str, ...]:
        return self._prepared.sides

    @property
    def to_act(self) -> tuple[str, ...]:
        """The sides that must decide or roll now; several in a secret step, and none once the game is over."""
        return tuple(self.sides[side - 1] for side in sorted(self._prepared.runtime.deciders(self._now.state)))

    @property
    def over(self) -> bool:
        return bool(self._now.state[memory.ENDING])

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty for a draw, and while the game goes on."""
        return tuple(self._prepared.naming(self._now.state).sides(self._now.state[memory.WINNERS] * self.over))

    @property
    def ending(self) -> str | None:
        """The title of the victory that ended the game."""
        return Table(self._prepared, self._now.state).ending()

    @property
    def options(self) -> dict[str, str]:
        """Every option as it is in this game, the scenario's included."""
        return dict(self._prepared.options)

    @property
    def limits(self) -> dict[str, int]:
        """For fixed-size arrays: the most `choices` ever listed at once, `faces` of a die or a draw, and `units`."""
        layout = self._prepared.layout
        return {
            "choices": self._prepared.runtime.constants["MOST_CHOICES"],
            "faces": layout.faces,
            "units": layout.units,
        }

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every choice so far, secret ones included."""
        return self._earlier + self._gathered("turns", lambda moment: [moment.turn] if moment.turn else [])

    @property
    def match(self) -> Match | None:
        """The match that this game is part of, with this game's result once it has one."""
        return self._match.after(self.winners) if self._match and self.over else self._match

    def view(self, side: str | None = None) -> dict[str, Any]:
        """What a side can see, or an onlooker, ready for JSON. Raises ValueError for an unknown side."""
        number = self._number(side) if side is not None else 0
        seen = Table(self._prepared, self._prepared.runtime.switched(self._now.state, number), number).view()
        standing = {
            "to_act": list(self.to_act),
            "over": self.over,
            "winners": list(self.winners),
            "ending": self.ending,
        }
        return {"side": self.sides[number - 1] if number else None, **seen, **standing}

    def preview(self, side: str) -> list[dict[str, Any]]:
        """Where a side's planned moves lead, by the rules' `preview` and `preview_bearings`; empty if they have none.

        Each stop has `at`, and `facing` in degrees clockwise from north, or None.
        """
        runtime, number = self._prepared.runtime, self._number(side)
        functions = {value.key: name for value, name in runtime.traced.probes.items() if value.noun == "value"}
        if "preview" not in functions or self.over:
            return []
        state = list(runtime.switched(self._now.state, number))
        state[memory.WHO] = number
        with runtime.running(
            runtime.redealt(state, 0) if state[memory.PRIVATE] or not state[memory.FORK] else state
        ) as cells:

            def members(key: str) -> list[int]:
                at = runtime.call(functions[key], number)
                return list(cells[at + 1 : at + 1 + cells[at]])

            places = members("preview")
            bearings = iter(members("preview_bearings") if "preview_bearings" in functions else ())
        naming = self._prepared.naming(state)
        return [{"at": naming.plain(PLACE, place), "facing": next(bearings, None)} for place in places]

    def log(self, side: str | None = None) -> list[Event]:
        """The events so far that a side can see, or an onlooker.

        What happens in a secret step stays in its own side's log. At its end, a `reveal` event is followed by the
        changes that have come into view.
        """
        number = self._number(side) if side is not None else 0
        return list(self._gathered(number, lambda moment: moment.told_to(number)))

    # Choosing

    def choices(self, side: str | None = None) -> list[Choice]:
        """For the first side to act, or for another; empty if it has nothing to decide.

        Where a group of many units is to be picked, only some groups are listed, but any legal one is accepted.
        """
        decisions = self._decisions(side)
        return [decisions[0].choice(cells) for cells in decisions[0].listed()] if decisions else []

    def why_not(self, choice: Choice | str, side: str | None = None) -> Refusal | None:
        """None if `play` would accept the choice."""
        try:
            self._accept(choice, side)
        except IllegalChoice as fault:
            return fault.refusal
        return None

    def odds(self, choice: Choice | str, side: str | None = None) -> Odds:
        """What a choice may lead to by the end of its action. Raises IllegalChoice."""
        return work_out(*self._accept(choice, side))

    def play(self, choice: Choice | str, side: str | None = None) -> list[Event]:
        """Make a choice, and run on to the next decision. Returns what the chooser sees happen.

        Without `side`, a text is played for the first side that can. Raises IllegalChoice, leaving the game as it was.
        """
        decision, cells = self._accept(choice, side)
        runtime, text = self._prepared.runtime, str(decision.choice(cells))
        notes: list[Note] = []
        with runtime.running(decision.state, notes):
            decision.answer(cells)
            state = runtime.state()
        moment = self._moment(state, notes, self._now.loose, decision, cells)
        dice = () if self._manual else tuple(note.values[0] for note in notes if note.site.kind == "die")
        self._now = replace(moment, turn=Turn(decision.side, text, dice), before=self._now)
        return list(moment.told_to(self._number(decision.side)))

    def undo(self) -> None:
        """Take back the last choice. The dice go back too, and will fall the same. Raises IndexError if none."""
        if not self._now.before:
            raise IndexError("there is nothing to undo")
        self._now = self._now.before

    def copy(self) -> Game:
        """An independent game, which will roll the same dice."""
        return copy.copy(self)

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game and all its rules to a file, wholly or not at all. Raises RulesError if that fails."""
        write_atomically(Path(path), self.saved())

    def saved(self) -> str:
        """The text of a save, which `resume` takes back as a `Text`."""
        from hulldown.play.saves.games import save_text

        return save_text(self)

    def replay(self) -> list[Game]:
        """The game as it stood at its start and after each choice, as far back as `undo` goes."""
        games = [self.copy() for _ in self._moments()]
        for game, moment in zip(games, self._moments(), strict=True):
            game._now = moment
        return games

    def next_game(self) -> Game:
        """The next game of the match. Raises ValueError unless this one is over and the match is not."""
        if not (self.over and self.match) or self.match.over:
            raise ValueError("there is a next game only when a game of an unfinished match is over")
        return Game(self.rules, self._prepared, self.seed + 1, self._manual, self.match)

    def _moments(self) -> list[Moment]:
        moments = [self._now]
        while moments[-1].before:
            moments.append(moments[-1].before)
        return moments[::-1]

    def _gathered(self, key: object, part: Callable[[Moment], Sequence[T]]) -> tuple[T, ...]:
        """A part of each moment, in order. It goes on from the last time, so that a long game gets no slower."""
        known, earlier = self._last_gathered.get(key, (None, ()))
        newer: list[Moment] = []
        moment: Moment | None = self._now
        while moment and moment is not known:
            newer.append(moment)
            moment = moment.before
        gathered = (earlier if moment else ()) + tuple(item for it in reversed(newer) for item in part(it))
        self._last_gathered[key] = self._now, gathered
        return gathered

    def _number(self, side: str) -> int:
        if (name := str(side).lower()) not in self.sides:
            raise ValueError(f"there is no side called {side}: {suggest(name, self.sides)}")
        return self.sides.index(name) + 1

    def _decisions(self, side: str | None) -> list[Decision]:
        runtime, state = self._prepared.runtime, self._now.state
        wanted = self._number(side) if side is not None else None
        copies = [own for who, own in sorted(runtime.deciders(state).items()) if wanted in (None, who)]
        return [Decision(self._prepared, runtime.switched(state, own)) for own in copies]

    def _accept(self, choice: Choice | str, side: str | None) -> tuple[Decision, Cells]:
        side = choice.side if side is None and isinstance(choice, Choice) else side
        if self.over:
            raise IllegalChoice(Refusal(self.ending or "", f"the game is over: {self._result()}"))
        if side is not None and str(side).lower() not in self.sides:
            raise IllegalChoice(Refusal("", f"there is no side called {side}: {suggest(str(side), self.sides)}"))
        faults = [IllegalChoice(Refusal("", f"it is for {either(self.to_act, 'and')} to decide, not {side}"))]
        for decision in self._decisions(side):
            try:
                return decision, decision.accept(str(choice))
            except IllegalChoice as fault:
                faults.insert(-1, fault)
        raise faults[0]

    def _moment(self, state: State, notes: list[Note], loose: Dice, decision: Decision | None, cells: Cells) -> Moment:
        prepared, told = self._prepared, {}
        private = decision.state[memory.PRIVATE] if decision else 0
        differs = prepared.ruleset.cards or private or any(note.private or note.state for note in notes)
        for side in range(len(self.sides) + 1 if differs else 1):
            unseen = prepared.unseen(decision.state if decision else prepared.opening, side)
            chronicle = Chronicle(prepared, state, side, unseen, loose)
            # A card that is chosen is named if that turns it up.
            moves = reversed([note.values for note in notes if note.site.kind == "card"])
            piles = {card: pile for card, pile, _ in moves}
            hidden = {card for card in unseen if card not in piles or not chronicle.can_see(piles[card])}
            chosen = []
            if decision and decision.menu and private in (0, side):
                chosen.append(self._chosen(decision, cells, chronicle.naming.hiding(hidden)))
            told[side] = self._told(state, [*chosen, *chronicle.events(notes)])
        return Moment(state, told.pop(0), chronicle.loose, seen=told)

    def _chosen(self, decision: Decision, cells: Cells, naming: Naming) -> Event:
        offer, private, text = (
            decision.offer(cells),
            decision.state[memory.PRIVATE],
            str(decision.choice(cells, naming)),
        )
        rule, at = (offer.name, offer.at) if offer else decision.pause.origin
        details, secret = {"side": decision.side, "choice": text}, self.sides[private - 1] if private else None
        return Event("choice", f"{decision.side}: {text}", rule, at.file, at.line, (), details, secret)

    def _told(self, state: State, events: list[Event]) -> tuple[Event, ...]:
        prepared = self._prepared
        if ending := Table(prepared, state).ending():
            winners = prepared.naming(state).sides(state[memory.WINNERS])
            verdicts = (event for event in reversed(events) if event.rule == ending)
            cause = next(verdicts, Event("", "", ending, *prepared.ruleset.merged.layers[0].at[:2]))
            text = f"the game is over: {_result(winners, ending)}"
            events.append(replace(cause, kind="end", text=text, details={"winners": winners}, secret=None))
        return tuple(events)

    def _result(self) -> str:
        return _result(list(self.winners), self.ending or "")


def _result(winners: list[str], ending: str) -> str:
    return (f"won by {either(winners, 'and')}" if winners else "drawn") + f' ("{ending}")'
