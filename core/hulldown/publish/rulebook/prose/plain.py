"""A player's English: names that only the program needs are written out, and a short rule takes one sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from hulldown.authoring.prose.gist import Scripted, is_one_line, is_tangled, mentions, nodes, substituted
from hulldown.documents.english import is_uncounted
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.ops import Level
from hulldown.language.syntax import nodes as s
from hulldown.language.types import LENGTH, NUMBER, TRUTH
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.page import Block, Item, Outline, Paragraph, bare, in_one_line, joined, listed, plain
from hulldown.publish.rulebook.phrases import Phrases
from hulldown.publish.rulebook.printing import Printing

_KEPT = {TRUTH: "flagged", NUMBER: "tally"}  # what stands for an unlisted track's name
_LONG_WINDED = 22  # words
_MOST_RUN_ON = 3  # lines of a branch, in one sentence


class PlainPhrases(Phrases):
    """It gives an option's figure, except where the option is what is asked about. It names no unlisted track."""

    def __init__(self, printing: Printing, thing: s.Declaration) -> None:
        super().__init__(printing, thing)
        self._asked: s.Expression | None = None
        self._author = max((thing.layer, *thing.edited_by))

    def _unlisted(self, name: str) -> m.Track | None:
        """A pack that reads its game's bookkeeping must name it, or nobody could tell what the pack does."""
        track = None if name in self.variables else self.find(name)
        return track if isinstance(track, m.Track) and track.unlisted and track.layer == self._author else None

    def term(self, name: str) -> str:
        if not (track := self._unlisted(name)):
            return super().term(name)
        return f"{_KEPT.get(track.type, 'note')} ({_in_passing(track.prose) or 'see --part details'})"

    def test(self, node: s.Expression, holds: bool = True, level: Level = Level.LOOSE) -> str:
        subject = node.operands[0] if isinstance(node, s.Phrase) and node.operands else node
        flag = self._unlisted(node.word) if isinstance(node, s.Name) else None
        if flag and flag.on is None:
            noted = _in_passing(flag.prose) or "the program has flagged it (see --part details)"
            return noted if holds else f"it is not so that {noted}"
        was, self._asked = self._asked, subject
        clause = super().test(node, holds, level)
        self._asked = was
        return clause

    def name(self, word: str) -> str:
        if self._asked != s.Name(word) and word not in self.variables and isinstance(self.find(word), m.Option):
            chosen = self.printing.options.get(word, "")
            if chosen[:1].isdigit():
                return f"{chosen.replace(chr(34), '″')} ({self.term(word)})"
        return super().name(word)


def _in_passing(description: str) -> str:
    """Its first sentence, to stand inside another."""
    first = plain(description).partition(". ")[0].removesuffix(".")
    return first[:1].lower() + first[1:]


def in_order(voice: Phrases, body: Sequence[s.Statement]) -> tuple[str, Block]:
    """What is required, and then a sentence for each thing that is done, if one will hold it."""
    needs = [*takewhile(_requires, body)]
    items: list[Item] = []
    for at, line in enumerate(rest := body[len(needs) :]):
        if isinstance(line, s.If) and line.otherwise and _is_flat(line):
            led = ((lead, _run(voice, lines, "")) for lead, lines in sentences.branches(voice, line))
            items += [Item(sentences.sentence(f"{lead}, {words}")) for lead, words in led if words]
        elif not _reads_as_one(line):
            items += sentences.items(voice, [line])
        elif words := _clause(voice, line, ""):
            items.append(Item(sentences.sentence(words)))
        if sentences.may_end_play(line):
            items += sentences.items(voice, rest[at:])[1:]
            break
    required, subject, bars = (
        "",
        "",
        [it for it in needs if isinstance(it, s.Require) and _message_is_better(voice, it)],
    )
    for need in (in_one_line([Outline([it])]) for it in sentences.items(voice, [it for it in needs if it not in bars])):
        who, must, what = need.partition(" must ")
        what = what.replace(f", and {who[:1].lower()}{who[1:]} must ", ", and must ")
        required, subject = joined(required, ("It" if must and who == subject != "There" else who) + must + what), who
    required = joined(required, grounds(voice, bars))
    alone = len(items) < 2 and not any(it.under for it in items)
    return required, Paragraph(joined(*(it.text for it in items))) if alone else Outline(items, len(items) > 1)


def grounds(voice: Phrases, requirements: Iterable[s.Require]) -> str:
    """Their messages, in words that are right whether one states the fault or the rule."""
    messages = dict.fromkeys(sentences.quoted(voice, it.message) for it in requirements if it.message)
    return f"Grounds for refusal: {'; '.join(messages)}." if messages else ""


def _message_is_better(voice: Phrases, need: s.Require) -> bool:
    """Whether the test is long-winded and has no figure, nor a term that leads to one, which its message would lose."""
    said = sentences.simple(voice, s.Require(need.condition))
    has_figure = any(isinstance(it, s.Number | s.Length | s.Decimal | s.Time) for it in nodes(need))
    named = (voice.find(name) for name in mentions(need) - voice.variables)
    has_figure |= any(isinstance(it, m.Value | m.Option) and it.type in (NUMBER, LENGTH) for it in named)
    return bool(need.message) and len(bare(said).split()) > _LONG_WINDED and not has_figure


def _is_flat(fork: s.If) -> bool:
    """Whether each branch is a few plain lines."""
    rest = fork.otherwise
    chained = len(rest) == 1 and isinstance(rest[0], s.If) and _is_flat(rest[0])
    return all(
        len(lines) <= _MOST_RUN_ON and all(is_one_line(it) and not isinstance(it, s.Roll | s.Let) for it in lines)
        for lines in (fork.then, () if chained else rest)
    )


def _reads_as_one(line: s.Statement) -> bool:
    forks = any(isinstance(it, s.Roll) or (isinstance(it, s.If) and it.otherwise) for it in nodes(line))
    return not (is_one_line(line) or forks or is_tangled(s.Procedure("", "step", (line,))))


def _requires(node: s.Statement) -> bool:
    return all(map(_requires, node.then + node.otherwise)) if isinstance(node, s.If) else isinstance(node, s.Require)


def one_sentence(voice: Phrases, thing: Scripted) -> str:
    """Of one that is not tangled."""
    if isinstance(thing, s.Rule):
        words = "; ".join(filter(None, (_way_to_win(voice, it) or _clause(voice, it, None) for it in thing.body)))
        words = words and joined(f"only if {voice.test(thing.when)}:" if thing.when else "", words)
    elif isinstance(thing, s.Procedure) and thing.noun == "action":
        words = joined(f"during {voice.term(thing.during)}," if thing.during else "", _deed(voice, thing, "", ""))
    else:
        words = _run(voice, thing.body, "")
    return sentences.sentence(words or "nothing happens")


def _way_to_win(voice: Phrases, node: s.Statement) -> str:
    match node:
        case s.If(condition, (s.Order(ops.WIN | ops.LOSE as form, (s.Name("side"),)),), ()):
            test = re.sub(r"\bthe side(’s)?", lambda it: "its" if it[1] else "it", voice.test(condition))
            return f"a side {'wins' if form is ops.WIN else 'loses'} if {test}"
    return ""


def moment(voice: Phrases, timing: str, name: str) -> str:
    """Such as "after each miss"."""
    called = voice.printing.called(name)
    article = "" if " " in called or is_uncounted(called) else "the" if timing == "instead of" else "each"
    return joined(timing, article, voice.term(name))


def _run(voice: Phrases, body: Sequence[s.Statement], during: str | None) -> str:
    *most, last = [words for it in body if (words := _clause(voice, it, during))] or [""]
    return f"{listed(most)}, and then, {last}" if most and not is_one_line(body[-1]) else listed([*most, last])


def _clause(voice: Phrases, node: s.Statement, during: str | None) -> str:
    """`during` is the step in which it is done, if it has a name; or None for a rule's own line, which is always so."""
    if sentences.is_gone(voice, node):
        return ""
    match node:
        case s.If(condition, (s.If(further, then, ()),), ()):
            return _clause(voice, s.If(s.Phrase(ops.AND, (condition, further)), then), during)
        case s.If(condition, then, otherwise):
            first, second = _run(voice, then, during), _run(voice, otherwise, during)
            if first and second:
                joint = ";" if isinstance(otherwise[-1], s.If) else ", and"
                return f"if {voice.test(condition)}, {first}{joint} otherwise, {second}"
            return (first or second) and f"if {voice.test(condition, bool(first))}, {first or second}"
        case s.Trigger(timing, name, (s.If(condition, then, ()),), when) if timing != "instead of":
            both = s.Phrase(ops.AND, (when, condition)) if when else condition
            return _clause(voice, s.Trigger(timing, name, then, both), during)
        case s.Trigger(timing, name, body, when):
            lead = moment(voice, timing, name) + (f", if {voice.test(when)}" if when else "")
            idle = all(getattr(it, "form", None) is ops.STOP for it in body)
            words = "" if idle else _run(voice, body, name)
            return f"{lead}, {words or 'nothing happens'}"
        case s.ForEach(body=body) | s.Repeat(body=body) | s.Together(body):
            return (words := _run(voice, body, during)) and f"{sentences.loop(voice, node)}, {words}"
        case s.Choose(offers, side, may_decline, secretly):
            who = joined(voice.say(side) if side else "the acting side", "may" if may_decline else "must")
            who += " secretly" if secretly else ""
            if len(offers) == 1:
                return _deed(voice, offers[0], who, during)
            results = ((voice.printing.called(it.name), _run(voice, it.body, during)) for it in offers)
            return (
                f"{who} choose {listed((joined(f'“{name}”', words and f'({words})') for name, words in results), 'or')}"
            )
        case s.Order(ops.AS_USUAL) if during:
            return f"carry out {voice.term(during)} as usual"
        case s.Adjust("set", s.Owned(s.Name(owner), name), s.Truth(value)) if _is_state(voice, owner, name):
            return f"{voice.name(owner)} is {'now' if value else 'no longer'} {voice.term(name)}"
    return sentences.simple(voice, node, clauses=during is None)


def _is_state(voice: Phrases, owner: str, name: str) -> bool:
    return not owner.endswith("s") and isinstance(voice.find(name), m.Track) and not voice.is_verb(name)


def _deed(voice: Phrases, deed: s.Procedure | s.Offer, side: str, during: str | None) -> str:
    """Who may do it, when, and what follows. An action's first unit does it, and is "it" if there is nothing else."""
    picked, body = list(deed.parameters), deed.body
    who = side or "a side may"
    if not side and picked and picked[0].allegiance == "friendly" and not (picked[0].several or picked[0].among):
        actor = picked.pop(0)
        who = sentences.one(voice.printing.called(actor.type))
        if not picked and not any(isinstance(it, s.Select) for it in nodes(body)):
            body = substituted(body, {actor.name: s.Name("it")})
        elif actor.name != actor.type:
            who += f" ({voice.name(actor.name)})"
        who += " may"
    tests = []
    while body and isinstance(need := body[0], s.Require):
        tests.append(need.condition)
        body = body[1:]
    effect = _run(voice, body, during)
    words = joined(who, voice.printing.called(deed.name), often(voice, deed.limit))
    words += f", picking {listed(sentences.pick(voice, it) for it in picked)}" if picked else ""
    words += f"{',' if picked else ''} if {listed(voice.test(it, level=Level.AND) for it in tests)}" if tests else ""
    words += f": {effect}" if effect else ""
    return words.replace(" and it is not ", " and not ").replace(" and it is no longer ", " and no longer ")


def often(voice: Phrases, limit: s.Limit | None) -> str:
    words = sentences.limit(voice, limit).removeprefix("At most ").removesuffix(".")
    return words and f"({words})"
