"""Dice that may go on for ever are followed to a stated bound, and what cannot be followed is sampled."""

import sys
from fractions import Fraction

import icepool
import pytest

import hulldown
from benchmarks.odds import GAME, started
from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.engines.wasm import WasmEngine
from hulldown.play.api import playthrough_of
from hulldown.play.odds import samples

MILLIONTH = Fraction(1, 10**6)
# Each die is held against all the others, so no two throws can be taken for one another.
TANGLE = """
    roll shells: 12 dice of d20
    add 1 to result when any shells where it is 20
    add 10 to result when number of (shells where it is highest of shells) is 12
"""


def assert_within_bound(odds, chance_of):
    """Each chance is short by no more than the bound, which is all that is missing."""
    assert (odds.exact, odds.samples) == (False, 0)
    assert 0 < odds.bound < MILLIONTH
    assert sum(outcome.chance for outcome in odds.outcomes) == 1 - odds.bound
    assert all(0 <= chance_of(value) - chance <= odds.bound for value, chance in odds.tracks[0].chances.items())


def test_an_exploding_die():
    odds = started("    roll luck: d6 exploding sixes\n    add luck to result", 1).odds("go")
    assert_within_bound(odds, lambda value: Fraction(1, 6 ** (value // 6 + 1)))
    assert odds.tracks[0].chances[8] == Fraction(1, 36)
    assert abs(odds.tracks[0].mean - Fraction(21, 5)) < 10 * MILLIONTH


def test_a_bucket_that_is_rerolled_and_explodes_against_icepool():
    body = "    roll hits: N dice rerolling ones, exploding sixes\n    add number of (hits where it > 3) to result"
    added = icepool.Die([0, 0, 0, 1, 1, 1 + icepool.Again], again_depth=16)
    model = 12 @ icepool.d6.reroll([1], depth=1).map({1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 1 + added})
    odds = started(body, 12).odds("go")
    assert_within_bound(odds, lambda value: model.probability(value) + Fraction(1, 10**11))


@pytest.mark.parametrize(
    "body",
    [
        "    repeat until skill is 0:\n        roll luck: d6\n        stop when luck < 6\n        add 1 to result",
        "    roll luck: d6\n    if luck is 6:\n        add 1 to result\n        go",
    ],
)
def test_a_loop_that_rolls_again(body):
    assert_within_bound(started(body, 1).odds("go"), lambda sixes: Fraction(5, 6 ** (sixes + 1)))


def test_many_open_ended_rolls_share_the_one_bound():
    body = "    repeat 20 times:\n        roll luck: d2 exploding twos\n        add 1 to result when luck > 1"
    halves = 20 @ icepool.Die([0, 1])
    assert_within_bound(started(body, 1).odds("go"), halves.probability)


def test_rolling_again_for_a_tie_is_exact():
    body = """
    repeat while result is 0:
        roll mine: d6 + 1
        roll yours: d6
        set result to 1 when mine is more than yours
        set result to 2 when mine is less than yours
    """
    odds = started(body, 1).odds("go")
    assert odds.exact
    assert odds.tracks[0].chances == {1: Fraction(21, 31), 2: Fraction(10, 31)}


def test_a_walk_to_and_fro_is_exact():
    body = """
    repeat while result > -2 and result < 3:
        roll way: d3
        add (1 if way > 1 otherwise -1) to result
    """
    top = (1 - Fraction(1, 2) ** 2) / (1 - Fraction(1, 2) ** 5)  # the gambler's ruin
    assert started(body, 1).odds("go").tracks[0].chances == {-2: 1 - top, 3: top}


def test_a_loop_that_never_stops_rolling_is_a_fault():
    with pytest.raises(hulldown.RulesError, match="goes on for ever"):
        started("    repeat while result is 0:\n        roll luck: d6", 1).odds("go")


def test_a_roll_that_is_partly_typed_in_goes_on_from_its_dice():
    body = "    roll pool: 5 dice rerolling ones\n    add number of (pool where it is 6) to result"
    game = hulldown.load(hulldown.Text("typed.rules", GAME.format(body, ""))).start(dice="manual")
    for choice in ("go", "roll 6"):
        game.play(choice)
    assert game.odds("roll 1").tracks[0].mean == 1 + Fraction(1, 6) + 3 * Fraction(7, 36)


def test_what_cannot_be_followed_is_sampled_alike_in_both_engines(monkeypatch):
    monkeypatch.setattr("hulldown.play.odds.outcomes.SAMPLES", 2000)
    monkeypatch.setattr("hulldown.play.odds.folds.MOST_BRANCHES", 500)
    games = [started(TANGLE, 1, remark) for remark in ("compiled", "interpreted")]
    odds = games[0].odds("go")
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    assert games[1].odds("go") == odds
    engines = [samples._ENGINES[playthrough_of(game).prepared.runtime] for game in games]
    assert list(map(type, engines)) == [WasmEngine, PythonEngine]

    (result,) = odds.tracks
    assert (odds.exact, odds.samples, odds.bound) == (False, 2000, Fraction(3, 2000))
    assert 0 < result.error < 0.03
    assert abs(result.mean - (1 - Fraction(19, 20) ** 12)) < 2 * result.error
    assert all(outcome.error > 0 for outcome in odds.outcomes)
