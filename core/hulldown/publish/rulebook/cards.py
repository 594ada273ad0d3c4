"""Cards to cut out: every deck, at its true size."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from hulldown.documents.texts import Name, Text
from hulldown.language import model as m
from hulldown.language.effects import reachable
from hulldown.language.meanings import CARD_AIMS, CARD_LENGTH, CARD_MARK, CARD_WIDTH
from hulldown.language.syntax import nodes as s
from hulldown.language.types import DIRECTION, LENGTH
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.scenario import scenario_from
from hulldown.publish.markup import figure, tag
from hulldown.publish.picture.ink import FAINT, INK, label, text, title
from hulldown.publish.rulebook.entries import summary
from hulldown.publish.rulebook.page import (
    Block,
    Figure,
    Paragraph,
    Section,
    Table,
    capital,
    listed,
    plain,
)
from hulldown.publish.rulebook.printing import Printing, spaced

_USUAL_SIZE = 2.5, 3.5
_PENS = {"black": "#000000", "gray": "#9a9a9a", "grey": "#9a9a9a"}
_AIMING_PEN = "#c2401f"
_BESIDE_THE_DOT = 9  # hundredths of an inch


class _Printed(NamedTuple):
    """A card's size in inches. Each mark is inches ahead of its centre, inches to the right, and degrees clockwise."""

    card: m.Card
    faces: dict[str, str]
    width: float
    length: float
    marks: dict[str, tuple[float, ...]]
    aims: list[int] | None  # None if nothing is measured from its centre


def _values_read(value: m.Value) -> set[m.Value]:
    return {part.data for part in value.base.walk() if isinstance(part.data, m.Value)}


def _measured(printing: Printing, scenario: Name | Text | None) -> Iterator[_Printed]:
    """The engine works out every figure, so the paper cannot disagree with play."""
    ruleset, loaded = printing.ruleset, printing.loaded
    meanings = (CARD_WIDTH, CARD_LENGTH, *CARD_MARK, CARD_AIMS)
    values = {value.name: value for value in ruleset.values if any(meaning.fits(value) for meaning in meanings)}
    colours = [CARD_MARK[0].colour_in(name) for name in values if CARD_MARK[0].is_called(name)]
    trios = {colour: [part.in_colour(colour) for part in CARD_MARK] for colour in colours}
    trios = {colour: trio for colour, trio in trios.items() if all(name in values for name in trio)}
    every_face = {face for card in ruleset.cards for face in card.faces}
    # Marks that depend on what one deck prints belong to that deck alone.
    marking = every_face & reachable((values[name] for trio in trios.values() for name in trio), _values_read)
    setting = scenario_from(loaded.scenario(scenario))
    prepared = Prepared(loaded, printing.chosen, setting, tuple(values.values()))
    runtime, naming = prepared.runtime, prepared.naming(prepared.opening)

    def measure(name: str, card: int) -> float:
        if not (value := values.get(name)):
            return 0
        with runtime.running(prepared.opening):
            found = runtime.call(runtime.traced.probes[value], *[card] * len(value.parameters))
        return found / 100 if value.type == LENGTH else max(0, found - 1) if value.type == DIRECTION else found

    aiming = values.get(CARD_AIMS.name)
    aimed = every_face & reachable([aiming], _values_read) if aiming else set()

    def aims(card: int) -> list[int] | None:
        if not aiming or (aimed and not aimed & set(ruleset.cards[card - 1].faces)):
            return None
        with runtime.running(prepared.opening) as cells:
            group = runtime.call(runtime.traced.probes[aiming], card)
            return cells[group + 1 : group + 1 + cells[group]]

    for number, card in enumerate(ruleset.cards, 1):
        marked = trios if not marking or marking & set(card.faces) else {}
        width, length = (measure(name, number) for name in (CARD_WIDTH.name, CARD_LENGTH.name))
        marks = {colour: tuple(measure(name, number) for name in trio) for colour, trio in marked.items()}
        faces = {face.name: naming.text(face.type, value) for face, value in card.faces.items()}
        size = (width, length) if width > 0 and length > 0 else _USUAL_SIZE
        yield _Printed(card, faces, *size, marks if any(map(any, marks.values())) else {}, aims(number))


def _mark(colour: str, trio: tuple[float, ...], card_width: float) -> tuple[str, str]:
    """Two lines that run off the card, and so show when another covers the mark; and a pair of treads on them."""
    pen = _PENS.get(colour, colour if colour.isalpha() and colour.isascii() else INK)
    ahead, aside, turn = trio
    place = f"translate({figure(aside * 100)} {figure(-ahead * 100)}) rotate({figure(turn)})"
    gauge, reach = card_width * 10, figure(card_width * 400)
    lines = tag("path", d=f"M-{reach} 0H{reach}M0-{reach}V{reach}", stroke=pen, transform=place)
    treads = "".join(f"M{figure(x)}-19v38" for x in (-gauge, gauge))
    parts = tag("path", d=treads, stroke=pen, stroke_width=card_width * 6, stroke_dasharray="6 2")
    parts += tag("path", d="M0-17l7 13h-14z", fill=pen) + tag("circle", r=2, fill=pen)
    return lines, tag("g", parts, class_="mark", data_mark=colour, transform=place)


def _aiming_lines(printed: _Printed) -> Iterator[str]:
    """From a dot at the centre, and off the card."""
    for turn in printed.aims or ():
        line, pen = f"M0 0V-{figure((printed.width + printed.length) * 50)}", {"stroke": _AIMING_PEN, "stroke_width": 2}
        yield tag("path", class_="aim", d=line, transform=f"rotate({turn})", stroke_dasharray="9 3", **pen)
    if printed.aims is not None:
        yield tag("circle", r=4, fill=_AIMING_PEN)


def _free_band(printed: _Printed, height: float) -> float:
    """The top of a band for words: as near the middle as the marks allow."""
    half = printed.length * 50
    spots = [-ahead * 100 for ahead, _, _ in printed.marks.values()]
    tops = range(int(-half + 16), max(int(half - 16 - height), int(-half + 16)) + 1, 2)

    def merit(top: int) -> tuple[float, float]:
        middle = top + height / 2
        return min([height / 2 + 42, *(abs(middle - spot) for spot in spots)]), -abs(middle)

    return max(tops, key=merit)


def _off_the_aim(printed: _Printed, height: float) -> float:
    """The top of a band for words: behind the centre dot, unless more lines are aimed backward than forward."""
    backward = sum(1 if 90 < turn % 360 < 270 else -1 for turn in printed.aims or ())
    return -height - _BESIDE_THE_DOT if backward > 0 else _BESIDE_THE_DOT


def _card(printed: _Printed, notes: Mapping[str, str], deck: str, called: Callable[[str], str]) -> str:
    """Drawn in hundredths of an inch from its centre, nose up."""
    width, length = printed.width * 100.0, printed.length * 100.0
    scale, lines = min(width / 250, length / 350), list[tuple[str, float, str]]()
    for name, value in printed.faces.items():
        words = capital(called(value))
        cramped = printed.aims is not None and words[:1].isalpha()  # between the dot and a mark, so no caption
        lines += [] if cramped else [(called(name).upper(), 8 * scale, FAINT)]
        lines.append((words, min(19 if cramped else 22, 330 / len(words)) * scale, INK))
        note = textwrap.wrap(notes.get(value, ""), 38, max_lines=4, placeholder="…")
        lines += [(part, 9.5 * scale, INK) for part in note]
    height = sum(size * 1.3 for _, size, _ in lines)
    y = _free_band(printed, height) if printed.aims is None else _off_the_aim(printed, height)
    marks = [_mark(colour, trio, printed.width) for colour, trio in printed.marks.items()]
    parts = [*(sights for sights, _ in marks), *_aiming_lines(printed)]
    parts.append(tag("rect", x=-width * 0.3, y=y - 3, width=width * 0.6, height=height + 6, fill="#fff"))
    parts += (treads for _, treads in marks)
    for words, size, pen in lines:
        parts.append(label(words, 0, y + size * 0.65, size, fill=pen, font_weight=700 if size > 10 * scale else None))
        y += size * 1.3
    parts.append(text(deck, 6 - width / 2, length / 2 - 9, 7 * scale, FAINT, text_anchor="start"))
    box = {"x": -width / 2, "y": -length / 2, "width": width, "height": length}
    return tag(
        "svg",
        title(spaced(printed.card.name)) + "".join(parts) + tag("rect", **box, fill="none", stroke=FAINT),
        xmlns="http://www.w3.org/2000/svg",
        class_="card",
        data_card=printed.card.name,
        width=f"{figure(printed.width)}in",
        height=f"{figure(printed.length)}in",
        viewBox=" ".join(map(figure, box.values())),
        text_anchor="middle",
    )


def decks(printing: Printing, scenario: Name | Text | None, drawn: bool) -> list[Block]:
    """Markdown has no true size, so unless they are `drawn` the cards are listed with their measurements."""
    if not printing.ruleset.cards:
        return []
    cards = list(_measured(printing, scenario))
    colours = list(dict.fromkeys(colour for card in cards for colour in card.marks))
    notes = {thing.name: plain(thing.prose) for thing in printing.each(s.Procedure, "step")}
    blocks: list[Block] = []
    if drawn:
        ticks = "".join(f"M{inch * 100} 0v12" for inch in range(5)) + "M0 6H400"
        ruler = tag("svg", tag("path", d=ticks, stroke=INK), width="4.02in", height="0.12in", viewBox="-1 0 402 12")
        lead = "Print at 100%, not to fit the page: the line below is then 4 inches long."
        if colours:
            lead += " Where one mark lies on another, their thin lines run straight on from card to card."
        if any(card.aims for card in cards):
            lead += " Dashed red lines are for aiming."
        blocks += [Paragraph(lead), Figure(ruler)]
    for deck in printing.each(s.Data, "deck"):
        own = [card for card in cards if card.card.deck is printing.symbol(deck)]
        about: list[Block] = [Paragraph(plain(deck.prose), "prose"), Paragraph(summary(printing, deck))]
        if drawn:
            faces: list[Block] = [
                Figure(_card(card, notes, printing.called(deck.name), printing.called)) for card in own
            ]
            about.append(Section("", faces, style="deck"))
        elif own:
            about += _listing(own, printing.called)
        blocks.append(Section(printing.title(deck), about, marked=printing.marked(deck)))
    return blocks


def _listing(cards: list[_Printed], called: Callable[[str], str]) -> list[Block]:
    first = max(cards, key=lambda card: len(card.marks))
    headings = [*first.faces, "size", *(f"{colour} mark" for colour in first.marks)]
    rows = [
        [
            *map(called, card.faces.values()),
            f"{figure(card.width)}″ by {figure(card.length)}″",
            *(f"{figure(ahead)}″, {figure(aside)}″, {figure(turn)}°" for ahead, aside, turn in card.marks.values()),
            *["–"] * (len(first.marks) - len(card.marks)),
        ]
        for card in cards
    ]
    lead = f"The {listed(first.marks)} marks are given as ahead of the centre, to its right, and turned clockwise."
    return [Paragraph(lead if first.marks else ""), Table([capital(called(heading)) for heading in headings], rows)]
