"""A happening as programs are given it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, assert_never

from hulldown.language.model import Origin, Ruleset
from hulldown.play.engine.naming import Plain
from hulldown.play.events import happenings as h
from hulldown.play.events.happenings import Happening, Thing
from hulldown.play.events.narrator import NARRATOR


@dataclass(frozen=True)
class Event:
    """Something that happened, and the rule that made it happen.

    `kind` is choice, roll, reroll, modifier, figure, rule, move, remove, withdraw, create, track, put, take, become,
    aside, form_up, list, later, card, show, hide, allies, enemies, first, cancel, reveal, absent, win, lose, draw,
    end or tell; later releases may add more. `dice` are those of the roll, or of the last roll before it that the
    same choice led to. `secret` names the only side that can see it.
    """

    kind: str
    text: str
    rule: str
    file: str
    line: int
    dice: tuple[int, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    secret: str | None = None

    def to_json(self) -> dict[str, Any]:
        public = {name: value for name, value in vars(self).items() if name not in (_HAPPENING, _STORY)}
        return public | {"dice": list(self.dice), "details": dict(self.details)}

    def __str__(self) -> str:
        return self.text


_HAPPENING = "_happening"  # kept beside an event's fields, since those are public for good
_STORY = "_story"


class Story(NamedTuple):
    """What only the battle report needs of an event. Sentences ride on one, so that a log is the same without them."""

    labels: Mapping[str, str] = {}
    bookkeeping: bool = False  # its file has sentences, which say all that is worth telling of its tracks
    before: tuple[h.Told, ...] = ()
    after: tuple[h.Told, ...] = ()
    umpired: bool = False  # the pieces are on a real table, so the program does not know where they go


def event_of(happening: Happening, origin: Origin, dice: tuple[int, ...] = (), secret: str | None = None) -> Event:
    kind, details = _published(happening)
    event = Event(kind, NARRATOR.tell(happening), origin.rule, origin.at.file, origin.at.line, dice, details, secret)
    vars(event)[_HAPPENING] = happening
    return event


def happening_of(event: Event) -> Happening:
    """For one that a game gave out."""
    happening: Happening = vars(event)[_HAPPENING]
    return happening


def story_of(event: Event) -> Story:
    story: Story = vars(event).get(_STORY, Story())
    return story


def with_stories(events: Sequence[Event], ruleset: Ruleset, umpired: bool) -> tuple[Event, ...]:
    """Each sentence is put on a neighbour. It stays an event only if nothing else has happened."""
    carriers = [event for event in events if not isinstance(happening_of(event), h.Told)] or list(events[-1:])
    waiting: list[h.Told] = []
    for event in events:
        if isinstance(told := happening_of(event), h.Told) and event is not carriers[-1]:
            waiting.append(told)
        else:
            vars(event)[_STORY] = Story(ruleset.labels, event.file in ruleset.telling, tuple(waiting), umpired=umpired)
            waiting = []
    if waiting:
        vars(carriers[-1])[_STORY] = story_of(carriers[-1])._replace(after=tuple(waiting))
    return tuple(carriers)


def _value(thing: Thing | None) -> Plain:
    return thing.value if thing else None


def _published(happening: Happening) -> tuple[str, dict[str, Any]]:
    """Its `kind` and `details`, which programs rely on."""
    match happening:
        case h.Chose(choice):
            return "choice", {"side": choice.side, "choice": str(choice)}
        case h.Rolled(roll, _, result):
            return "roll", {"roll": roll, "result": _value(result)}
        case h.Rerolled(roll):
            return "reroll", {"roll": roll}
        case h.Modified() | h.ResultSet() | h.Rounded():
            return "modifier", {}
        case h.Figured(name, amount):
            return "figure", {"name": name, "value": amount.value}
        case h.Replaced():
            return "rule", {}
        case h.Cancelled():
            return "cancel", {}
        case h.SideAbsent(_, absent):
            return "absent", {"side": absent}
        case h.Revealed(sides):
            return "reveal", {"sides": list(sides)}
        case h.Moved(piece, start, end):
            return "move", {"unit": piece.value, "to": end.value, "from": _value(start)}
        case h.Left(piece, how):
            return how, {"unit": piece.value}
        case h.SetAside(unit, carrier):
            return "aside", {"unit": unit.value, "carrier": _value(carrier)}
        case h.FormedUp(squad):
            return "form_up", {"unit": squad.value}
        case h.Created(unit, kind, side, place):
            return "create", {"unit": unit.value, "type": kind.value, "side": side.value, "at": _value(place)}
        case h.Became(unit, what, value):
            return "become", {"unit": unit.value, what: value.value}
        case h.TrackSet(track, value, holder):
            return "track", {"track": track, "value": value.value, "of": _value(holder)}
        case h.ListChanged(track, holder, entry, added):
            return "list", {"track": track, "of": _value(holder), "entry": _value(entry), "added": added}
        case h.PutOff(step, arguments, moment, of):
            return "later", {"step": step, "arguments": [it.value for it in arguments], "at": moment, "of": of}
        case h.Marked(name, holder, how):
            return how, {"name": name, "on": holder.value}
        case h.CardMoved(card, pile, whose):
            return "card", {"card": _value(card), "pile": pile, "side": whose}
        case h.Shown(holder, name, shown, to):
            return "show", {"of": _value(holder), "name": name or None, "value": _value(shown), "to": _value(to)}
        case h.Hidden(holder, name):
            return "hide", {"of": _value(holder), "name": name or None}
        case h.Allied(one, other, how):
            return how, {"sides": [one.value, other.value]}
        case h.WentFirst(side):
            return "first", {"side": side.value}
        case h.Judged(_, how, judged):
            return how, {"side": _value(judged)}
        case h.Ended(_, winners):
            return "end", {"winners": list(winners)}
        case h.Told():
            return "tell", {}
    assert_never(happening)
