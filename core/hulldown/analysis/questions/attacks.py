"""Finds which of a game's actions are attacks, by trying them, and works each out for every pair of types."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

from hulldown.analysis.questions.ground import ATTACKER, TARGET, Duel, Ground, cost_in, fielded_types, holding
from hulldown.analysis.questions.results import Result, result_of
from hulldown.analysis.questions.twins import eldest_twins
from hulldown.language.model import Kind, Procedure, Track
from hulldown.language.types import CARD, PLACE, SIDE, TRUTH, UNIT, Type
from hulldown.play.choices import Cells, Decision, offer_name
from hulldown.play.refusals import IllegalChoice

_SPOT = "@"  # stands for the target's place
_MOST_FORMS = 200  # of one action
_FEW_TYPES = 6


class Found(NamedTuple):
    attacker: str
    action: str
    target: str
    distance: int
    cost: Fraction | None
    result: Result


class Attack(NamedTuple):
    """One way to fill in a choice. Its `card` is put in the pile that it is played from."""

    name: str
    words: tuple[str, ...]
    card: tuple[tuple[str, str], ...] = ()

    @property
    def by_card(self) -> bool:
        return bool(self.card) and ATTACKER not in self.words

    @property
    def label(self) -> str:
        unsaid = (ATTACKER, TARGET, _SPOT, self.card[0][1] if self.by_card else "")
        return " ".join([self.name, *(word for word in self.words if word not in unsaid)])


def usual_distances(ground: Ground) -> tuple[int, ...]:
    """The first is the one that is preferred."""
    return (1200, 600, 300, 0, 2400) if ground.on_table else (1, 2, 3) if ground.ruleset.shape else (0,)


class Brief(NamedTuple):
    """`settled` gives the distance for actions that have one already."""

    attackers: Sequence[Kind]
    targets: Sequence[Kind]
    distances: Sequence[int]
    settled: Mapping[str, int]


class Survey:
    """Its `tasks` are one for each matchup. They may be done in any order, and anywhere."""

    def __init__(self, ground: Ground, brief: Brief) -> None:
        self.ground = ground
        self.kinds = kinds = fielded_types(ground.ruleset)
        self._twins = eldest_twins(ground.loaded.checker.effects, kinds)
        self._known: dict[object, tuple[Fraction | None, Result]] = {}
        self._dealt: dict[object, Duel] = {}
        neighbours = [*zip(kinds, kinds, strict=True), *zip(kinds, [*kinds[1:], kinds[0]], strict=True)]
        self._scouts = list(product(kinds, kinds)) if len(kinds) <= _FEW_TYPES else neighbours
        self._plans: list[tuple[Attack, int, int, slice]] = []
        self.tasks: list[Callable[[], Found | None]] = []
        for attack in self._candidates():
            if opening := self._opening(attack, brief.distances[:1]):
                (turn, usual), first = opening, len(self.tasks)
                at = brief.distances or [brief.settled.get(attack.label, usual)]
                cases = product(brief.attackers[:1] if attack.by_card else brief.attackers, brief.targets, at)
                self.tasks += [partial(self._found, attack, turn, *case) for case in cases]
                self._plans.append((attack, turn, usual, slice(first, len(self.tasks))))

    def _found(self, attack: Attack, turn: int, attacker: Kind, target: Kind, distance: int) -> Found | None:
        key = attack, self._twins[attacker], self._twins[target], attacker is target, distance
        if key not in self._known or self._known[key][1].refused:  # a refusal may name the types
            duel = self._duel(self.ground, attack, attacker, target, distance)
            if not (result := self._result(attack, duel, turn)):
                return None
            decision = duel.decision(turn)
            prepared = decision.prepared if decision else self.ground.prepared(duel.scenario)
            self._known[key] = None if attack.by_card else cost_in(prepared, 1), result
        name = attack.card[0][1] if attack.by_card else attacker.key
        return Found(name, attack.label, target.key, distance, *self._known[key])

    def attacks_among(self, results: Sequence[Found | None]) -> list[Found]:
        """Given what each task came to. An action that harms nothing is no attack."""
        found = []
        for attack, turn, usual, own in self._plans:
            rows = list(filter(None, results[own]))
            if any(row.result.harms for row in rows) or self._harms(attack, turn, usual):
                found += rows
        return found

    def _candidates(self) -> Iterator[Attack]:
        duels = (self.ground.bare.duel(kind, kind, usual_distances(self.ground)[0]) for kind in self.kinds)
        offers = {offer for duel in duels for decision in duel if decision.menu for offer in decision.menu.offers}
        for offer in self.ground.ruleset.procedures:
            if offer in offers:
                yield from self._forms(offer)

    def _forms(self, offer: Procedure) -> Iterator[Attack]:
        """Each names the attacker and the target no more than once, and at least one of them."""
        piles = [it.data.key for domain in offer.domains for it in domain.walk() if _is_a_hand(it.data)]
        types = [parameter.type for parameter in offer.parameters]
        for number, words in enumerate(product(*(self._words(kind, bool(piles)) for kind in types))):
            if number == _MOST_FORMS:
                return
            aims, own = words.count(TARGET) + words.count(_SPOT), words.count(ATTACKER)
            if max(aims, own) == 1:
                cards = [word for word, kind in zip(words, types, strict=True) if CARD in (kind, kind.item)]
                yield Attack(offer_name(offer), words, tuple(zip(piles, cards[:1], strict=False)))

    def _words(self, kind: Type, from_hand: bool) -> Sequence[str]:
        if UNIT in (kind, kind.item):
            return ATTACKER, TARGET
        if CARD in (kind, kind.item) and from_hand:
            alike = {(card.deck, *card.faces.values()): card.name for card in reversed(self.ground.ruleset.cards)}
            return [card.name for card in self.ground.ruleset.cards if card.side < 2 and card.name in alike.values()]
        return (_SPOT,) if kind == PLACE else ("no", "yes") if kind == TRUTH else kind.words

    def _duel(self, ground: Ground, attack: Attack, attacker: Kind, target: Kind, distance: int) -> Duel:
        duel = ground.duel(attacker, target, distance)
        if attack.card and (key := (duel, attack.card)) not in self._dealt:
            self._dealt[key] = Duel(ground, holding(duel.scenario, attack.card))
        return self._dealt[duel, attack.card] if attack.card else duel

    def _opening(self, attack: Attack, asked: Sequence[int]) -> tuple[int, int] | None:
        """At which of its side's decisions it is allowed, and the distance at which most types can make it."""
        distances = list(dict.fromkeys([*usual_distances(self.ground), *asked]))
        best, turn, most = None, None, 0
        for distance in distances:
            able = set()
            for pair in self._scouts:
                if pair[0] in able:
                    continue
                for number, decision in enumerate(self._duel(self.ground.bare, attack, *pair, distance)):
                    if turn in (None, number) and _allows(decision, attack):
                        turn = number
                        able.add(pair[0])
                    if turn is not None and number >= turn:
                        break
            if turn is not None and len(able) > most:
                best, most = (turn, distance), len(able)
            if most == len(self.kinds) or (most and asked):
                break
        if not best and attack.words[:1] == (ATTACKER,) and TARGET in attack.words:  # only some rare pair may do
            for pair in product(self.kinds, self.kinds):
                first = self._duel(self.ground.bare, attack, *pair, distances[0]).decision(0)
                if first and _allows(first, attack):
                    return 0, distances[0]
        aimless = TARGET not in attack.words and _SPOT not in attack.words
        return None if best and aimless and not self._harms(attack, *best) else best

    def _harms(self, attack: Attack, turn: int, distance: int) -> bool:
        results = (
            self._result(attack, self._duel(self.ground.bare, attack, *pair, distance), turn) for pair in self._scouts
        )
        return any(result and result.harms for result in results)

    def _result(self, attack: Attack, duel: Duel, turn: int) -> Result | None:
        if not (decision := duel.decision(turn)):
            return Result(refused="the attacker's side never comes to act")
        ruling = _ruling(attack, decision)
        return Result(refused=ruling) if isinstance(ruling, str) else result_of(decision, ruling)


def _is_a_hand(thing: object) -> bool:
    return isinstance(thing, Track) and thing.noun == "pile" and thing.on == SIDE


def _allows(decision: Decision, attack: Attack) -> bool:
    return not isinstance(_ruling(attack, decision), str)


def _ruling(attack: Attack, decision: Decision) -> Cells | str:
    """Its cells, or why it is refused."""
    words = attack.words
    if not decision.menu or all(offer_name(offer) != attack.name for offer in decision.menu.offers):
        return "it is not on offer here"
    if _SPOT in words:
        spot = decision.naming.text(PLACE, decision.state[decision.prepared.layout.place + 2])
        words = tuple(spot if word == _SPOT else word for word in words)
    try:
        return decision.accept(" ".join([attack.name, *words]))
    except IllegalChoice as fault:
        return fault.refusal.message
