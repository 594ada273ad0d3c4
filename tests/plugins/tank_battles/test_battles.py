"""Skirmish odds, armies, the umpire and whole games."""

import random
from fractions import Fraction

import pytest

import hulldown
from hulldown import RulesError, Text
from hulldown.testing import self_play


@pytest.fixture(scope="module")
def rules():
    return hulldown.load("tank_battles")


def play(game, *choices):
    for choice in choices:
        game.play(choice)
    return [str(choice) for choice in game.choices()]


def shares(attack, defence, *chances):
    lines = [
        f'example "{attack} dice against {defence}":',
        "    given scenario close_quarters",
        "    when skirmish r1",
        f"    when attack_with {attack}",
        f"    when defend_with {defence}",
    ]
    return lines + [f"    then the chance that first_losses is {lost} is {p}" for lost, p in enumerate(chances)]


def test_the_odds_of_one_roll():
    lines = [
        'house rules "One roll" for tank_battles',
        "value first_losses: number of blue's casualties",
        'rule "Stop at one":',
        "    instead of go_on_or_stop:",
        "        break_off",
        *shares(1, 1, "7/12", "5/12"),
        *shares(2, 1, "91/216", "125/216"),
        *shares(3, 1, "49/144", "95/144"),
        *shares(1, 2, "161/216", "55/216"),
        *shares(2, 2, "581/1296", "35/108", "295/1296"),
        *shares(3, 2, "2275/7776", "2611/7776", "1445/3888"),
    ]
    results = hulldown.run_examples(hulldown.load(Text("one.rules", "\n".join(lines))), packs_only=True)
    assert sum(result.file == "one.rules" for result in results) == 6
    assert [str(problem) for result in results for problem in result.problems] == []


def test_four_against_three_to_the_end(rules):
    odds = rules.start("close_quarters", seed=1).odds("skirmish r1")
    assert odds.exact
    assert odds.removed["b3"] == Fraction(402241935565, 626913312768)


@pytest.mark.parametrize(
    ("red", "words"),
    [
        (["type: tank_4"] * 3, "costs 36 points"),
        (["type: tank_2"], "one team has 6 points and the other 3"),
        (["type: tank_1, tracks: {built_length: 12.5}"], "12 inches long"),
        (["type: tank_1, tracks: {built_width: 7}"], "6 inches wide"),
        (["type: tank_1, tracks: {cannon_height: 13}"], "higher than 12"),
        (["type: trooper, tracks: {bricks_tall: 3}"] * 3, "4 bricks"),
    ],
)
def test_an_illegal_army_is_refused(rules, red, words):
    lines = [
        "game: tank_battles",
        "units:",
        "  - {side: blue, type: tank_1}",
        *(f"  - {{side: red, {u}}}" for u in red),
    ]
    with pytest.raises(RulesError, match=words):
        rules.start(Text("armies.yaml", "\n".join(lines)))


def test_a_plate_holds_nine(rules):
    crew = [f"  - {{type: trooper, side: red, at: [{x}, {y}]}}" for x in (48, 49, 50) for y in (23, 24, 25)]
    lines = ["game: tank_battles", "first: red", "features: [{type: turret, at: [48, 24]}]", "units:", *crew]
    game = rules.start(Text("full.yaml", "\n".join([*lines, "  - {id: late, type: trooper, side: red, at: [40, 24]}"])))
    game.play("move late")
    assert game.why_not("go 46,24").rule == "Room on a plate"
    assert game.why_not("go 45.4,24") is None


def test_an_umpired_fight_for_a_turret_with_typed_dice_and_a_slip(rules):
    game = rules.start("real_table", dice="manual")
    play(game, "roll 6", "roll 1", "go_first", "report_crew centre", "on_plate 1 trooper", "end_movement")
    play(game, "report_crew centre", "on_plate 3 trooper")
    game.undo()
    assert "end_turn" not in play(game, "on_plate 2 trooper", "end_movement")
    assert play(game, "storm centre") == ["attack_with 2", "attack_with 1"]
    play(game, "attack_with 2", "defend_with 1", "roll 6", "roll 2", "roll 5")
    play(game, "fire_turret centre", "trooper_down red trooper", "done", "end_turn")
    view = game.view()
    assert [view["sides"][side]["tracks"]["tally"] for side in ("red", "blue")] == [0, 2]
    assert sum(unit["side"] == "red" for unit in view["units"]) == 23


def test_a_count_has_its_own_number_in_the_umpires_menu(rules):
    game = rules.start("real_table", dice="manual")
    listed = play(game, "roll 6", "roll 1", "go_first", "report_crew centre")
    assert listed == [f"on_plate {count} trooper" for count in (*range(1, 10), 0)]


def test_an_umpired_fight_on_a_plate_must_be_a_storm(rules):
    game = rules.start("real_table", dice="manual")
    play(game, "roll 6", "roll 1", "go_first", *["report_crew centre", "on_plate 2 trooper", "end_movement"] * 2)
    assert play(game, "report_contact") == ["no_crew"]


def test_the_umpire_never_asks_for_a_point():
    game = hulldown.load("tank_battles", *hulldown.load("tank_battles").shipped_packs).start("real_table", seed=2)
    whim, asked = random.Random(2), set()
    while not game.over:
        choices = game.choices()
        assert not any("," in str(choice) for choice in choices)
        asked |= {choice.name for choice in choices}
        game.play(whim.choice(choices))
    assert asked >= {"report_crew", "report_contact", "flag_down", "attack_with"}


@pytest.mark.parametrize(
    ("options", "scenario"),
    [({"rounds": 2}, None), ({"rounds": 1, "players": 4, "objective": "king_of_the_hill"}, "real_table")],
)
def test_it_conforms(options, scenario):
    assert self_play(hulldown.load("tank_battles", options=options), scenario, games=1).faults == []


def test_eight_players_fight_to_the_last_piece():
    rules = hulldown.load("tank_battles", options={"players": 8, "ending": "last_piece"})
    assert len(rules.start(seed=1).view()["reserves"]) == 4 * 23 + 4 * 15
    assert hulldown.simulate(rules, games=2, jobs=1).endings == {"The last piece": 2}
