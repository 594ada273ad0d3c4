"""Every installed game through PettingZoo's and OpenSpiel's own tests, then what those cannot know to ask."""

import copy
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import pytest

pytest.importorskip("pyspiel")

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, seed_test

import hulldown
from hulldown import Text
from hulldown.frontends import openspiel, pettingzoo
from hulldown.frontends.arrays import Encoder

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

# Eight sides, a secret step, a group, edges, markers and tracks of several types.
MELEE = """game "Melee"
sides: ash, birch, cedar, damson, elm, fir, gorse, hazel
board: 8 by 3 hexes
unit man
terrain woods
terrain wall:
    on: edges
marker smoke on each place
track bid on each side: 0
track clock: 06:30
track rally_point: a place
step game:
    put woods on c2
    put smoke on d3
    put wall on edge of b2 toward s
    set rally_point to e3
    for each side in sides:
        repeat 2 times:
            create man for side at first of (places that are empty)
    for each side in sides secretly:
        side chooses:
            offer(amount: number from 1 to 3):
                set side's bid to amount
    for each side in sides:
        side takes an action
    nobody wins
action charge(men: group of friendly units):
    roll luck: d6
    side wins when luck + number of men + side's bid is at least 10
"""
RULESETS = {name: (name,) for name in hulldown.games()} | {
    "dig_in": ("tactical", "dig_in"),
    "melee": (Text("melee.rules", MELEE),),
}


@pytest.fixture(params=RULESETS)
def rules(request):
    return hulldown.load(*RULESETS[request.param])


def test_pettingzoo_accepts_it(rules):
    api_test(pettingzoo.env(rules, max_moves=80), num_cycles=100)
    seed_test(lambda: pettingzoo.env(rules), num_cycles=10)


def test_openspiel_accepts_it(rules):
    pyspiel.random_sim_test(openspiel.game(rules, max_moves=80), num_sims=1, serialize=False, verbose=False)


def test_a_state_can_be_serialised_and_a_game_loaded_by_name():
    pyspiel.random_sim_test(openspiel.game(hulldown.load("pig"), max_moves=20), 1, serialize=True, verbose=False)
    named = pyspiel.load_game("hulldown(rules=tactical+dig_in,scenario=duel)").new_initial_state()
    assert "dig_in r3" in map(named.action_to_string, named.legal_actions())


def test_chance_nodes_give_the_odds_of_the_rules():
    state = openspiel.game(hulldown.load("tactical"), "duel").new_initial_state()
    state.apply_action(state.string_to_action("attack r1 b1"))
    assert state.is_chance_node()
    kills = [
        Fraction(chance).limit_denominator(100)
        for face, chance in state.chance_outcomes()
        if "b1" not in [unit["id"] for unit in state.child(face).game.view()["units"]]
    ]
    assert kills == [Fraction(1, 6)] * 2  # a long shot hits on a 5 or a 6


def test_openspiels_mcts_bot_plays_tactical_and_sees_a_win():
    scenario = """game: tactical
first: red
options: {size: 6}
units:
  - {id: r1, type: tank, side: red, at: A2}
  - {id: b1, type: soldier, side: blue, at: F6}
"""
    rules, dice = hulldown.load("tactical"), np.random.RandomState(1)

    def play(text):
        game = openspiel.game(rules, Text("race.yaml", text), max_moves=40)
        bot = mcts.MCTSBot(game, 2, 40, mcts.RandomRolloutEvaluator(1, dice), random_state=dice)
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(dice.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state))
        return state

    assert play(scenario).game.over
    one_move_from_home = play(scenario.replace("A2", "A4"))
    assert (len(one_move_from_home.history()), one_move_from_home.returns()) == (1, [1, -1])


def test_a_secret_deployment_is_not_observed():
    rules = hulldown.load("tactical")
    seen = []
    for action in (0, 5):
        env, state = pettingzoo.env(rules), openspiel.game(rules).new_initial_state()
        env.reset(seed=1)
        env.step(action)
        state.apply_action(action)
        seen.append(
            [
                (
                    env.observe(side)["observation"].tolist(),
                    state.observation_tensor(n),
                    state.information_state_string(n),
                )
                for n, side in enumerate(("red", "blue"))
            ]
        )
    assert all(one != other for one, other in zip(seen[0][0], seen[1][0], strict=True))
    assert seen[0][1] == seen[1][1]


def test_an_observation_lays_out_the_table():
    env = pettingzoo.env(hulldown.load("tactical"), "duel")
    env.reset(seed=1)
    seen = env.observe("red")
    board = env.parts(seen["observation"])["board"]
    assert np.argwhere(board[:, :, 0]).tolist() == [[0, 5], [1, 2], [2, 4]]  # F1, C2 and E3
    assert seen["action_mask"].sum() == len(env.game.choices()) and not env.observe("blue")["action_mask"].any()
    row = seen["choices"][[str(choice) for choice in env.choices("red")].index("move r1 D3")]
    assert row[1:7].tolist() == [5, 0, 0, 4, 3, 0]  # r1 follows b1 to b4, and D is column 4


def test_terrain_markers_edges_and_tracks_are_observed():
    env = pettingzoo.env(hulldown.load(Text("melee.rules", MELEE)))
    env.reset(seed=1)
    parts = env.parts(env.observe("ash")["observation"])
    ground = np.argwhere(parts["board"][:, :, 8:]).tolist()
    assert len(ground) == 3 and [1, 2, 0] in ground and [2, 3, 2] in ground  # a wall, woods on C2 and smoke on D3
    assert parts["game"][-3:].tolist() == [6 * 60 + 30, 5, 3]


def test_points_degrees_cards_and_features_are_observed(monkeypatch):
    game = hulldown.load("tactical").start("duel")
    view = game.view("red") | {
        "board": {"shape": "table", "width": 48, "depth": 36},
        "features": [{"type": "woods", "outline": [[1, 1], [4, 1], [4, 5]]}],
        "cards": [
            {"id": "c1", "type": "ambush", "pile": "hand", "side": "red"},
            {"id": None, "type": None, "pile": "hand", "side": "blue"},
        ],
    }
    view["units"] = [view["units"][0] | {"at": [12.5, 30], "facing": 90}]
    monkeypatch.setattr(game, "view", lambda: view)
    encoder = Encoder(game)
    parts = encoder.parts(encoder.observe(view, []))
    assert parts["units"][0, 8:12].tolist() == pytest.approx([12.5, 30, 1, 0])  # after 3 states, 2 sides and 3 types
    assert (parts["cards"] > 0).tolist() == [[True] * 4, [True, False, True, True]]
    assert (parts["other"] != encoder.parts(encoder.observe(view | {"features": []}, []))["other"]).any()
    aimed = hulldown.Choice("red", "move", (hulldown.Argument("goal", "place", "12.5,30"),))
    assert encoder.describe(view, [aimed])[0, 1:3].tolist() == [12.5, 30]


def test_the_environment_plays_the_game_of_its_seed_and_rewards_the_winner():
    rules, picker = hulldown.load("tactical"), random.Random(3)
    env, twin, totals = pettingzoo.env(rules, "duel"), rules.start("duel", seed=9), {}
    env.reset(seed=9)
    for agent in env.agent_iter():
        _, totals[agent], done, _, _ = env.last(observe=False)
        action = None if done else picker.randrange(len(twin.choices()))
        env.step(action)
        if not done:
            twin.play(twin.choices()[action])
    assert env.game.history == twin.history and len(twin.winners) == 1
    assert totals == {side: 1 if side in twin.winners else -1 for side in ("red", "blue")}


@pytest.mark.parametrize("action", [-1, 900, None])
def test_a_masked_action_is_refused(action):
    env = pettingzoo.env(hulldown.load("tactical"), "duel")
    env.reset(seed=1)
    with pytest.raises(ValueError, match="red has the actions 0 to"):
        env.step(action)
    assert not env.game.history


@pytest.mark.parametrize(("module", "missing"), [("pettingzoo", "gymnasium"), ("openspiel", "pyspiel")])
def test_a_missing_extra_says_how_to_install_it(module, missing):
    code = f"import sys; sys.modules['{missing}'] = None; import hulldown.frontends.{module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.strip().endswith('pip install "hulldown[ai]"')


def test_openspiel_is_told_that_the_game_needs_parameters():
    (kind,) = (kind for kind in pyspiel.registered_games() if kind.short_name == "hulldown")
    assert not kind.default_loadable
    with pytest.raises(ValueError, match="name the game"):
        pyspiel.load_game("hulldown")


@pytest.mark.parametrize("duplicate", [lambda env: pickle.loads(pickle.dumps(env)), copy.deepcopy])
def test_an_environment_that_is_pickled_or_copied_plays_on_alike(duplicate):
    def play(env, moves):
        for _ in range(moves):
            env.step(len(env.choices(env.agent_selection)) // 2)
        seen = env.last()[0]
        return env.game.history, env.agent_selection, {name: array.tolist() for name, array in seen.items()}

    env = duplicate(pettingzoo.env(hulldown.load("tactical", "dig_in")))
    env.reset(seed=4)
    for moves in (3, 14):  # within the secret deployment, and after it
        before, twin = play(env, moves), duplicate(env)
        ahead = play(twin, 4)
        assert play(env, 0) == before and play(env, 4) == ahead
    env.reset()
    twin.reset()
    assert twin.game.seed == env.game.seed
