"""Any game as an OpenSpiel game, in which each die and each draw is a chance node. It needs the extra `ai`."""

from __future__ import annotations

import itertools
import json
import os
import random
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any
from weakref import WeakValueDictionary

import hulldown
from hulldown.frontends.extras import needs
from hulldown.frontends.resampling import Resampler

with needs("ai", "the OpenSpiel adapter"):
    import numpy as np
    import pyspiel

    from hulldown.frontends.arrays import Encoder, rewards

__all__ = ["Game", "State", "game"]

_PARAMETERS: dict[str, Any] = {"rules": "", "scenario": "", "max_moves": 10_000}
# OpenSpiel finds a game again by its parameters, which cannot hold loaded rules: so they hold a handle on them.
_OPENINGS: WeakValueDictionary[str, _Opening] = WeakValueDictionary()
_SERIALS = itertools.count(1)
# Hidden units are numbered by the seed, which is then picked by so many chance nodes, each with so many outcomes.
_SEED_DRAWS, _SEED_FACES = 3, 1000


class _Opening:
    def __init__(self, rules: hulldown.Rules, scenario: str | os.PathLike[str] | hulldown.Text | None) -> None:
        self.start = partial(rules.start, scenario, dice="manual")
        self.game = self.start(seed=0)
        self.draws = _SEED_DRAWS if any(it.kind == "unit" and it.seen_by != "all" for it in rules.index()) else 0


def game(
    rules: hulldown.Rules, scenario: str | os.PathLike[str] | hulldown.Text | None = None, max_moves: int = 10_000
) -> Game:
    """Its players are the sides, in order. It is drawn after `max_moves` choices and dice. Raises RulesError."""
    handle = f"#{os.getpid()}.{next(_SERIALS)}"
    _OPENINGS[handle] = _kept_alive = _Opening(rules, scenario)
    return Game({"rules": handle, "max_moves": max_moves})


def _game_type(least: int, most: int) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="hulldown",
        long_name="Hulldown",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if least == most == 2 else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=most,
        min_num_players=least,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
        default_loadable=False,  # the rules must be named
    )


def _opening(rules: str, scenario: str) -> _Opening:
    if rules in _OPENINGS:
        return _OPENINGS[rules]
    if not rules or rules.startswith("#"):
        raise ValueError('name the game and any packs, as in: pyspiel.load_game("hulldown(rules=GAME+PACK)")')
    return _Opening(hulldown.load(*rules.split("+")), scenario or None)


class Game(pyspiel.Game):  # type: ignore[misc]
    """Made by `game`, or by `pyspiel.load_game("hulldown(rules=GAME+PACK,scenario=NAME)")`."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _PARAMETERS | (params or {})
        source = _opening(params["rules"], params["scenario"])
        opening = source.game
        players = len(opening.sides)
        info = pyspiel.GameInfo(
            num_distinct_actions=opening.limits["choices"],
            max_chance_outcomes=max(opening.limits["faces"], _SEED_FACES if source.draws else 1),
            num_players=players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if players == 2 else None,
            max_game_length=params["max_moves"],
        )
        super().__init__(_game_type(players, players), info, params)
        self._encoder = Encoder(opening)
        self._start = _Position(source, opening, str(self), params["max_moves"])

    def new_initial_state(self) -> State:
        return State(self, self._start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if params:
            raise ValueError(f"an observation takes no parameters, but was given {params}")
        return _Observer(self._encoder, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class _Position:
    """It never changes, so clones of a state share it."""

    def __init__(
        self, source: _Opening, game: hulldown.Game, name: str, max_moves: int, actions: tuple[int, ...] = ()
    ) -> None:
        self.source, self.game, self.name, self.max_moves, self.actions = source, game, name, max_moves, actions
        self._seeding = len(actions) < source.draws
        self.over = game.over or len(actions) >= max_moves
        self._views: dict[str | None, dict[str, Any]] = {}
        self._next: WeakValueDictionary[int, _Position] = WeakValueDictionary()

    def __deepcopy__(self, memo: object) -> _Position:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.name, self.actions)

    @cached_property
    def choices(self) -> list[hulldown.Choice]:
        if self._seeding and not self.over:
            faces = (hulldown.Argument("seed", "number", face) for face in range(1, _SEED_FACES + 1))
            return [hulldown.Choice("", "roll", (face,)) for face in faces]
        return [] if self.over else self.game.choices()

    @cached_property
    def player(self) -> int:
        if self.over:
            return int(pyspiel.PlayerId.TERMINAL)
        if self.choices and self.choices[0].name == "roll":
            return int(pyspiel.PlayerId.CHANCE)
        return self.game.sides.index(self.game.to_act[0])

    def view(self, side: str | None) -> dict[str, Any]:
        if side not in self._views:
            self._views[side] = self.game.view(side)
        return self._views[side]

    def after(self, action: int) -> _Position:
        if not 0 <= action < len(self.choices):
            raise ValueError(f"there are {len(self.choices)} actions now, counted from 0, and {action} is not one")
        if not (position := self._next.get(action)):
            if self._seeding:
                game = self.source.start(seed=self.game.seed * _SEED_FACES + action)
            else:
                game = self.game.copy()
                game.play(self.choices[action])
            position = _Position(self.source, game, self.name, self.max_moves, (*self.actions, action))
            self._next[action] = position
        return position


def _replayed(name: str, actions: tuple[int, ...]) -> _Position:
    position = _position_of(pyspiel.load_game(name).new_initial_state())
    for action in actions:
        position = position.after(action)
    return position


@lru_cache(maxsize=1)  # a search asks for many samples of one position
def _resampler(start: _Position, position: _Position, player: int) -> Resampler[_Position]:
    line = list(itertools.accumulate(position.actions, _Position.after, initial=start))
    return Resampler(line, position.game.sides[player])


class State(pyspiel.State):  # type: ignore[misc]
    """Action n is the nth of `Game.choices()`, and at a chance node it is a roll of n + 1.

    Sides that decide at once are asked one by one, and do not observe each other's secrets.
    """

    def __init__(self, game: Game, position: _Position) -> None:
        super().__init__(game)
        self._position = position

    @property
    def game(self) -> hulldown.Game:
        """A copy of the Hulldown game as it stands, secrets and all."""
        return self._position.game.copy()

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.over

    def returns(self) -> list[float]:
        return rewards(self._position.game)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        faces = len(self._position.choices)
        return [(face, 1 / faces) for face in range(faces)]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> State:
        """A state that the player cannot tell from this one, with others' secret choices and unseen cards made anew."""
        game = self.get_game()
        if not 0 <= player_id < game.num_players():
            raise ValueError(f"there are {game.num_players()} players, counted from 0, and {player_id} is not one")
        state: State = game.new_initial_state()
        line = _resampler(_position_of(state), self._position, player_id).sample(random.Random(probability_sampler()))
        for action in line[-1].actions:  # OpenSpiel keeps its own history; the positions are those of the line
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(len(self._position.choices)))

    def _apply_action(self, action: int) -> None:
        self._position = self._position.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        position = self._position
        known = player == position.player and 0 <= action < len(position.choices)
        return str(position.choices[action]) if known else f"action {action}"

    def __str__(self) -> str:
        return "\n".join(f"{turn.side}: {turn.choice}" for turn in self._position.game.history)


def _position_of(state: State) -> _Position:
    """For this module alone. The attribute keeps its name, which serialised states hold."""
    return state._position  # noqa: SLF001


class _Observer:
    """With perfect recall there is only text: all that the side has seen happen."""

    def __init__(self, encoder: Encoder, kind: Any) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observation is what one side can see, or what an onlooker can")
        self._encoder, self._recall = encoder, kind.perfect_recall
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self.tensor = None if self._recall else np.zeros(encoder.size, np.float32)
        parts = {} if self.tensor is None else encoder.parts(self.tensor)
        self.dict = {name: part for name, part in parts.items() if part.size}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            position = _position_of(state)
            choices = position.choices if self._private and player == position.player else ()
            self.tensor[:] = self._encoder.observe(position.view(self._side(state, player)), choices)

    def string_from(self, state: State, player: int) -> str:
        position, side = _position_of(state), self._side(state, player)
        events = [str(event) for event in position.game.log(side)] if self._recall else []
        return "\n".join([*events, json.dumps(position.view(side))])

    def _side(self, state: State, player: int) -> str | None:
        return _position_of(state).game.sides[player] if self._private else None


pyspiel.register_game(_game_type(1, 16), Game)
