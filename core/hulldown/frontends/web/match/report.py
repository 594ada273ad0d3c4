"""A game's log, told as a battle report."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import hulldown
from hulldown.frontends.web.match.panels import View, headed, words
from hulldown.publish.markup import block, said

SHOWN = 60  # paragraphs; the file that can be downloaded has them all
_WORKINGS = ("figure", "modifier")
_WAYS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_PERIODS = re.compile(r"(rounds?|turns?)(_played|_number)?")
_UNSEEN = "a card"
_WEIGHTY = ("remove", "win", "lose", "draw")


@dataclass
class Line:
    kind: str
    text: str
    dice: tuple[int, ...] = ()


@dataclass
class Paragraph:
    """A choice and what came of it. There is no choice at the start of a game, nor at the end of a secret step."""

    choice: hulldown.Event | None
    events: list[hulldown.Event] = field(default_factory=list)


def _ordered(paragraph: Paragraph) -> hulldown.Event | None:
    """The move that is all that the choice asked for, which its headline tells."""
    given = paragraph.choice.details["choice"].split()[1:] if paragraph.choice else []
    for event in paragraph.events:
        if event.kind == "move" and given in ([goal := place_text(event.details["to"])], [event.details["unit"], goal]):
            return event
    return None


def _steps(paragraph: Paragraph, move: hulldown.Event) -> list[hulldown.Event]:
    """A move, and the steps that led up to it."""
    earlier = paragraph.events[: paragraph.events.index(move) + 1]
    return [event for event in earlier if event.kind == "move" and event.details["unit"] == move.details["unit"]]


def _journey(move: Mapping[str, Any]) -> str:
    start, end = move["from"], move["to"]
    if not start:
        return f"at {place_text(end)}"
    if isinstance(start, str):
        return f"from {start} to {end}"
    bearing = math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))
    return f"{math.dist(start, end):.1f}″ {_WAYS[round(bearing / 45) % 8]}"


def _card_names(log: Sequence[hulldown.Event], view: View) -> dict[str, str]:
    """By what is printed on them, and so without the number that tells copies apart."""
    seen = [card for card in view.get("cards", ()) if card["id"]]
    names = {card["id"]: card["type"] for card in seen}
    if any(isinstance(face, int) for card in seen for face in card["faces"].values()):
        return names
    gone = (event.details["card"] for event in log if event.kind == "card" and event.details["card"])
    return {card: re.sub(r"_\d+$", "", card) for card in gone} | names


def _is_dice(event: hulldown.Event) -> bool:
    return event.kind == "roll" and bool(event.dice) and not isinstance(event.details["result"], str)


class Report:
    """`in_full` keeps the rules' bookkeeping too, and names the rule behind each line."""

    def __init__(self, log: Sequence[hulldown.Event], view: View, in_full: bool = False) -> None:
        self.in_full, self.sides = in_full, view["sides"]
        self.types = {unit["id"]: unit["type"] for held in ("units", "reserves", "casualties") for unit in view[held]}
        self.cards = _card_names(log, view)
        self.paragraphs = [Paragraph(None)]
        for event in log:
            if event.kind == "choice":
                self.paragraphs.append(Paragraph(event))
            elif event.kind == "reveal":
                self.paragraphs.append(Paragraph(None, [event]))
            else:
                self.paragraphs[-1].events.append(event)

    def html(self, badge: Mapping[str, str]) -> str:
        """The latest comes first."""
        parts = []
        for paragraph in reversed(self.paragraphs[-SHOWN:]):
            choice, head = paragraph.choice, ""
            if choice:
                secret = said("pl-secret", "secret", "span") * bool(choice.secret)
                head = block(
                    "pl-head", badge[choice.details["side"]] + said("", self._headline(paragraph), "span") + secret
                )
            lines = (
                block(
                    f"pl-line pl-{line.kind}",
                    "".join(said("pl-die", n, "i") for n in line.dice) + said("", line.text, "span"),
                )
                for line in self._lines(paragraph)
            )
            parts.append(block("pl-entry", head + "".join(lines)))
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

    def _named(self, text: str) -> str:
        """Each unit with its type, and each name in plain words."""

        def typed(found: re.Match[str]) -> str:
            if found[0] not in self.types:
                return words(self.cards.get(found[0], found[0]))
            kind = self.types[found[0]]
            return (
                f"({found[0]})"
                if found.string[: found.start()].endswith(f"{kind} ")
                else f"{headed(kind)} ({found[0]})"
            )

        listed = re.sub(r"(?<=\w),(?=[^\W\d])", ", ", re.sub(r"(?<=\w)\+(?=\w)", " and ", text))
        return re.sub(r"\w+", typed, listed)

    def _told(self, text: str) -> str:
        return headed(self._named(text))

    def _headline(self, paragraph: Paragraph) -> str:
        assert paragraph.choice
        side, (action, *given) = paragraph.choice.details["side"], paragraph.choice.details["choice"].split()
        if move := _ordered(paragraph):
            given = [
                move.details["unit"],
                _journey({**move.details, "from": _steps(paragraph, move)[0].details["from"]}),
            ]
        elif (unseen := " ".join(given).count(_UNSEEN)) > 1:
            given = [f"{unseen} cards"]
        elif len(given) > 1 and given[-1] in self.types:
            given.insert(-1, "→")
        return f"{headed(side)} · {headed(action)}" + f": {self._named(' '.join(given))}" * bool(given)

    def _lines(self, paragraph: Paragraph) -> Iterator[Line]:
        events = paragraph.events
        if self.in_full:
            yield from (Line("small", f"{self._told(e.text)} [{words(e.rule)}]") for e in events)
            return
        given = paragraph.choice.details["choice"].split()[1:] if paragraph.choice else []
        told = _steps(paragraph, move) if (move := _ordered(paragraph)) else []
        events = [event for event in events if event.kind in (*_WORKINGS, "card") or self._line(event)]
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
            elif kind == "move" and len(run) > 3 and not any(event.details["from"] for event in run):
                yield Line("plain", f"{len(run)} units take the field")
            elif kind == "card":
                yield from self._cards(run, given)
            else:
                yield from filter(None, (self._line(event) for event in run if event not in told))

    def _cards(self, run: Sequence[hulldown.Event], given: Sequence[str]) -> Iterator[Line]:
        for (side, pile), moved in groupby(run, lambda event: (event.details["side"], event.details["pile"])):
            cards = [event.details["card"] for event in moved]
            # Whole handfuls are only being shuffled about.
            if side and all(cards) and len(cards) < 3 and "+".join(cards) not in given:
                yield Line(
                    "small", headed(f"to {side}'s {pile}: {words([self.cards.get(card, card) for card in cards])}")
                )

    def _line(self, event: hulldown.Event) -> Line | None:
        details = event.details
        if _is_dice(event):
            plain = details["result"] in (sum(event.dice), None) and len(event.dice) == 1
            making = "" if plain or not isinstance(details["result"], int) else f", making {details['result']}"
            return Line("roll", headed(details["roll"]) + making, event.dice)
        if event.kind == "move" and details["from"]:
            return Line("plain", self._told(f"{details['unit']} moves {_journey(details)}"))
        if event.kind == "track" and not details["of"] and _PERIODS.fullmatch(details["track"]):
            return Line("period", f"{headed(details['track'])}: {details['value']}")
        if event.kind == "track":
            # Tracks are mostly bookkeeping, but not a side's figures, nor a unit's that the dice have changed.
            holder = details["of"] if isinstance(details["of"], str) else ""
            counted = type(details["value"]) is int and details["value"]
            diced = holder in self.types and event.dice and (counted or isinstance(details["value"], str | list))
            if not ((counted and holder in self.sides) or (diced and details["value"])):
                return None
        if event.kind in ("end", "rule", "take") or (event.kind == "become" and "facing" in details):
            return None
        if event.kind == "put" and str(details["on"]) in self.types and not event.dice:
            return None
        return Line("weighty" if event.kind in _WEIGHTY else "plain", self._told(event.text))


def place_text(place: object) -> str:
    """As it is written in a choice."""
    return ",".join(f"{part:g}" for part in place) if isinstance(place, list | tuple) else str(place)
