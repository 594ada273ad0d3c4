"""A game's log as a battle report: each choice in the rules' own sentences, or else under a headline."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any, NamedTuple

from hulldown.documents.english import capital
from hulldown.language.types import UNIT
from hulldown.play.api import Game
from hulldown.play.choices import Choice
from hulldown.play.engine.naming import UNSEEN
from hulldown.play.events import happenings as h
from hulldown.play.events.event import Event, happening_of, story_of
from hulldown.publish.narration.excerpts import names_in
from hulldown.publish.narration.paragraphs import (
    Paragraph,
    Remark,
    gathered,
    goes_on,
    is_heading,
    is_reminder,
    is_silent,
    starts_a_line,
    with_dice,
    with_more_dice,
    worded,
)
from hulldown.publish.narration.remarks import is_news, overtaken, remarks, workings
from hulldown.publish.narration.reporter import Reporter, journey

_LATELY = 1000  # events


def battle_report(game: Game, side: str | None = None) -> str:
    """The game so far, told as a player would, and only as far as a side or an onlooker has seen it."""
    return BattleReport(game.log(side), game.view(side)).text()


def latest_heading(log: Sequence[Event], view: Mapping[str, Any]) -> str:
    """Such as "Round 3", if the rules have told one lately."""
    for event in reversed(log[-_LATELY:]):
        story = story_of(event)
        for told in reversed((*story.before, happening_of(event), *story.after)):
            if isinstance(told, h.Told) and is_heading(told):
                return "".join(map(str, worded(told, Reporter(view, story.labels))))
    return ""


def reminders(log: Sequence[Event], view: Mapping[str, Any]) -> list[str]:
    """What the rules have told, since the last choice, for the sake of the next."""
    starts = (at for at in reversed(range(len(log))) if isinstance(happening_of(log[at]), h.Chose | h.Revealed))
    last = next(starts, 0)
    rolls = (at for at in reversed(range(last)) if isinstance(happening_of(log[at]), h.Rolled))
    return BattleReport([*(log[at] for at in islice(rolls, 1)), *log[last:]], view).reminders()  # for {the dice}


class Entry(NamedTuple):
    """The lines for one choice, and for any that go on with its sentence."""

    side: str | None
    secret: bool
    lines: list[Remark]


@dataclass
class Passage:
    """A choice and what came of it. There is no choice at the start of a game, nor at the end of a secret step."""

    choice: Choice | None
    secret: bool = False
    items: list[Event | h.Told] = field(default_factory=list)

    @property
    def events(self) -> list[Event]:
        return [item for item in self.items if isinstance(item, Event)]

    @property
    def sentences(self) -> list[h.Told]:
        return [item for item in self.items if isinstance(item, h.Told)]

    @property
    def moves(self) -> list[h.Moved]:
        return [move for move in map(happening_of, filter(is_news, self.events)) if isinstance(move, h.Moved)]

    @property
    def given(self) -> list[str]:
        return list(map(str, self.choice.arguments)) if self.choice else []

    @property
    def needs_headline(self) -> bool:
        """Declining is not worth one, and a choice may have a sentence of its own."""
        name = self.choice.name if self.choice else "decline"
        return name != "decline" and all(told.sentence.choice != name for told in self.sentences)

    @property
    def is_sequel(self) -> bool:
        spoken = [told for told in self.sentences if not is_silent(told)]
        return not self.needs_headline and bool(spoken) and goes_on(spoken[0])

    def ordered(self) -> list[h.Moved]:
        """The steps of a move that is all that the choice asked for, which its headline tells."""
        for count, move in enumerate(self.moves if self.needs_headline else (), 1):
            if self.given in ([move.end.text], [move.piece.text, move.end.text]):
                return [step for step in self.moves[:count] if step.piece == move.piece]
        return []

    def news(self) -> list[Event | h.Told]:
        """A step that tells something has said all that there is to say of what it did, short of a victory."""
        speakers, in_headline = {told.rule for told in self.sentences}, self.ordered()

        def is_untold(event: Event) -> bool:
            happening = happening_of(event)
            return isinstance(happening, h.Judged) or not (event.rule in speakers or happening in in_headline)

        found: list[Event | h.Told] = []
        stale = overtaken([happening_of(item) if isinstance(item, Event) else item for item in self.items])
        for at, item in enumerate(self.items):
            if isinstance(item, Event):
                found += [item] if at not in stale and is_news(item) and is_untold(item) else []
            elif found and isinstance(last := found[-1], h.Told) and (both := with_more_dice(last, item)):
                found[-1] = both
            elif not is_silent(item):
                found.append(item)
        return gathered(found)


class BattleReport:
    """`in_full` gives every event in place of the sentences, and names the rule behind each."""

    def __init__(self, log: Sequence[Event], view: Mapping[str, Any], in_full: bool = False) -> None:
        self.in_full, self.reporter = in_full, Reporter(view, story_of(log[0]).labels if log else {})
        self.passages = [Passage(None)]
        faces: Sequence[int] = ()  # of the latest roll
        for event in log:
            story, happening = story_of(event), happening_of(event)
            self.passages[-1].items += (with_dice(told, faces) for told in story.before)
            faces = happening.dice if isinstance(happening, h.Rolled) else faces
            if isinstance(happening, h.Chose):
                self.passages.append(Passage(happening.choice, bool(event.secret)))
            else:
                self.passages += [Passage(None)] if isinstance(happening, h.Revealed) else []
                self.passages[-1].items.append(with_dice(happening, faces) if isinstance(happening, h.Told) else event)
            self.passages[-1].items += (with_dice(told, faces) for told in story.after)
        self._reminders = list(filter(is_reminder, self.passages[-1].sentences))
        for passage in self.passages:
            passage.items = [it for it in passage.items if isinstance(it, Event) or not is_reminder(it)]
        self._has_headings = any(is_heading(told) for passage in self.passages for told in passage.sentences)

    def text(self) -> str:
        return "".join(f"{indented(line)}\n" for entry in self.entries() for line in entry.lines)

    def entries(self, latest: int | None = None) -> list[Entry]:
        runs: list[list[Passage]] = []
        for passage in self.passages:
            if runs and not self.in_full and passage.is_sequel:
                runs[-1].append(passage)
            else:
                runs.append([passage])
        runs = runs[-latest:] if latest else runs
        told = ((run[0], list(self._in_full(run[0]) if self.in_full else self._lines(run))) for run in runs)
        return [Entry(it.choice.side if it.choice else None, it.secret, lines) for it, lines in told if lines]

    def reminders(self) -> list[str]:
        self.reporter.begin_paragraph(())
        return [capital("".join(map(str, worded(told, self.reporter)))) for told in self._reminders]

    def picked_by(self, side: str | None) -> str:
        """The side's choice, if the last of all was its own, named one unit, and has so far only been noted."""
        last = self.passages[-1]
        if not last.choice or last.choice.side != side or [it.type for it in last.choice.arguments] != [UNIT.name]:
            return ""
        noted = all(isinstance(happening_of(it), h.TrackSet | h.Marked | h.Figured | h.Replaced) for it in last.events)
        return last.choice.name if noted else ""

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

    def _headline(self, passage: Passage) -> Remark:
        assert passage.choice
        reporter, choice = self.reporter, passage.choice
        reporter.begin_paragraph(())
        given = list(map(reporter.argument, choice.arguments))
        members = [member for it in choice.arguments for member in (it.value if it.type == "group" else [it.value])]
        if steps := passage.ordered():
            given = [reporter.thing(steps[0].piece), journey(steps[0].start, steps[-1].end)]
        elif members.count(UNSEEN) > 1:
            given = [f"{members.count(UNSEEN)} cards"]
        elif len(given) > 1 and passage.given[-1] in reporter.types:
            given.insert(-1, "→")
        heading = f"{reporter.headed(choice.side)} · {reporter.headed(choice.name)}"
        return Remark("headline", (f"{heading}: {' '.join(given)}" if given else heading,))

    def _in_full(self, passage: Passage) -> Iterator[Remark]:
        yield from [self._headline(passage)] if passage.choice else ()
        for event in passage.events:
            told = self.reporter.sentence(happening_of(event))
            yield Remark("small", (f"{told} [{event.rule.replace('_', ' ')}]",))

    def _lines(self, run: Sequence[Passage]) -> Iterator[Remark]:
        """Where there are sentences, all else joins their paragraph."""
        reporter, paragraph = self.reporter, Paragraph()
        reporter.glimpse(happening_of(event) for passage in run for event in passage.events)
        yield from [self._headline(run[0])] if run[0].needs_headline else ()
        sentences = [told for passage in run for told in passage.sentences if not is_silent(told)]
        events = [event for passage in run for event in passage.events]
        names = [thing.text for told in sentences for gap in told.gaps for thing in gap if thing.type == UNIT]
        names += (name for event in events if is_news(event) for name in names_in(event))
        reporter.begin_paragraph(names if sentences else ())
        small = workings(events, reporter, with_figures=not sentences)
        for passage in run:
            for _, items in groupby(passage.news(), lambda item: isinstance(item, Event) or object()):
                first, *rest = items
                if isinstance(first, h.Told):
                    if is_heading(first) or starts_a_line(first):
                        if closed := paragraph.close():
                            yield from (*closed, *small)
                            small = []
                        reporter.begin_paragraph(names)
                    if is_heading(first):
                        yield Remark("period", tuple(worded(first, reporter)))
                    else:
                        paragraph.tell(first, reporter)
                    continue
                for remark in remarks([it for it in (first, *rest) if isinstance(it, Event)], reporter, passage.given):
                    if sentences and remark.style not in ("period", "result"):
                        paragraph.add(remark.pieces)
                    elif remark.style != "period" or not self._has_headings:
                        yield from (*paragraph.close(), remark)
        yield from (*paragraph.close(), *small)
        reporter.glimpse(())


def indented(line: Remark) -> str:
    """As plain text."""
    if line.style == "period":
        return f"— {line} —"
    return str(line) if line.style in ("headline", "story") else f"    {line}"
