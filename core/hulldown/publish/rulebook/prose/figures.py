"""Fills in the references of a book, by asking the engine."""

from __future__ import annotations

import re
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.manuscript import Row, manuscript_of
from hulldown.authoring.prose.references import BOX, Amount, Boxes, Chance, Either, Figure, Ours
from hulldown.authoring.prose.scenes import Position, Question, Stage
from hulldown.documents.problems import RulesError
from hulldown.language import model as m
from hulldown.language import types as t
from hulldown.play.engine.naming import written
from hulldown.play.loading.loaded import LoadedRules, load_sources
from hulldown.publish.rulebook.page import joined, listed, mark, plain, strong, term
from hulldown.publish.rulebook.printing import labels_of, spaced

OURS = "†"
_EMPHASIS = re.compile(r"\*\*(\S(?:.*?\S)?)\*\*|(?<![\w*])\*(\w(?:[^*]*?[^\s*])?)\*(?!\w)")
BLANK = "_" * 6
_MOST_BOXES = 40
_MOST_WAYS = 216  # beyond which a chance is given as a percentage


class Edition:
    """A book under some packs and options. Its methods raise RulesError where the engine cannot answer."""

    def __init__(self, loaded: LoadedRules, chosen: dict[str, str]) -> None:
        self.loaded, self.chosen, self.manuscript = loaded, chosen, manuscript_of(loaded)
        self.stage = Stage(loaded, chosen, self.manuscript.scenes, self.manuscript.questions)
        self.printed_ours, self._labels = False, labels_of(loaded)

    @cached_property
    def unpacked(self) -> Edition | None:
        """The same without its packs, if they can be taken off."""
        if len(self.loaded.sources) == 1:
            return None
        game = load_sources(self.loaded.sources[:1], self.loaded.files)
        own = {option.key: option.alternatives for option in game.ruleset.options}
        return Edition(game, {name: value for name, value in self.chosen.items() if value in own.get(name, ())})

    def twin(self, passage: p.Passage) -> p.Passage | None:
        """In this edition, a passage of another."""
        alike = (it for it in self.manuscript.resolved if (it.at, it.layer) == (passage.at, passage.layer))
        return next((it for it in alike if it.wording() == passage.wording()), None)  # an export may be all on one line

    def called(self, name: str) -> str:
        return self._labels.get(name) or spaced(name)

    def without_raw_names(self, text: str) -> str:
        """A description may well name something as the rules spell it."""
        return re.sub(r"\b\w+_\w+", lambda it: self.called(it[0]) if it[0] in self._names else it[0], text)

    @cached_property
    def _names(self) -> set[str]:
        return {*(symbol.name for symbol in self.loaded.ruleset.symbols), *self.loaded.ruleset.words}

    def holds(self, passage: p.Passage, kind: m.Kind | None = None) -> bool:
        """Whether it is printed under these options, and on the card of that `kind` of unit."""
        bare, provisos = self.manuscript.bare, self.manuscript.resolved[passage].provisos
        return all(self.stage.position(bare, test, it=kind).holds(test) == holds for test, holds in provisos)

    def fill(
        self, words: p.Words, row: Row, before: Row | None = None, position: Position | None = None, it: int = 0
    ) -> str:
        """A figure that was otherwise `before` the packs is marked. `position` takes the place of the row's scene."""
        parts = []
        for piece in words:
            if not isinstance(piece, p.Reference):
                parts.append(plain(piece.text))
                continue
            now = was = self._figure(row.figures[piece], row, position, it)
            if before and self.unpacked and piece in before.figures:
                with suppress(RulesError):
                    was = self.unpacked.fill((piece,), before)
            parts.append(now if now.strip() == was.strip() else joined(strong(now or "–"), mark(f"was {was or '–'}")))
        return _EMPHASIS.sub(lambda it: strong(it[1]) if it[1] else term(it[2]), "".join(parts)).strip()

    def _figure(self, figure: Figure, row: Row, position: Position | None, it: int) -> str:
        kind = row.unit

        def ask(question: Question) -> tuple[Position, list[int]]:
            where = position if position and not question.samples else self.stage.position(row.scene, question, it=kind)
            return where, where.ask(question, it)

        match figure:
            case Ours():
                self.printed_ours = True
                return OURS
            case Either(question, then, otherwise):
                return self._figure(then if ask(question)[1][0] else otherwise, row, position, it)
            case Chance(question, plays):
                return _odds(self.stage.chance(row.scene, plays, question, kind))
            case Boxes(question):
                where, values = ask(question)
                if not (member := question.probe.type.item):
                    return boxes(values[0])
                return " ".join(boxed(self.spoken(where, member, each)) for each in values)
            case Amount(question, sign):
                where, values = ask(question)
                said = [self.spoken(where, question.probe.type.item or question.probe.type, each) for each in values]
                return (sign + (listed(said) or "none")).replace("+−", "−").replace("−−", "+")
        return plain(figure)

    def spoken(self, position: Position, kind: t.Type, value: int) -> str:
        prepared = position.prepared
        if kind == t.UNIT and value:
            kind, value = t.KIND, position.state[prepared.layout.kind + value]
        if (found := position.naming.plain(kind, value)) is None:
            return "none"
        if kind == t.LENGTH or (kind == t.DIRECTION and position.naming.measured):
            return written(found).replace("-", "−") + ("″" if kind == t.LENGTH else "°")
        if kind in (t.DICE, t.DIRECTION, t.PLACE, t.EDGE):
            return re.sub("^1D", "D", written(found).upper())
        return self.called(found) if isinstance(found, str) else written(found).replace("-", "−")


def boxes(count: int) -> str:
    """In fives, if there are many. Too many to tick leave a space to write in."""
    if count > _MOST_BOXES:
        return f"{BLANK} of {count}"
    return BOX * count if count <= 6 else " ".join(BOX * min(5, left) for left in range(count, 0, -5))


def boxed(words: str) -> str:
    return f"{BOX} {words}".replace(" ", "\N{NO-BREAK SPACE}")


def _odds(chance: Fraction) -> str:
    if chance.denominator == 1:
        return "a certainty" if chance else "nil"
    if chance.denominator <= _MOST_WAYS:
        return f"{chance.numerator} in {chance.denominator}"
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {round(chance * 100)}%"
