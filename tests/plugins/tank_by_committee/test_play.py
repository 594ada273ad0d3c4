"""Whole games: conformance, seats, the deal, the preview and the bots."""

import json
import random
from itertools import permutations
from pathlib import Path

import pytest
from shapely import Polygon, box

import hulldown
from hulldown.testing import self_play

GAME = "tank_by_committee"
PACKS = ("gremlin", "ablative_armour", "balloons")


def test_the_packs_play_together():
    rules = hulldown.load(GAME, *PACKS)
    result = hulldown.simulate(rules, games=50, seed=1, jobs=1)
    assert result.unfinished == 0
    assert result.endings["Last balloon"] > 25


@pytest.mark.parametrize(
    ("players", "scenario"),
    [(3, "capture_the_flag"), (4, "treasure_hunt"), (5, "proving_ground"), (6, "proving_ground")],
)
def test_each_number_of_players_conforms(players, scenario):
    """test_conformance.py plays every scenario with two."""
    assert self_play(hulldown.load(GAME, options={"players": players}), scenario, games=1).faults == []


def test_seats_do_not_change_a_collision():
    """Three tanks pile up against a boulder. The same dice must give each the same place and damage from any seat."""
    rules = hulldown.load(GAME, options={"players": 3})
    tanks = {
        "south": ([18, 13.5], 0, "lunge_right_cone_centre", "repel"),
        "west": ([14, 17], 90, "lunge_left_reflect_collisions", "tractor"),
        "north": ([19, 20], 180, "turn_45_left_attack_sphere", "d3_damage"),
    }
    results = []
    for seats in permutations(tanks):
        seated = list(zip(("red", "blue", "green"), seats, strict=True))
        scenario = {
            "game": GAME,
            "tracks": {"round_limit": 1},
            "features": [{"type": "boulder", "at": [22, 16]}],
            "units": [
                {"id": name, "type": "tank", "side": side, "at": tanks[name][0], "facing": tanks[name][1]}
                for side, name in seated
            ],
            "sides": {
                side: {"tracks": {"plan": [tanks[name][2]], "chosen_attack": [tanks[name][3]]}} for side, name in seated
            },
        }
        game = rules.start(hulldown.Text("pile_up.yaml", json.dumps(scenario)), seed=3)
        assert sum(event.text.startswith("crash") for event in game.log()) == 3
        results.append({u["id"]: (u["at"], u["facing"], u["tracks"]["damage"]) for u in game.view()["units"]})
    assert all(result == results[0] for result in results)


def offered(game, side, verb):
    return [str(choice).split()[1] for choice in game.choices(side) if str(choice).startswith(verb)]


def test_the_deal_with_six_players_who_reject_everything():
    game = hulldown.load(GAME, options={"players": 6}).start(seed=1)
    for count in (2, 8):
        for side in game.sides:
            cards = max(offered(game, side, "mulligan"), key=lambda group: group.count("+"))
            assert len(cards.split("+")) == count
            game.play(f"mulligan {cards}", side)
    attack_types = []
    for side in game.sides:
        assert len(offered(game, side, "program")) == 6  # eight, less the tank and one discard
        for _ in range(2):
            game.play(game.choices(side)[0])
        held = offered(game, side, "load")
        assert (len(held), sum(card.startswith("d3_damage") for card in held)) == (3, 1)
        attack_types += held
    assert len(set(attack_types)) == 18


def test_rounds_grow_to_six_cards():
    """With damage ignored, nobody runs short of cards."""
    unhurt = f'house rules "Unhurt" for {GAME}\nrule "Unhurt":\n    instead of take_damage:\n        stop\n'
    game, dice = hulldown.load(GAME, hulldown.Text("unhurt.rules", unhurt)).start(seed=2), random.Random(2)
    while not game.over:
        game.play(dice.choice(game.choices()))
    verbs = " ".join(turn.choice.split()[0] for turn in game.history if turn.side == "red")
    assert [part.count("program") for part in verbs.split("load")[:-1]] == [2, 3, 4, 5, 6, 6, 6, 6]


def test_the_preview_is_where_the_tank_then_goes():
    game = hulldown.load(GAME).start("proving_ground", seed=4)
    while not offered(game, "red", "program"):
        game.play("decline")
    assert game.preview("red") == []
    for _ in range(2):
        game.play(min(game.choices("red"), key=lambda choice: "turn" not in str(choice)))
    preview = game.preview("red")
    assert game.preview("blue") == []
    while not game.over:
        game.play(game.choices()[0])
    moves = [event.details["to"] for event in game.log() if event.rule == "drive" and event.kind == "move"]
    assert [stop["at"] for stop in preview] == moves[::2]
    turns = [event.details for event in game.log() if event.rule == "drive" and "facing" in event.details]
    assert [stop["facing"] for stop in preview] == [
        turn["facing"] for turn in turns if turn["unit"] == turns[0]["unit"]
    ]


def test_each_move_overlaps_the_last_card_and_left_mirrors_right():
    rules = hulldown.load(GAME)

    def after(move):
        scenario = f"game: {GAME}\ntracks: {{round_limit: 1}}\nsides: {{red: {{tracks: {{plan: [{move}_heal]}}}}}}"
        return rules.start(hulldown.Text("move.yaml", scenario)).view()["units"][0]

    for move in ("lunge", "shift", "turn_45", "turn_60", "turn_75"):
        left, right = after(f"{move}_left"), after(f"{move}_right")  # from 18,3, facing north
        assert right["at"][0] > 18
        assert left["at"] == pytest.approx([36 - right["at"][0], right["at"][1]])
        assert right["facing"] == -left["facing"] % 360 == int(move.partition("_")[2] or 0)
        assert Polygon(right["outline"]).overlaps(box(16.75, 1.25, 19.25, 4.75))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("units: [{type: tank, side: red, at: [9, 9]}]", "blue has 0 tanks"),
        ("units: [{type: tank, side: red, at: [9, 9]}, {type: tank, side: blue, at: [1, 1]}]", "starts in a collision"),
        ("units: [{type: tank, side: red}, {type: tank, side: blue}]", "r1 has no place to start"),
        ("options: {objective: race}", "this race has no gates"),
        ("options: {objective: capture_the_flag}", "red has no end zone"),
        (
            "options: {objective: capture_the_flag}\nfeatures: [{type: end_zone, at: [9, 9], tracks: {owner: red}}]",
            "red has no enemy flag",
        ),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(lines, message):
    with pytest.raises(hulldown.RulesError, match=message):
        hulldown.load(GAME).start(hulldown.Text("mine.yaml", f"game: {GAME}\n{lines}"))


@pytest.mark.parametrize(
    ("table", "places"),
    [
        ("{width: 36, depth: 36}", [[18, 3], [18, 33]]),
        ("{width: 20, depth: 20}", [[10, 3], [10, 17]]),
        ("{width: 60, depth: 48}", [[30, 3], [30, 45]]),
    ],
)
def test_the_starting_ring_fits_the_table(table, places):
    game = hulldown.load(GAME).start(hulldown.Text("mine.yaml", f"game: {GAME}\ntable: {table}"))
    assert [unit["at"] for unit in game.view()["units"]] == places


def test_greedy_beats_random():
    rules, games = hulldown.load(GAME), 20
    first, second = (
        hulldown.simulate(rules, games=games, bots=bots, seed=1, jobs=1)
        for bots in (("greedy", "random"), ("random", "greedy"))
    )
    decided = 2 * games - first.draws - second.draws
    assert decided >= games
    assert first.wins["red"] + second.wins["blue"] >= 0.75 * decided


def test_the_page_lists_every_shipped_pack():
    page = (Path(__file__).parents[3] / "docs" / "games" / f"{GAME}.md").read_text(encoding="utf-8")
    assert [pack for pack in hulldown.load(GAME).shipped_packs if f"| `{pack}` |" not in page] == []


def test_a_new_attack_type_needs_only_its_place_in_the_deck():
    pack = """house rules "Flares" for tank_by_committee
change deck attack_types:
    effect: [6 * d3_damage, spin_clockwise, spin_counterclockwise, repel, tractor, 3 * flare]

example "A flare counts as an attack type":
    given scenario proving_ground
    then all attack_types are attack_card and no tank_cards that are attack_card
"""
    results = hulldown.run_examples(hulldown.load(hulldown.Text("flares.rules", pack)), packs_only=True)
    assert [result.passed for result in results] == [True]
