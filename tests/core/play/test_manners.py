"""Dice as gamers say them: needing, rerolling, exploding and keeping."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

import hulldown
from core.play.proving import FIELD, after, problem, rule, track, yard


def volley(dice, read="hits"):
    return f"value skill: 4\naction volley:\n    roll hits: {dice}\n    set result to {read}\n"


def typed(rules, *dice):
    return after(rules.start(FIELD, 0, "manual"), "volley", *(f"roll {die}" for die in dice))


def chances(rules):
    odds = rules.start(FIELD).odds("volley")
    assert odds.exact
    return {int(each.changes[0].split()[-1]) if each.changes else 0: each.chance for each in odds.outcomes}


def binomial(count, chance):
    return {hits: comb(count, hits) * chance**hits * (1 - chance) ** (count - hits) for hits in range(count + 1)}


@pytest.mark.parametrize(
    ("dice", "count", "chance"),
    [
        ("20 dice needing 3+", 20, Fraction(2, 3)),
        ("3 dice of d10 needing 3 or less", 3, Fraction(3, 10)),
        ("4 dice needing 3+ rerolling ones", 4, Fraction(2, 3) * Fraction(7, 6)),
        ("3 dice, rerolling misses, needing skill", 3, Fraction(3, 4)),
        ("2 dice needing 2 or less, rerolling misses", 2, 1 - Fraction(2, 3) ** 2),
    ],
)
def test_successes_are_binomial(dice, count, chance):
    assert chances(yard(volley(dice))) == binomial(count, chance)


@pytest.mark.parametrize(
    ("dice", "read", "worth"),
    [
        ("3d4 + 1 keeping the best 2", "hits", lambda low, middle, high: middle + high + 1),
        ("3 dice of d4 keeping the worst 2", "total of hits", lambda low, middle, high: low + middle),
        ("dice of [4, 4, 4] keeping the lowest 1, needing 2+", "hits", lambda low, middle, high: int(low >= 2)),
    ],
)
def test_what_is_kept_agrees_with_brute_force(dice, read, worth):
    ways = Counter(worth(*sorted(fall)) for fall in product(range(1, 5), repeat=3))
    assert chances(yard(volley(dice, read))) == {total: Fraction(count, 64) for total, count in ways.items()}


def test_typed_dice_come_as_at_a_table_and_a_save_can_fall_between_any_two(tmp_path):
    rules = yard(volley("3d6 rerolling ones, exploding sixes, keeping the best 3"))
    game = typed(rules)
    for die in (1, 6, 2, 1, 6, 3):  # the second 1 stands, and the second 6 brings the 3
        assert track(game, "result") == 0
        game.save(tmp_path / "game.json")
        game = hulldown.resume(tmp_path / "game.json")
        game.play(f"roll {die}")
    assert track(game, "result") == 6 + 6 + 3


def test_the_log_tells_the_first_throw_apart_and_names_the_rule():
    rules = yard(volley("3 dice needing 4+"), rule("reroll ones in hits", "explode 6 in hits", title="Drill"))
    game = typed(rules, 1, 6, 2, 5, 4)
    told = [event.text for event in game.log() if event.kind in ("roll", "modifier")]
    assert told == ["reroll ones in hits", "explode 6 in hits", "hits: 1 6 2", "hits: 5 4, making 3"]


def test_packs_alter_the_target_the_dice_and_the_count():
    house = rule("subtract 1 from skill", "reroll misses in hits when figure is 10", "add 1 to hits")
    rules = yard(volley("2 dice needing skill+") + house)
    assert chances(rules) == {hits + 1: chance for hits, chance in binomial(2, Fraction(8, 9)).items()}
    assert "reroll misses in hits" in [modifier.text for modifier in rules.start(FIELD).odds("volley").modifiers]


def test_no_die_is_rerolled_by_two_rules_but_the_whole_roll_may_be():
    house = rule("reroll ones in hits", "reroll [1, 2] in hits", "reroll hits when hits is 1")
    assert track(typed(yard(volley("d6") + house), 1, 1, 2, 2), "result") == 2


@pytest.mark.parametrize(
    ("dice", "read"),
    [("(figure * 30) dice needing 1+", "hits"), ("300d1", "hits"), ("300 dice", "number of (hits where it > 0)")],
)
def test_more_than_a_hundred_dice(dice, read):
    assert track(after(yard(volley(dice, read)).start(FIELD), "volley"), "result") == 300


@pytest.mark.parametrize("dice", ["(figure * 30) dice", "(figure * 101) dice needing 3+"])
def test_too_many_dice_stop_the_game_at_their_line(dice):
    found = problem(yard(volley(dice, "1")).start(FIELD).play, "volley")
    assert (found.code, found.line) == ("too-many-dice", 4)


def test_dice_that_turn_out_always_to_explode_stop_the_game():
    assert problem(yard(volley("d6 exploding (numbers from 1 to 6)")).start(FIELD).play, "volley").code == "endless"


def test_both_engines_throw_the_same_dice():
    dice = "8 dice needing 4+, rerolling ones, exploding sixes, keeping the worst 6"
    rules = yard(volley(dice) + "    side wins when hits is at least 4\n", rule("forbid go"))
    python, wasm = (hulldown.simulate(rules, FIELD, games=30, engine=engine) for engine in ("python", "wasm"))
    assert python.to_json()["checksum"] == wasm.to_json()["checksum"]


def test_a_declared_name_beats_each_new_word():
    names = "value ones: 2\nvalue needing: 1\nvalue exploding: 1\n"
    assert (
        track(
            typed(yard(names + volley("needing + exploding dice rerolling ones", "total of hits")), 1, 2, 5), "result"
        )
        == 6
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (volley("2d6 needing 7+"), "added up"),
        (volley("2d6 rerolling misses"), "what a miss is"),
        (volley("2d6 exploding tens"), "never show 10"),
        (volley("d2 exploding [1, 2]"), "never ends"),
        (volley("2 dice needing 3+, needing 4+"), "already says"),
        (volley("2d6 keeping the best 0"), "keeps no dice"),
        (volley("2d6 rerolling red"), "a number"),
        (volley("dice of [6, 8] rerolling ones", "1"), "mixed sizes"),
        (volley("one of [1, 2]") + rule("reroll ones in hits"), "is a draw"),
        (volley("d6") + rule("reroll ones in hits when hits is 1"), "no value here"),
    ],
)
def test_mistakes_are_explained(text, said):
    found = problem(yard, text)
    assert said in found.message
    assert (found.file, bool(found.line), bool(found.hint)) == ("pack1.rules", True, True)


def test_they_survive_an_export():
    rules = yard(volley("2 dice needing 4+") + rule("reroll misses in hits"))
    assert chances(hulldown.load(hulldown.Text("yard.json", json.dumps(rules.export())))) == binomial(2, Fraction(3, 4))


def test_the_rulebook_says_them_in_the_order_that_they_are_done():
    rules = yard(volley("5 dice needing 3+, keeping the best 2, rerolling ones") + rule("explode [5, 6] in hits"))
    book = hulldown.rulebook(rules, "md")
    assert "rerolling once each die that shows 1, keeping the highest 2, counting each die that shows 3 or more" in book
    assert "adding another die whenever one shows 5 or 6" in book
