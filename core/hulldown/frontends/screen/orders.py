"""Builds a choice out of clicks, knowing only the types of its arguments."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import hulldown
from hulldown.frontends.screen.spots import Spot
from hulldown.publish.narration.battle_report import BattleReport
from hulldown.publish.narration.roll_call import roll_call

Judge = Callable[[str], hulldown.Refusal | None]
Row = tuple[str, ...]

_SETTLED_UNASKED = ("side", "type", "word")  # when there is only one that will do
_TRIALS = 8


class Action(NamedTuple):
    """The name and type of each argument, and the `rows` of them that are listed."""

    name: str
    prose: str
    slots: tuple[tuple[str, str], ...]
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True)
class PartChoice:
    """An action with its first `words` given, and the members `gathered` so far if the next is a group."""

    action: Action
    words: Row = ()
    gathered: Row = ()

    def __str__(self) -> str:
        return " ".join((self.action.name, *self.words))

    @property
    def wants(self) -> str:
        """The type of the next argument; empty once there is none."""
        return self.action.slots[len(self.words)][1] if len(self.words) < len(self.action.slots) else ""

    @cached_property
    def rows(self) -> Sequence[Row]:
        """The listed rows most like it. A word that none has, such as a point of one's own, narrows nothing."""
        rows: Sequence[Row] = self.action.rows
        for at, word in enumerate(self.words):
            rows = [row for row in rows if row[at] == word] or rows
        return rows

    @property
    def listed(self) -> bool:
        return any(row[: len(self.words)] == self.words for row in self.rows)

    @cached_property
    def options(self) -> list[str]:
        """For the next argument; for a group, its possible members."""
        words = (row[len(self.words)] for row in self.rows if self.wants)
        parts = (part for word in words for part in (word.split("+") if self.wants == "group" else [word]))
        return list(dict.fromkeys(filter(None, parts)))

    def given(self, word: str) -> PartChoice:
        draft = PartChoice(self.action, (*self.words, word))
        settled = draft.wants in _SETTLED_UNASKED and len(draft.options) == 1
        return draft.given(draft.options[0]) if settled else draft

    def toggled(self, member: str) -> PartChoice:
        others = tuple(other for other in self.gathered if other != member)
        return replace(self, gathered=others if member in self.gathered else (*others, member))

    def closed(self) -> PartChoice:
        """With the gathered members as its next word, in the order in which they are listed."""
        order = {member: place for place, member in enumerate(self.options)}
        return self.given("+".join(sorted(self.gathered, key=lambda member: order.get(member, len(order)))))

    def verdict(self, judge: Judge) -> tuple[bool, hulldown.Refusal | None]:
        """Whether it can lead to a legal choice, and if not, what most often stands in the way."""
        if self.listed:
            return True, None
        tails = list(dict.fromkeys(row[len(self.words) :] for row in self.rows)) if self.wants else [()]
        refusals = [judge(" ".join((str(self), *tail))) for tail in tails[:: len(tails) // _TRIALS + 1]]
        if None in refusals:
            return True, None
        return False, Counter(refusals).most_common(1)[0][0] if refusals else None


@dataclass(frozen=True)
class Reaction:
    """What came of a click: the order as it now is, a choice to `play`, or what refused each action.

    `back` asks for the side's last choice to be undone.
    """

    order: Order
    play: str = ""
    refusals: tuple[tuple[str, hulldown.Refusal], ...] = ()
    back: bool = False


@dataclass(frozen=True)
class Order:
    """`drafts` can all become legal choices. `longshots` probably cannot, and are kept to explain a wrong click.

    `actor` is the unit that the side last gave an order to, for actions that name none. It is `in_hand` if picking it
    was a choice of its own, whose action has yet to do anything.
    """

    view: Mapping[str, Any]
    drafts: tuple[PartChoice, ...] = ()
    longshots: tuple[PartChoice, ...] = ()
    actor: str = ""
    in_hand: bool = False
    blank: Order | None = field(default=None, repr=False)

    @classmethod
    def of(
        cls,
        view: Mapping[str, Any],
        choices: Sequence[hulldown.Choice],
        actions: Iterable[hulldown.Entry] = (),
        report: BattleReport | None = None,
    ) -> Order:
        named = defaultdict(list)
        for choice in choices:
            named[choice.name].append(choice)
        drafts = []
        for name, listed in named.items():
            slots = tuple((argument.name, argument.type) for argument in listed[0].arguments)
            rows = tuple(tuple(map(str, choice.arguments)) for choice in listed)
            drafts.append(PartChoice(Action(name, listed[0].prose, slots, rows)))
        declared = {action.name: action for action in actions}
        unlisted = [action for name, action in declared.items() if name not in named and declared.keys() & named]
        others = (Action(a.name, a.prose, tuple((n, of.split()[0]) for n, of in a.sees.items())) for a in unlisted)
        actor, picked = (report.actor(view["side"]), report.picked_by(view["side"])) if report else ("", "")
        in_hand = picked in declared and bool(named) and not declared.keys() & named and "roll" not in named
        return cls(view, tuple(drafts), tuple(map(PartChoice, others)), actor, in_hand)

    # Where it stands

    @cached_property
    def units(self) -> dict[str, Mapping[str, Any]]:
        return roll_call(self.view)

    @property
    def measured(self) -> bool:
        return bool(self.view["board"]) and self.view["board"]["shape"] == "table"

    @property
    def focus(self) -> PartChoice | None:
        """The only draft that wants more, if there is but one."""
        wanting = [draft for draft in self.drafts if draft.wants]
        return wanting[0] if len(wanting) == 1 else None

    @property
    def chosen(self) -> list[str]:
        words = (word for draft in self.drafts for word in (*draft.words, *draft.gathered))
        return list(dict.fromkeys(part for word in words for part in word.split("+")))

    @property
    def origin(self) -> str:
        """The point from which a length or a direction would be measured."""
        for word in reversed([self.actor, *self.chosen]):
            if Spot(word).point:
                return word
            if self.measured and word in self.units and self.units[word]["at"]:
                return ",".join(map(str, self.units[word]["at"]))
        return ""

    def hostile(self, name: str) -> bool:
        sides, own = self.view["sides"], self.view["side"]
        owner = self.units[name]["side"] if name in self.units else None
        if own and "allies" in sides[own]:
            return owner not in (None, own, *sides[own]["allies"])
        return bool(own and owner) and sides[owner]["team"] != sides[own]["team"]

    def open_to(self, *kinds: str) -> list[str]:
        """What is listed for the next argument, if it is of one of these types."""
        drafts = [*self.drafts, *(draft.closed() for draft in self.drafts if draft.gathered)]
        return list(dict.fromkeys(word for draft in drafts if draft.wants in kinds for word in draft.options))

    def aimed_at(self, word: str) -> list[str]:
        """The choices that this word would complete, of those that are listed or have a group of one's own."""
        drafts = (draft.closed() if draft.gathered else draft for draft in self.drafts)
        given = (draft.given(word) for draft in drafts if draft.wants and word in draft.options)
        return [str(draft) for draft in given if not draft.wants]

    def foregone(self, draft: PartChoice) -> PartChoice:
        """An action that only one friend can take needs no more asking."""
        sole = len(draft.action.slots) == 1 and draft.wants == "unit" and len(draft.options) == 1
        return draft.given(draft.options[0]) if sole and not self.hostile(draft.options[0]) else draft

    # Going on

    def _with(self, drafts: Iterable[PartChoice], longshots: Iterable[PartChoice] = ()) -> Order:
        return replace(self, drafts=tuple(drafts), longshots=tuple(longshots), blank=self.blank or self)

    def pressed(self, draft: PartChoice) -> Reaction:
        """An action's own button."""
        if not draft.wants:
            return Reaction(self, str(draft))
        if draft.words and draft.action.slots[len(draft.words) - 1][1] == "group":
            draft = PartChoice(draft.action, draft.words[:-1], tuple(draft.words[-1].split("+")))
        return Reaction(self._with([draft]))

    def answered(self, word: str, judge: Judge) -> Reaction:
        """A word for the draft in focus. For a group it is one member, or empty to say that there are no more."""
        if not (draft := self.focus):
            return Reaction(self)
        if draft.wants == "group" and word:
            return Reaction(self._with(draft.toggled(word) if other is draft else other for other in self.drafts))
        fed = [other.given(word) for other in self.longshots if other.wants == draft.wants and word]
        step = self._weighed([draft.given(word) if word else draft.closed()], judge, hold=False)
        return Reaction(replace(step.order, longshots=tuple(fed))) if step.order is not self else step

    def clicked(self, spot: Spot, judge: Judge, hold: bool = False) -> Reaction:
        """With `hold`, a complete choice waits for its button."""
        if spot.figure in self.open_to("unit", "group"):
            spot = replace(spot, unit=spot.figure)
        again = self.in_hand and not self.blank and spot.unit and spot.unit == self.actor
        if again and not spot.lit and self.open_to("place"):
            return Reaction(self, back=True)  # or it would spend its move on going nowhere
        draft, order = self.focus, self
        if draft and draft.wants == "group":
            if member := next((name for name in (spot.unit, spot.feature) if name in draft.options), ""):
                return self.answered(member, judge)
            if draft.gathered:
                order = self._with([draft.closed()])
        elif not spot.unit:
            order = self.with_first_waiting()
        blank = self.blank or self
        selectable = spot.unit in blank.open_to("unit", "group") and not self.hostile(spot.unit)
        if spot.unit in self.chosen and spot.unit not in order.open_to("unit"):
            return Reaction(blank)
        fed = [(each, word) for each in (*order.drafts, *order.longshots) if (word := order.word_for(each, spot))]
        if spot.unit in order.open_to("unit", "group") and order.measured:
            fed = [(each, word) for each, word in fed if word == spot.unit]
        fed.sort(key=lambda pair: pair[1] != spot.unit)
        # A click on a friend may be meant only to select it, and a finger has not yet been shown the odds.
        hold |= selectable and not (draft and draft.wants == "unit") and spot.unit not in self._partners()
        hold |= spot.finger and self.hostile(spot.unit)
        step = self._weighed([each.given(word) for each, word in fed], judge, hold)
        if step.order is self and not step.play and selectable and any(each.words for each in self.drafts):
            return blank.clicked(spot, judge, hold=True)
        at_unit = {each.action.name for each, word in fed if word == spot.unit}
        aimed = tuple((name, refusal) for name, refusal in step.refusals if name in at_unit)
        return replace(step, refusals=aimed) if aimed else step

    def lifted(self, unit: str, judge: Judge) -> Reaction:
        """The start of a drag. Where picking the unit is a choice of its own, that is played."""
        blank = self.blank or self
        if unit == self.actor and blank.open_to("place") and unit not in blank.open_to("unit"):
            return Reaction(blank)
        return blank.clicked(Spot(unit=unit), judge)

    def dropped(self, unit: str, spot: Spot, judge: Judge) -> Reaction:
        """The end of a drag, once the unit has been `lifted`."""
        held = unit in (self.actor, *self.chosen) and self.open_to("place", "unit")
        if self.in_hand and spot.unit == unit:  # a nudge, which is no second click
            spot = replace(spot, unit="")
        return self.clicked(spot, judge) if held else Reaction(self)

    def _partners(self) -> list[str]:
        return self.open_to("unit") if self.blank else []

    def with_first_waiting(self) -> Order:
        """Where every unit on offer is off the board, a click on a place is for the first of them."""
        draft, waiting = self.focus, {unit["id"] for unit in (*self.view["reserves"], *self.view.get("aside", ()))}
        if draft and draft.wants == "unit" and set(draft.options) <= waiting:
            return self._with([draft.given(draft.options[0])])
        return self

    def word_for(self, draft: PartChoice, spot: Spot) -> str:
        """The word that a click gives to a draft, if any."""
        to_place = any(other.wants == "place" for other in self.drafts)
        match draft.wants:
            case "unit" | "group":
                return spot.unit
            case "feature":
                return spot.feature
            case "place":
                return spot.lit if self.measured and spot.lit else spot.place
            case "edge":
                return spot.lit or ("" if to_place else spot.edge)
            case "direction" if not to_place and (start := Spot(self.origin).point) and (end := spot.point):
                return str(round(math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))) % 360)
        return ""

    def _weighed(self, drafts: Sequence[PartChoice], judge: Judge, hold: bool) -> Reaction:
        verdicts = [(draft, *draft.verdict(judge)) for draft in drafts]
        good = [draft for draft, possible, _ in verdicts if possible]
        if len(good) == 1 and not good[0].wants and not hold:
            return Reaction(self, str(good[0]))
        if good:
            longshots = (draft for draft, possible, _ in verdicts if draft.wants and not possible)
            return Reaction(self._with(good, longshots))
        refusals: dict[str, tuple[str, hulldown.Refusal]] = {}
        for draft, _, refusal in verdicts:
            if refusal and f"{draft.action.name} is not on offer" not in refusal.message:
                refusals.setdefault(refusal.message, (draft.action.name, refusal))
        return Reaction(self, refusals=tuple(refusals.values()))
