"""Choices: their text, their typed arguments, and the cells that stand for them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hulldown.compiler.ir.routine import Use
from hulldown.compiler.lower.menus import Menu
from hulldown.documents.problems import closest, either
from hulldown.kernel import memory
from hulldown.language.model import YES, Procedure
from hulldown.language.types import DIRECTION, PLACE, Type
from hulldown.play.engine.naming import Naming, UnreadableError, written
from hulldown.play.engine.runtime import Note, State
from hulldown.play.engine.sight import rests_on_secrets
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice, MalformedChoice, Refusal, last_condition, refusal_from

Cells = tuple[int, ...]  # for a die, just its face
_IMAGINED = 12  # ways that the secrets might lie, in search of a plain reason for a refusal


@dataclass(frozen=True)
class Argument:
    """`type` is unit, place, edge, side, direction, type, number, length, yes_or_no, word, feature, card, or group.

    On a table a place is a point (x, y) and a length a float, both in inches, and a direction is in degrees.
    If it is `abridged`, values that are not listed may be legal too.
    """

    name: str
    type: str
    value: Any
    abridged: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return "+".join(self.value) if self.type == "group" else written(self.value)


@dataclass(frozen=True)
class Choice:
    """Something that a side can choose. `str(choice)` is its text, which `Game.play` takes back."""

    side: str
    name: str
    arguments: tuple[Argument, ...] = ()
    prose: str = field(default="", compare=False)

    def __str__(self) -> str:
        return " ".join([self.name, *map(str, self.arguments)])

    def __repr__(self) -> str:
        return f"<Choice {self.side}: {self}>"


def offer_name(offer: Procedure) -> str:
    """Choices in different decisions may share a name, but actions are all offered together."""
    return offer.key if offer.noun == "action" else offer.name


class Decision:
    """What is awaited in a state's live copy: a choice from a menu, or a die."""

    def __init__(self, prepared: Prepared, state: State) -> None:
        self.prepared, self.state, self.runtime = prepared, state, prepared.runtime
        self.naming: Naming = prepared.naming(state)
        self.side = prepared.sides[state[memory.WHO] - 1]
        self.pause = self.runtime.traced.pauses[state[state[memory.FRAME]]]
        self.menu: Menu | None = self.pause.subject if isinstance(self.pause.subject, Menu) else None
        self.faces = 0 if self.menu else state[memory.DIE]

    @property
    def dice_left(self) -> int:
        """Of a throw of several, counting the one that is awaited. Otherwise 0."""
        slots = [] if self.menu else [slot for slot in self.pause.slots if slot.use is Use.DICE_LEFT]
        return self.state[self.state[memory.FRAME] + slots[-1].offset] if slots else 0

    def listed(self) -> list[Cells]:
        if not self.menu:
            return [(face,) for face in range(1, self.faces + 1)]
        with self.runtime.running(self.state):
            return self.runtime.listed()

    def offer(self, cells: Sequence[int]) -> Procedure | None:
        offers = self.prepared.layout.offers
        return offers[cells[0]] if self.menu and cells[0] < len(offers) else None

    def choice(self, cells: Sequence[int], naming: Naming | None = None) -> Choice:
        naming = naming or self.naming
        if not self.menu:
            die = Argument(self.pause.subject.name, "number", cells[0])
            return Choice(self.side, "roll", (die,), self._drawn(cells[0]))
        if not (offer := self.offer(cells)):
            return Choice(self.side, "decline")
        arguments, at = [], 1
        for parameter, membership in zip(offer.parameters, offer.memberships, strict=True):
            width = self.prepared.layout.cells(parameter.type)
            value: Any
            if parameter.type.item:
                bits = sum(part << memory.MASK_BITS * n for n, part in enumerate(cells[at : at + width]))
                value = tuple(naming.text(parameter.type.item, n) for n in range(bits.bit_length()) if bits >> n & 1)
            else:
                value = naming.plain(parameter.type, cells[at])
                value = tuple(value) if isinstance(value, list) else value
            measured = naming.measured and parameter.type in (PLACE, DIRECTION)
            abridged = measured or bool(parameter.type.item) or membership is YES
            arguments.append(Argument(parameter.name, parameter.type.name, value, abridged))
            at += width
        return Choice(self.side, offer_name(offer), tuple(arguments), offer.prose)

    def _drawn(self, face: int) -> str:
        """What a face stands for, where something is drawn and not rolled."""
        slots = [slot for slot in self.pause.slots if slot.use is Use.DRAWN_FROM]
        if not slots:
            return ""
        return self.naming.text(slots[-1].type.member, self.state[self.state[memory.FRAME] + slots[-1].offset + face])

    def accept(self, text: str) -> Cells:
        """The cells of a legal choice. Raises IllegalChoice."""
        name, *words = re.sub(r"\s*([+,])\s*", r"\1", text).split() or [""]
        name = name.lower()
        if not self.menu:
            return self._die(name, words)
        offers = {offer_name(offer): offer for offer in self.menu.offers}
        layout = self.prepared.layout
        if name == "decline" and self.menu.may_decline and not words:
            return (len(layout.offers), *[0] * (layout.width - 1))
        if name not in offers:
            raise self._not_on_offer(name, [*offers, "decline"] if self.menu.may_decline else list(offers))
        cells = self._cells(offers[name], words)
        with self.runtime.running(self.state):
            self.runtime.put_choice(cells)
            if (notes := self.runtime.explain("rule_on_choice")) is not None:
                raise IllegalChoice(self._discreet_refusal(cells, notes))
        return cells

    def _discreet_refusal(self, cells: Cells, notes: list[Note]) -> Refusal:
        """If a secret was read on the way, a reason that anyone could see comes first, or asking would be spying."""
        viewer = self.state[memory.WHO]
        for number in range(_IMAGINED if rests_on_secrets(notes, viewer) else 0):
            with self.runtime.running(self.runtime.redealt(self.state, number)):
                self.runtime.put_choice(cells)
                imagined = last_condition(self.runtime.explain("rule_on_choice") or [])
            if imagined and not rests_on_secrets(imagined, viewer):
                return refusal_from(imagined, self.naming)
        return refusal_from(notes, self.naming, viewer)

    def _refusal(self, message: str) -> Refusal:
        rule, at = self.pause.origin
        return Refusal(rule, message, at.file, at.line)

    def _die(self, name: str, words: list[str]) -> Cells:
        faces = {self._drawn(face).casefold(): face for face in range(self.faces, 0, -1)}
        if name == "draw" and len(words) == 1 and words[0].casefold() in faces:
            return (faces[words[0].casefold()],)
        if name == "roll" and len(words) == 1 and words[0] in map(str, range(1, self.faces + 1)):
            return (int(words[0]),)
        message = f"{self.side} must roll a die for {self.pause.subject.name}: write roll 1 to roll {self.faces}"
        raise IllegalChoice(self._refusal(message))

    def _not_on_offer(self, name: str, names: list[str]) -> IllegalChoice:
        if name in ("decline", "roll", *map(offer_name, self.prepared.layout.offers)):
            return IllegalChoice(self._refusal(f"{name} is not on offer now: {self.side} can choose {either(names)}"))
        hint = f"did you mean {near}?" if (near := closest(name, names)) else f"choose {either(names)}"
        return MalformedChoice(Refusal("", f'there is no choice called "{name}": {hint}'))

    def _cells(self, offer: Procedure, words: list[str]) -> Cells:
        name, layout = offer_name(offer), self.prepared.layout
        if len(words) != len(offer.parameters):
            form = " ".join([name, *(parameter.name.upper() for parameter in offer.parameters)])
            raise MalformedChoice(Refusal(name, f"write it as: {form}"))
        cells = [layout.offers.index(offer)]
        try:
            for parameter, word in zip(offer.parameters, words, strict=True):
                cells += self._argument(parameter.type, word)
        except UnreadableError as fault:
            raise MalformedChoice(Refusal(name, f"{fault.message}: {fault.hint}")) from None
        return (*cells, *[0] * (layout.width - len(cells)))

    def _argument(self, kind: Type, word: str) -> list[int]:
        if not kind.item:
            return [self.naming.read(kind, word)]
        units = [self.naming.read(kind.item, part) for part in word.split("+")]
        if len(set(units)) < len(units):
            raise UnreadableError(f"{word} names a {kind.item.name} twice", "name each once")
        bits, mask = sum(1 << unit for unit in units), (1 << memory.MASK_BITS) - 1
        return [bits >> memory.MASK_BITS * part & mask for part in range(self.prepared.layout.mask_cells)]

    def answer(self, cells: Sequence[int]) -> None:
        """Give the answer to the game that is on the machine, and run on."""
        if self.menu:
            self.runtime.put_choice(cells)
        else:
            self.runtime.cells[memory.ANSWER] = cells[0]
        self.runtime.call("resume")
