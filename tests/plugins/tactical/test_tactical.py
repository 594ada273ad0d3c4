"""The rulings that the examples cannot show, and the worked cases under each sample pack."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

import hulldown
from core.play.proving import after, listed, units

TYPES = {"s": "soldier", "t": "tank", "a": "artillery"}


@pytest.fixture(scope="module")
def tactical():
    return hulldown.load("tactical")


def field(rules, red, blue, **options):
    """Each army is written as in "sA1 tB2". Red starts, and the dice are typed in."""
    lines = [
        f"  - {{id: {side[0]}{n}, type: {TYPES[word[0]]}, side: {side}, at: {word[1:]}}}"
        for side, army in (("red", red), ("blue", blue))
        for n, word in enumerate(army.split(), 1)
    ]
    text = hulldown.Text("field.yaml", "\n".join(["game: tactical", "first: red", "units:", *lines]))
    return rules.with_options(options).start(text, dice="manual")


def deployed(game):
    while game.choices()[0].name == "deploy":
        game.play(game.choices()[0])
    return game


@pytest.mark.parametrize(
    ("packs", "choice", "removed"),
    [
        ([], "attack r1 b1", {"b1": "1/3"}),
        (["heads_down"], "attack r1 b1", {"b1": "1/6"}),
        (["veteran_gunners"], "attack r1 b1", {"b1": "5/9"}),
        (["no_sprinting"], "attack r1 b1", {"b1": "1/2"}),
        ([], "attack r1 b2", {"b2": "1/3"}),
        (["thick_armour"], "attack r1 b2", {}),
        (["return_fire"], "attack r1 b2", {"b2": "1/3", "r1": "2/9"}),
        ([], "attack r3 b2", {"b2": "2/3"}),
        ([], "attack r2 b2", {"b2": "1/3"}),
        (["heavy_tanks"], "attack r2 b2", {"b2": "1/2"}),
        (["heads_down", "veteran_gunners"], "attack r1 b1", {"b1": "11/36"}),
    ],
)
def test_worked_cases(packs, choice, removed):
    odds = hulldown.load("tactical", *packs).start("duel").odds(choice)
    assert (odds.exact, odds.removed) == (True, {unit: Fraction(chance) for unit, chance in removed.items()})


def test_a_shot_out_of_range_is_refused_in_so_many_words(tactical):
    assert "out of range" in tactical.start("duel").why_not("attack r3 b1").message


@pytest.mark.parametrize(("ranges", "reach"), [("long", (1, 2, 3)), ("short", (1, 1, 2))])
def test_ranges_are_maxima_in_kings_steps(tactical, ranges, reach):
    for kind, most in zip(TYPES, reach, strict=True):
        game = field(tactical, f"{kind}A2", "tB3 tC4 tD5 tE6", ranges=ranges)
        assert listed(game, "attack") == [f"attack r1 b{n}" for n in range(1, most + 1)]


def test_a_unit_in_the_open_reaches_24_squares(tactical):
    assert len(listed(field(tactical, "sD4", "sH8"), "move")) == 24


@pytest.mark.parametrize(
    ("kind", "played", "left"),
    [
        ("s", ["attack r1 b1", "roll 1"], set()),
        ("t", ["attack r1 b1", "roll 1"], {"move"}),
        ("t", ["attack r1 b1", "roll 6"], {"move"}),
        ("t", ["attack r1 b1", "roll 6", "move r1 D3"], set()),
        ("t", ["move r1 C4"], set()),
        ("a", ["move r1 C4"], set()),
        ("a", ["attack r1 b1", "roll 6"], {"attack"}),
        ("a", ["attack r1 b1", "roll 1", "attack r1 b1", "roll 1"], set()),
    ],
)
def test_what_a_unit_may_still_do(tactical, kind, played, left):
    game = after(field(tactical, f"{kind}D4", "tD5 tE5"), *played)
    assert {choice.name for choice in game.choices()} == left | {"end_turn"}
    assert units(game)["r1"]["tracks"]["ready"] == bool(left)


@pytest.mark.parametrize(("target", "behind"), [("D5", "D6"), ("E5", "F6"), ("C4", "B4"), ("E3", "F2")])
def test_a_push_goes_straight_away_and_destroy_is_listed_first(tactical, target, behind):
    game = after(field(tactical, "sD4", f"t{target} tH8"), "attack r1 b1", "roll 3")
    assert (game.to_act, listed(game)) == (("red",), ["destroy", "push"])
    assert "b1" not in units(after(game.copy(), "destroy"))
    assert units(after(game, "push"))["b1"]["at"] == behind


def test_nothing_is_pushed_off_the_board(tactical):
    assert "b1" not in units(after(field(tactical, "sG4", "tH4 tH8"), "attack r1 b1", "roll 3"))


def test_with_pushing_on_a_miss_a_hit_destroys(tactical):
    game = field(tactical, "sD4", "tD5 tH8", pushing="on_a_miss")
    assert "b1" not in units(after(game, "attack r1 b1", "roll 3"))


def test_a_unit_pushed_to_the_far_row_wins_only_by_moving_on_it(tactical):
    game = after(field(tactical, "sC3", "tC2"), "attack r1 b1", "roll 3", "push", "end_turn")
    assert not game.over
    assert after(game, "move b1 D1").winners == ("blue",)


def squares(columns, rows):
    return {column + row for column, row in itertools.product(columns, rows)}


BLOCKS = [squares(columns, rows) for columns in ("CDE", "DEF") for rows in ("345", "456")]


@pytest.mark.parametrize(
    ("centre", "areas"), [("blocks", BLOCKS), ("middle_sixteen", [squares("CDEF", "3456")])], ids=["blocks", "sixteen"]
)
def test_the_centre_against_a_count_of_squares(tactical, centre, areas):
    held = []
    for army in list(itertools.combinations(sorted(squares("BCDEF", "3456")), 5))[::97]:
        game = after(field(tactical, " ".join(f"s{at}" for at in army), "sH8", centre=centre), "end_turn")
        held.append(any(area.issuperset(army) for area in areas))
        assert game.ending == ("Hold the centre" if held[-1] else None)
    assert any(held)
    assert not all(held)


def test_the_centre_is_lost_by_leaving_it(tactical):
    game = field(tactical, "sC3 sD3 tE3 tC4 aD4", "sH8")
    assert not after(game, "move r1 A3", "end_turn").over


def test_only_a_type_that_the_enemy_began_with_can_be_wiped_out(tactical):
    game = field(tactical, "aD4", "tD5 tE5 sF5")
    assert not game.over
    assert after(game, "attack r1 b3", "roll 5").ending == "Wipe out a type"


def test_in_a_race_only_the_far_row_wins_but_a_side_with_no_units_still_loses(tactical):
    game = after(field(tactical, "sC3 sD3 tE3 tC4 aD4", "tD5 sF5", race_only=True), "attack r5 b1", "roll 6")
    assert not after(game, "end_turn", "end_turn").over
    assert after(game, "attack r5 b2", "roll 6").winners == ("red",)


def test_thirty_rounds_are_a_draw(tactical):
    game = after(tactical.start("duel"), *["end_turn"] * 59)
    assert not game.over
    assert (after(game, "end_turn").ending, game.winners) == ("Out of time", ())


@pytest.mark.parametrize(
    ("options", "army", "rows"),
    [
        ({}, {"soldier": 2, "tank": 2, "artillery": 2}, "18"),
        ({"size": 6}, {"soldier": 2, "tank": 2, "artillery": 2}, "16"),
        ({"army": "soldiers"}, {"soldier": 3}, "18"),
        ({"army": "tanks"}, {"tank": 3}, "18"),
        ({"army": "guns"}, {"artillery": 3}, "18"),
    ],
)
def test_each_side_sets_up_on_its_back_row(tactical, options, army, rows):
    game = deployed(tactical.with_options(options).start(seed=1))
    for side, row in zip(game.sides, rows, strict=True):
        own = [unit for unit in units(game).values() if unit["side"] == side]
        assert Counter(unit["type"] for unit in own) == army
        assert {unit["at"][1] for unit in own} == {row}
        assert len({unit["at"] for unit in own}) == len(own)


def test_set_up_is_secret(tactical):
    game = tactical.start(seed=1)
    log = game.log("blue")
    while "red" in game.to_act:
        game.play(game.choices("red")[0])
    assert (len(units(game, "red")), units(game, "blue"), units(game), game.log("blue")) == (6, {}, {}, log)


def test_the_higher_die_starts_and_ties_are_rolled_again(tactical):
    game = deployed(tactical.start(dice="manual"))
    assert [after(game, f"roll {die}").to_act for die in (4, 4, 2)] == [("blue",), ("red",), ("blue",)]
    assert after(game, "roll 3").view()["first"] == "blue"


def test_best_of_three(tactical, tmp_path):
    def won_by(game, side):
        runner, squares = {"red": ("r3", ["G5", "G7", "G8"]), "blue": ("b1", ["A2", "A1"])}[side]
        for square in squares:
            while game.why_not(f"move {runner} {square}"):
                game.play("end_turn")
            game.play(f"move {runner} {square}")
        return game

    game = won_by(tactical.start("duel", match="best_of_three"), "red").next_game()
    assert game.to_act == ("blue",)
    won_by(game, "blue").save(tmp_path / "match.json")
    game = hulldown.resume(tmp_path / "match.json").next_game()
    assert (game.to_act, game.match.over) == (("red",), False)
    with pytest.raises(ValueError, match="next game"):
        game.next_game()
    assert won_by(game, "blue").match.winners == ("blue",)


SECOND_WIND = """house rules "Second wind" for tactical
action second_wind(unit: friendly unit):
    set unit's ready to yes
"""


@pytest.mark.parametrize(
    ("kind", "whole_turn"),
    [
        ("s", ["attack r1 b1", "roll 1"]),
        ("t", ["attack r1 b1", "roll 1", "move r1 B3"]),
        ("a", ["attack r1 b1", "roll 1", "attack r1 b1", "roll 1"]),
    ],
)
def test_a_unit_that_is_made_ready_has_its_whole_turn_again(kind, whole_turn):
    game = field(hulldown.load("tactical", hulldown.Text("wind.rules", SECOND_WIND)), f"{kind}C3", "tC4")
    after(game, *whole_turn)
    assert game.why_not("attack r1 b1") and game.why_not("move r1 C2")
    game.play("second_wind r1")
    assert game.why_not("move r1 C2") is None
    after(game, *(choice.replace("B3", "C2") for choice in whole_turn))
    assert game.why_not("attack r1 b1") and game.why_not("move r1 D2")


def test_a_unit_that_a_pack_creates_first_joins_the_usual_armies():
    pack = 'house rules "Extra" for tactical\nrule "A spare tank":\n    before game:\n        create tank for red\n'
    game = deployed(hulldown.load("tactical", hulldown.Text("extra.rules", pack)).start(seed=1))
    assert Counter(unit["side"] for unit in game.view()["units"]) == {"red": 7, "blue": 6}
