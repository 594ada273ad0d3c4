"""A game's log as a battle report: what is worth telling of each choice, and how the report calls things."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from hulldown.language.types import CARD, NUMBER, SIDE, UNIT
from hulldown.play.choices import Argument, Choice
from hulldown.play.engine.naming import UNSEEN
from hulldown.play.events import happenings as h
from hulldown.play.events.event import Event, happening_of
from hulldown.play.events.happenings import Happening, Thing
from hulldown.play.events.narrator import Narrator
from hulldown.publish.narration.roll_call import roll_call

View = Mapping[str, Any]

_WAYS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_PERIODS = re.compile(r"(rounds?|turns?)(_played|_number)?")  # the names of tracks that count them


class Remark(NamedTuple):
    style: str
    text: str
    dice: tuple[int, ...] = ()


@dataclass
class Passage:
    """A choice and what came of it. There is no choice at the start of a game, nor at the end of a secret step."""

    choice: Choice | None
    secret: bool = False
    events: list[Event] = field(default_factory=list)

    @property
    def moves(self) -> list[h.Moved]:
        return [move for move in map(happening_of, self.events) if isinstance(move, h.Moved)]

    @property
    def given(self) -> list[str]:
        return list(map(str, self.choice.arguments)) if self.choice else []

    def ordered(self) -> list[h.Moved]:
        """The steps of a move that is all that the choice asked for, which its headline tells."""
        for count, move in enumerate(self.moves, 1):
            if self.given in ([move.end.text], [move.piece.text, move.end.text]):
                return [step for step in self.moves[:count] if step.piece == move.piece]
        return []


class Reporter(Narrator):
    """Calls a unit by its type, a card by what is printed on it, and all else in plain words."""

    def __init__(self, view: View) -> None:
        self.types = {name: unit["type"] for name, unit in roll_call(view).items()}
        seen = [card for card in view.get("cards", ()) if card["id"]]
        self._faces = {card["id"]: card["type"] for card in seen}
        self._numbered = any(isinstance(face, int) for card in seen for face in card["faces"].values())

    def name(self, written: str) -> str:
        return written.replace("_", " ")

    def thing(self, thing: Thing) -> str:
        if thing.type.item and thing.value:
            return ", ".join(map(self.name, thing.text.split(",")))
        return self.called(thing.type.name, thing.text)

    def called(self, noun: str, text: str) -> str:
        if noun in (UNIT.name, "group") and self.types.get(text):
            return f"{self.headed(self.types[text])} ({text})"
        if noun in (CARD.name, "group") and (text in self._faces or self._numbered):
            return self.name(self._faces.get(text, text))
        if noun in (CARD.name, "group"):
            return self.name(re.sub(r"_\d+$", "", text))  # without the number that tells copies apart
        return self.name(text)

    def argument(self, argument: Argument) -> str:
        members = argument.value if argument.type == "group" else [str(argument)]
        return " and ".join(self.called(argument.type, member) for member in members)

    def recruit(self, kind: Thing, unit: Thing) -> str:
        return f"{self.name(kind.text)} ({unit.text})"

    def headed(self, text: str) -> str:
        return self.name(text[:1].upper() + text[1:])

    def sentence(self, happening: Happening) -> str:
        return self.headed(self.tell(happening))


def _journey(start: Thing | None, end: Thing) -> str:
    if not start:
        return f"at {end.text}"
    if not (isinstance(start.value, list) and isinstance(end.value, list)):
        return f"from {start.text} to {end.text}"
    east, north = (float(end.value[axis]) - float(start.value[axis]) for axis in (0, 1))
    return f"{math.hypot(east, north):.1f}″ {_WAYS[round(math.degrees(math.atan2(east, north)) / 45) % 8]}"


def _is_dice(happening: Happening | None) -> bool:
    if not (isinstance(happening, h.Rolled) and happening.dice):
        return False
    return not (happening.result and isinstance(happening.result.value, str))


class BattleReport:
    """`in_full` keeps the rules' bookkeeping too, and names the rule behind each line."""

    def __init__(self, log: Sequence[Event], view: View, in_full: bool = False) -> None:
        self.in_full, self.reporter = in_full, Reporter(view)
        self.passages = [Passage(None)]
        for event in log:
            match happening_of(event):
                case h.Chose(choice):
                    self.passages.append(Passage(choice, bool(event.secret)))
                case h.Revealed():
                    self.passages.append(Passage(None, events=[event]))
                case _:
                    self.passages[-1].events.append(event)

    def text(self) -> str:
        lines = []
        for passage in self.passages:
            if passage.choice:
                lines.append(self.headline(passage))
            for line in self.lines(passage):
                lines.append(f"    {line.text} [{' '.join(map(str, line.dice))}]" if line.dice else f"    {line.text}")
        return "\n".join(lines) + "\n"

    def trails(self) -> list[tuple[str, str]]:
        """The moves of the latest passage that has any."""
        for passage in reversed(self.passages[-4:]):
            if trails := [(move.start.text, move.end.text) for move in passage.moves if move.start]:
                return trails
        return []

    def actor(self, side: str | None) -> str:
        """The unit that a side last named first in a choice."""
        for passage in reversed(self.passages):
            named = passage.given[0] if passage.given else ""
            if passage.choice and passage.choice.side == side and named in self.reporter.types:
                return named
        return ""

    def headline(self, passage: Passage) -> str:
        assert passage.choice
        reporter, choice = self.reporter, passage.choice
        given = list(map(reporter.argument, choice.arguments))
        members = [member for it in choice.arguments for member in (it.value if it.type == "group" else [it.value])]
        if steps := passage.ordered():
            given = [reporter.thing(steps[0].piece), _journey(steps[0].start, steps[-1].end)]
        elif members.count(UNSEEN) > 1:
            given = [f"{members.count(UNSEEN)} cards"]
        elif len(given) > 1 and passage.given[-1] in reporter.types:
            given.insert(-1, "→")
        heading = f"{reporter.headed(choice.side)} · {reporter.headed(choice.name)}"
        return f"{heading}: {' '.join(given)}" if given else heading

    def lines(self, passage: Passage) -> Iterator[Remark]:
        if self.in_full:
            for event in passage.events:
                told = self.reporter.sentence(happening_of(event))
                yield Remark("small", f"{told} [{self.reporter.name(event.rule)}]")
            return
        events = [event for event in passage.events if _sort_of(event) in ("workings", "card") or self._line(event)]
        runs = [list(run) for _, run in groupby(events, _sort_of)]
        for at, run in enumerate(runs):
            happenings = list(map(happening_of, run))
            if isinstance(happenings[0], h.Working):
                before = happening_of(runs[at - 1][-1]) if at else None
                after = happening_of(runs[at + 1][0]) if runs[at + 1 :] else None
                if _is_dice(after) or (_is_dice(before) and not isinstance(after, h.Rolled)):
                    yield self._workings(run)
            elif len(run) > 3 and all(isinstance(it, h.Moved) and not it.start for it in happenings):
                yield Remark("plain", f"{len(run)} units take the field")
            elif cards := [it for it in happenings if isinstance(it, h.CardMoved)]:
                yield from self._cards(cards, passage.given)
            else:
                in_headline = passage.ordered()
                yield from filter(None, (self._line(it) for it in run if happening_of(it) not in in_headline))

    def _workings(self, run: Sequence[Event]) -> Remark:
        notes = (event.text if event.kind == "figure" else f"{event.rule}: {event.text}" for event in run)
        return Remark("small", self.reporter.name(" · ".join(notes)))

    def _cards(self, moves: Sequence[h.CardMoved], given: Sequence[str]) -> Iterator[Remark]:
        for (side, pile), run in groupby(moves, lambda move: (move.side, move.pile)):
            cards = [move.card for move in run]
            known = [card for card in cards if card]
            # Whole handfuls are only being shuffled about.
            if side and len(known) == len(cards) < 3 and "+".join(card.text for card in known) not in given:
                names = ", ".join(map(self.reporter.thing, known))
                yield Remark("small", self.reporter.headed(f"to {side}'s {pile}: {names}"))

    def _line(self, event: Event) -> Remark | None:
        reporter = self.reporter
        match happening := happening_of(event):
            case h.Rolled(roll, dice, result) if _is_dice(happening):
                if result and isinstance(result.value, int) and (result.value,) != dice:
                    return Remark("roll", f"{reporter.headed(roll)}, making {result.value}", dice)
                return Remark("roll", reporter.headed(roll), dice)
            case h.Moved(piece, start, end) if start:
                return Remark("plain", reporter.headed(f"{reporter.thing(piece)} moves {_journey(start, end)}"))
            case h.TrackSet(track, value, None) if _PERIODS.fullmatch(track):
                return Remark("period", f"{reporter.headed(track)}: {value.value}")
            case h.TrackSet(_, value, holder) if not _is_news(value, holder, bool(event.dice)):
                return None
            case h.Ended() | h.Replaced() | h.Marked(how="take") | h.Became(what="facing"):
                return None
            case h.Marked(_, holder) if holder.type == UNIT and not event.dice:
                return None
            case h.Judged() | h.Left(how="remove"):
                return Remark("weighty", reporter.sentence(happening))
        return Remark("plain", reporter.sentence(happening))


def _sort_of(event: Event) -> str:
    return "workings" if isinstance(happening_of(event), h.Working) else event.kind


def _is_news(value: Thing, holder: Thing | None, after_dice: bool) -> bool:
    """Tracks are mostly bookkeeping, but not a side's figures, nor a unit's that the dice have changed."""
    if not (holder and value.value):
        return False
    if holder.type == SIDE:
        return value.type == NUMBER
    return holder.type == UNIT and after_dice and not isinstance(value.value, bool | float)
