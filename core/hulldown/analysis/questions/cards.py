"""Attacks that are made by cards which were put in a pile beforehand, and that no choice aims.

The cards are put straight into the piles that choices move them to, and the game runs until they have been played.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations, product

from hulldown.analysis.questions.attacks import Found, usual_distances
from hulldown.analysis.questions.ground import Conditions, Ground, Pose, holding
from hulldown.analysis.questions.results import Follower, Result, measured
from hulldown.analysis.simulation.variants import with_lines
from hulldown.compiler.board.tabletop import coordinates
from hulldown.language import ops
from hulldown.language.effects import Effects
from hulldown.language.model import Card, Kind, Procedure, Track, Value, walk
from hulldown.language.types import CARD, DIRECTION, KIND, SIDE
from hulldown.play.configuration import Configuration
from hulldown.play.engine.runtime import State
from hulldown.play.odds.chance import Branches
from hulldown.play.odds.graph import TooManyBranchesError
from hulldown.play.odds.quantities import total
from hulldown.play.scenarios.scenario import Scenario

_BEARINGS = (0, -45, 45, -90, 90, 180)  # at which the target is stood, until a card reaches it
_MOST_PILES = 2
_MOST_TRIED = 400  # hands, in search of one that harms

_Hand = tuple[Card, ...]  # a card for each pile


def by_cards(
    configuration: Configuration,
    conditions: Conditions,
    targets: Sequence[Kind],
    distances: Sequence[int],
    tick: Callable[[int, int], None],
) -> list[Found]:
    """The card in the first pile is the attacker, and the other is its action. Empty if no card does any harm."""
    effects = configuration.loaded.checker.effects
    choices = _committing(effects)
    piles = list(dict.fromkeys(choices.values()))[:_MOST_PILES]
    if not piles:
        return []
    if step := _playing_step(effects, choices):
        configuration = with_lines(configuration, f'rule "One attack":\n    after {step.name}:\n        nobody wins')
    ground = Ground(configuration, conditions, all_round=True)
    table = _Table(ground.bare, piles, targets[0], tick)
    asked = table if ground is ground.bare else _Table(ground, piles, targets[0], tick)
    if not (hand := table.harmful_hand()):
        return []
    kinds = [table.kinds_of(hand, place) for place in range(len(piles))]
    cases = list(product(product(*kinds), targets, distances or [table.close]))
    found = []
    for done, (picked, target, distance) in enumerate(cases, 1):
        tick(done, len(cases))
        labels, cards = zip(*picked, strict=True)
        if table.best(cards, table.kind, table.close).harms:
            action = labels[1] if labels[1:] else next(iter(choices)).name
            found.append(Found(labels[0], action, target.key, distance, None, asked.best(cards, target, distance)))
    return found


def _committing(effects: Effects) -> dict[Procedure, Track]:
    """The choices that move one card to a pile of its side, each with that pile."""
    found = {}
    for offer in effects.ruleset.procedures:
        if offer.offered and not offer.removed and [parameter.type for parameter in offer.parameters] == [CARD]:
            tracks = (term.data for term in offer.body.walk() if isinstance(term.data, Track))
            if len(piles := {track for track in tracks if (track.noun, track.on) == ("pile", SIDE)}) == 1:
                found[offer] = piles.pop()
    return found


def _playing_step(effects: Effects, choices: dict[Procedure, Track]) -> Procedure | None:
    """The largest step that reads the first pile without offering to fill it."""
    pile = next(iter(choices.values()))
    steps = [
        step
        for step in effects.ruleset.procedures
        if step.noun in ("step", "phase")
        and not step.removed
        and ops.Aspect.CARDS in effects.of(step)
        and _reads(effects, step, pile)
        and not effects.runs(step.body) & set(choices)
    ]
    return max(steps, key=lambda step: len(effects.runs(step.body)), default=None)


def _reads(effects: Effects, step: Procedure, pile: Track) -> bool:
    values = {it for term in step.terms() for it in effects.reads(term) if isinstance(it, Value)}
    roots = [*step.terms(), *(term for value in values for term in value.terms())]
    return any(term.data is pile for term in walk(roots))


class _Table:
    """`kind` is the type that plays the cards."""

    def __init__(self, ground: Ground, piles: Sequence[Track], kind: Kind, tick: Callable[[int, int], None]) -> None:
        self.ground, self.piles, self.kind, self._tick = ground, piles, kind, tick
        self.close = 100 if ground.on_table else usual_distances(ground)[0]
        self._best: dict[tuple[object, ...], Result] = {}
        self._decks: dict[Track, dict[tuple[int, ...], Card]] = {}
        for card in ground.ruleset.cards:
            if card.side < 2:
                self._decks.setdefault(card.deck, {}).setdefault(tuple(card.faces.values()), card)

    def harmful_hand(self) -> _Hand | None:
        decks = [list(cards.values()) for cards in self._decks.values()]
        deals = permutations(decks, len(self.piles)) if len(decks) >= len(self.piles) else [decks * len(self.piles)]
        hands = (hand for deal in deals for hand in product(*deal) if len({it.name for it in hand}) == len(hand))
        for _, hand in zip(range(_MOST_TRIED), hands, strict=False):
            if self.best(hand, self.kind, self.close).harms:
                return hand
        return None

    def kinds_of(self, hand: _Hand, place: int) -> list[tuple[str, Card]]:
        """The cards that can stand at a place in a hand, named by the lines that make a difference to an attack."""
        base, cards = hand[place], list(self._decks[hand[place].deck].values())

        def alters(line: Value) -> bool:
            others = (card for card in cards if card.faces | {line: 0} == base.faces | {line: 0})
            hands = ((*hand[:place], card, *hand[place + 1 :]) for card in others)
            return any(self.best(it, self.kind, self.close) != self.best(hand, self.kind, self.close) for it in hands)

        telling = [line for line in base.faces if alters(line)]
        if len(telling) in (0, len(base.faces)):
            return [(card.name if len(base.faces) > 1 else self._label(card, base.faces), card) for card in cards]
        like = (
            card for card in cards if all(card.faces[it] == base.faces[it] for it in base.faces if it not in telling)
        )
        return [(self._label(card, telling), card) for card in like]

    def _label(self, card: Card, lines: Sequence[Value] | dict[Value, int]) -> str:
        prepared = self.ground.prepared(self.ground.scenario(self.kind, self.kind, self.close))
        naming = prepared.naming(prepared.opening)
        words = (naming.text(line.type, card.faces[line]) for line in lines if line.type.words or line.type == KIND)
        return "_".join(words) or card.name

    def best(self, hand: _Hand, target: Kind, distance: int) -> Result:
        """With the target wherever the card reaches it, at the distance from where the card leaves the attacker."""
        if (key := (*(card.name for card in hand), target, distance)) not in self._best:
            self._tick(0, 0)
            results = (self._result(hand, scenario) for scenario in self._scenarios(hand, target, distance))
            self._best[key] = next((result for result in results if result.harms), Result())
        return self._best[key]

    def _scenarios(self, hand: _Hand, target: Kind, distance: int) -> Iterator[Scenario]:
        ground = self.ground
        if not ground.on_table:
            yield ground.scenario(self.kind, target, distance)
            return
        follower, _, ends = self._played(hand, ground.aimed(self.kind, target, 600, ground.start, 180))
        if ends:
            layout, state = follower.prepared.layout, ends[0][0]
            facing = int(follower.prepared.naming(state).text(DIRECTION, state[layout.facing + 1]))
            origin = Pose(*coordinates(state[layout.place + 1]), facing)
            yield from (ground.aimed(self.kind, target, distance, origin, bearing) for bearing in _BEARINGS)

    def _played(self, hand: _Hand, scenario: Scenario) -> tuple[Follower, State, Branches]:
        cards = [(pile.key, card.name) for pile, card in zip(self.piles, hand, strict=True)]
        prepared = self.ground.prepared(holding(scenario, cards))
        follower, ends = Follower(prepared, finishing=False), Branches()
        with suppress(TooManyBranchesError):
            ends = follower.follow([(prepared.begun(0, manual=True), Fraction(1))])
        return follower, prepared.opening, ends

    def _result(self, hand: _Hand, scenario: Scenario) -> Result:
        follower, start, ends = self._played(hand, scenario)
        return measured(follower, start, ends, total(chance for _, chance in ends) == 1)
