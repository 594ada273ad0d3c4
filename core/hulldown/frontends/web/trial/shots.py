"""A worker's part of the Try page: what one unit can do to another, with and without the house rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

import hulldown
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.web.trial.positions import Position, as_text
from hulldown.frontends.wording import units_named

_MOST_OFFERS, _MOST_SHOTS, _MOST_LISTED, _MOST_PHASES = 40, 5, 300, 20
_MOST_QUESTIONS = 4
_OUT_OF_PHASE = "can be chosen only during"
THEN = ", then "  # between the choices of a way that is written out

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


def _stages(game: hulldown.Game) -> Iterator[tuple[Way, hulldown.Game]]:
    """The game as it is, and after each of a run of choices that name nothing, such as ending a phase."""
    way: Way = ()
    offers: list[set[tuple[str, str]]] = []
    for _ in range(_MOST_PHASES):
        offers.append({(choice.side, choice.name) for choice in game.choices()})
        if offers[-3:] in (offers[at : at + 3] for at in range(len(offers) - 3)):  # the turns have come round
            return
        yield way, game
        if not (passing := next((choice for choice in game.choices() if not choice.arguments), None)):
            return
        game, way = _after(game, passing), (*way, str(passing))


def _after(game: hulldown.Game, choice: hulldown.Choice) -> hulldown.Game:
    (onward := game.copy()).play(choice)
    return onward


def _actions(rules: hulldown.Rules) -> dict[str, hulldown.Entry]:
    return {entry.name: entry for entry in rules.index() if entry.kind == "action"}


def _rolls(game: hulldown.Game, choice: hulldown.Choice) -> bool:
    """Whether dice are thrown before the next action, if each question on the way gets its first answer."""
    actions = _actions(game.rules)
    for _ in range(_MOST_QUESTIONS):
        if (game := _after(game, choice)).history[-1].dice:
            return True
        if not (choices := game.choices()) or (choice := choices[0]).name in actions:
            break
    return False


def _aims(game: hulldown.Game, choice: hulldown.Choice) -> list[hulldown.Choice]:
    """Where one choice names the firer and the next its target: what that next offers."""
    onward = _after(game, choice)
    if onward.history[-1].dice:
        return []
    others = {unit["id"] for unit in game.view()["units"] if unit["side"] != choice.side}
    offered = (aim for aim in onward.choices(choice.side) if aim.name not in _actions(game.rules))
    return [aim for aim in offered if len(aim.arguments) == 1 and others & set(units_named(aim))]


def _attacks(game: hulldown.Game, side: str, firer: str) -> Iterator[tuple[Way, str]]:
    """Each way in which the firer can now attack another side's unit, with that unit."""
    others = [unit["id"] for unit in game.view()["units"] if unit["side"] != side]
    own = [choice for choice in game.choices(side) if units_named(choice)[:1] == [firer]]
    aimed = [choice for choice in own if len(named := units_named(choice)) == 2 and named[1] in others]
    yield from (((str(choice),), units_named(choice)[1]) for choice in aimed)
    for choice in (choice for choice in own if len(choice.arguments) == 1 and not aimed):
        if aims := _aims(game, choice):
            yield from (((str(choice), str(aim)), units_named(aim)[0]) for aim in aims)
        elif _rolls(game, choice):  # a melee names only the unit that starts it
            yield from (((str(choice),), unit) for unit in game.odds(choice, side).removed if unit in others)


def _refused(game: hulldown.Game, side: str, *units: str) -> Iterator[Way]:
    """The actions on just so many units that belong to this phase, but that the rules do not allow these."""
    for name, entry in _actions(game.rules).items():
        if [kind.removeprefix("group of ").removesuffix("s") for kind in entry.sees.values()] == ["unit"] * len(units):
            why = game.why_not(choice := " ".join((name, *units)), side)
            if why and _OUT_OF_PHASE not in why.message:
                yield (choice,)


def _first_chance(game: hulldown.Game, side: str, firer: str, target: str) -> Iterator[tuple[Way, str]]:
    """The firer's attacks, in the first phase that has any for it or that has an action on two units to refuse it."""
    for way, stage in _stages(game):
        if side in stage.to_act:
            found = [*_attacks(stage, side, firer), *((it, "") for it in _refused(stage, side, firer, target))]
            if found:
                yield from (((*way, *rest), unit) for rest, unit in found)
                return


def targets(setup: Setup, position: Position, side: str, firer: str) -> list[str]:
    """The other sides' units that this one can attack."""
    game = _started(setup.load(), position, side)
    anyone = next((unit["id"] for unit in game.view()["units"] if unit["side"] != side), firer)
    return sorted({unit for _, unit in _first_chance(game, side, firer, anyone) if unit})


def _between(game: hulldown.Game, side: str, firer: str, target: str) -> list[Way]:
    """The attacks by the one on the other. Then, to learn why they are refused, the actions that might have been."""
    found = list(_first_chance(game, side, firer, target))
    if not found:
        stages = ((way, stage) for way, stage in _stages(game) if side in stage.to_act)
        refusals = ([(*way, *rest) for rest in _refused(stage, side, firer)] for way, stage in stages)
        return next(filter(None, refusals), [])
    ways = [way for way, unit in found if unit == target]
    aims = (way for way, unit in found if not ways and way[-1].split()[1:] == [unit])
    ways += [(*way[:-1], f"{way[-1].split()[0]} {target}") for way in aims]
    return ways + [way for way, unit in found if not unit]


def on_offer(setup: Setup, position: Position) -> list[Way]:
    """What rolls dice, now or in a phase to come, and then the other choices that are open now.

    Each kind has its share, so that a long list of moves cannot crowd out the rest.
    """
    rolled: dict[tuple[str, str], list[Way]] = {}
    quiet: dict[tuple[str, str], list[Way]] = {}
    for way, game in _stages(_started(setup.load(), position, "")):
        kinds: dict[tuple[str, str], list[hulldown.Choice]] = {}
        for choice in game.choices():
            kinds.setdefault((choice.side, choice.name), []).append(choice)
        for kind, choices in ((kind, choices) for kind, choices in kinds.items() if kind not in rolled):
            if len(choices[0].arguments) == 1 and _aims(game, choices[0]):
                rolled[kind] = [(*way, str(it), str(aim)) for it in choices for aim in _aims(game, it)]
            elif choices[0].arguments and _rolls(game, choices[0]):
                rolled[kind] = [(*way, str(it)) for it in choices]
            elif not way:
                quiet[kind] = [(str(it),) for it in choices]
    listed = [*rolled.values(), *quiet.values()]
    return [way for ways in listed for way in ways[: _MOST_LISTED // len(listed) + 1]]


def without_passes(way: Way) -> Way:
    """A pass is a choice that names nothing."""
    return tuple(dropwhile(lambda choice: " " not in choice, way)) or way[-1:]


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
    """For a firer and a target, or else for the way that is `typed`. `of` is a number to read when it ends."""
    after = _started(setup.load(), position, side)
    before: hulldown.Game | hulldown.Refusal | None = None
    try:
        before = _started(setup.without_packs(), position, side) if setup.packs else None
    except hulldown.RulesError as fault:
        before = hulldown.Refusal("", f"this position needs the house rules: {fault.problems[0].message}", "", 0)
    games = [game for game in (after, before) if isinstance(game, hulldown.Game)]
    ways = (
        [tuple(typed.split(THEN))] if typed else [way for game in games for way in _between(game, side, firer, target)]
    )
    found = [
        Shot(way, None if before is None else _before(before, way, side, of), _answer(after, way, side, of))
        for way in list(dict.fromkeys(ways))[:_MOST_SHOTS]
    ]
    return sorted(found, key=lambda shot: not shot.allowed)
