"""The shared parts, each in a small game."""

from collections import Counter
from pathlib import Path

import pytest

import hulldown
from core.play.proving import after, listed, pack, problem, track, units
from hulldown import Text
from hulldown.play.loading.gathering import gather
from hulldown.play.loading.sources import parts


def game(needs, text, sides="red, blue", board="5 by 5 squares"):
    heading = f'game "Trial"\nneeds {needs}\nsides: {sides}\nboard: {board}\nunit scout\n'
    rules = hulldown.load(Text("trial.rules", heading + text))
    assert not rules.warnings
    return rules


def field(*placed, more=""):
    lines = "".join(f"  - {{type: scout, side: {side}, at: {at}}}\n" for side, at in placed)
    return Text("field.yaml", f"game: trial\n{more}units:\n{lines}")


PAIR = field(("red", "A1"), ("blue", "E5"))
TURNS = "step game:\n    roll_off\n    play_rounds\nstep sequence_of_play:\n    take_turns\n"


def test_a_tie_in_the_roll_off_is_rolled_again():
    played = game("roll_off, alternating_turns, round_limit", TURNS).start(PAIR, dice="manual")
    rollers = []
    for die in (5, 5, 3, 4):
        rollers += played.to_act
        played.play(f"roll {die}")
    assert rollers == ["red", "blue", "red", "blue"]
    assert played.view()["first"] == "blue"


def test_three_sides_draw_lots_for_the_first_move():
    rules = game("roll_off, alternating_turns, round_limit", TURNS, "red, blue, green")
    starters = [after(rules.start(PAIR, dice="manual"), f"roll {lot}").view()["first"] for lot in (1, 2, 3)]
    assert starters == ["red", "blue", "green"]


def test_every_part_is_needed_by_a_shipped_game_or_starter():
    games = [*hulldown.games(), *(parts()["rounds"].parents[1] / "starters").glob("*/*.rules")]
    used = {Path(text.file) for name in games for text in gather(name, ())[0].texts}
    assert [name for name, path in parts().items() if path not in used] == []


@pytest.mark.parametrize(("standing", "winners"), [("0", ()), ("1 if side is blue otherwise 0", ("blue",))])
def test_the_side_that_stands_best_after_the_last_round_wins(standing, winners):
    changes = f"replace value round_limit: 2\nreplace value standing(side: side): {standing}\n"
    played = after(game("roll_off, alternating_turns, round_limit", TURNS + changes).start(PAIR), *["end_turn"] * 3)
    assert not played.over
    assert (after(played, "end_turn").over, tuple(played.winners)) == (True, winners)


def test_each_unit_has_one_counter_in_the_bag():
    rules = game("bag_of_orders, round_limit", "step game:\n    play_rounds\nstep sequence_of_play:\n    draw_orders\n")
    played, ordered = rules.start(field(("red", "A1"), ("red", "A2"), ("blue", "E5")), seed=3), Counter()
    while not played.over:
        ordered[choice := listed(played)[0]] += 1
        played.play(choice)
    assert ordered == {"hold r1": 6, "hold r2": 6, "hold b1": 6}


@pytest.mark.parametrize(
    ("board", "near", "laid", "spots"),
    [
        ("5 by 5 squares", "1", "terrain: {A1: objective, E5: objective}\n", ("A2", "E4", "D4")),
        (
            '24" by 24" table',
            '3"',
            "features:\n" + "".join(f"  - {{type: objective, at: [{n}, {n}], diameter: 1}}\n" for n in (4, 20)),
            ("[4, 7]", "[20, 17]", "[17, 20]"),
        ),
    ],
)
def test_an_objective_counts_only_for_a_side_that_has_it_alone(board, near, laid, spots):
    text = f"value holding_range: {near}\nstep game:\n    score_objectives\n    take_turns\n"
    rules = game("objectives, alternating_turns", text, board=board)
    sides = rules.start(field(*zip(("red", "red", "blue"), spots, strict=True), more=laid)).view()["sides"]
    assert [side["tracks"]["victory_points"] for side in sides.values()] == [1, 0]


def test_a_name_that_a_part_expects_is_explained_on_its_line():
    found = problem(game, "objectives", "step game:\n    score_objectives\n")
    assert "your game declares holding_range" in str(found)


def test_a_pack_can_need_a_part_and_use_some_of_it():
    text = 'needs morale\nrule "Near miss":\n    after miss:\n        test_morale(target)\n'
    rules = hulldown.load("tactical", pack(text, game="tactical"))
    assert not rules.warnings
    duel = "game: tactical\nfirst: red\nunits:\n  - {type: artillery, side: red, at: C2}\n"
    duel += "  - {type: tank, side: blue, at: C4}\n"
    played = after(rules.start(Text("duel.yaml", duel), dice="manual"), "attack r1 b1", "roll 1", "roll 4", "roll 4")
    assert units(played)["b1"]["markers"] == ["broken"]
    played = after(hulldown.resume(Text("save.json", played.saved())), "attack r1 b1", "roll 1", "roll 4", "roll 4")
    assert "b1" not in units(played)


def test_a_game_made_of_parts_is_saved_whole():
    played = after(game("roll_off, alternating_turns, round_limit", TURNS).start(PAIR), "end_turn", "end_turn")
    assert track(hulldown.resume(Text("save.json", played.saved())), "rounds_played") == 1
