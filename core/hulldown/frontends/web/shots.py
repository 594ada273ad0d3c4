"""A worker's part of the Try page: what one unit can do to another, with and without the house rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import hulldown
from hulldown.frontends.http.setups import Setup
from hulldown.frontends.web.errands import without_packs
from hulldown.frontends.web.positions import Position, as_text

_MOST_OFFERS, _MOST_SHOTS, _MOST_LISTED = 40, 5, 300

Answer = hulldown.Odds | hulldown.Refusal


@dataclass(frozen=True)
class Shot:
    """`before` is without the house rules, and None if none are picked."""

    choice: str
    before: Answer | None
    after: Answer

    @property
    def allowed(self) -> bool:
        return any(isinstance(answer, hulldown.Odds) for answer in (self.before, self.after))


def _started(rules: hulldown.Rules, position: Position, side: str) -> hulldown.Game:
    """That side goes first, and offers that come before its turn are declined."""
    game = rules.start(as_text(position | ({"first": side} if side else {})), seed=0)
    for _ in range(_MOST_OFFERS * bool(side)):
        if not (decline := next((choice for choice in game.choices() if choice.name == "decline"), None)):
            break
        game.play(decline)
    return game


def _units(choice: hulldown.Choice) -> list[str]:
    named = (argument.value for argument in choice.arguments if argument.type in ("unit", "group"))
    return [str(unit) for value in named for unit in (value if isinstance(value, tuple) else [value])]


def targets(setup: Setup, position: Position, side: str, firer: str) -> list[str]:
    """The other sides' units that are named in a legal choice along with this one."""
    game = _started(setup.load(), position, side)
    others = {unit["id"] for unit in game.view()["units"] if unit["side"] != side}
    return sorted(
        {unit for choice in game.choices(side) if firer in _units(choice) for unit in _units(choice)} & others
    )


def opening_choices(setup: Setup, position: Position) -> list[str]:
    """Each kind in turn, so that a long list of moves cannot crowd out the rest."""
    kinds: dict[str, list[str]] = {}
    for choice in _started(setup.load(), position, "").choices():
        kinds.setdefault(choice.name, []).append(str(choice))
    return [text for texts in kinds.values() for text in texts[: _MOST_LISTED // len(kinds) + 1]]


def _between(game: hulldown.Game, side: str, firer: str, target: str) -> Iterator[str]:
    """The legal choices that name just the two; then each action on two units, to learn why it is refused."""
    yield from (str(choice) for choice in game.choices(side) if _units(choice) == [firer, target])
    for entry in game.rules.index():
        kinds = [kind.removeprefix("group of ").removesuffix("s") for kind in entry.sees.values()]
        if entry.kind == "action" and kinds == ["unit", "unit"]:
            yield f"{entry.name} {firer} {target}"


def _answer(game: hulldown.Game | hulldown.Refusal, choice: str, side: str) -> Answer:
    if isinstance(game, hulldown.Refusal):
        return game
    return game.why_not(choice, side or None) or game.odds(choice, side or None)


def shots(setup: Setup, position: Position, side: str, firer: str, target: str, typed: str) -> list[Shot]:
    """For a firer and a target, or else for the choice that is `typed`."""
    after = _started(setup.load(), position, side)
    before: hulldown.Game | hulldown.Refusal | None = None
    try:
        before = _started(without_packs(setup), position, side) if setup.packs else None
    except hulldown.RulesError as fault:
        before = hulldown.Refusal("", f"this position needs the house rules: {fault.problems[0].message}", "", 0)
    games = [game for game in (after, before) if isinstance(game, hulldown.Game)]
    choices = [typed] if typed else [text for game in games for text in _between(game, side, firer, target)]
    found = [
        Shot(choice, None if before is None else _answer(before, choice, side), _answer(after, choice, side))
        for choice in list(dict.fromkeys(choices))[:_MOST_SHOTS]
    ]
    return sorted(found, key=lambda shot: not shot.allowed)
