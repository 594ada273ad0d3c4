"""Enough English to put a rule's own names into a sentence. A name that is not known here is quoted instead."""

from __future__ import annotations

import re
from fractions import Fraction

from hulldown.analysis.simulation.estimates import Z
from hulldown.analysis.verdict.causes.evidence import Figure
from hulldown.analysis.verdict.words import percent
from hulldown.documents.english import a, counted, is_uncounted, plural, with_s

EVENTS = frozenset(
    """
    advance airstrike ambush assault attack barrage battle blast blow bombardment burst charge check clash collision
    die duel fight grenade hit melee miss move order push raid rally reply retreat ride roll round run salvo shot
    skirmish strike test throw turn volley wound
    """.split()  # noqa: SIM905
)
VERBS = frozenset(
    """
    advance aim assault attack bail block bomb break burn call capture catch change charge choose collide come compare
    cross damage defend deploy destroy dig disable draw drop end enter escape explode fail fall fight fire flee give
    go halt heal hide hit hold immobilise immobilize jam kill knock land lay leave load lose make miss mount move open
    panic pass penetrate pick pin pivot place play push put rally ram react recover regroup reinforce reload repair
    retreat return ride roll rout run salvage save scatter score set shed shift shoot shove spend spin spot start stop
    storm strike stun suppress surrender swap take throw travel use withdraw wound
    """.split()  # noqa: SIM905
)
_ADJECTIVES = ("soft", "slow", "fast", "heavy", "light", "medium", "elite", "regular", "mobile")
# How unlike the chances of dice each denominator is, in the units of a log-likelihood.
_DENOMINATORS = {2: 0, 3: 0, 6: 0, 4: 1, 9: 1.5, 12: 3, 5: 3.5, 8: 4, 10: 4}
_MOST_DOUBT, _CLEAR_LEAD = 4.5, 1.5
_LOOSEST = 0.025  # the standard error beyond which one simple fraction cannot be told from the next
_ROUGH = 0.04


def a_unit(name: str, is_class: bool = False) -> str:
    if is_uncounted(name):
        return name
    described = is_class and (name.endswith("ed") or name.startswith("anti") or name in _ADJECTIVES)
    return a(f"{name} unit" if described else name)


def in_terrain(name: str) -> str:
    place = name if re.search(r"(s|rough|ground|mud|water|sand|snow|cover|open|rubble|scrub)$", name) else a(name)
    return f"{'on' if name.endswith(('hill', 'road', 'bridge', 'ridge', 'ground', 'track')) else 'in'} {place}"


def counted_deed(name: str) -> str | None:
    """What adds one to a count: "scores a hit", for "hits scored"."""
    things, _, done = name.partition(" ")
    thing = next((event for event in EVENTS if plural(event) == things), None)
    verb = next((stem for stem in (done[:-1], done[:-2], done[:-3]) if stem in VERBS), None)
    return f"{with_s(verb)} {a(thing)}" if thing and verb and done.endswith("ed") else None


def with_ing(verb: str) -> str:
    if verb == "panic":
        return "panicking"
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]|travel", verb):
        return verb + verb[-1] + "ing"
    return (verb[:-1] if re.search(r"[^e]e$", verb) else verb) + "ing"


def fraction(chance: Figure) -> Fraction | None:
    """The simple one that the chance seems to be, if it is known closely enough to say."""
    if chance.mean in (0, 1):
        return Fraction(int(chance.mean))
    if chance.error > _LOOSEST:
        return None
    nearest = {Fraction(min(max(round(chance.mean * bottom), 1), bottom - 1), bottom) for bottom in _DENOMINATORS}
    error = max(chance.error, 0.001)
    doubts = {each: ((each - chance.mean) / error) ** 2 / 2 + _DENOMINATORS[each.denominator] for each in nearest}
    best, rival = sorted(nearest, key=lambda each: (doubts[each], each))[:2]
    return best if doubts[best] < min(_MOST_DOUBT, doubts[rival] - _CLEAR_LEAD) else None


def chances(new: Figure, old: Figure | None = None) -> tuple[str, str]:
    """Such as "1 time in 6" and "1 in 3". Both are fractions, or neither is."""
    now, was = fraction(new), fraction(old) if old else Fraction(0)
    if now is None or was is None or now == was:
        share = "every time" if new.mean == 1 else f"{_counted(new, old)} of the time"
        if old is None or old.mean == 1:
            return share, "every time"
        return share, _counted(old, new) + (" of the time" if new.mean in (0, 1) else "")
    return _times(now), _times(was) if now in (0, 1) or was == 1 else f"{was.numerator} in {was.denominator}"


def _counted(chance: Figure, other: Figure | None) -> str:
    """One that rests on few rolls has its margin, or it would be taken for the true odds."""
    margin = f" (±{100 * Z * chance.error:.0f})" if chance.error > _ROUGH else ""
    return percent(chance.mean, other.mean if other else None) + margin


def _times(chance: Fraction) -> str:
    if chance == 1:
        return "every time"
    return f"{counted(chance.numerator, 'time')} in {chance.denominator}"
