"""What the battle report says of events for which the rules have no sentence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile

from hulldown.documents.english import capital, counted, possessive
from hulldown.documents.problems import either
from hulldown.language.types import NUMBER, SIDE, UNIT
from hulldown.play.events import happenings as h
from hulldown.play.events.event import Event, happening_of, story_of
from hulldown.play.events.happenings import Happening
from hulldown.publish.narration.paragraphs import Piece, Remark, listed
from hulldown.publish.narration.reporter import Reporter

_PERIODS = re.compile(r"(round|turn)s?_played")  # the names of tracks that count them
_BOOKKEEPING = h.TrackSet | h.Marked | h.CardMoved | h.ListChanged | h.PutOff | h.FormedUp | h.Cancelled | h.Revealed
_SIGNS = {"add": "+", "subtract": "−", "set": "", "floor": "at least ", "ceiling": "at most "}
_MOST_NAMED = 3  # of the units that one line is about


def is_dice(happening: Happening) -> bool:
    if not (isinstance(happening, h.Rolled) and happening.dice):
        return False
    return not (happening.result and isinstance(happening.result.value, str))


def is_news(event: Event) -> bool:
    """Tracks are mostly bookkeeping, but not a side's figures, nor a unit's that the dice have changed."""
    match happening := happening_of(event):
        case h.TrackSet(track, value, None):
            return bool(_PERIODS.fullmatch(track) and value.value) and not story_of(event).bookkeeping
        case _ if story_of(event).bookkeeping and isinstance(happening, _BOOKKEEPING):
            return False
        case h.TrackSet(_, value, h.Thing(kind)) if kind == SIDE:
            return bool(value.value) and value.type == NUMBER
        case h.TrackSet(_, value, h.Thing(kind)):
            return kind == UNIT and bool(event.dice and value.value) and not isinstance(value.value, bool | float)
        case h.Marked(_, holder, how):
            return how == "put" and (holder.type != UNIT or bool(event.dice))
        case h.Rolled(result=result):
            return bool(event.dice or (result and result.type != NUMBER))
        case h.Moved() | h.FormedUp():
            return not story_of(event).umpired
        case h.Became(what=what):
            return what != "facing"
    return not isinstance(happening, h.Ended | h.Replaced | h.Chose | h.Working)


def overtaken(happenings: Sequence[Happening]) -> set[int]:
    """The positions of changes to a track that changes again before any roll, and of a casualty's being hidden."""
    gone = {it.piece.text for it in happenings if isinstance(it, h.Left) and it.how == "remove"}
    found = {
        at for at, it in enumerate(happenings) if isinstance(it, h.Hidden) and it.holder and it.holder.text in gone
    }
    latest: dict[tuple[str, str], int] = {}
    for at, happening in enumerate(happenings):
        if is_dice(happening):
            latest.clear()
        elif isinstance(happening, h.TrackSet) and happening.holder:
            key = happening.track, happening.holder.text
            found |= {latest[key]} if key in latest else set()
            latest[key] = at
    return found


def remarks(events: Sequence[Event], reporter: Reporter, given: Sequence[str]) -> Iterator[Remark]:
    """Those of one sort share a line. `given` is what the choice named, which needs no repeating."""
    for sort, run in groupby(map(happening_of, events), _sort_of):
        happenings = list(run)
        if cards := [it for it in happenings if isinstance(it, h.CardMoved)]:
            yield from _cards(cards, reporter, given)
        elif sort and len(happenings) > 1:
            yield from _several(happenings, reporter)
        else:
            yield from (_remark(happening, reporter) for happening in happenings)


def _sort_of(happening: Happening) -> object:
    match happening:
        case h.Created(side=side):
            return side
        case h.Left(h.Thing(kind), how) if kind == UNIT:
            return how
        case h.CardMoved() | h.Moved(start=None):
            return type(happening)
    return None


def _several(happenings: Sequence[Happening], reporter: Reporter) -> Iterator[Remark]:
    match happenings[0]:
        case h.Created(side=side):
            kinds = (it.type.text for it in happenings if isinstance(it, h.Created))
            force = (counted(len(list(run)), reporter.name(kind)) for kind, run in groupby(sorted(kinds)))
            yield Remark("plain", (f"{reporter.thing(side)} fields {either(force, 'and')}",))
        case h.Left(how=how):
            units = [it.piece for it in happenings if isinstance(it, h.Left)]
            who = f"{len(units)} units" if len(units) > _MOST_NAMED else either(map(reporter.thing, units), "and")
            style, fate = ("weighty", "are removed") if how == "remove" else ("plain", "go into reserve")
            yield Remark(style, (capital(f"{who} {fate}"),))
        case _ if len(happenings) > _MOST_NAMED:
            yield Remark("plain", (f"{len(happenings)} units take the field",))
        case _:
            yield from (_remark(happening, reporter) for happening in happenings)


def _remark(happening: Happening, reporter: Reporter) -> Remark:
    match happening:
        case h.Rolled(roll, dice, result) if is_dice(happening):
            pieces: list[Piece] = [f"{reporter.headed(roll)}: ", *listed(dice)]
            made = result and isinstance(result.value, int) and (result.value,) != dice and f", making {result.value}"
            return Remark("roll", (*pieces, made) if made else tuple(pieces))
        case h.TrackSet(track, value, None) if period := _PERIODS.fullmatch(track):
            return Remark("period", (f"End of {period[1]} {value.text}",))
        case h.TrackSet(track, value, holder):
            return Remark("plain", (capital(f"{reporter.owned(holder, track)}: now {reporter.thing(value)}"),))
        case h.Left(piece, "withdraw"):
            return Remark("plain", (capital(f"{reporter.thing(piece)} goes into reserve"),))
        case h.Shown(h.Thing(kind) as unit, "", _, None) if kind == UNIT:
            return Remark("plain", (capital(f"{reporter.thing(unit)} is revealed"),))
        case h.WentFirst(side):
            return Remark("plain", (f"The first move falls to {reporter.thing(side)}",))
        case h.Revealed(sides):
            return Remark("plain", (f"{either(map(reporter.headed, sides), 'and')} chose in secret",))
        case h.Judged(victory, how, side):
            outcome = f"{'Victory' if how == 'win' else 'Defeat'} for {reporter.thing(side)}" if side else "A draw"
            return Remark("result", (f"{outcome}: {reporter.name(victory)}",))
    return Remark("weighty" if isinstance(happening, h.Left) else "plain", (reporter.sentence(happening),))


def _cards(moves: Sequence[h.CardMoved], reporter: Reporter, given: Sequence[str]) -> Iterator[Remark]:
    for (side, pile), run in groupby(moves, lambda move: (move.side, move.pile)):
        cards = [move.card for move in run]
        known = [card for card in cards if card]
        # Whole handfuls are only being shuffled about.
        if side and len(known) == len(cards) < 3 and "+".join(card.text for card in known) not in given:
            names = ", ".join(map(reporter.thing, known))
            yield Remark("small", (f"To {possessive(reporter.headed(side))} {reporter.name(pile)}: {names}",))


def workings(events: Sequence[Event], reporter: Reporter, with_figures: bool) -> list[Remark]:
    """The rules that bore on the dice and, if no sentence says it, what each roll was held against."""
    happenings = list(map(happening_of, events))
    notes: dict[str, set[object]] = defaultdict(set)  # each with all that it was counted for
    for at, (event, happening) in enumerate(zip(events, happenings, strict=True)):
        if isinstance(happening, h.Modified) and not _is_idle(happening, islice(happenings, at, None)):
            notes[f"{event.rule}{_change(happening, reporter)}"].add(happening.counted_for)
        elif isinstance(happening, h.ResultSet):
            notes[f"{event.rule} ({reporter.tell(happening)})"].add(())
        elif with_figures and isinstance(happening, h.Figured) and _is_beside_dice(happenings, at):
            notes[f"{reporter.name(happening.name)} {reporter.thing(happening.amount)}"].add(())
    if not (notes and any(map(is_dice, happenings))):
        return []
    tallied = (f"{note} × {len(times)}" if len(times) > 1 else note for note, times in notes.items())
    return [Remark("small", (capital(" · ".join(tallied)),))]


def _is_idle(modifier: h.Modified, later: Iterable[Happening]) -> bool:
    """Whether it adds nothing, or is a limit that the figure never reached."""
    if modifier.verb in ("floor", "ceiling") and modifier.figure:
        run = takewhile(lambda it: isinstance(it, h.Working), later)
        answer = next((it.amount for it in run if isinstance(it, h.Figured) and it.name == modifier.name), None)
        return bool(answer and answer.value != modifier.figure.value)
    return modifier.verb in ("add", "subtract") and bool(modifier.figure and not modifier.figure.value)


def _change(modifier: h.Modified, reporter: Reporter) -> str:
    if not modifier.figure or isinstance(modifier.figure.value, bool) or modifier.verb not in _SIGNS:
        return ""
    amount = f"{_SIGNS[modifier.verb]}{reporter.thing(modifier.figure)}".replace("+-", "−").replace("−-", "+")
    return f" ({reporter.name(modifier.name)} {amount})"


def _is_beside_dice(happenings: Sequence[Happening], at: int) -> bool:
    """Of a run of workings the last is the answer, and the rest only lead to it."""
    following = happenings[at + 1] if happenings[at + 1 :] else None
    if isinstance(following, h.Working):
        return False
    earlier = next((it for it in reversed(happenings[:at]) if not isinstance(it, h.Working)), None)
    return any(it and is_dice(it) for it in (earlier, following))
