"""Turns what the traced program notes into the events of a game's log."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from hulldown.documents.problems import either
from hulldown.kernel import memory
from hulldown.language.model import Clause, Procedure, Value
from hulldown.language.types import CARD, NUMBER, SIDE
from hulldown.play.engine.naming import UNSEEN, Naming
from hulldown.play.engine.runtime import Note, State
from hulldown.play.events.remarks import absence_text, rounding_text
from hulldown.play.events.reveals import revealed
from hulldown.play.prepared import Prepared
from hulldown.play.views import StateReader

Dice = Mapping[int, tuple[int, ...]]  # those of a roll that is not finished, by secret copy


@dataclass(frozen=True)
class Event:
    """Something that happened, and the rule that made it happen.

    `kind` is choice, roll, reroll, modifier, figure, rule, move, remove, withdraw, create, track, put, take, become,
    card, first, cancel, reveal, absent, win, lose, draw or end; later releases may add more. `dice` are those of the
    roll, or of the last roll before it that the same choice led to. `secret` names the only side that can see it.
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
        return {**vars(self), "dice": list(self.dice), "details": dict(self.details)}

    def __str__(self) -> str:
        return self.text


def modifier_text(note: Note, naming: Naming) -> str:
    """The clause as it is written, with any amount that had to be worked out, and whom it was counted for."""
    clause: Clause = note.site.subject[1]
    amount, *members = map(naming.text, note.site.types, note.values)
    remarks = members + ([amount] if clause.body.op not in ("const", "ratio") else [])
    return clause.text + (f" ({': '.join(remarks)})" if remarks else "")


def figure_text(note: Note, naming: Naming) -> str:
    amount, *owner = map(naming.text, note.site.types, note.values)
    return "".join(f"{name}'s " for name in owner) + f"{note.site.subject.name} is {amount}"


def bears_on_dice(note: Note, bearing: set[Value]) -> bool:
    host = note.site.subject[0]
    return isinstance(host, Procedure) or host in bearing


class Chronicle:
    """Reads the notes of one choice. `loose` carries the dice of an unfinished roll from one choice to the next."""

    def __init__(self, prepared: Prepared, state: State, viewer: int, unseen: set[int], loose: Dice) -> None:
        self.prepared, self.layout, self.bearing = prepared, prepared.layout, prepared.runtime.traced.bearing_on_dice
        self.viewer, self.unseen, self.loose = viewer, set(unseen), dict(loose)
        self.naming = prepared.naming(state).hiding(self.unseen)

    def can_see(self, pile: int) -> bool:
        return bool(self.layout.seen_by(pile) >> self.viewer & 1)

    def events(self, notes: Sequence[Note]) -> Iterator[Event]:
        """A run of unseen cards that go the same way is told at once."""
        for _, run in groupby(self._each_event(notes), lambda event: event if event.kind == "card" else object()):
            first, *rest = run
            yield (
                replace(first, text=first.text.replace(f"{UNSEEN} goes", f"{len(rest) + 1} cards go"))
                if rest
                else first
            )

    def _each_event(self, notes: Sequence[Note]) -> Iterator[Event]:
        last: dict[int, tuple[int, ...]] = {}
        told: set[tuple[str, str]] = set()  # a value may be read many times for one roll
        applied: set[object] = set()  # and a rule may apply to each of many units
        for note in self._with_reveals(notes):
            site, private = note.site, note.private
            if site.kind == "die":
                self.loose[private] = (*self.loose.get(private, ()), note.values[0])
                continue
            if site.kind == "reveal":
                last.clear()
                applied.clear()
            if site.kind == "roll":
                last[private] = self.loose.pop(private, ())
                if site.types == (CARD,):  # its place in a pile would tell of the other cards there
                    last[private] = ()
                    if note.values[0] in self.naming.unseen or site.subject.name == "dealt_card":
                        continue
            if site.kind == "card" and self.can_see(note.values[1]):
                self.unseen.discard(note.values[0])
            told_as = self._tell(note, last.get(private, ()))
            if site.kind == "card" and not self.can_see(note.values[1]):
                self.unseen.add(note.values[0])
            if not told_as or private not in (0, self.viewer):
                continue
            kind, text, details = told_as
            if kind == "rule":
                if (text, last.get(private)) in applied:
                    continue
                applied.add((text, last.get(private)))
            elif kind in ("modifier", "figure"):
                if (site.origin.rule * (kind == "modifier"), text) in told:
                    continue
                told.add((site.origin.rule * (kind == "modifier"), text))
            elif kind not in ("roll", "reroll"):
                told.clear()
            event = Event(kind, text, site.origin.rule, *site.origin.at[:2], last.get(private, ()), details)
            yield replace(event, secret=self.naming.sides(1 << private)[0]) if private else event

    def _with_reveals(self, notes: Sequence[Note]) -> Iterator[Note]:
        for note in notes:
            yield note
            if note.state:
                before = self.prepared.runtime.last_copy(note.state, self.viewer)
                self.unseen.clear()
                self.unseen.update(self.prepared.unseen(note.state, self.viewer))
                old, new = (StateReader(self.prepared, state, self.viewer) for state in (before, note.state))
                yield from revealed(old, new, note.site.origin)

    def _tell(self, note: Note, dice: tuple[int, ...]) -> tuple[str, str, dict[str, Any]] | None:
        kind, subject = note.site.kind, note.site.subject
        values = list(map(self.naming.plain, note.site.types, note.values))
        words = list(map(self.naming.text, note.site.types, note.values))
        match kind:
            case "roll":
                shown = " ".join(map(str, dice)) or "no dice"
                if words and note.site.types[0] != NUMBER:
                    shown = words[0]
                elif words and words[0] != shown:
                    shown += f", making {words[0]}"
                return kind, f"{subject.name}: {shown}", {"roll": subject.name, "result": (values or [None])[0]}
            case "modifier" if bears_on_dice(note, self.bearing):
                return kind, modifier_text(note, self.naming), {}
            case "figure":
                return kind, figure_text(note, self.naming), {"name": subject.name, "value": values[0]}
            case "rounding" if bears_on_dice(note, self.bearing):
                return "modifier", rounding_text(note), {}
            case "absent":
                return kind, absence_text(note), {"side": subject}
            case "result":
                return "modifier", f"{subject.name} becomes {words[0]}", {}
            case "reroll":
                return kind, f"{subject[0].name} is rolled again", {"roll": subject[0].name}
            case "trigger" if subject[1].verb == "instead of":  # the others show in what they do
                return "rule", f'"{note.site.origin.rule}" applies {subject[1].text}', {}
            case "move":
                text = (
                    f"{words[0]} moves from {words[2]} to {words[1]}"
                    if values[2]
                    else f"{words[0]} enters at {words[1]}"
                )
                return kind, text, {"unit": values[0], "to": values[1], "from": values[2]}
            case "remove" | "withdraw":
                return kind, f"{words[0]} is {'removed' if kind == 'remove' else 'withdrawn'}", {"unit": values[0]}
            case "create":
                text = f"{words[2]} gains {words[1]} {words[0]}" + f" at {words[3]}" * bool(values[3])
                return kind, text, dict(zip(("unit", "type", "side", "at"), values, strict=True))
            case "track" if not subject.unlisted:
                text = "".join(f"{holder}'s " for holder in words[1:]) + f"{subject.key} becomes {words[0]}"
                return kind, text, {"track": subject.key, "value": values[0], "of": (values[1:] or [None])[0]}
            case "put" | "take":
                text = f"{subject.key} is {'put on' if kind == 'put' else 'taken from'} {words[0]}"
                return kind, text, {"name": subject.key, "on": values[0]}
            case "become":
                return kind, f"{words[0]}'s {subject} becomes {words[1]}", {"unit": values[0], subject: values[1]}
            case "card":
                pile, owner = self.layout.pile_owner(note.values[1])
                side = self.naming.plain(SIDE, owner)
                text = f"{words[0]} goes to " + f"{side}'s " * bool(side) + pile.key
                return kind, text, {"card": None if values[0] == UNSEEN else values[0], "pile": pile.key, "side": side}
            case "first":
                return kind, f"{words[0]} goes first", {"side": values[0]}
            case "reveal":
                sides = self.naming.sides(self.prepared.runtime.last_copy(note.state, 0)[memory.FORK])
                text = f"{either(sides, 'and')} {'have' if sides[1:] else 'has'} acted in secret"
                return kind, text, {"sides": sides}
            case "cancel":
                return kind, f"{subject.name} is cancelled", {}
            case "win" | "lose" | "draw":
                text = f"{words[0]} {kind}s" if words else "nobody wins"
                return kind, f'{text} by "{note.site.origin.rule}"', {"side": (values or [None])[0]}
        return None
