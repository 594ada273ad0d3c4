"""A scene, and what it does, as a wargamer would say them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from hulldown.analysis.verdict.causes.circumstances import Circumstances, Types
from hulldown.analysis.verdict.causes.dockets import Cause, Gauge, State, Watch
from hulldown.analysis.verdict.causes.english import (
    EVENTS,
    VERBS,
    a_unit,
    chances,
    counted_deed,
    in_terrain,
    with_ing,
)
from hulldown.analysis.verdict.causes.evidence import Figure
from hulldown.analysis.verdict.causes.scripts import Label, Script
from hulldown.analysis.verdict.words import average, percent
from hulldown.documents.english import a, plural, with_s
from hulldown.documents.problems import either
from hulldown.kernel import testimony as t
from hulldown.play.engine.naming import spoken

_ROLLS = ("test", "check", "roll", "save")
_DONE = {"removes": "removed", "places": "placed", "clears": "cleared"}
_THINGS = ("hex", "square", "card", "target", "unit", "vehicle")
_STRUCK = ("target", "victim", "defender", "foe", "enemy")


def noun_for(label: Label) -> str | None:
    """Such as "shot" or "damage roll", if one of them can be spoken of so."""
    name, words = spoken(label.name), label.name.split("_")
    if label.noun == "rule":
        return None
    if label.noun != "roll":
        compound = words[-1] in _ROLLS or (label.noun != "step" and words[-1] in EVENTS and words[0] not in VERBS)
        return name if (compound if words[1:] else name in EVENTS) else None
    if words[0] == "to":
        return f"roll {name}"
    return name if words[-1] in EVENTS else f"{name} roll"


def plural_of(noun: str) -> str:
    return noun.replace("roll", "rolls", 1) if noun.startswith("roll ") else plural(noun)


def names_it(rule: str, label: Label) -> bool:
    """Whether a rule's title is a kind of the scene, as "Long shots" is of a shot."""
    noun, words = noun_for(label), rule.lower().split()
    return bool(noun) and len(words) == 2 and words[1] == plural(noun or "") and words[0] not in ("no", "all", "two")


def deed_for(label: Label) -> str:
    """Such as "taking damage"."""
    first, *rest = label.name.split("_")
    if label.noun != "rule" and first in VERBS and not {"of", "with", "fails", "lands"} & set(rest):
        is_thing = len(rest) == 1 and (rest[0] in EVENTS or rest[0] in _THINGS)
        return " ".join([with_ing(first), *(map(a, rest) if is_thing else rest)])
    return f'"{spoken(label.name)}"'


def is_sayable(label: Label) -> bool:
    """Whether it can be put in a sentence without quotation marks."""
    return bool(noun_for(label)) or not deed_for(label).startswith('"')


def is_a_failure(label: Label) -> bool:
    return not {"miss", "misses", "fail", "fails"}.isdisjoint(label.name.split("_"))


def is_a_verb(gauge: Gauge) -> bool:
    """Whether it is a step that can be said as what a roll does, as in "a shot hits"."""
    if not isinstance(gauge.of, Label) or gauge.of.noun == "roll":
        return False
    first, *rest = gauge.of.name.split("_")
    return first in VERBS and rest in ([], ["out"], ["back"], ["down"], ["up"], ["off"])


def _average(number: float, against: float | None) -> str:
    both_small = against is not None and max(abs(number), abs(against)) < 1 and abs(number - against) >= 0.01
    return f"{number:.2f}" if both_small and number else average(number, against)


def how_often(times: float) -> str:
    if times >= 0.095 or not times:
        return "about once a game" if average(times) == "1.0" else f"{average(times)} times a game"
    return f"once in {float(f'{1 / times:.2g}'):,.0f} games"


@dataclass(frozen=True)
class Speaker:
    """For one scene in some circumstances. `cause` is given if they include that it applies."""

    script: Script
    watch: Watch
    where: Circumstances
    cause: Cause | None = None

    # The scene

    @property
    def noun(self) -> str | None:
        noun = noun_for(self.watch.label)
        return f"{self.where.named.split()[0].lower()} {noun}" if self.where.named else noun

    def subject(self, several: bool = False) -> str:
        """Such as "a long shot at a soldier"."""
        if self.noun:
            return " ".join([plural_of(self.noun) if several else a(self.noun), *self._particulars()])
        deed = deed_for(self.watch.label)
        each = "each " if deed.startswith('"') and self.watch.label.noun != "rule" and not several else ""
        return " ".join([each + deed, *self._particulars()])

    def condition(self) -> str:
        """To stand before the subject, with its comma."""
        parts = []
        for who in (t.FIRST_UNIT, t.SECOND_UNIT):
            if (unit := self._unit(who)) and not self._preposition(who):
                parts.append(f"when {self._role(who)} is {unit}")
        if self.cause and not (isinstance(self.cause.sign, State) or self.cause.ground):
            parts.append(f'where "{self.cause.rule}" applies')
        return "".join(f"{part}, " for part in parts)

    def _particulars(self) -> list[str]:
        found = []
        for who in (t.FIRST_UNIT, t.SECOND_UNIT):
            if (unit := self._unit(who)) and (preposition := self._preposition(who)):
                found.append(f"{preposition} {unit}")
        if self.where.nearest or self.where.furthest < t.MOST_BANDS:
            found.append(self.range(self.where.nearest, self.where.furthest))
        return found

    def _unit(self, who: int) -> str:
        types: Types | None = self.where.first if who == t.FIRST_UNIT else self.where.second
        unit = a_unit(spoken(types.name), types.is_class) if types else ""
        if self.cause and self.cause.ground and self.cause.ground[0] == who:
            return f"{unit or 'a unit'} {in_terrain(spoken(self.cause.ground[1]))}"
        state = self.cause.sign if self.cause else None
        if not isinstance(state, State) or state.who != who:
            return unit
        adjective = spoken(state.track)
        if adjective.startswith(("on ", "in ", "under ")):
            return f"{unit or 'a unit'} {adjective}"
        if adjective.split()[0].endswith(("ed", "en", "ing", "y")) or adjective.endswith((" in", " down", " up")):
            article, _, rest = (unit or "a unit").partition(" ")
            described = f"{adjective.replace(' ', '-')} {rest if article in ('a', 'an') else unit}"
            return a(described) if article in ("a", "an") else described
        return f'{unit or "a unit"} marked "{adjective}"'

    def _preposition(self, who: int) -> str:
        member, other = self.watch.cast[who - 1], self.watch.cast[2 - who]
        if not self.noun or not member:
            return ""
        if member.name in _STRUCK:
            return "at" if self.noun.endswith(("shot", "miss", "volley", "salvo", "burst", "throw")) else "on"
        return "by" if who == t.FIRST_UNIT and (not other or other.name in _STRUCK) else ""

    def range(self, nearest: int, furthest: int) -> str:
        """Bands of distance, as in "from 2 squares or more"."""
        if self.script.layout.table:
            low, high = (nearest - 1) * t.TABLE_BAND // 100, furthest * t.TABLE_BAND // 100
            if furthest == t.MOST_BANDS:
                return f"from {low} inches or more"
            return f"from {low} to {high} inches" if low > 0 else f"from under {high} inches"
        low, high = nearest - 1, furthest - 1
        if furthest == t.MOST_BANDS:
            return f"from {self._length(low)} or more"
        if low == high or high == 1:
            return f"from the next {self._step}" if high == 1 else f"from {self._length(high)}"
        return f"from {low} to {self._length(high)}" if low > 0 else f"from within {self._length(high)}"

    @property
    def _step(self) -> str:
        return "inch" if self.script.layout.table else "hex" if self.script.ruleset.shape == "hexes" else "square"

    def _length(self, steps: int | str) -> str:
        return f"{steps} {self._step if steps == 1 else plural(self._step)}"

    def _role(self, who: int) -> str:
        member = self.watch.cast[who - 1] if t.FIRST_UNIT <= who <= t.SECOND_SIDE else None
        return f"the {spoken(member.name)}" if member else "the side"

    def _object(self, who: int) -> str:
        struck = who <= t.SECOND_UNIT and self._unit(who) and self._preposition(who) in ("at", "on")
        return "it" if struck and not self._unit(3 - who) else self._role(who)

    # What it does

    def _track(self, gauge: Gauge) -> str:
        name = spoken(str(gauge.of))
        if name.startswith(("at ", "in ", "on ", "to ")) or (
            name.endswith("ed") and " " not in name and name != "speed"
        ):
            name = f'"{name}"'
            if not gauge.who and gauge.reads != t.TOTAL:
                return name
        if gauge.reads == t.TOTAL:
            return f"the units' {name}"
        return f"{self._role(gauge.who)}'s {name}".replace("s's ", "s' ") if gauge.who else f"the {name}"

    def does(self, gauge: Gauge, rising: bool) -> str:
        """As something that happens or does not."""
        if isinstance(gauge.of, Label):
            first, *rest = gauge.of.name.split("_")
            if is_a_verb(gauge) and self.watch.label.noun == "roll":
                return " ".join([with_s(first), *rest])
            return f"leads to {a(noun) if (noun := noun_for(gauge.of)) else deed_for(gauge.of)}"
        name, whom = spoken(gauge.of), self._object(gauge.who) if gauge.who else ""
        if gauge.reads == t.TRACK and rising and (deed := counted_deed(name)):
            return deed
        if gauge.reads in (t.TRACK, t.TOTAL):
            return f"{'adds to' if rising else 'takes from'} {self._track(gauge)}"
        if gauge.reads == t.OWN_LOSSES and gauge.who != t.OWN_SIDE:
            return f"costs {whom} a unit"
        if gauge.reads == t.FLAG and whom:
            return f'marks {whom} "{name}"' if rising else f'clears "{name}" from {whom}'
        return {
            t.FLAG: f'{"sets" if rising else "clears"} "{name}"',
            t.FLAGS: f'{"places" if rising else "clears"} {a(name).split()[0]} "{name}" marker',
            t.GONE: f"removes {whom}",
            t.TRAVEL: f"moves {whom}",
            t.LOSSES: "removes a unit",
            t.OWN_LOSSES: "removes a friendly unit",
            t.ENEMY_LOSSES: "removes an enemy unit",
            t.RAISED: "brings a new unit into play",
        }[gauge.reads]

    def does_so_much(self, gauge: Gauge, amount: str, rising: bool) -> str:
        if isinstance(gauge.of, Label):
            if noun := noun_for(gauge.of):
                return (
                    f"{'has' if self.script.takes_actions(self.watch.scene) else 'leads to'} {amount} {plural_of(noun)}"
                )
            return f"leads to {deed_for(gauge.of)} {amount} times"
        if gauge.reads in (t.TRACK, t.TOTAL):
            return f"{f'adds {amount} to' if rising else f'takes {amount} from'} {self._track(gauge)}"
        if gauge.reads == t.OWN_LOSSES and gauge.who != t.OWN_SIDE:
            return f"costs {self._role(gauge.who)} {amount} units"
        return {
            t.TRAVEL: f"moves {self._object(gauge.who) if gauge.who else ''} {self._length(amount)}",
            t.LOSSES: f"removes {amount} units",
            t.OWN_LOSSES: f"removes {amount} friendly units",
            t.ENEMY_LOSSES: f"removes {amount} enemy units",
            t.RAISED: f"brings {amount} new units",
        }.get(gauge.reads, f'{"places" if rising else "clears"} {amount} "{spoken(gauge.of)}" markers')

    def measure(self, gauge: Gauge, rising: bool) -> str:
        """The heading of a chart of amounts."""
        if isinstance(gauge.of, Label):
            what = plural_of(noun) if (noun := noun_for(gauge.of)) else deed_for(gauge.of)
        elif gauge.reads in (t.TRACK, t.TOTAL):
            what = f"{'added to' if rising else 'taken from'} {self._track(gauge)}"
        elif gauge.reads == t.OWN_LOSSES and gauge.who != t.OWN_SIDE:
            what = f"{self._role(gauge.who)}'s losses"
        else:
            verb, *rest = self.does_so_much(gauge, "", rising).split()
            what = f"{plural(self._step)} moved" if gauge.reads == t.TRAVEL else " ".join([*rest, _DONE.get(verb, "")])
        return f"{self.subject()}: {what.strip()}"

    def scale(self, gauge: Gauge) -> float:
        return 0.01 if gauge.reads == t.TRAVEL and self.script.layout.table else 1

    # Sentences, without their capitals

    def chance(self, deed: str, new: Figure, old: Figure | None, subject: str = "") -> str:
        start, (now, was) = self.condition() + (subject or self.subject()), chances(new, old)
        if old is None:
            return f"{start} {deed} {now}."
        being, did = ("is ", "was") if deed.startswith("is ") else ("", "did")
        deed = deed.removeprefix(being)
        if not new.mean:
            return f"{start} {being}no longer {deed}, as it {did} {was}."
        return f"{start} {being}now {deed} {now}" + (f", not {was}." if old.mean else f", which it never {did} before.")

    def ranging(self, nearest: int, furthest: int) -> tuple[str, str]:
        """A subject and what it does, such as "a tank" and "attacks from 3 squares or more"."""
        if self.noun in VERBS and self._preposition(t.FIRST_UNIT) == "by":
            return self._unit(
                t.FIRST_UNIT
            ) or "a unit", f"{with_s(self.watch.label.name)} {self.range(nearest, furthest)}"
        return self.subject(), f"is made {self.range(nearest, furthest)}"

    def breakdown(self, means: Mapping[Types, float]) -> str:
        parts = [f"{average(mean)} for {a_unit(spoken(kind.name), kind.is_class)}" for kind, mean in means.items()]
        return f"it is {either(parts, 'and')}."

    def amount(self, gauge: Gauge, new: Figure, old: Figure | None) -> str:
        rising = (new.mean or (old.mean if old else 0)) > 0
        scale = self.scale(gauge) * (1 if rising else -1)
        now, was = new.mean * scale + 0.0, old.mean * scale + 0.0 if old else None
        amount, start = _average(now, was), self.condition() + self.subject()
        deed = self.does_so_much(gauge, amount, rising)
        if (gauge.reads, gauge.who, self.noun) == (t.TRAVEL, t.FIRST_UNIT, "move"):
            start, deed = self.condition() + (self._unit(t.FIRST_UNIT) or "a unit"), f"moves {self._length(amount)}"
        if was is None:
            return f"{start} {deed} {'each time' if self.watch.label.noun == 'rule' else 'on average'}."
        if not now:
            return f"{start} no longer {self.does(gauge, rising)}; it was {average(was)} on average."
        return f"{start} now {deed} on average, not {_average(was, now)}."

    def frequency(self, new: float, old: float) -> str:
        subject = self.subject(several=True)
        if not self.noun and self.watch.label.noun in ("action", "choice"):
            start, name = self.condition() + "players", f'"{spoken(self.watch.label.name)}"'
            if not new:
                return f"{start} no longer choose {name}; they did {how_often(old)}."
            return f"{start} now choose {name} {average(new, old)} times a game, not {average(old, new)}."
        if not new:
            return (
                f"{self.condition()}{subject} no longer {'come' if self.noun else 'comes'} up; it was {how_often(old)}."
            )
        if self.noun:
            return f"{self.condition()}a game now has {average(new, old)} {subject}, not {average(old, new)}."
        return f"{self.condition()}{subject} now happens {average(new, old)} times a game, not {average(old, new)}."

    def how_common(self, times: float, share: float = 1) -> str:
        noun = noun_for(self.watch.label)
        if share == 1 and self.watch.label.noun != "rule" and self.script.takes_actions(self.watch.scene):
            return ""  # that is the length of the game
        if noun and share < 0.995:
            return f"That comes up {how_often(times)}, in {percent(share)} of {plural_of(noun)}."
        return f"That comes up {how_often(times)}."
