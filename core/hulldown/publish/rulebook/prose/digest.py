"""One true sentence for a house rule that has no description and is too tangled to say whole."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from hulldown.authoring.prose.gist import Scripted, nodes
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.ops import Aspect
from hulldown.language.syntax import nodes as s
from hulldown.language.types import TRUTH, UNIT
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.page import joined, listed
from hulldown.publish.rulebook.phrases import Phrases
from hulldown.publish.rulebook.prose.plain import moment, often

_POINTER = "for its exact lines, print the rulebook with --part details"
# A statement is told by the first of these that it does.
_DEEDS: dict[ops.Op | Aspect, str] = {
    ops.ACT: "give a side an action",
    ops.WITHDRAW: "put units in reserve",
    ops.SET_ASIDE: "set units aside",
    ops.MAKE_ALLIES: "make sides allies",
    ops.MAKE_ENEMIES: "make sides enemies",
    Aspect.BEATEN: "make a side lose",
    Aspect.ENDING: "end the game",
    Aspect.CREATION: "bring on new units",
    Aspect.REMOVAL: "remove units",
    Aspect.CARDS: "deal or move cards",
    Aspect.PLACE: "move units",
    Aspect.TERRAIN: "change the terrain",
    Aspect.FACING: "turn units",
    Aspect.TYPE: "change a unit’s type",
    Aspect.ROSTER: "change a unit’s side",
    Aspect.SIGHT: "change what is hidden",
    Aspect.FIRST: "change who goes first",
}
_MOST_MOMENTS, _MOST_NAMED = 3, 4

_Deed = tuple[str, str]  # a verb, and what it is done to, if that has a name


def digest(voice: Phrases, thing: Scripted) -> str:
    """When it happens, and all that it can do then."""
    symbol, when = voice.printing.symbol(thing), getattr(thing, "when", None)
    if isinstance(thing, s.Condition):
        words = "it has requirements of its own"
    elif isinstance(thing, s.Procedure) and isinstance(symbol, m.Procedure):
        deeds = _said(_deeds(voice, [symbol.body], {symbol}))
        words = f"{_offered(voice, thing)}, which can {deeds}" if thing.noun == "action" else f"it can {deeds}"
    else:
        words = joined("in some cases," if when else "", _at_its_moments(voice, thing))
    return sentences.sentence(f"{words}; {_POINTER}")


def _offered(voice: Phrases, action: s.Procedure) -> str:
    first = action.parameters[0] if action.parameters else None
    who = sentences.one(voice.printing.called(first.type)) if first and first.allegiance == "friendly" else "a side"
    guarded = "on certain conditions," if any(isinstance(it, s.Require) for it in action.body) else ""
    during = f"during {voice.term(action.during)}," if action.during else ""
    return joined(during, guarded, who, "may", voice.printing.called(action.name), often(voice, action.limit))


def _at_its_moments(voice: Phrases, rule: s.Declaration) -> str:
    printing, symbol = voice.printing, voice.printing.symbol(rule)
    clauses = [(host, it) for host in printing.hosts_of(rule) for it in host.clauses if it.rule is symbol]
    moments: dict[str, list[_Deed]] = defaultdict(list)
    for host, clause in sorted(clauses, key=lambda pair: pair[1].order):
        if clause.verb in ("before", "after", "instead of"):
            deeds = [*_deeds(voice, [clause.body], set())]
            usual = _as_usual(clause.body, voice.term(host.name))
            moments[moment(voice, clause.verb if usual is None else "during", host.name)] += [*deeds, *(usual or ())]
        elif not ((declared := printing.declaration(host)) and printing.is_for_programs(declared)):
            verb = {"forbid": "forbid", "reroll": "reroll"}.get(clause.verb, "change")
            moments[""].append((verb if host.noun != "condition" else "limit", voice.name(host.name)))
    standing = [term for victory, term in printing.ruleset.victories if victory is symbol]
    moments[""] += _deeds(voice, standing, set())
    told = {lead: deeds for lead, deeds in moments.items() if deeds or lead.startswith("instead")}
    if len(told) > _MOST_MOMENTS:
        told = {"at several points in the game": [deed for deeds in told.values() for deed in deeds]}
    leads = sorted(told, key=bool)
    return (
        "; ".join(joined(lead and f"{lead},", "it can", _said(told[lead])) for lead in leads) or "it only keeps count"
    )


def _as_usual(body: m.Term, step: str) -> list[_Deed] | None:
    """What becomes of the step that a rule stands in for. None if it never goes ahead."""
    if not (usual := [term for term in body.walk() if term.op is ops.AS_USUAL]):
        return None
    loops = (term for term in body.walk() if term.op in (ops.EACH, ops.REPEAT, ops.LOOP))
    if len(usual) > 1 or usual[0] in m.walk(loops):
        return [(f"change how often {step} happens", "")]
    certain = usual[0] in body.args and not any(term.op is ops.STOP for term in body.walk())
    return [] if certain else [(f"keep {step} from going ahead", "")]


def _deeds(voice: Phrases, roots: Iterable[m.Term], seen: set[m.Procedure]) -> Iterator[_Deed]:
    """The game's own steps are named, since its book explains them. A pack's are looked into."""
    for term in m.walk(roots):
        if term.op is ops.ROLL:
            yield from _dice(voice, term.data)
        elif term.op is ops.CALL and not (term.data.layer or term.data.removed):
            yield "use the rules for", voice.term(term.data.name)
        elif term.op in (ops.CALL, ops.CHOOSE):
            for callee in (it for it in voice.printing.loaded.checker.effects.callees(term) if it not in seen):
                seen.add(callee)
                yield from [("offer the choice", f"“{voice.printing.called(callee.name)}”")] if callee.offered else ()
                yield from _deeds(voice, [callee.body], seen)
        elif Aspect.NAMED in term.op.writes and isinstance(term.data, m.Symbol):
            if isinstance(term.data, m.Procedure):
                yield "cut short", voice.term(term.data.name)
            elif not (getattr(term.data, "unlisted", False) and term.data.layer):
                yield _written(voice, term)
        elif term.op is ops.SET_VAR:
            yield "change", f"the roll for {voice.term(term.data.name)}"
        elif deed := next((words for what, words in _DEEDS.items() if what is term.op or what in term.op.writes), ""):
            yield deed, ""


def _written(voice: Phrases, term: m.Term) -> _Deed:
    track = term.data
    if track.noun == "marker":
        return "take off the marker" if term.op is ops.TAKE else "place the marker", voice.term(track.name)
    if (track.type, track.on) == (TRUTH, UNIT):
        return "change whether a unit is", voice.term(track.name)
    return "change", voice.name(track.name)


def _dice(voice: Phrases, roll: m.Procedure) -> Iterator[_Deed]:
    """Dealing a card is a roll too, but no player would call it one."""
    written = (it for it in nodes(tuple(voice.printing.in_force)) if isinstance(it, s.Roll) and it.at == roll.at)
    for throw in islice(written, 1):
        plain = isinstance(throw.count, s.Number) and not throw.bonus
        dice = sentences.dice(voice, throw) if plain else "dice"
        yield (
            ("draw", f"{voice.name(roll.name)} at random")
            if throw.how == "pick"
            else ("roll", f"{dice} for {voice.name(roll.name)}")
        )


def _said(deeds: Iterable[_Deed]) -> str:
    objects: dict[str, dict[str, None]] = defaultdict(dict)
    for verb, thing in deeds:
        objects[verb][thing] = None
    parts = []
    for verb, things in objects.items():
        named = [*things] if len(things) <= _MOST_NAMED else [*[*things][: _MOST_NAMED - 1], "more"]
        parts.append(joined(verb, listed(named, "or" if verb.endswith(("choice", " is", "marker")) else "and")))
    *most, last = parts or ["make nothing happen"]
    return f"{', '.join(most)}, and {last}" if most else last
