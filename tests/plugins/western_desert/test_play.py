"""Whole games."""

import pytest

import hulldown
from hulldown.testing import self_play

SCENARIOS = ("dawn_encounter", "noon_assault", "dusk_breakthrough")


@pytest.fixture(scope="module")
def rules():
    return hulldown.load("western_desert")


@pytest.mark.parametrize("scenario", SCENARIOS[1:])
def test_a_second_game_conforms(rules, scenario):
    """test_conformance.py plays the first, and two of the default scenario."""
    assert self_play(rules, scenario, games=1, seed=1).faults == []


def test_all_the_packs_conform_together(rules):
    assert self_play(hulldown.load("western_desert", *rules.shipped_packs), "noon_assault", games=2).faults == []


def test_the_scenarios_field_8_to_12_units_a_side_and_use_every_terrain(rules):
    views = [rules.start(scenario, seed=1).view() for scenario in SCENARIOS]
    for view in views:
        for side in rules.sides:
            assert 8 <= sum(unit["side"] == side for unit in view["units"] + view["reserves"]) <= 12
    used = {kind for view in views for part in ("terrain", "edges") for kinds in view[part].values() for kind in kinds}
    assert used == {"road", "town", "hill", "dune", "wadi", "salt_marsh", "escarpment", "cliff", "rough", "minefield"}


def test_every_rule_fires_and_greedy_beats_random(rules):
    runs = []
    for scenario in SCENARIOS:
        first, second = (
            hulldown.simulate(rules, scenario, games=8, bots=bots, jobs=1)
            for bots in (("greedy", "random"), ("random", "greedy"))
        )
        assert first.wins["allies"] + second.wins["axis"] >= 13
        runs += [first, second, hulldown.simulate(rules, scenario, games=200, jobs=1)]
    runs.append(hulldown.simulate(rules.with_options({"east_edge": "top"}), "dusk_breakthrough", games=200, jobs=1))
    assert set.intersection(*(set(run.rules_never_fired) for run in runs)) == set()
    assert set.intersection(*(set(run.actions_never_taken) for run in runs)) == set()
