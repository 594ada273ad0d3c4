"""A game's log, told as a battle report."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import hulldown
from hulldown.frontends.web.play_panels import View, headed, said, tag, words

SHOWN = 60  # paragraphs; the file that can be downloaded has them all
_WORKINGS = ("figure", "modifier")
_WEIGHTY = ("remove", "win", "lose", "draw")


@dataclass
class Line:
    kind: str
    text: str
    dice: tuple[int, ...] = ()


@dataclass
class Paragraph:
    """A choice and what came of it. The first of a game has no choice."""

    choice: hulldown.Event | None
    events: list[hulldown.Event] = field(default_factory=list)


def _is_dice(event: hulldown.Event) -> bool:
    return event.kind == "roll" and bool(event.dice) and not isinstance(event.details["result"], str)


class Report:
    """`in_full` keeps the rules' bookkeeping too, and names the rule behind each line."""

    def __init__(self, log: Sequence[hulldown.Event], view: View, in_full: bool = False) -> None:
        self.in_full, self.sides = in_full, view["sides"]
        self.types = {unit["id"]: unit["type"] for held in ("units", "reserves", "casualties") for unit in view[held]}
        self.paragraphs = [Paragraph(None)]
        for event in log:
            if event.kind == "choice":
                self.paragraphs.append(Paragraph(event))
            else:
                self.paragraphs[-1].events.append(event)

    def html(self, badge: Mapping[str, str]) -> str:
        """The latest comes first."""
        parts = []
        for paragraph in reversed(self.paragraphs[-SHOWN:]):
            choice, head = paragraph.choice, ""
            if choice:
                secret = said("pl-secret", "secret", "span") * bool(choice.secret)
                head = tag(
                    "pl-head", badge[choice.details["side"]] + said("", self._headline(paragraph), "span") + secret
                )
            lines = (
                tag(
                    f"pl-line pl-{line.kind}",
                    "".join(said("pl-die", n, "i") for n in line.dice) + said("", line.text, "span"),
                )
                for line in self._lines(paragraph)
            )
            parts.append(tag("pl-entry", head + "".join(lines)))
        return "".join(parts) or said("hd-muted", "Nothing has happened yet.")

    def text(self) -> str:
        lines = []
        for paragraph in self.paragraphs:
            lines += [self._headline(paragraph)] if paragraph.choice else []
            for line in self._lines(paragraph):
                lines.append(f"    {line.text}" + f" [{' '.join(map(str, line.dice))}]" * bool(line.dice))
        return "\n".join(lines) + "\n"

    def trails(self) -> list[tuple[str, str]]:
        """The moves of the latest paragraph that has any."""
        for paragraph in reversed(self.paragraphs[-4:]):
            moves = [event.details for event in paragraph.events if event.kind == "move" and event.details["from"]]
            if moves:
                return [(place_text(move["from"]), place_text(move["to"])) for move in moves]
        return []

    def actor(self, side: str | None) -> str:
        """The side's own unit that it last named."""
        for paragraph in reversed(self.paragraphs):
            if paragraph.choice and paragraph.choice.details["side"] == side:
                named = paragraph.choice.details["choice"].split()[1:2]
                if named and named[0] in self.types:
                    return str(named[0])
        return ""

    def _told(self, text: str) -> str:
        """Each unit with its type, and each name in plain words."""
        named = re.sub(r"\w+", lambda found: self._named(found[0]), text)
        return headed(re.sub(r"(?<=\w)\+(?=\w)", " and ", named))

    def _named(self, word: str) -> str:
        return f"{self.types[word]} {word}" if word in self.types else word

    def _headline(self, paragraph: Paragraph) -> str:
        assert paragraph.choice
        side, (action, *given) = paragraph.choice.details["side"], paragraph.choice.details["choice"].split()
        move = next((event for event in paragraph.events if event.kind == "move"), None)
        if move and given == [move.details["unit"], place_text(move.details["to"])]:
            start = f"from {place_text(move.details['from'])} to" if move.details["from"] else "at"
            given.insert(1, start)
        elif len(given) > 1 and given[-1] in self.types:
            given.insert(-1, "→")
        text = words(re.sub(r"\w+", lambda found: self._named(found[0]), " ".join(given))).replace("+", " and ")
        return f"{headed(side)}: {words(action)} {text}".strip()

    def _lines(self, paragraph: Paragraph) -> Iterator[Line]:
        events = paragraph.events
        if self.in_full:
            yield from (Line("small", f"{self._told(e.text)} [{words(e.rule)}]") for e in events)
            return
        given = paragraph.choice.details["choice"].split()[1:] if paragraph.choice else []
        runs = [
            (kind, list(run)) for kind, run in groupby(events, lambda e: "workings" if e.kind in _WORKINGS else e.kind)
        ]
        for at, (kind, run) in enumerate(runs):
            if kind == "workings":
                before, after = runs[at - 1][1][-1] if at else None, runs[at + 1][1][0] if at + 1 < len(runs) else None
                rolled = (after and _is_dice(after)) or (
                    before and _is_dice(before) and not (after and after.kind == "roll")
                )
                if rolled:
                    notes = (f"{e.rule}: {e.text}" if e.kind == "modifier" else e.text for e in run)
                    yield Line("small", words(" · ".join(notes)))
            elif kind == "card":
                yield from self._cards(run, given)
            else:
                yield from filter(None, (self._line(event, given) for event in run))

    def _cards(self, run: Sequence[hulldown.Event], given: Sequence[str]) -> Iterator[Line]:
        for (side, pile), moved in groupby(run, lambda event: (event.details["side"], event.details["pile"])):
            cards = [event.details["card"] for event in moved]
            if all(cards) and "+".join(cards) not in given:
                what = words(cards) if len(cards) < 3 else f"{len(cards)} cards"
                yield Line("small", headed(f"{side}'s " * bool(side) + f"{pile}: {what}"))

    def _line(self, event: hulldown.Event, given: Sequence[str]) -> Line | None:
        details = event.details
        if _is_dice(event):
            plain = details["result"] in (sum(event.dice), None) and len(event.dice) == 1
            making = "" if plain or not isinstance(details["result"], int) else f", making {details['result']}"
            return Line("roll", headed(details["roll"]) + making, event.dice)
        if event.kind == "move" and list(given[:2]) == [details["unit"], place_text(details["to"])]:
            return None
        if event.kind == "track":
            # Tracks are mostly bookkeeping, but not a side's figures, nor a unit's that the dice have changed.
            holder = details["of"] if isinstance(details["of"], str) else ""
            counted = type(details["value"]) is int and details["value"]
            if not counted or not (holder in self.sides or (holder in self.types and event.dice)):
                return None
        if event.kind == "end" or (event.kind == "become" and "facing" in details):
            return None
        return Line("weighty" if event.kind in _WEIGHTY else "plain", self._told(event.text))


def place_text(place: object) -> str:
    """As it is written in a choice."""
    return ",".join(f"{part:g}" for part in place) if isinstance(place, list | tuple) else str(place)
