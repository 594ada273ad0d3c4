"""Fills a form in: settles each slot on something that is offered, and gives its text, sentence and fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import chain, count

from hulldown.authoring.builder import forms as f
from hulldown.authoring.builder.forms import Family, Form, Part
from hulldown.authoring.builder.pieces import CLAUSES, PIECES, USUAL
from hulldown.authoring.builder.scope import IT, Offer, Scope, the
from hulldown.authoring.builder.stock import Stock
from hulldown.documents.english import capital
from hulldown.language import types as t

_FIGURES = {t.NUMBER: r"\d+", t.LENGTH: r"\d+(\.\d\d?)?", t.DECIMAL: r"\d+(\.\d\d?)?"}
_TIMES = [Offer(f"{hour:02}:{minute}", f"{hour:02}:{minute}") for hour in range(24) for minute in ("00", "30")]
_PIECEMEAL = re.compile(f"{f.OPTIONAL.pattern}|{f.SLOT.pattern}")


class UnfitError(Exception):
    """The form cannot stand here, since a slot has nothing to offer."""


@dataclass
class Field:
    """One slot, as a page shows it: a list of `offers`, a figure with its `step`, or else words to type."""

    key: str
    label: str
    picked: Offer
    offers: Sequence[Offer] = ()
    step: int = 0
    unit: str = ""
    fault: str = ""


@dataclass
class Listing:
    """A slot that holds a list. `lead` is the words that bring it in, and `menu` gives the forms that can be added."""

    key: str
    family: Family
    least: int
    rows: list[Filled]
    menu: Callable[[], list[Form]]
    lead: str = ""


@dataclass
class Filled:
    """`line` has its words, fields and lists in the order of its sentence, and `aside` its other fields."""

    part: Part
    form: Form
    text: str = ""
    english: str = ""
    line: list[str | Field | Listing] = field(default_factory=list)
    aside: list[Field] = field(default_factory=list)

    @property
    def sentence(self) -> str:
        return f"{capital(self.english)}."

    @property
    def fields(self) -> dict[str, Field]:
        return {it.key: it for it in (*self.aside, *self.line) if isinstance(it, Field)}

    @property
    def listings(self) -> dict[str, Listing]:
        return {it.key: it for it in self.line if isinstance(it, Listing)}

    @property
    def faults(self) -> list[str]:
        """While there are any, its text is not to be written."""
        return [it.fault for each in self.walk() for it in each.fields.values() if it.fault]

    def walk(self) -> Iterator[Filled]:
        yield self
        for listing in self.listings.values():
            for row in listing.rows:
                yield from row.walk()


def fill(piece: Part, stock: Stock) -> Filled:
    """What no longer fits in `piece` gives way to the first thing that does. Raises UnfitError."""
    return Filler(stock).fill(piece, PIECES, Scope(stock))[0]


def openings(stock: Stock) -> list[tuple[str, Part]]:
    """What can be begun in this game, each with its words in a menu."""
    filler, scope = Filler(stock), Scope(stock)
    rules = [(it.menu, Part("rule", lists={"clauses": [Part(it.key)]})) for it in filler.menu(CLAUSES, scope)]
    return rules + [
        (it.menu, deepcopy(USUAL.get(it.key, Part(it.key)))) for it in filler.menu(PIECES, scope) if it.key != "rule"
    ]


class Filler:
    """For one piece, in which no new name may come twice."""

    def __init__(self, stock: Stock) -> None:
        self.stock, self.taken = stock, {name for name, _ in stock.names}

    def fill(self, part: Part, family: Family, scope: Scope) -> tuple[Filled, Scope]:
        form = next(it for it in family.forms if it.key == part.form)
        if not form.needs(scope):
            raise UnfitError
        said: dict[str, Offer] = {}
        shown: dict[str, str | Field | Listing] = {}
        scope, text, english = replace(scope, said=said), form.text, form.english
        for key, slot in form.slots.items():
            if isinstance(slot, f.Keyword):
                shown[key] = chosen = self._keyword(part, key, slot, form, scope)
                said[key] = chosen.picked
                text = text.replace(f"{{{key}}}", chosen.picked.text)
                english = english.replace(f"{{{key}}}", f"{{{key}}}{slot.ways[chosen.picked.text].partition('|')[2]}")
            elif isinstance(slot, f.Variable):
                name = self._variable(part, key, slot, scope) if f"{{{key}}}" in text else slot.stems[0]
                said[key], scope = Offer(name, the(self.stock.called(name))), scope.binding(name, slot.type)
                shown[key] = f"({said[key].words})"
            elif isinstance(slot, f.Parts):
                shown[key], said[key], scope = self._listing(part, key, slot, scope)
            elif f"{{{key}}}" in text:
                shown[key] = asked = self._field(part, key, slot, scope)
                said[key] = asked.picked
                scope = slot.then(scope, asked.picked) if isinstance(slot, f.Choice) and slot.then else scope
            else:
                part.values.pop(key, None)
        aside = [it for key, it in shown.items() if isinstance(it, Field) and f"{{{key}}}" not in english]
        text = f.written(text, {key: it.text for key, it in said.items()})
        spoken = f.written(english, {key: it.phrase for key, it in said.items()})
        return Filled(part, form, text, spoken, list(_line(english, shown)), aside), scope

    def menu(self, family: Family, scope: Scope) -> list[Form]:
        return list(self._fitting(family, scope))

    def _fitting(self, family: Family, scope: Scope) -> Iterator[Form]:
        for form in family.forms:
            with suppress(UnfitError):
                Filler(self.stock).fill(Part(form.key), family, scope)
                yield form

    def rows(self, part: Part, key: str, slot: f.Parts, scope: Scope) -> Iterator[tuple[Filled, Scope]]:
        """Each with the scope after it. Those that no longer fit are dropped."""
        family, found = slot.family, 0
        spare = (Part(form.key) for _ in range(slot.least) for form in self._fitting(family, scope))
        given = part.lists.get(key, [])
        for number, row in enumerate(chain(given, spare)):
            with suppress(UnfitError):
                filled, after = self.fill(row, family, scope)
                scope, found = after if family.spreads else scope, found + 1
                yield filled, scope
            if found >= slot.least and number >= len(given) - 1:
                return

    def _listing(self, part: Part, key: str, slot: f.Parts, scope: Scope) -> tuple[Listing, Offer, Scope]:
        family, inside = slot.family, scope.binding(IT, slot.about) if slot.about else scope
        pairs = list(self.rows(part, key, slot, inside))
        if len(pairs) < slot.least:
            raise UnfitError
        rows, last = [row for row, _ in pairs], pairs[-1][1] if pairs else inside
        part.lists[key] = [row.part for row in rows]
        text = family.joint.join(f"({it.text})" if it.form.loose and len(rows) > 1 else it.text for it in rows)
        # What has a list of its own would seem to take in the rows that follow it.
        nested = [family is not CLAUSES and it is not rows[-1] and len(list(it.walk())) > 1 for it in rows]
        spoken = (f"({it.english})" if brackets else it.english for it, brackets in zip(rows, nested, strict=True))
        listing = Listing(key, family, slot.least, rows, lambda: self.menu(family, last))
        after = replace(last, said=scope.said) if family.spreads else scope
        return listing, Offer(text, family.spoken_joint.join(spoken)), after

    def choose(self, part: Part, key: str, label: str, offers: Sequence[Offer]) -> Field:
        if not offers:
            raise UnfitError
        picked = next((it for it in offers if it.text == part.values.get(key)), offers[0])
        part.values[key] = picked.text
        return Field(key, label, picked, offers)

    def _keyword(self, part: Part, key: str, slot: f.Keyword, form: Form, scope: Scope) -> Field:
        """A wording that brings in a slot with nothing to offer is not offered itself."""
        offers = []
        for text, english in slot.ways.items():
            brought = [form.slots[name] for name in f.SLOT.findall(text)]
            if len(brought) != 1 or not isinstance(brought[0], f.Choice) or brought[0].offers(scope):
                offers.append(Offer(text, english.partition("|")[0]))
        return self.choose(part, key, slot.label, offers)

    def _field(self, part: Part, key: str, slot: f.Choice | f.Setting | f.Words, scope: Scope) -> Field:
        if isinstance(slot, f.Choice):
            return self.choose(part, key, slot.label, slot.offers(scope))
        if isinstance(slot, f.Words):
            return self._words(part, key, slot)
        if (kind := slot.type(scope)) in _FIGURES:
            return self.figure(part, key, slot, kind)
        things = [Offer("nothing", "nothing"), *scope.of(kind)] if kind in t.THINGS else []
        return self.choose(part, key, slot.label, _TIMES if kind == t.TIME else things or scope.words(kind))

    def figure(self, part: Part, key: str, slot: f.Setting, kind: t.Type) -> Field:
        if not re.fullmatch(r"[-+.\de]*", part.values.get(key, "none")):  # it was a word, for another stat
            part.values[key] = slot.usual
        digits, is_length = part.values[key], kind == t.LENGTH
        sound = re.fullmatch(_FIGURES[kind], digits) and slot.least <= float(digits) <= slot.most
        wanted = "a whole number" if kind == t.NUMBER else "a number, to at most two decimal places,"
        fault = "" if sound else f"{slot.label}: give {wanted} from {slot.least} to {slot.most}."
        picked = Offer(f'{digits}"', f"{digits}″") if is_length else Offer(digits, digits)
        return Field(key, slot.label, picked, step=1, unit="″" if is_length else "", fault=fault)

    def _unused(self, stems: Sequence[str], joint: str, also: Sequence[str] = ()) -> str:
        names = chain(stems, (f"{stems[0]}{joint}{number}" for number in count(2)))
        return next(name for name in names if name not in self.taken and name not in also)

    def _variable(self, part: Part, key: str, slot: f.Variable, scope: Scope) -> str:
        if key not in part.values or scope.has(part.values[key]):
            part.values[key] = self._unused(slot.stems, "_", list(dict(scope.variables)))
        self.taken.add(part.values[key])
        return part.values[key]

    def _words(self, part: Part, key: str, slot: f.Words) -> Field:
        if key not in part.values:
            part.values[key] = self._unused([slot.usual], "_" if slot.is_name else " ") if slot.new else slot.usual
        if slot.is_name:
            part.values[key] = part.values[key].replace("_", " ")
        text, fault = " ".join(part.values[key].split()), ""
        text = text.lower().replace(" ", "_") if slot.is_name else text
        if slot.new and not text:
            fault = "it cannot be empty"
        elif slot.is_name and not re.fullmatch(r"[^\W\d]\w*", text):
            fault = "use only letters, digits and spaces, and start with a letter"
        elif re.search('["“”„]', text):
            fault = "it cannot hold double quotation marks"
        elif slot.new and text in self.taken:
            fault = "something else is called that"
        self.taken |= {text} if slot.new else set()
        picked = Offer(text, text and f"“{text.replace('_', ' ') if slot.is_name else text}”")
        return Field(key, slot.label, picked, fault=fault and f"{slot.label}: {fault}.")


def _line(english: str, shown: dict[str, str | Field | Listing]) -> Iterator[str | Field | Listing]:
    """The words before a list that may be empty are its lead, which is shown only when it is not."""
    start = 0
    for found in _PIECEMEAL.finditer(english):
        words, item, start = english[start : found.start()], shown[found[2] or found[3]], found.end()
        if isinstance(item, Listing) and found[1]:
            item.lead = found[1].partition("{")[0].strip(" ,")
        yield from filter(None, [words.strip(" ,:;()“”"), item])
    yield from filter(None, [english[start:].strip(" ,()“”")])
