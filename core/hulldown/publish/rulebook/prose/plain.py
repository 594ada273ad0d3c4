"""A player's English: names that only the program needs are written out, and a short rule takes one sentence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from hulldown.language import model as m
from hulldown.language.ops import Level
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.page import bare, joined, listed
from hulldown.publish.rulebook.phrases import Phrases, a
from hulldown.publish.rulebook.printing import Printing, mentions, nodes

_MOST_WORDS = 70  # in one sentence


class PlainPhrases(Phrases):
    """It gives an option's figure, except where the option is what is asked about."""

    _asked: s.Expression | None = None

    def test(self, node: s.Expression, holds: bool = True, level: Level = Level.LOOSE) -> str:
        subject = node.operands[0] if isinstance(node, s.Phrase) and node.operands else node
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


def substituted(node: Any, meanings: Mapping[str, s.Expression]) -> Any:
    if isinstance(node, s.Name):
        return meanings.get(node.word, node)
    if isinstance(node, tuple):
        return tuple(substituted(part, meanings) for part in node)
    if not isinstance(node, s.Node):
        return node
    parts = {it.name: part for it in fields(node) if isinstance(part := getattr(node, it.name), s.Node | tuple)}
    return replace(node, **{name: substituted(part, meanings) for name, part in parts.items() if name != "at"})


def without_lets(printing: Printing, body: Sequence[s.Statement]) -> tuple[s.Statement, ...]:
    """A name that is used once, before anything can have changed, is written out there."""
    if not body:
        return ()
    first, rest = body[0], without_lets(printing, body[1:])
    if isinstance(first, s.Let):
        uses = [it for it in nodes(rest) if isinstance(it, s.Name) and it.word == first.name]
        reader = next((it for it in rest if first.name in mentions(it) or not isinstance(it, s.Require | s.Let)), None)
        at_once = reader.condition if isinstance(reader, s.If) else reader if _is_one_line(reader) else None
        handed_on = any(it.name == first.name for host in printing.ruleset.hosts for it in host.parameters)
        if len(uses) == 1 and first.name in mentions(at_once) and not handed_on:
            return tuple(substituted(it, {first.name: first.value}) for it in rest)
    return (first, *rest)


def _is_one_line(node: s.Statement | None) -> bool:
    return isinstance(
        node, s.Require | s.Let | s.Adjust | s.Order | s.Roll | s.Perform | s.Create | s.Forbid | s.Reroll
    )


def one_sentence(voice: Phrases, thing: s.Rule | s.Procedure) -> str:
    """Or nothing, if it is too long or too tangled to be clear in one."""
    if isinstance(thing, s.Procedure):
        words = _deed(voice, thing, "")
        words = words and joined(f"during {voice.term(thing.during)}," if thing.during else "", words)
    else:
        parts = [_clause(voice, it) for it in thing.body]
        words = "; ".join(parts) if all(parts) else ""
        words = words and joined(f"only if {voice.test(thing.when)}:" if thing.when else "", words)
    return sentences.sentence(words) if 0 < len(bare(words).split()) <= _MOST_WORDS else ""


def _run(voice: Phrases, body: Sequence[s.Statement]) -> str:
    """Only the last may have lines under it, or nobody could tell where they end."""
    parts = [_clause(voice, it) for it in body]
    if not all(parts) or not all(map(_is_one_line, body[:-1])):
        return ""
    return listed(parts) if len(body) < 2 or _is_one_line(body[-1]) else f"{listed(parts[:-1])}, and then, {parts[-1]}"


def _clause(voice: Phrases, node: s.Statement) -> str:
    if sentences.is_gone(voice, node):
        return ""
    match node:
        case s.If(condition, then, ()):
            return (words := _run(voice, then)) and f"if {voice.test(condition)}, {words}"
        case s.Trigger(timing, name, body, when):
            words = _run(voice, body) if body else "nothing happens"
            article = "" if "_" in name else "the" if timing == "instead of" else "each"
            lead = joined(timing, article, voice.term(name)) + (f", if {voice.test(when)}" if when else "")
            return words and f"{lead}, {words}"
        case s.Choose((offer,), side, True, False) if not offer.prose:
            return _deed(voice, offer, voice.say(side) if side else "the acting side")
        case s.Adjust("set", s.Owned(s.Name(owner), name), s.Truth(value)) if _is_state(voice, owner, name):
            return f"{voice.name(owner)} is {'now' if value else 'no longer'} {voice.term(name)}"
        case s.Adjust(target=s.Name(name) | s.Owned(name=name) | s.Call(name)):
            return sentences.simple(voice, node, clauses=not isinstance(voice.find(name), m.Track))
    return sentences.simple(voice, node)


def _is_state(voice: Phrases, owner: str, name: str) -> bool:
    return not owner.endswith("s") and isinstance(voice.find(name), m.Track) and not voice.is_verb(name)


def _deed(voice: Phrases, deed: s.Procedure | s.Offer, side: str) -> str:
    """Who may do it, when, and what follows. An action's first unit does it, and is "it" if there is nothing else."""
    picked, body = list(deed.parameters), deed.body
    who = side or "a side"
    if not side and picked and picked[0].allegiance == "friendly" and not (picked[0].several or picked[0].among):
        actor = picked.pop(0)
        who = a(voice.printing.called(actor.type))
        if not picked and not any(isinstance(it, s.Select) for it in nodes(body)):
            body = substituted(body, {actor.name: s.Name("it")})
        elif actor.name != actor.type:
            who += f" ({voice.name(actor.name)})"
    tests = []
    while body and isinstance(need := body[0], s.Require):
        tests.append(need.condition)
        body = body[1:]
    effect = _run(voice, body)
    if body and not effect:
        return ""
    words = joined(who, "may", voice.printing.called(deed.name), _often(voice, deed.limit))
    words += f", picking {listed(sentences.pick(voice, it) for it in picked)}" if picked else ""
    words += f"{',' if picked else ''} if {listed(voice.test(it, level=Level.AND) for it in tests)}" if tests else ""
    words += f": {effect}" if effect else ""
    return words.replace(" and it is not ", " and not ").replace(" and it is no longer ", " and no longer ")


def _often(voice: Phrases, limit: s.Limit | None) -> str:
    words = sentences.limit(voice, limit).removeprefix("At most ").removesuffix(".")
    return words and f"({words})"
