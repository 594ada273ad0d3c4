"""Any game as a PettingZoo environment. It needs the extra `ai`."""

from __future__ import annotations

import copy
import operator
import os
import random
from typing import Any

from hulldown import Choice, Rules, Text
from hulldown.frontends.extras import needs

with needs("ai", "the PettingZoo adapter"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from hulldown.frontends.arrays import Array, Encoder, rewards

__all__ = ["Environment", "env"]

_LARGEST = 2.0**40


def env(
    rules: Rules,
    scenario: str | os.PathLike[str] | Text | None = None,
    max_moves: int = 10_000,
    render_mode: str | None = None,
) -> Environment:
    """An environment whose agents are the sides. It is truncated after `max_moves` choices. Raises RulesError."""
    return Environment(rules, scenario, max_moves, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Action n is the agent's nth choice in `choices(agent)`. Sides that decide at once are asked one by one.

    `game` is the Hulldown game that is being played, secrets and all.
    """

    def __init__(
        self, rules: Rules, scenario: str | os.PathLike[str] | Text | None, max_moves: int, render_mode: str | None
    ) -> None:
        super().__init__()
        self.metadata = {
            "name": f"hulldown_{rules.name}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.game = rules.start(scenario, seed=0)
        self.possible_agents = list(self.game.sides)
        self._scenario, self._max_moves = scenario, max_moves
        self._encoder = encoder = Encoder(self.game)
        self._seeds = random.Random()
        self._moves = 0
        self._listed: dict[str, list[Choice]] = {}
        actions = encoder.limits["choices"]
        self.action_spaces = {side: spaces.Discrete(actions) for side in self.game.sides}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (encoder.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
                choices=spaces.Box(-_LARGEST, _LARGEST, encoder.choices_shape, np.float32),
            )
            for side in self.game.sides
        }

    def __getstate__(self) -> dict[str, Any]:
        """A game is pickled as the way to play it again."""
        return vars(self) | {"game": (self.game.rules, self.game.seed, self.game.history), "_listed": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        rules, seed, history = state["game"]
        self.game = rules.start(self._scenario, seed=seed)
        for turn in history:
            self.game.play(turn.choice, turn.side)

    def __deepcopy__(self, memo: dict[int, Any]) -> Environment:
        """Without playing the game again, since searches copy at every step."""
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__dict__.update(copy.deepcopy(vars(self), memo))
        return twin

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed rolls the dice of `rules.start(seed=seed)`, and settles those of later resets that have none."""
        if seed is None:
            seed = self._seeds.randrange(1 << 31)
        else:
            self._seeds.seed(int(seed))
        self.game = self.game.rules.start(self._scenario, seed=seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._moves, self._skip_agent_selection = 0, None
        self._take_stock()

    def choices(self, agent: str) -> list[Choice]:
        """What each action number means now."""
        if agent not in self._listed:
            self._listed[agent] = self.game.choices(agent)
        return list(self._listed[agent])

    def parts(self, observation: Array) -> dict[str, Array]:
        """The array `observation` cut into game, sides, units, board, cards and other."""
        return self._encoder.parts(observation)

    def observe(self, agent: str) -> dict[str, Any]:
        view, choices = self.game.view(agent), self.choices(agent)
        mask = np.zeros(self._encoder.limits["choices"], np.int8)
        mask[: len(choices)] = agent == self.agent_selection
        return {
            "observation": self._encoder.observe(view, choices),
            "action_mask": mask,
            "choices": self._encoder.describe(view, choices),
        }

    def step(self, action: int | None) -> None:
        """Raises ValueError for an action that is masked out, leaving the game as it was."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        choices = self.choices(agent)
        if action is None or not 0 <= operator.index(action) < len(choices):
            raise ValueError(f"{agent} has the actions 0 to {len(choices) - 1} now, and not {action}")
        self.game.play(choices[action])
        self._moves += 1
        self._cumulative_rewards[agent] = 0.0
        self._take_stock()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What an onlooker has seen since the last choice that was made in the open."""
        events = self.game.log()
        start = max((index for index, event in enumerate(events) if event.kind == "choice"), default=0)
        text = "\n".join(map(str, events[start:]))
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _take_stock(self) -> None:
        game, self._listed = self.game, {}
        self.rewards = dict(zip(game.sides, rewards(game), strict=True))
        self.terminations = dict.fromkeys(game.sides, game.over)
        self.truncations = dict.fromkeys(game.sides, not game.over and self._moves >= self._max_moves)
        self.agent_selection = (*game.to_act, self.agent_selection)[0]
        self._accumulate_rewards()
