import itertools
import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.play.proving import FIELD, after, rule, start, units, yard

SHOOT = """
value needed: {needed}
action shoot(firer: friendly unit, target: enemy unit):
    roll shot: {dice}d{faces}
    if shot is at least needed:
        hit(firer, target)
"""
REROLL = rule("reroll shot when shot is less than needed", title="Again")
SAVE = rule("instead of hit:", "    roll save: d4", "    as usual when save is more than 1", title="Armour")


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 3), st.sampled_from([4, 6]), st.integers(2, 9), st.integers(-2, 2), st.booleans(), st.booleans())
def test_exact_odds_against_counting_and_against_play(dice, faces, needed, bonus, reroll, save):
    text = SHOOT.lstrip().format(needed=needed, dice=dice, faces=faces) + rule(f"add {bonus} to shot")
    rules = yard(text + REROLL * reroll + SAVE * save)
    throws = list(itertools.product(range(1, faces + 1), repeat=dice))
    chance = Fraction(sum(sum(throw) + bonus >= needed for throw in throws), len(throws))
    chance = (1 - (1 - chance) ** (1 + reroll)) * (Fraction(3, 4) if save else 1)

    odds = rules.start(FIELD).odds("shoot r1 b1")
    assert odds.exact
    assert odds.removed == ({"b1": chance} if chance else {})
    assert sum(outcome.chance for outcome in odds.outcomes) == 1

    games = 500
    played = (rules.start(FIELD, seed).play("shoot r1 b1") for seed in range(games))
    kills = sum(any(event.kind == "remove" for event in events) for events in played)
    assert abs(kills / games - chance) <= 4 * math.sqrt(chance * (1 - chance) / games)


def test_the_first_die_of_neighbouring_seeds_is_fair():
    rules = yard()
    counts = Counter(after(rules.start(FIELD, seed), "throw").history[0].dice for seed in range(3000))
    assert set(counts) == {(face,) for face in range(1, 7)}
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5  # chi-squared, 5 degrees, 0.1%


def test_odds_name_each_modifier_with_its_line_and_leave_the_game_alone():
    text = SHOOT.format(needed=4, dice=1, faces=6)
    game = start(rule("add 1 to needed", "add 9 to needed when trail is 1", title="Fog") + text, seed=5)
    twin = game.copy()
    (modifier,) = game.odds("shoot r1 b1").modifiers
    assert (modifier.rule, modifier.file, modifier.line, modifier.text) == ("Fog", "pack1.rules", 3, "add 1 to needed")
    assert game.play("shoot r1 b1") == twin.play("shoot r1 b1")


def test_odds_take_the_first_choice_on_the_way_and_say_so():
    offer = "after hit:", "    blue may avenge:", "        roll reply: d6", "        remove striker when reply is 6"
    odds = start(rule(*offer)).odds("strike r1 b1")
    assert odds.removed == {"b1": 1, "r1": Fraction(1, 6)}
    assert odds.assumptions == ("blue chooses avenge",)


def test_odds_stop_at_the_end_of_the_action():
    game = start(rule("after turn:", "    remove first of units"))
    assert game.odds("end_turn").removed == {}
    assert "r1" not in units(after(game, "end_turn"))


def test_the_figures_give_a_fixed_target_number_and_each_varying_one_once():
    pack = """
        value needed: 4
        value nerve: 7 + result
        action volley:
            roll shot: d6
            set result to 1 when shot is at least needed
            roll test: 2d6
            note(1) when test is more than nerve
    """
    assert start(pack).odds("volley").figures == ("needed is 4", "nerve is 7 or 8")


def test_a_figure_is_read_at_a_number_and_one_that_is_only_passed_on_is_left_out():
    pack = """
        value toll(weight: number): 3 + weight
        value needed: toll(result + 1)
        action volley:
            roll shot: d6
            note(1) when shot is at least needed
        action salvo:
            roll burst: d6
            note(1) when burst is at least toll(result + 2)
    """
    assert start(pack).odds("volley").figures == ("needed is 4",)
    assert start(pack).odds("salvo").figures == ("toll at 2 is 5",)


@pytest.mark.parametrize(
    ("secret", "chance"),
    [
        (["roll own by side: d6", "add own to result"], Fraction(6, 36)),
        (["side may brace:", "    add 4 - side's team to result", "add 1 to result"], Fraction(1)),  # 3 + 2 + 1 + 1
    ],
)
def test_odds_go_on_through_a_secret_step_inside_the_action(secret, chance):
    inside = (f"        {line}" for line in secret)
    pack = rule("instead of hit:", "    for each side in sides secretly:", *inside, "    as usual when result is 7")
    odds = start(pack).odds("strike r1 b1")
    assert (odds.exact, odds.removed) == (True, {"b1": chance})


def test_a_deal_from_a_whole_deck_is_exact():
    cards = "deck fate:\n    kind: [2 * boom, 3 * dud]\npile out, seen by all\n"
    draw = rule("instead of hit:", "    deal 2 from fate to out", "    as usual when any out that are boom")
    odds = start(cards + draw).odds("strike r1 b1")
    assert (odds.exact, odds.removed) == (True, {"b1": 1 - Fraction(3, 5) * Fraction(2, 4)})
