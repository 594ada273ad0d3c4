import json
import threading

import pytest

import hulldown
from hulldown import RulesError, compare
from wagers import EASIER, pack, wager


def test_a_known_change_is_measured_to_two_points():
    comparison = compare(wager(), wager(EASIER))
    document = json.loads(json.dumps(comparison.to_json(), allow_nan=False))
    assert [result["bots"] for result in document["results"]] == ["random", "greedy"]
    for result in document["results"]:
        change = result["first_player_change"]
        assert change["low"] < 1 / 6 < change["high"] < change["low"] + 0.04
        assert result["after"]["wins"]["red"] - result["before"]["wins"]["red"] == round(5000 * change["estimate"])
        assert "a real gain for the first player" in result["verdict"]
        assert result["changes"]["rules"]["Easier"]["before"] is None
    assert (comparison.title, comparison.warnings) == ("An easier throw", [])
    assert comparison.verdict.startswith("The balance really changes")


def test_idle_rules_and_actions_of_the_pack_are_warned_of():
    idle = pack(
        'rule "Idle":\n    add 1 to needed when stakes is 2\naction fold:\n    require thrown\n    set thrown to yes'
    )
    comparison = compare(None, wager(idle), games=200)
    assert comparison.results[0].first_player_change.estimate == 0
    assert comparison.verdict.startswith("No change in the balance was found")
    assert 'rule "Idle" never fired' in comparison.warnings[0]
    assert 'action "fold" was never taken' in comparison.warnings[1]
    assert "exactly the same way" in comparison.warnings[2]


def test_bots_that_disagree_are_warned_of():
    # Random play wins or resigns equally often, and so stays at a half. Greedy play always wins.
    both = pack("action cheat:\n    set made_it to yes\naction resign:\n    set thrown to yes")
    comparison = compare(None, wager(both), games=2000)
    assert [result.real for result in comparison.results] == [False, True]
    assert comparison.results[1].after.wins["red"] == 2000
    assert any(warning.startswith("The bots disagree") for warning in comparison.warnings)


def test_an_option_of_the_game_is_swept_on_both_sides():
    results = compare(None, wager(EASIER), bots=["random"], sweep="stakes").results
    assert [result.option for result in results] == [{"stakes": value} for value in "012"]
    for result, faces in zip(results, (3, 2, 1), strict=True):
        assert result.before.wins["red"] / 5000 == pytest.approx(faces / 6, abs=0.025)
        assert result.after.wins["red"] / 5000 == pytest.approx((faces + 1) / 6, abs=0.025)


def test_an_option_of_the_pack_or_of_a_bare_game_is_swept_against_the_present_rules():
    bonus = pack('option bonus: 1 or 2\nrule "Bonus":\n    subtract bonus from needed')
    for rules, option, sixths in ((wager(bonus, bonus=2), "bonus", [1, 2]), (wager(stakes=1), "stakes", [1, -1])):
        results = compare(None, rules, bots=["random"], sweep=option).results
        assert [6 * result.first_player_change.estimate for result in results] == pytest.approx(sixths, abs=0.15)
    with pytest.raises(RulesError, match="did you mean stakes"):
        compare(None, wager(), sweep="steaks")


def test_a_sweep_tells_of_each_value_in_turn():
    rules = wager(pack('option bonus: 0 or 2\nrule "Bonus":\n    subtract bonus from needed'))
    summary = compare(None, rules, games=500, bots=["random"], sweep="bonus").summary
    assert summary[0].startswith('With bonus at 0: "House rules" changes nothing that we could measure.')
    assert any(sentence.startswith("With bonus at 2: Red gains") for sentence in summary[1:])


def test_a_bare_game_has_nothing_to_be_compared_with():
    with pytest.raises(RulesError, match="wager is a whole game"):
        compare(None, wager())


def test_a_scenario_that_needs_the_pack_is_explained():
    units = "  - {id: r1, side: red, type: heavy_tank, at: A1}\n  - {id: b1, side: blue, type: tank, at: A8}\n"
    scenario = hulldown.Text("heavies.yaml", f"game: tactical\nunits:\n{units}")
    with pytest.raises(RulesError) as caught:
        compare(None, hulldown.load("heavy_tanks"), scenario)
    first, second = caught.value.problems
    assert (first.code, first.file, second.line) == ("scenario-needs-pack", "heavies.yaml", 3)


def test_the_sample_game_shows_the_new_rule():
    rare = pack('rule "Rare":\n    after throw when not made_it:\n        roll consolation: d6')
    for seed in range(5):
        game = compare(None, wager(rare), games=1, seed=seed).sample_game()
        assert game.winners == ("blue",) and len(game.replay()) == 2


def test_stopping_leaves_games_on_every_side():
    stop = threading.Event()
    comparison = compare(
        None, wager(EASIER), games=10**9, stop=stop, progress=lambda done, _: done > 5000 and stop.set()
    )
    assert comparison.interrupted and "stopped early" in comparison.warnings[0]
    assert all(result.before.games and result.after.games for result in comparison.results)
    assert compare(None, wager(EASIER), stop=stop).verdict == "No games were played."
