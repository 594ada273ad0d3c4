"""In `lots.rules`, a side's share of the wins is its share of the strength."""

import random
import threading
from dataclasses import replace
from pathlib import Path

import pytest

import hulldown
from hulldown import Text
from hulldown.analysis.questions.forces import Forces
from hulldown.analysis.questions.search import Search
from hulldown.analysis.simulation.series import Series
from hulldown.play.api import configuration_of
from hulldown.play.prepared import Prepared

LOTS = hulldown.load(Path(__file__).with_name("lots.rules"))
QUICK = {"bots": ["random"], "jobs": 1}


def scenario(red, blue):
    units = [f"  - {{type: {kind}, side: {side}}}" for side, kinds in (("red", red), ("blue", blue)) for kind in kinds]
    return Text("hat.yaml", "\n".join(["game: lots", "units:", *units]))


TWO_TO_SIX = scenario(["squire"], ["knight"])


def test_an_option_is_fair_where_it_makes_up_the_difference():
    found = hulldown.fair(LOTS, "handicap", scenario=TWO_TO_SIX, **QUICK)
    assert (found.best, found.is_fair) == (4, True)
    assert found.crossing.low <= 4 <= found.crossing.high < found.crossing.low + 1
    assert all(abs(it.share.estimate - (2 + it.value) / (8 + it.value)) < 2 * it.share.margin for it in found.tried)
    games = {it.value: it.games for it in found.tried}
    assert games[4] >= 8 * games[0] and len(games) < 13


def test_a_stat_and_a_count_are_varied():
    stat = hulldown.fair(LOTS, "Knight.strength", 1, 4, TWO_TO_SIX, **QUICK).to_json()
    assert (stat["vary"], stat["best"], stat["present"]) == ("knight.strength", 2, 6)
    count = hulldown.fair(LOTS, "red.squire", 1, 30, TWO_TO_SIX, **QUICK)
    assert (count.best, count.summary[-1]) == (3, "At present it is 1.")


def test_words_are_all_tried():
    found = hulldown.fair(LOTS, "omen", scenario=TWO_TO_SIX, **QUICK)
    assert ([it.value for it in found.tried], found.best, found.crossing) == (["none", "good", "bad"], "good", None)


def test_it_says_when_no_value_is_fair():
    found = hulldown.fair(LOTS, "handicap", 0, 1, TWO_TO_SIX, **QUICK)
    assert (found.best, found.is_fair, found.crossing) == (1, False, None)
    assert found.summary[0].startswith("No value of handicap from 0 to 1 is fair.")
    assert "red wins less than its share" in found.summary[1]
    between = hulldown.fair(LOTS, "red.knight", 0, 2, scenario(["page"], ["squire", "squire"]), **QUICK)
    assert between.is_fair is False and 0 < between.crossing.estimate < 1


def test_a_few_games_are_too_few_to_say():
    found = hulldown.fair(LOTS, "handicap", scenario=TWO_TO_SIX, games=300, **QUICK)
    assert found.is_fair is None and found.summary[0].startswith("It is too early to say.")
    assert sum(it.games for it in found.tried) == 300


def test_an_army_list_joins_the_count():
    army = Text("pair.yaml", "game: lots\nunits:\n  - {type: knight, count: 2}\n")
    how = {"scenario": scenario(["squire"], []), "armies": {"blue": army}, **QUICK}
    assert hulldown.fair(LOTS, "red.squire", 2, 12, **how).best == 6
    assert abs(hulldown.simulate(LOTS, games=2000, **how).wins["red"] / 2000 - 2 / 14) < 0.03


def test_a_price_is_the_ratio_of_strengths():
    found = hulldown.price(LOTS, (), "squire", TWO_TO_SIX, games=8000, **QUICK)
    knight, page = found.rows
    assert knight.worth.low <= 3 <= knight.worth.high < 4 and knight.points.low <= 30 <= knight.points.high
    assert page.worth.low <= 0.5 <= page.worth.high < 0.7
    assert (knight.reading, page.reading) == ("cheap", "dear")
    (knight,) = hulldown.price(LOTS, "knight", "page", TWO_TO_SIX, most=3, **QUICK).rows
    assert (knight.worth, knight.beyond, knight.reading) == (None, "more", "cheap")


def test_a_stopped_search_says_so():
    stop = threading.Event()
    stop.set()
    found = hulldown.fair(LOTS, "handicap", scenario=TWO_TO_SIX, stop=stop, **QUICK).to_json()
    assert (found["best"], found["tried"], found["interrupted"]) == (None, [], True)


def test_a_sweep_takes_a_stat_and_lists():
    army = Text("one.yaml", "game: lots\nunits:\n  - {type: knight}\n")
    how = {"sweep": "knight.strength=2,6,18", "armies": {"blue": army}, **QUICK}
    found = hulldown.compare(None, LOTS, scenario(["squire"], []), 2000, **how)
    assert [it.option for it in found.results] == [{"knight.strength": "2"}, {"knight.strength": "18"}]
    assert [it.after.wins["red"] / 2000 for it in found.results] == pytest.approx([1 / 2, 1 / 10], abs=0.03)
    assert "--army blue=one.yaml --sweep knight.strength=2,6,18" in found.command


@pytest.mark.parametrize(
    ("what", "told"),
    [
        (("handycap",), "did you mean handicap"),
        (("handicap", 20, 30), "no value in that range"),
        (("handicap", 5, 2), "the lower first"),
        (("knight.strenght",), "did you mean strength"),
        (("knight.strength", 1.5, 3), "whole number"),
        (("red.squire", 0, 3), "from 1 to 100"),
        (("red.dragon",), "no type of unit called dragon"),
    ],
)
def test_a_faulty_question_is_refused_with_a_hint(what, told):
    with pytest.raises(hulldown.RulesError, match=told):
        hulldown.fair(LOTS, *what, scenario=TWO_TO_SIX, **QUICK)


def test_the_interval_holds_the_true_crossing_about_as_often_as_it_says():
    held = 0
    for dice in map(random.Random, range(100)):
        truth, search = dice.uniform(5, 15), Search(range(1, 31), 30, 4000, 0.02)
        for index, games in search.plan():
            record = search.records[index]
            record.games = record.decided = record.games + games
            record.wins += sum(dice.random() < (index + 1) / (index + 1 + truth) for _ in range(games))
        assert search.played <= 4000
        held += (found := search.crossing()).low <= truth <= found.high
    assert held >= 90


@pytest.mark.parametrize(
    ("game", "name", "side", "kind"),
    [("tactical", "duel", "red", "tank"), ("tank_battles", "close_quarters", "red", "tank_2")],
)
def test_more_units_stand_where_the_rules_allow(game, name, side, kind):
    series = Series.of(hulldown.load(game), name, "random", 0, "wasm", None)
    loaded = configuration_of(series.rules).loaded
    staged = Forces(series).with_count(side, next(it for it in loaded.ruleset.kinds if it.key == kind), 3, 0).staging
    assert len({unit.place.value for unit in staged.units}) == len(series.prepared.scenario.units) + 2
    Prepared(loaded, {}, replace(staged, unchecked=False))  # raises if any overlap
