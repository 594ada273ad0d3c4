"""What each note of the traced program says has happened."""

from __future__ import annotations

from fractions import Fraction

from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Procedure
from hulldown.language.types import SIDE
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note, Runtime
from hulldown.play.events import happenings as h
from hulldown.play.events.happenings import Happening, Thing


def things_in(note: Note, naming: Naming) -> list[Thing]:
    pairs = zip(note.site.types, note.values, strict=True)
    return [Thing(kind, naming.plain(kind, value), naming.text(kind, value)) for kind, value in pairs]


def read_note(note: Note, runtime: Runtime, naming: Naming, dice: tuple[int, ...] = ()) -> Happening | None:
    """None for what is not worth telling. `dice` are those of a roll."""
    kind, subject, rule = note.site.kind, note.site.subject, note.site.origin.rule
    things = things_in(note, naming)
    first, second = (*things, None, None)[:2]
    match kind:
        case "roll":
            return h.Rolled(subject.name, dice, first)
        case "reroll":
            return h.Rerolled(subject[0].name)
        case "modifier" if _bears_on_dice(note, runtime):
            host, clause = subject
            amount = None if clause.body.op in (ops.CONST, ops.RATIO) else first
            return h.Modified(clause.text, tuple(things[1:]), amount, host.name, clause.verb, first)
        case "rounding" if _bears_on_dice(note, runtime):
            top, bottom, result = note.values
            return h.Rounded(subject[0].name, Fraction(top, bottom), result)
        case "result":
            return h.ResultSet(subject.name, things[0])
        case "figure":
            return h.Figured(subject.name, things[0], second)
        case "trigger" if subject[1].verb == "instead of":  # the others show in what they do
            return h.Replaced(rule, subject[1].text)
        case "cancel":
            return h.Cancelled(subject.name)
        case "absent":
            return h.SideAbsent(rule, subject)
        case "reveal":
            return h.Revealed(tuple(naming.sides(runtime.last_copy(note.state, 0)[memory.FORK])))
        case "move":
            return h.Moved(things[0], things[2] if note.values[2] else None, things[1])
        case "remove" | "withdraw":
            return h.Left(things[0], kind)
        case "aside":
            return h.SetAside(things[0], second if note.values[1] else None)
        case "form_up":
            return h.FormedUp(things[0])
        case "create":
            return h.Created(things[0], things[1], things[2], things[3] if note.values[3] else None)
        case "become":
            return h.Became(things[0], subject, things[1])
        case "track" if not subject.unlisted:
            return h.TrackSet(subject.key, things[0], second)
        case "append" | "drop":
            return h.ListChanged(subject.key, second, first, kind == "append")
        case "empty_list":
            return h.ListChanged(subject.key, first, None, False)
        case "later":
            own = len(subject.step.parameters)
            return h.PutOff(
                subject.step.key, tuple(things[:own]), subject.moment, subject.host.key, tuple(things[own:])
            )
        case "put" | "take":
            return h.Marked(subject.key, things[0], kind)
        case "card":
            pile, owner = runtime.layout.pile_owner(note.values[1])
            card = None if note.values[0] in naming.unseen else first
            return h.CardMoved(card, pile.key, naming.text(SIDE, owner) if owner else None)
        case "show":
            value = None if subject and subject.noun == "marker" else second
            to = things[2] if note.values[2] else None
            return h.Shown(first if note.values[0] else None, subject.key if subject else "", value, to)
        case "hide":
            return h.Hidden(first if note.values[0] else None, subject.key if subject else "")
        case "allies" | "enemies":
            return h.Allied(things[0], things[1], kind)
        case "first":
            return h.WentFirst(things[0])
        case "win" | "lose" | "draw":
            return h.Judged(rule, kind, first)
    return None


def _bears_on_dice(note: Note, runtime: Runtime) -> bool:
    host = note.site.subject[0]
    return isinstance(host, Procedure) or host in runtime.traced.bearing_on_dice
