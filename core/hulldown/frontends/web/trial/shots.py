"""A worker's part of the Try page: what one unit can do to another, with and without the house rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import hulldown
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.trial.positions import Position, as_text
from hulldown.frontends.wording import units_named

_MOST_OFFERS, _MOST_SHOTS, _MOST_LISTED, _MOST_PHASES = 40, 5, 300, 20

Way = tuple[str, ...]  # choices in order, of which the last is the shot
Answer = hulldown.Odds | hulldown.Refusal


@dataclass(frozen=True)
class Shot:
    """`before` is without the house rules, and None if none are picked."""

    way: Way
    before: Answer | None
    after: Answer

    @property
    def allowed(self) -> bool:
        return any(isinstance(answer, hulldown.Odds) for answer in (self.before, self.after))


def _started(rules: hulldown.Rules, position: Position, side: str) -> hulldown.Game:
    """That side goes first, and offers that come before its turn are declined."""
    game = rules.start(as_text(position | ({"first": side} if side else {})), seed=0)
    for _ in range(_MOST_OFFERS if side else 0):
        if not (decline := next((choice for choice in game.choices() if choice.name == "decline"), None)):
            break
        game.play(decline)
    return game


def targets(setup: Setup, position: Position, side: str, firer: str) -> list[str]:
    """The other sides' units that are named in a legal choice along with this one."""
    game = _started(setup.load(), position, side)
    others = {unit["id"] for unit in game.view()["units"] if unit["side"] != side}
    choices = [choice for choice in game.choices(side) if firer in units_named(choice)]
    if not any(_aimed_actions(game.rules)):
        choices += [aim for _, aims in _picking_targets(game, side, firer) for aim in aims]
    return sorted({unit for choice in choices for unit in units_named(choice)} & others)


def opening_choices(setup: Setup, position: Position) -> list[str]:
    """Each kind in turn, so that a long list of moves cannot crowd out the rest."""
    kinds: dict[str, list[str]] = {}
    for choice in _started(setup.load(), position, "").choices():
        kinds.setdefault(choice.name, []).append(str(choice))
    return [text for texts in kinds.values() for text in texts[: _MOST_LISTED // len(kinds) + 1]]


def _aimed_actions(rules: hulldown.Rules) -> Iterator[str]:
    for entry in rules.index():
        kinds = [kind.removeprefix("group of ").removesuffix("s") for kind in entry.sees.values()]
        if entry.kind == "action" and kinds == ["unit", "unit"]:
            yield entry.name


def _picking_targets(game: hulldown.Game, side: str, firer: str) -> Iterator[tuple[Way, list[hulldown.Choice]]]:
    """Where one choice names the firer and the next its target: the way to that next, and what it offers.

    Choices that name nothing, such as ending a phase, are made for every side until there is one.
    """
    game, way = game.copy(), list[str]()
    others = {unit["id"] for unit in game.view()["units"] if unit["side"] != side}
    for _ in range(_MOST_PHASES):
        choices, found = game.choices(side), False
        for choice in (choice for choice in choices if [it.value for it in choice.arguments] == [firer]):
            (onward := game.copy()).play(choice)
            aims = [aim for aim in onward.choices(side) if len(aim.arguments) == 1 and others & set(units_named(aim))]
            if aims and not onward.history[-1].dice:
                yield (*way, str(choice)), aims
                found = True
        if found or not (passing := next((choice for choice in game.choices() if not choice.arguments), None)):
            return
        game.play(passing)
        way.append(str(passing))


def _between(game: hulldown.Game, side: str, firer: str, target: str) -> Iterator[Way]:
    """The legal choices that name just the two; then each action on two units, to learn why it is refused."""
    yield from ((str(choice),) for choice in game.choices(side) if units_named(choice) == [firer, target])
    yield from ((f"{name} {firer} {target}",) for name in _aimed_actions(game.rules))
    if not any(_aimed_actions(game.rules)):
        yield from ((*way, f"{aims[0].name} {target}") for way, aims in _picking_targets(game, side, firer))


def _answer(game: hulldown.Game | hulldown.Refusal, way: Way, side: str, of: str) -> Answer:
    if isinstance(game, hulldown.Refusal):
        return game
    try:
        game = game.copy()
        for choice in way[:-1]:
            game.play(choice)
        return game.why_not(way[-1], side or None) or game.odds(way[-1], side or None, of or None)
    except hulldown.IllegalChoice as fault:
        return fault.refusal


def _before(game: hulldown.Game | hulldown.Refusal, way: Way, side: str, of: str) -> Answer:
    try:
        return _answer(game, way, side, of)
    except hulldown.RulesError:  # the number that is asked for may be one that the house rules bring in
        return _answer(game, way, side, "")


def shots(setup: Setup, position: Position, side: str, firer: str, target: str, typed: str, of: str = "") -> list[Shot]:
    """For a firer and a target, or else for the choice that is `typed`. `of` is a number to read when it ends."""
    after = _started(setup.load(), position, side)
    before: hulldown.Game | hulldown.Refusal | None = None
    try:
        before = _started(setup.without_packs(), position, side) if setup.packs else None
    except hulldown.RulesError as fault:
        before = hulldown.Refusal("", f"this position needs the house rules: {fault.problems[0].message}", "", 0)
    games = [game for game in (after, before) if isinstance(game, hulldown.Game)]
    ways = [(typed,)] if typed else [way for game in games for way in _between(game, side, firer, target)]
    found = [
        Shot(way, None if before is None else _before(before, way, side, of), _answer(after, way, side, of))
        for way in list(dict.fromkeys(ways))[:_MOST_SHOTS]
    ]
    return sorted(found, key=lambda shot: not shot.allowed)
