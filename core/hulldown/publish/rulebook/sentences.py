"""Statements and examples as English."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.ops import Level
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.page import Item, capital, joined, listed, plain, strong
from hulldown.publish.rulebook.phrases import Phrases, a
from hulldown.publish.rulebook.printing import spaced

_ADJUSTMENTS = {
    "set": "{target} becomes {amount}",
    "add": "add {amount} to {target}",
    "subtract": "subtract {amount} from {target}",
    "multiply": "multiply {target} by {amount}, rounding down",
    "multiply_up": "multiply {target} by {amount}, rounding up",
    "floor": "{target} is never less than {amount}",
    "ceiling": "{target} is never more than {amount}",
}
_ONCE = {
    "floor": "raise {target} to {amount} if it is lower",
    "ceiling": "lower {target} to {amount} if it is higher",
}


def sentence(words: str) -> str:
    return capital(words) + "."


def _ends_play(body: Sequence[s.Statement]) -> bool:
    return bool(body) and isinstance(last := body[-1], s.Order) and last.form in (ops.WIN, ops.DRAW)


def _marker(voice: Phrases, marker: s.Expression) -> str | None:
    return voice.term(marker.word) if isinstance(marker, s.Name) else None


def _sides(voice: Phrases, sides: s.Expression) -> str | None:
    several = isinstance(sides, s.Select) or (isinstance(sides, s.Phrase) and sides.form is ops.LIST)
    return f"each of {voice.say(sides, Level.TEST)}" if several else None


# The orders whose first gap may need words of its own.
_SUBJECTS = {ops.PUT: _marker, ops.PUT_FOR: _marker, ops.TAKE: _marker, ops.WIN: _sides, ops.LOSE: _sides}


class Sentences(Phrases):
    """Says the statements of one declaration. `clauses` is for a rule's own lines, which are always so."""

    def items(self, body: Sequence[s.Statement], clauses: bool = False) -> list[Item]:
        """What follows a line that may end the game happens only otherwise, unless the two are judged together."""
        found: list[Item] = []
        for place, statement in enumerate(body, 1):
            found += self._items(statement, clauses)
            if not clauses and isinstance(statement, s.If) and not statement.otherwise and _ends_play(statement.then):
                return [*found, *self._led("otherwise", body[place:], clauses)]
        return found

    def is_gone(self, node: s.Statement) -> bool:
        """Whether it only calls, or hangs on, something that a pack has removed."""
        match node:
            case s.Perform(s.Name(name) | s.Call(name)) | s.Trigger(name=name) | s.Forbid(name) | s.Reroll(name):
                return bool((symbol := self.find(name)) and symbol.removed)
        return False

    def _items(self, node: s.Statement, clauses: bool) -> Iterator[Item]:
        if self.is_gone(node):
            return
        match node:
            case s.If(condition, then, otherwise):
                yield from self._led(f"if {self.test(condition)}", then, clauses)
                while len(otherwise) == 1 and isinstance(branch := otherwise[0], s.If):
                    yield from self._led(f"otherwise, if {self.test(branch.condition)}", branch.then, clauses)
                    otherwise = branch.otherwise
                if self.items(then, clauses):
                    yield from self._led("otherwise", otherwise, clauses)
                else:
                    yield from self._led(f"if {self.test(condition, False)}", otherwise, clauses)
            case s.ForEach(body=body) | s.Repeat(body=body) | s.Together(body):
                yield from self._led(self.loop(node), body, clauses)
            case s.Trigger(timing, name, body, when):
                lead = f"{timing} {self.term(name)}" + (f", if {self.test(when)}" if when else "")
                yield from self._led(lead, body, False) if body else [Item(sentence(f"{lead}, nothing happens"))]
            case s.Choose(offers, side, may_decline):
                who = self.say(side) if side else "the acting side"
                verb = "may choose" if may_decline else "chooses one of these" if len(offers) > 1 else "chooses"
                yield Item(capital(f"{who} {verb}:"), [self._offer(offer) for offer in offers])
            case _:
                yield Item(sentence(self.simple(node, clauses)))

    def _led(self, lead: str, body: Sequence[s.Statement], clauses: bool) -> Iterator[Item]:
        if not (items := self.items(body, clauses)):
            return
        if len(body) == 1 and (words := self.simple(body[0], clauses)):
            yield Item(sentence(f"{lead}, {words}"))
        else:
            yield Item(capital(f"{lead}:"), items)

    def loop(self, node: s.Statement) -> str:
        match node:
            case s.ForEach(name, group, _, secretly):
                among = "" if group == s.Name(f"{name}s") else f" in {self.say(group, Level.TEST)}"
                return f"for each {spaced(name)}{among}" + (", at once and in secret" if secretly else "")
            case s.Repeat("times", measure):
                return (
                    f"{measure.value} times over"
                    if isinstance(measure, s.Number)
                    else f"as many times as {self.say(measure)}"
                )
            case s.Repeat(how, measure):
                return f"{'for as long as' if how == 'while' else 'over and over until'} {self.test(measure)}"
        return "all at once, from how things stood before"

    def _offer(self, offer: s.Offer) -> Item:
        words = joined(plain(offer.prose), self.picks(offer.parameters), self.limit(offer.limit))
        return Item(joined(strong(sentence(spaced(offer.name))), words), self.items(offer.body))

    def picks(self, parameters: Sequence[s.Parameter]) -> str:
        return sentence(f"pick {listed(map(self._pick, parameters))}") if parameters else ""

    def _pick(self, parameter: s.Parameter) -> str:
        kind = joined(parameter.allegiance, spaced(parameter.type))
        what = f"one or more {kind.removesuffix('s')}s" if parameter.several else a(kind)
        what += f" from {self.say(parameter.among, Level.TEST)}" if parameter.among else ""
        return what if parameter.name == parameter.type else f"{self.name(parameter.name)} ({what})"

    def limit(self, limit: s.Limit | None) -> str:
        if not limit:
            return ""
        often = {1: "once", 2: "twice"}.get(limit.times, f"{limit.times} times")
        owner = self.say(limit.owner) if limit.owner else "each side"
        return f"At most {often} per {spaced(limit.per)} for {owner}."

    def dice(self, roll: s.Roll) -> str:
        count = self.say(roll.count, Level.TEST)
        if roll.how == "pick":
            return f"at random one of {count}"
        if roll.how == "mixed":
            return f"a die of each size in {count}"
        if roll.how == "pool":
            return f"{count} D{roll.faces}" if isinstance(roll.count, s.Number) else f"as many D{roll.faces} as {count}"
        bonus = f" + {self.say(roll.bonus, Level.SUM)}".replace("+ −", "− ") if roll.bonus else ""
        return f"{'' if count == '1' else count}D{roll.faces}{bonus}"

    def simple(self, node: s.Statement, clauses: bool = False) -> str:
        """A statement that takes one line, or else nothing."""
        match node:
            case s.Adjust("set", target, s.Truth(value)):
                now = "" if clauses else "now " if value else "no longer "
                if isinstance(target, s.Owned) and not clauses:
                    whom, state = self.say(target.owner, Level.TEST), self.term(target.name)
                    return f"mark {whom} as {state}" if value else f"mark {whom} as no longer {state}"
                return self.test(target, value) if clauses else self.test(target).replace("applies", f"{now}applies")
            case s.Adjust("set", target, amount) if self.is_test(target):
                verdict = f"{self.test(target)} if {self.test(amount)}, and otherwise does not"
                return verdict if clauses else f"note that {verdict}"
            case s.Adjust(verb, target, amount):
                wording = "{target} is {amount}" if verb == "set" and clauses else _ADJUSTMENTS[verb]
                wording = wording if clauses else _ONCE.get(verb, wording)
                return wording.format(target=self.say(target), amount=self.say(amount, Level.OR))
            case s.Require(condition, message):
                return self._must(condition) or f"it must be so that {self.test(condition)}{self._why(message)}"
            case s.Forbid(name, message):
                barred = "does not apply" if isinstance(self.find(name), m.Value) else "is not allowed"
                return f"{self.term(name)} {barred}"
            case s.Reroll(name):
                return f"roll {self.name(name)} again, once"
            case s.Let(name, value) if self.is_test(value):
                return f"say that “{spaced(name)}” applies if {self.test(value)}"
            case s.Let(name, value):
                return f"let {self.name(name)} be {self.say(value)}"
            case s.Roll(name, how, by=by):
                deed = "draw" if how == "pick" else "roll"
                order = ", and line them up from the highest" if how in ("pool", "mixed") else ""
                return (
                    f"{self.say(by)} {deed}s" if by else deed
                ) + f" {strong(self.dice(node))} for {self.name(name)}{order}"
            case s.Create(kind, side, place, name):
                where = f"at {self.say(place)}" if place else "in reserve"
                what = f"a new {spaced(kind.word)}" if isinstance(kind, s.Name) else f"a new unit of {self.say(kind)}"
                return f"{self.say(side)} gets {what} {where}" + (f" (call it {self.name(name)})" if name else "")
            case s.Perform(s.Name(name) | s.Call(name) as step):
                return f"carry out {self.term(name)}" + (self.arguments(step) if isinstance(step, s.Call) else "")
            case s.Perform(step):
                return f"carry out {self.say(step)}"
            case s.Order(form, operands):
                words = [self.say(operand, Level.TEST) for operand in operands]
                if form in _SUBJECTS:
                    words[0] = _SUBJECTS[form](self, operands[0]) or words[0]
                assert form.english
                return form.english.format(*words)
        return ""

    def _must(self, node: s.Expression, holds: bool = True) -> str:
        """A simple requirement, or else nothing."""
        match node:
            case s.Phrase(ops.NOT, (inner,)):
                return self._must(inner, not holds)
            case s.Phrase(ops.AND | ops.OR as form, operands) if holds:
                nested = any(isinstance(x, s.Phrase) and x.form in {ops.AND, ops.OR} - {form} for x in operands)
                parts = [self._must(operand) for operand in operands]
                return f", {'or else' if form is ops.OR else 'and'} ".join(parts) if all(parts) and not nested else ""
            case s.Phrase(ops.IS, (subject, s.Name(word))) if self.is_verb(word):
                return f"{self.term(word)} must {'apply' if holds else 'not apply'} to {self.say(subject, Level.SUM)}"
            case s.Phrase(form, (subject, _, *_)) if self.is_test(node) and self.said(node)[1] > Level.AND:
                verb = ("must " if holds else "must not ") + ("have" if form is ops.HAS else "be")
                return f"{self.say(subject, Level.SUM)} {verb} {self.predicate(node)}"
            case s.Name(name) | s.Call(name) if name not in self.variables:
                given = self.arguments(node) if isinstance(node, s.Call) else ""
                return f"{self.term(name)} must {'apply' if holds else 'not apply'}{given}"
        return ""

    def _why(self, message: str) -> str:
        """The author's words for a refusal, with its blanks filled in by name."""

        def fill(blank: re.Match[str]) -> str:
            first, owns, rest = blank[1].strip().partition("'s")
            return (self.name(first) if first.isidentifier() else spaced(first)) + ("’s" if owns else "") + spaced(rest)

        return f" (if not: {re.sub('(?:[Tt]he )?{(.*?)}', fill, plain(message))})" if message else ""

    def example(self, example: s.Example) -> str:
        givens = [words for line in example.lines if (words := self._given(line))]
        told = [sentence(f"given: {'; '.join(givens)}")] if givens else []
        for line in example.lines:
            match line:
                case s.Play(choice, rolling):
                    dice = f", rolling {listed(map(str, rolling))}" if rolling else ""
                    told.append(f"Play {self._choice(choice)}{dice}.")
                case s.Expect(condition, chance) if chance:
                    told.append(f"The chance that {self.test(condition)} is {strong(chance)}.")
                case s.Expect(condition):
                    told.append(f"Then {self.test(condition)}.")
                case s.ExpectRuling(choice, allowed, by):
                    because = f", because of {self.term(by)}" if by else ""
                    ruling = "allowed" if allowed else f"not allowed{because}"
                    told.append(f"{self._choice(choice)} is {ruling}.")
        return " ".join(told)

    def _choice(self, text: str) -> str:
        name, *arguments = text.split()
        return f"“{joined(spaced(name), *map(self.spot, arguments))}”"

    def _given(self, line: s.ExampleLine) -> str:
        match line:
            case s.GivenUnit() | s.GivenFeature():
                unit = f"{line.side} {line.type}" if isinstance(line, s.GivenUnit) else line.terrain
                size = " by ".join(f"{inches.rstrip(chr(34))}″" for inches in getattr(line, "size", ()))
                return joined(
                    f"{spaced(unit)} {plain(line.id)}",
                    f"({size})" if size else "",
                    f"at {plain(line.place).upper()}" if line.place else "in reserve",
                    f"facing {plain(line.facing).upper()}" if line.facing else "",
                    f"with {listed(map(spaced, line.markers))}" if line.markers else "",
                )
            case s.GivenOption(name, value):
                chosen = spaced(value.word) if isinstance(value, s.Name) else self.say(value)
                return f"the option {spaced(name)} is {chosen}"
            case s.GivenScenario(name):
                return f"the scenario {spaced(name)}"
            case s.GivenFact(fact, side):
                return self.test(fact) + (f" for {spaced(side)}" if side else "")
        return ""
