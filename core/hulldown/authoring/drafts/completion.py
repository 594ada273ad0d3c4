"""What could be typed next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from hulldown.authoring.drafts.lines import what_may_follow
from hulldown.authoring.drafts.reach import Reach, target_index
from hulldown.authoring.drafts.topics import TITLED, Topic, describe, typed
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.compass import COMPASS
from hulldown.language.dice import FACE_WORDS, MISSES
from hulldown.language.model import Procedure, Value
from hulldown.language.syntax.lexer import Word, spelt
from hulldown.language.syntax.misreadings import OF_EXAMPLES
from hulldown.language.types import NAMED, TRUTH, UNIT, UNKNOWN, YIELDING
from hulldown.play.loading.sources import games
from hulldown.play.plugins.catalogue import discover

_MOMENTS = ("action", "step", "phase", "choice", "roll")
_FIGURES = ("value", "stat", "condition", "path", "function", "roll")
_VERBS = ("value", "condition", "function", "step", "action")
_TARGETS = {
    **dict.fromkeys(("before", "after", "instead"), _MOMENTS),
    "forbid": ("action", "choice", "step", "phase", "condition"),
    **dict.fromkeys(("reroll", "explode"), ("roll",)),
}
_AFTER = {
    **dict.fromkeys(("per", "next", "reset each", "cancel"), ("step", "phase", "action")),
    **dict.fromkeys(("has", "has no", "with", "put", "take"), ("marker", "terrain")),
    "during": ("phase",),
    "natural": ("roll",),
    "given option": ("option",),
}
_FIELDS = {"path": ("start", "steps", "enter", "stop"), "match": ("wins", "first"), "terrain": ("default", "on")}


def complete(reach: Reach, words: Sequence[Word]) -> Iterator[Topic]:
    """`words` are those of the line before the one that is being typed."""
    verbs = [it for it in reach.symbols() if isinstance(it, Value | Procedure) and it.noun in _VERBS and it.parameters]
    follow = what_may_follow(reach.headings, words, {verb.name for verb in verbs})
    if "VERB" in follow:
        yield from map(describe, _said_of(reach, words, verbs))
    if "NAME" in follow or not follow:
        yield from _names(reach, words)
    if not words and any(spelt(line.words)[0] == "if" for line, _ in reach.outline.above(reach.row, reach.line.indent)):
        follow.add("otherwise")
    if reach.noun != "example":
        follow -= OF_EXAMPLES
    if "DIE_ROLL" in follow:
        follow.add("d6")
    yield from (Topic(phrase, "keyword") for phrase in sorted(follow) if phrase[0].islower())


def _said_of(reach: Reach, words: Sequence[Word], verbs: list[Value | Procedure]) -> list[Value | Procedure]:
    """A value that gives anything but yes or no reads better with `'s`."""
    tests = [verb for verb in verbs if isinstance(verb, Value) and verb.type == TRUTH]
    match [text for text in spelt(words) if text != "never"] if reach.among_clauses else []:
        case ["a" | "an", _]:  # an exception, whose subject is a type or the value's own parameter
            return [verb for verb in tests if verb.parameters[0].type == UNIT]
        case [name]:
            return [verb for verb in tests if verb.parameters[0].name == name]
    subject = reach.type_of(words)
    return [it for it in verbs if it.parameters[0].type == subject != UNKNOWN and (it in tests or it.noun in _MOMENTS)]


def built_in(reach: Reach) -> Iterator[Topic]:
    yield from (Topic(word, "built-in", typed(word, op.gives)) for word, op in ops.GLOBALS.items())
    yield from (Topic(name, "built-in", f"{name}: direction") for name in COMPASS.get(reach.loaded.ruleset.shape, ()))


def _names(reach: Reach, words: Sequence[Word]) -> Iterable[Topic]:
    texts = spelt(words)
    last = "".join(texts[-1:])

    def having(*nouns: str) -> list[Topic]:
        return [describe(symbol) for symbol in reach.symbols() if symbol.noun in nouns]

    if last in ("'s", "its"):
        return reach.attributes(reach.type_of(words[:-1]) if last == "'s" else UNKNOWN)
    if not reach.headings and (found := _at_the_margin(reach, texts)) is not None:
        return found
    if _wants_a_type(texts) or (reach.noun == "track" and texts[-2:] in ([":", "a"], [":", "an"])):
        plural = "s" if "group" in texts[-3:] else ""
        names = (name if name in ("hex", "dice") else name + plural for name in (*NAMED, *YIELDING))
        return [*(Topic(name, "type") for name in names), *having("unit", "class")]
    if texts in (["let"], ["roll"], ["for", "each"]) or last in ("may", "as"):
        return []  # a new name
    if last in ("rerolling", "exploding") or texts in (["reroll"], ["explode"]):
        faces = (Topic(word, "word") for word in (*FACE_WORDS, MISSES))
        return [*having("roll" if last == "reroll" else "value"), *faces]
    if target_index(texts) == len(texts) and (texts[0] in _TARGETS or reach.among_clauses):
        return having(*_TARGETS.get(texts[0], _FIGURES))
    if nouns := _AFTER.get(" ".join(texts[-2:])) or _AFTER.get(last):
        listed = reach.loaded.checker.names.worded.values() if "has" in texts[-2:] else ()
        return [*having(*nouns), *(Topic(word, "word") for word in sorted(set().union(*listed)))]
    if reach.noun == "example" and texts == ["when", "play", "goes", "on", "to"]:
        return having(*_MOMENTS)
    if reach.noun == "example" and texts == ["when"]:
        return having("action", "choice")
    if not texts and reach.noun in ("unit", "class", "force", *_FIELDS):
        own = [] if reach.noun in ("path", "match") else having("unit" if reach.noun == "force" else "stat")
        return [*own, *(Topic(name, "keyword") for name in _FIELDS.get(reach.noun, ()))]
    # A statement can begin with a step, and a test with an action that `is allowed`.
    callable_nouns: tuple[str, ...] = ()
    if not texts:
        callable_nouns = ("step", "phase", "action")
    elif last in ("then", "require"):
        callable_nouns = _MOMENTS if last == "then" else ("action", "choice")
    testing = not {"is", "are"}.isdisjoint(texts[-2:-1] if last == "not" else texts[-1:])
    return [
        *(it for it in reach.attributes(UNKNOWN) if testing and it.detail.endswith(": yes_or_no")),
        *(local.topic for local in reversed(reach.locals.values())),
        *(describe(s) for s in reach.symbols() if not isinstance(s, m.Procedure) or s.noun in callable_nouns),
        *built_in(reach),
        *(Topic(word, "word") for word in reach.loaded.ruleset.words),
    ]


def _at_the_margin(reach: Reach, texts: list[str]) -> list[Topic] | None:
    things = [thing for thing in reach.loaded.merged.declarations if thing.layer in reach.sees and not thing.removed]
    match texts:
        case ["house", "rules", _, "for"]:
            return [Topic(game, "game") for game in games()]
        case ["needs", *_]:
            return [Topic(pack, "pack") for pack in discover().packs(reach.loaded.name)]
        case ["remove"]:
            return [Topic(noun, "keyword") for noun in sorted({thing.noun for thing in things} - {"sides", "board"})]
        case ["remove" | "replace" | "change", noun]:
            quote = '"' if noun in TITLED else ""
            return [Topic(quote + it.name + quote, noun, prose=it.prose) for it in things if it.noun == noun]
        case [_]:
            return []  # a new name
    return None


def _wants_a_type(texts: list[str]) -> bool:
    while texts[-1:] in (["friendly"], ["enemy"]) or texts[-2:] == ["group", "of"]:
        texts = texts[: -2 if texts[-1] == "of" else -1]
    return (texts[-1:] == [":"] and texts.count("(") > texts.count(")")) or texts[-2:] == ["on", "each"]
