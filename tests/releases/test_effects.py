"""A released name must keep its effect when its game is reworded, and not merely exist."""

from textwrap import dedent

import pytest

import hulldown

PACKS = {
    "tank_war": """
        rule "A second line":
            set home_edge to 26" when side is allies
            set front_line to 38" when side is allies
        example "Rows are measured forward from the home edge":
            given allies sherman a1 at 30,10
            given axis panzer_4g x1 at 30,44 facing 180
            then (first of line_abreast(allies, 4"))'s y is 30"
    """,
    "tank_battles": """
        rule "The bolder side holds":
            set holds to yes when side is red
        example "A turret that is held is not contested":
            given red trooper r1 at 46.5,23
            given blue trooper b1 at 50,24
            given turret t1 at 48,24
            given rounds_played is 1 and halted
            then fire_turret t1 is allowed
            then end_turn is allowed
    """,
    "western_desert": """
        rule "A long day":
            set days_passed to 0
        example "The time of day follows from the days":
            given allies stuart a1 at C3
            given axis panzer_3 x1 at H8
            given ends_at is 40:00
            given clock is 31:00
            then time_of_day is 31:00
    """,
}


@pytest.mark.parametrize("game", PACKS)
def test_a_pack_that_sets_a_released_value_is_obeyed(game):
    pack = hulldown.Text("old.rules", f'house rules "Old" for {game}\n{dedent(PACKS[game])}')
    (example,) = hulldown.run_examples(hulldown.load(game, pack), packs_only=True)
    assert [str(problem) for problem in example.problems] == []
