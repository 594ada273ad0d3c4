"""What one side knows must not reach another, until the rules show it. Each check raises FaultError."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from hulldown import Choice, Game, Turn
from hulldown.play.api import playthrough_of
from hulldown.testing.checks import FaultError

SECRET_FOLLOWED = 60  # turns
IMAGINED = 3  # other ways that the hidden things might lie, at each decision that is looked at
MOST_ODDS = 3  # that are compared for one pair of secrets, since they are slow


def is_secret(before: Game, side: str, after: Game) -> bool:
    """Whether a choice was made in a secret step, or named a card that others cannot see."""
    own, public = (after.log(reader)[len(before.log(reader)) :] for reader in (side, None))
    return bool(own) and own[0].kind == "choice" and own[:1] != public[:1]


def secrets_are_kept(game: Game, turn: Turn, after: Game, random: Random) -> None:
    """Until a secret step is over, the others must see just what they saw before the choice was made."""
    events = after.log(turn.side)[len(game.log(turn.side)) :]
    if after.over or not all(event.secret for event in events):
        return
    for other in _others(game, turn.side, random):
        choices = game.choices(other) if other else []
        if part := _difference(game, after, other, random.choice(choices) if choices else None):
            raise FaultError(f"{turn.side}'s secret {turn.choice} shows in the {part} of {other or 'an onlooker'}")


def another_secret_looks_alike(game: Game, turns: Sequence[Turn], random: Random) -> None:
    """Play on from two different secrets. Until the rules tell a side something, it must see no difference."""
    owner, kept = turns[0].side, turns[0].choice
    if not (rivals := [str(choice) for choice in game.choices(owner) if str(choice) != kept]):
        return
    rival, one, two = random.choice(rivals), game.copy(), game.copy()
    telling = set(kept.split()) ^ set(rival.split())
    others, odds_left = _others(game, owner, random), MOST_ODDS
    one.play(kept, owner)
    two.play(rival, owner)
    for turn in (None, *turns[1:SECRET_FOLLOWED]):
        if turn and not _play_both(one, two, turn, owner):
            return
        others = [other for other in others if not _is_shown(one, two, owner, other)]
        for other in list(others):
            choices = one.choices(other) if other and odds_left else []
            suspects = [choice for choice in choices if telling & set(str(choice).split())]
            asked = random.choice(suspects or choices) if suspects or (choices and odds_left == MOST_ODDS) else None
            odds_left -= asked is not None
            part = _difference(one, two, other, asked)
            if part == "view" and _backs(one, other) != _backs(two, other):  # which anyone at a table can see
                others.remove(other)
            elif part:
                raise FaultError(
                    f"whether {owner} chose {kept} or {rival} is secret, but after {_last(one)} it shows in the {part}"
                    f" of {other or 'an onlooker'}"
                )
        if not others:
            return


def what_is_hidden_stays_so(game: Game, random: Random) -> None:
    """The side to act must see no difference if the units, tracks and markers that are hidden from it are others."""
    real = playthrough_of(game)
    if not real.prepared.ruleset.secrets or game.over:
        return
    decision = real.decisions()[0]
    for _ in range(IMAGINED):
        state = real.prepared.runtime.redealt(decision.state, random.randrange(1 << 30))
        other = Game(game.rules, real.at(replace(real.now, state=state)))
        if part := _difference(game, other, decision.side, None):
            odd = sorted(set(map(str, game.choices(decision.side))) ^ set(map(str, other.choices(decision.side))))
            cure = f", such as {odd[0]}: reveal it first, or allow the choice and let it fail" if odd else ""
            raise FaultError(f"something that is hidden from {decision.side} shows in its {part}{cure}")


def _last(game: Game) -> str:
    return f"{game.history[-1].side}: {game.history[-1].choice}"


def _others(game: Game, side: str, random: Random) -> list[str | None]:
    """An onlooker, and one other side. Each secret is watched by another, so that many sides cost no more than two."""
    sides = [other for other in game.sides if other != side]
    return [None, *random.sample(sides, min(1, len(sides)))]


def _play_both(one: Game, two: Game, turn: Turn, owner: str) -> bool:
    """The owner's other secret may call for other secret choices."""
    if one.why_not(turn.choice, turn.side):
        return False
    before = one.copy()
    one.play(turn.choice, turn.side)
    if not two.why_not(turn.choice, turn.side):
        two.play(turn.choice, turn.side)
    elif turn.side == owner and owner in two.to_act and is_secret(before, owner, one):
        two.play(two.choices(owner)[0])
    else:
        return False
    return True


def _is_shown(one: Game, two: Game, owner: str, other: str | None) -> bool:
    """Whether the rules have told a difference: by an event in the open, or by whom they ask."""
    secrets = {
        event.text for game in (one, two) for event in game.log(owner) if event.secret and event.kind == "choice"
    }
    news = next((pair for pair in zip_longest(one.log(other), two.log(other)) if pair[0] != pair[1]), ())
    if news:
        return not any(event and (event.secret == owner or event.text in secrets) for event in news)
    return one.to_act != two.to_act


def _backs(game: Game, side: str | None) -> list[tuple[str, ...]]:
    return [(card["side"], card["pile"], card["deck"]) for card in game.view(side)["cards"]]


def _difference(one: Game, two: Game, side: str | None, choice: Choice | None) -> str:
    """The first thing in which two games look different to a side."""
    parts: dict[str, Callable[[Game], object]] = {
        "view": lambda game: game.view(side) | {"to_act": None},  # it is no secret who is still thinking
        "log": lambda game: game.log(side),
        "choices": lambda game: side and game.choices(side),
        "odds": lambda game: choice and game.odds(choice),
    }
    return next((name for name, part in parts.items() if part(one) != part(two)), "")
