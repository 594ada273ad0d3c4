"""For two games that differ only in one player's unplayed cards, nothing differs for any other player."""

import json
import random

import pytest

import hulldown

GAME = "tank_by_committee"
pytestmark = pytest.mark.usefixtures("crash_course")

OTHERS = ("red", "green")
ACTIONS = ("ray_left", "ray_right", "cone_left", "cone_right", "attack_sphere", "heal", "reflect_attacks")


@pytest.fixture(scope="module")
def rules():
    return hulldown.load(GAME, options={"players": 3})


def dealt(rules, move, attack_type):
    """Blue's hand and spare attack type are as given. Every card of a hand has the same move."""

    def cards(move, *attack_types):
        piles = {"hand": [f"{move}_{action}" for action in ACTIONS], "attack_cards": list(attack_types)}
        return {"tracks": piles}

    places = {"red": [12, 10], "blue": [18, 10], "green": [24, 10]}
    scenario = {
        "game": GAME,
        "features": [{"type": "treasure", "at": [18, 18]}],
        "units": [{"type": "tank", "side": side, "at": place, "facing": 0} for side, place in places.items()],
        "sides": {
            "red": cards("lunge_right", "d3_damage", "repel"),
            "blue": cards(move, "d3_damage_2", attack_type),
            "green": cards("lunge_left", "d3_damage_3", "repel_2"),
        },
    }
    return rules.start(hulldown.Text("dealt.yaml", json.dumps(scenario)), seed=5)


def known_to(game, side):
    known = [game.view(side), game.log(side), game.preview(side), choices := list(map(str, game.choices(side)))]
    if choices:
        known.append(game.odds(choices[0], side).to_json())
        known += [str(hulldown.Bot(name, seed=1, budget=20).choose(game, side)) for name in hulldown.bots()]
    return known


def assert_alike(one, other):
    assert one.view("blue") != other.view("blue")
    assert (one.view(), one.log()) == (other.view(), other.log())
    for side in OTHERS:
        assert known_to(one, side) == known_to(other, side)


def test_another_hand_and_another_plan_show_to_nobody(rules):
    one, other = dealt(rules, "shift_left", "tractor"), dealt(rules, "turn_60_right", "spin_clockwise")
    assert_alike(one, other)
    # Red's last choice is left unmade, since it turns the cards over. Its odds must not foretell them.
    for side in ("blue", "red", "blue", "green", "blue", "green", "green", "red"):
        told = [game.play(game.choices(side)[-1]) for game in (one, other)]
        assert side == "blue" or told[0] == told[1]
        assert_alike(one, other)


def test_cards_left_in_the_hand_stay_secret_after_the_round(rules):
    one, other = dealt(rules, "shift_left", "tractor"), dealt(rules, "shift_left", "spin_clockwise")
    while one.view()["tracks"]["rounds_played"] < 2:
        choice = next(choice for choice in one.choices() if str(choice) != "load tractor")
        for game in (one, other):
            game.play(str(choice), choice.side)
    assert_alike(one, other)


def test_nobody_is_told_what_is_discarded_or_what_the_gremlin_takes():
    game, dice = hulldown.load(GAME, "gremlin").start(seed=1), random.Random(1)
    while not game.over:
        game.play(dice.choice(game.choices()))
    for side in game.sides:
        moved = [event.details for event in game.log(side) if event.kind == "card"]
        hidden = [move["card"] for move in moved if move["pile"] in ("discards", "gremlin")]
        hands = [move["card"] for move in moved if move["pile"] == "hand" and move["side"] != side]
        assert len(hidden) > 20
        assert set(hidden + hands) == {None}
