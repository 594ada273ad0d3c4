"""Statements and examples as English.

`voice` says the expressions of the declaration that they stand in. `clauses` is for a rule's own lines, which
are always so.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hulldown.documents.english import is_uncounted, plural
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.ops import Level
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.publish.rulebook.page import Item, bare, capital, joined, listed, plain, strong, term
from hulldown.publish.rulebook.phrases import Phrases, a
from hulldown.publish.rulebook.printing import spaced

_SEQUENCE = (*ops.THROWING_MORE, *ops.KEEPING, *ops.COUNTING, None)  # in which they are done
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


def may_end_play(node: s.Statement) -> bool:
    last = node.then[-1] if isinstance(node, s.If) and node.then and not node.otherwise else None
    return isinstance(last, s.Order) and last.form in (ops.WIN, ops.DRAW)


def _subject(voice: Phrases, order: s.Order) -> str:
    """Words for an order's first gap, if it needs its own."""
    match order.form, order.operands:
        case ops.PUT | ops.PUT_FOR | ops.PUT_ROUND | ops.PUT_OBLONG | ops.PUT_TURNED | ops.TAKE, (s.Name(marker), *_):
            return voice.term(marker)
        case ops.WIN | ops.LOSE, (s.Select() | s.Phrase(ops.LIST) as sides,):
            return f"each of {voice.say(sides, Level.TEST)}"
    return ""


def items(voice: Phrases, body: Sequence[s.Statement], clauses: bool = False) -> list[Item]:
    """What follows a line that may end the game happens only otherwise, unless the two are judged together."""
    found: list[Item] = []
    for place, statement in enumerate(body, 1):
        found += _items(voice, statement, clauses)
        if not clauses and may_end_play(statement):
            return [*found, *_led(voice, "otherwise", body[place:], clauses)]
    return found


def is_gone(voice: Phrases, node: s.Statement) -> bool:
    """Whether it only calls, or hangs on, something that a pack has removed."""
    match node:
        case s.Perform(s.Phrase(ops.NOT, (claim,))):
            return is_gone(voice, s.Perform(claim))
        case s.Perform(s.Name(name) | s.Call(name)) | s.Trigger(name=name) | s.Forbid(name) | s.Reroll(name):
            return bool((symbol := voice.find(name)) and symbol.removed)
    return False


def _items(voice: Phrases, node: s.Statement, clauses: bool) -> Iterator[Item]:
    if is_gone(voice, node) or s.only_tells(node):
        return
    match node:
        case s.If():
            for lead, body in branches(voice, node):
                yield from _led(voice, lead, body, clauses)
        case s.ForEach(body=body) | s.Repeat(body=body) | s.Together(body):
            yield from _led(voice, loop(voice, node), body, clauses)
        case s.Trigger(timing, name, body, when):
            if timing == "instead of" and all(map(s.only_tells, body)):
                body = ()
            lead = f"{timing} {voice.term(name)}" + (f", if {voice.test(when)}" if when else "")
            yield from _led(voice, lead, body, False) if body else [Item(sentence(f"{lead}, nothing happens"))]
        case s.Choose(offers, side, may_decline):
            who = voice.say(side) if side else "the acting side"
            verb = "may choose" if may_decline else "chooses one of these" if len(offers) > 1 else "chooses"
            verb += ", in secret" if node.secretly else ""
            yield Item(capital(f"{who} {verb}:"), [_offer(voice, offer) for offer in offers])
        case _:
            yield Item(sentence(simple(voice, node, clauses)))


def branches(voice: Phrases, node: s.If, before: str = "") -> Iterator[tuple[str, Sequence[s.Statement]]]:
    """Each with the words that lead to it. One that does nothing is turned round, since it still bars the rest."""
    if not items(voice, node.then):
        yield joined(before, f"if {voice.test(node.condition, False)}"), node.otherwise
        return
    yield joined(before, f"if {voice.test(node.condition)}"), node.then
    if len(node.otherwise) == 1 and isinstance(further := node.otherwise[0], s.If):
        yield from branches(voice, further, "otherwise,")
    else:
        yield "otherwise", node.otherwise


def _led(voice: Phrases, lead: str, body: Sequence[s.Statement], clauses: bool) -> Iterator[Item]:
    if not (under := items(voice, body, clauses)):
        return
    body = [statement for statement in body if not s.only_tells(statement)]
    if len(body) == 1 and (words := simple(voice, body[0], clauses)):
        yield Item(sentence(f"{lead}, {words}"))
    else:
        yield Item(capital(f"{lead}:"), under)


def loop(voice: Phrases, node: s.Statement) -> str:
    match node:
        case s.ForEach(name, group, _, secretly):
            whole = voice.say(group, Level.TEST)
            each = voice.printing.called(name)
            if isinstance(group, s.Name) and isinstance(voice.find(group.word), m.Kind):
                each = each if group.word == name else f"{voice.printing.called(group.word)} ({voice.name(name)})"
            elif group != s.Name(f"{name}s"):
                own = plural(each) in bare(whole).split()[:3]  # the group already says what its members are called
                each = f"of {whole}" if own else f"{each} {'among' if whole.startswith('the ') else 'in'} {whole}"
            return f"for each {each}" + (", at once and in secret" if secretly else "")
        case s.Repeat("times", s.Number(times)):
            return f"{times} times over"
        case s.Repeat("times", measure):
            return f"as many times as {voice.say(measure)}"
        case s.Repeat(how, measure):
            return f"{'for as long as' if how == 'while' else 'over and over until'} {voice.test(measure)}"
    return "all at once, from how things stood before"


def choosing(voice: Phrases, node: s.Choose) -> str:
    """In brief, with only the names of what is offered."""
    who = voice.say(node.side) if node.side else "the acting side"
    names = listed((voice.printing.called(offer.name) for offer in node.offers), "or")
    how = " in secret" if node.secretly else ""
    return f"{who} {'may choose' if node.may_decline else 'chooses'}{how}: {names}"


def _offer(voice: Phrases, offer: s.Offer) -> Item:
    words = joined(plain(offer.prose), picks(voice, offer.parameters), limit(voice, offer.limit))
    return Item(joined(strong(sentence(voice.printing.called(offer.name))), words), items(voice, offer.body))


def picks(voice: Phrases, parameters: Sequence[s.Parameter]) -> str:
    return sentence(f"pick {listed(pick(voice, each) for each in parameters)}") if parameters else ""


def one(kind: str) -> str:
    return a(f"{kind} unit" if is_uncounted(kind) else kind)


def pick(voice: Phrases, parameter: s.Parameter) -> str:
    kind = joined(parameter.allegiance, voice.printing.called(parameter.type))
    what = f"one or more {plural(kind)}" if parameter.several else one(kind)
    match parameter.among:
        case s.Phrase(ops.CIRCLE, (reach, centre)):
            what += f" up to {voice.say(reach, Level.PRODUCT)} from {voice.say(centre, Level.SUM)}"
        case s.Expression() as among:
            what += f" from {voice.say(among, Level.TEST)}"
    return what if parameter.name == parameter.type else f"{voice.name(parameter.name)} ({what})"


def limit(voice: Phrases, limit: s.Limit | None) -> str:
    if not limit:
        return ""
    often = {1: "once", 2: "twice"}.get(limit.times, f"{limit.times} times")
    owner = voice.say(limit.owner) if limit.owner else "each side"
    return f"At most {often} per {voice.printing.called(limit.per)} for {owner}."


def dice(voice: Phrases, roll: s.Roll) -> str:
    count = voice.say(roll.count, Level.TEST)
    if roll.how == "pick":
        return f"at random one of {count}"
    if roll.how == "mixed":
        return f"a die of each size in {count}"
    if roll.how == "pool":
        return f"{count} D{roll.faces}" if isinstance(roll.count, s.Number) else f"as many D{roll.faces} as {count}"
    bonus = f" + {voice.say(roll.bonus, Level.SUM)}".replace("+ −", "− ") if roll.bonus else ""
    return count + bonus if roll.how == "given" else f"{'' if count == '1' else count}D{roll.faces}{bonus}"


def simple(voice: Phrases, node: s.Statement, clauses: bool = False) -> str:
    """A statement that takes one line, or else nothing."""
    match node:
        case s.Adjust("set", target, s.Truth(value)):
            if isinstance(target, s.Owned) and not clauses:
                whom, state = voice.say(target.owner, Level.TEST), voice.term(target.name)
                return f"mark {whom} as {state}" if value else f"mark {whom} as no longer {state}"
            said = voice.test(target, value)
            if clauses:
                return said
            changed = re.sub("does not apply$", "no longer applies", re.sub("applies$", "now applies", said))
            return changed if changed != said else f"from now on, {said}"
        case s.Adjust("set", target, amount) if voice.is_test(target):
            verdict = f"{voice.test(target)} if {voice.test(amount)}, and not otherwise"
            return verdict if clauses else f"note that {verdict}"
        case s.Adjust(verb, target, amount):
            wording = "{target} is {amount}" if verb == "set" and clauses else _ADJUSTMENTS[verb]
            wording = wording if clauses else _ONCE.get(verb, wording)
            return wording.format(target=voice.say(target), amount=voice.say(amount, Level.OR))
        case s.Require(condition, message):
            return _must(voice, condition) or f"it must be so that {voice.test(condition)}{_why(voice, message)}"
        case s.Forbid(name) if voice.ability(s.Name(name)) or voice.stated(s.Name(name)) != s.Name(name):
            return voice.test(s.Name(name), False)
        case s.Forbid(name, message):
            barred = "does not apply" if isinstance(voice.find(name), m.Value) else "is not allowed"
            return f"{voice.term(name)} {barred}"
        case s.Reroll(name, manner) if manner:
            return f"roll for {voice.name(name)} as usual, but {voice.say(manner)}"
        case s.Reroll(name):
            return f"roll {voice.name(name)} again, once"
        case s.Let(name, value) if voice.is_test(value):
            return f"say that “{voice.printing.called(name)}” is yes if {voice.test(value)}"
        case s.Let(name, value):
            return f"note {voice.say(value)}, and call this the “{voice.printing.called(name)}”"
        case s.Roll(name, how, by=by):
            deed = "draw" if how == "pick" else "roll"
            manners = sorted(node.manners, key=lambda manner: _SEQUENCE.index(getattr(manner, "form", None)))
            order = "".join(f", {voice.say(manner)}" for manner in manners)
            if how in ("pool", "mixed") and not any(getattr(each, "form", None) in ops.COUNTING for each in manners):
                order += ", and line them up from the highest"
            deed = f"{voice.say(by)} {deed}s" if by else deed
            purpose = "" if name in ("die", "dice") else f" for {voice.name(name)}"
            return f"{deed} {strong(dice(voice, node))}{purpose}{order}"
        case s.Create(kind, side, place, name):
            where = f"at {voice.say(place)}" if place else "in reserve"
            what = (
                f"a new {voice.printing.called(kind.word)}"
                if isinstance(kind, s.Name)
                else f"a new unit of {voice.say(kind)}"
            )
            return f"{voice.say(side)} gets {what} {where}" + (f" (call it {voice.name(name)})" if name else "")
        case s.Perform(s.Call(name) | s.Phrase(ops.NOT, (s.Call(name),)) as claim) if voice.is_test(s.Call(name)):
            return voice.test(claim)
        case s.Perform(step) if clause := voice.as_written(step):
            return clause
        case s.Perform(s.Name(name) | s.Call(name) as step):
            return f"carry out {voice.term(name)}" + (voice.arguments(step) if isinstance(step, s.Call) else "")
        case s.Perform(step):
            return f"carry out {voice.say(step)}"
        case s.Order(ops.AT_THE_START | ops.AT_THE_END as form, steps) if form.english:
            named = ((it.name, voice.arguments(it)) if isinstance(it, s.Call) else (say(it), "") for it in steps)
            return form.english.format(*(voice.term(name) + arguments for name, arguments in named))
        case s.Order(ops.MUSTER, (s.Name(force), side)) if force not in voice.variables:
            return f"give {voice.say(side, Level.TEST)} the units of the force {voice.term(force)}"
        case s.Order(form, operands):
            words = [voice.say(operand, Level.TEST) for operand in operands]
            match form, operands:
                case ops.PUT | ops.TAKE, (_, s.Phrase(ops.PLUS, groups)):
                    words[1] = listed(voice.say(group, Level.SUM) for group in groups)
            if subject := _subject(voice, node):
                words[0] = subject
            assert form.english
            return form.english.format(*words)
    return ""


def _must(voice: Phrases, node: s.Expression, holds: bool = True) -> str:
    """A simple requirement, or else nothing."""
    if ability := voice.ability(node):
        return f"{ability[0]} must {'' if holds else 'not '}be able to {ability[1]}"
    node = voice.stated(node)
    if voice.majority(node):
        return f"this is allowed only if {voice.test(node, holds)}"
    match node:
        case s.Phrase(ops.NOT, (inner,)):
            return _must(voice, inner, not holds)
        case s.Phrase(ops.AND | ops.OR as form, operands) if holds:
            nested = any(isinstance(x, s.Phrase) and x.form in {ops.AND, ops.OR} - {form} for x in operands)
            parts = [_must(voice, operand) for operand in operands]
            return f", {'or else' if form is ops.OR else 'and'} ".join(parts) if all(parts) and not nested else ""
        case s.Phrase(ops.ANY | ops.NONE as form, (group,)):
            some = (form is ops.ANY) == holds
            if isinstance(group, s.Select) and group.how == "where" and group.alias == s.SUBJECT and not some:
                return (
                    f"there must be no {voice.say(group, Level.TEST).removeprefix('the ')}"
                    if _is_kind(group)
                    else _none_may(voice, node, holds)
                )
            if isinstance(group, s.Name | s.Call):
                return f"there must be {'at least one' if some else 'none'} of {voice.say(group, Level.TEST)}"
        case s.Phrase(ops.IS, (subject, s.Name(word))) if voice.is_verb(word):
            return f"{voice.term(word)} must {'apply' if holds else 'not apply'} to {voice.say(subject, Level.SUM)}"
        case s.Phrase(form, (subject, _, *_)) if voice.is_test(node) and voice.said(node)[1] > Level.AND:
            verb = ("must " if holds else "must not ") + (
                "have" if form is ops.HAS and not voice.is_marking(node) else "be"
            )
            return f"{voice.say(subject, Level.SUM)} {verb} {voice.predicate(node)}"
        case s.Call(name, (subject,)) if voice.as_written(node) and voice.printing.called(name).startswith("is "):
            state = term(voice.printing.called(name).removeprefix("is "), voice.printing.anchor(voice.find(name)))
            return f"{voice.say(subject, Level.SUM)} must {'' if holds else 'not '}be {state}"
        case s.Call() if clause := voice.as_written(node, holds):
            return f"this is allowed only if {clause}"
        case s.Name(name) | s.Call(name) if name not in voice.variables:
            given = voice.arguments(node) if isinstance(node, s.Call) else ""
            return f"{voice.term(name)} must {'apply' if holds else 'not apply'}{given}"
    return ""


def _is_kind(group: s.Expression) -> bool:
    """Whether it narrows down a bare name, which "no" can stand before."""
    return _is_kind(group.group) if isinstance(group, s.Select) else isinstance(group, s.Name)


def _none_may(voice: Phrases, node: s.Expression, holds: bool) -> str:
    words = voice.test(node, holds)
    modal = "may" if words.startswith("none of") else "must" if words.startswith("every one of") else ""
    return words.replace(" is ", f" {modal} be ") if modal and words.count(" is ") == 1 else ""


def _why(voice: Phrases, message: str) -> str:
    return f" (or it is refused: {quoted(voice, message)})" if message else ""


def quoted(voice: Phrases, message: str) -> str:
    """A refusal's message, with its blanks filled in by name. It may state the fault or the rule, so is only quoted."""

    def fill(blank: re.Match[str]) -> str:
        first, owns, rest = blank[1].strip().partition("'s")
        return (voice.name(first) if first.isidentifier() else spaced(first)) + ("’s" if owns else "") + spaced(rest)

    return f"“{re.sub('(?:[Tt]he )?{(.*?)}', fill, plain(message)).removesuffix('.')}”"


def example(voice: Phrases, example: s.Example) -> str:
    givens = list(filter(None, (_given(voice, line) for line in example.lines)))
    told = [sentence(f"given: {'; '.join(givens)}")] if givens else []
    for line in example.lines:
        match line:
            case s.Play(choice, rolling):
                dice = f", rolling {listed(map(str, rolling))}" if rolling else ""
                told.append(f"Play {_choice(voice, choice)}{dice}.")
            case s.PlayOn(step):
                told.append(f"Play goes on to {voice.term(step)}.")
            case s.Expect(condition, chance) if chance:
                told.append(f"The chance that {voice.test(condition)} is {strong(chance)}.")
            case s.Expect(condition):
                told.append(f"Then {voice.test(condition)}.")
            case s.ExpectAverage(quantity, average):
                told.append(f"The average of {voice.say(quantity)} is {strong(average)}.")
            case s.ExpectRuling(choice, allowed, by):
                because = f", because of {voice.term(by)}" if by else ""
                ruling = "allowed" if allowed else f"not allowed{because}"
                told.append(f"{_choice(voice, choice)} is {ruling}.")
    return " ".join(told)


def _choice(voice: Phrases, text: str) -> str:
    name, *arguments = text.split()
    return f"“{joined(voice.printing.called(name), *map(voice.spot, arguments))}”"


def _given(voice: Phrases, line: s.ExampleLine) -> str:
    match line:
        case s.GivenUnit() | s.GivenFeature():
            names = (line.side, line.type) if isinstance(line, s.GivenUnit) else (line.terrain,)
            size = " by ".join(f"{inches.rstrip(chr(34))}″" for inches in getattr(line, "size", ()))
            return joined(
                *map(voice.printing.called, names),
                plain(line.id),
                f"({size})" if size else "",
                f"at {plain(line.place).upper()}" if line.place else "in reserve",
                f"facing {plain(line.facing).upper()}" if line.facing else "",
                f"with {listed(map(voice.printing.called, line.markers))}" if line.markers else "",
            )
        case s.GivenOption(name, value):
            chosen = voice.printing.called(value.word) if isinstance(value, s.Name) else voice.say(value)
            return f"the option {voice.printing.called(name)} is {chosen}"
        case s.GivenScenario(name):
            return f"the scenario {voice.printing.called(name)}"
        case s.GivenFact(fact, side):
            return voice.test(fact) + (f" for {voice.printing.called(side)}" if side else "")
    return ""
