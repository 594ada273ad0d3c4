"""The names that a declaration uses, as a player would say them."""

from __future__ import annotations

import re

from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.compass import COMPASS
from hulldown.language.ops import Level
from hulldown.language.packs.tables.cells import AT_NO_RANGE
from hulldown.language.syntax import nodes as s
from hulldown.language.types import TRUTH
from hulldown.publish.rulebook.page import plain, term
from hulldown.publish.rulebook.printing import Printing

_ADJECTIVES = {"allowed", *(op.word for each in ops.ATTRIBUTES.values() for op in each.values() if op.gives == TRUTH)}
_GLOBALS = {s.SUBJECT: "it"} | {word: op.english for word, op in ops.GLOBALS.items() if op.english}


class Vocabulary:
    """Knows what each name means within one declaration."""

    def __init__(self, printing: Printing, thing: s.Declaration) -> None:
        self.printing, self.names = printing, printing.loaded.checker.names
        self.sees = self.names.sees(*reversed(thing.edited_by), thing.layer)
        self.variables = printing.variables(thing)
        parts = printing.parts(thing)
        owners = {x.owner for x in parts if isinstance(x, s.Owned)}  # which are nouns, and so need no quotes
        self._noted = {x.name for x in parts if isinstance(x, s.Let) and s.Name(x.name) not in owners}
        self.ids = {x.id for x in parts if isinstance(x, s.GivenUnit | s.GivenFeature)}
        self._knows_every_id = not any(isinstance(x, s.GivenScenario) for x in parts)

    def spot(self, word: str) -> str:
        """A square or hex is in capitals, where it cannot be a unit."""
        place = self._knows_every_id and word not in self.ids and re.fullmatch(r"[a-z]{1,2}\d+", word)
        return word.upper() if place else self.printing.called(word)

    def find(self, name: str) -> m.Symbol | None:
        return next(iter(self.names.find_all(name, self.sees)), None)

    def term(self, name: str) -> str:
        symbol = self.find(name)
        return term(self.printing.called(name), self.printing.anchor(symbol)) if symbol else self.printing.called(name)

    def attribute(self, name: str) -> str:
        """What follows an owner. A trait such as Tough(3) stands there for its figure."""
        return f"{self.term(name)} rating" if name in self.names.rated and not self.find(name) else self.term(name)

    def is_test(self, node: s.Expression) -> bool:
        match node:
            case s.Phrase(form):
                return Level.OR <= form.level <= Level.TEST
            case s.Name(name) if name in self.variables:
                return False
            case s.Name(name) | s.Call(name) | s.Owned(name=name):
                return name in (*_ADJECTIVES, "game_over") or getattr(self.find(name), "type", None) == TRUTH
        return False

    def is_verb(self, name: str) -> bool:
        """Whether a yes-or-no name says what a thing does, as can_fire and blocks_sight do, and so needs no "is"."""
        return self.is_test(s.Name(name)) and bool(re.match(r"(can|may|must|is|[a-z]*[^_aisu]s|has)_", name))

    def name(self, word: str) -> str:
        symbol = None if word in self.variables else self.find(word)
        if word in _GLOBALS:
            return _GLOBALS[word]
        if word in ("here", "there") and word not in self.variables:
            return "the place left" if word == "here" else "the place entered"
        if word in self._noted:
            return f"the “{self.printing.called(word)}”"
        if word in ("north", "south", "east", "west") and not symbol and word not in self.variables:
            return word
        if word in ("here", "there"):
            return f"the place “{word}”"
        if word in self.ids or word == "it" or (len(word) == 1 and word in self.variables):
            return plain(word) if word in self.ids else self.printing.called(word)
        if word not in self.variables:
            if word in COMPASS.get(self.printing.ruleset.shape, ()):
                return word.upper()
            if isinstance(symbol, m.Side | m.Kind) or word in self.printing.ruleset.words:
                return self.printing.called(word)
            if isinstance(symbol, m.Option):
                return f"the option {self.term(word)}"
            if symbol and symbol.noun == "roll" and word.startswith("to_"):
                return f"the roll {self.term(word)}"
            if symbol:
                articled = symbol.noun not in ("marker", "action", "step", "phase", "choice") and word[:4] != "the_"
                articled &= getattr(symbol, "type", None) != TRUTH
                return f"the {self.term(word)}" if articled else self.term(word)
            if word == "hexs":  # which is how `every hex` is read
                return "the hexes"
            if word in AT_NO_RANGE:
                return self.printing.called(word)
            if re.search(r"\d", word):  # a place, a card or a unit of a scenario
                return self.spot(word)
        return f"the {self.printing.called(word).removeprefix('the ')}"

    def stated(self, node: s.Expression) -> s.Expression:
        """A test in the shape that its author gives it elsewhere: `beats` is "the attacker beats the defender"."""
        if not isinstance(node, s.Name | s.Call | s.Owned):
            return node
        name = node.word if isinstance(node, s.Name) else node.name
        value = None if name in self.variables else self.find(name)
        if not (isinstance(value, m.Value) and value.type == TRUTH and value.parameters):
            return node
        given = (node.owner,) if isinstance(node, s.Owned) else getattr(node, "arguments", ())
        understood = [it.name for it in value.parameters[len(given) :]]
        if not self.variables.issuperset(understood):
            return node
        arguments = (*given, *map(s.Name, understood))
        is_verb = name in self.printing.verbs or (self.is_verb(name) and len(arguments) == 1 and name[:4] != "can_")
        if is_verb and len(arguments) <= 3:
            return s.Call(name, arguments, at=arguments[0].at)
        if name in self.printing.adjectives and len(arguments) == 1 and not self.is_verb(name):
            return s.Phrase(ops.IS, (*arguments, s.Name(name)))
        return node
