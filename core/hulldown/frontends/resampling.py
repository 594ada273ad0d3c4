"""Other ways in which a game could have come to look as it does to one side.

The game is played again, twice. First the cards that the side has never seen change places. Then the choices and dice
that it did not see are picked anew. A change is kept only if the side's log and view come out the same, so every sample
is a true game, whatever the rules hide.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

import hulldown
from hulldown.publish.narration.excerpts import names_in

_TRIES = 16  # at one stretch, before it is played as it truly went
_FRESH_STARTS = 10  # before the oldest stretches are left as they went
_LONGEST_RUN = 200  # steps beyond those that the true game took


class Node(Protocol):
    game: hulldown.Game
    actions: tuple[int, ...]

    @property
    def choices(self) -> list[hulldown.Choice]: ...

    @property
    def player(self) -> int: ...

    def view(self, side: str | None) -> dict[str, Any]: ...

    def after(self, action: int) -> Self: ...


N = TypeVar("N", bound=Node)


@dataclass
class _Stretch:
    """From a hidden step up to the first that follows some public news. `runs` are its unbroken hidden steps."""

    start: int
    stop: int
    runs: dict[int, int] = field(default_factory=dict)  # from where, up to where
    varies: bool | None = None  # None until it has been tried


class Resampler(Generic[N]):
    """For one side at the last of a `line` of nodes, which begins with the game."""

    def __init__(self, line: Sequence[N], side: str) -> None:
        self._line, self._side, self._steps = line, side, _steps(line)
        self._log = line[-1].game.log(side)
        self._told = [len(node.game.log(side)) for node in line]
        self._last_named = {name: place for place, event in enumerate(self._log) for name in names_in(event)}
        self._last_named |= {card["id"]: len(self._log) for card in line[-1].view(side)["cards"]}
        self._hidden = self._find_hidden()
        self._stretches = self._cut()
        self._settled = False  # whether those stretches have been known to vary together
        self._unseen: defaultdict[int, list[str]] = defaultdict(list)  # by the draw that first offered them
        met = set(self._last_named)
        for at in (at for at, step in enumerate(self._steps) if _is_draw(step)):
            self._unseen[at] = [face.prose for face in line[at].choices if face.prose not in met]
            met.update(self._unseen[at])

    def sample(self, whims: random.Random) -> list[N]:
        """A line like the true one. A secret that is so nearly known that no other value is hit on keeps its own."""
        dealt = self._redealt(whims)
        steps, stretches = _steps(dealt), self._stretches
        needed = {card: at for at, step in enumerate(steps) if not self._hidden[at] for card in _cards(step)}
        while stretches:
            for _ in range(_FRESH_STARTS):
                line = dealt[: stretches[0].start + 1]
                if all(self._extend(line, stretch, _Script(steps, needed, whims)) for stretch in stretches):
                    if not self._settled:
                        self._stretches, self._settled = stretches, True
                    return line
            stretches = stretches[(len(stretches) + 1) // 2 :]
        return dealt

    def _redealt(self, whims: random.Random) -> list[N]:
        """Where a card has told on the game without being shown, fewer and fewer are changed."""
        decks = [cards for cards in self._unseen.values() if len(cards) > 1]
        for attempt in range(_TRIES if decks else 0):
            renamed: dict[str, str] = {}
            for cards in decks:
                some = [card for card in cards if whims.random() < 0.5 ** (attempt // 4)]
                renamed.update(zip(some, whims.sample(some, len(some)), strict=True))
            line = [self._line[0]]
            if all(_repeat(line, _identity(step, renamed)) for step in self._steps) and self._looks_true(line[-1], -1):
                return line
        return list(self._line)

    def _find_hidden(self) -> list[bool]:
        """A step that is not hidden is repeated, and so is one that brings it the cards that it needs."""
        hidden, needed, shown = [], set[str](), False
        for at, step in reversed(list(enumerate(self._steps))):
            news = self._news(at)
            if step.name == "roll" and not _is_draw(step):  # a roll is told with its last die
                shown = bool(news) or shown
                fixed = shown or step.side == self._side
            else:
                shown = False
                fixed = any(name in needed or self._last_named.get(name, -1) >= self._told[at] for name in _cards(step))
                fixed |= step.name != "roll" and step.side == self._side
                fixed |= any(event.kind == "choice" and event.details["choice"] == str(step) for event in news)
                needed.update(_cards(step) if fixed else ())
            hidden.append(not fixed)
        return hidden[::-1]

    def _news(self, at: int) -> list[hulldown.Event]:
        return self._log[self._told[at] : self._told[at + 1]]

    def _cut(self) -> list[_Stretch]:
        stretches: list[_Stretch] = []
        public = -1
        for at in (at for at, hidden in enumerate(self._hidden) if hidden):
            if public != (public := len(self._line[at].game.log())):
                if stretches:
                    stretches[-1].stop = at
                stretches.append(_Stretch(at, len(self._steps)))
            runs = stretches[-1].runs
            runs[next((start for start, stop in runs.items() if stop == at), at)] = at + 1
        return stretches

    def _extend(self, line: list[N], stretch: _Stretch, script: _Script) -> bool:
        tries = 0 if stretch.varies is False else _TRIES
        for attempt in range(tries + 1):
            improvising = attempt < tries
            nodes, at = [line[-1]], stretch.start
            while at < stretch.stop:
                if improvising and at in stretch.runs:
                    fits, at = self._improvise(nodes, at, stretch.runs[at], script), stretch.runs[at]
                else:
                    fits, at = _repeat(nodes, _identity(script.steps[at])), at + 1
                if not fits:
                    break
            if fits and self._looks_true(nodes[-1], at):
                stretch.varies = stretch.varies or improvising
                line += nodes[1:]
                return True
        return False

    def _improvise(self, nodes: list[N], start: int, stop: int, script: _Script) -> bool:
        """Plays at random in place of some hidden steps, until all is as it was after them."""
        news, node = self._news(start), nodes[-1]
        name = script.steps[start].name if news and news[0].kind == "choice" else None
        following = {_identity(step) for step in script.steps[stop : stop + 1] if not self._hidden[stop]}
        for _ in range(stop - start + _LONGEST_RUN):
            actions = [
                action
                for action, choice in enumerate(node.choices)
                if (choice.side != self._side or choice.name == "roll")
                and name in (None, choice.name)
                and all(script.needed.get(card, -1) < start for card in _cards(choice))
            ]
            if not actions or len(node.game.log(self._side)) > self._told[stop]:
                break
            try:
                nodes.append(node := node.after(script.whims.choice(actions)))
            except hulldown.RulesError:
                break
            if self._looks_true(node, stop) and following <= set(map(_identity, node.choices)):
                return True
        return False

    def _looks_true(self, node: N, at: int) -> bool:
        true, side = self._line[at], self._side
        return (
            node.game.to_act == true.game.to_act
            and node.game.log(side) == self._log[: self._told[at]]
            and node.player == true.player
            and node.view(side) == true.view(side)
            and (node.player < 0 or node.game.to_act[0] != side or node.choices == true.choices)
        )


class _Script(NamedTuple):
    steps: list[hulldown.Choice]
    needed: dict[str, int]  # the last repeated step that needs each card, which until then is left where it is
    whims: random.Random


def _steps(line: Sequence[Node]) -> list[hulldown.Choice]:
    return [node.choices[action] for node, action in zip(line, line[-1].actions, strict=False)]


def _repeat(nodes: list[N], wanted: Hashable) -> bool:
    for action, choice in enumerate(nodes[-1].choices):
        if _identity(choice) == wanted:
            nodes.append(nodes[-1].after(action))
            return True
    return False


def _is_draw(step: hulldown.Choice) -> bool:
    return step.name == "roll" and bool(step.prose)


def _identity(choice: hulldown.Choice, renamed: Mapping[str, str] = {}) -> Hashable:
    """A draw's number depends on what is left in the pile, so it goes by what is drawn."""
    if _is_draw(choice):
        return choice.side, renamed.get(choice.prose, choice.prose)
    values = (
        frozenset(renamed.get(name, name) for name in given.value)
        if given.type == "group"
        else renamed.get(given.value, given.value)
        for given in choice.arguments
    )
    return choice.side, choice.name, *values


def _cards(choice: hulldown.Choice) -> list[str]:
    """Or whatever else is drawn, or picked in a group."""
    if _is_draw(choice):
        return [choice.prose]
    groups = (given.value for given in choice.arguments if given.type == "group")
    return [*(given.value for given in choice.arguments if given.type == "card"), *(n for it in groups for n in it)]
