"""What can be named at one spot in a rule."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from hulldown.authoring.builder.stock import Stock, Thing, Variables
from hulldown.language import types as t
from hulldown.language.types import Type

IT = "it"
_READ = "track", "stat", "value", "condition", "path", "option"
_MOST_CALLS = 24  # of one step
_BUILT_IN = {
    t.UNIT: {"friends": t.UNITS, "enemies": t.UNITS, "place": t.PLACE},
    t.SIDE: {"opponent": t.SIDE, "units": t.UNITS, "casualties": t.UNITS, "reserves": t.UNITS},
    t.PLACE: {"neighbours": t.PLACES},
}
FIRST_SIDE = "first_side"


class Offer(NamedTuple):
    """`text` is what the rule says. Offers with the same `words` differ in the `more` that follows them."""

    text: str
    words: str
    more: str = ""
    type: Type = t.NOTHING
    thing: Thing | None = None

    @property
    def phrase(self) -> str:
        return f"{self.words} {self.more}".strip()

    @property
    def about(self) -> str:
        return self.thing.about if self.thing else ""

    @property
    def noun(self) -> str:
        return self.thing.noun if self.thing else ""


def named(thing: Thing, wording: str = "{}") -> Offer:
    return Offer(thing.name, wording.format(thing.words), type=thing.type, thing=thing)


def the(words: str) -> str:
    return words if words == IT else f"the {words.removeprefix('the ')}"


def a(words: str) -> str:
    return f"{'an' if words[:1].lower() in 'aeiou' else 'a'} {words}"


@dataclass(frozen=True)
class Scope:
    """`host` is the value that is being changed, on which nothing here may rest. `said` is the form's picks so far."""

    stock: Stock
    variables: Variables = ()
    host: str = ""
    said: Mapping[str, Offer] = field(default_factory=dict)
    listed: tuple[str, ...] = ()  # by the earlier lines of a list that names each thing once

    def binding(self, name: str, kind: Type) -> Scope:
        return replace(self, variables=tuple({**dict(self.variables), name: kind}.items()))

    def under(self, thing: Thing) -> Scope:
        """In a clause that hangs on it."""
        is_value = thing.noun in _READ
        variables = tuple({**dict(self.variables), **dict(thing.sees)}.items())
        return replace(self, variables=variables, host=thing.name if is_value else "")

    def has(self, name: str) -> bool:
        return name in dict(self.variables)

    @property
    def terms(self) -> tuple[Offer, ...]:
        """The nearest first."""
        return _terms(self.stock, self.variables, self.host)

    def of(self, *kinds: Type, but: str = "") -> list[Offer]:
        """`but` is a slot whose pick is left out."""
        return [it for it in self.terms if it.type in kinds and not (but and it.text == self.said[but].text)]

    def given(self, *kinds: Type, but: str = "") -> list[Offer]:
        """Only the variables."""
        return [it for it in self.of(*kinds, but=but) if self.has(it.text)]

    def words(self, kind: Type) -> list[Offer]:
        """All that a word or a yes-or-no can be."""
        words = ("yes", "no") if kind == t.TRUTH else kind.words
        return [Offer(word, self.stock.called(word), type=kind) for word in words]

    def calls(self, thing: Thing) -> Iterator[Offer]:
        """Each way to fill in its parameters from what is at hand."""
        names = [name for name, _ in thing.takes]
        for arguments in islice(product(*(self._arguments(*each) for each in thing.takes)), _MOST_CALLS):
            texts = [argument.text for argument in arguments]
            units = [argument.text for argument in arguments if argument.type == t.UNIT]
            if len(set(units)) == len(units):
                roles = (
                    it.phrase if it.text == name else f"{it.phrase} as {self.stock.called(name)}"
                    for name, it in zip(names, arguments, strict=True)
                )
                text = thing.name if texts == names else f"{thing.name}({', '.join(texts)})"
                yield Offer(text, f"“{thing.words}”", f"with {' and '.join(roles)}" if names else "", thing=thing)

    def _arguments(self, name: str, kind: Type) -> list[Offer]:
        found = [*(self.of(kind)[:3] if kind == t.SIDE else self.given(kind)), *self.words(kind)]
        found += [Offer(digit, digit) for digit in "123"] if kind == t.NUMBER else []
        return sorted(found, key=lambda offer: offer.text != name)


@lru_cache(maxsize=256)
def _terms(stock: Stock, variables: Variables, host: str) -> tuple[Offer, ...]:
    things = [thing for thing in stock.all(*_READ) if host not in thing.reads]
    things.sort(key=lambda thing: _READ.index(thing.noun))
    rolls = {roll.name: f"“{roll.words}” roll" for roll in stock.all("roll")}
    own = [Offer(name, the(rolls.get(name) or stock.called(name)), type=kind) for name, kind in variables]
    own.sort(key=lambda offer: offer.text != IT)
    sides = [_owned(it, "side", "side", t.SIDE) for it in own if it.type == t.UNIT]
    found = [*own, *sides]
    for owner in (*own, *sides):
        found += (_owned(owner, it.name, it.words, it.type, it) for it in things if it.on == owner.type)
        for name, kind in _BUILT_IN.get(owner.type, {}).items():
            if (kind != t.PLACE or stock.shape) and (kind != t.PLACES or stock.shape != "table"):
                found.append(_owned(owner, name, name, kind))
    for thing in things:
        if not thing.on and set(thing.takes) <= set(variables):
            wording = "the option “{}”" if thing.noun == "option" else "“{}”" if thing.type == t.TRUTH else "the {}"
            found.append(named(thing, wording))
    found += [Offer("units", "the units in play", type=t.UNITS), Offer("acting_side", "the acting side", type=t.SIDE)]
    found += [Offer(FIRST_SIDE, "the side that goes first", type=t.SIDE)]
    found += (named(side)._replace(type=t.SIDE) for side in stock.all("side"))
    unique: dict[str, Offer] = {}
    for offer in found:
        unique.setdefault(offer.text, offer)
    return tuple(unique.values())


def _owned(owner: Offer, name: str, words: str, kind: Type, thing: Thing | None = None) -> Offer:
    if owner.text == IT:
        return Offer(f"its {name}", "its", words, kind, thing)
    return Offer(f"{owner.text}'s {name}", f"{owner.phrase}’s", words, kind, thing)
