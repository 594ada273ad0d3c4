"""Warns of whatever a pack declares and nothing uses. Units and terrain are left alone: a scenario may use them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from hulldown.documents.problems import Problem, warning
from hulldown.language import ops
from hulldown.language.effects import Effects
from hulldown.language.meanings import is_meant
from hulldown.language.model import Symbol, walk
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import children

_READ = "read {0} in a rule, as its amount or after its when; or take it out"
_ASKED = "a condition bars nothing by itself: write in a rule, forbid ACTION when not {0}"
_RUN = "run it from a rule: under a line such as after turn:, write {0}"
_CURES = {
    **dict.fromkeys(("value", "function", "chart"), _READ),
    **dict.fromkeys(("step", "phase"), _RUN),
    "condition": _ASKED,
    "path": "use it in a rule, as in: forbid ACTION when PLACE is not in {0}",
    "option": 'make a rule depend on it, as in: rule "Title" when {0} is ...:',
    "track": "change it under a line such as after turn:, and read it in a rule's when",
    "marker": "put it on something in a rule: put {0} on ...",
    "class": "give it members, with: unit NAME is a {0}",
    "force": "field it in a step, with: muster {0} for SIDE",
    "deck": "draw from it in a step, with: deal 1 from {0} to PILE",
    "bag": "draw from it in a step, with: deal 1 from {0} to PILE",
    "pile": "put cards in it, with: deal 1 from DECK to {0}",
}
_FOLLOWED = ("value", "function", "condition", "path", "step", "phase")  # a rule that hangs on one does not use it
_NAMING = (
    "word",
    "name",
    "type",
    "across_type",
    "holds",
    "gives",
    "reset",
    "refill",
    "until",
    "per",
    "during",
    "parents",
    "markers",
)


def unused(effects: Effects) -> Iterator[Problem]:
    ruleset = effects.ruleset
    things = ruleset.merged.declarations
    own = [it for it in things if it.layer and not it.removed and it.noun in _CURES]
    if not own:
        return
    mentions: dict[str, list[s.Declaration]] = defaultdict(list)
    for thing in (thing for thing in things if thing.layer or thing.edited_by):
        for word in {spelling for it in _mentioned(thing) for spelling in (it, it.removesuffix("s"))}:
            mentions[word].append(thing)
    reached = {(symbol.layer, symbol.name) for symbol in (*_reached(effects), *filter(is_meant, ruleset.symbols))}
    for thing in own:
        names = list(_brought_in(thing))
        users = [user for name in names for user in mentions[name] if user is not thing]
        if thing.noun in _FOLLOWED:  # examples are checked later, and what is removed never
            users = [user for user in users if isinstance(user, s.Example) or user.removed]
        if not (users or any((thing.layer, name) in reached for name in names)):
            message = f"nothing uses the {thing.noun} {thing.name}, so it changes nothing"
            yield warning("unused", thing.at, message, _CURES[thing.noun].format(thing.name))


def _reached(effects: Effects) -> Iterator[Symbol]:
    for host in effects.ruleset.hosts:
        terms = walk([*host.terms(), *getattr(host, "memberships", ())])
        yield from (term.data for term in terms if term.op is ops.CALL and term.data is not host)
    yield from (
        term.data
        for term in effects.all_terms(sentences=True)
        if term.op in (ops.VALUE, ops.TRACK, ops.MARKER, ops.PILE)
    )


def _brought_in(thing: s.Declaration) -> Iterator[str]:
    yield thing.name
    if isinstance(thing, s.Chart):
        yield from thing.columns
        yield from () if thing.type else (thing.key,)
        yield from (thing.across,) if thing.across and not thing.across_type else ()
    elif isinstance(thing, s.Track) and thing.alternatives[1:]:  # it may be there for its words
        yield from (word.word for word in thing.alternatives if isinstance(word, s.Name))


def _mentioned(node: s.Node) -> Iterator[str]:
    for field, value in vars(node).items():
        if field in _NAMING and not (field == "name" and isinstance(node, s.Declaration)):
            yield from (word for word in (value if isinstance(value, tuple) else (value,)) if isinstance(word, str))
    for child in children(node):
        yield from _mentioned(child)
